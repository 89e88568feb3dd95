//! Jobs.

use super::{inherit_labels, selects_template, start};
use crate::admit::cursor::{Cursor, quote};
use crate::admit::formats::{Verdict, dns_label, dns_subdomain, ensure, label_value, qualified_name};
use crate::admit::metadata::label_selector;
use crate::admit::{Cause, pod};
use crate::{Map, Selector, Value};

const UID_LABEL: &str = "batch.kubernetes.io/controller-uid";
/// Stands in for the `uid` of a Job that has not been given one.
const NIL_UID: &str = "00000000-0000-0000-0000-000000000000";
/// How many indexes a Job's status can keep track of, and of those how many failed ones when it has more.
const MAX_INDEXES: i64 = 100_000;
const MAX_FAILED_INDEXES: i64 = 10_000;
const MAX_RULES: usize = 20;

pub(super) fn prepare(job: &mut Value) {
    let generated = generated_labels(&job["metadata"]);
    let spec = start(job, &[]);
    if spec.get("parallelism").is_none() {
        spec.set_default("completions", 1);
    }
    spec.set_default("parallelism", 1);
    spec.set_default("backoffLimit", if spec.get("backoffLimitPerIndex").is_some() { i32::MAX } else { 6 });
    spec.set_default("completionMode", "NonIndexed");
    spec.set_default("suspend", false);
    spec.set_default("manualSelector", false);
    let replacement = if spec.get("podFailurePolicy").is_some() { "Failed" } else { "TerminatingOrFailed" };
    spec.set_default("podReplacementPolicy", replacement);
    prepare_failure_policy(spec);
    if !spec["manualSelector"].is_true() {
        spec["selector"]["matchLabels"].set_default(UID_LABEL, generated[UID_LABEL].clone());
        for (key, value) in generated.entries() {
            spec["template"]["metadata"]["labels"].set_default(key, value.clone());
        }
    }
    inherit_labels(job);
}

/// Ties an admitted Job's pods to the `uid` and the name that it has since been given.
pub fn identify_job(job: &mut Value) {
    if job["spec"]["manualSelector"].is_true() {
        return;
    }
    let generated = generated_labels(&job["metadata"]);
    let is_inherited = job["metadata"]["labels"] == job["spec"]["template"]["metadata"]["labels"];
    job["spec"]["selector"]["matchLabels"][UID_LABEL] = generated[UID_LABEL].clone();
    for (key, value) in generated.entries() {
        job["spec"]["template"]["metadata"]["labels"][key.as_str()] = value.clone();
    }
    if is_inherited {
        job["metadata"]["labels"] = job["spec"]["template"]["metadata"]["labels"].clone();
    }
}

pub(super) fn prepare_failure_policy(spec: &mut Value) {
    for rule in spec.get_mut("podFailurePolicy").map(|policy| policy.each_mut("rules")).unwrap_or_default() {
        for pattern in rule.each_mut("onPodConditions").iter_mut().filter(|it| it["status"] == "") {
            pattern["status"] = "True".into();
        }
    }
}

pub(super) fn validate(root: Cursor<'_>) {
    let (spec, name) = (root.get("spec"), root.get("metadata").get("name"));
    job_spec(spec);
    let (selector, template) = (spec.get("selector"), spec.get("template"));
    label_selector(if selector.is_set() { selector } else { selector.required() });
    selects_template(selector, Selector::parse(&selector), template);
    if !spec["manualSelector"].is_true() {
        // It becomes the value of a label.
        name.at_most(63);
        let generated = generated_labels(&root["metadata"]);
        for (key, label) in template.get("metadata").get("labels").entries() {
            if generated.get(key).is_some_and(|expected| *expected != *label) {
                label
                    .report(Cause::Invalid, format!("the server sets the label `{key}` of a Job's pods"))
                    .help("remove it");
            }
        }
        if Selector::parse(&selector).is_some_and(|selector| !selector.matches(&generated)) {
            selector
                .report(Cause::Invalid, "the server makes a Job's selector")
                .help("remove `selector`, or set `manualSelector: true`");
        }
    }
    if let Some(count @ 1..) = spec["completions"].as_int().filter(|_| spec["completionMode"] == "Indexed")
        && name.is_set()
        && let Err(expected) = dns_label(&format!("{}-{}", name.text(), count - 1))
    {
        name.invalid(format_args!("with `-{}` it is the host name of a pod, which {expected}", count - 1));
    }
}

/// Of a Job, or of a CronJob's template, where it has no defaults.
pub(super) fn job_spec(spec: Cursor<'_>) {
    for key in [
        "parallelism",
        "completions",
        "activeDeadlineSeconds",
        "backoffLimit",
        "ttlSecondsAfterFinished",
        "backoffLimitPerIndex",
        "maxFailedIndexes",
    ] {
        spec.get(key).at_least(0);
    }
    spec.get("managedBy").at_most(63).is(controller_name);
    if *spec.get("completionMode").one_of(&["NonIndexed", "Indexed"]) == "Indexed" {
        indexes(spec);
    } else {
        for key in ["backoffLimitPerIndex", "maxFailedIndexes", "successPolicy"] {
            spec.get(key).forbidden("unless `completionMode` is `Indexed`");
        }
    }
    let replacement = spec.get("podReplacementPolicy").one_of(&["TerminatingOrFailed", "Failed"]);
    pod::template(spec.get("template"), &[]);
    let restart = spec.get("template").get("spec").get("restartPolicy");
    if *restart == "Always" {
        let message = "the pods of a Job need `restartPolicy: Never` or `OnFailure`";
        restart.report(Cause::Required, message).help("the default, `Always`, would never let them finish");
    }
    if let Some(policy) = spec.optional("podFailurePolicy") {
        policy.get("rules").at_most(MAX_RULES).items().for_each(|rule| failure_rule(rule, spec));
        if *restart == "OnFailure" {
            restart.invalid("must be `Never` with a `podFailurePolicy`");
        }
        if *replacement == "TerminatingOrFailed" {
            replacement.invalid("must be `Failed` with a `podFailurePolicy`");
        }
    }
}

