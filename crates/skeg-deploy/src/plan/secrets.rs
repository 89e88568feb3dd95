//! The versions of objects, other than those in the sources, whose secrets a command may meet.

use futures::{StreamExt, stream};
use skeg_model::{Manifest, Value, secret_fields};

use super::{Draft, Goal};
use crate::api::Api;
use crate::write::typed;
use crate::{Error, History, Resolved, Revision};

/// A revision can take tens of megabytes.
const READ_AT_ONCE: usize = 3;

impl Draft {
    pub fn secret_bearers(&self) -> Vec<Manifest> {
        let (departure, mut bearers) = (&self.departure, self.fallback_secrets.clone());
        bearers.extend_from_slice(&departure.manifests);
        bearers.extend(departure.targets.secret_bearers(&departure.live));
        if matches!(self.request.goal, Goal::Rollback(_)) {
            bearers.extend_from_slice(&self.request.manifests);
        }
        for ((manifest, live), known) in self.own.iter().zip(&self.live).zip(&self.known) {
            let earlier = known.iter().map(|known| &known.manifest).filter(|earlier| *earlier != manifest);
            for version in earlier.chain([manifest]).filter(|version| has_secrets(version)) {
                bearers.extend(live.iter().map(|live| as_live(version, live)).chain([version.clone()]));
            }
        }
        bearers
    }
}

impl Resolved {
    /// Those of the `live` objects that have secrets.
    pub fn secret_bearers(&self, live: &[Option<Value>]) -> Vec<Manifest> {
        let present = self.iter().zip(live).filter_map(|(target, live)| Some((target.to_manifest(), live.as_ref()?)));
        present.filter(|(manifest, _)| has_secrets(manifest)).map(|(manifest, live)| as_live(&manifest, live)).collect()
    }
}

impl History {
    /// Of every revision that is kept and can be read: a pod may be as old as any of them.
    pub async fn secret_bearers(&self, api: &Api) -> Vec<Manifest> {
        let each = stream::iter(&self.revisions).map(|revision| self.bearers_of(api, revision));
        each.buffer_unordered(READ_AT_ONCE).map(Result::unwrap_or_default).concat().await
    }

    /// Of the revision that a failure may go back to, unless that is the current one.
    pub(super) async fn fallback_secrets(&self, api: &Api) -> Result<Vec<Manifest>, Error> {
        match self.last_good().filter(|&good| Some(good) != self.current()) {
            Some(good) => self.bearers_of(api, good).await,
            None => Ok(Vec::new()),
        }
    }

    async fn bearers_of(&self, api: &Api, revision: &Revision) -> Result<Vec<Manifest>, Error> {
        Ok(self.manifests_of(api, revision).await?.into_iter().filter(has_secrets).collect())
    }
}

fn has_secrets(manifest: &Manifest) -> bool {
    !secret_fields(manifest).is_empty()
}

fn as_live(manifest: &Manifest, live: &Value) -> Manifest {
    Manifest { object: typed(&manifest.object, live), directives: manifest.directives.clone() }
}
