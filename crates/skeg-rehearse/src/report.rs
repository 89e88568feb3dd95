//! What a rehearsal found. Times count from the start of the deploy.

use std::collections::BTreeMap;
use std::time::Duration;

use skeg_deploy::Problem;
use skeg_engine::resources::Resources;
use skeg_model::{FieldPath, ObjectId, Str};

#[derive(Clone, Debug, Default)]
pub struct Report {
    /// In the order of the manifests.
    pub workloads: Vec<Workload>,
    /// Objects that the cluster would refuse, or that cannot be sent to it.
    pub refusals: Vec<Problem>,
    /// Pods of others that would be preempted to make room.
    pub preempted: Vec<ObjectId>,
    /// The nodes on which something happens.
    pub nodes: Vec<NodeFill>,
    /// What the rehearsal assumed or left out, beyond the verdicts' own reasons.
    pub notes: Vec<String>,
    /// How many ways of breaking ties were tried.
    pub trials: usize,
}

#[derive(Clone, Debug)]
pub struct Workload {
    /// Its position among the manifests.
    pub manifest: usize,
    pub id: ObjectId,
    /// This run creates it or changes its spec.
    pub is_changed: bool,
    /// The deploy never gets to it, so its outcome is that of what it waits for.
    pub is_blocked: bool,
    /// It took part, so its course means something.
    pub is_rehearsed: bool,
    pub outcome: Outcome,
    pub course: Course,
    /// Why it does not simply complete, the main cause first.
    pub causes: Vec<Cause>,
    /// Completes "whether it finishes depends on ...".
    pub depends_on: Option<String>,
    pub remedy: Option<Remedy>,
}

/// From the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Completes,
    Unknown,
    MayStall,
    Stalls,
}

/// How one rollout of one workload went.
#[derive(Clone, Debug, Default)]
pub struct Course {
    /// Pods of the new revision that exist at the end.
    pub updated: usize,
    /// Ready pods at the start, at the end, and at the worst moment.
    pub available_before: usize,
    pub available: usize,
    pub min_available: usize,
    /// The most pods on nodes at once, terminating ones included.
    pub max_alive: usize,
    /// For how long a workload that was up had no ready pod, not counting an outage that never ends.
    pub outage: Duration,
    /// The most that its pods requested at once, beyond what they did at the start.
    pub peak_extra: Resources,
    /// Until the last change to its pods.
    pub duration: Duration,
    pub pods: Vec<PodSpan>,
}

/// The life of one pod. A stage that it had reached before the deploy is at zero.
#[derive(Clone, Debug, Default)]
pub struct PodSpan {
    pub name: Str,
    /// Empty if it was never placed.
    pub node: Str,
    /// Of the revision that the deploy asks for.
    pub is_new: bool,
    pub created: Duration,
    pub placed: Option<Duration>,
    pub ready: Option<Duration>,
    /// When it was told to stop, finished, or lost its node.
    pub stopping: Option<Duration>,
    pub gone: Option<Duration>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cause {
    /// In the workload's manifest; empty for the whole of it.
    pub field: FieldPath,
    pub message: String,
}

/// A change with which the rollout was rehearsed again, and completed every time.
#[derive(Clone, Debug)]
pub struct Remedy {
    /// Such as "`maxUnavailable: 1`".
    pub change: String,
    /// The change and what it costs, as a sentence.
    pub text: String,
}

#[derive(Clone, Debug)]
pub struct NodeFill {
    pub name: Str,
    pub resources: BTreeMap<Str, Fill>,
}

/// Thousandths of a resource's unit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fill {
    pub allocatable: i64,
    pub before: i64,
    pub peak: i64,
    pub after: i64,
}

impl Report {
    /// Makes `unknown` each verdict for which there is a cause of doubt, and those that only followed from it.
    pub fn doubt(&mut self, cause: impl Fn(&Workload) -> Option<Cause>) {
        for workload in self.workloads.iter_mut().filter(|it| !it.is_blocked) {
            if let Some(cause) = cause(workload) {
                (workload.outcome, workload.depends_on, workload.remedy) = (Outcome::Unknown, None, None);
                workload.causes.insert(0, cause);
            }
        }
        let worst = self.workloads.iter().filter(|it| !it.is_blocked).map(|it| it.outcome).max();
        for workload in self.workloads.iter_mut().filter(|it| it.is_blocked) {
            workload.outcome = workload.outcome.min(worst.unwrap_or(Outcome::Unknown).max(Outcome::Unknown));
        }
    }

    /// Lists a workload that could not take part.
    pub fn add_unrehearsed(&mut self, manifest: usize, id: ObjectId, cause: Option<Cause>) {
        self.workloads.push(Workload {
            manifest,
            id,
            is_changed: true,
            is_blocked: false,
            is_rehearsed: false,
            outcome: Outcome::Unknown,
            course: Course::default(),
            causes: Vec::from_iter(cause),
            depends_on: None,
            remedy: None,
        });
    }

    /// For a rehearsal of a part of a bundle: `positions` are those of its manifests in the whole.
    pub fn renumber(&mut self, positions: &[usize]) {
        let refused = self.refusals.iter_mut().flat_map(|it| it.related.iter_mut().chain([&mut it.manifest]));
        for position in self.workloads.iter_mut().map(|workload| &mut workload.manifest).chain(refused) {
            *position = positions[*position];
        }
    }
}

impl Outcome {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Completes => "completes",
            Self::Unknown => "unknown",
            Self::MayStall => "may-stall",
            Self::Stalls => "stalls",
        }
    }
}

impl Workload {
    /// All the causes in one text.
    pub fn reason(&self) -> Option<String> {
        let messages: Vec<_> = self.causes.iter().map(|cause| cause.message.as_str()).collect();
        (!messages.is_empty()).then(|| messages.join("; "))
    }
}

/// "40 s", "3 min": as exact as a rehearsal's times deserve.
pub fn roughly(duration: Duration) -> String {
    match duration.as_millis().div_ceil(1000) {
        seconds @ ..120 => format!("{seconds} s"),
        seconds @ ..7200 => format!("{} min", (seconds + 30) / 60),
        seconds => format!("{} h", (seconds + 1800) / 3600),
    }
}
