//! Finds each claim a volume, and keeps a claim that is deleted for as long as a pod uses it.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::binding::{Shelf, bind, is_free, mismatch};
use super::provisioning::{SELECTED_NODE, can_provision, grow, provision};
use super::{
    claim_key, claim_names, class_name, class_of, default_class, is_bound, lift_protection, volume_of, waits_for_pod,
};
use crate::controllers::Controller;
use crate::queue::{Next, Queue};
use crate::stored::shared;
use crate::{Change, Cluster, Entry, Key, Kind, Stored};

#[derive(Clone, Debug, Default)]
pub(crate) struct Claims {
    shelf: Shelf,
    unbound: BTreeSet<Key>,
    /// How many pods on nodes use each claim.
    users: FxHashMap<Key, usize>,
    /// Those whose volumes have just been deleted.
    bereft: FxHashSet<Key>,
}

impl Controller for Claims {
    fn observe(&mut self, change: &Change, _: &Cluster, queue: &mut Queue) {
        let entry = change.entry();
        match entry.key.kind {
            Kind::POD => self.observe_pod(change, queue),
            Kind::CLAIM => {
                if change.after().is_some_and(|claim| !is_bound(claim)) {
                    self.unbound.insert(entry.key.clone());
                } else {
                    self.unbound.remove(&entry.key);
                }
                queue.push(entry.key.clone());
            }
            Kind::VOLUME => {
                self.shelf.observe(change);
                queue.extend(claim_key(entry));
                match change.after() {
                    None => self.bereft.extend(claim_key(entry)),
                    Some(volume) if is_free(volume) => queue.extend(self.unbound.iter().cloned()),
                    Some(_) => {}
                }
            }
            Kind::STORAGE_CLASS => queue.extend(self.unbound.iter().cloned()),
            _ => {}
        }
    }

    fn reconcile(&mut self, key: &Key, cluster: &mut Cluster) -> Next {
        let is_bereft = self.bereft.remove(key);
        let Ok(claim) = cluster.get(key) else { return Next::OnChange };
        if claim.is_terminating {
            if !self.users.contains_key(key) {
                lift_protection(key, super::CLAIM_PROTECTION, cluster);
            }
        } else if !is_bound(&claim) {
            self.serve(&claim, cluster);
        } else if is_bereft && volume_of(&claim, cluster.store()).is_none() {
            cluster.set_status(key, skeg_model::map! { "phase" => "Lost" }.into());
            let message = "Bound claim has lost its PersistentVolume. Data on the volume is lost!";
            cluster.warn(&claim, "ClaimLost", message);
        } else {
            grow(&claim, cluster);
        }
        Next::OnChange
    }
}

impl Claims {
    fn observe_pod(&mut self, change: &Change, queue: &mut Queue) {
        let is_placed = |side: Option<&Entry>| side.is_some_and(|pod| !pod.pod.node.is_empty());
        let (pod, has_come) = (change.entry(), is_placed(change.after()));
        if is_placed(change.before()) == has_come {
            return;
        }
        for claim in claim_names(pod).map(|(name, _)| pod.key.sibling(Kind::CLAIM, name)) {
            let users = self.users.entry(claim.clone()).or_default();
            *users = if has_come { *users + 1 } else { users.saturating_sub(1) };
            if *users == 0 {
                self.users.remove(&claim);
                queue.push(claim);
            }
        }
    }

    fn serve(&self, claim: &Stored, cluster: &mut Cluster) {
        if !claim["spec"]["volumeName"].text().is_empty() {
            return take_named_volume(claim, cluster);
        }
        let class = class_of(claim, cluster.store()).cloned();
        let waits = class.as_ref().is_some_and(|class| waits_for_pod(class));
        let volume = if waits { self.shelf.reserved_for(claim) } else { self.shelf.matching(claim).first().copied() };
        if let Some(volume) = volume {
            return bind(claim, volume, cluster);
        }
        let node = claim["metadata"]["annotations"].get(SELECTED_NODE).map(shared);
        match class {
            Some(_) if waits && node.is_none() => {
                let message = "waiting for first consumer to be created before binding";
                cluster.inform(claim, "WaitForFirstConsumer", message);
            }
            Some(class) if can_provision(claim, &class) => provision(claim, node.as_ref(), cluster),
            Some(_) => {}
            None => lack_class(claim, cluster),
        }
    }
}

fn take_named_volume(claim: &Stored, cluster: &mut Cluster) {
    let Some(volume) = volume_of(claim, cluster.store()).cloned() else { return };
    let name = volume.name();
    let is_own =
        |key: &Key| *key == claim.key && (is_free(&volume) || volume["spec"]["claimRef"]["uid"] == claim.uid.as_str());
    match (claim_key(&volume), mismatch(claim, &volume)) {
        (Some(key), _) if !is_own(&key) => {
            cluster.warn(claim, "FailedBinding", format_args!("volume \"{name}\" already bound to a different claim."));
        }
        (None, Some(why)) => {
            cluster.warn(claim, "VolumeMismatch", format_args!("Cannot bind to requested volume \"{name}\": {why}"));
        }
        _ => bind(claim, &volume, cluster),
    }
}

/// A claim that names no class, not even the empty one, gets a default that comes later.
fn lack_class(claim: &Stored, cluster: &mut Cluster) {
    let name = class_name(claim);
    let default = default_class(cluster.store()).filter(|_| claim["spec"]["storageClassName"].is_null());
    if !name.is_empty() {
        cluster.warn(claim, "ProvisioningFailed", format_args!("storageclass.storage.k8s.io \"{name}\" not found"));
    } else if let Some(class) = default.cloned() {
        cluster.modify(&claim.key, |claim| claim["spec"]["storageClassName"] = class.name().into());
    } else {
        let message = "no persistent volumes available for this claim and no storage class is set";
        cluster.inform(claim, "FailedBinding", message);
    }
}
