//! The commands that talk to a cluster, and what they share.

mod abrupt;
mod addresses;
mod arguments;
mod author;
mod change;
mod charts;
mod conduct;
mod connect;
mod findings;
mod fit;
mod history;
mod images;
mod inspect;
mod journal;
mod narrator;
mod notice;
mod order;
pub(crate) mod output;
mod plan;
mod preflight;
mod present;
mod question;
mod rehearsal;
mod remote;
mod runner;
mod snapshot;
mod watch;

use std::sync::{Mutex, MutexGuard, PoisonError};

use clap::CommandFactory;
use clap::error::ErrorKind;
use skeg_deploy::{Error, Problem, Release};
use skeg_diagnostic::{Finding, Severity};
use skeg_orchestrator::Order;
use skeg_source::{Bundle, Loaded, Settings};

pub(crate) use self::arguments::{
    ClusterArguments, DownArguments, Format, LogsArguments, PlanArguments, ReleaseArguments, RollbackArguments,
    TargetArguments, UpArguments, dns_label, duration,
};
pub(crate) use self::change::{down, rollback, up};
use self::charts::Purpose;
use self::connect::Connection;
pub(crate) use self::connect::server_connection;
use self::findings::Subjects;
pub(crate) use self::findings::finding;
pub(crate) use self::history::history;
pub(crate) use self::inspect::{logs, status};
use self::journal::Journal;
use self::notice::{Anchor, Complaint, Notice};
pub(crate) use self::plan::plan;
use self::present::{Form, Presenter};
pub(crate) use self::question::interruption;
pub(crate) use self::rehearsal::read_venue;
pub(crate) use self::remote::{BatchArguments, TasksArguments, batch, tasks};
pub(crate) use self::runner::TaskRunner;
pub(crate) use self::snapshot::{SnapshotArguments, snapshot};
use crate::cli::{Cli, SourceArguments};
use crate::failure::Failure;
use crate::{report, sources};

/// A bundle and the cluster that it is meant for. The bundle is empty for a command that goes by a release's history.
struct Session<'a> {
    loaded: &'a Loaded,
    bundle: &'a Bundle,
    connection: Connection,
    release: Option<Release>,
    format: Format,
    audience: Audience<'a>,
}

/// Who hears a run's notices.
enum Audience<'a> {
    Terminal(Box<Mutex<Presenter>>),
    #[allow(dead_code)]
    Task(&'a Journal),
}

/// Runs one of the commands to its end.
pub(crate) fn run<T>(command: impl Future<Output = Result<T, Failure>>) -> Result<T, Failure> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let outcome = runtime.block_on(Box::pin(command));
    // A name lookup, a credential plugin or a question may still hold a thread.
    runtime.shutdown_background();
    outcome
}

impl Session<'static> {
    async fn open(
        arguments: &SourceArguments,
        target: &TargetArguments,
        format: Format,
        purpose: Purpose,
    ) -> Result<Self, Failure> {
        Self::connect(sources::load_or_defer(arguments)?, target, format).await?.with_charts(arguments, purpose).await
    }

    async fn open_release(arguments: &ReleaseArguments) -> Result<(Self, Release), Failure> {
        let loaded = release_settings(arguments)?;
        let session = Self::connect(loaded, &arguments.target, arguments.format).await?;
        let release = session.release.clone().ok_or(Failure::Usage)?;
        Ok((session, release))
    }
}

impl<'a> Session<'a> {
    /// For `up`, which starts the local cluster if that is its target.
    async fn connect_or_start(loaded: &'a Loaded, cluster: &ClusterArguments) -> Result<Self, Failure> {
        if loaded.settings.as_ref().is_ok_and(|settings| cluster.target.is_local(settings)) {
            crate::local::start_if_need_be()?;
        }
        Self::connect(loaded, &cluster.target, cluster.format).await
    }

    async fn connect(loaded: &'a Loaded, target: &TargetArguments, format: Format) -> Result<Self, Failure> {
        let (bundle, (settings, name)) = (&loaded.bundle, release_of(loaded, target)?);
        require_context(target, settings);
        let connection = connect::connect(target, settings).await.map_err(|finding| fail(&finding, bundle))?;
        let release = name.map(|name| Release { name: name.into(), namespace: connection.namespace.as_str().into() });
        Ok(Self { loaded, bundle, connection, release, format, audience: Audience::terminal(Form::Run(format)) })
    }

    fn order(&self) -> Order {
        let release = self.release.as_ref().map(|release| release.name.to_string());
        order::blank(self.loaded, self.connection.namespace.clone(), release)
    }

    /// Reports a fault of the connection, or of the release.
    fn check<T>(&self, result: Result<T, impl Into<Error>>) -> Result<T, Failure> {
        result.map_err(|error| {
            _ = self.notify(&Notice::Finding { finding: self.explain(&error.into()) });
            Failure::Reported
        })
    }

    fn explain(&self, error: &Error) -> Complaint {
        let is_transient = match error {
            Error::Api(cause) | Error::Storage(cause) => cause.is_transient(),
            other => *other == Error::LockLost,
        };
        Complaint { is_transient, ..Complaint::of(&findings::explain(error, &self.connection.place), self.bundle) }
    }

    /// Ends the command if there are problems, and reports them all.
    fn refuse(&self, subjects: &Subjects, mut problems: Vec<Problem>) -> Result<(), Failure> {
        if problems.is_empty() {
            return Ok(());
        }
        problems.sort_by_key(|problem| problem.manifest);
        self.report(Vec::new(), subjects, &problems, Severity::Error)?;
        Err(Failure::Reported)
    }

    fn report(
        &self,
        mut findings: Vec<Complaint>,
        subjects: &Subjects,
        problems: &[Problem],
        severity: Severity,
    ) -> Result<(), Failure> {
        findings.extend(problems.iter().map(|problem| subjects.complaint(problem, severity, self.bundle)));
        if findings.is_empty() { Ok(()) } else { self.notify(&Notice::Findings { findings }) }
    }

    fn tell(&self, finding: &Finding) -> Result<(), Failure> {
        let anchor = self.presenter().map(|mut presenter| {
            presenter.kept.push(finding.clone());
            Anchor::Kept(presenter.kept.len() - 1)
        });
        self.notify(&Notice::Finding { finding: Complaint { anchor, ..Complaint::of(finding, self.bundle) } })
    }

    fn notify(&self, notice: &Notice) -> Result<(), Failure> {
        self.illustrate(notice, || None)
    }

    /// Only a task's log has room for a page.
    fn illustrate(&self, notice: &Notice, page: impl FnOnce() -> Option<String>) -> Result<(), Failure> {
        if let Audience::Task(journal) = self.audience {
            journal.add(notice, page());
        }
        Ok(self.presenter().map_or(Ok(()), |mut presenter| presenter.print(notice, self.bundle))?)
    }

    fn presenter(&self) -> Option<MutexGuard<'_, Presenter>> {
        let Audience::Terminal(presenter) = &self.audience else { return None };
        Some(presenter.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Audience<'_> {
    fn terminal(form: Form) -> Self {
        Self::Terminal(Box::new(Mutex::new(Presenter::new(form))))
    }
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
