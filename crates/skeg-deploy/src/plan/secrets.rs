//! The versions of objects, other than those in the sources, whose secrets a command may meet.

use skeg_model::{Manifest, Value, secret_fields};

use super::{Draft, Goal};
use crate::api::Api;
use crate::write::typed;
use crate::{Error, History, Resolved, Revision};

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
    pub async fn secret_bearers(&self, api: &Api, revision: Option<&Revision>) -> Result<Vec<Manifest>, Error> {
        let Some(revision) = revision else { return Ok(Vec::new()) };
        Ok(self.manifests_of(api, revision).await?.into_iter().filter(has_secrets).collect())
    }

    /// Those of the last revision that succeeded, unless it is the current one. Its pods may still run, or come back.
    pub async fn fallback_secrets(&self, api: &Api) -> Result<Vec<Manifest>, Error> {
        self.secret_bearers(api, self.last_good().filter(|&good| Some(good) != self.current())).await
    }
}

fn has_secrets(manifest: &Manifest) -> bool {
    !secret_fields(manifest).is_empty()
}

fn as_live(manifest: &Manifest, live: &Value) -> Manifest {
    Manifest { object: typed(&manifest.object, live), directives: manifest.directives.clone() }
}
