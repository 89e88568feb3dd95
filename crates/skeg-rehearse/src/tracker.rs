//! Follows a deploy change by change, and keeps the figures of each workload and node.

use std::collections::BTreeMap;
use std::time::Duration;

use rustc_hash::FxHashMap;
use skeg_engine::resources::{Resources, requests};
use skeg_engine::{Change, Cluster, Entry, Key, Kind, Stored, Time};
use skeg_model::{ObjectId, Quantity, Str, Value};

use crate::{Course, Fill, NodeFill, PodSpan};

pub(crate) struct Tracker {
    start: Time,
    workloads: FxHashMap<Key, Tracked>,
    /// The workload of each pod that is followed, and its position among that workload's pods, by UID.
    pods: FxHashMap<Str, (Key, usize)>,
    nodes: BTreeMap<Str, BTreeMap<Str, Fill>>,
    preempted: Vec<ObjectId>,
    /// Pods of one template come in runs, and share their containers.
    last_requests: (Value, Resources),
    pub changes: usize,
    /// Some pod found no node at first.
    pub met_shortage: bool,
}

#[derive(Default)]
struct Tracked {
    course: Course,
    /// The latest state of each of `course.pods`.
    latest: Vec<Entry>,
    alive: usize,
    /// Thousandths requested, beyond those at the start.
    extra: BTreeMap<Str, i64>,
    down_since: Option<Duration>,
    overdue: Option<String>,
}

impl Tracker {
    pub(crate) fn new(workloads: impl IntoIterator<Item = Key>, cluster: &Cluster) -> Self {
        let mut all = Self {
            start: cluster.now(),
            workloads: FxHashMap::default(),
            pods: FxHashMap::default(),
            nodes: BTreeMap::new(),
            preempted: Vec::new(),
            last_requests: Default::default(),
            changes: 0,
            met_shortage: false,
        };
        for key in workloads {
            let mut tracked = Tracked::default();
            for pod in cluster.store().get(&key).map(|workload| pods_of(workload, cluster)).unwrap_or_default() {
                all.pods.insert(pod.uid.clone(), (key.clone(), tracked.latest.len()));
                tracked.record(tracked.latest.len(), None, Some(&pod), Duration::ZERO);
            }
            tracked.course.available_before = tracked.course.available;
            tracked.course.min_available = tracked.course.available;
            all.workloads.insert(key, tracked);
        }
        all
    }

    fn observe(&mut self, change: &Change, cluster: &Cluster) {
        self.changes += 1;
        let pod = change.entry();
        if let Change::Modified { old, new } = change
            && new.key.kind == Kind::DEPLOYMENT
            && is_overdue(new)
            && !is_overdue(old)
            && let Some(tracked) = self.workloads.get_mut(&new.key)
        {
            let failure = new["status"]["conditions"].items().iter().find(|it| it["type"] == "ReplicaFailure");
            tracked.overdue.get_or_insert(failure.map_or("", |it| it["message"].text()).to_owned());
        }
        if pod.key.kind != Kind::POD {
            return;
        }
        self.met_shortage |= pod.pod.node.is_empty() && matches!(change, Change::Modified { .. });
        let place = self.place_of(pod, cluster);
        let (before, after) = (change.before(), change.after());
        let is_victim =
            |pod: &Entry| pod["status"]["conditions"].items().iter().any(|it| it["reason"] == "PreemptionByScheduler");
        if place.is_none() && is_victim(pod) && !self.preempted.contains(&pod.id()) {
            self.preempted.push(pod.id());
        }
        let gain = i64::from(after.is_some_and(is_alive)) - i64::from(before.is_some_and(is_alive));
        if gain != 0 {
            if self.last_requests.0 != pod["spec"]["containers"] || pod["spec"].get("initContainers").is_some() {
                self.last_requests = (pod["spec"]["containers"].clone(), requests(&pod["spec"]));
            }
            self.fill_node(pod, gain, cluster);
        }
        if let Some((tracked, position)) = place.and_then(|(key, at)| Some((self.workloads.get_mut(&key)?, at))) {
            tracked.record(position, before, after, cluster.now().since(self.start));
            if gain != 0 {
                tracked.request(&self.last_requests.1, gain);
            }
        }
    }

