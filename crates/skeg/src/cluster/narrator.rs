//! The deployer's events and its conclusion, as notices that stand by themselves.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Instant;

use skeg_deploy::{Conclusion, Error, Event, Goal, Outcome, Phase, Plan, Recovery, Removal};
use skeg_diagnostic::{Severity, abridge};
use skeg_model::ObjectId;

use super::notice::{Aftermath, End, Ending, Notice};
use super::plan::Subject;
use super::{Session, Subjects};
use crate::failure::Failure;

const LISTED: usize = 5;

/// It ignores a reader that has gone away, which is no reason to leave a rollout half done or to change its status.
pub(super) struct Narrator<'a> {
    session: &'a Session<'a>,
    plan: &'a Plan,
    subjects: Subjects,
    ids: BTreeMap<usize, ObjectId>,
    /// What a rollback has left as it was. None until one begins.
    unrestored: Option<Vec<String>>,
    start: Instant,
}

impl Session<'_> {
    pub(super) fn hear_of_lock(&self, event: &Event) {
        if let Event::Locked { holder } = event {
            _ = self.notify(&Notice::Locked { holder: self.bundle.redactor().redact(holder).into_owned() });
        }
    }
}

impl<'a> Narrator<'a> {
    pub(super) fn begin(session: &'a Session<'a>, plan: &'a Plan) -> Self {
        let targets = &plan.draft.targets;
        _ = session.notify(&Notice::Began { objects: targets.len() });
        let ids = targets.iter().map(|target| (target.manifest, target.id.clone())).collect();
        Self { session, plan, subjects: Subjects::of(&plan.draft), ids, unrestored: None, start: Instant::now() }
    }

    pub(super) fn tell(&mut self, mut event: Event) {
        let (session, bundle) = (self.session, self.session.bundle);
        match (&event, &mut self.unrestored) {
            (Event::Phase { phase: Phase::Restore, .. }, _) => self.unrestored = Some(Vec::new()),
            (Event::Kept { manifest, .. }, Some(names)) => names.push(session.name(&self.ids[manifest])),
            _ => {}
        }
        let notice = match &mut event {
            Event::Locked { .. } => return session.hear_of_lock(&event),
            Event::Phase { phase, objects } => {
                self.ids = objects.iter().cloned().enumerate().collect();
                self.subjects = Subjects::Stored(objects.clone());
                Notice::Phase { phase: *phase, objects: objects.len() }
            }
            Event::Warning(problem) => {
                Notice::Finding { finding: self.subjects.complaint(problem, Severity::Warning, bundle) }
            }
            Event::Failed(problem) => {
                let finding = self.subjects.complaint(problem, Severity::Error, bundle);
                Notice::GaveUp { manifest: problem.manifest, finding }
            }
            Event::Waiting { manifest, message } | Event::Kept { manifest, message } => {
                *message = bundle.redactor().redact(message).into_owned();
                self.step(*manifest, event)
            }
            Event::Unstuck { manifest, pod } => {
                *pod = bundle.redact_name(pod);
                self.step(*manifest, event)
            }
            Event::Applied { manifest, .. }
            | Event::Ready { manifest }
            | Event::Deleted { manifest }
            | Event::Skipped { manifest } => self.step(*manifest, event),
        };
        _ = session.notify(&notice);
    }

    pub(super) fn conclude(self, concluded: &Result<Conclusion, Error>) -> Result<(), Failure> {
        let (end, result) = match concluded {
            Ok(Conclusion::Succeeded) => (End::Finished, Ok(())),
            Ok(Conclusion::Failed(_) | Conclusion::Stale) | Err(_) => (End::Failed, Err(Failure::Reported)),
            Ok(Conclusion::Interrupted) => (End::Stopped, Err(Failure::Interrupted)),
        };
        let Plan { draft, leavers, .. } = self.plan;
        let is_removal = draft.request.goal == Goal::Remove;
        let doomed = leavers.iter().filter(|leaver| leaver.removal == Removal::Delete);
        let ending = Ending {
            result: end,
            is_removal,
            objects: if is_removal { doomed.count() } else { draft.targets.len() },
            at: self.now(),
            fault: concluded.as_ref().err().map(|error| self.session.explain(error)),
            aftermath: match concluded {
                Ok(Conclusion::Failed(Some(recovery))) => Some(self.aftermath(*recovery)),
                _ => None,
            },
        };
        _ = self.session.notify(&Notice::Ended { ending });
        result
    }

    fn step(&self, manifest: usize, event: Event) -> Notice {
        Notice::Step { subject: Subject::new(self.session, &self.ids[&manifest]), event, at: self.now() }
    }

    fn aftermath(&self, recovery: Recovery) -> Aftermath {
        let (is_rolled_back, mut message) = describe(recovery);
        if let Some(names) = self.unrestored.as_ref().filter(|names| is_rolled_back && !names.is_empty()) {
            message = format!("{message}, except for {}", abridge(names, LISTED));
        }
        let versions = self.plan.draft.targets.iter().zip(&self.plan.draft.live);
        let images: BTreeSet<_> =
            versions.flat_map(|(it, live)| super::images::changed(&it.object, live.as_ref())).collect();
        if is_rolled_back && !images.is_empty() {
            let names = self.session.clean(&abridge(images, LISTED));
            message = format!("{message}. Local images do not go back: new pods run the newest {names}");
        }
        let mut earlier = self.plan.draft.history.iter().flat_map(|history| &history.revisions);
        let has_changed = !matches!(recovery, Recovery::FailingBefore | Recovery::NothingWritten);
        let has_way_back =
            !is_rolled_back && has_changed && earlier.any(|it| it.ending == skeg_deploy::Ending::Succeeded);
        Aftermath { is_rolled_back, message, has_way_back }
    }

    fn now(&self) -> u64 {
        self.start.elapsed().as_millis().try_into().unwrap_or(u64::MAX)
    }
}

/// Whether the failure was rolled back, and what to say of that.
fn describe(recovery: Recovery) -> (bool, String) {
    let reason = match recovery {
        Recovery::Undone(Outcome::Succeeded) => return (true, "Rolled back to what was there before".to_owned()),
        Recovery::RolledBack(revision, Outcome::Succeeded) => {
            return (true, format!("Rolled back to revision {revision}"));
        }
        Recovery::Undone(Outcome::Failed) | Recovery::RolledBack(_, Outcome::Failed) => {
            return (false, "Rolling back failed too; `skeg status` shows how things stand".to_owned());
        }
        Recovery::KeptAsAsked => "--keep-failed was given",
        Recovery::FirstInstall => "this is a first install, with nothing to go back to",
        Recovery::OnlyTimedOut => "it only timed out, and may yet finish",
        Recovery::Migrated => "a migration has run, which the old version may not work with",
        Recovery::FailingBefore => "this run did not change what is failing",
        Recovery::NothingWritten => "nothing was changed",
    };
    (false, format!("Not rolled back: {reason}"))
}
