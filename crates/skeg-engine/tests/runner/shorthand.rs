//! Fills in what scenarios leave out.

use skeg_model::schema::{RESOURCES, Resource};
use skeg_model::{Object, Value, map};

pub(super) fn stub(kind: &str, name: &str, namespace: &str) -> Object {
    typed(map! { "kind" => kind, "metadata" => map! { "name" => name } }.into(), namespace)
}

pub(super) fn object(written: &Value, namespace: &str, needs_kubelet: bool) -> Object {
    let mut object = typed(written.clone(), namespace);
    let Some(path) = object.pod_template_path() else { return object };
    let labels = Value::from(map! { "app" => object.name() });
    let is_batch = object.group() == "batch";
    let needs_labels = !path.is_empty() && object["spec"]["selector"].is_null();
    if needs_labels && !is_batch {
        let is_plain = object.kind() == "ReplicationController";
        object["spec"]["selector"] =
            if is_plain { labels.clone() } else { map! { "matchLabels" => labels.clone() }.into() };
    }
    let template = path.to_string().split_terminator('.').fold(&mut *object, |value, key| &mut value[key]);
    if needs_labels {
        template["metadata"]["labels"].set_default("app", labels["app"].clone());
    }
    let spec = &mut template["spec"];
    if needs_kubelet {
        spec["nodeSelector"].set_default("kubernetes.io/hostname", super::REAL_NODE);
        spec.set_default("terminationGracePeriodSeconds", 1);
    } else {
        spec["nodeSelector"]["scenario"] = namespace.into();
    }
    spec.set_default("containers", vec![Value::from(map! {})]);
    if is_batch {
        spec.set_default("restartPolicy", "Never");
    }
    for (list, name) in [("containers", "main"), ("initContainers", "init")] {
        for container in spec.each_mut(list) {
            container.set_default("name", name);
            container.set_default("image", "example.com/app:1");
        }
    }
    object
}

pub(super) fn node(written: &Value, namespace: &str) -> Object {
    let name = node_name(written, namespace);
    let mut node = stub("Node", &name, namespace);
    let mut labels = written["labels"].clone();
    labels["lab/fake"] = "true".into();
    labels["scenario"] = namespace.into();
    labels["kubernetes.io/hostname"] = name.into();
    let mut room = written["resources"].clone();
    for (resource, usual) in [("cpu", "4"), ("memory", "8Gi"), ("pods", "110")] {
        room[resource] = written.get(resource).cloned().unwrap_or(usual.into());
    }
    node["metadata"]["labels"] = labels;
    node["spec"] = written["spec"].clone();
    node["status"] = map! { "capacity" => room.clone(), "allocatable" => room }.into();
    node
}

/// A step that waits until the namespace can take pods, and the nodes have lost the taint that they start with.
pub(super) fn readiness(nodes: &Value, namespace: &str) -> Value {
    let account = map! { "kind" => "ServiceAccount", "name" => "default" };
    let untainted = nodes.items().iter().map(|node| {
        let taints = vec![Value::from(map! { "key" => "node.kubernetes.io/not-ready" })];
        let tainted = map! { "spec" => map! { "taints" => taints } };
        map! { "kind" => "Node", "name" => node_name(node, namespace), "where" => tainted, "count" => 0 }
    });
    map! { "expect" => untainted.chain([account]).collect::<Value>() }.into()
}

fn node_name(written: &Value, namespace: &str) -> String {
    format!("{namespace}-{}", written["name"].text())
}

fn typed(mut value: Value, namespace: &str) -> Object {
    let candidates = RESOURCES.iter().filter(|resource| value["kind"] == resource.kind);
    let resource = candidates.min_by_key(|resource| (resource.group, std::cmp::Reverse(resource.version)));
    value.set_default(
        "apiVersion",
        resource.map_or_else(|| format!("{namespace}.example.com/v1"), Resource::api_version),
    );
    if resource.is_none_or(|resource| resource.namespaced) {
        value["metadata"].set_default("namespace", namespace);
    }
    Object::try_from(value).unwrap()
}
