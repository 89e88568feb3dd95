//! skeg's API server beside the real one, on the same requests.

mod discovery;
mod patches;
mod protobuf;

use kube::Client;
use skeg_api::Server;
use skeg_engine::{Change, Cluster, Engine, Simulation, Time};
use skeg_model::Value;

const JSON: &str = "application/json";

fn engine() -> Client {
    let mut engine = Engine::new(Time::from_millis(1_800_000_000_000), skeg_engine::Settings::default());
    engine.cluster.bootstrap();
    Client::new(
        Server::new(Simulation::new(engine), skeg_api::Settings::default(), |_: &Change, _: &Cluster| {}),
        "default",
    )
}

/// The status code and the body. `media_type` is that of the answer, but for a patch.
async fn ask(client: &Client, method: &str, url: &str, media_type: &str, body: &Value) -> (u16, Vec<u8>) {
    let (sent, accepted) = if method == "PATCH" { (media_type, JSON) } else { (JSON, media_type) };
    let request =
        http::Request::builder().method(method).uri(url).header("content-type", sent).header("accept", accepted);
    let body = if method == "GET" { Vec::new() } else { body.to_string().into_bytes() };
    let (head, body) = client.send(request.body(body.into()).unwrap()).await.unwrap().into_parts();
    (head.status.as_u16(), body.collect_bytes().await.unwrap().into())
}

async fn get(client: &Client, url: &str, media_type: &str) -> Value {
    let (code, body) = ask(client, "GET", url, media_type, &Value::Null).await;
    assert_eq!(code, 200, "{url}");
    parse(&body)
}

fn parse(json: &[u8]) -> Value {
    serde_json::from_slice(json).unwrap()
}

/// `value` without its nulls and the keys in `ignored`, at any depth.
fn without(value: &Value, ignored: &[&str]) -> Value {
    match value {
        Value::List(items) => items.iter().map(|item| without(item, ignored)).collect(),
        Value::Map(map) => {
            let kept = map.entries().iter().filter(|(key, it)| !it.is_null() && !ignored.contains(&key.as_str()));
            Value::Map(kept.map(|(key, it)| (key.clone(), without(it, ignored))).collect())
        }
        other => other.clone(),
    }
}
