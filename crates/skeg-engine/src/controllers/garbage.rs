//! Deletes what has lost its owners, and carries out foreground and orphaning deletions.

use skeg_model::Value;

use super::Controller;
use crate::cluster::{FOREGROUND_FINALIZER, ORPHAN_FINALIZER};
use crate::queue::{Next, Queue};
use crate::{Change, Cluster, DeleteOptions, Entry, Key, Propagation, Stored};

#[derive(Clone, Debug, Default)]
pub(crate) struct Garbage;

impl Controller for Garbage {
    fn observe(&mut self, change: &Change, cluster: &Cluster, queue: &mut Queue) {
        let entry = change.entry();
        let is_gone = change.after().is_none();
        if is_gone || waits_for_dependents(entry) {
            queue.extend(cluster.store().dependents(&entry.uid).map(|dependent| dependent.key.clone()));
        }
        if entry.is_terminating && (waits_for_dependents(entry) || has_finalizer(entry, ORPHAN_FINALIZER)) {
            queue.push(entry.key.clone());
        }
        if change
            .before()
            .zip(change.after())
            .is_some_and(|(old, new)| old.owner_references() == new.owner_references())
        {
            return;
        }
        if let Some(old) = change.before() {
            let owners = old.owner_references().iter().filter_map(|reference| owner(old, reference, cluster));
            queue.extend(owners.filter(|owner| waits_for_dependents(owner)).map(|owner| owner.key.clone()));
        }
        if !is_gone && !cluster.settings().is_partial && !entry.owner_references().is_empty() {
            queue.push(entry.key.clone());
        }
    }

    fn reconcile(&mut self, key: &Key, cluster: &mut Cluster) -> Next {
        match cluster.store().get(key).cloned() {
            Some(entry) if entry.is_terminating => finalize(&entry, cluster),
            Some(entry) => collect(&entry, cluster),
            None => {}
        }
        Next::OnChange
    }
}

fn collect(entry: &Stored, cluster: &mut Cluster) {
    let owners: Vec<_> = entry.owner_references().iter().map(|it| (it, owner(entry, it, cluster).cloned())).collect();
    // An owner of a kind that is not served cannot be known to be gone.
    let is_lost = |(reference, owner): &&(&Value, Option<Entry>)| match owner {
        Some(owner) => waits_for_dependents(owner),
        None => owner_key(entry, reference, cluster).is_some(),
    };
    let lost: Vec<_> = owners.iter().filter(is_lost).collect();
    if lost.is_empty() {
        return;
    }
    if lost.len() < owners.len() {
        return disown(&entry.key, |reference| lost.iter().any(|(it, _)| *it == reference), cluster);
    }
    let is_awaited = lost.iter().any(|(_, owner)| owner.is_some());
    let has_dependents = cluster.store().dependents(&entry.uid).next().is_some();
    let propagation = if is_awaited && has_dependents { Propagation::Foreground } else { Propagation::Background };
    _ = cluster.delete(&entry.key, &DeleteOptions { propagation: Some(propagation), ..DeleteOptions::default() });
}

fn finalize(entry: &Stored, cluster: &mut Cluster) {
    let names_it = |reference: &Value| reference["uid"] == entry.uid.as_str();
    let dependents = || cluster.store().dependents(&entry.uid);
    let blocks = |it: &Entry| it.owner_references().iter().any(|it| names_it(it) && it["blockOwnerDeletion"].is_true());
    let finished = if has_finalizer(entry, ORPHAN_FINALIZER) {
        for dependent in dependents().cloned().collect::<Vec<_>>() {
            disown(&dependent.key, names_it, cluster);
        }
        ORPHAN_FINALIZER
    } else if dependents().any(blocks) {
        return;
    } else {
        FOREGROUND_FINALIZER
    };
    cluster.modify(&entry.key, |object| object["metadata"].remove_item("finalizers", |it| *it == finished));
}

fn disown(key: &Key, is_dropped: impl Fn(&Value) -> bool, cluster: &mut Cluster) {
    cluster.modify(key, |object| object["metadata"].remove_item("ownerReferences", is_dropped));
}

fn owner<'a>(dependent: &Stored, reference: &Value, cluster: &'a Cluster) -> Option<&'a Entry> {
    let named = cluster.store().get(&owner_key(dependent, reference, cluster)?);
    named.filter(|owner| reference["uid"] == owner.uid.as_str())
}

fn owner_key(dependent: &Stored, reference: &Value, cluster: &Cluster) -> Option<Key> {
    let group = reference["apiVersion"].text().split_once('/').map_or("", |(group, _)| group);
    let kind = cluster.kinds().find(group, reference["kind"].text())?;
    let name = reference["name"].text();
    if !cluster.kinds()[kind].namespaced {
        return Some(Key::global(kind, name));
    }
    // What is in no namespace cannot name an owner in one.
    (!dependent.key.namespace.is_empty()).then(|| dependent.key.sibling(kind, name))
}

fn waits_for_dependents(entry: &Stored) -> bool {
    entry.is_terminating && has_finalizer(entry, FOREGROUND_FINALIZER)
}

fn has_finalizer(entry: &Stored, name: &str) -> bool {
    entry["metadata"]["finalizers"].items().iter().any(|finalizer| *finalizer == name)
}
