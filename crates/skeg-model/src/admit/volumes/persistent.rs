//! Persistent volumes.

use super::{claim, only_source, storage};
use crate::admit::Cause;
use crate::admit::cursor::Cursor;
use crate::admit::formats::{dns_subdomain, ensure};
use crate::admit::pod::{node_selector, round_quantities};
use crate::{Value, map};

/// The fields of the spec that are not sources.
const SETTINGS: &[&str] = &[
    "accessModes",
    "capacity",
    "claimRef",
    "mountOptions",
    "nodeAffinity",
    "persistentVolumeReclaimPolicy",
    "storageClassName",
    "volumeAttributesClassName",
    "volumeMode",
];

pub(super) fn prepare(volume: &mut Value) {
    volume["status"] = map! { "phase" => "Pending" }.into();
    let spec = &mut volume["spec"];
    spec.set_default("persistentVolumeReclaimPolicy", "Retain");
    spec.set_default("volumeMode", "Filesystem");
    spec.get_mut("capacity").map(round_quantities);
    storage::prepare(spec);
}

pub(super) fn validate(root: Cursor<'_>) {
    let spec = root.get("spec");
    claim::modes(spec);
    claim::size(spec.get("capacity").keys_are(|key| ensure(key == "storage", "must be `storage`")).get("storage"));
    spec.get("storageClassName").is(dns_subdomain);
    let attributes = spec.get("volumeAttributesClassName").is(dns_subdomain);
    let policy = spec.get("persistentVolumeReclaimPolicy").one_of(&["Retain", "Delete", "Recycle"]);
    let affinity = spec.get("nodeAffinity");
    if affinity.is_set() {
        affinity.get("required").required().if_set().map(node_selector);
    }
    let Some((kind, source)) = only_source(spec, SETTINGS) else { return };
    storage::validate(kind, source, storage::Owner::PersistentVolume, root["metadata"]["name"].text());
    if kind != "csi" {
        attributes.forbidden("unless the volume is a `csi` one");
    }
    if kind == "local" && !affinity.is_set() {
        source.report(Cause::Required, "a `local` volume needs `nodeAffinity`, to say which node has it").in_key();
    }
    let is_root = |path: &str| path.starts_with('/') && path.split('/').all(|step| matches!(step, "" | "."));
    if kind == "hostPath" && *policy == "Recycle" && is_root(source["path"].text()) {
        policy.invalid("that would erase the node's root folder").related(source.get("path"), "the volume's path");
    }
}

/// The spec of a volume that exists only inside a `VolumeAttachment`.
pub(in crate::admit) fn inline_volume_spec(spec: Cursor<'_>) {
    claim::modes(spec);
    for key in ["capacity", "claimRef", "nodeAffinity", "storageClassName"] {
        spec.get(key).forbidden("in an inline volume");
    }
    spec.get("persistentVolumeReclaimPolicy").one_of(&["Retain"]);
    spec.get("volumeMode").one_of(&["Filesystem"]);
    spec.get("volumeAttributesClassName").is(dns_subdomain);
    if spec.get("csi").required().is_set()
        && let Some((kind, source)) = only_source(spec, SETTINGS)
    {
        storage::validate(kind, source, storage::Owner::PersistentVolume, "");
    }
}
