//! From a name in a pod to layers that can be mounted.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::pin::pin;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use futures::{StreamExt, TryStreamExt, stream};
use tokio::sync::{OnceCell, watch};

use crate::oci::{self, Config};
use crate::store::Lease;
use crate::{Error, Name, Origin, Record, Store, layers, pull};

pub(crate) const PARALLEL_LAYERS: usize = 4;

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub name: &'a str,
    pub policy: Policy,
    /// The pod's `imagePullSecrets`, each as a `.dockerconfigjson` or a `.dockercfg`.
    pub docker_configs: &'a [Vec<u8>],
    /// A registry, and the URL of a mirror to try before it.
    pub mirrors: &'a [(String, String)],
    pub is_offline: bool,
    /// The folder of unpacked layers.
    pub layers: &'a Path,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Policy {
    Always,
    IfNotPresent,
    Never,
}

/// In bytes. The total is 0 until the registry has answered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub done: u64,
    pub total: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    /// The digest of its config.
    pub id: String,
    pub was_pulled: bool,
    /// Lowest first. There is at least one.
    pub layers: Vec<PathBuf>,
    pub entrypoint: Vec<String>,
    pub command: Vec<String>,
    pub environment: Vec<String>,
    pub user: String,
    pub working_folder: String,
    pub stop_signal: String,
}

/// The work in progress, which equal requests share. One with other credentials is not equal.
#[derive(Default)]
pub(crate) struct Flights(Mutex<HashMap<Key, Weak<Flight>>>);

type Key = (Name, Policy, bool, Vec<Vec<u8>>, PathBuf);

#[derive(Default)]
struct Flight {
    /// If the caller that does the work is dropped, another takes over.
    outcome: OnceCell<Result<Image, Error>>,
    progress: watch::Sender<Progress>,
}

impl Store {
    /// Finds or pulls the image, and unpacks each layer that is not in `request.layers` yet.
    /// `progress` is called only while it pulls.
    pub async fn provide(
        &self,
        request: Request<'_>,
        progress: &(dyn Fn(Progress) + Send + Sync),
    ) -> Result<Image, Error> {
        let name: Name = request.name.parse()?;
        // This takes no lease, so it can fail when the image is being replaced. The long way reports real faults.
        let stored = self.find(&name)?.filter(|record| request.is_met_by(&name, record));
        if let Some(Ok(image)) = stored.map(|record| self.image(&record, request.layers, false)) {
            return Ok(image);
        }
        let flight = self.0.flights.join(&name, &request);
        let mut updates = flight.progress.subscribe();
        if *updates.borrow() != Progress::default() {
            updates.mark_changed();
        }
        let mut outcome = pin!(flight.outcome.get_or_init(|| Box::pin(self.obtain(&name, request, &flight.progress))));
        loop {
            tokio::select! {
                biased;
                Ok(()) = updates.changed() => {
                    let latest = *updates.borrow_and_update();
                    progress(latest);
                }
                outcome = &mut outcome => return outcome.clone(),
            }
        }
    }

    async fn obtain(
        &self,
        name: &Name,
        request: Request<'_>,
        progress: &watch::Sender<Progress>,
    ) -> Result<Image, Error> {
        let (store, wanted) = (self.clone(), name.clone());
        let (lease, found) = blocking(move || {
            let lease = Arc::new(store.lease()?);
            let found = store.find(&wanted)?.map_or_else(|| store.refresh(&wanted), |it| Ok(Some(it)));
            Ok((lease, found?))
        })
        .await?;
        if let Some(record) = found.filter(|record| request.is_met_by(name, record)) {
            unpack(&lease, &record, request.layers).await?;
            return self.image(&record, request.layers, false);
        } else if request.policy == Policy::Never {
            return Err(Error::NeverPull(name.familiar()));
        } else if request.is_offline {
            return Err(Error::Offline(name.familiar()));
        }
        progress.send_replace(Progress::default());
        let pulled = pull::pull(&lease, name, &request, progress).await?;
        // Unpacking verifies the layers, so an image that is not what it says is never stored.
        unpack(&lease, &pulled, request.layers).await?;
        let committing = lease.clone();
        let record = blocking(move || committing.commit(pulled)).await?;
        // It is another if one was imported meanwhile.
        unpack(&lease, &record, request.layers).await?;
        let image = self.image(&record, request.layers, record.origin == Origin::Pulled);
        let store = self.clone();
        blocking(move || {
            drop(lease);
            store.collect_garbage();
        })
        .await;
        image
    }

    fn image(&self, record: &Record, layers: &Path, was_pulled: bool) -> Result<Image, Error> {
        let gone = || Error::File { path: layers.to_owned(), reason: "a layer was removed from it".to_owned() };
        let layers = layers::stack(layers, record).ok_or_else(gone)?;
        let Config { process, .. } = oci::parse(&self.read_blob(&record.id)?, "config")?;
        Ok(Image {
            id: record.id.to_string(),
            was_pulled,
            layers,
            entrypoint: process.entrypoint.unwrap_or_default(),
            command: process.cmd.unwrap_or_default(),
            environment: process.env.unwrap_or_default(),
            user: process.user.unwrap_or_default(),
            working_folder: process.working_dir.unwrap_or_default(),
            stop_signal: process.stop_signal.unwrap_or_default(),
        })
    }
}

impl Request<'_> {
    fn is_met_by(&self, name: &Name, record: &Record) -> bool {
        self.policy != Policy::Always || self.is_offline || record.origin != Origin::Pulled || name.pin().is_some()
    }
}

impl Flights {
    fn join(&self, name: &Name, request: &Request<'_>) -> Arc<Flight> {
        let mut flights = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        flights.retain(|_, flight| flight.upgrade().is_some_and(|flight| !flight.outcome.initialized()));
        let key =
            (name.clone(), request.policy, request.is_offline, request.docker_configs.into(), request.layers.into());
        let known = flights.entry(key).or_default();
        let flight = known.upgrade().unwrap_or_default();
        *known = Arc::downgrade(&flight);
        flight
    }
}

async fn unpack(lease: &Arc<Lease>, record: &Record, folder: &Path) -> Result<(), Error> {
    let jobs = record.layers.clone().into_iter().map(|layer| {
        let (lease, folder, name) = (lease.clone(), folder.to_owned(), record.name.clone());
        blocking(move || {
            let is_stored = || lease.store.list().is_ok_and(|all| all.iter().any(|it| it.layers.contains(&layer)));
            if layers::ensure(&lease, &folder, &name, &layer)? || is_stored() {
                return Ok(());
            }
            // Or an image could get the layer of another just by naming it.
            let verified = layer.verify(&lease.store.blob_path(&layer.blob));
            verified.map_err(|error| Error::Pull { name: name.familiar(), reason: error.to_string() })
        })
    });
    stream::iter(jobs).buffer_unordered(PARALLEL_LAYERS).try_collect().await
}

pub(crate) async fn blocking<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    match tokio::task::spawn_blocking(work).await.map_err(tokio::task::JoinError::try_into_panic) {
        Ok(value) => value,
        Err(Ok(panic)) => std::panic::resume_unwind(panic),
        // The runtime is ending.
        Err(Err(_)) => std::future::pending().await,
    }
}
