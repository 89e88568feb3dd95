//! Which node each claim's volume is attached to.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use skeg_model::{Str, Value};

use super::Obstacle;
use crate::controllers::storage;
use crate::node::containers;
use crate::stored::shared;
use crate::{Key, Kind, Store, Stored};

/// Kinds of volume that a node mounts with no attaching.
const NEVER_ATTACHED: [&str; 6] = ["hostPath", "local", "nfs", "azureFile", "cephfs", "glusterfs"];

/// By claim: the names of the pods that hold it, each with its node.
#[derive(Clone, Debug, Default)]
pub(super) struct Attachments(FxHashMap<Key, BTreeMap<Str, Str>>);

impl Attachments {
    /// Attaches all of a pod's volumes to its node, or lists what is in the way, each with its event's reason.
    pub(super) fn attach(&mut self, pod: &Stored, store: &Store) -> Vec<(&'static str, Obstacle)> {
        let obstacles: Vec<_> = claims(pod).filter_map(|claim| self.obstacle(pod, claim, store)).collect();
        if obstacles.is_empty() {
            self.hold(pod);
        }
        obstacles
    }

    pub(super) fn hold(&mut self, pod: &Stored) {
        for claim in claims(pod) {
            self.0.entry(claim).or_default().insert(pod.key.name.clone(), pod.pod.node.clone());
        }
    }

    /// Returns the claims that no pod holds any more.
    pub(super) fn release(&mut self, pod: &Stored) -> Vec<Key> {
        let is_freed = |claim: &Key| {
            let Some(holders) = self.0.get_mut(claim) else { return false };
            holders.remove(&pod.key.name);
            holders.is_empty() && self.0.remove(claim).is_some()
        };
        claims(pod).filter(is_freed).collect()
    }

    fn obstacle(&self, pod: &Stored, claim: Key, store: &Store) -> Option<(&'static str, Obstacle)> {
        let Some(bound) = store.get(&claim).filter(|it| storage::is_bound(it)) else {
            let why = match store.get(&claim) {
                Some(_) => "PVC is not bound".to_owned(),
                None => {
                    format!("failed to fetch PVC from API server: persistentvolumeclaims \"{}\" not found", claim.name)
                }
            };
            let message = format!(
                "Unable to attach or mount volumes: error processing PVC {}/{}: {why}",
                claim.namespace, claim.name
            );
            return Some(("FailedMount", Obstacle { object: claim, message }));
        };
        let holders = self.0.get(&claim).filter(|holders| !holders.values().any(|node| *node == pod.pod.node))?;
        let name = bound["spec"]["volumeName"].text();
        let volume = storage::volume_of(bound, store).unwrap_or(bound);
        is_exclusive(&volume["spec"], store).then(|| {
            let users = holders.keys().map(Str::as_str).collect::<Vec<_>>().join(", ");
            let message = format!("Multi-Attach error for volume \"{name}\" Volume is already used by pod(s) {users}");
            ("FailedAttachVolume", Obstacle { object: claim, message })
        })
    }
}

/// A node sets up only the volumes that some container mounts.
pub fn in_use(pod: &Value) -> impl Iterator<Item = &Value> {
    let uses =
        || containers(pod).flat_map(|(it, _)| it["volumeMounts"].items().iter().chain(it["volumeDevices"].items()));
    pod["spec"]["volumes"].items().iter().filter(move |volume| uses().any(|it| it["name"] == volume["name"]))
}

fn claims(pod: &Stored) -> impl Iterator<Item = Key> {
    let names = in_use(pod).filter_map(|it| it["persistentVolumeClaim"]["claimName"].as_str());
    names.map(|name| pod.key.sibling(Kind::CLAIM, name))
}

/// Whether a volume serves one node at a time. A driver that is not declared attaches, as in Kubernetes.
fn is_exclusive(volume: &Value, store: &Store) -> bool {
    let driver = store.get(&Key::global(Kind::CSI_DRIVER, shared(&volume["csi"]["driver"])));
    !volume["accessModes"].items().iter().any(|mode| mode.text().ends_with("Many"))
        && NEVER_ATTACHED.iter().all(|source| volume[*source].is_null())
        && driver.is_none_or(|driver| driver["spec"]["attachRequired"].as_bool() != Some(false))
}
