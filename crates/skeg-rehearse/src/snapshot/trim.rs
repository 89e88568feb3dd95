//! Cuts an object down to what a rehearsal looks at, and lets equal parts of different objects be stored once.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;
use skeg_model::{Map, Object, Value};

use super::controller;
use crate::stage::MANAGER;

/// The annotations that Kubernetes itself acts on start with one of these.
const MEANINGFUL_ANNOTATIONS: [&str; 13] = [
    "batch.kubernetes.io/",
    "container.apparmor.security.beta.kubernetes.io/",
    "container.seccomp.security.alpha.kubernetes.io/",
    "controller.kubernetes.io/",
    "deployment.kubernetes.io/",
    "deprecated.daemonset.template.generation",
    "kubernetes.io/config.mirror",
    "kubernetes.io/service-account.name",
    "pv.kubernetes.io/",
    "seccomp.security.alpha.kubernetes.io/",
    "storageclass.",
    "volume.beta.kubernetes.io/",
    "volume.kubernetes.io/",
];
/// It holds a copy of the whole object, a Secret's values included.
const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";
/// `{}` in base64, which every type of Secret accepts.
const ANY_SECRET_VALUE: &str = "e30=";

pub(super) static KEPT: LazyLock<Value> = LazyLock::new(|| {
    let text = include_str!("kept.yaml");
    let document = skeg_yaml::read(text, 0..text.len()).pop();
    document.and_then(|document| document.value.ok()).expect("kept.yaml is one sound document")
});

#[derive(Default)]
pub(super) struct Trimmer {
    known: FxHashSet<Value>,
}

impl Trimmer {
    /// An object from a server, unless it is of no account.
    pub(super) fn served(&mut self, mut object: Object) -> Option<Object> {
        let is_pod = object.is("", "Pod");
        if object.kind() == "Event" || (is_pod && matches!(object["status"]["phase"].text(), "Succeeded" | "Failed")) {
            return None;
        }
        let is_ready = |condition: &Value| condition["type"] == "Ready" && condition["status"] == "True";
        let is_owned = controller(&object).is_some();
        let is_settled = is_pod && is_owned && object["status"]["conditions"].items().iter().any(is_ready);
        // How a deploy changes a workload depends on all that it has, and on who set that.
        let is_deployable = crate::is_workload(&object) && !is_owned;
        let mut metadata = select(&object["metadata"], &KEPT["metadata"]);
        if is_deployable && let Some(managers) = object["metadata"].get("managedFields") {
            metadata["managedFields"] = managers.clone();
            metadata.remove_item("managedFields", |manager| manager["subresource"] == "status");
        }
        // Those say which keys a deploy takes away.
        let is_data = object.is("", "Secret") || object.is("", "ConfigMap");
        let own = object["metadata"]["managedFields"].items().iter().find(|it| is_data && it["manager"] == MANAGER);
        if let Some(own) = own {
            metadata["managedFields"] = vec![own.clone()].into();
        }
        keep_annotations(&mut metadata, |key| if is_deployable { key != LAST_APPLIED } else { is_meaningful(key) });

        let is_built_in = skeg_model::schema::Resource::of(&object).is_some();
        let kept = if is_settled { &KEPT["ready pod"] } else { &KEPT[object.kind()] };
        if let Some(fields) = select(&object, kept).as_map().filter(|_| is_built_in && !kept.is_null()) {
            object = Object::new(object.api_version(), object.kind(), fields.clone());
        }
        object["metadata"] = metadata;
        if is_settled {
            object["status"].remove_item("conditions", |condition| !is_ready(condition));
            object["spec"].remove_item("volumes", |volume| volume.entries().len() == 1);
            for list in ["initContainers", "containers"] {
                let containers = object["spec"].each_mut(list).iter_mut();
                containers.for_each(|container| container.remove_item("ports", |port| port["hostPort"].is_null()));
            }
        } else if is_data {
            blank(&mut object, &["data", "binaryData"], "");
        }
        self.share_fields(&mut object);
        Some(object)
    }

    /// An object that is yet to be created, and so has to stay valid.
    pub(super) fn typed(&mut self, mut object: Object) -> Object {
        if object.is("", "Secret") {
            // As the deployer sends it, since a server never takes away a key that was applied as `stringData`.
            for (key, value) in object.remove("stringData").iter().flat_map(Value::entries) {
                object["data"][key.as_str()] = value.clone();
            }
            blank(&mut object, &["data"], ANY_SECRET_VALUE);
            keep_annotations(&mut object["metadata"], is_meaningful);
        }
        self.share_fields(&mut object);
        object
    }

    /// An object's `metadata`, `spec` and `status` are its own, but most of what is in them is its siblings' too.
    fn share_fields(&mut self, object: &mut Value) {
        for part in ["metadata", "spec", "status"] {
            let fields = object.get_mut(part).and_then(Value::as_map_mut).into_iter().flat_map(Map::entries_mut);
            fields.filter(|(key, _)| !["name", "uid"].contains(&key.as_str())).for_each(|(_, it)| self.share(it));
        }
    }

    fn share(&mut self, value: &mut Value) {
        if !matches!(value, Value::String(_) | Value::List(_) | Value::Map(_)) {
            return;
        }
        if let Some(known) = self.known.get(value) {
            return *value = known.clone();
        }
        match value {
            Value::Map(map) => map.entries_mut().for_each(|(_, field)| self.share(field)),
            _ => value.items_mut().iter_mut().for_each(|item| self.share(item)),
        }
        self.known.insert(value.clone());
    }
}

pub(super) fn is_meaningful(annotation: &str) -> bool {
    MEANINGFUL_ANNOTATIONS.iter().any(|start| annotation.starts_with(start))
}

/// The parts of `value` that `kept` names.
fn select(value: &Value, kept: &Value) -> Value {
    match (value, kept) {
        (Value::List(items), Value::Map(_)) => items.iter().map(|item| select(item, kept)).collect(),
        (Value::Map(map), Value::Map(kept)) => {
            let fields = kept
                .entries()
                .iter()
                .filter_map(|(key, kept)| Some((key.clone(), select(map.get(key).filter(|it| !it.is_null())?, kept))));
            Value::Map(fields.collect())
        }
        _ => value.clone(),
    }
}

fn keep_annotations(metadata: &mut Value, is_kept: impl Fn(&str) -> bool) {
    if let Some(annotations) = metadata.get_mut("annotations").and_then(Value::as_map_mut) {
        annotations.retain(|key, _| is_kept(key));
        if annotations.is_empty() {
            metadata.remove("annotations");
        }
    }
}

/// Keeps the keys of some maps, and puts `filler` in place of their values.
fn blank(object: &mut Value, maps: &[&str], filler: &str) {
    for name in maps {
        let entries = object.get_mut(name).and_then(Value::as_map_mut).into_iter().flat_map(Map::entries_mut);
        entries.for_each(|(_, value)| *value = filler.into());
    }
}
