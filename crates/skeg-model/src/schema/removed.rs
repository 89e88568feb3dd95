//! API versions that Kubernetes once served.

use super::{RESOURCES, Resource};
use crate::Object;

/// The version, the release that removed it, and its kinds.
const REMOVALS: &[(&str, &str, &[&str])] = &[
    ("extensions/v1beta1", "1.16", &["DaemonSet", "Deployment", "NetworkPolicy", "PodSecurityPolicy", "ReplicaSet"]),
    ("apps/v1beta1", "1.16", &["ControllerRevision", "Deployment", "StatefulSet"]),
    ("apps/v1beta2", "1.16", &["ControllerRevision", "DaemonSet", "Deployment", "ReplicaSet", "StatefulSet"]),
    ("batch/v2alpha1", "1.21", &["CronJob"]),
    (
        "admissionregistration.k8s.io/v1beta1",
        "1.22",
        &["MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"],
    ),
    ("apiextensions.k8s.io/v1beta1", "1.22", &["CustomResourceDefinition"]),
    ("apiregistration.k8s.io/v1beta1", "1.22", &["APIService"]),
    ("authentication.k8s.io/v1beta1", "1.22", &["TokenReview"]),
    (
        "authorization.k8s.io/v1beta1",
        "1.22",
        &["LocalSubjectAccessReview", "SelfSubjectAccessReview", "SelfSubjectRulesReview", "SubjectAccessReview"],
    ),
    ("certificates.k8s.io/v1beta1", "1.22", &["CertificateSigningRequest"]),
    ("coordination.k8s.io/v1beta1", "1.22", &["Lease"]),
    ("extensions/v1beta1", "1.22", &["Ingress"]),
    ("networking.k8s.io/v1beta1", "1.22", &["Ingress", "IngressClass"]),
    ("rbac.authorization.k8s.io/v1beta1", "1.22", &["ClusterRole", "ClusterRoleBinding", "Role", "RoleBinding"]),
    ("scheduling.k8s.io/v1beta1", "1.22", &["PriorityClass"]),
    ("storage.k8s.io/v1beta1", "1.22", &["CSIDriver", "CSINode", "StorageClass", "VolumeAttachment"]),
    ("autoscaling/v2beta1", "1.25", &["HorizontalPodAutoscaler"]),
    ("batch/v1beta1", "1.25", &["CronJob"]),
    ("discovery.k8s.io/v1beta1", "1.25", &["EndpointSlice"]),
    ("events.k8s.io/v1beta1", "1.25", &["Event"]),
    ("node.k8s.io/v1beta1", "1.25", &["RuntimeClass"]),
    ("policy/v1beta1", "1.25", &["PodDisruptionBudget", "PodSecurityPolicy"]),
    ("autoscaling/v2beta2", "1.26", &["HorizontalPodAutoscaler"]),
    ("flowcontrol.apiserver.k8s.io/v1beta1", "1.26", &["FlowSchema", "PriorityLevelConfiguration"]),
    ("storage.k8s.io/v1beta1", "1.27", &["CSIStorageCapacity"]),
    ("flowcontrol.apiserver.k8s.io/v1beta2", "1.29", &["FlowSchema", "PriorityLevelConfiguration"]),
    ("flowcontrol.apiserver.k8s.io/v1beta3", "1.32", &["FlowSchema", "PriorityLevelConfiguration"]),
];

pub struct Removed {
    /// The first release without it.
    pub release: &'static str,
    /// `None` if the kind itself is gone.
    pub replacement: Option<&'static Resource>,
}

impl Removed {
    pub fn of(object: &Object) -> Option<Self> {
        let (kind, api_version) = (object.kind(), object.api_version());
        let (_, release, _) =
            REMOVALS.iter().find(|(removed, _, kinds)| *removed == api_version && kinds.contains(&kind))?;
        // The kinds of `extensions` moved to other groups.
        let replacement = Resource::versions(object.group(), kind).last();
        Some(Self { release, replacement: replacement.or_else(|| RESOURCES.iter().find(|it| it.kind == kind)) })
    }
}
