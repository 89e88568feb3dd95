//! Objects that something else made are taken over in place.

use serde_json::json;

use super::cluster::{Cluster, PLAN, UP};
use super::manifests::*;

/// `manager` creates `web`, and the settings that it reads, with this metadata.
fn made_by(name: &str, manager: &str, metadata: &str) -> Cluster {
    let cluster = Cluster::new(name, &[]);
    let reader = server("Deployment", "web", "one", "envFrom: [{configMapRef: {name: settings}}]", "");
    for document in [&config("settings", "mode: a"), &reader, &config("extra", "kept: a, dropped: b")] {
        cluster.create_all(manager, &with_metadata(document, metadata));
    }
    cluster.await_that(|it| it.get("Deployment/web")["status"]["availableReplicas"] == 1);
    cluster.with(&[&config("settings", "mode: a"), &reader, &config("extra", "kept: c")]);
    cluster
}

fn adopts_with_no_restart(cluster: &Cluster, flags: &str, from: &str) {
    let running = || (cluster.uid("Deployment/web"), cluster.pods("web"));
    let before = running();
    let run = cluster.succeeds(&format!("{UP} {flags}"));
    run.says(&["adopt Deployment/web", &format!("taken over from {from}")]).omits("restart").omits("~ spec");
    assert_eq!(running(), before);
    cluster.is_settled();
}

#[test]
fn objects_first_made_by_client_side_apply_lose_the_fields_that_are_removed() {
    let applied = "annotations: {kubectl.kubernetes.io/last-applied-configuration: '{}'}";
    let cluster = made_by("client-side", "kubectl-client-side-apply", applied);
    cluster.succeeds(PLAN).says(&["adopt ConfigMap/extra", "- data.dropped"]);
    adopts_with_no_restart(&cluster, "", "kubectl");
    let extra = cluster.get("ConfigMap/extra");
    assert_eq!((&extra["data"], &extra["metadata"]["annotations"]), (&json!({"kept": "c"}), &json!(null)));
}

#[test]
fn objects_of_terraform_are_adopted_in_place() {
    let cluster = made_by("of-terraform", "HashiCorp", "labels: {}");
    adopts_with_no_restart(&cluster, "", "Terraform");
    assert_eq!(cluster.get("ConfigMap/extra")["data"]["kept"], "c");
}

#[test]
fn objects_of_helm_are_adopted_only_on_request() {
    let marks = "labels: {app.kubernetes.io/managed-by: Helm}, annotations: {meta.helm.sh/release-name: old}";
    let cluster = made_by("of-helm", "helm", marks);
    let before = cluster.contents();
    for command in [PLAN, UP, "up app.yaml --yes"] {
        cluster.fails(command, &["error[deploy/foreign]", "the Helm release `old`", "--adopt"]);
    }
    assert_eq!(cluster.contents(), before);
    adopts_with_no_restart(&cluster, "--adopt", "the Helm release `old`");
    assert_eq!(cluster.get("ConfigMap/extra")["data"], json!({"kept": "c"}));
}

#[test]
fn a_renamed_release_takes_its_objects_on_request_and_nothing_is_deleted() {
    let cluster = Cluster::new("renamed", &[]);
    cluster.with(&[&web("one"), &config("settings", "")]).succeeds("up app.yaml --release old --yes");
    cluster.fails(UP, &["error[deploy/foreign]", "the release `old`", "--adopt"]);
    adopts_with_no_restart(&cluster, "--adopt", "the release `old`");
    cluster.succeeds("down --release old --yes").says(&["keep Deployment/web", "it belongs to the release `shop`"]);
    assert!(cluster.has("Deployment/web") && cluster.has("ConfigMap/settings"));
    cluster.is_settled();
}

#[test]
fn an_object_that_moves_to_another_release_is_not_pruned_by_the_first() {
    let cluster = Cluster::new("moved", &[("moved.yaml", &config("moved", ""))]);
    cluster.deploy(&[&config("stays", ""), &config("moved", "")]);
    let uid = cluster.uid("ConfigMap/moved");
    cluster.succeeds("up moved.yaml --release other --yes --adopt");
    cluster.deploy(&[&config("stays", "")]).says(&["keep ConfigMap/moved", "it belongs to the release `other`"]);
    assert_eq!(cluster.uid("ConfigMap/moved"), uid);
    cluster.succeeds(PLAN).omits("ConfigMap/moved");
}

#[test]
fn the_objects_of_an_unnamed_run_can_become_a_release() {
    let cluster = Cluster::new("named-later", &[]);
    cluster.with(&[&web("one")]).succeeds("up app.yaml --yes");
    adopts_with_no_restart(&cluster, "", "no release");
}
