//! Judges applied objects as their watches report on them.

use std::time::Duration;

use rustc_hash::FxHashSet;
use skeg_model::{Value, Wait};
use tokio::time::Instant;

use super::{Feed, Message, Run, Stage};
use crate::api::{Update, is_older, name, uid, version};
use crate::order::pod_spec_path;
use crate::resolve::is_definition;
use crate::{Action, ApiError, Fault, Readiness, Target, readiness, refusal};

/// How long a workload must stay ready if it has crashed in this run.
const SETTLE_AFTER_CRASH: Duration = Duration::from_secs(10);
/// How long a workload's failure is held back: its pods, which explain it, come on another watch. And a Deployment
/// keeps the verdict on its last rollout for a moment into the next.
const SETTLE_FAILURE: Duration = Duration::from_secs(2);

impl Run<'_> {
    pub(super) fn begin_waiting(&mut self, node: usize, applied: Value) {
        let state = &mut self.nodes[node];
        state.stage = Stage::Waiting;
        // A watch that a sibling started may be ahead of the reply.
        if uid(&state.live) != uid(&applied) || !is_older(version(&applied), version(&state.live)) {
            state.live = applied;
        }
        self.judge(node);
        if self.nodes[node].stage == Stage::Waiting {
            let left = self.deadline(node).saturating_duration_since(Instant::now());
            self.after(left, Message::Deadline(node));
            self.watch(node, Feed::Targets(self.targets[node].scope.clone()));
        }
    }

    /// Takes an update from the watch that `first` started, for itself and its siblings.
    pub(super) fn on_targets(&mut self, first: usize, update: Result<Update, ApiError>) -> Result<(), ApiError> {
        match update {
            Ok(Update::Changed(object)) => self.observe(first, object),
            Ok(Update::Deleted(object)) => {
                if let Some(node) = self.targets.position_beside(first, name(&object))
                    && self.nodes[node].stage == Stage::Waiting
                    && uid(&self.nodes[node].live) == uid(&object)
                {
                    self.nodes[node].live = object;
                    self.on_deleted(node);
                }
            }
            Ok(Update::Listed(objects, at)) => {
                let listed: FxHashSet<_> = objects.iter().map(uid).collect();
                for node in self.waiting_beside(first) {
                    let live = &self.nodes[node].live;
                    if !listed.contains(uid(live)) && !is_older(&Value::from(&at), version(live)) {
                        self.on_deleted(node);
                    }
                }
                for object in objects {
                    self.observe(first, object);
                }
            }
            Err(error) => {
                self.watched.remove(&Feed::Targets(self.targets[first].scope.clone()));
                for node in self.waiting_beside(first) {
                    self.fail(node, refusal::explain(&self.targets[node], error.clone())?);
                }
            }
        }
        Ok(())
    }

    pub(super) fn on_settled(&mut self, node: usize, timer: u32) {
        if self.nodes[node].stage == Stage::Waiting && self.nodes[node].settling.is_some_and(|(own, _)| own == timer) {
            self.conclude(node);
        }
    }

    /// The first failure ends the run, so all that share the deadline are judged with it.
    pub(super) fn on_deadline(&mut self, first: usize) {
        if self.nodes[first].stage != Stage::Waiting {
            return;
        }
        let deadline = self.deadline(first);
        for node in 0..self.nodes.len() {
            if self.nodes[node].stage == Stage::Waiting && self.deadline(node) <= deadline {
                self.conclude(node);
            }
        }
    }

    fn observe(&mut self, first: usize, object: Value) {
        let Some(node) = self.targets.position_beside(first, name(&object)) else { return };
        let state = &mut self.nodes[node];
        let is_behind = is_older(version(&object), version(&state.live))
            || (uid(&object) == uid(&state.live) && generation(&object) < generation(&state.live));
        if !is_behind && matches!(state.stage, Stage::Applying | Stage::Waiting) {
            state.live = object;
            if state.stage == Stage::Waiting {
                self.judge(node);
            }
        }
    }

    fn judge(&mut self, node: usize) {
        let target = &self.targets[node];
        let verdict = self.verdict(node);
        let is_ready = verdict == Readiness::Ready;
        let was_awaited = self.nodes[node].progress.is_some();
        if target.makes_pods() && (was_awaited || !is_ready) {
            self.follow_pods(node);
        }
        if self.nodes[node].stage == Stage::Failed {
            return;
        }
        let settle = match verdict {
            Readiness::Waiting(progress) => {
                self.nodes[node].settling = None;
                self.unstick(node);
                return self.report_progress(node, progress);
            }
            Readiness::Failed(_) if target.makes_pods() => SETTLE_FAILURE,
            Readiness::Ready if was_awaited && is_unproven(target, &self.nodes[node].live) => {
                if self.evidence.has_crashed(node) { SETTLE_AFTER_CRASH } else { self.options.settle }
            }
            Readiness::Ready | Readiness::Failed(_) => Duration::ZERO,
        };
        let state = &mut self.nodes[node];
        if settle.is_zero() {
            self.conclude(node);
        } else if state.settling.is_none_or(|(_, was_ready)| was_ready != is_ready) {
            state.timers += 1;
            let timer = state.timers;
            state.settling = Some((timer, is_ready));
            self.after(settle, Message::Settled { node, timer });
        }
    }

    /// Stops waiting for `node`, however it stands.
    fn conclude(&mut self, node: usize) {
        match self.verdict(node) {
            Readiness::Ready => self.succeed(node),
            Readiness::Waiting(_) => {
                self.report_all_symptoms(node);
                self.time_out(node);
            }
            Readiness::Failed(reason) => {
                self.report_all_symptoms(node);
                self.fail(node, vec![self.targets[node].problem(Fault::Failed, reason)]);
            }
        }
    }

    fn verdict(&self, node: usize) -> Readiness {
        let target = &self.targets[node];
        let is_awaited = self.options.waits || target.directives.is_migration || is_definition(&target.object);
        // A Job that is unchanged and absent has outlived its time to live.
        let is_left =
            target.action == Action::Leave || (target.action == Action::Unchanged && self.before[node].is_none());
        let wait = if is_awaited && !is_left { &target.directives.wait } else { &Wait::Skip };
        readiness(&target.id, wait, &self.nodes[node].live)
    }

    fn on_deleted(&mut self, node: usize) {
        // A Job's time to live can end before its completion is seen.
        self.nodes[node].live["metadata"].remove("deletionTimestamp");
        if self.targets[node].is_job() && !matches!(self.verdict(node), Readiness::Waiting(_)) {
            return self.conclude(node);
        }
        self.fail(node, vec![self.targets[node].problem(Fault::Failed, "it was deleted while being waited for")]);
    }

    fn waiting_beside(&self, first: usize) -> Vec<usize> {
        let is_sibling = |node: usize| self.targets[node].scope == self.targets[first].scope;
        (0..self.nodes.len()).filter(|&node| self.nodes[node].stage == Stage::Waiting && is_sibling(node)).collect()
    }
}

/// Whether it has lasting pods whose readiness says no more than that they started.
fn is_unproven(target: &Target, live: &Value) -> bool {
    let Some(spec) = pod_spec_path(&target.object).map(|spec| live.at(&spec)) else { return false };
    let is_probed = |container: &Value| !container["readinessProbe"].is_null() || !container["startupProbe"].is_null();
    target.directives.wait == Wait::Ready
        && spec["restartPolicy"] == "Always"
        && live["spec"]["replicas"].as_int() != Some(0)
        && !spec["containers"].items().iter().all(is_probed)
}

fn generation(object: &Value) -> Option<i64> {
    object["metadata"]["generation"].as_int()
}
