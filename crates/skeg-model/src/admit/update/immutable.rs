//! The fields that an update may not change.

use crate::admit::Cause;
use crate::admit::cursor::Cursor;
use crate::{Object, Quantity, Value};

const HELP: &str = "delete the object and create it again, or give the new one another name";

/// By group and kind.
const IMMUTABLE: &[(&str, &str, &[&str])] = &[
    ("", "PersistentVolume", &["spec.volumeMode", "spec.hostPath", "spec.local", "spec.nfs", "spec.csi.driver"]),
    ("", "PersistentVolume", &["spec.csi.volumeHandle", "spec.csi.volumeAttributes", "spec.csi.fsType"]),
    ("", "ResourceQuota", &["spec.scopes"]),
    ("", "Secret", &["type"]),
    ("apiextensions.k8s.io", "CustomResourceDefinition", &["spec.group", "spec.names.plural"]),
    ("apiextensions.k8s.io", "CustomResourceDefinition", &["spec.scope", "spec.names.kind"]),
    ("apps", "ControllerRevision", &["data"]),
    ("apps", "DaemonSet", &["spec.selector"]),
    ("apps", "Deployment", &["spec.selector"]),
    ("apps", "ReplicaSet", &["spec.selector"]),
    ("batch", "Job", &["spec.selector", "spec.completionMode", "spec.podFailurePolicy", "spec.successPolicy"]),
    ("batch", "Job", &["spec.backoffLimitPerIndex", "spec.managedBy"]),
    ("discovery.k8s.io", "EndpointSlice", &["addressType"]),
    ("networking.k8s.io", "IngressClass", &["spec.controller"]),
    ("node.k8s.io", "RuntimeClass", &["handler"]),
    ("rbac.authorization.k8s.io", "ClusterRoleBinding", &["roleRef"]),
    ("rbac.authorization.k8s.io", "RoleBinding", &["roleRef"]),
    ("resource.k8s.io", "ResourceClaim", &["spec"]),
    ("resource.k8s.io", "ResourceClaimTemplate", &["spec"]),
    ("scheduling.k8s.io", "PriorityClass", &["value", "preemptionPolicy"]),
    ("storage.k8s.io", "CSIDriver", &["spec.attachRequired", "spec.volumeLifecycleModes"]),
    ("storage.k8s.io", "StorageClass", &["provisioner", "parameters", "reclaimPolicy", "volumeBindingMode"]),
    ("storage.k8s.io", "VolumeAttachment", &["spec"]),
    ("storage.k8s.io", "VolumeAttributesClass", &["driverName", "parameters"]),
];

/// Immutable once they have a value.
const SET_ONCE: &[(&str, &[&str])] = &[
    ("Node", &["spec.podCIDR", "spec.providerID"]),
    ("PersistentVolume", &["spec.nodeAffinity"]),
    ("PersistentVolumeClaim", &["spec.volumeName", "spec.storageClassName"]),
];

/// One place in both versions of an object.
#[derive(Clone, Copy)]
struct Pair<'a> {
    old: &'a Value,
    new: Cursor<'a>,
}

pub(super) fn check<'a>(old: &'a Object, new: Cursor<'a>) {
    let root = Pair { old, new };
    for (_, _, paths) in IMMUTABLE.iter().filter(|(group, kind, _)| old.is(group, kind)) {
        paths.iter().for_each(|path| root.at(path).keep());
    }
    for (_, paths) in SET_ONCE.iter().filter(|(kind, _)| old.is("", kind)) {
        paths.iter().map(|path| root.at(path)).filter(|field| !field.old.is_null()).for_each(Pair::keep);
    }
    let spec = root.at("spec");
    match (old.group(), old.kind()) {
        ("", "ConfigMap" | "Secret") if old["immutable"].is_true() => {
            for field in ["immutable", "data", "binaryData"] {
                root.at(field).keep_because("field is immutable when `immutable` is set");
            }
        }
        ("", "PersistentVolumeClaim") => claim(spec, &old["status"]),
        ("", "Pod") => pod(spec),
        ("", "Service") => service(spec),
        ("apiextensions.k8s.io", "CustomResourceDefinition") => stored_versions(new),
        ("apps", "StatefulSet") => stateful_set(spec),
        ("batch", "Job") => job(spec, &old["status"]),
        _ => {}
    }
}

fn stored_versions(definition: Cursor<'_>) {
    let is_listed = |name: &Value| definition["spec"]["versions"].items().iter().any(|it| it["name"] == *name);
    for stored in definition.get("status").get("storedVersions").items().filter(|it| !is_listed(it)) {
        let message = format!("{} is missing from spec.versions, and objects may be stored in it", stored.text());
        let help =
            "keep the version until each object has been written again, then take it out of status.storedVersions";
        stored.report(Cause::Invalid, message).help(help);
    }
}

fn stateful_set(spec: Pair<'_>) {
    let why = "updates to statefulset spec for fields other than 'replicas', 'ordinals', 'template', \
        'updateStrategy', 'revisionHistoryLimit', 'persistentVolumeClaimRetentionPolicy' and 'minReadySeconds' \
        are forbidden";
    for field in ["selector", "serviceName", "podManagementPolicy", "volumeClaimTemplates"] {
        spec.at(field).keep_because(why);
    }
}

