//! The rules that keep a pod off a node. The same ones place it, explain why they cannot, and try out preemptions.

mod affinity;
mod attach_limits;
mod node;
mod ports;
mod room;
mod single_use;
mod spread;
mod volume_binding;
mod volume_zone;

pub(super) use spread::{Constraint, Strength};
pub(super) use volume_binding::{Claims, Supply};

use super::attempt::Attempt;
use super::fleet::{Node, Resident};

/// A rule, prepared for one pod.
trait Rule<'a> {
    fn object(&self, node: &Node, objections: &mut Vec<Objection<'a>>);

    /// Supposes that `other` came to the node (1) or left it (-1). That is undone before another node is looked at.
    fn suppose(&mut self, _node: &Node, _other: &Resident, _change: i64) {}
}

type Prepared<'a> = Option<Box<dyn Rule<'a> + 'a>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Objection<'a> {
    pub phrase: &'static str,
    /// What follows the phrase, such as the name of a resource.
    pub subject: &'a str,
    /// The departure of other pods could lift it.
    pub is_curable: bool,
}

/// Those that concern one pod, in Kubernetes' order. A node is reported under the first that objects to it.
pub(super) struct Rules<'a> {
    rules: Vec<Box<dyn Rule<'a> + 'a>>,
    attempt: &'a Attempt<'a>,
}

impl Objection<'_> {
    pub(super) const fn lasting(phrase: &'static str) -> Self {
        Self { phrase, subject: "", is_curable: false }
    }

    const fn curable(phrase: &'static str) -> Self {
        Self { phrase, subject: "", is_curable: true }
    }
}

impl<'a> Rules<'a> {
    pub(super) fn new(attempt: &'a Attempt<'a>, claims: &'a Claims<'a>) -> Self {
        let rules = [
            Some(Box::new(node::Suitability(attempt)) as Box<dyn Rule>),
            ports::prepare(attempt),
            Some(Box::new(room::Room::new(attempt))),
            single_use::prepare(attempt, claims),
            attach_limits::prepare(attempt, claims),
            volume_binding::prepare(claims),
            volume_zone::prepare(claims),
            spread::prepare(attempt),
            Some(Box::new(affinity::prepare(attempt))),
        ];
        Self { rules: rules.into_iter().flatten().collect(), attempt }
    }

    /// Whether the pod fits; if not, `objections` says why. It must fit both with and without the pods of its own
    /// priority or higher that wait for this node, since those may yet go elsewhere.
    pub(super) fn allow(&mut self, node: &Node, objections: &mut Vec<Objection<'a>>) -> bool {
        objections.clear();
        if !node.nominees.is_empty() {
            self.suppose_nominees(node, 1);
            self.object(node, objections);
            self.suppose_nominees(node, -1);
        }
        self.object(node, objections);
        objections.is_empty()
    }

    pub(super) fn suppose<'b>(&mut self, node: &Node, others: impl IntoIterator<Item = &'b Resident>, change: i64) {
        for other in others {
            for rule in &mut self.rules {
                rule.suppose(node, other, change);
            }
        }
    }

    fn suppose_nominees(&mut self, node: &Node, change: i64) {
        let Attempt { pod, applicant, .. } = self.attempt;
        let is_ahead = |it: &&Resident| it.footprint.priority >= applicant.footprint.priority && it.pod.key != pod.key;
        self.suppose(node, node.nominees.iter().filter(is_ahead), change);
    }

    fn object(&self, node: &Node, objections: &mut Vec<Objection<'a>>) {
        for rule in &self.rules {
            if objections.is_empty() {
                rule.object(node, objections);
            }
        }
    }
}
