//! The order in which a pod's containers start and stop.

use skeg_model::{Str, Value};

use super::container::Container;
use super::volumes::Attachments;
use super::{Step, config};
use crate::node::{Action, News, Role, containers};
use crate::stored::shared;
use crate::{Phase, Stored, Time};

#[derive(Clone, Debug)]
pub(super) struct Worker {
    pub since: Time,
    pub sandbox: Sandbox,
    pub containers: Vec<Container>,
    /// How many of the containers have had their turn to start.
    launched: usize,
    /// Once the pod winds down, when what is left of it is killed.
    pub deadline: Option<Time>,
    pub is_overdue: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Sandbox {
    Absent,
    /// An earlier engine had it prepared, and the node has yet to be asked about it.
    Inherited,
    Resuming,
    Preparing,
    Ready {
        address: Str,
    },
}

impl Worker {
    /// Takes up a running pod where its status says that it is, and any other from the start.
    pub(super) fn new(pod: &Stored, now: Time) -> Self {
        let is_running = pod.pod.phase != Phase::Pending;
        let container = |(at, (spec, role))| {
            let container = Container::new(at, spec, role);
            if is_running { container.adopted(spec, pod, now) } else { container }
        };
        let containers: Vec<_> = containers(pod).enumerate().map(container).collect();
        Self {
            since: Time::of(&pod["status"]["startTime"]).unwrap_or(now),
            sandbox: if is_running {
                Sandbox::Ready { address: shared(&pod["status"]["podIP"]) }
            } else {
                Sandbox::Absent
            },
            launched: if is_running { containers.len() } else { 0 },
            containers,
            deadline: None,
            is_overdue: false,
        }
    }

    /// Takes up a pod whose status an earlier engine wrote.
    pub(super) fn resumed(pod: &Stored, now: Time) -> Self {
        let container = |(at, (spec, role))| Container::new(at, spec, role).resumed(spec, pod, now);
        let containers: Vec<_> = containers(pod).enumerate().map(container).collect();
        let launched = containers.iter().rposition(Container::has_run).map_or(0, |last| last + 1);
        Self { sandbox: Sandbox::Inherited, containers, launched, ..Self::new(pod, now) }
    }

    pub(super) fn hear(&mut self, news: News, step: &mut Step) {
        match news {
            News::Prepared { address } => {
                if std::mem::replace(&mut self.sandbox, Sandbox::Ready { address }) == Sandbox::Resuming {
                    self.containers.iter().for_each(|container| container.renew_orders(step));
                }
            }
            News::Lost => {
                step.cluster.inform(
                    step.pod,
                    "SandboxChanged",
                    "Pod sandbox changed, it will be killed and re-created.",
                );
                self.containers.iter_mut().for_each(|container| container.lose(step));
                (self.sandbox, self.launched) = (Sandbox::Absent, 0);
            }
            News::Warning { reason, message } => step.cluster.warn(step.pod, reason, message),
            News::Container(run, outcome) => {
                if let Some(container) = self.containers.get_mut(run.container).filter(|it| it.run == run) {
                    container.hear(outcome, step);
                }
            }
        }
    }

    pub(super) fn advance(&mut self, attachments: &mut Attachments, step: &mut Step) {
        let pod = step.pod;
        if let Some(seconds) = pod["spec"]["activeDeadlineSeconds"].as_int()
            && self.deadline.is_none()
            && step.has_reached(self.since.plus_seconds(seconds))
        {
            self.is_overdue = true;
            step.cluster.inform(pod, "DeadlineExceeded", super::status::OVERDUE);
        }
        if pod.is_terminating {
            let asked = Time::of(&pod["metadata"]["deletionTimestamp"]).unwrap_or(step.now);
            self.deadline = Some(self.deadline.map_or(asked, |deadline| deadline.min(asked)));
        } else if self.deadline.is_none() && (self.is_overdue || self.has_run_its_course(pod)) {
            self.deadline = Some(step.now.plus_seconds(grace_seconds(pod)));
        }
        match (self.deadline, &self.sandbox) {
            (_, Sandbox::Inherited) => {
                self.sandbox = Sandbox::Resuming;
                step.order(Action::Resume);
            }
            (_, Sandbox::Resuming) | (None, Sandbox::Preparing) => {}
            (Some(deadline), _) => self.wind_down(deadline, step),
            (None, Sandbox::Absent) => self.prepare(attachments, step),
            (None, Sandbox::Ready { .. }) => self.run(step),
        }
    }

    pub(super) fn is_initialized(&self) -> bool {
        self.containers.get(self.launched.saturating_sub(1)).is_none_or(|last| last.role == Role::Main)
    }

    pub(super) fn phase(&self) -> Phase {
        let mut main = self.containers.iter().filter(|container| container.role == Role::Main);
        if self.deadline.is_none() || self.containers.iter().any(Container::has_process) {
            if main.all(Container::has_run) { Phase::Running } else { Phase::Pending }
        } else if !self.is_overdue && main.all(Container::has_succeeded) {
            Phase::Succeeded
        } else {
            Phase::Failed
        }
    }

    /// Whether nothing but sidecars will run again.
    fn has_run_its_course(&self, pod: &Value) -> bool {
        let of = |role| self.containers.iter().filter(move |container| container.role == role);
        of(Role::Main).all(|it| it.is_finished(pod))
            || of(Role::Init).any(|it| it.is_finished(pod) && !it.has_succeeded())
    }

    fn prepare(&mut self, attachments: &mut Attachments, step: &mut Step) {
        let mut obstacles = attachments.attach(step.pod, step.cluster.store());
        obstacles.extend(config::for_volumes(step.pod, step.cluster.store()).map(|it| ("FailedMount", it)));
        if obstacles.is_empty() {
            self.sandbox = Sandbox::Preparing;
            step.order(Action::Prepare);
        }
        for (reason, obstacle) in obstacles {
            step.cluster.warn(step.pod, reason, obstacle.message);
            step.awaited.push(obstacle.object);
        }
    }

    fn run(&mut self, step: &mut Step) {
        for (at, container) in self.containers.iter_mut().enumerate() {
            container.keep_running(step);
            self.launched = self.launched.max(at + 1);
            if !container.lets_next_start() && self.launched == at + 1 {
                break;
            }
        }
    }

    /// Sidecars outlast the others, and stop one by one, the last first.
    fn wind_down(&mut self, deadline: Time, step: &mut Step) {
        let mut is_any_left = false;
        for container in self.containers.iter_mut().rev().filter(|it| it.has_process()) {
            // It is stopped once its hook has ended, unless that takes all of the time.
            container.is_greeting = container.is_greeting && !step.has_reached(deadline);
            container.judge_readiness(step);
            if container.role != Role::Sidecar || !is_any_left {
                container.stop(deadline, step);
            } else {
                container.forewarn(step);
            }
            is_any_left = true;
        }
    }
}

pub(super) fn grace_seconds(pod: &Value) -> i64 {
    pod["spec"]["terminationGracePeriodSeconds"].as_int().unwrap_or(0)
}
