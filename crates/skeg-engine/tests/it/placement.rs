//! What the scenarios cannot show of scheduling and storage: the lab's nodes have no grace period, and it has no
//! provisioner that knows of zones or growth.

use std::time::Duration;

use fastrand::Rng;
use serde_json::json;
use skeg_engine::placement::{HOSTNAME, ZONE};
use skeg_engine::resources::{Resources, requests};
use skeg_engine::{Change, DeleteOptions, Engine, Entry, Key, Kind, Settings, TieBreak, Time};
use skeg_model::Value;

#[test]
fn a_policy_decides_ties_and_nothing_else() {
    let mut start = cluster(3);
    put(&mut start, "Pod", "old", json!({"spec": {"nodeName": "n1"}, "metadata": {"labels": {"app": "web"}}}));
    put(&mut start, "Pod", "idle", json!({"spec": {"nodeName": "n0"}}));
    let with_gpu = json!([{"resources": {"requests": {"example.com/gpu": 1}}}]);
    put(&mut start, "Pod", "spare", json!({"spec": {"nodeName": "n2", "containers": with_gpu}}));
    let place = |policy, spec: serde_json::Value| {
        let mut engine = start.clone();
        engine.set_tie_break(policy);
        put(&mut engine, "Pod", "new", json!({"spec": spec, "metadata": {"labels": {"app": "web"}}}));
        (get(&engine, Kind::POD, "new").pod.node.to_string(), engine.ties())
    };
    for (policy, node) in [
        (TieBreak::First, "n0"),
        (TieBreak::Last, "n2"),
        (TieBreak::Near, "n1"),
        (TieBreak::Away, "n0"),
        (TieBreak::MostPacked, "n2"),
        (TieBreak::LeastPacked, "n0"),
    ] {
        assert_eq!(place(policy, json!({})), (node.to_owned(), 1), "{policy:?}");
    }
    for policy in TieBreak::EXTREMES {
        assert_eq!(place(policy, json!({"nodeSelector": {ZONE: "z1"}})), ("n1".to_owned(), 0), "{policy:?}");
    }
}

#[test]
fn a_victim_holds_its_room_to_the_end_and_the_room_is_kept_for_the_nominee() {
    let mut engine = cluster(1);
    let pod = |priority, cpu| json!({"spec": {"priority": priority, "containers": [{"resources": {"requests": {"cpu": cpu}}}]}});
    let mut victim = pod(0, 3);
    victim["spec"]["terminationGracePeriodSeconds"] = json!(30);
    victim["spec"]["nodeName"] = json!("n0");
    victim["status"] = json!({"phase": "Running", "containerStatuses": [{"state": {"running": {}}}]});
    put(&mut engine, "Pod", "victim", victim);
    put(&mut engine, "Pod", "high", pod(10, 4));
    put(&mut engine, "Pod", "small", pod(0, 1));
    let high = get(&engine, Kind::POD, "high");
    assert_eq!(high["status"]["nominatedNodeName"], "n0");
    assert!(high["status"]["conditions"][0]["message"].text().contains("terminating pod on the nominated node"));
    assert_eq!(get(&engine, Kind::POD, "small").pod.node, "");

    delete(&mut engine, &key(Kind::POD, "victim"));
    assert_eq!(get(&engine, Kind::POD, "high").pod.node, "n0");
    assert_eq!(engine.node_usage().next().unwrap().requested.get("cpu").to_string(), "4");
}

