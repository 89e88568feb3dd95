//! Namespaces, with the labels that Pod Security reads.

use crate::admit::Rules;
use crate::admit::cursor::Cursor;
use crate::admit::formats::{Verdict, dns_label, ensure};
use crate::admit::metadata::finalizer_name;
use crate::{Value, map};

pub(super) const NAMESPACE: Rules = Rules { group: "", kind: "Namespace", name: dns_label, prepare, validate };

fn prepare(namespace: &mut Value) {
    namespace["status"] = map! { "phase" => "Active" }.into();
    // A bad name is reported once, not again as a label.
    if let Some(name) = namespace["metadata"].get("name").filter(|name| dns_label(name.text()).is_ok()).cloned() {
        namespace["metadata"]["labels"]["kubernetes.io/metadata.name"] = name;
    }
    let finalizers = &mut namespace["spec"]["finalizers"];
    if !finalizers.items().iter().any(|name| *name == "kubernetes") {
        *finalizers = finalizers.items().iter().cloned().chain(["kubernetes".into()]).collect();
    }
}

fn validate(root: Cursor<'_>) {
    root.get("spec").get("finalizers").items_are(finalizer_name);
    for (key, value) in root.get("metadata").get("labels").entries() {
        match key.strip_prefix("pod-security.kubernetes.io/") {
            Some("enforce" | "audit" | "warn") => _ = value.one_of(&["privileged", "baseline", "restricted"]),
            Some("enforce-version" | "audit-version" | "warn-version") => _ = value.is(policy_version),
            _ => {}
        }
    }
}

fn policy_version(text: &str) -> Verdict {
    let is_minor = |minor: &str| minor.parse::<u64>().is_ok_and(|number| number.to_string() == minor);
    ensure(text == "latest" || text.strip_prefix("v1.").is_some_and(is_minor), "must be `latest` or like `v1.34`")
}
