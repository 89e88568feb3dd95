//! What is unchanged costs nothing, and what has drifted is found all the same.

use serde_json::{Value as Json, json};
use skeg_engine::WriteOptions;
use skeg_model::apply::{Match, Owned};
use skeg_model::schema::Resource;
use skeg_model::{Manifest, Map, Object, Str, Value};

use super::bundles::{config, deployment, home, manifest, widget_definition, with};
use super::client::deploy;
use super::lab::Lab;

/// One object of each of many kinds, written in ways that the server does not store as they are.
fn assortment(name: &str) -> Vec<Manifest> {
    let resources = json!({"requests": {"cpu": 0.5, "memory": "1024Mi"}});
    let container = json!({"name": "main", "image": "web:1", "ports": [{"containerPort": 80}], "resources": resources,
        "env": [{"name": "POD", "valueFrom": {"fieldRef": {"fieldPath": "metadata.name"}}}, {"name": "E", "value": ""}]});
    let template = json!({"metadata": {"labels": {"app": name}}, "spec": {"containers": [container]}});
    let workload = json!({"replicas": 0, "selector": {"matchLabels": {"app": name}}, "template": template});
    let mut set = workload.clone();
    let claim = json!({"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}});
    set["volumeClaimTemplates"] = json!([{"metadata": {"name": "data"}, "spec": claim}]);
    let job = json!({"spec": {"template": {"spec": {"restartPolicy": "Never", "containers": [container]}}}});
    let role = json!({"kind": "Role", "name": name});
    let kinds = [
        ("ConfigMap", json!({"data": {}})),
        ("Secret", json!({"stringData": {"key": "value"}})),
        ("ServiceAccount", json!({})),
        ("Service", json!({"spec": {"ports": [{"port": 80}]}})),
        ("Deployment", json!({"spec": workload})),
        ("StatefulSet", json!({"spec": set})),
        ("CronJob", json!({"spec": {"schedule": "@yearly", "jobTemplate": job}})),
        ("Role", json!({"rules": []})),
        ("RoleBinding", json!({"roleRef": role, "subjects": [{"kind": "User", "name": "ada"}]})),
        ("NetworkPolicy", json!({"spec": {"podSelector": {}, "ingress": [{"ports": [{"port": 80}]}]}})),
        ("Widget", json!({"spec": {"rules": [{"name": "a"}], "ports": [{"name": "b"}], "tags": ["c"]}})),
    ];
    kinds.into_iter().map(|(kind, rest)| manifest(&format!("{kind}/{name}"), rest)).collect()
}

#[tokio::test(start_paused = true)]
async fn an_unchanged_object_costs_no_request() {
    let mut counts = Vec::new();
    for (namespaces, copies) in [(2, 1), (4, 2)] {
        let mut bundle = vec![home(), widget_definition()];
        for namespace in (0..namespaces).map(|it| format!("team-{it}")) {
            bundle.push(manifest(&format!("Namespace/{namespace}"), json!({})));
            for mut manifest in (0..copies).flat_map(|it| assortment(&format!("app-{it}"))) {
                manifest.object["metadata"]["namespace"] = namespace.as_str().into();
                bundle.push(manifest);
            }
        }
        let lab = Lab::new();
        lab.up(&with(bundle.clone(), [config("changed", "1")])).await;
        for value in ["1", "2", "2"] {
            let client = lab.client("ada");
            client.succeed(&deploy(&with(bundle.clone(), [config("changed", value)]))).await;
            assert!(client.calls().iter().all(|it| !it.url.contains("app-")), "{:#?}", client.calls());
            counts.push((client.calls().len(), client.writes().len()));
        }
    }
    assert_eq!(counts[..3], counts[3..]);
    // The object, and the lock and the revision twice each.
    assert_eq!([counts[0].1, counts[1].1, counts[2].1], [0, 5, 0]);
}

#[tokio::test(start_paused = true)]
async fn drift_is_repaired() {
    let widget = manifest("Widget/one", json!({"spec": {"rules": [{"name": "a"}]}}));
    let nobody = manifest("RoleBinding/nobody", json!({"roleRef": {"kind": "Role", "name": "a"}, "subjects": []}));
    let bundle = [home(), widget_definition(), widget, nobody, config("settings", "1"), deployment("web", "web:1")];
    let image = json!({"spec": {"template": {"spec": {"containers": [{"name": "main", "image": "web:2"}]}}}});
    let edits = [
        ("ConfigMap/settings", Some(json!({"data": {"VALUE": "by hand"}}))),
        ("ConfigMap/settings", Some(json!({"data": null}))),
        ("ConfigMap/settings", Some(json!({"metadata": {"labels": null}}))),
        ("ConfigMap/settings", None),
        ("Deployment/web", Some(image)),
        ("Deployment/web", None),
        ("RoleBinding/nobody", Some(json!({"subjects": [{"kind": "User", "name": "ada"}]}))),
        ("Widget/one", Some(json!({"spec": {"rules": [{"name": "a", "weight": 9}]}}))),
    ];
    let lab = Lab::new();
    lab.up(&bundle).await;
    for (id, patch) in edits {
        patch.map_or_else(|| lab.delete(id), |patch| lab.edit(id, patch));
        lab.up(&bundle).await;
        lab.audit(&deploy(&bundle), &[]).await;
    }
    assert!(lab.find("RoleBinding/nobody").unwrap()["subjects"].items().is_empty());
    assert_eq!(lab.find("Widget/one").unwrap()["spec"]["rules"][0]["weight"].as_int(), Some(1));
}

/// With only skeg's own fields for owners: a forced apply takes a field from a co-owner whenever the server stores it in
/// another form. And less those that `written` leaves empty, which hold nothing to own.
fn essence(stored: &Value, written: &Value) -> Value {
    fn is_empty(value: &Value) -> bool {
        match value {
            Value::Map(map) => map.entries().iter().all(|(_, it)| is_empty(it)),
            Value::List(items) => items.is_empty(),
            _ => value.is_null(),
        }
    }
    fn filled(owned: &Value, written: &Value) -> Value {
        let part = |(element, inner): &(Str, Value)| {
            let written = match element.split_at(element.len().min(2)) {
                ("f:", key) => &written[key],
                ("k:", keys) => {
                    let keys: Value = serde_json::from_str(keys).unwrap();
                    let is_it = |item: &&Value| {
                        keys.entries().iter().all(|(key, it)| item.get(key).is_none_or(|own| own == it))
                    };
                    written.items().iter().find(is_it).unwrap_or(&Value::Null)
                }
                _ => return Some((element.clone(), inner.clone())),
            };
            (!is_empty(written)).then(|| (element.clone(), filled(inner, written)))
        };
        owned.entries().iter().filter_map(part).collect::<Map>().into()
    }
    let mut essence = stored.clone();
    essence["metadata"]["managedFields"] = filled(Owned::by("skeg", stored).0, written);
    essence["metadata"].remove("resourceVersion");
    essence
}

/// Changes one place in `value`, or leaves it out.
fn vary(value: &mut Json, rng: &mut fastrand::Rng) {
    match value {
        Json::Object(map) if !map.is_empty() => {
            let key = map.keys().nth(rng.usize(..map.len())).unwrap().clone();
            match rng.u8(..14) {
                0 | 1 => drop(map.remove(&key)),
                2 => map[&key] = Json::Null,
                _ => vary(&mut map[&key], rng),
            }
        }
        Json::Array(items) if !items.is_empty() => match (rng.u8(..8), rng.usize(..items.len())) {
            (0, at) => drop(items.remove(at)),
            (1, _) => items.reverse(),
            (2, at) => {
                let mut other = items[at].clone();
                vary(other.get_mut("name").unwrap_or(&mut Json::Null), rng);
                vary(&mut other, rng);
                items.push(other);
            }
            (_, at) => vary(&mut items[at], rng),
        },
        Json::Object(map) => drop(map.insert("added".to_owned(), "x".into())),
        Json::String(text) => *value = if rng.u8(..4) == 0 { "".into() } else { format!("{text}x").into() },
        Json::Number(_) => *value = rng.u8(..3).into(),
        _ => {}
    }
}

#[tokio::test(start_paused = true)]
async fn what_is_taken_for_applied_is_never_changed_by_an_apply() {
    let seeds = std::env::var("SKEG_TEST_SEEDS").map_or(1, |it| it.parse().unwrap());
    let lab = Lab::new();
    lab.up(&[home(), widget_definition()]).await;
    let (start, mut answers) = (lab.with(|it| it.clone()), [0, 0]);
    for seed in 0..seeds * 200 {
        let (mut rng, mut cluster) = (fastrand::Rng::with_seed(seed), start.clone());
        let mut base = rng.choice(assortment("one")).unwrap().object;
        // As the deployer sends it.
        if base.kind() == "Secret" {
            skeg_model::admit::fold_string_data(&mut base);
        }
        let (key, mut versions) = (cluster.key_of(&base).unwrap(), vec![json!(base)]);
        for _ in 0..3 {
            let mut next = rng.choice(&versions).unwrap().clone();
            vary(&mut next, &mut rng);
            if ["apiVersion", "kind", "metadata"].iter().all(|key| next[key] == versions[0][key]) {
                versions.push(next);
            }
        }
        let versions: Vec<Object> = versions.into_iter().map(|it| serde_json::from_value(it).unwrap()).collect();
        for _ in 0..10 {
            let object = rng.choice(&versions).unwrap();
            let manager = rng.choice(["skeg", "skeg", "skeg", "rival", "editor"]).unwrap();
            let options = WriteOptions { manager: manager.into(), force: true, ..WriteOptions::default() };
            let before = cluster.get(&key).ok();
            let after = match manager {
                "editor" => cluster.merge_patch(&key, object, &options),
                _ => cluster.apply(&key, object, &options),
            };
            let (Some(before), Ok(after), "skeg") = (before, after, manager) else { continue };
            let normal = Resource::of(object).map_or(object.clone(), |it| skeg_model::admit::admit(object, it).object);
            let is_applied = Owned::by("skeg", &before).is_applied(object, &normal, &before, Match::Exact);
            answers[usize::from(is_applied)] += 1;
            let (was, is) = (essence(&before, object), essence(&after, object));
            assert!(!is_applied || was == is, "seed {seed}:\n{object:?}\nmakes\n{was:?}\ninto\n{is:?}");
        }
    }
    assert!(answers.iter().all(|&count| count > 100), "{answers:?}");
}
