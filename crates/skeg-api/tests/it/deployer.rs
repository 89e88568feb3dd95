//! The real deployer against the server.

use std::time::Duration;

use serde_json::json;
use skeg_api::{Server, Settings};
use skeg_deploy::{Api, Event, Options, Order, Outcome};
use skeg_engine::Kind;
use skeg_model::{Manifest, Object};

use crate::lab::{Peak, object, server};

/// The outcome, if the run ends before the cluster has come to rest.
async fn up(server: &Server<Peak>, objects: &[Object]) -> (Option<Outcome>, Vec<Event>) {
    let api = Api::new(kube::Client::new(server.clone(), "unused"));
    let manifests: Vec<Manifest> = objects.iter().cloned().map(Into::into).collect();
    let (targets, problems) = skeg_deploy::resolve(&api, &manifests, "shop").await.unwrap();
    assert_eq!(problems, []);
    let live = skeg_deploy::survey(&api, &targets, None).await.unwrap().live;
    let (order, options, mut events) = (Order::new(&targets).0, Options::default(), Vec::new());
    let mut emit = |event| events.push(event);
    let outcome = tokio::select! {
        outcome = skeg_deploy::up(&api, &targets, &order, &live, &options, &mut emit) => Some(outcome.unwrap().outcome),
        () = server.idle(Duration::from_secs(30)) => None,
        never = server.drive() => never,
    };
    (outcome, events)
}

fn web(image: &str, label: &str) -> Object {
    let probe = json!({"tcpSocket": {"port": 80}, "initialDelaySeconds": 60});
    let container = json!({"name": "main", "image": image, "readinessProbe": probe});
    let template = json!({"metadata": {"labels": {"app": label}}, "spec": {"containers": [container]}});
    let spec = json!({"replicas": 3, "selector": {"matchLabels": {"app": label}}, "template": template});
    object("apps/v1", "Deployment", "web", json!({"spec": spec}))
}

#[tokio::test(start_paused = true)]
async fn rolls_a_deployment_out_in_virtual_time() {
    for skip_intermediate_versions in [false, true] {
        let server = server(Settings { skip_intermediate_versions, ..Settings::default() });
        let service = object("v1", "Service", "web", json!({"spec": {"ports": [{"port": 80}]}}));
        assert_eq!(up(&server, &[web("web:1", "web"), service.clone()]).await.0, Some(Outcome::Succeeded));
        let started = tokio::time::Instant::now();
        assert_eq!(up(&server, &[web("web:2", "web"), service]).await.0, Some(Outcome::Succeeded));
        assert!(started.elapsed() >= Duration::from_mins(3), "one pod at a time, each ready after a minute");

        let (simulation, peak) = server.finish().unwrap();
        let pods = simulation.engine.cluster.store().all(Kind::POD).filter(|pod| pod.is_active());
        assert_eq!(pods.map(|pod| pod["spec"]["containers"][0]["image"].text()).collect::<Vec<_>>(), ["web:2"; 3]);
        assert!(peak.0 > 3, "the witness saw the surge");
    }
}

#[tokio::test(start_paused = true)]
async fn an_immutable_field_is_refused_at_its_place() {
    let server = server(Settings::default());
    up(&server, &[web("web:1", "web")]).await;
    let (outcome, events) = up(&server, &[web("web:1", "other")]).await;
    assert_eq!(outcome, Some(Outcome::Failed));
    let events = format!("{events:?}");
    assert!(events.contains(r#"Key("spec"), Key("selector")"#) && events.contains("field is immutable"), "{events}");
}

#[tokio::test(start_paused = true)]
async fn a_cluster_that_waits_for_nothing_is_idle() {
    let pod = json!({"spec": {"nodeSelector": {"no": "such"}, "containers": [{"name": "main", "image": "web:1"}]}});
    assert_eq!(up(&server(Settings::default()), &[object("v1", "Pod", "lost", pod)]).await.0, None);
}

#[tokio::test(start_paused = true)]
async fn serves_a_kind_that_the_same_run_defines() {
    let schema = json!({"type": "object", "properties": {"size": {"type": "integer", "default": 2}}});
    let version = json!({"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": schema}});
    let names = json!({"kind": "Widget", "plural": "widgets"});
    let spec = json!({"spec": {"group": "example.com", "scope": "Namespaced", "names": names, "versions": [version]}});
    let objects = [
        object("example.com/v1", "Widget", "w", json!({})),
        object("apiextensions.k8s.io/v1", "CustomResourceDefinition", "widgets.example.com", spec),
    ];
    let server = server(Settings::default());
    assert_eq!(up(&server, &objects).await.0, Some(Outcome::Succeeded));
    let cluster = server.finish().unwrap().0.engine.cluster;
    let widget = cluster.store().all(cluster.kinds().find("example.com", "Widget").unwrap()).next().unwrap();
    assert_eq!(widget["size"].as_int(), Some(2));
}
