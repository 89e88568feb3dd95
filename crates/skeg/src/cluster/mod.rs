//! The commands that talk to a cluster, and what they share.

mod addresses;
mod arguments;
mod author;
mod change;
mod charts;
mod connect;
mod ending;
mod findings;
mod fit;
mod history;
mod images;
mod inspect;
pub(crate) mod output;
mod plan;
mod preflight;
mod progress;
mod rehearsal;
mod snapshot;

use std::sync::Mutex;

use clap::CommandFactory;
use clap::error::ErrorKind;
use skeg_check::Concern;
use skeg_deploy::{Consent, Error, Goal, Problem, Release, Request};
use skeg_diagnostic::{Finding, Severity};
use skeg_source::{Bundle, Loaded};

pub(crate) use self::arguments::{
    ClusterArguments, DownArguments, Format, LogsArguments, PlanArguments, ReleaseArguments, RollbackArguments,
    TargetArguments, UpArguments,
};
pub(crate) use self::change::{down, rollback, up};
use self::charts::Purpose;
use self::connect::Connection;
use self::findings::Subjects;
pub(crate) use self::findings::finding;
pub(crate) use self::history::history;
pub(crate) use self::inspect::{logs, status};
pub(crate) use self::plan::plan;
pub(crate) use self::rehearsal::read_venue;
pub(crate) use self::snapshot::{SnapshotArguments, snapshot};
use crate::cli::{Cli, SourceArguments};
use crate::failure::Failure;
use crate::{report, sources};

/// A bundle and the cluster that it is meant for. The bundle is empty for a command that goes by a release's history.
struct Session {
    loaded: &'static Loaded,
    bundle: &'static Bundle,
    connection: Connection,
    release: Option<Release>,
    format: Format,
    /// If there is one, it gets what `--format json` would print.
    records: Option<Mutex<Vec<serde_json::Value>>>,
}

/// Runs one of the commands to its end.
pub(crate) fn run<T>(command: impl Future<Output = Result<T, Failure>>) -> Result<T, Failure> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let outcome = runtime.block_on(Box::pin(command));
    // A name lookup, a credential plugin or a question may still hold a thread.
    runtime.shutdown_background();
    outcome
}

impl Session {
    async fn open(
        arguments: &SourceArguments,
        target: &TargetArguments,
        format: Format,
        purpose: Purpose,
    ) -> Result<Self, Failure> {
        Self::connect(sources::load_or_defer(arguments)?, target, format).await?.with_charts(arguments, purpose).await
    }

    async fn open_release(arguments: &ReleaseArguments) -> Result<(Self, Release), Failure> {
        let sources = SourceArguments { environment: arguments.environment.clone(), ..SourceArguments::default() };
        let loaded = sources::load_settings(&sources)?;
        if release_name(loaded, &arguments.target).is_none() {
            let message = "no release is named: pass --release NAME, or set `release` in skeg.toml";
            Cli::command().error(ErrorKind::MissingRequiredArgument, message).exit();
        }
        let session = Self::connect(loaded, &arguments.target, arguments.format).await?;
        let release = session.release.clone().ok_or(Failure::Usage)?;
        Ok((session, release))
    }

    async fn connect(loaded: &'static Loaded, target: &TargetArguments, format: Format) -> Result<Self, Failure> {
        let bundle = &loaded.bundle;
        let settings = loaded.settings.as_ref().map_err(|finding| fail(finding, bundle))?;
        if target.kubeconfig.is_some() && target.context.is_none() && settings.context.is_none() {
            let message = "--kubeconfig needs --context: skeg never acts on whichever context happens to be current";
            Cli::command().error(ErrorKind::MissingRequiredArgument, message).exit();
        }
        let name = release_name(loaded, target).map(|name| arguments::dns_label(name)).transpose().map_err(|help| {
            fail(&Finding::error("source/project", "the `release` in skeg.toml cannot be a name").help(help), bundle)
        })?;
        let connection = connect::connect(target, settings).await.map_err(|finding| fail(&finding, bundle))?;
        let release = name.map(|name| Release { name: name.into(), namespace: connection.namespace.as_str().into() });
        Ok(Self { loaded, bundle, connection, release, format, records: None })
    }

    fn request(&self, goal: Goal, consent: Consent) -> Request {
        Request {
            goal,
            manifests: self.bundle.manifests.clone(),
            namespace: self.connection.namespace.as_str().into(),
            release: self.release.as_ref().map(|release| release.name.clone()),
            consent,
        }
    }

    /// Reports a fault of the connection, or of the release.
    fn check<T>(&self, result: Result<T, impl Into<Error>>) -> Result<T, Failure> {
        result.map_err(|error| {
            _ = self.tell(&findings::explain(&error.into(), &self.connection.place));
            Failure::Reported
        })
    }

    /// Ends the command if there are problems, and reports them all.
    fn refuse(&self, subjects: &Subjects, mut problems: Vec<Problem>) -> Result<(), Failure> {
        if problems.is_empty() {
            return Ok(());
        }
        problems.sort_by_key(|problem| problem.manifest);
        self.report(&[], subjects, &problems, Severity::Error)?;
        Err(Failure::Reported)
    }

    fn report(
        &self,
        concerns: &[Concern],
        subjects: &Subjects,
        problems: &[Problem],
        severity: Severity,
    ) -> Result<(), Failure> {
        let mut findings: Vec<_> = concerns.iter().map(|concern| concern.finding.clone()).collect();
        findings.extend(problems.iter().map(|problem| subjects.finding(problem, severity, self.bundle)));
        report::print_all(&findings, self.bundle);
        let logs = concerns.iter().map(|_| &[][..]).chain(problems.iter().map(|problem| &problem.log[..]));
        Ok(findings
            .iter()
            .zip(logs)
            .try_for_each(|(finding, log)| self.print_json(|| self.finding_json(finding, log)))?)
    }

    fn tell(&self, finding: &Finding) -> Result<(), Failure> {
        report::print(&report::render(finding, Some(self.bundle)));
        Ok(self.print_json(|| self.finding_json(finding, &[]))?)
    }
}

pub(crate) fn fail(finding: &Finding, bundle: &Bundle) -> Failure {
    report::print_all(std::slice::from_ref(finding), bundle);
    Failure::Reported
}

fn release_name<'a>(loaded: &'a Loaded, target: &'a TargetArguments) -> Option<&'a String> {
    target.release.as_ref().or_else(|| loaded.settings.as_ref().ok()?.release.as_ref())
}
