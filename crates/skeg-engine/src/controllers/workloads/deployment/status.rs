//! A Deployment's counts and conditions, and its deadline for progress.

use skeg_model::Value;

use super::Rollout;
use crate::controllers::conditions;
use crate::controllers::workloads::{number, set_counts};
use crate::{Refusal, Time};

const PROGRESSING: &str = "Progressing";
const DONE: &str = "NewReplicaSetAvailable";
const PAUSED: &str = "DeploymentPaused";
const TIMED_OUT: &str = "ProgressDeadlineExceeded";

impl Rollout<'_> {
    /// Returns when the rollout times out if it gets no further.
    pub(super) fn write_status(&mut self, refusal: Option<&Refusal>) -> Option<Time> {
        let mut status = self.deployment["status"].clone();
        let available = self.total("availableReplicas");
        let counts = [
            ("observedGeneration", self.deployment.generation()),
            ("replicas", self.total("replicas")),
            ("updatedReplicas", self.updated()),
            ("readyReplicas", self.total("readyReplicas")),
            ("availableReplicas", available),
            ("unavailableReplicas", (self.wanted() - available).max(0)),
        ];
        set_counts(&mut status, counts);
        let is_available = available >= self.replicas - self.max_unavailable;
        let why = if is_available {
            ("MinimumReplicasAvailable", "Deployment has minimum availability.")
        } else {
            ("MinimumReplicasUnavailable", "Deployment does not have minimum availability.")
        };
        self.set_condition(&mut status, "Available", is_available, why);
        let deadline = match refusal {
            Some(refusal) => {
                let message = format!("Failed to create new replica set: {refusal}");
                self.set_condition(&mut status, PROGRESSING, false, ("ReplicaSetCreateError", &message));
                self.cluster.warn(&self.deployment, "ReplicaSetCreateError", message);
                None
            }
            None => self.judge_progress(&mut status),
        };
        match self.new.iter().chain(&self.old).find_map(|set| conditions::find(&set["status"], "ReplicaFailure")) {
            Some(failure) => {
                let why = (failure["reason"].text(), failure["message"].text());
                self.set_condition(&mut status, "ReplicaFailure", true, why);
            }
            None => conditions::remove(&mut status, "ReplicaFailure"),
        }
        self.cluster.set_status(&self.deployment.key, status);
        deadline
    }

    fn judge_progress(&self, status: &mut Value) -> Option<Time> {
        let patience = number(&self.deployment["spec"]["progressDeadlineSeconds"]);
        if patience == i64::from(i32::MAX) {
            conditions::remove(status, PROGRESSING);
            return None;
        }
        let now = self.cluster.now();
        let before = conditions::find(status, PROGRESSING).cloned().unwrap_or_default();
        let reason = before["reason"].text();
        if (self.is_paused() && reason != TIMED_OUT) != (reason == PAUSED) {
            let why = if self.is_paused() {
                (PAUSED, "Deployment is paused")
            } else {
                ("DeploymentResumed", "Deployment is resumed")
            };
            self.set_condition(status, PROGRESSING, true, why)["status"] = "Unknown".into();
            return None;
        }
        // Pods that fail after a rollout has finished are no part of it.
        let is_over = reason == DONE && self.updated() == self.total("replicas") && !self.has_new_version(&before);
        if self.is_paused() || is_over {
            return None;
        }
        let subject = match &self.new {
            Some(set) => format!("ReplicaSet \"{}\"", set.key.name),
            None => format!("Deployment \"{}\"", self.deployment.key.name),
        };
        if self.is_complete() {
            self.set_condition(status, PROGRESSING, true, (DONE, &format!("{subject} has successfully progressed.")));
            return None;
        }
        let mut moved_at = Time::of(&before["lastUpdateTime"]).unwrap_or(now);
        if before.is_null() || reason == DONE || self.has_new_version(&before) || self.has_moved(status) {
            let why = ("ReplicaSetUpdated", &*format!("{subject} is progressing."));
            self.set_condition(status, PROGRESSING, true, why)["lastUpdateTime"] = now.into();
            moved_at = now;
        } else if reason == TIMED_OUT || moved_at.plus_seconds(patience) < now {
            self.set_condition(
                status,
                PROGRESSING,
                false,
                (TIMED_OUT, &format!("{subject} has timed out progressing.")),
            );
            return None;
        }
        Some(moved_at.plus_seconds(patience + 1))
    }

    /// The condition speaks of another set than the new one.
    fn has_new_version(&self, condition: &Value) -> bool {
        self.new.as_ref().is_some_and(|set| !condition["message"].text().contains(set.key.name.as_str()))
    }

    fn has_moved(&self, status: &Value) -> bool {
        let gain = |field: &str| number(&status[field]) - number(&self.deployment["status"][field]);
        let has_fewer_old_pods = gain("replicas") < gain("updatedReplicas");
        has_fewer_old_pods
            || ["updatedReplicas", "readyReplicas", "availableReplicas"].into_iter().any(|it| gain(it) > 0)
    }

    /// A Deployment's conditions also say when their reason last changed.
    fn set_condition<'s>(&self, status: &'s mut Value, kind: &str, holds: bool, why: (&str, &str)) -> &'s mut Value {
        let is_new = conditions::find(status, kind).is_none_or(|condition| condition["reason"] != why.0);
        let condition = conditions::set(status, kind, holds, why, self.cluster.now());
        if is_new {
            condition["lastUpdateTime"] = self.cluster.now().into();
        }
        condition
    }
}
