//! Which of the nodes that fit are best, by Kubernetes' default scores. Each runs from 0 to 100, and is weighted.

#![expect(
    clippy::cast_precision_loss,
    clippy::cast_possible_truncation,
    reason = "Kubernetes works some scores out in floating point and truncates them, which decides what ties"
)]

use std::collections::BTreeMap;

use super::attempt::Attempt;
use super::fleet::Node;
use super::footprint::Force;
use super::load::Load;
use super::rules::{Constraint, Strength};
use crate::placement::HOSTNAME;

const TOP: i64 = 100;
const TAINT_WEIGHT: i64 = 3;
const NODE_AFFINITY_WEIGHT: i64 = 2;
const POD_AFFINITY_WEIGHT: i64 = 2;
const SPREAD_WEIGHT: i64 = 2;

pub(super) fn best<'a>(attempt: &Attempt<'a>, nodes: Vec<&'a Node>) -> Vec<&'a Node> {
    if nodes.len() == 1 {
        return nodes;
    }
    let load = &attempt.applicant.footprint.load;
    let standings = || nodes.iter().map(|node| attempt.standing(node));
    let most_taints = standings().map(|standing| standing.soft_taints).max().unwrap_or(0);
    let most_preferred = standings().map(|standing| standing.preference).max().unwrap_or(0);
    let own_scores = nodes.iter().zip(standings()).map(|(node, standing)| {
        TAINT_WEIGHT * (TOP - share(standing.soft_taints, most_taints))
            + NODE_AFFINITY_WEIGHT * share(standing.preference, most_preferred)
            + standing.locality
            + free_room(load, node)
            + balance(load, node)
    });
    let mut scores: Vec<_> = own_scores.collect();
    for (weight, part) in [(SPREAD_WEIGHT, spread(attempt, &nodes)), (POD_AFFINITY_WEIGHT, company(attempt, &nodes))] {
        scores.iter_mut().zip(part).for_each(|(score, points)| *score += weight * points);
    }
    let best = scores.iter().copied().max();
    nodes.into_iter().zip(scores).filter(|(_, score)| Some(*score) == best).map(|(node, _)| node).collect()
}

/// The mean of the shares of CPU and memory that would be left.
fn free_room(load: &Load, node: &Node) -> i64 {
    let (mut sum, mut resources) = (0, 0);
    for (at, room) in [node.allocatable.millicpu, node.allocatable.memory].into_iter().enumerate() {
        let taken = node.requested.estimated[at].saturating_add(load.estimated[at]);
        sum += share(room.saturating_sub(taken).max(0), room);
        resources += i64::from(room > 0);
    }
    sum / resources.max(1)
}

/// Highest where CPU and memory would be equally taken.
fn balance(load: &Load, node: &Node) -> i64 {
    if load.millicpu == 0 && load.memory == 0 {
        return 0;
    }
    let taken = |amount: fn(&Load) -> i64| {
        let (taken, room) = (amount(&node.requested).saturating_add(amount(load)), amount(&node.allocatable));
        (room > 0).then(|| (taken as f64 / room as f64).min(1.0))
    };
    let deviation = taken(|it| it.millicpu).zip(taken(|it| it.memory)).map_or(0.0, |(a, b)| ((a - b) / 2.0).abs());
    ((1.0 - deviation) * TOP as f64) as i64
}

/// Highest where the fewest of the pod's peers are. A node that lacks the label of a constraint of the pod's own
/// gets nothing.
fn spread(attempt: &Attempt, nodes: &[&Node]) -> Vec<i64> {
    let soft = || attempt.applicant.spread.iter().filter(|constraint| !constraint.is_hard());
    if soft().next().is_none() {
        return Vec::new();
    }
    let needed: Vec<_> =
        soft().filter(|it| it.strength == Strength::Soft).map(|it| attempt.fleet.topology(&it.topology_key)).collect();
    let is_labelled = |node: &Node| needed.iter().all(|topology| topology.domain(node.number).is_some());
    let mut costs = vec![0.0; nodes.len()];
    for constraint in soft() {
        add_crowding(constraint, attempt, nodes, is_labelled, &mut costs);
    }
    let costs: Vec<_> =
        nodes.iter().zip(costs).map(|(it, cost)| is_labelled(it).then(|| cost.round() as i64)).collect();
    let (least, most) = range(costs.iter().flatten().copied());
    let score = |cost| if most == 0 { TOP } else { share(most + least - cost, most) };
    costs.into_iter().map(|cost| cost.map_or(0, score)).collect()
}

/// A peer costs more where there are more domains to choose from.
fn add_crowding(
    constraint: &Constraint,
    attempt: &Attempt,
    nodes: &[&Node],
    is_labelled: impl Fn(&Node) -> bool,
    costs: &mut [f64],
) {
    let (topology, is_by_host) =
        (attempt.fleet.topology(&constraint.topology_key), constraint.topology_key == HOSTNAME);
    let mut tally = topology.tally();
    for (number, count) in constraint.peers(attempt).flatten() {
        let node = &attempt.fleet.nodes[*number];
        if is_by_host || (is_labelled(node) && constraint.includes(node, attempt)) {
            tally.add(*number, *count);
        }
    }
    // The nodes without the label are one more domain.
    let mut is_seen = vec![false; tally.sums.len() + 1];
    let mut is_new =
        |node: &Node| !std::mem::replace(&mut is_seen[topology.domain(node.number).map_or(0, |it| it + 1)], true);
    let domains = nodes.iter().filter(|node| is_labelled(node) && (is_by_host || is_new(node))).count();
    let weight = ((domains + 2) as f64).ln();
    for (node, cost) in nodes.iter().zip(costs) {
        *cost += tally.at(node.number).map_or(0.0, |peers| peers as f64 * weight + (constraint.max_skew - 1) as f64);
    }
}

/// Preferred pod affinity and anti-affinity, the pod's own and that of others for it. Their required affinity counts
/// as the least preference.
fn company(attempt: &Attempt, nodes: &[&Node]) -> Vec<i64> {
    let Attempt { applicant, fleet, pod, store, .. } = attempt;
    let own = applicant.footprint.terms.iter().filter(|term| matches!(term.force, Force::Preferred(_)));
    let own = own.flat_map(|term| attempt.selected_by(term).map(move |counts| (term, counts)));
    let mut tallies = BTreeMap::new();
    for (term, counts) in own.chain(fleet.census.terms_selecting(pod, store)) {
        let weight = match term.force {
            Force::Preferred(weight) => weight,
            Force::Together => 1,
            Force::Apart => continue,
        };
        let tally = tallies.entry(&term.topology_key).or_insert_with(|| fleet.topology(&term.topology_key).tally());
        tally.add_all(counts, weight);
    }
    if tallies.is_empty() {
        return Vec::new();
    }
    let sums = nodes.iter().map(|node| tallies.values().filter_map(|tally| tally.at(node.number)).sum::<i64>());
    let (least, most) = range(sums.clone());
    sums.map(|sum| (TOP as f64 * ((sum - least) as f64 / (most - least).max(1) as f64)) as i64).collect()
}

fn share(part: i64, whole: i64) -> i64 {
    if whole > 0 { part.saturating_mul(TOP) / whole } else { 0 }
}

fn range(values: impl Iterator<Item = i64>) -> (i64, i64) {
    values.fold((i64::MAX, i64::MIN), |(least, most), value| (least.min(value), most.max(value)))
}
