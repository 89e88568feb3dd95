//! Reads from a pod and its warnings what keeps it from being ready, and which field of the manifest is behind that.

use jiff::Timestamp;
use skeg_model::references::{self, Reference};
use skeg_model::{FieldPath, Located, Str, Value};

use crate::api::{LogRequest, name};
use crate::order::pod_spec_path;
use crate::readiness::{condition, explanation};
use crate::{Fault, Problem, Target};

/// A readiness or startup probe is expected to fail while its container starts.
const PROBE_FAILURES: i64 = 3;
const LOG_LINES: u32 = 20;

pub(crate) struct Symptom {
    pub problem: Problem,
    pub crash: Option<Crash>,
}

pub(crate) struct Crash {
    /// How many times the container has ended.
    pub count: i64,
    pub log: LogRequest,
}

pub(super) fn of_pod<'a>(target: &Target, pod: &Value, warnings: impl Iterator<Item = &'a Value>) -> Vec<Symptom> {
    let mut problems = Vec::new();
    let scheduled = condition(pod, "PodScheduled");
    if scheduled["status"] == "False" {
        let reason = scheduled["message"].text().split(" preemption: ").next().unwrap_or_default();
        let reason = reason.trim_end_matches("no new claims to deallocate,").trim_end_matches(['.', ' ']);
        let message = format!("a pod cannot be scheduled: {reason}");
        problems.push(Problem::new(target.manifest, scheduling_field(target, reason), Fault::Unschedulable, message));
    }
    if pod["status"]["phase"] == "Failed" && !pod["status"]["reason"].is_null() {
        let message = format!("the node turned a pod out: {}", explanation(&pod["status"]));
        problems.push(Problem::new(target.manifest, spec(target), Fault::CannotStart, message));
    }
    problems.extend(statuses(pod).filter_map(|(status, _)| waiting(target, status)));
    problems.extend(warnings.filter_map(|warning| warned(target, pod, warning)));
    let unready = statuses(pod).filter(|(status, _)| !status["ready"].is_true());
    let crashes = unready.filter_map(|(status, is_init)| crashed(target, pod, status, is_init));
    problems.into_iter().map(|problem| Symptom { problem, crash: None }).chain(crashes).collect()
}

/// The workload's controller was refused a pod.
pub(super) fn cannot_create(target: &Target, reason: &str) -> Symptom {
    let quota = ["quota", "LimitRange", "usage per"].iter().any(|word| reason.contains(word));
    let field = named_reference(target, reason).or_else(|| quota.then(|| resources(target, reason)).flatten());
    let message = format!("a pod cannot be created: {reason}");
    let problem = Problem::new(target.manifest, field.unwrap_or_else(|| spec(target)), Fault::CannotCreate, message);
    Symptom { problem, crash: None }
}

/// Each container's status, and whether it is an init container's.
pub(crate) fn statuses(pod: &Value) -> impl Iterator<Item = (&Value, bool)> {
    let of = |key: &str, is_init| pod["status"][key].items().iter().map(move |status| (status, is_init));
    of("initContainerStatuses", true).chain(of("containerStatuses", false))
}

fn waiting(target: &Target, status: &Value) -> Option<Problem> {
    let (state, container) = (&status["state"]["waiting"], status["name"].text());
    let (at, said) = (container_field(target, container), state["message"].text());
    let (field, fault, message) = match state["reason"].text() {
        // The image of a bare pod is changed in place, and its status follows later.
        "InvalidImageName" if *target.object.at(&at.child("image")) == status["image"] => {
            (at.child("image"), Fault::ImageName, format!("`{container}` cannot start: {said}"))
        }
        "ErrImagePull" | "ImagePullBackOff" | "InvalidImageName" | "ErrImageNeverPull" => {
            let cause = said.split_once("ErrImagePull: ").map_or(said, |(_, cause)| cause);
            (at.child("image"), Fault::ImagePull, format!("the image of `{container}` cannot be pulled: {cause}"))
        }
        "CreateContainerConfigError" | "CreateContainerError" => {
            let message = format!("`{container}` cannot start: {said}");
            match named_reference(target, said) {
                Some(field) => (field, Fault::MissingConfig, message),
                None => (at, Fault::CannotStart, message),
            }
        }
        _ => return None,
    };
    Some(Problem::new(target.manifest, field, fault, message))
}

fn warned(target: &Target, pod: &Value, warning: &Value) -> Option<Problem> {
    let said = warning["message"].text().trim();
    // A warning outlives its cause. These are over once any container has got further.
    let has_started = statuses(pod).any(|(status, _)| {
        !matches!(status["state"]["waiting"]["reason"].text(), "ContainerCreating" | "PodInitializing")
    });
    let (field, fault) = match warning["reason"].text() {
        "Unhealthy" => {
            let probe = said.split(' ').next()?.to_lowercase();
            let count = warning["series"]["count"].as_int().or(warning["count"].as_int()).unwrap_or(1);
            if probe != "liveness" && count < PROBE_FAILURES {
                return None;
            }
            let container = warning["involvedObject"]["fieldPath"].text().split(['{', '}']).nth(1)?;
            (container_field(target, container).child(format!("{probe}Probe").as_str()), Fault::Probe)
        }
        "FailedMount" | "FailedAttachVolume" if !has_started => {
            let volumes = spec(target).child("volumes");
            let is_named = |volume: &Value| said.contains(&format!("volume \"{}\"", volume["name"].text()));
            let named = target.object.at(&volumes).items().iter().position(is_named);
            (named.map_or_else(|| volumes.clone(), |index| volumes.child(index)), Fault::Mount)
        }
        "FailedCreatePodSandBox" if !has_started => (spec(target), Fault::CannotStart),
        _ => return None,
    };
    Some(Problem::new(target.manifest, field, fault, said))
}

