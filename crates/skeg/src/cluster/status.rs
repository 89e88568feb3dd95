//! `skeg status`.

use std::io::Write;

use serde_json::json;
use skeg_deploy::{Readiness, Target};
use skeg_diagnostic::Severity;

use super::arguments::{ClusterArguments, Format};
use super::deployed::Deployed;
use super::output::{BAD, BUSY, GOOD, about, line};
use crate::failure::Failure;

/// Fails unless every object is there and ready.
pub(crate) async fn status(arguments: &ClusterArguments) -> Result<(), Failure> {
    let Deployed { session, subjects, targets, survey, unknown, .. } = Deployed::find(arguments).await?;
    let api = &session.connection.api;
    session.refuse(&subjects, survey.problems)?;
    let (mut status, mut crashes) = session.check(futures::try_join!(
        skeg_deploy::status(api, &targets, &survey.live),
        skeg_deploy::recent_crashes(api, &targets),
    ))?;
    crashes
        .retain(|crash| !status.problems.iter().any(|it| (it.manifest, &it.field) == (crash.manifest, &crash.field)));
    status.problems.extend(crashes);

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
