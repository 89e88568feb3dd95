//! The objects on disk: a database, and a journal of what has changed since that was last written. A commit to the
//! journal takes one write and one sync, a fraction of what a commit to the database does.

mod database;
mod journal;

use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};
use skeg_model::Value;

use self::database::Database;
use self::journal::Journal;
use crate::Error;

/// Objects by name. In a change, null stands for one that was deleted.
pub(crate) type Records = FxHashMap<String, Value>;

pub struct Store {
    database: Database,
    journal: Journal,
    /// All that is durable, and nothing else. The engine shares their memory.
    objects: Records,
    version: u64,
    /// The names under which the database may hold something other than `objects` does.
    outdated: FxHashSet<String>,
}

impl Store {
    /// `folder` must be empty.
    pub fn create(folder: &Path, version: u64, objects: &Records) -> Result<(), Error> {
        Database::create(folder)?.write(version, objects.iter())?;
        Journal::create(folder)
    }

    pub fn open(folder: &Path) -> Result<Self, Error> {
        let database = Database::at(folder);
        let (version, objects) = database.read()?;
        let (journal, commits) = Journal::open(folder, version)?;
        let mut store = Self { database, journal, objects, version, outdated: FxHashSet::default() };
        for (version, changes) in commits {
            store.outdated.extend(changes.keys().cloned());
            store.absorb(version, changes);
        }
        Ok(store)
    }

    pub fn version(&self) -> u64 {
        self.version
    }

    pub fn objects(&self) -> &Records {
        &self.objects
    }

    /// Makes all of the changes durable, or none. After an error, the next call must be [`Store::checkpoint`].
    pub fn commit(&mut self, version: u64, changes: Records) -> Result<(), Error> {
        self.outdated.extend(changes.keys().cloned());
        if !self.journal.append(self.version, version, &changes)? {
            self.write_database(version, &changes)?;
        }
        self.absorb(version, changes);
        Ok(())
    }

    /// Like [`Store::commit`], if the journal alone will do. Otherwise it gives false, and the same changes must start the
    /// next commit.
    pub(crate) fn commit_quickly(&mut self, version: u64, changes: Records) -> bool {
        let is_durable = self.journal.append(self.version, version, &changes).unwrap_or(false);
        if is_durable {
            self.outdated.extend(changes.keys().cloned());
            self.absorb(version, changes);
        }
        is_durable
    }

    /// Brings the database up to date, which empties the journal.
    pub(crate) fn checkpoint(&mut self) -> Result<(), Error> {
        self.write_database(self.version, &Records::default())
    }

    fn write_database(&mut self, version: u64, changes: &Records) -> Result<(), Error> {
        let latest = |name| changes.get(name).or_else(|| self.objects.get(name)).unwrap_or(&Value::Null);
        self.database.write(version, self.outdated.iter().map(|name| (name, latest(name))))?;
        self.outdated.clear();
        self.journal.rewind();
        Ok(())
    }

    fn absorb(&mut self, version: u64, changes: Records) {
        self.version = version;
        for (name, object) in changes {
            _ = if object.is_null() { self.objects.remove(&name) } else { self.objects.insert(name, object) };
        }
    }
}
