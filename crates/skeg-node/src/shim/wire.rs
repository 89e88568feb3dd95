//! What a daemon and the shim say to each other. Each request has a connection of its own. A message is one packet of
//! JSON, and may carry file descriptors.
//!
//! A newer daemon may meet an older shim, so any change here or to [`Launch`](super::Launch) needs a new [`VERSION`].

use std::fs::File;
use std::io::{self, ErrorKind, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::path::{Path, PathBuf};

use rustix::net::{
    AddressFamily, RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer, SendAncillaryMessage,
    SendFlags, Shutdown, SocketAddrUnix, SocketFlags, SocketType,
};
use rustix::process::PidfdFlags;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tokio::io::Interest;
use tokio::io::unix::AsyncFd;

use crate::error::Step;
use crate::sys;

const VERSION: u32 = 1;
const SOCKET: &str = "shim.sock";
const MOST_BYTES: usize = 16 << 10;
const MOST_HANDLES: usize = 4;
pub(super) const BACKLOG: i32 = 4096;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Request {
    /// Hold the handles that come with it. A pod's are its mount, network, IPC and UTS namespaces.
    Keep { name: String },
    /// `Done` with those handles, or `Unknown`.
    Fetch { name: String },
    /// Kill and drop all that has this name, or one that goes on from it after a dash. `Done` when it has ended.
    Forget { name: String },
    /// Run the container whose [`Launch`](super::Launch) is in `bundle`, and answer as to `Watch`.
    Start { pod: String, name: String, bundle: PathBuf, log: PathBuf, console: Console, stop_signal: i32 },
    /// Start the first process of a namespace that the pod's containers share, and answer as to `Watch`.
    Pause { pod: String },
    /// `Unknown`, `Failed`, or `Started` and later `Exited`. While it runs, `Started` has its pidfd and any input.
    Watch { name: String, takes_input: bool },
    /// `Wrote` at once, and whenever the log has grown. The connection closes when the container has ended.
    Follow { name: String },
    /// Run the command in `folder`. `Started` has its pidfd, and its terminal or its three pipes.
    Exec { pod: String, bundle: PathBuf, folder: PathBuf, tty: bool },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Reply {
    Done,
    Unknown,
    Failed(String),
    Started,
    Wrote,
    Exited(i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Console {
    OutputOnly,
    Pipes,
    Terminal,
}

pub(crate) struct Channel(AsyncFd<OwnedFd>);

pub(crate) async fn ask(folder: &Path, request: &Request, handles: &[BorrowedFd<'_>]) -> io::Result<Channel> {
    let channel = connect(folder).and_then(Channel::new).to("reach the containers' shim")?;
    channel.send(request, handles).await.map(|()| channel)
}

/// For a process that has no runtime yet.
pub(crate) fn ask_now(
    folder: &Path,
    request: &Request,
    handles: &[BorrowedFd<'_>],
) -> io::Result<(Reply, Vec<OwnedFd>)> {
    let socket = connect(folder)?;
    send(&socket, request, handles)?;
    match receive(&socket) {
        Err(error) if error.kind() == ErrorKind::InvalidData => Ok((Reply::Failed(error.to_string()), Vec::new())),
        received => received,
    }
}

/// A pidfd of the shim that serves `folder`, of whatever version.
pub(crate) fn process(folder: &Path) -> Option<OwnedFd> {
    let peer = rustix::net::sockopt::socket_peercred(connect(folder).ok()?).ok()?;
    rustix::process::pidfd_open(peer.pid, PidfdFlags::empty()).ok()
}

pub(crate) fn listen(folder: &Path) -> io::Result<OwnedFd> {
    _ = std::fs::remove_file(folder.join(SOCKET));
    let socket = with_address(folder, |socket, address| rustix::net::bind(socket, address))?;
    rustix::net::listen(&socket, BACKLOG)?;
    Ok(socket)
}

pub(super) fn pair() -> io::Result<(OwnedFd, OwnedFd)> {
    Ok(rustix::net::socketpair(AddressFamily::UNIX, SocketType::SEQPACKET, SocketFlags::CLOEXEC, None)?)
}

fn connect(folder: &Path) -> io::Result<OwnedFd> {
    with_address(folder, |socket, address| rustix::net::connect(socket, address))
}

/// The address goes by a handle of the folder, whose own path may be longer than an address can be.
fn with_address(folder: &Path, act: fn(&OwnedFd, &SocketAddrUnix) -> rustix::io::Result<()>) -> io::Result<OwnedFd> {
    let folder = File::open(folder)?;
    let socket = rustix::net::socket_with(AddressFamily::UNIX, SocketType::SEQPACKET, SocketFlags::CLOEXEC, None)?;
    act(&socket, &SocketAddrUnix::new(format!("/proc/self/fd/{}/{SOCKET}", folder.as_raw_fd()))?)?;
    Ok(socket)
}

pub(super) fn send(socket: impl AsFd, message: &impl Serialize, handles: &[BorrowedFd<'_>]) -> io::Result<()> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(MOST_HANDLES))];
    let mut attached = SendAncillaryBuffer::new(&mut space);
    attached.push(SendAncillaryMessage::ScmRights(handles));
    let text = serde_json::to_vec(&(VERSION, message))?;
    rustix::net::sendmsg(socket, &[IoSlice::new(&text)], &mut attached, SendFlags::NOSIGNAL)?;
    Ok(())
}

pub(super) fn receive<T: DeserializeOwned>(socket: impl AsFd) -> io::Result<(T, Vec<OwnedFd>)> {
    let (mut text, mut space) =
        ([0; MOST_BYTES], [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(MOST_HANDLES))]);
    let mut attached = RecvAncillaryBuffer::new(&mut space);
    let length =
        rustix::net::recvmsg(socket, &mut [IoSliceMut::new(&mut text)], &mut attached, RecvFlags::CMSG_CLOEXEC)?.bytes;
    let handles = attached
        .drain()
        .flat_map(|it| if let RecvAncillaryMessage::ScmRights(all) = it { all.collect() } else { vec![] });
    match serde_json::from_slice(&text[..length]) {
        Ok((VERSION, message)) => Ok((message, handles.collect())),
        _ if length == 0 => Err(io::Error::new(ErrorKind::UnexpectedEof, "the containers' shim did not answer")),
        _ => Err(io::Error::new(ErrorKind::InvalidData, "the message is of another version")),
    }
}

impl Channel {
    pub(super) fn new(socket: OwnedFd) -> io::Result<Self> {
        sys::watched(socket, Interest::READABLE | Interest::WRITABLE).map(Self)
    }

    pub(super) async fn send(&self, message: &impl Serialize, handles: &[BorrowedFd<'_>]) -> io::Result<()> {
        self.0.async_io(Interest::WRITABLE, |socket| send(socket, message, handles)).await
    }

    pub(crate) async fn receive<T: DeserializeOwned>(&self) -> io::Result<(T, Vec<OwnedFd>)> {
        self.0.async_io(Interest::READABLE, |socket| receive(socket)).await
    }

    pub(crate) async fn reply(&self) -> io::Result<Reply> {
        Ok(self.receive().await?.0)
    }
}

/// Closing is not enough, since a fork of the shim may have a copy.
impl Drop for Channel {
    fn drop(&mut self) {
        _ = rustix::net::shutdown(&self.0, Shutdown::Both);
    }
}
