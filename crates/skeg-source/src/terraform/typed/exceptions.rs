//! Where the provider departs from the API's schemas.
//!
//! A field's path is the names of the structs that lead to it, and then its own: `Pod.PodSpec.Container.image`. An entry
//! is for each path that ends with it, and the first that fits counts.

use skeg_model::schema::{ListKind, Type};

/// Names that are not the field's in snake case.
pub(super) const NAMES: &[(&str, &str)] = &[
    ("AzureDiskVolumeSource.diskURI", "data_disk_uri"),
    ("cephfs", "ceph_fs"),
    ("CronJobSpec.timeZone", "timezone"),
    ("DaemonSetSpec.updateStrategy", "strategy"),
    ("Endpoint.conditions", "condition"),
    ("GlusterfsPersistentVolumeSource.endpoints", "endpoints_name"),
    ("GlusterfsVolumeSource.endpoints", "endpoints_name"),
    ("RBDPersistentVolumeSource.image", "rbd_image"),
    ("RBDPersistentVolumeSource.monitors", "ceph_monitors"),
    ("RBDPersistentVolumeSource.pool", "rbd_pool"),
    ("RBDPersistentVolumeSource.user", "rados_user"),
    ("RBDVolumeSource.image", "rbd_image"),
    ("RBDVolumeSource.monitors", "ceph_monitors"),
    ("RBDVolumeSource.pool", "rbd_pool"),
    ("RBDVolumeSource.user", "rados_user"),
    ("runAsUserName", "run_as_username"),
    ("Secret.data", "binary_data"),
    ("Secret.stringData", "data"),
    ("StorageClass.provisioner", "storage_provisioner"),
    ("targetWWNs", "target_ww_ns"),
];

/// Lists whose blocks are not named in the singular.
#[rustfmt::skip]
pub(super) const PLURAL: &[&str] = &[
    "allowedTopologies", "clusterRoleSelectors", "egress", "hostAliases", "ingress", "items", "matchFields",
    "matchLabelExpressions", "sources", "tls", "LabelSelector.matchExpressions", "NetworkPolicyEgressRule.ports",
    "NetworkPolicyIngressRule.ports", "NodeSelectorTerm.matchExpressions", "PodSpec.imagePullSecrets",
];

/// Structs that have a block around the fields that the API inlines in them.
pub(super) const WRAPPERS: &[(&str, &str)] = &[("PersistentVolumeSpec", "persistent_volume_source")];

/// The one kind that is written as objects, and not as blocks.
pub(super) const IN_OBJECTS: &str = "ValidatingAdmissionPolicy.";

/// Arguments that are no field, and what each is an alias of, if anything.
pub(super) const EXTRAS: &[(&str, Type, Option<&str>)] = &[
    ("AzureFileVolumeSource.secret_namespace", Type::String, None),
    ("CephFSVolumeSource.LocalObjectReference.namespace", Type::String, None),
    ("DaemonSet.wait_for_rollout", Type::Bool, None),
    ("Deployment.wait_for_rollout", Type::Bool, None),
    ("FlexVolumeSource.LocalObjectReference.namespace", Type::String, None),
    ("HorizontalPodAutoscalerSpec.target_cpu_utilization_percentage", Type::Int32, None),
    ("Ingress.wait_for_load_balancer", Type::Bool, None),
    ("Job.wait_for_completion", Type::Bool, None),
    ("Namespace.wait_for_default_service_account", Type::Bool, None),
    ("PersistentVolumeClaim.wait_until_bound", Type::Bool, None),
    ("Pod.target_state", Type::List(&Type::String, ListKind::Atomic), None),
    ("RBDVolumeSource.LocalObjectReference.namespace", Type::String, None),
    ("Secret.binary_data_wo", STRINGS, Some("data")),
    ("Secret.binary_data_wo_revision", Type::Int64, None),
    ("Secret.data_wo", STRINGS, Some("stringData")),
    ("Secret.data_wo_revision", Type::Int64, None),
    ("Secret.wait_for_service_account_token", Type::Bool, None),
    ("Service.wait_for_load_balancer", Type::Bool, None),
    ("ServiceAccount.default_secret_name", Type::String, None),
    ("StatefulSet.wait_for_rollout", Type::Bool, None),
];
const STRINGS: Type = Type::Map { values: &Type::String, atomic: false };

/// A group, a kind, and the way to a field in its newest version.
pub(super) type FieldOfKind = (&'static str, &'static str, &'static [&'static str]);

