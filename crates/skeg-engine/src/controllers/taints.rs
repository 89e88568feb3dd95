//! Deleting the pods that do not, or no longer, tolerate a `NoExecute` taint of their node.

use rustc_hash::{FxHashMap, FxHashSet};
use skeg_model::{Str, Value};

use super::Controller;
use crate::placement::is_toleration_of;
use crate::queue::{Next, Queue};
use crate::{Change, Cluster, Key, Kind, Time};

#[derive(Clone, Debug, Default)]
pub(crate) struct TaintEvictions {
    tainted_nodes: FxHashSet<Str>,
    /// When each pod began to use up its `tolerationSeconds`.
    since: FxHashMap<Key, Time>,
}

impl Controller for TaintEvictions {
    fn observe(&mut self, change: &Change, cluster: &Cluster, queue: &mut Queue) {
        let entry = change.entry();
        match entry.key.kind {
            Kind::NODE => {
                let was_tainted = self.tainted_nodes.remove(&entry.key.name);
                let is_tainted = change.after().is_some_and(|node| evicting_taints(node).next().is_some());
                self.tainted_nodes.extend(is_tainted.then(|| entry.key.name.clone()));
                if was_tainted || is_tainted {
                    queue.extend(cluster.store().pods_on(&entry.key.name).map(|pod| pod.key.clone()));
                }
            }
            Kind::POD if self.tainted_nodes.contains(&entry.pod.node) => queue.push(entry.key.clone()),
            _ => {}
        }
    }

    fn reconcile(&mut self, key: &Key, cluster: &mut Cluster) -> Next {
        let since = self.since.remove(key).unwrap_or(cluster.now());
        let Some(pod) = cluster.store().get(key).filter(|pod| !pod.is_terminating).cloned() else {
            return Next::OnChange;
        };
        let node = cluster.store().get(&Key::global(Kind::NODE, pod.pod.node.clone()));
        let patience = |taint| match pod["spec"]["tolerations"].items().iter().find(|it| is_toleration_of(it, taint)) {
            Some(toleration) => toleration["tolerationSeconds"].as_int(),
            None => Some(0),
        };
        let Some(seconds) = node.and_then(|node| evicting_taints(node).filter_map(patience).min()) else {
            return Next::OnChange;
        };
        if cluster.now() < since.plus_seconds(seconds) {
            self.since.insert(key.clone(), since);
            return Next::At(since.plus_seconds(seconds));
        }
        cluster.inform(
            &pod,
            "TaintManagerEviction",
            format_args!("Marking for deletion Pod {}/{}", key.namespace, key.name),
        );
        cluster.mark_disrupted(key, "DeletionByTaintManager", "Taint manager: deleting due to NoExecute taint");
        cluster.discard(key);
        Next::OnChange
    }
}

fn evicting_taints(node: &Value) -> impl Iterator<Item = &Value> {
    node["spec"]["taints"].items().iter().filter(|taint| taint["effect"] == "NoExecute")
}
