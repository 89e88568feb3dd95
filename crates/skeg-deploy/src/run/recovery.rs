//! What follows a deploy that failed.

use std::collections::BTreeSet;

use skeg_model::apply::Owned;
use skeg_model::{Manifest, Replace, Value, patch};

use super::{Conclusion, Run};
use crate::release::{Contents, Ending, Entry, Standing};
use crate::up::{End, Stage};
use crate::write::{Prepared, typed};
use crate::{
    Action, Consent, Draft, Error, Event, Fault, Goal, Outcome, Phase, Plan, Readiness, Removal, Request, Rollout,
    Target, readiness,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recovery {
    /// What the run changed was put back as it had been.
    Undone(Outcome),
    /// What the run found was broken too, so it went back to this revision.
    RolledBack(u32, Outcome),
    KeptAsAsked,
    /// There is nothing to go back to.
    FirstInstall,
    /// Nothing is known to be wrong, and the rollout may yet finish.
    OnlyTimedOut,
    /// The old version may not work with what the migration has done.
    Migrated,
    /// What failed is nothing that the run changed.
    FailingBefore,
    NothingWritten,
}

#[derive(Default)]
pub(super) struct Evidence {
    /// Manifests with a fault that waiting does not cure.
    faulty: BTreeSet<usize>,
}

impl Evidence {
    pub(super) fn see(&mut self, event: &Event) {
        use Fault::{CannotCreate, CannotStart, Crash, ImagePull, MissingConfig};
        match event {
            Event::Failed(it) if it.fault != Fault::TimedOut => _ = self.faulty.insert(it.manifest),
            Event::Warning(it)
                if matches!(it.fault, CannotCreate | CannotStart | Crash | ImagePull | MissingConfig) =>
            {
                self.faulty.insert(it.manifest);
            }
            Event::Ready { manifest } => _ = self.faulty.remove(manifest),
            _ => {}
        }
    }
}

impl Run<'_, '_> {
    pub(super) async fn recover(
        &mut self,
        plan: &Plan,
        rollout: &Rollout,
        evidence: &Evidence,
    ) -> Result<Option<Recovery>, Error> {
        let draft = &plan.draft;
        if draft.request.goal != Goal::Deploy {
            return Ok(None);
        }
        let faulty = || draft.targets.iter().zip(&draft.live).filter(|(it, _)| evidence.faulty.contains(&it.manifest));
        let was_broken = faulty().any(|(target, live)| {
            live.as_ref().is_some_and(|live| readiness(&target.id, &target.directives.wait, live) != Readiness::Ready)
        });
        let unsettled = draft.history.as_ref().filter(|it| was_broken && it.current().is_some_and(|it| !it.is_good()));
        let last_good = draft.history.as_ref().and_then(crate::History::last_good).map(|revision| revision.number);
        let was_migrated =
            draft.history.as_ref().zip(last_good).is_some_and(|(it, good)| it.migration_since(good).is_some());
        let was_there =
            draft.targets.iter().zip(&draft.live).any(|(it, live)| live.is_some() && it.id.kind != "Namespace");
        let has_written = draft.targets.iter().zip(&rollout.ends).any(|(target, end)| is_written(target, end));

        Ok(Some(match (unsettled, last_good) {
            _ if self.options.keeps_failed => Recovery::KeptAsAsked,
            _ if evidence.faulty.is_empty() => Recovery::OnlyTimedOut,
            _ if has_migrated(plan, rollout) => Recovery::Migrated,
            (Some(_), _) if was_migrated => Recovery::Migrated,
            (Some(_), Some(good)) => Recovery::RolledBack(good, self.roll_back(plan, good).await?),
            _ if !faulty().any(|(target, _)| target.action.writes()) && unsettled.is_none() => Recovery::FailingBefore,
            _ if !has_written && unsettled.is_none() => Recovery::NothingWritten,
            (_, None) if unsettled.is_some() || !was_there => Recovery::FirstInstall,
            _ if was_migrated => Recovery::Migrated,
            _ => Recovery::Undone(self.undo(plan, rollout).await?),
        }))
    }

    /// It restores what the run updated, and removes what it created.
    async fn undo(&mut self, plan: &Plan, rollout: &Rollout) -> Result<Outcome, Error> {
        let draft = &plan.draft;
        let (mut manifests, mut created) = (Vec::new(), Contents::default());
        for ((target, live), end) in draft.targets.iter().zip(&draft.live).zip(&rollout.ends) {
            match live {
                _ if !is_written(target, end) => {}
                Some(live) => manifests.extend(former(target, live, end)),
                None => {
                    created.manifests.push(target.to_manifest());
                    created.ledger.push(Entry { uid: end.uid.clone(), standing: Standing::Applied });
                }
            }
        }
        let namespace = draft.request.namespace.clone();
        let request = Request { goal: Goal::Undo, manifests, namespace, release: None, consent: Consent::default() };
        let undoing = Draft::read_with(self.api, request, created).await?.plan(self.api).await?;
        self.record_undoing(plan);
        // The undoing has no record of its own, and must leave that of the run alone.
        let outcome =
            Run { api: self.api, options: self.options, emit: self.emit, record: None }.restore(&undoing).await?;
        if outcome == Outcome::Succeeded {
            self.finish(Ending::Undone).await?;
        }
        Ok(outcome)
    }

    async fn roll_back(&mut self, plan: &Plan, revision: u32) -> Result<Outcome, Error> {
        self.finish(Ending::Failed).await?;
        let (goal, consent) = (Goal::Rollback(Some(revision)), Consent::default());
        let request = Request { goal, manifests: Vec::new(), consent, ..plan.draft.request.clone() };
        let mut rollback = Draft::read(self.api, request).await?.plan(self.api).await?;
        rollback.obstacles.retain(|obstacle| obstacle.object.is_none());
        for leaver in rollback.leavers.iter_mut().filter(|leaver| leaver.removal == Removal::Delete) {
            leaver.removal = Removal::Unasked;
        }
        if !rollback.is_blocked() {
            self.record_intent(&rollback).await?;
        }
        self.restore(&rollback).await
    }

    async fn restore(&mut self, plan: &Plan) -> Result<Outcome, Error> {
        let objects = plan.draft.request.manifests.iter().map(|manifest| manifest.object.id()).collect();
        (self.emit)(Event::Phase { phase: Phase::Restore, objects });
        if !plan.problems.is_empty() {
            plan.problems.iter().cloned().map(Event::Failed).for_each(&mut *self.emit);
            return Ok(Outcome::Failed);
        }
        let concluded = Box::pin(self.act(plan)).await?;
        Ok(if concluded == Conclusion::Succeeded { Outcome::Succeeded } else { Outcome::Failed })
    }
}

pub(super) fn has_migrated(plan: &Plan, rollout: &Rollout) -> bool {
    let mut ends = plan.draft.targets.iter().zip(&rollout.ends);
    ends.any(|(it, end)| {
        it.directives.is_migration && matches!(it.action, Action::Create | Action::Replace) && end.uid.is_some()
    })
}

/// A replacement that failed may have got as far as deleting.
fn is_written(target: &Target, end: &End) -> bool {
    target.action.writes() && (end.uid.is_some() || (target.action == Action::Replace && end.stage == Stage::Failed))
}

/// The manifest that brings `live` back: its values for each field that skeg owned before the run or after it.
fn former(target: &Target, live: &Value, end: &End) -> Option<Manifest> {
    let prepared = Prepared::new(target, live);
    let mut owned = Value::Null;
    for fields in [prepared.owned().0, &end.owned].into_iter().filter(|fields| !fields.is_null()) {
        patch::merge(&mut owned, fields);
    }
    owned.as_map()?;
    let mut object = typed(&target.object, &Owned(&owned).select(live));
    object["metadata"]["name"] = (&target.id.name).into();
    if !target.id.namespace.is_empty() {
        object["metadata"]["namespace"] = (&target.id.namespace).into();
    }
    let mut directives = target.directives.clone();
    directives.replace = if target.action == Action::Replace { Replace::IfNeeded } else { Replace::Never };
    directives.needs.clear();
    Some(Manifest { object, directives })
}
