use std::cell::RefCell;
use std::collections::BTreeMap;
use std::time::Duration;

use futures::future::join_all;
use futures::{AsyncBufReadExt, StreamExt};
use serde_json::{Value, json};

use super::{CONFIG_MAPS, Client, Local, config_map, items, version};

const PODS: &str = "/api/v1/namespaces/default/pods";

/// What clients have been told.
#[derive(Default)]
struct Ledger {
    /// Null for an object that was deleted.
    objects: BTreeMap<String, Value>,
    /// The text that a write with no reply would have left, null for a deletion.
    unanswered: BTreeMap<String, Value>,
    latest_version: u64,
    writes: u32,
}

#[tokio::test]
async fn every_acknowledged_write_survives_being_killed() {
    let (local, ledger) = (Local::started(&[]), RefCell::new(Ledger::default()));
    let mut random = fastrand::Rng::with_seed(6);
    for _ in 0..12 {
        let (client, pid) = (local.client().await, local.pid());
        let writers = join_all((0..4).map(|writer| write(&client, writer, random.fork(), &ledger)));
        // Counted in writes, so that a slow machine gets as far.
        let (goal, delay) = (ledger.borrow().writes + random.u32(1..60), Duration::from_micros(random.u64(..5000)));
        let killer = async {
            while ledger.borrow().writes < goal {
                tokio::time::sleep(Duration::from_millis(1)).await;
            }
            std::thread::sleep(delay);
            local.kill(pid);
        };
        futures::join!(writers, watch(&client, &ledger), killer);

        local.succeed("local start");
        let list = local.client().await.get(CONFIG_MAPS).await;
        let ledger = &mut *ledger.borrow_mut();
        assert!(version(&list) >= ledger.latest_version);
        for (name, told) in &mut ledger.objects {
            let found = items(&list).iter().find(|it| it["metadata"]["name"] == **name).unwrap_or(&Value::Null);
            let is_unanswered = ledger.unanswered.remove(name).is_some_and(|text| text == found["data"]["text"]);
            let is_as_told = found["metadata"] == told["metadata"] && found["data"] == told["data"];
            assert!(is_as_told || is_unanswered, "{name} is {}, not {}", found["metadata"], told["metadata"]);
            *told = found.clone();
        }
    }
}

/// Until the cluster is gone. Some objects are large, so that the journal fills and is emptied many times.
async fn write(client: &Client, writer: u32, mut random: fastrand::Rng, ledger: &RefCell<Ledger>) {
    loop {
        let name = format!("map-{writer}-{}", random.u32(..8));
        let text = random.u64(..).to_string() + &"x".repeat(if random.u32(..8) == 0 { 300_000 } else { 0 });
        let exists = !ledger.borrow_mut().objects.entry(name.clone()).or_default().is_null();
        let (method, path, body) = match (exists, random.u32(..3)) {
            (false, _) => ("POST", CONFIG_MAPS.to_owned(), config_map(&name, &text)),
            (true, 0) => ("DELETE", format!("{CONFIG_MAPS}/{name}"), Value::Null),
            (true, _) => ("PUT", format!("{CONFIG_MAPS}/{name}"), config_map(&name, &text)),
        };
        let floor = ledger.borrow().latest_version;
        let reply = client.send(method, &path, &body).await;
        let mut ledger = ledger.borrow_mut();
        let Some(reply) = reply else { return drop(ledger.unanswered.insert(name, body["data"]["text"].clone())) };
        assert_ne!(reply["status"], "Failure", "{reply}");
        if !body.is_null() {
            assert!(version(&reply) > floor);
            ledger.latest_version = ledger.latest_version.max(version(&reply));
        }
        ledger.objects.insert(name, if body.is_null() { Value::Null } else { reply });
        ledger.writes += 1;
    }
}

async fn watch(client: &Client, ledger: &RefCell<Ledger>) {
    let request = http::Request::get(format!("{CONFIG_MAPS}?watch=true"));
    let request = request.header("accept", "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1");
    let Ok(stream) = client.0.request_stream(request.body(Vec::new()).unwrap()).await else { return };
    let mut lines = std::pin::pin!(stream.lines());
    while let Some(Ok(Ok(event))) = lines.next().await.map(|line| line.map(|it| serde_json::from_str::<Value>(&it))) {
        let mut ledger = ledger.borrow_mut();
        ledger.latest_version = ledger.latest_version.max(version(&event["object"]));
    }
}

