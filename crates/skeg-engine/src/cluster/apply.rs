//! Server-side apply.

use skeg_model::admit::{Cause, Violation};
use skeg_model::apply::{ApplyError, Conflict};
use skeg_model::{Object, map};

use super::{Cluster, Subresource, WriteOptions, scale};
use crate::{Entry, Key, Kind, Reason, Refusal};

impl Cluster {
    /// Creates the object, or changes the fields that `object` has and removes those that its manager had before.
    pub fn apply(&mut self, key: &Key, object: &Object, options: &WriteOptions) -> Result<Entry, Refusal> {
        if options.manager.is_empty() {
            return Err(Refusal::new(Reason::Invalid, "fieldManager: Required value: is required for apply patch"));
        }
        if !object["metadata"]["managedFields"].is_null() {
            return Err(Refusal::new(Reason::BadRequest, "metadata.managedFields must be nil"));
        }
        if self.store.get(key).is_none() && options.subresource == Subresource::None {
            let admitted = self.admit_new(&self.merge(key, None, object, options)?)?;
            return self.insert(&admitted, options);
        }
        let old = self.get(key)?;
        let live = self.as_read(key.kind, &old);
        let new = if options.subresource == Subresource::Scale {
            let mut replicas = Object::new(old.api_version(), old.kind(), map! {});
            scale::overlay(&mut replicas, &self.scale_paths(&old)?, object);
            self.merge(key, Some(&live), &replicas, options)?
        } else {
            self.merge(key, Some(&in_version_of(object, live, key.kind)), object, options)?
        };
        let new = self.mutate_change(&old, &new, options, |_, _| ())?.unwrap_or(new);
        let new = self.admit_change(&old, &new, options)?;
        self.save(old, new, options)
    }

    fn merge(
        &self,
        key: &Key,
        live: Option<&Object>,
        applied: &Object,
        options: &WriteOptions,
    ) -> Result<Object, Refusal> {
        let merged = self.writer(key, applied, options, &self.now.into()).apply(live, applied, options.force);
        merged.map_err(|error| match error {
            ApplyError::Conflicts(conflicts) => {
                let refusal = Refusal::new(Reason::Conflict, describe(&conflicts));
                Refusal { conflicts, ..refusal }
            }
            ApplyError::Null(field) => {
                let violation = Violation::new(field, Cause::Invalid, "this field must not be null");
                Refusal::invalid(&self.kinds[key.kind], &key.name, vec![violation])
            }
            ApplyError::Duplicate(item) => {
                let (list, keys) = item.split_at(item.rfind('[').unwrap_or(0));
                let what =
                    format!("{}/{}; {}, Kind={}", key.namespace, key.name, applied.api_version(), applied.kind());
                let message =
                    format!("failed to create typed patch object ({what}): {list}: duplicate entries for key {keys}");
                Refusal::new(Reason::InternalError, message)
            }
        })
    }
}

/// The versions of a custom kind differ only in name. Those of a built-in kind are not converted, so the applied spec
/// replaces the other version's.
fn in_version_of(applied: &Object, mut live: Object, kind: Kind) -> Object {
    if live.api_version() != applied.api_version() {
        live["apiVersion"] = applied.api_version().into();
        if !kind.is_custom() {
            live.remove("spec");
        }
    }
    live
}

fn describe(conflicts: &[Conflict]) -> String {
    if let [Conflict { manager, field }] = conflicts {
        return format!("Apply failed with 1 conflict: conflict with {manager}: {field}");
    }
    let mut lines = Vec::new();
    for group in conflicts.chunk_by(|a, b| a.manager == b.manager) {
        lines.push(format!("conflicts with {}:", group[0].manager));
        lines.extend(group.iter().map(|conflict| format!("- {}", conflict.field)));
    }
    format!("Apply failed with {} conflicts: {}", conflicts.len(), lines.join("\n"))
}
