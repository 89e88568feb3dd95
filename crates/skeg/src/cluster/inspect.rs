//! `skeg status` and `skeg logs`.

use std::borrow::Cow;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::Path;

use serde_json::json;
use skeg_deploy::{Fault, History, LogEvent, LogOptions, Readiness, Resolved, Survey, Target};
use skeg_diagnostic::{Finding, Severity};
use skeg_model::ObjectId;

use super::arguments::{ClusterArguments, Format, LogsArguments};
use super::charts::Purpose;
use super::output::{BAD, BUSY, GOOD, QUIET, about, line, say};
use super::{Session, Subjects, fail, fail_plainly, findings, history};
use crate::failure::Failure;
use crate::sources;

/// The objects that a command is about, as far as the cluster knows their kinds.
struct Deployed {
    session: Session<'static>,
    subjects: Subjects,
    targets: Resolved,
    survey: Survey,
    /// An object of a kind that the cluster lacks is simply not there.
    unknown: Vec<ObjectId>,
}

impl Deployed {
    /// With `--release` and no path, they are those of the release's current revision.
    async fn find(arguments: &ClusterArguments) -> Result<Self, Failure> {
        let is_stored = arguments.sources.paths.is_empty() && arguments.target.release.is_some();
        let loaded = if is_stored { sources::load_settings } else { sources::load_or_defer }(&arguments.sources)?;
        let session = Session::connect(loaded, &arguments.target, arguments.format).await?;
        let session = session.with_charts(&arguments.sources, Purpose::Inspect).await?;
        let api = &session.connection.api;
        let (mut manifests, mut subjects) = (Cow::from(&session.bundle.manifests), Subjects::Sources);
        let redactor = session.bundle.redactor();
        if let Some(release) = session.release.as_ref().filter(|_| is_stored) {
            let history = session.check(History::read(api, release).await)?;
            redactor.learn(&history.secret_bearers(api).await, []);
            manifests = session.check(history.manifests(api).await)?.into();
            subjects = Subjects::stored(&manifests);
            if let Some(current) = history.current() {
                say(&line(
                    BUSY,
                    "Revision",
                    &format!("{} of {release}: {}", current.number, history::outcome(current)),
                ));
            }
        } else if let Some(release) = &session.release
            // Looking at pods takes no right to read Secrets.
            && let Ok(history) = History::read(api, release).await
        {
            redactor.learn(&history.secret_bearers(api).await, []);
        }
        let (targets, mut problems) =
            session.check(skeg_deploy::resolve(api, &manifests, &session.connection.namespace).await)?;
        let unknown = problems.extract_if(.., |problem| problem.fault == Fault::UnknownKind);
        let unknown = unknown.map(|problem| manifests[problem.manifest].object.id()).collect();
        session.refuse(&subjects, problems)?;
        // The pods have the secrets that the cluster holds, which need not be those of the sources.
        let survey = session.check(skeg_deploy::survey(api, &targets, session.release.as_ref()).await)?;
        redactor.learn(&targets.secret_bearers(&survey.live), []);
        Ok(Self { session, subjects, targets, survey, unknown })
    }
}

