//! Both versions of the horizontal autoscaler.

use crate::admit::cursor::Cursor;
use crate::admit::formats::{Verdict, dns_label, dns_subdomain, ensure, path_segment};
use crate::admit::pod::container_resource_name;
use crate::admit::{Cause, Rules};
use crate::{Quantity, Value, map};

pub(super) const AUTOSCALER: Rules =
    Rules { group: "autoscaling", kind: "HorizontalPodAutoscaler", name: dns_subdomain, prepare, validate };

/// Each type of metric, and the field that describes it.
const SOURCES: [(&str, &str); 5] = [
    ("Resource", "resource"),
    ("ContainerResource", "containerResource"),
    ("Pods", "pods"),
    ("Object", "object"),
    ("External", "external"),
];

fn prepare(autoscaler: &mut Value) {
    autoscaler["spec"].set_default("minReplicas", 1);
    if autoscaler["apiVersion"] == "autoscaling/v1" {
        autoscaler["status"] = map! { "currentReplicas" => 0, "desiredReplicas" => 0 }.into();
        autoscaler["spec"].set_default("targetCPUUtilizationPercentage", 80);
        return;
    }
    autoscaler["status"] = map! { "currentMetrics" => Value::Null, "desiredReplicas" => 0 }.into();
    let spec = &mut autoscaler["spec"];
    let cpu = map! { "name" => "cpu", "target" => map! { "type" => "Utilization", "averageUtilization" => 80 } };
    spec.set_default("metrics", Value::from_iter([map! { "type" => "Resource", "resource" => cpu }]));
    if let Some(behavior) = spec.get_mut("behavior") {
        let policy = |unit, value| map! { "type" => unit, "value" => value, "periodSeconds" => 15 };
        behavior["scaleUp"].set_default("stabilizationWindowSeconds", 0);
        behavior["scaleUp"].set_default("policies", Value::from_iter([policy("Pods", 4), policy("Percent", 100)]));
        behavior["scaleDown"].set_default("policies", Value::from_iter([policy("Percent", 100)]));
        for direction in ["scaleUp", "scaleDown"] {
            behavior[direction].set_default("selectPolicy", "Max");
            behavior[direction].remove("tolerance");
        }
    }
}

fn validate(root: Cursor<'_>) {
    let spec = root.get("spec");
    let least = spec.get("minReplicas").at_least(1);
    let most = spec.get("maxReplicas");
    if most.as_int() < least.as_int() {
        most.invalid(format_args!("must be at least `minReplicas`, which is {}", *least));
    }
    let target = reference(spec.get("scaleTargetRef"));
    if target["kind"] != "ReplicationController" {
        target.get("apiVersion").required().is(names_a_group);
    }
    spec.get("targetCPUUtilizationPercentage").at_least(1);
    spec.get("metrics").items().for_each(metric);
    for (_, rules) in spec.get("behavior").entries() {
        rules.get("stabilizationWindowSeconds").within(0..=3600);
        rules.get("selectPolicy").one_of(&["Max", "Min", "Disabled"]);
        for policy in rules.get("policies").required().items() {
            policy.get("type").required().one_of(&["Pods", "Percent"]);
            policy.get("value").at_least(1);
            policy.get("periodSeconds").within(1..=1800);
        }
    }
}

fn reference(reference: Cursor<'_>) -> Cursor<'_> {
    reference.get("apiVersion").is(|text| ensure(text.matches('/').count() < 2, "must have at most one `/`"));
    reference.get("kind").required().is(path_segment);
    reference.get("name").required().is(path_segment);
    reference
}

fn metric(metric: Cursor<'_>) {
    let metric_type = metric.get("type").required().one_of(&SOURCES.map(|(name, _)| name));
    let Some(&(_, chosen)) = SOURCES.iter().find(|(name, _)| *name == metric_type.text()) else { return };
    for (_, key) in SOURCES.iter().filter(|(_, key)| *key != chosen) {
        metric.get(key).forbidden(format_args!("when `type` is `{}`", metric_type.text()));
    }
    let Some(source) = metric.get(chosen).required().if_set() else { return };
    let target = source.get("target");
    target.get("type").required().one_of(&["Utilization", "Value", "AverageValue"]);
    target.get("averageUtilization").at_least(1);
    for amount in [target.get("value"), target.get("averageValue")] {
        if Quantity::of(&amount).is_some_and(|quantity| quantity <= Quantity::ZERO) {
            amount.invalid("must be more than zero");
        }
    }
    if matches!(chosen, "resource" | "containerResource") {
        source.get("name").required();
        target.exactly_one(&["averageUtilization", "averageValue"]);
    } else {
        source.get("metric").get("name").required().is(path_segment);
    }
    match chosen {
        "containerResource" => {
            source.get("name").is(container_resource_name);
            source.get("container").required().is(dns_label);
        }
        "pods" => _ = target.get("averageValue").required(),
        "external" => _ = target.exactly_one(&["value", "averageValue"]),
        "object" => {
            reference(source.get("describedObject"));
            if target["value"].is_null() && target["averageValue"].is_null() {
                target.report(Cause::Required, "`target` needs `value` or `averageValue`");
            }
        }
        _ => {}
    }
}

fn names_a_group(api_version: &str) -> Verdict {
    ensure(api_version.find('/').is_some_and(|at| at > 0), "must name a group and a version, such as `apps/v1`")
}
