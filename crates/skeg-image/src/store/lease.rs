//! Changing the store, and removing what nothing refers to.

use std::collections::HashSet;
use std::fs::{self, DirBuilder, File};
use std::io::{self, Write};
use std::os::unix::fs::DirBuilderExt;
use std::path::Path;

use tempfile::{NamedTempFile, TempPath};

use super::{BLOBS, FORMAT, NAMES, Record, Store, Versioned, children, read_record};
use crate::digest::Hashing;
use crate::{Digest, Error};

const INCOMING: &str = "incoming";

/// While one is held, no blob and no unpacked layer is removed. It is a shared lock on the store's folder.
pub(crate) struct Lease {
    pub store: Store,
    _lock: File,
}

/// A file that may become a blob, and is deleted otherwise.
pub(crate) struct Incoming {
    pub path: TempPath,
    pub digest: Digest,
    pub size: u64,
}

impl Store {
    pub(crate) fn lease(&self) -> Result<Lease, Error> {
        let folder = &self.0.folder;
        [NAMES, BLOBS, INCOMING].into_iter().try_for_each(|name| private_folder(&folder.join(name)))?;
        let lock = File::open(folder).and_then(|lock| lock.lock_shared().map(|()| lock));
        Ok(Lease { store: self.clone(), _lock: lock.map_err(Error::file(folder))? })
    }

    /// Runs `work`, and then removes what it has replaced or left over.
    pub(crate) fn change<T>(&self, work: impl FnOnce(&Lease) -> Result<T, Error>) -> Result<T, Error> {
        let outcome = work(&self.lease()?);
        self.collect_garbage();
        outcome
    }

    /// Does nothing while there is a lease: a later call makes up for it.
    pub(crate) fn when_idle(&self, work: impl FnOnce(&[Record]) -> Result<(), Error>) -> Result<(), Error> {
        let folder = &self.0.folder;
        private_folder(folder)?;
        let lock = File::open(folder).map_err(Error::file(folder))?;
        match lock.try_lock() {
            Ok(()) => work(&self.list()?),
            Err(fs::TryLockError::WouldBlock) => Ok(()),
            Err(fs::TryLockError::Error(error)) => Err(Error::file(folder)(error)),
        }
    }

    /// A failure costs only room, and is no reason to fail the change that came before.
    pub(crate) fn collect_garbage(&self) {
        _ = self.when_idle(|records| {
            let kept: HashSet<_> =
                records.iter().flat_map(Record::blobs).map(|digest| self.blob_path(digest)).collect();
            let files = [children(&self.0.folder.join(BLOBS))?, children(&self.0.folder.join(INCOMING))?].concat();
            let mut garbage = files.iter().filter(|path| !kept.contains(*path));
            garbage.try_for_each(|path| fs::remove_file(path).map_err(Error::file(path)))
        });
    }
}

impl Lease {
    pub(crate) fn start_blob(&self) -> io::Result<Hashing<NamedTempFile>> {
        NamedTempFile::new_in(self.store.0.folder.join(INCOMING)).map(Hashing::new)
    }

    pub(crate) fn receive(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<Incoming> {
        let mut file = self.start_blob()?;
        let mut buffered = io::BufWriter::with_capacity(crate::compression::BUFFER_BYTES, &mut file);
        write(&mut buffered).and_then(|()| buffered.flush())?;
        drop(buffered);
        Ok(file.into())
    }

    /// Replaces a blob of that digest, which mends one that is damaged.
    pub(crate) fn keep(&self, incoming: Incoming) -> Result<(), Error> {
        put(incoming.path, &self.store.blob_path(&incoming.digest))
    }

    /// Returns the record that is in force, which is the old one if that has the higher rank.
    pub(crate) fn commit(&self, record: Record) -> Result<Record, Error> {
        let (folder, path) = (&self.store.0.folder, self.store.record_path(&record.name));
        let names = folder.join(NAMES);
        let _lock = File::open(&names).and_then(|lock| lock.lock().map(|()| lock)).map_err(Error::file(&names))?;
        match read_record(&path) {
            Ok(Some(old)) if old == record || old.origin.rank() > record.origin.rank() => return Ok(old),
            Ok(_) | Err(Error::Damaged { .. }) => {}
            Err(error) => return Err(error),
        }
        let versioned = Versioned { format: FORMAT, image: &record };
        let text = self.receive(|file| Ok(serde_json::to_writer(file, &versioned)?)).map_err(Error::file(&path))?;
        sync_folder(&folder.join(BLOBS))?;
        put(text.path, &path)?;
        sync_folder(&names).map(|()| record)
    }
}

impl From<Hashing<NamedTempFile>> for Incoming {
    fn from(file: Hashing<NamedTempFile>) -> Self {
        Self { digest: file.digest(), size: file.size, path: file.inner.into_temp_path() }
    }
}

/// Images may hold secrets, and layers hold programs that set the user id.
pub(crate) fn private_folder(path: &Path) -> Result<(), Error> {
    DirBuilder::new().recursive(true).mode(0o700).create(path).map_err(Error::file(path))
}

pub(super) fn sync_folder(path: &Path) -> Result<(), Error> {
    File::open(path).and_then(|folder| folder.sync_all()).map_err(Error::file(path))
}

fn put(from: TempPath, to: &Path) -> Result<(), Error> {
    File::open(&from).and_then(|file| file.sync_all()).and_then(|()| Ok(from.persist(to)?)).map_err(Error::file(to))
}
