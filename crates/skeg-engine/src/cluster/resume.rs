//! Taking up the objects of an earlier run.

use skeg_model::Object;

use super::Cluster;
use crate::controllers::conditions;
use crate::{Key, KindInfo};

impl Cluster {
    /// Fills an empty cluster. Each object keeps its resource version, and the next change follows `version`. The
    /// controllers see them all as new, but a watch cannot go back before `version`.
    pub(crate) fn resume(&mut self, mut objects: Vec<Object>, version: u64) {
        let version_of = |object: &Object| object["metadata"]["resourceVersion"].text().parse().unwrap_or(version);
        // Definitions come before their objects, and one that holds its names before any that was refused them.
        let is_definition = |object: &Object| {
            object.is("apiextensions.k8s.io", "CustomResourceDefinition")
                && conditions::holds(&object["status"], "Established")
        };
        let is_custom = |object: &Object| self.kinds.of(object).is_none();
        objects.sort_by_cached_key(|object| (!is_definition(object), is_custom(object), version_of(object)));
        for object in objects {
            let kind = self.kinds.of(&object).unwrap_or_else(|| self.kinds.define(unserved(&object)));
            let (key, version) = (Key::new(kind, object.namespace(), object.name()), version_of(&object));
            let change = self.store.load(key, object, version);
            self.publish(change);
        }
        self.store.resume_at(version);
    }
}

/// An object outlives its CRD if the CRD's finalizer is taken away, and shows again when the CRD comes back.
fn unserved(object: &Object) -> KindInfo {
    KindInfo {
        group: object.group().into(),
        kind: object.kind().into(),
        plural: object.kind().to_lowercase().into(),
        namespaced: !object.namespace().is_empty(),
        versions: Vec::new(),
        has_status: false,
        has_scale: false,
    }
}
