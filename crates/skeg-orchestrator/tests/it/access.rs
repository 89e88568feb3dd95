//! No one gains rights through the server.

use http_body_util::BodyExt;
use serde_json::{Value, json};
use skeg_orchestrator::{Mode, Settings, Storage};

use crate::caller::{id, parse_events, up, with};
use crate::rig::World;

#[tokio::test(flavor = "multi_thread")]
async fn a_caller_neither_changes_nor_sees_a_namespace_of_others() {
    for storage in [Storage::Memory, Storage::Kubernetes] {
        let server = World::new().start(storage).await;
        let (ada, bob) = (server.ada(), server.bob());
        let mut overheard = bob.open("GET", "/events", &[], Vec::new()).await.into_body();
        let in_bank = |release| with(up(release, "1"), "namespace", "bank");
        let both =
            json!({"members": [{"name": "a", "order": up("hidden", "hold")}, {"name": "b", "order": in_bank("open")}]});
        let (task, batch) = (ada.submit(up("secret", "hold")).await, ada.submit(both.clone()).await);

        let refusal = json!("system:serviceaccount:default:bob may not change releases in shop");
        for (path, order) in [("/tasks", up("web", "1")), ("/batches", both)] {
            let (status, answer) = bob.send("POST", path, &order).await;
            assert_eq!((status, &answer["error"]), (403, &refusal));
        }
        let absent = bob.send("GET", "/tasks/0123456789abcdef", &Value::Null).await;
        assert_eq!(bob.send("GET", &task, &Value::Null).await, absent);
        assert_eq!(bob.send("GET", &format!("{task}/events"), &Value::Null).await, absent);
        assert_eq!(bob.cancel(&task).await, absent);
        assert_eq!([bob.send("GET", &batch, &Value::Null).await.0, bob.cancel(&batch).await.0], [404, 404]);
        assert_eq!(bob.send("GET", "/tasks?namespace=shop", &Value::Null).await.0, 403);
        for path in
            ["/batches", "/batches?state=unfinished", "/tasks?release=secret", "/tasks?state=running&release=hidden"]
        {
            assert_eq!(bob.get(path).await["items"], json!([]), "{path}");
        }
        assert_eq!(bob.get("/tasks").await["items"].as_array().unwrap().len(), 1);
        assert_eq!(bob.cancel(&format!("/tasks/{}", id(&bob.get("/tasks").await["items"][0]))).await.0, 403);
        assert_eq!(ada.get("/batches").await["items"].as_array().unwrap().len(), 1);

        // The task is in his namespace, and its object is not.
        let mut sly = in_bank("sly");
        sly["manifests"][0]["object"]["metadata"]["namespace"] = "shop".into();
        let ended = bob.run(sly).await;
        assert!(ended["state"] == "failed" && ended["message"].to_string().contains("default:bob"), "{ended}");

        let mut heard = String::new();
        while !heard.contains(r#""state":"failed""#) {
            heard += str::from_utf8(overheard.frame().await.unwrap().unwrap().data_ref().unwrap()).unwrap();
        }
        assert!(parse_events(&heard).iter().all(|(_, _, data)| data["namespace"] == "bank"), "{heard}");
        let (_, metrics) = server.with_token("").raw("GET", "/metrics", &[], Vec::new()).await;
        assert!(metrics.contains("skeg_tasks_submitted_total 4"), "{metrics}");
        assert!(!["shop", "bank", "secret", "bob", &id(&ended)].iter().any(|name| metrics.contains(name)), "{metrics}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn one_who_only_reads_releases_sees_tasks_and_cancels_none() {
    let server = World::new().start(Storage::Memory).await;
    let (rbac, name) = ("/apis/rbac.authorization.k8s.io/v1", json!({"name": "readers"}));
    let role = json!({"metadata": name, "rules": [{"apiGroups": [""], "resources": ["secrets"], "verbs": ["list"]}]});
    let subjects = json!([{"kind": "Group", "name": "system:serviceaccounts"}]);
    let binding =
        json!({"metadata": name, "roleRef": {"kind": "ClusterRole", "name": "readers"}, "subjects": subjects});
    server.world.kubernetes("POST", &format!("{rbac}/clusterroles"), role).await;
    server.world.kubernetes("POST", &format!("{rbac}/clusterrolebindings"), binding).await;
    let (task, bob) = (server.ada().submit(up("web", "hold")).await, server.bob());
    assert_eq!(id(&bob.get("/tasks").await["items"][0]), id(&bob.get(&task).await));
    assert_eq!(bob.cancel(&task).await.0, 403);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_solo_token_lasts_and_buys_links_that_work_once() {
    for token_secret in [None, Some("token".to_owned())] {
        let world = World::new();
        let settings = Settings { mode: Mode::Solo, token_secret, ..world.settings(Storage::Filesystem) };
        world.start_with(settings.clone()).await.unwrap().drain().await;
        let file = settings.storage_path.join("token");
        let token = match &world.secrets().await[..] {
            [] => std::fs::read(&file).unwrap(),
            [secret, ..] => data_encoding::BASE64.decode(secret["data"]["token"].as_str().unwrap().as_bytes()).unwrap(),
        };
        assert_eq!(file.exists(), settings.token_secret.is_none());
        #[cfg(unix)]
        for file in std::fs::read_dir(&settings.storage_path).unwrap() {
            use std::os::unix::fs::PermissionsExt;
            assert_eq!(file.unwrap().metadata().unwrap().permissions().mode() & 0o077, 0);
        }

        let server = world.restart(settings).await;
        let post = async |token: &Value, path| {
            server.with_token(token.as_str().unwrap()).send("POST", path, &Value::Null).await
        };
        let code = post(&json!(String::from_utf8(token).unwrap()), "/sign-in-codes").await.1["code"].clone();
        assert_eq!(post(&code, "/tasks").await.0, 401);
        let session = post(&code, "/sessions").await.1["token"].clone();
        assert_eq!([post(&code, "/sessions").await.0, post(&session, "/sign-in-codes").await.0], [401, 403]);
        assert_eq!(server.with_token(session.as_str().unwrap()).run(up("web", "1")).await["state"], "succeeded");
        assert_eq!(server.ada().send("GET", "/session", &Value::Null).await.0, 401);
    }
}
