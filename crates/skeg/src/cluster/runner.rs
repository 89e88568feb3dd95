//! Conducts a server's task: a run with no files and no terminal, whose notices go to the task's log.

use std::panic::AssertUnwindSafe;
use std::pin::pin;

use futures::FutureExt;
use futures::future::LocalBoxFuture;
use skeg_deploy::{Api, Author, Release};
use skeg_diagnostic::{Finding, Severity};
use skeg_orchestrator::{Action, Order, Outcome, Runner};
use skeg_source::{Loaded, Settings};

use super::arguments::dns_label;
use super::conduct::{Job, unless};
use super::connect::{Connection, Place};
use super::journal::Journal;
use super::{Audience, Format, Session, preflight};
use crate::failure::Failure;

/// It goes into each revision's record, and a hash with `-dirty` is well within it.
const MOST_COMMIT_BYTES: usize = 128;

pub(crate) struct TaskRunner {
    cluster_name: String,
}

impl TaskRunner {
    pub(crate) fn new(cluster_name: String) -> Self {
        Self { cluster_name }
    }

    async fn conduct(
        &self,
        mut order: Order,
        (api, author): (Api, Author),
        stop: impl Future<Output = ()>,
        journal: &Journal,
    ) -> Result<(), Failure> {
        let settings = Settings { is_cluster_fixed: order.fixed_cluster, ..Settings::default() };
        let loaded = Loaded::bare(std::mem::take(&mut order.manifests), order.sensitive.clone(), settings);
        order.manifests.clone_from(&loaded.bundle.manifests);
        let namespace = order.namespace.clone();
        let session = Session {
            loaded: &loaded,
            bundle: &loaded.bundle,
            release: order
                .release
                .as_deref()
                .map(|name| Release { name: name.into(), namespace: (&*namespace).into() }),
            connection: Connection { api, namespace, place: Place::of_server(self.cluster_name.clone()) },
            format: Format::Text,
            audience: Audience::Task(journal),
        };
        let faults: Vec<_> = fault(&order).into_iter().chain(loaded.findings.iter().cloned()).collect();
        faults.iter().try_for_each(|finding| session.tell(finding))?;
        if faults.iter().any(|finding| finding.severity == Severity::Error) {
            return Err(Failure::Reported);
        }
        if order.action == Action::Up && order.concerns.is_none() {
            order.concerns = Some(preflight::check(&loaded, &[], &order.namespace).0);
        }
        let mut stop = pin!(stop);
        if order.action == Action::Down
            && order.manifests.is_empty()
            && unless(stop.as_mut(), session.lacks_history()).await?
        {
            return session.tell_gone();
        }
        if order.review {
            session.begin_review()?;
            return unless(stop, async { session.propose(&session.review(&order).await?) }).await;
        }
        Box::pin(session.conduct(&Job { order, author, asks: false }, stop)).await
    }
}

impl Runner for TaskRunner {
    fn run(&self, job: skeg_orchestrator::Job) -> LocalBoxFuture<'_, Outcome> {
        Box::pin(async move {
            let journal = Journal::new(job.log);
            let run = Box::pin(self.conduct(job.order, (job.api, job.author), job.stop, &journal));
            match AssertUnwindSafe(run).catch_unwind().await {
                Ok(result) => journal.outcome(&result),
                Err(_) => Outcome::Failed("skeg met a fault of its own, which the server's log has".to_owned()),
            }
        })
    }
}

/// What the command line would never have let through.
fn fault(order: &Order) -> Option<Finding> {
    let bad_name = |what, name: &str| dns_label(name).err().map(|help| format!("`{what}` is no name: {help}"));
    let is_bad_commit = |commit: &String| commit.len() > MOST_COMMIT_BYTES || commit.contains(char::is_control);
    let (has_manifests, has_release) = (!order.manifests.is_empty(), order.release.is_some());
    let misuse = match order.action {
        Action::Rollback if !has_release => Some("a rollback needs a `release`"),
        Action::Rollback if has_manifests => Some("a rollback takes its manifests from the history, and no others"),
        Action::Down if !has_release && !has_manifests => Some("`down` needs a `release`, or `manifests`"),
        Action::Up | Action::Down if order.revision.is_some() => Some("only a rollback takes a `revision`"),
        _ if order.review && !(order.plan_only && order.action == Action::Up) => {
            Some("`review` is for an `up` that is `plan_only`")
        }
        _ if order.commit.as_ref().is_some_and(is_bad_commit) => Some("`commit` must be one short line"),
        _ => None,
    };
    let message = bad_name("namespace", &order.namespace)
        .or_else(|| bad_name("release", order.release.as_ref()?))
        .or(misuse.map(str::to_owned))?;
    Some(Finding::error("usage", message))
}
