//! The shim's answers.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::path::Path;
use std::process::ExitCode;
use std::rc::Rc;
use std::time::Duration;

use futures::future::join_all;
use rustix::net::SocketFlags;
use rustix::process::{Resource, Rlimit};
use tokio::io::Interest;
use tokio::signal::unix::{SignalKind, signal};
use tokio::sync::watch;
use tokio::task::{LocalSet, spawn_local};

use super::children::{Child, Children};
use super::launch::{self, Job};
use super::output::Log;
use super::wire::BACKLOG;
use super::{Channel, Console, Reply, Request, pause_name};
use crate::error::failure;
use crate::sys;

/// After its end, for the rest of its output. A process that it left in a shared namespace may hold its pipes for ever.
const LONGEST_DRAIN: Duration = Duration::from_millis(500);
/// Containers inherit it. Some programs walk every possible descriptor.
const MOST_FILES: u64 = 1 << 20;

#[derive(Default)]
struct Shim {
    kept: RefCell<BTreeMap<String, Rc<Vec<OwnedFd>>>>,
    containers: RefCell<BTreeMap<String, Rc<Container>>>,
    children: Children,
}

struct Container {
    /// None until it has started or failed to.
    state: watch::Sender<Option<Reply>>,
    /// Its pidfd, and then its input or the namespace that it holds.
    handles: RefCell<Vec<Rc<OwnedFd>>>,
    written: watch::Sender<()>,
    stop_signal: i32,
}

/// The whole life of the shim's process, whose standard input is its socket.
pub fn serve_as_shim() -> ExitCode {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let Err(error) = runtime.and_then(|runtime| LocalSet::new().block_on(&runtime, serve())) else {
        return ExitCode::SUCCESS;
    };
    _ = writeln!(io::stderr(), "the containers' shim has failed: {error}");
    ExitCode::FAILURE
}

async fn serve() -> io::Result<()> {
    let listener = io::stdin().as_fd().try_clone_to_owned()?;
    // Clients take whoever listened last for the shim.
    rustix::net::listen(&listener, BACKLOG)?;
    rustix::process::setsid()?;
    // A kernel may have no keyrings.
    _ = sys::leave_keyring();
    let maximum = rustix::process::getrlimit(Resource::Nofile).maximum;
    rustix::process::setrlimit(Resource::Nofile, Rlimit { current: maximum.map(|it| it.min(MOST_FILES)), maximum })?;

    let (shim, listener) = (Rc::new(Shim::default()), sys::watched(listener, Interest::READABLE)?);
    let (mut ended, mut terminate) = (signal(SignalKind::child())?, signal(SignalKind::terminate())?);
    let mut halted = std::pin::pin!(async {
        terminate.recv().await;
        shim.stop_all().await;
    });
    loop {
        let accept = |listener: &OwnedFd| Ok(rustix::net::accept_with(listener, SocketFlags::CLOEXEC)?);
        tokio::select! {
            () = &mut halted => return Ok(()),
            _ = ended.recv() => shim.children.reap(),
            accepted = listener.async_io(Interest::READABLE, accept) => match accepted.and_then(Channel::new) {
                Ok(channel) => _ = spawn_local(Rc::clone(&shim).converse(channel)),
                // It is short of descriptors, and trying again at once would only spin.
                Err(_) => tokio::time::sleep(Duration::from_millis(10)).await,
            },
        }
    }
}

impl Shim {
    async fn converse(self: Rc<Self>, channel: Channel) {
        if let Err(error) = self.answer(&channel).await {
            _ = channel.send(&Reply::Failed(error.to_string()), &[]).await;
        }
    }

    async fn answer(self: &Rc<Self>, channel: &Channel) -> io::Result<()> {
        let (request, handles) = channel.receive().await?;
        match request {
            Request::Keep { name } => _ = self.kept.borrow_mut().insert(name, handles.into()),
            Request::Fetch { name } => {
                let Some(kept) = self.kept.borrow().get(&name).cloned() else {
                    return channel.send(&Reply::Unknown, &[]).await;
                };
                return channel.send(&Reply::Done, &kept.iter().map(AsFd::as_fd).collect::<Vec<_>>()).await;
            }
            Request::Forget { name } => self.forget(&name).await,
            Request::Start { pod, name, bundle, log, console, stop_signal } => {
                self.start(&pod, &name, Job::Container { bundle, console }, Some(&log), stop_signal)?;
                return self.watch(&name, false, channel).await;
            }
            Request::Pause { pod } => {
                self.start(&pod, &pause_name(&pod), Job::Pause, None, 0)?;
                return self.watch(&pause_name(&pod), false, channel).await;
            }
            Request::Watch { name, takes_input } => return self.watch(&name, takes_input, channel).await,
            Request::Follow { name } => return self.follow(&name, channel).await,
            Request::Exec { pod, bundle, folder, tty } => {
                let Child { handles, exit } = self.launch(&pod, Job::Command { bundle, folder, tty }).await?;
                channel.send(&Reply::Started, &handles.iter().map(AsFd::as_fd).collect::<Vec<_>>()).await?;
                drop(handles);
                return channel.send(&Reply::Exited(exit.await.unwrap_or(-1)), &[]).await;
            }
        }
        channel.send(&Reply::Done, &[]).await
    }

