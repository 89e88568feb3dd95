//! What plans, rollbacks and histories look like, on the engine.

use serde_json::json;

use crate::releases::cluster::{Cluster, PLAN, ROLLBACK, UP};
use crate::releases::manifests::*;

/// Hides what differs from run to run.
fn steady(cluster: &Cluster) -> insta::Settings {
    let mut settings = insta::Settings::clone_current();
    settings.add_filter(&cluster.namespace, "NAMESPACE");
    settings.add_filter(r"127\.0\.0\.1:\d+", "ADDRESS");
    settings.add_filter(r"(after|in) \d+\.\d s", "$1 TIME");
    settings.add_filter(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d", "YYYY-MM-DD hh:mm:ss");
    settings.add_filter(r"tester@\S+", "tester@HOST");
    settings.add_filter(r"(?m)^ +Waiting .*\n", "");
    settings.add_filter(r"\b(web)-\w{6,10}-\w{5}\b", "$1-POD");
    settings
}

#[test]
fn a_plan_in_each_format() {
    let cluster = Cluster::new("formats", &[]);
    let reader = |version| server("Deployment", "web", version, "envFrom: [{secretRef: {name: db}}]", "");
    let settings = |workers| config("settings", &format!(r#"mode: fast, app.conf: "port 80\nworkers {workers}\n""#));
    let db = |password| secret("db", &format!("stringData: {{PASSWORD: {password}}}"));
    let migration = |version| marked(&job("migrate", version), "migration", "true");
    let same = config("same", "");
    cluster.deploy(&[
        &reader("one"),
        &settings(2),
        &db("hunter2"),
        &migration("one"),
        &same,
        &config("old", ""),
        &claim("1Mi", ""),
    ]);
    cluster.patch("kubectl-edit", "ConfigMap/settings", &json!({"data": {"mode": "debug"}}));
    cluster.create_all("kubectl-client-side-apply", &config("theirs", "a: b"));
    cluster.with(&[
        &reader("two"),
        &settings(4),
        &db("hunter3"),
        &migration("two"),
        &same,
        &config("new", ""),
        &config("theirs", "a: b"),
    ]);
    let _steady = steady(&cluster).bind_to_scope();
    for format in ["text", "json", "markdown"] {
        insta::assert_snapshot!(format!("plan_as_{format}"), cluster.skeg(&format!("{PLAN} --format {format}")));
    }
}

#[test]
fn a_blocked_plan() {
    let cluster = Cluster::new("blocked", &[]);
    cluster.deploy(&[&job("once", "one"), &config("settings", "mode: ours")]);
    cluster.patch("some-operator", "ConfigMap/settings", &json!({"data": {"mode": "theirs"}}));
    cluster.create_all("helm", &with_metadata(&config("theirs", ""), "annotations: {meta.helm.sh/release-name: old}"));
    cluster.with(&[&job("once", "two"), &config("settings", "mode: ours"), &config("theirs", "")]);
    let _steady = steady(&cluster).bind_to_scope();
    insta::assert_snapshot!(
        ["text", "markdown"].map(|it| cluster.skeg(&format!("{PLAN} -o {it}")).to_string()).concat()
    );
}

#[test]
fn a_failed_up_a_rollback_and_their_history() {
    let cluster = Cluster::new("story", &[]);
    let reader = |version| server("Deployment", "web", version, "envFrom: [{configMapRef: {name: settings}}]", "");
    cluster.deploy(&[&reader("one"), &config("settings", "mode: a")]);
    cluster.deploy(&[&reader("two"), &config("settings", "mode: a")]);
    let added = marked(&config("new", ""), "depends-on", "ConfigMap/settings");
    cluster.with(&[
        &marked(&crashing(&reader("three")), "depends-on", "ConfigMap/new"),
        &config("settings", "mode: b"),
        &added,
    ]);
    let _steady = steady(&cluster).bind_to_scope();
    insta::assert_snapshot!("failed_up", cluster.skeg(UP));
    insta::assert_snapshot!("rollback", cluster.skeg(ROLLBACK));
    insta::assert_snapshot!("history", cluster.skeg("history --release shop"));
}
