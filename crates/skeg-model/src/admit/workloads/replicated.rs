//! Replication controllers, Deployments and DaemonSets.

use super::{inherit_labels, long_running, replicas, selects_template, start, template_labels};
use crate::admit::Cause;
use crate::admit::cursor::Cursor;
use crate::{Selector, TEMPLATE_GENERATION, Value};

pub(super) fn prepare_controller(controller: &mut Value) {
    inherit_labels(controller);
    let labels = template_labels(controller);
    let spec = start(controller, &["replicas"]);
    if let Some(labels) = labels {
        spec.set_default("selector", labels);
    }
}

pub(super) fn controller(root: Cursor<'_>) {
    let spec = root.get("spec");
    let (selector, template) = (spec.get("selector").required(), spec.get("template").required());
    if template.is_set() {
        selects_template(selector, Some(Selector::from_labels(&selector)), template);
    }
    replicas(spec, &[]);
}

pub(super) fn prepare_deployment(deployment: &mut Value) {
    let spec = start(deployment, &[]);
    spec.set_default("replicas", 1);
    spec.set_default("revisionHistoryLimit", 10);
    spec.set_default("progressDeadlineSeconds", 600);
    prepare_strategy(&mut spec["strategy"], "25%".into(), "25%".into());
}

pub(super) fn deployment(root: Cursor<'_>) {
    let rollback = root.get("metadata").get("annotations").get("deprecated.deployment.rollback.to");
    if !rollback.is_blank() && !rollback.text().parse().is_ok_and(|revision: i64| revision >= 0) {
        rollback.invalid("must be the number of a revision");
    }
    let spec = root.get("spec");
    long_running(spec, &[]);
    spec.get("revisionHistoryLimit").at_least(0);
    let (deadline, ready_after) = (spec.get("progressDeadlineSeconds"), spec["minReadySeconds"].as_int().unwrap_or(0));
    if deadline.as_int().is_some_and(|seconds| seconds <= ready_after) {
        deadline.invalid(format_args!("must be more than `minReadySeconds`, which is {ready_after}"));
    }
    let strategy = spec.get("strategy");
    match strategy.get("type").one_of(&["RollingUpdate", "Recreate"]).text() {
        "RollingUpdate" => _ = rolling_update(strategy.get("rollingUpdate")),
        "Recreate" => strategy.get("rollingUpdate").forbidden("when `type` is `Recreate`"),
        _ => {}
    }
}

pub(super) fn prepare_daemon_set(set: &mut Value) {
    let annotations = &mut set["metadata"]["annotations"];
    if annotations.get(TEMPLATE_GENERATION).is_none_or(|it| it.text().parse().is_ok_and(|number: i64| number < 1)) {
        annotations[TEMPLATE_GENERATION] = "1".into();
    }
    let spec = start(set, &["currentNumberScheduled", "desiredNumberScheduled", "numberMisscheduled", "numberReady"]);
    spec.set_default("revisionHistoryLimit", 10);
    prepare_strategy(&mut spec["updateStrategy"], 1.into(), 0.into());
}

pub(super) fn daemon_set(root: Cursor<'_>) {
    let generation = root.get("metadata").get("annotations").get(TEMPLATE_GENERATION);
    if generation.text().parse::<i64>().is_err() {
        generation.invalid("must be an integer");
    }
    let spec = root.get("spec");
    long_running(spec, &[]);
    spec.get("revisionHistoryLimit").at_least(0);
    let strategy = spec.get("updateStrategy");
    if *strategy.get("type").one_of(&["RollingUpdate", "OnDelete"]) == "RollingUpdate" {
        let update = strategy.get("rollingUpdate");
        let surge = update.get("maxSurge");
        if let (Some(1..), Some(1..)) = rolling_update(update) {
            surge
                .invalid("a DaemonSet can surge only with `maxUnavailable: 0`")
                .help("`maxUnavailable` is 1 by default");
        }
        at_most_all(surge);
    }
}

fn prepare_strategy(strategy: &mut Value, unavailable: Value, surge: Value) {
    strategy.set_default("type", "RollingUpdate");
    if strategy["type"] == "RollingUpdate" {
        strategy["rollingUpdate"].set_default("maxUnavailable", unavailable);
        strategy["rollingUpdate"].set_default("maxSurge", surge);
    }
}

/// Returns the numbers in `maxUnavailable` and `maxSurge`.
fn rolling_update(update: Cursor<'_>) -> (Option<i64>, Option<i64>) {
    let (unavailable, surge) = (update.get("maxUnavailable"), update.get("maxSurge"));
    at_most_all(unavailable);
    let numbers = (count_or_percentage(unavailable), count_or_percentage(surge));
    if numbers == (Some(0), Some(0)) {
        unavailable.report(Cause::Invalid, "`maxUnavailable` and `maxSurge` are both 0, so no pod could be replaced");
    }
    numbers
}

fn count_or_percentage(amount: Cursor<'_>) -> Option<i64> {
    if amount.as_str().is_some() && percentage(&amount).is_none() {
        amount.invalid("must be a percentage, like `25%`, or a number without quotes");
    }
    amount.at_least(0).as_int().or(percentage(&amount))
}

fn at_most_all(amount: Cursor<'_>) {
    if percentage(&amount) > Some(100) {
        amount.invalid("must be at most 100%");
    }
}

fn percentage(amount: &Value) -> Option<i64> {
    amount.text().strip_suffix('%').filter(|digits| !digits.starts_with(['+', '-']))?.parse().ok()
}
