//! Carries a plan out: under the lock, with its intent on record first, and back again if it fails.

mod ledger;
mod recovery;
mod remove;

use std::pin::pin;
use std::time::Duration;

use tokio::time::{Instant, timeout};

use self::recovery::Evidence;
pub use self::recovery::Recovery;
use crate::api::Api;
use crate::lock::{Lock, Place};
use crate::release::{Author, Deed, Ending, Record};
use crate::{Action, Draft, Emit, Error, Event, History, Options, Outcome, Plan, up, write};

/// How long a run that is cut short may take to say so in its history.
const LAST_WORDS: Duration = Duration::from_secs(5);

#[derive(Clone, Debug)]
pub struct RunOptions {
    pub rollout: Options,
    pub author: Author,
    /// Leave a failed deploy as it is.
    pub keeps_failed: bool,
    /// Someone has taken their time over the plan, so it is made again and compared.
    pub was_reviewed: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Conclusion {
    Succeeded,
    /// Only a deploy whose rollout failed is recovered from.
    Failed(Option<Recovery>),
    /// The cluster has changed under the plan, and no object was written. Plan again.
    Stale,
    Interrupted,
}

/// What the steps of a run share.
struct Run<'a, 'e> {
    api: &'a Api,
    options: &'a RunOptions,
    emit: Emit<'e>,
    /// The revision that is being made.
    record: Option<Record>,
}

impl Plan {
    /// The plan must not be [blocked](Self::is_blocked). When `stop` ends, so does the run, in a state that the next one
    /// completes. The same holds if this future is dropped, once the lock has expired.
    pub async fn carry_out(
        &self,
        api: &Api,
        options: &RunOptions,
        stop: impl Future<Output = ()>,
        emit: Emit<'_>,
    ) -> Result<Conclusion, Error> {
        let (mut run, mut stop) = (Run { api, options, emit, record: None }, pin!(stop));
        let lock = match until(&mut stop, run.begin(self)).await {
            None => return Ok(Conclusion::Interrupted),
            Some(begun) => match begun? {
                Begun::Stale => return Ok(Conclusion::Stale),
                Begun::Unlocked => return until(stop, run.act(self)).await.unwrap_or(Ok(Conclusion::Interrupted)),
                Begun::Locked(lock) => lock,
            },
        };
        let work = async {
            let concluded = until(&mut stop, run.under_lock(self)).await.unwrap_or(Ok(Conclusion::Interrupted));
            let ending = if concluded.is_ok() { Ending::Interrupted } else { Ending::Failed };
            _ = timeout(LAST_WORDS, run.finish(ending)).await;
            concluded
        };
        let concluded = lock.guard(Box::pin(work)).await?;
        _ = timeout(LAST_WORDS, lock.release()).await;
        match concluded? {
            Conclusion::Succeeded => {
                Ok(until(stop, run.remove_home(self)).await.transpose()?.map_or(Conclusion::Interrupted, Into::into))
            }
            other => Ok(other),
        }
    }

    /// Whether the two would be shown alike.
    fn agrees_with(&self, other: &Self) -> bool {
        let actions = |plan: &Self| plan.draft.targets.iter().map(|it| (it.id.clone(), it.action)).collect::<Vec<_>>();
        !other.is_blocked()
            && actions(self) == actions(other)
            && self.steps == other.steps
            && self.leavers == other.leavers
    }
}

enum Begun {
    Stale,
    Unlocked,
    Locked(Box<Lock>),
}

impl Run<'_, '_> {
    async fn begin(&mut self, plan: &Plan) -> Result<Begun, Error> {
        let draft = &plan.draft;
        if self.options.was_reviewed {
            let again = Box::pin(async { Draft::read(self.api, draft.request.clone()).await?.plan(self.api).await });
            if !plan.agrees_with(&again.await?) {
                return Ok(Begun::Stale);
            }
        }
        let Some(release) = draft.release().filter(|_| !plan.is_idle()) else { return Ok(Begun::Unlocked) };
        // The lock and the history live in this namespace, so it cannot wait for them.
        if let Some(home) = draft.targets.iter().find(|it| it.action == Action::Create && it.is_home_of(release)) {
            write::apply(self.api, home, &home.object, false).await.map_err(Error::storage)?;
        }
        let deadline = crate::deadline(Instant::now(), self.options.rollout.timeout);
        let lock = Lock::acquire(self.api, Place::of(release), &self.options.author, deadline, self.emit).await?;
        Ok(Begun::Locked(Box::new(lock)))
    }

    async fn under_lock(&mut self, plan: &Plan) -> Result<Conclusion, Error> {
        if let Some(history) = &plan.draft.history
            && !history.is_same(&History::read(self.api, &history.release).await?)
        {
            return Ok(Conclusion::Stale);
        }
        self.record_intent(plan).await?;
        self.act(plan).await
    }

    async fn act(&mut self, plan: &Plan) -> Result<Conclusion, Error> {
        let Draft { targets, order, live, deed, .. } = &plan.draft;
        for (target, step) in targets.iter().zip(&plan.steps).filter(|(target, _)| target.action == Action::Leave) {
            (self.emit)(Event::Kept { manifest: target.manifest, message: step.notes.join("; ") });
        }
        let mut evidence = Evidence::default();
        let mut emit = |event| {
            evidence.see(&event);
            (self.emit)(event);
        };
        let rollout = up(self.api, targets, order, live, &self.options.rollout, &mut emit).await?;
        self.record_rollout(plan, &rollout);
        if rollout.outcome == Outcome::Failed {
            let recovery = Box::pin(self.recover(plan, &rollout, &evidence)).await?;
            self.finish(Ending::Failed).await?;
            return Ok(Conclusion::Failed(recovery));
        }
        let removed = self.remove(plan).await?;
        // What could not be pruned stays in the inventory, and the revision is a good one all the same.
        let has_failed = removed == Outcome::Failed && *deed == Deed::Down;
        self.finish(if has_failed { Ending::Failed } else { Ending::Succeeded }).await?;
        Ok(removed.into())
    }
}

impl From<Outcome> for Conclusion {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Succeeded => Self::Succeeded,
            Outcome::Failed => Self::Failed(None),
        }
    }
}

/// None if `stop` ends first.
async fn until<T>(stop: impl Future<Output = ()>, work: impl Future<Output = T>) -> Option<T> {
    tokio::select! {
        biased;
        () = stop => None,
        done = Box::pin(work) => Some(done),
    }
}
