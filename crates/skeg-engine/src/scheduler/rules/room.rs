//! The requests of a node's pods stay within what it can allocate.

use super::{Attempt, Node, Objection, Resident, Rule};
use crate::scheduler::load::Load;

pub(super) struct Room<'a> {
    wanted: &'a Load,
    supposed: Load,
}

impl<'a> Room<'a> {
    pub(super) fn new(attempt: &Attempt<'a>) -> Self {
        Self { wanted: &attempt.applicant.footprint.load, supposed: Load::default() }
    }

    fn check(&self, node: &Node, subject: &'a str, amount: impl Fn(&Load) -> i64, objections: &mut Vec<Objection<'a>>) {
        let (wanted, room) = (amount(self.wanted), amount(&node.allocatable));
        let taken = amount(&node.requested).saturating_add(amount(&self.supposed));
        if wanted > 0 && wanted > room.saturating_sub(taken) {
            objections.push(Objection { phrase: "Insufficient ", subject, is_curable: wanted <= room });
        }
    }
}

impl<'a> Rule<'a> for Room<'a> {
    fn object(&self, node: &Node, objections: &mut Vec<Objection<'a>>) {
        if node.requested.pods + self.supposed.pods >= node.allocatable.pods {
            objections.push(Objection::curable("Too many pods"));
        }
        self.check(node, "cpu", |load| load.millicpu, objections);
        self.check(node, "memory", |load| load.memory, objections);
        for (name, _) in &self.wanted.others {
            self.check(node, name, |load| load.other(name), objections);
        }
    }

    fn suppose(&mut self, _: &Node, other: &Resident, change: i64) {
        self.supposed.add(&other.footprint.load, change);
    }
}
