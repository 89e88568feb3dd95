//! Required pod affinity and anti-affinity: the pod's own, and that of the pods that are there already.

use std::collections::BTreeMap;

use super::{Attempt, Node, Objection, Resident, Rule};
use crate::Stored;
use crate::scheduler::footprint::{Force, Term};
use crate::scheduler::topology::Tally;

struct Affinity<'a> {
    attempt: &'a Attempt<'a>,
    /// Each term counts only the pods that meet them all.
    together: Vec<(&'a Term, Tally<'a>)>,
    /// The sum of those counts.
    companions: i64,
    /// The first of a group of pods that want each other may go anywhere.
    is_own_companion: bool,
    apart: Vec<(&'a Term, Tally<'a>)>,
    /// The terms of other pods that shun this one, by topology key.
    shunned: BTreeMap<&'a str, Tally<'a>>,
    supposed_shunning: i64,
}

pub(super) fn prepare<'a>(attempt: &'a Attempt<'a>) -> impl Rule<'a> {
    let Attempt { pod, fleet, store, applicant, .. } = attempt;
    let terms = |force| applicant.footprint.terms.iter().filter(move |term| term.force == force);
    let mut together: Vec<_> =
        terms(Force::Together).map(|it| (it, fleet.topology(&it.topology_key).tally())).collect();
    let first = terms(Force::Together).next().and_then(|term| term.selector.as_ref());
    for (group, counts) in fleet.census.matching(first) {
        if terms(Force::Together).all(|term| term.matches(&group.namespace, &group.labels, store)) {
            for (_, tally) in &mut together {
                tally.add_all(counts, 1);
            }
        }
    }
    let apart = terms(Force::Apart).map(|term| {
        let mut tally = fleet.topology(&term.topology_key).tally();
        attempt.selected_by(term).for_each(|counts| tally.add_all(counts, 1));
        (term, tally)
    });
    let mut shunned = BTreeMap::new();
    for (term, counts) in fleet.census.terms_selecting(pod, store).filter(|(term, _)| term.force == Force::Apart) {
        let key = term.topology_key.as_str();
        shunned.entry(key).or_insert_with(|| fleet.topology(key).tally()).add_all(counts, 1);
    }
    Affinity {
        attempt,
        companions: together.iter().flat_map(|(_, tally)| &tally.sums).sum(),
        is_own_companion: together.iter().all(|(term, _)| term.selects(pod, store)),
        together,
        apart: apart.collect(),
        shunned,
        supposed_shunning: 0,
    }
}

impl Affinity<'_> {
    fn is_companion(&self, other: &Stored) -> bool {
        self.together.iter().all(|(term, _)| term.selects(other, self.attempt.store))
    }
}

impl<'a> Rule<'a> for Affinity<'a> {
    fn object(&self, node: &Node, objections: &mut Vec<Objection<'a>>) {
        let is_first = self.companions == 0 && self.is_own_companion;
        let count = |tally: &Tally| tally.at(node.number).unwrap_or(0);
        if !self.together.iter().all(|(_, tally)| tally.at(node.number).is_some_and(|count| count > 0 || is_first)) {
            objections.push(Objection::lasting("node(s) didn't match pod affinity rules"));
        } else if self.apart.iter().any(|(_, tally)| count(tally) > 0) {
            objections.push(Objection::curable("node(s) didn't match pod anti-affinity rules"));
        } else if self.shunned.values().map(count).sum::<i64>() + self.supposed_shunning > 0 {
            objections.push(Objection::curable("node(s) didn't satisfy existing pods anti-affinity rules"));
        }
    }

    fn suppose(&mut self, node: &Node, other: &Resident, change: i64) {
        let Attempt { pod, store, .. } = self.attempt;
        if self.is_companion(&other.pod) {
            for (_, tally) in self.together.iter_mut().filter(|(_, tally)| tally.at(node.number).is_some()) {
                tally.add(node.number, change);
                self.companions += change;
            }
        }
        for (_, tally) in self.apart.iter_mut().filter(|(term, _)| term.selects(&other.pod, store)) {
            tally.add(node.number, change);
        }
        for term in other.footprint.terms.iter().filter(|term| term.force == Force::Apart) {
            if node.label(&term.topology_key).is_some() && term.selects(pod, store) {
                self.supposed_shunning += change;
            }
        }
    }
}
