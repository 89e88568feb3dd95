//! A pod's status, from its worker.

use std::time::Duration;

use skeg_model::{Value, map};

use super::Step;
use super::container::{Container, Exit, State};
use super::worker::{Sandbox, Worker};
use crate::controllers::conditions;
use crate::node::Role;
use crate::{Phase, Stored, Time};

pub(super) const OVERDUE: &str = "Pod was active on the node longer than the specified deadline";
/// A pod that starts within this time is not written until it runs, which saves a write for most.
const QUIET_START: Duration = Duration::from_secs(2);

pub(super) fn publish(worker: &Worker, node: Option<&Stored>, step: &mut Step) {
    let (pod, phase) = (step.pod, worker.phase());
    let is_uneventful = phase == Phase::Pending
        && worker.sandbox != Sandbox::Absent
        && worker.containers.iter().all(|container| container.trouble.is_none());
    if worker.sandbox == Sandbox::Resuming || is_uneventful && !step.has_reached(worker.since + QUIET_START) {
        return;
    }
    let mut status = pod["status"].clone();
    status["phase"] = phase.name().into();
    if status["startTime"].is_null() {
        status["startTime"] = worker.since.into();
    }
    if pod.generation() > 0 {
        status["observedGeneration"] = pod.generation().into();
    }
    if worker.is_overdue && phase.has_ended() {
        status["reason"] = "DeadlineExceeded".into();
        status["message"] = OVERDUE.into();
    }
    set_addresses(&mut status, worker, pod, node);
    set_conditions(&mut status, worker, pod, step.now);
    for (key, is_main) in [("initContainerStatuses", false), ("containerStatuses", true)] {
        let containers = worker.containers.iter().filter(|container| (container.role == Role::Main) == is_main);
        let statuses: Value = containers.map(|container| describe(container, pod)).collect();
        if !statuses.items().is_empty() {
            status[key] = statuses;
        }
    }
    step.cluster.set_status(&pod.key, status);
}

/// What the pod's status now says of a container.
pub(crate) fn of_container<'a>(pod: &'a Value, container: &Value) -> &'a Value {
    let mut all = ["containerStatuses", "initContainerStatuses"].into_iter().flat_map(|key| pod["status"][key].items());
    all.find(|status| status["name"] == container["name"]).unwrap_or(&Value::Null)
}

fn set_addresses(status: &mut Value, worker: &Worker, pod: &Stored, node: Option<&Stored>) {
    let addresses = node.map_or(&[][..], |node| node["status"]["addresses"].items());
    let host = addresses.iter().find(|it| it["type"] == "InternalIP").map(|it| it["address"].clone());
    let own = match &worker.sandbox {
        Sandbox::Ready { .. } if host.is_some() && pod["spec"]["hostNetwork"].is_true() => host.clone(),
        Sandbox::Ready { address } if !address.is_empty() => Some(address.into()),
        _ => None,
    };
    for (one, all, address) in [("hostIP", "hostIPs", host), ("podIP", "podIPs", own)] {
        if let Some(address) = address.filter(|it| status[one].is_null() || (one == "podIP" && status[one] != *it)) {
            status[all] = Value::from_iter([map! { "ip" => address.clone() }]);
            status[one] = address;
        }
    }
}

fn set_conditions(status: &mut Value, worker: &Worker, pod: &Stored, now: Time) {
    let phase = worker.phase();
    let unready = |counts: fn(&Container) -> bool, state: &str| {
        let containers = worker.containers.iter().filter(|container| counts(container));
        let names: Vec<_> = containers.map(|container| container.run.spec(pod).0["name"].text()).collect();
        (!names.is_empty()).then(|| format!("containers with {state} status: [{}]", names.join(" ")))
    };
    let uninitialized = (!worker.is_initialized()).then(|| {
        let is_pending = |it: &Container| !it.lets_next_start();
        ("ContainersNotInitialized", unready(is_pending, "incomplete").unwrap_or_default())
    });
    let containers = match phase {
        Phase::Succeeded => Some(("PodCompleted", String::new())),
        Phase::Failed => Some(("PodFailed", String::new())),
        _ => unready(|it| it.role != Role::Init && !it.is_ready(), "unready").map(|why| ("ContainersNotReady", why)),
    };
    let gates = closed_gates(pod).map(|why| ("ReadinessGatesNotReady", why));
    let no_sandbox =
        (phase.has_ended() || !matches!(worker.sandbox, Sandbox::Ready { .. })).then_some(("", String::new()));
    for (kind, fault) in [
        ("PodScheduled", None),
        ("PodReadyToStartContainers", no_sandbox.as_ref()),
        ("Initialized", uninitialized.as_ref()),
        ("Ready", containers.as_ref().or(gates.as_ref())),
        ("ContainersReady", containers.as_ref()),
    ] {
        if fault.is_some() || !conditions::holds(status, kind) {
            conditions::set(status, kind, fault.is_none(), fault.map_or(("", ""), |(reason, why)| (reason, why)), now);
        }
    }
}

fn closed_gates(pod: &Value) -> Option<String> {
    let why = |kind: &str| match conditions::find(&pod["status"], kind).map(|condition| condition["status"].text()) {
        Some("True") => None,
        Some(state) => Some(format!("the status of pod readiness gate \"{kind}\" is not \"True\", but {state}")),
        None => Some(format!("corresponding condition of pod readiness gate \"{kind}\" does not exist.")),
    };
    let gates = pod["spec"]["readinessGates"].items().iter();
    gates.filter_map(|gate| why(gate["conditionType"].text())).reduce(|all, next| format!("{all}, {next}"))
}

fn describe(container: &Container, pod: &Value) -> Value {
    let (spec, _) = container.run.spec(pod);
    let has_init = !pod["spec"]["initContainers"].items().is_empty();
    let state = match (&container.state, &container.trouble) {
        (State::Running(running), _) => map! { "running" => map! { "startedAt" => running.since } }.into(),
        (State::Ended(exit), _) => terminated(exit),
        (_, Some((reason, message))) => map! { "waiting" => map! { "message" => message, "reason" => reason } }.into(),
        _ => map! { "waiting" => map! { "reason" => if has_init { "PodInitializing" } else { "ContainerCreating" } } }
            .into(),
    };
    // A restart counts once it has happened.
    let is_due = container.last_exit.is_some() && !matches!(container.state, State::Running(_) | State::Ended(_));
    let restarts = container.run.restarts.saturating_sub(is_due.into());
    let mut status = Value::Map(map! {
        "image" => &container.image,
        "imageID" => &container.image_id,
        "lastState" => container.last_exit.as_ref().map_or(map! {}.into(), terminated),
        "name" => spec["name"].clone(),
        "ready" => container.is_ready(),
        "restartCount" => restarts,
        "started" => container.has_started(),
        "state" => state,
    });
    if container.image_id.starts_with("sha256:") {
        let uid = pod["metadata"]["uid"].text();
        status["containerID"] = format!("skeg://{uid}-{}-{restarts}", container.run.container).into();
    }
    status
}

fn terminated(exit: &Exit) -> Value {
    let Exit { code, reason, message, started, finished } = exit;
    let mut fields =
        map! { "exitCode" => *code, "finishedAt" => *finished, "reason" => reason, "startedAt" => *started };
    if !message.is_empty() {
        fields.insert("message", message);
    }
    map! { "terminated" => fields }.into()
}
