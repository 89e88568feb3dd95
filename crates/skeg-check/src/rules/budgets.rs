//! Disruption budgets that protect nothing, or stop every drain.

use skeg_model::{Selector, path};

use super::{Report, Subject, hundredths};
use crate::index::written_part;

pub(super) fn check(subject: &Subject<'_>, report: &mut Report) {
    let Subject { index, object, .. } = *subject;
    if !object.is("policy", "PodDisruptionBudget") {
        return;
    }
    let (spec, field) = (&object["spec"], path!["spec", "selector"]);
    let Some(selector) = Selector::parse(&spec["selector"]).map(written_part) else {
        let message = "a budget with no selector covers no pod";
        report.warn("budget/no-pods", &field, message).help("add a selector; `{}` selects the whole namespace");
        return;
    };
    let mut workloads = index.selected(object, &selector).peekable();
    if workloads.peek().is_none() && !index.may_select_others(object, &selector) {
        report
            .warn("budget/no-pods", &field, format!("no pod in the sources has `{selector}`"))
            .help("use the selector of the workload that it is to protect");
        return;
    }
    // With several workloads the count is left open, so only what blocks any number of pods is reported.
    let only = workloads.next().filter(|_| workloads.next().is_none() && index.knows_all_pods);
    let replicas = only.and_then(|at| index.replicas(at));
    let total = replicas.map_or(100, |(count, ..)| count);
    let amount = |key: &str| hundredths(&spec[key], total).map(|amount| amount.div_ceil(100));
    let is_countable = replicas.is_some() || spec["minAvailable"].as_str().is_some();
    let key = match (amount("maxUnavailable"), amount("minAvailable")) {
        _ if total == 0 => return,
        (Some(0), _) => "maxUnavailable",
        (_, Some(needed)) if is_countable && needed >= total.unsigned_abs() => "minAvailable",
        _ => return,
    };
    let message = "this budget forbids every eviction, so no node with one of its pods can be drained";
    let draft = report.warn("budget/blocks-eviction", &path!["spec", key], message);
    draft.help("use `maxUnavailable: 1`");
    if let Some((_, at, field)) = replicas.filter(|_| key == "minAvailable") {
        draft.related(at, path!["spec", field], "it needs all of these pods");
    }
}
