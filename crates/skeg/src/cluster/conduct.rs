//! The course of a run: plan, agree, and carry out. It is the same in a terminal and in a server.

use std::pin::{Pin, pin};
use std::time::Duration;

use futures::FutureExt;
use skeg_deploy::{Author, Conclusion, Draft, Goal, History, Options, Plan, Request, RunOptions};
use skeg_diagnostic::Severity;
use skeg_orchestrator::{Action, Order, Rehearsal};

use super::Session;
use super::narrator::Narrator;
use super::notice::Notice;
use super::plan::View;
use crate::failure::Failure;

pub(super) struct Job {
    /// Its manifests are the bundle's, as they are to be sent.
    pub order: Order,
    pub author: Author,
    /// The user is at this terminal, and must agree to any change.
    pub asks: bool,
}

impl Session<'_> {
    pub(super) async fn conduct(&self, job: &Job, stop: impl Future<Output = ()>) -> Result<(), Failure> {
        let (order, mut stop, mut least) = (&job.order, pin!(stop.fuse()), Severity::Note);
        loop {
            let plan = unless(stop.as_mut(), self.agree(job, least)).await?;
            if order.plan_only {
                return self.propose(&plan);
            }
            let options = RunOptions {
                rollout: Options { timeout: timeout(order), waits: !order.no_wait, ..Options::default() },
                author: Author { commit: order.commit.clone(), ..job.author.clone() },
                keeps_failed: order.keep_failed,
                was_reviewed: job.asks && plan.has_changes(),
            };
            let mut narrator = Narrator::begin(self, &plan);
            let mut tell = |event| narrator.tell(event);
            match plan.carry_out(&self.connection.api, &options, stop.as_mut(), &mut tell).await {
                Ok(Conclusion::Stale) => self.notify(&Notice::Stale)?,
                concluded => {
                    narrator.conclude(&concluded)?;
                    return self.show_addresses(&plan).await;
                }
            }
            least = Severity::Error;
        }
    }

    /// Whether the release has no history. A run that has no release has none to lack.
    pub(super) async fn lacks_history(&self) -> Result<bool, Failure> {
        let Some(release) = &self.release else { return Ok(false) };
        Ok(self.check(History::read(&self.connection.api, release).await)?.revisions.is_empty())
    }

    pub(super) fn tell_gone(&self) -> Result<(), Failure> {
        self.release.iter().try_for_each(|release| self.notify(&Notice::Gone { release: release.to_string() }))
    }

    pub(super) fn propose(&self, plan: &Plan) -> Result<(), Failure> {
        self.notify(&Notice::Proposed { digest: View::new(self, plan).digest(plan), has_changes: plan.has_changes() })
    }

    /// A plan that nothing blocks, and that the user has agreed to. Findings milder than `least` are left out.
    async fn agree(&self, job: &Job, least: Severity) -> Result<Plan, Failure> {
        let order = &job.order;
        let plan = self.decide(self.draft_in_turn(job).await?, order, least).await?;
        let view = View::new(self, &plan);
        if order.agreed.as_ref().is_some_and(|digest| *digest != view.digest(&plan)) {
            self.notify(&Notice::Stale)?;
            return Err(Failure::Reported);
        }
        self.notify(&Notice::Plan { view })?;
        self.object_to(&plan)?;
        if order.action == Action::Up && order.rehearsal != Rehearsal::Skip {
            self.gate(&plan, order.rehearsal == Rehearsal::AllowStall).await?;
        }
        if job.asks && plan.has_changes() {
            super::question::ask().await?;
        }
        Ok(plan)
    }

    /// While another run has the release, the cluster is in the middle of its changes.
    async fn draft_in_turn(&self, Job { order, author, .. }: &Job) -> Result<Draft, Failure> {
        let api = &self.connection.api;
        loop {
            let draft = self.check(Draft::read(api, request(order)).await)?;
            let Some(release) = self.release.as_ref().filter(|_| draft.holder.is_some()) else { return Ok(draft) };
            let mut tell = |event| self.hear_of_lock(&event);
            self.check(skeg_deploy::await_turn(api, release, author, timeout(order), &mut tell).await)?;
        }
    }
}

pub(super) fn request(order: &Order) -> Request {
    Request {
        goal: match order.action {
            Action::Up => Goal::Deploy,
            Action::Rollback => Goal::Rollback(order.revision),
            Action::Down => Goal::Remove,
        },
        manifests: order.manifests.clone(),
        namespace: order.namespace.as_str().into(),
        release: order.release.as_deref().map(Into::into),
        consent: order.consent,
    }
}

pub(super) async fn unless<T>(
    stop: Pin<&mut impl Future<Output = ()>>,
    work: impl Future<Output = Result<T, Failure>>,
) -> Result<T, Failure> {
    tokio::select! {
        biased;
        () = stop => Err(Failure::Interrupted),
        done = Box::pin(work) => done,
    }
}

fn timeout(order: &Order) -> Duration {
    Duration::try_from_secs_f64(order.timeout_seconds).unwrap_or(Duration::MAX)
}
