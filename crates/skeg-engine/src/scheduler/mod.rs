//! Gives each pod a node.

use std::collections::{BTreeMap, BTreeSet};

use crate::controllers::{Controller, conditions};
use crate::placement::{NodeAffinity, untolerated_taint};
use crate::queue::{Next, Queue};
use crate::resources::{Resources, requests};
use crate::{Change, Cluster, Key, Kind, Stored};

#[derive(Clone, Debug, Default)]
pub(crate) struct Scheduler {
    waiting: BTreeSet<Key>,
}

impl Controller for Scheduler {
    fn observe(&mut self, change: &Change, _: &Cluster, queue: &mut Queue) {
        let key = &change.entry().key;
        match (key.kind, change) {
            (Kind::POD, Change::Added(_)) => queue.push(key.clone()),
            (Kind::POD, Change::Deleted(_)) | (Kind::NODE, _) => queue.extend(std::mem::take(&mut self.waiting)),
            _ => {}
        }
    }

    fn reconcile(&mut self, key: &Key, cluster: &mut Cluster) -> Next {
        let Some(pod) = cluster.store().get(key).filter(|pod| pod.pod.node.is_empty() && pod.is_active()).cloned()
        else {
            return Next::OnChange;
        };
        let (store, now) = (cluster.store(), cluster.now());
        let mut counts = BTreeMap::<String, usize>::new();
        let fitting = store.all(Kind::NODE).filter(|node| {
            refusal(&pod, node, cluster).map(|reason| *counts.entry(reason).or_default() += 1).is_none()
        });
        if let Some(node) = fitting.min_by_key(|node| store.pods_on(&node.key.name).count()).cloned() {
            cluster.modify(key, |pod| {
                pod["spec"]["nodeName"] = node.name().into();
                conditions::set(&mut pod["status"], "PodScheduled", true, ("", ""), now);
            });
        } else {
            let reasons: Vec<_> = counts.iter().map(|(reason, count)| format!("{count} {reason}")).collect();
            let message = format!("0/{} nodes are available: {}.", counts.values().sum::<usize>(), reasons.join(", "));
            cluster.modify(key, |pod| {
                conditions::set(&mut pod["status"], "PodScheduled", false, ("Unschedulable", &message), now);
            });
            cluster.warn(&pod, "FailedScheduling", message);
            self.waiting.insert(key.clone());
        }
        Next::OnChange
    }
}

fn refusal(pod: &Stored, node: &Stored, cluster: &Cluster) -> Option<String> {
    if untolerated_taint(&pod["spec"]["tolerations"], &node["spec"]["taints"]).is_some() {
        return Some("node(s) had untolerated taint(s)".to_owned());
    }
    if !NodeAffinity::of_pod(&pod["spec"]).matches(node) {
        return Some("node(s) didn't match Pod's node affinity/selector".to_owned());
    }
    let mut free = Resources::parse(&node["status"]["allocatable"]);
    for other in cluster.store().pods_on(&node.key.name).filter(|other| !other.pod.phase.has_ended()) {
        free -= &requests(&other["spec"]);
    }
    let wanted = requests(&pod["spec"]);
    wanted.iter().find(|(name, amount)| *amount > free.get(name)).map(|(name, _)| format!("Insufficient {name}"))
}
