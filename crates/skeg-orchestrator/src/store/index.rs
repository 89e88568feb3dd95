//! The records in redb, and the unfinished ones in memory as well. One thread writes, and commits in groups.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, Weak, mpsc};

use redb::backends::InMemoryBackend;
use redb::{Database, DatabaseError, ReadTransaction, ReadableDatabase, ReadableTable};
use tokio::sync::{broadcast, oneshot, watch};

use super::Backlog;
use super::tables::{self, FACTS, LOGS, ORDERS, RECORDS, Tables};
use crate::record::{FORMAT, Record};
use crate::{Error, Id, lock, secrecy};

const CACHE_BYTES: usize = 4 << 20;
/// A listener that falls further behind than this is told that it has.
const CHANGES_KEPT: usize = 1024;

pub(crate) struct Index {
    database: Database,
    backlog: Mutex<Backlog>,
    writes: mpsc::Sender<Write>,
    changes: broadcast::Sender<Change>,
    /// After a failed write, redb must be opened again. So the server stops.
    failure: watch::Sender<Option<Error>>,
}

/// It is announced once it is durable, and before its writer hears back.
#[derive(Clone)]
pub(crate) enum Change {
    Stored(Arc<Record>),
    Logged(Id),
    Removed(Id),
}

type Write = Box<dyn FnOnce(&mut Tables<'_>) -> Result<Reply, redb::Error> + Send>;
type Reply = Box<dyn FnOnce()>;

impl Index {
    /// With no file, it is in memory.
    pub(super) fn open(file: Option<&Path>) -> Result<Arc<Self>, Error> {
        let mut builder = redb::Builder::new();
        builder.set_cache_size(CACHE_BYTES);
        let database = match file {
            None => builder.create_with_backend(InMemoryBackend::new()).map_err(redb::Error::from)?,
            Some(file) => {
                secrecy::create_private(file, &[])?;
                builder.create(file).map_err(|error| match error {
                    DatabaseError::DatabaseAlreadyOpen => Error::InUse(file.to_owned()),
                    other => Error::file(file)(other),
                })?
            }
        };
        let (backlog, (writes, inbox)) = (Mutex::new(load(&database)??), mpsc::channel());
        let (changes, failure) = (broadcast::Sender::new(CHANGES_KEPT), watch::Sender::new(None));
        let index = Arc::new(Self { database, backlog, writes, changes, failure });
        let weak = Arc::downgrade(&index);
        std::thread::spawn(move || write_all(&weak, &inbox));
        Ok(index)
    }

    pub(crate) fn backlog(&self) -> MutexGuard<'_, Backlog> {
        lock(&self.backlog)
    }

    pub(crate) fn subscribe(&self) -> broadcast::Receiver<Change> {
        self.changes.subscribe()
    }

    pub(crate) fn get(&self, id: &str) -> Result<Option<Arc<Record>>, Error> {
        let unfinished = self.backlog().get(id).cloned();
        unfinished.map_or_else(|| self.stored(id), |record| Ok(Some(record)))
    }

    /// It leaves the backlog alone, which the caller may hold.
    pub(crate) fn stored(&self, id: &str) -> Result<Option<Arc<Record>>, Error> {
        self.read(|it| Ok(tables::read(&it.open_table(RECORDS)?, id)?.map(Arc::new)))
    }

    pub(crate) fn log_length(&self, id: &str) -> Result<u64, Error> {
        self.read(|transaction| {
            let logs = transaction.open_table(LOGS)?;
            let last = logs.range((id, 0)..=(id, u64::MAX))?.next_back().transpose()?;
            Ok(last.map_or(0, |(key, _)| key.value().1))
        })
    }

    /// Ends if the store can no longer be used.
    pub(crate) async fn failure(&self) -> Error {
        let mut failure = self.failure.subscribe();
        let failure = failure.wait_for(Option::is_some).await.ok().and_then(|failure| failure.clone());
        failure.expect("the sender is here")
    }

    pub(super) fn fail(&self, error: Error) {
        self.failure.send_replace(Some(error));
    }

    /// For a reader that cannot go on without the record.
    pub(crate) fn fail_to_read(&self, error: Error) -> Option<Arc<Record>> {
        self.fail(error);
        None
    }

    pub(super) fn order(&self, id: &str) -> Result<Vec<u8>, Error> {
        self.read(|it| Ok(it.open_table(ORDERS)?.get(id)?.map(|packed| packed.value().to_vec()).unwrap_or_default()))
    }

    /// The position of the first entry of the chunk that has this one, and the chunk.
    pub(super) fn chunk_with(&self, id: &str, position: u64) -> Result<Option<(u64, Vec<u8>)>, Error> {
        self.read(|transaction| {
            let logs = transaction.open_table(LOGS)?;
            let row = logs.range((id, position.saturating_add(1))..=(id, u64::MAX))?.next().transpose()?;
            Ok(row.map(|(_, chunk)| (chunk.value().0, chunk.value().1.to_vec())))
        })
    }

    pub(super) fn read<T>(&self, read: impl FnOnce(&ReadTransaction) -> Result<T, redb::Error>) -> Result<T, Error> {
        Ok(read(&self.database.begin_read().map_err(redb::Error::from)?)?)
    }

    /// The write goes ahead even if this future is dropped.
    pub(super) async fn write<T: Send + 'static>(
        &self,
        write: impl FnOnce(&mut Tables<'_>) -> Result<T, redb::Error> + Send + 'static,
    ) -> Result<T, Error> {
        let (reply, replied) = oneshot::channel();
        _ = self.writes.send(Box::new(move |tables| {
            let outcome = write(tables)?;
            Ok(Box::new(move || _ = reply.send(outcome)))
        }));
        replied.await.map_err(|_| Error::Store("a write was not committed".to_owned()))
    }

    fn commit(&self, writes: Vec<Write>) -> Result<Vec<Reply>, redb::Error> {
        let transaction = self.database.begin_write()?;
        let mut tables = Tables::open(&transaction)?;
        let replies = writes.into_iter().map(|write| write(&mut tables)).collect::<Result<_, _>>()?;
        let changes = tables.close();
        transaction.commit()?;
        let mut backlog = self.backlog();
        for change in changes {
            match &change {
                Change::Stored(record) => backlog.put(record),
                Change::Removed(id) => backlog.remove(id),
                Change::Logged(_) => {}
            }
            _ = self.changes.send(change);
        }
        Ok(replies)
    }
}

