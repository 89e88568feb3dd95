//! The flows that the kernel tracks. Each keeps the destination that it was first given, for as long as it is in use.

use std::net::{Ipv4Addr, SocketAddrV4};
use std::sync::Mutex;
use std::{io, mem};

use rustc_hash::FxHashSet;

use super::failed_without;
use super::netlink::{DUMP, Netlink, Writer, attribute, unless};
use crate::network::exposure::Protocol;
use crate::network::{PROXY, lock};

const GET: u16 = 0x101;
const DELETE: u16 = 0x102;
const IPV4: [u8; 4] = [2, 0, 0, 0];

const ORIGINAL: u16 = 1;
const REPLY: u16 = 2;
const ADDRESSES: u16 = 1;
const TRANSPORT: u16 = 2;
const SOURCE: u16 = 1;
const DESTINATION: u16 = 2;
const PROTOCOL: u16 = 1;
const SOURCE_PORT: u16 = 2;
const DESTINATION_PORT: u16 = 3;

#[derive(Debug)]
pub(crate) struct Tracker {
    lookups: Mutex<Netlink>,
    sweeps: Mutex<Netlink>,
    /// A sweep walks the flows of the whole machine, so one serves all who are waiting.
    unswept: Mutex<FxHashSet<Ipv4Addr>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Flow {
    pub protocol: u8,
    pub client: SocketAddrV4,
    /// As the client wrote it.
    pub destination: SocketAddrV4,
    /// As it was rewritten.
    pub server: SocketAddrV4,
}

impl Tracker {
    /// In the namespace of this thread.
    pub(crate) fn open() -> io::Result<Self> {
        let open = || Netlink::open(libc::NETLINK_NETFILTER).map(Mutex::new).map_err(|error| explain(&error));
        let tracker = Self { lookups: open()?, sweeps: open()?, unswept: Mutex::default() };
        // So that a kernel that cannot answer says so at once.
        tracker.find(Protocol::Udp, PROXY, PROXY).map(|_| tracker)
    }

    /// The flow in which `server` answers `peer`, if it is still tracked.
    pub(crate) fn find(
        &self,
        protocol: Protocol,
        server: SocketAddrV4,
        peer: SocketAddrV4,
    ) -> io::Result<Option<Flow>> {
        let mut request = Writer::default();
        request.message(GET, 0, &IPV4, |it| {
            it.nest(REPLY, |it| {
                it.nest(ADDRESSES, |it| {
                    it.bytes(SOURCE, &server.ip().octets()).bytes(DESTINATION, &peer.ip().octets());
                });
                it.nest(TRANSPORT, |it| {
                    it.bytes(PROTOCOL, &[protocol as u8]).bytes(SOURCE_PORT, &server.port().to_be_bytes());
                    it.bytes(DESTINATION_PORT, &peer.port().to_be_bytes());
                });
            });
        });
        let mut found = None;
        let outcome = lock(&self.lookups).ask(&request, |reply| found = parse(reply).map(|(flow, _)| flow));
        unless(libc::ENOENT, outcome).map(|()| found).map_err(|error| explain(&error))
    }

    /// The next `forget_retired` forgets the flows from and to it.
    pub(crate) fn retire(&self, address: Ipv4Addr) -> &Self {
        lock(&self.unswept).insert(address);
        self
    }

    pub(crate) fn forget_retired(&self) -> io::Result<()> {
        let mut netlink = lock(&self.sweeps);
        let gone = mem::take(&mut *lock(&self.unswept));
        if gone.is_empty() {
            return Ok(());
        }
        sweep(&mut netlink, |flow| gone.contains(flow.client.ip()) || gone.contains(flow.server.ip()))
    }

    pub(crate) fn forget(&self, is_stale: impl Fn(&Flow) -> bool) -> io::Result<()> {
        sweep(&mut lock(&self.sweeps), is_stale)
    }
}

fn sweep(netlink: &mut Netlink, is_stale: impl Fn(&Flow) -> bool) -> io::Result<()> {
    let mut request = Writer::default();
    request.message(GET, DUMP, &IPV4, |_| ());
    let mut stale = Vec::new();
    let note = |reply: &[u8]| stale.extend(parse(reply).filter(|it| is_stale(&it.0)).map(|it| it.1.to_vec()));
    netlink.ask(&request, note).map_err(|error| explain(&error))?;
    for tuples in stale.chunks(100) {
        let mut requests = Writer::default();
        for tuple in tuples {
            requests.message(DELETE, 0, &IPV4, |it| _ = it.nest(ORIGINAL, |it| _ = it.raw(tuple)));
        }
        unless(libc::ENOENT, netlink.tell(&requests)).map_err(|error| explain(&error))?;
    }
    Ok(())
}

/// With the attributes that name it to the kernel.
fn parse(reply: &[u8]) -> Option<(Flow, &[u8])> {
    let attributes = reply.get(IPV4.len()..)?;
    let original = attribute(attributes, ORIGINAL)?;
    let flow = Flow {
        protocol: *attribute(attribute(original, TRANSPORT)?, PROTOCOL)?.first()?,
        client: end(original, SOURCE, SOURCE_PORT)?,
        destination: end(original, DESTINATION, DESTINATION_PORT)?,
        server: end(attribute(attributes, REPLY)?, SOURCE, SOURCE_PORT)?,
    };
    Some((flow, original))
}

/// The port is 0 in a protocol that has none.
fn end(tuple: &[u8], address: u16, port: u16) -> Option<SocketAddrV4> {
    let address: [u8; 4] = *attribute(attribute(tuple, ADDRESSES)?, address)?.first_chunk()?;
    let port = attribute(attribute(tuple, TRANSPORT)?, port).and_then(<[u8]>::first_chunk);
    Some(SocketAddrV4::new(address.into(), port.map_or(0, |port| u16::from_be_bytes(*port))))
}

fn explain(error: &io::Error) -> io::Error {
    failed_without("nf_conntrack_netlink", "read the cluster's tracked flows", error)
}
