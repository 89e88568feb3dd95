//! The kubelet of every node: what each pod does between being bound and being gone.

mod admission;
mod config;
mod container;
mod status;
mod volumes;
mod worker;

use std::fmt::Display;

use rustc_hash::FxHashMap;
use skeg_model::Str;

use self::admission::Rejection;
pub(crate) use self::status::of_container as container_status;
use self::volumes::Attachments;
pub use self::volumes::in_use as volumes_in_use;
use self::worker::Worker;
use crate::controllers::{Controller, conditions};
use crate::node::{Action, Effect, Report, Role, Run};
use crate::queue::{Next, Queue};
use crate::{Change, Cluster, DeleteOptions, Entry, Key, Kind, Phase, Stored, Time};

/// A controller replaces a rejected pod at once, for ever. After this many in a row, the next waits for room instead.
const MAX_REJECTIONS: u32 = 5;

#[derive(Clone, Debug, Default)]
pub(crate) struct Kubelet {
    /// A pod that was restored while it ran has none until something happens to it.
    workers: FxHashMap<Key, Worker>,
    attachments: Attachments,
    /// The pods that wait for each object to appear or change.
    waiting: FxHashMap<Key, Vec<Key>>,
    /// By the UID of the pods' controller.
    rejections: FxHashMap<Str, u32>,
    effects: Vec<Effect>,
}

/// One look at one pod, and what comes of it.
struct Step<'a> {
    pod: &'a Entry,
    cluster: &'a mut Cluster,
    effects: &'a mut Vec<Effect>,
    now: Time,
    next: Next,
    awaited: Vec<Key>,
}

/// Why a pod cannot go on until `object` changes.
struct Obstacle {
    object: Key,
    message: String,
}

impl Kubelet {
    pub(crate) fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    /// Of a pod that an earlier engine stored. One that it never wrote a status for starts over.
    pub(crate) fn resume(&mut self, pod: &Stored, now: Time, queue: &mut Queue) {
        if !pod.pod.phase.has_ended() && !pod["status"]["containerStatuses"].is_null() {
            self.workers.insert(pod.key.clone(), Worker::resumed(pod, now));
            queue.push(pod.key.clone());
        }
    }

    pub(crate) fn report(&mut self, report: Report, cluster: &mut Cluster, queue: &mut Queue) {
        let Some(pod) = cluster.store().get(&report.pod).filter(|pod| pod.uid == report.uid).cloned() else { return };
        if !pod.pod.phase.has_ended() {
            let mut step = Step::new(&pod, cluster, &mut self.effects);
            let worker = self.workers.entry(report.pod.clone()).or_insert_with(|| Worker::new(&pod, step.now));
            worker.hear(report.news, &mut step);
            queue.push(report.pod);
        }
    }

    fn observe_pod(&mut self, change: &Change, queue: &mut Queue) {
        let pod = change.entry();
        let is_live = |pod: &&Entry| !pod.pod.node.is_empty() && !pod.pod.phase.has_ended();
        match (change.before().filter(is_live), change.after().filter(is_live)) {
            (None, None) => {}
            (None, Some(_)) if pod.pod.phase == Phase::Pending => queue.push(pod.key.clone()),
            (None, Some(_)) => {
                self.attachments.hold(pod);
                queue.extend(has_deadline(pod).then(|| pod.key.clone()));
            }
            (Some(old), Some(new)) => queue.extend(has_new_orders(old, new).then(|| pod.key.clone())),
            (Some(_), None) => {
                self.workers.remove(&pod.key);
                self.effects.push(Effect { pod: pod.clone(), action: Action::Release });
                for freed in self.attachments.release(pod).into_iter().chain([node_key(pod)]) {
                    self.wake(&freed, queue);
                }
                // This clears its timer.
                queue.push(pod.key.clone());
            }
        }
        if change.after().is_some_and(|pod| pod.is_terminating && pod.pod.phase.has_ended()) {
            queue.push(pod.key.clone());
        }
    }

    fn admit(&mut self, pod: &Stored, node: &Stored, cluster: &mut Cluster) -> bool {
        let is_placed =
            |pod: &Stored| pod.pod.phase != Phase::Pending || conditions::holds(&pod["status"], "PodScheduled");
        if is_placed(pod) {
            return true;
        }
        let is_taken = |it: &&Entry| !it.pod.phase.has_ended() && (is_placed(it) || self.workers.contains_key(&it.key));
        let others: Vec<_> = cluster.store().pods_on(&node.key.name).filter(is_taken).collect();
        let earlier = pod.controller.as_ref().and_then(|owner| self.rejections.remove(owner)).unwrap_or(0);
        let Err(Rejection { reason, message }) = admission::check(pod, node, &others) else { return true };
        self.rejections.extend(pod.controller.clone().map(|owner| (owner, earlier.saturating_add(1))));
        cluster.warn(pod, &reason, &message);
        if earlier < MAX_REJECTIONS {
            cluster.modify(&pod.key, |pod| {
                pod["status"]["phase"] = Phase::Failed.name().into();
                pod["status"]["reason"] = reason.into();
                pod["status"]["message"] = format!("Pod was rejected: {message}").into();
            });
        }
        false
    }

