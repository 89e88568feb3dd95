//! Gives each pod a node, as Kubernetes' default scheduler would.

mod attempt;
mod census;
mod decision;
mod fleet;
mod footprint;
mod load;
mod preemption;
mod rules;
mod score;
mod standing;
mod ties;
mod topology;
mod waiting;

use std::sync::Arc;

use rustc_hash::FxHashMap;
use skeg_model::{Str, Value};

use self::fleet::Fleet;
use self::footprint::{Footprint, Force};
use self::rules::Constraint;
use self::standing::{Standings, Wishes};
pub use self::ties::TieBreak;
use self::waiting::{Likeness, Waiting};
use crate::controllers::Controller;
use crate::controllers::storage::Shelf;
use crate::queue::{Next, Queue};
use crate::resources::Resources;
use crate::stored::shared;
use crate::{Change, Cluster, Entry, Key, Kind, Store, Stored};

#[derive(Clone, Debug, Default)]
pub(crate) struct Scheduler {
    pub tie_break: TieBreak,
    pub ties: u64,
    fleet: Fleet,
    waiting: Waiting,
    shelf: Shelf,
    standings: FxHashMap<Wishes, Standings>,
    /// Where in the fleet's order the next search begins.
    start: usize,
}

/// What a node has, and what the pods on it that have not ended ask for. Both count `pods` too.
#[derive(Clone, Debug)]
pub struct NodeUsage {
    pub name: Str,
    pub allocatable: Resources,
    pub requested: Resources,
}

/// What is read once for a batch of equal pods.
#[derive(Debug)]
struct Applicant {
    namespace: Str,
    footprint: Arc<Footprint>,
    wishes: Wishes,
    spread: Vec<Constraint>,
}

impl Controller for Scheduler {
    fn observe(&mut self, change: &Change, cluster: &Cluster, queue: &mut Queue) {
        match change.entry().key.kind {
            Kind::POD => {
                self.observe_resident(change, cluster.store());
                self.observe_applicant(change, cluster.store());
            }
            Kind::NODE => self.observe_node(change),
            Kind::CLAIM | Kind::VOLUME | Kind::STORAGE_CLASS | Kind::CSI_NODE => {
                self.shelf.observe(change);
                self.waiting.wake(|batch| !batch.applicant.footprint.claims.is_empty());
            }
            Kind::NAMESPACE => self.waiting.wake(|_| true),
            _ => return,
        }
        if self.waiting.has_ready() {
            // The order of the pods is the scheduler's own affair, so the queue holds one key for them all.
            queue.push(Key::global(Kind::POD, ""));
        }
    }

    fn reconcile(&mut self, _: &Key, cluster: &mut Cluster) -> Next {
        self.schedule_first(cluster);
        if self.waiting.has_ready() { Next::At(cluster.now()) } else { Next::OnChange }
    }
}

impl Scheduler {
    pub(crate) fn usage(&self) -> impl Iterator<Item = NodeUsage> {
        self.fleet.nodes.iter().filter(|node| node.exists()).map(|node| NodeUsage {
            name: node.name.clone(),
            allocatable: fleet::allocatable(&node.object),
            requested: Resources::from(&node.requested),
        })
    }

    fn observe_node(&mut self, change: &Change) {
        // A heartbeat changes none of these.
        fn essence(node: &Entry) -> [&Value; 5] {
            let status = &node["status"];
            [&node["metadata"]["labels"], &node["spec"], &status["allocatable"], &status["capacity"], &status["images"]]
        }
        if change.before().map(essence) != change.after().map(essence) {
            let object = change.after().map(|node| node.object.clone().into_value()).unwrap_or_default();
            self.fleet.set_node(&change.entry().key.name, object);
            self.standings.clear();
            self.waiting.wake(|_| true);
        }
    }

    fn observe_resident(&mut self, change: &Change, store: &Store) {
        let is_resident = |pod: &&Entry| !pod.pod.node.is_empty() && !pod.pod.phase.has_ended();
        // A pod can end and go in one change, which shows only its last state.
        let old = change.before().filter(|pod| is_resident(pod) || (change.after().is_none() && self.fleet.holds(pod)));
        let new = change.after().filter(is_resident);
        let is_same = old.zip(new).is_some_and(|(old, new)| {
            old["spec"] == new["spec"] && old["metadata"]["labels"] == new["metadata"]["labels"]
        });
        if let Some(new) = new.filter(|new| is_same && old.is_some_and(|it| it.is_terminating == new.is_terminating)) {
            return self.fleet.refresh(new);
        }
        old.inspect(|old| self.fleet.remove(old));
        new.inspect(|new| self.fleet.add(new));
        if !is_same && old.or(new).is_some() {
            let is_affected = |applicant: &Applicant| change.sides().any(|pod| applicant.looks_for(pod, store));
            self.waiting.wake(|batch| (old.is_some() && batch.is_crowded_out) || is_affected(&batch.applicant));
        }
    }

    fn observe_applicant(&mut self, change: &Change, store: &Store) {
        let old = change.before().filter(|pod| self.waiting.holds(&pod.key));
        let new = change.after().filter(|pod| is_applicant(pod));
        if old.zip(new).is_some_and(|(old, new)| Likeness::of(old) == Likeness::of(new)) {
            return;
        }
        if let Some(old) = old {
            self.waiting.remove(&old.key);
            if let Some(node) = nominated_node(old) {
                self.fleet.withdraw(&node, &old.key);
                self.waiting.wake(|batch| batch.is_crowded_out);
            }
        }
        if let Some(new) = new {
            nominated_node(new).inspect(|node| self.fleet.nominate(node, new));
            self.waiting.add(new, || Applicant::new(new, &mut self.fleet, store));
        }
    }
}

impl Applicant {
    fn new(pod: &Entry, fleet: &mut Fleet, store: &Store) -> Self {
        let spread = Constraint::all_of(pod, store);
        for constraint in &spread {
            fleet.track(&constraint.topology_key);
        }
        let (namespace, footprint) = (pod.key.namespace.clone(), fleet.resident(pod).footprint);
        Self { namespace, footprint, wishes: Wishes::of(&pod["spec"]), spread }
    }

    /// Whether the coming or going of `other` bears on its required affinity or its spread.
    fn looks_for(&self, other: &Stored, store: &Store) -> bool {
        self.footprint.terms.iter().any(|term| term.force == Force::Together && term.selects(other, store))
            || self.spread.iter().any(|it| it.is_hard() && other.key.namespace == self.namespace && it.matches(other))
    }
}

/// A pod with a scheduling gate is not looked at. The API server has said so in its status.
fn is_applicant(pod: &Stored) -> bool {
    pod.pod.node.is_empty()
        && pod.is_active()
        && matches!(pod["spec"]["schedulerName"].text(), "" | "default-scheduler")
        && pod["spec"]["schedulingGates"].items().is_empty()
}

fn nominated_node(pod: &Stored) -> Option<Str> {
    Some(shared(&pod["status"]["nominatedNodeName"])).filter(|name| !name.is_empty())
}
