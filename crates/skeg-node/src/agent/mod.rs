//! Carries out one engine's effects. Each pod has a task, and each container one under that. Dropping them all stops no
//! container: the next agent is told what to take over.

mod container;
mod handlers;
mod pod;
mod probe;
mod sandbox;

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use futures::{Stream, StreamExt};
use rustc_hash::{FxHashMap, FxHashSet};
use skeg_engine::node::{Action, Effect, Report};
use skeg_engine::{Change, Cluster, Engine, Entry, Key, Kind, Time};
use skeg_model::{Str, Value, map};
use tokio::sync::{Notify, mpsc};
use tokio::task::JoinSet;

use self::pod::Message;
use crate::layout;
use crate::shim::Launch;
use crate::volumes::{self, Projection};
use crate::{NAME, Node};

/// After a pod has gone, for others to go too.
const SWEEP_DELAY: Duration = Duration::from_secs(5);

/// Lends the engine, unless it has been thrown away.
pub type Control = Arc<dyn Fn(&mut dyn FnMut(&mut Engine)) + Send + Sync>;

/// One step of the engine, once it is durable.
#[derive(Debug)]
pub struct Act {
    pub changes: Vec<Change>,
    pub effects: Vec<Effect>,
}

/// What an agent's tasks share.
struct Context {
    node: Arc<Node>,
    control: Control,
    reports: mpsc::UnboundedSender<Report>,
    /// Some layers may have lost their last user.
    untidy: Notify,
}

struct Agent {
    context: Arc<Context>,
    /// By UID: the pod's task, and the objects that its volumes show.
    pods: FxHashMap<Str, (mpsc::UnboundedSender<Message>, FxHashSet<Key>)>,
    tasks: JoinSet<()>,
}

impl Node {
    /// Serves one engine. In its first act, every object that it began with is added.
    pub async fn serve(self: Arc<Self>, control: Control, acts: impl Stream<Item = Act>) {
        let (reports, unreported) = mpsc::unbounded_channel();
        let context = Arc::new(Context { node: self, control, reports, untidy: Notify::new() });
        let mut agent = Agent { context: Arc::clone(&context), pods: FxHashMap::default(), tasks: JoinSet::new() };
        agent.tasks.spawn(Arc::clone(&context).pass_on(unreported));
        agent.tasks.spawn(context.sweep_layers());
        let mut acts = std::pin::pin!(acts.enumerate());
        while let Some((number, act)) = acts.next().await {
            if number == 0 {
                agent.begin(&act.changes);
            }
            agent.take(act, number > 0);
        }
    }
}

impl Agent {
    /// Clears away the pods that went while no agent was there to see it.
    fn begin(&mut self, changes: &[Change]) {
        let latest: FxHashMap<_, _> = changes.iter().map(|change| (&change.entry().key, change.after())).collect();
        let objects = latest.into_values().flatten();
        let objects: Vec<_> = objects
            .filter(|it| matches!(it.key.kind, Kind::POD | Kind::SERVICE | Kind::ENDPOINT_SLICE))
            .cloned()
            .collect();
        let known: FxHashSet<_> = objects.iter().map(|object| object.uid.as_str()).collect();
        for uid in self.context.node.host.layout.pod_uids().into_iter().filter(|uid| !known.contains(uid.as_str())) {
            self.tasks.spawn(pod::clear_away(Arc::clone(&self.context), uid));
        }
        for pod in objects.iter().filter(|it| it.pod.node == NAME && it.pod.phase.has_ended()) {
            self.send(pod, Message::Order(Effect { pod: pod.clone(), action: Action::Release }));
        }
        self.context.node.network.reset(objects);
        self.context.untidy.notify_one();
    }

    fn take(&mut self, Act { changes, effects }: Act, is_news: bool) {
        for effect in effects {
            if effect.action == Action::Release {
                self.context.node.ledger().free_devices(&effect.pod.uid);
            }
            self.send(&effect.pod.clone(), Message::Order(effect));
        }
        for change in &changes {
            if is_news {
                self.context.node.network.observe(change);
            }
            self.observe(change);
        }
        while self.tasks.try_join_next().is_some() {}
    }

