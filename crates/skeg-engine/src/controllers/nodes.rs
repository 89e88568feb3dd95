//! A node's taints follow its conditions, and the pods of one that is out of reach are not ready.

use skeg_model::{Value, map};

use super::{Controller, conditions};
use crate::pods::is_unreachable;
use crate::queue::{Next, Queue};
use crate::{Change, Cluster, Key, Kind, Time};

/// A condition, the status in which it taints, and the taint.
const CONDITION_TAINTS: [(&str, &str, &str, &str); 8] = [
    ("Ready", "False", "node.kubernetes.io/not-ready", "NoSchedule"),
    ("Ready", "False", "node.kubernetes.io/not-ready", "NoExecute"),
    ("Ready", "Unknown", "node.kubernetes.io/unreachable", "NoSchedule"),
    ("Ready", "Unknown", "node.kubernetes.io/unreachable", "NoExecute"),
    ("MemoryPressure", "True", "node.kubernetes.io/memory-pressure", "NoSchedule"),
    ("DiskPressure", "True", "node.kubernetes.io/disk-pressure", "NoSchedule"),
    ("PIDPressure", "True", "node.kubernetes.io/pid-pressure", "NoSchedule"),
    ("NetworkUnavailable", "True", "node.kubernetes.io/network-unavailable", "NoSchedule"),
];

#[derive(Clone, Debug, Default)]
pub(crate) struct Nodes;

impl Controller for Nodes {
    fn observe(&mut self, change: &Change, _: &Cluster, queue: &mut Queue) {
        queue.extend(change.after().filter(|it| it.key.kind == Kind::NODE).map(|node| node.key.clone()));
    }

    fn reconcile(&mut self, key: &Key, cluster: &mut Cluster) -> Next {
        let now = cluster.now();
        if cluster.modify(key, |node| set_taints(node, now)).is_some_and(|node| is_unreachable(&node)) {
            let ready: Vec<_> = cluster.store().pods_on(&key.name).filter(|pod| pod.is_ready()).cloned().collect();
            for pod in ready {
                cluster.modify(&pod.key, |pod| _ = conditions::set(&mut pod["status"], "Ready", false, ("", ""), now));
                cluster.warn(&pod, "NodeNotReady", "Node is not ready");
            }
        }
        Next::OnChange
    }
}

/// A node that was typed by hand has no conditions: it counts as ready, and keeps the taints that it was given.
fn set_taints(node: &mut Value, now: Time) {
    let stated = CONDITION_TAINTS.iter().filter_map(|&(kind, status, key, effect)| {
        Some((key, effect, conditions::find(&node["status"], kind)?["status"] == status))
    });
    let cordon = ("node.kubernetes.io/unschedulable", "NoSchedule", node["spec"]["unschedulable"].is_true());
    for (key, effect, is_wanted) in stated.chain([cordon]).collect::<Vec<_>>() {
        let is_it = |taint: &Value| taint["key"] == key && taint["effect"] == effect;
        match (node["spec"]["taints"].items().iter().any(is_it), is_wanted) {
            (false, true) => {
                node["spec"].push_item("taints", map! { "effect" => effect, "key" => key, "timeAdded" => now });
            }
            (true, false) => node["spec"].remove_item("taints", is_it),
            _ => {}
        }
    }
}
