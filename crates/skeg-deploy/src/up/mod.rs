//! Applies each object when its turn comes, and waits until all are ready.
//!
//! One loop owns all the state. Requests, timers and watches only hand it messages.

mod apply;
mod evidence;
mod unstick;
mod wait;

use std::collections::BTreeSet;
use std::time::Duration;

use futures::future::BoxFuture;
use futures::stream::{BoxStream, FuturesUnordered, SelectAll};
use futures::{FutureExt, StreamExt};
use rustc_hash::{FxHashMap, FxHashSet};
use skeg_model::apply::Owned;
use skeg_model::{Str, Value};
use tokio::time::{Instant, sleep, sleep_until};

use crate::api::{Api, Scope, Update, backoff};
use crate::diagnose::{Pods, Subject};
use crate::marks::MANAGER;
use crate::order::Turns;
use crate::{ApiError, Change, Event, Fault, Order, Outcome, Problem, Resolved, refusal};
use apply::Applied;
use evidence::Evidence;

#[derive(Clone, Debug)]
pub struct Options {
    /// For the whole run. An object with a timeout of its own has that long from its turn instead.
    pub timeout: Duration,
    /// How long new pods that have no readiness probe must stay up. Kubernetes calls them ready the moment they start,
    /// even if they are about to crash.
    pub settle: Duration,
    /// Otherwise it waits only for what later objects cannot do without: CRDs and migrations.
    pub waits: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { timeout: Duration::from_mins(10), settle: Duration::from_secs(2), waits: true }
    }
}

#[derive(Clone, Debug)]
pub struct Rollout {
    pub outcome: Outcome,
    /// For each target.
    pub(crate) ends: Vec<End>,
}

/// How far one target came.
#[derive(Clone, Debug, Default)]
pub(crate) struct End {
    pub stage: Stage,
    /// Known once the server has accepted it.
    pub uid: Option<Str>,
    /// The fields that skeg has come to own, if the object was there before.
    pub owned: Value,
}

/// `live` is the survey of `targets`. After a failure it finishes the writes under way, and starts no others.
///
/// An error means that the cluster itself was lost. Dropping the future stops the run.
pub async fn up(
    api: &Api,
    targets: &Resolved,
    order: &Order,
    live: &[Option<Value>],
    options: &Options,
    emit: &mut (dyn FnMut(Event) + Send),
) -> Result<Rollout, ApiError> {
    let run = Run {
        api,
        targets,
        before: live,
        options,
        emit,
        started: Instant::now(),
        turns: order.turns(),
        nodes: targets.iter().map(|_| Node::default()).collect(),
        tasks: FuturesUnordered::new(),
        watches: SelectAll::new(),
        watched: FxHashSet::default(),
        pods: FxHashMap::default(),
        evidence: Evidence::default(),
        active: 0,
        requests: 0,
        looping: BTreeSet::new(),
        has_changed: false,
        has_failed: false,
    };
    run.run().await
}

struct Run<'a> {
    api: &'a Api,
    targets: &'a Resolved,
    before: &'a [Option<Value>],
    options: &'a Options,
    emit: &'a mut (dyn FnMut(Event) + Send),
    started: Instant,
    turns: Turns,
    nodes: Vec<Node>,
    tasks: FuturesUnordered<BoxFuture<'a, Message>>,
    watches: SelectAll<BoxStream<'static, Message>>,
    watched: FxHashSet<Feed>,
    /// By namespace.
    pods: FxHashMap<Str, Pods>,
    evidence: Evidence,
    /// Nodes that are being applied or waited for.
    active: usize,
    /// Requests whose answer the user should see, even if the run has failed.
    requests: usize,
    /// Active nodes that have crashed again since anything else last became ready.
    looping: BTreeSet<usize>,
    has_changed: bool,
    has_failed: bool,
}

