//! The command that makes the local node fit a workload that was written for other machines.

use skeg_engine::resources::requests;
use skeg_model::{Located, Object, Quantity, Value};

/// `reason` is the scheduler's, which names only the first thing in the way. None if the node is not what is.
pub(super) fn advice(workload: &Object, node: &Value, reason: &str) -> Option<String> {
    let spec = &Located::pod(workload)?.value["spec"];
    let lacks = |(key, value): &(&str, &str)| node["metadata"]["labels"][*key].as_str() != Some(value);
    let labels = wanted_labels(spec).filter(lacks).map(|(key, value)| format!(" --label {key}={value}"));
    // A rolling update has up to twice as many pods.
    let (pods, wanted) = (workload["spec"]["replicas"].as_int().unwrap_or(1), requests(spec));
    let capacity = wanted.iter().filter_map(|(name, each)| {
        let (has, needed) = (
            Quantity::of(&node["status"]["allocatable"][name.as_str()]).unwrap_or_default(),
            each.millis().saturating_mul(pods),
        );
        let is_short = has.millis() < needed || reason.contains(&format!("Insufficient {name}"));
        let enough = has.millis().saturating_add(needed.saturating_mul(2));
        is_short.then(|| format!(" --capacity {name}={}", round_up(name, enough)))
    });
    let options: String = labels.chain(capacity).collect();
    (!options.is_empty()).then(|| format!("to make the local node fit it, run `skeg local start{options}`"))
}

/// Its node selector, and the first way to meet its node affinity.
fn wanted_labels(spec: &Value) -> impl Iterator<Item = (&str, &str)> {
    let terms =
        &spec["affinity"]["nodeAffinity"]["requiredDuringSchedulingIgnoredDuringExecution"]["nodeSelectorTerms"];
    let required =
        terms[0]["matchExpressions"].items().iter().filter(|it| it["operator"] == "In" || it["operator"] == "Exists");
    let selected = spec["nodeSelector"].entries().iter().map(|(key, value)| (key.as_str(), value.text()));
    selected.chain(required.map(|it| (it["key"].text(), it["values"][0].text())))
}

fn round_up(resource: &str, millis: i64) -> String {
    let units = millis.unsigned_abs().div_ceil(1000);
    if matches!(resource, "memory" | "ephemeral-storage") {
        format!("{}Gi", units.div_ceil(1 << 30))
    } else {
        units.to_string()
    }
}
