//! When a live object counts as ready: one function for each kind.

use skeg_model::{ObjectId, Value, Wait, WaitFor};

use crate::api::is_terminating;
use crate::down::holdup;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Readiness {
    Ready,
    /// How far it has come.
    Waiting(String),
    /// Why more waiting is of no use.
    Failed(String),
}

use Readiness::{Failed, Ready, Waiting};

pub fn readiness(id: &ObjectId, wait: &Wait, live: &Value) -> Readiness {
    let by_kind = || match (id.group.as_str(), id.kind.as_str()) {
        ("apps", "Deployment") => deployment(live),
        ("apps", "StatefulSet") => stateful_set(live),
        ("apps", "DaemonSet") => daemon_set(live),
        ("apps", "ReplicaSet") | ("", "ReplicationController") => replica_set(live),
        ("batch", "Job") => job(live),
        ("", "Pod") => pod(live),
        ("apiextensions.k8s.io", "CustomResourceDefinition") => definition(live),
        ("apiregistration.k8s.io", "APIService") => needs_condition(live, "Available", "True"),
        _ => standard(live),
    };
    match wait {
        Wait::Skip => Ready,
        // Its time to live may be none at all.
        Wait::Ready if id.group == "batch" && holds(live, "Complete") => Ready,
        _ if is_terminating(live) => Failed(format!("it is being deleted, and is {}", holdup(live))),
        _ if is_stale(live, &live["status"]) => unobserved(),
        Wait::Ready => by_kind(),
        Wait::For(wanted) => match wanted.iter().map(|wanted| declared(wanted, live)).find(|state| *state != Ready) {
            None => Ready,
            Some(waiting) => Some(by_kind()).filter(|state| matches!(state, Failed(_))).unwrap_or(waiting),
        },
    }
}

/// The condition of this type, or null.
pub(crate) fn condition<'a>(live: &'a Value, kind: &str) -> &'a Value {
    let conditions = live["status"]["conditions"].items();
    conditions.iter().find(|condition| condition["type"] == kind).unwrap_or(&Value::Null)
}

pub(crate) fn holds(live: &Value, kind: &str) -> bool {
    condition(live, kind)["status"] == "True"
}

/// `Reason: message`, or whichever of the two there is.
pub(crate) fn explanation(holder: &Value) -> String {
    let parts = ["reason", "message"].map(|key| holder[key].text().trim());
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(": ")
}

fn deployment(live: &Value) -> Readiness {
    let wanted = replicas(live);
    let [total, updated, available] = counts(live, ["replicas", "updatedReplicas", "availableReplicas"]);
    let progress = condition(live, "Progressing");
    if !is_observed(live) {
        unobserved()
    } else if updated == wanted && total == wanted && available >= wanted {
        Ready
    } else if live["spec"]["paused"].is_true() && (updated < wanted || total > updated) {
        Failed("it is paused, so its rollout cannot finish".to_owned())
    } else if progress["reason"] == "ProgressDeadlineExceeded" {
        Failed(explanation(progress))
    } else if updated < wanted {
        Waiting(format!("{updated} of {wanted} updated"))
    } else if total > wanted || total > updated {
        Waiting(format!("{updated} of {wanted} updated, {} old still running", total - updated.min(wanted)))
    } else {
        all_available(available, wanted)
    }
}

fn stateful_set(live: &Value) -> Readiness {
    let (wanted, strategy) = (replicas(live), &live["spec"]["updateStrategy"]);
    let [total, updated, available] = counts(live, ["replicas", "updatedReplicas", "availableReplicas"]);
    let held_back = strategy["rollingUpdate"]["partition"].as_int().unwrap_or(0);
    let to_update = if strategy["type"] == "OnDelete" { 0 } else { wanted.saturating_sub(held_back) };
    if !is_observed(live) {
        unobserved()
    } else if updated < to_update {
        Waiting(format!("{updated} of {to_update} updated"))
    } else if total > wanted {
        Waiting(format!("{} still to stop", total - wanted))
    } else {
        all_available(available, wanted)
    }
}

fn daemon_set(live: &Value) -> Readiness {
    let [wanted, updated, available] =
        counts(live, ["desiredNumberScheduled", "updatedNumberScheduled", "numberAvailable"]);
    if !is_observed(live) {
        unobserved()
    } else if updated < wanted && live["spec"]["updateStrategy"]["type"] != "OnDelete" {
        Waiting(format!("{updated} of {wanted} updated"))
    } else {
        all_available(available, wanted)
    }
}

