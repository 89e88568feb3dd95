//! Jobs. Each pod carries a finalizer until its end has been counted in the Job's status, so none is counted twice
//! or lost.

mod failure;
mod indexes;

use std::collections::BTreeSet;

use skeg_model::{Object, Value};

use self::failure::Verdict;
use self::indexes::Indexes;
use super::{count, first, number, ownership, set_counts, template};
use crate::controllers::{Controller, conditions};
use crate::queue::{Next, Queue};
use crate::{Change, Cluster, Entry, Key, Kind, Phase, Refusal, Stored, Time};

const TRACKING: &str = "batch.kubernetes.io/job-tracking";
const OWN_CONTROLLER: &str = "kubernetes.io/job-controller";
const NOT_MODELLED: [&str; 2] = ["backoffLimitPerIndex", "successPolicy"];

#[derive(Clone, Debug, Default)]
pub(crate) struct Jobs;

/// One look at a Job.
struct Pass<'a> {
    cluster: &'a mut Cluster,
    job: &'a Stored,
    status: Value,
    /// Without those that had succeeded and been counted.
    pods: Vec<Entry>,
}

impl Controller for Jobs {
    fn observe(&mut self, change: &Change, cluster: &Cluster, queue: &mut Queue) {
        ownership::observe(change, Kind::JOB, &[Kind::POD], cluster, queue);
        // A pod's own key is queued to free it from the finalizer of a Job that has gone or let it go.
        let entry = change.entry();
        if entry.key.kind == Kind::POD && entry.is_terminating && is_tracked(entry) {
            queue.push(entry.key.clone());
        } else if entry.key.kind == Kind::JOB && (entry.is_terminating || change.after().is_none()) {
            queue.extend(cluster.store().controlled_by(entry, Kind::POD).map(|pod| pod.key.clone()));
        }
    }

    fn reconcile(&mut self, key: &Key, cluster: &mut Cluster) -> Next {
        let Some(entry) = cluster.store().get(key).cloned() else { return Next::OnChange };
        if key.kind == Kind::POD {
            let job = entry.controller_key(Kind::JOB, "Job").and_then(|job| cluster.store().get(&job));
            if job.is_none_or(|job| job.is_terminating || Some(&job.uid) != entry.controller.as_ref()) {
                release(&entry, cluster);
            }
            return Next::OnChange;
        }
        if entry.is_terminating || entry["spec"]["managedBy"].as_str().is_some_and(|manager| manager != OWN_CONTROLLER)
        {
            return Next::OnChange;
        }
        if let Some(finished) = finished_at(&entry) {
            for pod in ownership::claim(&entry, Kind::POD, cluster) {
                release(&pod, cluster);
            }
            return expire(&entry, finished, cluster);
        }
        let open = cluster.store().open_pods_of(&entry).cloned().collect();
        let pods = ownership::claim_among(open, &entry, Kind::POD, cluster, |_| true);
        let mut pass = Pass { cluster, job: &entry, status: entry["status"].clone(), pods };
        let next = pass.step();
        pass.write_status();
        next
    }
}

