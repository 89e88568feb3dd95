//! A port of the node serves one pod.

use super::{Attempt, Node, Objection, Prepared, Resident, Rule};
use crate::placement::HostPort;

struct Ports<'a> {
    wanted: &'a [HostPort],
    supposed_clashes: i64,
}

pub(super) fn prepare<'a>(attempt: &Attempt<'a>) -> Prepared<'a> {
    let wanted = &attempt.applicant.footprint.ports;
    (!wanted.is_empty()).then(|| Box::new(Ports { wanted, supposed_clashes: 0 }) as _)
}

impl Ports<'_> {
    fn clashes(&self, taken: &[HostPort]) -> i64 {
        taken.iter().map(|port| i64::from(self.wanted.iter().any(|wanted| wanted.clashes_with(port)))).sum()
    }
}

impl<'a> Rule<'a> for Ports<'a> {
    fn object(&self, node: &Node, objections: &mut Vec<Objection<'a>>) {
        if self.clashes(&node.ports) + self.supposed_clashes > 0 {
            objections.push(Objection::curable("node(s) didn't have free ports for the requested pod ports"));
        }
    }

    fn suppose(&mut self, _: &Node, other: &Resident, change: i64) {
        self.supposed_clashes += change * self.clashes(&other.footprint.ports);
    }
}
