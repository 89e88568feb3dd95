//! What the lab cannot show of nodes: exact times, attached volumes, outages, and coming to rest.

use std::time::Duration;

use serde_json::{Value as Json, json};
use skeg_engine::{
    Behaviour, DeleteOptions, Engine, Entry, Fault, Key, Kind, Phase, Settings, Simulation, Time, WriteOptions,
};
use skeg_model::{Object, Value};

const START: Time = Time::from_millis(1_800_000_000_000);

#[test]
fn a_volume_for_one_node_waits_for_its_old_pod_to_go() {
    let block = json!({"csi": {"driver": "disks", "volumeHandle": "1"}});
    for (source, mode, node, waits) in [
        (&block, "ReadWriteOnce", "b", true),
        (&block, "ReadWriteOnce", "a", false),
        (&block, "ReadWriteMany", "b", false),
        (&json!({"csi": {"driver": "unattached", "volumeHandle": "1"}}), "ReadWriteOnce", "b", false),
        (&json!({"nfs": {"server": "files", "path": "/"}}), "ReadWriteOnce", "b", false),
    ] {
        let mut world = World::new();
        let volume = with(json!({"accessModes": [mode], "capacity": {"storage": "1Gi"}}), source);
        let claim = json!({"accessModes": [mode], "resources": {"requests": {"storage": "1Gi"}}});
        world.create("storage.k8s.io/v1", "CSIDriver", "unattached", &json!({"attachRequired": false}));
        world.create("v1", "PersistentVolume", "disk", &volume);
        world.create("v1", "PersistentVolumeClaim", "data", &claim);
        let on = |node| {
            let spec = pod_spec("app", &json!({"volumeMounts": [{"name": "data", "mountPath": "/data"}]}));
            with(
                spec,
                &json!({"nodeName": node, "volumes": [{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]}),
            )
        };
        world.create("v1", "Pod", "old", &on("a"));
        world.settle();
        world.create("v1", "Pod", "new", &on(node));
        world.settle();
        assert_eq!(world.pod("new").is_ready(), !waits, "{volume}");
        let error = "Multi-Attach error for volume \"disk\" Volume is already used by pod(s) old";
        assert_eq!(world.all(Kind::EVENT).iter().any(|event| event["message"] == error), waits);
        world.delete("old");
        assert_eq!(world.settle(), if waits { 31 } else { 30 });
        assert!(world.pod("new").is_ready());
    }
}

#[test]
fn a_pod_starts_and_stops_step_by_step() {
    let mut world = World::new();
    world.0.behaviour.stop = Some(Duration::from_secs(2));
    let probe = |delay| json!({"tcpSocket": {"port": 80}, "initialDelaySeconds": delay, "successThreshold": 2});
    let main = json!({"readinessProbe": probe(5), "lifecycle": {"preStop": {"sleep": {"seconds": 7}}}});
    let sidecar = |name| json!({"name": name, "image": "app", "restartPolicy": "Always"});
    let first = json!({"initContainers": [sidecar("log"), {"name": "setup", "image": "app"}, sidecar("proxy")]});
    world.create("v1", "Pod", "app", &with(pod_spec("app", &main), &first));
    // Four starts, the init container's work, the delay, and a second success.
    assert_eq!(world.settle(), 4 + 1 + 5 + 10);
    assert!(world.pod("app").is_ready());
    world.delete("app");
    assert_eq!(world.settle(), 7 + 2 + 2 + 2);
    assert!(world.all(Kind::POD).is_empty());
}

#[test]
fn a_pod_that_will_never_work_comes_to_rest() {
    let liveness = json!({"livenessProbe": {"tcpSocket": {"port": 80}}});
    for (image, container, restarts, waiting) in [
        ("never-ready", json!({}), 0, ""),
        ("never-ready", liveness, 5, "CrashLoopBackOff"),
        ("crashes", json!({}), 5, "CrashLoopBackOff"),
        ("absent", json!({}), 0, "ImagePullBackOff"),
        ("app", json!({"envFrom": [{"secretRef": {"name": "absent"}}]}), 0, "CreateContainerConfigError"),
    ] {
        let mut world = World::new();
        world.create("v1", "Pod", "app", &pod_spec(image, &container));
        world.settle();
        let pod = world.pod("app");
        let status = &pod["status"]["containerStatuses"][0];
        assert!(!pod.is_ready());
        assert_eq!(
            (status["restartCount"].as_int(), status["state"]["waiting"]["reason"].text()),
            (Some(restarts), waiting)
        );
        world.delete("app");
        world.settle();
        assert!(world.all(Kind::POD).is_empty());
    }
}

#[test]
fn a_new_image_restarts_its_container() {
    for broken in ["never-ready", "crashes", "absent"] {
        let mut world = World::new();
        world.create("v1", "Pod", "app", &pod_spec(broken, &json!({})));
        world.settle();
        world.0.engine.cluster.modify(&key("app"), |pod| pod["spec"].each_mut("containers")[0]["image"] = "app".into());
        world.settle();
        assert!(world.pod("app").is_ready(), "{broken}");
    }
}

#[test]
fn a_workload_that_its_node_rejects_comes_to_rest_and_waits_for_room() {
    let mut world = World::new();
    let large = with(pod_spec("app", &json!({"resources": {"requests": {"cpu": "3"}}})), &json!({"nodeName": "a"}));
    world.create("v1", "Pod", "squatter", &large);
    world.settle();
    world.create("apps/v1", "ReplicaSet", "web", &workload(1, &large));
    world.settle();
    assert_eq!(world.all(Kind::POD).iter().filter(|pod| pod["status"]["reason"] == "OutOfcpu").count(), 5);
    world.delete("squatter");
    world.settle();
    assert_eq!(world.ready_on("a"), 1);
}

#[test]
fn a_restored_pod_is_left_as_it_is_until_it_is_deleted() {
    let mut world = World::new();
    let spec = with(pod_spec("crashes", &json!({})), &json!({"nodeName": "a", "terminationGracePeriodSeconds": 9}));
    let mut pod = object("v1", "Pod", "app", &spec);
    pod["status"] = json!({"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]}).into();
    let restored = world.0.engine.cluster.restore(pod).unwrap();
    assert_eq!(world.settle(), 0);
    assert_eq!(world.pod("app").version, restored.version);
    world.delete("app");
    assert_eq!(world.settle(), 9);
    assert!(world.all(Kind::POD).is_empty());
}

#[test]
fn the_pods_of_a_lost_node_are_replaced_after_five_minutes_and_stay_terminating() {
    let mut world = World::new();
    world.create("apps/v1", "Deployment", "web", &workload(2, &pod_spec("app", &json!({}))));
    world.settle();
    world.0.lose_node("a").unwrap();
    world.0.run_until(world.0.engine.cluster.now().plus_seconds(299), &mut |_, _| {});
    assert_eq!((world.ready_on("a"), world.ready_on("b")), (0, 1));
    assert_eq!(world.settle(), 2);
    assert_eq!(world.ready_on("b"), 2);
    let left: Vec<_> = world.all(Kind::POD).into_iter().filter(|pod| pod.pod.node == "a").collect();
    assert!(matches!(&left[..], [pod] if pod.is_terminating && pod.pod.phase == Phase::Running));

    let taint = json!({"key": "node.kubernetes.io/out-of-service", "effect": "NoExecute"});
    world.0.engine.cluster.modify(&Key::global(Kind::NODE, "a"), |node| node["spec"].push_item("taints", taint));
    world.settle();
    assert_eq!(world.all(Kind::POD).len(), 2);
}

#[test]
fn a_drain_goes_as_fast_as_the_budget_allows() {
    for (least, seconds, undrained) in [(3, 32, 0), (2, 30, 0), (4, 0, 2)] {
        let mut world = World::new();
        let slow = pod_spec("app", &json!({"readinessProbe": {"tcpSocket": {"port": 80}, "initialDelaySeconds": 1}}));
        world.create("apps/v1", "Deployment", "web", &workload(4, &slow));
        world.create("policy/v1", "PodDisruptionBudget", "web", &json!({"minAvailable": least, "selector": {}}));
        world.settle();
        world.0.drain_node("a").unwrap();
        assert_eq!(world.settle(), seconds);
        assert_eq!((world.0.undrained().count(), world.ready_on("a")), (undrained, undrained));
        assert_eq!(world.ready_on("b"), 4 - undrained);
    }
}

#[test]
fn a_pod_stuck_terminating_gives_its_quota_back_in_the_end() {
    let mut world = World::new();
    world.create("v1", "ResourceQuota", "team", &json!({"hard": {"pods": "1"}}));
    world.create("apps/v1", "ReplicaSet", "web", &workload(1, &pod_spec("app", &json!({}))));
    world.settle();
    let node = world.all(Kind::POD)[0].pod.node.clone();
    world.0.lose_node(&node).unwrap();
    assert_eq!(world.settle(), 300 + 2 * 30 + 1);
    assert_eq!(world.ready_on("a") + world.ready_on("b"), 1);
}

/// A global default would reach the pods of every other scenario on a shared cluster.
#[test]
fn one_priority_class_can_be_the_default() {
    let mut world = World::new();
    let class = |name| {
        let class = json!({"apiVersion": "scheduling.k8s.io/v1", "kind": "PriorityClass", "metadata": {"name": name}});
        Object::try_from(Value::from(with(class, &json!({"value": 5, "globalDefault": true})))).unwrap()
    };
    let cluster = &mut world.0.engine.cluster;
    cluster.create(&class("usual"), &WriteOptions::default()).unwrap();
    let refusal = cluster.create(&class("other"), &WriteOptions::default()).unwrap_err();
    assert!(refusal.message.ends_with("PriorityClass usual is already marked as default. Only one default can exist"));
    world.create("v1", "Pod", "app", &pod_spec("app", &json!({})));
    let spec = &world.pod("app")["spec"];
    assert_eq!((spec["priority"].as_int(), spec["priorityClassName"].text()), (Some(5), "usual"));
}

/// Two nodes, `a` and `b`, with the default behaviour.
struct World(Simulation);

impl World {
    fn new() -> Self {
        let mut world = Self(Simulation::new(Engine::new(START, Settings::default())));
        let faults = [("never-ready", Fault::NeverReady), ("crashes", Fault::Crashes), ("absent", Fault::CannotPull)];
        world.0.behaviour =
            faults.into_iter().fold(Behaviour::default(), |it, (image, fault)| it.with_fault(image, fault).unwrap());
        world.0.engine.cluster.bootstrap();
        for name in ["a", "b"] {
            let mut node = object("v1", "Node", name, &json!({}));
            node["metadata"]["labels"]["kubernetes.io/hostname"] = name.into();
            node["status"] = json!({"allocatable": {"cpu": "4", "memory": "8Gi", "pods": "110"}}).into();
            world.0.engine.cluster.create(&node, &WriteOptions::default()).unwrap();
        }
        world
    }

    fn create(&mut self, version: &str, kind: &str, name: &str, spec: &Json) {
        self.0.engine.cluster.create(&object(version, kind, name, spec), &WriteOptions::default()).unwrap();
    }

    fn delete(&mut self, pod: &str) {
        self.0.engine.cluster.delete(&key(pod), &DeleteOptions::default()).unwrap();
    }

    /// Runs until nothing can change, and returns the seconds until the last change to a pod.
    fn settle(&mut self) -> u64 {
        let start = self.0.engine.cluster.now();
        let (mut next, mut last) = (Some(start), start);
        while let Some(time) = next {
            assert!(time.since(start) < Duration::from_hours(1), "it does not come to rest");
            self.0.run_until(time, &mut |change, _| {
                last = if change.entry().key.kind == Kind::POD { time } else { last }
            });
            next = self.0.next_wake();
        }
        last.since(start).as_secs()
    }

    fn pod(&self, name: &str) -> Entry {
        self.0.engine.cluster.get(&key(name)).unwrap()
    }

    fn all(&self, kind: Kind) -> Vec<Entry> {
        self.0.engine.cluster.store().all(kind).cloned().collect()
    }

    fn ready_on(&self, node: &str) -> usize {
        self.0.engine.cluster.store().pods_on(node).filter(|pod| pod.is_ready()).count()
    }
}

fn key(pod: &str) -> Key {
    Key::new(Kind::POD, "default", pod)
}

fn object(version: &str, kind: &str, name: &str, spec: &Json) -> Object {
    let metadata = json!({"name": name, "namespace": "default"});
    Value::from(json!({"apiVersion": version, "kind": kind, "metadata": metadata, "spec": spec})).try_into().unwrap()
}

fn pod_spec(image: &str, container: &Json) -> Json {
    json!({"containers": [with(json!({"name": "main", "image": image}), container)]})
}

fn workload(replicas: i32, pod_spec: &Json) -> Json {
    let labels = json!({"app": "web"});
    json!({"replicas": replicas, "selector": {"matchLabels": labels}, "template": {"metadata": {"labels": labels}, "spec": pod_spec}})
}

fn with(mut map: Json, more: &Json) -> Json {
    map.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    map
}
