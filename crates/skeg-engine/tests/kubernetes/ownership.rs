//! Random writes by several managers, on the engine and on Kubernetes: both must give the same objects, the same
//! owners and the same conflicts.

use fastrand::Rng;
use http::Method;
use serde_json::json;
use skeg_engine::{Cluster, Engine, Settings, Time, WriteOptions};
use skeg_model::{Map, Object, Value};

use crate::runner::Target;
use crate::{Real, path};

const SEQUENCES: u64 = 40;
const WRITES: usize = 8;

#[test]
fn the_engine_owns_fields_as_kubernetes_does() {
    let namespace = format!("ownership-{}", std::process::id());
    let group = format!("{namespace}.example.com");
    let (mut real, mut engine) = (Real::connect(), Engine::new(Time::default(), Settings::default()).cluster);
    for object in [Object::new("v1", "Namespace", named(&namespace)), definition(&group)] {
        real.create(&object).unwrap();
        engine.create(&object, &WriteOptions::default()).unwrap();
    }
    let widgets = format!("/apis/{group}/v1/widgets");
    let is_served = (0..300).any(|_| {
        real.wait(std::time::Duration::from_millis(100));
        real.send(Method::GET, &widgets, crate::JSON, &Value::Null).is_ok()
    });
    assert!(is_served, "the CRD was never established");
    let kinds = [("v1".to_owned(), "PodTemplate", pod_template()), (format!("{group}/v1"), "Widget", widget())];
    let mut failures = Vec::new();
    for (api_version, kind, pattern) in kinds {
        for seed in 0..SEQUENCES {
            let mut stub = Object::new(&api_version, kind, named(&format!("seed-{seed}")));
            stub["metadata"]["namespace"] = namespace.as_str().into();
            failures.extend(compare(&real, &mut engine, &stub, &pattern, &mut Rng::with_seed(seed)).err());
        }
    }
    real.clean_up();
    assert!(failures.is_empty(), "{} sequences differ:\n\n{}", failures.len(), failures.join("\n\n"));
}

fn compare(real: &Real, engine: &mut Cluster, stub: &Object, pattern: &Value, rng: &mut Rng) -> Result<(), String> {
    let key = engine.key_of(stub).unwrap();
    let mut before = Value::Null;
    for _ in 0..WRITES {
        let mut object = stub.clone();
        skeg_model::patch::merge(&mut object, &sample(pattern, rng));
        if object.kind() == "Widget" && rng.u8(..8) == 0 {
            object["spec"][rng.choice(["atomicList", "atomicMap", "free", "map"]).unwrap()] = Value::Null;
        }
        let manager = rng.choice(["one", "one", "two", "two", "patch"]).unwrap();
        let options = WriteOptions { manager: manager.into(), force: rng.bool(), ..WriteOptions::default() };
        let url = format!("{}?fieldManager={manager}", path(stub));
        let (expected, actual) = if manager == "patch" {
            let expected = real.send(Method::PATCH, &url, "application/merge-patch+json", &object);
            (expected, engine.merge_patch(&key, &object, &options))
        } else {
            let url = format!("{url}&force={}", options.force);
            let expected = real.send(Method::PATCH, &url, "application/apply-patch+yaml", &object);
            (expected, engine.apply(&key, &object, &options))
        };
        let actual = essence(actual.map(|it| it.object.clone().into_value()).map_err(|refusal| refusal.message));
        let expected = essence(expected);
        if actual != expected {
            let written = object.into_value();
            return Err(format!(
                "to {before}\n{manager} wrote {written}\nKubernetes: {expected}\nthe engine: {actual}"
            ));
        }
        if expected.as_map().is_some() {
            before = expected;
        }
    }
    Ok(())
}

/// Without what depends on the clock or on chance, and without the wording of refusals other than conflicts.
fn essence(outcome: Result<Value, String>) -> Value {
    let mut object = match outcome {
        Ok(object) => object,
        Err(message) if message.starts_with("Apply failed") => {
            let mut lines: Vec<_> = message.lines().collect();
            lines.sort_unstable();
            return lines.into_iter().collect();
        }
        Err(_) => return "refused".into(),
    };
    for field in ["creationTimestamp", "resourceVersion", "uid"] {
        object["metadata"].remove(field);
    }
    let owners = object["metadata"].each_mut("managedFields");
    owners.sort_by_key(|owner| owner["manager"].to_string());
    for owner in owners {
        owner.remove("time");
    }
    object
}

