//! DaemonSets: one pod on each node that the template fits.

use std::collections::BTreeMap;

use skeg_model::{Object, Str, TEMPLATE_GENERATION, Value, map, scaled};

use super::revisions::{History, REVISION_LABEL, revision_of};
use super::tally::Tally;
use super::{count, first, number, ownership, set_counts, template};
use crate::controllers::Controller;
use crate::placement::{matches_node, tolerates};
use crate::queue::{Next, Queue};
use crate::{Change, Cluster, Entry, Key, Kind, Stored, Time};

/// What a node agent puts up with, unasked: each taint under `node.kubernetes.io/`, and its effect.
const TOLERATED: [(&str, &str); 6] = [
    ("not-ready", "NoExecute"),
    ("unreachable", "NoExecute"),
    ("disk-pressure", "NoSchedule"),
    ("memory-pressure", "NoSchedule"),
    ("pid-pressure", "NoSchedule"),
    ("unschedulable", "NoSchedule"),
];
/// The pause after a pod has failed, so that a node that refuses it is not asked in a loop.
const FAILURE_PAUSE_SECONDS: i64 = 15;

#[derive(Clone, Debug, Default)]
pub(crate) struct DaemonSets {
    /// The nodes that each set fits, as of one of its generations. Forgotten when a node changes.
    fits: BTreeMap<Key, (Str, i64, BTreeMap<Str, Fit>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fit {
    Wanted,
    /// A pod that is there may stay, but none is added.
    Tolerated,
}

/// What to do after one look at every node.
#[derive(Default)]
struct Plan<'a> {
    create: Vec<&'a Str>,
    delete: Vec<&'a Entry>,
    /// Nodes with only a healthy pod of an old revision, which wait for their turn.
    outdated: Vec<(&'a Str, &'a Entry)>,
    /// Nodes whose turn it is: those with no available pod or, under a surge, with two pods.
    in_progress: i64,
    retry_at: Option<Time>,
}

/// One look at a DaemonSet.
struct Pass<'a> {
    set: &'a Stored,
    hash: &'a str,
    is_rolling: bool,
    surges: bool,
    now: Time,
}

impl Controller for DaemonSets {
    fn observe(&mut self, change: &Change, cluster: &Cluster, queue: &mut Queue) {
        ownership::observe(change, Kind::DAEMON_SET, &[Kind::POD], cluster, queue);
        let matters = |old: &Entry, new: &Entry| old.labels() != new.labels() || old["spec"] != new["spec"];
        if change.entry().key.kind == Kind::NODE
            && change.before().zip(change.after()).is_none_or(|(a, b)| matters(a, b))
        {
            queue.extend(std::mem::take(&mut self.fits).into_keys());
        }
    }

