//! What is stored, and that it keeps opening. `SKEG_WRITE_FORMAT=N` writes the samples of a new format.

use std::io::{Read, Write};
use std::path::PathBuf;

use serde_json::{Value, json};
use skeg_orchestrator::{Error, Storage};

use crate::caller::{id, up};
use crate::rig::{HOME, Replica, World, until};

const FORMATS: [u32; 1] = [1];

fn sample(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/it/formats").join(name)
}

/// It keeps finished tasks for longer than any sample is old.
async fn start(world: &World, storage: Storage) -> Result<Replica, Error> {
    let retention = std::time::Duration::from_hours(100 * 365 * 24);
    world.start_with(skeg_orchestrator::Settings { retention, ..world.settings(storage) }).await
}

async fn write_sample(storage: Storage, format: &str) {
    let world = World::new();
    let server = world.start(storage).await;
    let ada = server.ada();
    ada.run(up("done", "1")).await;
    let members =
        json!([{"name": "a", "order": up("a", "hold")}, {"name": "b", "needs": ["a"], "order": up("b", "2")}]);
    let batch = ada.submit(json!({"members": members})).await;
    ada.send_with("POST", "/tasks", &[("idempotency-key", "k")], &up("a", "3")).await;
    until("the batch", async || (ada.get(&batch).await["state"] == "running").then_some(())).await;
    world.script.has_started(2).await;
    tokio::time::sleep(std::time::Duration::from_secs(1)).await;
    if storage == Storage::Kubernetes {
        let secrets = world.secrets().await;
        let line = |it: &Value| {
            let kept = ["name", "labels", "annotations"].map(|field| (field, it["metadata"][field].clone()));
            json!({"metadata": kept.into_iter().collect::<Value>(), "type": it["type"], "data": it["data"]}).to_string()
                + "\n"
        };
        std::fs::write(sample(&format!("{format}.jsonl")), secrets.iter().map(line).collect::<String>()).unwrap();
    } else {
        let file = std::fs::File::create(sample(&format!("{format}.redb.gz"))).unwrap();
        let bytes = std::fs::read(world.settings(storage).storage_path.join("queue.redb")).unwrap();
        flate2::write::GzEncoder::new(file, flate2::Compression::best()).write_all(&bytes).unwrap();
    }
}

