//! Traffic from the cluster to the outside. It is accepted inside, and sent on from the host's namespace.

use std::io;
use std::net::{Ipv4Addr, SocketAddrV4};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rustc_hash::FxHashMap;
use socket2::{Domain, Socket, Type};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::oneshot;
use tokio::time::timeout;

use super::datagrams::Relay;
use super::handshake::{Gate, Syn};
use super::{accept, relay};
use crate::network::exposure::{Frontend, Protocol};
use crate::network::kernel::conntrack::Flow;
use crate::network::kernel::namespace::{bound, socket};
use crate::network::{PODS, PROXY, Shared, is_in_cluster, lock};

/// Past this, a connection is refused.
const MOST_CONNECTIONS: usize = 4096;
/// After this, a client that is still trying starts another attempt.
const CONNECTING: Duration = Duration::from_secs(30);
const HANDSHAKE: Duration = Duration::from_secs(10);

pub(crate) struct Outbound {
    listener: Socket,
    raw: Socket,
    datagrams: Socket,
}

struct Connections {
    shared: Arc<Shared>,
    gate: Gate,
    by_peer: Mutex<FxHashMap<SocketAddrV4, Connection>>,
}

struct Connection {
    /// Tells a repeated SYN from that of a new connection.
    sequence: u32,
    accepted: Option<oneshot::Sender<TcpStream>>,
}

impl Outbound {
    /// In the namespace of this thread.
    pub(crate) fn bind() -> io::Result<Self> {
        let listener = bound(Type::STREAM, PROXY)?;
        Ok(Self { raw: Gate::close(&listener)?, listener, datagrams: bound(Type::DGRAM, PROXY)? })
    }

    pub(crate) async fn serve(self, shared: Arc<Shared>) -> io::Result<()> {
        let listener = TcpListener::from_std(self.listener.into())?;
        let datagrams = Relay::new(self.datagrams)?;
        let connections = Connections { shared: shared.clone(), gate: Gate::new(self.raw)?, by_peer: Mutex::default() };
        let connections = Arc::new(connections);
        tokio::select! {
            outcome = connections.start_all() => outcome,
            outcome = connections.accept_all(&listener) => outcome,
            outcome = pass_datagrams(&shared, &datagrams) => outcome,
        }
    }
}

impl Connections {
    async fn start_all(self: &Arc<Self>) -> io::Result<()> {
        loop {
            let syn = self.gate.next().await?;
            let mut by_peer = lock(&self.by_peer);
            if by_peer.get(&syn.peer).is_some_and(|it| it.sequence == syn.sequence) {
                continue;
            }
            if by_peer.len() >= MOST_CONNECTIONS {
                let _ = self.gate.refuse(&syn);
                continue;
            }
            let (sender, accepted) = oneshot::channel();
            by_peer.insert(syn.peer, Connection { sequence: syn.sequence, accepted: Some(sender) });
            let this = self.clone();
            tokio::spawn(async move {
                if this.carry(&syn, accepted).await.is_err() {
                    let _ = this.gate.refuse(&syn);
                }
                let mut by_peer = lock(&this.by_peer);
                if by_peer.get(&syn.peer).is_some_and(|it| it.sequence == syn.sequence) {
                    by_peer.remove(&syn.peer);
                }
            });
        }
    }

    async fn accept_all(&self, listener: &TcpListener) -> io::Result<()> {
        loop {
            let (stream, peer) = accept(listener).await;
            if let Some(sender) = lock(&self.by_peer).get_mut(&peer).and_then(|it| it.accepted.take()) {
                let _ = sender.send(stream);
            }
        }
    }

    async fn carry(&self, syn: &Syn, accepted: oneshot::Receiver<TcpStream>) -> io::Result<()> {
        let (flow, target) = resolve(&self.shared, Protocol::Tcp, syn.peer).ok_or(io::ErrorKind::PermissionDenied)?;
        let Ok(far) = timeout(CONNECTING, TcpStream::connect(target)).await else { return Ok(()) };
        let far = far?;
        self.gate.admit(syn, flow.client, flow.destination)?;
        if let Ok(Ok(near)) = timeout(HANDSHAKE, accepted).await {
            relay(near, far).await;
        }
        Ok(())
    }
}

async fn pass_datagrams(shared: &Shared, relay: &Arc<Relay>) -> io::Result<()> {
    loop {
        let (datagram, peer) = relay.receive().await?;
        // Asked each time, since a peer's port may have come to stand for another destination.
        if let Some((_, target)) = resolve(shared, Protocol::Udp, peer) {
            let _ = relay.send(&datagram, peer, target, async { socket(Domain::IPV4, Type::DGRAM) }).await;
        }
    }
}

/// Where a peer of the proxy was going, if it may: straight outside, or to a Service that has endpoints there.
fn resolve(shared: &Shared, protocol: Protocol, peer: SocketAddrV4) -> Option<(Flow, SocketAddrV4)> {
    let flow = shared.tracker.find(protocol, PROXY, peer);
    let flow = flow.inspect_err(|error| (shared.options.log)(&error.to_string())).ok()??;
    let target = match lock(&shared.model).route(Frontend { protocol, address: flow.destination }) {
        Some(route) => {
            let outside: Vec<_> = route.backends.iter().filter(|it| !PODS.contains(*it.ip())).collect();
            // Linux gives even ports to clients first.
            let spread = if route.affinity.is_some() { 0 } else { usize::from(peer.port() / 2) };
            *outside[(peer.ip().to_bits() as usize + spread).checked_rem(outside.len())?]
        }
        None => flow.destination,
    };
    is_allowed(*target.ip()).then_some((flow, target))
}

/// The host's loopback and its link, where clouds keep their credentials, are not for pods.
fn is_allowed(address: Ipv4Addr) -> bool {
    let is_special = matches!(address.octets()[0], 0 | 127 | 224..) || address.is_link_local();
    !is_special && !is_in_cluster(address)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_ordinary_addresses_are_allowed() {
        let allows = |address: &str| is_allowed(address.parse().unwrap());
        let barred = "0.0.0.0 0.1.2.3 127.0.0.1 127.255.0.53 169.254.7.7 224.0.0.251 239.1.1.1 255.255.255.255 \
                      10.244.3.4 10.96.0.10 10.111.255.255";
        assert_eq!(barred.split(' ').find(|it| allows(it)), None);
        let ordinary = "1.0.0.0 10.0.0.1 10.95.255.255 10.112.0.0 10.245.0.1 169.255.0.1 192.168.1.1 223.255.255.255";
        assert_eq!(ordinary.split(' ').find(|it| !allows(it)), None);
    }
}
