//! Changes that other deployers get wrong.

use serde_json::json;

use super::cluster::{Cluster, PLAN, UP};
use super::manifests::*;
use crate::backing::IS_REAL;

#[test]
fn a_crd_and_its_first_resource_go_in_one_run() {
    let cluster = Cluster::new("first-resource", &[]);
    let (namespace, before) = (&cluster.namespace, cluster.contents());
    let definition = widgets(namespace, "size: {type: integer}");
    cluster.with(&[&widget(namespace, "size: big"), &definition]).fails(UP, &["api/", "size", "app.yaml:2:"]);
    cluster.with(&[&widget(namespace, "size: 2"), &definition]);
    cluster.succeeds(PLAN).says(&["create Widget/w", "checked offline only: its CRD is yet to be created"]);
    assert_eq!(cluster.contents(), before);
    cluster.succeeds(UP);
    assert_eq!(cluster.get("Widget/w")["size"], 2);

    let wider = widgets(namespace, "size: {type: integer}, colour: {type: string}");
    cluster.deploy(&[&widget(namespace, "size: 2, colour: red"), &wider]);
    assert_eq!(cluster.get("Widget/w")["colour"], "red");
    cluster.is_settled();
}

#[test]
fn a_crd_over_256_kib_has_no_copy_in_an_annotation() {
    let cluster = Cluster::new("large-crd", &[]);
    let description = "x".repeat(300 << 10);
    cluster.deploy(&[&widgets(&cluster.namespace, &format!("size: {{type: integer, description: {description}}}"))]);
    let live = cluster.get(&format!("CustomResourceDefinition/widgets.{}.example.com", cluster.namespace));
    assert!(live["spec"].to_string().contains(&description) && live["metadata"]["annotations"].is_null());
    cluster.is_settled();
}

#[test]
fn a_claim_that_binds_only_when_a_pod_uses_it_holds_nothing_up() {
    let cluster = Cluster::new("late-claim", &[]);
    let name = &cluster.namespace;
    let class =
        storage_class(name, "provisioner: kubernetes.io/no-provisioner, volumeBindingMode: WaitForFirstConsumer");
    let volume = format!(
        "---\n{{apiVersion: v1, kind: PersistentVolume, metadata: {{name: {name}}}, spec: {{storageClassName: {name},
        accessModes: [ReadWriteOnce], capacity: {{storage: 1Mi}}, hostPath: {{path: /run}}}}}}\n"
    );
    let storage = [class, volume, claim("1Mi", &format!("storageClassName: {name}"))].concat();
    cluster.deploy(&[&storage]);
    assert_eq!(cluster.get("PersistentVolumeClaim/data")["status"]["phase"], "Pending");
    let mount = "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}],";
    cluster.deploy(&[&storage, &server("Deployment", "web", "one", "", mount)]);
    assert_eq!(cluster.get("PersistentVolumeClaim/data")["status"]["phase"], "Bound");
}

#[test]
fn one_replica_with_one_allowed_unavailable_must_still_be_available() {
    let cluster = Cluster::new("one-replica", &[]);
    let lenient = with_spec(&web("one"), "strategy: {rollingUpdate: {maxUnavailable: 1}}");
    cluster.deploy(&[&lenient]);
    cluster.with(&[&never_ready(&lenient)]).fails(&format!("{UP} --timeout 2s"), &["error[rollout/timeout]"]);
    let conditions = cluster.get("Deployment/web")["status"]["conditions"].take();
    assert!(conditions.as_array().unwrap().iter().any(|it| it["type"] == "Available" && it["status"] == "True"));
}

#[test]
fn a_crash_loop_fails_early_with_the_last_lines() {
    let cluster = Cluster::new("crash-loop", &[]);
    let source = crashing(&web("no database | tr a-z A-Z"));
    let run = cluster.with(&[&source]).fails(UP, &["crashed with exit code", "error[rollout/crash-loop]", "app.yaml:"]);
    run.omits("rollout/timeout");
    // A simulated container says nothing.
    assert_eq!(run.stderr.contains("NO DATABASE"), IS_REAL, "{run}");
}

#[test]
fn replicas_beside_an_autoscaler_or_removed_in_favour_of_one_are_left_alone() {
    let cluster = Cluster::new("autoscaled", &[]);
    let autoscaler = "---\n{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: web},
        spec: {maxReplicas: 5, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}}\n";
    let replicas = || cluster.get("Deployment/web")["spec"]["replicas"].take();
    cluster.deploy(&[&with_spec(&web("one"), "replicas: 2")]);
    cluster.deploy(&[&web("one"), autoscaler]);
    assert_eq!(replicas(), 2);
    cluster.is_settled();

    cluster.patch("kube-controller-manager", "Deployment/web/scale", &json!({"spec": {"replicas": 1}}));
    let counted = with_spec(&web("two"), "replicas: 2");
    cluster.deploy(&[&counted, autoscaler]).says(&["an autoscaler sets its replicas, so they stay at 1"]);
    assert_eq!(replicas(), 1);
    cluster.is_settled();
}