impl Change {
    pub(crate) fn id(&self) -> &Id {
        match self {
            Self::Stored(record) => record.id(),
            Self::Logged(id) | Self::Removed(id) => id,
        }
    }
}

fn write_all(index: &Weak<Index>, inbox: &mpsc::Receiver<Write>) {
    while let (Ok(first), Some(index)) = (inbox.recv(), index.upgrade()) {
        let writes = std::iter::once(first).chain(inbox.try_iter()).collect();
        // redb may panic on a file that is not as it left it.
        let committed = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| index.commit(writes)));
        let committed = committed.unwrap_or_else(|_| Err(redb::Error::Corrupted("a write panicked".to_owned())));
        // Whoever hears back may close the store, and expects the file to be free.
        match committed {
            Ok(replies) => {
                drop(index);
                for reply in replies {
                    reply();
                }
            }
            Err(error) => return index.fail(error.into()),
        }
    }
}

fn load(database: &Database) -> Result<Result<Backlog, Error>, redb::Error> {
    let transaction = database.begin_write()?;
    let format = transaction.open_table(FACTS)?.insert("format", FORMAT)?.map(|format| format.value());
    if let Some(format) = format.filter(|&format| format > FORMAT) {
        return Ok(Err(Error::NewerFormat(format)));
    }
    Tables::open(&transaction)?;
    let mut backlog = Backlog::default();
    let (orders, records) = (transaction.open_table(ORDERS)?, transaction.open_table(RECORDS)?);
    for row in orders.iter()? {
        tables::read(&records, row?.0.value())?.into_iter().for_each(|record| backlog.put(&Arc::new(record)));
    }
    drop((orders, records));
    transaction.commit()?;
    Ok(Ok(backlog))
}
