//! The leader's work: it starts each task when its turn comes, and moves batches on.

mod attempt;
mod batches;
mod chores;
mod log;
mod resumption;
mod schedule;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use skeg_deploy::{Api, Author, Lock, Tenure};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, sleep_until, timeout};
use tokio_util::sync::CancellationToken;

use self::attempt::Attempt;
use self::schedule::{Agenda, Scene};
use crate::server::Shared;
use crate::store::Change;
use crate::{Id, Storage, secrecy};

const LEASE: &str = "skeg-orchestrator";
/// After the signal to stop, tasks have this long to end by themselves.
const GRACE: Duration = Duration::from_secs(15);
/// And then this long to say where they were stopped.
const LAST_WORDS: Duration = Duration::from_secs(7);
const RELEASE_TIMEOUT: Duration = Duration::from_secs(2);
const PAUSE_AFTER_ERROR: Duration = Duration::from_secs(1);
const EXPIRY_INTERVAL: Duration = Duration::from_mins(10);
/// Only a disk has room for any number of finished tasks.
const MOST_KEPT_OFF_DISK: u64 = 2000;

/// One stretch of leading.
struct Term {
    shared: Arc<Shared>,
    tenure: Option<Tenure>,
    /// Cancelled when the term ends, however it does.
    over: CancellationToken,
    attempts: JoinSet<Id>,
    /// The tasks of those attempts, each with what stops it.
    active: HashMap<Id, CancellationToken>,
}

/// Ends once the server has drained.
pub(crate) async fn lead(shared: &Arc<Shared>) {
    let settings = &shared.settings;
    if settings.storage != Storage::Kubernetes {
        return serve_term(shared, None).await;
    }
    let (api, author) = (Api::new(shared.client.clone()), author(settings.name.clone(), &secrecy::random()[..8]));
    while let Some(won) =
        shared.draining.run_until_cancelled(Lock::lead(&api, &settings.namespace, LEASE, &author)).await
    {
        match won {
            Ok(lock) => {
                tracing::info!("this replica leads");
                if lock.guard(serve_term(shared, Some(lock.tenure()))).await.is_ok() {
                    _ = timeout(RELEASE_TIMEOUT, lock.release()).await;
                } else {
                    tracing::warn!("this replica could not renew its Lease, and has stopped its tasks");
                }
            }
            Err(error) => {
                tracing::warn!(%error, "cannot stand for leader");
                sleep(PAUSE_AFTER_ERROR).await;
            }
        }
    }
}

async fn serve_term(shared: &Arc<Shared>, tenure: Option<Tenure>) {
    let (over, attempts, active) = Default::default();
    let mut term = Term { shared: Arc::clone(shared), tenure, over, attempts, active };
    shared.metrics.is_leader.set(1);
    // A queue in memory has no successor, so it starts what it can until the end.
    let has_successor = shared.settings.storage != Storage::Memory;
    tokio::select! {
        () = async {
            // What the leader before has begun must not be taken for untouched.
            while let Err(error) = shared.store.catch_up().await {
                tracing::warn!(%error, "cannot read the queue");
                sleep(PAUSE_AFTER_ERROR).await;
            }
            term.work(true, false).await;
        } => {}
        () = expire(shared) => {}
        () = shared.draining.cancelled() => {}
    }
    if timeout(GRACE, term.work(!has_successor, true)).await.is_err() {
        term.active.values().for_each(CancellationToken::cancel);
        _ = timeout(LAST_WORDS, term.work(false, true)).await;
    }
    if !has_successor {
        chores::give_up(shared).await;
    }
}

impl Term {
    async fn work(&mut self, starts: bool, ends_when_idle: bool) {
        let shared = Arc::clone(&self.shared);
        let mut changes = shared.store.index.subscribe();
        loop {
            let room = if starts { shared.settings.most_running.saturating_sub(self.active.len()) } else { 0 };
            let Agenda { start, chores, wake } = self.survey(room);
            for id in start {
                self.start(id);
            }
            if !chores.is_empty() {
                chores::run(&shared, chores).await;
                self.reap();
                continue;
            }
            if ends_when_idle && self.active.is_empty() {
                return;
            }
            let wait = wake.map(|time| time.duration_since(Timestamp::now()).try_into().unwrap_or_default());
            let is_news = |change| !matches!(change, Ok(Change::Logged(_)));
            tokio::select! {
                Some(Ok(id)) = self.attempts.join_next() => drop(self.active.remove(&id)),
                () = async { while !is_news(changes.recv().await) {} } => {}
                () = sleep_until(Instant::now() + wait.unwrap_or(EXPIRY_INTERVAL)) => {}
            }
            self.reap();
            changes = changes.resubscribe();
        }
    }

    fn reap(&mut self) {
        while let Some(Ok(id)) = self.attempts.try_join_next() {
            self.active.remove(&id);
        }
    }

    fn survey(&self, room: usize) -> Agenda {
        let index = &self.shared.store.index;
        let backlog = index.backlog();
        for (id, stop) in &self.active {
            if backlog.get(id).is_none_or(|record| record.status().cancelled_by.is_some()) {
                stop.cancel();
            }
        }
        let stored = |id: &str| index.stored(id).unwrap_or_else(|error| index.fail_to_read(error));
        Scene { backlog: &backlog, stored: &stored, active: self.active.keys().collect(), now: Timestamp::now() }
            .agenda(room)
    }

    fn start(&mut self, id: Id) {
        let stop = self.active.entry(id.clone()).or_default().clone();
        let (shared, tenure, over) = (Arc::clone(&self.shared), self.tenure.clone(), self.over.clone());
        self.attempts.spawn_blocking(move || {
            let attempt = Attempt { shared: &shared, id: &id, tenure, stop };
            let attempt = async {
                if let Err(error) = attempt.run().await {
                    tracing::error!(task = id, %error, "an attempt could not be recorded");
                    sleep(PAUSE_AFTER_ERROR).await;
                }
            };
            tokio::runtime::Handle::current().block_on(over.run_until_cancelled(Box::pin(attempt)));
            id
        });
    }
}

impl Drop for Term {
    fn drop(&mut self) {
        self.over.cancel();
        self.shared.metrics.is_leader.set(0);
    }
}

async fn expire(shared: &Shared) {
    let settings = &shared.settings;
    let most_kept = if settings.storage == Storage::Filesystem { u64::MAX } else { MOST_KEPT_OFF_DISK };
    loop {
        if let Err(error) = shared.store.expire(settings.retention, most_kept).await {
            tracing::warn!(%error, "cannot remove old tasks");
        }
        sleep(EXPIRY_INTERVAL.min(settings.retention)).await;
    }
}

fn author(name: String, token: &str) -> Author {
    Author { name, commit: None, token: token.into(), clock: (Timestamp::now(), Instant::now()) }
}
