//! The order of tasks, and their lives, on each storage.

use std::time::Duration;

use serde_json::{Value, json};
use skeg_orchestrator::{Settings, Storage};

use crate::caller::{id, up, with};
use crate::rig::{STORAGES, World, until};

#[tokio::test(flavor = "multi_thread")]
async fn a_release_runs_in_order_and_priority_decides_between_releases() {
    for storage in STORAGES {
        let world = World::new();
        let server = world.start_with(Settings { most_running: 1, ..world.settings(storage) }).await.unwrap();
        let ada = server.ada();
        ada.submit(up("first", "hold")).await;
        world.script.has_started(1).await;
        let mut paths = Vec::new();
        for (release, value, priority) in [("a", "1", 0), ("b", "1", -1), ("c", "1", 5), ("b", "2", 9), ("a", "2", 0)] {
            paths.push(ada.submit(with(up(release, value), "priority", priority)).await);
        }
        world.script.let_go();
        for path in paths {
            assert_eq!(ada.finished(&path).await["state"], "succeeded");
        }
        // The first of `b` is as urgent as what waits behind it.
        assert_eq!(world.script.seen().started, ["first: hold", "b: 1", "b: 2", "c: 1", "a: 1", "a: 2"], "{storage:?}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_key_gives_one_task_and_is_refused_for_another_body() {
    for storage in STORAGES {
        let server = World::new().start(storage).await;
        let (ada, key) = (server.ada(), [("idempotency-key", "build 7")]);
        let order = with(up("web", "1"), "namespace", "bank");
        let answers = futures::future::join_all((0..8).map(|_| ada.send_with("POST", "/tasks", &key, &order))).await;
        assert_eq!(answers.iter().filter(|(status, _)| *status == 201).count(), 1, "{answers:?}");
        let path = format!("/tasks/{}", id(&answers[0].1));
        let finished = ada.finished(&path).await;
        assert_eq!(ada.send_with("POST", "/tasks", &key, &order).await, (200, finished));
        assert_eq!(server.world.script.seen().started.len(), 1);
        assert_eq!(ada.send_with("POST", "/tasks", &key, &up("web", "2")).await.0, 409);
        let batch = json!({"members": [{"name": "web", "order": order}]});
        assert_eq!(ada.send_with("POST", "/batches", &key, &batch).await.0, 409);
        assert_eq!(ada.get("/tasks").await["items"].as_array().unwrap().len(), 1);
        assert_eq!(server.bob().send_with("POST", "/tasks", &key, &order).await.0, 201, "each user has their own keys");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn cancelling_ends_a_task_that_waits_and_stops_one_that_runs() {
    for storage in STORAGES {
        let server = World::new().start(storage).await;
        let ada = server.ada();
        let [running, waiting] = [ada.submit(up("web", "hold")).await, ada.submit(up("web", "never")).await];
        server.world.script.has_started(1).await;
        assert_eq!(ada.cancel(&waiting).await.1["state"], "cancelled");
        ada.cancel(&running).await;
        let stopped = ada.finished(&running).await;
        assert_eq!(stopped["message"], "cancelled by system:serviceaccount:default:ada");
        assert_eq!(ada.cancel(&running).await, (200, stopped));
        assert_eq!(ada.run(up("web", "next")).await["state"], "succeeded");
        assert_eq!(server.world.script.seen().started, ["web: hold", "web: next"]);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_setback_is_retried_before_later_tasks_and_a_rollback_goes_back_only_once() {
    for storage in STORAGES {
        let server = World::new().start(storage).await;
        let ada = server.ada();
        for value in ["1", "2", "3"] {
            ada.submit(up("web", value)).await;
        }
        let rollback =
            ada.submit(json!({"action": "rollback", "namespace": "shop", "release": "web", "commit": "flaky"})).await;
        let later = ada.run(up("web", "fail")).await;
        assert_eq!([&later["state"], &later["attempts"]], [&json!("failed"), &json!(1)]);
        assert_eq!(ada.get(&rollback).await["attempts"], 2);
        assert_eq!(
            ada.log(&rollback).await,
            "began flaky\n  Retrying attempt 2: no answer\nbegan flaky\nended flaky\n"
        );
        assert_eq!(server.world.deployed("web").await, "2");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_retry_repeats_no_rollout_that_was_undone_and_needs_no_new_agreement() {
    let server = World::new().start(Storage::Memory).await;
    let ada = server.ada();
    ada.run(up("web", "1")).await;
    assert_eq!(ada.run(up("web", "bad flaky")).await["message"], "the rollout failed, and was rolled back");
    assert_eq!(server.world.script.seen().started.len(), 2);
    assert_eq!(server.world.deployed("web").await, "1");
    let unnamed = with(with(up("other", "flaky"), "release", Value::Null), "agreed", "a digest");
    assert_eq!(ada.run(unnamed).await["state"], "succeeded");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_panic_fails_only_its_own_task() {
    let server = World::new().start(Storage::Memory).await;
    assert_eq!(server.ada().run(up("web", "panic")).await["state"], "failed");
    assert_eq!(server.ada().run(up("web", "1")).await["state"], "succeeded");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_stream_is_live_ends_with_its_task_and_resumes_after_any_entry() {
    for storage in STORAGES {
        let server = World::new().start(storage).await;
        let (ada, script) = (server.ada(), &server.world.script);
        let path = ada.submit(up("web", "hold noisy")).await;
        script.has_started(1).await;
        let mut live = ada.open("GET", &format!("{path}/events"), &[], Vec::new()).await.into_body();
        let mut heard = String::new();
        while !heard.contains("began") {
            let frame = http_body_util::BodyExt::frame(&mut live).await.unwrap().unwrap();
            heard += str::from_utf8(frame.data_ref().unwrap()).unwrap();
        }
        assert!(heard.contains(r#""state":"running""#));
        script.let_go();
        ada.finished(&path).await;
        let all = ada.events(&path, &[]).await;
        let shape: Vec<_> = all
            .iter()
            .map(|(id, name, data)| format!("{id} {name} {}", data["text"].as_str().map_or(0, str::len)))
            .collect();
        assert_eq!(shape, ["0 entry 17", "1 entry 2097152", "2 entry 17", " task 0"]);
        for last in 0..3 {
            assert!(
                ada.events(&path, &[("last-event-id", &last.to_string())]).await == all[last + 1..],
                "after {last}"
            );
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn pages_cover_each_filter_once_and_in_order() {
    let server = World::new().start(Storage::Memory).await;
    let (ada, mut random, mut all) = (server.ada(), fastrand::Rng::with_seed(1), Vec::new());
    for _ in 0..30 {
        let order = up(random.choice(["a", "ab"]).unwrap(), random.choice(["1", "fail"]).unwrap());
        all.insert(0, ada.run(with(order, "namespace", random.choice(["shop", "bank"]).unwrap())).await);
    }
    for value in ["hold", "1", "2", "3", "4", "5"] {
        let path = ada.submit(up("a", value)).await;
        server.world.script.has_started(31).await;
        all.insert(0, ada.get(&path).await);
    }
    for namespace in ["", "shop", "bank"] {
        for release in ["", "a"] {
            for state in ["", "failed", "queued", "unfinished"] {
                let is = |task: &Value, field: &str, value: &str| value.is_empty() || task[field] == value;
                let has_state =
                    |it: &Value| is(it, "state", state) || state == "unfinished" && it["finished"].is_null();
                let wanted = all
                    .iter()
                    .filter(|it| is(it, "namespace", namespace) && is(it, "release", release) && has_state(it));
                let (query, mut listed) =
                    (format!("namespace={namespace}&release={release}&state={state}"), Vec::new());
                let mut next = json!("");
                while let Some(after) = next.as_str() {
                    let page = ada.get(&format!("/tasks?{query}&limit=4&after={after}")).await;
                    listed.extend(page["items"].as_array().unwrap().iter().map(id));
                    next = page["next"].clone();
                }
                assert_eq!(listed, wanted.map(id).collect::<Vec<_>>(), "{query}");
            }
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn what_has_finished_is_forgotten_in_its_time_and_nothing_else_is() {
    for storage in STORAGES {
        let world = World::new();
        let retention = Duration::from_millis(300);
        let server = world.start_with(Settings { retention, ..world.settings(storage) }).await.unwrap();
        let ada = server.ada();
        let members =
            json!([{"name": "a", "order": up("a", "1")}, {"name": "b", "needs": ["a"], "order": up("b", "hold")}]);
        let batch = ada.submit(json!({"members": members})).await;
        world.script.has_started(2).await;
        let is_gone = async |path: &str| (ada.send("GET", path, &Value::Null).await.0 == 404).then_some(());
        let single = ada.submit(up("c", "1")).await;
        until("the task to go", async || is_gone(&single).await).await;
        assert_eq!(ada.get(&batch).await["members"][0]["state"], "succeeded");
        world.script.let_go();
        until("the batch to go", async || is_gone(&batch).await).await;
        until("its Secrets to go", async || world.secrets().await.is_empty().then_some(())).await;
        until("its tasks to go", async || (ada.get("/tasks").await["items"] == json!([])).then_some(())).await;
    }
}
