//! Which address families and node ports a cluster has is its own business, so none of that is judged here.

use super::addresses::{one_per_family, routable_ip};
use super::{PROTOCOLS, port};
use crate::admit::cursor::{Cursor, unique, unique_by};
use crate::admit::formats::{
    Verdict, cidr, dns_1035_label, dns_label, dns_subdomain, ip_address, parse_ip, qualified_name,
};
use crate::admit::metadata::labels;
use crate::admit::{Cause, Rules};
use crate::{Map, Value, map};

pub(super) const SERVICE: Rules = Rules { group: "", kind: "Service", name: dns_1035_label, prepare, validate };

const SOURCE_RANGES: &str = "service.beta.kubernetes.io/load-balancer-source-ranges";
const TOPOLOGY_MODE: &str = "service.kubernetes.io/topology-mode";
const TOPOLOGY_HINTS: &str = "service.kubernetes.io/topology-aware-hints";
const ONLY_LOAD_BALANCER: &str = "unless `type` is `LoadBalancer`";

fn prepare(service: &mut Value) {
    service["status"] = map! { "loadBalancer" => Map::new() }.into();
    let spec = &mut service["spec"];
    spec.set_default("type", "ClusterIP");
    spec.set_default("sessionAffinity", "None");
    match spec["sessionAffinity"].text() {
        "None" => _ = spec.remove("sessionAffinityConfig"),
        "ClientIP" => spec["sessionAffinityConfig"]["clientIP"].set_default("timeoutSeconds", 3 * 60 * 60),
        _ => {}
    }
    for port in spec.each_mut("ports") {
        if port["targetPort"] == Value::Int(0) || port["targetPort"] == "" {
            port["targetPort"] = port["port"].clone();
        }
    }
    if is_reached_from_outside(spec) {
        spec.set_default("externalTrafficPolicy", "Cluster");
    }
    if spec["type"] == "LoadBalancer" {
        spec.set_default("allocateLoadBalancerNodePorts", true);
    }
    if spec["type"] != "ExternalName" {
        spec.set_default("internalTrafficPolicy", "Cluster");
        default_families(spec);
    }
}

/// As a cluster does whose own addresses are IPv4.
fn default_families(spec: &mut Value) {
    if let Some(address) = spec.get("clusterIP").cloned() {
        spec.set_default("clusterIPs", vec![address]);
    }
    // Such a Service is only a name for addresses that someone else lists, and those may be of either family.
    let is_only_a_name = spec["clusterIP"] == "None" && spec["selector"].is_null();
    spec.set_default("ipFamilyPolicy", if is_only_a_name { "RequireDualStack" } else { "SingleStack" });
    let mut families = spec["ipFamilies"].items().to_vec();
    families.extend(spec["clusterIPs"].items().iter().skip(families.len()).map_while(family).map(Value::from));
    if families.is_empty() {
        families.push("IPv4".into());
    }
    let policy = &spec["ipFamilyPolicy"];
    if families.len() == 1 && (*policy == "RequireDualStack" || (is_only_a_name && *policy == "PreferDualStack")) {
        families.push(if families[0] == "IPv4" { "IPv6" } else { "IPv4" }.into());
    }
    spec["ipFamilies"] = families.into();
}

fn validate(root: Cursor<'_>) {
    let spec = root.get("spec");
    let annotations = root.get("metadata").get("annotations");
    spec.get("type").one_of(&["ClusterIP", "NodePort", "LoadBalancer", "ExternalName"]);
    if spec["type"] == "ExternalName" {
        spec.get("externalName").required().is(|name| dns_subdomain(name.strip_suffix('.').unwrap_or(name)));
        for key in ["clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy"] {
            spec.get(key).forbidden("when `type` is `ExternalName`");
        }
    } else {
        cluster_addresses(spec);
    }
    ports(spec);
    labels(spec.get("selector"));
    spec.get("externalIPs").items_are(routable_ip);
    if spec.get("sessionAffinity").one_of(&["None", "ClientIP"]).text() == "ClientIP" {
        spec.get("sessionAffinityConfig").get("clientIP").get("timeoutSeconds").within(1..=24 * 60 * 60);
    }
    load_balancer(spec, annotations);
    traffic_policies(spec);
    if let (Some(mode), Some(hints)) = (annotations.optional(TOPOLOGY_MODE), annotations.optional(TOPOLOGY_HINTS))
        && mode.text() != hints.text()
    {
        mode.invalid("must agree with the older annotation, or replace it").related(hints, "the older annotation");
    }
}

