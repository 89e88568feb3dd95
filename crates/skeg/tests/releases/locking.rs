//! Runs that overlap, are stopped, or die.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use serde_json::json;

use super::cluster::{Cluster, PLAN, UP};
use super::manifests::*;
use crate::backing::IS_REAL;

/// A run that has created `early`, and cannot create `late` until the gate opens.
fn halfway(name: &str) -> (Cluster, Child) {
    let cluster = Cluster::new(name, &[]);
    cluster.create_all("test", &with_metadata(&config("gate", ""), "finalizers: [example.com/hold]"));
    cluster.delete("ConfigMap/gate");
    cluster.with(&[
        &config("early", ""),
        &config("gate", ""),
        &marked(&config("late", ""), "depends-on", "ConfigMap/gate"),
    ]);
    let run = cluster.skeg_command(UP).env("USER", "first").stderr(Stdio::null()).spawn().unwrap();
    cluster.await_that(|it| it.has("ConfigMap/early"));
    (cluster, run)
}

fn open_the_gate(cluster: &Cluster) {
    cluster.patch("test", "ConfigMap/gate", &json!({"metadata": {"finalizers": null}}));
}

#[test]
fn a_second_run_waits_and_names_the_holder() {
    let (cluster, mut first) = halfway("second-run");
    cluster.fails(&format!("{UP} --timeout 1s"), &["error[release/locked]", "first@"]);
    cluster.succeeds(PLAN).says(&["first@", "is changing the release"]);

    cluster.write("next.yaml", config("next", ""));
    let mut second = cluster.skeg_command(&UP.replace("app", "next")).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(second.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.contains("locked by first@")) && !cluster.has("ConfigMap/next"));
    open_the_gate(&cluster);
    let rest: Vec<_> = lines.collect();
    assert!(first.wait().unwrap().success() && second.wait().unwrap().success(), "{rest:#?}");
    assert_eq!(["ConfigMap/late", "ConfigMap/next", "Lease/skeg.shop"].map(|it| cluster.has(it)), [false, true, false]);
    assert_eq!(cluster.history(), ["up: succeeded"; 2]);
}

#[test]
fn the_client_dies_mid_deploy_and_the_next_run_carries_on() {
    let (cluster, mut first) = halfway("killed");
    first.kill().unwrap();
    first.wait().unwrap();
    open_the_gate(&cluster);
    // Only the slow suite sits the Lease out.
    if !IS_REAL {
        cluster.patch("test", "Lease/skeg.shop", &json!({"spec": {"renewTime": "2020-01-01T00:00:00.000000Z"}}));
    }
    cluster.with(&[&config("late", "")]).succeeds(&format!("{UP} --timeout 30s")).says(&["prune ConfigMap/early"]);
    assert_eq!(
        ["ConfigMap/early", "ConfigMap/late", "Lease/skeg.shop"].map(|it| cluster.has(it)),
        [false, true, false]
    );
    assert_eq!(cluster.history(), ["up: unfinished", "up: succeeded"]);
}

#[test]
fn ctrl_c_frees_the_lock_and_the_next_run_completes() {
    let (cluster, mut first) = halfway("ctrl-c");
    Command::new("sh").args(["-c", &format!("kill -INT {}", first.id())]).status().unwrap();
    assert_eq!((first.wait().unwrap().code(), cluster.has("Lease/skeg.shop")), (Some(130), false));
    open_the_gate(&cluster);
    cluster.succeeds(UP).says(&["Created ConfigMap/late"]);
    assert_eq!(cluster.history(), ["up: interrupted", "up: succeeded"]);
}

#[test]
fn a_run_that_loses_the_lock_stops_writing() {
    let (cluster, mut first) = halfway("lock-lost");
    cluster.patch("test", "Lease/skeg.shop", &json!({"spec": {"holderIdentity": "another"}}));
    assert_eq!((first.wait().unwrap().code(), cluster.has("ConfigMap/late")), (Some(1), false));
    assert_eq!(cluster.get("Lease/skeg.shop")["spec"]["holderIdentity"], "another");
}
