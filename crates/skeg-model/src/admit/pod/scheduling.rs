//! Where a pod may run: selectors, affinity, tolerations and spread.

use crate::admit::cursor::{Cursor, unique, unique_by};
use crate::admit::formats::{dns_label, dns_subdomain, label_value, qualified_name};
use crate::admit::metadata::{label_selector, labels, values_for_operator};
use crate::{Value, map};

const REQUIRED: &str = "requiredDuringSchedulingIgnoredDuringExecution";
const PREFERRED: &str = "preferredDuringSchedulingIgnoredDuringExecution";
const POD_AFFINITIES: [&str; 2] = ["podAffinity", "podAntiAffinity"];

pub(super) fn validate(spec: Cursor<'_>) {
    labels(spec.get("nodeSelector"));
    spec.optional("affinity").map(affinity);
    tolerations(spec.get("tolerations"));
    topology_spread(spec.get("topologySpreadConstraints"));
    spec.get("preemptionPolicy").one_of(&["PreemptLowerPriority", "Never"]);
    let gates = spec.get("schedulingGates").items();
    unique(gates.map(|gate| gate.get("name").required().is(qualified_name)), "scheduling gate");
}

pub(in crate::admit) fn node_selector(selector: Cursor<'_>) {
    for term in selector.get("nodeSelectorTerms").required().items() {
        node_selector_term(term);
        for expression in term.get("matchExpressions").items() {
            expression.get("values").items_are(label_value);
        }
    }
}

pub(in crate::admit) fn tolerations(tolerations: Cursor<'_>) {
    for toleration in tolerations.items() {
        let key = toleration.get("key").is(qualified_name);
        let effect = toleration.get("effect").one_of(&["NoSchedule", "PreferNoSchedule", "NoExecute"]);
        if *toleration.get("operator").one_of(&["Equal", "Exists"]) == "Exists" {
            toleration.get("value").forbidden("with the operator `Exists`");
        } else if key.is_blank() {
            toleration.invalid("needs a `key`, or `operator: Exists` to tolerate every taint");
        }
        toleration.get("value").is(label_value);
        if *effect != "NoExecute" {
            toleration.get("tolerationSeconds").forbidden("unless `effect` is `NoExecute`");
        }
    }
}

/// Turns `matchLabelKeys` and `mismatchLabelKeys` into requirements on the values of a pod's own labels.
pub(super) fn merge_label_keys(spec: &mut Value, labels: &Value) {
    with_label_keys(spec, labels, |selector, own| {
        for requirement in own {
            selector.push_item("matchExpressions", requirement);
        }
    });
}

/// Undoes that in a new pod that has been admitted and will be again, since it must happen only once.
pub fn unmerge_label_keys(pod: &mut Value) {
    let labels = pod["metadata"]["labels"].clone();
    with_label_keys(&mut pod["spec"], &labels, |selector, own| {
        let merged = selector.remove("matchExpressions").unwrap_or_default();
        for written in merged.items().strip_suffix(&own[..]).unwrap_or(merged.items()) {
            selector.push_item("matchExpressions", written);
        }
    });
}

/// Gives `change` each selector that has label keys, and the requirements that they stand for.
fn with_label_keys(spec: &mut Value, labels: &Value, change: impl Fn(&mut Value, Vec<Value>)) {
    let merge = |term: &mut Value| {
        let mut own = Vec::new();
        for (list, operator) in [("matchLabelKeys", "In"), ("mismatchLabelKeys", "NotIn")] {
            own.extend(term[list].items().iter().filter_map(|key| {
                let values = vec![labels.get(key.text())?.clone()];
                Some(Value::from(map! { "key" => key.clone(), "operator" => operator, "values" => values }))
            }));
        }
        if let Some(selector) = term.get_mut("labelSelector").filter(|_| !own.is_empty()) {
            change(selector, own);
        }
    };
    spec.each_mut("topologySpreadConstraints").iter_mut().for_each(merge);
    for key in POD_AFFINITIES {
        if let Some(terms) = spec.get_mut("affinity").and_then(|affinity| affinity.get_mut(key)) {
            terms.each_mut(REQUIRED).iter_mut().for_each(merge);
            terms.each_mut(PREFERRED).iter_mut().filter_map(|it| it.get_mut("podAffinityTerm")).for_each(merge);
        }
    }
}

