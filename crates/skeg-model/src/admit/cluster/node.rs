//! Nodes, which alone keep the status that they are created with, and the binding of a pod to one.

use crate::Value;
use crate::admit::Rules;
use crate::admit::cursor::{Cursor, unique_by};
use crate::admit::formats::{cidr, dns_subdomain, label_value, path_segment, qualified_name};
use crate::admit::network::one_per_family;
use crate::admit::pod::round_quantities;
use crate::admit::scaling::counted_amounts;

pub(super) const NODE: Rules = Rules { group: "", kind: "Node", name: dns_subdomain, prepare, validate };

pub(super) const BINDING: Rules = Rules {
    group: "",
    kind: "Binding",
    name: path_segment,
    prepare: |_| {},
    validate: |root| {
        root.get("target").get("kind").one_of(&["Node"]);
        root.get("target").get("name").required();
    },
};

fn prepare(node: &mut Value) {
    let spec = &mut node["spec"];
    spec.remove("configSource");
    // Where the two disagree, the older field wins.
    match (spec["podCIDR"].clone(), spec["podCIDRs"][0].clone()) {
        (range, first) if range == first => {}
        (Value::Null, first) => spec["podCIDR"] = first,
        (range, _) => spec["podCIDRs"] = vec![range].into(),
    }
    let status = &mut node["status"];
    status.remove("config");
    if let Some(capacity) = status.get("capacity").cloned() {
        status.set_default("allocatable", capacity);
    }
    for key in ["capacity", "allocatable"] {
        status.get_mut(key).map(round_quantities);
    }
}

fn validate(root: Cursor<'_>) {
    let spec = root.get("spec");
    one_per_family(spec.get("podCIDRs").items_are(cidr));
    let taints = spec.get("taints").items();
    for taint in taints.clone() {
        taint.get("key").required().is(qualified_name);
        taint.get("value").is(label_value);
        taint.get("effect").required().one_of(&["NoSchedule", "PreferNoSchedule", "NoExecute"]);
    }
    let keyed = taints.map(|taint| ((taint.get("key").text(), taint.get("effect").text()), taint));
    unique_by(keyed, |_| "two taints have the same key and effect".to_owned());
    let status = root.get("status");
    counted_amounts(status.get("capacity"));
    counted_amounts(status.get("allocatable"));
    status.get("nodeInfo").get("swap").get("capacity").at_least(1);
}
