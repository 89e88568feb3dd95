//! `skeg logs`.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::Path;

use serde_json::json;
use skeg_deploy::{ApiError, History, LogEvent, LogOptions, LogReader, Resolved, Revision, Target};
use skeg_diagnostic::Finding;
use skeg_model::{Manifest, ObjectId, secret_fields};

use super::arguments::{Format, LogsArguments};
use super::connect::Connection;
use super::deployed::Deployed;
use super::output::{BAD, QUIET, line, say};
use super::{Session, fail, fail_plainly, findings};
use crate::failure::Failure;
use crate::report::printable;

struct Printer<'a> {
    session: &'a Session<'a>,
    options: LogOptions<'a>,
    /// The objects that have secrets, and how they last stood.
    bearers: Resolved,
    live: Vec<Manifest>,
    /// Those whose secrets are known. Their numbers start again after a removal.
    revisions: Vec<Revision>,
    written: io::Result<()>,
    is_complete: bool,
}

pub(crate) async fn logs(arguments: &LogsArguments) -> Result<(), Failure> {
    if let Some(name) = arguments.cluster.sources.paths.iter().find(|path| is_mistaken_name(path)) {
        let finding = Finding::error("source/unreadable", format!("there is no file or folder {}", name.display()));
        return Err(fail_plainly(&finding.help(format!("for one workload or pod, pass `--only {}`", name.display()))));
    }
    let Deployed { session, targets, revisions, .. } = Deployed::find(&arguments.cluster).await?;
    let options = LogOptions {
        follow: arguments.follow,
        tail: arguments.tail,
        only: &arguments.only,
        container: arguments.container.as_deref(),
        ended: arguments.previous,
    };
    refuse_strangers(&session, &targets, options)?;
    if !targets.iter().any(Target::makes_pods) {
        say("None of these objects is a workload or a pod. To choose one by its name, pass `--only NAME`.\n");
        return Ok(());
    }
    let Connection { api, namespace, .. } = &session.connection;
    let bearers: Vec<_> = targets.iter().map(Target::to_manifest).filter(|it| !secret_fields(it).is_empty()).collect();
    let (bearers, _) = session.check(skeg_deploy::resolve(api, &bearers, namespace).await)?;
    let (live, written) = (Vec::new(), Ok(()));
    let mut printer = Printer { session: &session, options, bearers, live, revisions, written, is_complete: true };
    session.check(skeg_deploy::logs(api, &targets, options, &mut printer).await)?;
    printer.written?;
    if printer.is_complete {
        return Ok(());
    }
    let help = format!("if a request was forbidden, {}", findings::ASK_FOR_RIGHTS);
    Err(fail(&Finding::error("cluster/logs", "some logs could not be read").help(help), session.bundle))
}

impl LogReader for Printer<'_> {
    /// A new container may have secrets that were deployed after this command began.
    async fn prepare(&mut self) -> Result<(), ApiError> {
        let (api, release) = (&self.session.connection.api, self.session.release.as_ref());
        let redactor = self.session.bundle.redactor();
        let live = self.bearers.secret_bearers(&skeg_deploy::survey(api, &self.bearers, release).await?.live);
        if live != self.live {
            redactor.learn(&live, []);
            self.live = live;
        }
        if let Some(release) = release
            && let Ok(mut history) = History::read(api, release).await
        {
            let known = std::mem::replace(&mut self.revisions, history.revisions.clone());
            history
                .revisions
                .retain(|it| known.iter().all(|known| (known.number, known.started) != (it.number, it.started)));
            if !history.revisions.is_empty() {
                redactor.learn(&history.secret_bearers(api).await, []);
            }
        }
        Ok(())
    }

    fn take(&mut self, event: LogEvent) -> ControlFlow<()> {
        self.is_complete &= matches!(event, LogEvent::Line { .. });
        self.written = print(self.session, &event);
        if self.written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    fn find_none(&mut self) {
        let named = self.options.container.map(|name| format!(" named `{}`", self.session.clean(name)));
        let (named, state) = (named.unwrap_or_default(), if self.options.ended { "ended" } else { "started" });
        let next = if self.options.follow { "Waiting for one." } else { "`skeg status` shows how they stand." };
        say(&format!("No container{named} of these objects has {state}. {next}\n"));
    }
}

/// As in `skeg logs api`, from the habit of other tools.
fn is_mistaken_name(path: &Path) -> bool {
    !path.exists() && path.extension().is_none() && path != Path::new("-")
}

/// Each name of `--only` must be a workload's, or start as those of its pods do.
fn refuse_strangers(session: &Session<'_>, targets: &Resolved, options: LogOptions<'_>) -> Result<(), Failure> {
    let workloads = || targets.iter().filter(|target| target.makes_pods()).map(|target| &target.id);
    let is_known = |written: &&String| {
        let alone = LogOptions { only: std::slice::from_ref(written), ..options };
        let (kind, name) = written.split_once('/').unwrap_or(("Pod", written));
        let is_made = ["Pod", "ReplicaSet", "Job"].iter().any(|it| it.eq_ignore_ascii_case(kind));
        let is_its_pod = |id: &ObjectId| is_made && name.starts_with(&format!("{}-", id.name));
        workloads().any(|id| alone.names(id) || is_its_pod(id))
    };
    let Some(stranger) = options.only.iter().find(|written| !is_known(written)) else { return Ok(()) };
    let names: Vec<_> = workloads().map(|id| session.name(id)).collect();
    let finding = Finding::error("usage", format!("these objects have no workload or pod `{stranger}`"));
    let help =
        if names.is_empty() { "name the files that have it".into() } else { format!("they have {}", names.join(", ")) };
    fail(&finding.help(help), session.bundle);
    Err(Failure::Usage)
}

fn print(session: &Session<'_>, event: &LogEvent) -> io::Result<()> {
    session.print_json(|| json!(event))?;
    let (LogEvent::Line { pod, container, message, .. } | LogEvent::Unreadable { pod, container, message, .. }) = event;
    let source = [pod, container].map(|name| session.bundle.redact_name(name)).join("/");
    let (source, message) = (printable(&source), session.clean(message));
    match event {
        LogEvent::Unreadable { .. } => say(&line(BAD, "Unreadable", &format!("{source}: {message}"))),
        LogEvent::Line { .. } if session.format == Format::Text => {
            anstream::stdout().write_all(format!("{QUIET}[{source}]{QUIET:#} {message}\n").as_bytes())?;
        }
        LogEvent::Line { .. } => {}
    }
    Ok(())
}