fn replica_set(live: &Value) -> Readiness {
    let [available] = counts(live, ["availableReplicas"]);
    if is_observed(live) { all_available(available, replicas(live)) } else { unobserved() }
}

fn job(live: &Value) -> Readiness {
    let [active, succeeded] = counts(live, ["active", "succeeded"]);
    if holds(live, "Failed") {
        Failed(explanation(condition(live, "Failed")))
    } else if holds(live, "Complete") || live["spec"]["suspend"].is_true() {
        Ready
    } else {
        Waiting(format!("{active} running, {succeeded} succeeded"))
    }
}

/// A pod that is not restarted is meant to end, so like a Job it is ready when it has.
fn pod(live: &Value) -> Readiness {
    let runs_for_ever = matches!(live["spec"]["restartPolicy"].text(), "" | "Always");
    let has_probe = live["spec"]["containers"].items().iter().any(|container| !container["readinessProbe"].is_null());
    match live["status"]["phase"].text() {
        "Succeeded" => Ready,
        "Failed" => {
            Failed(format!("the pod failed. {}", explanation(&live["status"])).trim_end_matches(['.', ' ']).to_owned())
        }
        _ if holds(live, "Ready") && (runs_for_ever || has_probe) => Ready,
        "Running" if holds(live, "Ready") => Waiting("running to its end".to_owned()),
        "Running" => Waiting("running, not ready".to_owned()),
        _ => Waiting("pending".to_owned()),
    }
}

fn definition(live: &Value) -> Readiness {
    match condition(live, "NamesAccepted") {
        names if names["status"] == "False" => Failed(explanation(names)),
        _ => needs_condition(live, "Established", "True"),
    }
}

/// The conventions that most controllers follow. An object that reports none of them has nothing to wait for.
fn standard(live: &Value) -> Readiness {
    let stalled = condition(live, "Stalled");
    if holds(live, "Stalled") && !is_stale(live, stalled) {
        Failed(explanation(stalled))
    } else if holds(live, "Reconciling") {
        needs_condition(live, "Reconciling", "False")
    } else {
        let reported = ["Ready", "Available"].into_iter().find(|kind| !condition(live, kind).is_null());
        reported.map_or(Ready, |kind| needs_condition(live, kind, "True"))
    }
}

fn declared(wanted: &WaitFor, live: &Value) -> Readiness {
    let text = |field| match live.at(field) {
        Value::Null => None,
        Value::String(text) => Some(text.to_string()),
        other => Some(other.to_string()),
    };
    let (is_met, goal) = match wanted {
        WaitFor::Condition { kind, status } => return needs_condition(live, kind, status),
        WaitFor::Equals { field, value } => {
            (text(field).is_some_and(|text| *value == text), format!("{field} to be `{value}`"))
        }
        WaitFor::Matches { field, pattern } => {
            let is_match = |text: String| regex::Regex::new(pattern).is_ok_and(|pattern| pattern.is_match(&text));
            let goal = if pattern.is_empty() { format!("{field}") } else { format!("{field} to match `{pattern}`") };
            (text(field).is_some_and(is_match), goal)
        }
    };
    if is_met { Ready } else { Waiting(format!("waiting for {goal}")) }
}

fn needs_condition(live: &Value, kind: &str, status: &str) -> Readiness {
    let found = condition(live, kind);
    if is_stale(live, found) {
        return unobserved();
    }
    match explanation(found) {
        _ if found["status"].text().eq_ignore_ascii_case(status) => Ready,
        why if why.is_empty() => Waiting(format!("waiting for {kind}={status}")),
        why => Waiting(format!("waiting for {kind}={status} ({why})")),
    }
}

fn all_available(available: i64, wanted: i64) -> Readiness {
    if available >= wanted { Ready } else { Waiting(format!("{available} of {wanted} available")) }
}

/// Whether a status or condition says that it describes an earlier generation.
fn is_stale(live: &Value, report: &Value) -> bool {
    report["observedGeneration"]
        .as_int()
        .is_some_and(|observed| Some(observed) < live["metadata"]["generation"].as_int())
}

fn is_observed(live: &Value) -> bool {
    !live["status"]["observedGeneration"].is_null()
}

fn unobserved() -> Readiness {
    Waiting("waiting for its controller".to_owned())
}

fn replicas(live: &Value) -> i64 {
    live["spec"]["replicas"].as_int().unwrap_or(1)
}

fn counts<const N: usize>(live: &Value, keys: [&str; N]) -> [i64; N] {
    keys.map(|key| live["status"][key].as_int().unwrap_or(0))
}
