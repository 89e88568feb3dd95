//! The domains, such as zones, into which one label divides the nodes.

use rustc_hash::FxHashMap;
use skeg_model::Str;

use super::census::Counts;

/// Domains are known by small numbers, as nodes are.
#[derive(Clone, Debug, Default)]
pub(super) struct Topology {
    numbers: FxHashMap<Str, usize>,
    of_node: Vec<Option<usize>>,
}

/// A sum for each domain.
pub(super) struct Tally<'a> {
    pub topology: &'a Topology,
    pub sums: Vec<i64>,
}

impl Topology {
    pub(super) fn place(&mut self, node: usize, label: Option<&str>) {
        let next = self.numbers.len();
        self.of_node.resize(self.of_node.len().max(node + 1), None);
        self.of_node[node] = label.map(|label| *self.numbers.entry(label.into()).or_insert(next));
    }

    /// `None` for a node without the label.
    pub(super) fn domain(&self, node: usize) -> Option<usize> {
        *self.of_node.get(node)?
    }

    pub(super) fn tally(&self) -> Tally<'_> {
        Tally { topology: self, sums: vec![0; self.numbers.len()] }
    }
}

impl Tally<'_> {
    /// The sum of the node's domain, if it is in one.
    pub(super) fn at(&self, node: usize) -> Option<i64> {
        self.topology.domain(node).map(|domain| self.sums[domain])
    }

    pub(super) fn add(&mut self, node: usize, amount: i64) {
        if let Some(domain) = self.topology.domain(node) {
            self.sums[domain] += amount;
        }
    }

    pub(super) fn add_all(&mut self, counts: &Counts, weight: i64) {
        for (node, count) in counts {
            self.add(*node, count * weight);
        }
    }
}