/// Blocks that are no field, each with the field whose arguments it has.
pub(super) const BORROWED: &[(&str, FieldOfKind)] = &[
    ("HorizontalPodAutoscalerSpec.behavior", ("autoscaling", "HorizontalPodAutoscaler", &["spec", "behavior"])),
    ("HorizontalPodAutoscalerSpec.metric", ("autoscaling", "HorizontalPodAutoscaler", &["spec", "metrics"])),
    ("Volume.local", ("", "PersistentVolume", &["spec", "local"])),
];

/// Numbers that are strings to Terraform.
#[rustfmt::skip]
pub(super) const NUMERALS: &[&str] = &[
    "fsGroup", "runAsGroup", "runAsUser", "tolerationSeconds", "ttlSecondsAfterFinished", "DeploymentSpec.replicas",
    "EndpointSlice.EndpointPort.port", "StatefulSetSpec.replicas",
];

/// Numbers that are written in octal.
pub(super) const MODES: &[&str] = &["defaultMode", "DownwardAPIVolumeFile.mode", "KeyToPath.mode"];

/// Lists that are sets, and what follows an element when it is hashed.
#[rustfmt::skip]
pub(super) const SETS: &[(&str, &str)] = &[
    ("accessModes", ""), ("monitors", ""), ("mountOptions", ""), ("targetWWNs", ""), ("PodAffinityTerm.namespaces", ""),
    ("LabelSelectorRequirement.values", ""), ("NodeSelectorRequirement.values", ""), ("ResourceQuotaSpec.scopes", ""),
    ("Role.PolicyRule.apiGroups", ""), ("Role.PolicyRule.resourceNames", ""), ("Role.PolicyRule.resources", ""),
    ("Role.PolicyRule.verbs", ""),
    ("externalIPs", ";"), ("loadBalancerSourceRanges", ";"), ("supplementalGroups", ";"),
    ("ScopedResourceSelectorRequirement.values", ";"), ("TopologySelectorLabelRequirement.values", ";"),
    ("TopologySpreadConstraint.matchLabelKeys", ";"),
];

/// Only the server knows these, and they cannot be set.
pub(super) const READ_ONLY: &[&str] =
    &["Ingress.status", "ObjectMeta.generation", "ObjectMeta.resourceVersion", "ObjectMeta.uid", "Service.status"];

/// The fields of `metadata` that can be set.
pub(super) const METADATA: &[&str] = &["annotations", "generateName", "labels", "name", "namespace"];

/// Only the server knows these when they are not set.
#[rustfmt::skip]
pub(super) const COMPUTED: &[&str] = &[
    "AzureDiskVolumeSource.kind", "ClientIPConfig.timeoutSeconds", "ClusterRole.rules", "Container.imagePullPolicy",
    "Container.terminationMessagePolicy", "DaemonSetSpec.updateStrategy", "DeploymentSpec.replicas",
    "DeploymentSpec.strategy", "DaemonSetUpdateStrategy.rollingUpdate", "DeploymentStrategy.rollingUpdate",
    "HorizontalPodAutoscalerSpec.metrics", "IngressClassParametersReference.scope", "IngressSpec.ingressClassName",
    "Job.JobSpec.completionMode", "Job.JobSpec.selector", "keyring", "LimitRangeItem.defaultRequest",
    "PersistentVolumeClaim.PersistentVolumeClaimSpec.storageClassName", "PersistentVolumeClaimSpec.volumeMode",
    "PersistentVolumeClaim.PersistentVolumeClaimSpec.volumeName", "PersistentVolumeSpec.claimRef",
    "Pod.PodSpec.nodeName", "Pod.PodSpec.serviceAccountName", "PodSpec.schedulerName", "ServicePort.nodePort",
    "ServicePort.targetPort", "ServiceSpec.clusterIP", "ServiceSpec.clusterIPs", "ServiceSpec.externalTrafficPolicy",
    "ServiceSpec.healthCheckNodePort", "ServiceSpec.internalTrafficPolicy", "ServiceSpec.ipFamilies",
    "ServiceSpec.ipFamilyPolicy", "ServiceSpec.sessionAffinityConfig",
    "StatefulSetSpec.persistentVolumeClaimRetentionPolicy", "StatefulSetSpec.podManagementPolicy",
    "StatefulSetSpec.replicas", "Subject.apiGroup", "targetCPUUtilizationPercentage",
];

pub(super) fn is_in(table: &[&str], path: &str) -> bool {
    table.iter().any(|entry| fits(entry, path))
}

pub(super) fn find<T: Copy>(table: &[(&str, T)], path: &str) -> Option<T> {
    table.iter().find(|(entry, _)| fits(entry, path)).map(|&(_, found)| found)
}

pub(super) fn fits(entry: &str, path: &str) -> bool {
    path.strip_suffix(entry).is_some_and(|before| before.is_empty() || before.ends_with('.'))
}
