//! From a draft to a plan.

use futures::{StreamExt, TryStreamExt, stream};
use rustc_hash::FxHashSet;
use skeg_model::Replace;
use skeg_model::apply::Match;

use super::excuse::Upcoming;
use super::verify::Verdict;
use super::{Action, Draft, Goal, Plan, Removal, Step, replacement};
use crate::api::{Api, is_terminating};
use crate::marks::AMENDED;
use crate::readiness::holds;
use crate::release::{Deed, Standing};
use crate::resolve::is_definition;
use crate::write::{Prepared, normal};
use crate::{Error, Fault, Problem};

/// Enough to keep the connection's requests busy, while few replies are held at once.
const VERIFIED_AT_ONCE: usize = 64;

impl Draft {
    /// It asks the server only about objects that may change.
    pub async fn plan(mut self, api: &Api) -> Result<Plan, Error> {
        let mut steps = vec![Step::default(); self.targets.len()];
        let mut refusals: Vec<Vec<Problem>> = vec![Vec::new(); self.targets.len()];
        if self.request.goal != Goal::Undo {
            for (position, step) in steps.iter_mut().enumerate() {
                refusals[position].extend(self.claim(position, step).err());
            }
            self.spare_replicas(api, &mut steps).await?;
            self.stamp_templates(&mut steps);
        }
        for (position, step) in steps.iter_mut().enumerate() {
            self.targets[position].directives.force_conflicts |= self.request.consent.force_conflicts;
            self.targets[position].action = self.intend(position, step);
            if self.targets[position].action.writes() {
                self.trespass(position, step);
            }
        }

        let (leavers, upcoming) = (self.leavers(), Upcoming::of(&self.targets));
        let doubtful: Vec<_> =
            (0..steps.len()).filter(|&it| self.targets[it].action.writes() && refusals[it].is_empty()).collect();
        let verdicts = stream::iter(doubtful).map(|position| self.verify(api, position, &upcoming));
        let (verdicts, mut obstacles, (lacking, rights)) = futures::try_join!(
            verdicts.buffer_unordered(VERIFIED_AT_ONCE).try_collect::<Vec<_>>(),
            self.try_removals(api, &leavers),
            self.check_rights(api, &leavers),
        )?;
        obstacles.extend(lacking);
        for Verdict { position, action, changes, unverified, notes, problems } in verdicts {
            let step = &mut steps[position];
            (self.targets[position].action, refusals[position]) = (action, problems);
            (step.changes, step.unverified) = (changes, unverified);
            step.notes.extend(notes);
        }

        let (mut problems, mut warnings) = (std::mem::take(&mut self.problems), std::mem::take(&mut self.warnings));
        for (problem, is_certain) in rights {
            if is_certain { problems.push(problem) } else { warnings.push(problem) }
        }
        let is_busy =
            self.targets.iter().any(|it| it.action.writes()) || leavers.iter().any(|it| it.removal == Removal::Delete);
        let mut forbidden = FxHashSet::default();
        for (position, (step, mut refusals)) in steps.iter_mut().zip(refusals).enumerate() {
            self.settle(position, step, &mut refusals, is_busy);
            // One missing right is said once, however many objects need it.
            let (resource, namespace) = (&self.targets[position].scope.resource, &self.targets[position].id.namespace);
            refusals
                .retain(|it| it.fault != Fault::Forbidden || forbidden.insert((resource.clone(), namespace.clone())));
            problems.extend(refusals);
        }
        self.targets.narrow(|target| target.action.writes());
        let notes = self.migration_note().into_iter().collect();
        Ok(Plan { draft: self, steps, leavers, problems, obstacles, warnings, notes })
    }

    /// Whether the history shows that the live object was made from this very manifest.
    pub(super) fn is_in_force(&self, position: usize) -> bool {
        self.known[position].as_ref().is_some_and(|known| known.is_in_force)
            && self.live[position].as_ref().is_some_and(|live| live["metadata"]["annotations"][AMENDED].is_null())
    }

    /// The action, as far as it is known without a request. An update may yet turn out to be any other.
    fn intend(&self, position: usize, step: &mut Step) -> Action {
        let target = &self.targets[position];
        let mut say = |action, note: &str| {
            step.notes.push(note.to_owned());
            action
        };
        let Some(live) = &self.live[position] else {
            let known = self.known[position].as_ref();
            let expires = target.expires();
            let has_run = |it: &super::Known| it.entry.standing == Standing::Ready && it.manifest == self.own[position];
            if expires && known.is_some_and(has_run) {
                return Action::Unchanged;
            }
            step.was_deleted = !expires && known.is_some_and(|known| known.entry.uid.is_some());
            return Action::Create;
        };
        if is_terminating(live) {
            return say(Action::Replace, "it is being deleted, and is created again once it has gone");
        }
        if target.is_job() && target.directives.replace >= Replace::OnChange && holds(live, "Failed") {
            return say(Action::Replace, "it failed the last time");
        }
        let prepared = Prepared::new(target, live);
        let closeness = if self.is_in_force(position) { Match::WithDefaults } else { Match::Exact };
        let is_applied = || prepared.owned().is_applied(&prepared.object, &normal(&prepared.object), live, closeness);
        if !prepared.needs_handover && is_applied() { Action::Unchanged } else { Action::Update }
    }

    /// The last word on a target. `is_busy` says whether the run changes anything.
    fn settle(&mut self, position: usize, step: &mut Step, refusals: &mut Vec<Problem>, is_busy: bool) {
        let (target, live, request) = (&mut self.targets[position], self.live[position].as_ref(), &self.request);
        if is_busy && target.action == Action::Unchanged && target.directives.replace == Replace::OnAnyChange {
            target.action = if live.is_some() { Action::Replace } else { Action::Create };
            step.notes.push("it is marked to be replaced on any change".to_owned());
        }
        let reason_to_keep = match target.action {
            _ if !request.goal.restores() => None,
            Action::Create | Action::Replace if target.is_job() => Some("going back runs no Job again".to_owned()),
            Action::Update
                if is_definition(&target.object) && !request.consent.restore_crds && !step.changes.is_empty() =>
            {
                Some("a CRD goes back only with `skeg rollback --restore-crds`".to_owned())
            }
            _ if request.goal != Goal::Undo && refusals.iter().any(|it| it.fault == Fault::Forbidden) => None,
            _ => refusals.first().map(|refusal| format!("it cannot go back: {}", refusal.message)),
        };
        if let Some(reason) = reason_to_keep {
            (target.action, *step) = (Action::Leave, Step { notes: vec![reason], ..Step::default() });
            refusals.clear();
        } else if let Some(live) = live.filter(|live| target.action == Action::Replace && !is_terminating(live)) {
            refusals.extend(replacement::objection(target, live, request.consent));
            step.notes.push(replacement::cost(target, live).to_owned());
        } else if target.action == Action::Unchanged {
            *step = Step::default();
        }
    }

    fn migration_note(&self) -> Option<String> {
        let Deed::Rollback(number) = self.deed else { return None };
        let migrated = self.history.as_ref()?.migration_since(number)?.number;
        Some(format!("revision {migrated} ran a migration, which this does not take back"))
    }
}