    /// If a Deployment passed its progress deadline, the refusal that its pods then met, or nothing.
    pub(crate) fn take_overdue(&mut self, key: &Key) -> Option<String> {
        self.workloads.get_mut(key)?.overdue.take()
    }

    /// The course of a workload, once the deploy is over.
    pub(crate) fn take_course(&mut self, key: &Key, cluster: &Cluster) -> Course {
        let Tracked { mut course, latest, .. } = self.workloads.remove(key).unwrap_or_default();
        let revision = cluster.store().get(key).and_then(|workload| newest_revision(workload, cluster));
        for (span, pod) in course.pods.iter_mut().zip(latest) {
            span.is_new = revision.as_ref().is_none_or(|(label, value)| pod.labels()[*label] == *value);
            course.updated += usize::from(span.is_new && span.gone.is_none() && !pod.is_terminating);
        }
        course
    }

    pub(crate) fn finish(self) -> (Vec<NodeFill>, Vec<ObjectId>) {
        (self.nodes.into_iter().map(|(name, resources)| NodeFill { name, resources }).collect(), self.preempted)
    }

    fn place_of(&mut self, pod: &Stored, cluster: &Cluster) -> Option<(Key, usize)> {
        if let Some(place) = self.pods.get(&pod.uid) {
            return Some(place.clone());
        }
        let owners = std::iter::successors(Some(pod.key.clone()), |key| {
            controller_key(if *key == pod.key { pod } else { cluster.store().get(key)? }, cluster)
        });
        let (key, tracked) = owners.take(3).find_map(|key| self.workloads.get_key_value(&key))?;
        Some(self.pods.entry(pod.uid.clone()).or_insert((key.clone(), tracked.latest.len())).clone())
    }

    fn fill_node(&mut self, pod: &Stored, gain: i64, cluster: &Cluster) {
        let fills = self.nodes.entry(pod.pod.node.clone()).or_default();
        if fills.is_empty() {
            let node = cluster.store().get(&Key::global(Kind::NODE, pod.pod.node.clone()));
            let room = node.map(|node| Resources::parse(&node["status"]["allocatable"])).unwrap_or_default();
            fills.extend(
                room.iter().map(|(name, it)| (name.clone(), Fill { allocatable: it.millis(), ..Fill::default() })),
            );
        }
        let one_pod = (Str::from("pods"), Quantity::from_units(1));
        for (name, amount) in self.last_requests.1.iter().chain([(&one_pod.0, one_pod.1)]) {
            let fill = fills.entry(name.clone()).or_default();
            fill.after = fill.after.saturating_add(amount.millis().saturating_mul(gain));
            fill.peak = fill.peak.max(fill.after);
        }
    }

    /// Nodes were followed by their changes alone. This adds what was on them at the start.
    pub(crate) fn add_initial_load(&mut self, before: &Cluster) {
        for (node, fills) in &mut self.nodes {
            for pod in before.store().pods_on(node).filter(|pod| is_alive(pod)) {
                let mut load = requests(&pod["spec"]);
                load.insert("pods", Quantity::from_units(1));
                for (name, amount) in load.iter() {
                    let fill = fills.entry(name.clone()).or_default();
                    for figure in [&mut fill.before, &mut fill.peak, &mut fill.after] {
                        *figure = figure.saturating_add(amount.millis());
                    }
                }
            }
        }
    }
}

impl skeg_api::Witness for Tracker {
    fn see(&mut self, change: &Change, cluster: &Cluster) {
        self.observe(change, cluster);
    }
}

