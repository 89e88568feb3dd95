//! What simulated containers do.

use std::time::Duration;

use globset::GlobMatcher;
use skeg_model::{Str, Value};

use crate::node::{Action, Effect, Outcome, Probe, Role, Run};
use crate::{Kind, Stored, Time, pods};

/// A Job counts restarts towards its `backoffLimit`, so those of its pods are followed for longer.
const JOB_RESTARTS: u32 = 100;
const KILLED: i32 = 137;
const TERMINATED: i32 = 143;

#[derive(Clone, Debug)]
pub struct Behaviour {
    /// The first pattern that matches an image says what is wrong with it. Other images work.
    pub faults: Vec<(GlobMatcher, Fault)>,
    /// From the order to start a container until it runs.
    pub start: Duration,
    /// From the stop signal, which follows a `preStop` sleep, until a container ends. With none it takes its whole
    /// grace period: the safe bound for how long old and new pods overlap.
    pub stop: Option<Duration>,
    /// How long an init container runs.
    pub init: Duration,
    /// How long the containers of a pod that is meant to end run, as a Job's do. With none they never end.
    pub job: Option<Duration>,
    /// After this many failures in a row a container stays in its back-off, since more would show nothing new.
    pub restarts: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It runs, fails every probe, is not ready even with no probe, and never finishes its work.
    NeverReady,
    /// It ends with exit code 1 as soon as it runs.
    Crashes,
    CannotPull,
}

impl Default for Behaviour {
    fn default() -> Self {
        Self {
            faults: Vec::new(),
            start: Duration::from_secs(1),
            stop: None,
            init: Duration::from_secs(1),
            job: Some(Duration::from_secs(10)),
            restarts: 5,
        }
    }
}

impl Behaviour {
    /// In `glob`, `*` matches slashes too.
    pub fn with_fault(mut self, glob: &str, fault: Fault) -> Result<Self, globset::Error> {
        self.faults.push((globset::Glob::new(glob)?.compile_matcher(), fault));
        Ok(self)
    }

    pub(super) fn respond(&self, effect: &Effect, now: Time, report: &mut dyn FnMut(Time, Run, Outcome)) {
        let pod = &effect.pod;
        match effect.action {
            Action::Prepare | Action::Resume | Action::Forewarn { .. } | Action::Release => {}
            Action::Adopt { run } => self.work(pod, run, now, &mut |time, outcome| report(time, run, outcome)),
            Action::Start { run, failures } => {
                let is_counted = pod.controller_key(Kind::JOB, "Job").is_some() && run.restarts > 0;
                if failures <= if is_counted { JOB_RESTARTS } else { self.restarts } {
                    self.start(pod, run, now + self.start, &mut |time, outcome| report(time, run, outcome));
                }
            }
            Action::Probe { run, probe, from } => report(from, run, probed(probe, self.fault(pod, run).is_none())),
            Action::Stop { run, deadline } => {
                let sleep = run.spec(pod).0["lifecycle"]["preStop"]["sleep"]["seconds"].as_int().unwrap_or(0);
                match self.stop.map(|stop| now.plus_seconds(sleep) + stop).filter(|end| *end <= deadline) {
                    Some(end) => report(end, run, exited(TERMINATED)),
                    None => report(deadline.max(now), run, exited(KILLED)),
                }
            }
        }
    }

    fn start(&self, pod: &Stored, run: Run, time: Time, report: &mut dyn FnMut(Time, Outcome)) {
        let fault = self.fault(pod, run);
        if fault == Some(Fault::CannotPull) {
            return report(time, Outcome::PullFailed { message: "the image is taken to be out of reach".into() });
        }
        report(time, Outcome::Started { image_id: Str::new() });
        match fault {
            Some(Fault::Crashes) => report(time, exited(1)),
            Some(_) => report(time, probed(Probe::Readiness, false)),
            None => self.work(pod, run, time, report),
        }
    }

    fn work(&self, pod: &Stored, run: Run, from: Time, report: &mut dyn FnMut(Time, Outcome)) {
        let lifetime = match run.spec(pod).1 {
            Role::Init => Some(self.init),
            Role::Main if matches!(pod["spec"]["restartPolicy"].text(), "Never" | "OnFailure") => self.job,
            _ => None,
        };
        if let Some(lifetime) = lifetime {
            report(from + lifetime, exited(0));
        }
    }

    /// A restored pod that could not pull its image still cannot.
    fn fault(&self, pod: &Value, run: Run) -> Option<Fault> {
        let (container, _) = run.spec(pod);
        let status = pods::container_status(pod, container);
        let was_unpulled = matches!(status["state"]["waiting"]["reason"].text(), "ErrImagePull" | "ImagePullBackOff");
        if was_unpulled && status["image"] == container["image"] {
            return Some(Fault::CannotPull);
        }
        self.faults.iter().find(|(glob, _)| glob.is_match(container["image"].text())).map(|(_, fault)| *fault)
    }
}

fn probed(probe: Probe, passes: bool) -> Outcome {
    Outcome::Probed { probe, failure: (!passes).then(|| "the image is taken never to turn ready".into()) }
}

fn exited(code: i32) -> Outcome {
    Outcome::Exited { code, reason: if code == 0 { "Completed" } else { "Error" }.into(), message: Str::new() }
}
