//! The rules that tie fields together, in pods and in the kinds that hold or serve them.

use serde_json::json;

use crate::admit::admit;
use crate::schema::Resource;
use crate::{Object, Step, Value};

#[test]
fn refuses_the_fields_that_the_server_refuses() {
    for case in include_str!("cases.txt").lines().filter(|line| !line.starts_with('#')) {
        let (head, addition) = case.split_at(case.find('{').unwrap());
        let [what, expected] = head.split_whitespace().collect::<Vec<_>>()[..] else { panic!("{case}") };
        let object = object(what, &serde_json::from_str(addition).unwrap());
        let violations = admit(&object, Resource::of(&object).unwrap()).violations;
        let keys = violations.iter().filter_map(|violation| {
            violation.field.steps().iter().rev().find_map(|step| match step {
                Step::Key(key) => Some(key.as_str()),
                Step::Index(_) => None,
            })
        });
        assert_eq!(keys.collect::<Vec<_>>().join(" "), expected.trim_start_matches('-'), "{case}\n{violations:#?}");
    }
}

fn object(what: &str, addition: &Value) -> Object {
    let pod = |restart| json!({"restartPolicy": restart, "containers": [{"name": "a", "image": "a"}]});
    let template = |restart| json!({"metadata": {"labels": {"a": "a"}}, "spec": pod(restart)});
    let (job, modes) = (json!({"template": template("Never")}), ["ReadWriteOnce"]);
    let (api_version, spec) = match what {
        "Pod" => ("v1", pod("Always")),
        "PersistentVolume" => {
            ("v1", json!({"accessModes": modes, "capacity": {"storage": 1}, "hostPath": {"path": "a"}}))
        }
        "PersistentVolumeClaim" => ("v1", json!({"accessModes": modes, "resources": {"requests": {"storage": 1}}})),
        "Job" => ("batch/v1", job),
        "CronJob" => ("batch/v1", json!({"schedule": "@daily", "jobTemplate": {"spec": job}})),
        _ => ("apps/v1", json!({"selector": {"matchLabels": {"a": "a"}}, "template": template("Always")})),
    };
    let kind = if what.starts_with(char::is_lowercase) { "Deployment" } else { what };
    let smallest = json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": "a"}, "spec": spec});
    let mut object: Object = serde_json::from_value(smallest).unwrap();
    let place = match what {
        "container" => &mut object["spec"]["template"]["spec"].each_mut("containers")[0],
        "pod" => &mut object["spec"]["template"]["spec"],
        _ => &mut *object,
    };
    add(place, addition);
    object
}

fn add(place: &mut Value, addition: &Value) {
    if place.as_map().is_none() {
        *place = addition.clone();
    }
    for (key, value) in addition.entries() {
        add(&mut place[key.as_str()], value);
    }
}
