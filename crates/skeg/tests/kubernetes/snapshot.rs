//! Reading a real cluster, and rehearsing on what was read.

use kube::config::{KubeConfigOptions, Kubeconfig};
use serde_json::Value;
use skeg_model::Object;
use skeg_rehearse::{Extent, Snapshot};

use crate::lab::{Lab, workload};

const PASSWORD: &str = "hunter2hunter2";

#[test]
fn a_snapshot_a_dump_and_the_cluster_give_one_verdict() {
    let environment = format!(
        "env: [{{name: A, value: {PASSWORD}}}, {{name: B, valueFrom: {{secretKeyRef: {{name: db, key: key}}}}}}]"
    );
    let app = workload("Deployment", "app", &format!("sleep 600 # {PASSWORD}"), &environment, "");
    let (next, broken) = (app.replace("600", "601"), app.replace("key: key", "key: absent"));
    let lab = Lab::new("snapshot", &[("app.yaml", &app), ("next.yaml", &next), ("broken.yaml", &broken)]);
    lab.kubectl(&format!("create secret generic db --save-config --from-literal key={PASSWORD}"));
    lab.succeeds("up app.yaml --yes");

    lab.succeeds("snapshot --output snapshot.json");
    let text = std::fs::read_to_string(lab.path().join("snapshot.json")).unwrap();
    let encoded = lab.kubectl("get secret db -o jsonpath={.data.key}");
    assert!(!text.contains(PASSWORD) && !text.contains(&encoded));
    for format in ["yaml", "json"] {
        lab.write(&format!("dump.{format}"), lab.kubectl(&format!("get nodes,all,secrets -o {format}")));
    }
    for (source, outcome) in [("next.yaml", "completes"), ("broken.yaml", "stall")] {
        let on_file =
            |file: &&str| lab.run(&format!("rehearse {source} -o json -n {} --cluster {file}", lab.namespace));
        let live = lab.skeg(&format!("rehearse {source} -o json"));
        for run in ["snapshot.json", "dump.yaml", "dump.json"].iter().map(on_file).chain([live]) {
            let workload = &run.json()["workloads"][0];
            // With an operator in the cluster, a missing key only may stall.
            assert!(workload["outcome"].as_str().unwrap().contains(outcome), "{source}: {run}");
            assert_eq!(workload["min_available"], 1, "{source}: {run}");
        }
    }
}

#[test]
fn names_the_kinds_that_it_may_not_read() {
    let lab = Lab::new("unread", &[]);
    lab.act_as("nobody", &[]);
    lab.fails("snapshot", &["error[snapshot/partial]"]);
    let lab = Lab::new("partly-read", &[]);
    let (name, account) = (&lab.namespace, "reader");
    lab.kubectl(&format!("create clusterrole {name} --verb=list --resource=namespaces"));
    lab.kubectl(&format!("create clusterrolebinding {name} --clusterrole={name} --serviceaccount={name}:{account}"));
    lab.act_as(account, &[]);
    let run = lab.succeeds("snapshot");
    assert!(run.stderr.contains("warning[snapshot/partial]"), "{run}");
    let unread = run.json()["unread"].take();
    assert!(["Node", "Pod", "Secret"].iter().all(|kind| unread.as_array().unwrap().contains(&Value::from(*kind))));
}

#[tokio::test]
async fn reads_no_more_than_the_changed_workloads_need() {
    let app = workload("Deployment", "app", "sleep 600", "envFrom: [{secretRef: {name: used}}]", "");
    let lab = Lab::new("extent", &[("all.yaml", &(app + &workload("Deployment", "other", "sleep 600", "", "")))]);
    for name in ["used", "unused"] {
        lab.kubectl(&format!("create secret generic {name} --from-literal key={PASSWORD}"));
    }
    lab.succeeds("up all.yaml --yes");
    let kubeconfig = Kubeconfig::from_yaml(&lab.kubectl("config view --raw --flatten")).unwrap();
    let config = kube::Config::from_custom_kubeconfig(kubeconfig, &KubeConfigOptions::default()).await.unwrap();
    let api = skeg_deploy::Api::new(config.try_into().unwrap());

    let mut app: Object = serde_json::from_str(&lab.kubectl("get deployment app -o json")).unwrap();
    for (replicas, expected) in [
        (1, &["Node", "Pod", "Pod", "Secret", "ServiceAccount", "Deployment", "ReplicaSet"][..]),
        (0, &["Deployment", "ReplicaSet"]),
    ] {
        app["spec"]["replicas"] = replicas.into();
        let extent = Extent::For { objects: std::slice::from_ref(&app), workloads: &[&app] };
        let snapshot = Snapshot::read(&api, extent).await.unwrap();
        let is_near = |object: &&Object| object.kind() == "Node" || object.namespace() == lab.namespace;
        let mut kinds: Vec<_> = snapshot.objects.iter().filter(is_near).map(Object::kind).collect();
        kinds.dedup_by(|one, other| one == other && *one == "Node");
        assert_eq!(kinds, expected);
    }
}