impl Pass<'_> {
    fn step(&mut self) -> Next {
        let (spec, now) = (&self.job["spec"], self.cluster.now());
        let is_suspended = spec["suspend"].is_true();
        if is_suspended {
            conditions::set(&mut self.status, "Suspended", true, ("JobSuspended", "Job suspended"), now);
        } else if self.status["startTime"].is_null() || conditions::holds(&self.status, "Suspended") {
            self.start();
        }
        self.count_ended_pods();
        let deadline = Time::of(&self.status["startTime"]).zip(spec["activeDeadlineSeconds"].as_int());
        let deadline = deadline.filter(|_| !is_suspended).map(|(start, seconds)| start.plus_seconds(seconds));
        if failure::is_past_limit(self.job, number(&self.status["failed"]), &self.pods) {
            self.decide("FailureTarget", ("BackoffLimitExceeded", "Job has reached the specified backoff limit"));
        } else if deadline.is_some_and(|deadline| deadline <= now) {
            self.decide("FailureTarget", ("DeadlineExceeded", "Job was active longer than specified deadline"));
        } else if number(&self.status["succeeded"]) >= spec["completions"].as_int().unwrap_or(1)
            && self.active().is_empty()
        {
            self.decide("SuccessCriteriaMet", ("CompletionsReached", "Reached expected number of succeeded pods"));
        }
        if self.finish() {
            return Next::OnChange;
        }
        let succeeded = number(&self.status["succeeded"]);
        let wanted = match spec["completions"].as_int() {
            _ if is_suspended => 0,
            Some(completions) => number(&spec["parallelism"]).min(completions - succeeded),
            // In a work queue, the first success means that there is no more work to hand out.
            None if succeeded > 0 => count(self.active()),
            None => number(&spec["parallelism"]),
        };
        self.scale(wanted).or_at(deadline)
    }

    fn start(&mut self) {
        self.status["startTime"] = self.cluster.now().into();
        if conditions::holds(&self.status, "Suspended") {
            conditions::set(&mut self.status, "Suspended", false, ("JobResumed", "Job resumed"), self.cluster.now());
        }
        for field in NOT_MODELLED.into_iter().filter(|field| !self.job["spec"][*field].is_null()) {
            self.cluster.warn(self.job, "NotModelled", format_args!("spec.{field} has no effect on this cluster"));
        }
    }

    fn count_ended_pods(&mut self) {
        let mut done = Indexes::parse(self.status["completedIndexes"].text());
        let (mut succeeded, mut failed) = (number(&self.status["succeeded"]), number(&self.status["failed"]));
        let has_ended = |pod: &&Entry| pod.pod.phase.has_ended() || (pod.is_terminating && !waits_for_end(self.job));
        for pod in self.pods.clone().iter().filter(|pod| is_tracked(pod)).filter(has_ended) {
            if pod.pod.phase == Phase::Succeeded {
                succeeded += i64::from(indexes::of(pod).is_none_or(|index| done.insert(index)));
            } else {
                let verdict = failure::judge(self.job, pod);
                failed += i64::from(verdict != Verdict::Ignore);
                if let Verdict::FailJob(message) = verdict {
                    self.decide("FailureTarget", ("PodFailurePolicy", &message));
                }
            }
            release(pod, self.cluster);
        }
        set_counts(&mut self.status, [("succeeded", succeeded), ("failed", failed)]);
        if !done.is_empty() {
            self.status["completedIndexes"] = done.to_string().into();
        }
    }

    /// The first decision stands.
    fn decide(&mut self, condition: &str, why: (&str, &str)) {
        if !["FailureTarget", "SuccessCriteriaMet"].iter().any(|decided| conditions::holds(&self.status, decided)) {
            conditions::set(&mut self.status, condition, true, why, self.cluster.now());
        }
    }

    /// If the outcome is decided, stops the pods, and declares it once they have ended.
    fn finish(&mut self) -> bool {
        let outcomes = [("FailureTarget", "Failed"), ("SuccessCriteriaMet", "Complete")];
        let decided = |(target, outcome)| Some((conditions::find(&self.status, target)?.clone(), outcome));
        let Some((target, outcome)) = outcomes.into_iter().find_map(decided) else { return false };
        self.active().iter().for_each(|pod| template::delete_pod(self.job, pod, self.cluster));
        if self.pods.iter().all(|pod| pod.pod.phase.has_ended()) {
            let (why, now) = ((target["reason"].text(), target["message"].text()), self.cluster.now());
            conditions::set(&mut self.status, outcome, true, why, now);
            if outcome == "Complete" {
                self.status["completionTime"] = now.into();
                self.cluster.inform(self.job, "Completed", "Job completed");
            } else {
                self.cluster.warn(self.job, why.0, why.1);
            }
        }
        true
    }

    fn scale(&mut self, wanted: i64) -> Next {
        let mut active = self.active();
        active.sort_by_key(|pod| {
            (!pod.pod.node.is_empty(), pod.pod.phase, pod.is_ready(), std::cmp::Reverse(pod.created))
        });
        for pod in first(&active, count(&active) - wanted) {
            // Released first, so that it does not count as failed.
            release(pod, self.cluster);
            template::delete_pod(self.job, pod, self.cluster);
        }
        let holds_place = |pod: &&Entry| pod.is_active() || (waits_for_end(self.job) && !pod.pod.phase.has_ended());
        let busy: Vec<_> = self.pods.iter().filter(holds_place).cloned().collect();
        let missing = wanted - count(&busy);
        if missing <= 0 {
            return Next::OnChange;
        }
        match failure::pause_until(&self.pods, self.cluster.store().controlled_by(self.job, Kind::POD))
            .filter(|until| *until > self.cluster.now())
        {
            Some(until) => Next::At(until),
            None => self.create(missing, &busy).map_or(Next::Retry(None), |()| Next::OnChange),
        }
    }

    fn create(&mut self, missing: i64, busy: &[Entry]) -> Result<(), Refusal> {
        let mut pod: Object = template::pod(self.job, &self.job["spec"]["template"]);
        pod["metadata"].push_item("finalizers", TRACKING);
        if self.job["spec"]["completionMode"] != "Indexed" {
            return template::create_pods(self.job, &pod, missing, self.cluster);
        }
        let done = Indexes::parse(self.status["completedIndexes"].text());
        let taken: BTreeSet<_> = busy.iter().filter_map(|pod| indexes::of(pod)).collect();
        let free = done.missing_below(number(&self.job["spec"]["completions"])).filter(|index| !taken.contains(index));
        first(free, missing).try_for_each(|index| {
            template::create_pods(self.job, &indexes::assign(pod.clone(), self.job, index), 1, self.cluster)
        })
    }

    fn active(&self) -> Vec<Entry> {
        self.pods.iter().filter(|pod| pod.is_active()).cloned().collect()
    }

    fn write_status(mut self) {
        let pods = || self.cluster.store().open_pods_of(self.job);
        set_counts(&mut self.status, [("active", count(pods().filter(|pod| pod.is_active())))]);
        self.status["ready"] = count(pods().filter(|pod| pod.is_active() && pod.is_ready())).into();
        self.status["terminating"] =
            count(pods().filter(|pod| pod.is_terminating && !pod.pod.phase.has_ended())).into();
        self.cluster.set_status(&self.job.key, self.status);
    }
}

