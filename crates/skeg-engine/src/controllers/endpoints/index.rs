//! Which Services select which pods, found without a look at the others.

use std::collections::BTreeSet;
use std::hash::Hash;

use rustc_hash::FxHashMap;
use skeg_model::{Str, Value};

use crate::{Entry, Kind, Store, Stored};

/// Names, by some property.
type Names<K> = FxHashMap<K, BTreeSet<Str>>;

/// That of one namespace.
#[derive(Clone, Debug, Default)]
pub(super) struct Index {
    /// By the keys of the selector, of which there are few sets, and then by its values.
    services: FxHashMap<Vec<Str>, Names<Vec<Value>>>,
    /// By label.
    pods: Names<(Str, Value)>,
}

impl Index {
    pub(super) fn set_service(&mut self, service: &Stored, is_there: bool) {
        let (keys, values): (Vec<_>, Vec<_>) = service["spec"]["selector"].entries().iter().cloned().unzip();
        if !keys.is_empty() {
            let alike = self.services.entry(keys.clone()).or_default();
            set(alike, values, &service.key.name, is_there);
            if alike.is_empty() {
                self.services.remove(&keys);
            }
        }
    }

    pub(super) fn set_pod(&mut self, pod: &Stored, is_there: bool) {
        for label in pod.labels().entries() {
            set(&mut self.pods, label.clone(), &pod.key.name, is_there);
        }
    }

    pub(super) fn services_of<'a>(&'a self, pod: &'a Stored) -> impl Iterator<Item = &'a Str> {
        let values = |keys: &[Str]| keys.iter().map(|key| pod.labels()[key.as_str()].clone()).collect::<Vec<_>>();
        self.services.iter().filter_map(move |(keys, alike)| alike.get(&values(keys))).flatten()
    }

    pub(super) fn pods_of(&self, service: &Stored, store: &Store) -> Vec<Entry> {
        let selector = service["spec"]["selector"].entries();
        let rarest = selector.iter().map(|label| self.pods.get(label)).min_by_key(|pods| pods.map(BTreeSet::len));
        let pods = rarest.flatten().into_iter().flatten();
        (pods.filter_map(|name| store.get(&service.key.sibling(Kind::POD, name.clone()))))
            .filter(|pod| selector.iter().all(|(key, value)| pod.labels()[key.as_str()] == *value))
            .cloned()
            .collect()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.services.is_empty() && self.pods.is_empty()
    }
}

fn set<K: Eq + Hash>(names: &mut Names<K>, key: K, name: &Str, is_there: bool) {
    if is_there {
        names.entry(key).or_default().insert(name.clone());
    } else if names.get_mut(&key).is_some_and(|set| set.remove(name) && set.is_empty()) {
        names.remove(&key);
    }
}
