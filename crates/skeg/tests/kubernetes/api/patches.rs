//! Seeded patches of one Deployment give the same object, or the same status code.

use fastrand::Rng;
use serde_json::{Value as Json, json};
use skeg_model::{Value, map};

use super::{JSON, ask, engine, parse};
use crate::lab::{Lab, client};

const PATCHES: usize = 600;
const NAMES: [&str; 6] = ["a", "b", "c", "d", "e", "f"];

#[tokio::test]
async fn strategic_patches_agree() {
    compare("strategic", "application/strategic-merge-patch+json", strategic).await;
}

#[tokio::test]
async fn json_patches_agree() {
    compare("json", "application/json-patch+json", |rng| (0..rng.u8(1..3)).map(|_| operation(rng)).collect()).await;
}

async fn compare(name: &str, media_type: &str, make: fn(&mut Rng) -> Json) {
    let (lab, clients) = (Lab::new(&format!("{name}-patch"), &[]), [engine(), client().await]);
    let namespace = map! { "metadata" => map! { "name" => lab.namespace.as_str() } }.into();
    ask(&clients[0], "POST", "/api/v1/namespaces", JSON, &namespace).await;
    let url = format!("/apis/apps/v1/namespaces/{}/deployments", lab.namespace);
    for client in &clients {
        assert_eq!(ask(client, "POST", &url, JSON, &deployment().into()).await.0, 201);
    }
    let url = format!("{url}/web?dryRun=All");
    let mut rng = Rng::with_seed(std::env::var("SEED").map_or(1, |seed| seed.parse().unwrap()));
    let (mut accepted, mut wrong) = (0, Vec::new());
    for _ in 0..PATCHES {
        let (patch, mut outcomes) = (Value::from(make(&mut rng)), Vec::new());
        for client in &clients {
            let (code, body) = ask(client, "PATCH", &url, media_type, &patch).await;
            let object = parse(&body);
            let [metadata, spec] = [&object["metadata"], &object["spec"]];
            outcomes.push((code, [&metadata["labels"], &metadata["finalizers"], spec].map(Value::clone)));
        }
        accepted += usize::from(outcomes[1].0 == 200);
        wrong.extend((outcomes[0] != outcomes[1]).then(|| format!("{patch}\n{:?}\n{:?}", outcomes[0], outcomes[1])));
    }
    assert!(wrong.is_empty(), "{} differ, such as:\n{}", wrong.len(), wrong[..wrong.len().min(4)].join("\n\n"));
    assert!(accepted > PATCHES / 4 && accepted < PATCHES, "{accepted} were accepted");
}

fn deployment() -> Json {
    let env: Json = NAMES[..4].iter().map(|name| json!({"name": name, "value": "old"})).collect();
    let container = json!({"name": "main", "image": "web:1", "args": ["a", "b", "c"], "env": env});
    let pod = json!({"containers": [container], "volumes": [{"name": "a", "emptyDir": {}}]});
    let template = json!({"metadata": {"labels": {"app": "web"}}, "spec": pod});
    json!({
        "metadata": {"name": "web", "labels": {"a": "old", "b": "old"}, "finalizers": ["x.io/a", "x.io/b", "x.io/c"]},
        "spec": {"replicas": 0, "selector": {"matchLabels": {"app": "web"}}, "template": template},
    })
}

fn strategic(rng: &mut Rng) -> Json {
    let (mut order, mut container) = (NAMES, json!({"name": "main", "env": []}));
    rng.shuffle(&mut order);
    let order = &order[..rng.usize(..=order.len())];
    let (mut env, mut kept) = (Vec::new(), Vec::new());
    for name in order {
        let item = match rng.u8(..40) {
            0 => Some(json!({"value": "nameless"})),
            1 => Some(json!({"$patch": "unknown"})),
            2..10 => Some(json!({"name": name, "$patch": "delete"})),
            10..14 => Some(json!({"name": name, "value": null})),
            14..28 => Some(json!({"name": name, "value": "new"})),
            _ => None,
        };
        kept.extend(item.as_ref().is_none_or(|it| it["$patch"].is_null()).then(|| json!({"name": name})));
        env.extend(item);
    }
    match rng.u8(..10) {
        0 => env.insert(0, json!({"$patch": "replace"})),
        1 => container["$setElementOrder/env"] = kept.into_iter().rev().collect(),
        2..7 => container["$setElementOrder/env"] = kept.into(),
        _ => {}
    }
    container["env"] = env.into();
    if rng.bool() {
        container["args"] = json!(order);
    }

    let finalizers: Vec<_> = order.iter().map(|name| format!("x.io/{name}")).collect();
    let (removed, listed) = finalizers.split_at(rng.usize(..=finalizers.len()));
    let mut metadata = json!({"finalizers": listed.iter().filter(|_| rng.bool()).collect::<Vec<_>>()});
    if rng.bool() {
        metadata["$setElementOrder/finalizers"] = json!(listed);
        metadata["$deleteFromPrimitiveList/finalizers"] = json!(removed);
    }
    metadata["labels"] =
        pick(rng, &json!([null, {"a": null, "c": "new"}, {"$patch": "delete"}, {"$patch": "replace", "c": "new"}]));
    let strategies = json!([{}, {}, {"$retainKeys": ["type"], "type": "Recreate"}, {"rollingUpdate": {"maxSurge": 2}}]);
    let volumes = json!([
        [],
        [{"name": "a", "$retainKeys": ["name", "secret"], "secret": {"secretName": "s", "items": null}}],
        [{"name": "b", "emptyDir": {}}],
        [{"name": "a", "$patch": "delete"}],
    ]);
    let pod = json!({"containers": [container], "volumes": pick(rng, &volumes)});
    json!({"metadata": metadata, "spec": {"strategy": pick(rng, &strategies), "template": {"spec": pod}}})
}

fn operation(rng: &mut Rng) -> Json {
    let path = |rng: &mut Rng| match rng.u8(..8) {
        0 => "/metadata/absent/a".to_owned(),
        1..4 => format!("/metadata/labels/{}", rng.choice(["a", "b", "c", "x.io~1d"]).unwrap()),
        _ => format!(
            "/spec/template/spec/containers/0/args/{}",
            rng.choice(["0", "1", "2", "3", "4", "-", "-1"]).unwrap()
        ),
    };
    let verb = rng.choice(["add", "remove", "replace", "move", "copy", "test"]);
    json!({"op": verb, "path": path(rng), "from": path(rng), "value": rng.choice(["a", "old", "new"])})
}

fn pick(rng: &mut Rng, choices: &Json) -> Json {
    rng.choice(choices.as_array().unwrap()).unwrap().clone()
}
