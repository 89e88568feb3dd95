//! `skeg up`, `skeg rollback` and `skeg down`: plan, ask, and carry out.

use std::io::{self, IsTerminal};
use std::pin::{Pin, pin};

use futures::FutureExt;
use skeg_deploy::{Conclusion, Consent, Draft, Goal, History, Options, Plan, Request, RunOptions};
use skeg_diagnostic::{Finding, Severity};

use super::arguments::{ChangeArguments, DownArguments, RollbackArguments, UpArguments};
use super::charts::Purpose;
use super::images::Intent;
use super::output::{NOTABLE, line, say};
use super::plan::View;
use super::progress::Progress;
use super::{Session, author, release_name};
use crate::failure::Failure;
use crate::{report, sources};

/// One of the three commands, as the loop that they share sees it.
struct Job {
    request: Request,
    options: RunOptions,
    asks: bool,
    /// With a rehearsal, whether a stall may go ahead.
    allows_stall: Option<bool>,
}

pub(crate) async fn up(arguments: &UpArguments) -> Result<(), Failure> {
    let paths = arguments.cluster.sources.paths.clone();
    let commit = tokio::task::spawn_blocking(move || author::commit(&paths));
    let (cluster, loaded) = (&arguments.cluster, sources::load_or_defer(&arguments.cluster.sources)?);
    let names_target =
        cluster.target.in_cluster || cluster.target.context.is_some() || cluster.target.kubeconfig.is_some();
    if !names_target && loaded.settings.as_ref().is_ok_and(|settings| settings.context.is_none()) {
        crate::local::start_if_need_be()?;
    }
    let session = Session::connect(loaded, &cluster.target, cluster.format).await?;
    let session = session.with_charts(&cluster.sources, Purpose::Deploy).await?;
    let request = session.with_images(session.request(Goal::Deploy, (&arguments.consent).into()), Intent::Store)?;
    let mut job = Job::new(request, &arguments.change);
    (job.options.keeps_failed, job.options.rollout.waits) = (arguments.keep_failed, !arguments.no_wait);
    job.allows_stall = (!arguments.no_rehearsal).then_some(arguments.allow_stall);
    if session.release.is_some() {
        job.options.author.commit = commit.await.ok().flatten();
    }
    session.execute(&job).await
}

pub(crate) async fn rollback(arguments: &RollbackArguments) -> Result<(), Failure> {
    let (session, _) = Session::open_release(&arguments.release).await?;
    let consent = Consent { restore_crds: arguments.restore_crds, ..(&arguments.consent).into() };
    let mut job = Job::new(session.request(Goal::Rollback(arguments.revision), consent), &arguments.change);
    job.options.rollout.waits = !arguments.no_wait;
    session.execute(&job).await
}

/// A release goes by its inventory. Sources are read only where there is none.
pub(crate) async fn down(arguments: &DownArguments) -> Result<(), Failure> {
    let cluster = &arguments.cluster;
    let settings = sources::load_settings(&cluster.sources)?;
    let mut session = match release_name(settings, &cluster.target) {
        Some(_) => Session::connect(settings, &cluster.target, cluster.format).await?,
        None => Session::open(&cluster.sources, &cluster.target, cluster.format, Purpose::Inspect).await?,
    };
    if let Some(release) = &session.release
        && session.check(History::read(&session.connection.api, release).await)?.revisions.is_empty()
    {
        if cluster.sources.paths.is_empty() && cluster.target.release.is_some() {
            say(&format!("There is nothing to delete: {release} has no history.\n"));
            return Ok(());
        }
        session.loaded = sources::load_or_defer(&cluster.sources)?;
        session.bundle = &session.loaded.bundle;
        session = session.with_charts(&cluster.sources, Purpose::Inspect).await?;
    }
    let consent = Consent { delete_data: arguments.delete_data, ..Consent::default() };
    session.execute(&Job::new(session.request(Goal::Remove, consent), &arguments.change)).await
}

