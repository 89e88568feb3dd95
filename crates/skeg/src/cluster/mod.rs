//! The commands that talk to a cluster, and what they share.

mod addresses;
mod arguments;
mod author;
mod change;
mod charts;
mod conduct;
mod connect;
mod deployed;
mod findings;
mod fit;
mod history;
mod images;
mod journal;
mod kubeconfig;
mod logs;
mod narrator;
mod notice;
mod order;
pub(crate) mod output;
mod place;
mod plan;
mod preflight;
mod present;
mod question;
mod rehearsal;
mod remote;
mod runner;
mod session;
mod snapshot;
mod status;
mod transport;
mod watch;

use clap::CommandFactory;
use clap::error::ErrorKind;
use skeg_diagnostic::Finding;
use skeg_source::{Bundle, Loaded, Settings};

pub(crate) use self::arguments::{
    ClusterArguments, DownArguments, Format, LogsArguments, PlanArguments, ReleaseArguments, RollbackArguments,
    TargetArguments, UpArguments, dns_label, duration,
};
pub(crate) use self::change::{down, rollback, up};
pub(crate) use self::connect::server_connection;
use self::findings::Subjects;
pub(crate) use self::findings::finding;
pub(crate) use self::history::history;
pub(crate) use self::logs::logs;
pub(crate) use self::plan::plan;
pub(crate) use self::question::interruption;
pub(crate) use self::rehearsal::read_venue;
pub(crate) use self::remote::{BatchArguments, TasksArguments, batch, tasks};
pub(crate) use self::runner::TaskRunner;
use self::session::{Audience, Session};
pub(crate) use self::snapshot::{SnapshotArguments, snapshot};
pub(crate) use self::status::status;
use crate::cli::{Cli, SourceArguments};
use crate::failure::Failure;
use crate::{report, sources};

/// Runs one of the commands to its end.
pub(crate) fn run<T>(command: impl Future<Output = Result<T, Failure>>) -> Result<T, Failure> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let outcome = runtime.block_on(Box::pin(command));
    // A name lookup, a credential plugin or a question may still hold a thread.
    runtime.shutdown_background();
    outcome
}

/// For a command that reads no sources, and needs a release.
fn release_settings(arguments: &ReleaseArguments) -> Result<&'static Loaded, Failure> {
    let sources = SourceArguments { environment: arguments.environment.clone(), ..SourceArguments::default() };
    let loaded = sources::load_settings(&sources)?;
    if release_name(loaded, &arguments.target).is_none() {
        misuse("no release is named: pass --release NAME, or set `release` in skeg.toml");
    }
    Ok(loaded)
}

/// What the projects say about the target, and the name of the release.
fn release_of<'a>(loaded: &'a Loaded, target: &TargetArguments) -> Result<(&'a Settings, Option<String>), Failure> {
    let bundle = &loaded.bundle;
    let settings = loaded.settings.as_ref().map_err(|finding| fail(finding, bundle))?;
    let name = release_name(loaded, target).map(|name| arguments::dns_label(name)).transpose().map_err(|help| {
        fail(&Finding::error("source/project", "the `release` in skeg.toml cannot be a name").help(help), bundle)
    })?;
    Ok((settings, name))
}

fn require_context(target: &TargetArguments, settings: &Settings) {
    if target.kubeconfig.is_some() && target.context.is_none() && settings.context.is_none() {
        misuse("--kubeconfig needs --context: skeg never acts on whichever context happens to be current");
    }
}

fn misuse(message: &str) -> ! {
    Cli::command().error(ErrorKind::MissingRequiredArgument, message).exit()
}

pub(crate) fn fail(finding: &Finding, bundle: &Bundle) -> Failure {
    report::print_all(std::slice::from_ref(finding), bundle);
    Failure::Reported
}

fn fail_plainly(finding: &Finding) -> Failure {
    report::print_plain(finding);
    Failure::Reported
}

fn release_name<'a>(loaded: &'a Loaded, target: &'a TargetArguments) -> Option<&'a String> {
    target.release.as_ref().or_else(|| loaded.settings.as_ref().ok()?.release.as_ref())
}
