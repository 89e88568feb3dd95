//! The folder of images: a record for each name in `names`, and what the records refer to in `blobs`.
//!
//! A record appears by a rename, once its blobs are on disk. So a reader of records needs no lock, and a crash leaves
//! only files that nothing refers to, which the next change removes.

mod lease;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub(crate) use self::lease::{Incoming, Lease, private_folder};
use crate::engine::{self, Engines};
use crate::error::unless_absent;
use crate::provide::Flights;
use crate::{Digest, Error, Name, Surroundings};

const FORMAT: u32 = 1;
const NAMES: &str = "names";
const BLOBS: &str = "blobs";

/// Several processes may use one folder at once.
#[derive(Clone)]
pub struct Store(pub(crate) Arc<Shared>);

pub(crate) struct Shared {
    folder: PathBuf,
    pub surroundings: Surroundings,
    pub engines: Engines,
    pub flights: Flights,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    pub name: Name,
    pub origin: Origin,
    /// The digest of its config.
    pub id: Digest,
    /// Lowest first.
    pub layers: Vec<Layer>,
    /// Those of its manifest and indexes, by which it can be pinned.
    pub digests: Vec<Digest>,
    /// Stands for what it was packed or taken from, to tell cheaply that this has not changed.
    pub source: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layer {
    pub blob: Digest,
    pub size: u64,
    /// The digest of the blob once it is decompressed.
    pub diff_id: Digest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    Pulled,
    Imported,
    Packed,
    Docker,
    Podman,
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: u32,
    image: T,
}

impl Store {
    pub fn new(folder: PathBuf) -> Self {
        Self::within(folder, Surroundings::of_process())
    }

    pub fn within(folder: PathBuf, surroundings: Surroundings) -> Self {
        Self(Arc::new(Shared { folder, surroundings, engines: Engines::default(), flights: Flights::default() }))
    }

    pub fn find(&self, name: &Name) -> Result<Option<Record>, Error> {
        match (read_record(&self.record_path(name))?, name.pin()) {
            (None, Some(pin)) => Ok(self.records()?.into_iter().flatten().find(|it| {
                (&it.name.registry, &it.name.repository) == (&name.registry, &name.repository)
                    && it.digests.contains(pin)
            })),
            (found, _) => Ok(found),
        }
    }

    /// In the order of their names.
    pub fn list(&self) -> Result<Vec<Record>, Error> {
        let mut records = self.records()?.into_iter().collect::<Result<Vec<_>, _>>()?;
        records.sort_by_cached_key(|record| record.name.familiar());
        Ok(records)
    }

    /// Containers that run it keep their unpacked layers.
    pub fn remove(&self, name: &Name) -> Result<(), Error> {
        let path = self.record_path(name);
        let removed = unless_absent(fs::remove_file(&path)).map_err(Error::file(&path))?;
        removed.ok_or_else(|| Error::Absent(name.familiar()))?;
        // Or a power cut might bring the record back without its blobs.
        lease::sync_folder(&self.0.folder.join(NAMES))?;
        self.collect_garbage();
        Ok(())
    }

    pub(crate) fn blob_path(&self, digest: &Digest) -> PathBuf {
        self.0.folder.join(BLOBS).join(digest.hex())
    }

    pub(crate) fn read_blob(&self, digest: &Digest) -> Result<Vec<u8>, Error> {
        let path = self.blob_path(digest);
        let bytes = fs::read(&path).map_err(Error::file(&path))?;
        if Digest::of(&bytes) != *digest {
            return Err(Error::Damaged { path, reason: "it does not match its digest".to_owned() });
        }
        Ok(bytes)
    }

    fn record_path(&self, name: &Name) -> PathBuf {
        self.0.folder.join(NAMES).join(Digest::of(name.to_string().as_bytes()).hex())
    }

    fn records(&self) -> Result<Vec<Result<Record, Error>>, Error> {
        Ok(children(&self.0.folder.join(NAMES))?.iter().filter_map(|path| read_record(path).transpose()).collect())
    }
}

impl Record {
    /// As it is stored.
    pub fn size(&self) -> u64 {
        self.layers.iter().map(|layer| layer.size).sum()
    }

    /// Changes when a local image does. That of an engine's image is the engine's own id, which is known without
    /// copying the image.
    pub fn local_version(&self) -> Option<String> {
        match self.origin {
            Origin::Pulled => None,
            Origin::Imported | Origin::Packed => Some(self.id.short().to_owned()),
            Origin::Docker | Origin::Podman => self.source.as_deref().map(engine::version),
        }
    }

    pub(crate) fn blobs(&self) -> impl Iterator<Item = &Digest> {
        self.layers.iter().map(|layer| &layer.blob).chain([&self.id])
    }
}

impl Origin {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Pulled => "pulled",
            Self::Imported => "imported",
            Self::Packed => "packed",
            Self::Docker => "docker",
            Self::Podman => "podman",
        }
    }

    /// What the user put there outranks what an engine has, which outranks a registry.
    pub(crate) fn rank(self) -> u8 {
        match self {
            Self::Pulled => 0,
            Self::Docker | Self::Podman => 1,
            Self::Imported | Self::Packed => 2,
        }
    }
}

pub(crate) fn children(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let entries = unless_absent(fs::read_dir(folder)).map_err(Error::file(folder))?;
    entries.into_iter().flatten().map(|entry| Ok(entry.map_err(Error::file(folder))?.path())).collect()
}

fn read_record(path: &Path) -> Result<Option<Record>, Error> {
    let Some(bytes) = unless_absent(fs::read(path)).map_err(Error::file(path))? else { return Ok(None) };
    let damaged = |error: serde_json::Error| Error::Damaged { path: path.to_owned(), reason: error.to_string() };
    let Versioned::<serde::de::IgnoredAny> { format, .. } = serde_json::from_slice(&bytes).map_err(damaged)?;
    if format != FORMAT {
        return Err(Error::Format { path: path.to_owned(), format });
    }
    Ok(Some(serde_json::from_slice::<Versioned<Record>>(&bytes).map_err(damaged)?.image))
}
