//! The objects that `skeg status` and `skeg logs` are about.

use std::borrow::Cow;

use skeg_deploy::{Ending, Fault, History, Resolved, Revision, Survey};
use skeg_model::ObjectId;

use super::arguments::ClusterArguments;
use super::charts::Purpose;
use super::output::{BUSY, NOTABLE, line, say};
use super::{Session, Subjects, history};
use crate::failure::Failure;
use crate::sources;

/// As far as the cluster knows their kinds.
pub(super) struct Deployed {
    pub session: Session<'static>,
    pub subjects: Subjects,
    pub targets: Resolved,
    pub survey: Survey,
    /// An object of a kind that the cluster lacks is simply not there.
    pub unknown: Vec<ObjectId>,
    /// Of the release, if its history could be read.
    pub revisions: Vec<Revision>,
}

impl Deployed {
    /// With `--release` and no path, they are those of the release's current revision.
    pub(super) async fn find(arguments: &ClusterArguments) -> Result<Self, Failure> {
        let is_stored = arguments.sources.paths.is_empty() && arguments.target.release.is_some();
        let loaded = if is_stored { sources::load_settings } else { sources::load_or_defer }(&arguments.sources)?;
        let session = Session::connect(loaded, &arguments.target, arguments.format).await?;
        let session = session.with_charts(&arguments.sources, Purpose::Inspect).await?;
        let api = &session.connection.api;
        let (mut manifests, mut subjects) = (Cow::from(&session.bundle.manifests), Subjects::Sources);
        let (redactor, mut revisions) = (session.bundle.redactor(), Vec::new());
        if let Some(release) = session.release.as_ref().filter(|_| is_stored) {
            let history = session.check(History::read(api, release).await)?;
            redactor.learn(&history.secret_bearers(api).await, []);
            revisions.clone_from(&history.revisions);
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
            revisions.clone_from(&history.revisions);
            if let Some(undone) = history.revisions.last().filter(|it| it.ending == Ending::Undone) {
                let rest = format!(
                    "{} of {release}: {}; --keep-failed keeps such pods",
                    undone.number,
                    history::outcome(undone)
                );
                say(&line(NOTABLE, "Revision", &rest));
            }
        }
        let (targets, mut problems) =
            session.check(skeg_deploy::resolve(api, &manifests, &session.connection.namespace).await)?;
        let unknown = problems.extract_if(.., |problem| problem.fault == Fault::UnknownKind);
        let unknown = unknown.map(|problem| manifests[problem.manifest].object.id()).collect();
        session.refuse(&subjects, problems)?;
        // The pods have the secrets that the cluster holds, which need not be those of the sources.
        let survey = session.check(skeg_deploy::survey(api, &targets, session.release.as_ref()).await)?;
        redactor.learn(&targets.secret_bearers(&survey.live), []);
        Ok(Self { session, subjects, targets, survey, unknown, revisions })
    }
}
