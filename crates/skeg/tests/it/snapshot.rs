//! Cluster files: what is read from them, what is refused, and what a snapshot never holds.

use std::fmt::Write;

use serde_json::{Value, json};
use skeg_diagnostic::Files;
use skeg_rehearse::Snapshot;

use crate::harness::Sandbox;

const PASSWORD: &str = "hunter2hunter2";

#[test]
fn a_large_file_gives_the_same_objects_in_any_layout() {
    // Enough to be cut many times, with text that looks like the places to cut at.
    let awkward = "\"}], \\\"{\n- kind: List\nitems:\n---\n# é\n".repeat(120);
    let objects: Vec<_> = (0..700)
        .map(|index| served("example.com/v1", "Thing", &format!("t{index}"), json!({"items": [{"text": awkward}]})))
        .collect();
    let list = list(&objects);
    let indented = yaml(&json!(objects)).lines().fold(String::new(), |text, line| text + "  " + line + "\n");
    let layouts = [
        list.to_string(),
        format!("{list:#}"),
        yaml(&list),
        yaml(&list).replace('\n', "\r\n"),
        format!("---\n# A comment.\nkind: List\napiVersion: v1\nitems:\n\n{indented}"),
        objects.iter().map(yaml).collect::<Vec<_>>().join("---\n"),
        objects.iter().map(Value::to_string).collect::<Vec<_>>().join("\n"),
    ];
    for (layout, text) in layouts.iter().enumerate() {
        assert!(text.len() > 3 << 20);
        assert!(json!(read(text).unwrap().objects) == json!(objects), "layout {layout}");
    }
    for (text, separator) in [(&layouts[0], "\n"), (&layouts[2], "---\n")] {
        assert_eq!(read(format!("{text}{separator}{text}")).unwrap().objects.len(), 2 * objects.len());
        // Half a cluster would be rehearsed as one with room to spare.
        for end in [text.len() / 5 * 4, text.rfind("kind").unwrap()] {
            assert!(read(&text.as_bytes()[..end]).is_err());
        }
    }
}

#[test]
fn a_fault_deep_in_a_large_list_has_its_line() {
    let filler = served("example.com/v1", "Thing", "t", json!({"text": "x".repeat(5000)}));
    let mut objects = vec![filler; 600];
    objects[500] = json!({"apiVersion": "v1", "kind": "Node", "metadata": {"name": "n"}, "spec": {"taint": []}});
    for text in [format!("{:#}", list(&objects)), yaml(&list(&objects))] {
        let line = text.lines().position(|line| line.contains("taint")).unwrap() + 1;
        let faults = read(text).unwrap_err();
        assert!(faults.starts_with(&format!("{line}: snapshot/invalid")), "{faults}");
    }
}

#[test]
fn faults_are_told_at_their_lines_and_show_no_secret() {
    let secret = format!("apiVersion: v1\nkind: Secret\nmetadata: {{name: db}}\nstringData: {{key: {PASSWORD}}}");
    let cases = [
        "apiVersion: v1\nkind: Node\nmetadata: {name: a}\nstatus:\n  alocatable: {cpu: 4}\n  capacity: {cpu: lots}"
            .to_owned(),
        "apiVersion: v1\nkind: Nod\n---\napiVersion: v1\nkind: Deployment\n---\nname: a".to_owned(),
        "{apiVersion: v1, kind: List, items: 3}".to_owned(),
        r#"{"apiVersion": "skeg/v2", "kind": "Snapshot", "items": [7]}"#.to_owned(),
        "# Nothing.".to_owned(),
        format!("{{apiVersion: v1, kind: Secret, metadata: {{name: DB}}, stringData: {{key: {PASSWORD}}}}}"),
        format!("{secret}}}"),
        secret.replace("stringData", "strinData"),
    ];
    let told: Vec<_> = cases.iter().map(|text| read(text).unwrap_err()).collect();
    assert!(!told.concat().contains(PASSWORD));
    insta::assert_snapshot!(told.join("\n"));
}

#[test]
fn what_is_too_long_to_be_an_object_is_refused() {
    assert!(read("x".repeat(17 << 20)).unwrap_err().contains("source/limit"));
}

