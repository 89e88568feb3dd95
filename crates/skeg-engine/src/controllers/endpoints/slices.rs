//! Spreads endpoints over slices. One stays in the slice that it is in, so that a change rewrites few.

use std::collections::BTreeMap;

use skeg_model::{Object, Str, Value, map};

use super::SERVICE_NAME;
use crate::stored::shared;
use crate::{Cluster, Entry, Kind, Refusal, Stored, WriteOptions};

const MOST_PER_SLICE: usize = 100;
const MANAGED_BY: &str = "endpointslice.kubernetes.io/managed-by";

/// Endpoints that can share a slice.
pub(super) struct Group {
    address_type: &'static str,
    ports: Value,
    endpoints: BTreeMap<(Str, Str), Value>,
}

impl Group {
    pub(super) fn placeholder() -> Self {
        Self { address_type: "IPv4", ports: Value::Null, endpoints: BTreeMap::new() }
    }

    pub(super) fn add(groups: &mut Vec<Self>, ports: &Value, address: &Value, mut endpoint: Value) {
        let address_type = if address.text().contains(':') { "IPv6" } else { "IPv4" };
        let mut ports = ports.clone();
        ports.items_mut().iter_mut().for_each(|port| port.set_default("name", ""));
        let at = groups.iter().position(|group| group.is_for(address_type, &ports)).unwrap_or_else(|| {
            groups.push(Self { address_type, ports, endpoints: BTreeMap::new() });
            groups.len() - 1
        });
        endpoint["addresses"] = Value::from_iter([address]);
        groups[at].endpoints.insert(identity(&endpoint), endpoint);
    }

    fn is_for(&self, address_type: &str, ports: &Value) -> bool {
        self.address_type == address_type && self.ports.items() == ports.items()
    }

    /// The contents of each slice: first of those in `old`, and then of new ones.
    fn deal(&mut self, old: &[Entry]) -> Vec<Vec<Value>> {
        let mut keep = |slice: &Entry| -> Vec<_> {
            slice["endpoints"].items().iter().filter_map(|it| self.endpoints.remove(&identity(it))).collect()
        };
        let mut hands: Vec<_> = old.iter().map(&mut keep).collect();
        let mut at = 0;
        while !self.endpoints.is_empty() || hands.is_empty() {
            if at == hands.len() {
                hands.push(Vec::new());
            }
            let room = MOST_PER_SLICE.saturating_sub(hands[at].len());
            hands[at].extend(std::iter::from_fn(|| self.endpoints.pop_first()).take(room).map(|(_, it)| it));
            at += 1;
        }
        hands
    }
}

/// Makes the slices that `controller` keeps for `owner` hold `groups`.
pub(super) fn write(
    owner: &Stored,
    labels: &Value,
    controller: &str,
    groups: Vec<Group>,
    cluster: &mut Cluster,
) -> Result<(), Refusal> {
    let mut labels = labels.clone();
    labels[SERVICE_NAME] = (&owner.key.name).into();
    labels[MANAGED_BY] = format!("{controller}-controller.k8s.io").into();
    let slices = cluster.store().controlled_by(owner, Kind::ENDPOINT_SLICE);
    let mut unused: Vec<_> =
        slices.filter(|it| !it.is_terminating && it.labels()[MANAGED_BY] == labels[MANAGED_BY]).cloned().collect();
    let mut wanted = Vec::new();
    for mut group in groups {
        let old: Vec<_> = unused.extract_if(.., |it| group.is_for(it["addressType"].text(), &it["ports"])).collect();
        let is_placeholder = group.endpoints.is_empty();
        for (at, hand) in group.deal(&old).into_iter().enumerate() {
            if hand.is_empty() && !(is_placeholder && at == 0) {
                unused.extend(old.get(at).cloned());
            } else {
                wanted.push((old.get(at).cloned(), group.address_type, group.ports.clone(), Value::from(hand)));
            }
        }
    }
    for (slice, address_type, ports, endpoints) in wanted {
        let fill = |slice: &mut Value| {
            slice["metadata"]["labels"] = labels.clone();
            for (key, list) in [("endpoints", &endpoints), ("ports", &ports)] {
                if slice[key].items() != list.items() {
                    slice[key] = list.items().iter().collect();
                }
            }
        };
        if let Some(slice) = slice.or_else(|| unused.pop_if(|it| it["addressType"] == address_type)) {
            cluster.modify(&slice.key, fill);
        } else {
            let mut slice = blank(owner, address_type);
            fill(&mut slice);
            cluster.create(&slice, &WriteOptions::default())?;
        }
    }
    for slice in unused {
        cluster.discard(&slice.key);
    }
    Ok(())
}

fn blank(owner: &Stored, address_type: &str) -> Object {
    let metadata = map! {
        "generateName" => format!("{}-", owner.key.name),
        "namespace" => &owner.key.namespace,
        "ownerReferences" => vec![owner.as_controller()],
    };
    Object::new("discovery.k8s.io/v1", "EndpointSlice", map! { "metadata" => metadata, "addressType" => address_type })
}

/// Pods on a node's own network share an address.
fn identity(endpoint: &Value) -> (Str, Str) {
    (shared(&endpoint["targetRef"]["name"]), shared(&endpoint["addresses"][0]))
}
