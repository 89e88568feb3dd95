//! Claims and volumes: binding, provisioning, protection and reclaiming.

mod binding;
mod claims;
mod ephemeral;
mod provisioning;
mod volumes;

use ecow::eco_format;
use skeg_model::{Quantity, Str, Value};

pub(crate) use self::binding::{Shelf, bind};
pub(super) use self::claims::Claims;
pub(super) use self::ephemeral::EphemeralClaims;
pub(crate) use self::provisioning::{SELECTED_NODE, can_provision_on, provision};
pub(super) use self::volumes::Volumes;
use crate::stored::shared;
use crate::{Cluster, Entry, Key, Kind, Store, Stored};

pub(crate) const CLAIM_PROTECTION: &str = "kubernetes.io/pvc-protection";
pub(crate) const VOLUME_PROTECTION: &str = "kubernetes.io/pv-protection";

/// The names of a pod's claims, each with whether it is that of an ephemeral volume.
pub(crate) fn claim_names(pod: &Stored) -> impl Iterator<Item = (Str, bool)> {
    pod["spec"]["volumes"].items().iter().filter_map(|volume| match volume.get("persistentVolumeClaim") {
        Some(source) => Some((shared(&source["claimName"]), false)),
        None => volume.get("ephemeral").map(|_| (ephemeral_name(pod, volume), true)),
    })
}

/// Its volume may still be absent, from a copy of a cluster that was not read in full.
pub(crate) fn is_bound(claim: &Value) -> bool {
    claim["status"]["phase"] == "Bound"
}

pub(crate) fn volume_of<'a>(claim: &Value, store: &'a Store) -> Option<&'a Entry> {
    store.get(&Key::global(Kind::VOLUME, shared(&claim["spec"]["volumeName"])))
}

pub(crate) fn class_of<'a>(claim: &Value, store: &'a Store) -> Option<&'a Entry> {
    store.get(&Key::global(Kind::STORAGE_CLASS, class_name(claim)))
}

/// Of several, the newest, and then the first by name.
pub(crate) fn default_class(store: &Store) -> Option<&Entry> {
    let marks = ["storageclass.kubernetes.io/is-default-class", "storageclass.beta.kubernetes.io/is-default-class"];
    let is_default = |class: &&Entry| marks.iter().any(|mark| class["metadata"]["annotations"][*mark] == "true");
    store.all(Kind::STORAGE_CLASS).filter(is_default).min_by_key(|class| std::cmp::Reverse(class.created))
}

pub(crate) fn waits_for_pod(class: &Value) -> bool {
    class["volumeBindingMode"] == "WaitForFirstConsumer"
}

pub(crate) fn requested_size(claim: &Value) -> Option<Quantity> {
    Quantity::of(&claim["spec"]["resources"]["requests"]["storage"])
}

/// Of a claim or a volume. The annotation is older than the field, and still overrules it.
fn class_name(object: &Value) -> &str {
    let annotation = object["metadata"]["annotations"]["volume.beta.kubernetes.io/storage-class"].as_str();
    annotation.unwrap_or(object["spec"]["storageClassName"].text())
}

/// The claim that a volume is bound to or reserved for.
fn claim_key(volume: &Value) -> Option<Key> {
    let reference = volume["spec"].get("claimRef")?;
    Some(Key::new(Kind::CLAIM, shared(&reference["namespace"]), shared(&reference["name"])))
}

fn ephemeral_name(pod: &Stored, volume: &Value) -> Str {
    eco_format!("{}-{}", pod.key.name, volume["name"].text())
}

/// Lets go of an object that is being deleted and is no longer in use.
fn lift_protection(key: &Key, finalizer: &str, cluster: &mut Cluster) {
    cluster.modify(key, |object| object["metadata"].remove_item("finalizers", |it| *it == finalizer));
}
