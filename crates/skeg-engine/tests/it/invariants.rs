//! What must hold at every moment of any rollout, on seeded random clusters and workloads.

use std::time::Duration;

use fastrand::Rng;
use serde_json::json;
use skeg_engine::resources::{Resources, requests};
use skeg_engine::{Change, Cluster, Key, Kind, Simulation};
use skeg_model::{Object, Quantity, Value, scaled};

use crate::runner::Target;
use crate::scenarios::lab;

const SEEDS: u64 = 60;
const LONG_ENOUGH: Duration = Duration::from_hours(2);

#[test]
fn a_rollout_keeps_within_its_surge_and_its_unavailable() {
    for seed in 0..SEEDS {
        let mut rng = Rng::with_seed(seed);
        let mut lab = cluster(&mut rng, 64);
        let replicas = rng.i64(1..12);
        let limits = [json!(0), json!(1), json!(3), json!("10%"), json!("50%")];
        let (surge, unavailable) = (rng.choice(&limits[1..]).unwrap(), rng.choice(&limits).unwrap());
        let (surge, unavailable) = if rng.bool() { (surge, unavailable) } else { (unavailable, surge) };
        let mut web = workload("Deployment", "web", replicas, &mut rng);
        web["spec"]["strategy"]["rollingUpdate"] = json!({"maxSurge": surge, "maxUnavailable": unavailable}).into();
        deploy(&mut lab, &web, &mut |_, _| {});

        let surge = scaled(&surge.clone().into(), replicas, true);
        let unavailable = scaled(&unavailable.clone().into(), replicas, false).max((surge == 0).into());
        let image = rng.choice(["app:2", "app:2", "never-ready"]).unwrap();
        web["spec"]["template"]["spec"].each_mut("containers")[0]["image"] = image.into();
        deploy(&mut lab, &web, &mut |_, cluster| {
            let active = || cluster.store().all(Kind::POD).filter(|pod| pod.is_active());
            let [all, ready] =
                [active().count(), active().filter(|pod| pod.is_ready()).count()].map(|it| i64::try_from(it).unwrap());
            assert!(
                all <= replicas + surge && ready >= replicas - unavailable,
                "seed {seed}: {all} pods, {ready} ready"
            );
        });
        let status = &lab.engine.cluster.get(&Key::new(Kind::DEPLOYMENT, "default", "web")).unwrap()["status"].clone();
        let is_done =
            ["replicas", "updatedReplicas", "availableReplicas"].iter().all(|&it| status[it] == Value::Int(replicas));
        assert_eq!(is_done, image != "never-ready", "seed {seed}: {status}");
    }
}

#[test]
fn no_node_is_promised_more_than_it_has() {
    let mut shortages = 0;
    for seed in 0..SEEDS {
        let mut rng = Rng::with_seed(seed);
        let mut lab = cluster(&mut rng, 4);
        for _ in 0..6 {
            let kind = rng.choice(["Deployment", "StatefulSet", "DaemonSet"]).unwrap();
            let object = workload(kind, &kind.to_lowercase(), rng.i64(1..8), &mut rng);
            deploy(&mut lab, &object, &mut |change, cluster| {
                let Ok(node) = cluster.get(&Key::global(Kind::NODE, change.entry().pod.node.clone())) else { return };
                for (name, room) in Resources::parse(&node["status"]["allocatable"]).iter() {
                    let held = cluster.store().pods_on(node.name()).filter(|pod| !pod.pod.phase.has_ended());
                    let taken = held.fold(Quantity::ZERO, |sum, pod| sum + requests(&pod["spec"]).get(name));
                    assert!(taken <= room, "seed {seed}: {taken} of {room} {name}");
                }
            });
        }
        shortages += u64::from(lab.engine.cluster.store().all(Kind::POD).any(|pod| pod.pod.node.is_empty()));
    }
    assert!(shortages > SEEDS / 4, "the nodes were seldom full");
}

