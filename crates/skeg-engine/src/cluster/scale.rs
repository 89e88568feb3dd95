//! The `scale` subresource: one view of the replicas of every kind that has them.

use skeg_model::admit::Scale;
use skeg_model::{Object, Selector, Step, Value, map, path};

use super::Cluster;
use crate::{Kind, Refusal, Stored};

const IDENTITY: [&str; 5] = ["creationTimestamp", "name", "namespace", "resourceVersion", "uid"];

impl Cluster {
    pub fn scale(&self, of: &Stored) -> Result<Object, Refusal> {
        let paths = self.scale_paths(of)?;
        let count = |path| map! { "replicas" => of.at(path).as_int().unwrap_or(0) };
        let fields = map! { "spec" => count(&paths.spec_replicas), "status" => count(&paths.status_replicas) };
        let mut scale = Object::new("autoscaling/v1", "Scale", fields);
        copy_identity(of, &mut scale);
        let selector = paths.label_selector.and_then(|path| match of.at(&path) {
            Value::String(text) => Some(text.to_string()),
            labels if of.key.kind == Kind::REPLICATION_CONTROLLER => Some(Selector::from_labels(labels).to_string()),
            selector => Selector::parse(selector).map(|selector| selector.to_string()),
        });
        if let Some(selector) = selector {
            scale["status"]["selector"] = selector.into();
        }
        Ok(scale)
    }

    pub(super) fn scale_paths(&self, of: &Stored) -> Result<Scale, Refusal> {
        let paths = match self.definitions.get(&of.key.kind) {
            Some(definition) => {
                let mut versions = definition.rules.version(of.version()).into_iter().chain(&definition.rules.versions);
                versions.find_map(|version| version.scale.clone())
            }
            None => self.kinds[of.key.kind].has_scale.then(|| Scale {
                spec_replicas: path!["spec", "replicas"],
                status_replicas: path!["status", "replicas"],
                label_selector: Some(path!["spec", "selector"]),
            }),
        };
        paths.ok_or_else(Refusal::unserved)
    }
}

/// Writes what a Scale asks for, and its preconditions, into the object behind it.
pub(super) fn overlay(object: &mut Value, paths: &Scale, scale: &Value) {
    copy_identity(scale, object);
    let replicas = paths.spec_replicas.steps().iter().fold(object, |value, step| match step {
        Step::Key(key) => &mut value[key.as_str()],
        // A CRD's paths go through no list.
        Step::Index(_) => value,
    });
    *replicas = scale["spec"].get("replicas").cloned().unwrap_or(0.into());
}

fn copy_identity(from: &Value, to: &mut Value) {
    for (field, value) in from["metadata"].entries().iter().filter(|(field, _)| IDENTITY.contains(&field.as_str())) {
        to["metadata"][field.as_str()] = value.clone();
    }
}
