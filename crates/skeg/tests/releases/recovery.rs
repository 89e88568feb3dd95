//! What follows a failure, and going back on request.

use serde_json::json;

use super::cluster::{Cluster, ROLLBACK, UP};
use super::manifests::*;

fn mode(cluster: &Cluster) -> serde_json::Value {
    cluster.get("ConfigMap/settings")["data"]["mode"].take()
}

#[test]
fn a_failed_up_is_rolled_back_and_prunes_nothing() {
    let cluster = Cluster::new("undone", &[]);
    let reader = |version| server("Deployment", "web", version, "envFrom: [{configMapRef: {name: settings}}]", "");
    let good = [reader("one"), config("settings", "mode: a"), config("old", "")].concat();
    cluster.deploy(&[&good]);
    let pods = cluster.pods("web");
    cluster.with(&[
        &crashing(&reader("two")),
        &config("settings", "mode: b, more: c"),
        &config("new", ""),
        &claim("1Mi", ""),
    ]);
    let run = cluster.fails(UP, &["Restored Deployment/web", "Keeping PersistentVolumeClaim/data"]);
    run.says(&["rollout/crash-loop", "Restored ConfigMap/settings", "Deleted ConfigMap/new", "Rolled back"]);
    assert_eq!((cluster.get("ConfigMap/settings")["data"].take(), cluster.pods("web")), (json!({"mode": "a"}), pods));
    assert_eq!(
        ["ConfigMap/old", "ConfigMap/new", "PersistentVolumeClaim/data"].map(|it| cluster.has(it)),
        [true, false, true]
    );
    assert_eq!(cluster.history(), ["up: succeeded", "up: failed, rolled back"]);
    cluster.with(&[&good]).is_settled();
}

#[test]
fn an_unnamed_run_undoes_its_own_failure() {
    let cluster = Cluster::new("unnamed-undo", &[]);
    cluster.with(&[&config("settings", "mode: a")]).succeeds("up app.yaml --yes");
    let before = cluster.contents();
    cluster.with(&[&config("settings", "mode: b"), &failing_job("smoke")]).fails("up app.yaml --yes", &["Rolled back"]);
    cluster.await_that(|it| it.contents() == before);
}

#[test]
fn a_first_install_is_not_rolled_back_and_keeps_its_claim() {
    let cluster = Cluster::new("first-install", &[]);
    cluster.with(&[&claim("1Mi", ""), &failing_job("smoke")]).fails(UP, &["Not rolled back: this is a first install"]);
    assert!(cluster.has("PersistentVolumeClaim/data") && cluster.has("Job/smoke"));
    cluster.fails(ROLLBACK, &["release/no-revision"]);
    cluster.deploy(&[&claim("1Mi", "")]).says(&["Deleted Job/smoke"]);
}

#[test]
fn a_timeout_alone_is_not_rolled_back() {
    let cluster = Cluster::new("timeout", &[]);
    cluster.deploy(&[&config("settings", "mode: a")]);
    cluster.with(&[&config("settings", "mode: b"), &never_ready(&web("one"))]);
    cluster.fails(&format!("{UP} --timeout 2s"), &["Not rolled back: it only timed out"]);
    assert_eq!(mode(&cluster), "b");
}

#[test]
fn nothing_is_rolled_back_once_a_migration_has_run() {
    let cluster = Cluster::new("migrated", &[]);
    cluster.deploy(&[&config("settings", "mode: a")]);
    cluster.with(&[
        &config("settings", "mode: b"),
        &marked(&job("migrate", "one"), "migration", "true"),
        &failing_job("smoke"),
    ]);
    cluster.fails(UP, &["Not rolled back: a migration has run"]);
    assert_eq!(mode(&cluster), "b");
    cluster.succeeds(ROLLBACK).says(&["revision 2 ran a migration, which this does not take back"]);
    assert_eq!(mode(&cluster), "a");
}

#[test]
fn a_failure_that_the_run_did_not_cause_is_not_rolled_back() {
    let cluster = Cluster::new("failing-before", &[]);
    cluster.with(&[&config("settings", "mode: a"), &failing_job("smoke")]).succeeds(&format!("{UP} --no-wait"));
    cluster.with(&[&config("settings", "mode: b"), &failing_job("smoke")]);
    cluster.fails(UP, &["Not rolled back: this run did not change what is failing"]);
    assert_eq!(mode(&cluster), "b");
}

#[test]
fn a_rollback_that_fails_too_is_not_called_done() {
    let cluster = Cluster::new("fails-too", &[]);
    let definition = widgets(&cluster.namespace, "status: {type: object, x-kubernetes-preserve-unknown-fields: true}");
    let stalled = |why| {
        widget(
            &cluster.namespace,
            &format!("status: {{conditions: [{{type: Stalled, status: 'True', reason: {why}}}]}}"),
        )
    };
    cluster.with(&[&definition, &stalled("Old")]).succeeds(&format!("{UP} --no-wait"));
    cluster.with(&[&definition, &stalled("New")]).fails(UP, &["Restored Widget/w", "Rolling back failed too"]);
    assert_eq!(cluster.history(), ["up: succeeded", "up: failed"]);
}

