//! Topology spread constraints. Those that only prefer are weighed in `score`.

use skeg_model::{Selector, Str, Value};

use super::{Attempt, Node, Objection, Prepared, Resident, Rule};
use crate::placement::{HOSTNAME, ZONE};
use crate::scheduler::census::Counts;
use crate::scheduler::footprint::selector_of;
use crate::scheduler::topology::{Tally, Topology};
use crate::stored::shared;
use crate::{Kind, Store, Stored};

/// The topology keys and skews for a pod that has no constraint of its own.
const DEFAULTS: [(&str, i64); 2] = [(HOSTNAME, 3), (ZONE, 5)];
const SKEWED: &str = "node(s) didn't match pod topology spread constraints";
const UNLABELLED: &str = "node(s) didn't match pod topology spread constraints (missing required label)";

#[derive(Debug)]
pub(in crate::scheduler) struct Constraint {
    pub topology_key: Str,
    pub max_skew: i64,
    pub strength: Strength,
    selector: Option<Selector>,
    min_domains: usize,
    honours_affinity: bool,
    honours_taints: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::scheduler) enum Strength {
    Hard,
    Soft,
    /// Soft, and lenient with nodes that lack the label.
    Default,
}

struct Spread<'a> {
    attempt: &'a Attempt<'a>,
    skews: Vec<Skew<'a>>,
}

struct Skew<'a> {
    constraint: &'a Constraint,
    tally: Tally<'a>,
    /// By the node's number: whether its pods count.
    is_counted: Vec<bool>,
    /// The two emptiest domains, each as its count and number. One of them is not the one that `suppose` changes.
    emptiest: [(i64, usize); 2],
    has_too_few_domains: bool,
    own_count: i64,
}

pub(super) fn prepare<'a>(attempt: &'a Attempt<'a>) -> Prepared<'a> {
    let hard = || attempt.applicant.spread.iter().filter(|constraint| constraint.is_hard());
    let topologies: Vec<_> = hard().map(|constraint| attempt.fleet.topology(&constraint.topology_key)).collect();
    let skews: Vec<_> = hard().map(|constraint| Skew::new(constraint, &topologies, attempt)).collect();
    (!skews.is_empty()).then(|| Box::new(Spread { attempt, skews }) as _)
}

impl Constraint {
    pub(in crate::scheduler) fn all_of(pod: &Stored, store: &Store) -> Vec<Self> {
        let own = pod["spec"]["topologySpreadConstraints"].items();
        if !own.is_empty() {
            return own.iter().map(|constraint| Self::parse(constraint, pod)).collect();
        }
        let peers = peers_of(pod, store);
        let default = |(key, max_skew): (&str, i64)| Self {
            topology_key: key.into(),
            max_skew,
            strength: Strength::Default,
            selector: Some(peers.clone()),
            ..Self::parse(&Value::Null, pod)
        };
        if peers.0.is_empty() { Vec::new() } else { DEFAULTS.map(default).into() }
    }

    fn parse(constraint: &Value, pod: &Stored) -> Self {
        Self {
            topology_key: shared(&constraint["topologyKey"]),
            max_skew: constraint["maxSkew"].as_int().unwrap_or(1).clamp(1, i32::MAX.into()),
            strength: if constraint["whenUnsatisfiable"] == "ScheduleAnyway" { Strength::Soft } else { Strength::Hard },
            selector: selector_of(constraint, pod),
            min_domains: constraint["minDomains"].as_int().and_then(|count| count.try_into().ok()).unwrap_or(1),
            honours_affinity: constraint["nodeAffinityPolicy"] != "Ignore",
            honours_taints: constraint["nodeTaintsPolicy"] == "Honor",
        }
    }

    pub(in crate::scheduler) fn is_hard(&self) -> bool {
        self.strength == Strength::Hard
    }

    pub(in crate::scheduler) fn matches(&self, pod: &Stored) -> bool {
        self.selector.as_ref().is_some_and(|selector| selector.matches(&pod["metadata"]["labels"]))
    }

    /// Where the pods are that it counts. Terminating pods are left out, and an empty selector counts none.
    pub(in crate::scheduler) fn peers<'a>(&'a self, attempt: &Attempt<'a>) -> impl Iterator<Item = &'a Counts> {
        let groups = attempt.fleet.census.matching(self.counting_selector()).into_iter();
        groups.filter(|(it, _)| !it.is_terminating && it.namespace == attempt.pod.key.namespace).map(|it| it.1)
    }

