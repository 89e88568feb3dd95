//! What follows from the types: discovery, OpenAPI, protobuf and patches.

use http_body_util::{BodyExt, Full};
use serde_json::{Value as Json, json};
use skeg_api::{Server, Settings, decode_protobuf};
use tower::ServiceExt;

use crate::lab::{Peak, server};

const JSON: &str = "application/json";
const JSON_PATCH: &str = "application/json-patch+json";
const STRATEGIC: &str = "application/strategic-merge-patch+json";
const PROTOBUF: &str = "application/vnd.kubernetes.protobuf";
const CRDS: &str = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
const SERVICES: &str = "/api/v1/namespaces/shop/services";

async fn send(
    server: &Server<Peak>,
    method: &str,
    url: &str,
    media_type: &str,
    body: impl Into<Vec<u8>>,
) -> (u16, Json) {
    let request = http::Request::builder().method(method).uri(url).header("content-type", media_type);
    let request = request.body(Full::<bytes::Bytes>::from(body.into())).unwrap();
    let (head, body) = server.clone().oneshot(request).await.unwrap().into_parts();
    (head.status.as_u16(), serde_json::from_slice(&body.collect().await.unwrap().to_bytes()).unwrap())
}

async fn get(server: &Server<Peak>, url: &str) -> Json {
    send(server, "GET", url, JSON, []).await.1
}

async fn with_widgets() -> Server<Peak> {
    let server = server(Settings::default());
    let note = json!({"type": "string", "nullable": true});
    let spec = json!({"type": "object", "required": ["note"], "properties": {"note": note}});
    let version = |name: &str| {
        let schema = json!({"openAPIV3Schema": {"type": "object", "properties": {"spec": spec}}});
        json!({"name": name, "served": true, "storage": name == "v1", "schema": schema, "subresources": {"status": {}}})
    };
    let names = json!({"kind": "Widget", "plural": "widgets", "shortNames": ["wd"], "categories": ["all"]});
    let versions = ["v2beta1", "v1"].map(version);
    let spec = json!({"group": "example.com", "scope": "Cluster", "names": names, "versions": versions});
    let crd = json!({"metadata": {"name": "widgets.example.com"}, "spec": spec});
    assert_eq!(send(&server, "POST", CRDS, JSON, crd.to_string()).await.0, 201);
    server
}

#[tokio::test(start_paused = true)]
async fn discovery_names_a_custom_kind_and_only_served_verbs() {
    let server = with_widgets().await;
    let groups = get(&server, "/apis").await;
    assert_eq!(
        groups["groups"].as_array().unwrap().last().unwrap()["preferredVersion"]["groupVersion"],
        "example.com/v1"
    );
    let listed = &get(&server, "/apis/example.com/v2beta1").await["resources"];
    assert_eq!(
        json!([listed[0]["shortNames"], listed[0]["categories"], listed[1]["name"]]),
        json!([["wd"], ["all"], "widgets/status"])
    );
    for absent in ["/apis/example.org", "/apis/example.com/v3", "/api/v2", "/openapi/v3/apis/example.org/v1"] {
        assert_eq!(get(&server, absent).await["code"], 404, "{absent}");
    }
    assert_eq!(get(&server, "/api/v1/namespaces/shop/bindings").await["code"], 405);
}

