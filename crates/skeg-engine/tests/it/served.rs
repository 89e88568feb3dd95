//! What scenarios cannot show of a served cluster: an hour passing, many pods, and nodes that nothing stands behind.

use std::collections::BTreeSet;
use std::time::Duration;

use serde_json::{Value as Json, json};
use skeg_engine::{Key, Kind, Simulation};
use skeg_model::Value;

use crate::runner::Target;
use crate::scenarios::lab;

fn create(lab: &mut Simulation, api_version: &str, kind: &str, name: &str, mut object: Json) {
    object["apiVersion"] = api_version.into();
    object["kind"] = kind.into();
    object["metadata"] = json!({"name": name, "namespace": "default"});
    lab.create(&Value::from(object).try_into().unwrap()).unwrap();
}

/// With two nodes, and a Service in front of a Deployment.
fn shop(replicas: i64) -> Simulation {
    let (mut lab, labels) = (lab(), json!({"app": "web"}));
    for name in ["a", "b"] {
        create(&mut lab, "v1", "Node", name, json!({"status": {"allocatable": {"pods": "600"}}}));
    }
    create(&mut lab, "v1", "Service", "web", json!({"spec": {"selector": labels, "ports": [{"port": 80}]}}));
    let template = json!({"metadata": {"labels": labels}, "spec": {"containers": [{"name": "a", "image": "a"}]}});
    let spec = json!({"replicas": replicas, "selector": {"matchLabels": labels}, "template": template});
    create(&mut lab, "apps/v1", "Deployment", "web", json!({"spec": spec}));
    lab
}

#[test]
fn slices_hold_every_pod_and_one_change_rewrites_one() {
    let mut lab = shop(1050);
    let store = lab.engine.cluster.store();
    let sizes: Vec<_> = store.all(Kind::ENDPOINT_SLICE).map(|slice| slice["endpoints"].items().len()).collect();
    assert_eq!((sizes.len(), sizes.iter().sum(), sizes.iter().max()), (11, 1050, Some(&100)));
    let endpoints = store.all(Kind::ENDPOINTS).next().unwrap();
    assert_eq!(endpoints["subsets"][0]["addresses"].items().len(), 1000);
    assert_eq!(endpoints.annotation("endpoints.kubernetes.io/over-capacity"), Some("truncated"));

    let (pod, version) = (store.all(Kind::POD).next().unwrap().key.clone(), store.version());
    lab.engine.cluster.modify(&pod, |pod| _ = pod["status"].remove("conditions"));
    lab.wait(Duration::ZERO);
    assert_eq!(lab.engine.cluster.store().all(Kind::ENDPOINT_SLICE).filter(|it| it.version > version).count(), 1);
}

#[test]
fn events_go_after_an_hour() {
    let mut lab = shop(1);
    lab.wait(Duration::from_mins(59));
    assert_ne!(lab.engine.cluster.store().all(Kind::EVENT).count(), 0);
    lab.wait(Duration::from_mins(2));
    assert_eq!((lab.engine.cluster.store().all(Kind::EVENT).count(), lab.next_wake()), (0, None));
}

#[test]
fn nodes_look_as_if_a_kubelet_had_registered_them() {
    let lab = shop(0);
    let addresses = ["a", "b"].map(|name| {
        let node = lab.engine.cluster.get(&Key::global(Kind::NODE, name)).unwrap();
        assert_eq!([&node.labels()["kubernetes.io/hostname"], &node.labels()["kubernetes.io/os"]], [&name, &"linux"]);
        assert!(node["status"]["conditions"].items().iter().any(|it| it["type"] == "Ready" && it["status"] == "True"));
        node["status"]["addresses"][0]["address"].text().to_owned()
    });
    assert_eq!(BTreeSet::from(addresses).len(), 2);
}
