//! How many pods a rehearsal would have to make, known before it starts.

use skeg_model::Object;

use crate::{Error, is_workload};

pub(crate) const MOST_PODS: i64 = 50_000;

/// Refuses a cluster and sources that together ask for more pods than can be simulated. Pods that the cluster has
/// already cost no more than the file that lists them.
pub(crate) fn check<'a>(cluster: &'a [Object], sources: impl Iterator<Item = &'a Object>) -> Result<(), Error> {
    let nodes = cluster.iter().filter(|it| it.is("", "Node")).map(|_| 1).sum();
    let missing = |it: &'a Object| (it, wanted(it, nodes).saturating_sub(present(it)).max(0));
    let of_cluster = cluster.iter().filter(|it| is_workload(it) && it.kind() != "Pod").map(missing);
    let all: Vec<_> =
        sources.filter(|it| is_workload(it)).map(|it| (it, wanted(it, nodes))).chain(of_cluster).collect();
    let pods = all.iter().fold(0, |sum: i64, (_, pods)| sum.saturating_add(*pods));
    match all.iter().rev().max_by_key(|(_, pods)| pods) {
        Some((largest, _)) if pods > MOST_PODS => Err(Error::TooLarge { pods, largest: largest.id().to_string() }),
        _ => Ok(()),
    }
}

fn wanted(workload: &Object, nodes: i64) -> i64 {
    let spec = &workload["spec"];
    let count = |field: &str| spec[field].as_int().map(|count| count.max(0));
    let has_ended = |condition: &skeg_model::Value| matches!(condition["type"].text(), "Complete" | "Failed");
    match workload.kind() {
        // No schedule fires in a rehearsal.
        "CronJob" => 0,
        "Job" if spec["suspend"].is_true() || workload["status"]["conditions"].items().iter().any(has_ended) => 0,
        "Job" => count("completions").or(count("parallelism")).unwrap_or(1),
        "DaemonSet" => workload["status"]["desiredNumberScheduled"].as_int().unwrap_or(nodes),
        _ => count("replicas").unwrap_or(1),
    }
}

fn present(workload: &Object) -> i64 {
    let counts = ["replicas", "currentNumberScheduled", "active", "succeeded"];
    counts.iter().filter_map(|field| workload["status"][*field].as_int()).fold(0, i64::saturating_add)
}
