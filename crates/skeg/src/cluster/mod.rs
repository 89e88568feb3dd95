//! The commands that talk to a cluster, and what they share.

mod arguments;
mod change;
mod connect;
mod findings;
mod inspect;
pub(crate) mod output;
mod preflight;
mod progress;
mod rehearsal;
mod snapshot;

use clap::CommandFactory;
use clap::error::ErrorKind;
use skeg_check::Concern;
use skeg_deploy::{ApiError, Problem, Resolved};
use skeg_diagnostic::{Finding, Severity};
use skeg_model::Manifest;
use skeg_source::{Bundle, Loaded};

pub(crate) use self::arguments::{
    ClusterArguments, DownArguments, Format, LogsArguments, TargetArguments, UpArguments,
};
pub(crate) use self::change::{down, up};
use self::connect::Connection;
pub(crate) use self::findings::finding;
pub(crate) use self::inspect::{logs, status};
pub(crate) use self::rehearsal::read_venue;
pub(crate) use self::snapshot::{SnapshotArguments, snapshot};
use crate::cli::Cli;
use crate::failure::Failure;
use crate::{report, sources};

/// A bundle and the cluster that it is meant for.
struct Session {
    loaded: &'static Loaded,
    bundle: &'static Bundle,
    connection: Connection,
    release: Option<String>,
    format: Format,
}

/// Runs one of the commands to its end.
pub(crate) fn run<T>(command: impl Future<Output = Result<T, Failure>>) -> Result<T, Failure> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let outcome = runtime.block_on(command);
    // A name lookup or a credential plugin may still hold a thread.
    runtime.shutdown_background();
    outcome
}

impl Session {
    async fn open(arguments: &ClusterArguments) -> Result<Self, Failure> {
        Self::connect(sources::load(&arguments.sources)?, &arguments.target, arguments.format).await
    }

    async fn connect(loaded: &'static Loaded, target: &TargetArguments, format: Format) -> Result<Self, Failure> {
        let bundle = &loaded.bundle;
        let settings = loaded.settings.as_ref().map_err(|finding| fail(finding, bundle))?;
        if target.kubeconfig.is_some() && target.context.is_none() && settings.context.is_none() {
            let message = "--kubeconfig needs --context: skeg never acts on whichever context happens to be current";
            Cli::command().error(ErrorKind::MissingRequiredArgument, message).exit();
        }
        let connection = connect::connect(target, settings).await.map_err(|finding| fail(&finding, bundle))?;
        let release = target.release.clone().or_else(|| settings.release.clone());
        Ok(Self { loaded, bundle, connection, release, format })
    }

    async fn resolve(&self, manifests: &[Manifest]) -> Result<(Resolved, Vec<Problem>), Failure> {
        self.check(skeg_deploy::resolve(&self.connection.api, manifests, &self.connection.namespace).await)
    }

    /// For commands about what is deployed. An object of a kind that the cluster lacks is simply not there.
    async fn resolve_deployed(&self) -> Result<(Resolved, Vec<usize>), Failure> {
        let (targets, mut problems) = self.resolve(&self.bundle.manifests).await?;
        let unknown = problems.extract_if(.., |problem| problem.fault == skeg_deploy::Fault::UnknownKind);
        let unknown = unknown.map(|problem| problem.manifest).collect();
        self.refuse(problems)?;
        Ok((targets, unknown))
    }

    /// Reports a fault of the connection.
    fn check<T>(&self, result: Result<T, ApiError>) -> Result<T, Failure> {
        result.map_err(|error| fail(&self.connection.place.explain(&error), self.bundle))
    }

    /// Ends the command if there are problems, and reports them all.
    fn refuse(&self, mut problems: Vec<Problem>) -> Result<(), Failure> {
        if problems.is_empty() {
            return Ok(());
        }
        problems.sort_by_key(|problem| problem.manifest);
        self.report(&problems, Severity::Error)?;
        Err(Failure::Reported)
    }

    fn report(&self, problems: &[Problem], severity: Severity) -> Result<(), Failure> {
        self.report_with(&[], problems, severity)
    }

    fn report_with(&self, concerns: &[Concern], problems: &[Problem], severity: Severity) -> Result<(), Failure> {
        let mut findings: Vec<_> = concerns.iter().map(|concern| concern.finding.clone()).collect();
        findings.extend(problems.iter().map(|problem| findings::finding(problem, severity, self.bundle)));
        report::print_all(&findings, self.bundle);
        concerns.iter().try_for_each(|concern| self.print_json(|| self.finding_json(&concern.finding, &[])))?;
        problems.iter().try_for_each(|problem| self.print_json(|| self.problem_json(problem, severity)))?;
        Ok(())
    }
}

pub(crate) fn fail(finding: &Finding, bundle: &Bundle) -> Failure {
    report::print_all(std::slice::from_ref(finding), bundle);
    Failure::Reported
}
