//! Custom resource definitions, and the kinds that they define.

mod cel;
mod coerce;
mod definition;
mod node;
mod pattern;
mod string_formats;
mod structural;
mod validate;

use std::mem::take;

pub(super) use definition::RULES;

use self::cel::Rules;
pub use self::cel::{Condition, Failure as ConditionFailure};
use self::node::Node;
use super::cursor::Cursor;
use super::{Admission, Cause, Violation, admit_update, formats, metadata, violation};
use crate::{FieldPath, Object, Str, Value, path};

/// A kind that a CRD defines. Making one is cheap: each part of a schema is compiled when an object first reaches it.
pub struct CustomKind {
    pub group: Str,
    pub kind: Str,
    pub plural: Str,
    pub namespaced: bool,
    /// Only those that are served.
    pub versions: Vec<CustomVersion>,
}

pub struct CustomVersion {
    pub name: Str,
    pub has_status: bool,
    pub scale: Option<Scale>,
    schema: Node,
}

/// The fields behind the `scale` subresource.
#[derive(Clone)]
pub struct Scale {
    pub spec_replicas: FieldPath,
    pub status_replicas: FieldPath,
    pub label_selector: Option<FieldPath>,
}

impl CustomKind {
    /// `None` unless `definition` is a CRD that names its group and kind. It need not be valid otherwise.
    pub fn new(definition: &Object) -> Option<Self> {
        if definition.kind() != "CustomResourceDefinition" || definition.api_version() != "apiextensions.k8s.io/v1" {
            return None;
        }
        let spec = &definition["spec"];
        let served = spec["versions"].items().iter().filter(|version| version["served"].is_true());
        Some(Self {
            group: spec["group"].as_str()?.into(),
            kind: spec["names"]["kind"].as_str()?.into(),
            plural: spec["names"]["plural"].text().into(),
            namespaced: spec["scope"] != "Cluster",
            versions: served.map(CustomVersion::new).collect(),
        })
    }

    pub fn version(&self, name: &str) -> Option<&CustomVersion> {
        self.versions.iter().find(|version| version.name == name)
    }

    /// What the server makes of `object` on a strict create, or `None` if its version is not served.
    pub fn admit(&self, object: &Object) -> Option<Admission> {
        let version = self.version(object.version())?;
        Some(self.admit_in(version, object, !version.has_status, Rules::Creation))
    }

    /// The same for a new version of `old`. `finish` has the last word on what the schema makes of an object.
    pub fn admit_update(
        &self,
        old: &Object,
        new: &Object,
        has_status: bool,
        finish: impl Fn(&Object, Admission) -> Admission,
    ) -> Option<Admission> {
        let version = self.version(new.version())?;
        let admit = |it: &Object| finish(it, self.admit_in(version, it, !version.has_status, Rules::State));
        let mut admission = admit_update(old, new, has_status, admit);
        version.judge_change(old, &mut admission);
        Some(admission)
    }

    /// The same for a write to the `status` subresource, which is judged by the status alone.
    pub fn admit_status(&self, old: &Object, object: &Object) -> Option<Admission> {
        let version = self.version(object.version())?;
        let mut admission = self.admit_in(version, object, true, Rules::State);
        let status = path!["status"];
        admission.violations.retain(|it| it.cause == Cause::UnknownField || it.field.starts_with(&status));
        let mut changed = Admission::new(old.clone(), take(&mut admission.violations));
        changed.object["status"] = admission.object["status"].clone();
        version.judge_change(old, &mut changed);
        Some(Admission { violations: changed.violations, ..admission })
    }

    /// Fits an object that was stored under an earlier schema to the present one.
    pub fn refit(&self, object: &mut Object) {
        if let Some(version) = self.version(object.version()) {
            coerce::prune(object, &version.schema);
            coerce::set_defaults(object, &version.schema);
        }
    }

    /// Takes `object` through the version in which it is `stored`, to the one that is `asked` for.
    pub fn convert(&self, object: &mut Object, stored: &str, asked: &str) {
        if let Some(version) = self.version(stored).filter(|_| object.version() != stored) {
            coerce::prune(object, &version.schema);
            coerce::set_defaults(object, &version.schema);
        }
        if let Some(version) = self.version(asked).filter(|_| asked != stored) {
            coerce::prune(object, &version.schema);
        }
    }

    fn admit_in(&self, version: &CustomVersion, object: &Object, keeps_status: bool, rules: Rules<'_>) -> Admission {
        let mut object = object.clone();
        let mut violations = coerce::prune(&mut object, &version.schema);
        coerce::set_defaults(&mut object, &version.schema);
        metadata::prepare(&mut object["metadata"], self.namespaced);
        metadata::first_generation(&mut object);
        if !keeps_status {
            object.remove("status");
        }
        let mut broken = Cursor::check(&object, |root| {
            metadata::object_metadata(root.get("metadata"), formats::dns_subdomain);
            validate::value(root, &version.schema);
            version.scale.iter().for_each(|scale| scale.validate(root));
        });
        let mut unchecked = Vec::new();
        if !violations.iter().chain(&broken).any(blocks_rules) {
            broken.extend(Cursor::check(&object, |root| cel::enforce(root, &version.schema, rules, &mut unchecked)));
        }
        violation::add_independent(&mut violations, broken);
        Admission { object, violations, unchecked }
    }
}

impl CustomVersion {
    fn new(version: &Value) -> Self {
        let scale = &version["subresources"]["scale"];
        let path = |key: &str| scale[key].as_str().map(FieldPath::parse);
        let replicas = path("specReplicasPath").zip(path("statusReplicasPath"));
        Self {
            name: version["name"].text().into(),
            has_status: !version["subresources"]["status"].is_null(),
            scale: replicas.map(|(spec_replicas, status_replicas)| Scale {
                spec_replicas,
                status_replicas,
                label_selector: path("labelSelectorPath"),
            }),
            schema: Node::root(&version["schema"]["openAPIV3Schema"]),
        }
    }

    fn judge_change(&self, old: &Object, Admission { object, violations, unchecked }: &mut Admission) {
        if !violations.iter().any(blocks_rules) {
            violations.extend(Cursor::check(object, |root| {
                cel::enforce(root, &self.schema, Rules::Change(old), unchecked);
            }));
        }
    }
}

impl Scale {
    fn validate(&self, root: Cursor<'_>) {
        for path in [&self.spec_replicas, &self.status_replicas] {
            let replicas = root.at(path);
            if !replicas.is_null() && replicas.as_int().is_none_or(|count| count < 0 || i32::try_from(count).is_err()) {
                root.report(Cause::Invalid, format!("`{path}` counts replicas, so it must be from 0 to {}", i32::MAX))
                    .below(path);
            }
        }
        let is_text = |path: &&FieldPath| matches!(root.at(path), Value::Null | Value::String(_));
        if let Some(path) = self.label_selector.as_ref().filter(|path| !is_text(path)) {
            root.report(Cause::Invalid, format!("`{path}` is a label selector, so it must be a string")).below(path);
        }
    }
}

/// Rules are written for values of the right form, so the server runs them only on those.
fn blocks_rules(Violation { cause, .. }: &Violation) -> bool {
    cause.is_structural() || matches!(cause, Cause::Required | Cause::NotSupported | Cause::TooLong)
}
