//! `skeg plan`.

use serde_json::{Value, json};

use super::cluster::{Cluster, PLAN, UP};
use super::manifests::*;

#[test]
fn a_plan_writes_nothing_and_exits_with_3_on_request() {
    let cluster = Cluster::new("plan", &[]);
    cluster.deploy(&[&web("one"), &config("old", "")]);
    let before = cluster.contents();
    cluster.with(&[&web("two"), &config("new", "")]);
    for format in ["text", "json", "markdown"] {
        cluster.succeeds(&format!("{PLAN} --format {format}")).says(&["new", "old", "completes"]);
    }
    assert_eq!(cluster.skeg(&format!("{PLAN} --exit-code")).status, 3);
    let unasked = cluster.skeg("up app.yaml --release shop");
    assert_eq!(unasked.says(&["update Deployment/web", "--yes"]).status, 2);
    assert_eq!(cluster.contents(), before);

    cluster.succeeds(UP);
    cluster.is_settled();
    let after = cluster.contents();
    cluster.succeeds("up app.yaml --release shop");
    assert_eq!(cluster.contents(), after, "with nothing to change, there is no question and no revision");
}

#[test]
fn tells_drift_from_a_change_and_repairs_it() {
    let cluster = Cluster::new("drift", &[]);
    let source =
        |wanted| config("settings", &format!("edited: a, removed: a, wanted: {wanted}")) + &config("deleted", "");
    cluster.deploy(&[&source("a")]);
    cluster.patch(
        "kubectl-edit",
        "ConfigMap/settings",
        &json!({"data": {"edited": "b", "removed": null, "added": "b"}}),
    );
    cluster.delete("ConfigMap/deleted");
    assert_eq!(cluster.skeg(&format!("{PLAN} --exit-code")).status, 3);

    let plan = cluster.with(&[&source("c")]).succeeds(&format!("{PLAN} --format json")).json();
    let entry = |name| plan["objects"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap();
    let causes: Value =
        entry("settings")["changes"].as_array().unwrap().iter().map(|it| json!([it["field"], it["drift"]])).collect();
    assert_eq!(
        causes,
        json!([["data.edited", {"by": "kubectl-edit"}], ["data.removed", {"by": null}], ["data.wanted", null]])
    );
    assert_eq!(entry("deleted")["drift"], true);
    cluster.succeeds(UP);
    assert_eq!(
        cluster.get("ConfigMap/settings")["data"],
        json!({"added": "b", "edited": "a", "removed": "a", "wanted": "c"})
    );
    cluster.is_settled();
}

#[test]
fn a_field_that_a_controller_owns_is_taken_only_by_force() {
    let cluster = Cluster::new("conflict", &[]);
    cluster.deploy(&[&config("settings", "mode: ours")]);
    cluster.patch("some-operator", "ConfigMap/settings", &json!({"data": {"mode": "theirs"}}));
    let before = cluster.contents();
    cluster.with(&[&config("other", ""), &config("settings", "mode: ours")]);
    for command in [PLAN, UP] {
        cluster.fails(command, &["error[api/conflict]", "at data.mode", "some-operator", "--force-conflicts"]);
    }
    assert_eq!(cluster.contents(), before);
    cluster.succeeds(&format!("{UP} --force-conflicts"));
    assert_eq!(cluster.get("ConfigMap/settings")["data"]["mode"], "ours");
}

#[test]
fn what_a_dry_run_refuses_stops_every_write() {
    let cluster = Cluster::new("dry-run", &[]);
    cluster.deploy(&[&claim("1Mi", "")]);
    let before = cluster.contents();
    cluster.with(&[&config("other", ""), &claim("2Mi", "")]).fails(UP, &["PersistentVolumeClaim/data", "app.yaml:"]);
    let plan = cluster.fails(&format!("{PLAN} --format json"), &[]).json();
    assert_eq!((&plan["blocked"], &plan["findings"][0]["event"]), (&json!(true), &json!("error")));
    assert_eq!(cluster.contents(), before);
}

#[test]
fn a_workload_is_rehearsed_whatever_the_type_of_the_secret_that_it_reads() {
    let cluster = Cluster::new("secret-types", &[]);
    let secrets = secret("plain", "stringData: {A: first-key}") + &secret("typed", "type: example.com/key");
    let reads = "envFrom: [{secretRef: {name: plain}}, {secretRef: {name: typed}}]";
    cluster.deploy(&[&secrets, &server("Deployment", "web", "one", reads, "")]);
    cluster.with(&[&secrets, &server("Deployment", "web", "two", reads, "")]);
    cluster.succeeds(PLAN).says(&["completes Deployment/web"]);
}

#[test]
fn the_target_of_an_environment_is_not_reached_without_it() {
    let cluster = Cluster::new("environment", &[]);
    let place = format!("context = 'lab'\nnamespace = '{}'", cluster.namespace);
    cluster
        .with(&[&config("a", "")])
        .write("skeg.toml", format!("sources = ['app.yaml']\n[env.prod]\nrelease = 'shop'\n{place}"));
    cluster.fails("up --release shop --yes", &["pass `--env prod`"]);
    cluster.succeeds("plan --release preview");
    cluster.succeeds("up --env prod --yes");
}