/// Fails unless every object is there and ready.
pub(crate) async fn status(arguments: &ClusterArguments) -> Result<(), Failure> {
    let Deployed { session, subjects, targets, survey, unknown } = Deployed::find(arguments).await?;
    let api = &session.connection.api;
    session.refuse(&subjects, survey.problems)?;
    let status = session.check(skeg_deploy::status(api, &targets, &survey.live).await)?;

    // A release's Job that has a time to live is meant to go.
    let expires = |it: &Target| session.release.is_some() && it.expires();
    let known = targets.iter().zip(status.readiness).filter(|(target, state)| state.is_some() || !expires(target));
    let known = known.map(|(target, readiness)| (target.id.clone(), readiness));
    let unknown = unknown.into_iter().map(|id| (id, None));
    let mut is_all_ready = true;
    for (id, readiness) in known.chain(unknown) {
        let (style, word, message) = match &readiness {
            Some(Readiness::Ready) => (GOOD, "Ready", None),
            Some(Readiness::Waiting(progress)) => (BUSY, "Waiting", Some(progress)),
            Some(Readiness::Failed(reason)) => (BAD, "Failed", Some(reason)),
            None => (BAD, "Absent", None),
        };
        is_all_ready &= readiness == Some(Readiness::Ready);
        session.print_json(|| {
            about(&id, json!({ "event": "status", "status": word.to_lowercase(), "message": message }))
        })?;
        if session.format == Format::Text {
            let detail = message.map(|message| format!(": {}", session.clean(message))).unwrap_or_default();
            anstream::stdout().write_all(line(style, word, &(session.name(&id) + &detail)).as_bytes())?;
        }
    }
    session.report(Vec::new(), &subjects, &status.problems, Severity::Warning)?;
    if is_all_ready { Ok(()) } else { Err(Failure::Reported) }
}

pub(crate) async fn logs(arguments: &LogsArguments) -> Result<(), Failure> {
    if let Some(name) = arguments.cluster.sources.paths.iter().find(|path| is_mistaken_name(path)) {
        let finding = Finding::error("source/unreadable", format!("there is no file or folder {}", name.display()));
        return Err(fail_plainly(&finding.help(format!("for one workload or pod, pass `--only {}`", name.display()))));
    }
    let Deployed { session, targets, .. } = Deployed::find(&arguments.cluster).await?;
    let options = LogOptions {
        follow: arguments.follow,
        tail: arguments.tail,
        only: &arguments.only,
        container: arguments.container.as_deref(),
        ended: arguments.previous,
    };
    refuse_strangers(&session, &targets, options)?;
    let (mut written, mut is_complete) = (Ok(()), true);
    let show = &mut |event: LogEvent| {
        is_complete &= matches!(event, LogEvent::Line { .. });
        written = print(&session, &event);
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let containers = session.check(skeg_deploy::logs(&session.connection.api, &targets, options, show).await)?;
    written?;
    if containers == 0 {
        let what = options.container.map(|name| format!(" named `{}`", session.clean(name))).unwrap_or_default();
        say(&if targets.iter().any(Target::makes_pods) {
            let state = if options.ended { "ended" } else { "started" };
            format!("No container{what} of these objects has {state}. `skeg status` shows how they stand.\n")
        } else {
            "None of these objects is a workload or a pod. To choose one by its name, pass `--only NAME`.\n".to_owned()
        });
    }
    if is_complete {
        return Ok(());
    }
    let help = format!("if a request was forbidden, {}", findings::ASK_FOR_RIGHTS);
    Err(fail(&Finding::error("cluster/logs", "some logs could not be read").help(help), session.bundle))
}

/// As in `skeg logs api`, from the habit of other tools.
fn is_mistaken_name(path: &Path) -> bool {
    !path.exists() && path.extension().is_none() && path != Path::new("-")
}

/// Each name of `--only` must be a workload's, or start as those of its pods do.
fn refuse_strangers(session: &Session<'_>, targets: &Resolved, options: LogOptions<'_>) -> Result<(), Failure> {
    let workloads = || targets.iter().filter(|target| target.makes_pods()).map(|target| &target.id);
    let is_known = |written: &&String| {
        let (alone, name) = (LogOptions { only: std::slice::from_ref(written), ..options }, written.rsplit('/').next());
        let is_its_pod = |id: &ObjectId| name.is_some_and(|name| name.starts_with(&format!("{}-", id.name)));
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
    let (source, message) =
        (crate::report::printable(&format!("{pod}/{container}")).into_owned(), session.clean(message));
    match event {
        LogEvent::Unreadable { .. } => say(&line(BAD, "Unreadable", &format!("{source}: {message}"))),
        LogEvent::Line { .. } if session.format == Format::Text => {
            anstream::stdout().write_all(format!("{QUIET}[{source}]{QUIET:#} {message}\n").as_bytes())?;
        }
        LogEvent::Line { .. } => {}
    }
    Ok(())
}
