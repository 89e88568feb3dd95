//! Runs `steps.yaml`, whose head says how to read it, against any server.

use std::collections::BTreeMap;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use http::Request;
use kube::client::Body;
use skeg_model::Value;

const STEPS: &str = include_str!("steps.yaml");
const PAUSE: Duration = Duration::from_millis(250);

/// `client` must add no credential of its own. A step gets `tries` to come out as expected.
pub(crate) async fn run(client: &kube::Client, owner_token: &str, tries: u32) {
    let run = format!("access-{}", std::process::id());
    let mut names = BTreeMap::from([("owner".to_owned(), owner_token.to_owned()), ("ns".to_owned(), run)]);
    let mut documents = skeg_yaml::split(STEPS).into_iter().flat_map(|part| skeg_yaml::read(STEPS, part));
    let steps = documents.next().unwrap().value.unwrap();
    assert!(!steps.items().is_empty());
    let mut failures = Vec::new();
    for written in steps.items() {
        let step = fill(written, &names);
        // Most often the first failure is the cause of the others, which are then not worth much waiting.
        let tries = if failures.is_empty() { tries } else { tries.min(4) };
        let mut answer = send(client, &step, &names).await;
        for _ in 1..tries {
            if is_expected(&step, &answer) {
                break;
            }
            tokio::time::sleep(PAUSE).await;
            answer = send(client, &step, &names).await;
        }
        if !is_expected(&step, &answer) {
            failures.push(format!("{written}\n  got {} {}", answer.0, answer.1));
        }
        if let Some(name) = step["keep"].as_str() {
            let stored =
                || String::from_utf8(BASE64_STANDARD.decode(answer.1["data"]["token"].text()).unwrap()).unwrap();
            names.insert(name.to_owned(), answer.1["status"]["token"].as_str().map_or_else(stored, str::to_owned));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

async fn send(client: &kube::Client, step: &Value, names: &BTreeMap<String, String>) -> (u16, Value) {
    let (verb, path) = step["do"].text().split_once(' ').unwrap();
    let (method, media_type, query) = match verb {
        "APPLY" => ("PATCH", "application/apply-patch+yaml", "?fieldManager=test&force=true"),
        "MERGE" => ("PATCH", "application/merge-patch+json", ""),
        "STRATEGIC" => ("PATCH", "application/strategic-merge-patch+json", ""),
        "JSON" => ("PATCH", "application/json-patch+json", ""),
        _ => (verb, "application/json", ""),
    };
    let (prefix, rest) = path.split_once('/').unwrap();
    let root = match prefix {
        "" => String::new(),
        "core" => format!("/api/v1/namespaces/{}", names["ns"]),
        "local" => format!("/apis/rbac.authorization.k8s.io/v1/namespaces/{}", names["ns"]),
        "rbac" => "/apis/rbac.authorization.k8s.io/v1".to_owned(),
        group => format!("/apis/{group}.k8s.io/v1"),
    };
    let mut request = Request::builder().method(method).uri(format!("{root}/{rest}{query}"));
    let caller = step["as"].as_str().unwrap_or("owner");
    if caller != "nobody" {
        request =
            request.header("authorization", format!("Bearer {}", names.get(caller).map_or(caller, String::as_str)));
    }
    for (part, value) in step["for"].entries() {
        request = request.header(format!("impersonate-{part}"), value.text());
    }
    let body = step.get("body").map(|body| body.to_string().into_bytes()).unwrap_or_default();
    let response = client.send(request.header("content-type", media_type).body(Body::from(body)).unwrap()).await;
    let (head, body) = response.unwrap().into_parts();
    let bytes = body.collect_bytes().await.unwrap();
    (head.status.as_u16(), serde_json::from_slice(&bytes).unwrap_or_default())
}

fn is_expected(step: &Value, (code, answer): &(u16, Value)) -> bool {
    step["code"].as_int().map_or((200..300).contains(code), |expected| expected == i64::from(*code))
        && answer["message"].text().contains(step["says"].text())
        && step.get("has").is_none_or(|expected| has(answer, expected))
        && step.get("lacks").is_none_or(|unwanted| !has(answer, unwanted))
}

fn has(found: &Value, expected: &Value) -> bool {
    match expected {
        Value::Map(fields) => fields.entries().iter().all(|(key, value)| has(&found[key.as_str()], value)),
        Value::List(items) => items.iter().all(|item| found.items().iter().any(|it| has(it, item))),
        _ => found == expected,
    }
}

fn fill(step: &Value, names: &BTreeMap<String, String>) -> Value {
    let text = names.iter().fold(step.to_string(), |text, (name, value)| text.replace(&format!("<{name}>"), value));
    serde_json::from_str(&text).unwrap()
}
