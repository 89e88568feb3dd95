//! Making room for a pod by deleting pods of lower priority.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use skeg_model::{Selector, Str, Value};

use super::attempt::{Attempt, Reasons};
use super::fleet::{Node, Resident};
use super::rules::{Objection, Rules};
use crate::controllers::conditions;
use crate::{Cluster, Entry, Kind, Store, Stored, Time};

const REASON: &str = "PreemptionByScheduler";
/// The search ends when it has found this many nodes, or a tenth of those that are crowded if that is more.
const ENOUGH_NODES: usize = 100;
const NO_VICTIMS: Objection = Objection::lasting("No preemption victims found for incoming pod");
const NOT_HELPFUL: Objection = Objection::lasting("Preemption is not helpful for scheduling");

pub(super) enum Preemption<'a> {
    /// The choices that do the least harm, which are equally good.
    Possible(Vec<Candidate<'a>>),
    /// The pod's victims are on their way out already.
    UnderWay,
    Impossible(String),
}

pub(super) struct Candidate<'a> {
    pub node: &'a Node,
    pub victims: Vec<&'a Resident>,
    /// How many of them a disruption budget protects, which is a last resort and no bar.
    violations: usize,
}

/// The disruption budgets of each namespace that has been asked about.
struct Budgets<'a> {
    store: &'a Store,
    known: FxHashMap<Str, Vec<(Selector, &'a Entry)>>,
}

/// `crowded` are the nodes on which nothing but other pods is in the way.
pub(super) fn plan<'a>(attempt: &Attempt<'a>, rules: &mut Rules<'a>, crowded: &[&'a Node]) -> Preemption<'a> {
    if attempt.pod["spec"]["preemptionPolicy"] == "Never" {
        return Preemption::Impossible("not eligible due to preemptionPolicy=Never.".to_owned());
    }
    let priority = attempt.applicant.footprint.priority;
    let lesser = |node: &'a Node| node.residents.iter().filter(move |it| it.footprint.priority < priority);
    let nominated = crowded.iter().find(|node| attempt.pod["status"]["nominatedNodeName"] == node.name.as_str());
    if nominated.is_some_and(|node| lesser(node).any(|resident| is_preempted(&resident.pod))) {
        return Preemption::UnderWay;
    }
    let (mut candidates, mut reasons) = (Vec::<Candidate>::new(), Reasons::default());
    let mut budgets = Budgets { store: attempt.store, known: FxHashMap::default() };
    let has_lesser = attempt.fleet.census.has_priority_below(priority);
    for &node in crowded {
        match fewest_victims(node, if has_lesser { lesser(node).collect() } else { Vec::new() }, rules, &mut budgets) {
            Ok(candidate) => candidates.push(candidate),
            Err(objections) if objections.is_empty() => reasons.add(&[NO_VICTIMS], 1),
            Err(objections) => reasons.add(&objections, 1),
        }
        if candidates.len() >= ENOUGH_NODES.max(crowded.len() / 10) && candidates.iter().any(|it| it.violations == 0) {
            break;
        }
    }
    let Some(least) = candidates.iter().map(Candidate::harm).min() else {
        reasons.add(&[NOT_HELPFUL], attempt.fleet.order.len() - crowded.len());
        return Preemption::Impossible(attempt.explain(&reasons));
    };
    candidates.retain(|candidate| candidate.harm() == least);
    Preemption::Possible(candidates)
}

pub(super) fn evict(victim: &Stored, preemptor: &Stored, cluster: &mut Cluster) {
    cluster.mark_disrupted(&victim.key, REASON, "default-scheduler: preempting to accommodate a higher priority pod");
    cluster.discard(&victim.key);
    cluster.inform(victim, "Preempted", format_args!("Preempted by pod {} on node {}", preemptor.uid, victim.pod.node));
}

/// Takes all the `lesser` pods away, and lets back each that leaves room: first those that a budget protects, and
/// among equals the most important. Fails with what would still be in the way, which is nothing if there are none.
fn fewest_victims<'a>(
    node: &'a Node,
    mut lesser: Vec<&'a Resident>,
    rules: &mut Rules<'a>,
    budgets: &mut Budgets<'a>,
) -> Result<Candidate<'a>, Vec<Objection<'a>>> {
    let mut objections = Vec::new();
    rules.suppose(node, lesser.iter().copied(), -1);
    if lesser.is_empty() || !rules.allow(node, &mut objections) {
        rules.suppose(node, lesser, 1);
        return Err(objections);
    }
    lesser.sort_by_cached_key(|resident| importance(resident));
    let mut spent = FxHashMap::default();
    let mut lesser: Vec<_> = lesser.into_iter().map(|it| (budgets.protect(&it.pod, &mut spent), it)).collect();
    lesser.sort_by_key(|(is_protected, _)| !is_protected);
    let mut candidate = Candidate { node, victims: Vec::new(), violations: 0 };
    for (is_protected, resident) in lesser {
        rules.suppose(node, [resident], 1);
        if !rules.allow(node, &mut objections) {
            rules.suppose(node, [resident], -1);
            candidate.victims.push(resident);
            candidate.violations += usize::from(is_protected);
        }
    }
    rules.suppose(node, candidate.victims.iter().copied(), 1);
    Ok(candidate)
}

impl Candidate<'_> {
    /// The fewest violations; then the lowest top priority, the lowest sum of priorities, the fewest victims, and
    /// the top victim that started last.
    fn harm(&self) -> impl Ord + use<> {
        let top = self.victims.iter().map(|victim| importance(victim)).min();
        // Counted from the lowest priority that there can be, so that no victim lowers the sum.
        let sum: i128 = self.victims.iter().map(|it| i128::from(it.footprint.priority) - i128::from(i32::MIN)).sum();
        (self.violations, top.map(|it| it.0.0), sum, self.victims.len(), Reverse(top.map(|it| it.1)))
    }
}

impl<'a> Budgets<'a> {
    /// Whether deleting `pod` overdraws a budget, after what has been `spent` of each, by its UID.
    fn protect(&mut self, pod: &Stored, spent: &mut FxHashMap<&'a Str, i64>) -> bool {
        let budgets = self.known.entry(pod.key.namespace.clone()).or_insert_with(|| {
            let selector = |budget: &Value| Selector::parse(&budget["spec"]["selector"]).filter(|it| !it.0.is_empty());
            let budgets = self.store.in_namespace(Kind::DISRUPTION_BUDGET, &pod.key.namespace);
            budgets.filter_map(|budget| Some((selector(budget)?, budget))).collect()
        });
        let mut is_overdrawn = false;
        for &(_, budget) in budgets.iter().filter(|(selector, _)| selector.matches(&pod["metadata"]["labels"])) {
            if budget["status"]["disruptedPods"].get(&pod.key.name).is_none() {
                let spent = spent.entry(&budget.uid).or_default();
                *spent += 1;
                is_overdrawn |= *spent > budget["status"]["disruptionsAllowed"].as_int().unwrap_or(0);
            }
        }
        is_overdrawn
    }
}

/// Sorts the most important first: by priority, and then the one that has run longest.
fn importance(resident: &Resident) -> (Reverse<i64>, Time) {
    let started = Time::of(&resident.pod["status"]["startTime"]).unwrap_or(Time::from_millis(i64::MAX));
    (Reverse(resident.footprint.priority), started)
}

fn is_preempted(pod: &Stored) -> bool {
    pod.is_terminating && conditions::find(&pod["status"], "DisruptionTarget").is_some_and(|it| it["reason"] == REASON)
}
