//! Keeps records, orders and logs. Reads are always answered by an index in this process. That index is the store
//! itself, in a file or in memory, or else it mirrors the Secrets that several replicas share.

mod backlog;
mod cluster;
mod expiry;
mod index;
mod listing;
mod tables;

use std::sync::Arc;

use skeg_deploy::Api;
use skeg_deploy::packing::{pack, unpack};

pub(crate) use self::backlog::Backlog;
use self::cluster::Cluster;
pub(crate) use self::index::{Change, Index};
pub(crate) use self::listing::{Cursor, Shelf};
use crate::record::{Record, Submission};
use crate::{Entry, Error, Id, Order, Settings, Storage};

const FILE: &str = "queue.redb";

pub(crate) struct Store {
    pub index: Arc<Index>,
    cluster: Option<Cluster>,
}

pub(crate) enum Creation {
    New(Arc<Record>),
    /// A record with that id was there before. It may be of another request.
    Existing(Arc<Record>),
}

/// It may be run more than once, each time on the newest state. It is never run on a record that has finished.
pub(crate) trait Edit: Fn(&mut Record) + Send + Sync + 'static {}

impl<F: Fn(&mut Record) + Send + Sync + 'static> Edit for F {}

impl Store {
    pub(crate) async fn open(settings: &Settings, api: &Api) -> Result<Self, Error> {
        let file = (settings.storage == Storage::Filesystem).then(|| settings.storage_path.join(FILE));
        let index = Index::open(file.as_deref())?;
        let cluster = match settings.storage {
            Storage::Kubernetes => Some(Cluster::open(api, &settings.namespace, &index).await?),
            Storage::Filesystem | Storage::Memory => None,
        };
        Ok(Self { index, cluster })
    }

    /// Unlike the index, it also finds what another replica has only just stored.
    pub(crate) async fn find(&self, id: &str) -> Result<Option<Arc<Record>>, Error> {
        if let (None, Some(cluster)) = (self.index.get(id)?, &self.cluster) {
            cluster.refresh(id).await?;
        }
        self.index.get(id)
    }

    /// It is durable when this returns. The last submission stands for them all: until it is stored, none runs.
    pub(crate) async fn create(&self, submissions: Vec<Submission>) -> Result<Creation, Error> {
        if let Some(cluster) = &self.cluster {
            return cluster.create(submissions).await;
        }
        let create = move |tables: &mut tables::Tables<'_>| {
            let last = &submissions.last().expect("there is a submission").record;
            if let Some(existing) = tables.get(last.id())? {
                return Ok(Creation::Existing(Arc::new(existing)));
            }
            let mut stored = None;
            for Submission { mut record, order } in submissions {
                record.turn = tables.next_turn()?;
                tables.put_order(record.id(), &order)?;
                stored = Some(tables.put(record)?);
            }
            Ok(Creation::New(stored.expect("there is a submission")))
        };
        self.index.write(create).await
    }

    /// Returns the record as it is afterwards, if there is one. When it finishes, its order is dropped.
    pub(crate) async fn update(&self, id: &Id, edit: impl Edit) -> Result<Option<Arc<Record>>, Error> {
        if let Some(cluster) = &self.cluster {
            return cluster.update(id, &edit).await;
        }
        let id = id.clone();
        let update = move |tables: &mut tables::Tables<'_>| {
            let Some(record) = tables.get(&id)? else { return Ok(None) };
            Ok(Some(match edited(&record, &edit) {
                Some(changed) => tables.put(changed)?,
                None => Arc::new(record),
            }))
        };
        self.index.write(update).await
    }

    pub(crate) async fn order(&self, id: &str) -> Result<Order, Error> {
        let packed = match &self.cluster {
            Some(cluster) => cluster.order(id).await?,
            None => self.index.order(id)?,
        };
        let damaged = |cause| Error::damaged(format!("the order of task {id}"), cause);
        unpack(&packed)
            .map_err(|error| damaged(error.kind()))?
            .pop()
            .ok_or_else(|| damaged(std::io::ErrorKind::NotFound))
    }

    /// Only the task's own worker appends.
    pub(crate) async fn append(&self, id: &Id, entries: &[Entry]) -> Result<(), Error> {
        let first = self.index.log_length(id)?;
        let (span, packed) = (first..first + entries.len() as u64, pack(entries));
        if let Some(cluster) = &self.cluster {
            return cluster.append(id, span, &packed).await;
        }
        let id = id.clone();
        self.index.write(move |tables| tables.put_chunk(&id, span, &packed)).await
    }

    /// Some of the entries from that position on, or none if the log ends before it.
    pub(crate) async fn entries(&self, id: &str, from: u64) -> Result<Vec<Entry>, Error> {
        let Some((first, mut packed)) = self.index.chunk_with(id, from)? else { return Ok(Vec::new()) };
        if let Some(cluster) = &self.cluster {
            packed = cluster.chunk(id, first).await?;
        }
        let entries = unpack(&packed).map_err(|error| Error::damaged(format!("the log of task {id}"), error.kind()))?;
        Ok((first..).zip(entries).filter(|(position, _)| *position >= from).map(|(_, entry)| entry).collect())
    }

    pub(crate) async fn catch_up(&self) -> Result<(), Error> {
        let Some(cluster) = &self.cluster else { return Ok(()) };
        cluster.catch_up().await
    }

    /// Whether what the index says is current.
    pub(crate) fn is_in_touch(&self) -> bool {
        self.cluster.as_ref().is_none_or(Cluster::is_in_touch)
    }

    pub(crate) async fn out_of_touch(&self) {
        match &self.cluster {
            Some(cluster) => cluster.out_of_touch().await,
            None => std::future::pending().await,
        }
    }
}

/// None if nothing changes.
fn edited(record: &Record, edit: &impl Edit) -> Option<Record> {
    let mut changed = Some(record.clone()).filter(|_| !record.is_finished())?;
    edit(&mut changed);
    (changed != *record).then_some(changed)
}