#[test]
fn a_dump_from_powershell_is_read() {
    let text = "\u{feff}{apiVersion: v1, kind: Node, metadata: {name: a}}";
    let bytes: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(bytes).unwrap().objects[0].name(), "a");
}

#[test]
fn keeps_the_keys_of_a_secret_and_never_its_values() {
    let mut dumped = served("v1", "Secret", "dumped", Value::Null);
    dumped["data"] = json!({"key": PASSWORD});
    dumped["metadata"]["annotations"] = json!({"kubectl.kubernetes.io/last-applied-configuration": PASSWORD});
    let typed = json!({
        "apiVersion": "v1", "kind": "Secret", "metadata": {"name": "typed"},
        "type": "kubernetes.io/dockerconfigjson", "stringData": {".dockerconfigjson": PASSWORD},
    });
    let kept = json!(read(list(&[dumped, typed]).to_string()).unwrap().objects);
    assert!(!kept.to_string().contains(PASSWORD), "{kept}");
    assert!(kept[0]["data"]["key"].is_string() && kept[1]["data"][".dockerconfigjson"].is_string(), "{kept}");
}

#[test]
fn a_ready_pod_keeps_what_others_feel_and_a_waiting_one_what_it_waits_for() {
    let pod = |name: &str, phase: &str, ready: &str| {
        let container = json!({
            "name": "main", "image": "app:1", "resources": {"requests": {"cpu": "1"}},
            "args": ["one\n\n- image: two\n", "x".repeat(5000)],
            "ports": [{"containerPort": 80}, {"containerPort": 81, "hostPort": 81}],
            "envFrom": [{"secretRef": {"name": "db"}}],
        });
        let volumes =
            json!([{"name": "a", "emptyDir": {}}, {"name": "b", "persistentVolumeClaim": {"claimName": "b"}}]);
        let mut pod =
            served("v1", "Pod", name, json!({"nodeName": "n", "containers": [container], "volumes": volumes}));
        pod["metadata"]["ownerReferences"] = json!([{"apiVersion": "apps/v1", "controller": true, "uid": "set"}]);
        pod["status"] =
            json!({"phase": phase, "conditions": [{"lastTransitionTime": "now", "type": "Ready", "status": ready}]});
        pod
    };
    let pods = [pod("ready", "Running", "True"), pod("waiting", "Pending", "False"), pod("done", "Succeeded", "False")];
    let kept = json!(read(list(&pods).to_string()).unwrap().objects);
    let container = json!({
        "name": "main", "image": "app:1", "resources": {"requests": {"cpu": "1"}},
        "ports": [{"containerPort": 81, "hostPort": 81}],
    });
    let volumes = json!([pods[0]["spec"]["volumes"][1]]);
    assert_eq!(kept[0]["spec"], json!({"nodeName": "n", "containers": [container], "volumes": volumes}));
    assert_eq!((&kept[1], &kept[2]), (&pods[1], &Value::Null));

    // A large YAML dump is read another way. kubectl sorts all keys, so a container starts with one that is dropped.
    let many: Vec<_> = pods.iter().cycle().take(600).cloned().collect();
    let dump = yaml(&list(&many));
    let sorted = dump.replace("- name: main\n      args:", "- args:").replace("app:1\n", "app:1\n      name: main\n");
    assert!(dump.len() > 2 << 20 && sorted.contains("- args:"));
    for text in [dump, sorted] {
        assert!(read(text).unwrap().objects == read(list(&many).to_string()).unwrap().objects);
    }
}

