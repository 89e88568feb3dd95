//! One pod's task, from its first order until its object is deleted.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashMap;
use skeg_engine::node::{Action, Effect, News, Outcome, Report, Run};
use skeg_engine::{Entry, Stored};
use tokio::sync::mpsc;
use tokio::task::{AbortHandle, JoinSet};
use tokio::time::{Instant, sleep_until};

use super::container::Container;
use super::sandbox::{self, Sandbox};
use super::{Context, instant};
use crate::bundle::fields::Downward;
use crate::layout;
use crate::shim::Request;
use crate::volumes::{self, Projection};

const RETRY_PAUSE: Duration = Duration::from_secs(10);

pub(super) enum Message {
    Order(Effect),
    /// What its volumes show may have changed.
    Refresh,
    Deleted,
}

struct Pod {
    context: Arc<Context>,
    /// As of the last order.
    entry: Entry,
    sandbox: Option<Arc<Sandbox>>,
    projection: Projection,
    /// When to prepare it again, or to renew its volumes.
    alarm: Option<Instant>,
    /// By position: the latest run of each container.
    containers: FxHashMap<usize, (Run, mpsc::UnboundedSender<Action>, AbortHandle)>,
    tasks: JoinSet<()>,
}

pub(super) async fn tend(context: Arc<Context>, entry: Entry, mut messages: mpsc::UnboundedReceiver<Message>) {
    let (projection, containers, tasks) = Default::default();
    let mut pod = Pod { context, entry, sandbox: None, projection, alarm: None, containers, tasks };
    loop {
        tokio::select! {
            message = messages.recv() => match message {
                Some(Message::Order(effect)) => pod.obey(effect).await,
                Some(Message::Refresh) => pod.refresh().await,
                Some(Message::Deleted) => break,
                None => return,
            },
            () = sleep_until(pod.alarm.unwrap_or_else(Instant::now)), if pod.alarm.is_some() => match pod.sandbox {
                Some(_) => pod.refresh().await,
                None => pod.prepare().await,
            },
            Some(_) = pod.tasks.join_next() => {}
        }
    }
    pod.tasks.shutdown().await;
    clear_away(pod.context, pod.entry.uid.to_string()).await;
}

/// Leaves nothing of a pod, not even its logs.
pub(super) async fn clear_away(context: Arc<Context>, uid: String) {
    context.node.note(release(&context, &uid).await);
    let folder = context.node.host.layout.pod(&uid).disk;
    context.node.note(blocking(move || layout::remove(&folder)).await);
}

pub(super) async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> io::Result<T> + Send + 'static,
) -> io::Result<T> {
    tokio::task::spawn_blocking(work).await?
}

impl Context {
    pub(super) fn report(&self, pod: &Stored, news: News) {
        _ = self.reports.send(Report { pod: pod.key.clone(), uid: pod.uid.clone(), news });
    }

    pub(super) fn warn(&self, pod: &Stored, reason: &'static str, message: impl std::fmt::Display) {
        self.report(pod, News::Warning { reason, message: message.to_string().into() });
    }
}

impl Pod {
    async fn obey(&mut self, Effect { pod, action }: Effect) {
        self.entry = pod;
        match action {
            Action::Resume if !sandbox::exists(&self.context.node, &self.entry.uid).await => {
                self.context.report(&self.entry, News::Lost);
            }
            Action::Prepare | Action::Resume => self.prepare().await,
            Action::Start { run, .. } => self.launch(run, false),
            Action::Adopt { run } => self.launch(run, true),
            Action::Probe { run, .. } | Action::Forewarn { run } | Action::Stop { run, .. } => {
                self.containers
                    .get(&run.container)
                    .filter(|it| it.0 == run)
                    .into_iter()
                    .for_each(|it| _ = it.1.send(action.clone()));
            }
            Action::Release => {
                self.tasks.shutdown().await;
                (self.sandbox, self.alarm, self.projection) = Default::default();
                self.context.node.note(release(&self.context, &self.entry.uid).await);
            }
        }
    }

    async fn prepare(&mut self) {
        match self.set_up().await {
            Ok(sandbox) => {
                self.context.report(&self.entry, News::Prepared { address: sandbox.lease.address.to_string().into() });
                self.sandbox = Some(sandbox.into());
            }
            Err((reason, error)) => {
                self.context.warn(&self.entry, reason, error);
                self.alarm = Some(Instant::now() + RETRY_PAUSE);
            }
        }
    }

