use super::*;
use crate::network::fixtures::{Objects, pod, service, slice};

fn changes(all: &[String]) -> Changes {
    let (mut model, mut objects) = (Model::default(), Objects::new());
    model.reset(all.iter().map(|it| objects.entry(it)).collect());
    model.settle()
}

fn routes(all: &[String]) -> Vec<String> {
    let show = |(Frontend { protocol, address }, route): (_, Option<Route>)| {
        format!("{} {address} {:?}", protocol.name(), route.unwrap().backends)
    };
    let mut routes: Vec<_> = changes(all).routes.into_iter().map(show).collect();
    routes.sort();
    routes
}

#[test]
fn ports_are_matched_by_name_in_each_slice() {
    let ports = "[{name: a, port: 80, targetPort: web}, {name: b, port: 53, protocol: UDP}, {port: 9, protocol: SCTP}]";
    let all = [
        service("web", &format!("clusterIP: 10.96.1.1, ports: {ports}")),
        slice("web.old", "{name: a, port: 8080}", &["10.244.0.2"]),
        slice("web.new", "{name: b, port: 54, protocol: UDP}, {name: a, port: 9090}", &["10.244.0.3"]),
        slice("web.again", "{name: a, port: 8080}", &["10.244.0.2"]),
        slice("other", "{name: a, port: 1}", &["10.244.0.4"]),
        service("headless", "clusterIP: None, ports: [{port: 80}]"),
    ];
    assert_eq!(
        routes(&all),
        ["tcp 10.96.1.1:80 [10.244.0.2:8080, 10.244.0.3:9090]", "udp 10.96.1.1:53 [10.244.0.3:54]"]
    );
}

#[test]
fn terminating_endpoints_serve_only_when_no_other_can() {
    let endpoints = [
        "10.244.0.2, conditions: {ready: true}",
        "10.244.0.3, conditions: {ready: false, serving: true, terminating: true}",
        "10.244.0.4, conditions: {ready: false, serving: false, terminating: true}",
        "10.244.0.5, conditions: {ready: false}",
        "10.244.0.6, nodeName: simulated, targetRef: {kind: Pod}",
    ];
    for (first, backends) in ["[10.244.0.2:1]", "[10.244.0.3:1]", "[]"].into_iter().enumerate() {
        let all = [
            service("web", "clusterIP: 10.96.1.1, ports: [{port: 80}]"),
            slice("web", "{port: 1}", &endpoints[first..]),
        ];
        assert_eq!(routes(&all), [format!("tcp 10.96.1.1:80 {backends}")]);
    }
}

#[test]
fn an_external_address_takes_nothing_from_its_owner() {
    let all = [
        service("a", "clusterIP: 10.96.1.1, externalIPs: [10.96.1.2, 10.96.0.10, 127.0.0.1], ports: [{port: 80}]"),
        slice("a", "{port: 1}", &["10.244.0.2"]),
        service("b", "clusterIP: 10.96.1.2, ports: [{port: 80}]"),
    ];
    assert_eq!(routes(&all), ["tcp 10.96.1.1:80 [10.244.0.2:1]", "tcp 10.96.1.2:80 []"]);
}

#[test]
fn only_pods_that_really_run_have_host_ports() {
    let with = |more: &str| {
        let spec =
            format!("{more}, containers: [{{ports: [{{containerPort: 80, hostPort: 81}}, {{containerPort: 82}}]}}]");
        let changes = changes(&[pod("a", &spec, "podIP: 10.244.0.2")]);
        (changes.routes.len(), changes.ports.iter().map(|it| it.1.len()).sum::<usize>())
    };
    assert_eq!(with("nodeName: skeg"), (1, 1));
    assert_eq!(with("nodeName: skeg, hostNetwork: true"), (0, 1));
    assert_eq!(with("nodeName: simulated"), (0, 0));
}

#[test]
fn the_scheme_follows_the_protocol_the_name_and_then_the_number() {
    for (port, scheme) in [
        ("port: 80", "http"),
        ("port: 5432", "tcp"),
        ("port: 1, targetPort: 8443", "https"),
        ("port: 80, name: admin-https", "https"),
        ("port: 8080, name: grpc", "tcp"),
        ("port: 1, name: https, appProtocol: kubernetes.io/h2c", "http"),
        ("port: 80, appProtocol: redis", "tcp"),
        ("port: 443, name: https, protocol: UDP", "udp"),
    ] {
        let changes = changes(&[service("a", &format!("clusterIP: 10.96.1.1, ports: [{{nodePort: 30000, {port}}}]"))]);
        assert_eq!(changes.ports[0].1[0].scheme, scheme, "{port}");
    }
}

#[test]
fn changes_add_up_to_what_a_fresh_start_finds() {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut model, mut objects) = (Model::default(), Objects::new());
    let (mut present, mut sum) = (BTreeMap::new(), BTreeMap::new());
    for _ in 0..1000 {
        let [name, first, second] = [0; 3].map(|_| random.u8(1..4));
        let spec = format!("clusterIP: 10.96.1.{name}, externalIPs: [10.96.1.{first}], ports: [{{port: {second}}}]");
        let object = if random.bool() {
            service(&format!("s{name}"), &spec)
        } else {
            slice(&format!("s{name}.{first}"), "{port: 1}", &[format!("10.244.1.{second}")])
        };
        let entry = objects.entry(&object);
        let is_deleted = random.u8(..3) == 0;
        let change = match present.remove(&entry.key) {
            Some(old) if is_deleted => Change::Deleted(old),
            Some(old) => Change::Modified { old, new: entry },
            None => Change::Added(entry),
        };
        present.extend(change.after().map(|it| (it.key.clone(), it.clone())));
        match random.u8(..20) {
            0 => model.reset(present.values().cloned().collect()),
            _ => model.observe(&change),
        }
        if random.bool() {
            sum.extend(model.settle().routes);
            sum.retain(|_, route| route.is_some());
            let mut fresh = Model::default();
            fresh.reset(present.values().cloned().collect());
            assert_eq!(sum, BTreeMap::from_iter(fresh.settle().routes));
        }
    }
}
