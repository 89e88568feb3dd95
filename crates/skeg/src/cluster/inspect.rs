//! `skeg status` and `skeg logs`.

use std::io::{self, Write};
use std::ops::ControlFlow;

use serde_json::json;
use skeg_deploy::{LogEvent, LogOptions, Readiness};
use skeg_diagnostic::{Finding, Severity};

use super::arguments::{ClusterArguments, Format, LogsArguments};
use super::output::{BAD, BUSY, GOOD, QUIET, about, line, say};
use super::{Session, fail, findings};
use crate::failure::Failure;

/// Fails unless every object is there and ready.
pub(crate) async fn status(arguments: &ClusterArguments) -> Result<(), Failure> {
    let session = Session::open(arguments).await?;
    let api = &session.connection.api;
    let (targets, unknown) = session.resolve_deployed().await?;
    let survey = session.check(skeg_deploy::survey(api, &targets).await)?;
    session.refuse(survey.problems)?;
    let status = session.check(skeg_deploy::status(api, &targets, &survey.live).await)?;

    let known = targets.iter().map(|target| target.id.clone()).zip(status.readiness);
    let unknown = unknown.into_iter().map(|manifest| (session.bundle.manifests[manifest].object.id(), None));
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
    session.report(&status.problems, Severity::Warning)?;
    if is_all_ready { Ok(()) } else { Err(Failure::Reported) }
}

pub(crate) async fn logs(arguments: &LogsArguments) -> Result<(), Failure> {
    let session = Session::open(&arguments.cluster).await?;
    let (targets, _) = session.resolve_deployed().await?;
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

fn print(session: &Session, event: &LogEvent) -> io::Result<()> {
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