/// Some of a map's entries, always with those whose key ends in `!`; some of a list's items, in any order; and one
/// of two strings for each `?`.
fn sample(pattern: &Value, rng: &mut Rng) -> Value {
    match pattern {
        Value::Map(map) => {
            let mut kept = Map::new();
            for (key, inner) in map.entries() {
                if key.ends_with('!') || rng.u8(..3) > 0 {
                    kept.insert(key.trim_end_matches('!'), sample(inner, rng));
                }
            }
            kept.into()
        }
        Value::List(items) => {
            let mut items: Vec<_> = items.iter().map(|item| sample(item, rng)).collect();
            rng.shuffle(&mut items);
            items.truncate(rng.usize(..=items.len() + 1));
            items.into()
        }
        Value::String(text) if text == "?" => if rng.u8(..4) > 0 { "usual" } else { "rare" }.into(),
        other => other.clone(),
    }
}

fn pod_template() -> Value {
    let container = |name| {
        json!({
            "name!": name,
            "image!": "?",
            "args": ["?", "last"],
            "env": [{"name!": "A", "value": "?"}, {"name!": "B", "value": "?"}, {"name!": "C"}],
            "ports": [{"containerPort!": 80, "protocol": "TCP"}, {"containerPort!": 80, "protocol!": "UDP"}],
            "resources": {"requests": {"cpu": "1", "memory": "1Gi"}},
        })
    };
    let spec = json!({
        "containers!": [container("a"), container("b"), container("c")],
        "hostname": "?",
        "nodeSelector": {"a": "?", "b": "?"},
        "securityContext": {"runAsUser": 1},
        "volumes": [{"name!": "v", "emptyDir": {}}],
    });
    let metadata = json!({"labels": {"a": "?", "b": "?"}});
    json!({"metadata": metadata, "template!": {"metadata": metadata, "spec!": spec}}).into()
}

fn widget() -> Value {
    let spec = json!({
        "atomicList": ["?", "b"],
        "atomicMap": {"a": "?", "b": "?"},
        "free": {"a": "?", "inner": {"b": "?", "c": ["?"]}},
        "keyed": [{"name!": "a", "value": "?"}, {"name!": "a", "zone!": "far", "value": "?"}, {"name!": "b"}],
        "map": {"a": {"value": "?"}, "b": {"value": "?"}},
        "set": ["a", "b", "c", "d"],
    });
    json!({"metadata": {"annotations": {"a": "?"}}, "spec": spec}).into()
}

fn definition(group: &str) -> Object {
    let text = json!({"type": "string"});
    let item = json!({
        "type": "object",
        "required": ["name"],
        "properties": {"name": text, "zone": {"type": "string", "default": "near"}, "value": text},
    });
    let properties = json!({
        "atomicList": {"type": "array", "items": text},
        "atomicMap": {"type": "object", "additionalProperties": text, "x-kubernetes-map-type": "atomic"},
        "free": {"type": "object", "x-kubernetes-preserve-unknown-fields": true},
        "keyed": {
            "type": "array", "items": item,
            "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["name", "zone"],
        },
        "map": {"type": "object", "additionalProperties": {"type": "object", "properties": {"value": text}}},
        "set": {"type": "array", "items": text, "x-kubernetes-list-type": "set"},
    });
    let schema = json!({"type": "object", "properties": {"spec": {"type": "object", "properties": properties}}});
    let name = format!("widgets.{group}");
    let mut definition = Object::new("apiextensions.k8s.io/v1", "CustomResourceDefinition", named(&name));
    definition["spec"] = Value::from(json!({
        "group": group,
        "scope": "Namespaced",
        "names": {"kind": "Widget", "plural": "widgets"},
        "versions": [{"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": schema}}],
    }));
    definition
}

fn named(name: &str) -> Map {
    skeg_model::map! { "metadata" => skeg_model::map! { "name" => name } }
}
