//! `skeg up`, `rollback`, `down` and `plan`, with `--server`.

use std::io::{self, Write};
use std::sync::Arc;

use skeg_diagnostic::Finding;
use skeg_orchestrator::{Order, Task};

use super::arguments::{Address, QueueArguments};
use super::follower::{Account, Follower};
use super::render::{Rendered, refuse_errors};
use super::server::{Server, Stake};
use super::until_interrupted;
use crate::cluster::arguments::{DownArguments, PlanArguments, PlanFormat, RollbackArguments, UpArguments};
use crate::cluster::charts::Purpose;
use crate::cluster::notice::{Complaint, Notice};
use crate::cluster::output::{BUSY, line, say};
use crate::cluster::preflight::{check_sources, is_refusal};
use crate::cluster::present::Form;
use crate::cluster::question::ask;
use crate::cluster::{Format, author, images, release_name, release_settings};
use crate::failure::Failure;
use crate::report::printable;
use crate::sources;

/// The tasks of one command.
struct Errand<'a> {
    server: Arc<Server>,
    queue: &'a QueueArguments,
    format: Format,
    asks: bool,
    /// How many tasks have had the user's key.
    keyed: u32,
}

pub(in crate::cluster) async fn up(arguments: &UpArguments, address: &Address) -> Result<(), Failure> {
    let (cluster, queue) = (&arguments.cluster, &arguments.remote.queue);
    let paths = cluster.sources.paths.clone();
    let commit = tokio::task::spawn_blocking(move || author::commit(&paths));
    let server = Server::open(&arguments.remote.access(address, &cluster.target)).await?;
    let Rendered { loaded, order } =
        Rendered::read(&cluster.sources, &cluster.target, &server, (Purpose::Deploy, queue.priority)).await?;
    let mut order = arguments.order(order);
    let checked = check(&mut order, loaded, queue)?;
    if order.release.is_some() {
        order.commit = commit.await.ok().flatten();
    }
    let mut follower = Follower::new(Form::Run(cluster.format), &loaded.bundle, checked);
    if let Some(note) = images::unpacked(loaded) {
        follower.show(&Notice::Finding { finding: Complaint::of(&note, &loaded.bundle) });
    }
    let mut errand = Errand { server, queue, format: cluster.format, asks: !arguments.change.yes, keyed: 0 };
    errand.run(order, &mut follower).await.map(drop)
}

pub(in crate::cluster) async fn plan(arguments: &PlanArguments, address: &Address) -> Result<(), Failure> {
    let (target, queue) = (&arguments.target, &arguments.remote.queue);
    let server = Server::open(&arguments.remote.access(address, target)).await?;
    let Rendered { loaded, order } =
        Rendered::read(&arguments.sources, target, &server, (Purpose::Deploy, queue.priority)).await?;
    let mut order = arguments.order(order);
    let checked = check(&mut order, loaded, queue)?;
    let mut follower = Follower::new(Form::Review(arguments.format), &loaded.bundle, checked);
    let format = if arguments.format == PlanFormat::Json { Format::Json } else { Format::Text };
    let reviewed = Errand { server, queue, format, asks: false, keyed: 0 }.run(order, &mut follower).await;
    let judged = reviewed.and_then(|account| arguments.judge(account.proposal.is_some_and(|(_, differs)| differs)));
    follower.presenter.finish(judged)
}

pub(in crate::cluster) async fn rollback(arguments: &RollbackArguments, address: &Address) -> Result<(), Failure> {
    let (release, queue) = (&arguments.release, &arguments.remote.queue);
    let settings = release_settings(release)?;
    let server = Server::open(&arguments.remote.access(address, &release.target)).await?;
    let Rendered { loaded, order } = Rendered::new(settings, &release.target, &server)?;
    let mut follower = Follower::new(Form::Run(release.format), &loaded.bundle, Vec::new());
    let mut errand = Errand { server, queue, format: release.format, asks: !arguments.change.yes, keyed: 0 };
    errand.run(arguments.order(order), &mut follower).await.map(drop)
}

