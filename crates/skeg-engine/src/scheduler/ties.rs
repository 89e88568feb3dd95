//! Kubernetes picks at random among nodes that score the same. A rehearsal has to know whether that matters.

use fastrand::Rng;
use skeg_model::{Str, Value};

use super::fleet::{Node, Resident};

/// The labels in which the pods of one workload differ.
const POD_AND_REVISION_LABELS: [&str; 5] = [
    "apps.kubernetes.io/pod-index",
    "controller-revision-hash",
    "pod-template-generation",
    "pod-template-hash",
    "statefulset.kubernetes.io/pod-name",
];

/// Which of several equally good nodes a pod gets. Each is a choice that Kubernetes could make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TieBreak {
    /// By the cluster's seed.
    #[default]
    Random,
    /// By the node's name.
    First,
    Last,
    /// By the share of the node's scarcest resource that is taken, and then by the number of its pods.
    MostPacked,
    LeastPacked,
    /// Beside the pods that it replaces or joins: those of its workload, and those that share a claim with it.
    Near,
    Away,
}

impl TieBreak {
    /// Every policy that leaves nothing to chance.
    pub const EXTREMES: [Self; 6] =
        [Self::Away, Self::Near, Self::MostPacked, Self::LeastPacked, Self::First, Self::Last];

    /// The position of the chosen one among `nodes`, of which there is at least one.
    pub(super) fn pick(self, nodes: &[&Node], newcomer: &Resident, rng: &mut Rng) -> usize {
        let kin = |at: &usize| nodes[*at].residents.iter().filter(|resident| are_kin(resident, newcomer)).count();
        let each = 0..nodes.len();
        let chosen = match self {
            Self::Random => rng.choice(each),
            Self::First => each.min_by_key(|at| &nodes[*at].name),
            Self::Last => each.max_by_key(|at| &nodes[*at].name),
            Self::MostPacked => each.max_by_key(|at| packing(nodes[*at])),
            Self::LeastPacked => each.min_by_key(|at| packing(nodes[*at])),
            Self::Near => each.max_by_key(kin),
            Self::Away => each.min_by_key(kin),
        };
        chosen.unwrap_or(0)
    }
}

fn packing(node: &Node) -> (Option<i64>, i64) {
    let (taken, room) = (&node.requested, &node.allocatable);
    let others = room.others.iter().map(|(name, amount)| (taken.other(name), *amount));
    let amounts = [(taken.millicpu, room.millicpu), (taken.memory, room.memory)].into_iter().chain(others);
    (amounts.filter_map(|(taken, room)| taken.saturating_mul(1000).checked_div(room)).max(), taken.pods)
}

fn are_kin(one: &Resident, other: &Resident) -> bool {
    fn lasting_labels(resident: &Resident) -> impl Iterator<Item = &(Str, Value)> {
        let labels = resident.pod["metadata"]["labels"].entries().iter();
        labels.filter(|(key, _)| !POD_AND_REVISION_LABELS.contains(&key.as_str()))
    }
    one.pod.key.namespace == other.pod.key.namespace
        && (lasting_labels(one).eq(lasting_labels(other))
            || one.footprint.claims.iter().any(|claim| other.footprint.claims.contains(claim)))
}