    fn observe(&mut self, change: &Change) {
        let (entry, context) = (change.entry(), Arc::clone(&self.context));
        match (entry.key.kind, change) {
            (Kind::POD, Change::Deleted(_)) => {
                _ = self.pods.remove(&entry.uid).map(|(pod, _)| pod.send(Message::Deleted));
            }
            (Kind::POD, Change::Modified { old, new })
                if ["labels", "annotations"].iter().any(|it| old["metadata"][*it] != new["metadata"][*it]) =>
            {
                self.pods.get(&entry.uid).into_iter().for_each(|(pod, _)| _ = pod.send(Message::Refresh));
            }
            (Kind::CONFIG_MAP | Kind::SECRET, _) => {
                let readers = self.pods.values().filter(|(_, inputs)| inputs.contains(&entry.key));
                readers.for_each(|(pod, _)| _ = pod.send(Message::Refresh));
            }
            (Kind::VOLUME, Change::Deleted(_))
                if volumes::is_provisioned(entry) && entry["spec"]["persistentVolumeReclaimPolicy"] == "Delete" =>
            {
                let folder = context.node.host.layout.volume(entry.name());
                self.tasks.spawn_blocking(move || context.node.note(layout::remove(&folder)));
            }
            (Kind::SERVICE, Change::Added(_) | Change::Modified { .. }) if load_balancer(entry).is_some() => {
                let settle = |service: &mut Value| {
                    if let Some(status) = load_balancer(service) {
                        service["status"]["loadBalancer"] = status;
                    }
                };
                (context.control)(&mut |engine| _ = engine.cluster.modify(&entry.key, settle));
            }
            _ => {}
        }
    }

    fn send(&mut self, pod: &Entry, message: Message) {
        let (sender, _) = self.pods.entry(pod.uid.clone()).or_insert_with(|| {
            let (sender, messages) = mpsc::unbounded_channel();
            self.tasks.spawn(pod::tend(Arc::clone(&self.context), pod.clone(), messages));
            (sender, Projection::inputs(pod))
        });
        _ = sender.send(message);
    }
}

impl Context {
    /// Never returns if the engine has been thrown away, since this agent is about to be as well.
    async fn read<T>(&self, read: impl FnOnce(&Cluster) -> T) -> T {
        let found = {
            let (mut read, mut found) = (Some(read), None);
            (self.control)(&mut |engine| found = read.take().map(|read| read(&engine.cluster)));
            found
        };
        match found {
            Some(found) => found,
            None => std::future::pending().await,
        }
    }

    /// Those that have gathered go to the engine together, and so cost one write to the disk.
    async fn pass_on(self: Arc<Self>, mut reports: mpsc::UnboundedReceiver<Report>) {
        let mut batch = Vec::new();
        while reports.recv_many(&mut batch, usize::MAX).await > 0 {
            (self.control)(&mut |engine| batch.drain(..).for_each(|report| engine.report(report)));
        }
    }

    async fn sweep_layers(self: Arc<Self>) {
        loop {
            self.untidy.notified().await;
            tokio::time::sleep(SWEEP_DELAY).await;
            let node = Arc::clone(&self.node);
            _ = tokio::task::spawn_blocking(move || {
                let layout = &node.host.layout;
                let pods = layout.pod_uids().into_iter().map(|uid| layout.pod(&uid));
                let runs = pods.flat_map(|pod| pod.runs().into_iter().map(move |run| pod.run(run)));
                let in_use: HashSet<_> =
                    runs.filter_map(|run| Launch::read(&run.memory).ok()).flat_map(|it| it.layers).collect();
                node.note(node.images.sweep(&layout.layers(), &in_use).map_err(std::io::Error::other));
            })
            .await;
        }
    }
}

/// The status that a Service should have, if it has another. One that names a class is someone else's.
fn load_balancer(service: &Value) -> Option<Value> {
    let (spec, has) = (&service["spec"], &service["status"]["loadBalancer"]);
    let ours = Value::from(map! { "ingress" => Value::from_iter([map! { "ip" => "127.0.0.1", "ipMode" => "Proxy" }]) });
    if spec["type"] == "LoadBalancer" {
        (spec["loadBalancerClass"].is_null() && has["ingress"].items().is_empty()).then_some(ours)
    } else {
        (*has == ours).then(|| map! {}.into())
    }
}

/// The moment on tokio's clock at which the engine's shows `time`.
fn instant(time: Time) -> tokio::time::Instant {
    const FAR: Duration = Duration::from_hours(24 * 365);
    tokio::time::Instant::now() + time.since(Time::from_millis(jiff::Timestamp::now().as_millisecond())).min(FAR)
}
