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

const NO_MOUNT_OPTIONS: &[&str] =
    &["csi", "fc", "flexVolume", "flocker", "hostPath", "local", "portworxVolume", "scaleIO", "storageos"];

/// The server overlooks that a `flexVolume` beside one of these is a second source.
const TOLERATE_FLEX: &[&str] = &[
    "awsElasticBlockStore",
    "cephfs",
    "cinder",
    "fc",
    "flocker",
    "gcePersistentDisk",
    "glusterfs",
    "hostPath",
    "iscsi",
    "nfs",
    "quobyte",
    "rbd",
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
    let check = |kind, source| {
        storage::validate(kind, source, storage::Owner::PersistentVolume, root["metadata"]["name"].text());
    };
    let second = spec.optional("flexVolume").filter(|_| TOLERATE_FLEX.iter().any(|&kind| !spec[kind].is_null()));
    let ignored = second.map(|source| {
        check("flexVolume", source);
        "flexVolume"
    });
    let Some((kind, source)) = only_source(spec, |key| SETTINGS.contains(&key) || Some(key) == ignored) else { return };
    check(kind, source);
    if kind != "csi" {
        attributes.forbidden("unless the volume is a `csi` one");
    }
    if NO_MOUNT_OPTIONS.contains(&kind) {
        let options = root.get("metadata").get("annotations").get("volume.beta.kubernetes.io/mount-options");
        options.forbidden(format_args!("on a `{kind}` volume"));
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
        && let Some((kind, source)) = only_source(spec, |key| SETTINGS.contains(&key))
    {
        storage::validate(kind, source, storage::Owner::PersistentVolume, "");
    }
}
