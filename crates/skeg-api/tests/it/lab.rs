//! A server with one node and the namespace `shop`.

use serde_json::{Value as Json, json};
use skeg_api::{Server, Settings, Witness};
use skeg_engine::{Change, Cluster, Engine, Kind, Simulation, Time};
use skeg_model::{Object, Value};

/// The most pods that there were at once.
#[derive(Default)]
pub(crate) struct Peak(pub usize);

impl Witness for Peak {
    fn see(&mut self, _: &Change, cluster: &Cluster) {
        self.0 = self.0.max(cluster.store().all(Kind::POD).count());
    }
}

pub(crate) fn server(settings: Settings) -> Server<Peak> {
    let mut engine = Engine::new(Time::from_millis(1_800_000_000_000), skeg_engine::Settings::default());
    let room = json!({"cpu": "4", "memory": "8Gi", "pods": "110"});
    let status = json!({"allocatable": room, "capacity": room, "conditions": [{"type": "Ready", "status": "True"}]});
    engine.cluster.restore(object("v1", "Node", "a", json!({"status": status}))).unwrap();
    engine.cluster.restore(object("v1", "Namespace", "shop", json!({}))).unwrap();
    Server::new(Simulation::new(engine), settings, Peak::default())
}

pub(crate) fn object(api_version: &str, kind: &str, name: &str, mut rest: Json) -> Object {
    rest["apiVersion"] = api_version.into();
    rest["kind"] = kind.into();
    rest["metadata"]["name"] = name.into();
    Value::from(rest).try_into().unwrap()
}
