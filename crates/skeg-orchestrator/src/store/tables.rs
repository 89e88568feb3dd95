//! The index's tables in redb, and one transaction's changes to them.

use std::ops::Range;
use std::sync::Arc;

use redb::{ReadableTable, Table, TableDefinition, WriteTransaction};

use super::{Change, Cursor, Shelf};
use crate::record::Record;

/// `format`, and the last `turn` that was given.
pub(super) const FACTS: TableDefinition<&str, u64> = TableDefinition::new("facts");
/// JSON, by id.
pub(super) const RECORDS: TableDefinition<&str, &[u8]> = TableDefinition::new("records");
/// The ids of the records that have not finished, each with its packed order.
pub(super) const ORDERS: TableDefinition<&str, &[u8]> = TableDefinition::new("orders");
/// By shelf, time of creation and id.
pub(super) const SHELVES: TableDefinition<ShelfKey, ()> = TableDefinition::new("shelves");
/// By task and the position after a chunk's last entry: the position of its first, and the packed entries.
pub(super) const LOGS: TableDefinition<(&str, u64), (u64, &[u8])> = TableDefinition::new("logs");

pub(super) type ShelfKey = (&'static str, i64, &'static str);

pub(super) struct Tables<'a> {
    facts: Table<'a, &'static str, u64>,
    records: Table<'a, &'static str, &'static [u8]>,
    orders: Table<'a, &'static str, &'static [u8]>,
    shelves: Table<'a, ShelfKey, ()>,
    logs: Table<'a, (&'static str, u64), (u64, &'static [u8])>,
    changes: Vec<Change>,
}

impl<'a> Tables<'a> {
    pub(super) fn open(transaction: &'a WriteTransaction) -> Result<Self, redb::Error> {
        Ok(Self {
            facts: transaction.open_table(FACTS)?,
            records: transaction.open_table(RECORDS)?,
            orders: transaction.open_table(ORDERS)?,
            shelves: transaction.open_table(SHELVES)?,
            logs: transaction.open_table(LOGS)?,
            changes: Vec::new(),
        })
    }

    pub(super) fn close(self) -> Vec<Change> {
        self.changes
    }

    pub(super) fn get(&self, id: &str) -> Result<Option<Record>, redb::Error> {
        read(&self.records, id)
    }

    pub(super) fn ids(&self) -> Result<Vec<String>, redb::Error> {
        self.records.iter()?.map(|row| Ok(row?.0.value().to_owned())).collect()
    }

    pub(super) fn next_turn(&mut self) -> Result<u64, redb::Error> {
        let turn = self.facts.get("turn")?.map_or(0, |last| last.value()) + 1;
        self.facts.insert("turn", turn)?;
        Ok(turn)
    }

    pub(super) fn put(&mut self, record: Record) -> Result<Arc<Record>, redb::Error> {
        let (json, Cursor { time, id }) = (serde_json::to_vec(&record).map_err(corrupted)?, Cursor::of(&record));
        if self.records.insert(id.as_str(), json.as_slice())?.is_none() {
            for shelf in Shelf::all_of(&record) {
                self.shelves.insert((shelf.name(), time, id.as_str()), ())?;
            }
        }
        if record.is_finished() {
            self.orders.remove(id.as_str())?;
        }
        let record = Arc::new(record);
        self.changes.push(Change::Stored(Arc::clone(&record)));
        Ok(record)
    }

    pub(super) fn put_order(&mut self, id: &str, packed: &[u8]) -> Result<(), redb::Error> {
        self.orders.insert(id, packed)?;
        Ok(())
    }

    pub(super) fn put_chunk(&mut self, id: &str, span: Range<u64>, packed: &[u8]) -> Result<(), redb::Error> {
        self.logs.insert((id, span.end), (span.start, packed))?;
        self.changes.push(Change::Logged(id.to_owned()));
        Ok(())
    }

    pub(super) fn remove(&mut self, id: &str) -> Result<(), redb::Error> {
        let Some(record) = self.get(id)? else { return Ok(()) };
        for shelf in Shelf::all_of(&record) {
            self.shelves.remove((shelf.name(), Cursor::of(&record).time, id))?;
        }
        self.records.remove(id)?;
        self.orders.remove(id)?;
        self.logs.retain_in((id, 0)..=(id, u64::MAX), |_, _| false)?;
        self.changes.push(Change::Removed(id.to_owned()));
        Ok(())
    }
}

pub(super) fn read(
    records: &impl ReadableTable<&'static str, &'static [u8]>,
    id: &str,
) -> Result<Option<Record>, redb::Error> {
    records.get(id)?.map(|json| serde_json::from_slice(json.value()).map_err(corrupted)).transpose()
}

fn corrupted(cause: impl std::fmt::Display) -> redb::Error {
    redb::Error::Corrupted(cause.to_string())
}
