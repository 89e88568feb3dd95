//! Relays UDP. Each peer of the near socket has a far socket of its own, by which replies find their way back.

use std::io;
use std::net::SocketAddrV4;
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use rustc_hash::FxHashMap;
use socket2::{SockRef, Socket};
use tokio::net::UdpSocket;
use tokio::time::{self, Instant};

use super::{Task, receive};
use crate::network::lock;

/// Past this, the one that has been idle for longest makes way.
const MOST_FLOWS: usize = 1024;
/// As long as the kernel remembers one.
const IDLE: Duration = Duration::from_mins(2);

/// Dropping it closes the near socket.
pub(super) struct Relay {
    near: UdpSocket,
    flows: Mutex<FxHashMap<SocketAddrV4, Flow>>,
}

struct Flow {
    far: Arc<UdpSocket>,
    target: SocketAddrV4,
    used: Instant,
    _replies: Task,
}

impl Relay {
    pub(super) fn new(near: Socket) -> io::Result<Arc<Self>> {
        Ok(Arc::new(Self { near: UdpSocket::from_std(near.into())?, flows: Mutex::default() }))
    }

    pub(super) async fn receive(&self) -> io::Result<(Vec<u8>, SocketAddrV4)> {
        receive(&self.near).await
    }

    /// `open` makes the far socket, if the peer has none for that target.
    pub(super) async fn send(
        self: &Arc<Self>,
        datagram: &[u8],
        peer: SocketAddrV4,
        target: SocketAddrV4,
        open: impl Future<Output = io::Result<Socket>>,
    ) -> io::Result<()> {
        let far = match self.touch(peer, target) {
            Some(far) => far,
            None => self.start(peer, target, open.await?)?,
        };
        // The first attempt may only report that an earlier datagram was refused. Neither waits, so one slow target
        // holds up no other.
        let far = SockRef::from(&*far);
        far.send(datagram).or_else(|_| far.send(datagram)).map(drop)
    }

    fn touch(&self, peer: SocketAddrV4, target: SocketAddrV4) -> Option<Arc<UdpSocket>> {
        let mut flows = lock(&self.flows);
        let flow = flows.get_mut(&peer).filter(|flow| flow.target == target)?;
        flow.used = Instant::now();
        Some(flow.far.clone())
    }

    fn start(self: &Arc<Self>, peer: SocketAddrV4, target: SocketAddrV4, far: Socket) -> io::Result<Arc<UdpSocket>> {
        far.connect(&target.into())?;
        let far = Arc::new(UdpSocket::from_std(far.into())?);
        let mut flows = lock(&self.flows);
        if flows.len() >= MOST_FLOWS
            && let Some((&idlest, _)) = flows.iter().min_by_key(|(_, flow)| flow.used)
        {
            flows.remove(&idlest);
        }
        let replies = tokio::spawn(pass_replies(Arc::downgrade(self), far.clone(), peer, target)).abort_handle();
        flows.insert(peer, Flow { far: far.clone(), target, used: Instant::now(), _replies: Task(replies) });
        Ok(far)
    }
}

async fn pass_replies(relay: Weak<Relay>, far: Arc<UdpSocket>, peer: SocketAddrV4, target: SocketAddrV4) -> Option<()> {
    let mut deadline = Instant::now() + IDLE;
    loop {
        let reply = time::timeout_at(deadline, receive(&far)).await;
        let relay = relay.upgrade()?;
        if let Ok(reply) = reply {
            relay.touch(peer, target)?;
            let _ = SockRef::from(&relay.near).send_to(&reply.ok()?.0, &peer.into());
            continue;
        }
        let mut flows = lock(&relay.flows);
        deadline = flows.get(&peer)?.used + IDLE;
        if deadline <= Instant::now() {
            return flows.remove(&peer).map(drop);
        }
    }
}