#[derive(Default)]
struct Node {
    stage: Stage,
    uid: Option<Str>,
    owned: Value,
    is_unstuck: bool,
    /// The newest state seen, from the apply or from a watch.
    live: Value,
    /// What was last said of its progress.
    progress: Option<String>,
    deadline: Option<Instant>,
    retries: u32,
    /// The number of the timer that will confirm its verdict, while one runs, and whether that verdict is ready.
    settling: Option<(u32, bool)>,
    timers: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Stage {
    #[default]
    Blocked,
    Applying,
    Waiting,
    Ready,
    Failed,
}

/// What a watch is for.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Feed {
    Targets(Scope),
    Diagnosis(Scope),
}

enum Message {
    /// With no result if the deadline came first.
    Applied(usize, Option<Result<Applied, ApiError>>),
    Retry(usize),
    Deadline(usize),
    Settled {
        node: usize,
        timer: u32,
    },
    /// With the node that started the watch.
    Watched(usize, Feed, Result<Update, ApiError>),
    /// A symptom may have lasted long enough to report.
    Lasted(Subject),
    Logged(Problem),
    Unstuck(usize, Result<Vec<String>, ApiError>),
}

impl Run<'_> {
    async fn run(mut self) -> Result<Rollout, ApiError> {
        loop {
            if !self.has_failed {
                self.turns.take_due().into_iter().for_each(|node| self.start(node));
            }
            self.give_up_on_crash_loops();
            if self.requests == 0 && (self.active == 0 || self.has_failed) {
                break;
            }
            let message = tokio::select! {
                biased;
                Some(message) = self.tasks.next() => message,
                Some(message) = self.watches.next() => message,
                else => break,
            };
            self.handle(message)?;
        }
        for (node, target) in self.nodes.iter().zip(self.targets.iter()) {
            if matches!(node.stage, Stage::Blocked | Stage::Applying) {
                (self.emit)(Event::Skipped { manifest: target.manifest });
            }
        }
        let is_ready = self.nodes.iter().all(|node| node.stage == Stage::Ready);
        let ends = self.nodes.into_iter().map(|Node { stage, uid, owned, .. }| End { stage, uid, owned }).collect();
        Ok(Rollout { outcome: if is_ready { Outcome::Succeeded } else { Outcome::Failed }, ends })
    }

    fn handle(&mut self, message: Message) -> Result<(), ApiError> {
        match message {
            Message::Applied(node, result) => {
                self.requests -= 1;
                self.on_applied(node, result)?;
            }
            Message::Retry(node) if !self.has_failed => self.send(node),
            Message::Retry(_) => {}
            Message::Deadline(node) => self.on_deadline(node),
            Message::Settled { node, timer } => self.on_settled(node, timer),
            Message::Watched(node, Feed::Targets(_), update) => self.on_targets(node, update)?,
            Message::Watched(node, Feed::Diagnosis(scope), update) => self.on_diagnosis(node, &scope, update),
            Message::Unstuck(node, pods) => self.on_unstuck(node, pods)?,
            Message::Lasted(subject) => self.on_lasted(&subject),
            Message::Logged(problem) => {
                self.requests -= 1;
                (self.emit)(Event::Warning(problem));
            }
        }
        Ok(())
    }

    fn start(&mut self, node: usize) {
        self.nodes[node].stage = Stage::Applying;
        self.active += 1;
        if let Some(old) = self.before[node].as_ref().filter(|it| crate::api::is_terminating(it)) {
            self.report_progress(node, format!("the old one is {}", crate::down::holdup(old)));
        }
        // It may finish and go before a watch that follows the reply has begun.
        if self.targets[node].expires() && self.targets[node].action.writes() {
            self.watch(node, Feed::Targets(self.targets[node].scope.clone()));
        }
        self.send(node);
    }

    fn send(&mut self, node: usize) {
        let (api, target, before) = (self.api, &self.targets[node], self.before[node].as_ref());
        let deadline = self.deadline(node);
        self.requests += 1;
        let attempt = async move {
            tokio::select! {
                biased;
                result = apply::apply(api, target, before) => Some(result),
                () = sleep_until(deadline) => None,
            }
        };
        self.tasks.push(attempt.map(move |result| Message::Applied(node, result)).boxed());
    }

    fn on_applied(&mut self, node: usize, result: Option<Result<Applied, ApiError>>) -> Result<(), ApiError> {
        let target = &self.targets[node];
        match result {
            None => self.time_out(node),
            Some(Ok(Applied { change, reply })) => {
                self.has_changed |= change != Change::Unchanged;
                self.nodes[node].progress = None;
                self.nodes[node].uid = reply.value["metadata"]["uid"].as_str().map(Str::from);
                if matches!(change, Change::Updated | Change::Replaced) {
                    self.nodes[node].owned = Owned::by(MANAGER, &reply.value).0.clone();
                }
                (self.emit)(Event::Applied { manifest: target.manifest, change });
                for warning in reply.warnings {
                    (self.emit)(Event::Warning(refusal::warning(target, warning)));
                }
                self.begin_waiting(node, reply.value);
            }
            Some(Err(error)) if apply::is_premature(target, &error) || self.may_have_met_old_schema(node, &error) => {
                let pause = backoff(self.nodes[node].retries);
                self.nodes[node].retries += 1;
                self.report_progress(node, format!("retrying: {error}"));
                if Instant::now() + pause < self.deadline(node) {
                    self.after(pause, Message::Retry(node));
                } else {
                    self.time_out(node);
                }
            }
            Some(Err(error)) => self.fail(node, refusal::explain(target, error)?),
        }
        Ok(())
    }

    /// The server takes up a changed CRD a moment after storing it, and nothing shows when it has.
    fn may_have_met_old_schema(&self, node: usize, error: &ApiError) -> bool {
        /// About six seconds in all.
        const RETRIES: u32 = 6;
        let ApiError::Refused(refusal) = error else { return false };
        let definition = self.targets.position(&self.targets[node].definition());
        definition.is_some_and(|it| self.before[it].is_some() && self.targets[it].action.writes())
            && (refusal.is_schema_violation() || (matches!(refusal.code, 400 | 422) && !refusal.is_denial()))
            && self.nodes[node].retries < RETRIES
    }

    fn deadline(&mut self, node: usize) -> Instant {
        let (from, timeout) = match self.targets[node].directives.timeout {
            Some(own) => (Instant::now(), own),
            None => (self.started, self.options.timeout),
        };
        *self.nodes[node].deadline.get_or_insert(crate::deadline(from, timeout))
    }

    fn time_out(&mut self, node: usize) {
        let progress = self.nodes[node].progress.as_deref().unwrap_or("it could not be applied in time");
        self.fail(node, vec![self.targets[node].problem(Fault::TimedOut, format!("timed out: {progress}"))]);
    }

    fn report_progress(&mut self, node: usize, message: String) {
        if self.nodes[node].progress.as_ref() != Some(&message) {
            self.nodes[node].progress = Some(message.clone());
            (self.emit)(Event::Waiting { manifest: self.targets[node].manifest, message });
        }
    }

    fn succeed(&mut self, node: usize) {
        self.leave(node, Stage::Ready);
        // What has just come up may be what the crashing containers were missing.
        if self.nodes[node].progress.is_some() {
            self.looping.clear();
        }
        self.turns.finish(node);
        self.nodes[node].live = Value::Null;
        (self.emit)(Event::Ready { manifest: self.targets[node].manifest });
    }

    fn fail(&mut self, node: usize, problems: Vec<Problem>) {
        // A symptom may have ended it on the way here.
        if self.nodes[node].stage == Stage::Failed {
            return;
        }
        self.leave(node, Stage::Failed);
        self.has_failed = true;
        problems.into_iter().map(Event::Failed).for_each(&mut self.emit);
    }

    fn leave(&mut self, node: usize, stage: Stage) {
        self.nodes[node].stage = stage;
        self.active -= 1;
        self.looping.remove(&node);
    }

    fn after(&mut self, pause: Duration, message: Message) {
        self.tasks.push(sleep(pause).map(|()| message).boxed());
    }

    fn watch(&mut self, node: usize, feed: Feed) {
        if self.watched.insert(feed.clone()) {
            let (Feed::Targets(scope) | Feed::Diagnosis(scope)) = &feed;
            let updates = self.api.watch(scope.clone());
            self.watches.push(updates.map(move |update| Message::Watched(node, feed.clone(), update)).boxed());
        }
    }
}
