//! Objects that make the API server call a Service: admission webhooks and aggregated APIs.

use skeg_model::{Object, ObjectId, Value};

use super::graph::Edge;
use crate::{Resolved, Target};

/// Each comes after its Service and the workloads behind it.
///
/// Not so a configuration that the backend itself must find, to write its certificate into: one with no `caBundle`.
/// That one comes only after the Service, and what it intercepts is retried until it answers.
pub(super) fn backends(targets: &Resolved) -> Vec<Edge> {
    let mut edges = Vec::new();
    for (node, Target { object, .. }) in targets.iter().enumerate() {
        let mut clients: Vec<_> = webhooks(object).iter().map(|webhook| &webhook["clientConfig"]).collect();
        if object.is("apiregistration.k8s.io", "APIService") {
            clients.push(&object["spec"]);
        }
        for client in clients {
            let [namespace, name] = ["namespace", "name"].map(|key| client["service"][key].text());
            let Some(service) = targets.position(&ObjectId::new("", "Service", namespace, name)) else { continue };
            edges.push((node, service));
            if !client["caBundle"].text().is_empty() || client["insecureSkipTLSVerify"].is_true() {
                let behind =
                    (0..targets.len()).filter(|&other| selects(&targets[service].object, &targets[other].object));
                edges.extend(behind.map(|workload| (node, workload)));
            }
        }
    }
    edges
}

/// What a webhook intercepts comes after it, unless the webhook's own backend may need it.
pub(super) fn intercepted(targets: &Resolved) -> Vec<Edge> {
    let mut edges = Vec::new();
    for (node, Target { object, .. }) in targets.iter().enumerate() {
        for webhook in webhooks(object) {
            let home = &webhook["clientConfig"]["service"]["namespace"];
            let is_caught = |target: &Target| {
                // A backend can need more than it names, such as a Job that makes its certificate.
                let may_be_backend = !target.is_defined_here
                    && (target.id.namespace.is_empty() || *home == target.id.namespace.as_str());
                !may_be_backend && webhook["rules"].items().iter().any(|rule| matches(rule, target))
            };
            edges.extend((0..targets.len()).filter(|&other| is_caught(&targets[other])).map(|other| (other, node)));
        }
    }
    edges
}

fn webhooks(object: &Object) -> &[Value] {
    if object.group() == "admissionregistration.k8s.io" { object["webhooks"].items() } else { &[] }
}

fn selects(service: &Object, workload: &Object) -> bool {
    let selector = service["spec"]["selector"].entries();
    let is_selected = |template| {
        let labels = &workload.at(&template)["metadata"]["labels"];
        !selector.is_empty() && selector.iter().all(|(key, value)| labels[key.as_str()] == *value)
    };
    service.namespace() == workload.namespace() && workload.pod_template_path().is_some_and(is_selected)
}

fn matches(rule: &Value, target: &Target) -> bool {
    let lists =
        |key: &str, wanted: &str| rule[key].items().iter().any(|item| ["*", "*/*", wanted].contains(&item.text()));
    let covers = |group, plural| lists("apiGroups", group) && lists("resources", plural);
    let resource = &target.scope.resource;
    (lists("operations", "CREATE") || lists("operations", "UPDATE"))
        && (covers(&resource.group, &resource.plural) || (target.makes_pods() && covers("", "pods")))
}
