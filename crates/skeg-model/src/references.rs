//! The objects that an object names.

use crate::schema::Resource;
use crate::{FieldPath, Located, Object, ObjectId, Value};

pub const RBAC_GROUP: &str = "rbac.authorization.k8s.io";

/// One place where an object names another.
#[derive(Clone, Debug)]
pub struct Reference<'a> {
    /// In the namespace of the object that refers, if its kind has one.
    pub target: ObjectId,
    /// Where the name is.
    pub field: FieldPath,
    /// The keys that a ConfigMap or a Secret must have.
    pub keys: Vec<Located<'a>>,
    /// The pod starts without it.
    pub is_optional: bool,
}

/// A group and a kind, the way to what holds such an object's name, and the name's key there.
type Way = ((&'static str, &'static str), &'static str, &'static str);

const ACCOUNT: (&str, &str) = ("", "ServiceAccount");
const CONFIG_MAP: (&str, &str) = ("", "ConfigMap");
const SECRET: (&str, &str) = ("", "Secret");
const STORAGE_CLASS: (&str, &str) = ("storage.k8s.io", "StorageClass");

const FROM_POD: &[Way] = &[
    (SECRET, "spec.imagePullSecrets.*", "name"),
    (SECRET, "spec.volumes.*.secret", "secretName"),
    (SECRET, "spec.volumes.*.projected.sources.*.secret", "name"),
    (SECRET, "spec.volumes.*.csi.nodePublishSecretRef", "name"),
    (CONFIG_MAP, "spec.volumes.*.configMap", "name"),
    (CONFIG_MAP, "spec.volumes.*.projected.sources.*.configMap", "name"),
    (("", "PersistentVolumeClaim"), "spec.volumes.*.persistentVolumeClaim", "claimName"),
    (STORAGE_CLASS, "spec.volumes.*.ephemeral.volumeClaimTemplate.spec", "storageClassName"),
    (("scheduling.k8s.io", "PriorityClass"), "spec", "priorityClassName"),
    (("node.k8s.io", "RuntimeClass"), "spec", "runtimeClassName"),
];

const FROM_CONTAINER: &[Way] = &[
    (CONFIG_MAP, "env.*.valueFrom.configMapKeyRef", "name"),
    (CONFIG_MAP, "envFrom.*.configMapRef", "name"),
    (SECRET, "env.*.valueFrom.secretKeyRef", "name"),
    (SECRET, "envFrom.*.secretRef", "name"),
];

/// Everything that `object` names, through its pods too.
pub fn of(object: &Object) -> Vec<Reference<'_>> {
    let ways: &[Way] = match (object.group(), object.kind()) {
        ("", "PersistentVolumeClaim") => {
            &[(STORAGE_CLASS, "spec", "storageClassName"), (("", "PersistentVolume"), "spec", "volumeName")]
        }
        ("apps", "StatefulSet") => &[
            (STORAGE_CLASS, "spec.volumeClaimTemplates.*.spec", "storageClassName"),
            (("", "Service"), "spec", "serviceName"),
        ],
        ("networking.k8s.io", "Ingress") => &[(("networking.k8s.io", "IngressClass"), "spec", "ingressClassName")],
        ("admissionregistration.k8s.io", "ValidatingAdmissionPolicyBinding") => {
            &[(("admissionregistration.k8s.io", "ValidatingAdmissionPolicy"), "spec", "policyName")]
        }
        (RBAC_GROUP, "RoleBinding" | "ClusterRoleBinding") => match object["roleRef"]["kind"].text() {
            "Role" => &[((RBAC_GROUP, "Role"), "roleRef", "name")],
            "ClusterRole" => &[((RBAC_GROUP, "ClusterRole"), "roleRef", "name")],
            _ => &[],
        },
        // The token controller deletes such a Secret if the account is not there.
        SECRET => &[(ACCOUNT, "metadata.annotations", "kubernetes.io/service-account.name")],
        _ => &[],
    };
    let mut found = of_pods(object);
    follow(object, &Located::root(object), ways, &mut found);
    found
}

/// What the pods of `object` name.
pub fn of_pods(object: &Object) -> Vec<Reference<'_>> {
    let mut found = Vec::new();
    let Some(pod) = Located::pod(object) else { return found };
    follow(object, &pod, &[(ACCOUNT, "spec", account_key(&pod["spec"]))], &mut found);
    follow(object, &pod, FROM_POD, &mut found);
    for container in pod.containers() {
        follow(object, &container, FROM_CONTAINER, &mut found);
    }
    found
}

/// The service account that a pod with this `spec` runs as.
pub fn service_account(spec: &Value) -> &str {
    spec[account_key(spec)].as_str().filter(|name| !name.is_empty()).unwrap_or("default")
}

/// The older field counts only where the newer is unset.
fn account_key(spec: &Value) -> &'static str {
    if spec["serviceAccountName"].text().is_empty() { "serviceAccount" } else { "serviceAccountName" }
}

fn follow<'a>(object: &Object, start: &Located<'a>, ways: &[Way], found: &mut Vec<Reference<'a>>) {
    for &((group, kind), way, key) in ways {
        for holder in start.all(way).into_iter().filter(|holder| !holder[key].text().is_empty()) {
            let is_namespaced = Resource::versions(group, kind).iter().any(|resource| resource.namespaced);
            let namespace = if is_namespaced { object.namespace() } else { "" };
            found.push(Reference {
                target: ObjectId::new(group, kind, namespace, holder[key].text()),
                field: holder.path.child(key),
                keys: [holder.all("key"), holder.all("items.*.key")].concat(),
                is_optional: holder["optional"].is_true() || way == "spec.imagePullSecrets.*",
            });
        }
    }
}
