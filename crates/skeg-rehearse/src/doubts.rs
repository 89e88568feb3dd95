//! What lies outside the simulation, and so lowers a verdict. It is named, never guessed.

use skeg_deploy::{Fault, Problem};
use skeg_engine::{Cluster, Entry, Key, Kind};
use skeg_model::admit::{Cause as Violated, admit};
use skeg_model::schema::{KUBERNETES_VERSION, Resource};
use skeg_model::{Located, Object, Quantity, Selector, Value, path, references};

use crate::stage::Stage;
use crate::trial::{Attempt, Trial};
use crate::{Cause, Options};

/// Any pod's fate can hang on these, whether or not it names them.
const AMBIENT_KINDS: [&str; 5] = ["LimitRange", "Namespace", "Node", "Pod", "ResourceQuota"];
/// The scheduler's reasons that another node could remove.
const LACK_OF_ROOM: [&str; 7] = [
    "Insufficient",
    "Too many pods",
    "anti-affinity",
    "free ports",
    "topology spread",
    "node affinity/selector",
    "volume count",
];

pub(crate) struct Doubts<'a> {
    stage: &'a Stage,
    /// As it is after the deploy, and so with the bundle's own webhooks and kinds.
    cluster: &'a Cluster,
    /// As it was before the deploy.
    settled: &'a Cluster,
    undrained: Vec<&'a Key>,
    is_fixed: bool,
}

impl<'a> Doubts<'a> {
    pub(crate) fn new(stage: &'a Stage, trial: &'a Trial, options: &Options) -> Self {
        let undrained = trial.after.undrained().collect();
        Self {
            stage,
            cluster: &trial.after.engine.cluster,
            settled: &trial.before.engine.cluster,
            undrained,
            is_fixed: options.is_fixed,
        }
    }

    /// Why neither `completes` nor `stalls` can be claimed.
    pub(crate) fn unknowns(&self, object: &Object, attempt: &Attempt) -> Vec<Cause> {
        let makes_pods = !attempt.completes || attempt.course.pods.iter().any(|pod| pod.is_new);
        let Some(pod) = Located::pod(object).filter(|_| makes_pods && (attempt.is_changed || !attempt.completes))
        else {
            return Vec::new();
        };
        let spec = pod.field("spec");
        let mut causes = Vec::new();
        let mut add = |field, message| causes.push(Cause { field, message });
        let scheduler = spec.field("schedulerName");
        if let Some(name) = scheduler.value.as_str().filter(|name| !["", "default-scheduler"].contains(name)) {
            add(
                scheduler.path.clone(),
                format!("its pods are placed by the scheduler `{name}`, which skeg does not model"),
            );
        }
        if let Some(name) = object["spec"]["managedBy"].as_str().filter(|name| *name != "kubernetes.io/job-controller")
        {
            add(path!["spec", "managedBy"], format!("it is run by `{name}`, which skeg does not model"));
        }
        if !spec.value["resourceClaims"].items().is_empty() {
            add(spec.path.child("resourceClaims"), "skeg does not model dynamic resource claims".to_owned());
        }
        for violation in Resource::of(object).into_iter().flat_map(|resource| admit(object, resource).violations) {
            if violation.cause == Violated::UnknownField && violation.field.starts_with(&path!["spec"]) {
                let message = format!(
                    "`{}` is newer than the Kubernetes that skeg models, {KUBERNETES_VERSION}",
                    violation.field
                );
                add(violation.field, message);
            }
        }
        if let Some(name) = self.pod_webhooks("MutatingWebhookConfiguration", Some(object)).first() {
            add(path![], format!("the webhook `{name}` may change its pods, in ways that skeg cannot know"));
        }
        let own = [object.kind(), "ReplicaSet", "MutatingWebhookConfiguration"];
        let has_claims = !object["spec"]["volumeClaimTemplates"].is_null()
            || !spec.all("volumes.*.persistentVolumeClaim").is_empty();
        let storage = ["PersistentVolume", "PersistentVolumeClaim", "StorageClass"].into_iter().filter(|_| has_claims);
        let unread: Vec<_> =
            AMBIENT_KINDS.into_iter().chain(own).chain(storage).filter(|it| self.stage.unread.contains(*it)).collect();
        if !unread.is_empty() {
            add(path![], format!("skeg may not read every {}", unread.join(", ")));
        }
        let has_unseen_volumes =
            self.stage.undumped.contains("PersistentVolume") && !self.stage.undumped.contains("PersistentVolumeClaim");
        if has_claims && has_unseen_volumes {
            add(path![], "the cluster file has claims but no volumes, which say where a pod can run".to_owned());
        }
        if let Some(quota) = self.undercounted_quota(object) {
            add(path![], format!("{} counts pods that the cluster file lacks", quota.id()));
        }
        for reference in references::of(object).into_iter().filter(|_| !attempt.completes) {
            let id = &reference.target;
            let is_unseen = self.stage.unread.contains(&id.kind) || self.stage.undumped.contains(&id.kind);
            let is_blamed =
                attempt.problems.iter().any(|problem| problem.message.contains(&format!("\"{}\"", id.name)));
            if is_unseen && is_blamed {
                add(reference.field, format!("it needs {id}, and skeg was shown no objects of that kind"));
            }
        }
        causes
    }