    /// What an earlier agent has set up is left as it is, since containers may be using it.
    async fn set_up(&mut self) -> Result<Sandbox, (&'static str, io::Error)> {
        let (context, pod) = (Arc::clone(&self.context), self.entry.clone());
        let of_volumes = |error| ("FailedMount", error);
        let of_sandbox =
            |error| ("FailedCreatePodSandBox", io::Error::other(format!("Failed to create pod sandbox: {error}")));
        let exists = sandbox::exists(&context.node, &pod.uid).await;
        let volumes = context.read(|cluster| volumes::locate(&context.node, &pod, cluster.store())).await;
        let volumes = if exists { volumes.unwrap_or_default() } else { volumes.map_err(of_volumes)? };
        let sandbox = Sandbox::plan(&context.node, &pod, volumes).map_err(of_sandbox)?;
        if exists {
            self.project_or_warn(&sandbox).await;
            return Ok(sandbox);
        }
        let (entry, sources, group) = (pod.clone(), sandbox.volumes.clone(), sandbox.group);
        blocking(move || volumes::prepare(&sources, &entry, group)).await.map_err(of_volumes)?;
        self.project(&sandbox).await.map_err(of_volumes)?;
        sandbox.create(&context.node, &pod).await.map_err(of_sandbox)?;
        sandbox
            .omissions(&context.node, &pod)
            .into_iter()
            .for_each(|omission| context.warn(&pod, "NotEnforced", omission));
        Ok(sandbox)
    }

    async fn refresh(&mut self) {
        if let Some(sandbox) = self.sandbox.clone() {
            self.project_or_warn(&sandbox).await;
        }
    }

    async fn project_or_warn(&mut self, sandbox: &Sandbox) {
        if let Err(error) = self.project(sandbox).await {
            self.context.warn(&self.entry, "FailedMount", error);
        }
    }

    async fn project(&mut self, sandbox: &Sandbox) -> io::Result<()> {
        let read = self.context.read(|cluster| {
            // One that has just been deleted has no use for new files.
            let pod = cluster.store().get(&self.entry.key).filter(|pod| pod.uid == self.entry.uid)?;
            Some(
                self.projection
                    .read(&Downward { pod, address: sandbox.lease.address, store: cluster.store() }, cluster),
            )
        });
        let read = read.await;
        self.alarm = read.as_ref().and(self.projection.next_renewal()).map(instant);
        self.projection.write(read.unwrap_or_default(), &sandbox.volumes, sandbox.group)
    }

    fn launch(&mut self, run: Run, is_adoption: bool) {
        let Some(sandbox) = self.sandbox.clone() else {
            return self.context.report(&self.entry, News::Container(run, Outcome::vanished()));
        };
        let (sender, orders) = mpsc::unbounded_channel();
        let container = Container::new(Arc::clone(&self.context), self.entry.clone(), sandbox, run);
        let task = self.tasks.spawn(container.live(is_adoption, orders));
        // The engine has given up on a start that is still under way. An earlier run only has its tidying left.
        if let Some((_, _, task)) = self.containers.insert(run.container, (run, sender, task)).filter(|it| it.0 == run)
        {
            task.abort();
        }
    }
}

/// Kills what is left of a pod, and frees all that it had but its logs.
async fn release(context: &Context, uid: &str) -> io::Result<()> {
    let (node, place) = (Arc::clone(&context.node), context.node.host.layout.pod(uid));
    node.tell(Request::Forget { name: uid.to_owned() }, &[]).await?;
    let address = node.ledger().address(uid);
    if let Some(address) = address.filter(|address| *address != crate::network::NODE_ADDRESS) {
        node.network.unplug(address).await?;
    }
    node.ledger().end(uid);
    context.untidy.notify_one();
    blocking(move || {
        for run in place.runs().into_iter().map(|run| place.run(run)) {
            node.note(node.host.cgroups.remove(&run.name));
            layout::remove(&run.overlay())?;
        }
        layout::remove(&place.memory).and(layout::remove(&place.volume("").disk))
    })
    .await
}
