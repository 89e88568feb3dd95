//! Orders that no skeg has rendered or checked.

use serde_json::{Value, json};

use super::Served;

/// The task as it ended, and its events.
fn carry_out(served: &Served, order: &Value) -> (Value, String) {
    let events = served.events(&serde_json::from_str(&served.http("POST", "/tasks", order)).unwrap());
    (served.tasks().remove(0), events)
}

fn up(fields: &Value) -> Value {
    let mut object = json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a"}});
    fields.as_object().unwrap().iter().for_each(|(key, value)| object[key] = value.clone());
    json!({"action": "up", "namespace": "default", "release": "shop", "manifests": [{"object": object}]})
}

#[test]
fn bare_objects_are_checked_and_their_annotations_count() {
    let served = Served::new();
    let annotated = |key: &str| up(&json!({"metadata": {"name": "a", "annotations": {key: "true"}}}));
    for (order, phrase) in [
        (annotated("skeg.dev/kep"), "did you mean `skeg.dev/keep`"),
        (up(&json!({"dta": {}})), "did you mean `data`"),
        (up(&json!({"metadata": 3})), "error["),
        (up(&json!({"kind": "List", "items": [7]})), "expected a Kubernetes object"),
        (up(&json!({"kind": "List", "items": []})), "release/empty"),
    ] {
        let (task, events) = carry_out(&served, &order);
        assert!(task["state"] == "failed" && events.contains(phrase), "{order}\n{events}");
    }
    assert_eq!(carry_out(&served, &annotated("skeg.dev/keep")).0["state"], "succeeded");
    served.exits(0, "down --release shop --yes").says(&["keep ConfigMap/a"]);
}

#[test]
fn a_plan_that_is_not_the_one_agreed_to_writes_nothing() {
    let served = Served::new();
    let with = |key: &str, value: Value| {
        let mut order = up(&json!({"data": {"key": "wanted"}}));
        order[key] = value;
        order
    };
    let digest =
        || json!(carry_out(&served, &with("plan_only", true.into())).1.split("\"digest\":\"").nth(1).unwrap()[..64]);
    let before = digest();
    carry_out(&served, &up(&json!({"data": {"key": "another's"}})));
    let (task, events) = carry_out(&served, &with("agreed", before));
    assert!(task["state"] == "failed" && !events.contains("Updated"), "{events}");
    let (task, events) = carry_out(&served, &with("agreed", digest()));
    assert!(task["state"] == "succeeded" && events.contains("Updated"), "{events}");
}
