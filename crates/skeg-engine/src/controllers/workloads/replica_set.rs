//! ReplicaSets, and the ReplicationControllers that they replaced.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::tally::Tally;
use super::{count, first, number, ownership, set_counts, template};
use crate::controllers::{Controller, conditions};
use crate::queue::{Next, Queue};
use crate::{Change, Cluster, Entry, Key, Kind, Stored, Time};

#[derive(Clone, Debug, Default)]
pub(crate) struct ReplicaSets;

impl Controller for ReplicaSets {
    fn observe(&mut self, change: &Change, cluster: &Cluster, queue: &mut Queue) {
        for kind in [Kind::REPLICA_SET, Kind::REPLICATION_CONTROLLER] {
            ownership::observe(change, kind, &[Kind::POD], cluster, queue);
        }
    }

    fn reconcile(&mut self, key: &Key, cluster: &mut Cluster) -> Next {
        let Some(set) = cluster.store().get(key).cloned() else { return Next::OnChange };
        let mut pods = ownership::claim(&set, Kind::POD, cluster);
        pods.retain(|pod| pod.is_active());
        let missing = if set.is_terminating { 0 } else { number(&set["spec"]["replicas"]) - count(&pods) };
        let mut refusal = None;
        if missing > 0 {
            let pod = template::pod(&set, &set["spec"]["template"]);
            refusal = template::create_pods(&set, &pod, missing, cluster).err();
        } else if missing < 0 {
            sort_for_deletion(&mut pods, &set, cluster);
            first(&pods, -missing).for_each(|pod| template::delete_pod(&set, pod, cluster));
        }
        if missing != 0 {
            pods = cluster.store().controlled_by(&set, Kind::POD).filter(|pod| pod.is_active()).cloned().collect();
        }

        let tally = Tally::of(&pods, number(&set["spec"]["minReadySeconds"]), cluster.now());
        let labels = set["spec"]["template"]["metadata"]["labels"].entries();
        let is_fully_labeled = |pod: &&Entry| labels.iter().all(|(key, value)| pod.labels()[key.as_str()] == *value);
        let mut status = set["status"].clone();
        status["replicas"] = tally.total.into();
        let counts = [
            ("fullyLabeledReplicas", count(pods.iter().filter(is_fully_labeled))),
            ("readyReplicas", tally.ready),
            ("availableReplicas", tally.available),
            ("observedGeneration", set.generation()),
        ];
        set_counts(&mut status, counts);
        match &refusal {
            Some(why) if !why.is_final() => {}
            // The first refusal stands: later ones differ in the name that the pod would have had.
            Some(_) if conditions::holds(&status, "ReplicaFailure") => {}
            Some(why) => {
                _ = conditions::set(&mut status, "ReplicaFailure", true, ("FailedCreate", &why.message), cluster.now());
            }
            None => conditions::remove(&mut status, "ReplicaFailure"),
        }
        cluster.set_status(key, status);
        refusal.map_or(Next::OnChange, |_| Next::Retry(None)).or_at(tally.changes_at)
    }
}

/// Puts first the pods whose loss costs least.
fn sort_for_deletion(pods: &mut [Entry], set: &Stored, cluster: &Cluster) {
    let store = cluster.store();
    let siblings = set.controller.iter().flat_map(|owner| store.dependents(owner));
    let mut crowd = FxHashMap::<&str, usize>::default();
    for pod in siblings.flat_map(|sibling| store.controlled_by(sibling, Kind::POD)).filter(|pod| pod.is_active()) {
        *crowd.entry(&pod.pod.node).or_default() += 1;
    }
    // Ages count only by their order of magnitude, so that pods started together go in no fixed order.
    let age = |since: Time| cluster.now().since(since).as_nanos().checked_ilog2();
    pods.sort_by_cached_key(|pod| {
        let cost = pod.annotation("controller.kubernetes.io/pod-deletion-cost").and_then(|it| it.parse::<i32>().ok());
        let restarts = pod["status"]["containerStatuses"].items().iter().map(|it| number(&it["restartCount"])).max();
        (
            (!pod.pod.node.is_empty(), pod.pod.phase, pod.is_ready()),
            cost.unwrap_or(0),
            Reverse(crowd.get(pod.pod.node.as_str()).copied()),
            (pod.pod.ready_since.map(age), Reverse(restarts), age(pod.created)),
            pod.uid.clone(),
        )
    });
}
