//! Forgets what finished long ago.

use std::collections::BTreeSet;
use std::time::Duration;

use jiff::Timestamp;
use redb::{ReadableTable, ReadableTableMetadata};

use super::tables::{self, RECORDS, SHELVES};
use super::{Index, Shelf, Store};
use crate::record::Record;
use crate::{Error, Id};

/// So that other writes get their turn.
const REMOVED_AT_ONCE: usize = 500;

impl Store {
    /// Beyond `most_kept` finished tasks, the oldest go before their time.
    pub(crate) async fn expire(&self, retention: Duration, most_kept: u64) -> Result<(), Error> {
        let cutoff = Timestamp::now().saturating_sub(retention).unwrap_or(Timestamp::MIN);
        let expired = self.index.expired(cutoff, most_kept)?;
        if let Some(cluster) = &self.cluster {
            return cluster.sweep(&expired).await;
        }
        for ids in expired.chunks(REMOVED_AT_ONCE).map(<[_]>::to_vec) {
            self.index.write(move |tables| ids.iter().try_for_each(|id| tables.remove(id))).await?;
        }
        Ok(())
    }
}

impl Index {
    /// Tasks, and then batches. A batch goes with the first of its tasks, and none of those goes before the batch has finished.
    fn expired(&self, cutoff: Timestamp, most_kept: u64) -> Result<Vec<Id>, Error> {
        let unfinished = self.backlog().tasks().len() as u64;
        self.read(|transaction| {
            let (shelves, records) = (transaction.open_table(SHELVES)?, transaction.open_table(RECORDS)?);
            let mut excess = records.len()?.saturating_sub(unfinished).saturating_sub(most_kept);
            let (mut expired, mut their_batches) = (Vec::new(), BTreeSet::new());
            for shelf in [Shelf::tasks(), Shelf::batches()] {
                for row in shelves.range((shelf.name(), i64::MIN, "")..(shelf.name(), i64::MAX, ""))? {
                    let Some(record) = tables::read(&records, row?.0.value().2)? else { continue };
                    if excess == 0 && record.status().created > cutoff {
                        break;
                    }
                    let batch = record.task().and_then(|task| task.batch.as_ref());
                    let batch = batch.map(|id| tables::read(&records, id)).transpose()?.flatten();
                    let Some(finished) = finish_of(&record, batch.as_ref()) else { continue };
                    if excess > 0 || finished <= cutoff {
                        excess = excess.saturating_sub(1);
                        their_batches.extend(batch.map(|batch| batch.id().clone()));
                        their_batches.remove(record.id());
                        expired.push(record.id().clone());
                    }
                }
            }
            Ok(expired.into_iter().chain(their_batches).collect())
        })
    }
}

fn finish_of(record: &Record, batch: Option<&Record>) -> Option<Timestamp> {
    record.status().finished.and(batch.unwrap_or(record).status().finished)
}