impl Tracked {
    fn record(&mut self, position: usize, before: Option<&Entry>, after: Option<&Entry>, now: Duration) {
        let Some(pod) = after.or(before) else { return };
        // A pod that is adopted is new here, whatever it was before.
        let before = before.filter(|_| position < self.latest.len());
        if position == self.latest.len() {
            self.latest.push(pod.clone());
            self.course.pods.push(PodSpan { name: pod.key.name.clone(), created: now, ..PodSpan::default() });
        }
        self.latest[position] = pod.clone();
        let course = &mut self.course;
        let span = &mut course.pods[position];
        span.node = pod.pod.node.clone();
        let stages = [
            (&mut span.placed, !pod.pod.node.is_empty()),
            (&mut span.ready, pod.is_ready()),
            (&mut span.stopping, !pod.is_active() || (before.is_some_and(|it| it.is_ready()) && !pod.is_ready())),
            (&mut span.gone, after.is_none()),
        ];
        for (stage, _) in stages.into_iter().filter(|(stage, is_reached)| stage.is_none() && *is_reached) {
            *stage = Some(now);
            course.duration = now;
        }

        let recount = |count: usize, holds: fn(&Entry) -> bool| {
            count + usize::from(after.is_some_and(holds)) - usize::from(before.is_some_and(holds))
        };
        self.alive = recount(self.alive, is_alive);
        course.available = recount(course.available, |pod| pod.is_ready() && !pod.is_terminating);
        course.max_alive = course.max_alive.max(self.alive);
        course.min_available = course.min_available.min(course.available);
        if course.available == 0 && course.available_before > 0 {
            self.down_since.get_or_insert(now);
        } else if let Some(since) = self.down_since.take() {
            course.outage += now.saturating_sub(since);
        }
    }

    fn request(&mut self, requests: &Resources, gain: i64) {
        for (name, amount) in requests.iter() {
            let extra = self.extra.entry(name.clone()).or_default();
            *extra = extra.saturating_add(amount.millis().saturating_mul(gain));
            if *extra > self.course.peak_extra.get(name).millis() {
                self.course.peak_extra.insert(name.clone(), amount.with_millis(*extra));
            }
        }
    }
}

/// A workload's pods, through its ReplicaSets if it has those.
pub(crate) fn pods_of(workload: &Entry, cluster: &Cluster) -> Vec<Entry> {
    let store = cluster.store();
    match workload.key.kind {
        Kind::POD => vec![workload.clone()],
        Kind::DEPLOYMENT => {
            store.controlled_by(workload, Kind::REPLICA_SET).flat_map(|set| pods_of(set, cluster)).collect()
        }
        _ => store.controlled_by(workload, Kind::POD).cloned().collect(),
    }
}

fn is_overdue(deployment: &Stored) -> bool {
    deployment["status"]["conditions"].items().iter().any(|condition| condition["reason"] == "ProgressDeadlineExceeded")
}

/// It holds room on a node.
fn is_alive(pod: &Entry) -> bool {
    !pod.pod.node.is_empty() && !pod.pod.phase.has_ended()
}

fn controller_key(entry: &Stored, cluster: &Cluster) -> Option<Key> {
    let reference = entry.owner_references().iter().find(|reference| reference["controller"].is_true())?;
    let group = reference["apiVersion"].text().split_once('/').map_or("", |(group, _)| group);
    Some(entry.key.sibling(cluster.kinds().find(group, reference["kind"].text())?, reference["name"].text()))
}

/// The label that the pods of a workload's latest revision have, for the kinds that have revisions.
fn newest_revision(workload: &Stored, cluster: &Cluster) -> Option<(&'static str, Value)> {
    const REVISION_HASH: &str = "controller-revision-hash";
    let store = cluster.store();
    match workload.key.kind {
        Kind::DEPLOYMENT => {
            let number = |set: &&Entry| set.annotation("deployment.kubernetes.io/revision")?.parse::<i64>().ok();
            let set = store.controlled_by(workload, Kind::REPLICA_SET).max_by_key(number)?;
            // A paused Deployment, or one that is still stopping its old pods, has no set for its template yet.
            let is_current = set["spec"]["template"]["spec"] == workload["spec"]["template"]["spec"];
            Some((
                "pod-template-hash",
                if is_current { set.labels()["pod-template-hash"].clone() } else { false.into() },
            ))
        }
        Kind::STATEFUL_SET => Some((REVISION_HASH, workload["status"]["updateRevision"].clone())),
        Kind::DAEMON_SET => {
            let revisions = store.controlled_by(workload, Kind::CONTROLLER_REVISION);
            Some((REVISION_HASH, revisions.max_by_key(|it| it["revision"].as_int())?.labels()[REVISION_HASH].clone()))
        }
        _ => None,
    }
}
