//! A bundle, the cluster that it is meant for, and who hears what happens.

use std::sync::{Mutex, MutexGuard, PoisonError};

use skeg_deploy::{Error, Problem, Release};
use skeg_diagnostic::{Finding, Severity};
use skeg_orchestrator::Order;
use skeg_source::{Bundle, Loaded};

use super::arguments::{ClusterArguments, Format, ReleaseArguments, TargetArguments};
use super::charts::Purpose;
use super::connect::{self, Connection};
use super::findings::{self, Subjects};
use super::journal::Journal;
use super::notice::{Anchor, Complaint, Notice};
use super::present::{Form, Presenter};
use super::{fail, order, release_of, release_settings, require_context};
use crate::cli::SourceArguments;
use crate::failure::Failure;
use crate::sources;

/// The bundle is empty for a command that goes by a release's history.
pub(super) struct Session<'a> {
    pub loaded: &'a Loaded,
    pub bundle: &'a Bundle,
    pub connection: Connection,
    pub release: Option<Release>,
    pub format: Format,
    pub audience: Audience<'a>,
}

/// Who hears a run's notices.
pub(super) enum Audience<'a> {
    Terminal(Box<Mutex<Presenter>>),
    Task(&'a Journal),
}

impl Session<'static> {
    pub(super) async fn open(
        arguments: &SourceArguments,
        target: &TargetArguments,
        format: Format,
        purpose: Purpose,
    ) -> Result<Self, Failure> {
        Self::connect(sources::load_or_defer(arguments)?, target, format).await?.with_charts(arguments, purpose).await
    }

    pub(super) async fn open_release(arguments: &ReleaseArguments) -> Result<(Self, Release), Failure> {
        let loaded = release_settings(arguments)?;
        let session = Self::connect(loaded, &arguments.target, arguments.format).await?;
        let release = session.release.clone().ok_or(Failure::Usage)?;
        Ok((session, release))
    }
}

impl<'a> Session<'a> {
    /// For `up`, which starts the local cluster if that is its target.
    pub(super) async fn connect_or_start(loaded: &'a Loaded, cluster: &ClusterArguments) -> Result<Self, Failure> {
        if loaded.settings.as_ref().is_ok_and(|settings| cluster.target.is_local(settings)) {
            crate::local::start_if_need_be()?;
        }
        Self::connect(loaded, &cluster.target, cluster.format).await
    }

    pub(super) async fn connect(loaded: &'a Loaded, target: &TargetArguments, format: Format) -> Result<Self, Failure> {
        let (bundle, (settings, name)) = (&loaded.bundle, release_of(loaded, target)?);
        require_context(target, settings);
        let connection = connect::connect(target, settings).await.map_err(|finding| fail(&finding, bundle))?;
        let release = name.map(|name| Release { name: name.into(), namespace: connection.namespace.as_str().into() });
        Ok(Self { loaded, bundle, connection, release, format, audience: Audience::terminal(Form::Run(format)) })
    }

    pub(super) fn order(&self) -> Order {
        let release = self.release.as_ref().map(|release| release.name.to_string());
        order::blank(self.loaded, self.connection.namespace.clone(), release)
    }

    /// Reports a fault of the connection, or of the release.
    pub(super) fn check<T>(&self, result: Result<T, impl Into<Error>>) -> Result<T, Failure> {
        result.map_err(|error| {
            _ = self.notify(&Notice::Finding { finding: self.explain(&error.into()) });
            Failure::Reported
        })
    }

    pub(super) fn explain(&self, error: &Error) -> Complaint {
        let is_transient = match error {
            Error::Api(cause) | Error::Storage(cause) => cause.is_transient(),
            other => *other == Error::LockLost,
        };
        Complaint { is_transient, ..Complaint::of(&findings::explain(error, &self.connection.place), self.bundle) }
    }

    /// Ends the command if there are problems, and reports them all.
    pub(super) fn refuse(&self, subjects: &Subjects, mut problems: Vec<Problem>) -> Result<(), Failure> {
        if problems.is_empty() {
            return Ok(());
        }
        problems.sort_by_key(|problem| problem.manifest);
        self.report(Vec::new(), subjects, &problems, Severity::Error)?;
        Err(Failure::Reported)
    }

    pub(super) fn report(
        &self,
        mut findings: Vec<Complaint>,
        subjects: &Subjects,
        problems: &[Problem],
        severity: Severity,
    ) -> Result<(), Failure> {
        findings.extend(problems.iter().map(|problem| subjects.complaint(problem, severity, self.bundle)));
        if findings.is_empty() { Ok(()) } else { self.notify(&Notice::Findings { findings }) }
    }

    pub(super) fn tell(&self, finding: &Finding) -> Result<(), Failure> {
        let anchor = self.presenter().map(|mut presenter| {
            presenter.kept.push(finding.clone());
            Anchor::Kept(presenter.kept.len() - 1)
        });
        self.notify(&Notice::Finding { finding: Complaint { anchor, ..Complaint::of(finding, self.bundle) } })
    }

    pub(super) fn notify(&self, notice: &Notice) -> Result<(), Failure> {
        self.illustrate(notice, || None)
    }

    /// Only a task's log has room for a page.
    pub(super) fn illustrate(&self, notice: &Notice, page: impl FnOnce() -> Option<String>) -> Result<(), Failure> {
        if let Audience::Task(journal) = self.audience {
            journal.add(notice, page());
        }
        Ok(self.presenter().map_or(Ok(()), |mut presenter| presenter.print(notice, self.bundle))?)
    }

    pub(super) fn presenter(&self) -> Option<MutexGuard<'_, Presenter>> {
        let Audience::Terminal(presenter) = &self.audience else { return None };
        Some(presenter.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Audience<'_> {
    pub(super) fn terminal(form: Form) -> Self {
        Self::Terminal(Box::new(Mutex::new(Presenter::new(form))))
    }
}
