//! The provider's resource types, and the kind that each one makes.

use std::sync::OnceLock;

use skeg_diagnostic::{Finding, closest};
use skeg_model::schema::Resource;
use skeg_terraform::Value;

use super::shape::Shape;

const PREFIX: &str = "kubernetes_";
const ADMISSION: &str = "admissionregistration.k8s.io/v1";
const NETWORKING: &str = "networking.k8s.io/v1";
const RBAC: &str = "rbac.authorization.k8s.io/v1";
const STORAGE: &str = "storage.k8s.io/v1";

static TYPES: [Typed; 36] = [
    typed(&["api_service_v1", "api_service"], "apiregistration.k8s.io/v1", "APIService"),
    typed(&["cluster_role_binding_v1", "cluster_role_binding"], RBAC, "ClusterRoleBinding"),
    typed(&["cluster_role_v1", "cluster_role"], RBAC, "ClusterRole"),
    typed(&["config_map_v1", "config_map"], "v1", "ConfigMap"),
    typed(&["cron_job_v1"], "batch/v1", "CronJob"),
    typed(&["csi_driver_v1"], STORAGE, "CSIDriver"),
    typed(&["daemon_set_v1", "daemonset"], "apps/v1", "DaemonSet"),
    typed(&["deployment_v1", "deployment"], "apps/v1", "Deployment"),
    typed(&["endpoint_slice_v1"], "discovery.k8s.io/v1", "EndpointSlice"),
    typed(&["endpoints_v1", "endpoints"], "v1", "Endpoints"),
    typed(&["horizontal_pod_autoscaler_v1", "horizontal_pod_autoscaler"], "autoscaling/v1", "HorizontalPodAutoscaler"),
    typed(&["horizontal_pod_autoscaler_v2"], "autoscaling/v2", "HorizontalPodAutoscaler"),
    typed(&["ingress_class_v1", "ingress_class"], NETWORKING, "IngressClass"),
    typed(&["ingress_v1"], NETWORKING, "Ingress"),
    typed(&["job_v1", "job"], "batch/v1", "Job"),
    typed(&["limit_range_v1", "limit_range"], "v1", "LimitRange"),
    typed(
        &["mutating_webhook_configuration_v1", "mutating_webhook_configuration"],
        ADMISSION,
        "MutatingWebhookConfiguration",
    ),
    typed(&["namespace_v1", "namespace"], "v1", "Namespace"),
    typed(&["network_policy_v1", "network_policy"], NETWORKING, "NetworkPolicy"),
    typed(&["persistent_volume_claim_v1", "persistent_volume_claim"], "v1", "PersistentVolumeClaim"),
    typed(&["persistent_volume_v1", "persistent_volume"], "v1", "PersistentVolume"),
    typed(&["pod_disruption_budget_v1"], "policy/v1", "PodDisruptionBudget"),
    typed(&["pod_v1", "pod"], "v1", "Pod"),
    typed(&["priority_class_v1", "priority_class"], "scheduling.k8s.io/v1", "PriorityClass"),
    typed(&["replication_controller_v1", "replication_controller"], "v1", "ReplicationController"),
    typed(&["resource_quota_v1", "resource_quota"], "v1", "ResourceQuota"),
    typed(&["role_binding_v1", "role_binding"], RBAC, "RoleBinding"),
    typed(&["role_v1", "role"], RBAC, "Role"),
    typed(&["runtime_class_v1"], "node.k8s.io/v1", "RuntimeClass"),
    typed(&["secret_v1", "secret"], "v1", "Secret"),
    typed(&["service_account_v1", "service_account"], "v1", "ServiceAccount"),
    typed(&["service_v1", "service"], "v1", "Service"),
    typed(&["stateful_set_v1", "stateful_set"], "apps/v1", "StatefulSet"),
    typed(&["storage_class_v1", "storage_class"], STORAGE, "StorageClass"),
    typed(&["validating_admission_policy_v1"], ADMISSION, "ValidatingAdmissionPolicy"),
    typed(
        &["validating_webhook_configuration_v1", "validating_webhook_configuration"],
        ADMISSION,
        "ValidatingWebhookConfiguration",
    ),
];

