use std::net::TcpListener;

use super::fixtures::{pod, service, slice};
use super::host::{Cluster, on_a_host};
use super::traffic::{REFUSED, both, connect, finish, ports, tcp};

fn listed(cluster: &Cluster) -> Vec<String> {
    let all = cluster.published().into_iter();
    all.map(|it| {
        format!("{} {}:{} {} {}", it.kind, it.name, it.port, it.url, it.fault.unwrap_or_default()).trim().into()
    })
    .collect()
}

#[test]
fn a_node_port_is_on_the_loopback_of_the_host_and_nowhere_else() {
    on_a_host(|| {
        let mut cluster = Cluster::start();
        let _pod = cluster.server("a", "10.244.0.2");
        let web = service("web", &format!("clusterIP: 10.96.1.1, ports: [{}]", ports("port: 80, nodePort: 30080")));
        cluster.put(&[web.clone(), slice("web", &ports("port: 8080"), &["10.244.0.2"])]);
        assert_eq!(listed(&cluster), ["Service web:80 http://127.0.0.1:30080", "Service web:80 udp://127.0.0.1:30080"]);
        assert_eq!(both("127.0.0.1:30080"), "a 10.244.0.1");
        assert_eq!(both("192.0.2.1:30080"), REFUSED);
        let held = connect("127.0.0.1:30080").unwrap();
        assert_eq!(tcp("127.0.0.1:30080"), "a 10.244.0.1");
        let long = "0123456789".repeat(500_000);
        assert!(finish(held, &long) == format!("a 10.244.0.1{long}"));
        cluster.delete(&web);
        assert_eq!(listed(&cluster), [""; 0]);
        assert_eq!(both("127.0.0.1:30080"), REFUSED);
        cluster.put(&[web]);
        assert_eq!(both("127.0.0.1:30080"), "a 10.244.0.1");
    });
}

#[test]
fn a_load_balancer_gets_the_best_port_that_is_free() {
    on_a_host(|| {
        let mut cluster = Cluster::start();
        let _pod = cluster.server("a", "10.244.0.2");
        let balancer = |name, last| {
            let ports = format!("[{{port: 443, nodePort: 3000{last}}}]");
            service(name, &format!("type: LoadBalancer, clusterIP: 10.96.1.{last}, ports: {ports}"))
        };
        let [own, node_port] = ["127.0.0.1:443", "0.0.0.0:30001"].map(|it| TcpListener::bind(it).unwrap());
        cluster.put(&[balancer("web", 1), slice("web", "{port: 8080}", &["10.244.0.2"])]);
        let fault = "port 30001 is taken on this machine: free it, or choose another";
        assert_eq!(listed(&cluster), [format!("Service web:443 https://127.0.0.1:30001 {fault}")]);
        drop(node_port);
        assert_eq!(listed(&cluster), ["Service web:443 https://127.0.0.1:30001"]);
        drop(own);
        cluster.put(&[balancer("next", 2)]);
        assert_eq!(
            listed(&cluster),
            ["Service next:443 https://127.0.0.1:30002", "Service web:443 https://127.0.0.1:443"]
        );
        assert_eq!(["127.0.0.1:443", "127.0.0.1:30001"].map(tcp), ["a 10.244.0.1"; 2]);
        cluster.delete(&balancer("web", 1));
        assert_eq!(listed(&cluster), ["Service next:443 https://127.0.0.1:443"]);
    });
}

#[test]
fn a_host_port_lasts_as_long_as_its_pod_runs() {
    on_a_host(|| {
        let mut cluster = Cluster::start();
        let (_pod, client) = (cluster.server("a", "10.244.0.2"), cluster.plug("10.244.0.3"));
        let spec =
            format!("nodeName: skeg, containers: [{{ports: [{}]}}]", ports("containerPort: 8080, hostPort: 7000"));
        cluster.put(&[pod("a", &spec, "podIP: 10.244.0.2")]);
        assert_eq!(listed(&cluster), ["Pod a:8080 http://127.0.0.1:7000", "Pod a:8080 udp://127.0.0.1:7000"]);
        assert_eq!(both("127.0.0.1:7000"), "a 10.244.0.1");
        assert_eq!(client.run(|| both("10.244.0.1:7000")), "a 10.244.0.3");
        cluster.put(&[pod("a", &spec, "podIP: 10.244.0.2, phase: Succeeded")]);
        assert_eq!([both("127.0.0.1:7000"), client.run(|| both("10.244.0.1:7000"))], [REFUSED; 2]);
    });
}
