//! The kubelet of every node: what each pod does between being bound and being gone.

mod config;
mod container;
mod status;
mod volumes;
mod worker;

use rustc_hash::FxHashMap;

pub(crate) use self::status::of_container as container_status;
use self::volumes::Attachments;
use self::worker::Worker;
use crate::controllers::{Controller, conditions};
use crate::node::{Action, Effect, Report};
use crate::queue::{Next, Queue};
use crate::{Change, Cluster, Entry, Key, Kind, Phase, Stored, Time};

#[derive(Clone, Debug, Default)]
pub(crate) struct Kubelet {
    /// A pod that was restored while it ran has none until something happens to it.
    workers: FxHashMap<Key, Worker>,
    attachments: Attachments,
    /// The pods that wait for each object to appear or change.
    waiting: FxHashMap<Key, Vec<Key>>,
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
                for claim in self.attachments.release(pod) {
                    self.wake(&claim, queue);
                }
                // This clears its timer.
                queue.push(pod.key.clone());
            }
        }
        if change.after().is_some_and(|pod| pod.is_terminating && pod.pod.phase.has_ended()) {
            queue.push(pod.key.clone());
        }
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
        let node_key = Key::global(Kind::NODE, pod.pod.node.clone());
        let node = cluster.store().get(&node_key).cloned();
        if node.as_deref().is_some_and(is_unreachable) {
            return Next::OnChange;
        }
        if pod.pod.phase.has_ended() {
            status::write(&pod, pod["status"].clone(), true, cluster);
            return Next::OnChange;
        }
        if node.is_none() && pod.pod.phase == Phase::Pending && !pod.is_terminating {
            self.waiting.entry(node_key).or_default().push(key.clone());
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
