//! Runs a task once, and records what came of that.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;
use jiff::Timestamp;
use skeg_deploy::{Irreversible, Tenure};
use tokio_util::sync::CancellationToken;

use super::log::Log;
use super::resumption;
use crate::access::act_as;
use crate::record::{Item, Record};
use crate::server::Shared;
use crate::{Entry, EntryKind, Error, Id, Job, Order, Outcome, State, Task};

/// Those that a server did not live to end count too, since the task may be what kills it.
const MOST_ATTEMPTS: u32 = 10;
const LONGEST_PAUSE: Duration = Duration::from_mins(1);
const LONGEST_MESSAGE: usize = 1000;

pub(super) struct Attempt<'a> {
    pub shared: &'a Shared,
    pub id: &'a Id,
    pub tenure: Option<Tenure>,
    pub stop: CancellationToken,
}

#[derive(Clone)]
pub(super) enum Ending {
    Ran(Outcome),
    Skipped(Irreversible),
}

impl Attempt<'_> {
    pub(super) async fn run(&self) -> Result<(), Error> {
        let store = &self.shared.store;
        let Some(before) = store.index.get(self.id)?.and_then(|record| Some(record.task()?.attempts)) else {
            return Ok(());
        };
        let record = store.update(self.id, move |record| edit(record, before, begin)).await?;
        let is_ours = |task: &&Task| task.status.state == State::Running && task.attempts == before + 1;
        let Some((record, task)) = record.as_ref().and_then(|it| Some((it, it.task().filter(is_ours)?))) else {
            return Ok(());
        };
        let Task { status, action, namespace, release, attempts, .. } = task;
        let (user, action, attempt) = (&status.user, action.as_str(), *attempts);
        tracing::info!(task = self.id, user, action, namespace, release, attempt, "started");

        let log = Log::default();
        if attempt > 1 {
            let text =
                format!("{:>10} attempt {attempt}: {}\n", "Retrying", status.message.as_deref().unwrap_or_default());
            log.add(Entry::plain(EntryKind::Retry, text));
        }
        let work = AssertUnwindSafe(self.carry_out(record, task, &log)).catch_unwind();
        let ending = log.keep(self.shared, self.id, work).await.unwrap_or_else(|_| {
            Ending::Ran(Outcome::Failed("skeg met a fault of its own: see the server's log".to_owned()))
        });
        let record = store.update(self.id, move |record| edit(record, attempt, |task| end(task, &ending))).await?;
        if let Some(status) = record.as_deref().map(Record::status) {
            tracing::info!(task = self.id, state = status.state.as_str(), attempt, "ended");
            if status.state.is_finished() {
                self.shared.metrics.count_finished(status);
            } else {
                self.shared.metrics.retried.inc();
            }
        }
        Ok(())
    }

    /// The task's order, and the task that it takes back.
    async fn read(&self, task: &Task) -> Result<(Order, Option<Arc<Record>>), Error> {
        let store = &self.shared.store;
        let mut order = store.order(self.id).await?;
        if order.agreed.is_some() && resumption::has_planned(store, task).await? {
            order.agreed = None;
        }
        let find =
            |id: &Id| store.index.get(id)?.ok_or_else(|| Error::damaged(format!("the task {id}"), "it has gone"));
        Ok((order, task.undoes.as_ref().map(find).transpose()?))
    }

    async fn carry_out(&self, record: &Record, task: &Task, log: &Log) -> Ending {
        let (mut order, undone) = match self.read(task).await {
            Ok(both) => both,
            Err(error @ Error::Damaged { .. }) => return Ending::Ran(Outcome::Failed(error.to_string())),
            Err(error) => return Ending::Ran(Outcome::Setback(error.to_string())),
        };
        let tenure = self.tenure.clone();
        let api =
            act_as(&self.shared.client, record.identity.as_ref(), move || tenure.as_ref().is_none_or(Tenure::holds));
        if let Err(ending) = resumption::adjust(&api, task, undone.as_deref().and_then(Record::task), &mut order).await
        {
            return ending;
        }
        let mut author = super::author(format!("{} (task {})", task.status.user, self.id), &resumption::token(task));
        author.commit.clone_from(&order.commit);
        let (stop, log) = (self.stop.clone().cancelled_owned().boxed_local(), log.clone());
        Ending::Ran(
            self.shared.runner.run(Job { order, api, author, stop, log: Box::new(move |it| log.add(it)) }).await,
        )
    }
}

/// Another leader may have started the task since, and then it is no longer this one's to change.
fn edit(record: &mut Record, attempts: u32, edit: impl Fn(&mut Task)) {
    match &mut record.item {
        Item::Task(task) if task.attempts == attempts => edit(task),
        _ => {}
    }
}

fn begin(task: &mut Task) {
    let status = &mut task.status;
    if status.state == State::Running {
        status.message = Some("the server that ran it has gone".to_owned());
    }
    if status.cancelled_by.is_some() {
        status.end_as_cancelled();
    } else if task.attempts >= MOST_ATTEMPTS {
        status.end(State::Failed, given_up(status.message.as_deref().unwrap_or_default()));
    } else {
        status.start();
        (task.attempts, task.retry_at) = (task.attempts + 1, None);
    }
}

fn end(task: &mut Task, ending: &Ending) {
    let (status, brief) = (&mut task.status, |message: &str| format!("{message:.LONGEST_MESSAGE$}"));
    match ending {
        Ending::Skipped(why) => status.end(State::Skipped, why.to_string()),
        Ending::Ran(Outcome::Succeeded(message)) => status.end(State::Succeeded, brief(message)),
        Ending::Ran(Outcome::Failed(message)) => status.end(State::Failed, brief(message)),
        Ending::Ran(_) if status.cancelled_by.is_some() => status.end_as_cancelled(),
        Ending::Ran(Outcome::Setback(message)) if task.attempts >= MOST_ATTEMPTS => {
            status.end(State::Failed, given_up(&brief(message)));
        }
        Ending::Ran(Outcome::Setback(message)) => {
            (status.state, status.message) = (State::Queued, Some(brief(message)));
            task.retry_at = Some(Timestamp::now() + Duration::from_secs(1 << (task.attempts - 1)).min(LONGEST_PAUSE));
        }
        Ending::Ran(Outcome::Interrupted) => {
            (status.state, status.message) = (State::Queued, Some("the server that ran it was stopped".to_owned()));
        }
    }
}

fn given_up(last: &str) -> String {
    format!("given up after {MOST_ATTEMPTS} attempts: {last}")
}
