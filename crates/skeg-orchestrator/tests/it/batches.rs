//! Batches, alone and among other work.

use serde_json::{Value, json};
use skeg_orchestrator::Storage;

use crate::caller::{up, with};
use crate::rig::{STORAGES, World, until};

fn batch(on_failure: &str, members: &[(&str, &str, &[&str])]) -> Value {
    let member =
        |(name, value, needs): &(&str, &str, &[&str])| json!({"name": name, "needs": needs, "order": up(name, value)});
    json!({"on_failure": on_failure, "members": members.iter().map(member).collect::<Value>()})
}

fn summary(batch: &Value) -> String {
    let text = |it: &Value, field| it[field].as_str().unwrap().to_owned();
    let tasks = batch["members"].as_array().unwrap().iter();
    let tasks: Vec<_> = tasks.map(|it| [text(it, "action"), text(it, "member"), text(it, "state")].join(" ")).collect();
    format!("{}, {}: {}", text(batch, "state"), text(batch, "message"), tasks.join(", "))
}

#[tokio::test(flavor = "multi_thread")]
async fn a_failure_stops_continues_or_rolls_back_as_the_batch_says() {
    const BEGUN: &str = "up db succeeded, up api succeeded, up new succeeded, up web failed, up cdn skipped";
    const UNDONE: &str = "rollback new skipped, rollback api succeeded, rollback db succeeded";
    for storage in STORAGES {
        for (policy, wanted, value) in [
            ("stop", format!("failed, 3 of 6 succeeded: {BEGUN}, up mail skipped"), "2"),
            ("continue", format!("failed, 4 of 6 succeeded: {BEGUN}, up mail succeeded"), "2"),
            (
                "roll-back",
                format!("failed, 3 of 6 succeeded, and 2 of those rolled back: {BEGUN}, up mail skipped, {UNDONE}"),
                "1",
            ),
        ] {
            let server = World::new().start(storage).await;
            let ada = server.ada();
            assert_eq!(ada.run(batch(policy, &[("db", "1", &[]), ("api", "1", &[])])).await["state"], "succeeded");
            let members = [
                ("db", "2", &[][..]),
                ("api", "2", &["db"]),
                ("new", "2", &[]),
                ("web", "fail", &["api"]),
                ("cdn", "2", &["web"]),
                ("mail", "2", &[]),
            ];
            let ended = ada.run(with(batch(policy, &members), "parallel", 1)).await;
            assert_eq!(summary(&ended), wanted, "{storage:?}");
            for (release, value) in [("db", value), ("api", value), ("new", "2")] {
                assert_eq!(server.world.deployed(release).await, value, "{policy}: {release}");
            }
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_batch_keeps_to_the_parallel_limit_has_its_releases_to_itself_and_can_be_cancelled() {
    for storage in STORAGES {
        let server = World::new().start(storage).await;
        let (ada, script) = (server.ada(), &server.world.script);
        let members = [("a", "1"), ("b", "hold"), ("c", "hold"), ("d", "hold"), ("e", "hold")]
            .map(|(it, value)| (it, value, &[][..]));
        let path = ada.submit(with(batch("roll-back", &members), "parallel", 50)).await;
        script.has_started(4).await;
        let later = ada.submit(up("a", "later")).await;
        assert_eq!(ada.run(up("other", "1")).await["state"], "succeeded");
        assert_eq!(script.seen().started.len(), 5);
        until("the batch to run", async || (ada.get(&path).await["state"] == "running").then_some(())).await;
        ada.cancel(&path).await;
        let states = "up a succeeded, up b cancelled, up c cancelled, up d cancelled, up e cancelled";
        assert_eq!(summary(&ada.finished(&path).await), format!("cancelled, 1 of 5 succeeded: {states}"));
        assert_eq!(ada.finished(&later).await["state"], "succeeded");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn any_mix_of_batches_and_tasks_ends_and_keeps_every_order() {
    for (seed, storage) in (0..).zip([Storage::Memory, Storage::Memory, Storage::Filesystem, Storage::Kubernetes]) {
        let server = World::new().start(storage).await;
        let (ada, mut random, mut paths) = (server.ada(), fastrand::Rng::with_seed(seed), Vec::new());
        let mut releases = ["a", "b", "c", "d", "e", "f"];
        for number in 0..12 {
            random.shuffle(&mut releases);
            let mut members = Vec::new();
            for (position, name) in releases.iter().enumerate().take(random.usize(1..=4)) {
                let order = up(name, &format!("{number}{}", if random.u8(..6) == 0 { " fail" } else { "" }));
                let needs: Vec<_> = releases[..position].iter().filter(|_| random.bool()).collect();
                members.push(json!({"name": name, "needs": needs, "order": with(order, "priority", random.i32(0..3))}));
            }
            random.shuffle(&mut members);
            let policy = random.choice(["stop", "continue", "roll-back"]);
            let order = if members.len() == 1 {
                members[0]["order"].clone()
            } else {
                json!({"on_failure": policy, "members": members})
            };
            paths.push(ada.submit(order).await);
        }
        let time = |task: &Value, field| task[field].as_str().map(|it| it.parse::<jiff::Timestamp>().unwrap());
        let mut earlier: Vec<Value> = Vec::new();
        for path in paths {
            let ended = ada.finished(&path).await;
            let tasks = ended["members"].as_array().cloned().unwrap_or_else(|| vec![ended]);
            for task in tasks.iter().filter(|task| task["attempts"] != 0) {
                let needs = tasks.iter().filter(|other| task["needs"].as_array().unwrap().contains(&other["id"]));
                assert!(!task["undoes"].is_null() || needs.clone().all(|need| need["state"] == "succeeded"), "{task}");
                for before in earlier.iter().filter(|it| it["release"] == task["release"]).chain(needs) {
                    assert!(time(before, "finished") <= time(task, "started"), "seed {seed}: {before} and {task}");
                }
            }
            earlier.extend(tasks);
        }
        let seen = server.world.script.seen();
        assert!(seen.collisions.is_empty() && seen.most_running <= 4, "seed {seed}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_roll_back_leaves_a_release_that_was_changed_past_the_queue() {
    let world = World::new();
    let [server, other] = [world.start(Storage::Memory).await, world.start(Storage::Memory).await];
    let ada = server.ada();
    ada.run(up("db", "1")).await;
    let path =
        ada.submit(batch("roll-back", &[("db", "2", &[]), ("api", "hold", &["db"]), ("web", "fail", &["api"])])).await;
    world.script.has_started(3).await;
    other.ada().run(up("db", "hotfix")).await;
    world.script.let_go();
    assert_eq!(ada.finished(&path).await["members"][4]["message"], "someone has changed the release since");
    assert_eq!(world.deployed("db").await, "hotfix");
}
