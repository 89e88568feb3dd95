//! One try at finding a node for one pod. It changes nothing.

use std::collections::BTreeSet;

use skeg_model::Str;

use super::census::Counts;
use super::fleet::{Fleet, Node};
use super::footprint::Term;
use super::preemption::{self, Preemption};
use super::rules::{Claims, Objection, Rules};
use super::standing::{Standing, Standings};
use super::{Applicant, score};
use crate::{Store, Stored};

/// The search ends when it has found this many nodes, or a share of them all if that is more.
const ENOUGH_NODES: usize = 100;
const NOT_NAMED: Objection = Objection::lasting("node(s) didn't satisfy plugin(s) [NodeAffinity]");

pub(super) struct Attempt<'a> {
    pub pod: &'a Stored,
    pub applicant: &'a Applicant,
    pub standings: &'a Standings,
    pub fleet: &'a Fleet,
    pub store: &'a Store,
}

pub(super) enum Outcome<'a> {
    /// The nodes that share the best score. `passed_over` is the number of nodes that the search did not reach.
    Fits { best: Vec<&'a Node>, passed_over: usize },
    /// `is_crowded_out` says that other pods are in the way somewhere.
    Refused { reasons: String, is_crowded_out: bool, preemption: Preemption<'a> },
}

/// How many nodes were refused for each reason.
#[derive(Default)]
pub(super) struct Reasons<'a>(Vec<(&'static str, &'a str, usize)>);

impl<'a> Attempt<'a> {
    /// The search begins at position `start` of the fleet's order. Fails with what keeps the pod off every node.
    pub(super) fn run(&'a self, claims: &'a Claims<'a>, start: usize) -> Result<Outcome<'a>, String> {
        let (mut rules, mut objections) = (Rules::new(self, claims), Vec::new());
        let nominated = self.fleet.find(self.pod["status"]["nominatedNodeName"].text());
        if let Some(node) = nominated.filter(|node| rules.allow(node, &mut objections)) {
            return Ok(Outcome::Fits { best: vec![node], passed_over: 0 });
        }
        let named = self.named_nodes()?;
        let numbers = named.as_ref().unwrap_or(&self.fleet.order);
        let (earlier, later) = numbers.split_at(start % numbers.len().max(1));
        let mut nodes = later.iter().chain(earlier).map(|number| &self.fleet.nodes[*number]);
        let fitting: Vec<_> =
            nodes.by_ref().filter(|node| rules.allow(node, &mut objections)).take(enough(numbers.len())).collect();
        if !fitting.is_empty() {
            return Ok(Outcome::Fits { best: score::best(self, fitting), passed_over: nodes.count() });
        }
        let (mut reasons, mut crowded) = (Reasons::default(), Vec::new());
        reasons.add(&[NOT_NAMED], self.fleet.order.len() - numbers.len());
        for node in numbers.iter().map(|number| &self.fleet.nodes[*number]) {
            rules.allow(node, &mut objections);
            reasons.add(&objections, 1);
            crowded.extend(objections.iter().all(|objection| objection.is_curable).then_some(node));
        }
        let preemption = preemption::plan(self, &mut rules, &crowded);
        Ok(Outcome::Refused { reasons: self.explain(&reasons), is_crowded_out: !crowded.is_empty(), preemption })
    }

    pub(super) fn standing(&self, node: &Node) -> &'a Standing {
        self.standings.with(node, self.fleet)
    }

    /// Where the pods are that a term is about.
    pub(super) fn selected_by(&self, term: &'a Term) -> impl Iterator<Item = &'a Counts> {
        let groups = self.fleet.census.matching(term.selector.as_ref()).into_iter();
        groups.filter(|(group, _)| term.covers(&group.namespace, self.store)).map(|(_, counts)| counts)
    }

    pub(super) fn explain(&self, reasons: &Reasons) -> String {
        let mut lines: Vec<_> = reasons.0.iter().map(|(phrase, it, count)| format!("{count} {phrase}{it}")).collect();
        lines.sort();
        none_available(self.fleet, &lines.join(", "))
    }

    fn named_nodes(&self) -> Result<Option<Vec<usize>>, String> {
        let numbers = |names: BTreeSet<&Str>| names.iter().filter_map(|it| Some(self.fleet.find(it)?.number)).collect();
        match self.standings.wishes.required.named_nodes() {
            Some(names) if names.is_empty() => Err("pod affinity terms conflict".to_owned()),
            names => Ok(names.map(numbers)),
        }
    }
}

impl<'a> Reasons<'a> {
    pub(super) fn add(&mut self, objections: &[Objection<'a>], nodes: usize) {
        for Objection { phrase, subject, .. } in objections.iter().filter(|_| nodes > 0) {
            match self.0.iter_mut().find(|known| (known.0, known.1) == (*phrase, *subject)) {
                Some((_, _, count)) => *count += nodes,
                None => self.0.push((phrase, subject, nodes)),
            }
        }
    }
}

pub(super) fn none_available(fleet: &Fleet, why: &str) -> String {
    match fleet.order.len() {
        0 => "no nodes available to schedule pods".to_owned(),
        nodes => format!("0/{nodes} nodes are available: {why}."),
    }
}

/// The share falls from a half of a small cluster to a twentieth of the largest.
fn enough(nodes: usize) -> usize {
    let percent = 50_usize.saturating_sub(nodes / 125).max(5);
    (nodes * percent / 100).max(ENOUGH_NODES)
}