    fn reconcile(&mut self, key: &Key, cluster: &mut Cluster) -> Next {
        let known = self.fits.remove(key);
        let Some(set) = cluster.store().get(key).filter(|set| !set.is_terminating).cloned() else {
            return Next::OnChange;
        };
        let Ok(history) = History::update(&set, REVISION_LABEL, cluster) else { return Next::Retry(None) };
        let known = known.filter(|(uid, generation, _)| *uid == set.uid && *generation == set.generation());
        let known = known.unwrap_or_else(|| (set.uid.clone(), set.generation(), fitting_nodes(&set, cluster)));
        let (_, _, fits) = self.fits.entry(key.clone()).or_insert(known);

        let desired = count(fits.values().filter(|fit| **fit == Fit::Wanted));
        let strategy = &set["spec"]["updateStrategy"];
        let limit = |field: &str| scaled(&strategy["rollingUpdate"][field], desired, true);
        let is_rolling = strategy["type"] != "OnDelete";
        let (hash, surges) = (revision_of(&history.latest), is_rolling && limit("maxSurge") > 0);
        let pass = Pass { set: &set, hash, is_rolling, surges, now: cluster.now() };
        let pods = ownership::claim(&set, Kind::POD, cluster);
        let mut by_node: BTreeMap<&str, Vec<&Entry>> = BTreeMap::new();
        for pod in &pods {
            by_node.entry(target_node(pod)).or_default().push(pod);
        }

        let mut plan = Plan::default();
        for (node, fit) in &*fits {
            pass.plan_node(node, *fit, by_node.get(node.as_str()).map_or(&[], Vec::as_slice), &mut plan);
        }
        let misplaced = by_node.iter().filter(|(node, _)| !fits.contains_key(**node)).flat_map(|(_, pods)| pods);
        plan.delete.extend(misplaced.filter(|pod| !pod.is_terminating));
        let turns = if surges { limit("maxSurge") } else { limit("maxUnavailable").max(1) } - plan.in_progress;
        // Kubernetes takes the nodes in no particular order.
        if turns > 0 {
            cluster.rng().shuffle(&mut plan.outdated);
        }
        for &(node, old) in first(&plan.outdated, turns) {
            if surges { plan.create.push(node) } else { plan.delete.push(old) }
        }

        plan.delete.iter().for_each(|pod| template::delete_pod(&set, pod, cluster));
        let created =
            plan.create.iter().try_for_each(|node| template::create_pods(&set, &pass.pod_for(node), 1, cluster));
        history.trim(&set, |revision| pods.iter().any(|pod| revision_of(pod) == revision_of(revision)), cluster);
        cluster.set_status(key, pass.status(fits, &by_node));
        let next = created.map_or(Next::Retry(None), |()| Next::OnChange);
        next.or_at(Tally::of(&pods, pass.min_ready_seconds(), pass.now).changes_at).or_at(plan.retry_at)
    }
}

impl Pass<'_> {
    fn plan_node<'a>(&self, node: &'a Str, fit: Fit, pods: &[&'a Entry], plan: &mut Plan<'a>) {
        let (mut old, mut new) = (None, None);
        for &pod in pods.iter().filter(|pod| !pod.is_terminating) {
            let replaced_at = pod.created.plus_seconds(FAILURE_PAUSE_SECONDS);
            let slot: &mut Option<&Entry> =
                if self.surges && revision_of(pod) == self.hash { &mut new } else { &mut old };
            if pod.pod.phase.has_ended() && replaced_at > self.now {
                plan.retry_at = plan.retry_at.into_iter().chain([replaced_at]).min();
            } else if pod.pod.phase.has_ended() || slot.is_some_and(|kept| kept.created <= pod.created) {
                plan.delete.push(pod);
            } else {
                plan.delete.extend(slot.replace(pod));
            }
        }
        let is_available = |pod: &Entry| pod.is_available(self.min_ready_seconds(), self.now);
        let is_wanted = fit == Fit::Wanted;
        match (old, new) {
            (None, None) => {
                // Without a surge, the successor waits until the old pod has gone.
                let is_clear = pods.iter().all(|pod| self.surges && pod.is_terminating);
                plan.create.extend((is_wanted && is_clear).then_some(node));
                plan.in_progress += i64::from(!self.surges && (is_wanted || !pods.is_empty()));
            }
            (Some(old), Some(new)) if is_available(new) || !old.is_ready() => plan.delete.push(old),
            (Some(_), Some(_)) => plan.in_progress += 1,
            (Some(only), None) if !self.is_rolling || revision_of(only) == self.hash => {
                plan.in_progress += i64::from(!is_available(only));
            }
            (Some(old), None) if self.surges && !is_wanted => plan.delete.push(old),
            (Some(old), None) if is_available(old) => plan.outdated.push((node, old)),
            // An old pod that is down already need not wait for its turn.
            (Some(_), None) if self.surges => plan.create.push(node),
            (Some(old), None) => {
                plan.delete.push(old);
                plan.in_progress += 1;
            }
            (None, Some(_)) => {}
        }
    }

    /// The scheduler places it, held to its node by an affinity that replaces the template's.
    fn pod_for(&self, node: &Str) -> Object {
        let mut pod = template::pod(self.set, &self.set["spec"]["template"]);
        pod["metadata"]["labels"][REVISION_LABEL] = self.hash.into();
        pod["metadata"]["labels"]["pod-template-generation"] = self.set.annotation(TEMPLATE_GENERATION).into();
        pod["spec"]["tolerations"] = tolerations(&pod["spec"]);
        let field = map! { "key" => "metadata.name", "operator" => "In", "values" => vec![Value::from(node)] };
        let required = &mut pod["spec"]["affinity"]["nodeAffinity"]["requiredDuringSchedulingIgnoredDuringExecution"];
        required["nodeSelectorTerms"] = vec![Value::from(map! { "matchFields" => vec![Value::from(field)] })].into();
        pod
    }

    fn status(&self, fits: &BTreeMap<Str, Fit>, by_node: &BTreeMap<&str, Vec<&Entry>>) -> Value {
        let is_wanted = |node: &str| fits.get(node) == Some(&Fit::Wanted);
        let desired = count(fits.values().filter(|fit| **fit == Fit::Wanted));
        // Of two pods on a node, the older speaks for it.
        let placed = by_node.iter().filter(|(node, _)| is_wanted(node));
        let speakers: Vec<_> =
            placed.filter_map(|(_, pods)| pods.iter().min_by_key(|pod| pod.created).copied()).collect();
        let tally = Tally::of(speakers.iter().copied(), self.min_ready_seconds(), self.now);
        let mut status = self.set["status"].clone();
        status["desiredNumberScheduled"] = desired.into();
        status["currentNumberScheduled"] = tally.total.into();
        status["numberMisscheduled"] = (count(by_node) - tally.total).into();
        status["numberReady"] = tally.ready.into();
        let counts = [
            ("observedGeneration", self.set.generation()),
            ("updatedNumberScheduled", count(speakers.iter().filter(|pod| revision_of(pod) == self.hash))),
            ("numberAvailable", tally.available),
            ("numberUnavailable", desired - tally.available),
        ];
        set_counts(&mut status, counts);
        status
    }

    fn min_ready_seconds(&self) -> i64 {
        number(&self.set["spec"]["minReadySeconds"])
    }
}