fn affinity(affinity: Cursor<'_>) {
    let nodes = affinity.get("nodeAffinity");
    nodes.optional(REQUIRED).map(node_selector);
    for preferred in nodes.get(PREFERRED).items() {
        preferred.get("weight").within(1..=100);
        node_selector_term(preferred.get("preference"));
    }
    for pods in POD_AFFINITIES.map(|key| affinity.get(key)) {
        pods.get(REQUIRED).items().for_each(pod_affinity_term);
        for preferred in pods.get(PREFERRED).items() {
            preferred.get("weight").within(1..=100);
            pod_affinity_term(preferred.get("podAffinityTerm"));
        }
    }
}

fn node_selector_term(term: Cursor<'_>) {
    for expression in term.get("matchExpressions").items() {
        expression.get("key").required().is(qualified_name);
        let operator =
            expression.get("operator").required().one_of(&["In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"]);
        let values = values_for_operator(expression);
        if matches!(operator.text(), "Gt" | "Lt") {
            values.required().at_most(1);
        }
    }
    for field in term.get("matchFields").items() {
        field.get("key").required().one_of(&["metadata.name"]);
        field.get("operator").required().one_of(&["In", "NotIn"]);
        field.get("values").required().at_most(1).items_are(dns_subdomain);
    }
}

fn pod_affinity_term(term: Cursor<'_>) {
    term.get("topologyKey").required().is(qualified_name);
    term.get("namespaces").items_are(dns_label);
    label_selector(term.get("namespaceSelector"));
    selected_pods(term);
}

fn topology_spread(constraints: Cursor<'_>) {
    for constraint in constraints.items() {
        constraint.get("maxSkew").at_least(1);
        constraint.get("topologyKey").required();
        let action = constraint.get("whenUnsatisfiable").required().one_of(&["DoNotSchedule", "ScheduleAnyway"]);
        let least_domains = constraint.get("minDomains").at_least(1);
        if *action == "ScheduleAnyway" {
            least_domains.forbidden("unless `whenUnsatisfiable` is `DoNotSchedule`");
        }
        for key in ["nodeAffinityPolicy", "nodeTaintsPolicy"] {
            constraint.get(key).one_of(&["Honor", "Ignore"]);
        }
        selected_pods(constraint);
    }
    let keyed = constraints.items().map(|it| ((it.get("topologyKey").text(), it.get("whenUnsatisfiable").text()), it));
    unique_by(keyed, |_| "two constraints have the same `topologyKey` and `whenUnsatisfiable`".to_owned());
}

fn selected_pods(term: Cursor<'_>) {
    let selector = term.get("labelSelector");
    label_selector(selector);
    let (same, different) = (term.get("matchLabelKeys"), term.get("mismatchLabelKeys"));
    for keys in [same, different] {
        keys.items_are(qualified_name);
        if !selector.is_set() {
            keys.forbidden("without a `labelSelector`");
        }
    }
    for key in same.items() {
        if let Some(other) = different.items().find(|other| **other == *key) {
            key.invalid("is in `mismatchLabelKeys` too").related(other, "here");
        }
        // One expression passes, since the server cannot tell it from the one that it adds to a pod.
        let expressions = selector["matchExpressions"].items().iter().filter(|it| it["key"] == *key).count();
        if expressions + usize::from(selector["matchLabels"].get(key.text()).is_some()) > 1 {
            key.invalid("`labelSelector` has that key too").related(selector, "the selector");
        }
    }
}