/// Each with the API version that it writes, the release that removed that, and its successor.
const REMOVED: [(&str, &str, &str, &str); 5] = [
    ("cron_job", "batch/v1beta1", "1.25", "cron_job_v1"),
    ("csi_driver", "storage.k8s.io/v1beta1", "1.22", "csi_driver_v1"),
    ("ingress", "extensions/v1beta1", "1.22", "ingress_v1"),
    ("pod_disruption_budget", "policy/v1beta1", "1.25", "pod_disruption_budget_v1"),
    AUTOSCALER_BETA,
];
const AUTOSCALER_BETA: (&str, &str, &str, &str) =
    ("horizontal_pod_autoscaler_v2beta2", "autoscaling/v2beta2", "1.26", "horizontal_pod_autoscaler_v2");

/// These change objects that others own, or ask the server for a credential.
const LEFT_TO_TERRAFORM: [&str; 11] = [
    "annotations",
    "certificate_signing_request",
    "certificate_signing_request_v1",
    "config_map_v1_data",
    "default_service_account",
    "default_service_account_v1",
    "env",
    "labels",
    "node_taint",
    "secret_v1_data",
    "token_request_v1",
];

pub(in crate::terraform) struct Typed {
    /// Without their prefix.
    names: &'static [&'static str],
    api_version: &'static str,
    pub kind: &'static str,
    shape: OnceLock<Shape>,
}

impl Typed {
    pub(in crate::terraform) fn named(name: &str) -> Option<&'static Self> {
        let name = name.strip_prefix(PREFIX)?;
        TYPES.iter().find(|typed| typed.names.contains(&name))
    }

    pub(super) fn api_version(&self) -> &'static str {
        self.api_version
    }

    pub(super) fn shape(&'static self) -> &'static Shape {
        self.shape.get_or_init(|| {
            let (group, version) = self.api_version.split_once('/').unwrap_or(("", self.api_version));
            let resource = Resource::versions(group, self.kind).iter().find(|it| it.version == version);
            Shape::of_resource(resource.expect("each typed resource makes a built-in kind"))
        })
    }
}

/// What is wrong with a resource type that is not [`Typed`]. Nothing, if it is one to leave to Terraform.
pub(in crate::terraform) fn refusal(name: &str) -> Option<Finding> {
    let short = name.strip_prefix(PREFIX).filter(|short| !LEFT_TO_TERRAFORM.contains(short))?;
    if let Some(removal) = REMOVED.iter().find(|removal| removal.0 == short) {
        return Some(removed(&format!("`{name}`"), *removal));
    }
    let known = TYPES.iter().flat_map(|typed| typed.names).chain(&LEFT_TO_TERRAFORM).chain(&["manifest"]);
    let help = match closest(short, known.copied()) {
        Some(near) => format!("did you mean `{PREFIX}{near}`?"),
        None => "write the object as a `kubernetes_manifest`".to_owned(),
    };
    Some(Finding::error("terraform/unsupported", format!("skeg does not read `{name}`")).help(help))
}

/// The provider changes an autoscaler's API version when it has `metric` or `behavior` blocks.
pub(super) fn require_served(typed: &Typed, attributes: &Value) -> Result<(), Finding> {
    let spec = attributes.get("spec").filter(|_| typed.api_version == "autoscaling/v1");
    let first = |name| Some((name, spec?.items().first()?.get(name)?.items().first()?));
    match ["metric", "behavior"].into_iter().find_map(first) {
        Some((name, block)) => Err(removed(&format!("with `{name}`, this resource"), AUTOSCALER_BETA).at(block.span)),
        None => Ok(()),
    }
}

fn removed(subject: &str, (_, api_version, release, successor): (&str, &str, &str, &str)) -> Finding {
    let message = format!("{subject} writes {api_version}, which Kubernetes removed in {release}");
    Finding::error("terraform/unsupported", message).help(format!("use `{PREFIX}{successor}`"))
}

const fn typed(names: &'static [&'static str], api_version: &'static str, kind: &'static str) -> Typed {
    Typed { names, api_version, kind, shape: OnceLock::new() }
}
