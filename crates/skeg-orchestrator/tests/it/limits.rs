//! What the server refuses.

use serde_json::{Value, json};
use skeg_orchestrator::{Error, Settings, Storage, Tls};

use crate::caller::{up, with};
use crate::rig::{STORAGES, World};

#[tokio::test(flavor = "multi_thread")]
async fn a_full_queue_answers_429_and_still_knows_its_keys() {
    for storage in STORAGES {
        let world = World::new();
        let server = world.start_with(Settings { most_unfinished: 2, ..world.settings(storage) }).await.unwrap();
        let ada = server.ada();
        let submit = async |key, order| ada.send_with("POST", "/tasks", &[("idempotency-key", key)], &order).await.0;
        assert_eq!(submit("a", up("web", "hold")).await, 201);
        let batch = json!({"members": [{"name": "a", "order": up("a", "1")}, {"name": "b", "order": up("b", "1")}]});
        assert_eq!(ada.send("POST", "/batches", &batch).await.0, 429);
        assert_eq!([submit("b", up("web", "1")).await, submit("c", up("web", "2")).await], [201, 429]);
        assert_eq!(submit("b", up("web", "1")).await, 200);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_body_past_the_limit_answers_413() {
    let world = World::new();
    let server =
        world.start_with(Settings { most_body_bytes: 1 << 20, ..world.settings(Storage::Memory) }).await.unwrap();
    for framing in [&[][..], &[("transfer-encoding", "chunked")]] {
        for (size, wanted) in [(1 << 20, 201), ((1 << 20) + 1, 413), (20 << 20, 413)] {
            let mut body = up("web", "1").to_string().into_bytes();
            body.resize(size, b' ');
            assert_eq!(server.ada().raw("POST", "/tasks", framing, body).await.0, wanted, "{size} {framing:?}");
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn what_would_take_much_memory_is_refused_and_rights_are_checked_first() {
    let world = World::new();
    let server =
        world.start_with(Settings { most_body_bytes: 1 << 20, ..world.settings(Storage::Memory) }).await.unwrap();
    let mut dense = up("web", "1");
    dense["manifests"][0]["object"]["spec"] = vec![0; 200_000].into();
    assert_eq!(
        [server.bob().send("POST", "/tasks", &dense).await.0, server.ada().send("POST", "/tasks", &dense).await.0],
        [403, 413]
    );

    server.ada().submit(up("web", "hold")).await;
    let mut random = fastrand::Rng::with_seed(0);
    let large = with(
        up("web", "1"),
        "sensitive",
        vec![std::iter::repeat_with(|| random.alphanumeric()).take(1_000_000).collect::<String>()],
    );
    for wanted in [201, 201, 201, 201, 201, 429] {
        assert_eq!(server.ada().send("POST", "/tasks", &large).await.0, wanted);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_faulty_request_is_told_its_fault_and_leaves_nothing() {
    let server = World::new().start(Storage::Memory).await;
    let (ada, good) = (server.ada(), || up("web", "1"));
    let batch = |members: &[(&str, &str, &[&str])]| {
        let member = |(name, release, needs): &(&str, &str, &[&str])| json!({"name": name, "needs": needs, "order": up(release, "1")});
        json!({"members": members.iter().map(member).collect::<Value>()})
    };
    let deep = (0..200).fold(json!(1), |inner, _| json!([inner]));
    for (path, body, fault) in [
        ("/tasks", json!("up"), "cannot be read"),
        ("/tasks", with(good(), "path", "/etc/passwd"), "unknown field `path`"),
        ("/tasks", with(good(), "namespace", "../x"), "`namespace` is up to"),
        ("/tasks", with(good(), "namespace", ""), "`namespace` is up to"),
        ("/tasks", with(good(), "release", "a,b"), "`release` has the same form"),
        ("/tasks", with(good(), "manifests", json!([])), "needs `manifests`"),
        ("/tasks", with(good(), "manifests", json!([{"object": {"kind": 7}}])), "cannot be read"),
        ("/tasks", with(good(), "manifests", json!([{"object": {"spec": deep}}])), "recursion limit"),
        ("/tasks", with(good(), "timeout_seconds", 0), "a timeout is"),
        ("/tasks", with(good(), "timeout_seconds", u64::MAX), "a timeout is"),
        ("/tasks", with(good(), "commit", "a\nb"), "one line"),
        ("/tasks", with(good(), "action", "rollback"), "no `manifests`"),
        ("/tasks", with(good(), "revision", 3), "only `rollback`"),
        ("/batches", batch(&[]), "from 1 to 500"),
        ("/batches", with(batch(&[("a", "a", &[])]), "parallel", 0), "at least 1"),
        ("/batches", batch(&[("a", "a", &[]), ("a", "b", &[])]), "a name of its own"),
        ("/batches", batch(&[("a", "a", &[]), ("b", "a", &[])]), "a release of its own"),
        ("/batches", batch(&[("a", "a", &["z"])]), "`z` is needed"),
        (
            "/batches",
            batch(&[("a", "a", &["b"]), ("b", "b", &["a"]), ("c", "c", &[])]),
            r#"cycle of needs: ["a", "b"]"#,
        ),
    ] {
        let (status, answer) = ada.send("POST", path, &body).await;
        assert!(status == 400 && answer["error"].as_str().unwrap().contains(fault), "{fault}: {status} {answer}");
    }
    for query in ["limit=0", "limit=x", "state=lost", "after=x", "namespace=a/b", "sort=id"] {
        assert_eq!(ada.send("GET", &format!("/tasks?{query}"), &Value::Null).await.0, 400, "{query}");
    }
    assert_eq!(ada.get("/tasks").await["items"], json!([]));
}

#[tokio::test(flavor = "multi_thread")]
async fn it_serves_tls_and_does_not_start_with_the_wrong_key() {
    let world = World::new();
    let (settings, own) =
        (world.settings(Storage::Memory), rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap());
    let tls = Tls { certificate: settings.storage_path.join("tls.crt"), key: settings.storage_path.join("tls.key") };
    let start = || world.start_with(Settings { tls: Some(tls.clone()), ..settings.clone() });
    assert!(matches!(start().await, Err(Error::File { .. })));
    std::fs::write(&tls.certificate, own.cert.pem()).unwrap();
    std::fs::write(&tls.key, rcgen::KeyPair::generate().unwrap().serialize_pem()).unwrap();
    assert!(matches!(start().await, Err(Error::Tls(_))));

    std::fs::write(&tls.key, own.signing_key.serialize_pem()).unwrap();
    let server = start().await.unwrap();
    let mut config = kube::Config::new(server.url.parse().unwrap());
    config.root_cert = Some(vec![own.cert.der().to_vec()]);
    let health = http::Request::get("/health").body(Vec::new()).unwrap();
    assert!(server.url.starts_with("https://"));
    assert_eq!(kube::Client::try_from(config).unwrap().request_text(health).await.unwrap(), "ok\n");
}
