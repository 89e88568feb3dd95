//! What comes first, what runs again, and what restarts.

use serde_json::json;

use super::cluster::{Cluster, PLAN, ROLLBACK, UP};
use super::manifests::*;

#[test]
fn a_migration_runs_before_the_rest_and_again_when_it_changes() {
    let cluster = Cluster::new("migration", &[]);
    let migration = |version| marked(&job("migrate", version), "migration", "true");
    cluster.deploy(&[&web("one"), &migration("one")]).says(&["Ready Job/migrate", "Created Deployment/web"]);
    let first = cluster.uid("Job/migrate");
    cluster.deploy(&[&web("one"), &migration("one"), &config("other", "")]);
    assert_eq!(cluster.uid("Job/migrate"), first);
    let run = cluster.deploy(&[&web("two"), &migration("two")]);
    run.says(&["Replaced Job/migrate", "Ready Job/migrate", "Updated Deployment/web"]);
    cluster.is_settled();
}

#[test]
fn a_job_can_run_again_on_any_change() {
    let cluster = Cluster::new("any-change", &[]);
    let smoke = marked(&job("smoke", "one"), "replace", "on-any-change");
    let runs = ["mode: a", "mode: a", "mode: b"].map(|data| {
        cluster.deploy(&[&smoke, &config("settings", data)]);
        cluster.uid("Job/smoke")
    });
    assert!(runs[0] == runs[1] && runs[1] != runs[2]);
}

#[test]
fn a_job_that_its_time_to_live_removed_is_not_drift() {
    let cluster = Cluster::new("expired", &[]);
    let brief = |version| with_spec(&job("once", version), "ttlSecondsAfterFinished: 0");
    cluster.deploy(&[&brief("one")]);
    cluster.await_that(|it| it.get("Job/once").is_null());
    cluster.is_settled();
    for data in ["mode: a", "mode: b"] {
        cluster.deploy(&[&brief("one"), &config("settings", data)]).omits("Job/once");
    }
    cluster.succeeds("status --release shop");
    cluster.deploy(&[&brief("two")]).says(&["Created Job/once"]);
}

#[test]
fn depends_on_waits_for_readiness_and_is_reversed_on_the_way_down() {
    let cluster = Cluster::new("depends-on", &[]);
    let after = |what| marked(&config("announcement", ""), "depends-on", what);
    cluster.with(&[&after("Deployment/wbe"), &web("one")]).fails(UP, &["deploy/dependency", "app.yaml:2:"]);
    let circular = marked(&web("one"), "depends-on", "ConfigMap/announcement");
    cluster.with(&[&after("Deployment/web"), &circular]).fails(UP, &["deploy/cycle"]);
    let run = cluster.deploy(&[&after("Deployment/web"), &web("one")]);
    run.says(&["Ready Deployment/web", "Created ConfigMap/announcement"]);
    cluster.succeeds("down --release shop --yes").says(&["Deleted ConfigMap/announcement", "Deleted Deployment/web"]);
}

#[test]
fn a_change_of_config_restarts_those_that_read_it_only_at_start() {
    let cluster = Cluster::new("restarts", &[]);
    let (from_map, volume) =
        ("envFrom: [{configMapRef: {name: settings}}]", "volumes: [{name: v, configMap: {name: settings}}],");
    let from_secret = "env: [{name: A, valueFrom: {secretKeyRef: {name: db, key: key}}}]";
    let mount = "volumeMounts: [{name: v, mountPath: /v}]";
    let reader = |name, container, pod| server("Deployment", name, "one", container, pod);
    let one_file = mount.replace("/v", "/v, subPath: mode");
    let readers = [
        ("env", reader("env", from_map, "")),
        ("secret", reader("secret", from_secret, "")),
        ("sub-path", reader("sub-path", &one_file, volume)),
        ("opted-in", marked(&reader("opted-in", mount, volume), "restart-on", "all-config")),
        ("mounted", reader("mounted", mount, volume)),
        ("opted-out", marked(&reader("opted-out", from_map, ""), "restart-on", "nothing")),
    ];
    let all: String = readers.iter().map(|(_, source)| source.as_str()).collect();
    let sources = |value| {
        config("settings", &format!("mode: {value}")) + &secret("db", &format!("stringData: {{key: {value}-key}}"))
    };
    let pods = || readers.each_ref().map(|(name, _)| cluster.pods(name));
    let notes = |name| cluster.get(&format!("Deployment/{name}"))["spec"]["template"]["metadata"]["annotations"].take();

    cluster.deploy(&[&all, &sources("first")]);
    let before = pods();
    assert!(readers.iter().all(|(name, _)| notes(*name).is_null()));
    cluster.with(&[&all, &sources("second")]);
    cluster.succeeds(PLAN).says(&["update Deployment/env", "its pods restart, for the change to ConfigMap/settings"]);
    cluster.succeeds(UP);
    let restarted: Vec<_> = before.iter().zip(pods()).map(|(before, after)| *before != after).collect();
    assert_eq!(restarted, [true, true, true, true, false, false]);
    assert_eq!(notes("secret"), json!({"skeg.dev/config-version": "Secret/db=1"}));
    cluster.is_settled();
}

#[test]
fn going_back_to_older_config_restarts_its_readers_too() {
    let cluster = Cluster::new("restart-back", &[]);
    let reader = server("Deployment", "web", "one", "envFrom: [{configMapRef: {name: settings}}]", "");
    cluster.deploy(&[&reader, &config("settings", "mode: a")]);
    cluster.deploy(&[&reader, &config("settings", "mode: b")]);
    let before = cluster.pods("web");
    cluster.succeeds(ROLLBACK).says(&["its pods restart"]);
    assert_ne!(cluster.pods("web"), before);
    cluster.with(&[&reader, &config("settings", "mode: a")]).is_settled();
}
