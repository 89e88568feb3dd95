//! One step from the old version towards the new.

use super::{Rollout, available, size};
use crate::{Kind, Refusal};

impl Rollout<'_> {
    pub(super) fn recreate(&mut self) -> Result<(), Refusal> {
        for set in self.old.clone() {
            self.resize(&set, 0);
        }
        let store = self.cluster.store();
        if self.old.iter().flat_map(|set| store.controlled_by(set, Kind::POD)).any(|pod| !pod.pod.phase.has_ended()) {
            return Ok(());
        }
        match self.new.clone() {
            Some(new) => self.resize(&new, self.replicas),
            None => self.create_new_set(self.replicas)?,
        }
        Ok(())
    }

    /// Grows the new set if the surge allows it, and otherwise shrinks the old ones.
    pub(super) fn roll(&mut self) -> Result<(), Refusal> {
        let room = (self.replicas + self.max_surge - self.wanted()).max(0);
        let Some(new) = self.new.clone() else { return self.create_new_set(room.min(self.replicas)) };
        let grown = (size(&new) + room).min(self.replicas);
        if grown == size(&new) {
            self.shrink_old_sets(size(&new) - available(&new));
        } else {
            self.resize(&new, grown);
        }
        Ok(())
    }

    fn shrink_old_sets(&mut self, new_and_unavailable: i64) {
        let least_available = self.replicas - self.max_unavailable;
        // New pods that are not available use up the allowance, so a bad version stops the rollout.
        let mut allowance = self.wanted() - least_available - new_and_unavailable;
        if allowance <= 0 {
            return;
        }
        let mut spare = (self.total("availableReplicas") - least_available).max(0);
        for set in self.old.clone() {
            let unhealthy = (size(&set) - available(&set)).clamp(0, allowance);
            let healthy = (size(&set) - unhealthy).min(spare);
            allowance -= unhealthy;
            spare -= healthy;
            self.resize(&set, size(&set) - unhealthy - healthy);
        }
    }
}
