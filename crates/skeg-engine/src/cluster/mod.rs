//! The API server: the verbs, and the rules that every write passes.

mod addresses;
mod admission;
mod apply;
mod bootstrap;
mod create;
mod custom;
mod decode;
mod delete;
mod events;
mod eviction;
pub mod host_access;
pub(crate) mod rbac;
mod resume;
mod scale;
mod update;
pub mod webhooks;

use std::collections::VecDeque;
use std::sync::Arc;

use fastrand::Rng;
use rustc_hash::FxHashMap;
use skeg_model::{Object, Str, Value};

pub(crate) use self::create::NAME_ALPHABET;
pub(crate) use self::custom::CLEANUP_FINALIZER;
pub use self::custom::Definition;
pub use self::delete::{DeleteOptions, Propagation};
pub(crate) use self::delete::{FOREGROUND_FINALIZER, ORPHAN_FINALIZER};
use crate::{Author, Change, Entry, Key, Kind, Kinds, Refusal, Signer, Store, Stored, Time};

#[derive(Clone, Debug)]
pub struct Cluster {
    store: Store,
    kinds: Kinds,
    definitions: FxHashMap<Kind, Arc<Definition>>,
    /// The Service that has each cluster IP and node port.
    addresses: FxHashMap<Value, Key>,
    quotas: admission::Quotas,
    bindings: rbac::Bindings,
    webhooks: webhooks::Webhooks,
    signer: Option<Arc<dyn Signer>>,
    settings: Settings,
    now: Time,
    rng: Rng,
    /// Changes that the controllers have yet to see.
    unseen: VecDeque<Change>,
}

#[derive(Clone, Debug, Default)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent switches")]
pub struct Settings {
    /// Decides UIDs, generated names and ties.
    pub seed: u64,
    /// The cluster has clients of its own, so it keeps what a rehearsal has no reader for: events of the type `Normal`,
    /// endpoints and the like.
    pub is_served: bool,
    /// In PEM, for the ConfigMap `kube-root-ca.crt` of every namespace.
    pub root_certificate: Str,
    /// This is a copy of part of a cluster, so an owner that is absent from the start may well exist.
    pub is_partial: bool,
    /// CronJobs start no Jobs and finished Jobs do not expire, so that the cluster comes to rest and shows how they ended.
    pub pauses_schedules: bool,
    /// Fields that no schema has are kept, not refused, since they may be those of a newer Kubernetes.
    pub keep_unknown_fields: bool,
    pub real_node: Option<RealNode>,
}

/// The one node that is not simulated.
#[derive(Clone, Debug)]
pub struct RealNode {
    pub name: Str,
    /// Pods may be privileged, and have the machine's folders and namespaces.
    pub allows_host_access: bool,
}

#[derive(Clone, Debug, Default)]
pub struct WriteOptions {
    /// Who gets the fields that the write sets. Controllers give none, and their writes are not recorded.
    pub manager: Str,
    /// An apply takes the fields that it conflicts over.
    pub force: bool,
    pub subresource: Subresource,
    pub dry_run: bool,
    /// With none, the write may grant any right.
    pub author: Option<Author>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Subresource {
    #[default]
    None,
    Status,
    Scale,
}

impl Subresource {
    fn name(self) -> &'static str {
        match self {
            Self::None => "",
            Self::Status => "status",
            Self::Scale => "scale",
        }
    }
}