    fn wake(&mut self, object: &Key, queue: &mut Queue) {
        queue.extend(self.waiting.remove(object).unwrap_or_default());
    }
}

impl Controller for Kubelet {
    fn observe(&mut self, change: &Change, cluster: &Cluster, queue: &mut Queue) {
        let key = &change.entry().key;
        match (key.kind, change) {
            (Kind::POD, _) => self.observe_pod(change, queue),
            (Kind::NODE, Change::Modified { old, new }) if is_unreachable(old) && !is_unreachable(new) => {
                queue.extend(cluster.store().pods_on(&key.name).map(|pod| pod.key.clone()));
            }
            _ if !self.waiting.is_empty() => self.wake(key, queue),
            _ => {}
        }
    }

    fn reconcile(&mut self, key: &Key, cluster: &mut Cluster) -> Next {
        let Some(pod) = cluster.store().get(key).filter(|pod| !pod.pod.node.is_empty()).cloned() else {
            return Next::OnChange;
        };
        let node = cluster.store().get(&node_key(&pod)).cloned();
        if node.as_deref().is_some_and(is_unreachable) {
            return Next::OnChange;
        }
        if pod.pod.phase.has_ended() {
            if pod.is_terminating {
                _ = cluster.delete(key, &DeleteOptions { grace_seconds: Some(0), ..DeleteOptions::default() });
            }
            return Next::OnChange;
        }
        let is_new = pod.pod.phase == Phase::Pending && !pod.is_terminating && !self.workers.contains_key(key);
        if is_new && !node.as_ref().is_some_and(|node| self.admit(&pod, node, cluster)) {
            self.waiting.entry(node_key(&pod)).or_default().push(key.clone());
            return Next::OnChange;
        }
        let mut step = Step::new(&pod, cluster, &mut self.effects);
        let worker = self.workers.entry(key.clone()).or_insert_with(|| Worker::new(&pod, step.now));
        worker.advance(&mut self.attachments, &mut step);
        status::publish(worker, node.as_deref(), &mut step);
        for object in step.awaited {
            self.waiting.entry(object).or_default().push(key.clone());
        }
        step.next
    }
}

impl<'a> Step<'a> {
    fn new(pod: &'a Entry, cluster: &'a mut Cluster, effects: &'a mut Vec<Effect>) -> Self {
        Self { pod, now: cluster.now(), cluster, effects, next: Next::OnChange, awaited: Vec::new() }
    }

    fn order(&mut self, action: Action) {
        self.effects.push(Effect { pod: self.pod.clone(), action });
    }

    fn warn(&mut self, about: Run, reason: &str, message: impl Display) {
        self.cluster.warn_at(self.pod, &self.field(about), reason, message);
    }

    fn inform(&mut self, about: Run, reason: &str, message: impl Display) {
        if self.cluster.is_served() {
            self.cluster.inform_at(self.pod, &self.field(about), reason, message);
        }
    }

    fn field(&self, of: Run) -> String {
        let (container, role) = of.spec(self.pod);
        let list = if role == Role::Main { "containers" } else { "initContainers" };
        format!("spec.{list}{{{}}}", container["name"].text())
    }

    /// If it is not yet that time, the pod gets another look when it is.
    fn has_reached(&mut self, time: Time) -> bool {
        if self.now < time {
            self.next = self.next.or_at(time);
        }
        self.now >= time
    }
}

/// Its kubelet has stopped reporting, so nothing that happens to its pods is known.
pub(crate) fn is_unreachable(node: &Stored) -> bool {
    conditions::find(&node["status"], "Ready").is_some_and(|ready| ready["status"] == "Unknown")
}

fn node_key(pod: &Stored) -> Key {
    Key::global(Kind::NODE, pod.pod.node.clone())
}

fn has_deadline(pod: &Stored) -> bool {
    pod.is_terminating || !pod["spec"]["activeDeadlineSeconds"].is_null()
}

fn has_new_orders(old: &Stored, new: &Stored) -> bool {
    let grace = |pod: &Stored| pod["metadata"]["deletionGracePeriodSeconds"].as_int();
    old.is_terminating != new.is_terminating
        || (new.is_terminating && grace(old) != grace(new))
        || old["spec"] != new["spec"]
        || !new["spec"]["readinessGates"].is_null()
}
