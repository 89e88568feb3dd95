//! What a release's history says of the attempts before this one, and of the task that this one takes back.

use skeg_deploy::{Api, Deed, Error, History, Release};

use super::attempt::Ending;
use crate::record::child_id;
use crate::store::Store;
use crate::{Action, EntryKind, Order, Outcome, Task};

/// Marks the revisions that the task makes. An id alone would not do: it comes back with its key, once it has expired.
pub(super) fn token(task: &Task) -> String {
    child_id(&task.status.id, &task.status.created.to_string())
}

/// A plan is logged once it has been found to be the agreed one. A history may not show that: an unnamed run has none.
pub(super) async fn has_planned(store: &Store, task: &Task) -> Result<bool, crate::Error> {
    let mut next = 0;
    while let entries = store.entries(&task.status.id, next).await?
        && !entries.is_empty()
    {
        if entries.iter().any(|entry| entry.kind == EntryKind::Plan) {
            return Ok(true);
        }
        next += entries.len() as u64;
    }
    Ok(false)
}

pub(super) async fn adjust(api: &Api, task: &Task, undone: Option<&Task>, order: &mut Order) -> Result<(), Ending> {
    let Some(name) = order.release.as_deref().filter(|_| task.attempts > 1 || undone.is_some()) else { return Ok(()) };
    let release = Release { name: name.into(), namespace: order.namespace.as_str().into() };
    let history = History::read(api, &release).await.map_err(|error| {
        let is_transient = matches!(&error, Error::Api(cause) | Error::Storage(cause) if cause.is_transient());
        Ending::Ran(if is_transient { Outcome::Setback } else { Outcome::Failed }(error.to_string()))
    })?;
    if history.was_recovered_from(&token(task)) {
        return Err(Ending::Ran(Outcome::Failed("the rollout failed, and was rolled back".to_owned())));
    }
    if let Some(begun) = history.first_of(&token(task)) {
        // The plan was agreed to, and what is left of it is no longer the same.
        order.agreed = None;
        // Choosing anew, it would go back twice.
        if let (Action::Rollback, Deed::Rollback(revision)) = (order.action, begun.deed) {
            order.revision = Some(revision);
        }
    } else if let Some(undone) = undone {
        order.revision = Some(history.before(&token(undone)).map_err(Ending::Skipped)?);
    }
    Ok(())
}
