//! Names, labels, annotations and selectors.

use super::Cause;
use super::cursor::Cursor;
use super::formats::{Format, Verdict, dns_label, label_value, path_segment, qualified_name};

const MAX_ANNOTATION_BYTES: usize = 256 << 10;
/// A generated name is this much of its prefix and five random characters.
const MAX_PREFIX_BYTES: usize = 58;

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
        expression.get("key").required().is(qualified_name);
        let operator = expression.get("operator").required().one_of(&["In", "NotIn", "Exists", "DoesNotExist"]);
        let values = expression.get("values");
        match operator.text() {
            "In" | "NotIn" => values.required().items().for_each(|value| _ = value.is(label_value)),
            "Exists" | "DoesNotExist" => values.forbidden(format_args!("with the operator `{}`", operator.text())),
            _ => {}
        }
    }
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