#[tokio::test(start_paused = true)]
async fn every_reference_in_openapi_leads_to_a_schema() {
    fn check(value: &Json, document: &Json) -> usize {
        let reference =
            value["$ref"].as_str().inspect(|it| assert!(document.pointer(&it[1..]).unwrap().is_object(), "{it}"));
        let inner =
            value.as_object().into_iter().flat_map(|it| it.values()).chain(value.as_array().into_iter().flatten());
        inner.map(|it| check(it, document)).sum::<usize>() + usize::from(reference.is_some())
    }
    let server = with_widgets().await;
    let index = get(&server, "/openapi/v3").await;
    let urls = index["paths"].as_object().unwrap().values().map(|it| it["serverRelativeURL"].as_str().unwrap());
    for url in urls.chain(["/openapi/v2"]) {
        let document = get(&server, url).await;
        assert!(check(&document, &document) > 0, "{url}");
        let schemas = document["components"]["schemas"].to_string().replace(r#""properties":{}"#, "");
        assert!(!schemas.contains("{}"), "`kubectl explain` fails on the empty schema in {url}");
    }
}

#[tokio::test(start_paused = true)]
async fn openapi_follows_a_definition() {
    let server = with_widgets().await;
    let spec = &get(&server, "/openapi/v2").await["definitions"]["com.example.v1.Widget"]["properties"]["spec"];
    assert_eq!(*spec, json!({"type": "object", "properties": {"note": {}}}));

    let before = get(&server, "/openapi/v3").await;
    let patch = json!([{"op": "add", "path": "/spec/versions/1/schema/openAPIV3Schema/description", "value": "Small"}]);
    assert_eq!(
        send(&server, "PATCH", &format!("{CRDS}/widgets.example.com"), JSON_PATCH, patch.to_string()).await.0,
        200
    );
    let after = get(&server, "/openapi/v3").await;
    let changed: Vec<_> =
        after["paths"].as_object().unwrap().iter().filter(|(key, it)| before["paths"][key] != **it).collect();
    assert_eq!(changed.len(), 1);
    let document = get(&server, changed[0].1["serverRelativeURL"].as_str().unwrap()).await;
    assert_eq!(document["components"]["schemas"]["com.example.v1.Widget"]["description"], "Small");
}

#[tokio::test(start_paused = true)]
async fn a_custom_kind_takes_neither_protobuf_nor_a_strategic_patch() {
    let server = with_widgets().await;
    assert_eq!(send(&server, "POST", "/apis/example.com/v1/widgets", PROTOBUF, service()).await.0, 415);
    assert_eq!(send(&server, "PATCH", "/apis/example.com/v1/widgets/a", STRATEGIC, "{}").await.0, 415);
}

#[tokio::test(start_paused = true)]
async fn patches_merge_lists_or_fail_with_kubernetes_codes() {
    let server = server(Settings::default());
    let ports = json!([{"name": "a", "port": 1}, {"name": "b", "port": 2}]);
    let service = json!({"metadata": {"name": "web"}, "spec": {"ports": ports}});
    assert_eq!(send(&server, "POST", SERVICES, JSON, service.to_string()).await.0, 201);
    let repeat = |operation: Json, times| Json::from(vec![operation; times]);
    let long_list = json!({"op": "add", "path": "/a", "value": vec![0; 100_000]});
    let shorten = json!({"op": "remove", "path": "/a/-1"});
    let deepen = json!([{"op": "add", "path": "/a", "value": {}}, {"op": "move", "from": "/spec", "path": "/a/a"},
        {"op": "move", "from": "/a", "path": "/spec"}]);
    for (media_type, patch, expected) in [
        (STRATEGIC, json!({"spec": {"ports": [{"name": "c", "port": 3}]}}), "cab"),
        (STRATEGIC, json!({"spec": {"ports": [{"name": "c", "port": 2}]}}), "ac"),
        (STRATEGIC, json!({"spec": {"ports": [{"$patch": "delete", "port": 1}]}}), "b"),
        (STRATEGIC, json!({"spec": {"ports": [{"$patch": "replace"}, {"name": "c", "port": 3}]}}), "c"),
        (STRATEGIC, json!({"spec": {"$setElementOrder/ports": [{"port": 2}, {"port": 1}]}}), "ba"),
        (STRATEGIC, json!([]), "400"),
        (STRATEGIC, json!({"spec": {"$retainKeys": ["ports"], "type": "NodePort"}}), "400"),
        (STRATEGIC, json!({"spec": {"ports": [{"name": "c"}]}}), "500"),
        (JSON_PATCH, json!([{"op": "move", "from": "/spec/ports/-1", "path": "/spec/ports/0"}]), "ba"),
        (STRATEGIC, json!({"spec": {"ports": repeat(json!({"port": 1}), 17)}}), "413"),
        (STRATEGIC, json!({"spec": {"type": 1}}), "422"),
        (JSON_PATCH, json!({}), "400"),
        (JSON_PATCH, [long_list].into_iter().chain(vec![shorten; 9000]).collect(), "422"),
        (JSON_PATCH, json!([{"op": "test", "path": "/spec/type", "value": "NodePort"}]), "422"),
        (JSON_PATCH, repeat(json!({"op": "test", "path": "/a", "value": null}), 10_001), "413"),
        (JSON_PATCH, repeat(json!({"op": "copy", "from": "/spec/ports", "path": "/spec/ports/-"}), 60), "422"),
        (JSON_PATCH, deepen.as_array().unwrap().iter().cycle().take(9000).cloned().collect(), "422"),
    ] {
        let url = format!("{SERVICES}/web?dryRun=All");
        let outcome = match send(&server, "PATCH", &url, media_type, patch.to_string()).await {
            (200, it) => {
                it["spec"]["ports"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()).collect()
            }
            (code, _) => code.to_string(),
        };
        assert_eq!(outcome, expected, "{:.200}", patch.to_string());
    }
}

/// A field that is a string or a message. Its length takes two bytes, however short it is.
fn field(number: u8, parts: &[&[u8]]) -> Vec<u8> {
    let content = parts.concat();
    let [low, high] = [content.len() & 0x7f | 0x80, content.len() >> 7].map(|it| u8::try_from(it).unwrap());
    let tag = if number < 16 { vec![number << 3 | 2] } else { vec![number << 3 | 0x82, number >> 4] };
    [tag, vec![low, high], content].concat()
}

fn envelope(api_version: &str, kind: &str, object: &[&[u8]]) -> Vec<u8> {
    let type_meta = field(1, &[&field(1, &[api_version.as_bytes()]), &field(2, &[kind.as_bytes()])]);
    [b"k8s\0".to_vec(), type_meta, field(2, object)].concat()
}

/// With Go's zeros for the port's protocol and node port, and for the time of creation.
fn service() -> Vec<u8> {
    let label = field(11, &[&field(1, &[b"app"]), &field(2, &[b"web"])]);
    let target = field(4, &[&[1 << 3, 1], &field(3, &[b"http"])]);
    let port = field(1, &[&field(2, &[]), &[3 << 3, 80], &target, &[5 << 3, 0]]);
    envelope("v1", "Service", &[&field(1, &[&field(1, &[b"web"]), &field(8, &[]), &label]), &field(2, &[&port])])
}

#[tokio::test(start_paused = true)]
async fn protobuf_loses_the_zeros_that_mean_nothing() {
    let server = server(Settings::default());
    let (_, created) = send(&server, "POST", SERVICES, PROTOBUF, service()).await;
    assert_eq!(created["spec"]["ports"], json!([{"port": 80, "protocol": "TCP", "targetPort": "http"}]));
    assert_eq!(created["metadata"]["labels"]["app"], "web");

    let other_uid = envelope("apps/v1", "DeleteOptions", &[&field(2, &[&field(1, &[b"other"])])]);
    assert_eq!(send(&server, "DELETE", &format!("{SERVICES}/web"), PROTOBUF, other_uid).await.0, 409);
    assert_eq!(send(&server, "POST", SERVICES, PROTOBUF, &service()[..40]).await.0, 400);

    let stopped = envelope("apps/v1", "Deployment", &[&field(2, &[&[1 << 3, 0], &[7 << 3, 0]])]);
    assert_eq!(decode_protobuf(&stopped).unwrap()["spec"].to_string(), r#"{"replicas":0}"#);
}

#[test]
fn protobuf_that_nests_too_deeply_is_refused() {
    let crd = |depth| {
        let negations = (0..depth).fold(Vec::new(), |inner, _| field(28, &[&inner]));
        let spec = field(2, &[&field(7, &[&field(4, &[&field(1, &[&negations])])])]);
        decode_protobuf(&envelope("apiextensions.k8s.io/v1", "CustomResourceDefinition", &[&spec]))
    };
    assert_eq!(crd(20).unwrap().to_string().matches("not").count(), 20);
    assert_eq!(crd(3000), Err("it nests too deeply"));
}
