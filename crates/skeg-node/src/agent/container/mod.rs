//! One run of one container: from its image to its exit.

mod start;

use std::io::{self, Read, Seek, SeekFrom};
use std::os::fd::{AsFd, OwnedFd};
use std::sync::Arc;
use std::time::Duration;

use futures::StreamExt;
use skeg_api::machine::LogOptions;
use skeg_engine::Entry;
use skeg_engine::node::{Action, News, Outcome, Run, containers};
use skeg_model::{Str, Value};
use tokio::sync::{Notify, mpsc, watch};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, sleep_until};

use super::pod::blocking;
use super::sandbox::Sandbox;
use super::{Context, instant};
use crate::layout::{self, Place};
use crate::shim::{Channel, Launch, Reply, Request};
use crate::{logs, sys};

/// Between the stop signal and the kill, however little is left of the grace period.
const LEAST_GRACE: Duration = Duration::from_secs(2);
const MOST_MESSAGE_BYTES: u64 = 4096;
const MOST_MESSAGE_BYTES_OF_POD: usize = 12 << 10;
const MESSAGE_LINES_OF_LOG: usize = 80;
const MESSAGE_BYTES_OF_LOG: usize = 2048;
const START_FAILED: i32 = 128;
/// In the container's folder, once its `postStart` hook has run.
const GREETED: &str = "greeted";

pub(super) struct Container {
    pub context: Arc<Context>,
    pub pod: Entry,
    pub sandbox: Arc<Sandbox>,
    pub run: Run,
    pub place: Place,
}

impl Container {
    pub(super) fn new(context: Arc<Context>, pod: Entry, sandbox: Arc<Sandbox>, run: Run) -> Arc<Self> {
        let place = context.node.host.layout.pod(&pod.uid).run(run);
        Arc::new(Self { context, pod, sandbox, run, place })
    }

    pub(super) fn spec(&self) -> &Value {
        self.run.spec(&self.pod).0
    }

    pub(super) fn report(&self, outcome: Outcome) {
        self.context.report(&self.pod, News::Container(self.run, outcome));
    }

    pub(super) async fn live(self: Arc<Self>, is_adoption: bool, orders: mpsc::UnboundedReceiver<Action>) {
        let (channel, reply, handles) = match self.find().await {
            Some(found) => found,
            None if is_adoption => return self.report(Outcome::vanished()),
            None => match self.start().await {
                Ok(started) => started,
                Err(outcome) => return self.report(outcome),
            },
        };
        // Its input is not kept open here, or it would never see the end of it.
        let process = handles.into_iter().next();
        let outcome = match reply {
            Reply::Failed(cause) => {
                Outcome::Exited { code: START_FAILED, reason: "StartError".into(), message: cause.into() }
            }
            _ => match Box::pin(self.supervise(&channel, process, orders)).await {
                Ok(Reply::Exited(code)) => self.describe_exit(code).await,
                _ => Outcome::vanished(),
            },
        };
        self.report(outcome);
        self.context.node.note(self.tidy().await);
    }

    /// What the shim says of it, if an earlier agent has had it started.
    async fn find(&self) -> Option<(Channel, Reply, Vec<OwnedFd>)> {
        self.place.memory.exists().then_some(())?;
        let channel =
            self.context.node.ask(Request::Watch { name: self.place.name.clone(), takes_input: false }).await.ok()?;
        let (reply, handles) = channel.receive().await.ok().filter(|(reply, _)| *reply != Reply::Unknown)?;
        Some((channel, reply, handles))
    }

    /// `process` is its pidfd, unless it has ended already.
    async fn supervise(
        self: &Arc<Self>,
        channel: &Channel,
        process: Option<OwnedFd>,
        mut orders: mpsc::UnboundedReceiver<Action>,
    ) -> io::Result<Reply> {
        let Launch { image_id, stop_signal, .. } = Launch::read(&self.place.memory)?;
        let (mut probes, (deadline, deadlines)) = (JoinSet::new(), watch::channel(None));
        let forewarned = Notify::new();
        let signal = |signal| _ = process.as_ref().map(|process| sys::signal(process.as_fd(), signal));
        let obey = async {
            if process.is_some() && !self.greet().await {
                let grace = self.pod["spec"]["terminationGracePeriodSeconds"].as_int().unwrap_or(0).unsigned_abs();
                deadline.send_replace(Instant::now().checked_add(Duration::from_secs(grace)));
                return;
            }
            self.report(Outcome::Started { image_id: image_id.into() });
            while let Some(order) = orders.recv().await {
                match order {
                    Action::Probe { probe, from, .. } => _ = probes.spawn(Arc::clone(self).probe(probe, instant(from))),
                    Action::Stop { deadline: time, .. } => _ = deadline.send_replace(Some(instant(time))),
                    Action::Forewarn { .. } => forewarned.notify_one(),
                    _ => {}
                }
            }
        };
        let stop = async {
            let asked = async || _ = deadlines.clone().wait_for(Option::is_some).await.map(drop);
            tokio::select! {
                () = asked() => {}
                () = forewarned.notified() => {}
            }
            tokio::select! {
                _ = self.hook("preStop", "FailedPreStopHook") => asked().await,
                () = expiry(deadlines.clone()) => {}
            }
            signal(stop_signal);
            tokio::join!(expiry(deadlines.clone()), sleep(LEAST_GRACE));
            signal(libc::SIGKILL);
        };
        tokio::select! {
            // One that has ended at once has started all the same.
            biased;
            _ = async { tokio::join!(obey, stop, std::future::pending::<()>()) } => Ok(Reply::Unknown),
            end = channel.reply() => end,
        }
    }

