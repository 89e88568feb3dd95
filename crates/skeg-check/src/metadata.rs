//! The little that kubectl demands of an object before it does anything with it.

use skeg_diagnostic::Finding;
use skeg_model::admit::admit;
use skeg_model::schema::Resource;
use skeg_model::{Object, Value, map};
use skeg_source::Bundle;

/// Names, namespaces, labels and annotations of a wrong type, as [`crate::check`] reports them.
pub fn unreadable_metadata(bundle: &Bundle) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (index, manifest) in bundle.manifests.iter().enumerate() {
        // Every kind has the same metadata, so one with no other fields can stand in.
        let Some(stand_in) = suspect_part(&manifest.object["metadata"]).and_then(|it| {
            Object::try_from(Value::Map(map! { "apiVersion" => "v1", "kind" => "ConfigMap", "metadata" => it })).ok()
        }) else {
            continue;
        };
        let violations = Resource::of(&stand_in).into_iter().flat_map(|resource| admit(&stand_in, resource).violations);
        let mistyped = violations.filter(|violation| violation.cause.is_structural());
        findings.extend(mistyped.map(|violation| crate::api::finding(violation, bundle, index)));
    }
    findings
}

fn suspect_part(metadata: &Value) -> Option<Value> {
    let is_text = |value: &Value| matches!(value, Value::Null | Value::String(_));
    let is_map = |value: &Value| matches!(value, Value::Null | Value::Map(_));
    if !is_map(metadata) {
        return Some(metadata.clone());
    }
    let is_suspect = |(key, value): &&(skeg_model::Str, Value)| match key.as_str() {
        "name" | "namespace" => !is_text(value),
        "labels" | "annotations" => !is_map(value) || !value.entries().iter().all(|(_, value)| is_text(value)),
        _ => false,
    };
    let part: skeg_model::Map = metadata.entries().iter().filter(is_suspect).cloned().collect();
    (!part.is_empty()).then(|| part.into())
}
