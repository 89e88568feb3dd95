//! Prunes, or takes a release down.

use super::Run;
use crate::down::down;
use crate::{Error, Event, Order, Outcome, Phase, Plan, Removal, Target};

impl Run<'_, '_> {
    pub(super) async fn remove(&mut self, plan: &Plan) -> Result<Outcome, Error> {
        if plan.leavers.is_empty() {
            return Ok(Outcome::Succeeded);
        }
        (self.emit)(Event::Phase {
            phase: Phase::Remove,
            objects: plan.leavers.iter().map(|it| it.id.clone()).collect(),
        });
        for (manifest, leaver) in plan.leavers.iter().enumerate() {
            if let Some(message) = leaver.removal.reason_to_keep() {
                (self.emit)(Event::Kept { manifest, message });
            }
            if leaver.removal.ends_membership() {
                self.record_gone(manifest);
            }
        }
        self.delete(plan, |target| !is_home(plan, target)).await
    }

    /// The namespace that holds the lock goes only once that has been given up.
    pub(super) async fn remove_home(&mut self, plan: &Plan) -> Result<Outcome, Error> {
        self.delete(plan, |target| is_home(plan, target)).await
    }

    async fn delete(&mut self, plan: &Plan, is_due: impl Fn(&Target) -> bool) -> Result<Outcome, Error> {
        let targets = &plan.draft.departure.targets;
        let is_doomed = |target: &Target| plan.leavers[target.manifest].removal == Removal::Delete && is_due(target);
        let live = targets.iter().zip(&plan.draft.departure.live);
        let doomed: Vec<_> = live.map(|(target, live)| live.clone().filter(|_| is_doomed(target))).collect();
        if doomed.iter().all(Option::is_none) {
            return Ok(Outcome::Succeeded);
        }
        let (api, order, timeout) =
            (self.api, Order::new(targets).0.for_removal(targets), self.options.rollout.timeout);
        let mut emit = |event| {
            if let Event::Deleted { manifest } = event {
                self.record_gone(manifest);
            }
            (self.emit)(event);
        };
        Ok(down(api, targets, &order, &doomed, timeout, &mut emit).await?)
    }
}

fn is_home(plan: &Plan, target: &Target) -> bool {
    plan.draft.release().is_some_and(|release| target.is_home_of(release))
}
