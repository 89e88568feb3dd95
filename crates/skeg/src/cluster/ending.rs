//! The last words of a run.

use serde_json::json;
use skeg_deploy::{Conclusion, Ending, Error, Goal, Outcome, Plan, Recovery, Removal};

use super::Session;
use super::output::{BAD, GOOD, NOTABLE, line, say};
use super::progress::{Progress, seconds};
use crate::failure::Failure;
use crate::report::count;

impl Session {
    pub(super) fn conclude(
        &self,
        plan: &Plan,
        progress: Progress<'_>,
        concluded: Result<Conclusion, Error>,
    ) -> Result<(), Failure> {
        let (tally, elapsed) = progress.close();
        let concluded = self.check(concluded).unwrap_or(Conclusion::Failed(None));
        let (style, word, result) = match concluded {
            Conclusion::Succeeded => (GOOD, "Finished", Ok(())),
            Conclusion::Failed(_) | Conclusion::Stale => (BAD, "Failed", Err(Failure::Reported)),
            Conclusion::Interrupted => (NOTABLE, "Stopped", Err(Failure::Interrupted)),
        };
        let mut counts = tally.counts;
        let (goal, done, total) = if plan.draft.request.goal == Goal::Remove {
            let doomed = plan.leavers.iter().filter(|leaver| leaver.removal == Removal::Delete).count();
            ("deleted", counts.remove("deleted").unwrap_or(0), doomed)
        } else {
            ("ready", tally.ready, plan.draft.targets.len())
        };
        let counts: Vec<_> = counts.iter().map(|(what, number)| format!("{number} {what}")).collect();
        let counts = if counts.is_empty() { String::new() } else { format!(" ({})", counts.join(", ")) };
        say(&line(
            style,
            word,
            &format!(
                "{}{done} of {} {goal} in {}{counts}",
                if result.is_ok() { "" } else { "with " },
                count(total, "object"),
                seconds(elapsed)
            ),
        ));

        let mut record = json!({ "event": word.to_lowercase(), goal: done, "total": total });
        match concluded {
            Conclusion::Interrupted => say("What was done stays done. Run the command again to carry on.\n"),
            Conclusion::Failed(Some(recovery)) => {
                let (is_rolled_back, message) = describe(recovery);
                let mut earlier = plan.draft.history.iter().flat_map(|history| &history.revisions);
                let has_changed = !matches!(recovery, Recovery::FailingBefore | Recovery::NothingWritten);
                let can_return = !is_rolled_back && has_changed && earlier.any(|it| it.ending == Ending::Succeeded);
                say(&format!(
                    "{message}.{}\n",
                    if can_return { " `skeg rollback` goes back to an earlier revision." } else { "" }
                ));
                (record["rolled_back"], record["message"]) = (is_rolled_back.into(), message.into());
            }
            _ => {}
        }
        // The exit status is the rollout's, whether or not anyone still reads.
        _ = self.print_json(|| record);
        result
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
