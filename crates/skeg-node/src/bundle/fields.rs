//! What variables and volumes read from objects: a pod's own fields, and the keys of ConfigMaps and Secrets.

use std::io;
use std::net::Ipv4Addr;

use base64::prelude::{BASE64_STANDARD, Engine};
use skeg_engine::node::containers;
use skeg_engine::{Key, Kind, Store, Stored};
use skeg_model::{FieldPath, Quantity, Value};

use crate::NAME;
use crate::error::failure;
use crate::network::NODE_ADDRESS;

const MOST_HOST_NAME_BYTES: usize = 63;

/// The downward API.
pub(crate) struct Downward<'a> {
    pub pod: &'a Stored,
    pub address: Ipv4Addr,
    pub store: &'a Store,
}

impl Downward<'_> {
    /// `holder` has a `fieldRef` or a `resourceFieldRef`, which is about `container` unless it names another.
    pub(crate) fn read(&self, holder: &Value, container: &Value) -> String {
        let Some(path) = holder["fieldRef"]["fieldPath"].as_str() else {
            return self.resource(&holder["resourceFieldRef"], container);
        };
        if let Some((map, key)) = path.strip_suffix("']").and_then(|it| it.split_once("['")) {
            return self.pod.at(&FieldPath::parse(map))[key].text().to_owned();
        }
        match (path, self.pod.at(&FieldPath::parse(path))) {
            ("status.podIP" | "status.podIPs", _) => self.address.to_string(),
            ("status.hostIP" | "status.hostIPs", _) => NODE_ADDRESS.to_string(),
            (_, Value::Map(map)) => {
                map.entries().iter().map(|(key, it)| format!("{key}={it}")).collect::<Vec<_>>().join("\n")
            }
            (_, value) => value.text().to_owned(),
        }
    }

    /// A limit that is not set is all that the node has.
    fn resource(&self, reference: &Value, container: &Value) -> String {
        let named = containers(self.pod).find(|(it, _)| it["name"] == reference["containerName"]);
        let container = named.map_or(container, |(it, _)| it);
        let (side, name) = reference["resource"].text().split_once('.').unwrap_or_default();
        let positive = |value: &Value| Quantity::of(value).filter(|it| *it > Quantity::ZERO);
        let node = self.store.get(&Key::global(Kind::NODE, NAME)).filter(|_| side == "limits");
        let amount =
            positive(&container["resources"][side][name]).or_else(|| positive(&node?["status"]["allocatable"][name]));
        let divisor = positive(&reference["divisor"]).unwrap_or(Quantity::from_units(1));
        let count = |it: Quantity| if name == "cpu" { it.millis() } else { it.units() }.unsigned_abs();
        amount.map_or(0, |amount| count(amount).div_ceil(count(divisor).max(1))).to_string()
    }
}

/// None if there is no reference, or if it is optional and the object is not there.
pub(crate) fn referenced<'a>(
    pod: &Stored,
    store: &'a Store,
    kind: Kind,
    reference: &Value,
) -> io::Result<Option<&'a Stored>> {
    let name = reference.get("secretName").unwrap_or(&reference["name"]).text();
    match store.get(&pod.key.sibling(kind, name)) {
        None if !reference.is_null() && !reference["optional"].is_true() => {
            failure(format!("{} \"{name}\" not found", if kind == Kind::SECRET { "secret" } else { "configmap" }))
        }
        found => Ok(found.map(|it| &**it)),
    }
}

/// Of a ConfigMap or a Secret.
pub(crate) fn bytes(object: &Stored, key: &str) -> Option<Vec<u8>> {
    match (object["data"].get(key), object["binaryData"].get(key)) {
        (Some(text), _) if object.key.kind == Kind::CONFIG_MAP => Some(text.text().into()),
        (encoded, binary) => BASE64_STANDARD.decode(encoded.or(binary)?.text().replace(['\r', '\n'], "")).ok(),
    }
}

pub(crate) fn host_name(pod: &Stored) -> String {
    match full_name(pod) {
        _ if pod["spec"]["hostNetwork"].is_true() => NAME.to_owned(),
        Some(full) if pod["spec"]["setHostnameAsFQDN"].is_true() => full,
        _ => short_name(pod).to_owned(),
    }
}

pub(crate) fn short_name(pod: &Stored) -> &str {
    let name = pod["spec"]["hostname"].as_str().filter(|it| !it.is_empty()).unwrap_or(pod.name());
    name[..name.floor_char_boundary(MOST_HOST_NAME_BYTES)].trim_end_matches(['-', '.'])
}

/// Only a pod with a subdomain has one.
pub(crate) fn full_name(pod: &Stored) -> Option<String> {
    let subdomain = pod["spec"]["subdomain"].as_str().filter(|it| !it.is_empty())?;
    Some(format!("{}.{subdomain}.{}.svc.cluster.local", short_name(pod), pod.namespace()))
}
