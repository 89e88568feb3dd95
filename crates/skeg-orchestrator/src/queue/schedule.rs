//! What the leader should do now. It only reads.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::Arc;

use jiff::Timestamp;

use super::chores::Chore;
use crate::record::Record;
use crate::store::Backlog;
use crate::{Id, State, Task};

const SUSPECT_AFTER: u32 = 3;

pub(super) struct Scene<'a> {
    pub backlog: &'a Backlog,
    /// Finds what has finished.
    pub stored: &'a dyn Fn(&str) -> Option<Arc<Record>>,
    /// The tasks that this leader is running. One that only the store calls running was left by another.
    pub active: HashSet<&'a Id>,
    pub now: Timestamp,
}

#[derive(Default)]
pub(super) struct Agenda {
    pub start: Vec<Id>,
    pub chores: Vec<Chore>,
    /// When the next retry is due.
    pub wake: Option<Timestamp>,
}

/// A task that may start, with the task or batch in whose turn it goes.
pub(super) struct Candidate {
    pub task: Arc<Record>,
    pub head: Arc<Record>,
}

impl Scene<'_> {
    /// There is room for that many more attempts.
    pub(super) fn agenda(&self, room: usize) -> Agenda {
        let mut agenda = Agenda::default();
        let mut candidates: Vec<_> = self.backlog.batches().flat_map(|it| self.advance(it, &mut agenda)).collect();
        if room == 0 {
            return agenda;
        }
        for head in self.backlog.heads() {
            if head.task().is_some_and(|task| self.is_due(task, &mut agenda)) {
                candidates.push(Candidate { task: Arc::clone(head), head: Arc::clone(head) });
            }
        }
        // What is cut short again and again may be what kills the server. One at a time, it takes no other with it.
        let is_suspect = |record: &Record| {
            record.task().is_some_and(|task| task.status.state == State::Running && task.attempts >= SUSPECT_AFTER)
        };
        let mut has_suspect = self.active.iter().filter_map(|id| self.backlog.get(id)).any(|it| is_suspect(it));
        candidates.retain(|it| !is_suspect(&it.task) || !std::mem::replace(&mut has_suspect, true));
        if candidates.len() > room {
            candidates.sort_by_cached_key(|candidate| self.rank(candidate));
        }
        agenda.start = candidates.iter().take(room).map(|candidate| candidate.task.id().clone()).collect();
        agenda
    }

    pub(super) fn is_due(&self, task: &Task, agenda: &mut Agenda) -> bool {
        let later = task.retry_at.filter(|&time| time > self.now);
        agenda.wake = agenda.wake.into_iter().chain(later).min();
        later.is_none() && !self.active.contains(&task.status.id)
    }

    /// The least goes first. What was left running holds the lock of its release, so that is resumed before all else.
    fn rank(&self, Candidate { task, head }: &Candidate) -> (bool, Reverse<i32>, u64) {
        let behind = head.lanes.iter().filter_map(|lane| self.backlog.priority_behind(lane));
        (task.status().state != State::Running, Reverse(behind.fold(task.priority, i32::max)), head.turn)
    }
}
