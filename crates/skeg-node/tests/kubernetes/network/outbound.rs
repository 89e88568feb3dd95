use std::net::UdpSocket;

use super::fixtures::{service, slice};
use super::host::{Cluster, LINK_LOCAL, OUTSIDE, Place, on_a_host};
use super::traffic::{REFUSED, SILENCE, ask, both, connect, finish, flow, ports, serve, spread, tcp, udp};

#[test]
fn pods_reach_the_outside_and_see_what_is_closed() {
    on_a_host(|| {
        let cluster = Cluster::start();
        serve("one", "192.0.2.1:7000");
        serve("two", "192.0.2.2:7000");
        for place in [&cluster.plug("10.244.0.2"), &cluster.node] {
            place.run(|| {
                assert_eq!(spread(|| both("192.0.2.1:7000")), "one");
                assert_eq!(tcp("192.0.2.1:7001"), REFUSED);
                assert_eq!(tcp("198.51.100.1:7000"), REFUSED);
                let long = "0123456789".repeat(500_000);
                assert!(finish(connect("192.0.2.2:7000").unwrap(), &long) == format!("two 192.0.2.2{long}"));
                // One port of the pod's, with two destinations.
                let socket: UdpSocket = flow("192.0.2.1:7000");
                for (name, address) in [("one", OUTSIDE[0]), ("two", OUTSIDE[1])].repeat(2) {
                    socket.connect((address, 7000)).unwrap();
                    assert_eq!(ask(&socket), format!("{name} {address}"));
                }
            });
        }
    });
}

#[test]
fn a_service_may_have_endpoints_outside() {
    on_a_host(|| {
        let mut cluster = Cluster::start();
        serve("one", "192.0.2.1:7000");
        serve("two", "192.0.2.2:7000");
        let (pod, address) = (cluster.plug("10.244.0.2"), "10.96.1.1:80");
        let database = service("database", &format!("clusterIP: 10.96.1.1, ports: [{}]", ports("port: 80")));
        cluster.put(&[database, slice("database", &ports("port: 7000"), &OUTSIDE)]);
        assert_eq!(pod.run(|| [spread(|| tcp(address)), spread(|| udp(address))]), ["one two"; 2]);
        let socket = pod.run(|| flow(address));
        for (name, endpoint) in [("one", OUTSIDE[0]), ("two", OUTSIDE[1])] {
            cluster.put(&[slice("database", &ports("port: 7000"), &[endpoint])]);
            assert_eq!(ask(&socket), format!("{name} {endpoint}"));
        }
    });
}

#[test]
fn the_loopback_and_the_link_of_the_host_are_out_of_reach() {
    on_a_host(|| {
        let mut cluster = Cluster::start();
        let (pod, link) = (cluster.plug("10.244.0.2"), format!("{LINK_LOCAL}:7000"));
        for address in ["127.0.0.1:7000", &link] {
            serve("host", address);
            assert!(both(address).starts_with("host "));
        }
        let attempt = |address: &str| pod.run(|| [tcp(address), udp(address)]);
        assert_eq!(attempt(&link), [REFUSED, SILENCE]);
        assert_eq!(attempt("10.96.0.10:61001"), [REFUSED, SILENCE]);
        cluster.put(&[service("detour", &format!("clusterIP: 10.96.1.1, ports: [{}]", ports("port: 80")))]);
        for endpoint in ["127.0.0.1", "0.0.0.0", LINK_LOCAL] {
            cluster.put(&[slice("detour", &ports("port: 7000"), &[endpoint])]);
            assert_eq!(attempt("10.96.1.1:80"), [REFUSED, SILENCE], "{endpoint}");
        }
    });
}

#[test]
fn nothing_leaves_a_cluster_that_is_offline() {
    on_a_host(|| {
        let cluster = Cluster::open(Place::new(), true);
        cluster.reset();
        serve("one", "192.0.2.1:7000");
        assert_eq!(cluster.plug("10.244.0.2").run(|| both("192.0.2.1:7000")), REFUSED);
    });
}
