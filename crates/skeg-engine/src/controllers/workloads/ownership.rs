//! Which objects a controller has: those that name it, plus what its selector adopts, less what it lets go.

use skeg_model::Selector;

use crate::queue::Queue;
use crate::{Change, Cluster, Entry, Kind, Stored};

/// Queues the controllers of kind `owner` that a change to themselves, or to one of `dependents`, concerns.
pub(super) fn observe(change: &Change, owner: Kind, dependents: &[Kind], cluster: &Cluster, queue: &mut Queue) {
    let entry = change.entry();
    if entry.key.kind == owner {
        return queue.push(entry.key.clone());
    }
    if !dependents.contains(&entry.key.kind) {
        return;
    }
    queue.extend(change.sides().filter_map(|side| side.controller_key(owner, &cluster.kinds()[owner].kind)));
    let was_adoptable = change.before().is_some_and(|old| old.controller.is_none() && old.labels() == entry.labels());
    if entry.controller.is_none() && change.after().is_some() && !was_adoptable {
        let owners = cluster.store().in_namespace(owner, &entry.key.namespace);
        let selects = |owner: &&Entry| selector(owner).is_some_and(|selector| selector.matches(entry.labels()));
        queue.extend(owners.filter(selects).map(|owner| owner.key.clone()));
    }
}

/// The objects of `kind` that `owner` controls, once it has adopted and released what it should.
pub(super) fn claim(owner: &Stored, kind: Kind, cluster: &mut Cluster) -> Vec<Entry> {
    claim_if(owner, kind, cluster, |_| true)
}

pub(super) fn claim_if(
    owner: &Stored,
    kind: Kind,
    cluster: &mut Cluster,
    fits: impl Fn(&Stored) -> bool,
) -> Vec<Entry> {
    let held = cluster.store().controlled_by(owner, kind).cloned().collect();
    claim_among(held, owner, kind, cluster, fits)
}

/// Of what `owner` controls already, it looks only at `held`.
pub(super) fn claim_among(
    held: Vec<Entry>,
    owner: &Stored,
    kind: Kind,
    cluster: &mut Cluster,
    fits: impl Fn(&Stored) -> bool,
) -> Vec<Entry> {
    let Some(selector) = selector(owner).filter(|_| !owner.is_terminating) else { return held };
    let belongs = |entry: &Entry| selector.matches(entry.labels()) && fits(entry);
    let (mut kept, strays): (Vec<_>, Vec<_>) = held.into_iter().partition(belongs);
    for stray in strays {
        cluster.modify(&stray.key, |it| it["metadata"].remove_item("ownerReferences", |it| it["uid"] == &*owner.uid));
    }
    let orphans = cluster.store().uncontrolled(kind, &owner.key.namespace);
    for orphan in orphans.filter(|it| !it.is_terminating && belongs(it)).cloned().collect::<Vec<_>>() {
        kept.extend(
            cluster.modify(&orphan.key, |it| it["metadata"].push_item("ownerReferences", owner.as_controller())),
        );
    }
    kept
}

fn selector(owner: &Stored) -> Option<Selector> {
    let written = &owner["spec"]["selector"];
    if owner.key.kind == Kind::REPLICATION_CONTROLLER {
        Some(Selector::from_labels(written))
    } else {
        Selector::parse(written)
    }
}
