//! The queue as Secrets in the server's namespace. Every replica writes to them, and learns of all writes, its own too,
//! from one watch. So all see the same order.

mod mirror;
mod pieces;

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use futures::future::try_join_all;
use jiff::Timestamp;
use skeg_deploy::{Api, Secrets};

use self::mirror::Mirror;
use self::pieces::{Content, Piece, Pieces, log_name, record_name, version};
use super::{Creation, Edit, Index, edited};
use crate::record::{Record, Submission};
use crate::{Error, Id};

/// What a submission has left for this long without its last piece is taken to be abandoned.
const ABANDONED_AFTER: Duration = Duration::from_mins(10);

pub(super) struct Cluster {
    pieces: Pieces,
    index: Arc<Index>,
    mirror: Mirror,
}

impl Cluster {
    pub(super) async fn open(api: &Api, namespace: &str, index: &Arc<Index>) -> Result<Self, Error> {
        let pieces = Pieces::new(Secrets::new(api.clone(), namespace));
        let mirror = Mirror::start(api, &pieces, index).await?;
        Ok(Self { pieces, index: Arc::clone(index), mirror })
    }

    pub(super) fn is_in_touch(&self) -> bool {
        self.mirror.is_in_touch()
    }

    pub(super) async fn out_of_touch(&self) {
        self.mirror.out_of_touch().await;
    }

    /// Brings the index up to date with this record.
    pub(super) async fn refresh(&self, id: &str) -> Result<(), Error> {
        if let Some(secret) = self.pieces.get(&record_name(id)).await? {
            self.mirror.reach(version(&secret)).await;
        }
        Ok(())
    }

    /// Brings it up to date with all that has been written so far.
    pub(super) async fn catch_up(&self) -> Result<(), Error> {
        self.mirror.reach(self.pieces.list().await?.iter().map(version).max().unwrap_or_default()).await;
        Ok(())
    }

    pub(super) async fn create(&self, mut submissions: Vec<Submission>) -> Result<Creation, Error> {
        let last = submissions.pop().expect("there is a submission");
        if let Some(existing) = self.index.get(last.record.id())? {
            return Ok(Creation::Existing(existing));
        }
        for created in try_join_all(submissions.into_iter().map(|it| self.create_one(it))).await? {
            if let Creation::Existing(other) = &created
                && other.digest != last.record.digest
            {
                return Ok(created);
            }
        }
        self.create_one(last).await
    }

    async fn create_one(&self, Submission { record, order }: Submission) -> Result<Creation, Error> {
        let (id, created) = (record.id().clone(), record.status().created);
        let secret = self.pieces.create(&record_name(&id), &id, Content::Record(Box::new(record)), &order).await?;
        self.mirror.reach(version(&secret)).await;
        let stored = self.index.get(&id)?.ok_or_else(|| Error::damaged(format!("the task {id}"), "it has gone"))?;
        // Anyone who rewrites the Secret, as when keys are rotated, would otherwise give it a new turn.
        if stored.turn == stored.version && !stored.lanes.is_empty() {
            match self.pieces.replace(Record::clone(&stored)).await {
                Err(error) if !is_overtaken(&error) => return Err(error),
                Ok(_) | Err(_) => {}
            }
        }
        Ok(if stored.status().created == created { Creation::New(stored) } else { Creation::Existing(stored) })
    }

    pub(super) async fn update(&self, id: &Id, edit: &impl Edit) -> Result<Option<Arc<Record>>, Error> {
        loop {
            let Some(record) = self.index.get(id)? else { return Ok(None) };
            let Some(changed) = edited(&record, edit) else { return Ok(Some(record)) };
            match self.pieces.replace(changed).await {
                Ok(secret) => {
                    self.mirror.reach(version(&secret)).await;
                    return self.index.get(id);
                }
                Err(error) if is_overtaken(&error) => {
                    self.mirror.outdate(&self.index, &record).await;
                }
                Err(error) => return Err(error),
            }
        }
    }

    pub(super) async fn order(&self, id: &str) -> Result<Vec<u8>, Error> {
        self.pieces.read(&record_name(id)).await
    }

    pub(super) async fn append(&self, id: &Id, span: Range<u64>, packed: &[u8]) -> Result<(), Error> {
        let secret = self.pieces.create(&log_name(id, span.start), id, Content::Log(span), packed).await?;
        self.mirror.reach(version(&secret)).await;
        Ok(())
    }

    pub(super) async fn chunk(&self, id: &str, first: u64) -> Result<Vec<u8>, Error> {
        self.pieces.read(&log_name(id, first)).await
    }

    /// Deletes all that belongs to these, and what interrupted writes have left.
    pub(super) async fn sweep(&self, expired: &[Id]) -> Result<(), Error> {
        let expired: HashSet<_> = expired.iter().collect();
        let abandoned_before = Timestamp::now() - ABANDONED_AFTER;
        let (mut records, mut others) = (Vec::new(), Vec::new());
        for secret in self.pieces.list().await? {
            let Ok(Piece { id, content, .. }) = Piece::of(&secret) else { continue };
            let made = secret["metadata"]["creationTimestamp"].text().parse::<Timestamp>();
            let is_old = made.is_ok_and(|made| made < abandoned_before);
            if expired.contains(&id) || is_old && self.is_stray(&id, &content)? {
                let kin = if matches!(content, Content::Record(_)) { &mut records } else { &mut others };
                kin.push(secret["metadata"]["name"].text().to_owned());
            }
        }
        // An id is free again once its record has gone, so that goes last.
        self.pieces.delete(&others).await?;
        self.pieces.delete(&records).await
    }

    fn is_stray(&self, id: &str, content: &Content) -> Result<bool, Error> {
        let Some(record) = self.index.get(id)? else { return Ok(true) };
        Ok(match (content, record.task().and_then(|task| task.batch.as_ref())) {
            (Content::Record(_), Some(batch)) => !record.is_finished() && self.index.get(batch)?.is_none(),
            (Content::Part { of }, _) => record.is_finished() && *of == record_name(id),
            _ => false,
        })
    }
}

/// Someone else has changed the record first, and the watch is about to say so.
fn is_overtaken(error: &Error) -> bool {
    matches!(error, Error::Api { error, .. } if matches!(error.code(), Some(404 | 409)))
}
