//! A client of the API.

use http::{Request, Response};
use http_body_util::{BodyExt, Full};
use hyper::body::{Bytes, Incoming};
use hyper_util::rt::TokioIo;
use serde_json::{Value, json};

use crate::description;
use crate::rig::until;

#[derive(Clone)]
pub(crate) struct Caller {
    pub address: String,
    pub token: String,
}

/// Deploys a ConfigMap named after the release. See `script` for what else the value can ask for.
pub(crate) fn up(release: &str, value: &str) -> Value {
    let object =
        json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": release}, "data": {"value": value}});
    json!({"action": "up", "namespace": "shop", "release": release, "commit": value, "manifests": [{"object": object}]})
}

pub(crate) fn with(mut order: Value, field: &str, value: impl Into<Value>) -> Value {
    order[field] = value.into();
    order
}

pub(crate) fn id(task: &Value) -> String {
    task["id"].as_str().unwrap_or_else(|| panic!("{task}")).to_owned()
}

impl Caller {
    pub(crate) async fn open(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: Vec<u8>,
    ) -> Response<Incoming> {
        let socket = tokio::net::TcpStream::connect(&self.address).await.unwrap();
        let (mut sender, connection) = hyper::client::conn::http1::handshake(TokioIo::new(socket)).await.unwrap();
        tokio::spawn(connection);
        let request =
            Request::builder().method(method).uri(path).header("authorization", format!("Bearer {}", self.token));
        let request = headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
        sender.send_request(request.body(Full::new(Bytes::from(body))).unwrap()).await.unwrap()
    }

    pub(crate) async fn raw(&self, method: &str, path: &str, headers: &[(&str, &str)], body: Vec<u8>) -> (u16, String) {
        let (head, body) = self.open(method, path, headers, body).await.into_parts();
        (head.status.as_u16(), String::from_utf8(body.collect().await.unwrap().to_bytes().into()).unwrap())
    }

    pub(crate) async fn send_with(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: &Value,
    ) -> (u16, Value) {
        let (status, text) =
            self.raw(method, path, headers, if body.is_null() { vec![] } else { body.to_string().into() }).await;
        let answer = serde_json::from_str(&text).unwrap_or_default();
        description::check(method, path, status, &answer);
        (status, answer)
    }

    pub(crate) async fn send(&self, method: &str, path: &str, body: &Value) -> (u16, Value) {
        self.send_with(method, path, &[], body).await
    }

    pub(crate) async fn get(&self, path: &str) -> Value {
        let (status, answer) = self.send("GET", path, &Value::Null).await;
        assert_eq!(status, 200, "{path}: {answer}");
        answer
    }

    /// A task, or a batch if it has members. Returns its path.
    pub(crate) async fn submit(&self, order: Value) -> String {
        let (path, schema) =
            if order.get("members").is_some() { ("/batches", "BatchOrder") } else { ("/tasks", "Order") };
        description::check_schema(schema, &order);
        let (status, answer) = self.send("POST", path, &order).await;
        assert_eq!(status, 201, "{answer}");
        format!("{path}/{}", id(&answer))
    }

    pub(crate) async fn cancel(&self, path: &str) -> (u16, Value) {
        self.send("POST", &format!("{path}/cancel"), &Value::Null).await
    }

    pub(crate) async fn finished(&self, path: &str) -> Value {
        until(path, async || Some(self.get(path).await).filter(|it| !it["finished"].is_null())).await
    }

    pub(crate) async fn run(&self, order: Value) -> Value {
        self.finished(&self.submit(order).await).await
    }

    /// Each as its id, if it has one, its name and its data, until the stream ends.
    pub(crate) async fn events(&self, path: &str, headers: &[(&str, &str)]) -> Vec<(String, String, Value)> {
        parse_events(&self.raw("GET", &format!("{path}/events"), headers, Vec::new()).await.1)
    }

    /// The text of its log, once it has finished.
    pub(crate) async fn log(&self, path: &str) -> String {
        self.events(path, &[]).await.iter().filter_map(|(_, _, data)| data["text"].as_str()).collect()
    }
}

pub(crate) fn parse_events(text: &str) -> Vec<(String, String, Value)> {
    let parse = |block: &str| {
        let field = |name| block.lines().find_map(|line| line.strip_prefix(name)).map(str::to_owned);
        let (name, data) = (field("event: ")?, serde_json::from_str(&field("data: ")?).unwrap());
        description::check_schema(&(name[..1].to_uppercase() + &name[1..]), &data);
        Some((field("id: ").unwrap_or_default(), name, data))
    };
    text.split("\n\n").filter_map(parse).collect()
}
