//! The cells of other kinds that take more than a path.

use std::time::Duration;

use skeg_engine::Time;
use skeg_model::Value;

use super::cells::{NONE, Row, UNKNOWN, or, plain, some, span};

pub(super) fn job(row: Row) -> String {
    let first = |conditions: &[&'static str]| conditions.iter().copied().find(|it| row.holds(it));
    let state = first(&["Complete", "Failed"]).or(row.is_terminating().then_some("Terminating"));
    state.or_else(|| first(&["Suspended", "FailureTarget", "SuccessCriteriaMet"])).unwrap_or("Running").into()
}

pub(super) fn completions(row: Row) -> String {
    let done = row.number(".status.succeeded");
    match (row.at(".spec.completions").as_int(), row.number(".spec.parallelism")) {
        (None, parallelism @ 2..) => format!("{done}/1 of {parallelism}"),
        (wanted, _) => format!("{done}/{}", wanted.unwrap_or(1)),
    }
}

pub(super) fn job_duration(row: Row) -> String {
    let end = Time::of(row.at(".status.completionTime")).unwrap_or(row.now);
    Time::of(row.at(".status.startTime")).map(|start| span(end.since(start))).unwrap_or_default()
}

pub(super) fn suspended(row: Row) -> String {
    if row.at(".spec.suspend").is_true() { "True" } else { "False" }.into()
}

pub(super) fn controller(row: Row) -> String {
    let owner = row.at(".metadata.ownerReferences[?(@.controller==true)]");
    let Some(kind) = owner["kind"].as_str() else { return NONE.into() };
    let group = owner["apiVersion"].text().split_once('/').map(|(group, _)| format!(".{group}")).unwrap_or_default();
    format!("{}{group}/{}", kind.to_lowercase(), owner["name"].text())
}

/// Each metric's present figure, and its target.
pub(super) fn targets(row: Row) -> String {
    let figure = |of: &Value| {
        let share = of["averageUtilization"].as_int().map(|share| format!("{share}%"));
        share.or_else(|| of.get("averageValue").or(of.get("value")).map(plain)).unwrap_or_else(|| UNKNOWN.into())
    };
    let show = |(position, metric): (usize, &Value)| {
        let (source, settings) = metric.entries().iter().find(|(key, _)| key != "type")?;
        let current = &row.object["status"]["currentMetrics"][position][source.as_str()]["current"];
        let name = settings["name"].as_str().map(|name| format!("{name}: ")).unwrap_or_default();
        let is_average =
            matches!(source.as_str(), "object" | "external") && settings["target"]["type"] == "AverageValue";
        Some(format!(
            "{name}{}/{}{}",
            figure(current),
            figure(&settings["target"]),
            if is_average { " (avg)" } else { "" }
        ))
    };
    some(&row.at(".spec.metrics").items().iter().enumerate().filter_map(show).collect::<Vec<_>>(), 2, ", ", NONE)
}

pub(super) fn subjects(row: Row, kind: &str) -> String {
    let show = |subject: &Value| match kind {
        "ServiceAccount" => format!("{}/{}", subject["namespace"].text(), subject["name"].text()),
        _ => subject["name"].text().into(),
    };
    row.object["subjects"].items().iter().filter(|it| it["kind"] == kind).map(show).collect::<Vec<_>>().join(", ")
}

pub(super) fn requested_duration(row: Row) -> String {
    let seconds = row.at(".spec.expirationSeconds").as_int();
    seconds.map_or_else(|| NONE.into(), |seconds| span(Duration::from_secs(seconds.unsigned_abs())))
}

pub(super) fn phase(row: Row) -> String {
    if row.is_terminating() { "Terminating" } else { row.text(".status.phase") }.into()
}

pub(super) fn access_modes(row: Row, path: &str) -> String {
    let modes =
        [("ReadWriteOnce", "RWO"), ("ReadOnlyMany", "ROX"), ("ReadWriteMany", "RWX"), ("ReadWriteOncePod", "RWOP")];
    let present = modes.into_iter().filter(|(mode, _)| row.at(path).items().iter().any(|it| it == mode));
    present.map(|(_, short)| short).collect::<Vec<_>>().join(",")
}

pub(super) fn class_name(row: Row) -> String {
    let is_default = row.at(".metadata.annotations")["storageclass.kubernetes.io/is-default-class"] == "true";
    format!("{}{}", row.text(".metadata.name"), if is_default { " (default)" } else { "" })
}

pub(super) fn node(row: Row) -> String {
    let state = match row.text(".status.conditions[?(@.type=='Ready')].status") {
        "" => "Unknown",
        "True" => "Ready",
        _ => "NotReady",
    };
    format!("{state}{}", if row.at(".spec.unschedulable").is_true() { ",SchedulingDisabled" } else { "" })
}

pub(super) fn roles(row: Row) -> String {
    let labels = row.at(".metadata.labels");
    let named = labels.entries().iter().filter_map(|(key, _)| key.strip_prefix("node-role.kubernetes.io/"));
    let mut roles: Vec<_> = named.chain(labels["kubernetes.io/role"].as_str()).collect();
    roles.sort_unstable();
    roles.dedup();
    or(roles.join(","), NONE)
}

pub(super) fn usage(row: Row, of_limits: bool) -> String {
    let show = |name: &str, most: &Value| {
        format!("{name}: {}/{}", row.object["status"]["used"][name].as_str().unwrap_or("0"), plain(most))
    };
    let hard = row.at(".status.hard").entries().iter().filter(|(name, _)| name.starts_with("limits.") == of_limits);
    hard.map(|(name, most)| show(name, most)).collect::<Vec<_>>().join(", ")
}

pub(super) fn availability(row: Row) -> String {
    let condition = row.at(".status.conditions[?(@.type=='Available')]");
    match (condition["status"].as_str().unwrap_or("Unknown"), condition["reason"].as_str()) {
        (state @ "True", _) | (state, None) => state.into(),
        (state, Some(reason)) => format!("{state} ({reason})"),
    }
}

pub(super) fn first_seen(row: Row) -> String {
    row.since(row.at(".firstTimestamp")).or_else(|| row.since(row.at(".eventTime"))).unwrap_or_else(|| UNKNOWN.into())
}

pub(super) fn last_seen(row: Row) -> String {
    let last = [".series.lastObservedTime", ".lastTimestamp"].into_iter().find_map(|path| row.since(row.at(path)));
    last.unwrap_or_else(|| first_seen(row))
}

pub(super) fn repeats(row: Row) -> i64 {
    row.at(".series.count").as_int().unwrap_or(row.number(".count").max(1))
}

pub(super) fn involved(row: Row) -> String {
    [row.text(".involvedObject.kind").to_lowercase()]
        .into_iter()
        .chain(row.all(".involvedObject.name"))
        .collect::<Vec<_>>()
        .join("/")
}

pub(super) fn source(row: Row) -> String {
    let either = |old: &str, new: &str| or(row.text(old).into(), row.text(new));
    match (either(".source.component", ".reportingComponent"), either(".source.host", ".reportingInstance")) {
        (component, host) if host.is_empty() => component,
        (component, host) => format!("{component}, {host}"),
    }
}
