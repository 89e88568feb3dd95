//! Follows the pods of workloads, to say why one is not ready.
//!
//! Pods, ReplicaSets and warnings come on separate watches, in any order. Each is filed under a key, so that an update
//! costs the same however many pods there are.

mod symptoms;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use futures::TryStreamExt;
use rustc_hash::FxHashMap;
use skeg_model::{Str, Value};
use tokio::time::timeout;

use crate::api::{Api, Filter, LogRequest, Resource, Scope, Update, is_older, is_terminating, uid};
use crate::readiness::{condition, holds};
use crate::{Problem, Target};
pub(crate) use symptoms::{Crash, Symptom, recovered, statuses};

const LOG_TIMEOUT: Duration = Duration::from_secs(5);

/// What there may be something new to say about.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Subject {
    /// The workload's position among the targets.
    pub target: usize,
    /// A pod's UID, or none for the workload itself.
    pub pod: Option<Str>,
}

/// The UID of what owns a pod, and the label by which that owner tells its revisions apart, if it does.
type Revision = (Str, Str);

/// What is known of the pods in one namespace.
#[derive(Default)]
pub(crate) struct Pods {
    workloads: FxHashMap<Str, Workload>,
    /// The target whose current revision this is.
    current: FxHashMap<Revision, usize>,
    /// Pods that are not ready, by UID. The others are of no interest.
    unready: FxHashMap<Str, Value>,
    unready_by_revision: FxHashMap<Revision, BTreeSet<Str>>,
    /// The templates of ReplicaSets, by the UID of their owner and their own.
    replica_sets: FxHashMap<Str, BTreeMap<Str, Value>>,
    /// The latest warning of each sort, by the UID of what it is about.
    warnings: FxHashMap<Str, BTreeMap<String, Warning>>,
}

struct Workload {
    target: usize,
    kind: Str,
    live: Value,
    /// The resource version at which it was first seen.
    first_version: Value,
    revision: Option<Revision>,
}

struct Warning {
    event: Value,
    /// Whether it happened while watching, and so is surely recent.
    is_witnessed: bool,
}

/// What must be read to diagnose `target`.
pub(crate) fn scopes(target: &Target) -> Vec<Scope> {
    let namespace = &target.id.namespace;
    let warnings = Scope { filter: Filter::Warnings, ..Scope::all(Resource::new("", "v1", "events"), namespace) };
    let replica_sets = Scope::all(Resource::new("apps", "v1", "replicasets"), namespace);
    [Scope::pods(namespace), warnings]
        .into_iter()
        .chain((target.id.kind == "Deployment").then_some(replica_sets))
        .collect()
}

/// Adds the last lines of the container that crashed.
pub(crate) async fn with_log(api: &Api, problem: Problem, request: LogRequest) -> Problem {
    let mut log = Vec::new();
    // The container may have been restarted since its status was written, which moves its log.
    for previous in [request.previous, !request.previous] {
        let lines = api.log(&LogRequest { previous, ..request.clone() }).try_collect::<Vec<_>>();
        match timeout(LOG_TIMEOUT, lines).await {
            Ok(Ok(lines))
                if lines.first().is_some_and(|line| !line.starts_with("unable to retrieve container logs")) =>
            {
                return Problem { log: lines, ..problem };
            }
            Ok(Err(error)) if error.code() == Some(403) => log = vec![format!("(the log cannot be read: {error})")],
            Ok(_) => {}
            Err(_) => break,
        }
    }
    Problem { log, ..problem }
}

impl Pods {
    /// Takes the latest state of a workload.
    pub(crate) fn track(&mut self, position: usize, target: &Target, live: &Value) -> Vec<Subject> {
        let workload = self.workloads.entry(uid(live).into()).or_insert_with(|| Workload {
            target: position,
            kind: target.id.kind.clone(),
            live: Value::Null,
            first_version: live["metadata"]["resourceVersion"].clone(),
            revision: None,
        });
        workload.live = live.clone();
        let mut subjects = self.revise(uid(live));
        subjects.push(Subject { target: position, pod: None });
        subjects
    }

    /// Takes an update from one of the [`scopes`].
    pub(crate) fn update(&mut self, scope: &Scope, update: Update) -> Vec<Subject> {
        let plural = scope.resource.plural.as_str();
        let (objects, exists, is_witnessed) = match update {
            Update::Listed(objects, _) => (objects, true, false),
            Update::Changed(object) => (vec![object], true, true),
            Update::Deleted(object) => (vec![object], false, true),
        };
        if plural == "pods" && !is_witnessed {
            self.unready.clear();
            self.unready_by_revision.clear();
        }
        let mut subjects = Vec::new();
        for object in objects {
            match plural {
                "pods" => subjects.extend(self.put_pod(object, exists)),
                "replicasets" => subjects.extend(self.put_replica_set(&object, exists)),
                _ if exists => subjects.extend(self.put_warning(Warning { event: object, is_witnessed })),
                _ => {}
            }
        }
        subjects
    }

