//! Removing the pods that no kubelet ever will: those of a node that is gone, or declared out of service.

use std::time::Duration;

use rustc_hash::FxHashMap;
use skeg_model::Str;

use super::{Controller, conditions};
use crate::queue::{Next, Queue};
use crate::{Change, Cluster, DeleteOptions, Key, Kind, Phase, Stored, Time};

/// A node that registers again within this time keeps its pods.
const QUARANTINE: Duration = Duration::from_secs(40);

/// Its keys are nodes.
#[derive(Clone, Debug, Default)]
pub(crate) struct PodCollector {
    missing_since: FxHashMap<Str, Time>,
}

impl Controller for PodCollector {
    fn observe(&mut self, change: &Change, cluster: &Cluster, queue: &mut Queue) {
        let entry = change.entry();
        if entry.key.kind == Kind::NODE {
            queue.push(entry.key.clone());
        } else if !entry.pod.node.is_empty() && (entry.is_terminating || entry.pod.phase == Phase::Pending) {
            // A restored pod that runs is left alone, since its node may only have been left out of the copy.
            let node = Key::global(Kind::NODE, entry.pod.node.clone());
            if cluster.store().get(&node).map_or(!entry.is_terminating, |node| is_out_of_service(node)) {
                queue.push(node);
            }
        }
    }

    fn reconcile(&mut self, key: &Key, cluster: &mut Cluster) -> Next {
        let since = self.missing_since.remove(&key.name).unwrap_or(cluster.now());
        let is_gone = match cluster.store().get(key) {
            Some(node) if is_out_of_service(node) => false,
            Some(_) => return Next::OnChange,
            None => true,
        };
        let pods: Vec<_> =
            cluster.store().pods_on(&key.name).filter(|pod| is_gone || pod.is_terminating).cloned().collect();
        if is_gone && !pods.is_empty() && cluster.now() < since + QUARANTINE {
            self.missing_since.insert(key.name.clone(), since);
            return Next::At(since + QUARANTINE);
        }
        for pod in pods {
            if !pod.pod.phase.has_ended() {
                if is_gone {
                    cluster.mark_disrupted(&pod.key, "DeletionByPodGC", "PodGC: node no longer exists");
                }
                cluster.modify(&pod.key, |pod| pod["status"]["phase"] = Phase::Failed.name().into());
            }
            _ = cluster.delete(&pod.key, &DeleteOptions { grace_seconds: Some(0), ..DeleteOptions::default() });
        }
        Next::OnChange
    }
}

fn is_out_of_service(node: &Stored) -> bool {
    node["spec"]["taints"].items().iter().any(|taint| taint["key"] == "node.kubernetes.io/out-of-service")
        && !conditions::holds(&node["status"], "Ready")
}
