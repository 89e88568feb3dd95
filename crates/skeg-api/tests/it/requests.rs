//! Requests, one by one.

use http_body_util::{BodyExt, Full};
use serde_json::{Value as Json, json};
use skeg_api::{Server, Settings};
use skeg_engine::{Key, Kind};
use tower::ServiceExt;

use crate::lab::{Peak, server};

const SECRETS: &str = "/api/v1/namespaces/shop/secrets";

/// The status code, and each line of the answer. `APPLY` stands for that kind of `PATCH`.
async fn send(server: &Server<Peak>, method: &str, url: &str, body: Json) -> (u16, Vec<Json>) {
    let media_type = match method {
        "APPLY" => "application/apply-patch+yaml",
        "PATCH" => "application/merge-patch+json",
        _ => "application/json",
    };
    let request = http::Request::builder().method(method.replace("APPLY", "PATCH").as_str()).uri(url);
    let request = request.header("content-type", media_type).body(Full::<bytes::Bytes>::from(body.to_string()));
    let (head, body) = server.clone().oneshot(request.unwrap()).await.unwrap().into_parts();
    let bytes = body.collect().await.unwrap().to_bytes();
    (head.status.as_u16(), serde_json::Deserializer::from_slice(&bytes).into_iter().map(Result::unwrap).collect())
}

async fn get(server: &Server<Peak>, query: &str) -> Vec<Json> {
    send(server, "GET", &format!("{SECRETS}?{query}"), Json::Null).await.1
}

/// Gives the secret's new version.
async fn label(server: &Server<Peak>, name: &str, tier: &str) -> String {
    let url = format!("{SECRETS}/{name}?fieldManager=test");
    let (_, answer) = send(server, "APPLY", &url, json!({"metadata": {"labels": {"tier": tier}}})).await;
    answer[0]["metadata"]["resourceVersion"].as_str().unwrap().to_owned()
}

fn names(list: &Json) -> String {
    list["items"].as_array().unwrap().iter().map(|item| item["metadata"]["name"].as_str().unwrap()).collect()
}

#[tokio::test(start_paused = true)]
async fn lists_by_selectors_and_pages() {
    let server = server(Settings::default());
    for (name, tier) in [("a", "web"), ("b", "db"), ("c", "web"), ("d", "cache")] {
        label(&server, name, tier).await;
    }
    for (query, expected) in [
        ("labelSelector=tier%3Dweb", "ac"),
        ("labelSelector=tier+notin+(db,web),tier", "d"),
        ("labelSelector=!tier", ""),
        ("fieldSelector=metadata.name%3Db", "b"),
        ("fieldSelector=metadata.name!%3Db,type%3D%3DOpaque", "acd"),
    ] {
        assert_eq!(names(&get(&server, query).await[0]), expected, "{query}");
    }
    let first = get(&server, "limit=3").await.remove(0);
    label(&server, "e", "later").await;
    let second = get(&server, &format!("limit=3&continue={}", first["metadata"]["continue"].as_str().unwrap())).await;
    assert_eq!([names(&first), names(&second[0])], ["abc", "d"]);
    assert_eq!(second[0]["metadata"]["continue"], Json::Null);
}

#[tokio::test(start_paused = true)]
async fn a_watch_sees_objects_enter_and_leave_its_selection() {
    for (skip_intermediate_versions, expected) in [(false, "DELETED ADDED ADDED DELETED"), (true, "MODIFIED")] {
        let server = server(Settings { skip_intermediate_versions, ..Settings::default() });
        let version = label(&server, "a", "web").await;
        for (name, tier) in [("a", "db"), ("a", "web"), ("b", "web"), ("b", "db")] {
            label(&server, name, tier).await;
        }
        let query = format!("watch=true&timeoutSeconds=5&labelSelector=tier%3Dweb&resourceVersion={version}");
        let events = get(&server, &query).await;
        assert_eq!(events.iter().map(|it| it["type"].as_str().unwrap()).collect::<Vec<_>>().join(" "), expected);
    }
}

#[tokio::test(start_paused = true)]
async fn a_watch_from_a_forgotten_version_is_gone() {
    let server = server(Settings::default());
    let version = label(&server, "a", "web").await;
    server.with(|simulation| {
        for count in 0..30_000 {
            simulation.engine.cluster.modify(&Key::new(Kind::SECRET, "shop", "a"), |it| it["count"] = count.into());
        }
    });
    let events = get(&server, &format!("watch=true&resourceVersion={version}")).await;
    assert_eq!((events.len(), &events[0]["type"], &events[0]["object"]["code"]), (1, &json!("ERROR"), &json!(410)));
}

#[tokio::test(start_paused = true)]
async fn refuses_with_a_status_and_writes_nothing() {
    let server = server(Settings::default());
    let version = label(&server, "a", "web").await;
    let relabelled = json!({"metadata": {"labels": {"tier": "db"}}});
    for (method, url, body, code, cause) in [
        ("GET", "/b", Json::Null, 404, ""),
        ("GET", "/a/scale", Json::Null, 404, ""),
        ("GET", "?fieldSelector=data%3Dx", Json::Null, 400, ""),
        ("GET", "?limit=many", Json::Null, 400, ""),
        ("POST", "", json!({"metadata": {"name": "a"}}), 409, ""),
        ("POST", "", json!({"metadata": {"name": "b", "namespace": "other"}}), 400, ""),
        ("POST", "", json!([]), 400, ""),
        ("POST", "", json!("x".repeat(4 << 20)), 413, ""),
        ("PUT", "/a", json!({"metadata": {"resourceVersion": "1"}}), 409, ""),
        ("PATCH", "/a", json!({"type": "other"}), 422, "type"),
        ("PATCH", "/a", json!(7), 400, ""),
        ("APPLY", "/a?fieldManager=other", relabelled.clone(), 409, ".metadata.labels.tier"),
        ("APPLY", "/a?fieldManager=other&force=true&dryRun=All", relabelled, 200, ""),
        ("DELETE", "/a", json!({"preconditions": {"uid": "other"}}), 409, ""),
        ("PUT", "", Json::Null, 405, ""),
    ] {
        let (status, answer) = send(&server, method, &format!("{SECRETS}{url}"), body).await;
        let field = answer[0]["details"]["causes"][0]["field"].as_str().unwrap_or_default();
        assert_eq!((status, field), (code, cause), "{method} {url}: {}", answer[0]);
    }
    assert_eq!(label(&server, "a", "web").await, version);
    assert_eq!(send(&server, "DELETE", &format!("{SECRETS}/a"), Json::Null).await.1[0]["status"], "Success");
}
