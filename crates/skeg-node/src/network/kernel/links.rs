//! Links, addresses and routes. Each function is called on a thread in the cluster's namespace.

use std::net::Ipv4Addr;
use std::os::fd::{AsRawFd, OwnedFd};
use std::time::Duration;
use std::{fs, io, thread};

use libc::{
    IFA_LOCAL, IFLA_ADDRESS, IFLA_IFNAME, IFLA_INFO_DATA, IFLA_INFO_KIND, IFLA_LINKINFO, IFLA_NET_NS_FD,
    IFLA_NUM_RX_QUEUES, IFLA_NUM_TX_QUEUES, RT_SCOPE_LINK, RT_SCOPE_UNIVERSE, RT_TABLE_MAIN, RTA_DST, RTA_GATEWAY,
    RTA_OIF, RTA_PREFSRC, RTM_DELLINK, RTM_GETLINK, RTM_NEWADDR, RTM_NEWLINK, RTM_NEWROUTE, RTN_UNICAST, RTPROT_STATIC,
};

use super::netlink::{CREATE, EXCLUSIVE, Netlink, REPLACE, Writer, unless};
use super::{failed, failed_without, namespace};
use crate::network::{DNS_ADDRESS, NODE_ADDRESS, PODS};

/// Links are given their index, which saves asking for it.
pub(super) const LOOPBACK: u32 = 1;
/// It differs from that of every node's end: the kernel is slow to notice a carrier where the two are the same.
const POD_END: u32 = 100;
const FIRST_NODE_END: u32 = 1000;

const UP: u32 = libc::IFF_UP as u32;
const RUNNING: u32 = libc::IFF_RUNNING as u32;
const NO_ARP: u32 = libc::IFF_NOARP as u32;
const VETH_INFO_PEER: u16 = 1;
const ON_LINK: u32 = 4;
const INET: u8 = 2;

/// Changes nothing in a namespace that is already prepared.
pub(crate) fn prepare_node() -> io::Result<()> {
    set("ipv4/ip_forward", "1")?;
    // A pod that reaches itself through a Service has no better way to be told of.
    set("ipv4/conf/all/send_redirects", "0")?;
    set("ipv4/conf/default/send_redirects", "0")?;
    // A pod cannot send from another's address.
    set("ipv4/conf/all/rp_filter", "0")?;
    set("ipv4/conf/lo/rp_filter", "0")?;
    set("ipv4/conf/default/rp_filter", "1")?;
    // Every datagram to a Service with no endpoints is refused.
    set("ipv4/icmp_ratelimit", "0")?;
    keep_ipv6_off_new_links()?;
    let mut requests = Writer::default();
    bring_up(&mut requests, LOOPBACK);
    add_address(&mut requests, LOOPBACK, NODE_ADDRESS);
    add_address(&mut requests, LOOPBACK, DNS_ADDRESS);
    // The node's own packets need a route before their destination can be rewritten. The table refuses what stays on it.
    add_route(&mut requests, LOOPBACK, None, None);
    Netlink::open(libc::NETLINK_ROUTE)?.tell(&requests).map_err(|error| failed("give the node its address", &error))
}

/// Leaves the thread in the pod's namespace. `forget` is called if the address had another link.
pub(crate) fn plug(pod: &OwnedFd, address: Ipv4Addr, forget: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    let node_end = node_end(address)?;
    let mut node = Netlink::open(libc::NETLINK_ROUTE)?;
    let mut pair = Writer::default();
    add_pair(&mut pair, node_end, pod, address);
    let mut outcome = node.tell(&pair);
    if outcome.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::AlreadyExists) {
        unplug(address)?;
        forget()?;
        outcome = node.tell(&pair);
    }
    outcome.map_err(|error| failed_without("veth", "make a pod's link", &error))?;

    namespace::enter(pod)?;
    set("ipv4/ip_unprivileged_port_start", "0")?;
    set("ipv4/ping_group_range", &every_group(&fs::read_to_string("/proc/self/gid_map").unwrap_or_default()))?;
    keep_ipv6_off_new_links()?;
    let mut inside = Netlink::open(libc::NETLINK_ROUTE)?;
    let (mut of_pod, mut of_node) = (Writer::default(), Writer::default());
    bring_up(&mut of_pod, LOOPBACK);
    bring_up(&mut of_pod, POD_END);
    add_address(&mut of_pod, POD_END, address);
    add_route(&mut of_pod, POD_END, None, Some(NODE_ADDRESS));
    add_route(&mut of_node, node_end, Some(address), None);
    (inside.tell(&of_pod).and_then(|()| node.tell(&of_node)))
        .and_then(|()| await_carrier(&mut node, node_end))
        .and_then(|()| await_carrier(&mut inside, POD_END))
        .map_err(|error| failed("give a pod its address", &error))
}

pub(crate) fn unplug(address: Ipv4Addr) -> io::Result<()> {
    let mut request = Writer::default();
    request.message(RTM_DELLINK, 0, &link(node_end(address)?, 0), |_| ());
    unless(libc::ENODEV, Netlink::open(libc::NETLINK_ROUTE)?.tell(&request))
        .map_err(|error| failed("remove a pod's link", &error))
}

fn node_end(address: Ipv4Addr) -> io::Result<u32> {
    if !PODS.contains(address) || address == NODE_ADDRESS {
        return Err(io::Error::new(io::ErrorKind::InvalidInput, format!("{address} is not an address for a pod")));
    }
    Ok(FIRST_NODE_END + (address & !PODS.mask()).to_bits())
}

