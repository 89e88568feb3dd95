//! The leader's changes to records that it is not running. Each is safe to repeat.

use std::sync::Arc;
use std::time::Duration;

use futures::future::{join_all, try_join_all};
use tokio::time::{sleep, timeout};

use super::PAUSE_AFTER_ERROR;
use crate::record::{Item, Record, Submission, child_id};
use crate::server::Shared;
use crate::store::Store;
use crate::{Action, Error, Id, Order, State, Status, Task};

/// No member has an empty name.
const UNDO: &str = "";
/// No task starts while chores are done.
const PATIENCE: Duration = Duration::from_secs(10);

pub(super) enum Chore {
    /// Marks a batch as running.
    Begin(Id),
    Skip(Id, &'static str),
    /// In the name of this user.
    Cancel(Id, String),
    /// Adds tasks to a batch that take these members back.
    RollBack(Arc<Record>, Vec<Arc<Record>>),
    End(Id, State, String),
}

pub(super) async fn run(shared: &Shared, chores: Vec<Chore>) {
    // Whatever fails is still to do at the next look.
    let outcomes = timeout(PATIENCE, join_all(chores.into_iter().map(|chore| chore.run(&shared.store)))).await;
    if let Some(error) = outcomes.into_iter().flatten().find_map(Result::err) {
        tracing::error!(%error, "cannot move a batch on");
        sleep(PAUSE_AFTER_ERROR).await;
    }
}

/// Tells those who follow a queue in memory that it is about to be lost.
pub(super) async fn give_up(shared: &Shared) {
    let message = "the server stopped first, and keeps its queue only in memory";
    let chores = {
        let backlog = shared.store.index.backlog();
        let end = |record: &Arc<Record>| Chore::End(record.id().clone(), State::Failed, message.to_owned());
        backlog.tasks().chain(backlog.batches()).map(end).collect()
    };
    run(shared, chores).await;
}

impl Chore {
    async fn run(self, store: &Store) -> Result<(), Error> {
        match self {
            Self::Begin(id) => store.update(&id, |record| record.status_mut().start()).await,
            Self::Skip(id, why) => store.update(&id, move |it| it.status_mut().end(State::Skipped, why)).await,
            Self::Cancel(id, user) => store.update(&id, move |record| record.cancel(&user)).await,
            Self::End(id, state, message) => {
                // Tasks that were to roll it back may have been made, and never added to it.
                let is_stray = |it: &&Arc<Record>| {
                    it.task().is_some_and(|it| it.undoes.is_some() && it.batch.as_ref() == Some(&id))
                };
                let strays: Vec<_> = store.index.backlog().tasks().filter(is_stray).cloned().collect();
                let skip = |record: &mut Record| record.status_mut().end(State::Skipped, "its batch has ended");
                try_join_all(strays.iter().map(|stray| store.update(stray.id(), skip))).await?;
                store.update(&id, move |record| record.status_mut().end(state, &message)).await
            }
            Self::RollBack(batch, members) => {
                let undos: Vec<_> = members.iter().rev().filter_map(|member| undo(member, &members)).collect();
                let ids: Vec<_> = undos.iter().map(|undo| undo.record.id().clone()).collect();
                store.create(undos).await?;
                let enlist = move |record: &mut Record| match &mut record.item {
                    Item::Batch(batch) if !batch.tasks.ends_with(&ids) => batch.tasks.extend_from_slice(&ids),
                    _ => {}
                };
                store.update(batch.id(), enlist).await
            }
        }
        .map(drop)
    }
}

/// It waits for the undoing of all that needed `member`.
fn undo(record: &Record, members: &[Arc<Record>]) -> Option<Submission> {
    let member = record.task()?;
    let mut order = Order::new(Action::Rollback, member.namespace.clone(), member.release.clone());
    (order.priority, order.timeout_seconds) = (member.priority, member.timeout_seconds);
    (order.consent.force_conflicts, order.consent.replace) = (record.forces_conflicts, record.replaces);
    let dependents =
        members.iter().filter_map(|other| other.task()).filter(|other| other.needs.contains(&member.status.id));
    let task = Task {
        batch: member.batch.clone(),
        member: member.member.clone(),
        needs: dependents.map(|dependent| child_id(&dependent.status.id, UNDO)).collect(),
        undoes: Some(member.status.id.clone()),
        ..Task::new(Status::new(child_id(&member.status.id, UNDO), &member.status.user), &order)
    };
    Some(Submission::of_task(task, &order, record.identity.clone(), record.digest.clone()))
}
