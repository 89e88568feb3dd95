//! What one object counts for, and against which quotas.

use skeg_model::{Quantity, Requirement, Value};

use crate::resources::{self, Resources};
use crate::{Kind, KindInfo};

/// These were counted under their plain names before `count/` came.
const PLAINLY_COUNTED: [Kind; 6] =
    [Kind::CLAIM, Kind::CONFIG_MAP, Kind::QUOTA, Kind::REPLICATION_CONTROLLER, Kind::SECRET, Kind::SERVICE];

pub(super) fn of(kind: Kind, info: &KindInfo, object: &Value) -> Resources {
    let one = Quantity::from_units(1);
    let mut usage = Resources::default();
    usage.insert(format!("count/{}", info.resource()), one);
    if PLAINLY_COUNTED.contains(&kind) {
        usage.insert(info.plural.clone(), one);
    }
    let spec = &object["spec"];
    match kind {
        Kind::POD if !matches!(object["status"]["phase"].text(), "Succeeded" | "Failed") => usage += &of_live_pod(spec),
        Kind::CLAIM => {
            let size = Quantity::of(&spec["resources"]["requests"]["storage"]).unwrap_or_default();
            usage.insert("requests.storage", size);
            if let Some(class) = spec["storageClassName"].as_str() {
                usage.insert(format!("{class}.storageclass.storage.k8s.io/requests.storage"), size);
                usage.insert(format!("{class}.storageclass.storage.k8s.io/persistentvolumeclaims"), one);
            }
        }
        Kind::SERVICE if matches!(spec["type"].text(), "NodePort" | "LoadBalancer") => {
            let allocates = spec["allocateLoadBalancerNodePorts"].as_bool().unwrap_or(true);
            let ports = spec["ports"].items().iter().filter(|port| allocates || !port["nodePort"].is_null());
            usage.insert("services.nodeports", ports.fold(Quantity::ZERO, |count, _| count + one));
            usage.insert("services.loadbalancers", Quantity::from_units((spec["type"] == "LoadBalancer").into()));
        }
        _ => {}
    }
    usage
}

/// What a pod gives back when it ends.
pub(super) fn of_live_pod(spec: &Value) -> Resources {
    let mut usage = Resources::default();
    usage.insert("pods", Quantity::from_units(1));
    for (name, amount) in resources::requests(spec).iter() {
        usage.insert(format!("requests.{name}"), amount);
        if !name.contains('/') {
            usage.insert(name.clone(), amount);
        }
    }
    for (name, amount) in resources::limits(spec).iter() {
        if matches!(name.as_str(), "cpu" | "memory" | "ephemeral-storage") {
            usage.insert(format!("limits.{name}"), amount);
        }
    }
    usage
}

pub(super) fn is_in_scope(quota: &Value, kind: Kind, object: &Value) -> bool {
    let plain = quota["spec"]["scopes"].items().iter().map(|scope| (scope.text(), &Value::Null));
    let selected = quota["spec"]["scopeSelector"]["matchExpressions"].items().iter();
    let spec = &object["spec"];
    plain.chain(selected.map(|it| (it["scopeName"].text(), it))).all(|(scope, expression)| match (kind, scope) {
        (Kind::POD, "Terminating") => !spec["activeDeadlineSeconds"].is_null(),
        (Kind::POD, "NotTerminating") => spec["activeDeadlineSeconds"].is_null(),
        (Kind::POD, "BestEffort") => object["status"]["qosClass"] == "BestEffort",
        (Kind::POD, "NotBestEffort") => object["status"]["qosClass"] != "BestEffort",
        (Kind::POD, "PriorityClass") => is_of_class(expression, &spec["priorityClassName"]),
        (Kind::POD, "CrossNamespacePodAffinity") => looks_across_namespaces(&spec["affinity"]),
        (Kind::CLAIM, "VolumeAttributesClass") => is_of_class(expression, &spec["volumeAttributesClassName"]),
        _ => false,
    })
}

fn is_of_class(expression: &Value, class: &Value) -> bool {
    let mut expression = expression.clone();
    expression["key"] = "class".into();
    expression.set_default("operator", "Exists");
    Requirement::parse(&expression).is_some_and(|requirement| requirement.allows(class.as_str()))
}

fn looks_across_namespaces(affinity: &Value) -> bool {
    let lists = ["podAffinity", "podAntiAffinity"].into_iter().flat_map(|key| affinity[key].entries());
    let mut terms = lists.flat_map(|(_, terms)| terms.items()).map(|term| term.get("podAffinityTerm").unwrap_or(term));
    terms.any(|term| !term["namespaces"].items().is_empty() || !term["namespaceSelector"].is_null())
}
