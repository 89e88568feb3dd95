//! Names, labels, annotations and selectors.

use rustc_hash::FxHashSet;

use super::Cause;
use super::cursor::Cursor;
use super::formats::{Format, Verdict, dns_label, ensure, label_value, path_segment, qualified_name};
use crate::schema::Resource;
use crate::{Map, Value};

pub(super) const OPERATORS: &[&str] = &["In", "NotIn", "Exists", "DoesNotExist"];

const GROUPS_WITH_FREE_FINALIZERS: &[&str] = &[
    "admissionregistration.k8s.io",
    "apiextensions.k8s.io",
    "apiregistration.k8s.io",
    "coordination.k8s.io",
    "node.k8s.io",
    "policy",
];
pub(crate) const MAX_ANNOTATION_BYTES: usize = 256 << 10;
/// A generated name is this much of its prefix and five random characters.
const MAX_PREFIX_BYTES: usize = 58;

/// Drops what only the server may say, and owners that are listed again.
pub(super) fn prepare(metadata: &mut Value, namespaced: bool) {
    for key in ["uid", "selfLink", "creationTimestamp", "deletionTimestamp", "deletionGracePeriodSeconds"] {
        metadata.remove(key);
    }
    if let Some(Value::List(owners)) = metadata.get_mut("ownerReferences") {
        let mut seen = FxHashSet::default();
        owners.retain(|owner| seen.insert(owner.clone()));
    }
    if !namespaced {
        metadata.remove("namespace");
    }
}

/// Most built-in kinds are stricter about metadata than custom ones.
pub(super) fn built_in(metadata: Cursor<'_>, resource: &Resource, name_format: Format) {
    // The server makes up a name for a LimitRange that has none.
    if resource.kind == "LimitRange" && metadata["name"].is_null() {
        all_but_name(metadata);
    } else {
        object_metadata(metadata, name_format);
    }
    metadata.get("generation").at_least(0);
    if !(GROUPS_WITH_FREE_FINALIZERS.contains(&resource.group) || (resource.group, resource.kind) == ("", "Event")) {
        // One that is no qualified name has been reported.
        metadata.get("finalizers").items_are(|name| qualified_name(name).map_or(Ok(()), |()| finalizer_name(name)));
    }
}

pub(super) fn object_metadata(metadata: Cursor<'_>, name_format: Format) {
    let name = metadata.get("name");
    if let Some(prefix) = metadata.optional("generateName") {
        let masked = prefix.text().strip_suffix('-').map(|start| format!("{start}a"));
        let generated = format!("{}xxxxx", &prefix.text()[..prefix.text().floor_char_boundary(MAX_PREFIX_BYTES)]);
        let of_generated = if name.is_set() { Ok(()) } else { name_format(&generated) };
        if let Err(expected) = name_format(masked.as_deref().unwrap_or(prefix.text())).and(of_generated) {
            prefix.invalid(expected);
        }
    } else {
        name.required();
    }
    if let Some(Err(expected)) = name.as_str().map(|text| name_format(text).and_then(|()| path_segment(text))) {
        name.invalid(expected);
    }
    all_but_name(metadata);
}

pub(super) fn all_but_name(metadata: Cursor<'_>) {
    metadata.get("namespace").is(dns_label);
    labels(metadata.get("labels"));
    annotations(metadata.get("annotations"));
    owners(metadata.get("ownerReferences"));
    let finalizers = metadata.get("finalizers");
    finalizers.items().for_each(|finalizer| _ = finalizer.is(qualified_name));
    if ["orphan", "foregroundDeletion"].iter().all(|policy| finalizers.items().any(|it| it.text() == *policy)) {
        finalizers.invalid("must not have both `orphan` and `foregroundDeletion`");
    }
}

/// For the kinds that count the changes to their spec.
pub(super) fn first_generation(object: &mut Value) {
    object["metadata"]["generation"] = 1.into();
}

pub(super) fn clear_status(object: &mut Value) {
    object["status"] = Map::new().into();
}

/// Only Kubernetes' own finalizers go without a domain.
pub(super) fn finalizer_name(text: &str) -> Verdict {
    qualified_name(text)?;
    ensure(
        text.contains('/') || matches!(text, "kubernetes" | "orphan" | "foregroundDeletion"),
        "must start with a domain of yours, such as `example.com/cleanup`",
    )
}

pub(super) fn labels(labels: Cursor<'_>) {
    for (_, value) in labels.keys_are(qualified_name).entries() {
        value.is(label_value);
    }
}

pub(super) fn annotations(annotations: Cursor<'_>) {
    let entries = annotations.keys_are(annotation_key).value().entries();
    let bytes: usize = entries.iter().map(|(key, value)| key.len() + value.text().len()).sum();
    if bytes > MAX_ANNOTATION_BYTES {
        annotations.report(Cause::TooLong, format!("the annotations have {bytes} bytes, and may have 256 KiB"));
    }
}

pub(super) fn label_selector(selector: Cursor<'_>) {
    labels(selector.get("matchLabels"));
    for expression in selector.get("matchExpressions").items() {
        expression.get("operator").required().one_of(OPERATORS);
        label_requirement(expression);
    }
}

/// All of a selector's expression but its operator.
pub(super) fn label_requirement(expression: Cursor<'_>) {
    expression.get("key").required().is(qualified_name);
    values_for_operator(expression).items_are(label_value);
}

/// The values of an expression, which some operators need and others refuse.
pub(super) fn values_for_operator(expression: Cursor<'_>) -> Cursor<'_> {
    let (operator, values) = (expression["operator"].text(), expression.get("values"));
    match operator {
        "In" | "NotIn" => _ = values.required(),
        "Exists" | "DoesNotExist" => values.forbidden(format_args!("with the operator `{operator}`")),
        _ => {}
    }
    values
}

/// Unlike a label's, its domain may have capitals.
fn annotation_key(key: &str) -> Verdict {
    qualified_name(key).or_else(|_| qualified_name(&key.to_lowercase()))
}

fn owners(references: Cursor<'_>) {
    for reference in references.items() {
        for key in ["apiVersion", "kind", "name", "uid"] {
            reference.get(key).required();
        }
        let api_version = reference.get("apiVersion");
        if api_version.text().ends_with('/') || api_version.text().matches('/').count() > 1 {
            api_version.invalid("must be `VERSION` or `GROUP/VERSION`");
        }
        if api_version.text() == "v1" && reference["kind"] == "Event" {
            reference.get("kind").invalid("an Event cannot own anything");
        }
    }
    let mut controllers = references.items().map(|it| it.get("controller")).filter(|flag| flag.is_true());
    if let (Some(first), Some(second)) = (controllers.next(), controllers.next()) {
        second.report(Cause::Invalid, "only one owner can be the controller").related(first, "this one is");
    }
}
