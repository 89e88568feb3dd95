//! Pages of records, the newest first, at a cost that does not grow with the store.

use std::fmt;
use std::ops::Bound;
use std::str::FromStr;
use std::sync::Arc;

use redb::ReadableTable;

use super::Index;
use super::tables::{self, RECORDS, SHELVES};
use crate::record::{Item, Record};
use crate::{Error, Id, Page};

/// How many records one page looks at, if few of them are wanted.
const MOST_EXAMINED: usize = 2000;
const NAMESPACE_PREFIX: &str = "namespace/";

/// Records that are listed together.
#[derive(PartialEq, Eq)]
pub(crate) struct Shelf(String);

/// A place on any shelf.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cursor {
    /// In microseconds.
    pub(super) time: i64,
    pub(super) id: Id,
}

impl Index {
    /// No record may be on two of the shelves.
    pub(crate) fn list(
        &self,
        shelves: &[Shelf],
        after: Option<&Cursor>,
        limit: usize,
        is_wanted: impl Fn(&Record) -> bool,
    ) -> Result<Page<Arc<Record>>, Error> {
        self.read(|transaction| {
            let (table, records) = (transaction.open_table(SHELVES)?, transaction.open_table(RECORDS)?);
            let (time, id) = after.map_or((i64::MAX, ""), |after| (after.time, after.id.as_str()));
            let open = |Shelf(name): &Shelf| table.range((name.as_str(), i64::MIN, "")..(name.as_str(), time, id));
            let mut ranges = shelves.iter().map(open).collect::<Result<Vec<_>, _>>()?;
            let mut advance = |shelf: usize| -> Result<_, redb::Error> {
                let row = ranges[shelf].next_back().transpose()?;
                Ok(row.map(|(key, _)| (Cursor { time: key.value().1, id: key.value().2.to_owned() }, shelf)))
            };
            let newest = (0..shelves.len()).filter_map(|shelf| advance(shelf).transpose());
            let mut newest = newest.collect::<Result<std::collections::BinaryHeap<_>, _>>()?;
            let (mut items, mut last) = (Vec::new(), None);
            for _ in 0..MOST_EXAMINED {
                let Some((cursor, source)) = newest.pop() else { break };
                newest.extend(advance(source)?);
                items.extend(tables::read(&records, &cursor.id)?.filter(&is_wanted).map(Arc::new));
                last = Some(cursor);
                if items.len() == limit {
                    break;
                }
            }
            Ok(Page { items, next: last.filter(|_| !newest.is_empty()).map(|cursor| cursor.to_string()) })
        })
    }

    /// The same for what is unfinished, which may be far back on its shelf.
    pub(crate) fn list_unfinished(
        &self,
        shelves: &[Shelf],
        after: Option<&Cursor>,
        limit: usize,
        is_wanted: impl Fn(&Record) -> bool,
    ) -> Page<Arc<Record>> {
        let mut items: Vec<_> = {
            let backlog = self.backlog();
            backlog.tasks().chain(backlog.batches()).cloned().collect()
        };
        items.retain(|it| after.is_none_or(|after| Cursor::of(it) < *after) && is_wanted(it));
        items.sort_by_cached_key(|record| std::cmp::Reverse(Cursor::of(record)));
        let is_shelved = |record: &Arc<Record>| Shelf::all_of(record).iter().any(|shelf| shelves.contains(shelf));
        let mut rest = items.into_iter().filter(is_shelved);
        let items: Vec<_> = rest.by_ref().take(limit).collect();
        Page { next: rest.next().and(items.last()).map(|last| Cursor::of(last).to_string()), items }
    }

    /// Those that have tasks.
    pub(crate) fn namespaces(&self) -> Result<Vec<String>, Error> {
        self.read(|transaction| {
            let (table, mut found) = (transaction.open_table(SHELVES)?, Vec::new());
            let mut last = NAMESPACE_PREFIX.to_owned();
            loop {
                let rest = (Bound::Excluded((last.as_str(), i64::MAX, "")), Bound::Unbounded);
                let Some((key, _)) = table.range(rest)?.next().transpose()? else { return Ok(found) };
                key.value().0.clone_into(&mut last);
                let Some(namespace) = last.strip_prefix(NAMESPACE_PREFIX) else { return Ok(found) };
                found.push(namespace.to_owned());
            }
        })
    }
}

impl Shelf {
    pub(crate) fn batches() -> Self {
        Self("batches".to_owned())
    }

    pub(crate) fn tasks() -> Self {
        Self("tasks".to_owned())
    }

    pub(crate) fn within(namespace: &str, release: Option<&str>) -> Self {
        Self(release.map_or_else(|| format!("{NAMESPACE_PREFIX}{namespace}"), |it| format!("release/{namespace}/{it}")))
    }

    pub(super) fn all_of(record: &Record) -> Vec<Self> {
        let Item::Task(task) = &record.item else { return vec![Self::batches()] };
        let named = task.release.as_deref().map(|release| Self::within(&task.namespace, Some(release)));
        [Self::tasks(), Self::within(&task.namespace, None)].into_iter().chain(named).collect()
    }

    pub(super) fn name(&self) -> &str {
        &self.0
    }
}

impl Cursor {
    pub(super) fn of(record: &Record) -> Self {
        Self { time: record.status().created.as_microsecond(), id: record.id().clone() }
    }
}

impl fmt::Display for Cursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.time, self.id)
    }
}

impl FromStr for Cursor {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (time, id) = text.split_once('-').ok_or(())?;
        Ok(Self { time: time.parse().map_err(drop)?, id: id.to_owned() })
    }
}
