//! The cluster IPs and node ports of Services.

use std::net::Ipv4Addr;
use std::ops::RangeInclusive;

use skeg_model::admit::{Cause, Violation};
use skeg_model::{FieldPath, Object, Value, path};

use super::Cluster;
use crate::{Change, Key, Kind, Refusal};

/// 10.96.0.0/12, without the addresses at its start that are kept for those who ask for one. It has room for as many
/// Services as the cluster can hold.
const CLUSTER_IPS: RangeInclusive<u32> = 0x0a60_0101..=0x0a6f_fffe;
const NODE_PORTS: RangeInclusive<u32> = 30_000..=32_767;
const SPREAD: u64 = 2000;

impl Cluster {
    /// Refuses a Service that asks for what another has, or for more ports than are left.
    pub(super) fn check_addresses(&self, key: &Key, service: &Object) -> Result<(), Refusal> {
        if key.kind != Kind::SERVICE {
            return Ok(());
        }
        let is_taken = |(_, address): &(_, &Value)| self.addresses.get(address).is_some_and(|holder| holder != key);
        let taken = |(field, address): (_, &Value)| {
            let what = if address.as_int().is_some() { "port" } else { "IP" };
            Violation::new(
                field,
                Cause::Invalid,
                format!("Invalid value: {address}: provided {what} is already allocated"),
            )
        };
        let mut violations: Vec<_> = addresses(service).filter(is_taken).map(taken).collect();
        let wanted = unallocated_ports(service).len();
        if self.free_ports(service).take(wanted).count() < wanted {
            let message = "failed to allocate a nodePort: range is full";
            violations.push(Violation::new(path!["spec", "ports"], Cause::Invalid, message));
        }
        if violations.is_empty() { Ok(()) } else { Err(Refusal::invalid(&self.kinds[key.kind], &key.name, violations)) }
    }

    pub(super) fn allocate_addresses(&mut self, kind: Kind, service: &mut Object) {
        if kind != Kind::SERVICE || service["spec"]["type"] == "ExternalName" {
            return;
        }
        let wanted = unallocated_ports(service);
        let ports: Vec<_> = self.free_ports(service).take(wanted.len()).collect();
        let spec = &mut service["spec"];
        for (place, port) in wanted.into_iter().zip(ports) {
            match place {
                Some(index) => spec.each_mut("ports")[index]["nodePort"] = port,
                None => spec["healthCheckNodePort"] = port,
            }
        }
        while spec["clusterIP"].is_null() {
            let address = Value::from(Ipv4Addr::from(self.rng.u32(CLUSTER_IPS)).to_string());
            if !self.addresses.contains_key(&address) {
                spec["clusterIP"] = address;
            }
        }
        spec.set_default("clusterIPs", vec![spec["clusterIP"].clone()]);
    }

    pub(super) fn track_addresses(&mut self, change: &Change) {
        for (_, address) in change.before().into_iter().flat_map(|old| addresses(old)) {
            self.addresses.remove(address);
        }
        if let Some(new) = change.after() {
            self.addresses.extend(addresses(new).map(|(_, address)| (address.clone(), new.key.clone())));
        }
    }

    /// From the top, since those who choose a port mostly choose a low one. Clusters with a real node share their
    /// machine's ports, so each starts somewhere else.
    fn free_ports(&self, service: &Value) -> impl Iterator<Item = Value> {
        let is_free = |port: &Value| !self.addresses.contains_key(port) && addresses(service).all(|(_, it)| it != port);
        let offset =
            self.settings.real_node.as_ref().map_or(0, |_| self.settings.seed % SPREAD).try_into().unwrap_or(0);
        NODE_PORTS.rev().skip(offset).chain(NODE_PORTS.rev().take(offset)).map(Value::from).filter(is_free)
    }
}

fn addresses(service: &Value) -> impl Iterator<Item = (FieldPath, &Value)> {
    let ports = (0..service["spec"]["ports"].items().len()).map(|index| path!["spec", "ports", index, "nodePort"]);
    let fields = ports.chain([path!["spec", "clusterIP"], path!["spec", "healthCheckNodePort"]]);
    fields.map(|field| (field.clone(), service.at(&field))).filter(|(_, it)| !it.is_null() && **it != "None")
}

/// The positions of the ports that need a node port, and `None` for the health check.
fn unallocated_ports(service: &Value) -> Vec<Option<usize>> {
    let spec = &service["spec"];
    let is_balancer = spec["type"] == "LoadBalancer";
    let has_node_ports =
        spec["type"] == "NodePort" || (is_balancer && spec["allocateLoadBalancerNodePorts"].as_bool() != Some(false));
    let ports = spec["ports"].items().iter().enumerate().filter(|(_, it)| has_node_ports && it["nodePort"].is_null());
    let lacks_health = is_balancer && spec["externalTrafficPolicy"] == "Local" && spec["healthCheckNodePort"].is_null();
    ports.map(|(index, _)| Some(index)).chain(lacks_health.then_some(None)).collect()
}
