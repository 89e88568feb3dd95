// Generated from a Kubernetes API server by `cargo xtask schema`. Do not edit.

use super::Empty::{Drop, Fill, Keep};
use super::ListKind::{Atomic, Keyed, Set};
use super::{Field, Literal, Resource, Strategy, Struct, Subresource, Type, field, required};

pub const KUBERNETES_VERSION: &str = "1.34";

/// The named groups, in the order in which clients try them for a short name.
pub static GROUPS: &[&str] = &["apiregistration.k8s.io", "apps", "events.k8s.io", "authentication.k8s.io", "authorization.k8s.io", "autoscaling", "batch", "certificates.k8s.io", "networking.k8s.io", "policy", "rbac.authorization.k8s.io", "storage.k8s.io", "admissionregistration.k8s.io", "apiextensions.k8s.io", "scheduling.k8s.io", "coordination.k8s.io", "node.k8s.io", "discovery.k8s.io", "resource.k8s.io", "flowcontrol.apiserver.k8s.io"];

/// The kinds that are sent or answered without being resources.
pub static BODIES: &[&Struct] = &[&META_V1_DELETEOPTIONS, &META_V1_STATUS, &AUTHENTICATION_V1_TOKENREQUEST, &AUTOSCALING_V1_SCALE, &POLICY_V1_EVICTION, ];

/// Sorted by kind, group and version.
pub static RESOURCES: &[Resource] = &[
    Resource { group: "apiregistration.k8s.io", version: "v1", kind: "APIService", plural: "apiservices", namespaced: false, has_status: true, has_scale: false, root: &APIREGISTRATION_V1_APISERVICE,
        short_names: &[], categories: &["api-extensions"], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[
        Subresource { name: "status", group: "apiregistration.k8s.io", version: "v1", kind: "APIService", verbs: &["get", "patch", "update"] },] },
    Resource { group: "", version: "v1", kind: "Binding", plural: "bindings", namespaced: true, has_status: false, has_scale: false, root: &CORE_V1_BINDING,
        short_names: &[], categories: &[], verbs: &["create"], subresources: &[] },
    Resource { group: "storage.k8s.io", version: "v1", kind: "CSIDriver", plural: "csidrivers", namespaced: false, has_status: false, has_scale: false, root: &STORAGE_V1_CSIDRIVER,
        short_names: &[], categories: &[], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[] },
    Resource { group: "storage.k8s.io", version: "v1", kind: "CSINode", plural: "csinodes", namespaced: false, has_status: false, has_scale: false, root: &STORAGE_V1_CSINODE,
        short_names: &[], categories: &[], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[] },
    Resource { group: "storage.k8s.io", version: "v1", kind: "CSIStorageCapacity", plural: "csistoragecapacities", namespaced: true, has_status: false, has_scale: false, root: &STORAGE_V1_CSISTORAGECAPACITY,
        short_names: &[], categories: &[], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[] },
    Resource { group: "certificates.k8s.io", version: "v1", kind: "CertificateSigningRequest", plural: "certificatesigningrequests", namespaced: false, has_status: true, has_scale: false, root: &CERTIFICATES_V1_CERTIFICATESIGNINGREQUEST,
        short_names: &["csr"], categories: &[], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[
        Subresource { name: "approval", group: "certificates.k8s.io", version: "v1", kind: "CertificateSigningRequest", verbs: &["get", "patch", "update"] },
        Subresource { name: "status", group: "certificates.k8s.io", version: "v1", kind: "CertificateSigningRequest", verbs: &["get", "patch", "update"] },] },
    Resource { group: "rbac.authorization.k8s.io", version: "v1", kind: "ClusterRole", plural: "clusterroles", namespaced: false, has_status: false, has_scale: false, root: &RBAC_V1_CLUSTERROLE,
        short_names: &[], categories: &[], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[] },
    Resource { group: "rbac.authorization.k8s.io", version: "v1", kind: "ClusterRoleBinding", plural: "clusterrolebindings", namespaced: false, has_status: false, has_scale: false, root: &RBAC_V1_CLUSTERROLEBINDING,
        short_names: &[], categories: &[], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[] },
    Resource { group: "", version: "v1", kind: "ComponentStatus", plural: "componentstatuses", namespaced: false, has_status: false, has_scale: false, root: &CORE_V1_COMPONENTSTATUS,
        short_names: &["cs"], categories: &[], verbs: &["get", "list"], subresources: &[] },
    Resource { group: "", version: "v1", kind: "ConfigMap", plural: "configmaps", namespaced: true, has_status: false, has_scale: false, root: &CORE_V1_CONFIGMAP,
        short_names: &["cm"], categories: &[], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[] },
    Resource { group: "apps", version: "v1", kind: "ControllerRevision", plural: "controllerrevisions", namespaced: true, has_status: false, has_scale: false, root: &APPS_V1_CONTROLLERREVISION,
        short_names: &[], categories: &[], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[] },
    Resource { group: "batch", version: "v1", kind: "CronJob", plural: "cronjobs", namespaced: true, has_status: true, has_scale: false, root: &BATCH_V1_CRONJOB,
        short_names: &["cj"], categories: &["all"], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[
        Subresource { name: "status", group: "batch", version: "v1", kind: "CronJob", verbs: &["get", "patch", "update"] },] },
    Resource { group: "apiextensions.k8s.io", version: "v1", kind: "CustomResourceDefinition", plural: "customresourcedefinitions", namespaced: false, has_status: true, has_scale: false, root: &APIEXTENSIONS_V1_CUSTOMRESOURCEDEFINITION,
        short_names: &["crd", "crds"], categories: &["api-extensions"], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[
        Subresource { name: "status", group: "apiextensions.k8s.io", version: "v1", kind: "CustomResourceDefinition", verbs: &["get", "patch", "update"] },] },
    Resource { group: "apps", version: "v1", kind: "DaemonSet", plural: "daemonsets", namespaced: true, has_status: true, has_scale: false, root: &APPS_V1_DAEMONSET,
        short_names: &["ds"], categories: &["all"], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[
        Subresource { name: "status", group: "apps", version: "v1", kind: "DaemonSet", verbs: &["get", "patch", "update"] },] },
    Resource { group: "apps", version: "v1", kind: "Deployment", plural: "deployments", namespaced: true, has_status: true, has_scale: true, root: &APPS_V1_DEPLOYMENT,
        short_names: &["deploy"], categories: &["all"], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[
        Subresource { name: "scale", group: "autoscaling", version: "v1", kind: "Scale", verbs: &["get", "patch", "update"] },
        Subresource { name: "status", group: "apps", version: "v1", kind: "Deployment", verbs: &["get", "patch", "update"] },] },
    Resource { group: "resource.k8s.io", version: "v1", kind: "DeviceClass", plural: "deviceclasses", namespaced: false, has_status: false, has_scale: false, root: &RESOURCE_V1_DEVICECLASS,
        short_names: &[], categories: &[], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[] },
    Resource { group: "discovery.k8s.io", version: "v1", kind: "EndpointSlice", plural: "endpointslices", namespaced: true, has_status: false, has_scale: false, root: &DISCOVERY_V1_ENDPOINTSLICE,
        short_names: &[], categories: &[], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[] },
    Resource { group: "", version: "v1", kind: "Endpoints", plural: "endpoints", namespaced: true, has_status: false, has_scale: false, root: &CORE_V1_ENDPOINTS,
        short_names: &["ep"], categories: &[], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[] },
    Resource { group: "", version: "v1", kind: "Event", plural: "events", namespaced: true, has_status: false, has_scale: false, root: &CORE_V1_EVENT,
        short_names: &["ev"], categories: &[], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[] },
    Resource { group: "events.k8s.io", version: "v1", kind: "Event", plural: "events", namespaced: true, has_status: false, has_scale: false, root: &EVENTS_V1_EVENT,
        short_names: &["ev"], categories: &[], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[] },
    Resource { group: "flowcontrol.apiserver.k8s.io", version: "v1", kind: "FlowSchema", plural: "flowschemas", namespaced: false, has_status: true, has_scale: false, root: &FLOWCONTROL_V1_FLOWSCHEMA,
        short_names: &[], categories: &[], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[
        Subresource { name: "status", group: "flowcontrol.apiserver.k8s.io", version: "v1", kind: "FlowSchema", verbs: &["get", "patch", "update"] },] },
    Resource { group: "autoscaling", version: "v1", kind: "HorizontalPodAutoscaler", plural: "horizontalpodautoscalers", namespaced: true, has_status: true, has_scale: false, root: &AUTOSCALING_V1_HORIZONTALPODAUTOSCALER,
        short_names: &["hpa"], categories: &["all"], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[
        Subresource { name: "status", group: "autoscaling", version: "v1", kind: "HorizontalPodAutoscaler", verbs: &["get", "patch", "update"] },] },
    Resource { group: "autoscaling", version: "v2", kind: "HorizontalPodAutoscaler", plural: "horizontalpodautoscalers", namespaced: true, has_status: true, has_scale: false, root: &AUTOSCALING_V2_HORIZONTALPODAUTOSCALER,
        short_names: &["hpa"], categories: &["all"], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[
        Subresource { name: "status", group: "autoscaling", version: "v2", kind: "HorizontalPodAutoscaler", verbs: &["get", "patch", "update"] },] },
    Resource { group: "networking.k8s.io", version: "v1", kind: "IPAddress", plural: "ipaddresses", namespaced: false, has_status: false, has_scale: false, root: &NETWORKING_V1_IPADDRESS,
        short_names: &["ip"], categories: &[], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[] },
    Resource { group: "networking.k8s.io", version: "v1", kind: "Ingress", plural: "ingresses", namespaced: true, has_status: true, has_scale: false, root: &NETWORKING_V1_INGRESS,
        short_names: &["ing"], categories: &[], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[
        Subresource { name: "status", group: "networking.k8s.io", version: "v1", kind: "Ingress", verbs: &["get", "patch", "update"] },] },
    Resource { group: "networking.k8s.io", version: "v1", kind: "IngressClass", plural: "ingressclasses", namespaced: false, has_status: false, has_scale: false, root: &NETWORKING_V1_INGRESSCLASS,
        short_names: &[], categories: &[], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[] },
    Resource { group: "batch", version: "v1", kind: "Job", plural: "jobs", namespaced: true, has_status: true, has_scale: false, root: &BATCH_V1_JOB,
        short_names: &[], categories: &["all"], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[
        Subresource { name: "status", group: "batch", version: "v1", kind: "Job", verbs: &["get", "patch", "update"] },] },
    Resource { group: "coordination.k8s.io", version: "v1", kind: "Lease", plural: "leases", namespaced: true, has_status: false, has_scale: false, root: &COORDINATION_V1_LEASE,
        short_names: &[], categories: &[], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[] },
    Resource { group: "", version: "v1", kind: "LimitRange", plural: "limitranges", namespaced: true, has_status: false, has_scale: false, root: &CORE_V1_LIMITRANGE,
        short_names: &["limits"], categories: &[], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[] },
    Resource { group: "authorization.k8s.io", version: "v1", kind: "LocalSubjectAccessReview", plural: "localsubjectaccessreviews", namespaced: true, has_status: false, has_scale: false, root: &AUTHORIZATION_V1_LOCALSUBJECTACCESSREVIEW,
        short_names: &[], categories: &[], verbs: &["create"], subresources: &[] },
    Resource { group: "admissionregistration.k8s.io", version: "v1", kind: "MutatingWebhookConfiguration", plural: "mutatingwebhookconfigurations", namespaced: false, has_status: false, has_scale: false, root: &ADMISSIONREGISTRATION_V1_MUTATINGWEBHOOKCONFIGURATION,
        short_names: &[], categories: &["api-extensions"], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[] },
    Resource { group: "", version: "v1", kind: "Namespace", plural: "namespaces", namespaced: false, has_status: true, has_scale: false, root: &CORE_V1_NAMESPACE,
        short_names: &["ns"], categories: &[], verbs: &["create", "delete", "get", "list", "patch", "update", "watch"], subresources: &[
        Subresource { name: "finalize", group: "", version: "v1", kind: "Namespace", verbs: &["update"] },
        Subresource { name: "status", group: "", version: "v1", kind: "Namespace", verbs: &["get", "patch", "update"] },] },
    Resource { group: "networking.k8s.io", version: "v1", kind: "NetworkPolicy", plural: "networkpolicies", namespaced: true, has_status: false, has_scale: false, root: &NETWORKING_V1_NETWORKPOLICY,
        short_names: &["netpol"], categories: &[], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[] },
    Resource { group: "", version: "v1", kind: "Node", plural: "nodes", namespaced: false, has_status: true, has_scale: false, root: &CORE_V1_NODE,
        short_names: &["no"], categories: &[], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[
        Subresource { name: "proxy", group: "", version: "v1", kind: "NodeProxyOptions", verbs: &["create", "delete", "get", "patch", "update"] },
        Subresource { name: "status", group: "", version: "v1", kind: "Node", verbs: &["get", "patch", "update"] },] },
    Resource { group: "", version: "v1", kind: "PersistentVolume", plural: "persistentvolumes", namespaced: false, has_status: true, has_scale: false, root: &CORE_V1_PERSISTENTVOLUME,
        short_names: &["pv"], categories: &[], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[
        Subresource { name: "status", group: "", version: "v1", kind: "PersistentVolume", verbs: &["get", "patch", "update"] },] },
    Resource { group: "", version: "v1", kind: "PersistentVolumeClaim", plural: "persistentvolumeclaims", namespaced: true, has_status: true, has_scale: false, root: &CORE_V1_PERSISTENTVOLUMECLAIM,
        short_names: &["pvc"], categories: &[], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[
        Subresource { name: "status", group: "", version: "v1", kind: "PersistentVolumeClaim", verbs: &["get", "patch", "update"] },] },
    Resource { group: "", version: "v1", kind: "Pod", plural: "pods", namespaced: true, has_status: true, has_scale: false, root: &CORE_V1_POD,
        short_names: &["po"], categories: &["all"], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[
        Subresource { name: "attach", group: "", version: "v1", kind: "PodAttachOptions", verbs: &["create", "get"] },
        Subresource { name: "binding", group: "", version: "v1", kind: "Binding", verbs: &["create"] },
        Subresource { name: "ephemeralcontainers", group: "", version: "v1", kind: "Pod", verbs: &["get", "patch", "update"] },
        Subresource { name: "eviction", group: "policy", version: "v1", kind: "Eviction", verbs: &["create"] },
        Subresource { name: "exec", group: "", version: "v1", kind: "PodExecOptions", verbs: &["create", "get"] },
        Subresource { name: "log", group: "", version: "v1", kind: "Pod", verbs: &["get"] },
        Subresource { name: "portforward", group: "", version: "v1", kind: "PodPortForwardOptions", verbs: &["create", "get"] },
        Subresource { name: "proxy", group: "", version: "v1", kind: "PodProxyOptions", verbs: &["create", "delete", "get", "patch", "update"] },
        Subresource { name: "resize", group: "", version: "v1", kind: "Pod", verbs: &["get", "patch", "update"] },
        Subresource { name: "status", group: "", version: "v1", kind: "Pod", verbs: &["get", "patch", "update"] },] },
    Resource { group: "policy", version: "v1", kind: "PodDisruptionBudget", plural: "poddisruptionbudgets", namespaced: true, has_status: true, has_scale: false, root: &POLICY_V1_PODDISRUPTIONBUDGET,
        short_names: &["pdb"], categories: &[], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[
        Subresource { name: "status", group: "policy", version: "v1", kind: "PodDisruptionBudget", verbs: &["get", "patch", "update"] },] },
    Resource { group: "", version: "v1", kind: "PodTemplate", plural: "podtemplates", namespaced: true, has_status: false, has_scale: false, root: &CORE_V1_PODTEMPLATE,
        short_names: &[], categories: &[], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[] },
    Resource { group: "scheduling.k8s.io", version: "v1", kind: "PriorityClass", plural: "priorityclasses", namespaced: false, has_status: false, has_scale: false, root: &SCHEDULING_V1_PRIORITYCLASS,
        short_names: &["pc"], categories: &[], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[] },
    Resource { group: "flowcontrol.apiserver.k8s.io", version: "v1", kind: "PriorityLevelConfiguration", plural: "prioritylevelconfigurations", namespaced: false, has_status: true, has_scale: false, root: &FLOWCONTROL_V1_PRIORITYLEVELCONFIGURATION,
        short_names: &[], categories: &[], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[
        Subresource { name: "status", group: "flowcontrol.apiserver.k8s.io", version: "v1", kind: "PriorityLevelConfiguration", verbs: &["get", "patch", "update"] },] },
    Resource { group: "apps", version: "v1", kind: "ReplicaSet", plural: "replicasets", namespaced: true, has_status: true, has_scale: true, root: &APPS_V1_REPLICASET,
        short_names: &["rs"], categories: &["all"], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[
        Subresource { name: "scale", group: "autoscaling", version: "v1", kind: "Scale", verbs: &["get", "patch", "update"] },
        Subresource { name: "status", group: "apps", version: "v1", kind: "ReplicaSet", verbs: &["get", "patch", "update"] },] },
    Resource { group: "", version: "v1", kind: "ReplicationController", plural: "replicationcontrollers", namespaced: true, has_status: true, has_scale: true, root: &CORE_V1_REPLICATIONCONTROLLER,
        short_names: &["rc"], categories: &["all"], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[
        Subresource { name: "scale", group: "autoscaling", version: "v1", kind: "Scale", verbs: &["get", "patch", "update"] },
        Subresource { name: "status", group: "", version: "v1", kind: "ReplicationController", verbs: &["get", "patch", "update"] },] },
    Resource { group: "resource.k8s.io", version: "v1", kind: "ResourceClaim", plural: "resourceclaims", namespaced: true, has_status: true, has_scale: false, root: &RESOURCE_V1_RESOURCECLAIM,
        short_names: &[], categories: &[], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[
        Subresource { name: "status", group: "resource.k8s.io", version: "v1", kind: "ResourceClaim", verbs: &["get", "patch", "update"] },] },
    Resource { group: "resource.k8s.io", version: "v1", kind: "ResourceClaimTemplate", plural: "resourceclaimtemplates", namespaced: true, has_status: false, has_scale: false, root: &RESOURCE_V1_RESOURCECLAIMTEMPLATE,
        short_names: &[], categories: &[], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[] },
    Resource { group: "", version: "v1", kind: "ResourceQuota", plural: "resourcequotas", namespaced: true, has_status: true, has_scale: false, root: &CORE_V1_RESOURCEQUOTA,
        short_names: &["quota"], categories: &[], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[
        Subresource { name: "status", group: "", version: "v1", kind: "ResourceQuota", verbs: &["get", "patch", "update"] },] },
    Resource { group: "resource.k8s.io", version: "v1", kind: "ResourceSlice", plural: "resourceslices", namespaced: false, has_status: false, has_scale: false, root: &RESOURCE_V1_RESOURCESLICE,
        short_names: &[], categories: &[], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[] },
    Resource { group: "rbac.authorization.k8s.io", version: "v1", kind: "Role", plural: "roles", namespaced: true, has_status: false, has_scale: false, root: &RBAC_V1_ROLE,
        short_names: &[], categories: &[], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[] },
    Resource { group: "rbac.authorization.k8s.io", version: "v1", kind: "RoleBinding", plural: "rolebindings", namespaced: true, has_status: false, has_scale: false, root: &RBAC_V1_ROLEBINDING,
        short_names: &[], categories: &[], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[] },
    Resource { group: "node.k8s.io", version: "v1", kind: "RuntimeClass", plural: "runtimeclasses", namespaced: false, has_status: false, has_scale: false, root: &NODE_V1_RUNTIMECLASS,
        short_names: &[], categories: &[], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[] },
    Resource { group: "", version: "v1", kind: "Secret", plural: "secrets", namespaced: true, has_status: false, has_scale: false, root: &CORE_V1_SECRET,
        short_names: &[], categories: &[], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[] },
    Resource { group: "authorization.k8s.io", version: "v1", kind: "SelfSubjectAccessReview", plural: "selfsubjectaccessreviews", namespaced: false, has_status: false, has_scale: false, root: &AUTHORIZATION_V1_SELFSUBJECTACCESSREVIEW,
        short_names: &[], categories: &[], verbs: &["create"], subresources: &[] },
    Resource { group: "authentication.k8s.io", version: "v1", kind: "SelfSubjectReview", plural: "selfsubjectreviews", namespaced: false, has_status: false, has_scale: false, root: &AUTHENTICATION_V1_SELFSUBJECTREVIEW,
        short_names: &[], categories: &[], verbs: &["create"], subresources: &[] },
    Resource { group: "authorization.k8s.io", version: "v1", kind: "SelfSubjectRulesReview", plural: "selfsubjectrulesreviews", namespaced: false, has_status: false, has_scale: false, root: &AUTHORIZATION_V1_SELFSUBJECTRULESREVIEW,
        short_names: &[], categories: &[], verbs: &["create"], subresources: &[] },
    Resource { group: "", version: "v1", kind: "Service", plural: "services", namespaced: true, has_status: true, has_scale: false, root: &CORE_V1_SERVICE,
        short_names: &["svc"], categories: &["all"], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[
        Subresource { name: "proxy", group: "", version: "v1", kind: "ServiceProxyOptions", verbs: &["create", "delete", "get", "patch", "update"] },
        Subresource { name: "status", group: "", version: "v1", kind: "Service", verbs: &["get", "patch", "update"] },] },
    Resource { group: "", version: "v1", kind: "ServiceAccount", plural: "serviceaccounts", namespaced: true, has_status: false, has_scale: false, root: &CORE_V1_SERVICEACCOUNT,
        short_names: &["sa"], categories: &[], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[
        Subresource { name: "token", group: "authentication.k8s.io", version: "v1", kind: "TokenRequest", verbs: &["create"] },] },
    Resource { group: "networking.k8s.io", version: "v1", kind: "ServiceCIDR", plural: "servicecidrs", namespaced: false, has_status: true, has_scale: false, root: &NETWORKING_V1_SERVICECIDR,
        short_names: &[], categories: &[], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[
        Subresource { name: "status", group: "networking.k8s.io", version: "v1", kind: "ServiceCIDR", verbs: &["get", "patch", "update"] },] },
    Resource { group: "apps", version: "v1", kind: "StatefulSet", plural: "statefulsets", namespaced: true, has_status: true, has_scale: true, root: &APPS_V1_STATEFULSET,
        short_names: &["sts"], categories: &["all"], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[
        Subresource { name: "scale", group: "autoscaling", version: "v1", kind: "Scale", verbs: &["get", "patch", "update"] },
        Subresource { name: "status", group: "apps", version: "v1", kind: "StatefulSet", verbs: &["get", "patch", "update"] },] },
    Resource { group: "storage.k8s.io", version: "v1", kind: "StorageClass", plural: "storageclasses", namespaced: false, has_status: false, has_scale: false, root: &STORAGE_V1_STORAGECLASS,
        short_names: &["sc"], categories: &[], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[] },
    Resource { group: "authorization.k8s.io", version: "v1", kind: "SubjectAccessReview", plural: "subjectaccessreviews", namespaced: false, has_status: false, has_scale: false, root: &AUTHORIZATION_V1_SUBJECTACCESSREVIEW,
        short_names: &[], categories: &[], verbs: &["create"], subresources: &[] },
    Resource { group: "authentication.k8s.io", version: "v1", kind: "TokenReview", plural: "tokenreviews", namespaced: false, has_status: false, has_scale: false, root: &AUTHENTICATION_V1_TOKENREVIEW,
        short_names: &[], categories: &[], verbs: &["create"], subresources: &[] },
    Resource { group: "admissionregistration.k8s.io", version: "v1", kind: "ValidatingAdmissionPolicy", plural: "validatingadmissionpolicies", namespaced: false, has_status: true, has_scale: false, root: &ADMISSIONREGISTRATION_V1_VALIDATINGADMISSIONPOLICY,
        short_names: &[], categories: &["api-extensions"], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[
        Subresource { name: "status", group: "admissionregistration.k8s.io", version: "v1", kind: "ValidatingAdmissionPolicy", verbs: &["get", "patch", "update"] },] },
    Resource { group: "admissionregistration.k8s.io", version: "v1", kind: "ValidatingAdmissionPolicyBinding", plural: "validatingadmissionpolicybindings", namespaced: false, has_status: false, has_scale: false, root: &ADMISSIONREGISTRATION_V1_VALIDATINGADMISSIONPOLICYBINDING,
        short_names: &[], categories: &["api-extensions"], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[] },
    Resource { group: "admissionregistration.k8s.io", version: "v1", kind: "ValidatingWebhookConfiguration", plural: "validatingwebhookconfigurations", namespaced: false, has_status: false, has_scale: false, root: &ADMISSIONREGISTRATION_V1_VALIDATINGWEBHOOKCONFIGURATION,
        short_names: &[], categories: &["api-extensions"], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[] },
    Resource { group: "storage.k8s.io", version: "v1", kind: "VolumeAttachment", plural: "volumeattachments", namespaced: false, has_status: true, has_scale: false, root: &STORAGE_V1_VOLUMEATTACHMENT,
        short_names: &[], categories: &[], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[
        Subresource { name: "status", group: "storage.k8s.io", version: "v1", kind: "VolumeAttachment", verbs: &["get", "patch", "update"] },] },
    Resource { group: "storage.k8s.io", version: "v1", kind: "VolumeAttributesClass", plural: "volumeattributesclasses", namespaced: false, has_status: false, has_scale: false, root: &STORAGE_V1_VOLUMEATTRIBUTESCLASS,
        short_names: &["vac"], categories: &[], verbs: &["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"], subresources: &[] },
];

static ADMISSIONREGISTRATION_V1_AUDITANNOTATION: Struct = Struct { package: "io.k8s.api.admissionregistration.v1", name: "AuditAnnotation", atomic: false, fields: &[
    required("key", Type::String, Fill, &[1]),
    required("valueExpression", Type::String, Fill, &[2]),
], strategies: &[], choices: &[] };

static ADMISSIONREGISTRATION_V1_EXPRESSIONWARNING: Struct = Struct { package: "io.k8s.api.admissionregistration.v1", name: "ExpressionWarning", atomic: false, fields: &[
    required("fieldRef", Type::String, Fill, &[2]),
    required("warning", Type::String, Fill, &[3]),
], strategies: &[], choices: &[] };

static ADMISSIONREGISTRATION_V1_MATCHCONDITION: Struct = Struct { package: "io.k8s.api.admissionregistration.v1", name: "MatchCondition", atomic: false, fields: &[
    required("expression", Type::String, Fill, &[2]),
    required("name", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static ADMISSIONREGISTRATION_V1_MATCHRESOURCES: Struct = Struct { package: "io.k8s.api.admissionregistration.v1", name: "MatchResources", atomic: true, fields: &[
    field("excludeResourceRules", Type::List(&Type::Struct(&ADMISSIONREGISTRATION_V1_NAMEDRULEWITHOPERATIONS), Atomic), Drop, &[4]),
    field("matchPolicy", Type::String, Keep, &[7]),
    field("namespaceSelector", Type::Struct(&META_V1_LABELSELECTOR), Keep, &[1]),
    field("objectSelector", Type::Struct(&META_V1_LABELSELECTOR), Keep, &[2]),
    field("resourceRules", Type::List(&Type::Struct(&ADMISSIONREGISTRATION_V1_NAMEDRULEWITHOPERATIONS), Atomic), Drop, &[3]),
], strategies: &[], choices: &[
    ("matchPolicy", &["Equivalent", "Exact"]),] };

static ADMISSIONREGISTRATION_V1_MUTATINGWEBHOOK: Struct = Struct { package: "io.k8s.api.admissionregistration.v1", name: "MutatingWebhook", atomic: false, fields: &[
    required("admissionReviewVersions", Type::List(&Type::String, Atomic), Fill, &[8]),
    required("clientConfig", Type::Struct(&ADMISSIONREGISTRATION_V1_WEBHOOKCLIENTCONFIG), Fill, &[2]),
    field("failurePolicy", Type::String, Keep, &[4]),
    field("matchConditions", Type::List(&Type::Struct(&ADMISSIONREGISTRATION_V1_MATCHCONDITION), Keyed(&["name"])), Drop, &[12]),
    field("matchPolicy", Type::String, Keep, &[9]),
    required("name", Type::String, Fill, &[1]),
    field("namespaceSelector", Type::Struct(&META_V1_LABELSELECTOR), Keep, &[5]),
    field("objectSelector", Type::Struct(&META_V1_LABELSELECTOR), Keep, &[11]),
    field("reinvocationPolicy", Type::String, Keep, &[10]),
    field("rules", Type::List(&Type::Struct(&ADMISSIONREGISTRATION_V1_RULEWITHOPERATIONS), Atomic), Drop, &[3]),
    required("sideEffects", Type::String, Keep, &[6]),
    field("timeoutSeconds", Type::Int32, Keep, &[7]),
], strategies: &[
    Strategy { field: "matchConditions", names: "merge", merge_key: Some("name") },], choices: &[
    ("failurePolicy", &["Fail", "Ignore"]),
    ("matchPolicy", &["Equivalent", "Exact"]),
    ("sideEffects", &["None", "NoneOnDryRun", "Some", "Unknown"]),] };

static ADMISSIONREGISTRATION_V1_MUTATINGWEBHOOKCONFIGURATION: Struct = Struct { package: "io.k8s.api.admissionregistration.v1", name: "MutatingWebhookConfiguration", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("webhooks", Type::List(&Type::Struct(&ADMISSIONREGISTRATION_V1_MUTATINGWEBHOOK), Keyed(&["name"])), Drop, &[2]),
], strategies: &[
    Strategy { field: "webhooks", names: "merge", merge_key: Some("name") },], choices: &[] };

static ADMISSIONREGISTRATION_V1_NAMEDRULEWITHOPERATIONS: Struct = Struct { package: "io.k8s.api.admissionregistration.v1", name: "NamedRuleWithOperations", atomic: true, fields: &[
    field("apiGroups", Type::List(&Type::String, Atomic), Drop, &[2, 2, 1]),
    field("apiVersions", Type::List(&Type::String, Atomic), Drop, &[2, 2, 2]),
    field("operations", Type::List(&Type::String, Atomic), Drop, &[2, 1]),
    field("resourceNames", Type::List(&Type::String, Atomic), Drop, &[1]),
    field("resources", Type::List(&Type::String, Atomic), Drop, &[2, 2, 3]),
    field("scope", Type::String, Keep, &[2, 2, 4]),
], strategies: &[], choices: &[
    ("operations", &["*", "CONNECT", "CREATE", "DELETE", "UPDATE"]),] };

static ADMISSIONREGISTRATION_V1_PARAMKIND: Struct = Struct { package: "io.k8s.api.admissionregistration.v1", name: "ParamKind", atomic: true, fields: &[
    field("apiVersion", Type::String, Drop, &[1]),
    field("kind", Type::String, Drop, &[2]),
], strategies: &[], choices: &[] };

static ADMISSIONREGISTRATION_V1_PARAMREF: Struct = Struct { package: "io.k8s.api.admissionregistration.v1", name: "ParamRef", atomic: true, fields: &[
    field("name", Type::String, Drop, &[1]),
    field("namespace", Type::String, Drop, &[2]),
    field("parameterNotFoundAction", Type::String, Keep, &[4]),
    field("selector", Type::Struct(&META_V1_LABELSELECTOR), Keep, &[3]),
], strategies: &[], choices: &[] };

static ADMISSIONREGISTRATION_V1_RULEWITHOPERATIONS: Struct = Struct { package: "io.k8s.api.admissionregistration.v1", name: "RuleWithOperations", atomic: false, fields: &[
    field("apiGroups", Type::List(&Type::String, Atomic), Drop, &[2, 1]),
    field("apiVersions", Type::List(&Type::String, Atomic), Drop, &[2, 2]),
    field("operations", Type::List(&Type::String, Atomic), Drop, &[1]),
    field("resources", Type::List(&Type::String, Atomic), Drop, &[2, 3]),
    field("scope", Type::String, Keep, &[2, 4]),
], strategies: &[], choices: &[
    ("operations", &["*", "CONNECT", "CREATE", "DELETE", "UPDATE"]),] };

static ADMISSIONREGISTRATION_V1_SERVICEREFERENCE: Struct = Struct { package: "io.k8s.api.admissionregistration.v1", name: "ServiceReference", atomic: false, fields: &[
    required("name", Type::String, Fill, &[2]),
    required("namespace", Type::String, Fill, &[1]),
    field("path", Type::String, Keep, &[3]),
    field("port", Type::Int32, Keep, &[4]),
], strategies: &[], choices: &[] };

static ADMISSIONREGISTRATION_V1_TYPECHECKING: Struct = Struct { package: "io.k8s.api.admissionregistration.v1", name: "TypeChecking", atomic: false, fields: &[
    field("expressionWarnings", Type::List(&Type::Struct(&ADMISSIONREGISTRATION_V1_EXPRESSIONWARNING), Atomic), Drop, &[1]),
], strategies: &[], choices: &[] };

static ADMISSIONREGISTRATION_V1_VALIDATINGADMISSIONPOLICY: Struct = Struct { package: "io.k8s.api.admissionregistration.v1", name: "ValidatingAdmissionPolicy", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("spec", Type::Struct(&ADMISSIONREGISTRATION_V1_VALIDATINGADMISSIONPOLICYSPEC), Fill, &[2]),
    field("status", Type::Struct(&ADMISSIONREGISTRATION_V1_VALIDATINGADMISSIONPOLICYSTATUS), Fill, &[3]),
], strategies: &[], choices: &[] };

static ADMISSIONREGISTRATION_V1_VALIDATINGADMISSIONPOLICYBINDING: Struct = Struct { package: "io.k8s.api.admissionregistration.v1", name: "ValidatingAdmissionPolicyBinding", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("spec", Type::Struct(&ADMISSIONREGISTRATION_V1_VALIDATINGADMISSIONPOLICYBINDINGSPEC), Fill, &[2]),
], strategies: &[], choices: &[] };

static ADMISSIONREGISTRATION_V1_VALIDATINGADMISSIONPOLICYBINDINGSPEC: Struct = Struct { package: "io.k8s.api.admissionregistration.v1", name: "ValidatingAdmissionPolicyBindingSpec", atomic: false, fields: &[
    field("matchResources", Type::Struct(&ADMISSIONREGISTRATION_V1_MATCHRESOURCES), Keep, &[3]),
    field("paramRef", Type::Struct(&ADMISSIONREGISTRATION_V1_PARAMREF), Keep, &[2]),
    field("policyName", Type::String, Drop, &[1]),
    field("validationActions", Type::List(&Type::String, Set), Drop, &[4]),
], strategies: &[], choices: &[
    ("validationActions", &["Audit", "Deny", "Warn"]),] };

static ADMISSIONREGISTRATION_V1_VALIDATINGADMISSIONPOLICYSPEC: Struct = Struct { package: "io.k8s.api.admissionregistration.v1", name: "ValidatingAdmissionPolicySpec", atomic: false, fields: &[
    field("auditAnnotations", Type::List(&Type::Struct(&ADMISSIONREGISTRATION_V1_AUDITANNOTATION), Atomic), Drop, &[5]),
    field("failurePolicy", Type::String, Keep, &[4]),
    field("matchConditions", Type::List(&Type::Struct(&ADMISSIONREGISTRATION_V1_MATCHCONDITION), Keyed(&["name"])), Drop, &[6]),
    field("matchConstraints", Type::Struct(&ADMISSIONREGISTRATION_V1_MATCHRESOURCES), Keep, &[2]),
    field("paramKind", Type::Struct(&ADMISSIONREGISTRATION_V1_PARAMKIND), Keep, &[1]),
    field("validations", Type::List(&Type::Struct(&ADMISSIONREGISTRATION_V1_VALIDATION), Atomic), Drop, &[3]),
    field("variables", Type::List(&Type::Struct(&ADMISSIONREGISTRATION_V1_VARIABLE), Keyed(&["name"])), Drop, &[7]),
], strategies: &[
    Strategy { field: "matchConditions", names: "merge", merge_key: Some("name") },
    Strategy { field: "variables", names: "merge", merge_key: Some("name") },], choices: &[
    ("failurePolicy", &["Fail", "Ignore"]),] };

static ADMISSIONREGISTRATION_V1_VALIDATINGADMISSIONPOLICYSTATUS: Struct = Struct { package: "io.k8s.api.admissionregistration.v1", name: "ValidatingAdmissionPolicyStatus", atomic: false, fields: &[
    field("conditions", Type::List(&Type::Struct(&META_V1_CONDITION), Keyed(&["type"])), Drop, &[3]),
    field("observedGeneration", Type::Int64, Drop, &[1]),
    field("typeChecking", Type::Struct(&ADMISSIONREGISTRATION_V1_TYPECHECKING), Keep, &[2]),
], strategies: &[], choices: &[] };