#[tokio::test]
async fn a_restart_changes_no_object_and_the_controllers_carry_on() {
    let local = Local::started(&[]);
    let client = local.client().await;
    let sets = "/apis/apps/v1/namespaces/default/statefulsets";
    let claim = json!({"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}});
    let mut set = json!({"apiVersion": "apps/v1", "kind": "StatefulSet", "metadata": {"name": "db"}, "spec": {
        "replicas": 2,
        "selector": {"matchLabels": {"app": "db"}},
        "template": {"metadata": {"labels": {"app": "db"}}, "spec": {"containers": [{"name": "db", "image": "db"}]}},
        "volumeClaimTemplates": [{"metadata": {"name": "data"}, "spec": claim}],
    }});
    client.create(sets, &set).await;
    client.until(&format!("{sets}/db"), |it| it["status"]["readyReplicas"] == 2).await;
    let definition = json!({"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
    "metadata": {"name": "things.example.com"}, "spec": {
        "group": "example.com", "scope": "Cluster", "names": {"kind": "Thing", "plural": "things"},
        "versions": [{"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": {"type": "object"}}}],
    }});
    client.create("/apis/apiextensions.k8s.io/v1/customresourcedefinitions", &definition).await;
    let thing = json!({"apiVersion": "example.com/v1", "kind": "Thing", "metadata": {"name": "one"}});
    client.create("/apis/example.com/v1/things", &thing).await;

    // A list's own version shows a change to an object of any kind.
    let lists =
        async |client: &Client| join_all([PODS, sets, "/apis/example.com/v1/things"].map(|it| client.get(it))).await;
    let before = lists(&client).await;
    local.kill(local.pid());
    local.succeed("local start");
    let client = local.client().await;
    assert_eq!(lists(&client).await, before);
    let old_watch = client.get(&format!("{PODS}?watch=true&resourceVersion={}", version(&before[0]) - 1)).await;
    assert_eq!(old_watch["object"]["code"], 410);

    set["spec"]["replicas"] = 3.into();
    client.send("PUT", &format!("{sets}/db"), &set).await;
    client.until(&format!("{sets}/db"), |it| it["status"]["readyReplicas"] == 3).await;
    let pods = client.get(PODS).await;
    assert_eq!(&items(&pods)[..2], items(&before[0]));
    assert!(items(&before[0]).iter().all(|old| old["status"]["podIP"] != pods["items"][2]["status"]["podIP"]));
}

#[tokio::test]
async fn a_pod_that_was_at_work_turns_ready_and_ends() {
    let local = Local::started(&[]);
    let client = local.client().await;
    let probe = json!({"tcpSocket": {"port": 80}, "initialDelaySeconds": 2});
    for (name, policy) in [("server", "Always"), ("task", "Never")] {
        let containers = json!([{"name": name, "image": name, "readinessProbe": probe}]);
        let spec = json!({"restartPolicy": policy, "containers": containers});
        client
            .create(PODS, &json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": name}, "spec": spec}))
            .await;
    }
    local.kill(local.pid());
    local.succeed("local start");
    let client = local.client().await;
    client.until(&format!("{PODS}/task"), |pod| pod["status"]["phase"] == "Succeeded").await;
    let server =
        client.until(&format!("{PODS}/server"), |it| it["status"]["containerStatuses"][0]["ready"] == true).await;
    assert_eq!(server["status"]["containerStatuses"][0]["restartCount"], 0);
}

/// A limit on the size of files stands in for the disk.
#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_full_disk_refuses_writes_and_loses_nothing() {
    use rustix::process::{Resource, Rlimit, getrlimit, prlimit};

    let local = Local::started(&[]);
    let (client, pid, usual) = (local.client().await, local.pid(), getrlimit(Resource::Fsize));
    prlimit(Some(pid), Resource::Fsize, Rlimit { current: Some(3 << 20), ..usual }).unwrap();
    let create = async |number: usize| {
        client.send("POST", CONFIG_MAPS, &config_map(&format!("map-{number}"), &"x".repeat(200_000))).await.unwrap()
    };
    let stored = async |client: &Client| {
        let list = client.get(CONFIG_MAPS).await;
        items(&list).iter().filter(|it| it["data"]["text"].is_string()).count()
    };
    let mut accepted = 0;
    let refusal = loop {
        let reply = create(accepted).await;
        if reply["kind"] == "Status" || accepted == 100 {
            break reply;
        }
        accepted += 1;
    };
    assert_eq!((&refusal["code"], &refusal["reason"]), (&507.into(), &"InsufficientStorage".into()));
    assert_eq!(stored(&client).await, accepted);
    assert_eq!(create(accepted).await["code"], 507);

    prlimit(Some(pid), Resource::Fsize, usual).unwrap();
    let mut pauses = 0..600;
    while create(accepted).await["kind"] == "Status" {
        assert!(pauses.next().is_some(), "writes are still refused");
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
    local.kill(pid);
    local.succeed("local start");
    assert_eq!(stored(&local.client().await).await, accepted + 1);
}
