//! Taking up a container from its pod's status: a copy of another cluster's, or one that an earlier engine wrote.

use skeg_model::Value;

use super::{CREATING, Container, Exit, Running, State};
use crate::node::{Action, Outcome, Probe, Role};
use crate::pods::{Step, status};
use crate::stored::shared;
use crate::{Stored, Time};

impl Container {
    /// As the status of a running pod has it. One that was typed by hand may not list its containers.
    pub(in crate::pods) fn adopted(mut self, spec: &Value, pod: &Stored, now: Time) -> Self {
        let status = status::of_container(pod, spec);
        let state = &status["state"];
        self.run.restarts = status["restartCount"].as_int().and_then(|count| count.try_into().ok()).unwrap_or(0);
        self.last_exit = status["lastState"].get("terminated").map(|exit| Exit::parse(exit, now));
        self.image_id = shared(&status["imageID"]);
        self.trouble = state.get("waiting").map(|it| (shared(&it["reason"]), shared(&it["message"])));
        self.state = if self.role == Role::Init || !state["terminated"].is_null() {
            State::Ended(Exit::parse(&state["terminated"], now))
        } else if self.trouble.is_some() {
            State::Starting
        } else {
            State::Running(Running {
                since: Time::of(&state["running"]["startedAt"]).unwrap_or(now),
                has_started: status["started"].as_bool().unwrap_or(true),
                is_ready: status["ready"].as_bool().unwrap_or(pod.is_ready()),
                ..Running::default()
            })
        };
        self
    }

    /// As an earlier engine left it, whose status is complete. What was waiting is tried again at once.
    pub(in crate::pods) fn resumed(mut self, spec: &Value, pod: &Stored, now: Time) -> Self {
        let (status, role) = (status::of_container(pod, spec), self.role);
        // An init container may be in any state here.
        self.role = Role::Main;
        self = Self { role, image: shared(&status["image"]), ..self.adopted(spec, pod, now) };
        if matches!(self.state, State::Starting) {
            self.state = State::Waiting { until: now };
            self.run.restarts += u32::from(self.last_exit.is_some());
            self.trouble.take_if(|(reason, _)| reason == CREATING || reason == "PodInitializing");
        }
        self
    }

    /// Asks the node again for what it was to report.
    pub(in crate::pods) fn renew_orders(&self, step: &mut Step) {
        if let State::Running(running) = &self.state {
            step.order(Action::Adopt { run: self.run });
            let probes = if running.has_started { &[Probe::Readiness, Probe::Liveness][..] } else { &[Probe::Startup] };
            for probe in probes {
                self.order_probe(*probe, running.since, step);
            }
        }
    }

    /// Its sandbox is gone. An init container has to run again in the next one.
    pub(in crate::pods) fn lose(&mut self, step: &mut Step) {
        match &self.state {
            State::Ended(exit) if self.role == Role::Init && exit.code == 0 => self.back_off(exit.clone(), step),
            State::Running(_) => self.hear(Outcome::vanished(), step),
            _ => {}
        }
    }
}

impl Exit {
    fn parse(terminated: &Value, now: Time) -> Self {
        Self {
            code: terminated["exitCode"].as_int().unwrap_or(0),
            reason: shared(&terminated["reason"]),
            message: shared(&terminated["message"]),
            started: Time::of(&terminated["startedAt"]).unwrap_or(now),
            finished: Time::of(&terminated["finishedAt"]).unwrap_or(now),
        }
    }
}
