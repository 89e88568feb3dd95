//! The scenarios, on the engine.

use std::time::Duration;

use skeg_engine::{
    Behaviour, DeleteOptions, Engine, Fault, Key, Propagation, Settings, Simulation, Subresource, Time, WriteOptions,
};
use skeg_model::{Object, Value};

use crate::runner::{REAL_NODE, SHORT_RUN, Target, scenarios};

#[test]
fn the_engine_passes_every_scenario() {
    let failures: Vec<_> = scenarios(0).iter().filter_map(|scenario| scenario.run(&mut lab()).err()).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

/// A cluster like the one that `lab/cluster` starts.
pub(crate) fn lab() -> Simulation {
    let root_certificate = "-----BEGIN CERTIFICATE-----".into();
    let settings = Settings { is_served: true, root_certificate, ..Settings::default() };
    let mut lab = Simulation::new(Engine::new(Time::from_millis(1_800_000_000_000), settings));
    lab.engine.cluster.bootstrap();
    let instant = Duration::ZERO;
    let behaviour = Behaviour { start: instant, stop: Some(instant), init: instant, job: None, ..Behaviour::default() };
    lab.behaviour = behaviour.with_fault("*never-ready*", Fault::NeverReady).unwrap();
    let class = serde_json::json!({
        "apiVersion": "storage.k8s.io/v1",
        "kind": "StorageClass",
        "metadata": {"name": "standard", "annotations": {"storageclass.kubernetes.io/is-default-class": "true"}},
        "provisioner": "lab.example/folders",
    });
    lab.create(&Value::from(class).try_into().unwrap()).unwrap();
    // The lab's volumes are folders, which no node has to attach.
    let driver = serde_json::json!({
        "apiVersion": "storage.k8s.io/v1",
        "kind": "CSIDriver",
        "metadata": {"name": "lab.example/folders"},
        "spec": {"attachRequired": false},
    });
    lab.engine.cluster.restore(Value::from(driver).try_into().unwrap()).unwrap();
    lab
}

impl Target for Simulation {
    fn use_kubelet(&mut self) -> Result<(), String> {
        let faults = [("never-ready", Fault::NeverReady), ("crashes", Fault::Crashes), ("absent", Fault::CannotPull)];
        let behaviour = Behaviour { init: SHORT_RUN, job: Some(SHORT_RUN), ..Behaviour::default() };
        self.behaviour = faults.into_iter().fold(behaviour, |it, (image, fault)| it.with_fault(image, fault).unwrap());
        let node = serde_json::json!({
            "apiVersion": "v1",
            "kind": "Node",
            "metadata": {"name": REAL_NODE, "labels": {"kubernetes.io/hostname": REAL_NODE}},
            "status": {"allocatable": {"cpu": "2", "memory": "4Gi", "pods": "110"}},
        });
        self.create(&Value::from(node).try_into().unwrap())
    }

    fn apply(&mut self, object: &Object, manager: &str, force: bool) -> Result<(), String> {
        let options = WriteOptions { manager: manager.into(), force, ..WriteOptions::default() };
        let cluster = &mut self.engine.cluster;
        let result = cluster.key_of(object).and_then(|key| cluster.apply(&key, object, &options));
        settle(self, result)
    }

    fn patch(&mut self, stub: &Object, subresource: &str, patch: &Value) -> Result<(), String> {
        let subresource = match subresource {
            "status" => Subresource::Status,
            "scale" => Subresource::Scale,
            _ => Subresource::None,
        };
        let options = WriteOptions { manager: "patch".into(), subresource, ..WriteOptions::default() };
        let result = self.engine.cluster.merge_patch(&key(self, stub), patch, &options);
        settle(self, result)
    }

    fn delete(&mut self, stub: &Object, propagation: &str) -> Result<(), String> {
        let propagation = match propagation {
            "Foreground" => Propagation::Foreground,
            "Orphan" => Propagation::Orphan,
            _ => Propagation::Background,
        };
        let options = DeleteOptions { propagation: Some(propagation), ..DeleteOptions::default() };
        let result = self.engine.cluster.delete(&key(self, stub), &options);
        settle(self, result)
    }

    fn evict(&mut self, stub: &Object) -> Result<(), String> {
        let result = self.engine.cluster.evict(&key(self, stub), &DeleteOptions::default());
        settle(self, result)
    }

    fn create(&mut self, object: &Object) -> Result<(), String> {
        let result = self.engine.cluster.create(object, &WriteOptions::default());
        settle(self, result)
    }

    fn list(&mut self, stub: &Object) -> Vec<Value> {
        let Key { kind, namespace, .. } = key(self, stub);
        self.engine.cluster.store().in_namespace(kind, &namespace).map(|it| it.object.clone().into_value()).collect()
    }

    fn wait(&mut self, duration: Duration) {
        self.run_until(self.engine.cluster.now() + duration, &mut |_, _| {});
    }
}

fn key(lab: &Simulation, stub: &Object) -> Key {
    lab.engine.cluster.key_of(stub).unwrap()
}

fn settle<T>(lab: &mut Simulation, result: Result<T, impl ToString>) -> Result<(), String> {
    lab.wait(Duration::ZERO);
    result.map(drop).map_err(|refusal| refusal.to_string())
}
