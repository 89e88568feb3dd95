//! What scenarios cannot show of writes: that one left no trace, and the settings for a newer Kubernetes.

use serde_json::{Value as Json, json};
use skeg_engine::{Cluster, Engine, Entry, KindInfo, Reason, Refusal, Settings, Time, WriteOptions};
use skeg_model::{Object, Value};

fn engine(keep_unknown_fields: bool) -> Engine {
    let mut engine = Engine::new(Time::default(), Settings { keep_unknown_fields, ..Settings::default() });
    engine.cluster.restore(object("v1", "Namespace", json!({}))).unwrap();
    engine
}

/// Named `a`, in the namespace `a`.
fn object(api_version: &str, kind: &str, mut rest: Json) -> Object {
    rest["apiVersion"] = api_version.into();
    rest["kind"] = kind.into();
    rest["metadata"] = json!({"name": "a", "namespace": "a"});
    Value::from(rest).try_into().unwrap()
}

fn apply(cluster: &mut Cluster, object: &Object, dry_run: bool) -> Result<Entry, Refusal> {
    let options = WriteOptions { manager: "test".into(), dry_run, ..WriteOptions::default() };
    cluster.apply(&cluster.key_of(object)?, object, &options)
}

#[test]
fn applying_the_same_again_later_writes_nothing() {
    let container = json!({"name": "a", "image": "a", "resources": {"requests": {"cpu": 0.5}}});
    let template = json!({"spec": {"restartPolicy": "Never", "containers": [container]}});
    for object in [
        object("v1", "Secret", json!({"stringData": {"a": "b"}})),
        object("v1", "Service", json!({"spec": {"type": "NodePort", "ports": [{"port": 80}]}})),
        object("batch/v1", "Job", json!({"spec": {"template": template}})),
        object("v1", "Pod", template),
    ] {
        let mut engine = engine(false);
        engine.run(Time::default(), &mut |_, _| {});
        apply(&mut engine.cluster, &object, false).unwrap();
        engine.run(Time::from_millis(60_000), &mut |_, _| {});
        let version = engine.cluster.store().version();
        apply(&mut engine.cluster, &object, false).unwrap();
        assert_eq!(engine.cluster.store().version(), version, "{}", object.kind());
    }
}

#[test]
fn a_dry_run_shows_the_next_generation_and_writes_nothing() {
    let budget = |least: u8| object("policy/v1", "PodDisruptionBudget", json!({"spec": {"minAvailable": least}}));
    let mut cluster = engine(false).cluster;
    let stored = apply(&mut cluster, &budget(1), false).unwrap();
    let shown = apply(&mut cluster, &budget(2), true).unwrap();
    assert_eq!((shown.generation(), shown["spec"]["minAvailable"].as_int()), (2, Some(2)));
    assert_eq!(cluster.get(&stored.key).unwrap().object, stored.object);
}

#[test]
fn unknown_fields_are_refused_or_kept_as_the_settings_say() {
    let service = |hint: &str| object("v1", "Service", json!({"spec": {"ports": [{"port": 80, "novel": hint}]}}));
    assert_eq!(apply(&mut engine(false).cluster, &service("x"), false).unwrap_err().reason, Reason::BadRequest);
    let mut cluster = engine(true).cluster;
    for hint in ["x", "y"] {
        let port = apply(&mut cluster, &service(hint), false).unwrap()["spec"]["ports"][0].clone();
        assert_eq!([&port["novel"], &port["protocol"]].map(Value::text), [hint, "TCP"]);
    }
}

#[test]
fn a_kind_can_be_declared_with_no_schema() {
    let (mut cluster, novel) = (engine(false).cluster, object("example.com/v1", "Novel", json!({"any": [1]})));
    assert_eq!(apply(&mut cluster, &novel, false).unwrap_err().reason, Reason::NotFound);
    cluster.define_kind(KindInfo {
        group: "example.com".into(),
        kind: "Novel".into(),
        plural: "novels".into(),
        namespaced: true,
        versions: vec!["v1".into()],
        has_status: false,
        has_scale: false,
    });
    assert_eq!(apply(&mut cluster, &novel, false).unwrap()["any"], novel["any"]);
}
