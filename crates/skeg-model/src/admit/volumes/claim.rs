//! Persistent volume claims, and the templates that make them.

use crate::admit::Cause;
use crate::admit::cursor::Cursor;
use crate::admit::formats::{dns_label, dns_subdomain};
use crate::admit::metadata::label_selector;
use crate::admit::pod::round_quantities;
use crate::{Quantity, Value, map};

pub(in crate::admit) fn prepare_claim_spec(spec: &mut Value) {
    spec.set_default("volumeMode", "Filesystem");
    for key in ["limits", "requests"] {
        spec["resources"].get_mut(key).map(round_quantities);
    }
}

pub(in crate::admit) fn claim_spec(spec: Cursor<'_>) {
    modes(spec);
    label_selector(spec.get("selector"));
    size(spec.get("resources").get("requests").get("storage"));
    for class in ["storageClassName", "volumeAttributesClassName"].map(|key| spec.get(key)) {
        if !class.is_blank() {
            class.is(dns_subdomain);
        }
    }
    let [source, reference] = ["dataSource", "dataSourceRef"].map(|key| spec.optional(key));
    // One is often the server's copy of the other.
    source.filter(|it| Some(it.value()) != reference.map(Cursor::value)).map(data_source);
    reference.map(data_source);
    if let (Some(source), Some(reference)) = (source, reference) {
        if !reference["namespace"].text().is_empty() {
            source.forbidden("when `dataSourceRef` has a namespace");
        } else if ["apiGroup", "kind", "name"].into_iter().any(|key| source[key] != reference[key]) {
            source.invalid("must be the same as `dataSourceRef`").related(reference, "which differs");
        }
    }
}

pub(super) fn prepare(claim: &mut Value) {
    claim["status"] = map! { "phase" => "Pending" }.into();
    let spec = &mut claim["spec"];
    prepare_claim_spec(spec);
    // Sources in other namespaces are behind a feature gate that is off.
    if spec.get("dataSourceRef").is_some_and(|reference| !reference["namespace"].text().is_empty()) {
        spec.remove("dataSourceRef");
    }
    if let Some(mut reference) = spec.get("dataSourceRef").cloned() {
        reference.remove("namespace");
        spec.set_default("dataSource", reference);
    } else if let Some(source) = spec.remove("dataSource") {
        // The older field ignores every other kind.
        let kind = (source["apiGroup"].text(), source["kind"].text());
        if matches!(kind, ("", "PersistentVolumeClaim") | ("snapshot.storage.k8s.io", "VolumeSnapshot")) {
            spec["dataSourceRef"] = source.clone();
            spec["dataSource"] = source;
        }
    }
}

/// Of a claim or a volume.
pub(super) fn modes(spec: Cursor<'_>) {
    spec.get("volumeMode").one_of(&["Filesystem", "Block"]);
    let modes = spec.get("accessModes").required().items();
    for mode in modes.clone() {
        mode.one_of(&["ReadWriteOnce", "ReadOnlyMany", "ReadWriteMany", "ReadWriteOncePod"]);
    }
    let is_exclusive = |mode: &Cursor<'_>| **mode == "ReadWriteOncePod";
    if let (Some(exclusive), Some(other)) =
        (modes.clone().find(is_exclusive), modes.clone().find(|it| !is_exclusive(it)))
    {
        exclusive.report(Cause::Forbidden, "`ReadWriteOncePod` must be the only access mode").related(other, "another");
    }
}

pub(super) fn size(storage: Cursor<'_>) {
    if Quantity::of(&storage.required()).is_some_and(|size| size <= Quantity::ZERO) {
        storage.invalid("must be more than zero");
    }
}

fn data_source(source: Cursor<'_>) {
    source.get("name").required();
    let (group, kind) = (source.get("apiGroup"), source.get("kind").required());
    if !group.is_blank() {
        group.is(dns_subdomain);
    } else if kind.is_set() && *kind != "PersistentVolumeClaim" {
        kind.invalid("must be `PersistentVolumeClaim` unless there is an `apiGroup`");
    }
    source.optional("namespace").filter(|name| !name.is_blank()).map(|name| name.is(dns_label));
}
