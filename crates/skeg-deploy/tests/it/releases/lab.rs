//! A cluster with one node, which can be copied at any moment.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::json;
use skeg_api::{Server, Witness};
use skeg_engine::{
    Behaviour, Change, Cluster, DeleteOptions, Engine, Entry, Fault, Key, Kind, Phase, Simulation, Time, WriteOptions,
};
use skeg_model::{Object, Str, Value};

use super::bundles::manifest;

#[derive(Clone)]
pub(crate) struct Lab {
    pub server: Server<Configs>,
    pub configs: Configs,
}

#[derive(Clone)]
pub(crate) struct Snapshot {
    simulation: Simulation,
    configs: BTreeMap<Str, Value>,
}

/// By the UID of a pod: what the ConfigMap of its environment held when it started.
#[derive(Clone)]
pub(crate) struct Configs(pub Arc<Mutex<BTreeMap<Str, Value>>>);

impl Witness for Configs {
    fn see(&mut self, change: &Change, cluster: &Cluster) {
        if let Change::Modified { old, new } = change
            && (old.pod.phase, new.pod.phase) == (Phase::Pending, Phase::Running)
            && let Some(config) = config_of(new, cluster)
        {
            self.0.lock().unwrap().insert(new.uid.clone(), config);
        }
    }
}

pub(crate) fn config_of(pod: &Entry, cluster: &Cluster) -> Option<Value> {
    let name = pod["spec"]["containers"][0]["envFrom"][0]["configMapRef"]["name"].as_str()?;
    Some(cluster.store().get(&pod.key.sibling(Kind::CONFIG_MAP, name))?["data"].clone())
}

impl Lab {
    /// An image that is named `crashes` does.
    pub(crate) fn new() -> Self {
        let mut engine = Engine::new(Time::from_millis(1_800_000_000_000), skeg_engine::Settings::default());
        let room = json!({"cpu": "4", "memory": "8Gi", "pods": "110"});
        let ready = json!([{"type": "Ready", "status": "True"}]);
        let status = json!({"status": {"allocatable": room, "capacity": room, "conditions": ready}});
        engine.cluster.restore(manifest("Node/a", status).object).unwrap();
        let mut simulation = Simulation::new(engine);
        let (stop, job) = (Some(Duration::from_secs(1)), Some(Duration::from_secs(2)));
        let behaviour = Behaviour { stop, job, ..Behaviour::default() };
        simulation.behaviour = behaviour.with_fault("crashes*", Fault::Crashes).unwrap();
        Self::resume(Snapshot { simulation, configs: BTreeMap::new() })
    }

    pub(crate) fn resume(Snapshot { simulation, configs }: Snapshot) -> Self {
        let configs = Configs(Arc::new(Mutex::new(configs)));
        Self { server: Server::new(simulation, skeg_api::Settings::default(), configs.clone()), configs }
    }

    pub(crate) fn snapshot(&self) -> Snapshot {
        let simulation = self.server.with(|it| it.clone()).unwrap();
        Snapshot { simulation, configs: self.configs.0.lock().unwrap().clone() }
    }

    pub(crate) fn with<T>(&self, act: impl FnOnce(&mut Cluster) -> T) -> T {
        self.server.with(|it| act(&mut it.engine.cluster)).unwrap()
    }

    pub(crate) fn everything(&self) -> Vec<Entry> {
        self.with(|it| it.kinds().iter().flat_map(|(kind, _)| it.store().all(kind)).cloned().collect())
    }

    /// `id` reads `Kind/name`.
    pub(crate) fn find(&self, id: &str) -> Option<Entry> {
        self.everything().into_iter().find(|it| it.id().to_string() == id)
    }

    /// As another tool would.
    pub(crate) fn create(&self, manager: &str, object: &Object) -> Entry {
        self.with(|it| it.create(object, &WriteOptions { manager: manager.into(), ..WriteOptions::default() })).unwrap()
    }

    pub(crate) fn edit(&self, id: &str, patch: serde_json::Value) {
        let (key, options) = (self.key(id), WriteOptions { manager: "kubectl-edit".into(), ..WriteOptions::default() });
        self.with(|it| it.merge_patch(&key, &patch.into(), &options)).unwrap();
    }

    pub(crate) fn delete(&self, id: &str) {
        let key = self.key(id);
        self.with(|it| it.delete(&key, &DeleteOptions::default())).unwrap();
    }

    fn key(&self, id: &str) -> Key {
        self.find(id).unwrap().key.clone()
    }
}
