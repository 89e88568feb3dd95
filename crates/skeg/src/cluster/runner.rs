//! Conducts a server's task: a run with no files and no terminal, whose notices go to the task's log.

use std::pin::pin;

use futures::future::LocalBoxFuture;
use skeg_deploy::{Api, Author, Release};
use skeg_diagnostic::Finding;
use skeg_orchestrator::{Action, Order, Outcome, Runner};
use skeg_source::{Loaded, Settings};

use super::conduct::{Job, unless};
use super::connect::Connection;
use super::journal::Journal;
use super::notice::Notice;
use super::place::Place;
use super::{Audience, Format, Session, charts, preflight};
use crate::failure::Failure;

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
        let mut stop = pin!(stop);
        if order.survey {
            let survey = charts::survey(&session.connection.api, &order.manifests, &order.namespace);
            let survey = unless(stop, async { session.check(survey.await) }).await?;
            return session.notify(&Notice::Surveyed { survey });
        }
        loaded.findings.iter().try_for_each(|finding| session.tell(finding))?;
        if loaded.findings.iter().any(Finding::is_error) {
            return Err(Failure::Reported);
        }
        if order.action == Action::Up && order.concerns.is_none() {
            order.concerns = Some(preflight::check(&loaded, &[], &order.namespace).0);
        }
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
            let result = Box::pin(self.conduct(job.order, (job.api, job.author), job.stop, &journal)).await;
            journal.outcome(&result)
        })
    }
}