static ADMISSIONREGISTRATION_V1_VALIDATINGWEBHOOK: Struct = Struct { package: "io.k8s.api.admissionregistration.v1", name: "ValidatingWebhook", atomic: false, fields: &[
    required("admissionReviewVersions", Type::List(&Type::String, Atomic), Fill, &[8]),
    required("clientConfig", Type::Struct(&ADMISSIONREGISTRATION_V1_WEBHOOKCLIENTCONFIG), Fill, &[2]),
    field("failurePolicy", Type::String, Keep, &[4]),
    field("matchConditions", Type::List(&Type::Struct(&ADMISSIONREGISTRATION_V1_MATCHCONDITION), Keyed(&["name"])), Drop, &[11]),
    field("matchPolicy", Type::String, Keep, &[9]),
    required("name", Type::String, Fill, &[1]),
    field("namespaceSelector", Type::Struct(&META_V1_LABELSELECTOR), Keep, &[5]),
    field("objectSelector", Type::Struct(&META_V1_LABELSELECTOR), Keep, &[10]),
    field("rules", Type::List(&Type::Struct(&ADMISSIONREGISTRATION_V1_RULEWITHOPERATIONS), Atomic), Drop, &[3]),
    required("sideEffects", Type::String, Keep, &[6]),
    field("timeoutSeconds", Type::Int32, Keep, &[7]),
], strategies: &[
    Strategy { field: "matchConditions", names: "merge", merge_key: Some("name") },], choices: &[
    ("failurePolicy", &["Fail", "Ignore"]),
    ("matchPolicy", &["Equivalent", "Exact"]),
    ("sideEffects", &["None", "NoneOnDryRun", "Some", "Unknown"]),] };

static ADMISSIONREGISTRATION_V1_VALIDATINGWEBHOOKCONFIGURATION: Struct = Struct { package: "io.k8s.api.admissionregistration.v1", name: "ValidatingWebhookConfiguration", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("webhooks", Type::List(&Type::Struct(&ADMISSIONREGISTRATION_V1_VALIDATINGWEBHOOK), Keyed(&["name"])), Drop, &[2]),
], strategies: &[
    Strategy { field: "webhooks", names: "merge", merge_key: Some("name") },], choices: &[] };

static ADMISSIONREGISTRATION_V1_VALIDATION: Struct = Struct { package: "io.k8s.api.admissionregistration.v1", name: "Validation", atomic: false, fields: &[
    required("expression", Type::String, Fill, &[1]),
    field("message", Type::String, Drop, &[2]),
    field("messageExpression", Type::String, Drop, &[4]),
    field("reason", Type::String, Keep, &[3]),
], strategies: &[], choices: &[] };

