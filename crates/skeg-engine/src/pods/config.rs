//! The ConfigMaps and Secrets that a pod cannot do without.

use skeg_model::Value;

use super::Obstacle;
use crate::{Key, Kind, Store, Stored};

/// What keeps a container's environment from being made.
pub(super) fn for_environment(pod: &Stored, container: &Value, store: &Store) -> Option<Obstacle> {
    let whole = container["envFrom"].items().iter();
    let whole = whole.flat_map(|it| [(Kind::CONFIG_MAP, &it["configMapRef"]), (Kind::SECRET, &it["secretRef"])]);
    let single = container["env"].items().iter().map(|variable| &variable["valueFrom"]);
    let single =
        single.flat_map(|it| [(Kind::CONFIG_MAP, &it["configMapKeyRef"]), (Kind::SECRET, &it["secretKeyRef"])]);
    whole.chain(single).filter(|(_, source)| is_required(source)).find_map(|(kind, source)| {
        let object = pod.key.sibling(kind, source["name"].text());
        let message = match store.get(&object) {
            None => not_found(&object),
            Some(found) => {
                let key = source["key"].as_str().filter(|key| found["data"].get(key).is_none())?;
                format!("couldn't find key {key} in {} {}/{}", found.kind(), object.namespace, object.name)
            }
        };
        Some(Obstacle { object, message })
    })
}

/// What keeps each volume from being mounted.
pub(super) fn for_volumes<'a>(pod: &'a Stored, store: &'a Store) -> impl Iterator<Item = Obstacle> {
    super::volumes::in_use(pod).filter_map(|volume| {
        let holders = std::iter::once(volume).chain(volume["projected"]["sources"].items());
        let sources = holders.flat_map(|it| [(Kind::CONFIG_MAP, &it["configMap"]), (Kind::SECRET, &it["secret"])]);
        sources.filter(|(_, source)| is_required(source)).find_map(|(kind, source)| {
            let object = pod.key.sibling(kind, source.get("secretName").unwrap_or(&source["name"]).text());
            let why = match store.get(&object) {
                // Every namespace has it, though a copy of a cluster may leave it out.
                _ if object.name == "kube-root-ca.crt" && kind == Kind::CONFIG_MAP => return None,
                None => not_found(&object),
                Some(found) => missing_item(found, source)?,
            };
            let message = format!("MountVolume.SetUp failed for volume \"{}\" : {why}", volume["name"].text());
            Some(Obstacle { object, message })
        })
    })
}

fn missing_item(found: &Stored, source: &Value) -> Option<String> {
    let mut keys = source["items"].items().iter().map(|item| item["key"].text());
    let key = keys.find(|key| found["data"].get(key).or(found["binaryData"].get(key)).is_none())?;
    Some(if found.key.kind == Kind::SECRET {
        format!("references non-existent secret key: {key}")
    } else {
        format!("configmap references non-existent config key: {key}")
    })
}

fn is_required(source: &Value) -> bool {
    !source.is_null() && !source["optional"].is_true()
}

fn not_found(object: &Key) -> String {
    format!("{} \"{}\" not found", if object.kind == Kind::SECRET { "secret" } else { "configmap" }, object.name)
}
