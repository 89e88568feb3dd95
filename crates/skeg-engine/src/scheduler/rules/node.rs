//! Cordons, taints, the node selector and node affinity.

use super::{Attempt, Node, Objection, Rule};

pub(super) struct Suitability<'a>(pub &'a Attempt<'a>);

impl<'a> Rule<'a> for Suitability<'a> {
    fn object(&self, node: &Node, objections: &mut Vec<Objection<'a>>) {
        let standing = self.0.standing(node);
        if standing.is_cordoned {
            objections.push(Objection::lasting("node(s) were unschedulable"));
        } else if standing.is_tainted {
            objections.push(Objection::lasting("node(s) had untolerated taint(s)"));
        } else if !standing.is_selected {
            objections.push(Objection::lasting("node(s) didn't match Pod's node affinity/selector"));
        }
    }
}
