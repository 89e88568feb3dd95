//! `skeg up`, `skeg rollback` and `skeg down`.

use skeg_orchestrator::Order;

use super::arguments::{ChangeArguments, DownArguments, RollbackArguments, UpArguments};
use super::charts::Purpose;
use super::conduct::Job;
use super::images::Intent;
use super::{Session, author, interruption, release_name, remote};
use crate::failure::Failure;
use crate::sources;

pub(crate) async fn up(arguments: &UpArguments) -> Result<(), Failure> {
    if let Some(address) = &arguments.remote.server {
        return Box::pin(remote::up(arguments, address)).await;
    }
    if arguments.watch {
        return Box::pin(super::watch::up(arguments)).await;
    }
    let paths = arguments.cluster.sources.paths.clone();
    let commit = tokio::task::spawn_blocking(move || author::commit(&paths));
    let (cluster, loaded) = (&arguments.cluster, sources::load_or_defer(&arguments.cluster.sources)?);
    let session = Session::connect_or_start(loaded, cluster).await?;
    let session = session.with_charts(&cluster.sources, Purpose::Deploy).await?;
    let mut order = session.deployment(arguments)?;
    if session.release.is_some() {
        order.commit = commit.await.ok().flatten();
    }
    session.execute(order, &arguments.change).await
}

pub(crate) async fn rollback(arguments: &RollbackArguments) -> Result<(), Failure> {
    if let Some(address) = &arguments.remote.server {
        return Box::pin(remote::rollback(arguments, address)).await;
    }
    let (session, _) = Session::open_release(&arguments.release).await?;
    session.execute(arguments.order(session.order()), &arguments.change).await
}

/// A release goes by its inventory. Sources are read only where there is none.
pub(crate) async fn down(arguments: &DownArguments) -> Result<(), Failure> {
    if let Some(address) = &arguments.remote.server {
        return Box::pin(remote::down(arguments, address)).await;
    }
    let cluster = &arguments.cluster;
    let settings = sources::load_settings(&cluster.sources)?;
    let mut session = match release_name(settings, &cluster.target) {
        Some(_) => Session::connect(settings, &cluster.target, cluster.format).await?,
        None => Session::open(&cluster.sources, &cluster.target, cluster.format, Purpose::Inspect).await?,
    };
    if session.lacks_history().await? {
        if arguments.names_only_a_release() {
            return session.tell_gone();
        }
        session.loaded = sources::load_or_defer(&cluster.sources)?;
        session.bundle = &session.loaded.bundle;
        session = session.with_charts(&cluster.sources, Purpose::Inspect).await?;
    }
    session.execute(arguments.order(session.order()), &arguments.change).await
}

impl Session<'_> {
    /// Packs the images, and checks the sources.
    pub(super) fn deployment(&self, arguments: &UpArguments) -> Result<Order, Failure> {
        self.checked(self.with_images(arguments.order(self.order()), Intent::Store)?)
    }

    async fn execute(&self, order: Order, arguments: &ChangeArguments) -> Result<(), Failure> {
        self.execute_until(order, arguments, interruption()).await
    }

    pub(super) async fn execute_until(
        &self,
        order: Order,
        arguments: &ChangeArguments,
        stop: impl Future<Output = ()>,
    ) -> Result<(), Failure> {
        let asks = !arguments.yes && !self.connection.place.is_local();
        self.conduct(&Job { order, author: author::author(), asks }, stop).await
    }
}
