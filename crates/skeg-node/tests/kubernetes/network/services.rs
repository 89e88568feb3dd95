use std::process::Command;
use std::thread;

use super::fixtures::{service, slice};
use super::host::{Cluster, on_a_host};
use super::traffic::{REFUSED, ask, both, connect, finish, flow, ports, spread, tcp, udp};

const WEB: &str = "10.96.1.1:80";

fn web(more: &str) -> String {
    service("web", &format!("clusterIP: 10.96.1.1, ports: [{}], {more}", ports("port: 80, nodePort: 30080")))
}

fn endpoints(addresses: &[&str]) -> String {
    slice("web", &ports("port: 8080"), addresses)
}

#[test]
fn a_service_follows_its_endpoints() {
    on_a_host(|| {
        let mut cluster = Cluster::start();
        let client = cluster.plug("10.244.0.9");
        let pods = [("a", "10.244.0.2"), ("b", "10.244.0.3"), ("c", "10.244.0.4")].map(|it| cluster.server(it.0, it.1));
        let frontends = [WEB, "10.244.0.1:30080", "192.0.2.80:80"];
        cluster.put(&[web("externalIPs: [192.0.2.80]")]);
        assert_eq!(client.run(|| frontends.map(both)), [REFUSED; 3]);
        assert_eq!(cluster.node.run(|| frontends.map(tcp)), [REFUSED; 3]);
        cluster.put(&[endpoints(&["10.244.0.2"])]);
        assert_eq!(client.run(|| frontends.map(both)), ["a 10.244.0.9"; 3]);
        assert_eq!(cluster.node.run(|| frontends.map(both)), ["a 10.244.0.1"; 3]);
        assert_eq!(pods[0].run(|| frontends.map(both)), ["a 10.244.0.1"; 3]);
        assert_eq!(client.run(|| both("10.96.1.1:81")), REFUSED);
        let held = client.run(|| connect(WEB)).unwrap();
        for (addresses, names) in [
            (&["10.244.0.2", "10.244.0.3", "10.244.0.4"][..], "a b c"),
            (&["10.244.0.2, conditions: {ready: false}", "10.244.0.3", "10.244.0.4"], "b c"),
            (&["10.244.0.4"], "c"),
        ] {
            cluster.put(&[endpoints(addresses)]);
            assert_eq!(client.run(|| [spread(|| tcp(WEB)), spread(|| udp(WEB))]), [names; 2]);
        }
        cluster.delete(&web(""));
        assert_eq!(client.run(|| both(WEB)), REFUSED);
        assert_eq!(finish(held, ""), "a 10.244.0.9");
    });
}

#[test]
fn a_flow_of_datagrams_moves_only_when_its_endpoint_goes() {
    on_a_host(|| {
        let mut cluster = Cluster::start();
        let client = cluster.plug("10.244.0.9");
        let _pods = [cluster.server("a", "10.244.0.2"), cluster.server("b", "10.244.0.3")];
        let flows = client.run(|| [WEB, "10.244.0.1:30080"].repeat(8).into_iter().map(flow).collect::<Vec<_>>());
        cluster.put(&[web("")]);
        for (addresses, answer) in [
            (&[][..], REFUSED),
            (&["10.244.0.2"], "a 10.244.0.9"),
            (&["10.244.0.2", "10.244.0.3"], "a 10.244.0.9"),
            (&["10.244.0.3"], "b 10.244.0.9"),
            (&[], REFUSED),
        ] {
            cluster.put(&[endpoints(addresses)]);
            assert_eq!(flows.iter().map(ask).collect::<Vec<_>>(), [answer; 16]);
        }
    });
}

#[test]
fn affinity_holds_a_client_for_as_long_as_its_endpoint_lasts() {
    on_a_host(|| {
        let mut cluster = Cluster::start();
        let addresses = ["10.244.0.2", "10.244.0.3", "10.244.0.4"];
        let _pods =
            [("a", addresses[0]), ("b", addresses[1]), ("c", addresses[2])].map(|it| cluster.server(it.0, it.1));
        let clients: Vec<_> = (1..=24).map(|number| cluster.plug(&format!("10.244.1.{number}"))).collect();
        let choices = || clients.iter().map(|it| it.run(|| spread(|| tcp(WEB)))).collect::<Vec<_>>();
        cluster.put(&[web("sessionAffinity: ClientIP"), endpoints(&addresses[..2])]);
        let first = choices();
        assert!(first.iter().all(|it| it == "a" || it == "b") && first.iter().any(|it| *it != first[0]), "{first:?}");
        cluster.put(&[endpoints(&addresses)]);
        assert_eq!(choices(), first);
        cluster.put(&[endpoints(&addresses[1..])]);
        for (before, after) in first.iter().zip(choices()) {
            assert!(after == "b" || (after == "c" && before == "a"), "{before}, and then {after}");
        }
        cluster.put(&[web("sessionAffinity: None")]);
        assert_eq!(clients[0].run(|| spread(|| tcp(WEB))), "b c");
    });
}

