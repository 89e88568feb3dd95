//! Decides which symptoms to report and when, and when crashes are reason enough to give up.

use std::time::Duration;

use futures::FutureExt;
use rustc_hash::{FxHashMap, FxHashSet};
use skeg_model::{FieldPath, Str};

use super::{Feed, Message, Run, Stage};
use crate::api::{Scope, Update, uid};
use crate::diagnose::{self, Subject, Symptom};
use crate::{ApiError, Event, Fault, Problem};

/// A symptom other than a crash is reported once it has lasted this long. A claim is unbound for a moment on any day.
const GRACE: Duration = Duration::from_secs(2);
/// The kubelet restarts a container at once and then after 10 s, so a third crash comes within about 15 s.
const CRASH_LIMIT: i64 = 3;

#[derive(Default)]
pub(super) struct Evidence {
    /// A thousand pods with one fault make one report.
    reported: FxHashSet<(usize, Fault, FieldPath)>,
    in_grace: FxHashSet<Subject>,
    /// By pod and container.
    crash_counts: FxHashMap<(Str, Str), i64>,
    last_crashes: FxHashMap<usize, Problem>,
}

impl Evidence {
    pub(super) fn has_crashed(&self, node: usize) -> bool {
        self.last_crashes.contains_key(&node)
    }
}

impl Run<'_> {
    pub(super) fn follow_pods(&mut self, node: usize) {
        let target = &self.targets[node];
        for scope in diagnose::scopes(target) {
            self.watch(node, Feed::Diagnosis(scope));
        }
        let pods = self.pods.entry(target.id.namespace.clone()).or_default();
        pods.track(node, target, &self.nodes[node].live).iter().for_each(|subject| self.examine(subject, false));
    }

    pub(super) fn on_diagnosis(&mut self, node: usize, scope: &Scope, update: Result<Update, ApiError>) {
        match update {
            Ok(update) => {
                let pods = self.pods.entry(scope.namespace.clone()).or_default();
                pods.update(scope, update).iter().for_each(|subject| self.examine(subject, false));
            }
            Err(error) => (self.emit)(Event::Warning(self.targets[node].problem(Fault::Blind, error.to_string()))),
        }
    }

    pub(super) fn on_lasted(&mut self, subject: &Subject) {
        self.evidence.in_grace.remove(subject);
        self.examine(subject, true);
    }

    pub(super) fn report_all_symptoms(&mut self, node: usize) {
        let pods = self.pods.get(&self.targets[node].id.namespace);
        let subjects = pods.map(|pods| pods.subjects(uid(&self.nodes[node].live)));
        subjects.iter().flatten().for_each(|subject| self.examine(subject, true));
    }

    /// While anything else is starting, a crashing container may only be waiting for it.
    pub(super) fn give_up_on_crash_loops(&mut self) {
        if self.requests > 0 || self.looping.len() < self.active {
            return;
        }
        for node in std::mem::take(&mut self.looping) {
            let crash = self.evidence.last_crashes.remove(&node);
            self.fail(node, Vec::from_iter(crash));
        }
    }

    fn examine(&mut self, subject: &Subject, has_lasted: bool) {
        let node = subject.target;
        let (target, state) = (&self.targets[node], &self.nodes[node]);
        let Some(pods) = self.pods.get(&target.id.namespace).filter(|_| state.stage == Stage::Waiting) else { return };
        for Symptom { problem, crash } in pods.symptoms(target, uid(&state.live), subject) {
            let key = (node, problem.fault, problem.field.clone());
            if let Some(crash) = crash {
                self.count_crash(node, &problem, &crash);
                if self.evidence.reported.insert(key) {
                    self.requests += 1;
                    self.tasks.push(diagnose::with_log(self.api, problem, crash.log).map(Message::Logged).boxed());
                }
            } else if problem.fault == Fault::ImageName {
                return self.fail(node, vec![problem]);
            } else if has_lasted {
                if self.evidence.reported.insert(key) {
                    (self.emit)(Event::Warning(problem));
                }
            } else if !self.evidence.reported.contains(&key) && self.evidence.in_grace.insert(subject.clone()) {
                self.after(GRACE, Message::Lasted(subject.clone()));
            }
        }
    }

    fn count_crash(&mut self, node: usize, problem: &Problem, crash: &diagnose::Crash) {
        let known =
            self.evidence.crash_counts.insert((crash.log.pod.clone(), crash.log.container.clone()), crash.count);
        let message = format!("{}, {} times in all", problem.message, crash.count);
        self.evidence.last_crashes.insert(node, Problem { fault: Fault::CrashLoop, message, ..problem.clone() });
        // Crashes from before the run count only if it changed nothing: what it changed may be the cure.
        let counts = known.map_or(!self.has_changed, |known| crash.count > known);
        // A Job has a limit of its own, which its author chose.
        if counts && crash.count >= CRASH_LIMIT && self.targets[node].id.kind != "Job" {
            self.looping.insert(node);
        }
    }
}
