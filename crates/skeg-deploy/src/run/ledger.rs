//! Keeps the record of a run in step with it. An unnamed run has none.

use super::Run;
use crate::api::uid;
use crate::release::{Contents, Ending, Entry, Record, Revision, Standing};
use crate::up::Stage;
use crate::{Action, Error, Plan, Rollout};

impl Run<'_, '_> {
    /// From here on, all that the run may create is in the inventory.
    pub(super) async fn record_intent(&mut self, plan: &Plan) -> Result<(), Error> {
        let (draft, author) = (&plan.draft, &self.options.author);
        let Some(history) = &draft.history else { return Ok(()) };
        let own = draft.targets.iter().zip(&draft.live).zip(&draft.known).map(|((target, live), known)| Entry {
            uid: live.as_ref().filter(|_| target.action != Action::Replace).map(|live| uid(live).into()),
            standing: match (target.action, live) {
                // A Job that has run, and has outlived its time to live.
                (Action::Unchanged, None) => Standing::Ready,
                // The run may end before its turn, and must not forget that a Job has run.
                (Action::Unchanged, Some(_)) => {
                    known.as_ref().filter(|it| it.is_in_force).map_or(Standing::Applied, |it| it.entry.standing)
                }
                _ => Standing::Unknown,
            },
        });
        let contents = Contents {
            manifests: [&draft.own[..], &draft.departure.manifests].concat(),
            own: draft.own.len(),
            ledger: own.chain(draft.departure.entries.iter().cloned()).collect(),
        };
        let revision = Revision {
            number: history.revisions.last().map_or(1, |last| last.number.saturating_add(1)),
            deed: draft.deed,
            ending: Ending::Unfinished,
            author: author.name.clone(),
            user: draft.user.clone(),
            commit: author.commit.clone(),
            started: author.now(),
            finished: None,
            objects: contents.own,
            migrates: draft.targets.iter().any(|target| target.directives.is_migration && target.action.writes()),
            token: author.token.clone(),
            parts: 0,
        };
        self.record = Some(Record::begin(self.api, history, revision, contents).await?);
        Ok(())
    }

    pub(super) fn record_rollout(&mut self, plan: &Plan, rollout: &Rollout) {
        let Some(record) = &mut self.record else { return };
        record.revision.migrates = super::recovery::has_migrated(plan, rollout);
        for ((target, end), entry) in plan.draft.targets.iter().zip(&rollout.ends).zip(&mut record.ledger) {
            if end.uid.is_some() && target.action != Action::Leave {
                let standing = if end.stage == Stage::Ready { Standing::Ready } else { Standing::Applied };
                *entry = Entry { uid: end.uid.clone(), standing };
            }
        }
    }

    /// An undoing may get any part of the way, and gives a new UID to what it replaces.
    pub(super) fn record_undoing(&mut self, plan: &Plan) {
        let entries = self.record.iter_mut().flat_map(|record| &mut record.ledger);
        for (target, entry) in plan.draft.targets.iter().zip(entries).filter(|(target, _)| target.action.writes()) {
            entry.standing = Standing::Unknown;
            entry.uid.take_if(|_| target.action == Action::Replace);
        }
    }

    pub(super) fn record_gone(&mut self, leaver: usize) {
        if let Some(record) = &mut self.record {
            record.ledger[record.revision.objects + leaver].standing = Standing::Gone;
        }
    }

    /// Does nothing if the record has its ending already.
    pub(super) async fn finish(&mut self, ending: Ending) -> Result<(), Error> {
        match self.record.take() {
            Some(record) => record.finish(self.api, ending, &self.options.author).await,
            None => Ok(()),
        }
    }
}