    /// The container goes on whether or not the one who asked for it stays.
    fn start(self: &Rc<Self>, pod: &str, name: &str, job: Job, log: Option<&Path>, stop_signal: i32) -> io::Result<()> {
        if self.find(name).is_some() {
            return Ok(());
        }
        let log = log.map(Log::create).transpose()?;
        let (state, written) = Default::default();
        let container = Rc::new(Container { state, handles: RefCell::default(), written, stop_signal });
        self.containers.borrow_mut().insert(name.to_owned(), Rc::clone(&container));
        let (shim, pod) = (Rc::clone(self), pod.to_owned());
        spawn_local(async move {
            let console = if let Job::Container { console, .. } = job { console } else { Console::Pipes };
            let end = match shim.launch(&pod, job).await {
                Ok(child) => Reply::Exited(container.tend(child, console, log).await),
                Err(error) => Reply::Failed(error.to_string()),
            };
            container.handles.take();
            container.state.send_replace(Some(end));
        });
        Ok(())
    }

    async fn launch(&self, pod: &str, job: Job) -> io::Result<Child> {
        let Some(namespaces) = self.kept.borrow().get(pod).cloned() else { return failure("its pod has ended") };
        let shared = self.find(&pause_name(pod)).and_then(|pause| pause.handles.borrow().get(1).cloned());
        self.children.spawn(|| launch::carry_out(&job, &namespaces, shared.as_deref())).await
    }

    async fn watch(&self, name: &str, takes_input: bool, channel: &Channel) -> io::Result<()> {
        let Some(container) = self.find(name) else { return channel.send(&Reply::Unknown, &[]).await };
        if !matches!(container.until(|_| true).await, Reply::Failed(_)) {
            let handles = container.handles.borrow().clone();
            container.handles.borrow_mut().truncate(if takes_input { 1 } else { usize::MAX });
            channel.send(&Reply::Started, &handles.iter().map(AsFd::as_fd).collect::<Vec<_>>()).await?;
        }
        tokio::select! {
            end = container.end() => channel.send(&end, &[]).await,
            hung_up = channel.reply() => hung_up.map(drop),
        }
    }

    async fn follow(&self, name: &str, channel: &Channel) -> io::Result<()> {
        let Some(container) = self.find(name) else { return Ok(()) };
        let mut written = container.written.subscribe();
        loop {
            channel.send(&Reply::Wrote, &[]).await?;
            tokio::select! {
                _ = written.changed() => {}
                _ = container.end() => return Ok(()),
                _ = channel.reply() => return Ok(()),
            }
        }
    }

    async fn forget(&self, name: &str) {
        let is_meant = |it: &str| it.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('-'));
        self.kept.borrow_mut().remove(name);
        let doomed: Vec<_> =
            self.containers.borrow().iter().filter(|(it, _)| is_meant(it)).map(|(_, it)| Rc::clone(it)).collect();
        join_all(doomed.iter().map(|container| container.stop(libc::SIGKILL))).await;
        self.containers.borrow_mut().retain(|it, _| !is_meant(it));
    }

    /// Whoever asks for this kills the shim when its patience is over.
    async fn stop_all(&self) {
        let all: Vec<_> = self.containers.borrow().values().filter(|it| it.stop_signal != 0).cloned().collect();
        join_all(all.iter().map(|container| container.stop(container.stop_signal))).await;
    }

    fn find(&self, name: &str) -> Option<Rc<Container>> {
        self.containers.borrow().get(name).cloned()
    }
}

impl Container {
    /// Logs its output, and returns its exit code.
    async fn tend(&self, Child { mut handles, exit }: Child, console: Console, log: Option<Log>) -> i32 {
        let outputs = match console {
            Console::Terminal => handles.iter().skip(1).flat_map(OwnedFd::try_clone).collect(),
            Console::Pipes => handles.split_off(2),
            Console::OutputOnly => handles.split_off(1).split_off(1),
        };
        self.handles.replace(handles.into_iter().map(Rc::new).collect());
        self.state.send_replace(Some(Reply::Started));
        let mut pumps = std::pin::pin!(futures::future::maybe_done(async {
            if let Some(log) = &log {
                join_all(outputs.into_iter().enumerate().map(|(stream, it)| log.pump(it, stream, &self.written))).await;
            }
        }));
        let mut exit = std::pin::pin!(exit);
        let code = tokio::select! {
            code = &mut exit => code,
            () = &mut pumps => exit.await,
        };
        _ = tokio::time::timeout(LONGEST_DRAIN, pumps).await;
        code.unwrap_or(-1)
    }

    async fn stop(&self, signal: i32) {
        self.until(|_| true).await;
        if let Some(process) = self.handles.borrow().first() {
            _ = sys::signal(process.as_fd(), signal);
        }
        self.end().await;
    }

    async fn end(&self) -> Reply {
        self.until(|state| *state != Reply::Started).await
    }

    async fn until(&self, holds: fn(&Reply) -> bool) -> Reply {
        let mut state = self.state.subscribe();
        let reached = state.wait_for(|state| state.as_ref().is_some_and(holds)).await;
        reached.ok().and_then(|state| state.clone()).unwrap_or(Reply::Unknown)
    }
}
