//! How many pods of each sort are on each node, so that no question about labels has to look at pods.

use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use skeg_model::{Selector, Str, Value};

use super::fleet::Resident;
use super::footprint::Term;
use crate::{Key, Store, Stored};

#[derive(Clone, Debug, Default)]
pub(super) struct Census {
    groups: FxHashMap<Arc<Group>, Counts>,
    groups_by_label: FxHashMap<Label, FxHashSet<Arc<Group>>>,
    /// The terms that pods carry, under one label that each requires, if it does.
    terms: FxHashMap<Option<Label>, FxHashMap<Term, Counts>>,
    claims: FxHashMap<Key, i64>,
    priorities: FxHashMap<i64, i64>,
}

/// Pods that no selector can tell apart.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Group {
    pub namespace: Str,
    pub labels: Value,
    pub is_terminating: bool,
}

/// By the node's number.
pub(super) type Counts = FxHashMap<usize, i64>;
type Label = (Str, Str);

impl Census {
    /// Counts a pod in with `change` 1, and out with -1.
    pub(super) fn count(&mut self, resident: &Resident, node: usize, change: i64) {
        self.count_group(&resident.pod, node, change);
        add(&mut self.priorities, &resident.footprint.priority, change);
        for term in &resident.footprint.terms {
            let required = term.selector.iter().flat_map(Selector::required_labels).next();
            let label = required.map(|(key, value)| (key.clone(), value.clone()));
            let terms = self.terms.entry(label.clone()).or_default();
            count_under(terms, term, node, change);
            if terms.is_empty() {
                self.terms.remove(&label);
            }
        }
        for claim in &resident.footprint.claims {
            add(&mut self.claims, claim, change);
        }
    }

    pub(super) fn matching<'a>(&'a self, selector: Option<&'a Selector>) -> Vec<(&'a Group, &'a Counts)> {
        let Some(selector) = selector else { return Vec::new() };
        let with_label = |(key, value): (&Str, &Str)| self.groups_by_label.get(&(key.clone(), value.clone()));
        let is_match = |group: &Group| selector.matches(&group.labels);
        match selector.required_labels().map(with_label).min_by_key(|groups| groups.map(FxHashSet::len)) {
            Some(rarest) => {
                rarest.into_iter().flatten().filter(|it| is_match(it)).map(|it| (&**it, &self.groups[it])).collect()
            }
            None => self.groups.iter().filter(|(it, _)| is_match(it)).map(|(it, counts)| (&**it, counts)).collect(),
        }
    }

    /// The terms of the pods on nodes that are about `pod`.
    pub(super) fn terms_selecting<'a>(
        &'a self,
        pod: &'a Stored,
        store: &'a Store,
    ) -> impl Iterator<Item = (&'a Term, &'a Counts)> {
        let labels = labels_of(&pod["metadata"]["labels"]).map(Some).chain([None]);
        labels.filter_map(|label| self.terms.get(&label)).flatten().filter(|(term, _)| term.selects(pod, store))
    }

    pub(super) fn users_of(&self, claim: &Key) -> i64 {
        self.claims.get(claim).copied().unwrap_or(0)
    }

    pub(super) fn has_priority_below(&self, priority: i64) -> bool {
        self.priorities.keys().any(|other| *other < priority)
    }

    fn count_group(&mut self, pod: &Stored, node: usize, change: i64) {
        let (namespace, labels) = (pod.key.namespace.clone(), pod["metadata"]["labels"].clone());
        let group = Arc::new(Group { namespace, labels, is_terminating: pod.is_terminating });
        let known = self.groups.len();
        count_under(&mut self.groups, &group, node, change);
        if self.groups.len() == known {
            return;
        }
        for label in labels_of(&group.labels) {
            let groups = self.groups_by_label.entry(label.clone()).or_default();
            if change > 0 {
                groups.insert(Arc::clone(&group));
            } else if groups.remove(&group) && groups.is_empty() {
                self.groups_by_label.remove(&label);
            }
        }
    }
}

/// Changes a count, and keeps none that is zero.
pub(super) fn add<K: Clone + Eq + Hash>(counts: &mut FxHashMap<K, i64>, key: &K, change: i64) {
    let count = counts.entry(key.clone()).or_default();
    *count += change;
    if *count == 0 {
        counts.remove(key);
    }
}

fn count_under<K: Clone + Eq + Hash>(table: &mut FxHashMap<K, Counts>, key: &K, node: usize, change: i64) {
    let Some(counts) = table.get_mut(key) else {
        return drop(table.insert(key.clone(), Counts::from_iter([(node, change)])));
    };
    add(counts, &node, change);
    if counts.is_empty() {
        table.remove(key);
    }
}

fn labels_of(labels: &Value) -> impl Iterator<Item = Label> {
    labels.entries().iter().map(|(key, value)| (key.clone(), crate::stored::shared(value)))
}