/// When a Job completed or failed.
pub(super) fn finished_at(job: &Stored) -> Option<Time> {
    let outcome = ["Complete", "Failed"].into_iter().find(|outcome| conditions::holds(&job["status"], outcome))?;
    Some(Time::of(&conditions::find(&job["status"], outcome)?["lastTransitionTime"]).unwrap_or_default())
}

fn expire(job: &Stored, finished: Time, cluster: &mut Cluster) -> Next {
    let lifetime = job["spec"]["ttlSecondsAfterFinished"].as_int().filter(|_| !cluster.settings().pauses_schedules);
    match lifetime.map(|seconds| finished.plus_seconds(seconds)) {
        Some(time) if time > cluster.now() => return Next::At(time),
        Some(_) => cluster.discard(&job.key),
        None => {}
    }
    Next::OnChange
}

/// Whether a terminating pod is neither counted nor replaced until it has ended.
fn waits_for_end(job: &Stored) -> bool {
    job["spec"]["podReplacementPolicy"] == "Failed"
}

fn is_tracked(pod: &Stored) -> bool {
    pod["metadata"]["finalizers"].items().iter().any(|finalizer| *finalizer == TRACKING)
}

fn release(pod: &Stored, cluster: &mut Cluster) {
    cluster.modify(&pod.key, |pod| pod["metadata"].remove_item("finalizers", |finalizer| *finalizer == TRACKING));
}