fn fitting_nodes(set: &Stored, cluster: &Cluster) -> BTreeMap<Str, Fit> {
    let spec = &set["spec"]["template"]["spec"];
    let tolerations = tolerations(spec);
    let fit = |node: &Entry| {
        let is_barred = |effect: &str| {
            node["spec"]["taints"]
                .items()
                .iter()
                .any(|taint| taint["effect"] == effect && !tolerates(&tolerations, taint))
        };
        let is_named = spec["nodeName"].as_str().is_none_or(|name| name == node.name());
        let fit = if is_barred("NoSchedule") { Fit::Tolerated } else { Fit::Wanted };
        (is_named && matches_node(spec, node) && !is_barred("NoExecute")).then(|| (node.key.name.clone(), fit))
    };
    cluster.store().all(Kind::NODE).filter_map(fit).collect()
}

fn tolerations(spec: &Value) -> Value {
    let on_host = spec["hostNetwork"].is_true().then_some(("network-unavailable", "NoSchedule"));
    let toleration = |(taint, effect): (&str, &str)| {
        Value::from(map! { "key" => format!("node.kubernetes.io/{taint}"), "operator" => "Exists", "effect" => effect })
    };
    let added: Vec<_> = TOLERATED.into_iter().chain(on_host).map(toleration).collect();
    let is_replaced =
        |own: &Value| added.iter().any(|it| ["key", "operator", "effect"].iter().all(|&key| it[key] == own[key]));
    spec["tolerations"].items().iter().filter(|own| !is_replaced(own)).chain(&added).cloned().collect()
}

/// The node that a pod is on, or is meant for.
fn target_node(pod: &Stored) -> &str {
    if !pod.pod.node.is_empty() {
        return &pod.pod.node;
    }
    let required = &pod["spec"]["affinity"]["nodeAffinity"]["requiredDuringSchedulingIgnoredDuringExecution"];
    required["nodeSelectorTerms"][0]["matchFields"][0]["values"][0].text()
}
