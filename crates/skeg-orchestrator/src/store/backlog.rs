//! All that is unfinished, and whose turn it is in each lane.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::Cursor;
use crate::record::{Lane, Record};
use crate::{Id, State};

#[derive(Default)]
pub(crate) struct Backlog {
    tasks: HashMap<Id, Arc<Record>>,
    batches: HashMap<Id, Arc<Record>>,
    /// None is empty.
    lanes: HashMap<Lane, BTreeMap<(u64, Cursor), Arc<Record>>>,
    bytes: usize,
}

impl Backlog {
    pub(crate) fn get(&self, id: &str) -> Option<&Arc<Record>> {
        self.tasks.get(id).or_else(|| self.batches.get(id))
    }

    pub(crate) fn tasks(&self) -> impl ExactSizeIterator<Item = &Arc<Record>> {
        self.tasks.values()
    }

    pub(crate) fn batches(&self) -> impl ExactSizeIterator<Item = &Arc<Record>> {
        self.batches.values()
    }

    /// Of the orders.
    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }

    pub(crate) fn count(&self, state: State) -> usize {
        self.tasks().filter(|record| record.status().state == state).count()
    }

    /// The task or batch whose turn it is, for each lane.
    pub(crate) fn heads(&self) -> impl Iterator<Item = &Arc<Record>> {
        self.lanes.values().filter_map(|lane| lane.values().next())
    }

    pub(crate) fn has_turn(&self, id: &str, lane: &Lane) -> bool {
        self.lanes.get(lane).and_then(|lane| lane.values().next()).is_some_and(|head| head.id() == id)
    }

    /// What holds up an urgent task is as urgent.
    pub(crate) fn priority_behind(&self, lane: &Lane) -> Option<i32> {
        self.lanes.get(lane)?.values().skip(1).map(|record| record.priority).max()
    }

    pub(crate) fn put(&mut self, record: &Arc<Record>) {
        self.remove(record.id());
        if record.is_finished() {
            return;
        }
        for lane in &record.lanes {
            self.lanes.entry(lane.clone()).or_default().insert((record.turn, Cursor::of(record)), Arc::clone(record));
        }
        self.bytes += record.bytes;
        let kin = if record.task().is_some() { &mut self.tasks } else { &mut self.batches };
        kin.insert(record.id().clone(), Arc::clone(record));
    }

    pub(crate) fn remove(&mut self, id: &str) {
        let Some(record) = self.tasks.remove(id).or_else(|| self.batches.remove(id)) else { return };
        self.bytes -= record.bytes;
        for lane in &record.lanes {
            let Some(queue) = self.lanes.get_mut(lane) else { continue };
            queue.remove(&(record.turn, Cursor::of(&record)));
            if queue.is_empty() {
                self.lanes.remove(lane);
            }
        }
    }
}