/// A release goes by its inventory. Sources are read only where there is none.
pub(in crate::cluster) async fn down(arguments: &DownArguments, address: &Address) -> Result<(), Failure> {
    let (cluster, queue) = (&arguments.cluster, &arguments.remote.queue);
    let settings = sources::load_settings(&cluster.sources)?;
    let server = Server::open(&arguments.remote.access(address, &cluster.target)).await?;
    let mut errand = Errand { server, queue, format: cluster.format, asks: !arguments.change.yes, keyed: 0 };
    if release_name(settings, &cluster.target).is_some() {
        let Rendered { loaded, order } = Rendered::new(settings, &cluster.target, &errand.server)?;
        let mut follower = Follower::new(Form::Run(cluster.format), &loaded.bundle, Vec::new());
        follower.has_sources_left = !arguments.names_only_a_release();
        if !errand.run(arguments.order(order), &mut follower).await?.is_gone || !follower.has_sources_left {
            return Ok(());
        }
    }
    let Rendered { loaded, order } =
        Rendered::read(&cluster.sources, &cluster.target, &errand.server, (Purpose::Inspect, queue.priority)).await?;
    let mut follower = Follower::new(Form::Run(cluster.format), &loaded.bundle, Vec::new());
    errand.run(arguments.order(order), &mut follower).await.map(drop)
}

/// A task reports its concerns together with the cluster's own, unless nobody stays to hear.
fn check(order: &mut Order, loaded: &skeg_source::Loaded, queue: &QueueArguments) -> Result<Vec<Finding>, Failure> {
    if order.manifests.is_empty() {
        return Err(crate::cluster::fail_plainly(&crate::cluster::findings::no_objects()));
    }
    let checked = check_sources(loaded, order)?;
    if queue.detach {
        refuse_errors(order, (&checked, loaded), |concern| is_refusal(concern) || concern.lacks.is_some())?;
    }
    Ok(checked)
}

impl Errand<'_> {
    async fn run(&mut self, order: Order, follower: &mut Follower<'_>) -> Result<Account, Failure> {
        let (server, order) = (Arc::clone(&self.server), Order { priority: self.queue.priority, ..order });
        let outcome = until_interrupted(&server, self.agree_and_follow(order, follower)).await;
        follower.presenter.clear_display();
        outcome
    }

    async fn agree_and_follow(&mut self, mut order: Order, follower: &mut Follower<'_>) -> Result<Account, Failure> {
        loop {
            if self.asks {
                let trial = Order { plan_only: true, agreed: None, ..order.clone() };
                let task: Task = self.server.check(self.server.submit("/tasks", &trial, None).await)?;
                let (account, result) = follower.follow(&self.server, &task.status.id).await;
                let Some((digest, has_changes)) = result.map(|()| account.proposal.clone())? else {
                    return Ok(account);
                };
                if has_changes {
                    ask().await?;
                }
                order.agreed = Some(digest);
                follower.skip_plan();
            }
            self.keyed += 1;
            let suffix = if self.keyed == 1 { String::new() } else { format!("/{}", self.keyed) };
            let key = self.queue.key.clone().map(|key| key + &suffix);
            self.server.set_stake(Stake::Unacknowledged);
            let task: Task = self.server.check(self.server.submit("/tasks", &order, key).await)?;
            acknowledge(&self.server, ("task", &task.status.id), self.queue.detach, self.format)?;
            if self.queue.detach {
                return Ok(Account::default());
            }
            let (account, result) = follower.follow(&self.server, &task.status.id).await;
            self.server.set_stake(Stake::Nothing);
            if !(self.asks && account.is_stale) {
                return result.map(|()| account);
            }
        }
    }
}

/// Says that the server has a task or a batch.
pub(super) fn acknowledge(server: &Server, (kind, id): (&str, &str), detaches: bool, format: Format) -> io::Result<()> {
    server.set_stake(Stake::Accepted(id.to_owned()));
    let id = printable(id);
    say(&line(BUSY, "Queued", &format!("{kind} {id} at {}", server.address)));
    match format {
        _ if !detaches => Ok(()),
        Format::Text => writeln!(io::stdout(), "{id}"),
        Format::Json => writeln!(io::stdout(), "{}", serde_json::json!({ "event": "queued", kind: id })),
    }
}