#[test]
fn the_api_is_an_ordinary_endpoint() {
    on_a_host(|| {
        let mut cluster = Cluster::start();
        let listener = cluster.runtime.block_on(cluster.network.listen(6443)).unwrap();
        let api = service("api", "clusterIP: 10.96.0.1, ports: [{port: 443}]");
        cluster.put(&[api, slice("api", "{port: 6443}", &["10.244.0.1"])]);
        let _stream = cluster.plug("10.244.0.2").run(|| connect("10.96.0.1:443")).unwrap();
        assert_eq!(cluster.runtime.block_on(listener.accept()).unwrap().1.ip().to_string(), "10.244.0.2");
    });
}

#[test]
fn services_outlive_the_daemon_and_are_taken_over() {
    on_a_host(|| {
        let mut cluster = Cluster::start();
        let (client, _pod) = (cluster.plug("10.244.0.9"), cluster.server("a", "10.244.0.2"));
        let gone = service("gone", &format!("clusterIP: 10.96.1.2, ports: [{}]", ports("port: 80")));
        let its_slice = slice("gone", &ports("port: 8080"), &["10.244.0.2"]);
        cluster.put(&[web(""), endpoints(&["10.244.0.2"]), gone.clone(), its_slice]);
        let (held, stale) = client.run(|| (connect(WEB).unwrap(), flow("10.96.1.2:80")));
        assert_eq!(ask(&stale), "a 10.244.0.9");
        cluster.forget(&gone);
        let check = || assert_eq!(client.run(|| both(WEB)), "a 10.244.0.9");
        for _ in 0..3 {
            cluster = cluster.restart(check);
            check();
            cluster.reset();
            check();
            assert_eq!(ask(&stale), REFUSED);
        }
        assert_eq!(finish(held, ""), "a 10.244.0.9");
    });
}

#[test]
fn no_connection_is_lost_to_a_change_or_a_takeover() {
    on_a_host(|| {
        let mut cluster = Cluster::start();
        let addresses = ["10.244.0.2", "10.244.0.3", "10.244.0.4"];
        let (client, _pods) = (cluster.plug("10.244.0.9"), addresses.map(|it| cluster.server("a", it)));
        cluster.put(&[web(""), endpoints(&addresses)]);
        let load = thread::spawn(move || client.run(|| (0..5000).for_each(|_| assert_eq!(tcp(WEB), "a 10.244.0.9"))));
        for round in (0..).take_while(|&round| round <= 100 || !load.is_finished()) {
            cluster.put(&[endpoints(&addresses[round % 3..])]);
            if round == 50 || round == 100 {
                cluster = cluster.restart(|| ());
                cluster.reset();
            }
        }
        load.join().unwrap();
    });
}

#[test]
fn a_table_that_was_removed_comes_back_at_the_next_change() {
    on_a_host(|| {
        let mut cluster = Cluster::start();
        let client = cluster.server("a", "10.244.0.2");
        cluster.put(&[web("")]);
        assert!(cluster.node.run(|| Command::new("nft").args(["flush", "ruleset"]).status()).unwrap().success());
        cluster.put(&[endpoints(&["10.244.0.2"])]);
        assert_eq!(client.run(|| both(WEB)), "a 10.244.0.1");
    });
}

/// With so many endpoints, they are more than one transaction holds.
#[test]
fn a_thousand_services_are_set_up_and_taken_over() {
    on_a_host(|| {
        let mut cluster = Cluster::start();
        let (client, _pod) = (cluster.plug("10.244.0.9"), cluster.server("a", "10.244.0.2"));
        let address = |number: usize| format!("10.97.{}.{}", number / 200, number % 200);
        let many: Vec<_> = (0..30).map(|number| format!("10.244.2.{number}")).collect();
        let objects = |number| {
            let name = format!("s{number}");
            let spec =
                format!("clusterIP: {}, ports: [{{name: one, port: 80}}, {}]", address(number), ports("port: 81"));
            let idle = slice(&format!("{name}.idle"), &ports("port: 1"), &many);
            [service(&name, &spec), slice(&name, "{name: one, port: 8080}", &["10.244.0.2"]), idle]
        };
        cluster.put(&(0..1000).flat_map(objects).collect::<Vec<_>>());
        let check =
            || client.run(|| (0..1000).for_each(|it| assert_eq!(tcp(&format!("{}:80", address(it))), "a 10.244.0.9")));
        check();
        cluster = cluster.restart(|| ());
        cluster.reset();
        check();
    });
}