fn set(setting: &str, value: &str) -> io::Result<()> {
    let path = format!("/proc/sys/net/{setting}");
    fs::write(&path, value).map_err(|error| failed(&format!("write {path} in a namespace of the cluster"), &error))
}

/// Loopback keeps `::1`.
fn keep_ipv6_off_new_links() -> io::Result<()> {
    let outcome = set("ipv6/conf/default/disable_ipv6", "1").and_then(|()| set("ipv6/conf/eth0/disable_ipv6", "1"));
    outcome.or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

/// The kernel wants both ends of the range to be mapped, and compares the ids that they map to.
fn every_group(map: &str) -> String {
    const HIGHEST: u32 = i32::MAX as u32;
    let ends = map.lines().filter_map(|line| {
        let mut numbers = line.split_whitespace().map(|number| number.parse::<u32>().ok());
        let (inside, outside, count) = (numbers.next()??, numbers.next()??, numbers.next()??);
        let span = count.checked_sub(1)?.min(HIGHEST.checked_sub(inside)?);
        Some([(outside, inside), (outside + span, inside + span)])
    });
    let ends = ends.flatten();
    let low = ends.clone().min().map_or(0, |it| it.1);
    format!("{low} {}", ends.filter(|it| it.1 >= low).max().map_or(HIGHEST, |it| it.1))
}

/// Both ends have one hardware address, so each can send to its own and neither needs ARP.
fn add_pair(requests: &mut Writer, node_end: u32, pod: &OwnedFd, address: Ipv4Addr) {
    let [a, b, c, d] = address.octets();
    let end = |it: &mut Writer, name: &str| {
        it.text(IFLA_IFNAME, name).bytes(IFLA_ADDRESS, &[0x0a, 0x58, a, b, c, d]);
        // Left alone it makes a queue for each processor, and then waits for a grace period to drop all but one.
        it.bytes(IFLA_NUM_TX_QUEUES, &1_u32.to_ne_bytes()).bytes(IFLA_NUM_RX_QUEUES, &1_u32.to_ne_bytes());
    };
    requests.message(RTM_NEWLINK, CREATE | EXCLUSIVE, &link(node_end, UP | NO_ARP), |it| {
        end(it, &format!("pod-{c}-{d}"));
        it.nest(IFLA_LINKINFO, |it| {
            it.text(IFLA_INFO_KIND, "veth").nest(IFLA_INFO_DATA, |it| {
                it.nest(VETH_INFO_PEER, |it| {
                    end(it.raw(&link(POD_END, NO_ARP)), "eth0");
                    it.bytes(IFLA_NET_NS_FD, &pod.as_raw_fd().to_ne_bytes());
                });
            });
        });
    });
}

fn bring_up(requests: &mut Writer, index: u32) {
    requests.message(RTM_NEWLINK, 0, &link(index, UP), |_| ());
}

fn add_address(requests: &mut Writer, index: u32, address: Ipv4Addr) {
    let header = [[INET, 32, 0, RT_SCOPE_UNIVERSE], index.to_ne_bytes()].concat();
    requests.message(RTM_NEWADDR, CREATE | REPLACE, &header, |it| _ = it.bytes(IFA_LOCAL, &address.octets()));
}

/// With no destination it is the default route, and with no gateway it is one of the node's.
fn add_route(requests: &mut Writer, index: u32, destination: Option<Ipv4Addr>, gateway: Option<Ipv4Addr>) {
    let length = if destination.is_some() { 32 } else { 0 };
    let (scope, flags) = if gateway.is_some() { (RT_SCOPE_UNIVERSE, ON_LINK) } else { (RT_SCOPE_LINK, 0) };
    let header = [[INET, length, 0, 0], [RT_TABLE_MAIN, RTPROT_STATIC, scope, RTN_UNICAST], flags.to_ne_bytes()];
    requests.message(RTM_NEWROUTE, CREATE | REPLACE, &header.concat(), |it| {
        it.bytes(RTA_DST, &destination.unwrap_or(Ipv4Addr::UNSPECIFIED).octets()).bytes(RTA_OIF, &index.to_ne_bytes());
        match gateway {
            Some(gateway) => it.bytes(RTA_GATEWAY, &gateway.octets()),
            None => it.bytes(RTA_PREFSRC, &NODE_ADDRESS.octets()),
        };
    });
}

/// A link drops packets until the kernel has noticed its carrier. From Linux 6.8, asking makes it notice.
fn await_carrier(netlink: &mut Netlink, index: u32) -> io::Result<()> {
    let mut request = Writer::default();
    request.message(RTM_GETLINK, 0, &link(index, 0), |_| ());
    for attempt in 1..=300 {
        let mut flags = 0;
        netlink.ask(&request, |link| flags = link.as_chunks().0.get(2).map_or(0, |it| u32::from_ne_bytes(*it)))?;
        if flags & RUNNING != 0 {
            return Ok(());
        }
        thread::sleep(Duration::from_micros(100) * attempt);
    }
    Err(io::Error::new(io::ErrorKind::TimedOut, "its link has no carrier"))
}

/// The header of a request that sets those flags and leaves the others.
fn link(index: u32, flags: u32) -> Vec<u8> {
    [0, index, flags, flags].map(u32::to_ne_bytes).concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_mapped_group_may_ping() {
        assert_eq!(every_group("         0          0 4294967295\n"), "0 2147483647");
        assert_eq!(every_group("0 1000 1\n1 100000 65536\n"), "0 65536");
        assert_eq!(every_group("0 500000 1\n1 100000 65536\n"), "1 65536");
        assert_eq!(every_group("0 1000 1\n"), "0 0");
        assert_eq!(every_group(""), "0 2147483647");
    }
}
