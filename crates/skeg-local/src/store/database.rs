//! The objects as of one version, in redb. It is open only while it is read or written, so it holds no memory, and an
//! error does not outlast the write that met it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use redb::{ReadableDatabase, ReadableTable, TableDefinition};
use skeg_model::Value;

use super::Records;
use crate::{Error, os};

const FILE: &str = "objects.redb";
/// Of the database and the journal together.
const FORMAT: u64 = 1;
const CACHE_BYTES: usize = 4 << 20;
const FACTS: TableDefinition<&str, u64> = TableDefinition::new("facts");
/// The values are MessagePack.
const OBJECTS: TableDefinition<&str, &[u8]> = TableDefinition::new("objects");

pub(super) struct Database {
    path: PathBuf,
    /// Only a new one is ever started from nothing: one that has gone is not replaced by a part of itself.
    is_new: bool,
}

impl Database {
    pub(super) fn at(folder: &Path) -> Self {
        Self { path: folder.join(FILE), is_new: false }
    }

    pub(super) fn create(folder: &Path) -> Result<Self, Error> {
        let database = Self { is_new: true, ..Self::at(folder) };
        os::options().create_new(true).write(true).open(&database.path).map_err(Error::file(&database.path))?;
        Ok(database)
    }

    pub(super) fn read(&self) -> Result<(u64, Records), Error> {
        self.attempt(|| {
            let database = builder().set_check_integrity_on_open(true).open(&self.path)?;
            let transaction = database.begin_read()?;
            let facts = transaction.open_table(FACTS)?;
            let fact = |name| facts.get(name)?.map(|it| it.value()).ok_or_else(|| corrupted(format!("no {name}")));
            let format = fact("format")?;
            if format != FORMAT {
                return Ok(Err(Error::Format { path: self.path.clone(), format }));
            }
            let mut objects = Records::default();
            for row in transaction.open_table(OBJECTS)?.iter()? {
                let (name, bytes) = row?;
                objects.insert(name.value().to_owned(), rmp_serde::from_slice(bytes.value()).map_err(corrupted)?);
            }
            Ok(Ok((fact("version")?, objects)))
        })?
    }

    pub(super) fn write<'a>(
        &self,
        version: u64,
        changes: impl Iterator<Item = (&'a String, &'a Value)>,
    ) -> Result<(), Error> {
        let mut changes: Vec<_> = changes.collect();
        changes.sort_unstable_by_key(|(name, _)| *name);
        self.attempt(|| {
            let database = if self.is_new { builder().create(&self.path) } else { builder().open(&self.path) }?;
            let transaction = database.begin_write()?;
            for (name, fact) in [("format", FORMAT), ("version", version)] {
                transaction.open_table(FACTS)?.insert(name, fact)?;
            }
            let mut objects = transaction.open_table(OBJECTS)?;
            for (name, object) in changes {
                if object.is_null() {
                    objects.remove(name.as_str())?;
                } else {
                    objects.insert(name.as_str(), rmp_serde::to_vec(object).map_err(corrupted)?.as_slice())?;
                }
            }
            drop(objects);
            Ok(transaction.commit()?)
        })
    }

    /// redb may panic on a file that is not as it left it.
    fn attempt<T>(&self, work: impl FnOnce() -> Result<T, redb::Error>) -> Result<T, Error> {
        match catch_unwind(AssertUnwindSafe(work)) {
            Ok(Ok(outcome)) => Ok(outcome),
            Ok(Err(redb::Error::Io(error))) => Err(Error::stored(&self.path)(error)),
            Ok(Err(error)) => Err(Error::damaged(&self.path, error)),
            Err(_) => Err(Error::damaged(&self.path, "it cannot be read as a database")),
        }
    }
}

fn builder() -> redb::Builder {
    let mut builder = redb::Builder::new();
    builder.set_cache_size(CACHE_BYTES);
    builder
}

fn corrupted(cause: impl std::fmt::Display) -> redb::Error {
    redb::Error::Corrupted(cause.to_string())
}