    pub(in crate::scheduler) fn includes(&self, node: &Node, attempt: &Attempt) -> bool {
        node.exists() && {
            let standing = attempt.standing(node);
            (standing.is_selected || !self.honours_affinity) && !(standing.is_tainted && self.honours_taints)
        }
    }

    fn counting_selector(&self) -> Option<&Selector> {
        self.selector.as_ref().filter(|selector| !selector.0.is_empty())
    }
}

impl<'a> Skew<'a> {
    /// Only a node that is in each of the `topologies` counts.
    fn new(constraint: &'a Constraint, topologies: &[&Topology], attempt: &Attempt<'a>) -> Self {
        let mut tally = attempt.fleet.topology(&constraint.topology_key).tally();
        let is_labelled = |node: &Node| topologies.iter().all(|topology| topology.domain(node.number).is_some());
        let is_counted: Vec<_> =
            attempt.fleet.nodes.iter().map(|node| is_labelled(node) && constraint.includes(node, attempt)).collect();
        for (node, count) in constraint.peers(attempt).flatten().filter(|(node, _)| is_counted[**node]) {
            tally.add(*node, *count);
        }
        let (mut is_seen, mut domains, mut emptiest) = (vec![false; tally.sums.len()], 0, [(i64::MAX, usize::MAX); 2]);
        for domain in (0..is_counted.len()).filter(|it| is_counted[*it]).filter_map(|it| tally.topology.domain(it)) {
            if !std::mem::replace(&mut is_seen[domain], true) {
                let this = (tally.sums[domain], domain);
                emptiest = [emptiest[0].min(this), emptiest[1].min(emptiest[0].max(this))];
                domains += 1;
            }
        }
        let (has_too_few_domains, own_count) =
            (domains < constraint.min_domains, constraint.matches(attempt.pod).into());
        Self { constraint, tally, is_counted, emptiest, has_too_few_domains, own_count }
    }

    fn objection(&self, node: &Node) -> Option<Objection<'static>> {
        let Some(domain) = self.tally.topology.domain(node.number) else { return Some(Objection::lasting(UNLABELLED)) };
        let (count, elsewhere) = (self.tally.sums[domain], self.emptiest[usize::from(self.emptiest[0].1 == domain)].0);
        let least = if self.has_too_few_domains { 0 } else { count.min(elsewhere) };
        (count + self.own_count - least > self.constraint.max_skew).then_some(Objection::curable(SKEWED))
    }
}

impl<'a> Rule<'a> for Spread<'a> {
    fn object(&self, node: &Node, objections: &mut Vec<Objection<'a>>) {
        objections.extend(self.skews.iter().find_map(|skew| skew.objection(node)));
    }

    fn suppose(&mut self, node: &Node, other: &Resident, change: i64) {
        if other.pod.is_terminating || other.pod.key.namespace != self.attempt.pod.key.namespace {
            return;
        }
        for Skew { constraint, tally, is_counted, .. } in &mut self.skews {
            if is_counted[node.number] && constraint.counting_selector().is_some() && constraint.matches(&other.pod) {
                tally.add(node.number, change);
            }
        }
    }
}

/// Selects the pods that share the pod's controller and all of its Services.
fn peers_of(pod: &Stored, store: &Store) -> Selector {
    let controller = |kind, name| store.get(&pod.controller_key(kind, name)?).map(|it| &it["spec"]["selector"]);
    let services = store.in_namespace(Kind::SERVICE, &pod.key.namespace).map(|service| &service["spec"]["selector"]);
    let has_all =
        |wanted: &&Value| wanted.entries().iter().all(|(key, it)| pod["metadata"]["labels"][key.as_str()] == *it);
    let plain = services.filter(has_all).chain(controller(Kind::REPLICATION_CONTROLLER, "ReplicationController"));
    let full = controller(Kind::REPLICA_SET, "ReplicaSet").or(controller(Kind::STATEFUL_SET, "StatefulSet"));
    Selector(plain.map(Selector::from_labels).chain(full.and_then(Selector::parse)).flat_map(|it| it.0).collect())
}
