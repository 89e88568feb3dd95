//! The cluster of the release scenarios: the engine, served over HTTP on a loopback port.

use std::path::PathBuf;
use std::time::Duration;

use hyper::server::conn::http1;
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use serde_json::json;
use skeg_api::{Server, Settings};
use skeg_engine::{Behaviour, Change, Cluster, Engine, Fault, Simulation, Time};

use crate::harness::Sandbox;
use crate::releases::manifests::{CRASHING_IMAGE, UNREADY_IMAGE};

pub(crate) const IS_REAL: bool = false;
const MOMENT: Duration = Duration::from_millis(50);

/// Starts a cluster, which lasts as long as the process.
pub(crate) fn kubeconfig(sandbox: &Sandbox) -> PathBuf {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let config = json!({
        "contexts": [{"name": "lab", "context": {"cluster": "lab"}}],
        "clusters": [{"name": "lab", "cluster": {"server": format!("http://{}", listener.local_addr().unwrap())}}],
    });
    sandbox.write("kubeconfig", config.to_string());
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    std::thread::spawn(move || runtime.block_on(serve(listener)));
    sandbox.path().join("kubeconfig")
}

async fn serve(listener: std::net::TcpListener) {
    listener.set_nonblocking(true).unwrap();
    let listener = tokio::net::TcpListener::from_std(listener).unwrap();
    let server = Server::new(simulation(), Settings::default(), |_: &Change, _: &Cluster| {});
    let driven = server.clone();
    tokio::spawn(async move { driven.drive().await });
    while let Ok((stream, _)) = listener.accept().await {
        stream.set_nodelay(true).unwrap();
        let service = TowerToHyperService::new(server.clone());
        tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(stream), service));
    }
}

fn simulation() -> Simulation {
    let now = Time::from_millis(jiff::Timestamp::now().as_millisecond());
    let mut engine = Engine::new(now, skeg_engine::Settings::default());
    let room = json!({"cpu": "4", "memory": "8Gi", "pods": "110"});
    let status = json!({"allocatable": room, "capacity": room, "conditions": [{"type": "Ready", "status": "True"}]});
    let node = json!({"apiVersion": "v1", "kind": "Node", "metadata": {"name": "a"}, "status": status});
    let class = json!({
        "apiVersion": "storage.k8s.io/v1", "kind": "StorageClass", "provisioner": "lab.example/folders",
        "metadata": {"name": "standard", "annotations": {"storageclass.kubernetes.io/is-default-class": "true"}},
    });
    for object in [node, class] {
        engine.cluster.restore(serde_json::from_value(object).unwrap()).unwrap();
    }
    let mut simulation = Simulation::new(engine);
    let quick = Behaviour { start: MOMENT, stop: Some(MOMENT), job: Some(MOMENT * 6), ..Behaviour::default() };
    let crashing = quick.with_fault(CRASHING_IMAGE, Fault::Crashes).unwrap();
    simulation.behaviour = crashing.with_fault(UNREADY_IMAGE, Fault::NeverReady).unwrap();
    simulation
}
