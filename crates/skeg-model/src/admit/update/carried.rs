//! What the server chose for an object, and keeps when an update leaves it out.

use super::copy;
use crate::{Object, TEMPLATE_GENERATION, Value};

const ADDRESS_FIELDS: [&str; 4] = ["clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy"];
const DEFAULT_TOLERATIONS: [&str; 2] = ["node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable"];

pub(super) fn before_defaults(old: &Object, new: &mut Value) {
    match (old.group(), old.kind()) {
        ("", "Service") => service(&old["spec"], &mut new["spec"]),
        ("", "Pod") => pod(&old["spec"], &mut new["spec"]),
        _ => {}
    }
}

pub(super) fn after_defaults(old: &Object, new: &mut Value) {
    // These change only through a subresource.
    if old.is("", "Namespace") {
        copy(old, new, "spec");
    }
    if old.is("apps", "DaemonSet") {
        let generation = old.annotation(TEMPLATE_GENERATION).and_then(|text| text.parse::<i64>().ok()).unwrap_or(1);
        let generation = generation.saturating_add((old["spec"]["template"] != new["spec"]["template"]).into());
        new["metadata"]["annotations"][TEMPLATE_GENERATION] = generation.to_string().into();
    }
}

fn service(old: &Value, new: &mut Value) {
    let has_node_ports = |spec: &Value| matches!(spec["type"].text(), "NodePort" | "LoadBalancer");
    let has_health_port = |spec: &Value| spec["type"] == "LoadBalancer" && spec["externalTrafficPolicy"] == "Local";
    let is_external = |spec: &Value| has_node_ports(spec) || !spec["externalIPs"].items().is_empty();
    // What the new type has no use for goes, unless this update sets it.
    let mut settle = |field: &str, is_needed: fn(&Value) -> bool| match (is_needed(old), is_needed(new)) {
        (true, true) if new[field].is_null() || new[field] == "" => copy(old, new, field),
        (true, false) if new[field] == old[field] => _ = new.remove(field),
        _ => {}
    };
    for field in ADDRESS_FIELDS.into_iter().chain(["internalTrafficPolicy"]) {
        settle(field, |spec| spec["type"] != "ExternalName");
    }
    settle("healthCheckNodePort", has_health_port);
    for field in ["allocateLoadBalancerNodePorts", "loadBalancerClass"] {
        if old["type"] == "LoadBalancer" && new["type"] != "LoadBalancer" && new[field] == old[field] {
            new.remove(field);
        }
    }
    if is_external(old) && !is_external(new) && new["externalTrafficPolicy"] == old["externalTrafficPolicy"] {
        new.remove("externalTrafficPolicy");
    }
    if new["clusterIP"] != old["clusterIP"] && new["clusterIPs"] == old["clusterIPs"] {
        new.remove("clusterIPs");
    }
    if has_node_ports(old) {
        node_ports(old, new, has_node_ports(new));
    }
}

fn node_ports(old: &Value, new: &mut Value, are_needed: bool) {
    let asked: Vec<_> = new["ports"].items().iter().map(|port| port["nodePort"].clone()).collect();
    let old_ports = || old["ports"].items().iter();
    for port in new.each_mut("ports") {
        if !are_needed && old_ports().any(|it| it["nodePort"] == port["nodePort"]) {
            port.remove("nodePort");
        } else if are_needed
            && port["nodePort"].as_int().unwrap_or(0) == 0
            && let Some(before) = old_ports().find(|it| it["name"].text() == port["name"].text())
            && !asked.contains(&before["nodePort"])
        {
            copy(before, port, "nodePort");
        }
    }
}

/// What admission plugins add to an update as they did to the new pod.
fn pod(old: &Value, new: &mut Value) {
    for field in ["priority", "preemptionPolicy"] {
        if new[field].is_null() {
            copy(old, new, field);
        }
    }
    for toleration in old["tolerations"].items().iter().filter(|it| DEFAULT_TOLERATIONS.contains(&it["key"].text())) {
        if !new["tolerations"].items().iter().any(|it| it["key"] == toleration["key"]) {
            new.push_item("tolerations", toleration.clone());
        }
    }
}