    /// Who could yet remove every cause of a stall.
    pub(crate) fn outside_help(&self, object: &Object, attempt: &Attempt) -> Option<String> {
        if ran_out_of_time(attempt) {
            return Some("whether its containers finish within `activeDeadlineSeconds`".to_owned());
        }
        let helpers: Option<Vec<_>> = attempt.problems.iter().map(|problem| self.helper(object, problem)).collect();
        helpers?.into_iter().next()
    }

    /// A gate waits for a controller that is not part of Kubernetes.
    pub(crate) fn gate(object: &Object) -> Option<Cause> {
        let spec = Located::pod(object)?.field("spec");
        let gates = ["schedulingGates", "readinessGates"].map(|field| spec.field(field));
        let gate = gates.into_iter().find(|gates| !gates.value.items().is_empty())?;
        Some(Cause {
            field: gate.path,
            message: "its pods wait at a gate that Kubernetes itself never opens".to_owned(),
        })
    }

    pub(crate) fn notes(&self) -> Vec<String> {
        let objects = || self.stage.manifests.iter().map(|manifest| &manifest.object);
        let mut notes = Vec::new();
        if self.stage.lacks_environment {
            notes.push(
                "the snapshot has no commands, arguments or literal environment values, so a workload that sets any is rehearsed as changed"
                    .to_owned(),
            );
        }
        if objects().any(|object| object.is("batch", "CronJob")) {
            notes.push("the Jobs of a CronJob start after the deploy, and are not rehearsed".to_owned());
        }
        if self.stage.undumped.contains("Pod") {
            notes.push("the cluster file has no pods, so its nodes hold only those of its own workloads".to_owned());
        }
        notes.extend(objects().filter_map(|object| self.shared_claim(object)));
        let judges = self.pod_webhooks("ValidatingWebhookConfiguration", None);
        if !judges.is_empty() {
            notes.push(format!("these webhooks are taken to allow the pods: {}", judges.join(", ")));
        }
        if let Some(first) = self.undrained.first() {
            let (count, pod) = (self.undrained.len(), format!("{}/{}", first.namespace, first.name));
            notes.push(format!(
                "the drain never ends: a disruption budget forbids {count} of its evictions, that of {pod} first"
            ));
        }
        notes
    }