/// The containers that are ready again after a crash since then.
pub(crate) fn recovered<'a>(target: &'a Target, pod: &'a Value, since: Timestamp) -> impl Iterator<Item = Symptom> {
    statuses(pod).filter(|(status, _)| status["ready"].is_true()).filter_map(move |(status, is_init)| {
        let ended: Timestamp = status["lastState"]["terminated"]["finishedAt"].text().parse().ok()?;
        let mut symptom = crashed(target, pod, status, is_init).filter(|_| ended >= since)?;
        symptom.problem.message = format!("{} at {ended}, and is ready again", symptom.problem.message);
        Some(symptom)
    })
}

fn crashed(target: &Target, pod: &Value, status: &Value, is_init: bool) -> Option<Symptom> {
    let is_running = !status["state"]["running"].is_null();
    let ended = status["state"].get("terminated").or(status["lastState"].get("terminated"))?;
    let code = ended["exitCode"].as_int().unwrap_or(0);
    let may_end = is_init || matches!(pod["spec"]["restartPolicy"].text(), "Never" | "OnFailure");
    if code == 0 && may_end {
        return None;
    }
    let container = status["name"].text();
    let at = container_field(target, container);
    let (field, what) = match ended["reason"].text() {
        "OOMKilled" => (at.child("resources").child("limits").child("memory"), "ran out of memory".to_owned()),
        "StartError" => (at.child("command"), format!("could not be started: {}", ended["message"].text())),
        _ if code == 0 => (at, "exited with code 0, but is meant to keep running".to_owned()),
        _ => (at, format!("crashed with exit code {code}")),
    };
    let message = format!("`{container}` in the pod {} {what}", name(pod));
    let log = LogRequest {
        namespace: target.id.namespace.clone(),
        pod: name(pod).into(),
        container: Str::from(container),
        previous: is_running,
        follow: false,
        is_stamped: false,
        tail: Some(LOG_LINES),
        since: None,
    };
    let count = status["restartCount"].as_int().unwrap_or(0) + i64::from(!is_running);
    Some(Symptom {
        problem: Problem::new(target.manifest, field, Fault::Crash, message),
        crash: Some(Crash { count, log }),
    })
}

fn scheduling_field(target: &Target, reason: &str) -> FieldPath {
    const CLUES: &[(&str, &str)] = &[
        ("anti-affinity", "affinity.podAntiAffinity"),
        ("pod affinity", "affinity.podAffinity"),
        ("topology spread", "topologySpreadConstraints"),
        ("node affinity/selector", "nodeSelector"),
        ("node affinity/selector", "affinity.nodeAffinity"),
        ("free ports", "hostNetwork"),
        ("free ports", "containers[0].ports"),
        ("PersistentVolumeClaim", "volumes"),
        ("taint", "tolerations"),
        ("scheduling gates", "schedulingGates"),
    ];
    let spec = spec(target);
    let hinted =
        CLUES.iter().filter(|(clue, _)| reason.contains(clue)).map(|(_, field)| spec.join(&FieldPath::parse(field)));
    let lacking = reason.contains("Insufficient").then(|| resources(target, reason)).flatten();
    let mut candidates = named_reference(target, reason).into_iter().chain(lacking).chain(hinted);
    candidates.find(|field| !target.object.at(field).is_null()).unwrap_or_else(|| spec.clone())
}

/// The first request or limit for a resource that `text` mentions.
fn resources(target: &Target, text: &str) -> Option<FieldPath> {
    Located::pod(&target.object)?.containers().into_iter().find_map(|Located { path: at, value: container }| {
        ["requests", "limits"].into_iter().find_map(|side| {
            let (resource, _) =
                container["resources"][side].entries().iter().find(|(key, _)| text.contains(key.as_str()))?;
            Some(at.child("resources").child(side).child(resource))
        })
    })
}

/// The reference that `text` is about: `secret "db" not found`, or `couldn't find key url in ConfigMap shop/db`.
fn named_reference(target: &Target, text: &str) -> Option<FieldPath> {
    let words: Vec<_> = text.split([' ', '"', '/', ':']).filter(|word| !word.is_empty()).collect();
    let missing_key = text.strip_prefix("couldn't find key ").and_then(|rest| rest.split(' ').next());
    references::of_pods(&target.object).into_iter().find_map(|Reference { target: id, field, keys, .. }| {
        if !words.iter().any(|word| word.eq_ignore_ascii_case(&id.kind)) || !words.contains(&id.name.as_str()) {
            return None;
        }
        let Some(key) = missing_key else { return Some(field) };
        keys.into_iter().find(|wanted| wanted.text() == key).map(|wanted| wanted.path)
    })
}

/// A container that a webhook added has no place in the manifest, so the pod's `spec` stands for it.
fn container_field(target: &Target, name: &str) -> FieldPath {
    let mut containers = Located::pod(&target.object).into_iter().flat_map(|pod| pod.containers());
    containers.find(|container| container["name"] == name).map_or_else(|| spec(target), |container| container.path)
}

fn spec(target: &Target) -> FieldPath {
    pod_spec_path(&target.object).unwrap_or_default()
}
