//! The next steps of a batch, from the states of its tasks.

use std::collections::HashMap;
use std::sync::Arc;

use super::chores::Chore;
use super::schedule::{Agenda, Candidate, Scene};
use crate::record::Record;
use crate::{Batch, OnFailure, State, Task};

impl Scene<'_> {
    /// Returns its tasks that may start, and adds all else to `agenda`.
    pub(super) fn advance(&self, head: &Arc<Record>, agenda: &mut Agenda) -> Vec<Candidate> {
        let Some(batch) = head.batch() else { return Vec::new() };
        let Batch { status, .. } = batch;
        if status.cancelled_by.is_none() && !head.lanes.iter().any(|lane| self.backlog.has_turn(&status.id, lane)) {
            return Vec::new();
        }
        let records: Vec<_> =
            batch.tasks.iter().filter_map(|id| self.backlog.get(id).cloned().or_else(|| (self.stored)(id))).collect();
        let tasks: Vec<_> = records.iter().filter_map(|record| record.task()).collect();
        let states: HashMap<_, _> = tasks.iter().map(|task| (&task.status.id, task.status.state)).collect();
        let has_failed = tasks.len() < batch.tasks.len()
            || tasks.iter().any(|task| matches!(task.status.state, State::Failed | State::Cancelled));
        if states.values().all(|state| state.is_finished()) {
            agenda.chores.push(conclusion(head, batch, &records, has_failed));
            return Vec::new();
        }

        // One that has started keeps its place until it ends, through retries too.
        let has_begun = |task: &Task| task.attempts > 0 || self.active.contains(&task.status.id);
        let begun = tasks.iter().filter(|task| !task.status.state.is_finished() && has_begun(task)).count();
        if begun > 0 && status.state == State::Queued {
            agenda.chores.push(Chore::Begin(status.id.clone()));
        }
        let (mut room, mut candidates) = ((batch.parallel as usize).saturating_sub(begun), Vec::new());
        for (record, task) in records.iter().zip(&tasks).filter(|(record, _)| !record.is_finished()) {
            let id = || task.status.id.clone();
            let mut needs = task.needs.iter().map(|need| states.get(need).copied().unwrap_or(State::Failed));
            let is_member = task.undoes.is_none();
            if let Some(user) = status.cancelled_by.as_ref().filter(|_| task.status.cancelled_by.is_none()) {
                agenda.chores.push(Chore::Cancel(id(), user.clone()));
                continue;
            } else if has_begun(task) {
                // It goes on.
            } else if is_member && needs.clone().any(|it| it.is_finished() && it != State::Succeeded) {
                agenda.chores.push(Chore::Skip(id(), "a release that it needs did not succeed"));
                continue;
            } else if is_member && has_failed && batch.on_failure != OnFailure::Continue {
                agenda.chores.push(Chore::Skip(id(), "another release of its batch did not succeed"));
                continue;
            } else if room > 0 && needs.all(State::is_finished) && self.backlog.has_turn(&status.id, &task.lane()) {
                room -= 1;
            } else {
                continue;
            }
            if self.is_due(task, agenda) {
                candidates.push(Candidate { task: Arc::clone(record), head: Arc::clone(head) });
            }
        }
        candidates
    }
}

/// For a batch whose tasks have all finished.
fn conclusion(head: &Arc<Record>, batch: &Batch, tasks: &[Arc<Record>], has_failed: bool) -> Chore {
    let is_undo = |record: &Arc<Record>| record.task().is_some_and(|task| task.undoes.is_some());
    let (undos, members): (Vec<_>, Vec<_>) = tasks.iter().cloned().partition(is_undo);
    let succeeded = |tasks: &[Arc<Record>]| -> Vec<_> {
        tasks.iter().filter(|task| task.status().state == State::Succeeded).cloned().collect()
    };
    let (done, is_cancelled) = (succeeded(&members), batch.status.cancelled_by.is_some());
    if has_failed && !is_cancelled && batch.on_failure == OnFailure::RollBack && undos.is_empty() && !done.is_empty() {
        return Chore::RollBack(Arc::clone(head), done);
    }
    let state = match has_failed {
        false => State::Succeeded,
        true if is_cancelled => State::Cancelled,
        true => State::Failed,
    };
    let undone = (!undos.is_empty()).then(|| format!(", and {} of those rolled back", succeeded(&undos).len()));
    let message =
        format!("{} of {} succeeded{}", done.len(), batch.tasks.len() - undos.len(), undone.unwrap_or_default());
    Chore::End(batch.status.id.clone(), state, message)
}
