//! Changing an object that exists.

use skeg_model::apply::Writer;
use skeg_model::{Object, Quantity, Value, patch};

use super::{Cluster, Subresource, WriteOptions, scale};
use crate::{Entry, Key, Kind, Reason, Refusal, Stored};

impl Cluster {
    /// Replaces the object, its status or its scale. A `resourceVersion` or `uid` in `object` is a precondition.
    pub fn update(&mut self, key: &Key, object: &Object, options: &WriteOptions) -> Result<Entry, Refusal> {
        let old = self.get(key)?;
        let new = match options.subresource {
            Subresource::Scale => self.scaled(&old, object)?,
            Subresource::None | Subresource::Status => object.clone(),
        };
        let record_manager = |cluster: &Self, new: &mut Object| {
            if !options.manager.is_empty() {
                cluster.writer(key, new, options, &cluster.now.into()).update(Some(&old), new);
            }
        };
        let mutated = self.mutate_change(&old, &new, options, record_manager)?;
        let mut new = self.admit_change(&old, mutated.as_ref().unwrap_or(&new), options)?;
        if mutated.is_none() {
            record_manager(self, &mut new);
        }
        self.save(old, new, options)
    }

    pub fn merge_patch(&mut self, key: &Key, patch: &Value, options: &WriteOptions) -> Result<Entry, Refusal> {
        let old = self.get(key)?;
        let mut object =
            if options.subresource == Subresource::Scale { self.scale(&old)? } else { self.as_read(key.kind, &old) };
        patch::merge(&mut object, patch);
        self.update(key, &object, options)
    }

    pub(super) fn writer<'a>(
        &'a self,
        key: &Key,
        of: &Object,
        options: &'a WriteOptions,
        time: &'a Value,
    ) -> Writer<'a> {
        Writer {
            manager: &options.manager,
            subresource: options.subresource.name(),
            time,
            shape: self.shape(key.kind, of),
            has_status: self.kinds[key.kind].has_status,
        }
    }

    pub(super) fn check_change(&self, old: &Stored, new: &Object, options: &WriteOptions) -> Result<(), Refusal> {
        let (kind, info, part) = (old.key.kind, &self.kinds[old.key.kind], options.subresource);
        if self.key_of(new)? != old.key {
            return Err(Refusal::new(Reason::BadRequest, "an update cannot change a kind, namespace or name"));
        }
        if !self.serves(kind, new) || (part == Subresource::Status && !info.has_status) {
            return Err(Refusal::unserved());
        }
        let is_stale =
            |field: &str| !new["metadata"][field].text().is_empty() && new["metadata"][field] != old["metadata"][field];
        if is_stale("resourceVersion") || is_stale("uid") {
            let why = "the object has been modified; please apply your changes to the latest version and try again";
            return Err(Refusal::conflict(info, &old.key.name, why));
        }
        Ok(())
    }

    pub(super) fn admit_change(&self, old: &Stored, new: &Object, options: &WriteOptions) -> Result<Object, Refusal> {
        self.check_change(old, new, options)?;
        let (kind, info) = (old.key.kind, &self.kinds[old.key.kind]);
        if options.subresource == Subresource::Status {
            let mut object = self.as_read(kind, old);
            object["status"] = self.decode_status(old, new)?;
            copy_owners(new, &mut object);
            return Ok(object);
        }
        let object = self.accept(kind, self.change_admission(kind, old, new))?;
        self.guard_host(kind, Some(old), &object)?;
        self.check_escalation(&old.key, &object, options)?;
        if kind == Kind::CLAIM && !self.allows_resize(old, &object) {
            let why = "only dynamically provisioned pvc can be resized and the storageclass that provisions the pvc \
                must support resize";
            return Err(Refusal::forbidden(info, &old.key.name, why));
        }
        self.check_addresses(&old.key, &object)?;
        self.check_quotas(&old.key, &object).map_err(|why| Refusal::forbidden(info, &old.key.name, why))?;
        Ok(object)
    }

    /// Stores an admitted update, unless it changes nothing but the times of its managers.
    pub(super) fn save(&mut self, old: Entry, mut new: Object, options: &WriteOptions) -> Result<Entry, Refusal> {
        self.allocate_addresses(old.key.kind, &mut new);
        let mut new = self.validate_change(&old, new, options)?;
        Ok(if timeless(&new) == timeless(&old) {
            old
        } else if options.dry_run {
            self.count_generation(&old, &mut new);
            Stored::new(old.key.clone(), new, old.version).into()
        } else {
            self.commit(old, new)
        })
    }

    fn allows_resize(&self, old: &Value, new: &Value) -> bool {
        let size = |claim: &Value| Quantity::of(&claim["spec"]["resources"]["requests"]["storage"]);
        let class = self.store.get(&Key::global(Kind::STORAGE_CLASS, old["spec"]["storageClassName"].text()));
        size(new) <= size(old) || class.is_some_and(|class| class["allowVolumeExpansion"].is_true())
    }

    pub(super) fn scaled(&self, old: &Stored, scale: &Object) -> Result<Object, Refusal> {
        let mut object = self.as_read(old.key.kind, old);
        scale::overlay(&mut object, &self.scale_paths(old)?, scale);
        Ok(object)
    }
}

pub(super) fn copy_owners(from: &Value, to: &mut Value) {
    match from["metadata"].get("managedFields") {
        Some(owners) => to["metadata"]["managedFields"] = owners.clone(),
        None => _ = to["metadata"].remove("managedFields"),
    }
}

fn timeless(object: &Value) -> Value {
    let mut object = object.clone();
    for owner in object["metadata"].each_mut("managedFields") {
        owner.remove("time");
    }
    object
}
