//! The node as the API sees it: logs, commands, and ways into the network. It keeps no state of its own.

use std::io;
use std::net::SocketAddr;
use std::os::fd::{AsFd, OwnedFd};
use std::path::PathBuf;
use std::pin::Pin;
use std::sync::Arc;

use bytes::Bytes;
use futures::stream::BoxStream;
use futures::{FutureExt, StreamExt};
use rustix::termios::Winsize;
use skeg_api::machine::{LogOptions, Machine, Pending, Process, Published, Streams};
use skeg_engine::Entry;
use skeg_engine::node::Run;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio::net::unix::pipe;
use tokio_util::io::StreamReader;

use crate::error::failure;
use crate::shim::{self, Channel, Reply, Request};
use crate::{NAME, Node, layout, logs, network, sys};

type Output = Pin<Box<dyn AsyncRead + Send>>;

#[derive(Debug)]
struct Gate(Arc<Node>);

/// Kills a command when it is dropped, unless it is let go.
pub(crate) struct Leash(Option<OwnedFd>);

/// Removed when it is dropped.
struct Scratch(PathBuf);

impl Node {
    pub fn machine(self: Arc<Self>) -> Arc<dyn Machine> {
        Arc::new(Gate(self))
    }
}

impl Machine for Gate {
    fn name(&self) -> &str {
        NAME
    }

    fn logs(&self, pod: Entry, run: Run, options: LogOptions) -> Pending<BoxStream<'static, Bytes>> {
        let place = self.0.host.layout.pod(&pod.uid).run(run);
        let found = place.log().exists().then(|| logs::read(Arc::clone(&self.0), place, options));
        std::future::ready(found.map_or_else(|| failure("the log of that run of the container is no longer kept"), Ok))
            .boxed()
    }

    fn exec(&self, pod: Entry, run: Run, command: Vec<String>, streams: Streams) -> Pending<Process> {
        let node = Arc::clone(&self.0);
        Box::pin(async move {
            let (process, mut leash) = exec(&node, &pod.uid, run, &command, streams).await?;
            leash.0 = None;
            Ok(process)
        })
    }

    fn attach(&self, pod: Entry, run: Run, streams: Streams) -> Pending<Process> {
        let (node, place) = (Arc::clone(&self.0), self.0.host.layout.pod(&pod.uid).run(run));
        Box::pin(async move {
            let container = run.spec(&pod).0;
            let takes_input = streams.stdin && container["stdinOnce"].is_true() && !container["tty"].is_true();
            let listen = |to_errors| {
                Box::pin(StreamReader::new(logs::listen(Arc::clone(&node), &place, to_errors).map(io::Result::Ok)))
                    as Output
            };
            let (stdout, stderr) = (streams.stdout.then(|| listen(false)), streams.stderr.then(|| listen(true)));
            let channel = node.ask(Request::Watch { name: place.name.clone(), takes_input }).await?;
            let input = started(&channel).await?.into_iter().nth(1);
            let resize = resizer(input.as_ref().filter(|_| container["tty"].is_true()))?;
            let stdin = input.filter(|_| streams.stdin).map(writer).transpose()?;
            Ok(Process {
                stdin,
                stdout,
                stderr,
                resize,
                exit: Box::pin(async move { exit(&channel).await.map(|_| 0) }),
            })
        })
    }

    fn forward(&self, pod: Entry, port: u16) -> Pending<TcpStream> {
        let node = Arc::clone(&self.0);
        Box::pin(async move {
            let (_, namespaces) = node.tell(Request::Fetch { name: pod.uid.to_string() }, &[]).await?;
            let Some(network) = namespaces.get(1) else { return failure("the pod is not running") };
            network::dial_within(network.as_fd(), port).await
        })
    }

    fn dial(&self, address: SocketAddr) -> Pending<TcpStream> {
        let network = self.0.network.clone();
        Box::pin(async move { network.dial(address).await })
    }

    fn published(&self) -> Pending<Vec<Published>> {
        let network = self.0.network.clone();
        Box::pin(async move { Ok(network.published().await) })
    }
}

pub(crate) async fn exec(
    node: &Node,
    uid: &str,
    run: Run,
    command: &[String],
    streams: Streams,
) -> io::Result<(Process, Leash)> {
    let bundle = node.host.layout.pod(uid).run(run).memory;
    if !bundle.exists() {
        return failure("the container is not running");
    }
    let scratch = Scratch(bundle.join(format!("command-{:016x}", fastrand::u64(..))));
    shim::write_command(&scratch.0, command)?;
    let channel =
        node.ask(Request::Exec { pod: uid.to_owned(), bundle, folder: scratch.0.clone(), tty: streams.tty }).await?;
    let mut handles = started(&channel).await?.into_iter();
    let (leash, input) = (Leash(handles.next()), handles.next());
    let terminal = input.as_ref().filter(|_| streams.tty);
    let (resize, output) =
        (resizer(terminal)?, terminal.map(OwnedFd::try_clone).transpose()?.or_else(|| handles.next()));
    let process = Process {
        stdin: input.filter(|_| streams.stdin).map(writer).transpose()?,
        stdout: reader(output, streams.stdout)?,
        stderr: reader(handles.next(), streams.stderr)?,
        resize,
        exit: Box::pin(async move { exit(&channel).await }),
    };
    Ok((process, leash))
}

async fn started(channel: &Channel) -> io::Result<Vec<OwnedFd>> {
    match channel.receive().await? {
        (Reply::Started, handles) => Ok(handles),
        (Reply::Failed(cause), _) => failure(cause),
        _ => failure("the container is not running"),
    }
}

async fn exit(channel: &Channel) -> io::Result<i32> {
    if let Reply::Exited(code) = channel.reply().await? { Ok(code) } else { failure("its end was not seen") }
}

/// Of a pipe or a terminal.
fn writer(handle: OwnedFd) -> io::Result<Pin<Box<dyn AsyncWrite + Send>>> {
    rustix::io::ioctl_fionbio(&handle, true)?;
    Ok(Box::pin(pipe::Sender::from_owned_fd_unchecked(handle)?))
}

/// Output that is not wanted is read all the same, or writing it would kill the command.
fn reader(handle: Option<OwnedFd>, is_wanted: bool) -> io::Result<Option<Output>> {
    let Some(handle) = handle else { return Ok(None) };
    rustix::io::ioctl_fionbio(&handle, true)?;
    let mut output = pipe::Receiver::from_owned_fd_unchecked(handle)?;
    if is_wanted {
        return Ok(Some(Box::pin(output)));
    }
    tokio::spawn(async move { tokio::io::copy(&mut output, &mut tokio::io::sink()).await });
    Ok(None)
}

fn resizer(terminal: Option<&OwnedFd>) -> io::Result<Box<dyn Fn(u16, u16) + Send + Sync>> {
    let terminal = terminal.map(OwnedFd::try_clone).transpose()?;
    Ok(Box::new(move |ws_col, ws_row| {
        _ = terminal
            .as_ref()
            .map(|it| rustix::termios::tcsetwinsize(it, Winsize { ws_row, ws_col, ws_xpixel: 0, ws_ypixel: 0 }));
    }))
}

impl Drop for Leash {
    fn drop(&mut self) {
        _ = self.0.as_ref().map(|process| sys::signal(process.as_fd(), libc::SIGKILL));
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        _ = layout::remove(&self.0);
    }
}
