//! Disruption budgets: how many of their pods can be spared.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use skeg_model::{Selector, Str, Value};

use super::{Controller, conditions};
use crate::queue::{Next, Queue};
use crate::{Change, Cluster, Entry, Key, Kind, Stored};

/// By namespace, then by name.
#[derive(Clone, Debug, Default)]
pub(crate) struct Budgets(FxHashMap<Str, BTreeMap<Str, Covered>>);

#[derive(Clone, Debug)]
struct Covered {
    selector: Option<Selector>,
    pods: BTreeSet<Key>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Health {
    pub current: i64,
    pub desired: i64,
    expected: i64,
}

impl Controller for Budgets {
    fn observe(&mut self, change: &Change, _: &Cluster, queue: &mut Queue) {
        let key = &change.entry().key;
        let has_changed =
            |read: fn(&Stored) -> &Value| change.before().map(|it| read(it)) != change.after().map(|it| read(it));
        let budgets = self.0.get_mut(&key.namespace);
        match key.kind {
            Kind::DISRUPTION_BUDGET => {
                if let Some(budgets) = budgets.filter(|_| has_changed(|budget| &budget["spec"]["selector"])) {
                    budgets.remove(&key.name);
                }
                queue.extend(has_changed(|budget| &budget["spec"]).then(|| key.clone()));
            }
            Kind::POD => {
                for (name, covered) in budgets.into_iter().flatten() {
                    let is_covered = change.after().is_some_and(|pod| covered.selects(pod));
                    if is_covered {
                        covered.pods.insert(key.clone());
                    }
                    if is_covered || covered.pods.remove(key) {
                        queue.push(key.sibling(Kind::DISRUPTION_BUDGET, name.clone()));
                    }
                }
            }
            _ if budgets.is_some() && has_changed(|owner| &owner["spec"]["replicas"]) => {
                let names = budgets.into_iter().flatten().map(|(name, _)| name.clone());
                queue.extend(names.map(|name| key.sibling(Kind::DISRUPTION_BUDGET, name)));
            }
            _ => {}
        }
    }

    fn reconcile(&mut self, key: &Key, cluster: &mut Cluster) -> Next {
        let store = cluster.store();
        let Some(budget) = store.get(key) else { return Next::OnChange };
        let covered = self.0.entry(key.namespace.clone()).or_default().entry(key.name.clone()).or_insert_with(|| {
            let mut covered = Covered { selector: Selector::parse(&budget["spec"]["selector"]), pods: BTreeSet::new() };
            let pods = store.in_namespace(Kind::POD, &key.namespace).filter(|pod| covered.selects(pod));
            covered.pods = pods.map(|pod| pod.key.clone()).collect();
            covered
        });
        let health = Health::of(budget, covered.pods.iter().filter_map(|pod| store.get(pod)), cluster);
        let why = match &health {
            Ok(health) => (if health.allowed() > 0 { "SufficientPods" } else { "InsufficientPods" }, ""),
            Err(message) => ("SyncFailed", message.as_str()),
        };
        let (mut status, counts) = (budget["status"].clone(), health.clone().unwrap_or_default());
        status["currentHealthy"] = counts.current.into();
        status["desiredHealthy"] = counts.desired.into();
        status["disruptionsAllowed"] = counts.allowed().into();
        status["expectedPods"] = counts.expected.into();
        status["observedGeneration"] = budget.generation().into();
        status.remove("disruptedPods");
        conditions::set(&mut status, "DisruptionAllowed", counts.allowed() > 0, why, cluster.now())["observedGeneration"] =
            budget.generation().into();
        cluster.set_status(key, status);
        Next::OnChange
    }
}

impl Covered {
    fn selects(&self, pod: &Stored) -> bool {
        self.selector.as_ref().is_some_and(|selector| selector.matches(pod.labels()))
    }
}

impl Health {
    /// `pods` are those that the budget selects. It fails if it needs a scale that their controller does not have.
    pub(crate) fn of<'a>(
        budget: &Stored,
        pods: impl Iterator<Item = &'a Entry>,
        cluster: &Cluster,
    ) -> Result<Self, String> {
        let (least, most_lost) = (&budget["spec"]["minAvailable"], &budget["spec"]["maxUnavailable"]);
        let (mut count, mut current, mut one_of_each_owner) = (0, 0, BTreeMap::new());
        for pod in pods {
            count += 1;
            current += i64::from(pod.is_ready() && !pod.is_terminating);
            one_of_each_owner.extend(pod.controller.as_ref().map(|owner| (owner, pod)));
        }
        let (expected, desired) = match least {
            Value::Int(least) => (count, *least),
            Value::Null if most_lost.is_null() => (0, 0),
            _ => {
                let scales = one_of_each_owner.values().map(|pod| scale(pod, cluster));
                let expected = scales.collect::<Result<BTreeMap<_, _>, _>>()?.values().sum();
                (
                    expected,
                    if least.is_null() {
                        (expected - share(most_lost, expected)).max(0)
                    } else {
                        share(least, expected)
                    },
                )
            }
        };
        Ok(Self { current, desired, expected })
    }

    pub(crate) fn allowed(self) -> i64 {
        if self.expected > 0 { (self.current - self.desired).max(0) } else { 0 }
    }
}

/// The UID and replicas of the workload that a pod belongs to. A Deployment speaks for its ReplicaSets.
fn scale(pod: &Stored, cluster: &Cluster) -> Result<(Str, i64), String> {
    let reference = pod.owner_references().iter().find(|it| it["controller"].is_true()).unwrap_or(&Value::Null);
    let group = reference["apiVersion"].text().split_once('/').map_or("", |(group, _)| group);
    let kind = cluster.kinds().find(group, reference["kind"].text());
    if let Some(info) = kind.map(|kind| &cluster.kinds()[kind]).filter(|info| !info.has_scale) {
        return Err(format!("{} does not implement the scale subresource", info.resource()));
    }
    let owner = kind.and_then(|kind| cluster.store().get(&pod.key.sibling(kind, reference["name"].text())));
    let owner = owner.ok_or_else(|| format!("found no controllers for pod \"{}\"", pod.key.name))?;
    let deployment = owner.controller_key(Kind::DEPLOYMENT, "Deployment").and_then(|key| cluster.store().get(&key));
    let workload = deployment.unwrap_or(owner);
    Ok((workload.uid.clone(), workload["spec"]["replicas"].as_int().unwrap_or(0)))
}

/// A number, or a percentage of `total` rounded up.
fn share(amount: &Value, total: i64) -> i64 {
    let percent = || amount.text().trim_end_matches('%').parse::<i64>().unwrap_or(0);
    amount.as_int().unwrap_or_else(|| percent().saturating_mul(total).saturating_add(99) / 100)
}
