//! A pod's state in a word.

use skeg_model::Value;

use super::cells::{NONE, Row};

pub(super) fn ready(row: Row) -> String {
    let sidecars = row.each(".spec.initContainers[?(@.restartPolicy=='Always')]").len();
    let is_ready = |status: &&Value| status["ready"].is_true() && !status["state"]["running"].is_null();
    format!("{}/{}", lasting(row).filter(is_ready).count(), row.each(".spec.containers[*]").len() + sidecars)
}

pub(super) fn status(row: Row) -> String {
    let status = &row.object["status"];
    let phase = status["phase"].text();
    if row.is_terminating() && status["reason"] == "NodeLost" {
        return "Unknown".into();
    }
    if row.is_terminating() && !matches!(phase, "Succeeded" | "Failed") {
        return "Terminating".into();
    }
    let containers = status["containerStatuses"].items();
    let unfinished = unfinished_init(row);
    let first_trouble =
        containers.iter().find_map(trouble).filter(|_| unfinished.is_none() || row.holds("Initialized"));
    if let Some(word) = first_trouble {
        let is_running = containers.iter().any(|it| it["ready"].is_true() && !it["state"]["running"].is_null());
        let failure = || containers.iter().find(|it| it["state"]["terminated"]["exitCode"].as_int() > Some(0));
        return match word.as_str() {
            "Completed" if is_running && row.holds("Ready") => "Running".into(),
            "Completed" => failure().and_then(trouble).unwrap_or(if is_running { "NotReady".into() } else { word }),
            _ => word,
        };
    }
    if let Some((position, init)) = unfinished {
        let progress = || format!("{position}/{}", row.each(".spec.initContainers[*]").len());
        return format!("Init:{}", trouble(init).filter(|word| word != "PodInitializing").unwrap_or_else(progress));
    }
    let is_gated = row.at(".status.conditions[?(@.type=='PodScheduled')].reason") == &"SchedulingGated";
    if is_gated { "SchedulingGated" } else { status["reason"].as_str().unwrap_or(phase) }.into()
}

/// Those of init containers count only until they are done.
pub(super) fn restarts(row: Row) -> String {
    let counted: Vec<_> = match unfinished_init(row).filter(|_| !row.holds("Initialized")) {
        Some((position, _)) => row.each(".status.initContainerStatuses[*]").into_iter().take(position + 1).collect(),
        None => lasting(row).collect(),
    };
    let count: i64 = counted.iter().filter_map(|it| it["restartCount"].as_int()).sum();
    let last = counted.iter().map(|it| &it["lastState"]["terminated"]["finishedAt"]).max_by_key(|it| it.text());
    match last.filter(|_| count > 0).and_then(|time| row.since(time)) {
        Some(since) => format!("{count} ({since} ago)"),
        None => count.to_string(),
    }
}

pub(super) fn gates(row: Row) -> String {
    match &row.all(".spec.readinessGates[*].conditionType")[..] {
        [] => NONE.into(),
        gates => format!("{}/{}", gates.iter().filter(|gate| row.holds(gate)).count(), gates.len()),
    }
}

/// The statuses of containers and sidecars.
fn lasting(row: Row<'_>) -> impl Iterator<Item = &Value> {
    let status = &row.object["status"];
    let sidecars = status["initContainerStatuses"].items().iter().filter(move |it| is_sidecar(row, it));
    status["containerStatuses"].items().iter().chain(sidecars)
}

fn unfinished_init(row: Row<'_>) -> Option<(usize, &Value)> {
    let is_done = |status: &Value| {
        status["state"]["terminated"]["exitCode"].as_int() == Some(0)
            || (status["started"].is_true() && is_sidecar(row, status))
    };
    row.object["status"]["initContainerStatuses"].items().iter().enumerate().find(|(_, status)| !is_done(status))
}

fn is_sidecar(row: Row, status: &Value) -> bool {
    let containers = row.object["spec"]["initContainers"].items();
    containers.iter().any(|it| it["name"] == status["name"] && it["restartPolicy"] == "Always")
}

/// Why a container is not running.
fn trouble(status: &Value) -> Option<String> {
    let (waiting, ended) = (&status["state"]["waiting"], &status["state"]["terminated"]);
    let reason = waiting["reason"].as_str().or(ended["reason"].as_str()).map(Into::into);
    let signal = || ended["signal"].as_int().map(|signal| format!("Signal:{signal}"));
    reason.or_else(signal).or_else(|| ended["exitCode"].as_int().map(|code| format!("ExitCode:{code}")))
}
