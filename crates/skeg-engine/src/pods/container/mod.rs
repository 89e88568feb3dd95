//! One container: starting it, judging its probes, and restarting it.

mod takeover;

use std::time::Duration;

use skeg_model::{Str, Value};

use super::worker::grace_seconds;
use super::{Step, config};
use crate::Time;
use crate::node::{Action, Outcome, Probe, Role, Run};
use crate::stored::shared;

const FIRST_BACK_OFF: Duration = Duration::from_secs(10);
const LONGEST_BACK_OFF: Duration = Duration::from_mins(5);
/// A container that has run this long is forgiven its earlier failures.
const HEALTHY_RUN: Duration = Duration::from_mins(10);
const CREATING: &str = "ContainerCreating";

#[derive(Clone, Debug)]
pub(super) struct Container {
    pub run: Run,
    pub role: Role,
    pub state: State,
    pub last_exit: Option<Exit>,
    /// The reason and message of what keeps it waiting, if anything is wrong.
    pub trouble: Option<(Str, Str)>,
    pub image: Str,
    /// Empty until it has run on a real node.
    pub image_id: Str,
    /// It is starting, and its process already runs.
    pub is_greeting: bool,
    failures: u32,
}

#[derive(Clone, Debug)]
pub(super) enum State {
    Waiting { until: Time },
    Starting,
    Running(Running),
    Ended(Exit),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Running {
    pub since: Time,
    has_started: bool,
    is_ready: bool,
    is_forewarned: bool,
    /// By probe: whether it passes, and since when.
    results: [Option<(bool, Time)>; 3],
    deadline: Option<Time>,
}

#[derive(Clone, Debug)]
pub(super) struct Exit {
    pub code: i64,
    pub reason: Str,
    pub message: Str,
    pub started: Time,
    pub finished: Time,
}

impl Container {
    pub(super) fn new(position: usize, spec: &Value, role: Role) -> Self {
        Self {
            run: Run { container: position, restarts: 0 },
            role,
            state: State::Waiting { until: Time::default() },
            last_exit: None,
            trouble: None,
            image: shared(&spec["image"]),
            image_id: Str::new(),
            is_greeting: false,
            failures: 0,
        }
    }

    pub(super) fn has_process(&self) -> bool {
        self.is_greeting || matches!(self.state, State::Running(_))
    }

    pub(super) fn has_run(&self) -> bool {
        self.last_exit.is_some() || matches!(self.state, State::Running(_) | State::Ended(_))
    }

    pub(super) fn has_started(&self) -> bool {
        matches!(&self.state, State::Running(running) if running.has_started)
    }

    pub(super) fn is_ready(&self) -> bool {
        match &self.state {
            _ if self.role == Role::Init => self.has_succeeded(),
            State::Running(running) => running.has_started && running.is_ready,
            _ => false,
        }
    }

    pub(super) fn has_succeeded(&self) -> bool {
        matches!(self.state, State::Ended(Exit { code: 0, .. }))
    }

    pub(super) fn lets_next_start(&self) -> bool {
        match self.role {
            Role::Init => self.has_succeeded(),
            Role::Sidecar => self.has_started(),
            Role::Main => true,
        }
    }

    /// It has ended, and the restart policy leaves it so.
    pub(super) fn is_finished(&self, pod: &Value) -> bool {
        matches!(self.state, State::Ended(_))
            && match (self.role, pod["spec"]["restartPolicy"].text()) {
                (Role::Sidecar, _) => false,
                (_, "Never") => true,
                (Role::Init, _) | (_, "OnFailure") => self.has_succeeded(),
                (Role::Main, _) => false,
            }
    }

