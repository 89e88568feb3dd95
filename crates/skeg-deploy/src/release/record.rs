//! Writes a revision: what a run intends, before it changes anything, and then how it ended.

use futures::future::try_join_all;
use rustc_hash::FxHashSet;
use skeg_model::{Object, Value};

use super::{Author, Contents, Deed, Ending, Entry, History, Revision, Standing, format};
use crate::api::{Api, Cascade, Scope, Write, name};
use crate::{ApiError, Error};

/// Besides these, the last one that succeeded always stays, and the first since then that ran a migration.
const REVISIONS_KEPT: usize = 10;

pub(crate) struct Record {
    pub revision: Revision,
    pub ledger: Vec<Entry>,
    /// As it was before this revision.
    history: History,
}

impl Record {
    pub(crate) const MOST_OBJECTS: usize = format::MOST_OBJECTS;

    pub(crate) async fn begin(
        api: &Api,
        history: &History,
        mut revision: Revision,
        contents: Contents,
    ) -> Result<Self, Error> {
        let scope = Scope::secrets(&history.release.namespace);
        let secrets = format::write(&history.release, &mut revision, &contents);
        // A revision exists once its first Secret does, so that one comes last.
        try_join_all(secrets[1..].iter().map(|part| create(api, &scope, part))).await?;
        create(api, &scope, &secrets[0]).await?;
        Ok(Self { revision, ledger: contents.ledger, history: history.clone() })
    }

    /// Records the ending, and deletes the revisions that are no longer needed.
    pub(crate) async fn finish(mut self, api: &Api, ending: Ending, author: &Author) -> Result<(), Error> {
        (self.revision.ending, self.revision.finished) = (ending, Some(author.now()));
        let History { release, revisions, secrets } = &self.history;
        let scope = Scope::secrets(&release.namespace);
        let names =
            |it: &Revision| (0..=it.parts).map(|part| format::secret_name(release, it, part)).collect::<Vec<_>>();

        let is_over = self.revision.deed == Deed::Down && ending == Ending::Succeeded;
        let recent = revisions.iter().rev().take(REVISIONS_KEPT - 1);
        let last_good = self.history.last_good();
        let migration = last_good.and_then(|good| self.history.migration_since(good.number));
        let kept =
            recent.chain([last_good, migration, self.history.current()].into_iter().flatten()).filter(|_| !is_over);
        let kept: FxHashSet<_> = kept.flat_map(names).collect();
        let stale: Vec<_> = secrets.iter().filter(|secret| !kept.contains(name(secret))).cloned().collect();

        let own = names(&self.revision);
        let is_empty = is_over && self.ledger.iter().all(|entry| entry.standing == Standing::Gone);
        // Once it is blank it needs no parts, and can outlive them: while it is there, a removal can be resumed.
        let patch = if is_empty {
            format::write(release, &mut self.revision, &Contents::default()).swap_remove(0).into_value()
        } else {
            format::progress(&self.revision, &self.ledger)
        };
        let recorded = api.merge(&scope, &own[0], &patch, Write::REAL);
        let (first, ()) = futures::try_join!(recorded, delete(api, &scope, &stale)).map_err(Error::storage)?;
        if is_empty {
            let parts =
                try_join_all(own[1..].iter().map(|name| api.get(&scope, name))).await.map_err(Error::storage)?;
            for secrets in [parts.into_iter().flatten().collect(), vec![first.value]] {
                delete(api, &scope, &secrets).await.map_err(Error::storage)?;
            }
        }
        Ok(())
    }
}

async fn create(api: &Api, scope: &Scope, secret: &Object) -> Result<(), Error> {
    match api.create(scope, secret, Write::REAL).await {
        // It is our own, whose reply was lost, unless another run has taken this number.
        Err(error) if error.code() == Some(409) => {
            let found = api.get(scope, secret.name()).await.map_err(Error::storage)?.unwrap_or_default();
            if found["metadata"]["annotations"] == secret["metadata"]["annotations"] {
                Ok(())
            } else {
                Err(Error::LockLost)
            }
        }
        answer => answer.map(drop).map_err(Error::storage),
    }
}

/// The first Secret of a revision goes first, so that none is ever listed without its parts.
async fn delete(api: &Api, scope: &Scope, secrets: &[Value]) -> Result<(), ApiError> {
    let (firsts, parts): (Vec<_>, Vec<_>) =
        secrets.iter().partition(|it| !matches!(format::read_revision(it), Ok(None)));
    for batch in [firsts, parts] {
        try_join_all(batch.into_iter().map(|secret| api.delete(scope, secret, Cascade::Background))).await?;
    }
    Ok(())
}