#[test]
fn a_provisioned_volume_stays_in_its_zone_grows_and_goes_with_its_claim() {
    let mut engine = cluster(2);
    let claim = json!({"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}});
    put(&mut engine, "PersistentVolumeClaim", "data", json!({"spec": claim}));
    let class = json!({
        "apiVersion": "storage.k8s.io/v1",
        "metadata": {"annotations": {"storageclass.kubernetes.io/is-default-class": "true"}},
        "provisioner": "example.com/disks", "volumeBindingMode": "WaitForFirstConsumer", "allowVolumeExpansion": true,
    });
    put(&mut engine, "StorageClass", "late", class);
    assert_eq!(get(&engine, Kind::CLAIM, "data")["spec"]["storageClassName"], "late");
    for zone in ["z1", "z0"] {
        let volumes = json!([{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]);
        put(&mut engine, "Pod", zone, json!({"spec": {"nodeSelector": {ZONE: zone}, "volumes": volumes}}));
    }
    assert_eq!(get(&engine, Kind::POD, "z1").pod.node, "n1");
    assert!(get(&engine, Kind::POD, "z0").to_string().contains("didn't match PersistentVolume's node affinity"));

    engine
        .cluster
        .modify(&key(Kind::CLAIM, "data"), |it| it["spec"]["resources"]["requests"]["storage"] = "2Gi".into());
    delete(&mut engine, &key(Kind::POD, "z1"));
    assert_eq!(get(&engine, Kind::CLAIM, "data")["status"]["capacity"]["storage"], "2Gi");
    delete(&mut engine, &key(Kind::POD, "z0"));
    delete(&mut engine, &key(Kind::CLAIM, "data"));
    assert_eq!(engine.cluster.store().all(Kind::VOLUME).count(), 0);
}

/// A scheduler that starts afresh must find nothing to do: that catches a pod that was not woken, and a stale count.
#[test]
fn no_node_is_overcommitted_and_no_pod_waits_in_vain() {
    for seed in 0..12 {
        let (mut rng, mut engine) = (Rng::with_seed(seed), cluster(4));
        for step in 0..40 {
            let pods: Vec<_> = engine.cluster.store().all(Kind::POD).cloned().collect();
            match rng.choice(&pods).filter(|_| rng.u8(..3) == 0) {
                Some(pod) => delete(&mut engine, &pod.key),
                None => put(&mut engine, "Pod", &format!("p{step}"), random_pod(&mut rng)),
            }
            check_nodes(&engine, seed);
            let mut fresh = cluster(4);
            for pod in engine.cluster.store().all(Kind::POD) {
                fresh.cluster.restore(pod.object.clone()).unwrap();
            }
            fresh.run(Time::default(), &mut |change, _| {
                let was_placed = matches!(change, Change::Modified { old, new } if old.pod.node != new.pod.node);
                assert!(!was_placed, "seed {seed}, step {step}: {} could be placed", change.entry().key.name);
            });
        }
    }
}

fn random_pod(rng: &mut Rng) -> serde_json::Value {
    let [app, other] = [(); 2].map(|()| rng.choice(["a", "b", "c"]).unwrap());
    let term = json!({"topologyKey": rng.choice([HOSTNAME, ZONE]), "labelSelector": {"matchLabels": {"app": other}}});
    let mut spec = json!({"priority": rng.u8(..2), "containers": [{"resources": {"requests": {"cpu": rng.u8(..3)}}}]});
    let required = json!({"requiredDuringSchedulingIgnoredDuringExecution": [term]});
    match rng.u8(..6) {
        0 => spec["affinity"]["podAffinity"] = required,
        1 => spec["affinity"]["podAntiAffinity"] = required,
        2 => spec["topologySpreadConstraints"] = json!([term]),
        3 => spec["containers"][0]["ports"] = json!([{"hostPort": 80}]),
        _ => {}
    }
    json!({"metadata": {"labels": {"app": app}}, "spec": spec})
}

fn check_nodes(engine: &Engine, seed: u64) {
    for node in engine.node_usage() {
        let (mut sum, mut ports) = (Resources::default(), 0);
        for pod in engine.cluster.store().pods_on(&node.name).filter(|pod| !pod.pod.phase.has_ended()) {
            sum += &requests(&pod["spec"]);
            ports += pod["spec"]["containers"][0]["ports"].items().len();
        }
        assert_eq!(sum.get("cpu"), node.requested.get("cpu"), "seed {seed}");
        assert!(sum.get("cpu") <= node.allocatable.get("cpu") && ports <= 1, "seed {seed}");
    }
}

/// Nodes of four cores, in two zones. Nothing runs the pods.
fn cluster(nodes: usize) -> Engine {
    let mut engine = Engine::new(Time::default(), Settings::default());
    for number in 0..nodes {
        let labels = json!({HOSTNAME: format!("n{number}"), ZONE: format!("z{}", number % 2)});
        let status = json!({"allocatable": {"cpu": 4, "memory": "8Gi", "pods": 110, "example.com/gpu": 1}});
        put(&mut engine, "Node", &format!("n{number}"), json!({"metadata": {"labels": labels}, "status": status}));
    }
    engine
}

fn put(engine: &mut Engine, kind: &str, name: &str, body: serde_json::Value) {
    let mut object = Value::from(body);
    object.set_default("apiVersion", "v1");
    object["kind"] = kind.into();
    if kind == "Pod" {
        object["spec"].set_default("containers", json!([{}]));
    }
    object["metadata"]["name"] = name.into();
    object["metadata"]["namespace"] = "default".into();
    engine.cluster.restore(object.try_into().unwrap()).unwrap();
    settle(engine);
}

fn delete(engine: &mut Engine, key: &Key) {
    _ = engine.cluster.delete(key, &DeleteOptions { grace_seconds: Some(0), ..DeleteOptions::default() });
    settle(engine);
}

fn settle(engine: &mut Engine) {
    engine.run(engine.cluster.now() + Duration::from_millis(1), &mut |_, _| {});
}

fn get(engine: &Engine, kind: Kind, name: &str) -> Entry {
    engine.cluster.get(&key(kind, name)).unwrap()
}

fn key(kind: Kind, name: &str) -> Key {
    Key::new(kind, "default", name)
}
