//! Holds the OpenAPI description against what the server does. Every answer in these tests passes through [`check`].

use std::collections::BTreeSet;
use std::sync::LazyLock;

use serde_json::{Value, json};
use skeg_orchestrator::{Action, Order, Storage};

use crate::rig::World;

const TEXT: &str = include_str!("../../src/http/openapi.yaml");

static DESCRIPTION: LazyLock<Value> = LazyLock::new(|| {
    let mut documents = skeg_yaml::split(TEXT).into_iter().flat_map(|part| skeg_yaml::read(TEXT, part));
    json!(documents.next().unwrap().value.unwrap())
});

pub(crate) fn check(method: &str, path: &str, status: u16, body: &Value) {
    let mut steps: Vec<_> = path.split('?').next().unwrap().split('/').collect();
    steps.iter_mut().skip(2).take(1).for_each(|id| *id = "{id}");
    let responses = &DESCRIPTION["paths"][steps.join("/")][method.to_lowercase()]["responses"];
    let response = responses.get(status.to_string()).or(responses.get("default").filter(|_| status >= 400));
    let response = resolve(response.unwrap_or_else(|| panic!("{method} {path} has no {status}")));
    if let Some(content) = response["content"].get("application/json") {
        conform(body, &content["schema"]);
    }
}

pub(crate) fn check_schema(name: &str, value: &Value) {
    conform(value, &DESCRIPTION["components"]["schemas"][name]);
}

fn resolve(node: &Value) -> &Value {
    node["$ref"].as_str().map_or(node, |pointer| DESCRIPTION.pointer(&pointer[1..]).unwrap())
}

fn conform(value: &Value, schema: &Value) {
    let (schema, list) = (resolve(schema), |it: &Value| it.as_array().cloned().unwrap_or_else(|| vec![it.clone()]));
    let kinds: &[&str] = match value {
        Value::Null => &["null"],
        Value::Bool(_) => &["boolean"],
        Value::Number(number) if number.is_f64() => &["number"],
        Value::Number(_) => &["number", "integer"],
        Value::String(_) => &["string"],
        Value::Array(_) => &["array"],
        Value::Object(_) => &["object"],
    };
    assert!(schema.get("type").is_none_or(|it| kinds.iter().any(|kind| list(it).contains(&json!(kind)))), "{value}");
    assert!(schema.get("enum").is_none_or(|it| list(it).contains(value)), "{value} is not in {schema}");
    if let Some(items) = schema.get("items") {
        for item in list(value) {
            conform(&item, items);
        }
    }
    let Some(fields) = value.as_object().filter(|_| schema.get("properties").is_some()) else { return };
    let parts: Vec<_> = schema["allOf"].as_array().into_iter().flatten().map(resolve).chain([schema]).collect();
    for (name, field) in fields {
        conform(
            field,
            parts.iter().find_map(|it| it["properties"].get(name)).unwrap_or_else(|| panic!("{name} is new")),
        );
    }
    for name in parts.iter().filter_map(|part| part["required"].as_array()).flatten() {
        assert!(fields.contains_key(name.as_str().unwrap()), "{value} lacks {name}");
    }
}

#[test]
fn has_every_field_of_an_order_and_no_other() {
    let order = json!(Order::new(Action::Down, "shop".into(), None));
    check_schema("Order", &order);
    let names = |it: &Value| it.as_object().unwrap().keys().cloned().collect::<BTreeSet<_>>();
    assert_eq!(names(&order), names(&DESCRIPTION["components"]["schemas"]["Order"]["properties"]));
}

#[tokio::test(flavor = "multi_thread")]
async fn says_which_paths_are_open_and_all_others_need_a_token() {
    let server = World::new().start(Storage::Memory).await;
    assert_eq!(server.ada().raw("GET", "/openapi.yaml", &[], Vec::new()).await, (200, TEXT.to_owned()));
    for (path, operations) in DESCRIPTION["paths"].as_object().unwrap() {
        for method in ["get", "post"].into_iter().filter(|method| operations.get(method).is_some()) {
            let wanted = if operations[method]["security"] == json!([]) { 200 } else { 401 };
            for token in ["", "guess"] {
                let path = path.replace("{id}", "0123456789abcdef");
                let (status, _) = server.with_token(token).send(&method.to_uppercase(), &path, &Value::Null).await;
                assert_eq!(status, wanted, "{method} {path}");
            }
        }
    }
}
