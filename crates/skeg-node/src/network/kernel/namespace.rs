//! Work inside a network namespace. A socket stays in the one that it was made in, whichever thread then uses it.

use std::net::{SocketAddr, SocketAddrV4};
use std::os::fd::{AsFd, OwnedFd};
use std::sync::{Arc, Mutex};
use std::{io, thread};

use rustix::thread::{LinkNameSpaceType, move_into_link_name_space};
use socket2::{Domain, Socket, Type};
use tokio::net::{TcpSocket, TcpStream};
use tokio::sync::oneshot;

use super::failed;
use crate::network::lock;

/// Sockets are made this many at a time, since a thread costs far more than one.
const STOCK: usize = 16;
const BACKLOG: i32 = 4096;

#[derive(Debug)]
pub(crate) struct Namespace {
    handle: Arc<OwnedFd>,
    stock: Mutex<Vec<Socket>>,
}

impl Namespace {
    pub(crate) fn new(handle: OwnedFd) -> Self {
        Self { handle: Arc::new(handle), stock: Mutex::default() }
    }

    /// On a thread that ends with the work, because an ordinary user's cannot return to the host's namespace.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> io::Result<T> + Send + 'static,
    ) -> io::Result<T> {
        let (sender, receiver) = oneshot::channel();
        let handle = self.handle.clone();
        thread::Builder::new().name("network".into()).spawn(move || {
            let _ = sender.send(enter(&handle).and_then(|()| work()));
        })?;
        receiver.await.map_err(io::Error::other)?
    }

    pub(crate) async fn dial(&self, address: SocketAddr) -> io::Result<TcpStream> {
        if address.is_ipv6() {
            return Err(io::Error::new(io::ErrorKind::NetworkUnreachable, "the cluster's network has no IPv6"));
        }
        loop {
            let spare = lock(&self.stock).pop();
            if let Some(socket) = spare {
                return connect(socket, address).await;
            }
            let make = || (0..STOCK).map(|_| socket(Domain::IPV4, Type::STREAM)).collect::<io::Result<_>>();
            let stock = self.run(make).await?;
            *lock(&self.stock) = stock;
        }
    }
}

pub(super) fn enter(namespace: &OwnedFd) -> io::Result<()> {
    move_into_link_name_space(namespace.as_fd(), Some(LinkNameSpaceType::Network))
        .map_err(|error| failed("enter a network namespace", &error.into()))
}

pub(crate) fn socket(domain: Domain, kind: Type) -> io::Result<Socket> {
    Socket::new(domain, kind.nonblocking(), None)
}

/// In the namespace of this thread. A stream socket is left listening.
pub(crate) fn bound(kind: Type, address: SocketAddrV4) -> io::Result<Socket> {
    let socket = socket(Domain::IPV4, kind)?;
    // For datagrams this would share the port, where for streams it only overlooks closed connections.
    socket.set_reuse_address(kind == Type::STREAM)?;
    socket.bind(&address.into()).map_err(|error| failed(&format!("listen on {address}"), &error))?;
    if kind == Type::STREAM {
        socket.listen(BACKLOG)?;
    }
    Ok(socket)
}

pub(crate) async fn connect(socket: Socket, address: SocketAddr) -> io::Result<TcpStream> {
    socket.set_tcp_nodelay(true)?;
    TcpSocket::from_std_stream(socket.into()).connect(address).await
}
