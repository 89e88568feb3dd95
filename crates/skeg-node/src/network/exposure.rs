//! What one Service or pod asks of the network.

use std::net::{Ipv4Addr, SocketAddrV4};

use skeg_engine::{Entry, Stored};
use skeg_model::Value;

use super::{DNS_ADDRESS, NODE_ADDRESS, NODE_NAME};

/// So many fit one transaction, in the smallest buffer that an ordinary user is allowed.
pub(super) const MOST_BACKENDS: usize = 1000;
pub(super) const MOST_BACKENDS_WITH_AFFINITY: usize = 250;
const DEFAULT_AFFINITY_SECONDS: u32 = 10_800;

#[derive(Debug, Default)]
pub(super) struct Exposure {
    /// With whether the address was allocated to this object, where others are free for any to claim.
    pub routes: Vec<(Frontend, bool, Route)>,
    pub ports: Vec<Port>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Protocol {
    Tcp = 6,
    Udp = 17,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Frontend {
    pub protocol: Protocol,
    pub address: SocketAddrV4,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Route {
    /// Sorted, and each there once.
    pub backends: Vec<SocketAddrV4>,
    /// For how many idle seconds a client keeps its backend.
    pub affinity: Option<u32>,
}

/// One to publish on the host's loopback.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Port {
    /// As the Service or the container has it.
    pub number: u16,
    pub scheme: &'static str,
    /// The host's ports for it, the best first.
    pub on_host: Vec<u16>,
    pub target: Frontend,
}

impl Exposure {
    pub(super) fn of_service(service: &Stored, slices: &[Entry]) -> Self {
        let (spec, mut exposure) = (&service["spec"], Self::default());
        let Some(cluster_ip) = address(&spec["clusterIP"]).filter(|&it| it != DNS_ADDRESS) else { return exposure };
        let is_balancer = spec["type"] == "LoadBalancer";
        let ingress = service["status"]["loadBalancer"]["ingress"].items().iter().map(|it| &it["ip"]);
        let external = spec["externalIPs"].items().iter().chain(ingress.filter(|_| is_balancer)).filter_map(address);
        let external: Vec<_> = external.filter(|&it| !it.is_loopback() && it != DNS_ADDRESS).collect();
        let affinity = (spec["sessionAffinity"] == "ClientIP").then(|| {
            let seconds = spec["sessionAffinityConfig"]["clientIP"]["timeoutSeconds"].as_int();
            seconds.and_then(|it| it.try_into().ok()).unwrap_or(DEFAULT_AFFINITY_SECONDS)
        });
        for port in spec["ports"].items() {
            let (Some(protocol), Some(number)) = (Protocol::of(port), port_number(&port["port"])) else { continue };
            let mut route = Route { backends: backends(slices, port), affinity };
            route.backends.truncate(if affinity.is_some() { MOST_BACKENDS_WITH_AFFINITY } else { MOST_BACKENDS });
            let (target, node_port) = (protocol.at(cluster_ip, number), port_number(&port["nodePort"]));
            let own = [target].into_iter().chain(node_port.map(|it| protocol.at(NODE_ADDRESS, it)));
            exposure.routes.extend(own.map(|frontend| (frontend, true, route.clone())));
            exposure.routes.extend(external.iter().map(|&it| (protocol.at(it, number), false, route.clone())));
            let on_host: Vec<_> = is_balancer.then_some(number).into_iter().chain(node_port).collect();
            if !on_host.is_empty() {
                let scheme = scheme(port, protocol, [Some(number), port_number(&port["targetPort"])]);
                exposure.ports.push(Port { number, scheme, on_host, target });
            }
        }
        exposure
    }

    pub(super) fn of_pod(pod: &Stored) -> Self {
        let mut exposure = Self::default();
        let Some(pod_ip) = address(&pod["status"]["podIP"]) else { return exposure };
        for (port, host_port) in host_ports(pod) {
            let (Some(protocol), Some(number)) = (Protocol::of(port), port_number(&port["containerPort"])) else {
                continue;
            };
            let target = protocol.at(NODE_ADDRESS, host_port);
            if !pod["spec"]["hostNetwork"].is_true() {
                let route = Route { backends: vec![SocketAddrV4::new(pod_ip, number)], affinity: None };
                exposure.routes.push((target, false, route));
            }
            let scheme = scheme(port, protocol, [Some(number), Some(host_port)]);
            exposure.ports.push(Port { number, scheme, on_host: vec![host_port], target });
        }
        exposure
    }
}

impl Protocol {
    /// SCTP is not carried.
    fn of(port: &Value) -> Option<Self> {
        match port["protocol"].text() {
            "TCP" | "" => Some(Self::Tcp),
            "UDP" => Some(Self::Udp),
            _ => None,
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Tcp => "tcp",
            Self::Udp => "udp",
        }
    }

    fn at(self, address: Ipv4Addr, port: u16) -> Frontend {
        Frontend { protocol: self, address: SocketAddrV4::new(address, port) }
    }
}

/// Those of a pod that really runs.
pub(super) fn host_ports(pod: &Stored) -> impl Iterator<Item = (&Value, u16)> {
    let is_here = pod.pod.node == NODE_NAME && !pod.pod.phase.has_ended();
    let sidecars = pod["spec"]["initContainers"].items().iter().filter(|it| it["restartPolicy"] == "Always");
    let containers = pod["spec"]["containers"].items().iter().chain(sidecars).filter(move |_| is_here);
    containers.flat_map(|it| it["ports"].items()).filter_map(|port| Some((port, port_number(&port["hostPort"])?)))
}

pub(super) fn address(value: &Value) -> Option<Ipv4Addr> {
    value.text().parse().ok()
}

pub(super) fn port_number(value: &Value) -> Option<u16> {
    value.as_int().and_then(|it| it.try_into().ok()).filter(|&it| it != 0)
}

pub(super) fn is_ready(endpoint: &Value) -> bool {
    endpoint["conditions"]["ready"].as_bool() != Some(false)
}

/// The ready endpoints of a Service's port, or else those that still serve while they terminate.
fn backends(slices: &[Entry], port: &Value) -> Vec<SocketAddrV4> {
    let (mut ready, mut draining) = (Vec::new(), Vec::new());
    for slice in slices {
        let is_same = |it: &&Value| it["name"].text() == port["name"].text() && Protocol::of(it) == Protocol::of(port);
        let number = slice["ports"].items().iter().find(is_same).and_then(|it| port_number(&it["port"]));
        for endpoint in slice["endpoints"].items() {
            let (Some(address), Some(number)) = (address(&endpoint["addresses"][0]), number) else { continue };
            let conditions = &endpoint["conditions"];
            if endpoint["targetRef"]["kind"] == "Pod" && !["", NODE_NAME].contains(&endpoint["nodeName"].text()) {
                continue;
            }
            if is_ready(endpoint) {
                ready.push(SocketAddrV4::new(address, number));
            } else if conditions["serving"].as_bool() != Some(false) && conditions["terminating"].is_true() {
                draining.push(SocketAddrV4::new(address, number));
            }
        }
    }
    let mut backends = if ready.is_empty() { draining } else { ready };
    backends.sort_unstable();
    backends.dedup();
    backends
}

/// A guess, for the URL that is shown.
fn scheme(port: &Value, protocol: Protocol, numbers: [Option<u16>; 2]) -> &'static str {
    let by_word = |word| match word {
        "https" | "kubernetes.io/wss" | "websecure" => Some("https"),
        "http" | "http2" | "kubernetes.io/h2c" | "kubernetes.io/ws" | "web" | "ui" | "metrics" => Some("http"),
        "tcp" | "grpc" => Some("tcp"),
        _ => None,
    };
    let by_number = |number| match number {
        443 | 8443 | 9443 => Some("https"),
        80 | 3000 | 5000 | 8000 | 8080 | 8081 | 8888 | 9090 => Some("http"),
        _ => None,
    };
    let declared = port["appProtocol"].text().to_ascii_lowercase();
    let guess = match (protocol, declared.as_str()) {
        (Protocol::Udp, _) => None,
        (_, "") => (port["name"].text().split('-').find_map(by_word))
            .or_else(|| numbers.into_iter().flatten().find_map(by_number)),
        (_, declared) => by_word(declared),
    };
    guess.unwrap_or(protocol.name())
}
