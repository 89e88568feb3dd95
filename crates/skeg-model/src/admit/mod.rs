//! What the API server makes of an object that it is asked to create: it decodes it, sets defaults and validates.
//!
//! Decoding leaves the object as Go would write it back, so a field is null exactly when the server sees it as unset.
//! The rules rely on that, and on every value having its type.

mod access;
mod cluster;
#[cfg(test)]
mod combinations;
mod config;
mod cursor;
mod custom;
mod decode;
mod devices;
mod drivers;
mod extensions;
mod formats;
mod metadata;
mod network;
mod pod;
mod scaling;
mod unknown_field;
mod update;
mod violation;
mod volumes;
mod workloads;

pub use config::fold_string_data;
pub use custom::{Condition, ConditionFailure, CustomKind, CustomVersion, Scale};
pub use formats::{is_dns_label, is_valid_label};
pub(crate) use metadata::MAX_ANNOTATION_BYTES;
pub use pod::unmerge_label_keys;
pub use update::{admit_status, admit_update};
pub use violation::{Cause, Violation};
pub use workloads::identify_job;

use self::cursor::Cursor;
use self::formats::Format;
use crate::schema::Resource;
use crate::{Object, Value};

/// The rules of each family of kinds.
const FAMILIES: &[&[Rules]] = &[
    pod::RULES,
    workloads::RULES,
    volumes::RULES,
    network::RULES,
    config::RULES,
    access::RULES,
    scaling::RULES,
    cluster::RULES,
    drivers::RULES,
    extensions::RULES,
    devices::RULES,
    custom::RULES,
];

#[derive(Clone, Debug)]
pub struct Admission {
    /// With its defaults. Where there are violations, it is what could be made of the rest.
    pub object: Object,
    pub violations: Vec<Violation>,
    /// Rules of a CRD that could not be evaluated. They are no reason to refuse the object.
    pub unchecked: Vec<Violation>,
}

/// What is written by hand for one kind.
struct Rules {
    group: &'static str,
    kind: &'static str,
    name: Format,
    /// Sets defaults, and drops what the server drops from a new object.
    prepare: fn(&mut Value),
    validate: fn(Cursor<'_>),
}

/// Admits an object of a built-in kind.
pub fn admit(object: &Object, resource: &Resource) -> Admission {
    let (mut object, mut violations) = decode::decode(object, resource);
    let rules = FAMILIES.iter().copied().flatten().find(|it| it.kind == resource.kind && resource.is_in(it.group));
    metadata::prepare(&mut object["metadata"], resource.namespaced);
    if let Some(rules) = rules {
        (rules.prepare)(&mut object);
    }
    let mut broken = Cursor::check(&object, |root| {
        if !access::is_review(resource) {
            metadata::built_in(root.get("metadata"), resource, rules.map_or(formats::path_segment, |rules| rules.name));
        }
        if let Some(rules) = rules {
            (rules.validate)(root);
        }
    });
    // A StatefulSet's controller overwrites these, so the server does not look at them.
    let overwritten = ["spec.template.spec.hostname", "spec.template.spec.subdomain"];
    broken.retain(|it| resource.kind != "StatefulSet" || !overwritten.contains(&it.field.to_string().as_str()));
    if object.is("", "Secret") {
        fold_string_data(&mut object);
    }
    violation::add_independent(&mut violations, broken);
    Admission::new(object, violations)
}

impl Admission {
    pub fn new(object: Object, violations: Vec<Violation>) -> Self {
        Self { object, violations, unchecked: Vec::new() }
    }
}
