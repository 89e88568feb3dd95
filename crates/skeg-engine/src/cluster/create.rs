use skeg_model::admit::identify_job;
use skeg_model::{Object, Str};

use super::webhooks::Matter;
use super::{Cluster, WriteOptions};
use crate::{Entry, Key, Kind, Reason, Refusal};

/// Several times what Kubernetes supports. It stops `replicas: 2000000000` before memory does.
const MAX_OBJECTS: usize = 1_000_000;
/// No vowels, so that no word comes up by chance.
pub(crate) const NAME_ALPHABET: &[u8] = b"bcdfghjklmnpqrstvwxz2456789";
const MAX_PREFIX_BYTES: usize = 58;

/// An object that has passed the admission that does not depend on how many others there are. A controller admits a
/// template once, and the pods that it makes from it share their spec.
#[derive(Clone, Debug)]
pub(crate) struct Admitted {
    key: Key,
    object: Object,
    /// If webhooks may see it.
    matter: Option<Matter>,
    /// Webhooks have seen it, and would want to see each of several pods.
    pub is_reviewed: bool,
}

impl Cluster {
    pub fn create(&mut self, object: &Object, options: &WriteOptions) -> Result<Entry, Refusal> {
        let mut object = object.clone();
        if !options.manager.is_empty() {
            // The creator owns the defaults too, but not what plugins add.
            let key = self.key_of(&object)?;
            let mut decoded = self.defaulted(key.kind, &object)?;
            self.writer(&key, &object, options, &self.now.into()).update(None, &mut decoded);
            super::update::copy_owners(&decoded, &mut object);
        }
        let admitted = self.admit_new(&object)?;
        self.insert(&admitted, options)
    }

    pub(crate) fn admit_new(&mut self, object: &Object) -> Result<Admitted, Refusal> {
        let key = self.key_of(object)?;
        let info = &self.kinds[key.kind];
        if info.namespaced && self.get(&Key::global(Kind::NAMESPACE, key.namespace.clone()))?.is_terminating {
            let why =
                format!("unable to create new content in namespace {} because it is being terminated", key.namespace);
            return Err(Refusal::forbidden(info, shown_name(object), why));
        }
        if self.definition_of(key.kind).is_some_and(|crd| crd.is_terminating) {
            let why = "create not allowed while custom resource definition is terminating";
            return Err(Refusal::forbidden(info, shown_name(object), why));
        }
        let matter = self.matter(&key, None, object);
        let mutated = self.mutate_new(matter.as_ref(), object)?;
        let (object, info) = (mutated.as_ref().unwrap_or(object), &self.kinds[key.kind]);
        let key = if mutated.is_some() { self.key_of(object)? } else { key };
        let mut object = self.decode(key.kind, &self.prefill(&key, object))?;
        self.guard_host(key.kind, None, &object)?;
        self.run_plugins(&key, &mut object).map_err(|why| Refusal::forbidden(info, shown_name(&object), why))?;
        Ok(Admitted { key, object, matter, is_reviewed: mutated.is_some() })
    }

    pub(crate) fn insert(&mut self, admitted: &Admitted, options: &WriteOptions) -> Result<Entry, Refusal> {
        let Admitted { mut key, mut object, matter, .. } = admitted.clone();
        if key.name.is_empty() {
            key.name = self.generate_name(&key, shown_name(&object));
            object["metadata"]["name"] = (&key.name).into();
        }
        self.check_escalation(&key, &object, options)?;
        self.check_absent(&key)?;
        let info = &self.kinds[key.kind];
        if self.store.count() >= MAX_OBJECTS {
            let why = format!("the cluster holds {MAX_OBJECTS} objects, which is its limit");
            return Err(Refusal::forbidden(info, shown_name(&admitted.object), why));
        }
        self.check_quotas(&key, &object).map_err(|why| Refusal::forbidden(info, shown_name(&admitted.object), why))?;
        let has_generation = key.kind.is_custom() || (info.has_status && !has_no_generation(key.kind));
        self.check_addresses(&key, &object)?;
        self.allocate_addresses(key.kind, &mut object);
        let metadata = &mut object["metadata"];
        metadata["uid"] = self.new_uid().into();
        metadata["creationTimestamp"] = self.now.into();
        metadata.remove("deletionTimestamp");
        metadata.remove("deletionGracePeriodSeconds");
        if has_generation {
            metadata["generation"] = 1.into();
        }
        if key.kind == Kind::JOB {
            identify_job(&mut object);
        }
        if let Some(approved) = self.validate_new(matter.as_ref(), &object)? {
            (key.name, object) = (approved.name().into(), approved);
            self.check_absent(&key)?;
            self.check_addresses(&key, &object)?;
        }
        if options.dry_run {
            return Ok(crate::Stored::new(key, object, 0).into());
        }
        Ok(self.put(key, object))
    }

    fn check_absent(&self, key: &Key) -> Result<(), Refusal> {
        let Some(present) = self.store.get(key) else { return Ok(()) };
        let (info, state) =
            (&self.kinds[key.kind], if present.is_terminating { "object is being deleted: " } else { "" });
        let message = format!("{state}{} \"{}\" already exists", info.resource(), key.name);
        Err(Refusal::new(Reason::AlreadyExists, message).about(info, &key.name))
    }

    fn generate_name(&mut self, key: &Key, prefix: &str) -> Str {
        loop {
            let mut name = Str::from(&prefix[..prefix.floor_char_boundary(MAX_PREFIX_BYTES)]);
            name.extend((0..5).map(|_| char::from(NAME_ALPHABET[self.rng.usize(..NAME_ALPHABET.len())])));
            if self.store.get(&key.sibling(key.kind, name.clone())).is_none() {
                return name;
            }
        }
    }
}

pub(super) fn shown_name(object: &Object) -> &str {
    if object.name().is_empty() { object["metadata"]["generateName"].text() } else { object.name() }
}

/// The oldest kinds have a status but never got a generation.
fn has_no_generation(kind: Kind) -> bool {
    matches!(kind, Kind::NAMESPACE | Kind::NODE | Kind::SERVICE | Kind::CLAIM | Kind::VOLUME | Kind::QUOTA)
}