    pub(super) fn hear(&mut self, outcome: Outcome, step: &mut Step) {
        let (pod, now) = (step.pod, step.now);
        let (spec, _) = self.run.spec(pod);
        self.is_greeting = outcome == Outcome::Greeting && matches!(self.state, State::Starting);
        match (outcome, &mut self.state) {
            (Outcome::PullFailed { message }, State::Starting) => {
                let image = &self.image;
                step.warn(self.run, "Failed", format_args!("Failed to pull image \"{image}\": {message}"));
                let message = format!("Back-off pulling image \"{image}\": ErrImagePull: {message}");
                self.trouble = Some(("ImagePullBackOff".into(), message.into()));
                self.failures += 1;
                self.state = State::Waiting { until: now + back_off(self.failures) };
            }
            (Outcome::Pulling { progress }, State::Starting) => {
                let pulling = format!("Pulling image \"{}\"", self.image);
                if self.trouble.as_ref().is_none_or(|(reason, _)| reason != CREATING) {
                    step.inform(self.run, "Pulling", &pulling);
                }
                self.trouble = Some((CREATING.into(), format!("{pulling}: {progress}").into()));
            }
            (Outcome::Refused { reason, message }, State::Starting) => {
                step.warn(self.run, "Failed", format_args!("Error: {message}"));
                self.trouble = Some((reason.into(), message));
                self.state = State::Waiting { until: now + FIRST_BACK_OFF };
            }
            (Outcome::Started { image_id }, State::Starting) => {
                self.image_id = image_id;
                step.inform(self.run, "Started", format_args!("Started container {}", spec["name"].text()));
                let is_ready = spec[Probe::Readiness.field()].is_null();
                self.state = State::Running(Running { since: now, is_ready, ..Running::default() });
                self.trouble = None;
                self.order_probe(Probe::Startup, now, step);
            }
            (Outcome::Probed { probe, failure }, State::Running(running)) => {
                let result = &mut running.results[probe as usize];
                *result = result.filter(|(passed, _)| *passed == failure.is_none()).or(Some((failure.is_none(), now)));
                if let Some(failure) = failure.filter(|_| !spec[probe.field()].is_null()) {
                    step.warn(self.run, "Unhealthy", format_args!("{probe:?} probe failed: {failure}"));
                }
            }
            (Outcome::Exited { code, reason, message }, state @ (State::Starting | State::Running(_))) => {
                let started = if let State::Running(running) = state { running.since } else { now };
                let failure = (reason == "StartError").then(|| format!("Error: {message}"));
                *state = State::Ended(Exit { code: code.into(), reason, message, started, finished: now });
                self.trouble = None;
                if let Some(failure) = failure {
                    step.warn(self.run, "Failed", failure);
                }
            }
            _ => {}
        }
    }

    pub(super) fn keep_running(&mut self, step: &mut Step) {
        let pod = step.pod;
        let (spec, _) = self.run.spec(pod);
        if spec["image"] != self.image.as_str() && !self.is_finished(pod) {
            self.failures = 0;
            match self.state {
                State::Running(_) => return self.stop(step.now.plus_seconds(grace_seconds(pod)), step),
                State::Ended(_) => {}
                _ => self.state = State::Waiting { until: step.now },
            }
        }
        if let State::Ended(exit) = &self.state
            && !self.is_finished(pod)
        {
            self.back_off(exit.clone(), step);
        }
        match self.state {
            State::Waiting { until } if step.has_reached(until) => self.start(spec, step),
            State::Running(_) => self.judge_probes(spec, step),
            _ => {}
        }
    }

    pub(super) fn stop(&mut self, deadline: Time, step: &mut Step) {
        if let State::Running(running) = &mut self.state
            && running.deadline.is_none_or(|earlier| deadline < earlier)
        {
            if running.deadline.replace(deadline).is_none() && step.pod.is_terminating {
                let (spec, _) = self.run.spec(step.pod);
                step.inform(self.run, "Killing", format_args!("Stopping container {}", spec["name"].text()));
            }
            step.order(Action::Stop { run: self.run, deadline });
        }
    }

    pub(super) fn forewarn(&mut self, step: &mut Step) {
        if let State::Running(running) = &mut self.state
            && !std::mem::replace(&mut running.is_forewarned, true)
        {
            step.order(Action::Forewarn { run: self.run });
        }
    }

    pub(super) fn judge_readiness(&mut self, step: &mut Step) {
        let (spec, _) = self.run.spec(step.pod);
        if let State::Running(running) = &mut self.state
            && running.results[Probe::Readiness as usize].is_some_and(|(passes, _)| passes != running.is_ready)
            && let Some(passes) = running.verdict(Probe::Readiness, spec, step)
        {
            running.is_ready = passes;
        }
    }

