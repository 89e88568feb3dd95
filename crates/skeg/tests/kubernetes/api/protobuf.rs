//! Decoding what the real server encodes gives the JSON that it gives.

use skeg_api::decode_protobuf;
use skeg_model::Value;
use skeg_model::patch::between;
use skeg_model::schema::{RESOURCES, Resource};

use super::{JSON, ask, get, parse, without};
use crate::admission::{collection, fixtures};
use crate::lab::client;

const PROTOBUF: &str = "application/vnd.kubernetes.protobuf";
/// What differs between two dry runs.
const FRESH: [&str; 11] = [
    "uid",
    "creationTimestamp",
    "time",
    "lastTransitionTime",
    "lastPhaseTransitionTime",
    "controller-uid",
    "batch.kubernetes.io/controller-uid",
    "nodePort",
    "healthCheckNodePort",
    "timeAdded",
    "resourceVersion",
];

#[tokio::test]
async fn every_kind_decodes_to_its_json() {
    let (client, mut unseen) = (client().await, RESOURCES.iter().collect::<Vec<_>>());
    let mut wrong = Vec::new();
    for mut object in fixtures() {
        let resource = Resource::of(&object).unwrap();
        if resource.kind == "Pod" {
            // The token's volume would get a random name.
            object["spec"]["automountServiceAccountToken"] = false.into();
        }
        object["metadata"].set_default("name", "not-random");
        let url = format!("{}?dryRun=All", collection(resource));
        let (201, json) = ask(&client, "POST", &url, JSON, &object).await else { continue };
        let decoded = decode_protobuf(&ask(&client, "POST", &url, PROTOBUF, &object).await.1).unwrap();
        wrong.extend(difference(&decoded, parse(&json), &FRESH));
        unseen.retain(|it| !std::ptr::eq(*it, resource));
    }
    // Stored objects have a status, and times.
    for resource in RESOURCES.iter().filter(|it| it.verbs.contains(&"watch")) {
        let list = get(&client, &format!("{}?limit=3", collection(resource)), JSON).await;
        for name in list["items"].items().iter().map(|item| item["metadata"]["name"].text()) {
            let url = format!("{}/{name}", collection(resource));
            let json = parse(&ask(&client, "GET", &url, JSON, &Value::Null).await.1);
            let decoded = decode_protobuf(&ask(&client, "GET", &url, PROTOBUF, &Value::Null).await.1).unwrap();
            if decoded["metadata"]["resourceVersion"] == json["metadata"]["resourceVersion"] {
                wrong.extend(difference(&decoded, json, &[]));
                unseen.retain(|it| !std::ptr::eq(*it, resource));
            }
        }
    }
    let unseen: Vec<_> = unseen.iter().filter(|it| it.verbs.contains(&"watch")).map(|it| it.kind).collect();
    assert!(wrong.is_empty() && unseen.is_empty(), "no object of {unseen:?}, and these differ:\n{}", wrong.join("\n"));
}

fn difference(decoded: &Value, mut json: Value, ignored: &[&str]) -> Option<String> {
    // Protobuf names only the kind of the outermost object.
    for claim in json.get_mut("spec").into_iter().flat_map(|spec| spec.each_mut("volumeClaimTemplates")) {
        claim.remove("apiVersion");
        claim.remove("kind");
    }
    let (decoded, json) = (without(decoded, ignored), without(&json, ignored));
    (decoded != json)
        .then(|| format!("{}: {} for {}", json["kind"], between(&json, &decoded), between(&decoded, &json)))
}
