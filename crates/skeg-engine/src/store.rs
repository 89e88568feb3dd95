//! Objects, the indexes over them, and the log of their changes. It checks nothing.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use skeg_model::{Object, Str, Value};

use crate::stored::shared;
use crate::{Entry, Key, Kind, Phase, Stored};

/// How many changes a watch may fall behind.
const HISTORY: usize = 20_000;

/// Everything that it lists is in the order of the keys.
#[derive(Clone, Debug, Default)]
pub struct Store {
    /// By the kind's number.
    objects: Vec<Table>,
    by_owner: FxHashMap<Str, Table>,
    pods_by_node: FxHashMap<Str, Table>,
    /// By the UID of a Job: its pods, but for those that have succeeded and been counted.
    open_by_job: FxHashMap<Str, Table>,
    /// What a controller might adopt.
    uncontrolled: Table,
    count: usize,
    version: u64,
    /// One change for each version, up to the present one.
    history: VecDeque<Change>,
}

type Table = BTreeMap<Key, Entry>;

#[derive(Clone, Debug)]
pub enum Change {
    Added(Entry),
    Modified { old: Entry, new: Entry },
    Deleted(Entry),
}

/// The changes after that version are no longer kept.
#[derive(Debug, PartialEq, Eq)]
pub struct Expired;

impl Store {
    pub fn get(&self, key: &Key) -> Option<&Entry> {
        self.objects.get(key.kind.index())?.get(key)
    }

    pub fn all(&self, kind: Kind) -> impl Iterator<Item = &Entry> {
        self.objects.get(kind.index()).into_iter().flat_map(Table::values)
    }

    /// The objects of `first`'s kind, from that key on.
    pub fn starting_at(&self, first: Key) -> impl Iterator<Item = &Entry> {
        let table = self.objects.get(first.kind.index());
        table.map(|table| table.range(first..)).into_iter().flatten().map(|(_, entry)| entry)
    }

    pub fn in_namespace(&self, kind: Kind, namespace: &Str) -> impl Iterator<Item = &Entry> {
        within(self.objects.get(kind.index()), kind, namespace)
    }

    /// The objects of any kind that name `uid` among their owners.
    pub fn dependents(&self, uid: &str) -> impl Iterator<Item = &Entry> {
        self.by_owner.get(uid).into_iter().flat_map(Table::values)
    }

    pub fn controlled_by<'a>(&'a self, owner: &'a Stored, kind: Kind) -> impl Iterator<Item = &'a Entry> {
        let dependents = within(self.by_owner.get(&owner.uid), kind, &owner.key.namespace);
        dependents.filter(|entry| entry.controller.as_ref() == Some(&owner.uid))
    }

    /// A Job keeps every pod that has succeeded, so looking at them all for each new one would be quadratic.
    pub(crate) fn open_pods_of<'a>(&'a self, job: &'a Stored) -> impl Iterator<Item = &'a Entry> {
        within(self.open_by_job.get(&job.uid), Kind::POD, &job.key.namespace)
    }

    /// Pods, ReplicaSets and revisions that have no controller.
    pub(crate) fn uncontrolled(&self, kind: Kind, namespace: &Str) -> impl Iterator<Item = &Entry> {
        within(Some(&self.uncontrolled), kind, namespace)
    }

