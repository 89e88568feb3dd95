//! Resource quotas. Their usage moves with every write, so it is never stale and never counted twice.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use skeg_model::{Quantity, Str, Value};

use super::{refuse_if_any, usage};
use crate::resources::Resources;
use crate::{Change, Cluster, Entry, Key, Kind, Kinds, Store, Stored, Time, node};

/// Under a quota on one of these, every container has to state its own amount: the side, and the resource.
const MANDATORY: [(&str, &str, &str); 6] = [
    ("cpu", "requests", "cpu"),
    ("limits.cpu", "limits", "cpu"),
    ("limits.memory", "limits", "memory"),
    ("memory", "requests", "memory"),
    ("requests.cpu", "requests", "cpu"),
    ("requests.memory", "requests", "memory"),
];

/// By namespace, then by name.
#[derive(Clone, Debug, Default)]
pub(in crate::cluster) struct Quotas(FxHashMap<Str, BTreeMap<Str, Account>>);

#[derive(Clone, Debug)]
struct Account {
    quota: Entry,
    hard: Resources,
    used: Resources,
    /// The terminating pods in `used`, by the end of their grace period, after which they no longer count.
    leaving: BTreeMap<(Time, Str), Resources>,
}

impl Quotas {
    /// `store` already has the change.
    pub(in crate::cluster) fn record(&mut self, change: &Change, store: &Store, kinds: &Kinds) {
        let key = &change.entry().key;
        if key.kind == Kind::EVENT || counts_the_same(change) {
            return;
        }
        for account in self.0.get_mut(&key.namespace).into_iter().flat_map(BTreeMap::values_mut) {
            change.before().into_iter().for_each(|old| account.count(old, kinds, false));
            change.after().into_iter().for_each(|new| account.count(new, kinds, true));
        }
        if key.kind == Kind::QUOTA {
            let accounts = self.0.entry(key.namespace.clone()).or_default();
            match change.after() {
                Some(quota) => accounts.insert(key.name.clone(), Account::open(quota, store, kinds)),
                None => accounts.remove(&key.name),
            };
        }
    }
}

impl Cluster {
    /// Whether there is room for `object`, which takes the place of any that has its key.
    pub(in crate::cluster) fn check_quotas(&self, key: &Key, object: &Value) -> Result<(), String> {
        let accounts = self.quotas.0.get(&key.namespace).into_iter().flat_map(BTreeMap::values);
        let accounts: Vec<_> = accounts.filter(|it| usage::is_in_scope(&it.quota, key.kind, object)).collect();
        if accounts.is_empty() {
            return Ok(());
        }
        let mut wanted = usage::of(key.kind, &self.kinds[key.kind], object);
        if let Some(old) = self.store.get(key) {
            wanted -= &usage::of(key.kind, &self.kinds[key.kind], old);
        } else if key.kind == Kind::POD {
            accounts.iter().try_for_each(|account| account.check_stated(object))?;
        }
        accounts.iter().try_for_each(|account| account.check_room(&wanted, self.now))
    }

    /// What is used of each resource that a quota limits, and when that next changes with no write.
    pub(crate) fn quota_usage(&self, quota: &Key) -> Option<(Resources, Option<Time>)> {
        let account = self.quotas.0.get(&quota.namespace)?.get(&quota.name)?;
        let used = account.used_at(self.now);
        let next = account.leaving.keys().map(|(time, _)| *time).find(|time| *time > self.now);
        Some((account.hard.iter().map(|(name, _)| (name.clone(), used.get(name))).collect(), next))
    }
}

impl Account {
    fn open(quota: &Entry, store: &Store, kinds: &Kinds) -> Self {
        let hard = Resources::parse(&quota["spec"]["hard"]);
        let mut account = Self { quota: quota.clone(), hard, used: Resources::default(), leaving: BTreeMap::new() };
        for (kind, _) in kinds.iter().filter(|(kind, _)| *kind != Kind::EVENT) {
            store.in_namespace(kind, &quota.key.namespace).for_each(|object| account.count(object, kinds, true));
        }
        account
    }

    fn count(&mut self, object: &Stored, kinds: &Kinds, is_added: bool) {
        let kind = object.key.kind;
        if !usage::is_in_scope(&self.quota, kind, object) {
            return;
        }
        let usage = usage::of(kind, &kinds[kind], object);
        if is_added {
            self.used += &usage;
        } else {
            self.used -= &usage;
        }
        if let Some(end) = Time::of(&object["metadata"]["deletionTimestamp"]).filter(|_| usage.contains("pods")) {
            // Kubernetes adds the grace period to a timestamp that already includes it.
            let grace = object["metadata"]["deletionGracePeriodSeconds"].as_int().unwrap_or(0);
            let place = (end.plus_seconds(grace), object.key.name.clone());
            if is_added {
                self.leaving.insert(place, usage::of_live_pod(&object["spec"]))
            } else {
                self.leaving.remove(&place)
            };
        }
    }

    fn used_at(&self, now: Time) -> Resources {
        let mut used = self.used.clone();
        self.leaving.iter().take_while(|((time, _), _)| *time <= now).for_each(|(_, usage)| used -= usage);
        used
    }

    fn check_stated(&self, pod: &Value) -> Result<(), String> {
        let silent = |(name, side, resource): (&str, &str, &str)| {
            let silent =
                node::containers(pod).filter(|(container, _)| container["resources"][side][resource].is_null());
            let mut names: Vec<_> = silent.map(|(container, _)| container["name"].text()).collect();
            names.sort_unstable();
            (!names.is_empty()).then(|| format!("{name} for: {}", names.join(",")))
        };
        let is_mandatory = |name| self.hard.contains(name) && pod["spec"]["resources"].entries().is_empty();
        let missing: Vec<_> =
            MANDATORY.into_iter().filter(|(name, ..)| is_mandatory(name)).filter_map(silent).collect();
        refuse_if_any(&missing, || format!("failed quota: {}: must specify {}", self.quota.name(), missing.join("; ")))
    }

    fn check_room(&self, wanted: &Resources, now: Time) -> Result<(), String> {
        let used = self.used_at(now);
        let is_over = |name: &str, most| wanted.get(name) > Quantity::ZERO && used.get(name) + wanted.get(name) > most;
        let over: Vec<_> = self.hard.iter().filter(|(name, most)| is_over(name, *most)).collect();
        refuse_if_any(&over, || {
            let [wanted, used, hard] = [wanted, &used, &self.hard].map(|amounts| {
                over.iter().map(|(name, _)| format!("{name}={}", amounts.get(name))).collect::<Vec<_>>().join(",")
            });
            format!("exceeded quota: {}, requested: {wanted}, used: {used}, limited: {hard}", self.quota.name())
        })
    }
}

fn counts_the_same(change: &Change) -> bool {
    let Change::Modified { old, new } = change else { return false };
    !new.is_terminating && old.pod.phase.has_ended() == new.pod.phase.has_ended() && old["spec"] == new["spec"]
}
