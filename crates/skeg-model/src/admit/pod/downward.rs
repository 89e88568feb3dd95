//! The downward API: a pod's own fields, as variables or files.

use crate::Value;
use crate::admit::cursor::Cursor;
use crate::admit::formats::qualified_name;

pub(super) const VARIABLE_FIELDS: &[&str] = &[
    "metadata.name",
    "metadata.namespace",
    "metadata.uid",
    "spec.nodeName",
    "spec.serviceAccountName",
    "status.hostIP",
    "status.hostIPs",
    "status.podIP",
    "status.podIPs",
];
const FILE_FIELDS: &[&str] =
    &["metadata.name", "metadata.namespace", "metadata.uid", "metadata.labels", "metadata.annotations"];
const RESOURCES: &[&str] = &[
    "limits.cpu",
    "limits.memory",
    "limits.ephemeral-storage",
    "requests.cpu",
    "requests.memory",
    "requests.ephemeral-storage",
];
/// Zero stands for none.
const BYTE_DIVISORS: &[&str] =
    &["0", "1", "1k", "1M", "1G", "1T", "1P", "1E", "1Ki", "1Mi", "1Gi", "1Ti", "1Pi", "1Ei"];

pub(in crate::admit) fn prepare_field_reference(source: &mut Value) {
    if let Some(reference) = source.get_mut("fieldRef") {
        reference.set_default("apiVersion", "v1");
    }
}

/// Where a file of a volume gets its content.
pub(in crate::admit) fn downward_file(file: Cursor<'_>) {
    match file.exactly_one(&["fieldRef", "resourceFieldRef"]) {
        Some(("fieldRef", reference)) => field(reference, FILE_FIELDS),
        Some((_, reference)) => {
            reference.get("containerName").required();
            resource_field(reference);
        }
        None => {}
    }
}

pub(super) fn field(reference: Cursor<'_>, fields: &[&str]) {
    reference.get("apiVersion").one_of(&["v1"]);
    let path = reference.get("fieldPath").required();
    let key_verdict = match path.text().strip_suffix("']").and_then(|start| start.split_once("['")) {
        Some(("metadata.labels", key)) => qualified_name(key),
        Some(("metadata.annotations", key)) => qualified_name(&key.to_lowercase()),
        // The old name of `spec.nodeName`.
        _ if *path == "spec.host" && fields.contains(&"spec.nodeName") => return,
        _ => {
            path.one_of(fields);
            return;
        }
    };
    if let Err(expected) = key_verdict {
        path.invalid(format_args!("its key {expected}"));
    }
}

pub(super) fn resource_field(reference: Cursor<'_>) {
    let resource = reference.get("resource").required();
    if !["limits.hugepages-", "requests.hugepages-"].iter().any(|prefix| resource.text().starts_with(prefix)) {
        resource.one_of(RESOURCES);
    }
    let divisors =
        if matches!(resource.text(), "limits.cpu" | "requests.cpu") { &["0", "1", "1m"] } else { BYTE_DIVISORS };
    reference.get("divisor").one_of(divisors);
}