impl Cluster {
    pub(crate) fn new(now: Time, settings: Settings) -> Self {
        let rng = Rng::with_seed(settings.seed);
        Self {
            store: Store::default(),
            kinds: Kinds::default(),
            definitions: FxHashMap::default(),
            addresses: FxHashMap::default(),
            quotas: admission::Quotas::default(),
            bindings: rbac::Bindings::default(),
            webhooks: webhooks::Webhooks::default(),
            signer: None,
            settings,
            now,
            rng,
            unseen: VecDeque::new(),
        }
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    pub fn kinds(&self) -> &Kinds {
        &self.kinds
    }

    pub fn now(&self) -> Time {
        self.now
    }

    pub fn is_served(&self) -> bool {
        self.settings.is_served
    }

    /// Whether the pod is on the real node.
    pub fn is_real(&self, pod: &Stored) -> bool {
        self.settings.real_node.as_ref().is_some_and(|node| node.name == pod.pod.node)
    }

    /// From here on, UIDs, generated names and ties follow another seed.
    pub fn reseed(&mut self, seed: u64) {
        self.rng = self.rng.fork();
        self.rng.seed(self.rng.get_seed() ^ seed);
    }

    /// With none, Secrets that ask for a token get none.
    pub fn set_signer(&mut self, signer: Option<Arc<dyn Signer>>) {
        self.signer = signer;
    }

    pub fn get(&self, key: &Key) -> Result<Entry, Refusal> {
        self.store.get(key).cloned().ok_or_else(|| Refusal::not_found(&self.kinds[key.kind], &key.name))
    }

    pub fn key_of(&self, object: &Object) -> Result<Key, Refusal> {
        let kind = self.kinds.of(object).ok_or_else(Refusal::unserved)?;
        Ok(Key::new(kind, if self.kinds[kind].namespaced { object.namespace() } else { "" }, object.name()))
    }

    /// Stores an object as it is, status and all: one that a real server has already admitted.
    pub fn restore(&mut self, mut object: Object) -> Result<Entry, Refusal> {
        let key = self.key_of(&object)?;
        if object["metadata"]["uid"].is_null() {
            object["metadata"]["uid"] = self.new_uid().into();
        }
        Ok(self.put(key, object))
    }

    /// Changes an object with no admission, as controllers do, which write only what is valid. Nothing is written if
    /// nothing changes. `None` if there is no such object.
    pub fn modify(&mut self, key: &Key, change: impl FnOnce(&mut Value)) -> Option<Entry> {
        let old = self.store.get(key)?.clone();
        let mut object = old.object.clone();
        change(&mut object);
        Some(self.commit(old, object))
    }

    pub(crate) fn set_status(&mut self, key: &Key, status: Value) {
        self.modify(key, |object| object["status"] = status);
    }

    /// Sets an annotation that is a controller's bookkeeping, and so starts no new generation.
    pub(crate) fn note(&mut self, key: &Key, annotation: &str, value: Value) {
        if let Some(old) = self.store.get(key).filter(|old| old["metadata"]["annotations"][annotation] != value) {
            let mut object = old.object.clone();
            object["metadata"]["annotations"][annotation] = value;
            self.put(key.clone(), object);
        }
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn signer(&self) -> Option<&dyn Signer> {
        self.signer.as_deref()
    }

    pub(crate) fn rng(&mut self) -> &mut Rng {
        &mut self.rng
    }

    /// The clock never goes back.
    pub(crate) fn advance(&mut self, now: Time) {
        self.now = self.now.max(now);
    }

    pub(crate) fn next_unseen(&mut self) -> Option<Change> {
        self.unseen.pop_front()
    }

    /// The last step of every update.
    fn commit(&mut self, old: Entry, mut object: Object) -> Entry {
        if object == old.object {
            return old;
        }
        self.count_generation(&old, &mut object);
        if old.is_terminating && delete::is_released(old.key.kind, &object) {
            // Observers take a deleted object's last state for the one that they have seen, so they are shown it first.
            let last = self.put(old.key.clone(), object);
            return self.remove(&last, last.object.clone());
        }
        self.put(old.key.clone(), object)
    }

    fn count_generation(&self, old: &Stored, new: &mut Value) {
        let differs_from = |old_object: &Value| has_new_intent(old.key.kind, old_object, new);
        if old.generation() > 0 && differs_from(old) && differs_from(&self.as_read(old.key.kind, old)) {
            new["metadata"]["generation"] = (old.generation() + 1).into();
        }
    }

    fn put(&mut self, key: Key, object: Object) -> Entry {
        let change = self.store.put(key, object);
        self.publish(change)
    }

    fn remove(&mut self, old: &Stored, last: Object) -> Entry {
        let change = self.store.remove(old, last);
        self.publish(change)
    }

    fn publish(&mut self, change: Change) -> Entry {
        let entry = change.entry().clone();
        match entry.key.kind {
            Kind::CRD => self.track_definition(&change),
            Kind::ROLE_BINDING | Kind::CLUSTER_ROLE_BINDING => self.bindings.track(&change),
            Kind::SERVICE => self.track_addresses(&change),
            Kind::MUTATING_WEBHOOKS | Kind::VALIDATING_WEBHOOKS => self.track_webhooks(),
            _ => {}
        }
        self.quotas.record(&change, &self.store, &self.kinds);
        self.unseen.push_back(change);
        entry
    }

    fn new_uid(&mut self) -> Str {
        let parts = [32, 16, 12, 14, 48].map(|bits| self.rng.u64(..1 << bits));
        ecow::eco_format!(
            "{:08x}-{:04x}-4{:03x}-{:04x}-{:012x}",
            parts[0],
            parts[1],
            parts[2],
            parts[3] | 0x8000,
            parts[4]
        )
    }
}

/// Whether a change starts a new generation.
fn has_new_intent(kind: Kind, old: &Value, new: &Value) -> bool {
    let is_intent = |(key, _): &&(Str, Value)| !matches!(key.as_str(), "metadata" | "status" | "apiVersion");
    // A Deployment hands its annotations on to its ReplicaSets.
    let annotations = |object: &Value| object["metadata"]["annotations"].clone();
    !old.entries().iter().filter(is_intent).eq(new.entries().iter().filter(is_intent))
        || (kind == Kind::DEPLOYMENT && annotations(old) != annotations(new))
}