/// The labels that tie pods to their Job. A name that cannot be a label is reported as a name, and left out here.
fn generated_labels(metadata: &Value) -> Value {
    let uid = metadata["uid"].as_str().unwrap_or(NIL_UID);
    let name = metadata["name"].as_str().filter(|name| label_value(name).is_ok());
    let labels = [
        ("controller-uid", Some(uid)),
        (UID_LABEL, Some(uid)),
        ("job-name", name),
        ("batch.kubernetes.io/job-name", name),
    ];
    labels.into_iter().filter_map(|(key, value)| Some((key.into(), value?.into()))).collect::<Map>().into()
}

fn indexes(spec: Cursor<'_>) {
    let Some(count) = spec.get("completions").required().as_int() else { return };
    let is_counted_per_index = spec.get("backoffLimitPerIndex").is_set();
    let failures = spec.get("maxFailedIndexes");
    if !is_counted_per_index {
        failures.forbidden("without `backoffLimitPerIndex`");
    }
    let most = if is_counted_per_index && count > MAX_INDEXES {
        failures.required();
        MAX_FAILED_INDEXES
    } else {
        MAX_INDEXES
    };
    for (number, most) in [(spec.get("parallelism"), most), (failures, most.min(count))] {
        if number.as_int() > Some(most) {
            number.invalid(format_args!("must be at most {most} in this indexed Job"));
        }
    }
    if let Some(policy) = spec.optional("successPolicy") {
        policy.get("rules").required().at_most(MAX_RULES).items().for_each(|rule| success_rule(rule, count));
    }
}

fn success_rule(rule: Cursor<'_>, completions: i64) {
    if rule.is_blank() {
        rule.report(Cause::Required, "this rule needs `succeededIndexes` or `succeededCount`");
    }
    let indexes = rule.get("succeededIndexes").at_most(64 << 10);
    match indexes.as_str().map_or(Some(completions), |list| count_indexes(list, completions)) {
        Some(listed) => _ = rule.get("succeededCount").within(0..=listed),
        None => _ = indexes.invalid(format_args!("must be rising indexes below {completions}, like `0,2-4`")),
    }
}

fn count_indexes(text: &str, completions: i64) -> Option<i64> {
    let (mut count, mut previous) = (0, -1);
    for interval in text.split(',').filter(|_| !text.is_empty()) {
        let (first, last): (i64, i64) = match interval.split_once('-') {
            Some((first, last)) => (first.parse().ok()?, last.parse().ok()?),
            None => (interval.parse().ok()?, interval.parse().ok()?),
        };
        if first <= previous || last >= completions || (interval.contains('-') && first >= last) {
            return None;
        }
        (count, previous) = (count + last - first + 1, last);
    }
    Some(count)
}

fn failure_rule(rule: Cursor<'_>, spec: Cursor<'_>) {
    let action = rule.get("action").required().one_of(&["FailJob", "FailIndex", "Ignore", "Count"]);
    if *action == "FailIndex" && spec["backoffLimitPerIndex"].is_null() {
        action.invalid("that needs `backoffLimitPerIndex`");
    }
    match rule.exactly_one(&["onExitCodes", "onPodConditions"]) {
        Some(("onExitCodes", requirement)) => exit_codes(requirement, spec.get("template").get("spec")),
        Some((_, patterns)) => {
            for pattern in patterns.at_most(MAX_RULES).items() {
                pattern.get("type").required().is(qualified_name);
                pattern.get("status").one_of(&["True", "False", "Unknown"]);
            }
        }
        None => {}
    }
}

fn exit_codes(requirement: Cursor<'_>, pod_spec: Cursor<'_>) {
    let name = requirement.get("containerName");
    if name.is_set() && !pod::containers(pod_spec).any(|container| container["name"] == *name) {
        name.report(Cause::NotFound, format!("the pod has no container named {}", quote(&name)));
    }
    let operator = requirement.get("operator").required().one_of(&["In", "NotIn"]);
    let mut previous = None;
    for code in requirement.get("values").required().at_most(255).items() {
        if code.as_int() == Some(0) && *operator == "In" {
            code.invalid("0 is not a failure");
        } else if code.as_int() <= previous {
            code.invalid("the codes must be in rising order, each once");
        }
        previous = code.as_int();
    }
}

fn controller_name(text: &str) -> Verdict {
    let is_path = |path: &str| {
        !path.is_empty() && path.bytes().all(|it| it.is_ascii_alphanumeric() || b"/-._~%!$&'()*+,;=:".contains(&it))
    };
    let is_valid = text.split_once('/').is_some_and(|(domain, path)| dns_subdomain(domain).is_ok() && is_path(path));
    ensure(is_valid, "must be a domain and a path, like `example.com/controller`")
}
