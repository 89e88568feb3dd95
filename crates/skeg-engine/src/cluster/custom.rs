//! Kinds that are not built in.

use std::fmt;
use std::sync::Arc;

use skeg_model::admit::CustomKind;
use skeg_model::{Object, Value};

use super::Cluster;
use crate::{Change, Entry, Kind, KindInfo, Stored, version_rank};

/// Holds a deleted CRD until its objects have gone.
pub(crate) const CLEANUP_FINALIZER: &str = "customresourcecleanup.apiextensions.k8s.io";

/// A CRD that is in force.
pub struct Definition {
    pub(super) source: Entry,
    pub(super) rules: CustomKind,
}

impl Cluster {
    /// Serves a kind that has no schema, and so takes any fields: one that a real cluster is known to serve. A kind
    /// that is known already stays as it is, but for gaining the versions that it lacked.
    pub fn define_kind(&mut self, mut info: KindInfo) -> Kind {
        if let Some(known) = self.kinds.find(&info.group, &info.kind).map(|kind| self.kinds[kind].clone()) {
            let added = info.versions.iter().filter(|version| !known.versions.contains(version));
            info = KindInfo { versions: known.versions.iter().chain(added).cloned().collect(), ..known };
        }
        self.kinds.define(info)
    }

    /// The kind that a CRD defines, unless its names were taken.
    pub(crate) fn defined_by(&self, crd: &Stored) -> Option<Kind> {
        self.named_by(crd).filter(|kind| self.definitions.get(kind).is_some_and(|it| it.source.key == crd.key))
    }

    /// The CRD of a custom kind.
    pub fn definition_of(&self, kind: Kind) -> Option<&Entry> {
        self.definitions.get(&kind).map(|definition| &definition.source)
    }

    /// For use after the cluster has moved on.
    pub fn definition(&self, kind: Kind) -> Option<Arc<Definition>> {
        self.definitions.get(&kind).cloned()
    }

    pub(super) fn as_read(&self, kind: Kind, stored: &Object) -> Object {
        let mut object = stored.clone();
        if let Some(definition) = self.definitions.get(&kind) {
            definition.refit(&mut object);
        }
        object
    }

    pub(super) fn track_definition(&mut self, change: &Change) {
        let crd = change.entry();
        let is_taken = |kind: Kind| !kind.is_custom() || self.definition_of(kind).is_some_and(|it| it.key != crd.key);
        let Some(rules) = CustomKind::new(crd).filter(|_| !self.named_by(crd).is_some_and(is_taken)) else { return };
        let mut versions: Vec<_> = rules.versions.iter().map(|it| it.name.clone()).collect();
        versions.sort_by_key(|version| std::cmp::Reverse(version_rank(version)));
        let kind = self.kinds.define(KindInfo {
            group: rules.group.clone(),
            kind: rules.kind.clone(),
            plural: rules.plural.clone(),
            namespaced: rules.namespaced,
            versions: if change.after().is_some() { versions } else { Vec::new() },
            has_status: rules.versions.iter().any(|version| version.has_status),
            has_scale: rules.versions.iter().any(|version| version.scale.is_some()),
        });
        match change.after() {
            Some(source) => self.definitions.insert(kind, Arc::new(Definition { source: source.clone(), rules })),
            None => self.definitions.remove(&kind),
        };
    }

    fn named_by(&self, crd: &Value) -> Option<Kind> {
        self.kinds.find(crd["spec"]["group"].text(), crd["spec"]["names"]["kind"].text())
    }
}

impl Definition {
    pub fn list_kind(&self) -> Option<&str> {
        self.source["spec"]["names"]["listKind"].as_str()
    }

    /// What the CRD says of one version. Null if it has no such version.
    pub fn version(&self, name: &str) -> &Value {
        self.source["spec"]["versions"].items().iter().find(|it| it["name"] == name).unwrap_or(&Value::Null)
    }

    /// Gives `object` the fields that it has when it is read in `version`. Where a webhook should have moved them, they
    /// all stay.
    pub fn convert(&self, object: &mut Object, version: &str) {
        self.refit(object);
        let spec = &self.source["spec"];
        let stored = spec["versions"].items().iter().find(|it| it["storage"].is_true()).map(|it| it["name"].text());
        if let Some(stored) = stored.filter(|_| spec["conversion"]["strategy"] != "Webhook") {
            self.rules.convert(object, stored, version);
        }
    }

    /// The server prunes and defaults as it reads, which matters only if the CRD is newer than the object.
    fn refit(&self, object: &mut Object) {
        if object["metadata"]["resourceVersion"].text().parse().is_ok_and(|written: u64| written < self.source.version)
        {
            self.rules.refit(object);
        }
    }

    pub(super) fn schema(&self, of: &Object) -> Option<&Value> {
        self.version(of.version())["schema"].get("openAPIV3Schema")
    }
}

impl fmt::Debug for Definition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.source.key.fmt(f)
    }
}
