//! Matching claims with the volumes that exist.

use std::collections::BTreeMap;

use skeg_model::{Quantity, Selector, Str, Value, map};

use super::{claim_key, class_name, requested_size};
use crate::{Change, Cluster, Entry, Kind, Stored};

/// The volumes that no claim has taken, by name.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shelf(BTreeMap<Str, Entry>);

impl Shelf {
    pub(crate) fn observe(&mut self, change: &Change) {
        let key = &change.entry().key;
        if key.kind == Kind::VOLUME {
            match change.after().filter(|volume| is_free(volume)) {
                Some(volume) => self.0.insert(key.name.clone(), volume.clone()),
                None => self.0.remove(&key.name),
            };
        }
    }

    /// The volumes that would serve a claim, the least wasteful first. One that is reserved for it stands alone.
    pub(crate) fn matching(&self, claim: &Stored) -> Vec<&Entry> {
        if let Some(reserved) = self.reserved_for(claim) {
            return vec![reserved];
        }
        let selector = Selector::parse(&claim["spec"]["selector"]).unwrap_or_default();
        let open = self.0.values().filter(|it| claim_key(it).is_none() && selector.matches(&it["metadata"]["labels"]));
        let mut volumes: Vec<_> = open.filter(|volume| mismatch(claim, volume).is_none()).collect();
        volumes.sort_by_cached_key(|volume| (volume["spec"]["accessModes"].items().len(), capacity(volume)));
        volumes
    }

    pub(super) fn reserved_for(&self, claim: &Stored) -> Option<&Entry> {
        self.0.values().find(|it| claim_key(it).as_ref() == Some(&claim.key) && capacity(it) >= requested_size(claim))
    }
}

pub(crate) fn bind(claim: &Stored, volume: &Stored, cluster: &mut Cluster) {
    cluster.modify(&volume.key, |volume| {
        volume["spec"]["claimRef"] = reference_to(claim);
        volume["status"]["phase"] = "Bound".into();
    });
    cluster.modify(&claim.key, |claim| {
        claim["metadata"]["annotations"]["pv.kubernetes.io/bind-completed"] = "yes".into();
        claim["spec"]["volumeName"] = volume.name().into();
        claim["status"]["phase"] = "Bound".into();
        claim["status"]["accessModes"] = volume["spec"]["accessModes"].clone();
        claim["status"]["capacity"] = volume["spec"]["capacity"].clone();
    });
}

pub(super) fn reference_to(claim: &Stored) -> Value {
    Value::Map(map! {
        "apiVersion" => "v1", "kind" => claim.kind(),
        "namespace" => &claim.key.namespace, "name" => &claim.key.name, "uid" => &claim.uid,
    })
}

/// Why a volume will not do for a claim.
pub(super) fn mismatch(claim: &Stored, volume: &Stored) -> Option<&'static str> {
    let is_block = |object: &Value| object["spec"]["volumeMode"] == "Block";
    let offered = volume["spec"]["accessModes"].items();
    if class_name(claim) != class_name(volume) {
        Some("storageClassName does not match")
    } else if capacity(volume) < requested_size(claim) {
        Some("requested PV is too small")
    } else if is_block(claim) != is_block(volume) {
        Some("incompatible volumeMode")
    } else if !claim["spec"]["accessModes"].items().iter().all(|mode| offered.contains(mode)) {
        Some("incompatible accessMode")
    } else {
        None
    }
}

/// It may be reserved, by a reference that has no UID yet.
pub(super) fn is_free(volume: &Stored) -> bool {
    !volume.is_terminating && volume["spec"]["claimRef"]["uid"].text().is_empty()
}

pub(super) fn capacity(volume: &Value) -> Option<Quantity> {
    Quantity::of(&volume["spec"]["capacity"]["storage"])
}
