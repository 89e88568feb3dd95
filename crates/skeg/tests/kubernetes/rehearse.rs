//! Rehearsals against a live cluster, and the gate that they make for `up`.

use crate::lab::{Lab, workload};

const IDLE: &str = "sleep 600";
const SETTINGS: &str = "---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}\n";

fn too_big() -> String {
    workload("Deployment", "big", IDLE, "resources: {requests: {cpu: 900}}", "")
}

#[test]
fn up_refuses_a_stall_before_any_write_unless_overridden() {
    for (name, flag) in [("allow-stall", "--allow-stall"), ("no-rehearsal", "--no-rehearsal")] {
        let lab = Lab::new(name, &[("app.yaml", &(too_big() + SETTINGS))]);
        let written =
            || lab.kubectl("get deployment/big configmap/settings --ignore-not-found -o name").lines().count();
        let rehearsal = lab.fails("rehearse app.yaml --format json", &[]);
        assert_eq!(rehearsal.json()["workloads"][0]["outcome"], "stalls");
        lab.fails("up app.yaml --yes", &["error[rehearsal/stalls]", "Insufficient cpu", "--allow-stall"]);
        assert_eq!(written(), 0);

        let run = lab.fails(&format!("up app.yaml --yes --timeout 3s {flag}"), &["error[rollout/timeout]"]);
        assert_eq!((written(), run.stderr.contains("Stalls Deployment/big")), (2, flag == "--allow-stall"), "{run}");
        lab.succeeds("down app.yaml --yes");
    }
}

#[test]
fn only_a_workload_that_changes_is_refused() {
    let small = workload("Deployment", "small", IDLE, "", "");
    let lab = Lab::new("unchanged", &[("big.yaml", &too_big()), ("small.yaml", &small)]);
    lab.fails("up big.yaml --yes --timeout 1s --no-rehearsal", &["error[rollout/timeout]"]);
    let run = lab.fails("up big.yaml small.yaml --yes --timeout 3s", &["Rehearsed 1 workload: 1 completes"]);
    assert!(!run.stderr.contains("rehearsal/"), "{run}");
    lab.succeeds("down big.yaml small.yaml --yes");
}

#[test]
fn up_rehearses_only_what_is_new_or_differs() {
    let resources = "resources: {requests: {cpu: 0.01}}";
    let sources = |pod: &str| {
        let lasting = ["Deployment", "StatefulSet", "DaemonSet"]
            .map(|kind| workload(kind, &kind.to_lowercase(), IDLE, resources, pod));
        lasting.concat() + &workload("Job", "job", "true", resources, "restartPolicy: Never,")
    };
    let lab = Lab::new("differs", &[("app.yaml", &sources("hostname: first,"))]);
    let up = || lab.succeeds("up app.yaml --yes").stderr;
    assert!(up().contains("Rehearsed 4 workloads"));
    assert!(!up().contains("Rehearsed"));
    lab.write("app.yaml", sources(""));
    assert!(up().contains("Rehearsed 3 workloads"), "taking a field away is a change");
    lab.succeeds("down app.yaml --yes");
}

#[test]
fn up_shows_a_doubt_and_goes_ahead() {
    let source = workload("Deployment", "other", IDLE, "", "schedulerName: batch,");
    let lab = Lab::new("doubt", &[("app.yaml", &source)]);
    lab.fails("up app.yaml --yes --timeout 1s", &["Unknown Deployment/other", "`batch`", "error[rollout/timeout]"]);
    lab.succeeds("down app.yaml --yes");
}
