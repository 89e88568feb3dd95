//! Gives a cluster role the rules of those that its `aggregationRule` selects.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use skeg_model::{Object, Selector, Value, map};

use super::Controller;
use crate::queue::{Next, Queue};
use crate::{Change, Cluster, Key, Kind, Store, WriteOptions};

const MANAGER: &str = "clusterrole-aggregation-controller";

#[derive(Clone, Debug, Default)]
pub(crate) struct Aggregation {
    selectors: BTreeMap<Key, Vec<Selector>>,
}

impl Controller for Aggregation {
    fn observe(&mut self, change: &Change, cluster: &Cluster, queue: &mut Queue) {
        let key = &change.entry().key;
        if key.kind != Kind::CLUSTER_ROLE || !cluster.settings().is_served {
            return;
        }
        self.selectors.remove(key);
        if let Some(rule) = change.after().and_then(|role| role.get("aggregationRule")) {
            let selectors = rule["clusterRoleSelectors"].items().iter().filter_map(Selector::parse);
            self.selectors.insert(key.clone(), selectors.collect());
            queue.push(key.clone());
        }
        if self.selectors.values().flatten().any(|it| change.sides().any(|role| it.matches(role.labels()))) {
            queue.extend(self.selectors.keys().cloned());
        }
    }

    fn reconcile(&mut self, key: &Key, cluster: &mut Cluster) -> Next {
        let Some(role) = cluster.store().get(key).filter(|_| self.selectors.contains_key(key)) else {
            return Next::OnChange;
        };
        let rules = self.gather(key, cluster.store());
        if rules == role["rules"].items() {
            return Next::OnChange;
        }
        let fields = map! { "metadata" => map! { "name" => &key.name }, "rules" => rules };
        let applied = Object::new(role.api_version(), role.kind(), fields);
        let options = WriteOptions { manager: MANAGER.into(), force: true, ..WriteOptions::default() };
        cluster.apply(key, &applied, &options).map_or(Next::Retry(None), |_| Next::OnChange)
    }
}

impl Aggregation {
    /// Goes through other aggregates to their sources. Roles that select each other would otherwise pass their rules
    /// round for ever.
    fn gather(&self, aggregate: &Key, store: &Store) -> Vec<Value> {
        let (mut rules, mut known, mut visited) = (Vec::new(), FxHashSet::default(), FxHashSet::default());
        let mut waiting = Vec::from_iter(store.get(aggregate));
        while let Some(role) = waiting.pop() {
            if !visited.insert(&role.key) {
                continue;
            }
            if let Some(selectors) = self.selectors.get(&role.key) {
                let first = waiting.len();
                for selector in selectors {
                    waiting.extend(store.all(Kind::CLUSTER_ROLE).filter(|it| selector.matches(it.labels())));
                }
                waiting[first..].reverse();
            } else {
                rules.extend(role["rules"].items().iter().filter(|rule| known.insert(*rule)).cloned());
            }
        }
        rules
    }
}