#[test]
fn a_snapshot_has_no_free_text_and_still_tells_revisions_apart() {
    let version = |kind: &str, name: &str, value: &str| {
        let probe = json!({"httpGet": {"httpHeaders": [{"name": "Token", "value": PASSWORD}]}});
        let container = json!({
            "env": [{"name": "KEY", "value": value}], "args": [PASSWORD], "readinessProbe": probe,
            "lifecycle": {"preStop": {"exec": {"command": [PASSWORD]}}},
        });
        let template = json!({"metadata": {"annotations": {"a": PASSWORD}}, "spec": {"containers": [container]}});
        let mut object = served("apps/v1", kind, name, json!({"template": template}));
        if kind == "ReplicaSet" {
            object["metadata"]["ownerReferences"] = json!([{"controller": true, "uid": "web"}]);
        }
        object
    };
    let old = format!("old-{PASSWORD}");
    let mut objects = [
        version("Deployment", "web", PASSWORD),
        version("ReplicaSet", "a", &old),
        version("ReplicaSet", "b", PASSWORD),
    ];
    let written = write(&read(list(&objects).to_string()).unwrap());
    assert!(!written.contains(PASSWORD), "{written}");

    let again = read(&written).unwrap();
    let template = |index: usize| &again.objects[index]["spec"]["template"];
    assert!(again.lacks_environment && template(0) != template(1) && template(0) == template(2), "{written}");
    assert_eq!(write(&again), written);
    objects.reverse();
    assert_eq!(write(&read(list(&objects).to_string()).unwrap()), written);
}

#[test]
fn text_that_cannot_change_is_filled_in_from_the_manifest() {
    let spec =
        json!({"template": {"spec": {"containers": [{"args": ["a", "b"], "env": [{"name": "A", "value": "c"}]}]}}});
    let mut objects =
        [served("apps/v1", "Deployment", "web", spec.clone()), served("batch/v1", "Job", "once", spec.clone())];
    let manifests = objects.clone().map(|it| serde_json::from_value::<skeg_model::Object>(it).unwrap().into());
    for object in &mut objects {
        object["metadata"]["namespace"] = json!("shop");
    }
    let mut snapshot = read(write(&read(list(&objects).to_string()).unwrap())).unwrap();
    snapshot.fill_in(&manifests, "shop");
    let filled = json!(snapshot.objects);
    assert!(filled[0]["spec"] != spec && filled[1]["spec"] == spec, "{filled}");
}

#[test]
fn the_example_clusters_are_sound() {
    let files: Vec<_> = std::fs::read_dir("../../examples/clusters").unwrap().map(|it| it.unwrap().path()).collect();
    assert!(!files.is_empty());
    for file in files {
        Snapshot::from_file(&file, &Files::default()).unwrap();
    }
}

#[test]
fn a_failed_snapshot_leaves_the_old_file() {
    let sandbox = Sandbox::new(&[("cluster.json", "old"), ("skeg.toml", "env.live.context = 'absent'")]);
    let run = sandbox.run("snapshot --env live --output cluster.json");
    assert!(run.status == 1 && run.stderr.contains("there is no context `absent`"), "{run}");
    assert_eq!(std::fs::read_to_string(sandbox.path().join("cluster.json")).unwrap(), "old");
}

/// Faults come as their lines' numbers, their messages and the lines that would be shown.
fn read(contents: impl AsRef<[u8]>) -> Result<Snapshot, String> {
    let (sandbox, files) = (Sandbox::new(&[]), Files::default());
    sandbox.write("cluster", contents);
    Snapshot::from_file(&sandbox.path().join("cluster"), &files).map_err(|findings| {
        let mut told = String::new();
        for finding in findings {
            let place = finding.span.map(|span| (files.get(span.file), span.start()));
            let line = place.as_ref().map_or(0, |(file, start)| file.line_number(*start));
            let shown = place.as_ref().map_or("", |(file, _)| &file.text[file.line(line)]);
            let help = finding.help.as_deref().unwrap_or_default();
            writeln!(told, "{line}: {}: {} ({help})\n  | {shown}", finding.rule, finding.message).unwrap();
        }
        told.replace(&format!("{}/", sandbox.path().display()), "")
    })
}

fn write(snapshot: &Snapshot) -> String {
    let mut bytes = Vec::new();
    snapshot.write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn served(api_version: &str, kind: &str, name: &str, spec: Value) -> Value {
    let mut object = json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": name, "uid": name}});
    object["spec"] = spec;
    object
}

fn list(items: &[Value]) -> Value {
    json!({"apiVersion": "v1", "items": items, "kind": "List"})
}

/// A List has its kind last, as from kubectl.
fn yaml(value: &Value) -> String {
    let mut text = String::new();
    skeg_yaml::write(&value.clone().into(), &mut text);
    match text.strip_prefix("apiVersion: v1\nkind: List\n") {
        Some(items) => format!("apiVersion: v1\n{items}kind: List\n"),
        None => text,
    }
}
