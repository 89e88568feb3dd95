//! What a failed pod means for its Job.

use skeg_model::Value;

use crate::controllers::workloads::number;
use crate::{Entry, Phase, Stored, Time};

const FIRST_PAUSE_SECONDS: i64 = 10;
const LONGEST_PAUSE_SECONDS: i64 = 600;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Count,
    Ignore,
    FailJob(String),
}

/// The first rule of the Job's failure policy that matches decides.
pub(super) fn judge(job: &Stored, pod: &Stored) -> Verdict {
    let rules = job["spec"]["podFailurePolicy"]["rules"].items().iter().enumerate();
    let matched = rules.into_iter().find_map(|(index, rule)| Some((index, rule["action"].text(), matches(rule, pod)?)));
    match matched {
        Some((_, "Ignore", _)) => Verdict::Ignore,
        Some((index, "FailJob", what)) => Verdict::FailJob(format!("{what} matching FailJob rule at index {index}")),
        _ => Verdict::Count,
    }
}

pub(super) fn is_past_limit(job: &Stored, failed: i64, pods: &[Entry]) -> bool {
    let limit = number(&job["spec"]["backoffLimit"]);
    let running = pods.iter().filter(|pod| !pod.pod.phase.has_ended());
    let restarts: i64 = running.flat_map(|pod| containers(pod)).map(|it| number(&it["restartCount"])).sum();
    failed > limit || (job["spec"]["template"]["spec"]["restartPolicy"] == "OnFailure" && restarts >= limit.max(1))
}

/// The pause before a new pod doubles with each failure since the last success.
pub(super) fn pause_until<'a>(open: &[Entry], all: impl Iterator<Item = &'a Entry>) -> Option<Time> {
    let mut failures: Vec<_> =
        open.iter().filter(|pod| pod.pod.phase == Phase::Failed).map(|pod| ended_at(pod)).collect();
    if failures.is_empty() {
        return None;
    }
    let last_success = all.filter(|pod| pod.pod.phase == Phase::Succeeded).map(|pod| ended_at(pod)).max();
    failures.retain(|time| Some(*time) >= last_success);
    let pause = FIRST_PAUSE_SECONDS << failures.len().saturating_sub(1).min(10);
    Some(failures.iter().max()?.plus_seconds(pause.min(LONGEST_PAUSE_SECONDS)))
}

fn matches(rule: &Value, pod: &Stored) -> Option<String> {
    let (codes, name) = (&rule["onExitCodes"], format!("{}/{}", pod.key.namespace, pod.key.name));
    let by_code = containers(pod).find_map(|container| {
        let code = &container["state"]["terminated"]["exitCode"];
        let is_meant =
            !codes.is_null() && (codes["containerName"].is_null() || codes["containerName"] == container["name"]);
        (is_meant && number(code) != 0 && codes["values"].items().contains(code) == (codes["operator"] == "In"))
            .then(|| format!("Container {} for pod {name} failed with exit code {code}", container["name"].text()))
    });
    let has = |wanted: &&Value| {
        pod["status"]["conditions"]
            .items()
            .iter()
            .any(|it| it["type"] == wanted["type"] && it["status"] == wanted["status"])
    };
    let by_condition = || rule["onPodConditions"].items().iter().find(has);
    by_code.or_else(|| by_condition().map(|wanted| format!("Pod {name} has condition {}", wanted["type"].text())))
}

fn containers(pod: &Stored) -> impl Iterator<Item = &Value> {
    ["initContainerStatuses", "containerStatuses"].into_iter().flat_map(|list| pod["status"][list].items())
}

fn ended_at(pod: &Stored) -> Time {
    containers(pod).filter_map(|it| Time::of(&it["state"]["terminated"]["finishedAt"])).max().unwrap_or(pod.created)
}
