//! The nodes and what is on them, kept in step with the store.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use skeg_model::{Str, Value};

use super::census::{self, Census};
use super::footprint::Footprint;
use super::load::Load;
use super::topology::Topology;
use crate::placement::{HostPort, ZONE};
use crate::resources::Resources;
use crate::stored::shared;
use crate::{Entry, Key, Stored};

/// How many footprints are kept for later pods to share.
const MAX_FOOTPRINTS: usize = 8192;

#[derive(Clone, Debug, Default)]
pub(super) struct Fleet {
    /// By number. A pod may name a node that does not exist, which then has a place here with a null object.
    pub nodes: Vec<Node>,
    /// The numbers of the nodes that exist, in the order in which they are searched. Call `sort` first.
    pub order: Vec<usize>,
    pub census: Census,
    /// How many nodes have each image.
    pub images: FxHashMap<Str, i64>,
    numbers: FxHashMap<Str, usize>,
    topologies: FxHashMap<Str, Topology>,
    footprints: FxHashSet<Arc<Footprint>>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Node {
    pub number: usize,
    pub name: Str,
    pub object: Value,
    pub allocatable: Load,
    pub requested: Load,
    pub ports: Vec<HostPort>,
    pub residents: Vec<Resident>,
    /// Pods that have preempted others here, and wait for them to go.
    pub nominees: Vec<Resident>,
}

#[derive(Clone, Debug)]
pub(super) struct Resident {
    pub pod: Entry,
    pub footprint: Arc<Footprint>,
}

impl Fleet {
    pub(super) fn find(&self, name: &str) -> Option<&Node> {
        self.numbers.get(name).map(|number| &self.nodes[*number]).filter(|node| node.exists())
    }

    /// For a key that has been passed to `track`, as those of every footprint are.
    pub(super) fn topology(&self, key: &str) -> &Topology {
        &self.topologies[key]
    }

    pub(super) fn track(&mut self, key: &str) {
        if !self.topologies.contains_key(key) {
            let mut topology = Topology::default();
            self.nodes.iter().for_each(|node| topology.place(node.number, node.label(key)));
            self.topologies.insert(key.into(), topology);
        }
    }

    /// `object` is null for a node that is gone.
    pub(super) fn set_node(&mut self, name: &Str, object: Value) {
        let number = self.number(name);
        let node = &mut self.nodes[number];
        node.images().for_each(|(image, _)| census::add(&mut self.images, &shared(image), -1));
        node.allocatable = Load::from(&allocatable(&object));
        node.object = object;
        node.images().for_each(|(image, _)| census::add(&mut self.images, &shared(image), 1));
        for (key, topology) in &mut self.topologies {
            topology.place(number, node.label(key));
        }
        self.order.clear();
    }

    /// Takes the zones in turn, so that a search that stops early has seen them all.
    pub(super) fn sort(&mut self) {
        if !self.order.is_empty() {
            return;
        }
        let mut seen = BTreeMap::<_, usize>::new();
        let mut turns = Vec::new();
        for node in self.nodes.iter().filter(|node| node.exists()) {
            turns.push((*seen.entry(node.label(ZONE)).and_modify(|turn| *turn += 1).or_default(), node.number));
        }
        turns.sort_unstable();
        self.order = turns.into_iter().map(|(_, number)| number).collect();
    }

    pub(super) fn resident(&mut self, pod: &Entry) -> Resident {
        let parsed = Footprint::of(pod);
        let footprint = self.footprints.get(&parsed).cloned().unwrap_or_else(|| {
            if self.footprints.len() == MAX_FOOTPRINTS {
                self.footprints.clear();
            }
            parsed.terms.iter().for_each(|term| self.track(&term.topology_key));
            let footprint = Arc::new(parsed);
            self.footprints.insert(Arc::clone(&footprint));
            footprint
        });
        Resident { pod: Arc::clone(pod), footprint }
    }

    pub(super) fn holds(&self, pod: &Stored) -> bool {
        self.locate(pod).is_some()
    }

    pub(super) fn add(&mut self, pod: &Entry) {
        let (number, resident) = (self.number(&pod.pod.node), self.resident(pod));
        self.census.count(&resident, number, 1);
        let node = &mut self.nodes[number];
        node.requested.add(&resident.footprint.load, 1);
        node.ports.extend_from_slice(&resident.footprint.ports);
        node.residents.push(resident);
    }

    pub(super) fn remove(&mut self, pod: &Stored) {
        let Some((number, at)) = self.locate(pod) else { return };
        let node = &mut self.nodes[number];
        let resident = node.residents.remove(at);
        self.census.count(&resident, number, -1);
        node.requested.add(&resident.footprint.load, -1);
        if !resident.footprint.ports.is_empty() {
            node.ports = node.residents.iter().flat_map(|other| other.footprint.ports.clone()).collect();
        }
    }

    /// Takes the new version of a pod in which nothing that is counted has changed.
    pub(super) fn refresh(&mut self, pod: &Entry) {
        if let Some((number, at)) = self.locate(pod) {
            self.nodes[number].residents[at].pod = Arc::clone(pod);
        }
    }

    pub(super) fn nominate(&mut self, node: &Str, pod: &Entry) {
        let (number, nominee) = (self.number(node), self.resident(pod));
        self.nodes[number].nominees.push(nominee);
    }

    pub(super) fn withdraw(&mut self, node: &Str, pod: &Key) {
        let number = self.number(node);
        self.nodes[number].nominees.retain(|nominee| nominee.pod.key != *pod);
    }

    fn locate(&self, pod: &Stored) -> Option<(usize, usize)> {
        let number = *self.numbers.get(&pod.pod.node)?;
        Some((number, self.nodes[number].residents.iter().rposition(|resident| resident.pod.key == pod.key)?))
    }

    fn number(&mut self, name: &Str) -> usize {
        *self.numbers.entry(name.clone()).or_insert_with(|| {
            let number = self.nodes.len();
            self.nodes.push(Node { number, name: name.clone(), ..Node::default() });
            number
        })
    }
}

impl Node {
    pub(super) fn exists(&self) -> bool {
        !self.object.is_null()
    }

    pub(super) fn label(&self, key: &str) -> Option<&str> {
        self.object["metadata"]["labels"][key].as_str()
    }

    /// Each name of each image that it holds, with the size in bytes.
    pub(super) fn images(&self) -> impl Iterator<Item = (&Value, i64)> {
        self.object["status"]["images"].items().iter().flat_map(|image| {
            image["names"].items().iter().map(|name| (name, image["sizeBytes"].as_int().unwrap_or(0)))
        })
    }
}

/// A node that sets nothing aside offers its capacity.
pub(super) fn allocatable(node: &Value) -> Resources {
    Resources::parse(node["status"].get("allocatable").unwrap_or(&node["status"]["capacity"]))
}
