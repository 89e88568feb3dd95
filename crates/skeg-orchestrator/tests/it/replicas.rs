//! Servers that stop, die or lose the cluster.

use std::sync::atomic::Ordering;

use serde_json::Value;
use skeg_orchestrator::{Error, Storage};

use crate::caller::{Caller, up, with};
use crate::rig::{Replica, World, until};

/// Four releases that are held in the middle of a run, each with more tasks behind.
async fn fill(callers: &[Caller], world: &World) -> Vec<String> {
    let mut paths = Vec::new();
    for (value, caller) in ["hold", "1", "2"].into_iter().zip(callers.iter().cycle()) {
        for release in ["a", "b", "c", "d"] {
            paths.push(caller.submit(with(up(release, value), "agreed", "a digest")).await);
        }
    }
    let have_begun = async || {
        let maps = world.kubernetes("GET", "/api/v1/namespaces/shop/configmaps", Value::Null).await;
        maps["items"].as_array()?.iter().filter(|map| map["data"]["value"] == "hold").nth(3).map(drop)
    };
    until("the releases to be half deployed", have_begun).await;
    paths
}

async fn expect_resumed(server: &Replica, paths: &[String]) {
    let (script, ada) = (&server.world.script, server.ada());
    script.has_started(8).await;
    script.let_go();
    for (position, path) in paths.iter().enumerate() {
        let task = ada.finished(path).await;
        assert!(task["state"] == "succeeded" && task["attempts"] == if position < 4 { 2 } else { 1 }, "{task}");
    }
    assert!(ada.log(&paths[0]).await.contains("Retrying attempt 2: the server that ran it"));
    let seen = script.seen();
    assert_eq!(seen.collisions, [""; 0]);
    assert_eq!(
        seen.started.iter().filter(|it| it.starts_with('a')).collect::<Vec<_>>(),
        ["a: hold", "a: hold", "a: 1", "a: 2"]
    );
}

async fn pair(world: &World) -> [Replica; 2] {
    let leader = world.start(Storage::Kubernetes).await;
    until("a leader", async || leader.leads().await.then_some(())).await;
    [leader, world.start(Storage::Kubernetes).await]
}

#[tokio::test(flavor = "multi_thread")]
async fn a_server_that_is_killed_resumes_from_its_file() {
    let world = World::new();
    let server = world.start(Storage::Filesystem).await;
    assert!(matches!(world.start_with(world.settings(Storage::Filesystem)).await, Err(Error::InUse(_))));
    let paths = fill(&[server.ada()], &world).await;
    server.kill().await;
    expect_resumed(&world.restart(world.settings(Storage::Filesystem)).await, &paths).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_leader_that_is_cut_off_stops_before_another_begins_and_comes_back_to_follow() {
    let world = World::new();
    let [leader, follower] = pair(&world).await;
    let paths = fill(&[leader.ada(), follower.ada()], &world).await;
    leader.is_cut_off.store(true, Ordering::Relaxed);
    expect_resumed(&follower, &paths).await;
    let status = async |path| leader.ada().send("GET", path, &Value::Null).await.0;
    assert_eq!([status("/health").await, status("/ready").await, status("/tasks").await], [200, 503, 503]);

    leader.is_cut_off.store(false, Ordering::Relaxed);
    until("contact", async || (status("/ready").await == 200).then_some(())).await;
    assert_eq!(leader.ada().run(up("a", "3")).await["state"], "succeeded");
    assert!(follower.leads().await && !leader.leads().await);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_leader_that_drains_hands_on_what_does_not_end_in_time() {
    let world = World::new();
    let [leader, follower] = pair(&world).await;
    let paths = fill(&[follower.ada()], &world).await;
    leader.drain().await;
    expect_resumed(&follower, &paths).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_queue_in_memory_takes_nothing_new_as_it_drains_and_finishes_what_it_has() {
    let world = World::new();
    let server = world.start(Storage::Memory).await;
    let ada = server.ada();
    fill(&[server.ada()], &world).await;
    let drained = tokio::spawn(server.drain());
    until("the drain", async || (ada.send("GET", "/ready", &Value::Null).await.0 == 503).then_some(())).await;
    assert_eq!(ada.send("POST", "/tasks", &up("late", "1")).await.0, 503);
    world.script.let_go();
    drained.await.unwrap();
    assert_eq!(world.deployed("d").await, "2");
}
