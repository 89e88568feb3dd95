//! Reads a release's revisions.

use futures::future::try_join_all;
use skeg_model::{Manifest, Value};

use super::{Contents, Deed, Ending, Revision, format};
use crate::api::{Api, Filter, Scope, uid, version};
use crate::{Error, Release};

#[derive(Clone, Debug)]
pub struct History {
    pub release: Release,
    /// The oldest first.
    pub revisions: Vec<Revision>,
    /// The metadata of each of its Secrets.
    pub(super) secrets: Vec<Value>,
}

/// Why a run that succeeded is not taken back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Irreversible {
    #[error("it had changed nothing")]
    Unchanged,
    #[error("someone has changed the release since")]
    Superseded,
    #[error("it was a first install, with nothing to go back to")]
    FirstInstall,
    #[error("a migration has run, which the old version may not work with")]
    Migrated,
}

impl History {
    pub async fn read(api: &Api, release: &Release) -> Result<Self, Error> {
        let selector = format!("{}={}", format::OWNER_LABEL, release.name);
        let scope = Scope::secrets(&release.namespace).with(Filter::Labels(selector.into()));
        let secrets = api.list_metadata(&scope).await.map_err(Error::storage)?;
        let revisions = secrets.iter().filter_map(|secret| format::read_revision(secret).transpose());
        let mut revisions: Vec<_> = revisions.collect::<Result<_, _>>()?;
        revisions.sort_by_key(|revision| revision.number);
        Ok(Self { release: release.clone(), revisions, secrets })
    }

    /// The revision that the cluster was last made to follow.
    pub fn current(&self) -> Option<&Revision> {
        self.revisions.iter().rfind(|revision| revision.ending != Ending::Undone)
    }

    /// The objects of the current revision.
    pub async fn manifests(&self, api: &Api) -> Result<Vec<Manifest>, Error> {
        self.manifests_of(api, self.current().ok_or_else(|| Error::NoHistory(self.release.clone()))?).await
    }

    pub(crate) async fn manifests_of(&self, api: &Api, revision: &Revision) -> Result<Vec<Manifest>, Error> {
        let Contents { mut manifests, own, .. } = self.contents(api, revision).await?;
        manifests.truncate(own);
        Ok(manifests)
    }

    /// The revision of that number or, with none, the last one before the current that succeeded.
    pub(crate) fn destination(&self, number: Option<u32>) -> Result<&Revision, Error> {
        let current = self.current().or(self.revisions.last()).ok_or_else(|| Error::NoHistory(self.release.clone()))?;
        match number {
            Some(number) => self.revisions.iter().find(|it| it.number == number).ok_or(Error::NoRevision(number)),
            None => self.good_before(current).ok_or(Error::NothingEarlier),
        }
    }

    /// The first revision that a run with this token made.
    pub fn first_of(&self, token: &str) -> Option<&Revision> {
        self.revisions.iter().find(|revision| revision.token == token)
    }

    /// Whether a run with this token has failed, and has put back what was there.
    pub fn was_recovered_from(&self, token: &str) -> bool {
        let is_back =
            |it: &Revision| it.ending == Ending::Undone || it.is_good() && matches!(it.deed, Deed::Rollback(_));
        self.first_of(token).is_some_and(|first| first.deed == Deed::Up)
            && self.revisions.iter().any(|revision| revision.token == token && is_back(revision))
    }

    /// The revision to go back to so as to undo the run with this token.
    pub fn before(&self, token: &str) -> Result<u32, Irreversible> {
        let first = self.first_of(token).ok_or(Irreversible::Unchanged)?;
        if self.current().is_some_and(|current| current.token != token) {
            return Err(Irreversible::Superseded);
        }
        let good = self.good_before(first).ok_or(Irreversible::FirstInstall)?.number;
        self.migration_since(good).map_or(Ok(good), |_| Err(Irreversible::Migrated))
    }

    fn good_before(&self, later: &Revision) -> Option<&Revision> {
        self.revisions.iter().rfind(|it| it.is_good() && it.number < later.number)
    }

    pub(crate) fn last_good(&self) -> Option<&Revision> {
        self.revisions.iter().rfind(|revision| revision.is_good())
    }

    /// The first revision after that of `number` which ran a migration.
    pub(crate) fn migration_since(&self, number: u32) -> Option<&Revision> {
        self.revisions.iter().find(|revision| revision.number > number && revision.migrates)
    }

    /// Whether a run that was cut short has left Secrets that are part of no revision.
    pub(crate) fn has_strays(&self) -> bool {
        self.revisions.iter().fold(0, |sum: usize, it| sum.saturating_add(it.parts).saturating_add(1))
            < self.secrets.len()
    }

    pub(crate) fn is_same(&self, other: &Self) -> bool {
        let identity = |secret| (uid(secret), version(secret));
        self.secrets.iter().map(identity).eq(other.secrets.iter().map(identity))
    }

    pub(crate) async fn contents(&self, api: &Api, revision: &Revision) -> Result<Contents, Error> {
        let scope = Scope::secrets(&self.release.namespace);
        let fetch = async |part| {
            let name = format::secret_name(&self.release, revision, part);
            api.get(&scope, &name).await.map_err(Error::storage)?.ok_or_else(|| format::damaged(&name, "it is missing"))
        };
        format::read_contents(revision, &try_join_all((0..=revision.parts.min(self.secrets.len())).map(fetch)).await?)
    }
}
