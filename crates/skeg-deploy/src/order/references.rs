//! The objects that an object names.

use rustc_hash::FxHashMap;
use skeg_model::{FieldPath, Object, ObjectId, Str, Value, path};

use super::graph::{Edge, Graph};
use crate::{Resolved, Target};

const RBAC: &str = "rbac.authorization.k8s.io";

/// For each kind that a pod can name, the ways there from the pod's `spec`. `*` is every item of a list.
const FROM_POD: &[(&str, &str, &str)] = &[
    ("", "ServiceAccount", "serviceAccountName"),
    ("", "ServiceAccount", "serviceAccount"),
    ("", "Secret", "imagePullSecrets.*.name"),
    ("", "Secret", "volumes.*.secret.secretName"),
    ("", "Secret", "volumes.*.projected.sources.*.secret.name"),
    ("", "Secret", "volumes.*.csi.nodePublishSecretRef.name"),
    ("", "ConfigMap", "volumes.*.configMap.name"),
    ("", "ConfigMap", "volumes.*.projected.sources.*.configMap.name"),
    ("", "PersistentVolumeClaim", "volumes.*.persistentVolumeClaim.claimName"),
    ("storage.k8s.io", "StorageClass", "volumes.*.ephemeral.volumeClaimTemplate.spec.storageClassName"),
    ("scheduling.k8s.io", "PriorityClass", "priorityClassName"),
    ("node.k8s.io", "RuntimeClass", "runtimeClassName"),
];

const FROM_CONTAINER: &[(&str, &str, &str)] = &[
    ("", "ConfigMap", "env.*.valueFrom.configMapKeyRef.name"),
    ("", "ConfigMap", "envFrom.*.configMapRef.name"),
    ("", "Secret", "env.*.valueFrom.secretKeyRef.name"),
    ("", "Secret", "envFrom.*.secretRef.name"),
];

/// The same from an object's root, after the kind that refers.
const FROM_OBJECT: &[(&str, (&str, &str, &str))] = &[
    ("PersistentVolumeClaim", ("storage.k8s.io", "StorageClass", "spec.storageClassName")),
    ("PersistentVolumeClaim", ("", "PersistentVolume", "spec.volumeName")),
    ("StatefulSet", ("storage.k8s.io", "StorageClass", "spec.volumeClaimTemplates.*.spec.storageClassName")),
    ("StatefulSet", ("", "Service", "spec.serviceName")),
    ("Ingress", ("networking.k8s.io", "IngressClass", "spec.ingressClassName")),
    (
        "ValidatingAdmissionPolicyBinding",
        ("admissionregistration.k8s.io", "ValidatingAdmissionPolicy", "spec.policyName"),
    ),
];

const IN_NO_NAMESPACE: &[&str] = &[
    "StorageClass",
    "PriorityClass",
    "RuntimeClass",
    "PersistentVolume",
    "IngressClass",
    "ValidatingAdmissionPolicy",
    "ClusterRole",
];

/// What `target` needs to find in place.
pub(super) fn of(target: &Target) -> Vec<ObjectId> {
    let object = &target.object;
    let ways = FROM_OBJECT.iter().filter(|(kind, _)| *kind == object.kind()).map(|(_, way)| way);
    let named = follow(object, &path![], ways).into_iter().chain(pod_references(object));
    let mut ids: Vec<_> = named.map(|(id, _)| id).collect();
    if is_binding(object) {
        ids.push(id(RBAC, object["roleRef"]["kind"].text(), object.namespace(), object["roleRef"]["name"].text()));
    }
    // The token controller deletes such a Secret if the account is not there.
    if let Some(account) = object.annotation("kubernetes.io/service-account.name") {
        ids.push(id("", "ServiceAccount", object.namespace(), account));
    }
    ids
}

/// What the pods of `object` name, and where.
pub(crate) fn pod_references(object: &Object) -> Vec<(ObjectId, FieldPath)> {
    let Some(spec) = pod_spec_path(object) else { return Vec::new() };
    let mut found = follow(object, &spec, FROM_POD);
    for (container, _) in containers(object) {
        found.extend(follow(object, &container, FROM_CONTAINER));
    }
    found
}

pub(crate) fn pod_spec_path(object: &Object) -> Option<FieldPath> {
    Some(object.pod_template_path()?.child("spec"))
}

/// Each container of the pods of `object`, init containers included.
pub(crate) fn containers(object: &Object) -> Vec<(FieldPath, &Value)> {
    let Some(spec) = pod_spec_path(object) else { return Vec::new() };
    ["initContainers.*", "containers.*"].into_iter().flat_map(|way| walk(object, &spec, way)).collect()
}

/// Pods come after what is settled when they start: their account's rights, and their namespace's limits.
pub(super) fn rights(targets: &Resolved, graph: &mut Graph) -> Vec<Edge> {
    let mut gates: FxHashMap<(Str, Option<Str>), usize> = FxHashMap::default();
    let mut gate = |namespace: &str, account: Option<&str>| {
        *gates.entry((namespace.into(), account.map(Str::from))).or_insert_with(|| graph.add_node())
    };
    let mut edges = Vec::new();
    for (node, Target { object, .. }) in targets.iter().enumerate() {
        if let Some(spec) = pod_spec_path(object) {
            let named = ["serviceAccountName", "serviceAccount"].map(|key| object.at(&spec)[key].text());
            let account = named.into_iter().find(|name| !name.is_empty()).unwrap_or("default");
            edges.extend([Some(account), None].map(|account| (node, gate(object.namespace(), account))));
        } else if object.is("", "LimitRange") || object.is("", "ResourceQuota") {
            edges.push((gate(object.namespace(), None), node));
        } else if object.is("", "ServiceAccount") {
            edges.push((gate(object.namespace(), Some(object.name())), node));
        } else if is_binding(object) {
            for subject in object["subjects"].items().iter().filter(|subject| subject["kind"] == "ServiceAccount") {
                let namespace = subject["namespace"].as_str().unwrap_or(object.namespace());
                edges.push((gate(namespace, Some(subject["name"].text())), node));
            }
        }
    }
    edges
}

fn is_binding(object: &Object) -> bool {
    object.is(RBAC, "RoleBinding") || object.is(RBAC, "ClusterRoleBinding")
}

fn id(group: &str, kind: &str, namespace: &str, name: &str) -> ObjectId {
    ObjectId::new(group, kind, if IN_NO_NAMESPACE.contains(&kind) { "" } else { namespace }, name)
}

fn follow<'a>(
    object: &Object,
    start: &FieldPath,
    ways: impl IntoIterator<Item = &'a (&'a str, &'a str, &'a str)>,
) -> Vec<(ObjectId, FieldPath)> {
    let mut found = Vec::new();
    for (group, kind, way) in ways {
        let names = walk(object, start, way).into_iter();
        found.extend(names.map(|(field, name)| (id(group, kind, object.namespace(), name.text()), field)));
    }
    found
}

fn walk<'a>(root: &'a Value, start: &FieldPath, way: &str) -> Vec<(FieldPath, &'a Value)> {
    way.split('.').fold(vec![(start.clone(), root.at(start))], |places, step| {
        let mut next = Vec::new();
        for (field, value) in places {
            match step {
                "*" => next.extend(value.items().iter().enumerate().map(|(index, item)| (field.child(index), item))),
                key => next.extend(value.get(key).map(|entry| (field.child(key), entry))),
            }
        }
        next
    })
}
