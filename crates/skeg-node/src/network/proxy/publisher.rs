//! Node ports, load balancers and host ports, on the host's loopback.

use std::collections::{BTreeMap, BTreeSet};
use std::net::{Ipv4Addr, SocketAddrV4};
use std::sync::Arc;
use std::{io, mem};

use skeg_api::machine::Published;
use skeg_engine::{Key, Kind};
use socket2::{Domain, Type};
use tokio::net::TcpListener;
use tokio::task::JoinHandle;

use super::datagrams::Relay;
use super::{accept, relay, reset};
use crate::network::Shared;
use crate::network::exposure::{Frontend, Port, Protocol};
use crate::network::kernel::namespace::{bound, socket};

pub(crate) struct Publisher {
    shared: Arc<Shared>,
    owners: BTreeMap<Key, Owner>,
    /// The owners that lack a port, in the order in which they asked.
    waiting: Vec<Key>,
}

#[derive(Default)]
struct Owner {
    ports: Vec<Port>,
    /// By the host's port and where it leads.
    listeners: BTreeMap<(u16, Frontend), io::Result<Listener>>,
}

struct Listener(JoinHandle<io::Result<()>>);

impl Publisher {
    pub(crate) fn new(shared: Arc<Shared>) -> Self {
        Self { shared, owners: BTreeMap::new(), waiting: Vec::new() }
    }

    /// Also tries again for each port that was taken.
    pub(crate) async fn update(&mut self, changes: Vec<(Key, Vec<Port>)>) {
        for (key, ports) in changes {
            let mut owner = self.owners.remove(&key).unwrap_or_default();
            let was_waiting = owner.is_waiting();
            owner.ports = ports;
            let wanted: Vec<_> = owner.wanted().collect();
            let unwanted: Vec<_> = owner.listeners.extract_if(.., |place, _| !wanted.contains(place)).collect();
            for mut listener in unwanted.into_iter().filter_map(|(_, listener)| listener.ok()) {
                // Its port is free only once the task is gone.
                listener.0.abort();
                let _ = (&mut listener.0).await;
            }
            if !was_waiting && owner.is_waiting() {
                self.waiting.push(key.clone());
            }
            if !owner.ports.is_empty() {
                self.owners.insert(key, owner);
            }
        }
        for key in mem::take(&mut self.waiting) {
            let Some(owner) = self.owners.get_mut(&key) else { continue };
            for place in owner.missing().collect::<Vec<_>>() {
                owner.listeners.insert(place, Listener::open(&self.shared, place));
            }
            self.waiting.extend(owner.is_waiting().then_some(key));
        }
    }

    /// `trouble` is what keeps every port from working, if anything does.
    pub(crate) fn report(&self, trouble: Option<&io::Error>) -> Vec<Published> {
        let describe = |key: &Key, owner: &Owner, port: &Port| {
            let attempts = port.on_host.iter().filter_map(|&it| Some((it, owner.listeners.get(&(it, port.target))?)));
            let (number, attempt) = attempts.clone().find(|(_, it)| it.is_ok()).or(attempts.clone().next_back())?;
            Some(Published {
                kind: if key.kind == Kind::POD { "Pod" } else { "Service" }.into(),
                namespace: key.namespace.to_string(),
                name: key.name.to_string(),
                port: port.number,
                url: format!("{}://{}:{number}", port.scheme, Ipv4Addr::LOCALHOST),
                fault: attempt.as_ref().err().map(|error| explain(number, error)).or(trouble.map(ToString::to_string)),
            })
        };
        let all = self.owners.iter().flat_map(|(key, owner)| owner.ports.iter().map(move |port| (key, owner, port)));
        all.filter_map(|(key, owner, port)| describe(key, owner, port)).collect()
    }
}

impl Owner {
    fn wanted(&self) -> impl Iterator<Item = (u16, Frontend)> {
        self.ports.iter().flat_map(|port| port.on_host.iter().map(|&number| (number, port.target)))
    }

    fn missing(&self) -> impl Iterator<Item = (u16, Frontend)> {
        // A load balancer's port and its node port can be the same.
        let wanted: BTreeSet<_> = self.wanted().collect();
        wanted.into_iter().filter(|place| !self.listeners.get(place).is_some_and(Result::is_ok))
    }

    fn is_waiting(&self) -> bool {
        self.missing().next().is_some()
    }
}

impl Listener {
    fn open(shared: &Arc<Shared>, (number, target): (u16, Frontend)) -> io::Result<Self> {
        let (address, shared) = (SocketAddrV4::new(Ipv4Addr::LOCALHOST, number), shared.clone());
        Ok(Self(match target.protocol {
            Protocol::Tcp => {
                let listener = TcpListener::from_std(bound(Type::STREAM, address)?.into())?;
                tokio::spawn(pass_connections(shared, listener, target.address))
            }
            Protocol::Udp => {
                tokio::spawn(pass_datagrams(shared, Relay::new(bound(Type::DGRAM, address)?)?, target.address))
            }
        }))
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.0.abort();
    }
}

async fn pass_connections(shared: Arc<Shared>, listener: TcpListener, target: SocketAddrV4) -> io::Result<()> {
    loop {
        let (near, _) = accept(&listener).await;
        let shared = shared.clone();
        tokio::spawn(async move {
            match shared.namespace.dial(target.into()).await {
                Ok(far) => relay(near, far).await,
                Err(_) => reset(&near),
            }
        });
    }
}

async fn pass_datagrams(shared: Arc<Shared>, relay: Arc<Relay>, target: SocketAddrV4) -> io::Result<()> {
    loop {
        let (datagram, peer) = relay.receive().await?;
        let _ = relay.send(&datagram, peer, target, shared.namespace.run(|| socket(Domain::IPV4, Type::DGRAM))).await;
    }
}

fn explain(number: u16, error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::AddrInUse => format!("port {number} is taken on this machine: free it, or choose another"),
        io::ErrorKind::PermissionDenied => {
            format!("port {number} is only for root on this machine: choose one above 1023")
        }
        _ => error.to_string(),
    }
}