fn job(spec: Pair<'_>, status: &Value) {
    // An indexed Job can be resized, with both numbers together.
    if spec.old["completionMode"] != "Indexed" || spec.new["completions"] != spec.new["parallelism"] {
        spec.at("completions").keep();
    }
    let template = spec.at("template");
    if spec.old["suspend"].is_true() && status["startTime"].is_null() {
        let placement = ["affinity", "nodeSelector", "schedulingGates", "tolerations"];
        template.at("spec").others(&placement).for_each(Pair::keep);
    } else {
        template.keep();
    }
}

fn claim(spec: Pair<'_>, status: &Value) {
    let why =
        "spec is immutable after creation except resources.requests and volumeAttributesClassName for bound claims";
    let is_bound = status["phase"] == "Bound";
    let mutable = ["volumeName", "storageClassName", "resources", "volumeAttributesClassName"];
    spec.others(&mutable[..if is_bound { 4 } else { 2 }]).for_each(|field| field.keep_because(why));
    if is_bound {
        spec.at("resources.limits").keep_because(why);
        // A request to grow can be taken back, as long as it stays above what the volume has.
        let storage = spec.at("resources.requests.storage");
        let asked = Quantity::of(&storage.new);
        if asked < Quantity::of(storage.old) && asked <= Quantity::of(&status["capacity"]["storage"]) {
            storage.new.report(Cause::Forbidden, "field can not be less than status.capacity: a volume never shrinks");
        }
    }
}

fn service(spec: Pair<'_>) {
    if spec.old["type"] != "ExternalName" && spec.new["type"] != "ExternalName" {
        Some(spec.at("clusterIP"))
            .filter(|it| !it.old.is_null())
            .inspect(|it| it.keep_because("may not change once set"));
    }
    if spec.old["type"] == "LoadBalancer" && spec.new["type"] == "LoadBalancer" {
        spec.at("loadBalancerClass").keep_because("may not change once set");
    }
}

fn pod(spec: Pair<'_>) {
    let why = "pod updates may not change fields other than images, `activeDeadlineSeconds`, `tolerations` (only \
        additions) and `schedulingGates` (only removals)";
    let mut mutable = vec!["activeDeadlineSeconds", "containers", "initContainers", "schedulingGates", "tolerations"];
    if !spec.old["schedulingGates"].is_null() {
        mutable.extend(["affinity", "nodeSelector"]);
    }
    spec.others(&mutable).for_each(|field| field.keep_because(why));
    for list in [spec.at("containers"), spec.at("initContainers")] {
        if list.old.items().len() == list.new.items().count() {
            let containers = list.old.items().iter().zip(list.new.items()).map(|(old, new)| Pair { old, new });
            containers.flat_map(|container| container.others(&["image"])).for_each(|field| field.keep_because(why));
        } else {
            list.keep_because("pod updates may not add or remove containers");
        }
    }
    let identity = |it: &'_ Value| ["key", "operator", "value", "effect"].map(|field| it[field].clone());
    let (tolerations, gates) = (spec.at("tolerations"), spec.at("schedulingGates"));
    if !tolerations.old.items().iter().all(|old| tolerations.new.items().any(|new| identity(&new) == identity(old))) {
        tolerations.keep_because(why);
    }
    if !gates.new.items().all(|gate| gates.old.items().contains(&gate)) {
        gates.keep_because(why);
    }
    let deadline = spec.at("activeDeadlineSeconds");
    if deadline.old.as_int().is_some_and(|old| deadline.new.as_int().is_none_or(|new| new > old)) {
        deadline.keep_because("must be less than or equal to previous value");
    }
}

impl<'a> Pair<'a> {
    fn at(self, path: &'a str) -> Self {
        path.split('.').fold(self, |pair, key| Self { old: &pair.old[key], new: pair.new.get(key) })
    }

    /// The fields of either version, but for these.
    fn others(self, except: &[&str]) -> impl Iterator<Item = Self> {
        let added = self.new.value().entries().iter().filter(move |(key, _)| self.old.get(key).is_none());
        let keys = self.old.entries().iter().chain(added).map(|(key, _)| key.as_str());
        keys.filter(move |key| !except.contains(key)).map(move |key| self.at(key))
    }

    fn keep(self) {
        self.refuse_change(Cause::Invalid, "field is immutable");
    }

    fn keep_because(self, why: &str) {
        self.refuse_change(Cause::Forbidden, why);
    }

    fn refuse_change(self, cause: Cause, why: &str) {
        if !is_same(self.old, &self.new) {
            self.new.report(cause, why).help(HELP);
        }
    }
}

/// To the server, an empty list or map is the same as none.
fn is_same(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Map(_) | Value::Null, Value::Map(_) | Value::Null) => {
            old.entries().iter().all(|(key, value)| is_same(value, &new[key.as_str()]))
                && new.entries().iter().all(|(key, value)| old.get(key).is_some() || is_same(&Value::Null, value))
        }
        (Value::List(_) | Value::Null, Value::List(_) | Value::Null) => {
            old.items().len() == new.items().len() && old.items().iter().zip(new.items()).all(|(a, b)| is_same(a, b))
        }
        _ => old == new,
    }
}
