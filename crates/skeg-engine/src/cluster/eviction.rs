//! Deleting a pod only if its disruption budget allows.

use skeg_model::Selector;

use super::{Cluster, DeleteOptions};
use crate::controllers::budget::Health;
use crate::controllers::conditions;
use crate::{Key, Kind, Phase, Reason, Refusal, Stored};

impl Cluster {
    pub fn evict(&mut self, pod: &Key, options: &DeleteOptions) -> Result<(), Refusal> {
        self.check_budget(&*self.get(pod)?)?;
        self.delete(pod, &DeleteOptions { dry_run: true, ..options.clone() })?;
        if !options.dry_run {
            self.mark_disrupted(pod, "EvictionByEvictionAPI", "Eviction API: evicting");
            self.delete(pod, &DeleteOptions { resource_version: None, ..options.clone() })?;
        }
        Ok(())
    }

    /// Records that a pod is about to be deleted through no fault of its own, which a Job's failure policy can tell.
    pub(crate) fn mark_disrupted(&mut self, pod: &Key, reason: &str, message: &str) {
        let now = self.now;
        self.modify(pod, |pod| {
            conditions::set(&mut pod["status"], "DisruptionTarget", true, (reason, message), now);
        });
    }

    fn check_budget(&self, pod: &Stored) -> Result<(), Refusal> {
        if !pod.is_active() || pod.pod.phase == Phase::Pending {
            return Ok(());
        }
        let mut covering = self.store.in_namespace(Kind::DISRUPTION_BUDGET, &pod.key.namespace).filter_map(|budget| {
            Some((budget, Selector::parse(&budget["spec"]["selector"]).filter(|it| it.matches(pod.labels()))?))
        });
        let Some((budget, selector)) = covering.next() else { return Ok(()) };
        if covering.next().is_some() {
            let why =
                "This pod has more than one PodDisruptionBudget, which the eviction subresource does not support.";
            return Err(Refusal::new(Reason::InternalError, why));
        }
        let pods = self.store.in_namespace(Kind::POD, &pod.key.namespace).filter(|it| selector.matches(it.labels()));
        let health = Health::of(budget, pods, self).unwrap_or_default();
        let spares_unready = budget["spec"]["unhealthyPodEvictionPolicy"] == "AlwaysAllow"
            || (health.desired > 0 && health.current >= health.desired);
        if health.allowed() > 0 || (spares_unready && !pod.is_ready()) {
            return Ok(());
        }
        Err(Refusal::new(Reason::TooManyRequests, "Cannot evict pod as it would violate the pod's disruption budget."))
    }
}