async fn restore(world: &World, storage: Storage, format: u32) {
    if storage == Storage::Kubernetes {
        for line in std::fs::read_to_string(sample(&format!("{format}.jsonl"))).unwrap().lines() {
            world.kubernetes("POST", &format!("/api/v1/namespaces/{HOME}/secrets"), line.parse().unwrap()).await;
        }
    } else {
        let (file, mut bytes) = (std::fs::File::open(sample(&format!("{format}.redb.gz"))).unwrap(), Vec::new());
        flate2::read::GzDecoder::new(file).read_to_end(&mut bytes).unwrap();
        std::fs::write(world.settings(storage).storage_path.join("queue.redb"), bytes).unwrap();
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_queue_of_each_format_opens_whole_and_goes_on() {
    for storage in [Storage::Filesystem, Storage::Kubernetes] {
        if let Ok(format) = std::env::var("SKEG_WRITE_FORMAT") {
            write_sample(storage, &format).await;
        }
        for format in FORMATS {
            let world = World::new();
            world.make_accounts_once().await;
            restore(&world, storage, format).await;
            world.script.let_go();
            let server = start(&world, storage).await.unwrap();
            let ada = server.ada();
            let (status, last) = ada.send_with("POST", "/tasks", &[("idempotency-key", "k")], &up("a", "3")).await;
            assert_eq!(
                (status, &ada.finished(&format!("/tasks/{}", id(&last))).await["state"]),
                (200, &json!("succeeded"))
            );
            assert_eq!(world.script.seen().started, ["a: hold", "b: 2", "a: 3"]);
            assert_eq!(ada.get("/batches").await["items"][0]["message"], "2 of 2 succeeded");
            let done = id(&ada.get("/tasks?release=done").await["items"][0]);
            assert_eq!(ada.log(&format!("/tasks/{done}")).await, "began 1\nended 1\n");
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_newer_format_or_a_file_of_another_kind_is_refused_and_left_alone() {
    let world = World::new();
    let metadata =
        json!({"name": "x", "labels": {"skeg.dev/queue": ""}, "annotations": {"skeg.dev/piece": r#"{"format": 99}"#}});
    world.kubernetes("POST", &format!("/api/v1/namespaces/{HOME}/secrets"), json!({"metadata": metadata})).await;
    assert!(matches!(start(&world, Storage::Kubernetes).await, Err(Error::NewerFormat(99))));

    let file = world.settings(Storage::Filesystem).storage_path.join("queue.redb");
    let database = redb::Database::create(&file).unwrap();
    let transaction = database.begin_write().unwrap();
    transaction.open_table(redb::TableDefinition::<&str, u64>::new("facts")).unwrap().insert("format", 99).unwrap();
    transaction.commit().unwrap();
    drop(database);
    for _ in 0..2 {
        assert!(matches!(start(&world, Storage::Filesystem).await, Err(Error::NewerFormat(99))));
    }
    std::fs::write(&file, "notes").unwrap();
    assert!(matches!(start(&world, Storage::Filesystem).await, Err(Error::File { .. })));
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "notes");
}

#[tokio::test(flavor = "multi_thread")]
async fn an_order_of_any_size_is_in_secrets_only_until_its_task_ends() {
    let world = World::new();
    let server = world.start(Storage::Kubernetes).await;
    let (ada, mut random, mut order) = (server.ada(), fastrand::Rng::with_seed(0), up("web", "hold"));
    let noise: Vec<String> =
        (0..4).map(|_| std::iter::repeat_with(|| random.alphanumeric()).take(700_000).collect()).collect();
    for (number, text) in noise.iter().enumerate() {
        let mut manifest = up(&format!("part-{number}"), text)["manifests"][0].take();
        manifest["object"]["data"]["marker"] = "tell-tale".into();
        order["manifests"].as_array_mut().unwrap().push(manifest);
    }
    let path = ada.submit(order).await;
    let largest = |secrets: &[Value]| secrets.iter().map(|it| it.to_string().len()).max().unwrap();
    let secrets = world.secrets().await;
    assert!(secrets.len() >= 3 && largest(&secrets) > 1 << 20);
    assert!(!secrets.iter().any(|it| it["metadata"].to_string().contains("tell-tale")));
    world.script.let_go();
    assert_eq!(ada.finished(&path).await["state"], "succeeded");
    assert!(world.deployed("part-3").await == noise[3]);
    until("the order to go", async || (largest(&world.secrets().await) < 5000).then_some(())).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn secrets_that_others_rewrite_keep_their_order_and_a_damaged_one_holds_nothing_up() {
    let world = World::new();
    let server = world.start(Storage::Kubernetes).await;
    let (ada, mut paths) = (server.ada(), Vec::new());
    for value in ["hold", "1", "damaged", "2", "3"] {
        paths.push(ada.submit(up("web", value)).await);
    }
    for position in [4, 3, 2, 1] {
        let path = paths[position].replace("/tasks/", &format!("/api/v1/namespaces/{HOME}/secrets/skeg-task."));
        let mut secret = world.kubernetes("GET", &path, Value::Null).await;
        secret["metadata"]["annotations"][if position == 2 { "skeg.dev/piece" } else { "backup" }] = "done".into();
        world.kubernetes("PUT", &path, secret).await;
    }
    until("the damage", async || (ada.send("GET", &paths[2], &Value::Null).await.0 == 404).then_some(())).await;
    world.script.let_go();
    ada.finished(&paths[4]).await;
    assert_eq!(world.script.seen().started, ["web: hold", "web: 1", "web: 2", "web: 3"]);
}
