//! The pods that have no node yet, the most important first. Equal pods form a batch, which is refused and woken as
//! one. There is no back-off: Kubernetes too takes a pod out of it as soon as it has nothing else to do.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use skeg_model::{Str, Value};

use super::Applicant;
use crate::{Key, Stored};

#[derive(Clone, Debug, Default)]
pub(super) struct Waiting {
    batches: BTreeMap<u64, Batch>,
    by_likeness: FxHashMap<Likeness, u64>,
    /// Each pod's batch and turn.
    places: FxHashMap<Key, (u64, u64)>,
    /// The batches that are worth a try, by the priority and the turn of their first pods.
    ready: BTreeMap<(Reverse<i64>, u64), u64>,
    turns: u64,
}

/// All that the scheduler reads of a pod.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Likeness {
    namespace: Str,
    /// Only where it matters, as it does for the claim of an ephemeral volume.
    uid: Option<Str>,
    controller: Option<Str>,
    labels: Value,
    spec: Value,
    nominated_node: Value,
}

#[derive(Clone, Debug)]
pub(super) struct Batch {
    pub applicant: Arc<Applicant>,
    /// Whether, when it was last refused, other pods were in its way.
    pub is_crowded_out: bool,
    likeness: Likeness,
    /// By turn.
    pods: BTreeMap<u64, Key>,
    /// The last refusal, and the turn before which every pod has been told it.
    told: (String, u64),
}

impl Likeness {
    pub(super) fn of(pod: &Stored) -> Self {
        let has_own_claim = pod["spec"]["volumes"].items().iter().any(|volume| !volume["ephemeral"].is_null());
        Self {
            namespace: pod.key.namespace.clone(),
            uid: has_own_claim.then(|| pod.uid.clone()),
            controller: pod.controller.clone(),
            labels: pod["metadata"]["labels"].clone(),
            spec: pod["spec"].clone(),
            nominated_node: pod["status"]["nominatedNodeName"].clone(),
        }
    }
}

impl Waiting {
    pub(super) fn add(&mut self, pod: &Stored, applicant: impl FnOnce() -> Applicant) {
        let (likeness, turn) = (Likeness::of(pod), self.turns);
        self.turns += 1;
        let number = *self.by_likeness.entry(likeness.clone()).or_insert(turn);
        let batch = self.batches.entry(number).or_insert_with(|| Batch {
            applicant: Arc::new(applicant()),
            is_crowded_out: false,
            likeness,
            pods: BTreeMap::new(),
            told: (String::new(), 0),
        });
        batch.pods.insert(turn, pod.key.clone());
        self.places.insert(pod.key.clone(), (number, turn));
        self.ready.insert(batch.rank(), number);
    }

    pub(super) fn remove(&mut self, pod: &Key) {
        let Some((number, turn)) = self.places.remove(pod) else { return };
        let Some(batch) = self.batches.get_mut(&number) else { return };
        let was_ready = self.ready.remove(&batch.rank()).is_some();
        batch.pods.remove(&turn);
        if batch.pods.is_empty() {
            self.by_likeness.remove(&batch.likeness);
            self.batches.remove(&number);
        } else if was_ready {
            self.ready.insert(batch.rank(), number);
        }
    }

    pub(super) fn holds(&self, pod: &Key) -> bool {
        self.places.contains_key(pod)
    }

    pub(super) fn has_ready(&self) -> bool {
        !self.ready.is_empty()
    }

    /// The pod to try. It stays first until it is removed or refused.
    pub(super) fn first(&self) -> Option<(&Key, &Arc<Applicant>)> {
        let batch = &self.batches[self.ready.values().next()?];
        Some((batch.pods.values().next()?, &batch.applicant))
    }

    /// Sets the first pod's batch aside, and returns those of its pods to which `message` is news.
    pub(super) fn refuse_first(&mut self, message: &str, is_crowded_out: bool) -> Vec<Key> {
        let Some(batch) = self.ready.pop_first().and_then(|(_, number)| self.batches.get_mut(&number)) else {
            return Vec::new();
        };
        batch.is_crowded_out = is_crowded_out;
        let (earlier, untold) = std::mem::replace(&mut batch.told, (message.to_owned(), self.turns));
        batch.pods.range(if earlier == message { untold } else { 0 }..).map(|(_, key)| key.clone()).collect()
    }

    pub(super) fn wake(&mut self, is_helped: impl Fn(&Batch) -> bool) {
        // When all are awake, as while a cluster is being loaded, there is nothing to look through.
        if self.ready.len() < self.batches.len() {
            let helped = self.batches.iter().filter(|(_, batch)| is_helped(batch));
            self.ready.extend(helped.map(|(number, batch)| (batch.rank(), *number)));
        }
    }
}

impl Batch {
    fn rank(&self) -> (Reverse<i64>, u64) {
        (Reverse(self.applicant.footprint.priority), self.pods.keys().next().copied().unwrap_or(0))
    }
}
