//! Older volumes name their zones in labels, not in node affinity.

use super::{Claims, Node, Objection, Prepared, Rule};
use crate::placement::ZONE;

/// Each label after its deprecated name.
const LABELS: [[&str; 2]; 2] = [
    ["failure-domain.beta.kubernetes.io/zone", ZONE],
    ["failure-domain.beta.kubernetes.io/region", "topology.kubernetes.io/region"],
];

/// The volumes' labels: the key, its present name, and the values joined by `__`.
struct Zones<'a>(Vec<(&'static str, &'static str, &'a str)>);

pub(super) fn prepare<'a>(claims: &Claims<'a>) -> Prepared<'a> {
    let mut zones = Vec::new();
    for volume in &claims.volumes {
        for keys in LABELS {
            zones.extend(
                keys.iter().filter_map(|&key| Some((key, keys[1], volume["metadata"]["labels"][key].as_str()?))),
            );
        }
    }
    (!zones.is_empty()).then(|| Box::new(Zones(zones)) as _)
}

impl<'a> Rule<'a> for Zones<'a> {
    fn object(&self, node: &Node, objections: &mut Vec<Objection<'a>>) {
        let is_within = |&(key, present, values): &(&str, &str, &str)| {
            node.label(key).or(node.label(present)).is_some_and(|own| values.split("__").any(|value| value == own))
        };
        // A node that names no zone is taken to be in a cluster that has only one.
        if LABELS.as_flattened().iter().any(|key| node.label(key).is_some()) && !self.0.iter().all(is_within) {
            objections.push(Objection::lasting("node(s) had no available volume zone"));
        }
    }
}
