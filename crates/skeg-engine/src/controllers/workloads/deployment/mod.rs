//! Deployments: one ReplicaSet for each version of the template, and the pace at which one gives way to the next.

mod scaling;
mod status;
mod strategy;
mod versions;

use skeg_model::scaled;

use super::{number, ownership};
use crate::controllers::Controller;
use crate::queue::{Next, Queue};
use crate::{Change, Cluster, Entry, Key, Kind, Stored};

#[derive(Clone, Debug, Default)]
pub(crate) struct Deployments;

/// One look at a Deployment.
struct Rollout<'a> {
    cluster: &'a mut Cluster,
    deployment: Entry,
    replicas: i64,
    /// Both are zero under `Recreate`.
    max_surge: i64,
    max_unavailable: i64,
    /// The set that has the Deployment's template.
    new: Option<Entry>,
    /// The others, oldest first.
    old: Vec<Entry>,
}

impl Controller for Deployments {
    fn observe(&mut self, change: &Change, cluster: &Cluster, queue: &mut Queue) {
        ownership::observe(change, Kind::DEPLOYMENT, &[Kind::REPLICA_SET], cluster, queue);
        // `Recreate` waits for the last old pod to end, which no ReplicaSet's status shows.
        let pod = change.entry();
        if pod.key.kind == Kind::POD && (change.after().is_none() || pod.pod.phase.has_ended()) {
            let set = pod.controller_key(Kind::REPLICA_SET, "ReplicaSet").and_then(|key| cluster.store().get(&key));
            queue.extend(set.and_then(|set| set.controller_key(Kind::DEPLOYMENT, "Deployment")));
        }
    }

    fn reconcile(&mut self, key: &Key, cluster: &mut Cluster) -> Next {
        let Some(deployment) = cluster.store().get(key).cloned() else { return Next::OnChange };
        let mut rollout = Rollout::new(deployment, cluster);
        let stepped = rollout.step();
        let deadline = rollout.write_status(stepped.as_ref().err());
        stepped.map_or(Next::Retry(None), |()| Next::OnChange).or_at(deadline)
    }
}

impl<'a> Rollout<'a> {
    fn new(deployment: Entry, cluster: &'a mut Cluster) -> Self {
        let mut old = ownership::claim(&deployment, Kind::REPLICA_SET, cluster);
        old.sort_by_key(|set| (set.created, versions::revision(set)));
        let new = old.iter().position(|set| versions::has_template_of(set, &deployment)).map(|at| old.remove(at));
        let replicas = size(&deployment);
        let rolling = &deployment["spec"]["strategy"]["rollingUpdate"];
        let max_surge = scaled(&rolling["maxSurge"], replicas, true);
        // Rounding must not leave a rollout with no room at all.
        let least = i64::from(max_surge == 0 && !rolling.is_null());
        let max_unavailable = scaled(&rolling["maxUnavailable"], replicas, false).max(least).min(replicas);
        Self { cluster, deployment, replicas, max_surge, max_unavailable, new, old }
    }

    fn step(&mut self) -> Result<(), crate::Refusal> {
        if self.deployment.is_terminating {
            return Ok(());
        }
        self.refresh_new_set();
        if self.is_paused() || self.was_rescaled() {
            self.rescale();
        } else if self.deployment["spec"]["strategy"]["type"] == "Recreate" {
            self.recreate()?;
        } else {
            self.roll()?;
        }
        if self.is_paused() || self.is_complete() {
            self.forget_old_versions();
        }
        Ok(())
    }

    fn sets(&self) -> impl Iterator<Item = &Entry> {
        self.old.iter().chain(&self.new)
    }

    /// The sum of a count in the sets' statuses.
    fn total(&self, field: &str) -> i64 {
        self.sets().map(|set| number(&set["status"][field])).sum()
    }

    /// How many pods the sets ask for.
    fn wanted(&self) -> i64 {
        self.sets().map(|set| size(set)).sum()
    }

    fn updated(&self) -> i64 {
        self.new.as_ref().map_or(0, |set| number(&set["status"]["replicas"]))
    }

    fn is_paused(&self) -> bool {
        self.deployment["spec"]["paused"].is_true()
    }

    fn is_complete(&self) -> bool {
        [self.updated(), self.total("replicas"), self.total("availableReplicas")] == [self.replicas; 3]
    }
}

fn size(workload: &Stored) -> i64 {
    number(&workload["spec"]["replicas"])
}

fn available(set: &Stored) -> i64 {
    number(&set["status"]["availableReplicas"])
}