    pub fn pods_on(&self, node: &str) -> impl Iterator<Item = &Entry> {
        self.pods_by_node.get(node).into_iter().flat_map(Table::values)
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn version(&self) -> u64 {
        self.version
    }

    pub fn changes_after(&self, version: u64) -> Result<impl Iterator<Item = &Change>, Expired> {
        let behind = usize::try_from(self.version.saturating_sub(version)).or(Err(Expired))?;
        Ok(self.history.range(self.history.len().checked_sub(behind).ok_or(Expired)?..))
    }

    pub(crate) fn put(&mut self, key: Key, object: Object) -> Change {
        let new = self.stamp(key, object);
        let change = self.insert(new);
        self.log(change)
    }

    /// An object of an earlier run. That is no change that a watch could see.
    pub(crate) fn load(&mut self, key: Key, object: Object, version: u64) -> Change {
        self.insert(Arc::new(Stored::new(key, object, version)))
    }

    /// The version that an earlier run had reached.
    pub(crate) fn resume_at(&mut self, version: u64) {
        self.version = version;
    }

    fn insert(&mut self, new: Entry) -> Change {
        if self.objects.len() <= new.key.kind.index() {
            self.objects.resize_with(new.key.kind.index() + 1, Table::new);
        }
        let old = self.objects[new.key.kind.index()].insert(new.key.clone(), Arc::clone(&new));
        if let Some(old) = old.as_ref().filter(|old| !is_indexed_alike(old, &new)) {
            self.index(old, None);
        }
        self.index(&new, Some(&new));
        self.count += usize::from(old.is_none());
        match old {
            Some(old) => Change::Modified { old, new },
            None => Change::Added(new),
        }
    }

    /// `last` is the object's final state.
    pub(crate) fn remove(&mut self, old: &Stored, last: Object) -> Change {
        self.objects[old.key.kind.index()].remove(&old.key);
        self.index(old, None);
        self.count -= 1;
        let entry = self.stamp(old.key.clone(), last);
        self.log(Change::Deleted(entry))
    }

    fn stamp(&mut self, key: Key, mut object: Object) -> Entry {
        self.version += 1;
        object["metadata"]["resourceVersion"] = Value::String(ecow::eco_format!("{}", self.version));
        Arc::new(Stored::new(key, object, self.version))
    }

    /// Sets or clears an object's place in each index that it belongs in.
    fn index(&mut self, stored: &Stored, entry: Option<&Entry>) {
        let set = |table: &mut Table| match entry {
            Some(entry) => table.insert(stored.key.clone(), Arc::clone(entry)),
            None => table.remove(&stored.key),
        };
        let set_under = |index: &mut FxHashMap<Str, Table>, name: Str| {
            let table = index.entry(name.clone()).or_default();
            set(table);
            if table.is_empty() {
                index.remove(&name);
            }
        };
        for reference in stored.owner_references() {
            set_under(&mut self.by_owner, shared(&reference["uid"]));
        }
        if !stored.pod.node.is_empty() {
            set_under(&mut self.pods_by_node, stored.pod.node.clone());
        }
        if let Some(job) = open_job(stored) {
            set_under(&mut self.open_by_job, job.clone());
        }
        let is_adoptable = matches!(stored.key.kind, Kind::POD | Kind::REPLICA_SET | Kind::CONTROLLER_REVISION);
        if is_adoptable && stored.controller.is_none() {
            set(&mut self.uncontrolled);
        }
    }

    fn log(&mut self, change: Change) -> Change {
        if self.history.len() == HISTORY {
            self.history.pop_front();
        }
        self.history.push_back(change.clone());
        change
    }
}

impl Change {
    /// The latest state, which for a deleted object is its last.
    pub fn entry(&self) -> &Entry {
        match self {
            Self::Added(entry) | Self::Modified { new: entry, .. } | Self::Deleted(entry) => entry,
        }
    }

    pub fn before(&self) -> Option<&Entry> {
        match self {
            Self::Added(_) => None,
            Self::Modified { old, .. } | Self::Deleted(old) => Some(old),
        }
    }

    pub fn after(&self) -> Option<&Entry> {
        match self {
            Self::Added(new) | Self::Modified { new, .. } => Some(new),
            Self::Deleted(_) => None,
        }
    }

    /// The states before and after, of those that there are.
    pub fn sides(&self) -> impl Iterator<Item = &Entry> {
        self.before().into_iter().chain(self.after())
    }
}

fn within<'a>(table: Option<&'a Table>, kind: Kind, namespace: &Str) -> impl Iterator<Item = &'a Entry> + use<'a> {
    let namespace = namespace.clone();
    let from = table.map(|table| table.range(Key::new(kind, namespace.clone(), "")..)).into_iter().flatten();
    from.take_while(move |(key, _)| key.kind == kind && key.namespace == namespace).map(|(_, entry)| entry)
}

fn is_indexed_alike(old: &Stored, new: &Stored) -> bool {
    old.pod.node == new.pod.node && old.owner_references() == new.owner_references() && open_job(old) == open_job(new)
}

fn open_job(pod: &Stored) -> Option<&Str> {
    let is_of_job = || pod.owner_references().iter().any(|owner| owner["kind"] == "Job");
    let is_counted = || pod.pod.phase == Phase::Succeeded && pod["metadata"]["finalizers"].items().is_empty();
    pod.controller.as_ref().filter(|_| pod.key.kind == Kind::POD && is_of_job() && !is_counted())
}
