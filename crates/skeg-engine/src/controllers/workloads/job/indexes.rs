//! The indexes of an Indexed Job.

use std::collections::BTreeSet;

use skeg_model::{Object, map};

use crate::Stored;

/// Both a label and an annotation.
const INDEX: &str = "batch.kubernetes.io/job-completion-index";
/// No valid Job records more, whatever a cluster file says.
const MAX_INDEX: i64 = 1_000_000;

pub(super) fn of(pod: &Stored) -> Option<i64> {
    pod.annotation(INDEX)?.parse().ok()
}

pub(super) fn assign(mut pod: Object, job: &Stored, index: i64) -> Object {
    let name = format!("{}-{index}", job.key.name);
    pod["metadata"]["generateName"] = format!("{name}-").into();
    pod["spec"]["hostname"] = name.into();
    for map in ["labels", "annotations"] {
        pod["metadata"][map][INDEX] = index.to_string().into();
    }
    let source = map! { "fieldRef" => map! { "fieldPath" => format!("metadata.labels['{INDEX}']") } };
    for list in ["initContainers", "containers"] {
        for container in pod["spec"].each_mut(list) {
            if !container["env"].items().iter().any(|variable| variable["name"] == "JOB_COMPLETION_INDEX") {
                container.push_item("env", map! { "name" => "JOB_COMPLETION_INDEX", "valueFrom" => source.clone() });
            }
        }
    }
    pod
}

/// Reads `0-2,5`.
pub(super) fn parse(text: &str) -> BTreeSet<i64> {
    let range = |part: &str| {
        let (low, high) = part.split_once('-').unwrap_or((part, part));
        Some(low.parse().ok()?..=high.parse::<i64>().ok()?.min(MAX_INDEX))
    };
    text.split(',').filter_map(range).flatten().collect()
}

pub(super) fn format(indexes: &BTreeSet<i64>) -> String {
    let indexes: Vec<_> = indexes.iter().collect();
    let runs = indexes.chunk_by(|a, b| **a + 1 == **b).map(|run| match run {
        [low, _, .., high] => format!("{low}-{high}"),
        short => short.iter().map(ToString::to_string).collect::<Vec<_>>().join(","),
    });
    runs.collect::<Vec<_>>().join(",")
}