    /// Runs the `postStart` hook, unless an earlier agent saw it through.
    async fn greet(&self) -> bool {
        let mark = self.place.memory.join(GREETED);
        if self.spec()["lifecycle"]["postStart"].is_null() || mark.exists() {
            return true;
        }
        self.report(Outcome::Greeting);
        self.hook("postStart", "FailedPostStartHook").await && layout::write(&mark, "").is_ok()
    }

    async fn hook(&self, name: &str, reason: &'static str) -> bool {
        let Some(handler) = self.spec()["lifecycle"].get(name) else { return true };
        let failure = Box::pin(self.run_hook(handler)).await.err();
        failure
            .inspect(|cause| {
                self.context.warn(&self.pod, reason, format!("{} failed: {cause}", &reason["Failed".len()..]));
            })
            .is_none()
    }

    async fn describe_exit(&self, code: i32) -> Outcome {
        let reason = match code {
            0 => "Completed",
            _ if self.context.node.host.cgroups.ran_out_of_memory(&self.place.name) => "OOMKilled",
            _ => "Error",
        };
        let mut message = Vec::new();
        _ = std::fs::File::open(self.place.last_words()).and_then(|mut file| {
            file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(MOST_MESSAGE_BYTES)))?;
            file.take(MOST_MESSAGE_BYTES).read_to_end(&mut message)
        });
        if message.is_empty() && code != 0 && self.spec()["terminationMessagePolicy"] == "FallbackToLogsOnError" {
            let options = LogOptions { tail_lines: Some(MESSAGE_LINES_OF_LOG), ..LogOptions::default() };
            let mut pieces = logs::read(Arc::clone(&self.context.node), self.place.clone(), options);
            while let Some(piece) = pieces.next().await {
                message.extend(piece);
                message.drain(..message.len().saturating_sub(MESSAGE_BYTES_OF_LOG));
            }
        }
        message.truncate(MOST_MESSAGE_BYTES_OF_POD / containers(&self.pod).count().max(1));
        Outcome::Exited { code, reason: reason.into(), message: Str::from(String::from_utf8_lossy(&message)) }
    }

    /// Its log stays until two more runs have ended, as does the shim's record of it.
    async fn tidy(&self) -> io::Result<()> {
        let (node, place) = (Arc::clone(&self.context.node), self.place.clone());
        let of_pod = node.host.layout.pod(&self.pod.uid);
        let is_old = |run: &Run| run.container == self.run.container && run.restarts + 1 < self.run.restarts;
        let old: Vec<_> = of_pod.runs().into_iter().filter(is_old).map(|run| of_pod.run(run)).collect();
        for run in &old {
            node.tell(Request::Forget { name: run.name.clone() }, &[]).await?;
        }
        blocking(move || {
            let mut folders =
                old.iter().flat_map(|run| [run.disk.clone(), run.memory.clone()]).chain([place.overlay()]);
            // A process that is still dying keeps its cgroup until the pod is released.
            old.iter().chain([&place]).for_each(|run| _ = node.host.cgroups.remove(&run.name));
            folders.try_for_each(|folder| layout::remove(&folder))
        })
        .await
    }
}

/// Ends at the latest deadline that has been set, which a second order may bring forward.
async fn expiry(mut deadlines: watch::Receiver<Option<Instant>>) {
    loop {
        let deadline = *deadlines.borrow_and_update();
        tokio::select! {
            () = sleep_until(deadline.unwrap_or_else(Instant::now)), if deadline.is_some() => return,
            Ok(()) = deadlines.changed() => {}
            else => return,
        }
    }
}