#[test]
fn keep_failed_leaves_it_and_the_next_failure_goes_back_to_the_last_good_revision() {
    let cluster = Cluster::new("keep-failed", &[]);
    cluster.deploy(&[&config("settings", "mode: a")]);
    cluster.with(&[&config("settings", "mode: b"), &failing_job("smoke")]);
    cluster.fails(&format!("{UP} --keep-failed"), &["Not rolled back: --keep-failed"]);
    assert_eq!((mode(&cluster), cluster.has("Job/smoke")), (json!("b"), true));
    cluster.with(&[&config("settings", "mode: c"), &failing_job("smoke")]).fails(UP, &["Rolled back to revision 1"]);
    assert_eq!(mode(&cluster), "a");
    assert_eq!(cluster.history(), ["up: succeeded", "up: failed", "up: failed", "rollback to 1: succeeded"]);
}

#[test]
fn a_stateful_set_rolled_back_from_a_bad_image_loses_its_stuck_pod() {
    let cluster = Cluster::new("stuck-pod", &[]);
    let set = server("StatefulSet", "db", "one", "", "");
    cluster.deploy(&[&set]);
    cluster.with(&[&crashing(&set)]).fails(UP, &["Deleted Pod/db-0 of StatefulSet/db", "Rolled back"]);
    assert_eq!(cluster.get("Pod/db-0")["spec"]["containers"][0]["image"], "busybox:1.35");
    cluster.succeeds("status --release shop");
}

#[test]
fn a_rollback_keeps_a_grown_claim_and_restores_the_rest() {
    let cluster = Cluster::new("grown-claim", &[]);
    let name = &cluster.namespace;
    let class = storage_class(name, "provisioner: kubernetes.io/no-provisioner, allowVolumeExpansion: true");
    let volume = format!(
        "---\n{{apiVersion: v1, kind: PersistentVolume, metadata: {{name: {name}}}, spec: {{storageClassName: {name},
        accessModes: [ReadWriteOnce], capacity: {{storage: 1Mi}}, hostPath: {{path: /run}}}}}}\n"
    );
    let sized = |size| {
        [class.clone(), volume.clone(), claim(size, &format!("storageClassName: {name}, volumeName: {name}"))].concat()
    };
    cluster.deploy(&[&sized("1Mi"), &config("settings", "mode: a")]);
    cluster.await_that(|it| it.get("PersistentVolumeClaim/data")["status"]["phase"] == "Bound");
    cluster.deploy(&[&sized("2Mi"), &config("settings", "mode: b")]);
    // As the driver does once it has grown the volume.
    cluster.patch("resizer", "PersistentVolumeClaim/data/status", &json!({"status": {"capacity": {"storage": "2Mi"}}}));
    cluster.succeeds(ROLLBACK).says(&["keep PersistentVolumeClaim/data", "it cannot go back"]);
    let size = cluster.get("PersistentVolumeClaim/data")["spec"]["resources"]["requests"]["storage"].take();
    assert_eq!((mode(&cluster), size), (json!("a"), json!("2Mi")));
}

#[test]
fn a_crd_never_goes_back_unasked() {
    let cluster = Cluster::new("crd-back", &[]);
    let name = format!("CustomResourceDefinition/widgets.{}.example.com", cluster.namespace);
    let is_wide = || cluster.get(&name)["spec"].to_string().contains("colour");
    cluster.deploy(&[&widgets(&cluster.namespace, "size: {type: integer}")]);
    let wide = widgets(&cluster.namespace, "size: {type: integer}, colour: {type: string}");
    cluster.with(&[&wide, &failing_job("smoke")]).fails(UP, &["--restore-crds", "Rolled back"]);
    assert!(is_wide());
    cluster.deploy(&[&wide]);
    cluster.succeeds(ROLLBACK).says(&[&format!("keep {name}"), "--restore-crds"]);
    assert!(is_wide());
    cluster.succeeds(&format!("{ROLLBACK} 1 --restore-crds"));
    assert!(!is_wide());
}

#[test]
fn rollback_goes_to_the_revision_before_or_to_the_one_named() {
    let cluster = Cluster::new("rollback", &[]);
    for name in ["a", "b", "c"] {
        cluster.deploy(&[&config("settings", &format!("mode: {name}")), &config(name, "")]);
    }
    let state = || (mode(&cluster), ["a", "b", "c"].map(|name| cluster.has(&format!("ConfigMap/{name}"))));
    cluster.succeeds(ROLLBACK).says(&["back to revision 2"]);
    assert_eq!(state(), (json!("b"), [false, true, false]));
    cluster.succeeds(&format!("{ROLLBACK} 1"));
    assert_eq!(state(), (json!("a"), [true, false, false]));
    cluster.fails(&format!("{ROLLBACK} 9"), &["release/no-revision", "skeg history"]);
    assert_eq!(cluster.history()[3..], ["rollback to 2: succeeded", "rollback to 1: succeeded"]);
}

#[test]
fn a_rollback_says_what_it_has_not_restored() {
    let cluster = Cluster::new("unrestored", &[]);
    cluster.deploy(&[&job("seed", "one")]);
    cluster.with(&[&failing_job("seed")]).fails(&format!("{UP} --replace"), &["before, except for Job/seed"]);
}
