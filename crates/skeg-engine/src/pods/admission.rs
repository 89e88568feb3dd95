//! A node's own check of a pod that no scheduler has placed.

use skeg_model::{Quantity, Value};

use crate::placement::{HostPort, matches_node, tolerates};
use crate::resources::{Resources, requests};
use crate::{Entry, Stored};

pub(super) struct Rejection {
    pub reason: String,
    pub message: String,
}

/// `others` are the pods that the node has taken.
pub(super) fn check(pod: &Stored, node: &Stored, others: &[&Entry]) -> Result<(), Rejection> {
    let spec = &pod["spec"];
    check_room(spec, node, others)?;
    let ports = HostPort::of_pod(pod);
    let clashes =
        |other: &&Entry| HostPort::of_pod(other).iter().any(|taken| ports.iter().any(|port| port.clashes_with(taken)));
    let is_evicting = |taint: &Value| taint["effect"] == "NoExecute" && !tolerates(&spec["tolerations"], taint);
    let (reason, why) = if !matches_node(spec, node) {
        ("NodeAffinity", "node(s) didn't match Pod's node affinity/selector")
    } else if others.iter().any(clashes) {
        ("NodePorts", "node(s) didn't have free ports for the requested pod ports")
    } else if node["spec"]["taints"].items().iter().any(is_evicting) {
        ("TaintToleration", "node(s) had taints that the pod didn't tolerate")
    } else {
        return Ok(());
    };
    Err(Rejection { reason: reason.into(), message: format!("Predicate {reason} failed: {why}") })
}

/// A resource that the node does not list is taken to be the cluster's concern.
fn check_room(spec: &Value, node: &Stored, others: &[&Entry]) -> Result<(), Rejection> {
    let load = |spec: &Value| {
        let mut load = requests(spec);
        load.insert("pods", Quantity::from_units(1));
        load
    };
    let (wanted, mut used) = (load(spec), Resources::default());
    for other in others {
        used += &load(&other["spec"]);
    }
    let room = Resources::parse(&node["status"]["allocatable"]);
    let is_short = |name: &str, most| wanted.get(name) > Quantity::ZERO && used.get(name) + wanted.get(name) > most;
    let Some((name, _)) = room.iter().find(|(name, most)| is_short(name, *most)) else { return Ok(()) };
    let [wanted, used, room] =
        [&wanted, &used, &room].map(|it| if name == "cpu" { it.get(name).millis() } else { it.get(name).units() });
    Err(Rejection {
        reason: format!("OutOf{name}"),
        message: format!(
            "Node didn't have enough resource: {name}, requested: {wanted}, used: {used}, capacity: {room}"
        ),
    })
}
