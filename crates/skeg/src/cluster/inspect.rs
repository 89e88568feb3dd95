//! `skeg status` and `skeg logs`.

use std::borrow::Cow;
use std::io::{self, Write};
use std::ops::ControlFlow;

use serde_json::json;
use skeg_deploy::{Fault, History, LogEvent, LogOptions, Readiness, Resolved, Survey, Target};
use skeg_diagnostic::{Finding, Severity};
use skeg_model::ObjectId;

use super::arguments::{ClusterArguments, Format, LogsArguments};
use super::charts::Purpose;
use super::output::{BAD, BUSY, GOOD, QUIET, about, line, say};
use super::{Session, Subjects, fail, findings, history};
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
    let Deployed { session, targets, .. } = Deployed::find(&arguments.cluster).await?;
    let (mut written, mut is_complete) = (Ok(()), true);
    let show = &mut |event: LogEvent| {
        is_complete &= matches!(event, LogEvent::Line { .. });
        written = print(&session, &event);
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let options = LogOptions { follow: arguments.follow, tail: arguments.tail };
    let containers = session.check(skeg_deploy::logs(&session.connection.api, &targets, options, show).await)?;
    written?;
    if containers == 0 {
        say("No container of these objects has started.\n");
    }
    if is_complete {
        return Ok(());
    }
    let help = format!("if a request was forbidden, {}", findings::ASK_FOR_RIGHTS);
    Err(fail(&Finding::error("cluster/logs", "some logs could not be read").help(help), session.bundle))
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