fn ports(spec: Cursor<'_>) {
    let ports = spec.get("ports");
    if spec["clusterIP"] != "None" && spec["type"] != "ExternalName" {
        ports.required();
    }
    for entry in ports.items() {
        port_label(entry, ports);
        port(entry.get("port"));
        if entry["targetPort"] != entry["port"] {
            port(entry.get("targetPort"));
        }
        entry.get("protocol").one_of(PROTOCOLS);
        entry.get("appProtocol").is(qualified_name);
        if spec["type"] == "ClusterIP" {
            entry.get("nodePort").forbidden("unless `type` is `NodePort` or `LoadBalancer`");
        }
    }
    unique(ports.items().map(|entry| entry.get("name")), "port name");
    for key in ["port", "nodePort"] {
        let numbers =
            ports.items().filter_map(|it| Some(((it[key].as_int()?, it.get("protocol").text()), it.get(key))));
        unique_by(numbers, |(number, protocol)| format!("the `{key}` {number} is used twice with {protocol}"));
    }
}

/// One of several ports needs a name.
pub(super) fn port_label(entry: Cursor<'_>, ports: Cursor<'_>) {
    let name = entry.get("name").is(dns_label);
    if !name.is_set() && ports.value().items().len() > 1 {
        name.report(Cause::Required, "each port needs a `name` when there are several");
    }
}

fn cluster_addresses(spec: Cursor<'_>) {
    let (first, all) = (spec.get("clusterIP").is(cluster_ip), spec.get("clusterIPs").alone("None"));
    if *first != all[0] {
        first.invalid("must be the same as the first of `clusterIPs`").related(all, "listed here");
    }
    all.items().skip(1).for_each(|address| _ = address.is(cluster_ip));
    one_per_family(all);
    if first.text() == "None" && matches!(spec["type"].text(), "NodePort" | "LoadBalancer") {
        first.invalid("a headless Service must have the type `ClusterIP`").related(spec.get("type"), "its type");
    }
    let families = spec.get("ipFamilies").items_among(&["IPv4", "IPv6"]);
    unique(families.items(), "family");
    for (address, named) in all.items().zip(families.items()) {
        if family(&address).is_some_and(|actual| actual != named.text()) {
            address.invalid("must be of the family in the same place of `ipFamilies`").related(named, "this family");
        }
    }
    let policy = spec.get("ipFamilyPolicy").one_of(&["SingleStack", "PreferDualStack", "RequireDualStack"]);
    if policy.text() == "SingleStack" && !(all[1].is_null() && families[1].is_null()) {
        policy.invalid("must be `PreferDualStack` or `RequireDualStack` for two addresses or families");
    }
}

fn load_balancer<'a>(spec: Cursor<'a>, annotations: Cursor<'a>) {
    // The field overrides the annotation.
    let ranges = spec.optional("loadBalancerSourceRanges").unwrap_or_else(|| annotations.get(SOURCE_RANGES));
    if spec["type"] == "LoadBalancer" {
        ranges.is(comma_separated_ranges).items_are(|range| cidr(range.trim()));
        spec.get("loadBalancerClass").is(qualified_name);
    } else {
        for field in [ranges, spec.get("loadBalancerClass"), spec.get("allocateLoadBalancerNodePorts")] {
            field.forbidden(ONLY_LOAD_BALANCER);
        }
    }
}

fn traffic_policies(spec: Cursor<'_>) {
    let (external, health_check) = (spec.get("externalTrafficPolicy"), spec.get("healthCheckNodePort"));
    if is_reached_from_outside(&spec) {
        external.one_of(&["Cluster", "Local"]);
    } else {
        external.forbidden("unless `type` is `NodePort` or `LoadBalancer`, or there are `externalIPs`");
    }
    if spec["type"] == "LoadBalancer" && external.text() == "Local" {
        port(health_check);
    } else {
        health_check.forbidden(format_args!("{ONLY_LOAD_BALANCER} and `externalTrafficPolicy` is `Local`"));
    }
    spec.get("internalTrafficPolicy").one_of(&["Cluster", "Local"]);
    spec.get("trafficDistribution").one_of(&["PreferClose", "PreferSameZone", "PreferSameNode"]);
}

fn is_reached_from_outside(spec: &Value) -> bool {
    match spec["type"].text() {
        "NodePort" | "LoadBalancer" => true,
        "ClusterIP" => !spec["externalIPs"].is_null(),
        _ => false,
    }
}

fn family(address: &Value) -> Option<&'static str> {
    parse_ip(address.text()).map(|ip| if ip.is_ipv4() { "IPv4" } else { "IPv6" })
}

fn cluster_ip(text: &str) -> Verdict {
    if text == "None" {
        Ok(())
    } else {
        ip_address(text).or(Err("must be an IP address, or `None` for a headless Service"))
    }
}

fn comma_separated_ranges(text: &str) -> Verdict {
    if text.trim().is_empty() { Ok(()) } else { text.split(',').try_for_each(|range| cidr(range.trim())) }
}
