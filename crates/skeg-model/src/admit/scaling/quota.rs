//! How much a namespace may use.

use crate::Quantity;
use crate::admit::cursor::Cursor;
use crate::admit::formats::{Verdict, dns_subdomain, ensure, qualified_name};
use crate::admit::metadata::{OPERATORS, clear_status, values_for_operator};
use crate::admit::pod::{is_extended, round_quantities};
use crate::admit::{Cause, Rules};

pub(super) const QUOTA: Rules = Rules {
    group: "",
    kind: "ResourceQuota",
    name: dns_subdomain,
    prepare: |quota| {
        clear_status(quota);
        quota["spec"].get_mut("hard").map(round_quantities);
    },
    validate,
};

const SCOPES: &[&str] = &[
    "Terminating",
    "NotTerminating",
    "BestEffort",
    "NotBestEffort",
    "PriorityClass",
    "CrossNamespacePodAffinity",
    "VolumeAttributesClass",
];

/// The kinds that a quota can count without the prefix `count/`.
const COUNTED: &[&str] = &[
    "configmaps",
    "persistentvolumeclaims",
    "pods",
    "replicationcontrollers",
    "resourcequotas",
    "secrets",
    "services",
    "services.loadbalancers",
    "services.nodeports",
];

/// The amounts of a quota or a node, where objects and devices are counted whole.
pub(in crate::admit) fn counted_amounts(list: Cursor<'_>) {
    for (name, place) in list.entries() {
        let Some(amount) = Quantity::of(&place) else { continue };
        let is_count = COUNTED.contains(&name) || (is_extended(name) && !name.starts_with("requests."));
        if amount < Quantity::ZERO {
            place.invalid("must not be negative");
        } else if is_count && !amount.is_whole() {
            place.invalid("must be a whole number");
        }
    }
}

pub(super) fn quota_name(name: &str) -> Verdict {
    qualified_name(name)?;
    let is_pages = name.strip_prefix("requests.").unwrap_or(name).starts_with("hugepages-");
    let is_amount = matches!(without_side(name), "cpu" | "memory" | "ephemeral-storage") || name == "requests.storage";
    ensure(
        name.contains('/') || is_pages || is_amount || COUNTED.contains(&name),
        "must be a resource such as `requests.cpu` or `pods`, a count such as `count/jobs.batch`, or have a domain",
    )
}

fn validate(root: Cursor<'_>) {
    let spec = root.get("spec");
    let hard = spec.get("hard").keys_are(quota_name);
    counted_amounts(hard);
    scopes(spec.get("scopes").items(), hard);
    let expressions = spec.get("scopeSelector").get("matchExpressions").items();
    scopes(expressions.clone().map(|expression| expression.get("scopeName")), hard);
    for expression in expressions {
        let has_values = matches!(expression["scopeName"].text(), "PriorityClass" | "VolumeAttributesClass");
        expression.get("operator").required().one_of(if has_values { OPERATORS } else { &["Exists"] });
        values_for_operator(expression);
    }
}

fn scopes<'a>(scopes: impl Iterator<Item = Cursor<'a>> + Clone, hard: Cursor<'a>) {
    for known in SCOPES {
        let find = |name: &str| scopes.clone().find(|scope| scope.text() == name);
        let Some(scope) = find(known) else { continue };
        if let Some(opposite) = known.strip_prefix("Not").and_then(find) {
            scope.invalid("no pod is in both this scope and its opposite").related(opposite, "the opposite");
        }
        for (_, amount) in hard.entries().filter(|(name, _)| !name.contains('/') && !tracks(known, name)) {
            let message = format!("the scope `{known}` does not apply to {}", amount.name());
            amount.report(Cause::Invalid, message).related(scope, "the scope").in_key();
        }
    }
    scopes.for_each(|scope| _ = scope.one_of(SCOPES));
}

fn tracks(scope: &str, resource: &str) -> bool {
    match scope {
        "BestEffort" => resource == "pods",
        "VolumeAttributesClass" => matches!(resource, "persistentvolumeclaims" | "requests.storage"),
        _ => resource == "pods" || matches!(without_side(resource), "cpu" | "memory"),
    }
}

fn without_side(resource: &str) -> &str {
    resource.strip_prefix("requests.").or(resource.strip_prefix("limits.")).unwrap_or(resource)
}