    /// A quota of which the real server reported more in use than the pods at hand add up to.
    fn undercounted_quota(&self, object: &Object) -> Option<&'a Entry> {
        let reported = self.stage.simulation.engine.cluster.store();
        let is_undercounted = |quota: &&Entry| {
            let Some(counted) = self.settled.store().get(&quota.key) else { return false };
            let is_of_pods = |name: &str| {
                matches!(name, "pods" | "count/pods" | "cpu" | "memory")
                    || (name.starts_with("requests.") && name != "requests.storage")
                    || name.starts_with("limits.")
            };
            let mut used = quota["status"]["used"].entries().iter().filter(|(name, _)| is_of_pods(name));
            used.any(|(name, amount)| Quantity::of(amount) > Quantity::of(&counted["status"]["used"][name.as_str()]))
        };
        reported
            .in_namespace(Kind::QUOTA, &object.namespace().into())
            .filter(|_| self.stage.is_dump)
            .find(is_undercounted)
    }

    /// Replicas that could spread out are held to one node, even where that lets the rollout finish.
    fn shared_claim(&self, object: &Object) -> Option<String> {
        let replicas = object["spec"]["replicas"].as_int().filter(|replicas| *replicas > 1)?;
        let claims = references::of_pods(object).into_iter().map(|reference| reference.target);
        let mut live = claims
            .filter(|id| id.kind == "PersistentVolumeClaim")
            .filter_map(|id| self.cluster.store().get(&Key::new(Kind::CLAIM, id.namespace, id.name)));
        let claim = live.find(|claim| claim["spec"]["accessModes"].items() == [Value::from("ReadWriteOnce")])?;
        let (workload, claim) = (object.id(), claim.name());
        Some(format!(
            "the {replicas} replicas of {workload} share the ReadWriteOnce claim `{claim}`, so they can only run on one node"
        ))
    }

    fn helper(&self, object: &Object, problem: &Problem) -> Option<String> {
        let says = |phrase: &str| problem.message.contains(phrase);
        match problem.fault {
            Fault::MissingConfig | Fault::Mount if !says("Multi-Attach") => self.supplier(object),
            Fault::Unschedulable
                if !self.is_fixed && object.kind() != "DaemonSet" && LACK_OF_ROOM.into_iter().any(says) =>
            {
                let is_in_cloud =
                    self.cluster.store().all(Kind::NODE).any(|node| !node["spec"]["providerID"].is_null());
                is_in_cloud.then(|| {
                    "an autoscaler adding a node; `fixed-cluster = true` in skeg.toml says that there is none"
                        .to_owned()
                })
            }
            _ => None,
        }
    }

    /// Something that runs code of its own, and so may create a Secret or a ConfigMap.
    fn supplier(&self, object: &Object) -> Option<String> {
        let is_other = |job: &&Entry| job.id() != object.id() && job["status"]["completionTime"].is_null();
        let will_run = |job: &Object| {
            let key = Key::new(Kind::JOB, job.namespace(), job.name());
            let [before, after] = [self.settled, self.cluster].map(|cluster| cluster.store().get(&key));
            let is_same = |(before, after): (&Entry, &Entry)| before["metadata"]["uid"] == after["metadata"]["uid"];
            !before.filter(|it| !it["status"]["completionTime"].is_null()).zip(after).is_some_and(is_same)
        };
        let jobs = self.stage.manifests.iter().map(|it| &it.object).filter(|it| it.is("batch", "Job"));
        let in_bundle = jobs.into_iter().find(|it| it.id() != object.id() && will_run(it));
        let running = || {
            self.cluster.store().in_namespace(Kind::JOB, &object.namespace().into()).find(is_other).map(|job| job.id())
        };
        let job = in_bundle.map(Object::id).or_else(running).map(|job| format!("{job} creating what is missing"));
        let is_custom = |object: &&Object| Resource::versions(object.group(), object.kind()).is_empty();
        let ordered = self.stage.manifests.iter().map(|it| &it.object).find(is_custom).map(Object::group);
        let served =
            || self.cluster.kinds().iter().find(|(kind, info)| kind.is_custom() && info.group != "metrics.k8s.io");
        let group = ordered.or_else(|| served().map(|(_, info)| info.group.as_str()));
        job.or(group.map(|group| format!("an operator, such as that of {group}, creating what is missing")))
    }

    /// The names of the webhooks that see new pods: those of `workload`, if one is given.
    fn pod_webhooks(&self, configuration: &str, workload: Option<&Object>) -> Vec<&'a str> {
        let has = |list: &Value, wanted: &[&str]| {
            list.items().iter().any(|item| *item == "*" || wanted.contains(&item.text()))
        };
        let sees_pods = |rule: &Value| {
            has(&rule["operations"], &["CREATE"])
                && has(&rule["apiGroups"], &[""])
                && has(&rule["resources"], &["pods", "*/*"])
        };
        let selects = |selector: &Value, labels: &Value| Selector::parse(selector).is_none_or(|it| it.matches(labels));
        let sees = |webhook: &Value, workload: &Object| {
            let namespace = self.cluster.store().get(&Key::global(Kind::NAMESPACE, workload.namespace()));
            let labels = &workload.at(&workload.pod_template_path().unwrap_or_default())["metadata"]["labels"];
            namespace.is_none_or(|it| selects(&webhook["namespaceSelector"], it.labels()))
                && selects(&webhook["objectSelector"], labels)
        };
        let kind = self.cluster.kinds().find("admissionregistration.k8s.io", configuration);
        let webhooks =
            kind.into_iter().flat_map(|kind| self.cluster.store().all(kind)).flat_map(|it| it["webhooks"].items());
        let matching = webhooks.filter(|it| {
            it["rules"].items().iter().any(sees_pods) && workload.is_none_or(|workload| sees(it, workload))
        });
        matching.map(|webhook| webhook["name"].text()).collect()
    }
}

/// Its pods ran, and met a deadline. How long their work takes is only a guess.
fn ran_out_of_time(attempt: &Attempt) -> bool {
    let mut said = attempt.problems.iter().map(|problem| &problem.message).chain([&attempt.progress]);
    attempt.course.pods.iter().any(|pod| pod.ready.is_some()) && said.any(|it| it.contains("specified deadline"))
}