impl Job {
    fn new(request: Request, arguments: &ChangeArguments) -> Self {
        let rollout = Options { timeout: arguments.timeout, ..Options::default() };
        let options = RunOptions { rollout, author: author::author(), keeps_failed: false, was_reviewed: false };
        Self { request, options, asks: !arguments.yes, allows_stall: None }
    }
}

impl Session {
    async fn execute(&self, job: &Job) -> Result<(), Failure> {
        let mut stop = pin!(interruption().fuse());
        let mut least = Severity::Note;
        loop {
            let plan = unless(stop.as_mut(), self.agree(job, least)).await?;
            let options = RunOptions { was_reviewed: self.asks(job) && plan.has_changes(), ..job.options.clone() };
            let mut progress = Progress::new(self, &plan);
            let mut show = |event| progress.show(&event);
            match plan.carry_out(&self.connection.api, &options, stop.as_mut(), &mut show).await {
                Ok(Conclusion::Stale) => {
                    say(&line(NOTABLE, "Changed", "the cluster is no longer as planned, so planning again"));
                }
                concluded => {
                    self.conclude(&plan, progress, concluded)?;
                    return self.show_addresses(&plan).await;
                }
            }
            least = Severity::Error;
        }
    }

    /// A plan that nothing blocks, and that the user has agreed to. Findings milder than `least` are left out.
    async fn agree(&self, job: &Job, least: Severity) -> Result<Plan, Failure> {
        let plan = self.decide(self.draft_in_turn(job).await?, least).await?;
        say(&View::new(self, &plan).text());
        self.object_to(&plan)?;
        if let Some(allows_stall) = job.allows_stall {
            self.gate(&plan, allows_stall).await?;
        }
        if self.asks(job) && plan.has_changes() {
            ask().await?;
        }
        Ok(plan)
    }

    fn asks(&self, job: &Job) -> bool {
        job.asks && !self.connection.place.is_local()
    }

    /// While another run has the release, the cluster is in the middle of its changes.
    async fn draft_in_turn(&self, job: &Job) -> Result<Draft, Failure> {
        let (api, RunOptions { author, rollout, .. }) = (&self.connection.api, &job.options);
        loop {
            let draft = self.check(Draft::read(api, job.request.clone()).await)?;
            let Some(release) = self.release.as_ref().filter(|_| draft.holder.is_some()) else { return Ok(draft) };
            let mut show = |event| say(&self.hear_of_lock(&event));
            self.check(skeg_deploy::await_turn(api, release, author, rollout.timeout, &mut show).await)?;
        }
    }
}

async fn ask() -> Result<(), Failure> {
    if !io::stdin().is_terminal() || !io::stderr().is_terminal() {
        let finding = Finding::error("usage", "there is no terminal to ask on, so nothing was changed");
        report::print_plain(&finding.help("pass --yes to go ahead"));
        return Err(Failure::Usage);
    }
    say("Go ahead? [y/N] ");
    let answer = tokio::task::spawn_blocking(|| io::stdin().lines().next()).await;
    if matches!(answer, Ok(Some(Ok(answer))) if matches!(answer.trim().to_lowercase().as_str(), "y" | "yes")) {
        return Ok(());
    }
    say("Nothing was changed.\n");
    Err(Failure::Reported)
}

/// Ends at Ctrl-C, or when a CI system cancels the job.
async fn interruption() {
    #[cfg(unix)]
    let terminated = async {
        use tokio::signal::unix::{SignalKind, signal};
        signal(SignalKind::terminate()).ok()?.recv().await
    };
    #[cfg(not(unix))]
    let terminated = async { None };
    tokio::select! {
        Ok(()) = tokio::signal::ctrl_c() => {}
        Some(()) = terminated => {}
        else => std::future::pending().await,
    }
}

async fn unless<T>(
    stop: Pin<&mut impl Future<Output = ()>>,
    work: impl Future<Output = Result<T, Failure>>,
) -> Result<T, Failure> {
    tokio::select! {
        biased;
        () = stop => Err(Failure::Interrupted),
        done = Box::pin(work) => done,
    }
}
