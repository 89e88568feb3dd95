//! A change of `replicas`. In the middle of a rollout it is shared among the versions in proportion to their sizes.

use skeg_model::Value;

use super::{Rollout, available, size};
use crate::{Entry, Stored};

/// What the Deployment asked for when the set was last sized, without and with its surge.
pub(super) const DESIRED: &str = "deployment.kubernetes.io/desired-replicas";
pub(super) const MAX: &str = "deployment.kubernetes.io/max-replicas";

impl Rollout<'_> {
    pub(super) fn was_rescaled(&self) -> bool {
        self.sets().any(|set| size(set) > 0 && noted(set, DESIRED).is_some_and(|desired| desired != self.replicas))
    }

    pub(super) fn rescale(&mut self) {
        let active: Vec<_> = self.sets().filter(|set| size(set) > 0).cloned().collect();
        let is_saturated =
            |set: &Entry| [Some(size(set)), Some(available(set)), noted(set, DESIRED)] == [Some(self.replicas); 3];
        if active.len() <= 1 {
            if let Some(only) = active.first().or(self.sets().last()).cloned() {
                self.resize(&only, self.replicas);
            }
        } else if self.new.as_ref().is_some_and(is_saturated) {
            self.old.clone().iter().for_each(|set| self.resize(set, 0));
        } else if self.deployment["spec"]["strategy"]["type"] != "Recreate" {
            self.share_out(active);
        }
    }

    pub(super) fn resize(&mut self, set: &Stored, replicas: i64) {
        if size(set) == 0 && replicas == 0 {
            return;
        }
        let sizes = self.size_annotations();
        let change = |set: &mut Value| {
            set["spec"]["replicas"] = replicas.into();
            for (key, size) in sizes {
                set["metadata"]["annotations"][key] = size;
            }
        };
        let resized = self.cluster.modify(&set.key, change);
        if let Some((slot, resized)) =
            self.old.iter_mut().chain(&mut self.new).find(|it| it.uid == set.uid).zip(resized)
        {
            *slot = resized;
        }
        if replicas != size(set) {
            let (way, name, from) = (if replicas > size(set) { "up" } else { "down" }, &set.key.name, size(set));
            let message = format_args!("Scaled {way} replica set {name} from {from} to {replicas}");
            self.cluster.inform(&self.deployment, "ScalingReplicaSet", message);
        }
    }

    pub(super) fn size_annotations(&self) -> [(&'static str, Value); 2] {
        [(DESIRED, self.replicas), (MAX, self.replicas + self.max_surge)]
            .map(|(key, size)| (key, size.to_string().into()))
    }

    /// `active` is oldest first.
    fn share_out(&mut self, mut active: Vec<Entry>) {
        let allowed = if self.replicas > 0 { self.replicas + self.max_surge } else { 0 };
        let mut left = allowed - self.wanted();
        // The largest goes first. Of equals, the newer grows first and the older shrinks first.
        if left > 0 {
            active.reverse();
        }
        active.sort_by_key(|set| -size(set));
        let mut sizes = Vec::new();
        for set in &active {
            let before = noted(set, MAX).filter(|max| *max > 0).unwrap_or(self.total("replicas").max(1));
            let share = size(set).saturating_mul(allowed).saturating_add(before / 2) / before - size(set);
            let share = match left {
                0 => 0,
                1.. => share.min(left),
                _ => share.max(left),
            };
            left -= share;
            sizes.push(size(set) + share);
        }
        sizes[0] = (sizes[0] + left).max(0);
        active.iter().zip(sizes).for_each(|(set, replicas)| self.resize(set, replicas));
    }
}

pub(super) fn noted(set: &Stored, annotation: &str) -> Option<i64> {
    set.annotation(annotation)?.parse().ok()
}