    /// What is wrong now with `subject`, which belongs to `target`, whose live object has the UID `owner`.
    pub(crate) fn symptoms(&self, target: &Target, owner: &str, subject: &Subject) -> Vec<Symptom> {
        let warnings = |uid: &str| self.warnings.get(uid).into_iter().flat_map(BTreeMap::values);
        if let Some(pod) = &subject.pod {
            let current = self.unready.get(pod).filter(|pod| self.current.contains_key(&revision_of(pod)));
            let events = warnings(pod).map(|warning| &warning.event);
            return current.map(|pod| symptoms::of_pod(target, pod, events)).unwrap_or_default();
        }
        let Some(Workload { live, first_version, .. }) = self.workloads.get(owner) else { return Vec::new() };
        let refused = holds(live, "ReplicaFailure").then(|| condition(live, "ReplicaFailure")).or_else(|| {
            let is_recent = |warning: &&Warning| {
                warning.is_witnessed || !is_older(&warning.event["involvedObject"]["resourceVersion"], first_version)
            };
            warnings(owner)
                .filter(is_recent)
                .map(|warning| &warning.event)
                .find(|event| event["reason"] == "FailedCreate")
        });
        refused.map(|refusal| symptoms::cannot_create(target, refusal["message"].text())).into_iter().collect()
    }

    /// The workload with the UID `owner`, and each of its current pods that is not ready.
    pub(crate) fn subjects(&self, owner: &str) -> Vec<Subject> {
        let Some(&Workload { target, ref revision, .. }) = self.workloads.get(owner) else { return Vec::new() };
        let pods = revision.iter().filter_map(|revision| self.unready_by_revision.get(revision)).flatten();
        pods.cloned().map(Some).chain([None]).map(|pod| Subject { target, pod }).collect()
    }

    fn put_pod(&mut self, mut pod: Value, exists: bool) -> Option<Subject> {
        let key = Str::from(uid(&pod));
        if let Some(before) = self.unready.remove(&key) {
            self.unready_by_revision.entry(revision_of(&before)).or_default().remove(&key);
        }
        if !exists || is_terminating(&pod) || holds(&pod, "Ready") || pod["status"]["phase"] == "Succeeded" {
            return None;
        }
        pod["metadata"].remove("managedFields");
        self.unready_by_revision.entry(revision_of(&pod)).or_default().insert(key.clone());
        self.unready.insert(key.clone(), pod);
        self.pod_subject(&key)
    }

    fn put_replica_set(&mut self, replica_set: &Value, exists: bool) -> Vec<Subject> {
        let owner = controller(replica_set)["uid"].text();
        let siblings = self.replica_sets.entry(owner.into()).or_default();
        if exists {
            siblings.insert(uid(replica_set).into(), template(replica_set));
        } else {
            siblings.remove(uid(replica_set));
        }
        self.revise(owner)
    }

    fn put_warning(&mut self, warning: Warning) -> Option<Subject> {
        let event = &warning.event;
        let about = Str::from(event["involvedObject"]["uid"].text());
        let first_word = event["message"].text().split(' ').next().unwrap_or_default();
        let sort = format!("{} {} {first_word}", event["reason"], event["involvedObject"]["fieldPath"]);
        self.warnings.entry(about.clone()).or_default().insert(sort, warning);
        let workload = self.workloads.get(&about).map(|workload| Subject { target: workload.target, pod: None });
        self.pod_subject(&about).or(workload)
    }

    fn pod_subject(&self, pod: &Str) -> Option<Subject> {
        let target = *self.current.get(&revision_of(self.unready.get(pod)?))?;
        Some(Subject { target, pod: Some(pod.clone()) })
    }

    /// Works out a workload's current revision. Only if that has changed are its pods looked at again.
    fn revise(&mut self, owner: &str) -> Vec<Subject> {
        let Some(workload) = self.workloads.get_mut(owner) else { return Vec::new() };
        let (live, own) = (&workload.live, |label: &str| (owner.into(), label.into()));
        let revision = match workload.kind.as_str() {
            // As its controller does. The revision annotation lags behind while `Recreate` stops the old pods.
            "Deployment" => {
                let wanted = template(live);
                let mut candidates = self.replica_sets.get(owner).into_iter().flatten();
                candidates.find(|(_, template)| **template == wanted).map(|(uid, _)| (uid.clone(), Str::new()))
            }
            "StatefulSet" => (live["status"]["observedGeneration"] == live["metadata"]["generation"])
                .then(|| own(live["status"]["updateRevision"].text())),
            "DaemonSet" => Some(own(live["metadata"]["annotations"][skeg_model::TEMPLATE_GENERATION].text())),
            _ => Some(own("")),
        };
        if revision == workload.revision {
            return Vec::new();
        }
        if let Some(former) = std::mem::replace(&mut workload.revision, revision.clone()) {
            self.current.remove(&former);
        }
        self.current.extend(revision.map(|revision| (revision, workload.target)));
        self.subjects(owner)
    }
}

/// The reference to the owner that manages `object`, or null.
pub(crate) fn controller(object: &Value) -> &Value {
    let owners = object["metadata"]["ownerReferences"].items();
    owners.iter().find(|owner| owner["controller"].is_true()).unwrap_or(&Value::Null)
}

fn revision_of(pod: &Value) -> Revision {
    let (owner, labels) = (controller(pod), &pod["metadata"]["labels"]);
    let label = match owner["kind"].text() {
        "StatefulSet" => labels["controller-revision-hash"].text(),
        "DaemonSet" => labels["pod-template-generation"].text(),
        _ => "",
    };
    (owner["uid"].as_str().unwrap_or(uid(pod)).into(), label.into())
}

fn template(owner: &Value) -> Value {
    let mut template = owner["spec"]["template"].clone();
    template["metadata"]["labels"].remove("pod-template-hash");
    template
}
