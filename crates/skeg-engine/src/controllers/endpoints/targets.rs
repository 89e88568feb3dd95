//! A pod behind a Service, in the terms of each of the two APIs.

use skeg_model::{Map, Value, map};

use super::slices::Group;
use crate::{Key, Kind, Store, Stored};

pub(super) struct Target<'a> {
    pod: &'a Stored,
    service: &'a Stored,
    /// The Service's ports that the pod has, with the pod's numbers.
    ports: Value,
}

impl<'a> Target<'a> {
    pub(super) fn new(pod: &'a Stored, service: &'a Stored) -> Self {
        let resolve = |port: &Value| {
            let mut resolved = pick(port, &["appProtocol", "name", "protocol"]);
            resolved["port"] = number(port, pod)?;
            Some(resolved)
        };
        Self { pod, service, ports: service["spec"]["ports"].items().iter().filter_map(resolve).collect() }
    }

    /// Whether an Endpoints object has it, which cannot say that a pod is terminating.
    pub(super) fn is_listed(&self) -> bool {
        let has_port = !self.ports.items().is_empty() || self.service["spec"]["ports"].items().is_empty();
        has_port && (self.is_always_published() || !self.pod.is_terminating)
    }

    pub(super) fn is_ready(&self) -> bool {
        self.is_always_published() || (self.pod.is_ready() && !self.pod.is_terminating)
    }

    fn is_always_published(&self) -> bool {
        self.service["spec"]["publishNotReadyAddresses"].is_true()
    }

    /// What both APIs say alike.
    fn identity(&self) -> Value {
        let (pod, spec) = (self.pod, &self.pod["spec"]);
        let is_named = spec["subdomain"] == self.service.key.name.as_str();
        let mut identity = pick(spec, if is_named { &["hostname", "nodeName"] } else { &["nodeName"] });
        identity["targetRef"] =
            map! { "kind" => "Pod", "name" => &pod.key.name, "namespace" => &pod.key.namespace, "uid" => &pod.uid }
                .into();
        identity
    }
}

pub(super) fn subsets(targets: &[&Target]) -> impl Iterator<Item = Value> {
    let mut subsets = Vec::<Value>::new();
    for target in targets {
        let at = subsets.iter().position(|it| it["ports"].items() == target.ports.items()).unwrap_or_else(|| {
            let ports = (!target.ports.items().is_empty()).then(|| map! { "ports" => &target.ports });
            subsets.push(ports.unwrap_or_default().into());
            subsets.len() - 1
        });
        let mut address = target.identity();
        address["ip"] = target.pod["status"]["podIP"].clone();
        subsets[at].push_item(if target.is_ready() { "addresses" } else { "notReadyAddresses" }, address);
    }
    subsets.into_iter()
}

/// With no pods there is one that is empty, which tells that from a Service that has yet to be looked at.
pub(super) fn groups(targets: &[Target], store: &Store) -> Vec<Group> {
    let mut groups = Vec::new();
    for target @ Target { pod, ports, .. } in targets {
        let mut endpoint = target.identity();
        endpoint["conditions"] =
            map! { "ready" => target.is_ready(), "serving" => pod.is_ready(), "terminating" => pod.is_terminating }
                .into();
        let node = store.get(&Key::global(Kind::NODE, pod.pod.node.clone()));
        if let Some(zone) = node.and_then(|node| node.labels().get("topology.kubernetes.io/zone")) {
            endpoint["zone"] = zone.clone();
        }
        Group::add(&mut groups, ports, &pod["status"]["podIP"], endpoint);
    }
    if groups.is_empty() {
        groups.push(Group::placeholder());
    }
    groups
}

/// What someone has written in an Endpoints object, as slices have it.
pub(super) fn mirror(endpoints: &Value) -> Vec<Group> {
    let mut groups = Vec::new();
    for subset in endpoints["subsets"].items() {
        for (list, is_ready) in [("addresses", true), ("notReadyAddresses", false)] {
            for address in subset[list].items() {
                let mut endpoint = pick(address, &["hostname", "nodeName", "targetRef"]);
                endpoint["conditions"] = map! { "ready" => is_ready }.into();
                Group::add(&mut groups, &subset["ports"], &address["ip"], endpoint);
            }
        }
    }
    groups
}

/// A name is looked up among the ports of containers and sidecars.
fn number(port: &Value, pod: &Value) -> Option<Value> {
    let target = &port["targetPort"];
    if target.as_int().is_some() {
        return Some(target.clone());
    }
    let sidecars = pod["spec"]["initContainers"].items().iter().filter(|it| it["restartPolicy"] == "Always");
    let mut ports = pod["spec"]["containers"].items().iter().chain(sidecars).flat_map(|it| it["ports"].items());
    ports.find(|it| it["name"] == *target && it["protocol"] == port["protocol"]).map(|it| it["containerPort"].clone())
}

fn pick(from: &Value, keys: &[&str]) -> Value {
    from.entries().iter().filter(|(key, _)| keys.contains(&key.as_str())).cloned().collect::<Map>().into()
}