#[test]
fn a_switch_to_recreate_clears_the_defaulted_rolling_update() {
    let cluster = Cluster::new("recreate", &[]);
    cluster.deploy(&[&web("one")]);
    let pods = cluster.pods("web");
    cluster.deploy(&[&with_spec(&web("one"), "strategy: {type: Recreate}")]).says(&["- spec.strategy.rollingUpdate"]);
    assert_eq!(cluster.get("Deployment/web")["spec"]["strategy"], json!({"type": "Recreate"}));
    cluster.is_settled();
    cluster.deploy(&[&web("one")]);
    assert_eq!(cluster.get("Deployment/web")["spec"]["strategy"]["type"], "RollingUpdate");
    assert_eq!(cluster.pods("web"), pods);
}

/// It stops before any write, names the field and the cost, and replaces the object on request.
fn is_replaced_only_on_request(cluster: &Cluster, object: &str, changed: &str, field: &str, cost: &str) {
    let (before, uid) = (cluster.contents(), cluster.uid(object));
    cluster.with(&[&config("other", ""), changed]);
    for command in [PLAN, UP] {
        cluster.fails(command, &["error[deploy/immutable]", field, cost, "--replace", "app.yaml:"]);
    }
    assert_eq!(cluster.contents(), before);
    cluster.succeeds(&format!("{UP} --replace")).says(&[&format!("replace {object}"), cost, "Replaced"]);
    assert_ne!(cluster.uid(object), uid);
    cluster.is_settled();
}

#[test]
fn a_new_image_on_a_job_stops_before_any_write() {
    let cluster = Cluster::new("job-image", &[]);
    cluster.deploy(&[&job("once", "one")]);
    let changed = job("once", "one").replace("busybox", "docker.io/busybox");
    is_replaced_only_on_request(&cluster, "Job/once", &changed, "spec.template", "the Job runs again");
}

#[test]
fn a_new_selector_stops_before_any_write() {
    let cluster = Cluster::new("selector", &[]);
    cluster.deploy(&[&web("one")]);
    let changed = web("one").replace("app: web", "app: site");
    is_replaced_only_on_request(&cluster, "Deployment/web", &changed, "spec.selector", "it is down until");
}

#[test]
fn a_changed_claim_template_stops_before_any_write() {
    let cluster = Cluster::new("claim-template", &[]);
    let templates = "volumeClaimTemplates: [{metadata: {name: data},
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Mi}}}}]";
    let set = with_spec(&server("StatefulSet", "db", "one", "", ""), templates);
    cluster.deploy(&[&set]);
    cluster.is_settled();
    let kept = || (cluster.pods("db"), cluster.uid("PersistentVolumeClaim/data-db-0"));
    let (before, changed) = (kept(), set.replace("1Mi", "2Mi"));
    is_replaced_only_on_request(&cluster, "StatefulSet/db", &changed, "volumeClaimTemplates", "pods keep running");
    assert_eq!(kept(), before);
}

#[test]
fn an_ignored_field_that_another_tool_changes_is_left_alone() {
    let cluster = Cluster::new("ignored", &[]);
    let source = |data| marked(&config("settings", data), "ignore-fields", "data.tuned");
    let data = || cluster.get("ConfigMap/settings")["data"].take();
    cluster.deploy(&[&source("tuned: first, mode: a")]);
    cluster.deploy(&[&source("tuned: second, mode: b")]);
    assert_eq!(data(), json!({"tuned": "first", "mode": "b"}));
    cluster.patch("tuner", "ConfigMap/settings", &json!({"data": {"tuned": "theirs"}}));
    cluster.is_settled();
    cluster.deploy(&[&source("tuned: second, mode: c")]);
    assert_eq!(data(), json!({"tuned": "theirs", "mode": "c"}));
}

#[test]
fn an_annotation_says_what_to_wait_for() {
    let cluster = Cluster::new("wait-for", &[]);
    let waiting = |text: &str| {
        let annotations = format!("annotations: {{skeg.dev/wait: '{text}'}}");
        format!("{{apiVersion: v1, kind: ConfigMap, metadata: {{name: a, {annotations}}}}}")
    };
    for (text, phrase) in [
        ("condition=Ready", "timed out: waiting for Ready=True"),
        ("condition=Busy=False, condition=Ready", "timed out: waiting for Busy=False"),
        ("status.phase=Up", "timed out: waiting for status.phase to be `Up`"),
        ("Ready", "error[source/annotation]"),
    ] {
        cluster.with(&[&waiting(text)]).fails(&format!("{UP} --timeout 1s"), &[phrase]);
    }
}

#[test]
fn a_finalizer_that_holds_an_object_is_named() {
    let cluster = Cluster::new("held", &[]);
    let held = "{apiVersion: v1, kind: ConfigMap, metadata: {name: a, finalizers: [example.com/hold]}}";
    cluster.deploy(&[held]);
    let (named, advice) = ("waiting for finalizers: example.com/hold", "a finalizer waits for its controller");
    cluster.fails("down --release shop --yes --timeout 1s", &[named, advice]);
    assert!(cluster.skeg("status app.yaml").stdout.contains(named));
    cluster.fails(&format!("{UP} --timeout 1s"), &[named, advice]);
}
