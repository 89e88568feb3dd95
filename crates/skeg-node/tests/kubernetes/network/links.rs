use std::io::{ErrorKind, Read};
use std::net::{SocketAddrV4, TcpListener};
use std::os::fd::AsFd;
use std::time::Duration;

use skeg_node::network::{NODE_ADDRESS, dial_within};
use socket2::{Domain, Protocol, Socket, Type};

use super::host::{Cluster, Place, on_a_host};
use super::traffic::{REFUSED, SILENCE, both, finish, serve, tcp, udp};

#[test]
fn pods_reach_each_other_from_their_first_packet() {
    on_a_host(|| {
        let cluster = Cluster::start();
        let _server = cluster.server("a", "10.244.0.2");
        let mut pods = Vec::new();
        for number in 1..=250 {
            let address = format!("10.244.1.{number}");
            let pod = cluster.plug(&address);
            assert_eq!(pod.run(|| udp("10.244.0.2:8080")), format!("a {address}"));
            pods.push(pod);
        }
        let unplug = |number| cluster.network.unplug([10, 244, 1, number].into());
        cluster.runtime.block_on(futures::future::try_join_all((1..=250).map(unplug))).unwrap();
        assert_eq!(
            pods[0].run(|| std::net::UdpSocket::bind("10.244.1.1:0")).unwrap_err().kind(),
            ErrorKind::AddrNotAvailable
        );
    });
}

#[test]
fn a_pod_may_ping_and_bind_low_ports() {
    on_a_host(|| {
        let cluster = Cluster::start();
        let (pod, _other) = (cluster.plug("10.244.0.2"), cluster.plug("10.244.0.3"));
        pod.run(|| {
            // Capabilities belong to a thread.
            let none = rustix::thread::CapabilitySet::empty();
            let sets = rustix::thread::CapabilitySets { effective: none, permitted: none, inheritable: none };
            rustix::thread::set_capabilities(None, sets).unwrap();
            TcpListener::bind("0.0.0.0:1").unwrap();
            let mut ping = Socket::new(Domain::IPV4, Type::DGRAM, Some(Protocol::ICMPV4)).unwrap();
            ping.set_read_timeout(Some(Duration::from_secs(5))).unwrap();
            ping.send_to(&[8, 0, 0, 0, 0, 0, 0, 1], &SocketAddrV4::new([10, 244, 0, 3].into(), 0).into()).unwrap();
            assert_eq!(ping.read(&mut [0; 64]).unwrap(), 8);
        });
    });
}

#[test]
fn an_address_passes_from_pod_to_pod() {
    on_a_host(|| {
        let cluster = Cluster::start();
        let client = cluster.plug("10.244.0.2");
        let _stale = cluster.server("old", "10.244.0.3");
        assert_eq!(client.run(|| both("10.244.0.3:8080")), "old 10.244.0.2");
        let _new = cluster.server("new", "10.244.0.3");
        assert_eq!(client.run(|| both("10.244.0.3:8080")), "new 10.244.0.2");
        cluster.unplug("10.244.0.3");
        cluster.unplug("10.244.0.3");
        assert_eq!(client.run(|| both("10.244.0.3:8080")), REFUSED);
        // A listener of the node's must not answer for an address that is gone.
        cluster.node.run(|| serve("node", "0.0.0.0:8080"));
        assert_eq!(cluster.node.run(|| [tcp, udp].map(|client| client("10.244.0.3:8080"))), [REFUSED, SILENCE]);
        for address in [NODE_ADDRESS, [10, 245, 0, 2].into()] {
            let outcome = cluster.runtime.block_on(cluster.network.plug(Place::new().0.as_fd(), address));
            assert_eq!(outcome.unwrap_err().to_string(), format!("{address} is not an address for a pod"));
        }
    });
}

#[test]
fn the_daemon_dials_pods_and_their_loopback() {
    on_a_host(|| {
        let cluster = Cluster::start();
        let pod = cluster.server("a", "10.244.0.2");
        pod.run(|| (serve("four", "127.0.0.1:4"), serve("six", "[::1]:6")));
        let answer = |stream: std::io::Result<tokio::net::TcpStream>| {
            let stream = stream.unwrap().into_std().unwrap();
            stream.set_nonblocking(false).unwrap();
            finish(stream, "")
        };
        let within = |port| cluster.runtime.block_on(dial_within(pod.0.as_fd(), port));
        assert_eq!(answer(within(4)), "four 127.0.0.1");
        assert_eq!(answer(within(6)), "six ::1");
        assert_eq!(within(5).unwrap_err().kind(), ErrorKind::ConnectionRefused);
        for _ in 0..40 {
            let stream = cluster.runtime.block_on(cluster.network.dial("10.244.0.2:8080".parse().unwrap()));
            assert_eq!(answer(stream), "a 10.244.0.1");
        }
    });
}