#[test]
fn deleting_an_owner_at_any_moment_leaves_no_orphan() {
    for seed in 0..SEEDS {
        let mut rng = Rng::with_seed(seed);
        let mut lab = cluster(&mut rng, 4);
        let kind = rng.choice(["Deployment", "StatefulSet", "DaemonSet", "Job"]).unwrap();
        let mut object = workload(kind, "web", rng.i64(1..8), &mut rng);
        for version in 0..if kind == "Job" { 1 } else { 3 } {
            object["spec"]["template"]["metadata"]["labels"]["version"] = version.to_string().into();
            lab.apply(&object, "test", false).unwrap();
            lab.wait(Duration::from_millis(rng.u64(..8000)));
        }
        assert!(lab.engine.cluster.store().all(Kind::POD).next().is_some());
        lab.delete(&object, rng.choice(["Background", "Foreground"]).unwrap()).unwrap();
        lab.wait(LONG_ENOUGH);
        let cluster = &lab.engine.cluster;
        for kind in [cluster.key_of(&object).unwrap().kind, Kind::REPLICA_SET, Kind::CONTROLLER_REVISION, Kind::POD] {
            assert_eq!(cluster.store().all(kind).next().map(|left| left.id()), None, "seed {seed}");
        }
    }
}

fn cluster(rng: &mut Rng, most_cpus: u32) -> Simulation {
    let mut lab = lab();
    lab.engine.cluster.bootstrap();
    lab.engine.cluster.reseed(rng.u64(..));
    lab.behaviour.stop = Some(Duration::from_secs(rng.u64(..20)));
    for number in 0..rng.u32(1..5) {
        let room =
            json!({"cpu": rng.u32(most_cpus / 2..=most_cpus), "memory": format!("{}Gi", most_cpus * 2), "pods": 110});
        let status = json!({"capacity": room, "allocatable": room});
        let node =
            json!({"apiVersion": "v1", "kind": "Node", "metadata": {"name": format!("n{number}")}, "status": status});
        lab.create(&Value::from(node).try_into().unwrap()).unwrap();
    }
    lab
}

fn workload(kind: &str, name: &str, replicas: i64, rng: &mut Rng) -> Object {
    let mut container = |name: &str| {
        let requests =
            json!({"cpu": format!("{}m", rng.u32(100..1200)), "memory": format!("{}Mi", rng.u32(100..2000))});
        json!({"name": name, "image": "app:1", "resources": {"requests": requests}})
    };
    let (mut main, init) = (container("main"), container("init"));
    main["readinessProbe"] = json!({"tcpSocket": {"port": 80}, "initialDelaySeconds": rng.u32(..10)});
    let template =
        json!({"metadata": {"labels": {"app": name}}, "spec": {"containers": [main], "initContainers": [init]}});
    let mut spec = json!({"selector": {"matchLabels": {"app": name}}, "template": template});
    match kind {
        "Job" => {
            spec = json!({"parallelism": replicas, "template": template});
            spec["template"]["spec"]["restartPolicy"] = "Never".into();
        }
        "DaemonSet" => {}
        _ => spec["replicas"] = replicas.into(),
    }
    let (version, metadata) =
        (if kind == "Job" { "batch/v1" } else { "apps/v1" }, json!({"name": name, "namespace": "default"}));
    Value::from(json!({"apiVersion": version, "kind": kind, "metadata": metadata, "spec": spec})).try_into().unwrap()
}

fn deploy(lab: &mut Simulation, object: &Object, witness: &mut dyn FnMut(&Change, &Cluster)) {
    let cluster = &mut lab.engine.cluster;
    let options = skeg_engine::WriteOptions { manager: "test".into(), ..Default::default() };
    cluster.apply(&cluster.key_of(object).unwrap(), object, &options).unwrap();
    lab.run_until(lab.engine.cluster.now() + LONG_ENOUGH, witness);
}
