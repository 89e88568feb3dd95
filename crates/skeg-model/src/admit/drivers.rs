//! Storage classes, and what storage drivers tell the cluster.

use super::cursor::{Cursor, unique, unique_by};
use super::formats::{dns_subdomain, driver_name, ensure, qualified_name};
use super::metadata::label_selector;
use super::volumes::inline_volume_spec;
use super::{Cause, Rules};
use crate::{Quantity, Value, map};

const GROUP: &str = "storage.k8s.io";
const MAX_PARAMETER_BYTES: usize = 256 << 10;

const PLAIN: Rules = Rules { group: GROUP, kind: "", name: dns_subdomain, prepare: |_| {}, validate: |_| {} };

pub(super) const RULES: &[Rules] = &[
    Rules { kind: "StorageClass", prepare: prepare_class, validate: class, ..PLAIN },
    Rules { kind: "VolumeAttributesClass", validate: attributes_class, ..PLAIN },
    Rules { kind: "CSIDriver", prepare: prepare_driver, validate: driver, ..PLAIN },
    Rules { kind: "CSINode", validate: node, ..PLAIN },
    Rules { kind: "CSIStorageCapacity", validate: capacity, ..PLAIN },
    Rules { kind: "VolumeAttachment", prepare: prepare_attachment, validate: attachment, ..PLAIN },
];

fn prepare_class(class: &mut Value) {
    class.set_default("reclaimPolicy", "Delete");
    class.set_default("volumeBindingMode", "Immediate");
}

fn class(root: Cursor<'_>) {
    root.get("provisioner").required().is(|name| qualified_name(&name.to_lowercase()));
    parameters(root.get("parameters"));
    root.get("reclaimPolicy").one_of(&["Delete", "Retain", ""]);
    root.get("volumeBindingMode").one_of(&["Immediate", "WaitForFirstConsumer"]);
    let terms = root.get("allowedTopologies").items().map(|term| (topology(term), term));
    unique_by(terms, |_| "the same topology is listed twice".to_owned());
}

/// Returns the labels that the term allows, in order.
fn topology(term: Cursor<'_>) -> Vec<(&str, &str)> {
    let expressions = term.get("matchLabelExpressions").required().items();
    unique(expressions.clone().map(|it| it.get("key").required().is(qualified_name)), "key");
    let mut labels = Vec::new();
    for expression in expressions {
        let values = expression.get("values").required().items();
        unique(values.clone(), "value");
        labels.extend(values.map(|value| (expression.get("key").text(), value.text())));
    }
    labels.sort_unstable();
    labels
}

fn attributes_class(root: Cursor<'_>) {
    root.get("driverName").required().is(|name| qualified_name(&name.to_lowercase()));
    parameters(root.get("parameters").required());
}

fn parameters(parameters: Cursor<'_>) {
    parameters.at_most(512).keys_are(|key| ensure(!key.is_empty(), "must not be empty"));
    let bytes: usize = parameters.entries().map(|(key, value)| key.len() + value.text().len()).sum();
    if bytes > MAX_PARAMETER_BYTES {
        parameters.report(Cause::TooLong, format!("the parameters have {bytes} bytes, and may have 256 KiB"));
    }
}

fn prepare_driver(driver: &mut Value) {
    let spec = &mut driver["spec"];
    spec.set_default("attachRequired", true);
    for flag in ["podInfoOnMount", "storageCapacity", "requiresRepublish", "seLinuxMount"] {
        spec.set_default(flag, false);
    }
    spec.set_default("fsGroupPolicy", "ReadWriteOnceWithFSType");
    spec.set_default("volumeLifecycleModes", Value::from_iter(["Persistent"]));
    spec.remove("nodeAllocatableUpdatePeriodSeconds");
}

fn driver(root: Cursor<'_>) {
    let spec = root.get("spec");
    spec.get("fsGroupPolicy").one_of(&["ReadWriteOnceWithFSType", "File", "None"]);
    spec.get("volumeLifecycleModes").items_among(&["Persistent", "Ephemeral"]);
    let requests = spec.get("tokenRequests").items();
    requests.clone().for_each(|request| _ = request.get("expirationSeconds").within(600..=1 << 32));
    let audiences = requests.map(|request| (request.get("audience").text(), request));
    unique_by(audiences, |_| "two tokens are asked for with the same `audience`".to_owned());
}

fn node(root: Cursor<'_>) {
    let drivers = root.get("spec").get("drivers").items();
    unique(drivers.clone().map(|driver| driver.get("name").required().is(driver_name)), "driver");
    for driver in drivers {
        driver.get("nodeID").required().at_most(256);
        driver.get("allocatable").get("count").at_least(0);
        unique(driver.get("topologyKeys").items_are(qualified_name).items(), "topology key");
    }
}

fn capacity(root: Cursor<'_>) {
    label_selector(root.get("nodeTopology"));
    root.get("storageClassName").required().is(dns_subdomain);
    let capacity = root.get("capacity");
    if Quantity::of(&capacity).is_some_and(|amount| amount < Quantity::ZERO) {
        capacity.invalid("must not be negative");
    }
}

fn prepare_attachment(attachment: &mut Value) {
    attachment["status"] = map! { "attached" => false }.into();
}

fn attachment(root: Cursor<'_>) {
    let spec = root.get("spec");
    spec.get("attacher").required().is(driver_name);
    spec.get("nodeName").required().is(dns_subdomain);
    let source = spec.get("source");
    source.exactly_one(&["persistentVolumeName", "inlineVolumeSpec"]);
    source.optional("inlineVolumeSpec").map(inline_volume_spec);
    source.get("persistentVolumeName").is(dns_subdomain);
}
