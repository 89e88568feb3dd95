//! A volume's phase, and what becomes of it when its claim is gone.

use super::binding::is_free;
use super::provisioning::PROVISIONED_BY;
use super::{claim_key, lift_protection, volume_of};
use crate::controllers::Controller;
use crate::queue::{Next, Queue};
use crate::{Change, Cluster, Key, Kind};

#[derive(Clone, Debug, Default)]
pub(crate) struct Volumes;

impl Controller for Volumes {
    fn observe(&mut self, change: &Change, cluster: &Cluster, queue: &mut Queue) {
        let entry = change.entry();
        match (entry.key.kind, change) {
            (Kind::VOLUME, _) => queue.push(entry.key.clone()),
            (Kind::CLAIM, Change::Deleted(_)) => {
                queue.extend(volume_of(entry, cluster.store()).map(|it| it.key.clone()));
            }
            _ => {}
        }
    }

    fn reconcile(&mut self, key: &Key, cluster: &mut Cluster) -> Next {
        let Ok(volume) = cluster.get(key) else { return Next::OnChange };
        let claim = claim_key(&volume).and_then(|claim| cluster.store().get(&claim));
        if claim.is_some_and(|claim| volume["spec"]["claimRef"]["uid"] == claim.uid.as_str()) {
            return Next::OnChange;
        }
        if volume.is_terminating {
            lift_protection(key, super::VOLUME_PROTECTION, cluster);
            return Next::OnChange;
        }
        let is_doomed = !is_free(&volume) && volume["spec"]["persistentVolumeReclaimPolicy"] == "Delete";
        if is_doomed && volume["metadata"]["annotations"].get(PROVISIONED_BY).is_some() {
            cluster.discard(key);
        } else {
            // Nothing knows how to delete a volume that no provisioner made.
            let taken = if is_doomed { "Failed" } else { "Released" };
            let phase = if is_free(&volume) { "Available" } else { taken };
            cluster.modify(key, |volume| volume["status"]["phase"] = phase.into());
        }
        Next::OnChange
    }
}
