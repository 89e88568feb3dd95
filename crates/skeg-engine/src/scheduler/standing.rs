//! How a pod stands with each node, whatever runs there. It is worked out once for all pods with the same wishes.

use std::sync::OnceLock;

use ecow::eco_format;
use skeg_model::{Str, Value, map};

use super::fleet::{Fleet, Node};
use super::footprint::weight;
use crate::placement::{NodeAffinity, NodeTerm, tolerates, untolerated_taint};

/// Images of less than this are not worth following, and more than that for each container adds nothing.
const LEAST_IMAGE_BYTES: i64 = 23 << 20;
const MOST_IMAGE_BYTES: i64 = 1000 << 20;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Wishes {
    pub required: NodeAffinity,
    preferred: Vec<(i64, NodeTerm)>,
    tolerations: Value,
    images: Vec<Str>,
}

/// Valid until a node changes.
#[derive(Clone, Debug)]
pub(super) struct Standings {
    pub wishes: Wishes,
    /// Filled on demand, since a DaemonSet's pod looks at one node.
    known: Vec<OnceLock<Standing>>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Standing {
    pub is_cordoned: bool,
    pub is_tainted: bool,
    pub is_selected: bool,
    /// Taints of the effect `PreferNoSchedule` that are not tolerated.
    pub soft_taints: i64,
    /// The sum of the weights of the preferred terms that the node meets.
    pub preference: i64,
    /// From 0 to 100, for the images that the node holds already.
    pub locality: i64,
}

impl Wishes {
    pub(super) fn of(spec: &Value) -> Self {
        let preferred = spec["affinity"]["nodeAffinity"]["preferredDuringSchedulingIgnoredDuringExecution"].items();
        let tagged = |image: &str| {
            if image.rfind(':') <= image.rfind('/') { eco_format!("{image}:latest") } else { image.into() }
        };
        let containers = spec["initContainers"].items().iter().chain(spec["containers"].items());
        Self {
            required: NodeAffinity::of_pod(spec),
            preferred: preferred
                .iter()
                .filter_map(|it| Some((weight(it), NodeTerm::parse(&it["preference"])?)))
                .collect(),
            tolerations: spec["tolerations"].clone(),
            images: containers.map(|container| tagged(container["image"].text())).collect(),
        }
    }

    fn standing(&self, node: &Node, fleet: &Fleet) -> Standing {
        let spec = &node.object["spec"];
        let cordon = || map! { "key" => "node.kubernetes.io/unschedulable", "effect" => "NoSchedule" }.into();
        let is_soft = |taint: &Value| taint["effect"] == "PreferNoSchedule" && !tolerates(&self.tolerations, taint);
        Standing {
            is_cordoned: spec["unschedulable"].is_true() && !tolerates(&self.tolerations, &cordon()),
            is_tainted: untolerated_taint(&self.tolerations, &spec["taints"]).is_some(),
            is_selected: self.required.matches(&node.object),
            soft_taints: spec["taints"].items().iter().map(|taint| i64::from(is_soft(taint))).sum(),
            preference: self.preferred.iter().filter(|(_, term)| term.matches(&node.object)).map(|it| it.0).sum(),
            locality: self.locality(node, fleet),
        }
    }

    /// An image counts by the share of the nodes that have it, so that the first of them does not draw every pod.
    fn locality(&self, node: &Node, fleet: &Fleet) -> i64 {
        let count = |length: usize| i64::try_from(length.max(1)).unwrap_or(i64::MAX);
        let held = self.images.iter().filter_map(|image| {
            let holders = fleet.images.get(image)?;
            let (_, bytes) = node.images().find(|(name, _)| name.text() == image)?;
            Some(bytes.saturating_mul(*holders) / count(fleet.order.len()))
        });
        let most = MOST_IMAGE_BYTES * count(self.images.len());
        let bytes = held.fold(0, i64::saturating_add).clamp(LEAST_IMAGE_BYTES, most);
        100 * (bytes - LEAST_IMAGE_BYTES) / (most - LEAST_IMAGE_BYTES)
    }
}

impl Standings {
    pub(super) fn new(wishes: Wishes, fleet: &Fleet) -> Self {
        Self { wishes, known: vec![OnceLock::new(); fleet.nodes.len()] }
    }

    /// For a node that exists.
    pub(super) fn with(&self, node: &Node, fleet: &Fleet) -> &Standing {
        self.known[node.number].get_or_init(|| self.wishes.standing(node, fleet))
    }
}
