//! The devices that a driver offers.

use super::{GROUP, attribute_name};
use crate::Value;
use crate::admit::cursor::{Cursor, unique};
use crate::admit::formats::{dns_label, dns_subdomain, driver_name, ensure};
use crate::admit::metadata::first_generation;
use crate::admit::pod::node_selector;
use crate::admit::{Cause, Rules};

pub(super) const SLICE: Rules = Rules { group: GROUP, kind: "ResourceSlice", name: dns_subdomain, prepare, validate };

const MAX_PROPERTIES: usize = 32;

/// Drops what is behind feature gates, which is most of a device's fields.
fn prepare(slice: &mut Value) {
    first_generation(slice);
    let spec = &mut slice["spec"];
    spec.remove("perDeviceNodeSelection");
    spec.remove("sharedCounters");
    for device in spec.each_mut("devices").iter_mut().filter_map(Value::as_map_mut) {
        device.retain(|key, _| matches!(key.as_str(), "name" | "attributes" | "capacity"));
        if let Some(capacities) = device.get_mut("capacity").and_then(Value::as_map_mut) {
            capacities.entries_mut().for_each(|(_, capacity)| _ = capacity.remove("requestPolicy"));
        }
    }
}

fn validate(root: Cursor<'_>) {
    let spec = root.get("spec");
    spec.get("driver").required().is(driver_name);
    let pool = spec.get("pool");
    pool.get("name").required().at_most(253).is(|name| name.split('/').try_for_each(dns_subdomain));
    pool.get("generation").at_least(0);
    pool.get("resourceSliceCount").at_least(1);
    match spec.exactly_one(&["nodeName", "nodeSelector", "allNodes"]) {
        Some(("nodeName", name)) => _ = name.is(dns_subdomain),
        Some(("nodeSelector", selector)) => {
            node_selector(selector);
            selector.get("nodeSelectorTerms").at_most(1);
        }
        Some((_, all)) if !all.is_true() => _ = all.invalid("must be true or left out"),
        _ => {}
    }
    let devices = spec.get("devices").at_most(128).items();
    unique(devices.clone().map(|device| device.get("name").required().is(dns_label)), "device name");
    devices.for_each(device);
}

fn device(device: Cursor<'_>) {
    let [attributes, capacities] = ["attributes", "capacity"].map(|key| device.get(key).keys_are(attribute_name));
    if attributes.entries().count() + capacities.entries().count() > MAX_PROPERTIES {
        device.report(Cause::TooLong, format!("a device may have {MAX_PROPERTIES} attributes and capacities together"));
    }
    for (_, attribute) in attributes.entries() {
        attribute.exactly_one(&["bool", "int", "string", "version"]);
        attribute.get("string").at_most(64);
        attribute.get("version").at_most(64).is(|version| {
            ensure(semver::Version::parse(version).is_ok(), "must be a semantic version, such as `1.2.3`")
        });
    }
}