    fn start(&mut self, spec: &Value, step: &mut Step) {
        self.image = shared(&spec["image"]);
        if let Some(obstacle) = config::for_environment(step.pod, spec, step.cluster.store()) {
            step.warn(self.run, "Failed", format_args!("Error: {}", obstacle.message));
            self.trouble = Some(("CreateContainerConfigError".into(), obstacle.message.into()));
            return step.awaited.push(obstacle.object);
        }
        // A real node may refuse it again for the same reason, which should not flicker.
        self.trouble.take_if(|(reason, _)| reason == "CreateContainerConfigError" && !step.cluster.is_real(step.pod));
        (self.state, self.is_greeting) = (State::Starting, false);
        step.order(Action::Start { run: self.run, failures: self.failures });
    }

    /// The first restart is at once.
    fn back_off(&mut self, exit: Exit, step: &mut Step) {
        if exit.finished.since(exit.started) >= HEALTHY_RUN {
            self.failures = 0;
        }
        let delay = back_off(self.failures);
        if !delay.is_zero() {
            let pod = step.pod;
            let name = self.run.spec(pod).0["name"].text();
            let place = format!("{}_{}({})", pod.key.name, pod.key.namespace, pod.uid);
            let message = format!("back-off {} restarting failed container={name} pod={place}", as_go_prints(delay));
            self.trouble = Some(("CrashLoopBackOff".into(), message.into()));
            step.warn(self.run, "BackOff", format_args!("Back-off restarting failed container {name} in pod {place}"));
        }
        self.state = State::Waiting { until: exit.finished + delay };
        self.last_exit = Some(exit);
        self.failures += 1;
        self.run.restarts = self.run.restarts.saturating_add(1);
    }

    fn judge_probes(&mut self, spec: &Value, step: &mut Step) {
        let State::Running(running) = &mut self.state else { return };
        let (guard, since) = (if running.has_started { Probe::Liveness } else { Probe::Startup }, running.since);
        let verdict = if spec[guard.field()].is_null() { Some(true) } else { running.verdict(guard, spec, step) };
        if verdict == Some(false) && running.deadline.is_none() {
            let grace =
                spec[guard.field()]["terminationGracePeriodSeconds"].as_int().unwrap_or(grace_seconds(step.pod));
            let (name, probe) = (spec["name"].text(), guard.field().trim_end_matches("Probe"));
            step.inform(self.run, "Killing", format_args!("Container {name} failed {probe} probe, will be restarted"));
            self.stop(step.now.plus_seconds(grace), step);
        } else if verdict == Some(true) && guard == Probe::Startup {
            running.has_started = true;
            self.order_probe(Probe::Readiness, since, step);
            self.order_probe(Probe::Liveness, since, step);
        }
        self.judge_readiness(step);
    }

    /// Every initial delay counts from the container's start.
    fn order_probe(&self, probe: Probe, since: Time, step: &mut Step) {
        if let Some(settings) = self.run.spec(step.pod).0.get(probe.field()) {
            let from = since.plus_seconds(settings["initialDelaySeconds"].as_int().unwrap_or(0)).max(step.now);
            step.order(Action::Probe { run: self.run, probe, from });
        }
    }
}

impl Running {
    /// A result counts once it has lasted for as many tries as its threshold asks.
    fn verdict(&self, probe: Probe, container: &Value, step: &mut Step) -> Option<bool> {
        let (passes, since) = self.results[probe as usize]?;
        let setting = |key: &str| container[probe.field()][key].as_int().unwrap_or(1);
        let further_tries = setting(if passes { "successThreshold" } else { "failureThreshold" }) - 1;
        step.has_reached(since.plus_seconds(further_tries.saturating_mul(setting("periodSeconds")))).then_some(passes)
    }
}

fn back_off(failures: u32) -> Duration {
    let doubled = |times| FIRST_BACK_OFF.saturating_mul(2_u32.saturating_pow(times)).min(LONGEST_BACK_OFF);
    failures.checked_sub(1).map_or(Duration::ZERO, doubled)
}

fn as_go_prints(delay: Duration) -> String {
    match (delay.as_secs() / 60, delay.as_secs() % 60) {
        (0, seconds) => format!("{seconds}s"),
        (minutes, seconds) => format!("{minutes}m{seconds}s"),
    }
}