static ADMISSIONREGISTRATION_V1_VARIABLE: Struct = Struct { package: "io.k8s.api.admissionregistration.v1", name: "Variable", atomic: true, fields: &[
    required("expression", Type::String, Fill, &[2]),
    required("name", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static ADMISSIONREGISTRATION_V1_WEBHOOKCLIENTCONFIG: Struct = Struct { package: "io.k8s.api.admissionregistration.v1", name: "WebhookClientConfig", atomic: false, fields: &[
    field("caBundle", Type::Bytes, Drop, &[2]),
    field("service", Type::Struct(&ADMISSIONREGISTRATION_V1_SERVICEREFERENCE), Keep, &[1]),
    field("url", Type::String, Keep, &[3]),
], strategies: &[], choices: &[] };

static APPS_V1_CONTROLLERREVISION: Struct = Struct { package: "io.k8s.api.apps.v1", name: "ControllerRevision", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("data", Type::Any, Drop, &[2]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    required("revision", Type::Int64, Fill, &[3]),
], strategies: &[], choices: &[] };

static APPS_V1_DAEMONSET: Struct = Struct { package: "io.k8s.api.apps.v1", name: "DaemonSet", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("spec", Type::Struct(&APPS_V1_DAEMONSETSPEC), Fill, &[2]),
    field("status", Type::Struct(&APPS_V1_DAEMONSETSTATUS), Fill, &[3]),
], strategies: &[], choices: &[] };

static APPS_V1_DAEMONSETCONDITION: Struct = Struct { package: "io.k8s.api.apps.v1", name: "DaemonSetCondition", atomic: false, fields: &[
    field("lastTransitionTime", Type::Time, Drop, &[3]),
    field("message", Type::String, Drop, &[5]),
    field("reason", Type::String, Drop, &[4]),
    required("status", Type::String, Fill, &[2]),
    required("type", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static APPS_V1_DAEMONSETSPEC: Struct = Struct { package: "io.k8s.api.apps.v1", name: "DaemonSetSpec", atomic: false, fields: &[
    field("minReadySeconds", Type::Int32, Drop, &[4]),
    field("revisionHistoryLimit", Type::Int32, Keep, &[6]),
    required("selector", Type::Struct(&META_V1_LABELSELECTOR), Keep, &[1]),
    required("template", Type::Struct(&CORE_V1_PODTEMPLATESPEC), Fill, &[2]),
    field("updateStrategy", Type::Struct(&APPS_V1_DAEMONSETUPDATESTRATEGY), Fill, &[3]),
], strategies: &[], choices: &[] };

static APPS_V1_DAEMONSETSTATUS: Struct = Struct { package: "io.k8s.api.apps.v1", name: "DaemonSetStatus", atomic: false, fields: &[
    field("collisionCount", Type::Int32, Keep, &[9]),
    field("conditions", Type::List(&Type::Struct(&APPS_V1_DAEMONSETCONDITION), Keyed(&["type"])), Drop, &[10]),
    required("currentNumberScheduled", Type::Int32, Fill, &[1]),
    required("desiredNumberScheduled", Type::Int32, Fill, &[3]),
    field("numberAvailable", Type::Int32, Drop, &[7]),
    required("numberMisscheduled", Type::Int32, Fill, &[2]),
    required("numberReady", Type::Int32, Fill, &[4]),
    field("numberUnavailable", Type::Int32, Drop, &[8]),
    field("observedGeneration", Type::Int64, Drop, &[5]),
    field("updatedNumberScheduled", Type::Int32, Drop, &[6]),
], strategies: &[
    Strategy { field: "conditions", names: "merge", merge_key: Some("type") },], choices: &[] };

static APPS_V1_DAEMONSETUPDATESTRATEGY: Struct = Struct { package: "io.k8s.api.apps.v1", name: "DaemonSetUpdateStrategy", atomic: false, fields: &[
    field("rollingUpdate", Type::Struct(&APPS_V1_ROLLINGUPDATEDAEMONSET), Keep, &[2]),
    field("type", Type::String, Drop, &[1]),
], strategies: &[], choices: &[
    ("type", &["OnDelete", "RollingUpdate"]),] };

static APPS_V1_DEPLOYMENT: Struct = Struct { package: "io.k8s.api.apps.v1", name: "Deployment", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("spec", Type::Struct(&APPS_V1_DEPLOYMENTSPEC), Fill, &[2]),
    field("status", Type::Struct(&APPS_V1_DEPLOYMENTSTATUS), Fill, &[3]),
], strategies: &[], choices: &[] };

static APPS_V1_DEPLOYMENTCONDITION: Struct = Struct { package: "io.k8s.api.apps.v1", name: "DeploymentCondition", atomic: false, fields: &[
    field("lastTransitionTime", Type::Time, Drop, &[7]),
    field("lastUpdateTime", Type::Time, Drop, &[6]),
    field("message", Type::String, Drop, &[5]),
    field("reason", Type::String, Drop, &[4]),
    required("status", Type::String, Fill, &[2]),
    required("type", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static APPS_V1_DEPLOYMENTSPEC: Struct = Struct { package: "io.k8s.api.apps.v1", name: "DeploymentSpec", atomic: false, fields: &[
    field("minReadySeconds", Type::Int32, Drop, &[5]),
    field("paused", Type::Bool, Drop, &[7]),
    field("progressDeadlineSeconds", Type::Int32, Keep, &[9]),
    field("replicas", Type::Int32, Keep, &[1]),
    field("revisionHistoryLimit", Type::Int32, Keep, &[6]),
    required("selector", Type::Struct(&META_V1_LABELSELECTOR), Keep, &[2]),
    field("strategy", Type::Struct(&APPS_V1_DEPLOYMENTSTRATEGY), Fill, &[4]),
    required("template", Type::Struct(&CORE_V1_PODTEMPLATESPEC), Fill, &[3]),
], strategies: &[
    Strategy { field: "strategy", names: "retainKeys", merge_key: None },], choices: &[] };

static APPS_V1_DEPLOYMENTSTATUS: Struct = Struct { package: "io.k8s.api.apps.v1", name: "DeploymentStatus", atomic: false, fields: &[
    field("availableReplicas", Type::Int32, Drop, &[4]),
    field("collisionCount", Type::Int32, Keep, &[8]),
    field("conditions", Type::List(&Type::Struct(&APPS_V1_DEPLOYMENTCONDITION), Keyed(&["type"])), Drop, &[6]),
    field("observedGeneration", Type::Int64, Drop, &[1]),
    field("readyReplicas", Type::Int32, Drop, &[7]),
    field("replicas", Type::Int32, Drop, &[2]),
    field("terminatingReplicas", Type::Int32, Keep, &[9]),
    field("unavailableReplicas", Type::Int32, Drop, &[5]),
    field("updatedReplicas", Type::Int32, Drop, &[3]),
], strategies: &[
    Strategy { field: "conditions", names: "merge", merge_key: Some("type") },], choices: &[] };

static APPS_V1_DEPLOYMENTSTRATEGY: Struct = Struct { package: "io.k8s.api.apps.v1", name: "DeploymentStrategy", atomic: false, fields: &[
    field("rollingUpdate", Type::Struct(&APPS_V1_ROLLINGUPDATEDEPLOYMENT), Keep, &[2]),
    field("type", Type::String, Drop, &[1]),
], strategies: &[], choices: &[
    ("type", &["Recreate", "RollingUpdate"]),] };

static APPS_V1_REPLICASET: Struct = Struct { package: "io.k8s.api.apps.v1", name: "ReplicaSet", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("spec", Type::Struct(&APPS_V1_REPLICASETSPEC), Fill, &[2]),
    field("status", Type::Struct(&APPS_V1_REPLICASETSTATUS), Fill, &[3]),
], strategies: &[], choices: &[] };

static APPS_V1_REPLICASETCONDITION: Struct = Struct { package: "io.k8s.api.apps.v1", name: "ReplicaSetCondition", atomic: false, fields: &[
    field("lastTransitionTime", Type::Time, Drop, &[3]),
    field("message", Type::String, Drop, &[5]),
    field("reason", Type::String, Drop, &[4]),
    required("status", Type::String, Fill, &[2]),
    required("type", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static APPS_V1_REPLICASETSPEC: Struct = Struct { package: "io.k8s.api.apps.v1", name: "ReplicaSetSpec", atomic: false, fields: &[
    field("minReadySeconds", Type::Int32, Drop, &[4]),
    field("replicas", Type::Int32, Keep, &[1]),
    required("selector", Type::Struct(&META_V1_LABELSELECTOR), Keep, &[2]),
    field("template", Type::Struct(&CORE_V1_PODTEMPLATESPEC), Fill, &[3]),
], strategies: &[], choices: &[] };

static APPS_V1_REPLICASETSTATUS: Struct = Struct { package: "io.k8s.api.apps.v1", name: "ReplicaSetStatus", atomic: false, fields: &[
    field("availableReplicas", Type::Int32, Drop, &[5]),
    field("conditions", Type::List(&Type::Struct(&APPS_V1_REPLICASETCONDITION), Keyed(&["type"])), Drop, &[6]),
    field("fullyLabeledReplicas", Type::Int32, Drop, &[2]),
    field("observedGeneration", Type::Int64, Drop, &[3]),
    field("readyReplicas", Type::Int32, Drop, &[4]),
    required("replicas", Type::Int32, Fill, &[1]),
    field("terminatingReplicas", Type::Int32, Keep, &[7]),
], strategies: &[
    Strategy { field: "conditions", names: "merge", merge_key: Some("type") },], choices: &[] };

static APPS_V1_ROLLINGUPDATEDAEMONSET: Struct = Struct { package: "io.k8s.api.apps.v1", name: "RollingUpdateDaemonSet", atomic: false, fields: &[
    field("maxSurge", Type::IntOrString, Keep, &[2]),
    field("maxUnavailable", Type::IntOrString, Keep, &[1]),
], strategies: &[], choices: &[] };

static APPS_V1_ROLLINGUPDATEDEPLOYMENT: Struct = Struct { package: "io.k8s.api.apps.v1", name: "RollingUpdateDeployment", atomic: false, fields: &[
    field("maxSurge", Type::IntOrString, Keep, &[2]),
    field("maxUnavailable", Type::IntOrString, Keep, &[1]),
], strategies: &[], choices: &[] };

static APPS_V1_ROLLINGUPDATESTATEFULSETSTRATEGY: Struct = Struct { package: "io.k8s.api.apps.v1", name: "RollingUpdateStatefulSetStrategy", atomic: false, fields: &[
    field("maxUnavailable", Type::IntOrString, Keep, &[2]),
    field("partition", Type::Int32, Keep, &[1]),
], strategies: &[], choices: &[] };

static APPS_V1_STATEFULSET: Struct = Struct { package: "io.k8s.api.apps.v1", name: "StatefulSet", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("spec", Type::Struct(&APPS_V1_STATEFULSETSPEC), Fill, &[2]),
    field("status", Type::Struct(&APPS_V1_STATEFULSETSTATUS), Fill, &[3]),
], strategies: &[], choices: &[] };

static APPS_V1_STATEFULSETCONDITION: Struct = Struct { package: "io.k8s.api.apps.v1", name: "StatefulSetCondition", atomic: false, fields: &[
    field("lastTransitionTime", Type::Time, Drop, &[3]),
    field("message", Type::String, Drop, &[5]),
    field("reason", Type::String, Drop, &[4]),
    required("status", Type::String, Fill, &[2]),
    required("type", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static APPS_V1_STATEFULSETORDINALS: Struct = Struct { package: "io.k8s.api.apps.v1", name: "StatefulSetOrdinals", atomic: false, fields: &[
    field("start", Type::Int32, Fill, &[1]),
], strategies: &[], choices: &[] };

static APPS_V1_STATEFULSETPERSISTENTVOLUMECLAIMRETENTIONPOLICY: Struct = Struct { package: "io.k8s.api.apps.v1", name: "StatefulSetPersistentVolumeClaimRetentionPolicy", atomic: false, fields: &[
    field("whenDeleted", Type::String, Drop, &[1]),
    field("whenScaled", Type::String, Drop, &[2]),
], strategies: &[], choices: &[] };

static APPS_V1_STATEFULSETSPEC: Struct = Struct { package: "io.k8s.api.apps.v1", name: "StatefulSetSpec", atomic: false, fields: &[
    field("minReadySeconds", Type::Int32, Drop, &[9]),
    field("ordinals", Type::Struct(&APPS_V1_STATEFULSETORDINALS), Keep, &[11]),
    field("persistentVolumeClaimRetentionPolicy", Type::Struct(&APPS_V1_STATEFULSETPERSISTENTVOLUMECLAIMRETENTIONPOLICY), Keep, &[10]),
    field("podManagementPolicy", Type::String, Drop, &[6]),
    field("replicas", Type::Int32, Keep, &[1]),
    field("revisionHistoryLimit", Type::Int32, Keep, &[8]),
    required("selector", Type::Struct(&META_V1_LABELSELECTOR), Keep, &[2]),
    field("serviceName", Type::String, Fill, &[5]),
    required("template", Type::Struct(&CORE_V1_PODTEMPLATESPEC), Fill, &[3]),
    field("updateStrategy", Type::Struct(&APPS_V1_STATEFULSETUPDATESTRATEGY), Fill, &[7]),
    field("volumeClaimTemplates", Type::List(&Type::Struct(&CORE_V1_PERSISTENTVOLUMECLAIM), Atomic), Drop, &[4]),
], strategies: &[], choices: &[
    ("podManagementPolicy", &["OrderedReady", "Parallel"]),] };

static APPS_V1_STATEFULSETSTATUS: Struct = Struct { package: "io.k8s.api.apps.v1", name: "StatefulSetStatus", atomic: false, fields: &[
    field("availableReplicas", Type::Int32, Fill, &[11]),
    field("collisionCount", Type::Int32, Keep, &[9]),
    field("conditions", Type::List(&Type::Struct(&APPS_V1_STATEFULSETCONDITION), Keyed(&["type"])), Drop, &[10]),
    field("currentReplicas", Type::Int32, Drop, &[4]),
    field("currentRevision", Type::String, Drop, &[6]),
    field("observedGeneration", Type::Int64, Drop, &[1]),
    field("readyReplicas", Type::Int32, Drop, &[3]),
    required("replicas", Type::Int32, Fill, &[2]),
    field("updateRevision", Type::String, Drop, &[7]),
    field("updatedReplicas", Type::Int32, Drop, &[5]),
], strategies: &[
    Strategy { field: "conditions", names: "merge", merge_key: Some("type") },], choices: &[] };

static APPS_V1_STATEFULSETUPDATESTRATEGY: Struct = Struct { package: "io.k8s.api.apps.v1", name: "StatefulSetUpdateStrategy", atomic: false, fields: &[
    field("rollingUpdate", Type::Struct(&APPS_V1_ROLLINGUPDATESTATEFULSETSTRATEGY), Keep, &[2]),
    field("type", Type::String, Drop, &[1]),
], strategies: &[], choices: &[
    ("type", &["OnDelete", "RollingUpdate"]),] };

static AUTHENTICATION_V1_BOUNDOBJECTREFERENCE: Struct = Struct { package: "io.k8s.api.authentication.v1", name: "BoundObjectReference", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[2]),
    field("kind", Type::String, Drop, &[1]),
    field("name", Type::String, Drop, &[3]),
    field("uid", Type::String, Drop, &[4]),
], strategies: &[], choices: &[] };

static AUTHENTICATION_V1_SELFSUBJECTREVIEW: Struct = Struct { package: "io.k8s.api.authentication.v1", name: "SelfSubjectReview", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("status", Type::Struct(&AUTHENTICATION_V1_SELFSUBJECTREVIEWSTATUS), Fill, &[2]),
], strategies: &[], choices: &[] };

static AUTHENTICATION_V1_SELFSUBJECTREVIEWSTATUS: Struct = Struct { package: "io.k8s.api.authentication.v1", name: "SelfSubjectReviewStatus", atomic: false, fields: &[
    field("userInfo", Type::Struct(&AUTHENTICATION_V1_USERINFO), Fill, &[1]),
], strategies: &[], choices: &[] };

static AUTHENTICATION_V1_TOKENREQUEST: Struct = Struct { package: "io.k8s.api.authentication.v1", name: "TokenRequest", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    required("spec", Type::Struct(&AUTHENTICATION_V1_TOKENREQUESTSPEC), Fill, &[2]),
    field("status", Type::Struct(&AUTHENTICATION_V1_TOKENREQUESTSTATUS), Fill, &[3]),
], strategies: &[], choices: &[] };

static AUTHENTICATION_V1_TOKENREQUESTSPEC: Struct = Struct { package: "io.k8s.api.authentication.v1", name: "TokenRequestSpec", atomic: false, fields: &[
    required("audiences", Type::List(&Type::String, Atomic), Fill, &[1]),
    field("boundObjectRef", Type::Struct(&AUTHENTICATION_V1_BOUNDOBJECTREFERENCE), Keep, &[3]),
    field("expirationSeconds", Type::Int64, Keep, &[4]),
], strategies: &[], choices: &[] };

static AUTHENTICATION_V1_TOKENREQUESTSTATUS: Struct = Struct { package: "io.k8s.api.authentication.v1", name: "TokenRequestStatus", atomic: false, fields: &[
    required("expirationTimestamp", Type::Time, Fill, &[2]),
    required("token", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static AUTHENTICATION_V1_TOKENREVIEW: Struct = Struct { package: "io.k8s.api.authentication.v1", name: "TokenReview", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    required("spec", Type::Struct(&AUTHENTICATION_V1_TOKENREVIEWSPEC), Fill, &[2]),
    field("status", Type::Struct(&AUTHENTICATION_V1_TOKENREVIEWSTATUS), Fill, &[3]),
], strategies: &[], choices: &[] };

static AUTHENTICATION_V1_TOKENREVIEWSPEC: Struct = Struct { package: "io.k8s.api.authentication.v1", name: "TokenReviewSpec", atomic: false, fields: &[
    field("audiences", Type::List(&Type::String, Atomic), Drop, &[2]),
    field("token", Type::String, Drop, &[1]),
], strategies: &[], choices: &[] };

static AUTHENTICATION_V1_TOKENREVIEWSTATUS: Struct = Struct { package: "io.k8s.api.authentication.v1", name: "TokenReviewStatus", atomic: false, fields: &[
    field("audiences", Type::List(&Type::String, Atomic), Drop, &[4]),
    field("authenticated", Type::Bool, Drop, &[1]),
    field("error", Type::String, Drop, &[3]),
    field("user", Type::Struct(&AUTHENTICATION_V1_USERINFO), Fill, &[2]),
], strategies: &[], choices: &[] };

static AUTHENTICATION_V1_USERINFO: Struct = Struct { package: "io.k8s.api.authentication.v1", name: "UserInfo", atomic: false, fields: &[
    field("extra", Type::Map { values: &Type::List(&Type::String, Atomic), atomic: false }, Drop, &[4]),
    field("groups", Type::List(&Type::String, Atomic), Drop, &[3]),
    field("uid", Type::String, Drop, &[2]),
    field("username", Type::String, Drop, &[1]),
], strategies: &[], choices: &[] };

static AUTHORIZATION_V1_FIELDSELECTORATTRIBUTES: Struct = Struct { package: "io.k8s.api.authorization.v1", name: "FieldSelectorAttributes", atomic: false, fields: &[
    field("rawSelector", Type::String, Drop, &[1]),
    field("requirements", Type::List(&Type::Struct(&META_V1_FIELDSELECTORREQUIREMENT), Atomic), Drop, &[2]),
], strategies: &[], choices: &[] };

static AUTHORIZATION_V1_LABELSELECTORATTRIBUTES: Struct = Struct { package: "io.k8s.api.authorization.v1", name: "LabelSelectorAttributes", atomic: false, fields: &[
    field("rawSelector", Type::String, Drop, &[1]),
    field("requirements", Type::List(&Type::Struct(&META_V1_LABELSELECTORREQUIREMENT), Atomic), Drop, &[2]),
], strategies: &[], choices: &[] };

static AUTHORIZATION_V1_LOCALSUBJECTACCESSREVIEW: Struct = Struct { package: "io.k8s.api.authorization.v1", name: "LocalSubjectAccessReview", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    required("spec", Type::Struct(&AUTHORIZATION_V1_SUBJECTACCESSREVIEWSPEC), Fill, &[2]),
    field("status", Type::Struct(&AUTHORIZATION_V1_SUBJECTACCESSREVIEWSTATUS), Fill, &[3]),
], strategies: &[], choices: &[] };

static AUTHORIZATION_V1_NONRESOURCEATTRIBUTES: Struct = Struct { package: "io.k8s.api.authorization.v1", name: "NonResourceAttributes", atomic: false, fields: &[
    field("path", Type::String, Drop, &[1]),
    field("verb", Type::String, Drop, &[2]),
], strategies: &[], choices: &[] };

static AUTHORIZATION_V1_NONRESOURCERULE: Struct = Struct { package: "io.k8s.api.authorization.v1", name: "NonResourceRule", atomic: false, fields: &[
    field("nonResourceURLs", Type::List(&Type::String, Atomic), Drop, &[2]),
    required("verbs", Type::List(&Type::String, Atomic), Fill, &[1]),
], strategies: &[], choices: &[] };

static AUTHORIZATION_V1_RESOURCEATTRIBUTES: Struct = Struct { package: "io.k8s.api.authorization.v1", name: "ResourceAttributes", atomic: false, fields: &[
    field("fieldSelector", Type::Struct(&AUTHORIZATION_V1_FIELDSELECTORATTRIBUTES), Keep, &[8]),
    field("group", Type::String, Drop, &[3]),
    field("labelSelector", Type::Struct(&AUTHORIZATION_V1_LABELSELECTORATTRIBUTES), Keep, &[9]),
    field("name", Type::String, Drop, &[7]),
    field("namespace", Type::String, Drop, &[1]),
    field("resource", Type::String, Drop, &[5]),
    field("subresource", Type::String, Drop, &[6]),
    field("verb", Type::String, Drop, &[2]),
    field("version", Type::String, Drop, &[4]),
], strategies: &[], choices: &[] };

static AUTHORIZATION_V1_RESOURCERULE: Struct = Struct { package: "io.k8s.api.authorization.v1", name: "ResourceRule", atomic: false, fields: &[
    field("apiGroups", Type::List(&Type::String, Atomic), Drop, &[2]),
    field("resourceNames", Type::List(&Type::String, Atomic), Drop, &[4]),
    field("resources", Type::List(&Type::String, Atomic), Drop, &[3]),
    required("verbs", Type::List(&Type::String, Atomic), Fill, &[1]),
], strategies: &[], choices: &[] };

static AUTHORIZATION_V1_SELFSUBJECTACCESSREVIEW: Struct = Struct { package: "io.k8s.api.authorization.v1", name: "SelfSubjectAccessReview", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    required("spec", Type::Struct(&AUTHORIZATION_V1_SELFSUBJECTACCESSREVIEWSPEC), Fill, &[2]),
    field("status", Type::Struct(&AUTHORIZATION_V1_SUBJECTACCESSREVIEWSTATUS), Fill, &[3]),
], strategies: &[], choices: &[] };

static AUTHORIZATION_V1_SELFSUBJECTACCESSREVIEWSPEC: Struct = Struct { package: "io.k8s.api.authorization.v1", name: "SelfSubjectAccessReviewSpec", atomic: false, fields: &[
    field("nonResourceAttributes", Type::Struct(&AUTHORIZATION_V1_NONRESOURCEATTRIBUTES), Keep, &[2]),
    field("resourceAttributes", Type::Struct(&AUTHORIZATION_V1_RESOURCEATTRIBUTES), Keep, &[1]),
], strategies: &[], choices: &[] };

static AUTHORIZATION_V1_SELFSUBJECTRULESREVIEW: Struct = Struct { package: "io.k8s.api.authorization.v1", name: "SelfSubjectRulesReview", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    required("spec", Type::Struct(&AUTHORIZATION_V1_SELFSUBJECTRULESREVIEWSPEC), Fill, &[2]),
    field("status", Type::Struct(&AUTHORIZATION_V1_SUBJECTRULESREVIEWSTATUS), Fill, &[3]),
], strategies: &[], choices: &[] };

static AUTHORIZATION_V1_SELFSUBJECTRULESREVIEWSPEC: Struct = Struct { package: "io.k8s.api.authorization.v1", name: "SelfSubjectRulesReviewSpec", atomic: false, fields: &[
    field("namespace", Type::String, Drop, &[1]),
], strategies: &[], choices: &[] };

static AUTHORIZATION_V1_SUBJECTACCESSREVIEW: Struct = Struct { package: "io.k8s.api.authorization.v1", name: "SubjectAccessReview", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    required("spec", Type::Struct(&AUTHORIZATION_V1_SUBJECTACCESSREVIEWSPEC), Fill, &[2]),
    field("status", Type::Struct(&AUTHORIZATION_V1_SUBJECTACCESSREVIEWSTATUS), Fill, &[3]),
], strategies: &[], choices: &[] };

static AUTHORIZATION_V1_SUBJECTACCESSREVIEWSPEC: Struct = Struct { package: "io.k8s.api.authorization.v1", name: "SubjectAccessReviewSpec", atomic: false, fields: &[
    field("extra", Type::Map { values: &Type::List(&Type::String, Atomic), atomic: false }, Drop, &[5]),
    field("groups", Type::List(&Type::String, Atomic), Drop, &[4]),
    field("nonResourceAttributes", Type::Struct(&AUTHORIZATION_V1_NONRESOURCEATTRIBUTES), Keep, &[2]),
    field("resourceAttributes", Type::Struct(&AUTHORIZATION_V1_RESOURCEATTRIBUTES), Keep, &[1]),
    field("uid", Type::String, Drop, &[6]),
    field("user", Type::String, Drop, &[3]),
], strategies: &[], choices: &[] };

static AUTHORIZATION_V1_SUBJECTACCESSREVIEWSTATUS: Struct = Struct { package: "io.k8s.api.authorization.v1", name: "SubjectAccessReviewStatus", atomic: false, fields: &[
    required("allowed", Type::Bool, Fill, &[1]),
    field("denied", Type::Bool, Drop, &[4]),
    field("evaluationError", Type::String, Drop, &[3]),
    field("reason", Type::String, Drop, &[2]),
], strategies: &[], choices: &[] };

static AUTHORIZATION_V1_SUBJECTRULESREVIEWSTATUS: Struct = Struct { package: "io.k8s.api.authorization.v1", name: "SubjectRulesReviewStatus", atomic: false, fields: &[
    field("evaluationError", Type::String, Drop, &[4]),
    required("incomplete", Type::Bool, Fill, &[3]),
    required("nonResourceRules", Type::List(&Type::Struct(&AUTHORIZATION_V1_NONRESOURCERULE), Atomic), Fill, &[2]),
    required("resourceRules", Type::List(&Type::Struct(&AUTHORIZATION_V1_RESOURCERULE), Atomic), Fill, &[1]),
], strategies: &[], choices: &[] };

static AUTOSCALING_V1_CROSSVERSIONOBJECTREFERENCE: Struct = Struct { package: "io.k8s.api.autoscaling.v1", name: "CrossVersionObjectReference", atomic: true, fields: &[
    field("apiVersion", Type::String, Drop, &[3]),
    required("kind", Type::String, Fill, &[1]),
    required("name", Type::String, Fill, &[2]),
], strategies: &[], choices: &[] };

static AUTOSCALING_V1_HORIZONTALPODAUTOSCALER: Struct = Struct { package: "io.k8s.api.autoscaling.v1", name: "HorizontalPodAutoscaler", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("spec", Type::Struct(&AUTOSCALING_V1_HORIZONTALPODAUTOSCALERSPEC), Fill, &[2]),
    field("status", Type::Struct(&AUTOSCALING_V1_HORIZONTALPODAUTOSCALERSTATUS), Fill, &[3]),
], strategies: &[], choices: &[] };

static AUTOSCALING_V1_HORIZONTALPODAUTOSCALERSPEC: Struct = Struct { package: "io.k8s.api.autoscaling.v1", name: "HorizontalPodAutoscalerSpec", atomic: false, fields: &[
    required("maxReplicas", Type::Int32, Fill, &[3]),
    field("minReplicas", Type::Int32, Keep, &[2]),
    required("scaleTargetRef", Type::Struct(&AUTOSCALING_V1_CROSSVERSIONOBJECTREFERENCE), Fill, &[1]),
    field("targetCPUUtilizationPercentage", Type::Int32, Keep, &[4]),
], strategies: &[], choices: &[] };

static AUTOSCALING_V1_HORIZONTALPODAUTOSCALERSTATUS: Struct = Struct { package: "io.k8s.api.autoscaling.v1", name: "HorizontalPodAutoscalerStatus", atomic: false, fields: &[
    field("currentCPUUtilizationPercentage", Type::Int32, Keep, &[5]),
    required("currentReplicas", Type::Int32, Fill, &[3]),
    required("desiredReplicas", Type::Int32, Fill, &[4]),
    field("lastScaleTime", Type::Time, Keep, &[2]),
    field("observedGeneration", Type::Int64, Keep, &[1]),
], strategies: &[], choices: &[] };

static AUTOSCALING_V1_SCALE: Struct = Struct { package: "io.k8s.api.autoscaling.v1", name: "Scale", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("spec", Type::Struct(&AUTOSCALING_V1_SCALESPEC), Fill, &[2]),
    field("status", Type::Struct(&AUTOSCALING_V1_SCALESTATUS), Fill, &[3]),
], strategies: &[], choices: &[] };

static AUTOSCALING_V1_SCALESPEC: Struct = Struct { package: "io.k8s.api.autoscaling.v1", name: "ScaleSpec", atomic: false, fields: &[
    field("replicas", Type::Int32, Drop, &[1]),
], strategies: &[], choices: &[] };

static AUTOSCALING_V1_SCALESTATUS: Struct = Struct { package: "io.k8s.api.autoscaling.v1", name: "ScaleStatus", atomic: false, fields: &[
    required("replicas", Type::Int32, Fill, &[1]),
    field("selector", Type::String, Drop, &[2]),
], strategies: &[], choices: &[] };

static AUTOSCALING_V2_CONTAINERRESOURCEMETRICSOURCE: Struct = Struct { package: "io.k8s.api.autoscaling.v2", name: "ContainerResourceMetricSource", atomic: false, fields: &[
    required("container", Type::String, Fill, &[3]),
    required("name", Type::String, Fill, &[1]),
    required("target", Type::Struct(&AUTOSCALING_V2_METRICTARGET), Fill, &[2]),
], strategies: &[], choices: &[] };

static AUTOSCALING_V2_CONTAINERRESOURCEMETRICSTATUS: Struct = Struct { package: "io.k8s.api.autoscaling.v2", name: "ContainerResourceMetricStatus", atomic: false, fields: &[
    required("container", Type::String, Fill, &[3]),
    required("current", Type::Struct(&AUTOSCALING_V2_METRICVALUESTATUS), Fill, &[2]),
    required("name", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static AUTOSCALING_V2_CROSSVERSIONOBJECTREFERENCE: Struct = Struct { package: "io.k8s.api.autoscaling.v2", name: "CrossVersionObjectReference", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[3]),
    required("kind", Type::String, Fill, &[1]),
    required("name", Type::String, Fill, &[2]),
], strategies: &[], choices: &[] };

static AUTOSCALING_V2_EXTERNALMETRICSOURCE: Struct = Struct { package: "io.k8s.api.autoscaling.v2", name: "ExternalMetricSource", atomic: false, fields: &[
    required("metric", Type::Struct(&AUTOSCALING_V2_METRICIDENTIFIER), Fill, &[1]),
    required("target", Type::Struct(&AUTOSCALING_V2_METRICTARGET), Fill, &[2]),
], strategies: &[], choices: &[] };

static AUTOSCALING_V2_EXTERNALMETRICSTATUS: Struct = Struct { package: "io.k8s.api.autoscaling.v2", name: "ExternalMetricStatus", atomic: false, fields: &[
    required("current", Type::Struct(&AUTOSCALING_V2_METRICVALUESTATUS), Fill, &[2]),
    required("metric", Type::Struct(&AUTOSCALING_V2_METRICIDENTIFIER), Fill, &[1]),
], strategies: &[], choices: &[] };

static AUTOSCALING_V2_HPASCALINGPOLICY: Struct = Struct { package: "io.k8s.api.autoscaling.v2", name: "HPAScalingPolicy", atomic: false, fields: &[
    required("periodSeconds", Type::Int32, Fill, &[3]),
    required("type", Type::String, Fill, &[1]),
    required("value", Type::Int32, Fill, &[2]),
], strategies: &[], choices: &[] };

static AUTOSCALING_V2_HPASCALINGRULES: Struct = Struct { package: "io.k8s.api.autoscaling.v2", name: "HPAScalingRules", atomic: false, fields: &[
    field("policies", Type::List(&Type::Struct(&AUTOSCALING_V2_HPASCALINGPOLICY), Atomic), Drop, &[2]),
    field("selectPolicy", Type::String, Keep, &[1]),
    field("stabilizationWindowSeconds", Type::Int32, Keep, &[3]),
    field("tolerance", Type::Quantity, Keep, &[4]),
], strategies: &[], choices: &[] };

static AUTOSCALING_V2_HORIZONTALPODAUTOSCALER: Struct = Struct { package: "io.k8s.api.autoscaling.v2", name: "HorizontalPodAutoscaler", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("spec", Type::Struct(&AUTOSCALING_V2_HORIZONTALPODAUTOSCALERSPEC), Fill, &[2]),
    field("status", Type::Struct(&AUTOSCALING_V2_HORIZONTALPODAUTOSCALERSTATUS), Fill, &[3]),
], strategies: &[], choices: &[] };

static AUTOSCALING_V2_HORIZONTALPODAUTOSCALERBEHAVIOR: Struct = Struct { package: "io.k8s.api.autoscaling.v2", name: "HorizontalPodAutoscalerBehavior", atomic: false, fields: &[
    field("scaleDown", Type::Struct(&AUTOSCALING_V2_HPASCALINGRULES), Keep, &[2]),
    field("scaleUp", Type::Struct(&AUTOSCALING_V2_HPASCALINGRULES), Keep, &[1]),
], strategies: &[], choices: &[] };

static AUTOSCALING_V2_HORIZONTALPODAUTOSCALERCONDITION: Struct = Struct { package: "io.k8s.api.autoscaling.v2", name: "HorizontalPodAutoscalerCondition", atomic: false, fields: &[
    field("lastTransitionTime", Type::Time, Drop, &[3]),
    field("message", Type::String, Drop, &[5]),
    field("reason", Type::String, Drop, &[4]),
    required("status", Type::String, Fill, &[2]),
    required("type", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static AUTOSCALING_V2_HORIZONTALPODAUTOSCALERSPEC: Struct = Struct { package: "io.k8s.api.autoscaling.v2", name: "HorizontalPodAutoscalerSpec", atomic: false, fields: &[
    field("behavior", Type::Struct(&AUTOSCALING_V2_HORIZONTALPODAUTOSCALERBEHAVIOR), Keep, &[5]),
    required("maxReplicas", Type::Int32, Fill, &[3]),
    field("metrics", Type::List(&Type::Struct(&AUTOSCALING_V2_METRICSPEC), Atomic), Drop, &[4]),
    field("minReplicas", Type::Int32, Keep, &[2]),
    required("scaleTargetRef", Type::Struct(&AUTOSCALING_V2_CROSSVERSIONOBJECTREFERENCE), Fill, &[1]),
], strategies: &[], choices: &[] };

static AUTOSCALING_V2_HORIZONTALPODAUTOSCALERSTATUS: Struct = Struct { package: "io.k8s.api.autoscaling.v2", name: "HorizontalPodAutoscalerStatus", atomic: false, fields: &[
    field("conditions", Type::List(&Type::Struct(&AUTOSCALING_V2_HORIZONTALPODAUTOSCALERCONDITION), Keyed(&["type"])), Drop, &[6]),
    field("currentMetrics", Type::List(&Type::Struct(&AUTOSCALING_V2_METRICSTATUS), Atomic), Fill, &[5]),
    field("currentReplicas", Type::Int32, Drop, &[3]),
    required("desiredReplicas", Type::Int32, Fill, &[4]),
    field("lastScaleTime", Type::Time, Keep, &[2]),
    field("observedGeneration", Type::Int64, Keep, &[1]),
], strategies: &[
    Strategy { field: "conditions", names: "merge", merge_key: Some("type") },], choices: &[] };

static AUTOSCALING_V2_METRICIDENTIFIER: Struct = Struct { package: "io.k8s.api.autoscaling.v2", name: "MetricIdentifier", atomic: false, fields: &[
    required("name", Type::String, Fill, &[1]),
    field("selector", Type::Struct(&META_V1_LABELSELECTOR), Keep, &[2]),
], strategies: &[], choices: &[] };

static AUTOSCALING_V2_METRICSPEC: Struct = Struct { package: "io.k8s.api.autoscaling.v2", name: "MetricSpec", atomic: false, fields: &[
    field("containerResource", Type::Struct(&AUTOSCALING_V2_CONTAINERRESOURCEMETRICSOURCE), Keep, &[7]),
    field("external", Type::Struct(&AUTOSCALING_V2_EXTERNALMETRICSOURCE), Keep, &[5]),
    field("object", Type::Struct(&AUTOSCALING_V2_OBJECTMETRICSOURCE), Keep, &[2]),
    field("pods", Type::Struct(&AUTOSCALING_V2_PODSMETRICSOURCE), Keep, &[3]),
    field("resource", Type::Struct(&AUTOSCALING_V2_RESOURCEMETRICSOURCE), Keep, &[4]),
    required("type", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static AUTOSCALING_V2_METRICSTATUS: Struct = Struct { package: "io.k8s.api.autoscaling.v2", name: "MetricStatus", atomic: false, fields: &[
    field("containerResource", Type::Struct(&AUTOSCALING_V2_CONTAINERRESOURCEMETRICSTATUS), Keep, &[7]),
    field("external", Type::Struct(&AUTOSCALING_V2_EXTERNALMETRICSTATUS), Keep, &[5]),
    field("object", Type::Struct(&AUTOSCALING_V2_OBJECTMETRICSTATUS), Keep, &[2]),
    field("pods", Type::Struct(&AUTOSCALING_V2_PODSMETRICSTATUS), Keep, &[3]),
    field("resource", Type::Struct(&AUTOSCALING_V2_RESOURCEMETRICSTATUS), Keep, &[4]),
    required("type", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static AUTOSCALING_V2_METRICTARGET: Struct = Struct { package: "io.k8s.api.autoscaling.v2", name: "MetricTarget", atomic: false, fields: &[
    field("averageUtilization", Type::Int32, Keep, &[4]),
    field("averageValue", Type::Quantity, Keep, &[3]),
    required("type", Type::String, Fill, &[1]),
    field("value", Type::Quantity, Keep, &[2]),
], strategies: &[], choices: &[] };

static AUTOSCALING_V2_METRICVALUESTATUS: Struct = Struct { package: "io.k8s.api.autoscaling.v2", name: "MetricValueStatus", atomic: false, fields: &[
    field("averageUtilization", Type::Int32, Keep, &[3]),
    field("averageValue", Type::Quantity, Keep, &[2]),
    field("value", Type::Quantity, Keep, &[1]),
], strategies: &[], choices: &[] };

static AUTOSCALING_V2_OBJECTMETRICSOURCE: Struct = Struct { package: "io.k8s.api.autoscaling.v2", name: "ObjectMetricSource", atomic: false, fields: &[
    required("describedObject", Type::Struct(&AUTOSCALING_V2_CROSSVERSIONOBJECTREFERENCE), Fill, &[1]),
    required("metric", Type::Struct(&AUTOSCALING_V2_METRICIDENTIFIER), Fill, &[3]),
    required("target", Type::Struct(&AUTOSCALING_V2_METRICTARGET), Fill, &[2]),
], strategies: &[], choices: &[] };

static AUTOSCALING_V2_OBJECTMETRICSTATUS: Struct = Struct { package: "io.k8s.api.autoscaling.v2", name: "ObjectMetricStatus", atomic: false, fields: &[
    required("current", Type::Struct(&AUTOSCALING_V2_METRICVALUESTATUS), Fill, &[2]),
    required("describedObject", Type::Struct(&AUTOSCALING_V2_CROSSVERSIONOBJECTREFERENCE), Fill, &[3]),
    required("metric", Type::Struct(&AUTOSCALING_V2_METRICIDENTIFIER), Fill, &[1]),
], strategies: &[], choices: &[] };

static AUTOSCALING_V2_PODSMETRICSOURCE: Struct = Struct { package: "io.k8s.api.autoscaling.v2", name: "PodsMetricSource", atomic: false, fields: &[
    required("metric", Type::Struct(&AUTOSCALING_V2_METRICIDENTIFIER), Fill, &[1]),
    required("target", Type::Struct(&AUTOSCALING_V2_METRICTARGET), Fill, &[2]),
], strategies: &[], choices: &[] };

static AUTOSCALING_V2_PODSMETRICSTATUS: Struct = Struct { package: "io.k8s.api.autoscaling.v2", name: "PodsMetricStatus", atomic: false, fields: &[
    required("current", Type::Struct(&AUTOSCALING_V2_METRICVALUESTATUS), Fill, &[2]),
    required("metric", Type::Struct(&AUTOSCALING_V2_METRICIDENTIFIER), Fill, &[1]),
], strategies: &[], choices: &[] };

static AUTOSCALING_V2_RESOURCEMETRICSOURCE: Struct = Struct { package: "io.k8s.api.autoscaling.v2", name: "ResourceMetricSource", atomic: false, fields: &[
    required("name", Type::String, Fill, &[1]),
    required("target", Type::Struct(&AUTOSCALING_V2_METRICTARGET), Fill, &[2]),
], strategies: &[], choices: &[] };

static AUTOSCALING_V2_RESOURCEMETRICSTATUS: Struct = Struct { package: "io.k8s.api.autoscaling.v2", name: "ResourceMetricStatus", atomic: false, fields: &[
    required("current", Type::Struct(&AUTOSCALING_V2_METRICVALUESTATUS), Fill, &[2]),
    required("name", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static BATCH_V1_CRONJOB: Struct = Struct { package: "io.k8s.api.batch.v1", name: "CronJob", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("spec", Type::Struct(&BATCH_V1_CRONJOBSPEC), Fill, &[2]),
    field("status", Type::Struct(&BATCH_V1_CRONJOBSTATUS), Fill, &[3]),
], strategies: &[], choices: &[] };

static BATCH_V1_CRONJOBSPEC: Struct = Struct { package: "io.k8s.api.batch.v1", name: "CronJobSpec", atomic: false, fields: &[
    field("concurrencyPolicy", Type::String, Drop, &[3]),
    field("failedJobsHistoryLimit", Type::Int32, Keep, &[7]),
    required("jobTemplate", Type::Struct(&BATCH_V1_JOBTEMPLATESPEC), Fill, &[5]),
    required("schedule", Type::String, Fill, &[1]),
    field("startingDeadlineSeconds", Type::Int64, Keep, &[2]),
    field("successfulJobsHistoryLimit", Type::Int32, Keep, &[6]),
    field("suspend", Type::Bool, Keep, &[4]),
    field("timeZone", Type::String, Keep, &[8]),
], strategies: &[], choices: &[
    ("concurrencyPolicy", &["Allow", "Forbid", "Replace"]),] };

static BATCH_V1_CRONJOBSTATUS: Struct = Struct { package: "io.k8s.api.batch.v1", name: "CronJobStatus", atomic: false, fields: &[
    field("active", Type::List(&Type::Struct(&CORE_V1_OBJECTREFERENCE), Atomic), Drop, &[1]),
    field("lastScheduleTime", Type::Time, Keep, &[4]),
    field("lastSuccessfulTime", Type::Time, Keep, &[5]),
], strategies: &[], choices: &[] };

static BATCH_V1_JOB: Struct = Struct { package: "io.k8s.api.batch.v1", name: "Job", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("spec", Type::Struct(&BATCH_V1_JOBSPEC), Fill, &[2]),
    field("status", Type::Struct(&BATCH_V1_JOBSTATUS), Fill, &[3]),
], strategies: &[], choices: &[] };

static BATCH_V1_JOBCONDITION: Struct = Struct { package: "io.k8s.api.batch.v1", name: "JobCondition", atomic: false, fields: &[
    field("lastProbeTime", Type::Time, Drop, &[3]),
    field("lastTransitionTime", Type::Time, Drop, &[4]),
    field("message", Type::String, Drop, &[6]),
    field("reason", Type::String, Drop, &[5]),
    required("status", Type::String, Fill, &[2]),
    required("type", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static BATCH_V1_JOBSPEC: Struct = Struct { package: "io.k8s.api.batch.v1", name: "JobSpec", atomic: false, fields: &[
    field("activeDeadlineSeconds", Type::Int64, Keep, &[3]),
    field("backoffLimit", Type::Int32, Keep, &[7]),
    field("backoffLimitPerIndex", Type::Int32, Keep, &[12]),
    field("completionMode", Type::String, Keep, &[9]),
    field("completions", Type::Int32, Keep, &[2]),
    field("managedBy", Type::String, Keep, &[15]),
    field("manualSelector", Type::Bool, Keep, &[5]),
    field("maxFailedIndexes", Type::Int32, Keep, &[13]),
    field("parallelism", Type::Int32, Keep, &[1]),
    field("podFailurePolicy", Type::Struct(&BATCH_V1_PODFAILUREPOLICY), Keep, &[11]),
    field("podReplacementPolicy", Type::String, Keep, &[14]),
    field("selector", Type::Struct(&META_V1_LABELSELECTOR), Keep, &[4]),
    field("successPolicy", Type::Struct(&BATCH_V1_SUCCESSPOLICY), Keep, &[16]),
    field("suspend", Type::Bool, Keep, &[10]),
    required("template", Type::Struct(&CORE_V1_PODTEMPLATESPEC), Fill, &[6]),
    field("ttlSecondsAfterFinished", Type::Int32, Keep, &[8]),
], strategies: &[], choices: &[
    ("completionMode", &["Indexed", "NonIndexed"]),
    ("podReplacementPolicy", &["Failed", "TerminatingOrFailed"]),] };

static BATCH_V1_JOBSTATUS: Struct = Struct { package: "io.k8s.api.batch.v1", name: "JobStatus", atomic: false, fields: &[
    field("active", Type::Int32, Drop, &[4]),
    field("completedIndexes", Type::String, Drop, &[7]),
    field("completionTime", Type::Time, Keep, &[3]),
    field("conditions", Type::List(&Type::Struct(&BATCH_V1_JOBCONDITION), Atomic), Drop, &[1]),
    field("failed", Type::Int32, Drop, &[6]),
    field("failedIndexes", Type::String, Keep, &[10]),
    field("ready", Type::Int32, Keep, &[9]),
    field("startTime", Type::Time, Keep, &[2]),
    field("succeeded", Type::Int32, Drop, &[5]),
    field("terminating", Type::Int32, Keep, &[11]),
    field("uncountedTerminatedPods", Type::Struct(&BATCH_V1_UNCOUNTEDTERMINATEDPODS), Keep, &[8]),
], strategies: &[
    Strategy { field: "conditions", names: "merge", merge_key: Some("type") },], choices: &[] };

static BATCH_V1_JOBTEMPLATESPEC: Struct = Struct { package: "io.k8s.api.batch.v1", name: "JobTemplateSpec", atomic: false, fields: &[
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("spec", Type::Struct(&BATCH_V1_JOBSPEC), Fill, &[2]),
], strategies: &[], choices: &[] };

static BATCH_V1_PODFAILUREPOLICY: Struct = Struct { package: "io.k8s.api.batch.v1", name: "PodFailurePolicy", atomic: false, fields: &[
    required("rules", Type::List(&Type::Struct(&BATCH_V1_PODFAILUREPOLICYRULE), Atomic), Fill, &[1]),
], strategies: &[], choices: &[] };

static BATCH_V1_PODFAILUREPOLICYONEXITCODESREQUIREMENT: Struct = Struct { package: "io.k8s.api.batch.v1", name: "PodFailurePolicyOnExitCodesRequirement", atomic: false, fields: &[
    field("containerName", Type::String, Keep, &[1]),
    required("operator", Type::String, Fill, &[2]),
    required("values", Type::List(&Type::Int32, Set), Fill, &[3]),
], strategies: &[], choices: &[
    ("operator", &["In", "NotIn"]),] };

static BATCH_V1_PODFAILUREPOLICYONPODCONDITIONSPATTERN: Struct = Struct { package: "io.k8s.api.batch.v1", name: "PodFailurePolicyOnPodConditionsPattern", atomic: false, fields: &[
    required("status", Type::String, Fill, &[2]),
    required("type", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static BATCH_V1_PODFAILUREPOLICYRULE: Struct = Struct { package: "io.k8s.api.batch.v1", name: "PodFailurePolicyRule", atomic: false, fields: &[
    required("action", Type::String, Fill, &[1]),
    field("onExitCodes", Type::Struct(&BATCH_V1_PODFAILUREPOLICYONEXITCODESREQUIREMENT), Keep, &[2]),
    field("onPodConditions", Type::List(&Type::Struct(&BATCH_V1_PODFAILUREPOLICYONPODCONDITIONSPATTERN), Atomic), Drop, &[3]),
], strategies: &[], choices: &[
    ("action", &["Count", "FailIndex", "FailJob", "Ignore"]),] };

static BATCH_V1_SUCCESSPOLICY: Struct = Struct { package: "io.k8s.api.batch.v1", name: "SuccessPolicy", atomic: false, fields: &[
    required("rules", Type::List(&Type::Struct(&BATCH_V1_SUCCESSPOLICYRULE), Atomic), Fill, &[1]),
], strategies: &[], choices: &[] };

static BATCH_V1_SUCCESSPOLICYRULE: Struct = Struct { package: "io.k8s.api.batch.v1", name: "SuccessPolicyRule", atomic: false, fields: &[
    field("succeededCount", Type::Int32, Keep, &[2]),
    field("succeededIndexes", Type::String, Keep, &[1]),
], strategies: &[], choices: &[] };

static BATCH_V1_UNCOUNTEDTERMINATEDPODS: Struct = Struct { package: "io.k8s.api.batch.v1", name: "UncountedTerminatedPods", atomic: false, fields: &[
    field("failed", Type::List(&Type::String, Set), Drop, &[2]),
    field("succeeded", Type::List(&Type::String, Set), Drop, &[1]),
], strategies: &[], choices: &[] };

static CERTIFICATES_V1_CERTIFICATESIGNINGREQUEST: Struct = Struct { package: "io.k8s.api.certificates.v1", name: "CertificateSigningRequest", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    required("spec", Type::Struct(&CERTIFICATES_V1_CERTIFICATESIGNINGREQUESTSPEC), Fill, &[2]),
    field("status", Type::Struct(&CERTIFICATES_V1_CERTIFICATESIGNINGREQUESTSTATUS), Fill, &[3]),
], strategies: &[], choices: &[] };

static CERTIFICATES_V1_CERTIFICATESIGNINGREQUESTCONDITION: Struct = Struct { package: "io.k8s.api.certificates.v1", name: "CertificateSigningRequestCondition", atomic: false, fields: &[
    field("lastTransitionTime", Type::Time, Drop, &[5]),
    field("lastUpdateTime", Type::Time, Drop, &[4]),
    field("message", Type::String, Drop, &[3]),
    field("reason", Type::String, Drop, &[2]),
    required("status", Type::String, Fill, &[6]),
    required("type", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static CERTIFICATES_V1_CERTIFICATESIGNINGREQUESTSPEC: Struct = Struct { package: "io.k8s.api.certificates.v1", name: "CertificateSigningRequestSpec", atomic: false, fields: &[
    field("expirationSeconds", Type::Int32, Keep, &[8]),
    field("extra", Type::Map { values: &Type::List(&Type::String, Atomic), atomic: false }, Drop, &[6]),
    field("groups", Type::List(&Type::String, Atomic), Drop, &[4]),
    required("request", Type::Bytes, Fill, &[1]),
    required("signerName", Type::String, Fill, &[7]),
    field("uid", Type::String, Drop, &[3]),
    field("usages", Type::List(&Type::String, Atomic), Drop, &[5]),
    field("username", Type::String, Drop, &[2]),
], strategies: &[], choices: &[
    ("usages", &["any", "cert sign", "client auth", "code signing", "content commitment", "crl sign", "data encipherment", "decipher only", "digital signature", "email protection", "encipher only", "ipsec end system", "ipsec tunnel", "ipsec user", "key agreement", "key encipherment", "microsoft sgc", "netscape sgc", "ocsp signing", "s/mime", "server auth", "signing", "timestamping"]),] };

static CERTIFICATES_V1_CERTIFICATESIGNINGREQUESTSTATUS: Struct = Struct { package: "io.k8s.api.certificates.v1", name: "CertificateSigningRequestStatus", atomic: false, fields: &[
    field("certificate", Type::Bytes, Drop, &[2]),
    field("conditions", Type::List(&Type::Struct(&CERTIFICATES_V1_CERTIFICATESIGNINGREQUESTCONDITION), Keyed(&["type"])), Drop, &[1]),
], strategies: &[], choices: &[] };

static COORDINATION_V1_LEASE: Struct = Struct { package: "io.k8s.api.coordination.v1", name: "Lease", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("spec", Type::Struct(&COORDINATION_V1_LEASESPEC), Fill, &[2]),
], strategies: &[], choices: &[] };

static COORDINATION_V1_LEASESPEC: Struct = Struct { package: "io.k8s.api.coordination.v1", name: "LeaseSpec", atomic: false, fields: &[
    field("acquireTime", Type::MicroTime, Keep, &[3]),
    field("holderIdentity", Type::String, Keep, &[1]),
    field("leaseDurationSeconds", Type::Int32, Keep, &[2]),
    field("leaseTransitions", Type::Int32, Keep, &[5]),
    field("preferredHolder", Type::String, Keep, &[7]),
    field("renewTime", Type::MicroTime, Keep, &[4]),
    field("strategy", Type::String, Keep, &[6]),
], strategies: &[], choices: &[] };

static CORE_V1_AWSELASTICBLOCKSTOREVOLUMESOURCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "AWSElasticBlockStoreVolumeSource", atomic: false, fields: &[
    field("fsType", Type::String, Drop, &[2]),
    field("partition", Type::Int32, Drop, &[3]),
    field("readOnly", Type::Bool, Drop, &[4]),
    required("volumeID", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_AFFINITY: Struct = Struct { package: "io.k8s.api.core.v1", name: "Affinity", atomic: false, fields: &[
    field("nodeAffinity", Type::Struct(&CORE_V1_NODEAFFINITY), Keep, &[1]),
    field("podAffinity", Type::Struct(&CORE_V1_PODAFFINITY), Keep, &[2]),
    field("podAntiAffinity", Type::Struct(&CORE_V1_PODANTIAFFINITY), Keep, &[3]),
], strategies: &[], choices: &[] };

static CORE_V1_APPARMORPROFILE: Struct = Struct { package: "io.k8s.api.core.v1", name: "AppArmorProfile", atomic: false, fields: &[
    field("localhostProfile", Type::String, Keep, &[2]),
    required("type", Type::String, Fill, &[1]),
], strategies: &[], choices: &[
    ("type", &["Localhost", "RuntimeDefault", "Unconfined"]),] };

static CORE_V1_ATTACHEDVOLUME: Struct = Struct { package: "io.k8s.api.core.v1", name: "AttachedVolume", atomic: false, fields: &[
    required("devicePath", Type::String, Fill, &[2]),
    required("name", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_AZUREDISKVOLUMESOURCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "AzureDiskVolumeSource", atomic: false, fields: &[
    Field { default: Some(Literal::String("ReadWrite")), ..field("cachingMode", Type::String, Keep, &[3]) },
    required("diskName", Type::String, Fill, &[1]),
    required("diskURI", Type::String, Fill, &[2]),
    Field { default: Some(Literal::String("ext4")), ..field("fsType", Type::String, Keep, &[4]) },
    Field { default: Some(Literal::String("Shared")), ..field("kind", Type::String, Keep, &[6]) },
    Field { default: Some(Literal::Bool(false)), ..field("readOnly", Type::Bool, Keep, &[5]) },
], strategies: &[], choices: &[
    ("cachingMode", &["None", "ReadOnly", "ReadWrite"]),
    ("kind", &["Dedicated", "Managed", "Shared"]),] };

static CORE_V1_AZUREFILEPERSISTENTVOLUMESOURCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "AzureFilePersistentVolumeSource", atomic: false, fields: &[
    field("readOnly", Type::Bool, Drop, &[3]),
    required("secretName", Type::String, Fill, &[1]),
    field("secretNamespace", Type::String, Keep, &[4]),
    required("shareName", Type::String, Fill, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_AZUREFILEVOLUMESOURCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "AzureFileVolumeSource", atomic: false, fields: &[
    field("readOnly", Type::Bool, Drop, &[3]),
    required("secretName", Type::String, Fill, &[1]),
    required("shareName", Type::String, Fill, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_BINDING: Struct = Struct { package: "io.k8s.api.core.v1", name: "Binding", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    required("target", Type::Struct(&CORE_V1_OBJECTREFERENCE), Fill, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_CSIPERSISTENTVOLUMESOURCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "CSIPersistentVolumeSource", atomic: false, fields: &[
    field("controllerExpandSecretRef", Type::Struct(&CORE_V1_SECRETREFERENCE), Keep, &[9]),
    field("controllerPublishSecretRef", Type::Struct(&CORE_V1_SECRETREFERENCE), Keep, &[6]),
    required("driver", Type::String, Fill, &[1]),
    field("fsType", Type::String, Drop, &[4]),
    field("nodeExpandSecretRef", Type::Struct(&CORE_V1_SECRETREFERENCE), Keep, &[10]),
    field("nodePublishSecretRef", Type::Struct(&CORE_V1_SECRETREFERENCE), Keep, &[8]),
    field("nodeStageSecretRef", Type::Struct(&CORE_V1_SECRETREFERENCE), Keep, &[7]),
    field("readOnly", Type::Bool, Drop, &[3]),
    field("volumeAttributes", Type::Map { values: &Type::String, atomic: false }, Drop, &[5]),
    required("volumeHandle", Type::String, Fill, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_CSIVOLUMESOURCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "CSIVolumeSource", atomic: false, fields: &[
    required("driver", Type::String, Fill, &[1]),
    field("fsType", Type::String, Keep, &[3]),
    field("nodePublishSecretRef", Type::Struct(&CORE_V1_LOCALOBJECTREFERENCE), Keep, &[5]),
    field("readOnly", Type::Bool, Keep, &[2]),
    field("volumeAttributes", Type::Map { values: &Type::String, atomic: false }, Drop, &[4]),
], strategies: &[], choices: &[] };

static CORE_V1_CAPABILITIES: Struct = Struct { package: "io.k8s.api.core.v1", name: "Capabilities", atomic: false, fields: &[
    field("add", Type::List(&Type::String, Atomic), Drop, &[1]),
    field("drop", Type::List(&Type::String, Atomic), Drop, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_CEPHFSPERSISTENTVOLUMESOURCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "CephFSPersistentVolumeSource", atomic: false, fields: &[
    required("monitors", Type::List(&Type::String, Atomic), Fill, &[1]),
    field("path", Type::String, Drop, &[2]),
    field("readOnly", Type::Bool, Drop, &[6]),
    field("secretFile", Type::String, Drop, &[4]),
    field("secretRef", Type::Struct(&CORE_V1_SECRETREFERENCE), Keep, &[5]),
    field("user", Type::String, Drop, &[3]),
], strategies: &[], choices: &[] };

static CORE_V1_CEPHFSVOLUMESOURCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "CephFSVolumeSource", atomic: false, fields: &[
    required("monitors", Type::List(&Type::String, Atomic), Fill, &[1]),
    field("path", Type::String, Drop, &[2]),
    field("readOnly", Type::Bool, Drop, &[6]),
    field("secretFile", Type::String, Drop, &[4]),
    field("secretRef", Type::Struct(&CORE_V1_LOCALOBJECTREFERENCE), Keep, &[5]),
    field("user", Type::String, Drop, &[3]),
], strategies: &[], choices: &[] };

static CORE_V1_CINDERPERSISTENTVOLUMESOURCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "CinderPersistentVolumeSource", atomic: false, fields: &[
    field("fsType", Type::String, Drop, &[2]),
    field("readOnly", Type::Bool, Drop, &[3]),
    field("secretRef", Type::Struct(&CORE_V1_SECRETREFERENCE), Keep, &[4]),
    required("volumeID", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_CINDERVOLUMESOURCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "CinderVolumeSource", atomic: false, fields: &[
    field("fsType", Type::String, Drop, &[2]),
    field("readOnly", Type::Bool, Drop, &[3]),
    field("secretRef", Type::Struct(&CORE_V1_LOCALOBJECTREFERENCE), Keep, &[4]),
    required("volumeID", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_CLIENTIPCONFIG: Struct = Struct { package: "io.k8s.api.core.v1", name: "ClientIPConfig", atomic: false, fields: &[
    field("timeoutSeconds", Type::Int32, Keep, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_CLUSTERTRUSTBUNDLEPROJECTION: Struct = Struct { package: "io.k8s.api.core.v1", name: "ClusterTrustBundleProjection", atomic: false, fields: &[
    field("labelSelector", Type::Struct(&META_V1_LABELSELECTOR), Keep, &[3]),
    field("name", Type::String, Keep, &[1]),
    field("optional", Type::Bool, Keep, &[5]),
    required("path", Type::String, Fill, &[4]),
    field("signerName", Type::String, Keep, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_COMPONENTCONDITION: Struct = Struct { package: "io.k8s.api.core.v1", name: "ComponentCondition", atomic: false, fields: &[
    field("error", Type::String, Drop, &[4]),
    field("message", Type::String, Drop, &[3]),
    required("status", Type::String, Fill, &[2]),
    required("type", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_COMPONENTSTATUS: Struct = Struct { package: "io.k8s.api.core.v1", name: "ComponentStatus", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("conditions", Type::List(&Type::Struct(&CORE_V1_COMPONENTCONDITION), Keyed(&["type"])), Drop, &[2]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
], strategies: &[
    Strategy { field: "conditions", names: "merge", merge_key: Some("type") },], choices: &[] };

static CORE_V1_CONFIGMAP: Struct = Struct { package: "io.k8s.api.core.v1", name: "ConfigMap", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("binaryData", Type::Map { values: &Type::Bytes, atomic: false }, Drop, &[3]),
    field("data", Type::Map { values: &Type::String, atomic: false }, Drop, &[2]),
    field("immutable", Type::Bool, Keep, &[4]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_CONFIGMAPENVSOURCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "ConfigMapEnvSource", atomic: false, fields: &[
    field("name", Type::String, Drop, &[1, 1]),
    field("optional", Type::Bool, Keep, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_CONFIGMAPKEYSELECTOR: Struct = Struct { package: "io.k8s.api.core.v1", name: "ConfigMapKeySelector", atomic: true, fields: &[
    required("key", Type::String, Fill, &[2]),
    field("name", Type::String, Drop, &[1, 1]),
    field("optional", Type::Bool, Keep, &[3]),
], strategies: &[], choices: &[] };

static CORE_V1_CONFIGMAPNODECONFIGSOURCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "ConfigMapNodeConfigSource", atomic: false, fields: &[
    required("kubeletConfigKey", Type::String, Fill, &[5]),
    required("name", Type::String, Fill, &[2]),
    required("namespace", Type::String, Fill, &[1]),
    field("resourceVersion", Type::String, Drop, &[4]),
    field("uid", Type::String, Drop, &[3]),
], strategies: &[], choices: &[] };

static CORE_V1_CONFIGMAPPROJECTION: Struct = Struct { package: "io.k8s.api.core.v1", name: "ConfigMapProjection", atomic: false, fields: &[
    field("items", Type::List(&Type::Struct(&CORE_V1_KEYTOPATH), Atomic), Drop, &[2]),
    field("name", Type::String, Drop, &[1, 1]),
    field("optional", Type::Bool, Keep, &[4]),
], strategies: &[], choices: &[] };

static CORE_V1_CONFIGMAPVOLUMESOURCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "ConfigMapVolumeSource", atomic: false, fields: &[
    field("defaultMode", Type::Int32, Keep, &[3]),
    field("items", Type::List(&Type::Struct(&CORE_V1_KEYTOPATH), Atomic), Drop, &[2]),
    field("name", Type::String, Drop, &[1, 1]),
    field("optional", Type::Bool, Keep, &[4]),
], strategies: &[], choices: &[] };

static CORE_V1_CONTAINER: Struct = Struct { package: "io.k8s.api.core.v1", name: "Container", atomic: false, fields: &[
    field("args", Type::List(&Type::String, Atomic), Drop, &[4]),
    field("command", Type::List(&Type::String, Atomic), Drop, &[3]),
    field("env", Type::List(&Type::Struct(&CORE_V1_ENVVAR), Keyed(&["name"])), Drop, &[7]),
    field("envFrom", Type::List(&Type::Struct(&CORE_V1_ENVFROMSOURCE), Atomic), Drop, &[19]),
    field("image", Type::String, Drop, &[2]),
    field("imagePullPolicy", Type::String, Drop, &[14]),
    field("lifecycle", Type::Struct(&CORE_V1_LIFECYCLE), Keep, &[12]),
    field("livenessProbe", Type::Struct(&CORE_V1_PROBE), Keep, &[10]),
    required("name", Type::String, Fill, &[1]),
    field("ports", Type::List(&Type::Struct(&CORE_V1_CONTAINERPORT), Keyed(&["containerPort","protocol"])), Drop, &[6]),
    field("readinessProbe", Type::Struct(&CORE_V1_PROBE), Keep, &[11]),
    field("resizePolicy", Type::List(&Type::Struct(&CORE_V1_CONTAINERRESIZEPOLICY), Atomic), Drop, &[23]),
    field("resources", Type::Struct(&CORE_V1_RESOURCEREQUIREMENTS), Fill, &[8]),
    field("restartPolicy", Type::String, Keep, &[24]),
    field("restartPolicyRules", Type::List(&Type::Struct(&CORE_V1_CONTAINERRESTARTRULE), Atomic), Drop, &[25]),
    field("securityContext", Type::Struct(&CORE_V1_SECURITYCONTEXT), Keep, &[15]),
    field("startupProbe", Type::Struct(&CORE_V1_PROBE), Keep, &[22]),
    field("stdin", Type::Bool, Drop, &[16]),
    field("stdinOnce", Type::Bool, Drop, &[17]),
    field("terminationMessagePath", Type::String, Drop, &[13]),
    field("terminationMessagePolicy", Type::String, Drop, &[20]),
    field("tty", Type::Bool, Drop, &[18]),
    field("volumeDevices", Type::List(&Type::Struct(&CORE_V1_VOLUMEDEVICE), Keyed(&["devicePath"])), Drop, &[21]),
    field("volumeMounts", Type::List(&Type::Struct(&CORE_V1_VOLUMEMOUNT), Keyed(&["mountPath"])), Drop, &[9]),
    field("workingDir", Type::String, Drop, &[5]),
], strategies: &[
    Strategy { field: "env", names: "merge", merge_key: Some("name") },
    Strategy { field: "ports", names: "merge", merge_key: Some("containerPort") },
    Strategy { field: "volumeDevices", names: "merge", merge_key: Some("devicePath") },
    Strategy { field: "volumeMounts", names: "merge", merge_key: Some("mountPath") },], choices: &[
    ("imagePullPolicy", &["Always", "IfNotPresent", "Never"]),
    ("terminationMessagePolicy", &["FallbackToLogsOnError", "File"]),] };

static CORE_V1_CONTAINEREXTENDEDRESOURCEREQUEST: Struct = Struct { package: "io.k8s.api.core.v1", name: "ContainerExtendedResourceRequest", atomic: false, fields: &[
    required("containerName", Type::String, Fill, &[1]),
    required("requestName", Type::String, Fill, &[3]),
    required("resourceName", Type::String, Fill, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_CONTAINERIMAGE: Struct = Struct { package: "io.k8s.api.core.v1", name: "ContainerImage", atomic: false, fields: &[
    field("names", Type::List(&Type::String, Atomic), Fill, &[1]),
    field("sizeBytes", Type::Int64, Drop, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_CONTAINERPORT: Struct = Struct { package: "io.k8s.api.core.v1", name: "ContainerPort", atomic: false, fields: &[
    required("containerPort", Type::Int32, Fill, &[3]),
    field("hostIP", Type::String, Drop, &[5]),
    field("hostPort", Type::Int32, Drop, &[2]),
    field("name", Type::String, Drop, &[1]),
    Field { default: Some(Literal::String("TCP")), ..field("protocol", Type::String, Drop, &[4]) },
], strategies: &[], choices: &[
    ("protocol", &["SCTP", "TCP", "UDP"]),] };

static CORE_V1_CONTAINERRESIZEPOLICY: Struct = Struct { package: "io.k8s.api.core.v1", name: "ContainerResizePolicy", atomic: false, fields: &[
    required("resourceName", Type::String, Fill, &[1]),
    required("restartPolicy", Type::String, Fill, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_CONTAINERRESTARTRULE: Struct = Struct { package: "io.k8s.api.core.v1", name: "ContainerRestartRule", atomic: false, fields: &[
    required("action", Type::String, Drop, &[1]),
    field("exitCodes", Type::Struct(&CORE_V1_CONTAINERRESTARTRULEONEXITCODES), Keep, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_CONTAINERRESTARTRULEONEXITCODES: Struct = Struct { package: "io.k8s.api.core.v1", name: "ContainerRestartRuleOnExitCodes", atomic: false, fields: &[
    required("operator", Type::String, Drop, &[1]),
    field("values", Type::List(&Type::Int32, Set), Drop, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_CONTAINERSTATE: Struct = Struct { package: "io.k8s.api.core.v1", name: "ContainerState", atomic: false, fields: &[
    field("running", Type::Struct(&CORE_V1_CONTAINERSTATERUNNING), Keep, &[2]),
    field("terminated", Type::Struct(&CORE_V1_CONTAINERSTATETERMINATED), Keep, &[3]),
    field("waiting", Type::Struct(&CORE_V1_CONTAINERSTATEWAITING), Keep, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_CONTAINERSTATERUNNING: Struct = Struct { package: "io.k8s.api.core.v1", name: "ContainerStateRunning", atomic: false, fields: &[
    field("startedAt", Type::Time, Drop, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_CONTAINERSTATETERMINATED: Struct = Struct { package: "io.k8s.api.core.v1", name: "ContainerStateTerminated", atomic: false, fields: &[
    field("containerID", Type::String, Drop, &[7]),
    required("exitCode", Type::Int32, Fill, &[1]),
    field("finishedAt", Type::Time, Drop, &[6]),
    field("message", Type::String, Drop, &[4]),
    field("reason", Type::String, Drop, &[3]),
    field("signal", Type::Int32, Drop, &[2]),
    field("startedAt", Type::Time, Drop, &[5]),
], strategies: &[], choices: &[] };

static CORE_V1_CONTAINERSTATEWAITING: Struct = Struct { package: "io.k8s.api.core.v1", name: "ContainerStateWaiting", atomic: false, fields: &[
    field("message", Type::String, Drop, &[2]),
    field("reason", Type::String, Drop, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_CONTAINERSTATUS: Struct = Struct { package: "io.k8s.api.core.v1", name: "ContainerStatus", atomic: false, fields: &[
    field("allocatedResources", Type::Map { values: &Type::Quantity, atomic: false }, Drop, &[10]),
    field("allocatedResourcesStatus", Type::List(&Type::Struct(&CORE_V1_RESOURCESTATUS), Keyed(&["name"])), Drop, &[14]),
    field("containerID", Type::String, Drop, &[8]),
    required("image", Type::String, Fill, &[6]),
    required("imageID", Type::String, Fill, &[7]),
    field("lastState", Type::Struct(&CORE_V1_CONTAINERSTATE), Fill, &[3]),
    required("name", Type::String, Fill, &[1]),
    required("ready", Type::Bool, Fill, &[4]),
    field("resources", Type::Struct(&CORE_V1_RESOURCEREQUIREMENTS), Keep, &[11]),
    required("restartCount", Type::Int32, Fill, &[5]),
    field("started", Type::Bool, Keep, &[9]),
    field("state", Type::Struct(&CORE_V1_CONTAINERSTATE), Fill, &[2]),
    field("stopSignal", Type::String, Keep, &[15]),
    field("user", Type::Struct(&CORE_V1_CONTAINERUSER), Keep, &[13]),
    field("volumeMounts", Type::List(&Type::Struct(&CORE_V1_VOLUMEMOUNTSTATUS), Keyed(&["mountPath"])), Drop, &[12]),
], strategies: &[
    Strategy { field: "allocatedResourcesStatus", names: "merge", merge_key: Some("name") },
    Strategy { field: "volumeMounts", names: "merge", merge_key: Some("mountPath") },], choices: &[
    ("stopSignal", &["SIGABRT", "SIGALRM", "SIGBUS", "SIGCHLD", "SIGCLD", "SIGCONT", "SIGFPE", "SIGHUP", "SIGILL", "SIGINT", "SIGIO", "SIGIOT", "SIGKILL", "SIGPIPE", "SIGPOLL", "SIGPROF", "SIGPWR", "SIGQUIT", "SIGRTMAX", "SIGRTMAX-1", "SIGRTMAX-10", "SIGRTMAX-11", "SIGRTMAX-12", "SIGRTMAX-13", "SIGRTMAX-14", "SIGRTMAX-2", "SIGRTMAX-3", "SIGRTMAX-4", "SIGRTMAX-5", "SIGRTMAX-6", "SIGRTMAX-7", "SIGRTMAX-8", "SIGRTMAX-9", "SIGRTMIN", "SIGRTMIN+1", "SIGRTMIN+10", "SIGRTMIN+11", "SIGRTMIN+12", "SIGRTMIN+13", "SIGRTMIN+14", "SIGRTMIN+15", "SIGRTMIN+2", "SIGRTMIN+3", "SIGRTMIN+4", "SIGRTMIN+5", "SIGRTMIN+6", "SIGRTMIN+7", "SIGRTMIN+8", "SIGRTMIN+9", "SIGSEGV", "SIGSTKFLT", "SIGSTOP", "SIGSYS", "SIGTERM", "SIGTRAP", "SIGTSTP", "SIGTTIN", "SIGTTOU", "SIGURG", "SIGUSR1", "SIGUSR2", "SIGVTALRM", "SIGWINCH", "SIGXCPU", "SIGXFSZ"]),] };

static CORE_V1_CONTAINERUSER: Struct = Struct { package: "io.k8s.api.core.v1", name: "ContainerUser", atomic: false, fields: &[
    field("linux", Type::Struct(&CORE_V1_LINUXCONTAINERUSER), Keep, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_DAEMONENDPOINT: Struct = Struct { package: "io.k8s.api.core.v1", name: "DaemonEndpoint", atomic: false, fields: &[
    required("Port", Type::Int32, Fill, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_DOWNWARDAPIPROJECTION: Struct = Struct { package: "io.k8s.api.core.v1", name: "DownwardAPIProjection", atomic: false, fields: &[
    field("items", Type::List(&Type::Struct(&CORE_V1_DOWNWARDAPIVOLUMEFILE), Atomic), Drop, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_DOWNWARDAPIVOLUMEFILE: Struct = Struct { package: "io.k8s.api.core.v1", name: "DownwardAPIVolumeFile", atomic: false, fields: &[
    field("fieldRef", Type::Struct(&CORE_V1_OBJECTFIELDSELECTOR), Keep, &[2]),
    field("mode", Type::Int32, Keep, &[4]),
    required("path", Type::String, Fill, &[1]),
    field("resourceFieldRef", Type::Struct(&CORE_V1_RESOURCEFIELDSELECTOR), Keep, &[3]),
], strategies: &[], choices: &[] };

static CORE_V1_DOWNWARDAPIVOLUMESOURCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "DownwardAPIVolumeSource", atomic: false, fields: &[
    field("defaultMode", Type::Int32, Keep, &[2]),
    field("items", Type::List(&Type::Struct(&CORE_V1_DOWNWARDAPIVOLUMEFILE), Atomic), Drop, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_EMPTYDIRVOLUMESOURCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "EmptyDirVolumeSource", atomic: false, fields: &[
    field("medium", Type::String, Drop, &[1]),
    field("sizeLimit", Type::Quantity, Keep, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_ENDPOINTADDRESS: Struct = Struct { package: "io.k8s.api.core.v1", name: "EndpointAddress", atomic: true, fields: &[
    field("hostname", Type::String, Drop, &[3]),
    required("ip", Type::String, Fill, &[1]),
    field("nodeName", Type::String, Keep, &[4]),
    field("targetRef", Type::Struct(&CORE_V1_OBJECTREFERENCE), Keep, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_ENDPOINTPORT: Struct = Struct { package: "io.k8s.api.core.v1", name: "EndpointPort", atomic: true, fields: &[
    field("appProtocol", Type::String, Keep, &[4]),
    field("name", Type::String, Drop, &[1]),
    required("port", Type::Int32, Fill, &[2]),
    field("protocol", Type::String, Drop, &[3]),
], strategies: &[], choices: &[
    ("protocol", &["SCTP", "TCP", "UDP"]),] };

static CORE_V1_ENDPOINTSUBSET: Struct = Struct { package: "io.k8s.api.core.v1", name: "EndpointSubset", atomic: false, fields: &[
    field("addresses", Type::List(&Type::Struct(&CORE_V1_ENDPOINTADDRESS), Atomic), Drop, &[1]),
    field("notReadyAddresses", Type::List(&Type::Struct(&CORE_V1_ENDPOINTADDRESS), Atomic), Drop, &[2]),
    field("ports", Type::List(&Type::Struct(&CORE_V1_ENDPOINTPORT), Atomic), Drop, &[3]),
], strategies: &[], choices: &[] };

static CORE_V1_ENDPOINTS: Struct = Struct { package: "io.k8s.api.core.v1", name: "Endpoints", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("subsets", Type::List(&Type::Struct(&CORE_V1_ENDPOINTSUBSET), Atomic), Drop, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_ENVFROMSOURCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "EnvFromSource", atomic: false, fields: &[
    field("configMapRef", Type::Struct(&CORE_V1_CONFIGMAPENVSOURCE), Keep, &[2]),
    field("prefix", Type::String, Drop, &[1]),
    field("secretRef", Type::Struct(&CORE_V1_SECRETENVSOURCE), Keep, &[3]),
], strategies: &[], choices: &[] };

static CORE_V1_ENVVAR: Struct = Struct { package: "io.k8s.api.core.v1", name: "EnvVar", atomic: false, fields: &[
    required("name", Type::String, Fill, &[1]),
    field("value", Type::String, Drop, &[2]),
    field("valueFrom", Type::Struct(&CORE_V1_ENVVARSOURCE), Keep, &[3]),
], strategies: &[], choices: &[] };

static CORE_V1_ENVVARSOURCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "EnvVarSource", atomic: false, fields: &[
    field("configMapKeyRef", Type::Struct(&CORE_V1_CONFIGMAPKEYSELECTOR), Keep, &[3]),
    field("fieldRef", Type::Struct(&CORE_V1_OBJECTFIELDSELECTOR), Keep, &[1]),
    field("fileKeyRef", Type::Struct(&CORE_V1_FILEKEYSELECTOR), Keep, &[5]),
    field("resourceFieldRef", Type::Struct(&CORE_V1_RESOURCEFIELDSELECTOR), Keep, &[2]),
    field("secretKeyRef", Type::Struct(&CORE_V1_SECRETKEYSELECTOR), Keep, &[4]),
], strategies: &[], choices: &[] };

static CORE_V1_EPHEMERALCONTAINER: Struct = Struct { package: "io.k8s.api.core.v1", name: "EphemeralContainer", atomic: false, fields: &[
    field("args", Type::List(&Type::String, Atomic), Drop, &[1, 4]),
    field("command", Type::List(&Type::String, Atomic), Drop, &[1, 3]),
    field("env", Type::List(&Type::Struct(&CORE_V1_ENVVAR), Keyed(&["name"])), Drop, &[1, 7]),
    field("envFrom", Type::List(&Type::Struct(&CORE_V1_ENVFROMSOURCE), Atomic), Drop, &[1, 19]),
    field("image", Type::String, Drop, &[1, 2]),
    field("imagePullPolicy", Type::String, Drop, &[1, 14]),
    field("lifecycle", Type::Struct(&CORE_V1_LIFECYCLE), Keep, &[1, 12]),
    field("livenessProbe", Type::Struct(&CORE_V1_PROBE), Keep, &[1, 10]),
    required("name", Type::String, Fill, &[1, 1]),
    field("ports", Type::List(&Type::Struct(&CORE_V1_CONTAINERPORT), Keyed(&["containerPort","protocol"])), Drop, &[1, 6]),
    field("readinessProbe", Type::Struct(&CORE_V1_PROBE), Keep, &[1, 11]),
    field("resizePolicy", Type::List(&Type::Struct(&CORE_V1_CONTAINERRESIZEPOLICY), Atomic), Drop, &[1, 23]),
    field("resources", Type::Struct(&CORE_V1_RESOURCEREQUIREMENTS), Fill, &[1, 8]),
    field("restartPolicy", Type::String, Keep, &[1, 24]),
    field("restartPolicyRules", Type::List(&Type::Struct(&CORE_V1_CONTAINERRESTARTRULE), Atomic), Drop, &[1, 25]),
    field("securityContext", Type::Struct(&CORE_V1_SECURITYCONTEXT), Keep, &[1, 15]),
    field("startupProbe", Type::Struct(&CORE_V1_PROBE), Keep, &[1, 22]),
    field("stdin", Type::Bool, Drop, &[1, 16]),
    field("stdinOnce", Type::Bool, Drop, &[1, 17]),
    field("targetContainerName", Type::String, Drop, &[2]),
    field("terminationMessagePath", Type::String, Drop, &[1, 13]),
    field("terminationMessagePolicy", Type::String, Drop, &[1, 20]),
    field("tty", Type::Bool, Drop, &[1, 18]),
    field("volumeDevices", Type::List(&Type::Struct(&CORE_V1_VOLUMEDEVICE), Keyed(&["devicePath"])), Drop, &[1, 21]),
    field("volumeMounts", Type::List(&Type::Struct(&CORE_V1_VOLUMEMOUNT), Keyed(&["mountPath"])), Drop, &[1, 9]),
    field("workingDir", Type::String, Drop, &[1, 5]),
], strategies: &[
    Strategy { field: "env", names: "merge", merge_key: Some("name") },
    Strategy { field: "ports", names: "merge", merge_key: Some("containerPort") },
    Strategy { field: "volumeDevices", names: "merge", merge_key: Some("devicePath") },
    Strategy { field: "volumeMounts", names: "merge", merge_key: Some("mountPath") },], choices: &[
    ("imagePullPolicy", &["Always", "IfNotPresent", "Never"]),
    ("terminationMessagePolicy", &["FallbackToLogsOnError", "File"]),] };

static CORE_V1_EPHEMERALVOLUMESOURCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "EphemeralVolumeSource", atomic: false, fields: &[
    field("volumeClaimTemplate", Type::Struct(&CORE_V1_PERSISTENTVOLUMECLAIMTEMPLATE), Keep, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_EVENT: Struct = Struct { package: "io.k8s.api.core.v1", name: "Event", atomic: false, fields: &[
    field("action", Type::String, Drop, &[12]),
    field("apiVersion", Type::String, Drop, &[]),
    field("count", Type::Int32, Drop, &[8]),
    field("eventTime", Type::MicroTime, Drop, &[10]),
    field("firstTimestamp", Type::Time, Drop, &[6]),
    required("involvedObject", Type::Struct(&CORE_V1_OBJECTREFERENCE), Fill, &[2]),
    field("kind", Type::String, Drop, &[]),
    field("lastTimestamp", Type::Time, Drop, &[7]),
    field("message", Type::String, Drop, &[4]),
    required("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("reason", Type::String, Drop, &[3]),
    field("related", Type::Struct(&CORE_V1_OBJECTREFERENCE), Keep, &[13]),
    field("reportingComponent", Type::String, Fill, &[14]),
    field("reportingInstance", Type::String, Fill, &[15]),
    field("series", Type::Struct(&CORE_V1_EVENTSERIES), Keep, &[11]),
    field("source", Type::Struct(&CORE_V1_EVENTSOURCE), Fill, &[5]),
    field("type", Type::String, Drop, &[9]),
], strategies: &[], choices: &[] };

static CORE_V1_EVENTSERIES: Struct = Struct { package: "io.k8s.api.core.v1", name: "EventSeries", atomic: false, fields: &[
    field("count", Type::Int32, Drop, &[1]),
    field("lastObservedTime", Type::MicroTime, Drop, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_EVENTSOURCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "EventSource", atomic: false, fields: &[
    field("component", Type::String, Drop, &[1]),
    field("host", Type::String, Drop, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_EXECACTION: Struct = Struct { package: "io.k8s.api.core.v1", name: "ExecAction", atomic: false, fields: &[
    field("command", Type::List(&Type::String, Atomic), Drop, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_FCVOLUMESOURCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "FCVolumeSource", atomic: false, fields: &[
    field("fsType", Type::String, Drop, &[3]),
    field("lun", Type::Int32, Keep, &[2]),
    field("readOnly", Type::Bool, Drop, &[4]),
    field("targetWWNs", Type::List(&Type::String, Atomic), Drop, &[1]),
    field("wwids", Type::List(&Type::String, Atomic), Drop, &[5]),
], strategies: &[], choices: &[] };

static CORE_V1_FILEKEYSELECTOR: Struct = Struct { package: "io.k8s.api.core.v1", name: "FileKeySelector", atomic: true, fields: &[
    required("key", Type::String, Fill, &[3]),
    Field { default: Some(Literal::Bool(false)), ..field("optional", Type::Bool, Keep, &[4]) },
    required("path", Type::String, Fill, &[2]),
    required("volumeName", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_FLEXPERSISTENTVOLUMESOURCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "FlexPersistentVolumeSource", atomic: false, fields: &[
    required("driver", Type::String, Fill, &[1]),
    field("fsType", Type::String, Drop, &[2]),
    field("options", Type::Map { values: &Type::String, atomic: false }, Drop, &[5]),
    field("readOnly", Type::Bool, Drop, &[4]),
    field("secretRef", Type::Struct(&CORE_V1_SECRETREFERENCE), Keep, &[3]),
], strategies: &[], choices: &[] };

static CORE_V1_FLEXVOLUMESOURCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "FlexVolumeSource", atomic: false, fields: &[
    required("driver", Type::String, Fill, &[1]),
    field("fsType", Type::String, Drop, &[2]),
    field("options", Type::Map { values: &Type::String, atomic: false }, Drop, &[5]),
    field("readOnly", Type::Bool, Drop, &[4]),
    field("secretRef", Type::Struct(&CORE_V1_LOCALOBJECTREFERENCE), Keep, &[3]),
], strategies: &[], choices: &[] };

static CORE_V1_FLOCKERVOLUMESOURCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "FlockerVolumeSource", atomic: false, fields: &[
    field("datasetName", Type::String, Drop, &[1]),
    field("datasetUUID", Type::String, Drop, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_GCEPERSISTENTDISKVOLUMESOURCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "GCEPersistentDiskVolumeSource", atomic: false, fields: &[
    field("fsType", Type::String, Drop, &[2]),
    field("partition", Type::Int32, Drop, &[3]),
    required("pdName", Type::String, Fill, &[1]),
    field("readOnly", Type::Bool, Drop, &[4]),
], strategies: &[], choices: &[] };

static CORE_V1_GRPCACTION: Struct = Struct { package: "io.k8s.api.core.v1", name: "GRPCAction", atomic: false, fields: &[
    required("port", Type::Int32, Fill, &[1]),
    field("service", Type::String, Keep, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_GITREPOVOLUMESOURCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "GitRepoVolumeSource", atomic: false, fields: &[
    field("directory", Type::String, Drop, &[3]),
    required("repository", Type::String, Fill, &[1]),
    field("revision", Type::String, Drop, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_GLUSTERFSPERSISTENTVOLUMESOURCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "GlusterfsPersistentVolumeSource", atomic: false, fields: &[
    required("endpoints", Type::String, Fill, &[1]),
    field("endpointsNamespace", Type::String, Keep, &[4]),
    required("path", Type::String, Fill, &[2]),
    field("readOnly", Type::Bool, Drop, &[3]),
], strategies: &[], choices: &[] };

static CORE_V1_GLUSTERFSVOLUMESOURCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "GlusterfsVolumeSource", atomic: false, fields: &[
    required("endpoints", Type::String, Fill, &[1]),
    required("path", Type::String, Fill, &[2]),
    field("readOnly", Type::Bool, Drop, &[3]),
], strategies: &[], choices: &[] };

static CORE_V1_HTTPGETACTION: Struct = Struct { package: "io.k8s.api.core.v1", name: "HTTPGetAction", atomic: false, fields: &[
    field("host", Type::String, Drop, &[3]),
    field("httpHeaders", Type::List(&Type::Struct(&CORE_V1_HTTPHEADER), Atomic), Drop, &[5]),
    field("path", Type::String, Drop, &[1]),
    required("port", Type::IntOrString, Fill, &[2]),
    field("scheme", Type::String, Drop, &[4]),
], strategies: &[], choices: &[
    ("scheme", &["HTTP", "HTTPS"]),] };

static CORE_V1_HTTPHEADER: Struct = Struct { package: "io.k8s.api.core.v1", name: "HTTPHeader", atomic: false, fields: &[
    required("name", Type::String, Fill, &[1]),
    required("value", Type::String, Fill, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_HOSTALIAS: Struct = Struct { package: "io.k8s.api.core.v1", name: "HostAlias", atomic: false, fields: &[
    field("hostnames", Type::List(&Type::String, Atomic), Drop, &[2]),
    required("ip", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_HOSTIP: Struct = Struct { package: "io.k8s.api.core.v1", name: "HostIP", atomic: false, fields: &[
    required("ip", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_HOSTPATHVOLUMESOURCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "HostPathVolumeSource", atomic: false, fields: &[
    required("path", Type::String, Fill, &[1]),
    field("type", Type::String, Keep, &[2]),
], strategies: &[], choices: &[
    ("type", &["", "BlockDevice", "CharDevice", "Directory", "DirectoryOrCreate", "File", "FileOrCreate", "Socket"]),] };

static CORE_V1_ISCSIPERSISTENTVOLUMESOURCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "ISCSIPersistentVolumeSource", atomic: false, fields: &[
    field("chapAuthDiscovery", Type::Bool, Drop, &[8]),
    field("chapAuthSession", Type::Bool, Drop, &[11]),
    field("fsType", Type::String, Drop, &[5]),
    field("initiatorName", Type::String, Keep, &[12]),
    required("iqn", Type::String, Fill, &[2]),
    Field { default: Some(Literal::String("default")), ..field("iscsiInterface", Type::String, Drop, &[4]) },
    required("lun", Type::Int32, Fill, &[3]),
    field("portals", Type::List(&Type::String, Atomic), Drop, &[7]),
    field("readOnly", Type::Bool, Drop, &[6]),
    field("secretRef", Type::Struct(&CORE_V1_SECRETREFERENCE), Keep, &[10]),
    required("targetPortal", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_ISCSIVOLUMESOURCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "ISCSIVolumeSource", atomic: false, fields: &[
    field("chapAuthDiscovery", Type::Bool, Drop, &[8]),
    field("chapAuthSession", Type::Bool, Drop, &[11]),
    field("fsType", Type::String, Drop, &[5]),
    field("initiatorName", Type::String, Keep, &[12]),
    required("iqn", Type::String, Fill, &[2]),
    Field { default: Some(Literal::String("default")), ..field("iscsiInterface", Type::String, Drop, &[4]) },
    required("lun", Type::Int32, Fill, &[3]),
    field("portals", Type::List(&Type::String, Atomic), Drop, &[7]),
    field("readOnly", Type::Bool, Drop, &[6]),
    field("secretRef", Type::Struct(&CORE_V1_LOCALOBJECTREFERENCE), Keep, &[10]),
    required("targetPortal", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_IMAGEVOLUMESOURCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "ImageVolumeSource", atomic: false, fields: &[
    field("pullPolicy", Type::String, Drop, &[2]),
    field("reference", Type::String, Drop, &[1]),
], strategies: &[], choices: &[
    ("pullPolicy", &["Always", "IfNotPresent", "Never"]),] };

static CORE_V1_KEYTOPATH: Struct = Struct { package: "io.k8s.api.core.v1", name: "KeyToPath", atomic: false, fields: &[
    required("key", Type::String, Fill, &[1]),
    field("mode", Type::Int32, Keep, &[3]),
    required("path", Type::String, Fill, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_LIFECYCLE: Struct = Struct { package: "io.k8s.api.core.v1", name: "Lifecycle", atomic: false, fields: &[
    field("postStart", Type::Struct(&CORE_V1_LIFECYCLEHANDLER), Keep, &[1]),
    field("preStop", Type::Struct(&CORE_V1_LIFECYCLEHANDLER), Keep, &[2]),
    field("stopSignal", Type::String, Keep, &[3]),
], strategies: &[], choices: &[
    ("stopSignal", &["SIGABRT", "SIGALRM", "SIGBUS", "SIGCHLD", "SIGCLD", "SIGCONT", "SIGFPE", "SIGHUP", "SIGILL", "SIGINT", "SIGIO", "SIGIOT", "SIGKILL", "SIGPIPE", "SIGPOLL", "SIGPROF", "SIGPWR", "SIGQUIT", "SIGRTMAX", "SIGRTMAX-1", "SIGRTMAX-10", "SIGRTMAX-11", "SIGRTMAX-12", "SIGRTMAX-13", "SIGRTMAX-14", "SIGRTMAX-2", "SIGRTMAX-3", "SIGRTMAX-4", "SIGRTMAX-5", "SIGRTMAX-6", "SIGRTMAX-7", "SIGRTMAX-8", "SIGRTMAX-9", "SIGRTMIN", "SIGRTMIN+1", "SIGRTMIN+10", "SIGRTMIN+11", "SIGRTMIN+12", "SIGRTMIN+13", "SIGRTMIN+14", "SIGRTMIN+15", "SIGRTMIN+2", "SIGRTMIN+3", "SIGRTMIN+4", "SIGRTMIN+5", "SIGRTMIN+6", "SIGRTMIN+7", "SIGRTMIN+8", "SIGRTMIN+9", "SIGSEGV", "SIGSTKFLT", "SIGSTOP", "SIGSYS", "SIGTERM", "SIGTRAP", "SIGTSTP", "SIGTTIN", "SIGTTOU", "SIGURG", "SIGUSR1", "SIGUSR2", "SIGVTALRM", "SIGWINCH", "SIGXCPU", "SIGXFSZ"]),] };

static CORE_V1_LIFECYCLEHANDLER: Struct = Struct { package: "io.k8s.api.core.v1", name: "LifecycleHandler", atomic: false, fields: &[
    field("exec", Type::Struct(&CORE_V1_EXECACTION), Keep, &[1]),
    field("httpGet", Type::Struct(&CORE_V1_HTTPGETACTION), Keep, &[2]),
    field("sleep", Type::Struct(&CORE_V1_SLEEPACTION), Keep, &[4]),
    field("tcpSocket", Type::Struct(&CORE_V1_TCPSOCKETACTION), Keep, &[3]),
], strategies: &[], choices: &[] };

static CORE_V1_LIMITRANGE: Struct = Struct { package: "io.k8s.api.core.v1", name: "LimitRange", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("spec", Type::Struct(&CORE_V1_LIMITRANGESPEC), Fill, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_LIMITRANGEITEM: Struct = Struct { package: "io.k8s.api.core.v1", name: "LimitRangeItem", atomic: false, fields: &[
    field("default", Type::Map { values: &Type::Quantity, atomic: false }, Drop, &[4]),
    field("defaultRequest", Type::Map { values: &Type::Quantity, atomic: false }, Drop, &[5]),
    field("max", Type::Map { values: &Type::Quantity, atomic: false }, Drop, &[2]),
    field("maxLimitRequestRatio", Type::Map { values: &Type::Quantity, atomic: false }, Drop, &[6]),
    field("min", Type::Map { values: &Type::Quantity, atomic: false }, Drop, &[3]),
    required("type", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_LIMITRANGESPEC: Struct = Struct { package: "io.k8s.api.core.v1", name: "LimitRangeSpec", atomic: false, fields: &[
    required("limits", Type::List(&Type::Struct(&CORE_V1_LIMITRANGEITEM), Atomic), Fill, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_LINUXCONTAINERUSER: Struct = Struct { package: "io.k8s.api.core.v1", name: "LinuxContainerUser", atomic: false, fields: &[
    required("gid", Type::Int64, Fill, &[2]),
    field("supplementalGroups", Type::List(&Type::Int64, Atomic), Drop, &[3]),
    required("uid", Type::Int64, Fill, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_LOADBALANCERINGRESS: Struct = Struct { package: "io.k8s.api.core.v1", name: "LoadBalancerIngress", atomic: false, fields: &[
    field("hostname", Type::String, Drop, &[2]),
    field("ip", Type::String, Drop, &[1]),
    field("ipMode", Type::String, Keep, &[3]),
    field("ports", Type::List(&Type::Struct(&CORE_V1_PORTSTATUS), Atomic), Drop, &[4]),
], strategies: &[], choices: &[] };

static CORE_V1_LOADBALANCERSTATUS: Struct = Struct { package: "io.k8s.api.core.v1", name: "LoadBalancerStatus", atomic: false, fields: &[
    field("ingress", Type::List(&Type::Struct(&CORE_V1_LOADBALANCERINGRESS), Atomic), Drop, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_LOCALOBJECTREFERENCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "LocalObjectReference", atomic: true, fields: &[
    field("name", Type::String, Drop, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_LOCALVOLUMESOURCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "LocalVolumeSource", atomic: false, fields: &[
    field("fsType", Type::String, Keep, &[2]),
    required("path", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_MODIFYVOLUMESTATUS: Struct = Struct { package: "io.k8s.api.core.v1", name: "ModifyVolumeStatus", atomic: false, fields: &[
    required("status", Type::String, Fill, &[2]),
    field("targetVolumeAttributesClassName", Type::String, Drop, &[1]),
], strategies: &[], choices: &[
    ("status", &["InProgress", "Infeasible", "Pending"]),] };

static CORE_V1_NFSVOLUMESOURCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "NFSVolumeSource", atomic: false, fields: &[
    required("path", Type::String, Fill, &[2]),
    field("readOnly", Type::Bool, Drop, &[3]),
    required("server", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_NAMESPACE: Struct = Struct { package: "io.k8s.api.core.v1", name: "Namespace", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("spec", Type::Struct(&CORE_V1_NAMESPACESPEC), Fill, &[2]),
    field("status", Type::Struct(&CORE_V1_NAMESPACESTATUS), Fill, &[3]),
], strategies: &[], choices: &[] };

static CORE_V1_NAMESPACECONDITION: Struct = Struct { package: "io.k8s.api.core.v1", name: "NamespaceCondition", atomic: false, fields: &[
    field("lastTransitionTime", Type::Time, Drop, &[4]),
    field("message", Type::String, Drop, &[6]),
    field("reason", Type::String, Drop, &[5]),
    required("status", Type::String, Fill, &[2]),
    required("type", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_NAMESPACESPEC: Struct = Struct { package: "io.k8s.api.core.v1", name: "NamespaceSpec", atomic: false, fields: &[
    field("finalizers", Type::List(&Type::String, Atomic), Drop, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_NAMESPACESTATUS: Struct = Struct { package: "io.k8s.api.core.v1", name: "NamespaceStatus", atomic: false, fields: &[
    field("conditions", Type::List(&Type::Struct(&CORE_V1_NAMESPACECONDITION), Keyed(&["type"])), Drop, &[2]),
    field("phase", Type::String, Drop, &[1]),
], strategies: &[
    Strategy { field: "conditions", names: "merge", merge_key: Some("type") },], choices: &[
    ("phase", &["Active", "Terminating"]),] };

static CORE_V1_NODE: Struct = Struct { package: "io.k8s.api.core.v1", name: "Node", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("spec", Type::Struct(&CORE_V1_NODESPEC), Fill, &[2]),
    field("status", Type::Struct(&CORE_V1_NODESTATUS), Fill, &[3]),
], strategies: &[], choices: &[] };

static CORE_V1_NODEADDRESS: Struct = Struct { package: "io.k8s.api.core.v1", name: "NodeAddress", atomic: false, fields: &[
    required("address", Type::String, Fill, &[2]),
    required("type", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_NODEAFFINITY: Struct = Struct { package: "io.k8s.api.core.v1", name: "NodeAffinity", atomic: false, fields: &[
    field("preferredDuringSchedulingIgnoredDuringExecution", Type::List(&Type::Struct(&CORE_V1_PREFERREDSCHEDULINGTERM), Atomic), Drop, &[2]),
    field("requiredDuringSchedulingIgnoredDuringExecution", Type::Struct(&CORE_V1_NODESELECTOR), Keep, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_NODECONDITION: Struct = Struct { package: "io.k8s.api.core.v1", name: "NodeCondition", atomic: false, fields: &[
    field("lastHeartbeatTime", Type::Time, Drop, &[3]),
    field("lastTransitionTime", Type::Time, Drop, &[4]),
    field("message", Type::String, Drop, &[6]),
    field("reason", Type::String, Drop, &[5]),
    required("status", Type::String, Fill, &[2]),
    required("type", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_NODECONFIGSOURCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "NodeConfigSource", atomic: false, fields: &[
    field("configMap", Type::Struct(&CORE_V1_CONFIGMAPNODECONFIGSOURCE), Keep, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_NODECONFIGSTATUS: Struct = Struct { package: "io.k8s.api.core.v1", name: "NodeConfigStatus", atomic: false, fields: &[
    field("active", Type::Struct(&CORE_V1_NODECONFIGSOURCE), Keep, &[2]),
    field("assigned", Type::Struct(&CORE_V1_NODECONFIGSOURCE), Keep, &[1]),
    field("error", Type::String, Drop, &[4]),
    field("lastKnownGood", Type::Struct(&CORE_V1_NODECONFIGSOURCE), Keep, &[3]),
], strategies: &[], choices: &[] };

static CORE_V1_NODEDAEMONENDPOINTS: Struct = Struct { package: "io.k8s.api.core.v1", name: "NodeDaemonEndpoints", atomic: false, fields: &[
    field("kubeletEndpoint", Type::Struct(&CORE_V1_DAEMONENDPOINT), Fill, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_NODEFEATURES: Struct = Struct { package: "io.k8s.api.core.v1", name: "NodeFeatures", atomic: false, fields: &[
    field("supplementalGroupsPolicy", Type::Bool, Keep, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_NODERUNTIMEHANDLER: Struct = Struct { package: "io.k8s.api.core.v1", name: "NodeRuntimeHandler", atomic: false, fields: &[
    field("features", Type::Struct(&CORE_V1_NODERUNTIMEHANDLERFEATURES), Keep, &[2]),
    field("name", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_NODERUNTIMEHANDLERFEATURES: Struct = Struct { package: "io.k8s.api.core.v1", name: "NodeRuntimeHandlerFeatures", atomic: false, fields: &[
    field("recursiveReadOnlyMounts", Type::Bool, Keep, &[1]),
    field("userNamespaces", Type::Bool, Keep, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_NODESELECTOR: Struct = Struct { package: "io.k8s.api.core.v1", name: "NodeSelector", atomic: true, fields: &[
    required("nodeSelectorTerms", Type::List(&Type::Struct(&CORE_V1_NODESELECTORTERM), Atomic), Fill, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_NODESELECTORREQUIREMENT: Struct = Struct { package: "io.k8s.api.core.v1", name: "NodeSelectorRequirement", atomic: false, fields: &[
    required("key", Type::String, Fill, &[1]),
    required("operator", Type::String, Fill, &[2]),
    field("values", Type::List(&Type::String, Atomic), Drop, &[3]),
], strategies: &[], choices: &[
    ("operator", &["DoesNotExist", "Exists", "Gt", "In", "Lt", "NotIn"]),] };

static CORE_V1_NODESELECTORTERM: Struct = Struct { package: "io.k8s.api.core.v1", name: "NodeSelectorTerm", atomic: true, fields: &[
    field("matchExpressions", Type::List(&Type::Struct(&CORE_V1_NODESELECTORREQUIREMENT), Atomic), Drop, &[1]),
    field("matchFields", Type::List(&Type::Struct(&CORE_V1_NODESELECTORREQUIREMENT), Atomic), Drop, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_NODESPEC: Struct = Struct { package: "io.k8s.api.core.v1", name: "NodeSpec", atomic: false, fields: &[
    field("configSource", Type::Struct(&CORE_V1_NODECONFIGSOURCE), Keep, &[6]),
    field("externalID", Type::String, Drop, &[2]),
    field("podCIDR", Type::String, Drop, &[1]),
    field("podCIDRs", Type::List(&Type::String, Set), Drop, &[7]),
    field("providerID", Type::String, Drop, &[3]),
    field("taints", Type::List(&Type::Struct(&CORE_V1_TAINT), Atomic), Drop, &[5]),
    field("unschedulable", Type::Bool, Drop, &[4]),
], strategies: &[
    Strategy { field: "podCIDRs", names: "merge", merge_key: None },], choices: &[] };

static CORE_V1_NODESTATUS: Struct = Struct { package: "io.k8s.api.core.v1", name: "NodeStatus", atomic: false, fields: &[
    field("addresses", Type::List(&Type::Struct(&CORE_V1_NODEADDRESS), Keyed(&["type"])), Drop, &[5]),
    field("allocatable", Type::Map { values: &Type::Quantity, atomic: false }, Drop, &[2]),
    field("capacity", Type::Map { values: &Type::Quantity, atomic: false }, Drop, &[1]),
    field("conditions", Type::List(&Type::Struct(&CORE_V1_NODECONDITION), Keyed(&["type"])), Drop, &[4]),
    field("config", Type::Struct(&CORE_V1_NODECONFIGSTATUS), Keep, &[11]),
    field("daemonEndpoints", Type::Struct(&CORE_V1_NODEDAEMONENDPOINTS), Fill, &[6]),
    field("features", Type::Struct(&CORE_V1_NODEFEATURES), Keep, &[13]),
    field("images", Type::List(&Type::Struct(&CORE_V1_CONTAINERIMAGE), Atomic), Drop, &[8]),
    field("nodeInfo", Type::Struct(&CORE_V1_NODESYSTEMINFO), Fill, &[7]),
    field("phase", Type::String, Drop, &[3]),
    field("runtimeHandlers", Type::List(&Type::Struct(&CORE_V1_NODERUNTIMEHANDLER), Atomic), Drop, &[12]),
    field("volumesAttached", Type::List(&Type::Struct(&CORE_V1_ATTACHEDVOLUME), Atomic), Drop, &[10]),
    field("volumesInUse", Type::List(&Type::String, Atomic), Drop, &[9]),
], strategies: &[
    Strategy { field: "addresses", names: "merge", merge_key: Some("type") },
    Strategy { field: "conditions", names: "merge", merge_key: Some("type") },], choices: &[
    ("phase", &["Pending", "Running", "Terminated"]),] };

static CORE_V1_NODESWAPSTATUS: Struct = Struct { package: "io.k8s.api.core.v1", name: "NodeSwapStatus", atomic: false, fields: &[
    field("capacity", Type::Int64, Keep, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_NODESYSTEMINFO: Struct = Struct { package: "io.k8s.api.core.v1", name: "NodeSystemInfo", atomic: false, fields: &[
    required("architecture", Type::String, Fill, &[10]),
    required("bootID", Type::String, Fill, &[3]),
    required("containerRuntimeVersion", Type::String, Fill, &[6]),
    required("kernelVersion", Type::String, Fill, &[4]),
    required("kubeProxyVersion", Type::String, Fill, &[8]),
    required("kubeletVersion", Type::String, Fill, &[7]),
    required("machineID", Type::String, Fill, &[1]),
    required("operatingSystem", Type::String, Fill, &[9]),
    required("osImage", Type::String, Fill, &[5]),
    field("swap", Type::Struct(&CORE_V1_NODESWAPSTATUS), Keep, &[11]),
    required("systemUUID", Type::String, Fill, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_OBJECTFIELDSELECTOR: Struct = Struct { package: "io.k8s.api.core.v1", name: "ObjectFieldSelector", atomic: true, fields: &[
    field("apiVersion", Type::String, Drop, &[1]),
    required("fieldPath", Type::String, Fill, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_OBJECTREFERENCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "ObjectReference", atomic: true, fields: &[
    field("apiVersion", Type::String, Drop, &[5]),
    field("fieldPath", Type::String, Drop, &[7]),
    field("kind", Type::String, Drop, &[1]),
    field("name", Type::String, Drop, &[3]),
    field("namespace", Type::String, Drop, &[2]),
    field("resourceVersion", Type::String, Drop, &[6]),
    field("uid", Type::String, Drop, &[4]),
], strategies: &[], choices: &[] };

static CORE_V1_PERSISTENTVOLUME: Struct = Struct { package: "io.k8s.api.core.v1", name: "PersistentVolume", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("spec", Type::Struct(&CORE_V1_PERSISTENTVOLUMESPEC), Fill, &[2]),
    field("status", Type::Struct(&CORE_V1_PERSISTENTVOLUMESTATUS), Fill, &[3]),
], strategies: &[], choices: &[] };

static CORE_V1_PERSISTENTVOLUMECLAIM: Struct = Struct { package: "io.k8s.api.core.v1", name: "PersistentVolumeClaim", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("spec", Type::Struct(&CORE_V1_PERSISTENTVOLUMECLAIMSPEC), Fill, &[2]),
    field("status", Type::Struct(&CORE_V1_PERSISTENTVOLUMECLAIMSTATUS), Fill, &[3]),
], strategies: &[], choices: &[] };

static CORE_V1_PERSISTENTVOLUMECLAIMCONDITION: Struct = Struct { package: "io.k8s.api.core.v1", name: "PersistentVolumeClaimCondition", atomic: false, fields: &[
    field("lastProbeTime", Type::Time, Drop, &[3]),
    field("lastTransitionTime", Type::Time, Drop, &[4]),
    field("message", Type::String, Drop, &[6]),
    field("reason", Type::String, Drop, &[5]),
    required("status", Type::String, Fill, &[2]),
    required("type", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_PERSISTENTVOLUMECLAIMSPEC: Struct = Struct { package: "io.k8s.api.core.v1", name: "PersistentVolumeClaimSpec", atomic: false, fields: &[
    field("accessModes", Type::List(&Type::String, Atomic), Drop, &[1]),
    field("dataSource", Type::Struct(&CORE_V1_TYPEDLOCALOBJECTREFERENCE), Keep, &[7]),
    field("dataSourceRef", Type::Struct(&CORE_V1_TYPEDOBJECTREFERENCE), Keep, &[8]),
    field("resources", Type::Struct(&CORE_V1_VOLUMERESOURCEREQUIREMENTS), Fill, &[2]),
    field("selector", Type::Struct(&META_V1_LABELSELECTOR), Keep, &[4]),
    field("storageClassName", Type::String, Keep, &[5]),
    field("volumeAttributesClassName", Type::String, Keep, &[9]),
    field("volumeMode", Type::String, Keep, &[6]),
    field("volumeName", Type::String, Drop, &[3]),
], strategies: &[], choices: &[
    ("accessModes", &["ReadOnlyMany", "ReadWriteMany", "ReadWriteOnce", "ReadWriteOncePod"]),
    ("volumeMode", &["Block", "Filesystem"]),] };

static CORE_V1_PERSISTENTVOLUMECLAIMSTATUS: Struct = Struct { package: "io.k8s.api.core.v1", name: "PersistentVolumeClaimStatus", atomic: false, fields: &[
    field("accessModes", Type::List(&Type::String, Atomic), Drop, &[2]),
    field("allocatedResourceStatuses", Type::Map { values: &Type::String, atomic: false }, Drop, &[7]),
    field("allocatedResources", Type::Map { values: &Type::Quantity, atomic: false }, Drop, &[5]),
    field("capacity", Type::Map { values: &Type::Quantity, atomic: false }, Drop, &[3]),
    field("conditions", Type::List(&Type::Struct(&CORE_V1_PERSISTENTVOLUMECLAIMCONDITION), Keyed(&["type"])), Drop, &[4]),
    field("currentVolumeAttributesClassName", Type::String, Keep, &[8]),
    field("modifyVolumeStatus", Type::Struct(&CORE_V1_MODIFYVOLUMESTATUS), Keep, &[9]),
    field("phase", Type::String, Drop, &[1]),
], strategies: &[
    Strategy { field: "conditions", names: "merge", merge_key: Some("type") },], choices: &[
    ("accessModes", &["ReadOnlyMany", "ReadWriteMany", "ReadWriteOnce", "ReadWriteOncePod"]),
    ("phase", &["Bound", "Lost", "Pending"]),] };

static CORE_V1_PERSISTENTVOLUMECLAIMTEMPLATE: Struct = Struct { package: "io.k8s.api.core.v1", name: "PersistentVolumeClaimTemplate", atomic: false, fields: &[
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    required("spec", Type::Struct(&CORE_V1_PERSISTENTVOLUMECLAIMSPEC), Fill, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_PERSISTENTVOLUMECLAIMVOLUMESOURCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "PersistentVolumeClaimVolumeSource", atomic: false, fields: &[
    required("claimName", Type::String, Fill, &[1]),
    field("readOnly", Type::Bool, Drop, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_PERSISTENTVOLUMESPEC: Struct = Struct { package: "io.k8s.api.core.v1", name: "PersistentVolumeSpec", atomic: false, fields: &[
    field("accessModes", Type::List(&Type::String, Atomic), Drop, &[3]),
    field("awsElasticBlockStore", Type::Struct(&CORE_V1_AWSELASTICBLOCKSTOREVOLUMESOURCE), Keep, &[2, 2]),
    field("azureDisk", Type::Struct(&CORE_V1_AZUREDISKVOLUMESOURCE), Keep, &[2, 16]),
    field("azureFile", Type::Struct(&CORE_V1_AZUREFILEPERSISTENTVOLUMESOURCE), Keep, &[2, 13]),
    field("capacity", Type::Map { values: &Type::Quantity, atomic: false }, Drop, &[1]),
    field("cephfs", Type::Struct(&CORE_V1_CEPHFSPERSISTENTVOLUMESOURCE), Keep, &[2, 9]),
    field("cinder", Type::Struct(&CORE_V1_CINDERPERSISTENTVOLUMESOURCE), Keep, &[2, 8]),
    field("claimRef", Type::Struct(&CORE_V1_OBJECTREFERENCE), Keep, &[4]),
    field("csi", Type::Struct(&CORE_V1_CSIPERSISTENTVOLUMESOURCE), Keep, &[2, 22]),
    field("fc", Type::Struct(&CORE_V1_FCVOLUMESOURCE), Keep, &[2, 10]),
    field("flexVolume", Type::Struct(&CORE_V1_FLEXPERSISTENTVOLUMESOURCE), Keep, &[2, 12]),
    field("flocker", Type::Struct(&CORE_V1_FLOCKERVOLUMESOURCE), Keep, &[2, 11]),
    field("gcePersistentDisk", Type::Struct(&CORE_V1_GCEPERSISTENTDISKVOLUMESOURCE), Keep, &[2, 1]),
    field("glusterfs", Type::Struct(&CORE_V1_GLUSTERFSPERSISTENTVOLUMESOURCE), Keep, &[2, 4]),
    field("hostPath", Type::Struct(&CORE_V1_HOSTPATHVOLUMESOURCE), Keep, &[2, 3]),
    field("iscsi", Type::Struct(&CORE_V1_ISCSIPERSISTENTVOLUMESOURCE), Keep, &[2, 7]),
    field("local", Type::Struct(&CORE_V1_LOCALVOLUMESOURCE), Keep, &[2, 20]),
    field("mountOptions", Type::List(&Type::String, Atomic), Drop, &[7]),
    field("nfs", Type::Struct(&CORE_V1_NFSVOLUMESOURCE), Keep, &[2, 5]),
    field("nodeAffinity", Type::Struct(&CORE_V1_VOLUMENODEAFFINITY), Keep, &[9]),
    field("persistentVolumeReclaimPolicy", Type::String, Drop, &[5]),
    field("photonPersistentDisk", Type::Struct(&CORE_V1_PHOTONPERSISTENTDISKVOLUMESOURCE), Keep, &[2, 17]),
    field("portworxVolume", Type::Struct(&CORE_V1_PORTWORXVOLUMESOURCE), Keep, &[2, 18]),
    field("quobyte", Type::Struct(&CORE_V1_QUOBYTEVOLUMESOURCE), Keep, &[2, 15]),
    field("rbd", Type::Struct(&CORE_V1_RBDPERSISTENTVOLUMESOURCE), Keep, &[2, 6]),
    field("scaleIO", Type::Struct(&CORE_V1_SCALEIOPERSISTENTVOLUMESOURCE), Keep, &[2, 19]),
    field("storageClassName", Type::String, Drop, &[6]),
    field("storageos", Type::Struct(&CORE_V1_STORAGEOSPERSISTENTVOLUMESOURCE), Keep, &[2, 21]),
    field("volumeAttributesClassName", Type::String, Keep, &[10]),
    field("volumeMode", Type::String, Keep, &[8]),
    field("vsphereVolume", Type::Struct(&CORE_V1_VSPHEREVIRTUALDISKVOLUMESOURCE), Keep, &[2, 14]),
], strategies: &[], choices: &[
    ("accessModes", &["ReadOnlyMany", "ReadWriteMany", "ReadWriteOnce", "ReadWriteOncePod"]),
    ("persistentVolumeReclaimPolicy", &["Delete", "Recycle", "Retain"]),
    ("volumeMode", &["Block", "Filesystem"]),] };

static CORE_V1_PERSISTENTVOLUMESTATUS: Struct = Struct { package: "io.k8s.api.core.v1", name: "PersistentVolumeStatus", atomic: false, fields: &[
    field("lastPhaseTransitionTime", Type::Time, Keep, &[4]),
    field("message", Type::String, Drop, &[2]),
    field("phase", Type::String, Drop, &[1]),
    field("reason", Type::String, Drop, &[3]),
], strategies: &[], choices: &[
    ("phase", &["Available", "Bound", "Failed", "Pending", "Released"]),] };

static CORE_V1_PHOTONPERSISTENTDISKVOLUMESOURCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "PhotonPersistentDiskVolumeSource", atomic: false, fields: &[
    field("fsType", Type::String, Drop, &[2]),
    required("pdID", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_POD: Struct = Struct { package: "io.k8s.api.core.v1", name: "Pod", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("spec", Type::Struct(&CORE_V1_PODSPEC), Fill, &[2]),
    field("status", Type::Struct(&CORE_V1_PODSTATUS), Fill, &[3]),
], strategies: &[], choices: &[] };

static CORE_V1_PODAFFINITY: Struct = Struct { package: "io.k8s.api.core.v1", name: "PodAffinity", atomic: false, fields: &[
    field("preferredDuringSchedulingIgnoredDuringExecution", Type::List(&Type::Struct(&CORE_V1_WEIGHTEDPODAFFINITYTERM), Atomic), Drop, &[2]),
    field("requiredDuringSchedulingIgnoredDuringExecution", Type::List(&Type::Struct(&CORE_V1_PODAFFINITYTERM), Atomic), Drop, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_PODAFFINITYTERM: Struct = Struct { package: "io.k8s.api.core.v1", name: "PodAffinityTerm", atomic: false, fields: &[
    field("labelSelector", Type::Struct(&META_V1_LABELSELECTOR), Keep, &[1]),
    field("matchLabelKeys", Type::List(&Type::String, Atomic), Drop, &[5]),
    field("mismatchLabelKeys", Type::List(&Type::String, Atomic), Drop, &[6]),
    field("namespaceSelector", Type::Struct(&META_V1_LABELSELECTOR), Keep, &[4]),
    field("namespaces", Type::List(&Type::String, Atomic), Drop, &[2]),
    required("topologyKey", Type::String, Fill, &[3]),
], strategies: &[], choices: &[] };

static CORE_V1_PODANTIAFFINITY: Struct = Struct { package: "io.k8s.api.core.v1", name: "PodAntiAffinity", atomic: false, fields: &[
    field("preferredDuringSchedulingIgnoredDuringExecution", Type::List(&Type::Struct(&CORE_V1_WEIGHTEDPODAFFINITYTERM), Atomic), Drop, &[2]),
    field("requiredDuringSchedulingIgnoredDuringExecution", Type::List(&Type::Struct(&CORE_V1_PODAFFINITYTERM), Atomic), Drop, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_PODCERTIFICATEPROJECTION: Struct = Struct { package: "io.k8s.api.core.v1", name: "PodCertificateProjection", atomic: false, fields: &[
    field("certificateChainPath", Type::String, Drop, &[6]),
    field("credentialBundlePath", Type::String, Drop, &[4]),
    field("keyPath", Type::String, Drop, &[5]),
    required("keyType", Type::String, Drop, &[2]),
    field("maxExpirationSeconds", Type::Int32, Keep, &[3]),
    required("signerName", Type::String, Drop, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_PODCONDITION: Struct = Struct { package: "io.k8s.api.core.v1", name: "PodCondition", atomic: false, fields: &[
    field("lastProbeTime", Type::Time, Drop, &[3]),
    field("lastTransitionTime", Type::Time, Drop, &[4]),
    field("message", Type::String, Drop, &[6]),
    field("observedGeneration", Type::Int64, Drop, &[7]),
    field("reason", Type::String, Drop, &[5]),
    required("status", Type::String, Fill, &[2]),
    required("type", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_PODDNSCONFIG: Struct = Struct { package: "io.k8s.api.core.v1", name: "PodDNSConfig", atomic: false, fields: &[
    field("nameservers", Type::List(&Type::String, Atomic), Drop, &[1]),
    field("options", Type::List(&Type::Struct(&CORE_V1_PODDNSCONFIGOPTION), Atomic), Drop, &[3]),
    field("searches", Type::List(&Type::String, Atomic), Drop, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_PODDNSCONFIGOPTION: Struct = Struct { package: "io.k8s.api.core.v1", name: "PodDNSConfigOption", atomic: false, fields: &[
    field("name", Type::String, Drop, &[1]),
    field("value", Type::String, Keep, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_PODEXTENDEDRESOURCECLAIMSTATUS: Struct = Struct { package: "io.k8s.api.core.v1", name: "PodExtendedResourceClaimStatus", atomic: false, fields: &[
    required("requestMappings", Type::List(&Type::Struct(&CORE_V1_CONTAINEREXTENDEDRESOURCEREQUEST), Atomic), Fill, &[1]),
    required("resourceClaimName", Type::String, Fill, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_PODIP: Struct = Struct { package: "io.k8s.api.core.v1", name: "PodIP", atomic: false, fields: &[
    required("ip", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_PODOS: Struct = Struct { package: "io.k8s.api.core.v1", name: "PodOS", atomic: false, fields: &[
    required("name", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_PODREADINESSGATE: Struct = Struct { package: "io.k8s.api.core.v1", name: "PodReadinessGate", atomic: false, fields: &[
    required("conditionType", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_PODRESOURCECLAIM: Struct = Struct { package: "io.k8s.api.core.v1", name: "PodResourceClaim", atomic: false, fields: &[
    required("name", Type::String, Fill, &[1]),
    field("resourceClaimName", Type::String, Keep, &[3]),
    field("resourceClaimTemplateName", Type::String, Keep, &[4]),
], strategies: &[], choices: &[] };

static CORE_V1_PODRESOURCECLAIMSTATUS: Struct = Struct { package: "io.k8s.api.core.v1", name: "PodResourceClaimStatus", atomic: false, fields: &[
    required("name", Type::String, Fill, &[1]),
    field("resourceClaimName", Type::String, Keep, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_PODSCHEDULINGGATE: Struct = Struct { package: "io.k8s.api.core.v1", name: "PodSchedulingGate", atomic: false, fields: &[
    required("name", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_PODSECURITYCONTEXT: Struct = Struct { package: "io.k8s.api.core.v1", name: "PodSecurityContext", atomic: false, fields: &[
    field("appArmorProfile", Type::Struct(&CORE_V1_APPARMORPROFILE), Keep, &[11]),
    field("fsGroup", Type::Int64, Keep, &[5]),
    field("fsGroupChangePolicy", Type::String, Keep, &[9]),
    field("runAsGroup", Type::Int64, Keep, &[6]),
    field("runAsNonRoot", Type::Bool, Keep, &[3]),
    field("runAsUser", Type::Int64, Keep, &[2]),
    field("seLinuxChangePolicy", Type::String, Keep, &[13]),
    field("seLinuxOptions", Type::Struct(&CORE_V1_SELINUXOPTIONS), Keep, &[1]),
    field("seccompProfile", Type::Struct(&CORE_V1_SECCOMPPROFILE), Keep, &[10]),
    field("supplementalGroups", Type::List(&Type::Int64, Atomic), Drop, &[4]),
    field("supplementalGroupsPolicy", Type::String, Keep, &[12]),
    field("sysctls", Type::List(&Type::Struct(&CORE_V1_SYSCTL), Atomic), Drop, &[7]),
    field("windowsOptions", Type::Struct(&CORE_V1_WINDOWSSECURITYCONTEXTOPTIONS), Keep, &[8]),
], strategies: &[], choices: &[
    ("fsGroupChangePolicy", &["Always", "OnRootMismatch"]),
    ("supplementalGroupsPolicy", &["Merge", "Strict"]),] };

static CORE_V1_PODSPEC: Struct = Struct { package: "io.k8s.api.core.v1", name: "PodSpec", atomic: false, fields: &[
    field("activeDeadlineSeconds", Type::Int64, Keep, &[5]),
    field("affinity", Type::Struct(&CORE_V1_AFFINITY), Keep, &[18]),
    field("automountServiceAccountToken", Type::Bool, Keep, &[21]),
    required("containers", Type::List(&Type::Struct(&CORE_V1_CONTAINER), Keyed(&["name"])), Fill, &[2]),
    field("dnsConfig", Type::Struct(&CORE_V1_PODDNSCONFIG), Keep, &[26]),
    field("dnsPolicy", Type::String, Drop, &[6]),
    field("enableServiceLinks", Type::Bool, Keep, &[30]),
    field("ephemeralContainers", Type::List(&Type::Struct(&CORE_V1_EPHEMERALCONTAINER), Keyed(&["name"])), Drop, &[34]),
    field("hostAliases", Type::List(&Type::Struct(&CORE_V1_HOSTALIAS), Keyed(&["ip"])), Drop, &[23]),
    field("hostIPC", Type::Bool, Drop, &[13]),
    field("hostNetwork", Type::Bool, Drop, &[11]),
    field("hostPID", Type::Bool, Drop, &[12]),
    field("hostUsers", Type::Bool, Keep, &[37]),
    field("hostname", Type::String, Drop, &[16]),
    field("hostnameOverride", Type::String, Keep, &[41]),
    field("imagePullSecrets", Type::List(&Type::Struct(&CORE_V1_LOCALOBJECTREFERENCE), Keyed(&["name"])), Drop, &[15]),
    field("initContainers", Type::List(&Type::Struct(&CORE_V1_CONTAINER), Keyed(&["name"])), Drop, &[20]),
    field("nodeName", Type::String, Drop, &[10]),
    field("nodeSelector", Type::Map { values: &Type::String, atomic: true }, Drop, &[7]),
    field("os", Type::Struct(&CORE_V1_PODOS), Keep, &[36]),
    field("overhead", Type::Map { values: &Type::Quantity, atomic: false }, Drop, &[32]),
    field("preemptionPolicy", Type::String, Keep, &[31]),
    field("priority", Type::Int32, Keep, &[25]),
    field("priorityClassName", Type::String, Drop, &[24]),
    field("readinessGates", Type::List(&Type::Struct(&CORE_V1_PODREADINESSGATE), Atomic), Drop, &[28]),
    field("resourceClaims", Type::List(&Type::Struct(&CORE_V1_PODRESOURCECLAIM), Keyed(&["name"])), Drop, &[39]),
    field("resources", Type::Struct(&CORE_V1_RESOURCEREQUIREMENTS), Keep, &[40]),
    field("restartPolicy", Type::String, Drop, &[3]),
    field("runtimeClassName", Type::String, Keep, &[29]),
    field("schedulerName", Type::String, Drop, &[19]),
    field("schedulingGates", Type::List(&Type::Struct(&CORE_V1_PODSCHEDULINGGATE), Keyed(&["name"])), Drop, &[38]),
    field("securityContext", Type::Struct(&CORE_V1_PODSECURITYCONTEXT), Keep, &[14]),
    field("serviceAccount", Type::String, Drop, &[9]),
    field("serviceAccountName", Type::String, Drop, &[8]),
    field("setHostnameAsFQDN", Type::Bool, Keep, &[35]),
    field("shareProcessNamespace", Type::Bool, Keep, &[27]),
    field("subdomain", Type::String, Drop, &[17]),
    field("terminationGracePeriodSeconds", Type::Int64, Keep, &[4]),
    field("tolerations", Type::List(&Type::Struct(&CORE_V1_TOLERATION), Atomic), Drop, &[22]),
    field("topologySpreadConstraints", Type::List(&Type::Struct(&CORE_V1_TOPOLOGYSPREADCONSTRAINT), Keyed(&["topologyKey","whenUnsatisfiable"])), Drop, &[33]),
    field("volumes", Type::List(&Type::Struct(&CORE_V1_VOLUME), Keyed(&["name"])), Drop, &[1]),
], strategies: &[
    Strategy { field: "containers", names: "merge", merge_key: Some("name") },
    Strategy { field: "ephemeralContainers", names: "merge", merge_key: Some("name") },
    Strategy { field: "hostAliases", names: "merge", merge_key: Some("ip") },
    Strategy { field: "imagePullSecrets", names: "merge", merge_key: Some("name") },
    Strategy { field: "initContainers", names: "merge", merge_key: Some("name") },
    Strategy { field: "resourceClaims", names: "merge,retainKeys", merge_key: Some("name") },
    Strategy { field: "schedulingGates", names: "merge", merge_key: Some("name") },
    Strategy { field: "topologySpreadConstraints", names: "merge", merge_key: Some("topologyKey") },
    Strategy { field: "volumes", names: "merge,retainKeys", merge_key: Some("name") },], choices: &[
    ("dnsPolicy", &["ClusterFirst", "ClusterFirstWithHostNet", "Default", "None"]),
    ("preemptionPolicy", &["Never", "PreemptLowerPriority"]),
    ("restartPolicy", &["Always", "Never", "OnFailure"]),] };

static CORE_V1_PODSTATUS: Struct = Struct { package: "io.k8s.api.core.v1", name: "PodStatus", atomic: false, fields: &[
    field("conditions", Type::List(&Type::Struct(&CORE_V1_PODCONDITION), Keyed(&["type"])), Drop, &[2]),
    field("containerStatuses", Type::List(&Type::Struct(&CORE_V1_CONTAINERSTATUS), Atomic), Drop, &[8]),
    field("ephemeralContainerStatuses", Type::List(&Type::Struct(&CORE_V1_CONTAINERSTATUS), Atomic), Drop, &[13]),
    field("extendedResourceClaimStatus", Type::Struct(&CORE_V1_PODEXTENDEDRESOURCECLAIMSTATUS), Keep, &[18]),
    field("hostIP", Type::String, Drop, &[5]),
    field("hostIPs", Type::List(&Type::Struct(&CORE_V1_HOSTIP), Atomic), Drop, &[16]),
    field("initContainerStatuses", Type::List(&Type::Struct(&CORE_V1_CONTAINERSTATUS), Atomic), Drop, &[10]),
    field("message", Type::String, Drop, &[3]),
    field("nominatedNodeName", Type::String, Drop, &[11]),
    field("observedGeneration", Type::Int64, Drop, &[17]),
    field("phase", Type::String, Drop, &[1]),
    field("podIP", Type::String, Drop, &[6]),
    field("podIPs", Type::List(&Type::Struct(&CORE_V1_PODIP), Keyed(&["ip"])), Drop, &[12]),
    field("qosClass", Type::String, Drop, &[9]),
    field("reason", Type::String, Drop, &[4]),
    field("resize", Type::String, Drop, &[14]),
    field("resourceClaimStatuses", Type::List(&Type::Struct(&CORE_V1_PODRESOURCECLAIMSTATUS), Keyed(&["name"])), Drop, &[15]),
    field("startTime", Type::Time, Keep, &[7]),
], strategies: &[
    Strategy { field: "conditions", names: "merge", merge_key: Some("type") },
    Strategy { field: "hostIPs", names: "merge", merge_key: Some("ip") },
    Strategy { field: "podIPs", names: "merge", merge_key: Some("ip") },
    Strategy { field: "resourceClaimStatuses", names: "merge,retainKeys", merge_key: Some("name") },], choices: &[
    ("phase", &["Failed", "Pending", "Running", "Succeeded", "Unknown"]),
    ("qosClass", &["BestEffort", "Burstable", "Guaranteed"]),] };

static CORE_V1_PODTEMPLATE: Struct = Struct { package: "io.k8s.api.core.v1", name: "PodTemplate", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("template", Type::Struct(&CORE_V1_PODTEMPLATESPEC), Fill, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_PODTEMPLATESPEC: Struct = Struct { package: "io.k8s.api.core.v1", name: "PodTemplateSpec", atomic: false, fields: &[
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("spec", Type::Struct(&CORE_V1_PODSPEC), Fill, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_PORTSTATUS: Struct = Struct { package: "io.k8s.api.core.v1", name: "PortStatus", atomic: false, fields: &[
    field("error", Type::String, Keep, &[3]),
    required("port", Type::Int32, Fill, &[1]),
    required("protocol", Type::String, Fill, &[2]),
], strategies: &[], choices: &[
    ("protocol", &["SCTP", "TCP", "UDP"]),] };

static CORE_V1_PORTWORXVOLUMESOURCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "PortworxVolumeSource", atomic: false, fields: &[
    field("fsType", Type::String, Drop, &[2]),
    field("readOnly", Type::Bool, Drop, &[3]),
    required("volumeID", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_PREFERREDSCHEDULINGTERM: Struct = Struct { package: "io.k8s.api.core.v1", name: "PreferredSchedulingTerm", atomic: false, fields: &[
    required("preference", Type::Struct(&CORE_V1_NODESELECTORTERM), Fill, &[2]),
    required("weight", Type::Int32, Fill, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_PROBE: Struct = Struct { package: "io.k8s.api.core.v1", name: "Probe", atomic: false, fields: &[
    field("exec", Type::Struct(&CORE_V1_EXECACTION), Keep, &[1, 1]),
    field("failureThreshold", Type::Int32, Drop, &[6]),
    field("grpc", Type::Struct(&CORE_V1_GRPCACTION), Keep, &[1, 4]),
    field("httpGet", Type::Struct(&CORE_V1_HTTPGETACTION), Keep, &[1, 2]),
    field("initialDelaySeconds", Type::Int32, Drop, &[2]),
    field("periodSeconds", Type::Int32, Drop, &[4]),
    field("successThreshold", Type::Int32, Drop, &[5]),
    field("tcpSocket", Type::Struct(&CORE_V1_TCPSOCKETACTION), Keep, &[1, 3]),
    field("terminationGracePeriodSeconds", Type::Int64, Keep, &[7]),
    field("timeoutSeconds", Type::Int32, Drop, &[3]),
], strategies: &[], choices: &[] };

static CORE_V1_PROJECTEDVOLUMESOURCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "ProjectedVolumeSource", atomic: false, fields: &[
    field("defaultMode", Type::Int32, Keep, &[2]),
    field("sources", Type::List(&Type::Struct(&CORE_V1_VOLUMEPROJECTION), Atomic), Fill, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_QUOBYTEVOLUMESOURCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "QuobyteVolumeSource", atomic: false, fields: &[
    field("group", Type::String, Drop, &[5]),
    field("readOnly", Type::Bool, Drop, &[3]),
    required("registry", Type::String, Fill, &[1]),
    field("tenant", Type::String, Drop, &[6]),
    field("user", Type::String, Drop, &[4]),
    required("volume", Type::String, Fill, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_RBDPERSISTENTVOLUMESOURCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "RBDPersistentVolumeSource", atomic: false, fields: &[
    field("fsType", Type::String, Drop, &[3]),
    required("image", Type::String, Fill, &[2]),
    Field { default: Some(Literal::String("/etc/ceph/keyring")), ..field("keyring", Type::String, Drop, &[6]) },
    required("monitors", Type::List(&Type::String, Atomic), Fill, &[1]),
    Field { default: Some(Literal::String("rbd")), ..field("pool", Type::String, Drop, &[4]) },
    field("readOnly", Type::Bool, Drop, &[8]),
    field("secretRef", Type::Struct(&CORE_V1_SECRETREFERENCE), Keep, &[7]),
    Field { default: Some(Literal::String("admin")), ..field("user", Type::String, Drop, &[5]) },
], strategies: &[], choices: &[] };

static CORE_V1_RBDVOLUMESOURCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "RBDVolumeSource", atomic: false, fields: &[
    field("fsType", Type::String, Drop, &[3]),
    required("image", Type::String, Fill, &[2]),
    Field { default: Some(Literal::String("/etc/ceph/keyring")), ..field("keyring", Type::String, Drop, &[6]) },
    required("monitors", Type::List(&Type::String, Atomic), Fill, &[1]),
    Field { default: Some(Literal::String("rbd")), ..field("pool", Type::String, Drop, &[4]) },
    field("readOnly", Type::Bool, Drop, &[8]),
    field("secretRef", Type::Struct(&CORE_V1_LOCALOBJECTREFERENCE), Keep, &[7]),
    Field { default: Some(Literal::String("admin")), ..field("user", Type::String, Drop, &[5]) },
], strategies: &[], choices: &[] };

static CORE_V1_REPLICATIONCONTROLLER: Struct = Struct { package: "io.k8s.api.core.v1", name: "ReplicationController", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("spec", Type::Struct(&CORE_V1_REPLICATIONCONTROLLERSPEC), Fill, &[2]),
    field("status", Type::Struct(&CORE_V1_REPLICATIONCONTROLLERSTATUS), Fill, &[3]),
], strategies: &[], choices: &[] };

static CORE_V1_REPLICATIONCONTROLLERCONDITION: Struct = Struct { package: "io.k8s.api.core.v1", name: "ReplicationControllerCondition", atomic: false, fields: &[
    field("lastTransitionTime", Type::Time, Drop, &[3]),
    field("message", Type::String, Drop, &[5]),
    field("reason", Type::String, Drop, &[4]),
    required("status", Type::String, Fill, &[2]),
    required("type", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_REPLICATIONCONTROLLERSPEC: Struct = Struct { package: "io.k8s.api.core.v1", name: "ReplicationControllerSpec", atomic: false, fields: &[
    field("minReadySeconds", Type::Int32, Drop, &[4]),
    Field { default: Some(Literal::Int(1)), ..field("replicas", Type::Int32, Keep, &[1]) },
    field("selector", Type::Map { values: &Type::String, atomic: true }, Drop, &[2]),
    field("template", Type::Struct(&CORE_V1_PODTEMPLATESPEC), Keep, &[3]),
], strategies: &[], choices: &[] };

static CORE_V1_REPLICATIONCONTROLLERSTATUS: Struct = Struct { package: "io.k8s.api.core.v1", name: "ReplicationControllerStatus", atomic: false, fields: &[
    field("availableReplicas", Type::Int32, Drop, &[5]),
    field("conditions", Type::List(&Type::Struct(&CORE_V1_REPLICATIONCONTROLLERCONDITION), Keyed(&["type"])), Drop, &[6]),
    field("fullyLabeledReplicas", Type::Int32, Drop, &[2]),
    field("observedGeneration", Type::Int64, Drop, &[3]),
    field("readyReplicas", Type::Int32, Drop, &[4]),
    required("replicas", Type::Int32, Fill, &[1]),
], strategies: &[
    Strategy { field: "conditions", names: "merge", merge_key: Some("type") },], choices: &[] };

static CORE_V1_RESOURCECLAIM: Struct = Struct { package: "io.k8s.api.core.v1", name: "ResourceClaim", atomic: false, fields: &[
    required("name", Type::String, Fill, &[1]),
    field("request", Type::String, Drop, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_RESOURCEFIELDSELECTOR: Struct = Struct { package: "io.k8s.api.core.v1", name: "ResourceFieldSelector", atomic: true, fields: &[
    field("containerName", Type::String, Drop, &[1]),
    field("divisor", Type::Quantity, Fill, &[3]),
    required("resource", Type::String, Fill, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_RESOURCEHEALTH: Struct = Struct { package: "io.k8s.api.core.v1", name: "ResourceHealth", atomic: false, fields: &[
    field("health", Type::String, Drop, &[2]),
    required("resourceID", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_RESOURCEQUOTA: Struct = Struct { package: "io.k8s.api.core.v1", name: "ResourceQuota", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("spec", Type::Struct(&CORE_V1_RESOURCEQUOTASPEC), Fill, &[2]),
    field("status", Type::Struct(&CORE_V1_RESOURCEQUOTASTATUS), Fill, &[3]),
], strategies: &[], choices: &[] };

static CORE_V1_RESOURCEQUOTASPEC: Struct = Struct { package: "io.k8s.api.core.v1", name: "ResourceQuotaSpec", atomic: false, fields: &[
    field("hard", Type::Map { values: &Type::Quantity, atomic: false }, Drop, &[1]),
    field("scopeSelector", Type::Struct(&CORE_V1_SCOPESELECTOR), Keep, &[3]),
    field("scopes", Type::List(&Type::String, Atomic), Drop, &[2]),
], strategies: &[], choices: &[
    ("scopes", &["BestEffort", "CrossNamespacePodAffinity", "NotBestEffort", "NotTerminating", "PriorityClass", "Terminating", "VolumeAttributesClass"]),] };

static CORE_V1_RESOURCEQUOTASTATUS: Struct = Struct { package: "io.k8s.api.core.v1", name: "ResourceQuotaStatus", atomic: false, fields: &[
    field("hard", Type::Map { values: &Type::Quantity, atomic: false }, Drop, &[1]),
    field("used", Type::Map { values: &Type::Quantity, atomic: false }, Drop, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_RESOURCEREQUIREMENTS: Struct = Struct { package: "io.k8s.api.core.v1", name: "ResourceRequirements", atomic: false, fields: &[
    field("claims", Type::List(&Type::Struct(&CORE_V1_RESOURCECLAIM), Keyed(&["name"])), Drop, &[3]),
    field("limits", Type::Map { values: &Type::Quantity, atomic: false }, Drop, &[1]),
    field("requests", Type::Map { values: &Type::Quantity, atomic: false }, Drop, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_RESOURCESTATUS: Struct = Struct { package: "io.k8s.api.core.v1", name: "ResourceStatus", atomic: false, fields: &[
    required("name", Type::String, Fill, &[1]),
    field("resources", Type::List(&Type::Struct(&CORE_V1_RESOURCEHEALTH), Keyed(&["resourceID"])), Drop, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_SELINUXOPTIONS: Struct = Struct { package: "io.k8s.api.core.v1", name: "SELinuxOptions", atomic: false, fields: &[
    field("level", Type::String, Drop, &[4]),
    field("role", Type::String, Drop, &[2]),
    field("type", Type::String, Drop, &[3]),
    field("user", Type::String, Drop, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_SCALEIOPERSISTENTVOLUMESOURCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "ScaleIOPersistentVolumeSource", atomic: false, fields: &[
    Field { default: Some(Literal::String("xfs")), ..field("fsType", Type::String, Drop, &[9]) },
    required("gateway", Type::String, Fill, &[1]),
    field("protectionDomain", Type::String, Drop, &[5]),
    field("readOnly", Type::Bool, Drop, &[10]),
    required("secretRef", Type::Struct(&CORE_V1_SECRETREFERENCE), Keep, &[3]),
    field("sslEnabled", Type::Bool, Drop, &[4]),
    Field { default: Some(Literal::String("ThinProvisioned")), ..field("storageMode", Type::String, Drop, &[7]) },
    field("storagePool", Type::String, Drop, &[6]),
    required("system", Type::String, Fill, &[2]),
    field("volumeName", Type::String, Drop, &[8]),
], strategies: &[], choices: &[] };

static CORE_V1_SCALEIOVOLUMESOURCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "ScaleIOVolumeSource", atomic: false, fields: &[
    Field { default: Some(Literal::String("xfs")), ..field("fsType", Type::String, Drop, &[9]) },
    required("gateway", Type::String, Fill, &[1]),
    field("protectionDomain", Type::String, Drop, &[5]),
    field("readOnly", Type::Bool, Drop, &[10]),
    required("secretRef", Type::Struct(&CORE_V1_LOCALOBJECTREFERENCE), Keep, &[3]),
    field("sslEnabled", Type::Bool, Drop, &[4]),
    Field { default: Some(Literal::String("ThinProvisioned")), ..field("storageMode", Type::String, Drop, &[7]) },
    field("storagePool", Type::String, Drop, &[6]),
    required("system", Type::String, Fill, &[2]),
    field("volumeName", Type::String, Drop, &[8]),
], strategies: &[], choices: &[] };

static CORE_V1_SCOPESELECTOR: Struct = Struct { package: "io.k8s.api.core.v1", name: "ScopeSelector", atomic: true, fields: &[
    field("matchExpressions", Type::List(&Type::Struct(&CORE_V1_SCOPEDRESOURCESELECTORREQUIREMENT), Atomic), Drop, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_SCOPEDRESOURCESELECTORREQUIREMENT: Struct = Struct { package: "io.k8s.api.core.v1", name: "ScopedResourceSelectorRequirement", atomic: false, fields: &[
    required("operator", Type::String, Fill, &[2]),
    required("scopeName", Type::String, Fill, &[1]),
    field("values", Type::List(&Type::String, Atomic), Drop, &[3]),
], strategies: &[], choices: &[
    ("operator", &["DoesNotExist", "Exists", "In", "NotIn"]),
    ("scopeName", &["BestEffort", "CrossNamespacePodAffinity", "NotBestEffort", "NotTerminating", "PriorityClass", "Terminating", "VolumeAttributesClass"]),] };

static CORE_V1_SECCOMPPROFILE: Struct = Struct { package: "io.k8s.api.core.v1", name: "SeccompProfile", atomic: false, fields: &[
    field("localhostProfile", Type::String, Keep, &[2]),
    required("type", Type::String, Fill, &[1]),
], strategies: &[], choices: &[
    ("type", &["Localhost", "RuntimeDefault", "Unconfined"]),] };

static CORE_V1_SECRET: Struct = Struct { package: "io.k8s.api.core.v1", name: "Secret", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("data", Type::Map { values: &Type::Bytes, atomic: false }, Drop, &[2]),
    field("immutable", Type::Bool, Keep, &[5]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("stringData", Type::Map { values: &Type::String, atomic: false }, Drop, &[4]),
    field("type", Type::String, Drop, &[3]),
], strategies: &[], choices: &[] };

static CORE_V1_SECRETENVSOURCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "SecretEnvSource", atomic: false, fields: &[
    field("name", Type::String, Drop, &[1, 1]),
    field("optional", Type::Bool, Keep, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_SECRETKEYSELECTOR: Struct = Struct { package: "io.k8s.api.core.v1", name: "SecretKeySelector", atomic: true, fields: &[
    required("key", Type::String, Fill, &[2]),
    field("name", Type::String, Drop, &[1, 1]),
    field("optional", Type::Bool, Keep, &[3]),
], strategies: &[], choices: &[] };

static CORE_V1_SECRETPROJECTION: Struct = Struct { package: "io.k8s.api.core.v1", name: "SecretProjection", atomic: false, fields: &[
    field("items", Type::List(&Type::Struct(&CORE_V1_KEYTOPATH), Atomic), Drop, &[2]),
    field("name", Type::String, Drop, &[1, 1]),
    field("optional", Type::Bool, Keep, &[4]),
], strategies: &[], choices: &[] };

static CORE_V1_SECRETREFERENCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "SecretReference", atomic: true, fields: &[
    field("name", Type::String, Drop, &[1]),
    field("namespace", Type::String, Drop, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_SECRETVOLUMESOURCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "SecretVolumeSource", atomic: false, fields: &[
    field("defaultMode", Type::Int32, Keep, &[3]),
    field("items", Type::List(&Type::Struct(&CORE_V1_KEYTOPATH), Atomic), Drop, &[2]),
    field("optional", Type::Bool, Keep, &[4]),
    field("secretName", Type::String, Drop, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_SECURITYCONTEXT: Struct = Struct { package: "io.k8s.api.core.v1", name: "SecurityContext", atomic: false, fields: &[
    field("allowPrivilegeEscalation", Type::Bool, Keep, &[7]),
    field("appArmorProfile", Type::Struct(&CORE_V1_APPARMORPROFILE), Keep, &[12]),
    field("capabilities", Type::Struct(&CORE_V1_CAPABILITIES), Keep, &[1]),
    field("privileged", Type::Bool, Keep, &[2]),
    field("procMount", Type::String, Keep, &[9]),
    field("readOnlyRootFilesystem", Type::Bool, Keep, &[6]),
    field("runAsGroup", Type::Int64, Keep, &[8]),
    field("runAsNonRoot", Type::Bool, Keep, &[5]),
    field("runAsUser", Type::Int64, Keep, &[4]),
    field("seLinuxOptions", Type::Struct(&CORE_V1_SELINUXOPTIONS), Keep, &[3]),
    field("seccompProfile", Type::Struct(&CORE_V1_SECCOMPPROFILE), Keep, &[11]),
    field("windowsOptions", Type::Struct(&CORE_V1_WINDOWSSECURITYCONTEXTOPTIONS), Keep, &[10]),
], strategies: &[], choices: &[
    ("procMount", &["Default", "Unmasked"]),] };

static CORE_V1_SERVICE: Struct = Struct { package: "io.k8s.api.core.v1", name: "Service", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("spec", Type::Struct(&CORE_V1_SERVICESPEC), Fill, &[2]),
    field("status", Type::Struct(&CORE_V1_SERVICESTATUS), Fill, &[3]),
], strategies: &[], choices: &[] };

static CORE_V1_SERVICEACCOUNT: Struct = Struct { package: "io.k8s.api.core.v1", name: "ServiceAccount", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("automountServiceAccountToken", Type::Bool, Keep, &[4]),
    field("imagePullSecrets", Type::List(&Type::Struct(&CORE_V1_LOCALOBJECTREFERENCE), Atomic), Drop, &[3]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("secrets", Type::List(&Type::Struct(&CORE_V1_OBJECTREFERENCE), Keyed(&["name"])), Drop, &[2]),
], strategies: &[
    Strategy { field: "secrets", names: "merge", merge_key: Some("name") },], choices: &[] };

static CORE_V1_SERVICEACCOUNTTOKENPROJECTION: Struct = Struct { package: "io.k8s.api.core.v1", name: "ServiceAccountTokenProjection", atomic: false, fields: &[
    field("audience", Type::String, Drop, &[1]),
    field("expirationSeconds", Type::Int64, Keep, &[2]),
    required("path", Type::String, Fill, &[3]),
], strategies: &[], choices: &[] };

static CORE_V1_SERVICEPORT: Struct = Struct { package: "io.k8s.api.core.v1", name: "ServicePort", atomic: false, fields: &[
    field("appProtocol", Type::String, Keep, &[6]),
    field("name", Type::String, Drop, &[1]),
    field("nodePort", Type::Int32, Drop, &[5]),
    required("port", Type::Int32, Fill, &[3]),
    Field { default: Some(Literal::String("TCP")), ..field("protocol", Type::String, Drop, &[2]) },
    field("targetPort", Type::IntOrString, Fill, &[4]),
], strategies: &[], choices: &[
    ("protocol", &["SCTP", "TCP", "UDP"]),] };

static CORE_V1_SERVICESPEC: Struct = Struct { package: "io.k8s.api.core.v1", name: "ServiceSpec", atomic: false, fields: &[
    field("allocateLoadBalancerNodePorts", Type::Bool, Keep, &[20]),
    field("clusterIP", Type::String, Drop, &[3]),
    field("clusterIPs", Type::List(&Type::String, Atomic), Drop, &[18]),
    field("externalIPs", Type::List(&Type::String, Atomic), Drop, &[5]),
    field("externalName", Type::String, Drop, &[10]),
    field("externalTrafficPolicy", Type::String, Drop, &[11]),
    field("healthCheckNodePort", Type::Int32, Drop, &[12]),
    field("internalTrafficPolicy", Type::String, Keep, &[22]),
    field("ipFamilies", Type::List(&Type::String, Atomic), Drop, &[19]),
    field("ipFamilyPolicy", Type::String, Keep, &[17]),
    field("loadBalancerClass", Type::String, Keep, &[21]),
    field("loadBalancerIP", Type::String, Drop, &[8]),
    field("loadBalancerSourceRanges", Type::List(&Type::String, Atomic), Drop, &[9]),
    field("ports", Type::List(&Type::Struct(&CORE_V1_SERVICEPORT), Keyed(&["port","protocol"])), Drop, &[1]),
    field("publishNotReadyAddresses", Type::Bool, Drop, &[13]),
    field("selector", Type::Map { values: &Type::String, atomic: true }, Drop, &[2]),
    field("sessionAffinity", Type::String, Drop, &[7]),
    field("sessionAffinityConfig", Type::Struct(&CORE_V1_SESSIONAFFINITYCONFIG), Keep, &[14]),
    field("trafficDistribution", Type::String, Keep, &[23]),
    field("type", Type::String, Drop, &[4]),
], strategies: &[
    Strategy { field: "ports", names: "merge", merge_key: Some("port") },], choices: &[
    ("externalTrafficPolicy", &["Cluster", "Local"]),
    ("internalTrafficPolicy", &["Cluster", "Local"]),
    ("ipFamilies", &["", "IPv4", "IPv6"]),
    ("ipFamilyPolicy", &["PreferDualStack", "RequireDualStack", "SingleStack"]),
    ("sessionAffinity", &["ClientIP", "None"]),
    ("type", &["ClusterIP", "ExternalName", "LoadBalancer", "NodePort"]),] };

static CORE_V1_SERVICESTATUS: Struct = Struct { package: "io.k8s.api.core.v1", name: "ServiceStatus", atomic: false, fields: &[
    field("conditions", Type::List(&Type::Struct(&META_V1_CONDITION), Keyed(&["type"])), Drop, &[2]),
    field("loadBalancer", Type::Struct(&CORE_V1_LOADBALANCERSTATUS), Fill, &[1]),
], strategies: &[
    Strategy { field: "conditions", names: "merge", merge_key: Some("type") },], choices: &[] };

static CORE_V1_SESSIONAFFINITYCONFIG: Struct = Struct { package: "io.k8s.api.core.v1", name: "SessionAffinityConfig", atomic: false, fields: &[
    field("clientIP", Type::Struct(&CORE_V1_CLIENTIPCONFIG), Keep, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_SLEEPACTION: Struct = Struct { package: "io.k8s.api.core.v1", name: "SleepAction", atomic: false, fields: &[
    required("seconds", Type::Int64, Fill, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_STORAGEOSPERSISTENTVOLUMESOURCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "StorageOSPersistentVolumeSource", atomic: false, fields: &[
    field("fsType", Type::String, Drop, &[3]),
    field("readOnly", Type::Bool, Drop, &[4]),
    field("secretRef", Type::Struct(&CORE_V1_OBJECTREFERENCE), Keep, &[5]),
    field("volumeName", Type::String, Drop, &[1]),
    field("volumeNamespace", Type::String, Drop, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_STORAGEOSVOLUMESOURCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "StorageOSVolumeSource", atomic: false, fields: &[
    field("fsType", Type::String, Drop, &[3]),
    field("readOnly", Type::Bool, Drop, &[4]),
    field("secretRef", Type::Struct(&CORE_V1_LOCALOBJECTREFERENCE), Keep, &[5]),
    field("volumeName", Type::String, Drop, &[1]),
    field("volumeNamespace", Type::String, Drop, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_SYSCTL: Struct = Struct { package: "io.k8s.api.core.v1", name: "Sysctl", atomic: false, fields: &[
    required("name", Type::String, Fill, &[1]),
    required("value", Type::String, Fill, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_TCPSOCKETACTION: Struct = Struct { package: "io.k8s.api.core.v1", name: "TCPSocketAction", atomic: false, fields: &[
    field("host", Type::String, Drop, &[2]),
    required("port", Type::IntOrString, Fill, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_TAINT: Struct = Struct { package: "io.k8s.api.core.v1", name: "Taint", atomic: false, fields: &[
    required("effect", Type::String, Fill, &[3]),
    required("key", Type::String, Fill, &[1]),
    field("timeAdded", Type::Time, Keep, &[4]),
    field("value", Type::String, Drop, &[2]),
], strategies: &[], choices: &[
    ("effect", &["NoExecute", "NoSchedule", "PreferNoSchedule"]),] };

static CORE_V1_TOLERATION: Struct = Struct { package: "io.k8s.api.core.v1", name: "Toleration", atomic: false, fields: &[
    field("effect", Type::String, Drop, &[4]),
    field("key", Type::String, Drop, &[1]),
    field("operator", Type::String, Drop, &[2]),
    field("tolerationSeconds", Type::Int64, Keep, &[5]),
    field("value", Type::String, Drop, &[3]),
], strategies: &[], choices: &[
    ("effect", &["NoExecute", "NoSchedule", "PreferNoSchedule"]),
    ("operator", &["Equal", "Exists"]),] };

static CORE_V1_TOPOLOGYSELECTORLABELREQUIREMENT: Struct = Struct { package: "io.k8s.api.core.v1", name: "TopologySelectorLabelRequirement", atomic: false, fields: &[
    required("key", Type::String, Fill, &[1]),
    required("values", Type::List(&Type::String, Atomic), Fill, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_TOPOLOGYSELECTORTERM: Struct = Struct { package: "io.k8s.api.core.v1", name: "TopologySelectorTerm", atomic: true, fields: &[
    field("matchLabelExpressions", Type::List(&Type::Struct(&CORE_V1_TOPOLOGYSELECTORLABELREQUIREMENT), Atomic), Drop, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_TOPOLOGYSPREADCONSTRAINT: Struct = Struct { package: "io.k8s.api.core.v1", name: "TopologySpreadConstraint", atomic: false, fields: &[
    field("labelSelector", Type::Struct(&META_V1_LABELSELECTOR), Keep, &[4]),
    field("matchLabelKeys", Type::List(&Type::String, Atomic), Drop, &[8]),
    required("maxSkew", Type::Int32, Fill, &[1]),
    field("minDomains", Type::Int32, Keep, &[5]),
    field("nodeAffinityPolicy", Type::String, Keep, &[6]),
    field("nodeTaintsPolicy", Type::String, Keep, &[7]),
    required("topologyKey", Type::String, Fill, &[2]),
    required("whenUnsatisfiable", Type::String, Fill, &[3]),
], strategies: &[], choices: &[
    ("nodeAffinityPolicy", &["Honor", "Ignore"]),
    ("nodeTaintsPolicy", &["Honor", "Ignore"]),
    ("whenUnsatisfiable", &["DoNotSchedule", "ScheduleAnyway"]),] };

static CORE_V1_TYPEDLOCALOBJECTREFERENCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "TypedLocalObjectReference", atomic: true, fields: &[
    field("apiGroup", Type::String, Keep, &[1]),
    required("kind", Type::String, Fill, &[2]),
    required("name", Type::String, Fill, &[3]),
], strategies: &[], choices: &[] };

static CORE_V1_TYPEDOBJECTREFERENCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "TypedObjectReference", atomic: false, fields: &[
    field("apiGroup", Type::String, Keep, &[1]),
    required("kind", Type::String, Fill, &[2]),
    required("name", Type::String, Fill, &[3]),
    field("namespace", Type::String, Keep, &[4]),
], strategies: &[], choices: &[] };

static CORE_V1_VOLUME: Struct = Struct { package: "io.k8s.api.core.v1", name: "Volume", atomic: false, fields: &[
    field("awsElasticBlockStore", Type::Struct(&CORE_V1_AWSELASTICBLOCKSTOREVOLUMESOURCE), Keep, &[2, 4]),
    field("azureDisk", Type::Struct(&CORE_V1_AZUREDISKVOLUMESOURCE), Keep, &[2, 22]),
    field("azureFile", Type::Struct(&CORE_V1_AZUREFILEVOLUMESOURCE), Keep, &[2, 18]),
    field("cephfs", Type::Struct(&CORE_V1_CEPHFSVOLUMESOURCE), Keep, &[2, 14]),
    field("cinder", Type::Struct(&CORE_V1_CINDERVOLUMESOURCE), Keep, &[2, 13]),
    field("configMap", Type::Struct(&CORE_V1_CONFIGMAPVOLUMESOURCE), Keep, &[2, 19]),
    field("csi", Type::Struct(&CORE_V1_CSIVOLUMESOURCE), Keep, &[2, 28]),
    field("downwardAPI", Type::Struct(&CORE_V1_DOWNWARDAPIVOLUMESOURCE), Keep, &[2, 16]),
    field("emptyDir", Type::Struct(&CORE_V1_EMPTYDIRVOLUMESOURCE), Keep, &[2, 2]),
    field("ephemeral", Type::Struct(&CORE_V1_EPHEMERALVOLUMESOURCE), Keep, &[2, 29]),
    field("fc", Type::Struct(&CORE_V1_FCVOLUMESOURCE), Keep, &[2, 17]),
    field("flexVolume", Type::Struct(&CORE_V1_FLEXVOLUMESOURCE), Keep, &[2, 12]),
    field("flocker", Type::Struct(&CORE_V1_FLOCKERVOLUMESOURCE), Keep, &[2, 15]),
    field("gcePersistentDisk", Type::Struct(&CORE_V1_GCEPERSISTENTDISKVOLUMESOURCE), Keep, &[2, 3]),
    field("gitRepo", Type::Struct(&CORE_V1_GITREPOVOLUMESOURCE), Keep, &[2, 5]),
    field("glusterfs", Type::Struct(&CORE_V1_GLUSTERFSVOLUMESOURCE), Keep, &[2, 9]),
    field("hostPath", Type::Struct(&CORE_V1_HOSTPATHVOLUMESOURCE), Keep, &[2, 1]),
    field("image", Type::Struct(&CORE_V1_IMAGEVOLUMESOURCE), Keep, &[2, 30]),
    field("iscsi", Type::Struct(&CORE_V1_ISCSIVOLUMESOURCE), Keep, &[2, 8]),
    required("name", Type::String, Fill, &[1]),
    field("nfs", Type::Struct(&CORE_V1_NFSVOLUMESOURCE), Keep, &[2, 7]),
    field("persistentVolumeClaim", Type::Struct(&CORE_V1_PERSISTENTVOLUMECLAIMVOLUMESOURCE), Keep, &[2, 10]),
    field("photonPersistentDisk", Type::Struct(&CORE_V1_PHOTONPERSISTENTDISKVOLUMESOURCE), Keep, &[2, 23]),
    field("portworxVolume", Type::Struct(&CORE_V1_PORTWORXVOLUMESOURCE), Keep, &[2, 24]),
    field("projected", Type::Struct(&CORE_V1_PROJECTEDVOLUMESOURCE), Keep, &[2, 26]),
    field("quobyte", Type::Struct(&CORE_V1_QUOBYTEVOLUMESOURCE), Keep, &[2, 21]),
    field("rbd", Type::Struct(&CORE_V1_RBDVOLUMESOURCE), Keep, &[2, 11]),
    field("scaleIO", Type::Struct(&CORE_V1_SCALEIOVOLUMESOURCE), Keep, &[2, 25]),
    field("secret", Type::Struct(&CORE_V1_SECRETVOLUMESOURCE), Keep, &[2, 6]),
    field("storageos", Type::Struct(&CORE_V1_STORAGEOSVOLUMESOURCE), Keep, &[2, 27]),
    field("vsphereVolume", Type::Struct(&CORE_V1_VSPHEREVIRTUALDISKVOLUMESOURCE), Keep, &[2, 20]),
], strategies: &[], choices: &[] };

static CORE_V1_VOLUMEDEVICE: Struct = Struct { package: "io.k8s.api.core.v1", name: "VolumeDevice", atomic: false, fields: &[
    required("devicePath", Type::String, Fill, &[2]),
    required("name", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_VOLUMEMOUNT: Struct = Struct { package: "io.k8s.api.core.v1", name: "VolumeMount", atomic: false, fields: &[
    required("mountPath", Type::String, Fill, &[3]),
    field("mountPropagation", Type::String, Keep, &[5]),
    required("name", Type::String, Fill, &[1]),
    field("readOnly", Type::Bool, Drop, &[2]),
    field("recursiveReadOnly", Type::String, Keep, &[7]),
    field("subPath", Type::String, Drop, &[4]),
    field("subPathExpr", Type::String, Drop, &[6]),
], strategies: &[], choices: &[
    ("mountPropagation", &["Bidirectional", "HostToContainer", "None"]),] };

static CORE_V1_VOLUMEMOUNTSTATUS: Struct = Struct { package: "io.k8s.api.core.v1", name: "VolumeMountStatus", atomic: false, fields: &[
    required("mountPath", Type::String, Fill, &[2]),
    required("name", Type::String, Fill, &[1]),
    field("readOnly", Type::Bool, Drop, &[3]),
    field("recursiveReadOnly", Type::String, Keep, &[4]),
], strategies: &[], choices: &[] };

static CORE_V1_VOLUMENODEAFFINITY: Struct = Struct { package: "io.k8s.api.core.v1", name: "VolumeNodeAffinity", atomic: false, fields: &[
    field("required", Type::Struct(&CORE_V1_NODESELECTOR), Keep, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_VOLUMEPROJECTION: Struct = Struct { package: "io.k8s.api.core.v1", name: "VolumeProjection", atomic: false, fields: &[
    field("clusterTrustBundle", Type::Struct(&CORE_V1_CLUSTERTRUSTBUNDLEPROJECTION), Keep, &[5]),
    field("configMap", Type::Struct(&CORE_V1_CONFIGMAPPROJECTION), Keep, &[3]),
    field("downwardAPI", Type::Struct(&CORE_V1_DOWNWARDAPIPROJECTION), Keep, &[2]),
    field("podCertificate", Type::Struct(&CORE_V1_PODCERTIFICATEPROJECTION), Keep, &[6]),
    field("secret", Type::Struct(&CORE_V1_SECRETPROJECTION), Keep, &[1]),
    field("serviceAccountToken", Type::Struct(&CORE_V1_SERVICEACCOUNTTOKENPROJECTION), Keep, &[4]),
], strategies: &[], choices: &[] };

static CORE_V1_VOLUMERESOURCEREQUIREMENTS: Struct = Struct { package: "io.k8s.api.core.v1", name: "VolumeResourceRequirements", atomic: false, fields: &[
    field("limits", Type::Map { values: &Type::Quantity, atomic: false }, Drop, &[1]),
    field("requests", Type::Map { values: &Type::Quantity, atomic: false }, Drop, &[2]),
], strategies: &[], choices: &[] };

static CORE_V1_VSPHEREVIRTUALDISKVOLUMESOURCE: Struct = Struct { package: "io.k8s.api.core.v1", name: "VsphereVirtualDiskVolumeSource", atomic: false, fields: &[
    field("fsType", Type::String, Drop, &[2]),
    field("storagePolicyID", Type::String, Drop, &[4]),
    field("storagePolicyName", Type::String, Drop, &[3]),
    required("volumePath", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_WEIGHTEDPODAFFINITYTERM: Struct = Struct { package: "io.k8s.api.core.v1", name: "WeightedPodAffinityTerm", atomic: false, fields: &[
    required("podAffinityTerm", Type::Struct(&CORE_V1_PODAFFINITYTERM), Fill, &[2]),
    required("weight", Type::Int32, Fill, &[1]),
], strategies: &[], choices: &[] };

static CORE_V1_WINDOWSSECURITYCONTEXTOPTIONS: Struct = Struct { package: "io.k8s.api.core.v1", name: "WindowsSecurityContextOptions", atomic: false, fields: &[
    field("gmsaCredentialSpec", Type::String, Keep, &[2]),
    field("gmsaCredentialSpecName", Type::String, Keep, &[1]),
    field("hostProcess", Type::Bool, Keep, &[4]),
    field("runAsUserName", Type::String, Keep, &[3]),
], strategies: &[], choices: &[] };

static DISCOVERY_V1_ENDPOINT: Struct = Struct { package: "io.k8s.api.discovery.v1", name: "Endpoint", atomic: false, fields: &[
    required("addresses", Type::List(&Type::String, Set), Fill, &[1]),
    field("conditions", Type::Struct(&DISCOVERY_V1_ENDPOINTCONDITIONS), Fill, &[2]),
    field("deprecatedTopology", Type::Map { values: &Type::String, atomic: false }, Drop, &[5]),
    field("hints", Type::Struct(&DISCOVERY_V1_ENDPOINTHINTS), Keep, &[8]),
    field("hostname", Type::String, Keep, &[3]),
    field("nodeName", Type::String, Keep, &[6]),
    field("targetRef", Type::Struct(&CORE_V1_OBJECTREFERENCE), Keep, &[4]),
    field("zone", Type::String, Keep, &[7]),
], strategies: &[], choices: &[] };

static DISCOVERY_V1_ENDPOINTCONDITIONS: Struct = Struct { package: "io.k8s.api.discovery.v1", name: "EndpointConditions", atomic: false, fields: &[
    field("ready", Type::Bool, Keep, &[1]),
    field("serving", Type::Bool, Keep, &[2]),
    field("terminating", Type::Bool, Keep, &[3]),
], strategies: &[], choices: &[] };

static DISCOVERY_V1_ENDPOINTHINTS: Struct = Struct { package: "io.k8s.api.discovery.v1", name: "EndpointHints", atomic: false, fields: &[
    field("forNodes", Type::List(&Type::Struct(&DISCOVERY_V1_FORNODE), Atomic), Drop, &[2]),
    field("forZones", Type::List(&Type::Struct(&DISCOVERY_V1_FORZONE), Atomic), Drop, &[1]),
], strategies: &[], choices: &[] };

static DISCOVERY_V1_ENDPOINTPORT: Struct = Struct { package: "io.k8s.api.discovery.v1", name: "EndpointPort", atomic: true, fields: &[
    field("appProtocol", Type::String, Keep, &[4]),
    field("name", Type::String, Keep, &[1]),
    field("port", Type::Int32, Keep, &[3]),
    field("protocol", Type::String, Keep, &[2]),
], strategies: &[], choices: &[
    ("protocol", &["SCTP", "TCP", "UDP"]),] };

static DISCOVERY_V1_ENDPOINTSLICE: Struct = Struct { package: "io.k8s.api.discovery.v1", name: "EndpointSlice", atomic: false, fields: &[
    required("addressType", Type::String, Fill, &[4]),
    field("apiVersion", Type::String, Drop, &[]),
    required("endpoints", Type::List(&Type::Struct(&DISCOVERY_V1_ENDPOINT), Atomic), Fill, &[2]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("ports", Type::List(&Type::Struct(&DISCOVERY_V1_ENDPOINTPORT), Atomic), Fill, &[3]),
], strategies: &[], choices: &[
    ("addressType", &["FQDN", "IPv4", "IPv6"]),] };

static DISCOVERY_V1_FORNODE: Struct = Struct { package: "io.k8s.api.discovery.v1", name: "ForNode", atomic: false, fields: &[
    required("name", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static DISCOVERY_V1_FORZONE: Struct = Struct { package: "io.k8s.api.discovery.v1", name: "ForZone", atomic: false, fields: &[
    required("name", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static EVENTS_V1_EVENT: Struct = Struct { package: "io.k8s.api.events.v1", name: "Event", atomic: false, fields: &[
    field("action", Type::String, Drop, &[6]),
    field("apiVersion", Type::String, Drop, &[]),
    field("deprecatedCount", Type::Int32, Drop, &[15]),
    field("deprecatedFirstTimestamp", Type::Time, Drop, &[13]),
    field("deprecatedLastTimestamp", Type::Time, Drop, &[14]),
    field("deprecatedSource", Type::Struct(&CORE_V1_EVENTSOURCE), Fill, &[12]),
    required("eventTime", Type::MicroTime, Fill, &[2]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("note", Type::String, Drop, &[10]),
    field("reason", Type::String, Drop, &[7]),
    field("regarding", Type::Struct(&CORE_V1_OBJECTREFERENCE), Fill, &[8]),
    field("related", Type::Struct(&CORE_V1_OBJECTREFERENCE), Keep, &[9]),
    field("reportingController", Type::String, Drop, &[4]),
    field("reportingInstance", Type::String, Drop, &[5]),
    field("series", Type::Struct(&EVENTS_V1_EVENTSERIES), Keep, &[3]),
    field("type", Type::String, Drop, &[11]),
], strategies: &[], choices: &[] };

static EVENTS_V1_EVENTSERIES: Struct = Struct { package: "io.k8s.api.events.v1", name: "EventSeries", atomic: false, fields: &[
    required("count", Type::Int32, Fill, &[1]),
    required("lastObservedTime", Type::MicroTime, Fill, &[2]),
], strategies: &[], choices: &[] };

static FLOWCONTROL_V1_EXEMPTPRIORITYLEVELCONFIGURATION: Struct = Struct { package: "io.k8s.api.flowcontrol.v1", name: "ExemptPriorityLevelConfiguration", atomic: false, fields: &[
    field("lendablePercent", Type::Int32, Keep, &[2]),
    field("nominalConcurrencyShares", Type::Int32, Keep, &[1]),
], strategies: &[], choices: &[] };

static FLOWCONTROL_V1_FLOWDISTINGUISHERMETHOD: Struct = Struct { package: "io.k8s.api.flowcontrol.v1", name: "FlowDistinguisherMethod", atomic: false, fields: &[
    required("type", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static FLOWCONTROL_V1_FLOWSCHEMA: Struct = Struct { package: "io.k8s.api.flowcontrol.v1", name: "FlowSchema", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("spec", Type::Struct(&FLOWCONTROL_V1_FLOWSCHEMASPEC), Fill, &[2]),
    field("status", Type::Struct(&FLOWCONTROL_V1_FLOWSCHEMASTATUS), Fill, &[3]),
], strategies: &[], choices: &[] };

static FLOWCONTROL_V1_FLOWSCHEMACONDITION: Struct = Struct { package: "io.k8s.api.flowcontrol.v1", name: "FlowSchemaCondition", atomic: false, fields: &[
    field("lastTransitionTime", Type::Time, Drop, &[3]),
    field("message", Type::String, Drop, &[5]),
    field("reason", Type::String, Drop, &[4]),
    field("status", Type::String, Drop, &[2]),
    field("type", Type::String, Drop, &[1]),
], strategies: &[], choices: &[] };

static FLOWCONTROL_V1_FLOWSCHEMASPEC: Struct = Struct { package: "io.k8s.api.flowcontrol.v1", name: "FlowSchemaSpec", atomic: false, fields: &[
    field("distinguisherMethod", Type::Struct(&FLOWCONTROL_V1_FLOWDISTINGUISHERMETHOD), Keep, &[3]),
    field("matchingPrecedence", Type::Int32, Fill, &[2]),
    required("priorityLevelConfiguration", Type::Struct(&FLOWCONTROL_V1_PRIORITYLEVELCONFIGURATIONREFERENCE), Fill, &[1]),
    field("rules", Type::List(&Type::Struct(&FLOWCONTROL_V1_POLICYRULESWITHSUBJECTS), Atomic), Drop, &[4]),
], strategies: &[], choices: &[] };

static FLOWCONTROL_V1_FLOWSCHEMASTATUS: Struct = Struct { package: "io.k8s.api.flowcontrol.v1", name: "FlowSchemaStatus", atomic: false, fields: &[
    field("conditions", Type::List(&Type::Struct(&FLOWCONTROL_V1_FLOWSCHEMACONDITION), Keyed(&["type"])), Drop, &[1]),
], strategies: &[
    Strategy { field: "conditions", names: "merge", merge_key: Some("type") },], choices: &[] };

static FLOWCONTROL_V1_GROUPSUBJECT: Struct = Struct { package: "io.k8s.api.flowcontrol.v1", name: "GroupSubject", atomic: false, fields: &[
    required("name", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static FLOWCONTROL_V1_LIMITRESPONSE: Struct = Struct { package: "io.k8s.api.flowcontrol.v1", name: "LimitResponse", atomic: false, fields: &[
    field("queuing", Type::Struct(&FLOWCONTROL_V1_QUEUINGCONFIGURATION), Keep, &[2]),
    required("type", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static FLOWCONTROL_V1_LIMITEDPRIORITYLEVELCONFIGURATION: Struct = Struct { package: "io.k8s.api.flowcontrol.v1", name: "LimitedPriorityLevelConfiguration", atomic: false, fields: &[
    field("borrowingLimitPercent", Type::Int32, Keep, &[4]),
    field("lendablePercent", Type::Int32, Keep, &[3]),
    field("limitResponse", Type::Struct(&FLOWCONTROL_V1_LIMITRESPONSE), Fill, &[2]),
    field("nominalConcurrencyShares", Type::Int32, Keep, &[1]),
], strategies: &[], choices: &[] };

static FLOWCONTROL_V1_NONRESOURCEPOLICYRULE: Struct = Struct { package: "io.k8s.api.flowcontrol.v1", name: "NonResourcePolicyRule", atomic: false, fields: &[
    required("nonResourceURLs", Type::List(&Type::String, Set), Fill, &[6]),
    required("verbs", Type::List(&Type::String, Set), Fill, &[1]),
], strategies: &[], choices: &[] };

static FLOWCONTROL_V1_POLICYRULESWITHSUBJECTS: Struct = Struct { package: "io.k8s.api.flowcontrol.v1", name: "PolicyRulesWithSubjects", atomic: false, fields: &[
    field("nonResourceRules", Type::List(&Type::Struct(&FLOWCONTROL_V1_NONRESOURCEPOLICYRULE), Atomic), Drop, &[3]),
    field("resourceRules", Type::List(&Type::Struct(&FLOWCONTROL_V1_RESOURCEPOLICYRULE), Atomic), Drop, &[2]),
    required("subjects", Type::List(&Type::Struct(&FLOWCONTROL_V1_SUBJECT), Atomic), Fill, &[1]),
], strategies: &[], choices: &[] };

static FLOWCONTROL_V1_PRIORITYLEVELCONFIGURATION: Struct = Struct { package: "io.k8s.api.flowcontrol.v1", name: "PriorityLevelConfiguration", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("spec", Type::Struct(&FLOWCONTROL_V1_PRIORITYLEVELCONFIGURATIONSPEC), Fill, &[2]),
    field("status", Type::Struct(&FLOWCONTROL_V1_PRIORITYLEVELCONFIGURATIONSTATUS), Fill, &[3]),
], strategies: &[], choices: &[] };

static FLOWCONTROL_V1_PRIORITYLEVELCONFIGURATIONCONDITION: Struct = Struct { package: "io.k8s.api.flowcontrol.v1", name: "PriorityLevelConfigurationCondition", atomic: false, fields: &[
    field("lastTransitionTime", Type::Time, Drop, &[3]),
    field("message", Type::String, Drop, &[5]),
    field("reason", Type::String, Drop, &[4]),
    field("status", Type::String, Drop, &[2]),
    field("type", Type::String, Drop, &[1]),
], strategies: &[], choices: &[] };

static FLOWCONTROL_V1_PRIORITYLEVELCONFIGURATIONREFERENCE: Struct = Struct { package: "io.k8s.api.flowcontrol.v1", name: "PriorityLevelConfigurationReference", atomic: false, fields: &[
    required("name", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static FLOWCONTROL_V1_PRIORITYLEVELCONFIGURATIONSPEC: Struct = Struct { package: "io.k8s.api.flowcontrol.v1", name: "PriorityLevelConfigurationSpec", atomic: false, fields: &[
    field("exempt", Type::Struct(&FLOWCONTROL_V1_EXEMPTPRIORITYLEVELCONFIGURATION), Keep, &[3]),
    field("limited", Type::Struct(&FLOWCONTROL_V1_LIMITEDPRIORITYLEVELCONFIGURATION), Keep, &[2]),
    required("type", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static FLOWCONTROL_V1_PRIORITYLEVELCONFIGURATIONSTATUS: Struct = Struct { package: "io.k8s.api.flowcontrol.v1", name: "PriorityLevelConfigurationStatus", atomic: false, fields: &[
    field("conditions", Type::List(&Type::Struct(&FLOWCONTROL_V1_PRIORITYLEVELCONFIGURATIONCONDITION), Keyed(&["type"])), Drop, &[1]),
], strategies: &[
    Strategy { field: "conditions", names: "merge", merge_key: Some("type") },], choices: &[] };

static FLOWCONTROL_V1_QUEUINGCONFIGURATION: Struct = Struct { package: "io.k8s.api.flowcontrol.v1", name: "QueuingConfiguration", atomic: false, fields: &[
    field("handSize", Type::Int32, Fill, &[2]),
    field("queueLengthLimit", Type::Int32, Fill, &[3]),
    field("queues", Type::Int32, Fill, &[1]),
], strategies: &[], choices: &[] };

static FLOWCONTROL_V1_RESOURCEPOLICYRULE: Struct = Struct { package: "io.k8s.api.flowcontrol.v1", name: "ResourcePolicyRule", atomic: false, fields: &[
    required("apiGroups", Type::List(&Type::String, Set), Fill, &[2]),
    field("clusterScope", Type::Bool, Drop, &[4]),
    field("namespaces", Type::List(&Type::String, Set), Fill, &[5]),
    required("resources", Type::List(&Type::String, Set), Fill, &[3]),
    required("verbs", Type::List(&Type::String, Set), Fill, &[1]),
], strategies: &[], choices: &[] };

static FLOWCONTROL_V1_SERVICEACCOUNTSUBJECT: Struct = Struct { package: "io.k8s.api.flowcontrol.v1", name: "ServiceAccountSubject", atomic: false, fields: &[
    required("name", Type::String, Fill, &[2]),
    required("namespace", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static FLOWCONTROL_V1_SUBJECT: Struct = Struct { package: "io.k8s.api.flowcontrol.v1", name: "Subject", atomic: false, fields: &[
    field("group", Type::Struct(&FLOWCONTROL_V1_GROUPSUBJECT), Keep, &[3]),
    required("kind", Type::String, Fill, &[1]),
    field("serviceAccount", Type::Struct(&FLOWCONTROL_V1_SERVICEACCOUNTSUBJECT), Keep, &[4]),
    field("user", Type::Struct(&FLOWCONTROL_V1_USERSUBJECT), Keep, &[2]),
], strategies: &[], choices: &[] };

static FLOWCONTROL_V1_USERSUBJECT: Struct = Struct { package: "io.k8s.api.flowcontrol.v1", name: "UserSubject", atomic: false, fields: &[
    required("name", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static NETWORKING_V1_HTTPINGRESSPATH: Struct = Struct { package: "io.k8s.api.networking.v1", name: "HTTPIngressPath", atomic: false, fields: &[
    required("backend", Type::Struct(&NETWORKING_V1_INGRESSBACKEND), Fill, &[2]),
    field("path", Type::String, Drop, &[1]),
    required("pathType", Type::String, Keep, &[3]),
], strategies: &[], choices: &[
    ("pathType", &["Exact", "ImplementationSpecific", "Prefix"]),] };

static NETWORKING_V1_HTTPINGRESSRULEVALUE: Struct = Struct { package: "io.k8s.api.networking.v1", name: "HTTPIngressRuleValue", atomic: false, fields: &[
    required("paths", Type::List(&Type::Struct(&NETWORKING_V1_HTTPINGRESSPATH), Atomic), Fill, &[1]),
], strategies: &[], choices: &[] };

static NETWORKING_V1_IPADDRESS: Struct = Struct { package: "io.k8s.api.networking.v1", name: "IPAddress", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("spec", Type::Struct(&NETWORKING_V1_IPADDRESSSPEC), Fill, &[2]),
], strategies: &[], choices: &[] };

static NETWORKING_V1_IPADDRESSSPEC: Struct = Struct { package: "io.k8s.api.networking.v1", name: "IPAddressSpec", atomic: false, fields: &[
    required("parentRef", Type::Struct(&NETWORKING_V1_PARENTREFERENCE), Keep, &[1]),
], strategies: &[], choices: &[] };

static NETWORKING_V1_IPBLOCK: Struct = Struct { package: "io.k8s.api.networking.v1", name: "IPBlock", atomic: false, fields: &[
    required("cidr", Type::String, Fill, &[1]),
    field("except", Type::List(&Type::String, Atomic), Drop, &[2]),
], strategies: &[], choices: &[] };

static NETWORKING_V1_INGRESS: Struct = Struct { package: "io.k8s.api.networking.v1", name: "Ingress", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("spec", Type::Struct(&NETWORKING_V1_INGRESSSPEC), Fill, &[2]),
    field("status", Type::Struct(&NETWORKING_V1_INGRESSSTATUS), Fill, &[3]),
], strategies: &[], choices: &[] };

static NETWORKING_V1_INGRESSBACKEND: Struct = Struct { package: "io.k8s.api.networking.v1", name: "IngressBackend", atomic: false, fields: &[
    field("resource", Type::Struct(&CORE_V1_TYPEDLOCALOBJECTREFERENCE), Keep, &[3]),
    field("service", Type::Struct(&NETWORKING_V1_INGRESSSERVICEBACKEND), Keep, &[4]),
], strategies: &[], choices: &[] };

static NETWORKING_V1_INGRESSCLASS: Struct = Struct { package: "io.k8s.api.networking.v1", name: "IngressClass", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("spec", Type::Struct(&NETWORKING_V1_INGRESSCLASSSPEC), Fill, &[2]),
], strategies: &[], choices: &[] };

static NETWORKING_V1_INGRESSCLASSPARAMETERSREFERENCE: Struct = Struct { package: "io.k8s.api.networking.v1", name: "IngressClassParametersReference", atomic: false, fields: &[
    field("apiGroup", Type::String, Keep, &[1]),
    required("kind", Type::String, Fill, &[2]),
    required("name", Type::String, Fill, &[3]),
    field("namespace", Type::String, Keep, &[5]),
    field("scope", Type::String, Keep, &[4]),
], strategies: &[], choices: &[] };

static NETWORKING_V1_INGRESSCLASSSPEC: Struct = Struct { package: "io.k8s.api.networking.v1", name: "IngressClassSpec", atomic: false, fields: &[
    field("controller", Type::String, Drop, &[1]),
    field("parameters", Type::Struct(&NETWORKING_V1_INGRESSCLASSPARAMETERSREFERENCE), Keep, &[2]),
], strategies: &[], choices: &[] };

static NETWORKING_V1_INGRESSLOADBALANCERINGRESS: Struct = Struct { package: "io.k8s.api.networking.v1", name: "IngressLoadBalancerIngress", atomic: false, fields: &[
    field("hostname", Type::String, Drop, &[2]),
    field("ip", Type::String, Drop, &[1]),
    field("ports", Type::List(&Type::Struct(&NETWORKING_V1_INGRESSPORTSTATUS), Atomic), Drop, &[4]),
], strategies: &[], choices: &[] };

static NETWORKING_V1_INGRESSLOADBALANCERSTATUS: Struct = Struct { package: "io.k8s.api.networking.v1", name: "IngressLoadBalancerStatus", atomic: false, fields: &[
    field("ingress", Type::List(&Type::Struct(&NETWORKING_V1_INGRESSLOADBALANCERINGRESS), Atomic), Drop, &[1]),
], strategies: &[], choices: &[] };

static NETWORKING_V1_INGRESSPORTSTATUS: Struct = Struct { package: "io.k8s.api.networking.v1", name: "IngressPortStatus", atomic: false, fields: &[
    field("error", Type::String, Keep, &[3]),
    required("port", Type::Int32, Fill, &[1]),
    required("protocol", Type::String, Fill, &[2]),
], strategies: &[], choices: &[
    ("protocol", &["SCTP", "TCP", "UDP"]),] };

static NETWORKING_V1_INGRESSRULE: Struct = Struct { package: "io.k8s.api.networking.v1", name: "IngressRule", atomic: false, fields: &[
    field("host", Type::String, Drop, &[1]),
    field("http", Type::Struct(&NETWORKING_V1_HTTPINGRESSRULEVALUE), Keep, &[2, 1]),
], strategies: &[], choices: &[] };

static NETWORKING_V1_INGRESSSERVICEBACKEND: Struct = Struct { package: "io.k8s.api.networking.v1", name: "IngressServiceBackend", atomic: false, fields: &[
    required("name", Type::String, Fill, &[1]),
    field("port", Type::Struct(&NETWORKING_V1_SERVICEBACKENDPORT), Fill, &[2]),
], strategies: &[], choices: &[] };

static NETWORKING_V1_INGRESSSPEC: Struct = Struct { package: "io.k8s.api.networking.v1", name: "IngressSpec", atomic: false, fields: &[
    field("defaultBackend", Type::Struct(&NETWORKING_V1_INGRESSBACKEND), Keep, &[1]),
    field("ingressClassName", Type::String, Keep, &[4]),
    field("rules", Type::List(&Type::Struct(&NETWORKING_V1_INGRESSRULE), Atomic), Drop, &[3]),
    field("tls", Type::List(&Type::Struct(&NETWORKING_V1_INGRESSTLS), Atomic), Drop, &[2]),
], strategies: &[], choices: &[] };

static NETWORKING_V1_INGRESSSTATUS: Struct = Struct { package: "io.k8s.api.networking.v1", name: "IngressStatus", atomic: false, fields: &[
    field("loadBalancer", Type::Struct(&NETWORKING_V1_INGRESSLOADBALANCERSTATUS), Fill, &[1]),
], strategies: &[], choices: &[] };

static NETWORKING_V1_INGRESSTLS: Struct = Struct { package: "io.k8s.api.networking.v1", name: "IngressTLS", atomic: false, fields: &[
    field("hosts", Type::List(&Type::String, Atomic), Drop, &[1]),
    field("secretName", Type::String, Drop, &[2]),
], strategies: &[], choices: &[] };

static NETWORKING_V1_NETWORKPOLICY: Struct = Struct { package: "io.k8s.api.networking.v1", name: "NetworkPolicy", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("spec", Type::Struct(&NETWORKING_V1_NETWORKPOLICYSPEC), Fill, &[2]),
], strategies: &[], choices: &[] };

static NETWORKING_V1_NETWORKPOLICYEGRESSRULE: Struct = Struct { package: "io.k8s.api.networking.v1", name: "NetworkPolicyEgressRule", atomic: false, fields: &[
    field("ports", Type::List(&Type::Struct(&NETWORKING_V1_NETWORKPOLICYPORT), Atomic), Drop, &[1]),
    field("to", Type::List(&Type::Struct(&NETWORKING_V1_NETWORKPOLICYPEER), Atomic), Drop, &[2]),
], strategies: &[], choices: &[] };

static NETWORKING_V1_NETWORKPOLICYINGRESSRULE: Struct = Struct { package: "io.k8s.api.networking.v1", name: "NetworkPolicyIngressRule", atomic: false, fields: &[
    field("from", Type::List(&Type::Struct(&NETWORKING_V1_NETWORKPOLICYPEER), Atomic), Drop, &[2]),
    field("ports", Type::List(&Type::Struct(&NETWORKING_V1_NETWORKPOLICYPORT), Atomic), Drop, &[1]),
], strategies: &[], choices: &[] };

static NETWORKING_V1_NETWORKPOLICYPEER: Struct = Struct { package: "io.k8s.api.networking.v1", name: "NetworkPolicyPeer", atomic: false, fields: &[
    field("ipBlock", Type::Struct(&NETWORKING_V1_IPBLOCK), Keep, &[3]),
    field("namespaceSelector", Type::Struct(&META_V1_LABELSELECTOR), Keep, &[2]),
    field("podSelector", Type::Struct(&META_V1_LABELSELECTOR), Keep, &[1]),
], strategies: &[], choices: &[] };

static NETWORKING_V1_NETWORKPOLICYPORT: Struct = Struct { package: "io.k8s.api.networking.v1", name: "NetworkPolicyPort", atomic: false, fields: &[
    field("endPort", Type::Int32, Keep, &[3]),
    field("port", Type::IntOrString, Keep, &[2]),
    field("protocol", Type::String, Keep, &[1]),
], strategies: &[], choices: &[
    ("protocol", &["SCTP", "TCP", "UDP"]),] };

static NETWORKING_V1_NETWORKPOLICYSPEC: Struct = Struct { package: "io.k8s.api.networking.v1", name: "NetworkPolicySpec", atomic: false, fields: &[
    field("egress", Type::List(&Type::Struct(&NETWORKING_V1_NETWORKPOLICYEGRESSRULE), Atomic), Drop, &[3]),
    field("ingress", Type::List(&Type::Struct(&NETWORKING_V1_NETWORKPOLICYINGRESSRULE), Atomic), Drop, &[2]),
    field("podSelector", Type::Struct(&META_V1_LABELSELECTOR), Fill, &[1]),
    field("policyTypes", Type::List(&Type::String, Atomic), Drop, &[4]),
], strategies: &[], choices: &[
    ("policyTypes", &["Egress", "Ingress"]),] };

static NETWORKING_V1_PARENTREFERENCE: Struct = Struct { package: "io.k8s.api.networking.v1", name: "ParentReference", atomic: false, fields: &[
    field("group", Type::String, Drop, &[1]),
    required("name", Type::String, Drop, &[4]),
    field("namespace", Type::String, Drop, &[3]),
    required("resource", Type::String, Drop, &[2]),
], strategies: &[], choices: &[] };

static NETWORKING_V1_SERVICEBACKENDPORT: Struct = Struct { package: "io.k8s.api.networking.v1", name: "ServiceBackendPort", atomic: true, fields: &[
    field("name", Type::String, Drop, &[1]),
    field("number", Type::Int32, Drop, &[2]),
], strategies: &[], choices: &[] };

static NETWORKING_V1_SERVICECIDR: Struct = Struct { package: "io.k8s.api.networking.v1", name: "ServiceCIDR", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("spec", Type::Struct(&NETWORKING_V1_SERVICECIDRSPEC), Fill, &[2]),
    field("status", Type::Struct(&NETWORKING_V1_SERVICECIDRSTATUS), Fill, &[3]),
], strategies: &[], choices: &[] };

static NETWORKING_V1_SERVICECIDRSPEC: Struct = Struct { package: "io.k8s.api.networking.v1", name: "ServiceCIDRSpec", atomic: false, fields: &[
    field("cidrs", Type::List(&Type::String, Atomic), Drop, &[1]),
], strategies: &[], choices: &[] };

static NETWORKING_V1_SERVICECIDRSTATUS: Struct = Struct { package: "io.k8s.api.networking.v1", name: "ServiceCIDRStatus", atomic: false, fields: &[
    field("conditions", Type::List(&Type::Struct(&META_V1_CONDITION), Keyed(&["type"])), Drop, &[1]),
], strategies: &[
    Strategy { field: "conditions", names: "merge", merge_key: Some("type") },], choices: &[] };

static NODE_V1_OVERHEAD: Struct = Struct { package: "io.k8s.api.node.v1", name: "Overhead", atomic: false, fields: &[
    field("podFixed", Type::Map { values: &Type::Quantity, atomic: false }, Drop, &[1]),
], strategies: &[], choices: &[] };

static NODE_V1_RUNTIMECLASS: Struct = Struct { package: "io.k8s.api.node.v1", name: "RuntimeClass", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    required("handler", Type::String, Fill, &[2]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("overhead", Type::Struct(&NODE_V1_OVERHEAD), Keep, &[3]),
    field("scheduling", Type::Struct(&NODE_V1_SCHEDULING), Keep, &[4]),
], strategies: &[], choices: &[] };

static NODE_V1_SCHEDULING: Struct = Struct { package: "io.k8s.api.node.v1", name: "Scheduling", atomic: false, fields: &[
    field("nodeSelector", Type::Map { values: &Type::String, atomic: true }, Drop, &[1]),
    field("tolerations", Type::List(&Type::Struct(&CORE_V1_TOLERATION), Atomic), Drop, &[2]),
], strategies: &[], choices: &[] };

static POLICY_V1_EVICTION: Struct = Struct { package: "io.k8s.api.policy.v1", name: "Eviction", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("deleteOptions", Type::Struct(&META_V1_DELETEOPTIONS), Keep, &[2]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
], strategies: &[], choices: &[] };

static POLICY_V1_PODDISRUPTIONBUDGET: Struct = Struct { package: "io.k8s.api.policy.v1", name: "PodDisruptionBudget", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("spec", Type::Struct(&POLICY_V1_PODDISRUPTIONBUDGETSPEC), Fill, &[2]),
    field("status", Type::Struct(&POLICY_V1_PODDISRUPTIONBUDGETSTATUS), Fill, &[3]),
], strategies: &[], choices: &[] };

static POLICY_V1_PODDISRUPTIONBUDGETSPEC: Struct = Struct { package: "io.k8s.api.policy.v1", name: "PodDisruptionBudgetSpec", atomic: false, fields: &[
    field("maxUnavailable", Type::IntOrString, Keep, &[3]),
    field("minAvailable", Type::IntOrString, Keep, &[1]),
    field("selector", Type::Struct(&META_V1_LABELSELECTOR), Keep, &[2]),
    field("unhealthyPodEvictionPolicy", Type::String, Keep, &[4]),
], strategies: &[
    Strategy { field: "selector", names: "replace", merge_key: None },], choices: &[
    ("unhealthyPodEvictionPolicy", &["AlwaysAllow", "IfHealthyBudget"]),] };

static POLICY_V1_PODDISRUPTIONBUDGETSTATUS: Struct = Struct { package: "io.k8s.api.policy.v1", name: "PodDisruptionBudgetStatus", atomic: false, fields: &[
    field("conditions", Type::List(&Type::Struct(&META_V1_CONDITION), Keyed(&["type"])), Drop, &[7]),
    required("currentHealthy", Type::Int32, Fill, &[4]),
    required("desiredHealthy", Type::Int32, Fill, &[5]),
    field("disruptedPods", Type::Map { values: &Type::Time, atomic: false }, Drop, &[2]),
    required("disruptionsAllowed", Type::Int32, Fill, &[3]),
    required("expectedPods", Type::Int32, Fill, &[6]),
    field("observedGeneration", Type::Int64, Drop, &[1]),
], strategies: &[
    Strategy { field: "conditions", names: "merge", merge_key: Some("type") },], choices: &[] };

static RBAC_V1_AGGREGATIONRULE: Struct = Struct { package: "io.k8s.api.rbac.v1", name: "AggregationRule", atomic: false, fields: &[
    field("clusterRoleSelectors", Type::List(&Type::Struct(&META_V1_LABELSELECTOR), Atomic), Drop, &[1]),
], strategies: &[], choices: &[] };

static RBAC_V1_CLUSTERROLE: Struct = Struct { package: "io.k8s.api.rbac.v1", name: "ClusterRole", atomic: false, fields: &[
    field("aggregationRule", Type::Struct(&RBAC_V1_AGGREGATIONRULE), Keep, &[3]),
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("rules", Type::List(&Type::Struct(&RBAC_V1_POLICYRULE), Atomic), Fill, &[2]),
], strategies: &[], choices: &[] };

static RBAC_V1_CLUSTERROLEBINDING: Struct = Struct { package: "io.k8s.api.rbac.v1", name: "ClusterRoleBinding", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    required("roleRef", Type::Struct(&RBAC_V1_ROLEREF), Fill, &[3]),
    field("subjects", Type::List(&Type::Struct(&RBAC_V1_SUBJECT), Atomic), Drop, &[2]),
], strategies: &[], choices: &[] };

static RBAC_V1_POLICYRULE: Struct = Struct { package: "io.k8s.api.rbac.v1", name: "PolicyRule", atomic: false, fields: &[
    field("apiGroups", Type::List(&Type::String, Atomic), Drop, &[2]),
    field("nonResourceURLs", Type::List(&Type::String, Atomic), Drop, &[5]),
    field("resourceNames", Type::List(&Type::String, Atomic), Drop, &[4]),
    field("resources", Type::List(&Type::String, Atomic), Drop, &[3]),
    required("verbs", Type::List(&Type::String, Atomic), Fill, &[1]),
], strategies: &[], choices: &[] };

static RBAC_V1_ROLE: Struct = Struct { package: "io.k8s.api.rbac.v1", name: "Role", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("rules", Type::List(&Type::Struct(&RBAC_V1_POLICYRULE), Atomic), Fill, &[2]),
], strategies: &[], choices: &[] };

static RBAC_V1_ROLEBINDING: Struct = Struct { package: "io.k8s.api.rbac.v1", name: "RoleBinding", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    required("roleRef", Type::Struct(&RBAC_V1_ROLEREF), Fill, &[3]),
    field("subjects", Type::List(&Type::Struct(&RBAC_V1_SUBJECT), Atomic), Drop, &[2]),
], strategies: &[], choices: &[] };

static RBAC_V1_ROLEREF: Struct = Struct { package: "io.k8s.api.rbac.v1", name: "RoleRef", atomic: true, fields: &[
    required("apiGroup", Type::String, Fill, &[1]),
    required("kind", Type::String, Fill, &[2]),
    required("name", Type::String, Fill, &[3]),
], strategies: &[], choices: &[] };

static RBAC_V1_SUBJECT: Struct = Struct { package: "io.k8s.api.rbac.v1", name: "Subject", atomic: true, fields: &[
    field("apiGroup", Type::String, Drop, &[2]),
    required("kind", Type::String, Fill, &[1]),
    required("name", Type::String, Fill, &[3]),
    field("namespace", Type::String, Drop, &[4]),
], strategies: &[], choices: &[] };

static RESOURCE_V1_ALLOCATEDDEVICESTATUS: Struct = Struct { package: "io.k8s.api.resource.v1", name: "AllocatedDeviceStatus", atomic: false, fields: &[
    field("conditions", Type::List(&Type::Struct(&META_V1_CONDITION), Keyed(&["type"])), Fill, &[4]),
    field("data", Type::Any, Keep, &[5]),
    required("device", Type::String, Fill, &[3]),
    required("driver", Type::String, Fill, &[1]),
    field("networkData", Type::Struct(&RESOURCE_V1_NETWORKDEVICEDATA), Keep, &[6]),
    required("pool", Type::String, Fill, &[2]),
    field("shareID", Type::String, Keep, &[7]),
], strategies: &[], choices: &[] };

static RESOURCE_V1_ALLOCATIONRESULT: Struct = Struct { package: "io.k8s.api.resource.v1", name: "AllocationResult", atomic: false, fields: &[
    field("allocationTimestamp", Type::Time, Keep, &[5]),
    field("devices", Type::Struct(&RESOURCE_V1_DEVICEALLOCATIONRESULT), Fill, &[1]),
    field("nodeSelector", Type::Struct(&CORE_V1_NODESELECTOR), Keep, &[3]),
], strategies: &[], choices: &[] };

static RESOURCE_V1_CELDEVICESELECTOR: Struct = Struct { package: "io.k8s.api.resource.v1", name: "CELDeviceSelector", atomic: false, fields: &[
    required("expression", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static RESOURCE_V1_CAPACITYREQUESTPOLICY: Struct = Struct { package: "io.k8s.api.resource.v1", name: "CapacityRequestPolicy", atomic: false, fields: &[
    field("default", Type::Quantity, Keep, &[1]),
    field("validRange", Type::Struct(&RESOURCE_V1_CAPACITYREQUESTPOLICYRANGE), Keep, &[4]),
    field("validValues", Type::List(&Type::Quantity, Atomic), Drop, &[3]),
], strategies: &[], choices: &[] };

static RESOURCE_V1_CAPACITYREQUESTPOLICYRANGE: Struct = Struct { package: "io.k8s.api.resource.v1", name: "CapacityRequestPolicyRange", atomic: false, fields: &[
    field("max", Type::Quantity, Keep, &[2]),
    required("min", Type::Quantity, Keep, &[1]),
    field("step", Type::Quantity, Keep, &[3]),
], strategies: &[], choices: &[] };

static RESOURCE_V1_CAPACITYREQUIREMENTS: Struct = Struct { package: "io.k8s.api.resource.v1", name: "CapacityRequirements", atomic: false, fields: &[
    field("requests", Type::Map { values: &Type::Quantity, atomic: false }, Drop, &[1]),
], strategies: &[], choices: &[] };

static RESOURCE_V1_COUNTER: Struct = Struct { package: "io.k8s.api.resource.v1", name: "Counter", atomic: false, fields: &[
    required("value", Type::Quantity, Fill, &[1]),
], strategies: &[], choices: &[] };

static RESOURCE_V1_COUNTERSET: Struct = Struct { package: "io.k8s.api.resource.v1", name: "CounterSet", atomic: false, fields: &[
    required("counters", Type::Map { values: &Type::Struct(&RESOURCE_V1_COUNTER), atomic: false }, Drop, &[2]),
    required("name", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static RESOURCE_V1_DEVICE: Struct = Struct { package: "io.k8s.api.resource.v1", name: "Device", atomic: false, fields: &[
    field("allNodes", Type::Bool, Keep, &[7]),
    field("allowMultipleAllocations", Type::Bool, Keep, &[12]),
    field("attributes", Type::Map { values: &Type::Struct(&RESOURCE_V1_DEVICEATTRIBUTE), atomic: false }, Drop, &[2]),
    field("bindingConditions", Type::List(&Type::String, Atomic), Drop, &[10]),
    field("bindingFailureConditions", Type::List(&Type::String, Atomic), Drop, &[11]),
    field("bindsToNode", Type::Bool, Keep, &[9]),
    field("capacity", Type::Map { values: &Type::Struct(&RESOURCE_V1_DEVICECAPACITY), atomic: false }, Drop, &[3]),
    field("consumesCounters", Type::List(&Type::Struct(&RESOURCE_V1_DEVICECOUNTERCONSUMPTION), Atomic), Drop, &[4]),
    required("name", Type::String, Fill, &[1]),
    field("nodeName", Type::String, Keep, &[5]),
    field("nodeSelector", Type::Struct(&CORE_V1_NODESELECTOR), Keep, &[6]),
    field("taints", Type::List(&Type::Struct(&RESOURCE_V1_DEVICETAINT), Atomic), Drop, &[8]),
], strategies: &[], choices: &[] };

static RESOURCE_V1_DEVICEALLOCATIONCONFIGURATION: Struct = Struct { package: "io.k8s.api.resource.v1", name: "DeviceAllocationConfiguration", atomic: false, fields: &[
    field("opaque", Type::Struct(&RESOURCE_V1_OPAQUEDEVICECONFIGURATION), Keep, &[3, 1]),
    field("requests", Type::List(&Type::String, Atomic), Drop, &[2]),
    required("source", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static RESOURCE_V1_DEVICEALLOCATIONRESULT: Struct = Struct { package: "io.k8s.api.resource.v1", name: "DeviceAllocationResult", atomic: false, fields: &[
    field("config", Type::List(&Type::Struct(&RESOURCE_V1_DEVICEALLOCATIONCONFIGURATION), Atomic), Drop, &[2]),
    field("results", Type::List(&Type::Struct(&RESOURCE_V1_DEVICEREQUESTALLOCATIONRESULT), Atomic), Drop, &[1]),
], strategies: &[], choices: &[] };

static RESOURCE_V1_DEVICEATTRIBUTE: Struct = Struct { package: "io.k8s.api.resource.v1", name: "DeviceAttribute", atomic: false, fields: &[
    field("bool", Type::Bool, Keep, &[3]),
    field("int", Type::Int64, Keep, &[2]),
    field("string", Type::String, Keep, &[4]),
    field("version", Type::String, Keep, &[5]),
], strategies: &[], choices: &[] };

static RESOURCE_V1_DEVICECAPACITY: Struct = Struct { package: "io.k8s.api.resource.v1", name: "DeviceCapacity", atomic: false, fields: &[
    field("requestPolicy", Type::Struct(&RESOURCE_V1_CAPACITYREQUESTPOLICY), Keep, &[2]),
    required("value", Type::Quantity, Fill, &[1]),
], strategies: &[], choices: &[] };

static RESOURCE_V1_DEVICECLAIM: Struct = Struct { package: "io.k8s.api.resource.v1", name: "DeviceClaim", atomic: false, fields: &[
    field("config", Type::List(&Type::Struct(&RESOURCE_V1_DEVICECLAIMCONFIGURATION), Atomic), Drop, &[3]),
    field("constraints", Type::List(&Type::Struct(&RESOURCE_V1_DEVICECONSTRAINT), Atomic), Drop, &[2]),
    field("requests", Type::List(&Type::Struct(&RESOURCE_V1_DEVICEREQUEST), Atomic), Fill, &[1]),
], strategies: &[], choices: &[] };

static RESOURCE_V1_DEVICECLAIMCONFIGURATION: Struct = Struct { package: "io.k8s.api.resource.v1", name: "DeviceClaimConfiguration", atomic: false, fields: &[
    field("opaque", Type::Struct(&RESOURCE_V1_OPAQUEDEVICECONFIGURATION), Keep, &[2, 1]),
    field("requests", Type::List(&Type::String, Atomic), Drop, &[1]),
], strategies: &[], choices: &[] };

static RESOURCE_V1_DEVICECLASS: Struct = Struct { package: "io.k8s.api.resource.v1", name: "DeviceClass", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    required("spec", Type::Struct(&RESOURCE_V1_DEVICECLASSSPEC), Fill, &[2]),
], strategies: &[], choices: &[] };

static RESOURCE_V1_DEVICECLASSCONFIGURATION: Struct = Struct { package: "io.k8s.api.resource.v1", name: "DeviceClassConfiguration", atomic: false, fields: &[
    field("opaque", Type::Struct(&RESOURCE_V1_OPAQUEDEVICECONFIGURATION), Keep, &[1, 1]),
], strategies: &[], choices: &[] };

static RESOURCE_V1_DEVICECLASSSPEC: Struct = Struct { package: "io.k8s.api.resource.v1", name: "DeviceClassSpec", atomic: false, fields: &[
    field("config", Type::List(&Type::Struct(&RESOURCE_V1_DEVICECLASSCONFIGURATION), Atomic), Drop, &[2]),
    field("extendedResourceName", Type::String, Keep, &[4]),
    field("selectors", Type::List(&Type::Struct(&RESOURCE_V1_DEVICESELECTOR), Atomic), Drop, &[1]),
], strategies: &[], choices: &[] };

static RESOURCE_V1_DEVICECONSTRAINT: Struct = Struct { package: "io.k8s.api.resource.v1", name: "DeviceConstraint", atomic: false, fields: &[
    field("distinctAttribute", Type::String, Keep, &[3]),
    field("matchAttribute", Type::String, Keep, &[2]),
    field("requests", Type::List(&Type::String, Atomic), Drop, &[1]),
], strategies: &[], choices: &[] };

static RESOURCE_V1_DEVICECOUNTERCONSUMPTION: Struct = Struct { package: "io.k8s.api.resource.v1", name: "DeviceCounterConsumption", atomic: false, fields: &[
    required("counterSet", Type::String, Fill, &[1]),
    required("counters", Type::Map { values: &Type::Struct(&RESOURCE_V1_COUNTER), atomic: false }, Drop, &[2]),
], strategies: &[], choices: &[] };

static RESOURCE_V1_DEVICEREQUEST: Struct = Struct { package: "io.k8s.api.resource.v1", name: "DeviceRequest", atomic: false, fields: &[
    field("exactly", Type::Struct(&RESOURCE_V1_EXACTDEVICEREQUEST), Keep, &[2]),
    field("firstAvailable", Type::List(&Type::Struct(&RESOURCE_V1_DEVICESUBREQUEST), Atomic), Drop, &[3]),
    required("name", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static RESOURCE_V1_DEVICEREQUESTALLOCATIONRESULT: Struct = Struct { package: "io.k8s.api.resource.v1", name: "DeviceRequestAllocationResult", atomic: false, fields: &[
    field("adminAccess", Type::Bool, Keep, &[5]),
    field("bindingConditions", Type::List(&Type::String, Atomic), Drop, &[7]),
    field("bindingFailureConditions", Type::List(&Type::String, Atomic), Drop, &[8]),
    field("consumedCapacity", Type::Map { values: &Type::Quantity, atomic: false }, Drop, &[10]),
    required("device", Type::String, Fill, &[4]),
    required("driver", Type::String, Fill, &[2]),
    required("pool", Type::String, Fill, &[3]),
    required("request", Type::String, Fill, &[1]),
    field("shareID", Type::String, Keep, &[9]),
    field("tolerations", Type::List(&Type::Struct(&RESOURCE_V1_DEVICETOLERATION), Atomic), Drop, &[6]),
], strategies: &[], choices: &[] };

static RESOURCE_V1_DEVICESELECTOR: Struct = Struct { package: "io.k8s.api.resource.v1", name: "DeviceSelector", atomic: false, fields: &[
    field("cel", Type::Struct(&RESOURCE_V1_CELDEVICESELECTOR), Keep, &[1]),
], strategies: &[], choices: &[] };

static RESOURCE_V1_DEVICESUBREQUEST: Struct = Struct { package: "io.k8s.api.resource.v1", name: "DeviceSubRequest", atomic: false, fields: &[
    field("allocationMode", Type::String, Drop, &[4]),
    field("capacity", Type::Struct(&RESOURCE_V1_CAPACITYREQUIREMENTS), Keep, &[7]),
    field("count", Type::Int64, Drop, &[5]),
    required("deviceClassName", Type::String, Fill, &[2]),
    required("name", Type::String, Fill, &[1]),
    field("selectors", Type::List(&Type::Struct(&RESOURCE_V1_DEVICESELECTOR), Atomic), Drop, &[3]),
    field("tolerations", Type::List(&Type::Struct(&RESOURCE_V1_DEVICETOLERATION), Atomic), Drop, &[6]),
], strategies: &[], choices: &[] };

static RESOURCE_V1_DEVICETAINT: Struct = Struct { package: "io.k8s.api.resource.v1", name: "DeviceTaint", atomic: false, fields: &[
    required("effect", Type::String, Fill, &[3]),
    required("key", Type::String, Fill, &[1]),
    field("timeAdded", Type::Time, Keep, &[4]),
    field("value", Type::String, Drop, &[2]),
], strategies: &[], choices: &[
    ("effect", &["NoExecute", "NoSchedule"]),] };

static RESOURCE_V1_DEVICETOLERATION: Struct = Struct { package: "io.k8s.api.resource.v1", name: "DeviceToleration", atomic: false, fields: &[
    field("effect", Type::String, Drop, &[4]),
    field("key", Type::String, Drop, &[1]),
    Field { default: Some(Literal::String("Equal")), ..field("operator", Type::String, Drop, &[2]) },
    field("tolerationSeconds", Type::Int64, Keep, &[5]),
    field("value", Type::String, Drop, &[3]),
], strategies: &[], choices: &[
    ("effect", &["NoExecute", "NoSchedule"]),
    ("operator", &["Equal", "Exists"]),] };

static RESOURCE_V1_EXACTDEVICEREQUEST: Struct = Struct { package: "io.k8s.api.resource.v1", name: "ExactDeviceRequest", atomic: false, fields: &[
    field("adminAccess", Type::Bool, Keep, &[5]),
    field("allocationMode", Type::String, Drop, &[3]),
    field("capacity", Type::Struct(&RESOURCE_V1_CAPACITYREQUIREMENTS), Keep, &[7]),
    field("count", Type::Int64, Drop, &[4]),
    required("deviceClassName", Type::String, Fill, &[1]),
    field("selectors", Type::List(&Type::Struct(&RESOURCE_V1_DEVICESELECTOR), Atomic), Drop, &[2]),
    field("tolerations", Type::List(&Type::Struct(&RESOURCE_V1_DEVICETOLERATION), Atomic), Drop, &[6]),
], strategies: &[], choices: &[] };

static RESOURCE_V1_NETWORKDEVICEDATA: Struct = Struct { package: "io.k8s.api.resource.v1", name: "NetworkDeviceData", atomic: false, fields: &[
    field("hardwareAddress", Type::String, Drop, &[3]),
    field("interfaceName", Type::String, Drop, &[1]),
    field("ips", Type::List(&Type::String, Atomic), Drop, &[2]),
], strategies: &[], choices: &[] };

static RESOURCE_V1_OPAQUEDEVICECONFIGURATION: Struct = Struct { package: "io.k8s.api.resource.v1", name: "OpaqueDeviceConfiguration", atomic: false, fields: &[
    required("driver", Type::String, Fill, &[1]),
    required("parameters", Type::Any, Fill, &[2]),
], strategies: &[], choices: &[] };

static RESOURCE_V1_RESOURCECLAIM: Struct = Struct { package: "io.k8s.api.resource.v1", name: "ResourceClaim", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    required("spec", Type::Struct(&RESOURCE_V1_RESOURCECLAIMSPEC), Fill, &[2]),
    field("status", Type::Struct(&RESOURCE_V1_RESOURCECLAIMSTATUS), Fill, &[3]),
], strategies: &[], choices: &[] };

static RESOURCE_V1_RESOURCECLAIMCONSUMERREFERENCE: Struct = Struct { package: "io.k8s.api.resource.v1", name: "ResourceClaimConsumerReference", atomic: false, fields: &[
    field("apiGroup", Type::String, Drop, &[1]),
    required("name", Type::String, Fill, &[4]),
    required("resource", Type::String, Fill, &[3]),
    required("uid", Type::String, Fill, &[5]),
], strategies: &[], choices: &[] };

static RESOURCE_V1_RESOURCECLAIMSPEC: Struct = Struct { package: "io.k8s.api.resource.v1", name: "ResourceClaimSpec", atomic: false, fields: &[
    field("devices", Type::Struct(&RESOURCE_V1_DEVICECLAIM), Fill, &[1]),
], strategies: &[], choices: &[] };

static RESOURCE_V1_RESOURCECLAIMSTATUS: Struct = Struct { package: "io.k8s.api.resource.v1", name: "ResourceClaimStatus", atomic: false, fields: &[
    field("allocation", Type::Struct(&RESOURCE_V1_ALLOCATIONRESULT), Keep, &[1]),
    field("devices", Type::List(&Type::Struct(&RESOURCE_V1_ALLOCATEDDEVICESTATUS), Keyed(&["driver","device","pool","shareID"])), Drop, &[4]),
    field("reservedFor", Type::List(&Type::Struct(&RESOURCE_V1_RESOURCECLAIMCONSUMERREFERENCE), Keyed(&["uid"])), Drop, &[2]),
], strategies: &[
    Strategy { field: "reservedFor", names: "merge", merge_key: Some("uid") },], choices: &[] };

static RESOURCE_V1_RESOURCECLAIMTEMPLATE: Struct = Struct { package: "io.k8s.api.resource.v1", name: "ResourceClaimTemplate", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    required("spec", Type::Struct(&RESOURCE_V1_RESOURCECLAIMTEMPLATESPEC), Fill, &[2]),
], strategies: &[], choices: &[] };

static RESOURCE_V1_RESOURCECLAIMTEMPLATESPEC: Struct = Struct { package: "io.k8s.api.resource.v1", name: "ResourceClaimTemplateSpec", atomic: false, fields: &[
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    required("spec", Type::Struct(&RESOURCE_V1_RESOURCECLAIMSPEC), Fill, &[2]),
], strategies: &[], choices: &[] };

static RESOURCE_V1_RESOURCEPOOL: Struct = Struct { package: "io.k8s.api.resource.v1", name: "ResourcePool", atomic: false, fields: &[
    required("generation", Type::Int64, Fill, &[2]),
    required("name", Type::String, Fill, &[1]),
    required("resourceSliceCount", Type::Int64, Fill, &[3]),
], strategies: &[], choices: &[] };

static RESOURCE_V1_RESOURCESLICE: Struct = Struct { package: "io.k8s.api.resource.v1", name: "ResourceSlice", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    required("spec", Type::Struct(&RESOURCE_V1_RESOURCESLICESPEC), Fill, &[2]),
], strategies: &[], choices: &[] };

static RESOURCE_V1_RESOURCESLICESPEC: Struct = Struct { package: "io.k8s.api.resource.v1", name: "ResourceSliceSpec", atomic: false, fields: &[
    field("allNodes", Type::Bool, Keep, &[5]),
    field("devices", Type::List(&Type::Struct(&RESOURCE_V1_DEVICE), Atomic), Fill, &[6]),
    required("driver", Type::String, Fill, &[1]),
    field("nodeName", Type::String, Keep, &[3]),
    field("nodeSelector", Type::Struct(&CORE_V1_NODESELECTOR), Keep, &[4]),
    field("perDeviceNodeSelection", Type::Bool, Keep, &[7]),
    required("pool", Type::Struct(&RESOURCE_V1_RESOURCEPOOL), Fill, &[2]),
    field("sharedCounters", Type::List(&Type::Struct(&RESOURCE_V1_COUNTERSET), Atomic), Drop, &[8]),
], strategies: &[], choices: &[] };

static SCHEDULING_V1_PRIORITYCLASS: Struct = Struct { package: "io.k8s.api.scheduling.v1", name: "PriorityClass", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("description", Type::String, Drop, &[4]),
    field("globalDefault", Type::Bool, Drop, &[3]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("preemptionPolicy", Type::String, Keep, &[5]),
    required("value", Type::Int32, Fill, &[2]),
], strategies: &[], choices: &[
    ("preemptionPolicy", &["Never", "PreemptLowerPriority"]),] };

static STORAGE_V1_CSIDRIVER: Struct = Struct { package: "io.k8s.api.storage.v1", name: "CSIDriver", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    required("spec", Type::Struct(&STORAGE_V1_CSIDRIVERSPEC), Fill, &[2]),
], strategies: &[], choices: &[] };

static STORAGE_V1_CSIDRIVERSPEC: Struct = Struct { package: "io.k8s.api.storage.v1", name: "CSIDriverSpec", atomic: false, fields: &[
    field("attachRequired", Type::Bool, Keep, &[1]),
    field("fsGroupPolicy", Type::String, Keep, &[5]),
    field("nodeAllocatableUpdatePeriodSeconds", Type::Int64, Keep, &[9]),
    field("podInfoOnMount", Type::Bool, Keep, &[2]),
    field("requiresRepublish", Type::Bool, Keep, &[7]),
    field("seLinuxMount", Type::Bool, Keep, &[8]),
    field("storageCapacity", Type::Bool, Keep, &[4]),
    field("tokenRequests", Type::List(&Type::Struct(&STORAGE_V1_TOKENREQUEST), Atomic), Drop, &[6]),
    field("volumeLifecycleModes", Type::List(&Type::String, Set), Drop, &[3]),
], strategies: &[], choices: &[] };

static STORAGE_V1_CSINODE: Struct = Struct { package: "io.k8s.api.storage.v1", name: "CSINode", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    required("spec", Type::Struct(&STORAGE_V1_CSINODESPEC), Fill, &[2]),
], strategies: &[], choices: &[] };

static STORAGE_V1_CSINODEDRIVER: Struct = Struct { package: "io.k8s.api.storage.v1", name: "CSINodeDriver", atomic: false, fields: &[
    field("allocatable", Type::Struct(&STORAGE_V1_VOLUMENODERESOURCES), Keep, &[4]),
    required("name", Type::String, Fill, &[1]),
    required("nodeID", Type::String, Fill, &[2]),
    field("topologyKeys", Type::List(&Type::String, Atomic), Fill, &[3]),
], strategies: &[], choices: &[] };

static STORAGE_V1_CSINODESPEC: Struct = Struct { package: "io.k8s.api.storage.v1", name: "CSINodeSpec", atomic: false, fields: &[
    required("drivers", Type::List(&Type::Struct(&STORAGE_V1_CSINODEDRIVER), Keyed(&["name"])), Fill, &[1]),
], strategies: &[
    Strategy { field: "drivers", names: "merge", merge_key: Some("name") },], choices: &[] };

static STORAGE_V1_CSISTORAGECAPACITY: Struct = Struct { package: "io.k8s.api.storage.v1", name: "CSIStorageCapacity", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("capacity", Type::Quantity, Keep, &[4]),
    field("kind", Type::String, Drop, &[]),
    field("maximumVolumeSize", Type::Quantity, Keep, &[5]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("nodeTopology", Type::Struct(&META_V1_LABELSELECTOR), Keep, &[2]),
    required("storageClassName", Type::String, Fill, &[3]),
], strategies: &[], choices: &[] };

static STORAGE_V1_STORAGECLASS: Struct = Struct { package: "io.k8s.api.storage.v1", name: "StorageClass", atomic: false, fields: &[
    field("allowVolumeExpansion", Type::Bool, Keep, &[6]),
    field("allowedTopologies", Type::List(&Type::Struct(&CORE_V1_TOPOLOGYSELECTORTERM), Atomic), Drop, &[8]),
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("mountOptions", Type::List(&Type::String, Atomic), Drop, &[5]),
    field("parameters", Type::Map { values: &Type::String, atomic: false }, Drop, &[3]),
    required("provisioner", Type::String, Fill, &[2]),
    field("reclaimPolicy", Type::String, Keep, &[4]),
    field("volumeBindingMode", Type::String, Keep, &[7]),
], strategies: &[], choices: &[
    ("reclaimPolicy", &["Delete", "Recycle", "Retain"]),
    ("volumeBindingMode", &["Immediate", "WaitForFirstConsumer"]),] };

static STORAGE_V1_TOKENREQUEST: Struct = Struct { package: "io.k8s.api.storage.v1", name: "TokenRequest", atomic: false, fields: &[
    required("audience", Type::String, Fill, &[1]),
    field("expirationSeconds", Type::Int64, Keep, &[2]),
], strategies: &[], choices: &[] };

static STORAGE_V1_VOLUMEATTACHMENT: Struct = Struct { package: "io.k8s.api.storage.v1", name: "VolumeAttachment", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    required("spec", Type::Struct(&STORAGE_V1_VOLUMEATTACHMENTSPEC), Fill, &[2]),
    field("status", Type::Struct(&STORAGE_V1_VOLUMEATTACHMENTSTATUS), Fill, &[3]),
], strategies: &[], choices: &[] };

static STORAGE_V1_VOLUMEATTACHMENTSOURCE: Struct = Struct { package: "io.k8s.api.storage.v1", name: "VolumeAttachmentSource", atomic: false, fields: &[
    field("inlineVolumeSpec", Type::Struct(&CORE_V1_PERSISTENTVOLUMESPEC), Keep, &[2]),
    field("persistentVolumeName", Type::String, Keep, &[1]),
], strategies: &[], choices: &[] };

static STORAGE_V1_VOLUMEATTACHMENTSPEC: Struct = Struct { package: "io.k8s.api.storage.v1", name: "VolumeAttachmentSpec", atomic: false, fields: &[
    required("attacher", Type::String, Fill, &[1]),
    required("nodeName", Type::String, Fill, &[3]),
    required("source", Type::Struct(&STORAGE_V1_VOLUMEATTACHMENTSOURCE), Fill, &[2]),
], strategies: &[], choices: &[] };

static STORAGE_V1_VOLUMEATTACHMENTSTATUS: Struct = Struct { package: "io.k8s.api.storage.v1", name: "VolumeAttachmentStatus", atomic: false, fields: &[
    field("attachError", Type::Struct(&STORAGE_V1_VOLUMEERROR), Keep, &[3]),
    required("attached", Type::Bool, Fill, &[1]),
    field("attachmentMetadata", Type::Map { values: &Type::String, atomic: false }, Drop, &[2]),
    field("detachError", Type::Struct(&STORAGE_V1_VOLUMEERROR), Keep, &[4]),
], strategies: &[], choices: &[] };

static STORAGE_V1_VOLUMEATTRIBUTESCLASS: Struct = Struct { package: "io.k8s.api.storage.v1", name: "VolumeAttributesClass", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    required("driverName", Type::String, Fill, &[2]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("parameters", Type::Map { values: &Type::String, atomic: false }, Drop, &[3]),
], strategies: &[], choices: &[] };

static STORAGE_V1_VOLUMEERROR: Struct = Struct { package: "io.k8s.api.storage.v1", name: "VolumeError", atomic: false, fields: &[
    field("errorCode", Type::Int32, Keep, &[3]),
    field("message", Type::String, Drop, &[2]),
    field("time", Type::Time, Drop, &[1]),
], strategies: &[], choices: &[] };

static STORAGE_V1_VOLUMENODERESOURCES: Struct = Struct { package: "io.k8s.api.storage.v1", name: "VolumeNodeResources", atomic: false, fields: &[
    field("count", Type::Int32, Keep, &[1]),
], strategies: &[], choices: &[] };

static APIEXTENSIONS_V1_CUSTOMRESOURCECOLUMNDEFINITION: Struct = Struct { package: "io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1", name: "CustomResourceColumnDefinition", atomic: false, fields: &[
    field("description", Type::String, Drop, &[4]),
    field("format", Type::String, Drop, &[3]),
    required("jsonPath", Type::String, Fill, &[6]),
    required("name", Type::String, Fill, &[1]),
    field("priority", Type::Int32, Drop, &[5]),
    required("type", Type::String, Fill, &[2]),
], strategies: &[], choices: &[] };

static APIEXTENSIONS_V1_CUSTOMRESOURCECONVERSION: Struct = Struct { package: "io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1", name: "CustomResourceConversion", atomic: false, fields: &[
    required("strategy", Type::String, Fill, &[1]),
    field("webhook", Type::Struct(&APIEXTENSIONS_V1_WEBHOOKCONVERSION), Keep, &[2]),
], strategies: &[], choices: &[] };

static APIEXTENSIONS_V1_CUSTOMRESOURCEDEFINITION: Struct = Struct { package: "io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1", name: "CustomResourceDefinition", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    required("spec", Type::Struct(&APIEXTENSIONS_V1_CUSTOMRESOURCEDEFINITIONSPEC), Fill, &[2]),
    field("status", Type::Struct(&APIEXTENSIONS_V1_CUSTOMRESOURCEDEFINITIONSTATUS), Fill, &[3]),
], strategies: &[], choices: &[] };

static APIEXTENSIONS_V1_CUSTOMRESOURCEDEFINITIONCONDITION: Struct = Struct { package: "io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1", name: "CustomResourceDefinitionCondition", atomic: false, fields: &[
    field("lastTransitionTime", Type::Time, Drop, &[3]),
    field("message", Type::String, Drop, &[5]),
    field("reason", Type::String, Drop, &[4]),
    required("status", Type::String, Fill, &[2]),
    required("type", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static APIEXTENSIONS_V1_CUSTOMRESOURCEDEFINITIONNAMES: Struct = Struct { package: "io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1", name: "CustomResourceDefinitionNames", atomic: false, fields: &[
    field("categories", Type::List(&Type::String, Atomic), Drop, &[6]),
    required("kind", Type::String, Fill, &[4]),
    field("listKind", Type::String, Drop, &[5]),
    required("plural", Type::String, Fill, &[1]),
    field("shortNames", Type::List(&Type::String, Atomic), Drop, &[3]),
    field("singular", Type::String, Drop, &[2]),
], strategies: &[], choices: &[] };

static APIEXTENSIONS_V1_CUSTOMRESOURCEDEFINITIONSPEC: Struct = Struct { package: "io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1", name: "CustomResourceDefinitionSpec", atomic: false, fields: &[
    field("conversion", Type::Struct(&APIEXTENSIONS_V1_CUSTOMRESOURCECONVERSION), Keep, &[9]),
    required("group", Type::String, Fill, &[1]),
    required("names", Type::Struct(&APIEXTENSIONS_V1_CUSTOMRESOURCEDEFINITIONNAMES), Fill, &[3]),
    field("preserveUnknownFields", Type::Bool, Drop, &[10]),
    required("scope", Type::String, Fill, &[4]),
    required("versions", Type::List(&Type::Struct(&APIEXTENSIONS_V1_CUSTOMRESOURCEDEFINITIONVERSION), Atomic), Fill, &[7]),
], strategies: &[], choices: &[] };

static APIEXTENSIONS_V1_CUSTOMRESOURCEDEFINITIONSTATUS: Struct = Struct { package: "io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1", name: "CustomResourceDefinitionStatus", atomic: false, fields: &[
    field("acceptedNames", Type::Struct(&APIEXTENSIONS_V1_CUSTOMRESOURCEDEFINITIONNAMES), Fill, &[2]),
    field("conditions", Type::List(&Type::Struct(&APIEXTENSIONS_V1_CUSTOMRESOURCEDEFINITIONCONDITION), Keyed(&["type"])), Fill, &[1]),
    field("storedVersions", Type::List(&Type::String, Atomic), Fill, &[3]),
], strategies: &[], choices: &[] };

static APIEXTENSIONS_V1_CUSTOMRESOURCEDEFINITIONVERSION: Struct = Struct { package: "io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1", name: "CustomResourceDefinitionVersion", atomic: false, fields: &[
    field("additionalPrinterColumns", Type::List(&Type::Struct(&APIEXTENSIONS_V1_CUSTOMRESOURCECOLUMNDEFINITION), Atomic), Drop, &[6]),
    field("deprecated", Type::Bool, Drop, &[7]),
    field("deprecationWarning", Type::String, Keep, &[8]),
    required("name", Type::String, Fill, &[1]),
    field("schema", Type::Struct(&APIEXTENSIONS_V1_CUSTOMRESOURCEVALIDATION), Keep, &[4]),
    field("selectableFields", Type::List(&Type::Struct(&APIEXTENSIONS_V1_SELECTABLEFIELD), Atomic), Drop, &[9]),
    required("served", Type::Bool, Fill, &[2]),
    required("storage", Type::Bool, Fill, &[3]),
    field("subresources", Type::Struct(&APIEXTENSIONS_V1_CUSTOMRESOURCESUBRESOURCES), Keep, &[5]),
], strategies: &[], choices: &[] };

static APIEXTENSIONS_V1_CUSTOMRESOURCESUBRESOURCESCALE: Struct = Struct { package: "io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1", name: "CustomResourceSubresourceScale", atomic: false, fields: &[
    field("labelSelectorPath", Type::String, Keep, &[3]),
    required("specReplicasPath", Type::String, Fill, &[1]),
    required("statusReplicasPath", Type::String, Fill, &[2]),
], strategies: &[], choices: &[] };

static APIEXTENSIONS_V1_CUSTOMRESOURCESUBRESOURCESTATUS: Struct = Struct { package: "io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1", name: "CustomResourceSubresourceStatus", atomic: false, fields: &[
], strategies: &[], choices: &[] };

static APIEXTENSIONS_V1_CUSTOMRESOURCESUBRESOURCES: Struct = Struct { package: "io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1", name: "CustomResourceSubresources", atomic: false, fields: &[
    field("scale", Type::Struct(&APIEXTENSIONS_V1_CUSTOMRESOURCESUBRESOURCESCALE), Keep, &[2]),
    field("status", Type::Struct(&APIEXTENSIONS_V1_CUSTOMRESOURCESUBRESOURCESTATUS), Keep, &[1]),
], strategies: &[], choices: &[] };

static APIEXTENSIONS_V1_CUSTOMRESOURCEVALIDATION: Struct = Struct { package: "io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1", name: "CustomResourceValidation", atomic: false, fields: &[
    field("openAPIV3Schema", Type::Struct(&APIEXTENSIONS_V1_JSONSCHEMAPROPS), Keep, &[1]),
], strategies: &[], choices: &[] };

static APIEXTENSIONS_V1_EXTERNALDOCUMENTATION: Struct = Struct { package: "io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1", name: "ExternalDocumentation", atomic: false, fields: &[
    field("description", Type::String, Drop, &[1]),
    field("url", Type::String, Drop, &[2]),
], strategies: &[], choices: &[] };

static APIEXTENSIONS_V1_JSONSCHEMAPROPS: Struct = Struct { package: "io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1", name: "JSONSchemaProps", atomic: false, fields: &[
    field("$ref", Type::String, Keep, &[3]),
    field("$schema", Type::String, Drop, &[2]),
    field("additionalItems", Type::StructOrBool(&APIEXTENSIONS_V1_JSONSCHEMAPROPS), Keep, &[33]),
    field("additionalProperties", Type::StructOrBool(&APIEXTENSIONS_V1_JSONSCHEMAPROPS), Keep, &[30]),
    field("allOf", Type::List(&Type::Struct(&APIEXTENSIONS_V1_JSONSCHEMAPROPS), Atomic), Drop, &[25]),
    field("anyOf", Type::List(&Type::Struct(&APIEXTENSIONS_V1_JSONSCHEMAPROPS), Atomic), Drop, &[27]),
    field("default", Type::Any, Keep, &[8]),
    field("definitions", Type::Map { values: &Type::Struct(&APIEXTENSIONS_V1_JSONSCHEMAPROPS), atomic: false }, Drop, &[34]),
    field("dependencies", Type::Map { values: &Type::StructOrList(&APIEXTENSIONS_V1_JSONSCHEMAPROPS), atomic: false }, Drop, &[32]),
    field("description", Type::String, Drop, &[4]),
    field("enum", Type::List(&Type::Any, Atomic), Drop, &[20]),
    field("example", Type::Any, Keep, &[36]),
    field("exclusiveMaximum", Type::Bool, Drop, &[10]),
    field("exclusiveMinimum", Type::Bool, Drop, &[12]),
    field("externalDocs", Type::Struct(&APIEXTENSIONS_V1_EXTERNALDOCUMENTATION), Keep, &[35]),
    field("format", Type::String, Drop, &[6]),
    field("id", Type::String, Drop, &[1]),
    field("items", Type::StructOrList(&APIEXTENSIONS_V1_JSONSCHEMAPROPS), Keep, &[24]),
    field("maxItems", Type::Int64, Keep, &[16]),
    field("maxLength", Type::Int64, Keep, &[13]),
    field("maxProperties", Type::Int64, Keep, &[21]),
    field("maximum", Type::Float, Keep, &[9]),
    field("minItems", Type::Int64, Keep, &[17]),
    field("minLength", Type::Int64, Keep, &[14]),
    field("minProperties", Type::Int64, Keep, &[22]),
    field("minimum", Type::Float, Keep, &[11]),
    field("multipleOf", Type::Float, Keep, &[19]),
    field("not", Type::Struct(&APIEXTENSIONS_V1_JSONSCHEMAPROPS), Keep, &[28]),
    field("nullable", Type::Bool, Drop, &[37]),
    field("oneOf", Type::List(&Type::Struct(&APIEXTENSIONS_V1_JSONSCHEMAPROPS), Atomic), Drop, &[26]),
    field("pattern", Type::String, Drop, &[15]),
    field("patternProperties", Type::Map { values: &Type::Struct(&APIEXTENSIONS_V1_JSONSCHEMAPROPS), atomic: false }, Drop, &[31]),
    field("properties", Type::Map { values: &Type::Struct(&APIEXTENSIONS_V1_JSONSCHEMAPROPS), atomic: false }, Drop, &[29]),
    field("required", Type::List(&Type::String, Atomic), Drop, &[23]),
    field("title", Type::String, Drop, &[7]),
    field("type", Type::String, Drop, &[5]),
    field("uniqueItems", Type::Bool, Drop, &[18]),
    field("x-kubernetes-embedded-resource", Type::Bool, Drop, &[39]),
    field("x-kubernetes-int-or-string", Type::Bool, Drop, &[40]),
    field("x-kubernetes-list-map-keys", Type::List(&Type::String, Atomic), Drop, &[41]),
    field("x-kubernetes-list-type", Type::String, Keep, &[42]),
    field("x-kubernetes-map-type", Type::String, Keep, &[43]),
    field("x-kubernetes-preserve-unknown-fields", Type::Bool, Keep, &[38]),
    field("x-kubernetes-validations", Type::List(&Type::Struct(&APIEXTENSIONS_V1_VALIDATIONRULE), Keyed(&["rule"])), Drop, &[44]),
], strategies: &[
    Strategy { field: "x-kubernetes-validations", names: "merge", merge_key: Some("rule") },], choices: &[] };

static APIEXTENSIONS_V1_SELECTABLEFIELD: Struct = Struct { package: "io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1", name: "SelectableField", atomic: false, fields: &[
    required("jsonPath", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static APIEXTENSIONS_V1_SERVICEREFERENCE: Struct = Struct { package: "io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1", name: "ServiceReference", atomic: false, fields: &[
    required("name", Type::String, Fill, &[2]),
    required("namespace", Type::String, Fill, &[1]),
    field("path", Type::String, Keep, &[3]),
    field("port", Type::Int32, Keep, &[4]),
], strategies: &[], choices: &[] };

static APIEXTENSIONS_V1_VALIDATIONRULE: Struct = Struct { package: "io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1", name: "ValidationRule", atomic: false, fields: &[
    field("fieldPath", Type::String, Drop, &[5]),
    field("message", Type::String, Drop, &[2]),
    field("messageExpression", Type::String, Drop, &[3]),
    field("optionalOldSelf", Type::Bool, Keep, &[6]),
    field("reason", Type::String, Keep, &[4]),
    required("rule", Type::String, Fill, &[1]),
], strategies: &[], choices: &[
    ("reason", &["FieldValueDuplicate", "FieldValueForbidden", "FieldValueInvalid", "FieldValueRequired"]),] };

static APIEXTENSIONS_V1_WEBHOOKCLIENTCONFIG: Struct = Struct { package: "io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1", name: "WebhookClientConfig", atomic: false, fields: &[
    field("caBundle", Type::Bytes, Drop, &[2]),
    field("service", Type::Struct(&APIEXTENSIONS_V1_SERVICEREFERENCE), Keep, &[1]),
    field("url", Type::String, Keep, &[3]),
], strategies: &[], choices: &[] };

static APIEXTENSIONS_V1_WEBHOOKCONVERSION: Struct = Struct { package: "io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1", name: "WebhookConversion", atomic: false, fields: &[
    field("clientConfig", Type::Struct(&APIEXTENSIONS_V1_WEBHOOKCLIENTCONFIG), Keep, &[2]),
    required("conversionReviewVersions", Type::List(&Type::String, Atomic), Fill, &[3]),
], strategies: &[], choices: &[] };

static META_V1_CONDITION: Struct = Struct { package: "io.k8s.apimachinery.pkg.apis.meta.v1", name: "Condition", atomic: false, fields: &[
    required("lastTransitionTime", Type::Time, Fill, &[4]),
    required("message", Type::String, Fill, &[6]),
    field("observedGeneration", Type::Int64, Drop, &[3]),
    required("reason", Type::String, Fill, &[5]),
    required("status", Type::String, Fill, &[2]),
    required("type", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static META_V1_DELETEOPTIONS: Struct = Struct { package: "io.k8s.apimachinery.pkg.apis.meta.v1", name: "DeleteOptions", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("dryRun", Type::List(&Type::String, Atomic), Drop, &[5]),
    field("gracePeriodSeconds", Type::Int64, Keep, &[1]),
    field("ignoreStoreReadErrorWithClusterBreakingPotential", Type::Bool, Keep, &[6]),
    field("kind", Type::String, Drop, &[]),
    field("orphanDependents", Type::Bool, Keep, &[3]),
    field("preconditions", Type::Struct(&META_V1_PRECONDITIONS), Keep, &[2]),
    field("propagationPolicy", Type::String, Keep, &[4]),
], strategies: &[], choices: &[] };

static META_V1_FIELDSELECTORREQUIREMENT: Struct = Struct { package: "io.k8s.apimachinery.pkg.apis.meta.v1", name: "FieldSelectorRequirement", atomic: false, fields: &[
    required("key", Type::String, Fill, &[1]),
    required("operator", Type::String, Fill, &[2]),
    field("values", Type::List(&Type::String, Atomic), Drop, &[3]),
], strategies: &[], choices: &[] };

static META_V1_LABELSELECTOR: Struct = Struct { package: "io.k8s.apimachinery.pkg.apis.meta.v1", name: "LabelSelector", atomic: true, fields: &[
    field("matchExpressions", Type::List(&Type::Struct(&META_V1_LABELSELECTORREQUIREMENT), Atomic), Drop, &[2]),
    field("matchLabels", Type::Map { values: &Type::String, atomic: false }, Drop, &[1]),
], strategies: &[], choices: &[] };

static META_V1_LABELSELECTORREQUIREMENT: Struct = Struct { package: "io.k8s.apimachinery.pkg.apis.meta.v1", name: "LabelSelectorRequirement", atomic: false, fields: &[
    required("key", Type::String, Fill, &[1]),
    required("operator", Type::String, Fill, &[2]),
    field("values", Type::List(&Type::String, Atomic), Drop, &[3]),
], strategies: &[], choices: &[] };

static META_V1_LISTMETA: Struct = Struct { package: "io.k8s.apimachinery.pkg.apis.meta.v1", name: "ListMeta", atomic: false, fields: &[
    field("continue", Type::String, Drop, &[3]),
    field("remainingItemCount", Type::Int64, Keep, &[4]),
    field("resourceVersion", Type::String, Drop, &[2]),
    field("selfLink", Type::String, Drop, &[1]),
], strategies: &[], choices: &[] };

static META_V1_MANAGEDFIELDSENTRY: Struct = Struct { package: "io.k8s.apimachinery.pkg.apis.meta.v1", name: "ManagedFieldsEntry", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[3]),
    field("fieldsType", Type::String, Drop, &[6]),
    field("fieldsV1", Type::Any, Keep, &[7]),
    field("manager", Type::String, Drop, &[1]),
    field("operation", Type::String, Drop, &[2]),
    field("subresource", Type::String, Drop, &[8]),
    field("time", Type::Time, Keep, &[4]),
], strategies: &[], choices: &[] };

static META_V1_OBJECTMETA: Struct = Struct { package: "io.k8s.apimachinery.pkg.apis.meta.v1", name: "ObjectMeta", atomic: false, fields: &[
    field("annotations", Type::Map { values: &Type::String, atomic: false }, Drop, &[12]),
    field("creationTimestamp", Type::Time, Drop, &[8]),
    field("deletionGracePeriodSeconds", Type::Int64, Keep, &[10]),
    field("deletionTimestamp", Type::Time, Keep, &[9]),
    field("finalizers", Type::List(&Type::String, Set), Drop, &[14]),
    field("generateName", Type::String, Drop, &[2]),
    field("generation", Type::Int64, Drop, &[7]),
    field("labels", Type::Map { values: &Type::String, atomic: false }, Drop, &[11]),
    field("managedFields", Type::List(&Type::Struct(&META_V1_MANAGEDFIELDSENTRY), Atomic), Drop, &[17]),
    field("name", Type::String, Drop, &[1]),
    field("namespace", Type::String, Drop, &[3]),
    field("ownerReferences", Type::List(&Type::Struct(&META_V1_OWNERREFERENCE), Keyed(&["uid"])), Drop, &[13]),
    field("resourceVersion", Type::String, Drop, &[6]),
    field("selfLink", Type::String, Drop, &[4]),
    field("uid", Type::String, Drop, &[5]),
], strategies: &[
    Strategy { field: "finalizers", names: "merge", merge_key: None },
    Strategy { field: "ownerReferences", names: "merge", merge_key: Some("uid") },], choices: &[] };

static META_V1_OWNERREFERENCE: Struct = Struct { package: "io.k8s.apimachinery.pkg.apis.meta.v1", name: "OwnerReference", atomic: true, fields: &[
    required("apiVersion", Type::String, Fill, &[5]),
    field("blockOwnerDeletion", Type::Bool, Keep, &[7]),
    field("controller", Type::Bool, Keep, &[6]),
    required("kind", Type::String, Fill, &[1]),
    required("name", Type::String, Fill, &[3]),
    required("uid", Type::String, Fill, &[4]),
], strategies: &[], choices: &[] };

static META_V1_PRECONDITIONS: Struct = Struct { package: "io.k8s.apimachinery.pkg.apis.meta.v1", name: "Preconditions", atomic: false, fields: &[
    field("resourceVersion", Type::String, Keep, &[2]),
    field("uid", Type::String, Keep, &[1]),
], strategies: &[], choices: &[] };

static META_V1_STATUS: Struct = Struct { package: "io.k8s.apimachinery.pkg.apis.meta.v1", name: "Status", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("code", Type::Int32, Drop, &[6]),
    field("details", Type::Struct(&META_V1_STATUSDETAILS), Keep, &[5]),
    field("kind", Type::String, Drop, &[]),
    field("message", Type::String, Drop, &[3]),
    field("metadata", Type::Struct(&META_V1_LISTMETA), Fill, &[1]),
    field("reason", Type::String, Drop, &[4]),
    field("status", Type::String, Drop, &[2]),
], strategies: &[], choices: &[] };

static META_V1_STATUSCAUSE: Struct = Struct { package: "io.k8s.apimachinery.pkg.apis.meta.v1", name: "StatusCause", atomic: false, fields: &[
    field("field", Type::String, Drop, &[3]),
    field("message", Type::String, Drop, &[2]),
    field("reason", Type::String, Drop, &[1]),
], strategies: &[], choices: &[] };

static META_V1_STATUSDETAILS: Struct = Struct { package: "io.k8s.apimachinery.pkg.apis.meta.v1", name: "StatusDetails", atomic: false, fields: &[
    field("causes", Type::List(&Type::Struct(&META_V1_STATUSCAUSE), Atomic), Drop, &[4]),
    field("group", Type::String, Drop, &[2]),
    field("kind", Type::String, Drop, &[3]),
    field("name", Type::String, Drop, &[1]),
    field("retryAfterSeconds", Type::Int32, Drop, &[5]),
    field("uid", Type::String, Drop, &[6]),
], strategies: &[], choices: &[] };

static APIREGISTRATION_V1_APISERVICE: Struct = Struct { package: "io.k8s.kube-aggregator.pkg.apis.apiregistration.v1", name: "APIService", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop, &[]),
    field("kind", Type::String, Drop, &[]),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill, &[1]),
    field("spec", Type::Struct(&APIREGISTRATION_V1_APISERVICESPEC), Fill, &[2]),
    field("status", Type::Struct(&APIREGISTRATION_V1_APISERVICESTATUS), Fill, &[3]),
], strategies: &[], choices: &[] };

static APIREGISTRATION_V1_APISERVICECONDITION: Struct = Struct { package: "io.k8s.kube-aggregator.pkg.apis.apiregistration.v1", name: "APIServiceCondition", atomic: false, fields: &[
    field("lastTransitionTime", Type::Time, Drop, &[3]),
    field("message", Type::String, Drop, &[5]),
    field("reason", Type::String, Drop, &[4]),
    required("status", Type::String, Fill, &[2]),
    required("type", Type::String, Fill, &[1]),
], strategies: &[], choices: &[] };

static APIREGISTRATION_V1_APISERVICESPEC: Struct = Struct { package: "io.k8s.kube-aggregator.pkg.apis.apiregistration.v1", name: "APIServiceSpec", atomic: false, fields: &[
    field("caBundle", Type::Bytes, Drop, &[5]),
    field("group", Type::String, Drop, &[2]),
    required("groupPriorityMinimum", Type::Int32, Fill, &[7]),
    field("insecureSkipTLSVerify", Type::Bool, Drop, &[4]),
    field("service", Type::Struct(&APIREGISTRATION_V1_SERVICEREFERENCE), Keep, &[1]),
    field("version", Type::String, Drop, &[3]),
    required("versionPriority", Type::Int32, Fill, &[8]),
], strategies: &[], choices: &[] };

static APIREGISTRATION_V1_APISERVICESTATUS: Struct = Struct { package: "io.k8s.kube-aggregator.pkg.apis.apiregistration.v1", name: "APIServiceStatus", atomic: false, fields: &[
    field("conditions", Type::List(&Type::Struct(&APIREGISTRATION_V1_APISERVICECONDITION), Keyed(&["type"])), Drop, &[1]),
], strategies: &[
    Strategy { field: "conditions", names: "merge", merge_key: Some("type") },], choices: &[] };

static APIREGISTRATION_V1_SERVICEREFERENCE: Struct = Struct { package: "io.k8s.kube-aggregator.pkg.apis.apiregistration.v1", name: "ServiceReference", atomic: false, fields: &[
    field("name", Type::String, Drop, &[2]),
    field("namespace", Type::String, Drop, &[1]),
    field("port", Type::Int32, Keep, &[3]),
], strategies: &[], choices: &[] };
