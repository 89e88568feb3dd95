// Generated from a Kubernetes API server by `cargo xtask schema`. Do not edit.

use super::Empty::{Drop, Fill, Keep};
use super::ListKind::{Atomic, Keyed, Set};
use super::{Field, Literal, Resource, Struct, Type, field};

pub const KUBERNETES_VERSION: &str = "1.34";

/// Sorted by kind, group and version.
pub static RESOURCES: &[Resource] = &[
    Resource { group: "apiregistration.k8s.io", version: "v1", kind: "APIService", plural: "apiservices", namespaced: false, has_status: true, has_scale: false, root: &APIREGISTRATION_V1_APISERVICE },
    Resource { group: "", version: "v1", kind: "Binding", plural: "bindings", namespaced: true, has_status: false, has_scale: false, root: &CORE_V1_BINDING },
    Resource { group: "storage.k8s.io", version: "v1", kind: "CSIDriver", plural: "csidrivers", namespaced: false, has_status: false, has_scale: false, root: &STORAGE_V1_CSIDRIVER },
    Resource { group: "storage.k8s.io", version: "v1", kind: "CSINode", plural: "csinodes", namespaced: false, has_status: false, has_scale: false, root: &STORAGE_V1_CSINODE },
    Resource { group: "storage.k8s.io", version: "v1", kind: "CSIStorageCapacity", plural: "csistoragecapacities", namespaced: true, has_status: false, has_scale: false, root: &STORAGE_V1_CSISTORAGECAPACITY },
    Resource { group: "certificates.k8s.io", version: "v1", kind: "CertificateSigningRequest", plural: "certificatesigningrequests", namespaced: false, has_status: true, has_scale: false, root: &CERTIFICATES_V1_CERTIFICATESIGNINGREQUEST },
    Resource { group: "rbac.authorization.k8s.io", version: "v1", kind: "ClusterRole", plural: "clusterroles", namespaced: false, has_status: false, has_scale: false, root: &RBAC_V1_CLUSTERROLE },
    Resource { group: "rbac.authorization.k8s.io", version: "v1", kind: "ClusterRoleBinding", plural: "clusterrolebindings", namespaced: false, has_status: false, has_scale: false, root: &RBAC_V1_CLUSTERROLEBINDING },
    Resource { group: "", version: "v1", kind: "ComponentStatus", plural: "componentstatuses", namespaced: false, has_status: false, has_scale: false, root: &CORE_V1_COMPONENTSTATUS },
    Resource { group: "", version: "v1", kind: "ConfigMap", plural: "configmaps", namespaced: true, has_status: false, has_scale: false, root: &CORE_V1_CONFIGMAP },
    Resource { group: "apps", version: "v1", kind: "ControllerRevision", plural: "controllerrevisions", namespaced: true, has_status: false, has_scale: false, root: &APPS_V1_CONTROLLERREVISION },
    Resource { group: "batch", version: "v1", kind: "CronJob", plural: "cronjobs", namespaced: true, has_status: true, has_scale: false, root: &BATCH_V1_CRONJOB },
    Resource { group: "apiextensions.k8s.io", version: "v1", kind: "CustomResourceDefinition", plural: "customresourcedefinitions", namespaced: false, has_status: true, has_scale: false, root: &APIEXTENSIONS_V1_CUSTOMRESOURCEDEFINITION },
    Resource { group: "apps", version: "v1", kind: "DaemonSet", plural: "daemonsets", namespaced: true, has_status: true, has_scale: false, root: &APPS_V1_DAEMONSET },
    Resource { group: "apps", version: "v1", kind: "Deployment", plural: "deployments", namespaced: true, has_status: true, has_scale: true, root: &APPS_V1_DEPLOYMENT },
    Resource { group: "resource.k8s.io", version: "v1", kind: "DeviceClass", plural: "deviceclasses", namespaced: false, has_status: false, has_scale: false, root: &RESOURCE_V1_DEVICECLASS },
    Resource { group: "discovery.k8s.io", version: "v1", kind: "EndpointSlice", plural: "endpointslices", namespaced: true, has_status: false, has_scale: false, root: &DISCOVERY_V1_ENDPOINTSLICE },
    Resource { group: "", version: "v1", kind: "Endpoints", plural: "endpoints", namespaced: true, has_status: false, has_scale: false, root: &CORE_V1_ENDPOINTS },
    Resource { group: "", version: "v1", kind: "Event", plural: "events", namespaced: true, has_status: false, has_scale: false, root: &CORE_V1_EVENT },
    Resource { group: "events.k8s.io", version: "v1", kind: "Event", plural: "events", namespaced: true, has_status: false, has_scale: false, root: &EVENTS_V1_EVENT },
    Resource { group: "flowcontrol.apiserver.k8s.io", version: "v1", kind: "FlowSchema", plural: "flowschemas", namespaced: false, has_status: true, has_scale: false, root: &FLOWCONTROL_V1_FLOWSCHEMA },
    Resource { group: "autoscaling", version: "v1", kind: "HorizontalPodAutoscaler", plural: "horizontalpodautoscalers", namespaced: true, has_status: true, has_scale: false, root: &AUTOSCALING_V1_HORIZONTALPODAUTOSCALER },
    Resource { group: "autoscaling", version: "v2", kind: "HorizontalPodAutoscaler", plural: "horizontalpodautoscalers", namespaced: true, has_status: true, has_scale: false, root: &AUTOSCALING_V2_HORIZONTALPODAUTOSCALER },
    Resource { group: "networking.k8s.io", version: "v1", kind: "IPAddress", plural: "ipaddresses", namespaced: false, has_status: false, has_scale: false, root: &NETWORKING_V1_IPADDRESS },
    Resource { group: "networking.k8s.io", version: "v1", kind: "Ingress", plural: "ingresses", namespaced: true, has_status: true, has_scale: false, root: &NETWORKING_V1_INGRESS },
    Resource { group: "networking.k8s.io", version: "v1", kind: "IngressClass", plural: "ingressclasses", namespaced: false, has_status: false, has_scale: false, root: &NETWORKING_V1_INGRESSCLASS },
    Resource { group: "batch", version: "v1", kind: "Job", plural: "jobs", namespaced: true, has_status: true, has_scale: false, root: &BATCH_V1_JOB },
    Resource { group: "coordination.k8s.io", version: "v1", kind: "Lease", plural: "leases", namespaced: true, has_status: false, has_scale: false, root: &COORDINATION_V1_LEASE },
    Resource { group: "", version: "v1", kind: "LimitRange", plural: "limitranges", namespaced: true, has_status: false, has_scale: false, root: &CORE_V1_LIMITRANGE },
    Resource { group: "authorization.k8s.io", version: "v1", kind: "LocalSubjectAccessReview", plural: "localsubjectaccessreviews", namespaced: true, has_status: false, has_scale: false, root: &AUTHORIZATION_V1_LOCALSUBJECTACCESSREVIEW },
    Resource { group: "admissionregistration.k8s.io", version: "v1", kind: "MutatingWebhookConfiguration", plural: "mutatingwebhookconfigurations", namespaced: false, has_status: false, has_scale: false, root: &ADMISSIONREGISTRATION_V1_MUTATINGWEBHOOKCONFIGURATION },
    Resource { group: "", version: "v1", kind: "Namespace", plural: "namespaces", namespaced: false, has_status: true, has_scale: false, root: &CORE_V1_NAMESPACE },
    Resource { group: "networking.k8s.io", version: "v1", kind: "NetworkPolicy", plural: "networkpolicies", namespaced: true, has_status: false, has_scale: false, root: &NETWORKING_V1_NETWORKPOLICY },
    Resource { group: "", version: "v1", kind: "Node", plural: "nodes", namespaced: false, has_status: true, has_scale: false, root: &CORE_V1_NODE },
    Resource { group: "", version: "v1", kind: "PersistentVolume", plural: "persistentvolumes", namespaced: false, has_status: true, has_scale: false, root: &CORE_V1_PERSISTENTVOLUME },
    Resource { group: "", version: "v1", kind: "PersistentVolumeClaim", plural: "persistentvolumeclaims", namespaced: true, has_status: true, has_scale: false, root: &CORE_V1_PERSISTENTVOLUMECLAIM },
    Resource { group: "", version: "v1", kind: "Pod", plural: "pods", namespaced: true, has_status: true, has_scale: false, root: &CORE_V1_POD },
    Resource { group: "policy", version: "v1", kind: "PodDisruptionBudget", plural: "poddisruptionbudgets", namespaced: true, has_status: true, has_scale: false, root: &POLICY_V1_PODDISRUPTIONBUDGET },
    Resource { group: "", version: "v1", kind: "PodTemplate", plural: "podtemplates", namespaced: true, has_status: false, has_scale: false, root: &CORE_V1_PODTEMPLATE },
    Resource { group: "scheduling.k8s.io", version: "v1", kind: "PriorityClass", plural: "priorityclasses", namespaced: false, has_status: false, has_scale: false, root: &SCHEDULING_V1_PRIORITYCLASS },
    Resource { group: "flowcontrol.apiserver.k8s.io", version: "v1", kind: "PriorityLevelConfiguration", plural: "prioritylevelconfigurations", namespaced: false, has_status: true, has_scale: false, root: &FLOWCONTROL_V1_PRIORITYLEVELCONFIGURATION },
    Resource { group: "apps", version: "v1", kind: "ReplicaSet", plural: "replicasets", namespaced: true, has_status: true, has_scale: true, root: &APPS_V1_REPLICASET },
    Resource { group: "", version: "v1", kind: "ReplicationController", plural: "replicationcontrollers", namespaced: true, has_status: true, has_scale: true, root: &CORE_V1_REPLICATIONCONTROLLER },
    Resource { group: "resource.k8s.io", version: "v1", kind: "ResourceClaim", plural: "resourceclaims", namespaced: true, has_status: true, has_scale: false, root: &RESOURCE_V1_RESOURCECLAIM },
    Resource { group: "resource.k8s.io", version: "v1", kind: "ResourceClaimTemplate", plural: "resourceclaimtemplates", namespaced: true, has_status: false, has_scale: false, root: &RESOURCE_V1_RESOURCECLAIMTEMPLATE },
    Resource { group: "", version: "v1", kind: "ResourceQuota", plural: "resourcequotas", namespaced: true, has_status: true, has_scale: false, root: &CORE_V1_RESOURCEQUOTA },
    Resource { group: "resource.k8s.io", version: "v1", kind: "ResourceSlice", plural: "resourceslices", namespaced: false, has_status: false, has_scale: false, root: &RESOURCE_V1_RESOURCESLICE },
    Resource { group: "rbac.authorization.k8s.io", version: "v1", kind: "Role", plural: "roles", namespaced: true, has_status: false, has_scale: false, root: &RBAC_V1_ROLE },
    Resource { group: "rbac.authorization.k8s.io", version: "v1", kind: "RoleBinding", plural: "rolebindings", namespaced: true, has_status: false, has_scale: false, root: &RBAC_V1_ROLEBINDING },
    Resource { group: "node.k8s.io", version: "v1", kind: "RuntimeClass", plural: "runtimeclasses", namespaced: false, has_status: false, has_scale: false, root: &NODE_V1_RUNTIMECLASS },
    Resource { group: "", version: "v1", kind: "Secret", plural: "secrets", namespaced: true, has_status: false, has_scale: false, root: &CORE_V1_SECRET },
    Resource { group: "authorization.k8s.io", version: "v1", kind: "SelfSubjectAccessReview", plural: "selfsubjectaccessreviews", namespaced: false, has_status: false, has_scale: false, root: &AUTHORIZATION_V1_SELFSUBJECTACCESSREVIEW },
    Resource { group: "authentication.k8s.io", version: "v1", kind: "SelfSubjectReview", plural: "selfsubjectreviews", namespaced: false, has_status: false, has_scale: false, root: &AUTHENTICATION_V1_SELFSUBJECTREVIEW },
    Resource { group: "authorization.k8s.io", version: "v1", kind: "SelfSubjectRulesReview", plural: "selfsubjectrulesreviews", namespaced: false, has_status: false, has_scale: false, root: &AUTHORIZATION_V1_SELFSUBJECTRULESREVIEW },
    Resource { group: "", version: "v1", kind: "Service", plural: "services", namespaced: true, has_status: true, has_scale: false, root: &CORE_V1_SERVICE },
    Resource { group: "", version: "v1", kind: "ServiceAccount", plural: "serviceaccounts", namespaced: true, has_status: false, has_scale: false, root: &CORE_V1_SERVICEACCOUNT },
    Resource { group: "networking.k8s.io", version: "v1", kind: "ServiceCIDR", plural: "servicecidrs", namespaced: false, has_status: true, has_scale: false, root: &NETWORKING_V1_SERVICECIDR },
    Resource { group: "apps", version: "v1", kind: "StatefulSet", plural: "statefulsets", namespaced: true, has_status: true, has_scale: true, root: &APPS_V1_STATEFULSET },
    Resource { group: "storage.k8s.io", version: "v1", kind: "StorageClass", plural: "storageclasses", namespaced: false, has_status: false, has_scale: false, root: &STORAGE_V1_STORAGECLASS },
    Resource { group: "authorization.k8s.io", version: "v1", kind: "SubjectAccessReview", plural: "subjectaccessreviews", namespaced: false, has_status: false, has_scale: false, root: &AUTHORIZATION_V1_SUBJECTACCESSREVIEW },
    Resource { group: "authentication.k8s.io", version: "v1", kind: "TokenReview", plural: "tokenreviews", namespaced: false, has_status: false, has_scale: false, root: &AUTHENTICATION_V1_TOKENREVIEW },
    Resource { group: "admissionregistration.k8s.io", version: "v1", kind: "ValidatingAdmissionPolicy", plural: "validatingadmissionpolicies", namespaced: false, has_status: true, has_scale: false, root: &ADMISSIONREGISTRATION_V1_VALIDATINGADMISSIONPOLICY },
    Resource { group: "admissionregistration.k8s.io", version: "v1", kind: "ValidatingAdmissionPolicyBinding", plural: "validatingadmissionpolicybindings", namespaced: false, has_status: false, has_scale: false, root: &ADMISSIONREGISTRATION_V1_VALIDATINGADMISSIONPOLICYBINDING },
    Resource { group: "admissionregistration.k8s.io", version: "v1", kind: "ValidatingWebhookConfiguration", plural: "validatingwebhookconfigurations", namespaced: false, has_status: false, has_scale: false, root: &ADMISSIONREGISTRATION_V1_VALIDATINGWEBHOOKCONFIGURATION },
    Resource { group: "storage.k8s.io", version: "v1", kind: "VolumeAttachment", plural: "volumeattachments", namespaced: false, has_status: true, has_scale: false, root: &STORAGE_V1_VOLUMEATTACHMENT },
    Resource { group: "storage.k8s.io", version: "v1", kind: "VolumeAttributesClass", plural: "volumeattributesclasses", namespaced: false, has_status: false, has_scale: false, root: &STORAGE_V1_VOLUMEATTRIBUTESCLASS },
];

static ADMISSIONREGISTRATION_V1_AUDITANNOTATION: Struct = Struct { name: "AuditAnnotation", atomic: false, fields: &[
    field("key", Type::String, Fill),
    field("valueExpression", Type::String, Fill),
] };

static ADMISSIONREGISTRATION_V1_EXPRESSIONWARNING: Struct = Struct { name: "ExpressionWarning", atomic: false, fields: &[
    field("fieldRef", Type::String, Fill),
    field("warning", Type::String, Fill),
] };

static ADMISSIONREGISTRATION_V1_MATCHCONDITION: Struct = Struct { name: "MatchCondition", atomic: false, fields: &[
    field("expression", Type::String, Fill),
    field("name", Type::String, Fill),
] };

static ADMISSIONREGISTRATION_V1_MATCHRESOURCES: Struct = Struct { name: "MatchResources", atomic: true, fields: &[
    field("excludeResourceRules", Type::List(&Type::Struct(&ADMISSIONREGISTRATION_V1_NAMEDRULEWITHOPERATIONS), Atomic), Drop),
    field("matchPolicy", Type::String, Keep),
    field("namespaceSelector", Type::Struct(&META_V1_LABELSELECTOR), Keep),
    field("objectSelector", Type::Struct(&META_V1_LABELSELECTOR), Keep),
    field("resourceRules", Type::List(&Type::Struct(&ADMISSIONREGISTRATION_V1_NAMEDRULEWITHOPERATIONS), Atomic), Drop),
] };

static ADMISSIONREGISTRATION_V1_MUTATINGWEBHOOK: Struct = Struct { name: "MutatingWebhook", atomic: false, fields: &[
    field("admissionReviewVersions", Type::List(&Type::String, Atomic), Fill),
    field("clientConfig", Type::Struct(&ADMISSIONREGISTRATION_V1_WEBHOOKCLIENTCONFIG), Fill),
    field("failurePolicy", Type::String, Keep),
    field("matchConditions", Type::List(&Type::Struct(&ADMISSIONREGISTRATION_V1_MATCHCONDITION), Keyed(&["name"])), Drop),
    field("matchPolicy", Type::String, Keep),
    field("name", Type::String, Fill),
    field("namespaceSelector", Type::Struct(&META_V1_LABELSELECTOR), Keep),
    field("objectSelector", Type::Struct(&META_V1_LABELSELECTOR), Keep),
    field("reinvocationPolicy", Type::String, Keep),
    field("rules", Type::List(&Type::Struct(&ADMISSIONREGISTRATION_V1_RULEWITHOPERATIONS), Atomic), Drop),
    field("sideEffects", Type::String, Keep),
    field("timeoutSeconds", Type::Int32, Keep),
] };

static ADMISSIONREGISTRATION_V1_MUTATINGWEBHOOKCONFIGURATION: Struct = Struct { name: "MutatingWebhookConfiguration", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("webhooks", Type::List(&Type::Struct(&ADMISSIONREGISTRATION_V1_MUTATINGWEBHOOK), Keyed(&["name"])), Drop),
] };

static ADMISSIONREGISTRATION_V1_NAMEDRULEWITHOPERATIONS: Struct = Struct { name: "NamedRuleWithOperations", atomic: true, fields: &[
    field("apiGroups", Type::List(&Type::String, Atomic), Drop),
    field("apiVersions", Type::List(&Type::String, Atomic), Drop),
    field("operations", Type::List(&Type::String, Atomic), Drop),
    field("resourceNames", Type::List(&Type::String, Atomic), Drop),
    field("resources", Type::List(&Type::String, Atomic), Drop),
    field("scope", Type::String, Keep),
] };

static ADMISSIONREGISTRATION_V1_PARAMKIND: Struct = Struct { name: "ParamKind", atomic: true, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
] };

static ADMISSIONREGISTRATION_V1_PARAMREF: Struct = Struct { name: "ParamRef", atomic: true, fields: &[
    field("name", Type::String, Drop),
    field("namespace", Type::String, Drop),
    field("parameterNotFoundAction", Type::String, Keep),
    field("selector", Type::Struct(&META_V1_LABELSELECTOR), Keep),
] };

static ADMISSIONREGISTRATION_V1_RULEWITHOPERATIONS: Struct = Struct { name: "RuleWithOperations", atomic: false, fields: &[
    field("apiGroups", Type::List(&Type::String, Atomic), Drop),
    field("apiVersions", Type::List(&Type::String, Atomic), Drop),
    field("operations", Type::List(&Type::String, Atomic), Drop),
    field("resources", Type::List(&Type::String, Atomic), Drop),
    field("scope", Type::String, Keep),
] };

static ADMISSIONREGISTRATION_V1_SERVICEREFERENCE: Struct = Struct { name: "ServiceReference", atomic: false, fields: &[
    field("name", Type::String, Fill),
    field("namespace", Type::String, Fill),
    field("path", Type::String, Keep),
    field("port", Type::Int32, Keep),
] };

static ADMISSIONREGISTRATION_V1_TYPECHECKING: Struct = Struct { name: "TypeChecking", atomic: false, fields: &[
    field("expressionWarnings", Type::List(&Type::Struct(&ADMISSIONREGISTRATION_V1_EXPRESSIONWARNING), Atomic), Drop),
] };

static ADMISSIONREGISTRATION_V1_VALIDATINGADMISSIONPOLICY: Struct = Struct { name: "ValidatingAdmissionPolicy", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("spec", Type::Struct(&ADMISSIONREGISTRATION_V1_VALIDATINGADMISSIONPOLICYSPEC), Fill),
    field("status", Type::Struct(&ADMISSIONREGISTRATION_V1_VALIDATINGADMISSIONPOLICYSTATUS), Fill),
] };

static ADMISSIONREGISTRATION_V1_VALIDATINGADMISSIONPOLICYBINDING: Struct = Struct { name: "ValidatingAdmissionPolicyBinding", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("spec", Type::Struct(&ADMISSIONREGISTRATION_V1_VALIDATINGADMISSIONPOLICYBINDINGSPEC), Fill),
] };

static ADMISSIONREGISTRATION_V1_VALIDATINGADMISSIONPOLICYBINDINGSPEC: Struct = Struct { name: "ValidatingAdmissionPolicyBindingSpec", atomic: false, fields: &[
    field("matchResources", Type::Struct(&ADMISSIONREGISTRATION_V1_MATCHRESOURCES), Keep),
    field("paramRef", Type::Struct(&ADMISSIONREGISTRATION_V1_PARAMREF), Keep),
    field("policyName", Type::String, Drop),
    field("validationActions", Type::List(&Type::String, Set), Drop),
] };

static ADMISSIONREGISTRATION_V1_VALIDATINGADMISSIONPOLICYSPEC: Struct = Struct { name: "ValidatingAdmissionPolicySpec", atomic: false, fields: &[
    field("auditAnnotations", Type::List(&Type::Struct(&ADMISSIONREGISTRATION_V1_AUDITANNOTATION), Atomic), Drop),
    field("failurePolicy", Type::String, Keep),
    field("matchConditions", Type::List(&Type::Struct(&ADMISSIONREGISTRATION_V1_MATCHCONDITION), Keyed(&["name"])), Drop),
    field("matchConstraints", Type::Struct(&ADMISSIONREGISTRATION_V1_MATCHRESOURCES), Keep),
    field("paramKind", Type::Struct(&ADMISSIONREGISTRATION_V1_PARAMKIND), Keep),
    field("validations", Type::List(&Type::Struct(&ADMISSIONREGISTRATION_V1_VALIDATION), Atomic), Drop),
    field("variables", Type::List(&Type::Struct(&ADMISSIONREGISTRATION_V1_VARIABLE), Keyed(&["name"])), Drop),
] };

static ADMISSIONREGISTRATION_V1_VALIDATINGADMISSIONPOLICYSTATUS: Struct = Struct { name: "ValidatingAdmissionPolicyStatus", atomic: false, fields: &[
    field("conditions", Type::List(&Type::Struct(&META_V1_CONDITION), Keyed(&["type"])), Drop),
    field("observedGeneration", Type::Int64, Drop),
    field("typeChecking", Type::Struct(&ADMISSIONREGISTRATION_V1_TYPECHECKING), Keep),
] };

static ADMISSIONREGISTRATION_V1_VALIDATINGWEBHOOK: Struct = Struct { name: "ValidatingWebhook", atomic: false, fields: &[
    field("admissionReviewVersions", Type::List(&Type::String, Atomic), Fill),
    field("clientConfig", Type::Struct(&ADMISSIONREGISTRATION_V1_WEBHOOKCLIENTCONFIG), Fill),
    field("failurePolicy", Type::String, Keep),
    field("matchConditions", Type::List(&Type::Struct(&ADMISSIONREGISTRATION_V1_MATCHCONDITION), Keyed(&["name"])), Drop),
    field("matchPolicy", Type::String, Keep),
    field("name", Type::String, Fill),
    field("namespaceSelector", Type::Struct(&META_V1_LABELSELECTOR), Keep),
    field("objectSelector", Type::Struct(&META_V1_LABELSELECTOR), Keep),
    field("rules", Type::List(&Type::Struct(&ADMISSIONREGISTRATION_V1_RULEWITHOPERATIONS), Atomic), Drop),
    field("sideEffects", Type::String, Keep),
    field("timeoutSeconds", Type::Int32, Keep),
] };

static ADMISSIONREGISTRATION_V1_VALIDATINGWEBHOOKCONFIGURATION: Struct = Struct { name: "ValidatingWebhookConfiguration", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("webhooks", Type::List(&Type::Struct(&ADMISSIONREGISTRATION_V1_VALIDATINGWEBHOOK), Keyed(&["name"])), Drop),
] };

static ADMISSIONREGISTRATION_V1_VALIDATION: Struct = Struct { name: "Validation", atomic: false, fields: &[
    field("expression", Type::String, Fill),
    field("message", Type::String, Drop),
    field("messageExpression", Type::String, Drop),
    field("reason", Type::String, Keep),
] };

static ADMISSIONREGISTRATION_V1_VARIABLE: Struct = Struct { name: "Variable", atomic: true, fields: &[
    field("expression", Type::String, Fill),
    field("name", Type::String, Fill),
] };

static ADMISSIONREGISTRATION_V1_WEBHOOKCLIENTCONFIG: Struct = Struct { name: "WebhookClientConfig", atomic: false, fields: &[
    field("caBundle", Type::Bytes, Drop),
    field("service", Type::Struct(&ADMISSIONREGISTRATION_V1_SERVICEREFERENCE), Keep),
    field("url", Type::String, Keep),
] };

static APPS_V1_CONTROLLERREVISION: Struct = Struct { name: "ControllerRevision", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("data", Type::Any, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("revision", Type::Int64, Fill),
] };

static APPS_V1_DAEMONSET: Struct = Struct { name: "DaemonSet", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("spec", Type::Struct(&APPS_V1_DAEMONSETSPEC), Fill),
    field("status", Type::Struct(&APPS_V1_DAEMONSETSTATUS), Fill),
] };

static APPS_V1_DAEMONSETCONDITION: Struct = Struct { name: "DaemonSetCondition", atomic: false, fields: &[
    field("lastTransitionTime", Type::Time, Drop),
    field("message", Type::String, Drop),
    field("reason", Type::String, Drop),
    field("status", Type::String, Fill),
    field("type", Type::String, Fill),
] };

static APPS_V1_DAEMONSETSPEC: Struct = Struct { name: "DaemonSetSpec", atomic: false, fields: &[
    field("minReadySeconds", Type::Int32, Drop),
    field("revisionHistoryLimit", Type::Int32, Keep),
    field("selector", Type::Struct(&META_V1_LABELSELECTOR), Keep),
    field("template", Type::Struct(&CORE_V1_PODTEMPLATESPEC), Fill),
    field("updateStrategy", Type::Struct(&APPS_V1_DAEMONSETUPDATESTRATEGY), Fill),
] };

static APPS_V1_DAEMONSETSTATUS: Struct = Struct { name: "DaemonSetStatus", atomic: false, fields: &[
    field("collisionCount", Type::Int32, Keep),
    field("conditions", Type::List(&Type::Struct(&APPS_V1_DAEMONSETCONDITION), Keyed(&["type"])), Drop),
    field("currentNumberScheduled", Type::Int32, Fill),
    field("desiredNumberScheduled", Type::Int32, Fill),
    field("numberAvailable", Type::Int32, Drop),
    field("numberMisscheduled", Type::Int32, Fill),
    field("numberReady", Type::Int32, Fill),
    field("numberUnavailable", Type::Int32, Drop),
    field("observedGeneration", Type::Int64, Drop),
    field("updatedNumberScheduled", Type::Int32, Drop),
] };

static APPS_V1_DAEMONSETUPDATESTRATEGY: Struct = Struct { name: "DaemonSetUpdateStrategy", atomic: false, fields: &[
    field("rollingUpdate", Type::Struct(&APPS_V1_ROLLINGUPDATEDAEMONSET), Keep),
    field("type", Type::String, Drop),
] };

static APPS_V1_DEPLOYMENT: Struct = Struct { name: "Deployment", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("spec", Type::Struct(&APPS_V1_DEPLOYMENTSPEC), Fill),
    field("status", Type::Struct(&APPS_V1_DEPLOYMENTSTATUS), Fill),
] };

static APPS_V1_DEPLOYMENTCONDITION: Struct = Struct { name: "DeploymentCondition", atomic: false, fields: &[
    field("lastTransitionTime", Type::Time, Drop),
    field("lastUpdateTime", Type::Time, Drop),
    field("message", Type::String, Drop),
    field("reason", Type::String, Drop),
    field("status", Type::String, Fill),
    field("type", Type::String, Fill),
] };

static APPS_V1_DEPLOYMENTSPEC: Struct = Struct { name: "DeploymentSpec", atomic: false, fields: &[
    field("minReadySeconds", Type::Int32, Drop),
    field("paused", Type::Bool, Drop),
    field("progressDeadlineSeconds", Type::Int32, Keep),
    field("replicas", Type::Int32, Keep),
    field("revisionHistoryLimit", Type::Int32, Keep),
    field("selector", Type::Struct(&META_V1_LABELSELECTOR), Keep),
    field("strategy", Type::Struct(&APPS_V1_DEPLOYMENTSTRATEGY), Fill),
    field("template", Type::Struct(&CORE_V1_PODTEMPLATESPEC), Fill),
] };

static APPS_V1_DEPLOYMENTSTATUS: Struct = Struct { name: "DeploymentStatus", atomic: false, fields: &[
    field("availableReplicas", Type::Int32, Drop),
    field("collisionCount", Type::Int32, Keep),
    field("conditions", Type::List(&Type::Struct(&APPS_V1_DEPLOYMENTCONDITION), Keyed(&["type"])), Drop),
    field("observedGeneration", Type::Int64, Drop),
    field("readyReplicas", Type::Int32, Drop),
    field("replicas", Type::Int32, Drop),
    field("terminatingReplicas", Type::Int32, Keep),
    field("unavailableReplicas", Type::Int32, Drop),
    field("updatedReplicas", Type::Int32, Drop),
] };

static APPS_V1_DEPLOYMENTSTRATEGY: Struct = Struct { name: "DeploymentStrategy", atomic: false, fields: &[
    field("rollingUpdate", Type::Struct(&APPS_V1_ROLLINGUPDATEDEPLOYMENT), Keep),
    field("type", Type::String, Drop),
] };

static APPS_V1_REPLICASET: Struct = Struct { name: "ReplicaSet", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("spec", Type::Struct(&APPS_V1_REPLICASETSPEC), Fill),
    field("status", Type::Struct(&APPS_V1_REPLICASETSTATUS), Fill),
] };

static APPS_V1_REPLICASETCONDITION: Struct = Struct { name: "ReplicaSetCondition", atomic: false, fields: &[
    field("lastTransitionTime", Type::Time, Drop),
    field("message", Type::String, Drop),
    field("reason", Type::String, Drop),
    field("status", Type::String, Fill),
    field("type", Type::String, Fill),
] };

static APPS_V1_REPLICASETSPEC: Struct = Struct { name: "ReplicaSetSpec", atomic: false, fields: &[
    field("minReadySeconds", Type::Int32, Drop),
    field("replicas", Type::Int32, Keep),
    field("selector", Type::Struct(&META_V1_LABELSELECTOR), Keep),
    field("template", Type::Struct(&CORE_V1_PODTEMPLATESPEC), Fill),
] };

static APPS_V1_REPLICASETSTATUS: Struct = Struct { name: "ReplicaSetStatus", atomic: false, fields: &[
    field("availableReplicas", Type::Int32, Drop),
    field("conditions", Type::List(&Type::Struct(&APPS_V1_REPLICASETCONDITION), Keyed(&["type"])), Drop),
    field("fullyLabeledReplicas", Type::Int32, Drop),
    field("observedGeneration", Type::Int64, Drop),
    field("readyReplicas", Type::Int32, Drop),
    field("replicas", Type::Int32, Fill),
    field("terminatingReplicas", Type::Int32, Keep),
] };

static APPS_V1_ROLLINGUPDATEDAEMONSET: Struct = Struct { name: "RollingUpdateDaemonSet", atomic: false, fields: &[
    field("maxSurge", Type::IntOrString, Keep),
    field("maxUnavailable", Type::IntOrString, Keep),
] };

static APPS_V1_ROLLINGUPDATEDEPLOYMENT: Struct = Struct { name: "RollingUpdateDeployment", atomic: false, fields: &[
    field("maxSurge", Type::IntOrString, Keep),
    field("maxUnavailable", Type::IntOrString, Keep),
] };

static APPS_V1_ROLLINGUPDATESTATEFULSETSTRATEGY: Struct = Struct { name: "RollingUpdateStatefulSetStrategy", atomic: false, fields: &[
    field("maxUnavailable", Type::IntOrString, Keep),
    field("partition", Type::Int32, Keep),
] };

static APPS_V1_STATEFULSET: Struct = Struct { name: "StatefulSet", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("spec", Type::Struct(&APPS_V1_STATEFULSETSPEC), Fill),
    field("status", Type::Struct(&APPS_V1_STATEFULSETSTATUS), Fill),
] };

static APPS_V1_STATEFULSETCONDITION: Struct = Struct { name: "StatefulSetCondition", atomic: false, fields: &[
    field("lastTransitionTime", Type::Time, Drop),
    field("message", Type::String, Drop),
    field("reason", Type::String, Drop),
    field("status", Type::String, Fill),
    field("type", Type::String, Fill),
] };

static APPS_V1_STATEFULSETORDINALS: Struct = Struct { name: "StatefulSetOrdinals", atomic: false, fields: &[
    field("start", Type::Int32, Fill),
] };

static APPS_V1_STATEFULSETPERSISTENTVOLUMECLAIMRETENTIONPOLICY: Struct = Struct { name: "StatefulSetPersistentVolumeClaimRetentionPolicy", atomic: false, fields: &[
    field("whenDeleted", Type::String, Drop),
    field("whenScaled", Type::String, Drop),
] };

static APPS_V1_STATEFULSETSPEC: Struct = Struct { name: "StatefulSetSpec", atomic: false, fields: &[
    field("minReadySeconds", Type::Int32, Drop),
    field("ordinals", Type::Struct(&APPS_V1_STATEFULSETORDINALS), Keep),
    field("persistentVolumeClaimRetentionPolicy", Type::Struct(&APPS_V1_STATEFULSETPERSISTENTVOLUMECLAIMRETENTIONPOLICY), Keep),
    field("podManagementPolicy", Type::String, Drop),
    field("replicas", Type::Int32, Keep),
    field("revisionHistoryLimit", Type::Int32, Keep),
    field("selector", Type::Struct(&META_V1_LABELSELECTOR), Keep),
    field("serviceName", Type::String, Fill),
    field("template", Type::Struct(&CORE_V1_PODTEMPLATESPEC), Fill),
    field("updateStrategy", Type::Struct(&APPS_V1_STATEFULSETUPDATESTRATEGY), Fill),
    field("volumeClaimTemplates", Type::List(&Type::Struct(&CORE_V1_PERSISTENTVOLUMECLAIM), Atomic), Drop),
] };

static APPS_V1_STATEFULSETSTATUS: Struct = Struct { name: "StatefulSetStatus", atomic: false, fields: &[
    field("availableReplicas", Type::Int32, Fill),
    field("collisionCount", Type::Int32, Keep),
    field("conditions", Type::List(&Type::Struct(&APPS_V1_STATEFULSETCONDITION), Keyed(&["type"])), Drop),
    field("currentReplicas", Type::Int32, Drop),
    field("currentRevision", Type::String, Drop),
    field("observedGeneration", Type::Int64, Drop),
    field("readyReplicas", Type::Int32, Drop),
    field("replicas", Type::Int32, Fill),
    field("updateRevision", Type::String, Drop),
    field("updatedReplicas", Type::Int32, Drop),
] };

static APPS_V1_STATEFULSETUPDATESTRATEGY: Struct = Struct { name: "StatefulSetUpdateStrategy", atomic: false, fields: &[
    field("rollingUpdate", Type::Struct(&APPS_V1_ROLLINGUPDATESTATEFULSETSTRATEGY), Keep),
    field("type", Type::String, Drop),
] };

static AUTHENTICATION_V1_SELFSUBJECTREVIEW: Struct = Struct { name: "SelfSubjectReview", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("status", Type::Struct(&AUTHENTICATION_V1_SELFSUBJECTREVIEWSTATUS), Fill),
] };

static AUTHENTICATION_V1_SELFSUBJECTREVIEWSTATUS: Struct = Struct { name: "SelfSubjectReviewStatus", atomic: false, fields: &[
    field("userInfo", Type::Struct(&AUTHENTICATION_V1_USERINFO), Fill),
] };

static AUTHENTICATION_V1_TOKENREVIEW: Struct = Struct { name: "TokenReview", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("spec", Type::Struct(&AUTHENTICATION_V1_TOKENREVIEWSPEC), Fill),
    field("status", Type::Struct(&AUTHENTICATION_V1_TOKENREVIEWSTATUS), Fill),
] };

static AUTHENTICATION_V1_TOKENREVIEWSPEC: Struct = Struct { name: "TokenReviewSpec", atomic: false, fields: &[
    field("audiences", Type::List(&Type::String, Atomic), Drop),
    field("token", Type::String, Drop),
] };

static AUTHENTICATION_V1_TOKENREVIEWSTATUS: Struct = Struct { name: "TokenReviewStatus", atomic: false, fields: &[
    field("audiences", Type::List(&Type::String, Atomic), Drop),
    field("authenticated", Type::Bool, Drop),
    field("error", Type::String, Drop),
    field("user", Type::Struct(&AUTHENTICATION_V1_USERINFO), Fill),
] };

static AUTHENTICATION_V1_USERINFO: Struct = Struct { name: "UserInfo", atomic: false, fields: &[
    field("extra", Type::Map { values: &Type::List(&Type::String, Atomic), atomic: false }, Drop),
    field("groups", Type::List(&Type::String, Atomic), Drop),
    field("uid", Type::String, Drop),
    field("username", Type::String, Drop),
] };

static AUTHORIZATION_V1_FIELDSELECTORATTRIBUTES: Struct = Struct { name: "FieldSelectorAttributes", atomic: false, fields: &[
    field("rawSelector", Type::String, Drop),
    field("requirements", Type::List(&Type::Struct(&META_V1_FIELDSELECTORREQUIREMENT), Atomic), Drop),
] };

static AUTHORIZATION_V1_LABELSELECTORATTRIBUTES: Struct = Struct { name: "LabelSelectorAttributes", atomic: false, fields: &[
    field("rawSelector", Type::String, Drop),
    field("requirements", Type::List(&Type::Struct(&META_V1_LABELSELECTORREQUIREMENT), Atomic), Drop),
] };

static AUTHORIZATION_V1_LOCALSUBJECTACCESSREVIEW: Struct = Struct { name: "LocalSubjectAccessReview", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("spec", Type::Struct(&AUTHORIZATION_V1_SUBJECTACCESSREVIEWSPEC), Fill),
    field("status", Type::Struct(&AUTHORIZATION_V1_SUBJECTACCESSREVIEWSTATUS), Fill),
] };

static AUTHORIZATION_V1_NONRESOURCEATTRIBUTES: Struct = Struct { name: "NonResourceAttributes", atomic: false, fields: &[
    field("path", Type::String, Drop),
    field("verb", Type::String, Drop),
] };

static AUTHORIZATION_V1_NONRESOURCERULE: Struct = Struct { name: "NonResourceRule", atomic: false, fields: &[
    field("nonResourceURLs", Type::List(&Type::String, Atomic), Drop),
    field("verbs", Type::List(&Type::String, Atomic), Fill),
] };

static AUTHORIZATION_V1_RESOURCEATTRIBUTES: Struct = Struct { name: "ResourceAttributes", atomic: false, fields: &[
    field("fieldSelector", Type::Struct(&AUTHORIZATION_V1_FIELDSELECTORATTRIBUTES), Keep),
    field("group", Type::String, Drop),
    field("labelSelector", Type::Struct(&AUTHORIZATION_V1_LABELSELECTORATTRIBUTES), Keep),
    field("name", Type::String, Drop),
    field("namespace", Type::String, Drop),
    field("resource", Type::String, Drop),
    field("subresource", Type::String, Drop),
    field("verb", Type::String, Drop),
    field("version", Type::String, Drop),
] };

static AUTHORIZATION_V1_RESOURCERULE: Struct = Struct { name: "ResourceRule", atomic: false, fields: &[
    field("apiGroups", Type::List(&Type::String, Atomic), Drop),
    field("resourceNames", Type::List(&Type::String, Atomic), Drop),
    field("resources", Type::List(&Type::String, Atomic), Drop),
    field("verbs", Type::List(&Type::String, Atomic), Fill),
] };

static AUTHORIZATION_V1_SELFSUBJECTACCESSREVIEW: Struct = Struct { name: "SelfSubjectAccessReview", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("spec", Type::Struct(&AUTHORIZATION_V1_SELFSUBJECTACCESSREVIEWSPEC), Fill),
    field("status", Type::Struct(&AUTHORIZATION_V1_SUBJECTACCESSREVIEWSTATUS), Fill),
] };

static AUTHORIZATION_V1_SELFSUBJECTACCESSREVIEWSPEC: Struct = Struct { name: "SelfSubjectAccessReviewSpec", atomic: false, fields: &[
    field("nonResourceAttributes", Type::Struct(&AUTHORIZATION_V1_NONRESOURCEATTRIBUTES), Keep),
    field("resourceAttributes", Type::Struct(&AUTHORIZATION_V1_RESOURCEATTRIBUTES), Keep),
] };

static AUTHORIZATION_V1_SELFSUBJECTRULESREVIEW: Struct = Struct { name: "SelfSubjectRulesReview", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("spec", Type::Struct(&AUTHORIZATION_V1_SELFSUBJECTRULESREVIEWSPEC), Fill),
    field("status", Type::Struct(&AUTHORIZATION_V1_SUBJECTRULESREVIEWSTATUS), Fill),
] };

static AUTHORIZATION_V1_SELFSUBJECTRULESREVIEWSPEC: Struct = Struct { name: "SelfSubjectRulesReviewSpec", atomic: false, fields: &[
    field("namespace", Type::String, Drop),
] };

static AUTHORIZATION_V1_SUBJECTACCESSREVIEW: Struct = Struct { name: "SubjectAccessReview", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("spec", Type::Struct(&AUTHORIZATION_V1_SUBJECTACCESSREVIEWSPEC), Fill),
    field("status", Type::Struct(&AUTHORIZATION_V1_SUBJECTACCESSREVIEWSTATUS), Fill),
] };

static AUTHORIZATION_V1_SUBJECTACCESSREVIEWSPEC: Struct = Struct { name: "SubjectAccessReviewSpec", atomic: false, fields: &[
    field("extra", Type::Map { values: &Type::List(&Type::String, Atomic), atomic: false }, Drop),
    field("groups", Type::List(&Type::String, Atomic), Drop),
    field("nonResourceAttributes", Type::Struct(&AUTHORIZATION_V1_NONRESOURCEATTRIBUTES), Keep),
    field("resourceAttributes", Type::Struct(&AUTHORIZATION_V1_RESOURCEATTRIBUTES), Keep),
    field("uid", Type::String, Drop),
    field("user", Type::String, Drop),
] };

static AUTHORIZATION_V1_SUBJECTACCESSREVIEWSTATUS: Struct = Struct { name: "SubjectAccessReviewStatus", atomic: false, fields: &[
    field("allowed", Type::Bool, Fill),
    field("denied", Type::Bool, Drop),
    field("evaluationError", Type::String, Drop),
    field("reason", Type::String, Drop),
] };

static AUTHORIZATION_V1_SUBJECTRULESREVIEWSTATUS: Struct = Struct { name: "SubjectRulesReviewStatus", atomic: false, fields: &[
    field("evaluationError", Type::String, Drop),
    field("incomplete", Type::Bool, Fill),
    field("nonResourceRules", Type::List(&Type::Struct(&AUTHORIZATION_V1_NONRESOURCERULE), Atomic), Fill),
    field("resourceRules", Type::List(&Type::Struct(&AUTHORIZATION_V1_RESOURCERULE), Atomic), Fill),
] };

static AUTOSCALING_V1_CROSSVERSIONOBJECTREFERENCE: Struct = Struct { name: "CrossVersionObjectReference", atomic: true, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Fill),
    field("name", Type::String, Fill),
] };

static AUTOSCALING_V1_HORIZONTALPODAUTOSCALER: Struct = Struct { name: "HorizontalPodAutoscaler", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("spec", Type::Struct(&AUTOSCALING_V1_HORIZONTALPODAUTOSCALERSPEC), Fill),
    field("status", Type::Struct(&AUTOSCALING_V1_HORIZONTALPODAUTOSCALERSTATUS), Fill),
] };

static AUTOSCALING_V1_HORIZONTALPODAUTOSCALERSPEC: Struct = Struct { name: "HorizontalPodAutoscalerSpec", atomic: false, fields: &[
    field("maxReplicas", Type::Int32, Fill),
    field("minReplicas", Type::Int32, Keep),
    field("scaleTargetRef", Type::Struct(&AUTOSCALING_V1_CROSSVERSIONOBJECTREFERENCE), Fill),
    field("targetCPUUtilizationPercentage", Type::Int32, Keep),
] };

static AUTOSCALING_V1_HORIZONTALPODAUTOSCALERSTATUS: Struct = Struct { name: "HorizontalPodAutoscalerStatus", atomic: false, fields: &[
    field("currentCPUUtilizationPercentage", Type::Int32, Keep),
    field("currentReplicas", Type::Int32, Fill),
    field("desiredReplicas", Type::Int32, Fill),
    field("lastScaleTime", Type::Time, Keep),
    field("observedGeneration", Type::Int64, Keep),
] };

static AUTOSCALING_V2_CONTAINERRESOURCEMETRICSOURCE: Struct = Struct { name: "ContainerResourceMetricSource", atomic: false, fields: &[
    field("container", Type::String, Fill),
    field("name", Type::String, Fill),
    field("target", Type::Struct(&AUTOSCALING_V2_METRICTARGET), Fill),
] };

static AUTOSCALING_V2_CONTAINERRESOURCEMETRICSTATUS: Struct = Struct { name: "ContainerResourceMetricStatus", atomic: false, fields: &[
    field("container", Type::String, Fill),
    field("current", Type::Struct(&AUTOSCALING_V2_METRICVALUESTATUS), Fill),
    field("name", Type::String, Fill),
] };

static AUTOSCALING_V2_CROSSVERSIONOBJECTREFERENCE: Struct = Struct { name: "CrossVersionObjectReference", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Fill),
    field("name", Type::String, Fill),
] };

static AUTOSCALING_V2_EXTERNALMETRICSOURCE: Struct = Struct { name: "ExternalMetricSource", atomic: false, fields: &[
    field("metric", Type::Struct(&AUTOSCALING_V2_METRICIDENTIFIER), Fill),
    field("target", Type::Struct(&AUTOSCALING_V2_METRICTARGET), Fill),
] };

static AUTOSCALING_V2_EXTERNALMETRICSTATUS: Struct = Struct { name: "ExternalMetricStatus", atomic: false, fields: &[
    field("current", Type::Struct(&AUTOSCALING_V2_METRICVALUESTATUS), Fill),
    field("metric", Type::Struct(&AUTOSCALING_V2_METRICIDENTIFIER), Fill),
] };

static AUTOSCALING_V2_HPASCALINGPOLICY: Struct = Struct { name: "HPAScalingPolicy", atomic: false, fields: &[
    field("periodSeconds", Type::Int32, Fill),
    field("type", Type::String, Fill),
    field("value", Type::Int32, Fill),
] };

static AUTOSCALING_V2_HPASCALINGRULES: Struct = Struct { name: "HPAScalingRules", atomic: false, fields: &[
    field("policies", Type::List(&Type::Struct(&AUTOSCALING_V2_HPASCALINGPOLICY), Atomic), Drop),
    field("selectPolicy", Type::String, Keep),
    field("stabilizationWindowSeconds", Type::Int32, Keep),
    field("tolerance", Type::Quantity, Keep),
] };

static AUTOSCALING_V2_HORIZONTALPODAUTOSCALER: Struct = Struct { name: "HorizontalPodAutoscaler", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("spec", Type::Struct(&AUTOSCALING_V2_HORIZONTALPODAUTOSCALERSPEC), Fill),
    field("status", Type::Struct(&AUTOSCALING_V2_HORIZONTALPODAUTOSCALERSTATUS), Fill),
] };

static AUTOSCALING_V2_HORIZONTALPODAUTOSCALERBEHAVIOR: Struct = Struct { name: "HorizontalPodAutoscalerBehavior", atomic: false, fields: &[
    field("scaleDown", Type::Struct(&AUTOSCALING_V2_HPASCALINGRULES), Keep),
    field("scaleUp", Type::Struct(&AUTOSCALING_V2_HPASCALINGRULES), Keep),
] };

static AUTOSCALING_V2_HORIZONTALPODAUTOSCALERCONDITION: Struct = Struct { name: "HorizontalPodAutoscalerCondition", atomic: false, fields: &[
    field("lastTransitionTime", Type::Time, Drop),
    field("message", Type::String, Drop),
    field("reason", Type::String, Drop),
    field("status", Type::String, Fill),
    field("type", Type::String, Fill),
] };

static AUTOSCALING_V2_HORIZONTALPODAUTOSCALERSPEC: Struct = Struct { name: "HorizontalPodAutoscalerSpec", atomic: false, fields: &[
    field("behavior", Type::Struct(&AUTOSCALING_V2_HORIZONTALPODAUTOSCALERBEHAVIOR), Keep),
    field("maxReplicas", Type::Int32, Fill),
    field("metrics", Type::List(&Type::Struct(&AUTOSCALING_V2_METRICSPEC), Atomic), Drop),
    field("minReplicas", Type::Int32, Keep),
    field("scaleTargetRef", Type::Struct(&AUTOSCALING_V2_CROSSVERSIONOBJECTREFERENCE), Fill),
] };

static AUTOSCALING_V2_HORIZONTALPODAUTOSCALERSTATUS: Struct = Struct { name: "HorizontalPodAutoscalerStatus", atomic: false, fields: &[
    field("conditions", Type::List(&Type::Struct(&AUTOSCALING_V2_HORIZONTALPODAUTOSCALERCONDITION), Keyed(&["type"])), Drop),
    field("currentMetrics", Type::List(&Type::Struct(&AUTOSCALING_V2_METRICSTATUS), Atomic), Fill),
    field("currentReplicas", Type::Int32, Drop),
    field("desiredReplicas", Type::Int32, Fill),
    field("lastScaleTime", Type::Time, Keep),
    field("observedGeneration", Type::Int64, Keep),
] };

static AUTOSCALING_V2_METRICIDENTIFIER: Struct = Struct { name: "MetricIdentifier", atomic: false, fields: &[
    field("name", Type::String, Fill),
    field("selector", Type::Struct(&META_V1_LABELSELECTOR), Keep),
] };

static AUTOSCALING_V2_METRICSPEC: Struct = Struct { name: "MetricSpec", atomic: false, fields: &[
    field("containerResource", Type::Struct(&AUTOSCALING_V2_CONTAINERRESOURCEMETRICSOURCE), Keep),
    field("external", Type::Struct(&AUTOSCALING_V2_EXTERNALMETRICSOURCE), Keep),
    field("object", Type::Struct(&AUTOSCALING_V2_OBJECTMETRICSOURCE), Keep),
    field("pods", Type::Struct(&AUTOSCALING_V2_PODSMETRICSOURCE), Keep),
    field("resource", Type::Struct(&AUTOSCALING_V2_RESOURCEMETRICSOURCE), Keep),
    field("type", Type::String, Fill),
] };

static AUTOSCALING_V2_METRICSTATUS: Struct = Struct { name: "MetricStatus", atomic: false, fields: &[
    field("containerResource", Type::Struct(&AUTOSCALING_V2_CONTAINERRESOURCEMETRICSTATUS), Keep),
    field("external", Type::Struct(&AUTOSCALING_V2_EXTERNALMETRICSTATUS), Keep),
    field("object", Type::Struct(&AUTOSCALING_V2_OBJECTMETRICSTATUS), Keep),
    field("pods", Type::Struct(&AUTOSCALING_V2_PODSMETRICSTATUS), Keep),
    field("resource", Type::Struct(&AUTOSCALING_V2_RESOURCEMETRICSTATUS), Keep),
    field("type", Type::String, Fill),
] };

static AUTOSCALING_V2_METRICTARGET: Struct = Struct { name: "MetricTarget", atomic: false, fields: &[
    field("averageUtilization", Type::Int32, Keep),
    field("averageValue", Type::Quantity, Keep),
    field("type", Type::String, Fill),
    field("value", Type::Quantity, Keep),
] };

static AUTOSCALING_V2_METRICVALUESTATUS: Struct = Struct { name: "MetricValueStatus", atomic: false, fields: &[
    field("averageUtilization", Type::Int32, Keep),
    field("averageValue", Type::Quantity, Keep),
    field("value", Type::Quantity, Keep),
] };

static AUTOSCALING_V2_OBJECTMETRICSOURCE: Struct = Struct { name: "ObjectMetricSource", atomic: false, fields: &[
    field("describedObject", Type::Struct(&AUTOSCALING_V2_CROSSVERSIONOBJECTREFERENCE), Fill),
    field("metric", Type::Struct(&AUTOSCALING_V2_METRICIDENTIFIER), Fill),
    field("target", Type::Struct(&AUTOSCALING_V2_METRICTARGET), Fill),
] };

static AUTOSCALING_V2_OBJECTMETRICSTATUS: Struct = Struct { name: "ObjectMetricStatus", atomic: false, fields: &[
    field("current", Type::Struct(&AUTOSCALING_V2_METRICVALUESTATUS), Fill),
    field("describedObject", Type::Struct(&AUTOSCALING_V2_CROSSVERSIONOBJECTREFERENCE), Fill),
    field("metric", Type::Struct(&AUTOSCALING_V2_METRICIDENTIFIER), Fill),
] };

static AUTOSCALING_V2_PODSMETRICSOURCE: Struct = Struct { name: "PodsMetricSource", atomic: false, fields: &[
    field("metric", Type::Struct(&AUTOSCALING_V2_METRICIDENTIFIER), Fill),
    field("target", Type::Struct(&AUTOSCALING_V2_METRICTARGET), Fill),
] };

static AUTOSCALING_V2_PODSMETRICSTATUS: Struct = Struct { name: "PodsMetricStatus", atomic: false, fields: &[
    field("current", Type::Struct(&AUTOSCALING_V2_METRICVALUESTATUS), Fill),
    field("metric", Type::Struct(&AUTOSCALING_V2_METRICIDENTIFIER), Fill),
] };

static AUTOSCALING_V2_RESOURCEMETRICSOURCE: Struct = Struct { name: "ResourceMetricSource", atomic: false, fields: &[
    field("name", Type::String, Fill),
    field("target", Type::Struct(&AUTOSCALING_V2_METRICTARGET), Fill),
] };

static AUTOSCALING_V2_RESOURCEMETRICSTATUS: Struct = Struct { name: "ResourceMetricStatus", atomic: false, fields: &[
    field("current", Type::Struct(&AUTOSCALING_V2_METRICVALUESTATUS), Fill),
    field("name", Type::String, Fill),
] };

static BATCH_V1_CRONJOB: Struct = Struct { name: "CronJob", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("spec", Type::Struct(&BATCH_V1_CRONJOBSPEC), Fill),
    field("status", Type::Struct(&BATCH_V1_CRONJOBSTATUS), Fill),
] };

static BATCH_V1_CRONJOBSPEC: Struct = Struct { name: "CronJobSpec", atomic: false, fields: &[
    field("concurrencyPolicy", Type::String, Drop),
    field("failedJobsHistoryLimit", Type::Int32, Keep),
    field("jobTemplate", Type::Struct(&BATCH_V1_JOBTEMPLATESPEC), Fill),
    field("schedule", Type::String, Fill),
    field("startingDeadlineSeconds", Type::Int64, Keep),
    field("successfulJobsHistoryLimit", Type::Int32, Keep),
    field("suspend", Type::Bool, Keep),
    field("timeZone", Type::String, Keep),
] };

static BATCH_V1_CRONJOBSTATUS: Struct = Struct { name: "CronJobStatus", atomic: false, fields: &[
    field("active", Type::List(&Type::Struct(&CORE_V1_OBJECTREFERENCE), Atomic), Drop),
    field("lastScheduleTime", Type::Time, Keep),
    field("lastSuccessfulTime", Type::Time, Keep),
] };

static BATCH_V1_JOB: Struct = Struct { name: "Job", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("spec", Type::Struct(&BATCH_V1_JOBSPEC), Fill),
    field("status", Type::Struct(&BATCH_V1_JOBSTATUS), Fill),
] };

static BATCH_V1_JOBCONDITION: Struct = Struct { name: "JobCondition", atomic: false, fields: &[
    field("lastProbeTime", Type::Time, Drop),
    field("lastTransitionTime", Type::Time, Drop),
    field("message", Type::String, Drop),
    field("reason", Type::String, Drop),
    field("status", Type::String, Fill),
    field("type", Type::String, Fill),
] };

static BATCH_V1_JOBSPEC: Struct = Struct { name: "JobSpec", atomic: false, fields: &[
    field("activeDeadlineSeconds", Type::Int64, Keep),
    field("backoffLimit", Type::Int32, Keep),
    field("backoffLimitPerIndex", Type::Int32, Keep),
    field("completionMode", Type::String, Keep),
    field("completions", Type::Int32, Keep),
    field("managedBy", Type::String, Keep),
    field("manualSelector", Type::Bool, Keep),
    field("maxFailedIndexes", Type::Int32, Keep),
    field("parallelism", Type::Int32, Keep),
    field("podFailurePolicy", Type::Struct(&BATCH_V1_PODFAILUREPOLICY), Keep),
    field("podReplacementPolicy", Type::String, Keep),
    field("selector", Type::Struct(&META_V1_LABELSELECTOR), Keep),
    field("successPolicy", Type::Struct(&BATCH_V1_SUCCESSPOLICY), Keep),
    field("suspend", Type::Bool, Keep),
    field("template", Type::Struct(&CORE_V1_PODTEMPLATESPEC), Fill),
    field("ttlSecondsAfterFinished", Type::Int32, Keep),
] };

static BATCH_V1_JOBSTATUS: Struct = Struct { name: "JobStatus", atomic: false, fields: &[
    field("active", Type::Int32, Drop),
    field("completedIndexes", Type::String, Drop),
    field("completionTime", Type::Time, Keep),
    field("conditions", Type::List(&Type::Struct(&BATCH_V1_JOBCONDITION), Atomic), Drop),
    field("failed", Type::Int32, Drop),
    field("failedIndexes", Type::String, Keep),
    field("ready", Type::Int32, Keep),
    field("startTime", Type::Time, Keep),
    field("succeeded", Type::Int32, Drop),
    field("terminating", Type::Int32, Keep),
    field("uncountedTerminatedPods", Type::Struct(&BATCH_V1_UNCOUNTEDTERMINATEDPODS), Keep),
] };

static BATCH_V1_JOBTEMPLATESPEC: Struct = Struct { name: "JobTemplateSpec", atomic: false, fields: &[
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("spec", Type::Struct(&BATCH_V1_JOBSPEC), Fill),
] };

static BATCH_V1_PODFAILUREPOLICY: Struct = Struct { name: "PodFailurePolicy", atomic: false, fields: &[
    field("rules", Type::List(&Type::Struct(&BATCH_V1_PODFAILUREPOLICYRULE), Atomic), Fill),
] };

static BATCH_V1_PODFAILUREPOLICYONEXITCODESREQUIREMENT: Struct = Struct { name: "PodFailurePolicyOnExitCodesRequirement", atomic: false, fields: &[
    field("containerName", Type::String, Keep),
    field("operator", Type::String, Fill),
    field("values", Type::List(&Type::Int32, Set), Fill),
] };

static BATCH_V1_PODFAILUREPOLICYONPODCONDITIONSPATTERN: Struct = Struct { name: "PodFailurePolicyOnPodConditionsPattern", atomic: false, fields: &[
    field("status", Type::String, Fill),
    field("type", Type::String, Fill),
] };

static BATCH_V1_PODFAILUREPOLICYRULE: Struct = Struct { name: "PodFailurePolicyRule", atomic: false, fields: &[
    field("action", Type::String, Fill),
    field("onExitCodes", Type::Struct(&BATCH_V1_PODFAILUREPOLICYONEXITCODESREQUIREMENT), Keep),
    field("onPodConditions", Type::List(&Type::Struct(&BATCH_V1_PODFAILUREPOLICYONPODCONDITIONSPATTERN), Atomic), Drop),
] };

static BATCH_V1_SUCCESSPOLICY: Struct = Struct { name: "SuccessPolicy", atomic: false, fields: &[
    field("rules", Type::List(&Type::Struct(&BATCH_V1_SUCCESSPOLICYRULE), Atomic), Fill),
] };

static BATCH_V1_SUCCESSPOLICYRULE: Struct = Struct { name: "SuccessPolicyRule", atomic: false, fields: &[
    field("succeededCount", Type::Int32, Keep),
    field("succeededIndexes", Type::String, Keep),
] };

static BATCH_V1_UNCOUNTEDTERMINATEDPODS: Struct = Struct { name: "UncountedTerminatedPods", atomic: false, fields: &[
    field("failed", Type::List(&Type::String, Set), Drop),
    field("succeeded", Type::List(&Type::String, Set), Drop),
] };

static CERTIFICATES_V1_CERTIFICATESIGNINGREQUEST: Struct = Struct { name: "CertificateSigningRequest", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("spec", Type::Struct(&CERTIFICATES_V1_CERTIFICATESIGNINGREQUESTSPEC), Fill),
    field("status", Type::Struct(&CERTIFICATES_V1_CERTIFICATESIGNINGREQUESTSTATUS), Fill),
] };

static CERTIFICATES_V1_CERTIFICATESIGNINGREQUESTCONDITION: Struct = Struct { name: "CertificateSigningRequestCondition", atomic: false, fields: &[
    field("lastTransitionTime", Type::Time, Drop),
    field("lastUpdateTime", Type::Time, Drop),
    field("message", Type::String, Drop),
    field("reason", Type::String, Drop),
    field("status", Type::String, Fill),
    field("type", Type::String, Fill),
] };

static CERTIFICATES_V1_CERTIFICATESIGNINGREQUESTSPEC: Struct = Struct { name: "CertificateSigningRequestSpec", atomic: false, fields: &[
    field("expirationSeconds", Type::Int32, Keep),
    field("extra", Type::Map { values: &Type::List(&Type::String, Atomic), atomic: false }, Drop),
    field("groups", Type::List(&Type::String, Atomic), Drop),
    field("request", Type::Bytes, Fill),
    field("signerName", Type::String, Fill),
    field("uid", Type::String, Drop),
    field("usages", Type::List(&Type::String, Atomic), Drop),
    field("username", Type::String, Drop),
] };

static CERTIFICATES_V1_CERTIFICATESIGNINGREQUESTSTATUS: Struct = Struct { name: "CertificateSigningRequestStatus", atomic: false, fields: &[
    field("certificate", Type::Bytes, Drop),
    field("conditions", Type::List(&Type::Struct(&CERTIFICATES_V1_CERTIFICATESIGNINGREQUESTCONDITION), Keyed(&["type"])), Drop),
] };

static COORDINATION_V1_LEASE: Struct = Struct { name: "Lease", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("spec", Type::Struct(&COORDINATION_V1_LEASESPEC), Fill),
] };

static COORDINATION_V1_LEASESPEC: Struct = Struct { name: "LeaseSpec", atomic: false, fields: &[
    field("acquireTime", Type::MicroTime, Keep),
    field("holderIdentity", Type::String, Keep),
    field("leaseDurationSeconds", Type::Int32, Keep),
    field("leaseTransitions", Type::Int32, Keep),
    field("preferredHolder", Type::String, Keep),
    field("renewTime", Type::MicroTime, Keep),
    field("strategy", Type::String, Keep),
] };

static CORE_V1_AWSELASTICBLOCKSTOREVOLUMESOURCE: Struct = Struct { name: "AWSElasticBlockStoreVolumeSource", atomic: false, fields: &[
    field("fsType", Type::String, Drop),
    field("partition", Type::Int32, Drop),
    field("readOnly", Type::Bool, Drop),
    field("volumeID", Type::String, Fill),
] };

static CORE_V1_AFFINITY: Struct = Struct { name: "Affinity", atomic: false, fields: &[
    field("nodeAffinity", Type::Struct(&CORE_V1_NODEAFFINITY), Keep),
    field("podAffinity", Type::Struct(&CORE_V1_PODAFFINITY), Keep),
    field("podAntiAffinity", Type::Struct(&CORE_V1_PODANTIAFFINITY), Keep),
] };

static CORE_V1_APPARMORPROFILE: Struct = Struct { name: "AppArmorProfile", atomic: false, fields: &[
    field("localhostProfile", Type::String, Keep),
    field("type", Type::String, Fill),
] };

static CORE_V1_ATTACHEDVOLUME: Struct = Struct { name: "AttachedVolume", atomic: false, fields: &[
    field("devicePath", Type::String, Fill),
    field("name", Type::String, Fill),
] };

static CORE_V1_AZUREDISKVOLUMESOURCE: Struct = Struct { name: "AzureDiskVolumeSource", atomic: false, fields: &[
    Field { default: Some(Literal::String("ReadWrite")), ..field("cachingMode", Type::String, Keep) },
    field("diskName", Type::String, Fill),
    field("diskURI", Type::String, Fill),
    Field { default: Some(Literal::String("ext4")), ..field("fsType", Type::String, Keep) },
    Field { default: Some(Literal::String("Shared")), ..field("kind", Type::String, Keep) },
    Field { default: Some(Literal::Bool(false)), ..field("readOnly", Type::Bool, Keep) },
] };

static CORE_V1_AZUREFILEPERSISTENTVOLUMESOURCE: Struct = Struct { name: "AzureFilePersistentVolumeSource", atomic: false, fields: &[
    field("readOnly", Type::Bool, Drop),
    field("secretName", Type::String, Fill),
    field("secretNamespace", Type::String, Keep),
    field("shareName", Type::String, Fill),
] };

static CORE_V1_AZUREFILEVOLUMESOURCE: Struct = Struct { name: "AzureFileVolumeSource", atomic: false, fields: &[
    field("readOnly", Type::Bool, Drop),
    field("secretName", Type::String, Fill),
    field("shareName", Type::String, Fill),
] };

static CORE_V1_BINDING: Struct = Struct { name: "Binding", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("target", Type::Struct(&CORE_V1_OBJECTREFERENCE), Fill),
] };

static CORE_V1_CSIPERSISTENTVOLUMESOURCE: Struct = Struct { name: "CSIPersistentVolumeSource", atomic: false, fields: &[
    field("controllerExpandSecretRef", Type::Struct(&CORE_V1_SECRETREFERENCE), Keep),
    field("controllerPublishSecretRef", Type::Struct(&CORE_V1_SECRETREFERENCE), Keep),
    field("driver", Type::String, Fill),
    field("fsType", Type::String, Drop),
    field("nodeExpandSecretRef", Type::Struct(&CORE_V1_SECRETREFERENCE), Keep),
    field("nodePublishSecretRef", Type::Struct(&CORE_V1_SECRETREFERENCE), Keep),
    field("nodeStageSecretRef", Type::Struct(&CORE_V1_SECRETREFERENCE), Keep),
    field("readOnly", Type::Bool, Drop),
    field("volumeAttributes", Type::Map { values: &Type::String, atomic: false }, Drop),
    field("volumeHandle", Type::String, Fill),
] };

static CORE_V1_CSIVOLUMESOURCE: Struct = Struct { name: "CSIVolumeSource", atomic: false, fields: &[
    field("driver", Type::String, Fill),
    field("fsType", Type::String, Keep),
    field("nodePublishSecretRef", Type::Struct(&CORE_V1_LOCALOBJECTREFERENCE), Keep),
    field("readOnly", Type::Bool, Keep),
    field("volumeAttributes", Type::Map { values: &Type::String, atomic: false }, Drop),
] };

static CORE_V1_CAPABILITIES: Struct = Struct { name: "Capabilities", atomic: false, fields: &[
    field("add", Type::List(&Type::String, Atomic), Drop),
    field("drop", Type::List(&Type::String, Atomic), Drop),
] };

static CORE_V1_CEPHFSPERSISTENTVOLUMESOURCE: Struct = Struct { name: "CephFSPersistentVolumeSource", atomic: false, fields: &[
    field("monitors", Type::List(&Type::String, Atomic), Fill),
    field("path", Type::String, Drop),
    field("readOnly", Type::Bool, Drop),
    field("secretFile", Type::String, Drop),
    field("secretRef", Type::Struct(&CORE_V1_SECRETREFERENCE), Keep),
    field("user", Type::String, Drop),
] };

static CORE_V1_CEPHFSVOLUMESOURCE: Struct = Struct { name: "CephFSVolumeSource", atomic: false, fields: &[
    field("monitors", Type::List(&Type::String, Atomic), Fill),
    field("path", Type::String, Drop),
    field("readOnly", Type::Bool, Drop),
    field("secretFile", Type::String, Drop),
    field("secretRef", Type::Struct(&CORE_V1_LOCALOBJECTREFERENCE), Keep),
    field("user", Type::String, Drop),
] };

static CORE_V1_CINDERPERSISTENTVOLUMESOURCE: Struct = Struct { name: "CinderPersistentVolumeSource", atomic: false, fields: &[
    field("fsType", Type::String, Drop),
    field("readOnly", Type::Bool, Drop),
    field("secretRef", Type::Struct(&CORE_V1_SECRETREFERENCE), Keep),
    field("volumeID", Type::String, Fill),
] };

static CORE_V1_CINDERVOLUMESOURCE: Struct = Struct { name: "CinderVolumeSource", atomic: false, fields: &[
    field("fsType", Type::String, Drop),
    field("readOnly", Type::Bool, Drop),
    field("secretRef", Type::Struct(&CORE_V1_LOCALOBJECTREFERENCE), Keep),
    field("volumeID", Type::String, Fill),
] };

static CORE_V1_CLIENTIPCONFIG: Struct = Struct { name: "ClientIPConfig", atomic: false, fields: &[
    field("timeoutSeconds", Type::Int32, Keep),
] };

static CORE_V1_CLUSTERTRUSTBUNDLEPROJECTION: Struct = Struct { name: "ClusterTrustBundleProjection", atomic: false, fields: &[
    field("labelSelector", Type::Struct(&META_V1_LABELSELECTOR), Keep),
    field("name", Type::String, Keep),
    field("optional", Type::Bool, Keep),
    field("path", Type::String, Fill),
    field("signerName", Type::String, Keep),
] };

static CORE_V1_COMPONENTCONDITION: Struct = Struct { name: "ComponentCondition", atomic: false, fields: &[
    field("error", Type::String, Drop),
    field("message", Type::String, Drop),
    field("status", Type::String, Fill),
    field("type", Type::String, Fill),
] };

static CORE_V1_COMPONENTSTATUS: Struct = Struct { name: "ComponentStatus", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("conditions", Type::List(&Type::Struct(&CORE_V1_COMPONENTCONDITION), Keyed(&["type"])), Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
] };

static CORE_V1_CONFIGMAP: Struct = Struct { name: "ConfigMap", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("binaryData", Type::Map { values: &Type::Bytes, atomic: false }, Drop),
    field("data", Type::Map { values: &Type::String, atomic: false }, Drop),
    field("immutable", Type::Bool, Keep),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
] };

static CORE_V1_CONFIGMAPENVSOURCE: Struct = Struct { name: "ConfigMapEnvSource", atomic: false, fields: &[
    field("name", Type::String, Drop),
    field("optional", Type::Bool, Keep),
] };

static CORE_V1_CONFIGMAPKEYSELECTOR: Struct = Struct { name: "ConfigMapKeySelector", atomic: true, fields: &[
    field("key", Type::String, Fill),
    field("name", Type::String, Drop),
    field("optional", Type::Bool, Keep),
] };

static CORE_V1_CONFIGMAPNODECONFIGSOURCE: Struct = Struct { name: "ConfigMapNodeConfigSource", atomic: false, fields: &[
    field("kubeletConfigKey", Type::String, Fill),
    field("name", Type::String, Fill),
    field("namespace", Type::String, Fill),
    field("resourceVersion", Type::String, Drop),
    field("uid", Type::String, Drop),
] };

static CORE_V1_CONFIGMAPPROJECTION: Struct = Struct { name: "ConfigMapProjection", atomic: false, fields: &[
    field("items", Type::List(&Type::Struct(&CORE_V1_KEYTOPATH), Atomic), Drop),
    field("name", Type::String, Drop),
    field("optional", Type::Bool, Keep),
] };

static CORE_V1_CONFIGMAPVOLUMESOURCE: Struct = Struct { name: "ConfigMapVolumeSource", atomic: false, fields: &[
    field("defaultMode", Type::Int32, Keep),
    field("items", Type::List(&Type::Struct(&CORE_V1_KEYTOPATH), Atomic), Drop),
    field("name", Type::String, Drop),
    field("optional", Type::Bool, Keep),
] };

static CORE_V1_CONTAINER: Struct = Struct { name: "Container", atomic: false, fields: &[
    field("args", Type::List(&Type::String, Atomic), Drop),
    field("command", Type::List(&Type::String, Atomic), Drop),
    field("env", Type::List(&Type::Struct(&CORE_V1_ENVVAR), Keyed(&["name"])), Drop),
    field("envFrom", Type::List(&Type::Struct(&CORE_V1_ENVFROMSOURCE), Atomic), Drop),
    field("image", Type::String, Drop),
    field("imagePullPolicy", Type::String, Drop),
    field("lifecycle", Type::Struct(&CORE_V1_LIFECYCLE), Keep),
    field("livenessProbe", Type::Struct(&CORE_V1_PROBE), Keep),
    field("name", Type::String, Fill),
    field("ports", Type::List(&Type::Struct(&CORE_V1_CONTAINERPORT), Keyed(&["containerPort","protocol"])), Drop),
    field("readinessProbe", Type::Struct(&CORE_V1_PROBE), Keep),
    field("resizePolicy", Type::List(&Type::Struct(&CORE_V1_CONTAINERRESIZEPOLICY), Atomic), Drop),
    field("resources", Type::Struct(&CORE_V1_RESOURCEREQUIREMENTS), Fill),
    field("restartPolicy", Type::String, Keep),
    field("restartPolicyRules", Type::List(&Type::Struct(&CORE_V1_CONTAINERRESTARTRULE), Atomic), Drop),
    field("securityContext", Type::Struct(&CORE_V1_SECURITYCONTEXT), Keep),
    field("startupProbe", Type::Struct(&CORE_V1_PROBE), Keep),
    field("stdin", Type::Bool, Drop),
    field("stdinOnce", Type::Bool, Drop),
    field("terminationMessagePath", Type::String, Drop),
    field("terminationMessagePolicy", Type::String, Drop),
    field("tty", Type::Bool, Drop),
    field("volumeDevices", Type::List(&Type::Struct(&CORE_V1_VOLUMEDEVICE), Keyed(&["devicePath"])), Drop),
    field("volumeMounts", Type::List(&Type::Struct(&CORE_V1_VOLUMEMOUNT), Keyed(&["mountPath"])), Drop),
    field("workingDir", Type::String, Drop),
] };

static CORE_V1_CONTAINEREXTENDEDRESOURCEREQUEST: Struct = Struct { name: "ContainerExtendedResourceRequest", atomic: false, fields: &[
    field("containerName", Type::String, Fill),
    field("requestName", Type::String, Fill),
    field("resourceName", Type::String, Fill),
] };

static CORE_V1_CONTAINERIMAGE: Struct = Struct { name: "ContainerImage", atomic: false, fields: &[
    field("names", Type::List(&Type::String, Atomic), Fill),
    field("sizeBytes", Type::Int64, Drop),
] };

static CORE_V1_CONTAINERPORT: Struct = Struct { name: "ContainerPort", atomic: false, fields: &[
    field("containerPort", Type::Int32, Fill),
    field("hostIP", Type::String, Drop),
    field("hostPort", Type::Int32, Drop),
    field("name", Type::String, Drop),
    Field { default: Some(Literal::String("TCP")), ..field("protocol", Type::String, Drop) },
] };

static CORE_V1_CONTAINERRESIZEPOLICY: Struct = Struct { name: "ContainerResizePolicy", atomic: false, fields: &[
    field("resourceName", Type::String, Fill),
    field("restartPolicy", Type::String, Fill),
] };

static CORE_V1_CONTAINERRESTARTRULE: Struct = Struct { name: "ContainerRestartRule", atomic: false, fields: &[
    field("action", Type::String, Drop),
    field("exitCodes", Type::Struct(&CORE_V1_CONTAINERRESTARTRULEONEXITCODES), Keep),
] };

static CORE_V1_CONTAINERRESTARTRULEONEXITCODES: Struct = Struct { name: "ContainerRestartRuleOnExitCodes", atomic: false, fields: &[
    field("operator", Type::String, Drop),
    field("values", Type::List(&Type::Int32, Set), Drop),
] };

static CORE_V1_CONTAINERSTATE: Struct = Struct { name: "ContainerState", atomic: false, fields: &[
    field("running", Type::Struct(&CORE_V1_CONTAINERSTATERUNNING), Keep),
    field("terminated", Type::Struct(&CORE_V1_CONTAINERSTATETERMINATED), Keep),
    field("waiting", Type::Struct(&CORE_V1_CONTAINERSTATEWAITING), Keep),
] };

static CORE_V1_CONTAINERSTATERUNNING: Struct = Struct { name: "ContainerStateRunning", atomic: false, fields: &[
    field("startedAt", Type::Time, Drop),
] };

static CORE_V1_CONTAINERSTATETERMINATED: Struct = Struct { name: "ContainerStateTerminated", atomic: false, fields: &[
    field("containerID", Type::String, Drop),
    field("exitCode", Type::Int32, Fill),
    field("finishedAt", Type::Time, Drop),
    field("message", Type::String, Drop),
    field("reason", Type::String, Drop),
    field("signal", Type::Int32, Drop),
    field("startedAt", Type::Time, Drop),
] };

static CORE_V1_CONTAINERSTATEWAITING: Struct = Struct { name: "ContainerStateWaiting", atomic: false, fields: &[
    field("message", Type::String, Drop),
    field("reason", Type::String, Drop),
] };

static CORE_V1_CONTAINERSTATUS: Struct = Struct { name: "ContainerStatus", atomic: false, fields: &[
    field("allocatedResources", Type::Map { values: &Type::Quantity, atomic: false }, Drop),
    field("allocatedResourcesStatus", Type::List(&Type::Struct(&CORE_V1_RESOURCESTATUS), Keyed(&["name"])), Drop),
    field("containerID", Type::String, Drop),
    field("image", Type::String, Fill),
    field("imageID", Type::String, Fill),
    field("lastState", Type::Struct(&CORE_V1_CONTAINERSTATE), Fill),
    field("name", Type::String, Fill),
    field("ready", Type::Bool, Fill),
    field("resources", Type::Struct(&CORE_V1_RESOURCEREQUIREMENTS), Keep),
    field("restartCount", Type::Int32, Fill),
    field("started", Type::Bool, Keep),
    field("state", Type::Struct(&CORE_V1_CONTAINERSTATE), Fill),
    field("stopSignal", Type::String, Keep),
    field("user", Type::Struct(&CORE_V1_CONTAINERUSER), Keep),
    field("volumeMounts", Type::List(&Type::Struct(&CORE_V1_VOLUMEMOUNTSTATUS), Keyed(&["mountPath"])), Drop),
] };

static CORE_V1_CONTAINERUSER: Struct = Struct { name: "ContainerUser", atomic: false, fields: &[
    field("linux", Type::Struct(&CORE_V1_LINUXCONTAINERUSER), Keep),
] };

static CORE_V1_DAEMONENDPOINT: Struct = Struct { name: "DaemonEndpoint", atomic: false, fields: &[
    field("Port", Type::Int32, Fill),
] };

static CORE_V1_DOWNWARDAPIPROJECTION: Struct = Struct { name: "DownwardAPIProjection", atomic: false, fields: &[
    field("items", Type::List(&Type::Struct(&CORE_V1_DOWNWARDAPIVOLUMEFILE), Atomic), Drop),
] };

static CORE_V1_DOWNWARDAPIVOLUMEFILE: Struct = Struct { name: "DownwardAPIVolumeFile", atomic: false, fields: &[
    field("fieldRef", Type::Struct(&CORE_V1_OBJECTFIELDSELECTOR), Keep),
    field("mode", Type::Int32, Keep),
    field("path", Type::String, Fill),
    field("resourceFieldRef", Type::Struct(&CORE_V1_RESOURCEFIELDSELECTOR), Keep),
] };

static CORE_V1_DOWNWARDAPIVOLUMESOURCE: Struct = Struct { name: "DownwardAPIVolumeSource", atomic: false, fields: &[
    field("defaultMode", Type::Int32, Keep),
    field("items", Type::List(&Type::Struct(&CORE_V1_DOWNWARDAPIVOLUMEFILE), Atomic), Drop),
] };

static CORE_V1_EMPTYDIRVOLUMESOURCE: Struct = Struct { name: "EmptyDirVolumeSource", atomic: false, fields: &[
    field("medium", Type::String, Drop),
    field("sizeLimit", Type::Quantity, Keep),
] };

static CORE_V1_ENDPOINTADDRESS: Struct = Struct { name: "EndpointAddress", atomic: true, fields: &[
    field("hostname", Type::String, Drop),
    field("ip", Type::String, Fill),
    field("nodeName", Type::String, Keep),
    field("targetRef", Type::Struct(&CORE_V1_OBJECTREFERENCE), Keep),
] };

static CORE_V1_ENDPOINTPORT: Struct = Struct { name: "EndpointPort", atomic: true, fields: &[
    field("appProtocol", Type::String, Keep),
    field("name", Type::String, Drop),
    field("port", Type::Int32, Fill),
    field("protocol", Type::String, Drop),
] };

static CORE_V1_ENDPOINTSUBSET: Struct = Struct { name: "EndpointSubset", atomic: false, fields: &[
    field("addresses", Type::List(&Type::Struct(&CORE_V1_ENDPOINTADDRESS), Atomic), Drop),
    field("notReadyAddresses", Type::List(&Type::Struct(&CORE_V1_ENDPOINTADDRESS), Atomic), Drop),
    field("ports", Type::List(&Type::Struct(&CORE_V1_ENDPOINTPORT), Atomic), Drop),
] };

static CORE_V1_ENDPOINTS: Struct = Struct { name: "Endpoints", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("subsets", Type::List(&Type::Struct(&CORE_V1_ENDPOINTSUBSET), Atomic), Drop),
] };

static CORE_V1_ENVFROMSOURCE: Struct = Struct { name: "EnvFromSource", atomic: false, fields: &[
    field("configMapRef", Type::Struct(&CORE_V1_CONFIGMAPENVSOURCE), Keep),
    field("prefix", Type::String, Drop),
    field("secretRef", Type::Struct(&CORE_V1_SECRETENVSOURCE), Keep),
] };

static CORE_V1_ENVVAR: Struct = Struct { name: "EnvVar", atomic: false, fields: &[
    field("name", Type::String, Fill),
    field("value", Type::String, Drop),
    field("valueFrom", Type::Struct(&CORE_V1_ENVVARSOURCE), Keep),
] };

static CORE_V1_ENVVARSOURCE: Struct = Struct { name: "EnvVarSource", atomic: false, fields: &[
    field("configMapKeyRef", Type::Struct(&CORE_V1_CONFIGMAPKEYSELECTOR), Keep),
    field("fieldRef", Type::Struct(&CORE_V1_OBJECTFIELDSELECTOR), Keep),
    field("fileKeyRef", Type::Struct(&CORE_V1_FILEKEYSELECTOR), Keep),
    field("resourceFieldRef", Type::Struct(&CORE_V1_RESOURCEFIELDSELECTOR), Keep),
    field("secretKeyRef", Type::Struct(&CORE_V1_SECRETKEYSELECTOR), Keep),
] };

static CORE_V1_EPHEMERALCONTAINER: Struct = Struct { name: "EphemeralContainer", atomic: false, fields: &[
    field("args", Type::List(&Type::String, Atomic), Drop),
    field("command", Type::List(&Type::String, Atomic), Drop),
    field("env", Type::List(&Type::Struct(&CORE_V1_ENVVAR), Keyed(&["name"])), Drop),
    field("envFrom", Type::List(&Type::Struct(&CORE_V1_ENVFROMSOURCE), Atomic), Drop),
    field("image", Type::String, Drop),
    field("imagePullPolicy", Type::String, Drop),
    field("lifecycle", Type::Struct(&CORE_V1_LIFECYCLE), Keep),
    field("livenessProbe", Type::Struct(&CORE_V1_PROBE), Keep),
    field("name", Type::String, Fill),
    field("ports", Type::List(&Type::Struct(&CORE_V1_CONTAINERPORT), Keyed(&["containerPort","protocol"])), Drop),
    field("readinessProbe", Type::Struct(&CORE_V1_PROBE), Keep),
    field("resizePolicy", Type::List(&Type::Struct(&CORE_V1_CONTAINERRESIZEPOLICY), Atomic), Drop),
    field("resources", Type::Struct(&CORE_V1_RESOURCEREQUIREMENTS), Fill),
    field("restartPolicy", Type::String, Keep),
    field("restartPolicyRules", Type::List(&Type::Struct(&CORE_V1_CONTAINERRESTARTRULE), Atomic), Drop),
    field("securityContext", Type::Struct(&CORE_V1_SECURITYCONTEXT), Keep),
    field("startupProbe", Type::Struct(&CORE_V1_PROBE), Keep),
    field("stdin", Type::Bool, Drop),
    field("stdinOnce", Type::Bool, Drop),
    field("targetContainerName", Type::String, Drop),
    field("terminationMessagePath", Type::String, Drop),
    field("terminationMessagePolicy", Type::String, Drop),
    field("tty", Type::Bool, Drop),
    field("volumeDevices", Type::List(&Type::Struct(&CORE_V1_VOLUMEDEVICE), Keyed(&["devicePath"])), Drop),
    field("volumeMounts", Type::List(&Type::Struct(&CORE_V1_VOLUMEMOUNT), Keyed(&["mountPath"])), Drop),
    field("workingDir", Type::String, Drop),
] };

static CORE_V1_EPHEMERALVOLUMESOURCE: Struct = Struct { name: "EphemeralVolumeSource", atomic: false, fields: &[
    field("volumeClaimTemplate", Type::Struct(&CORE_V1_PERSISTENTVOLUMECLAIMTEMPLATE), Keep),
] };

static CORE_V1_EVENT: Struct = Struct { name: "Event", atomic: false, fields: &[
    field("action", Type::String, Drop),
    field("apiVersion", Type::String, Drop),
    field("count", Type::Int32, Drop),
    field("eventTime", Type::MicroTime, Drop),
    field("firstTimestamp", Type::Time, Drop),
    field("involvedObject", Type::Struct(&CORE_V1_OBJECTREFERENCE), Fill),
    field("kind", Type::String, Drop),
    field("lastTimestamp", Type::Time, Drop),
    field("message", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("reason", Type::String, Drop),
    field("related", Type::Struct(&CORE_V1_OBJECTREFERENCE), Keep),
    field("reportingComponent", Type::String, Fill),
    field("reportingInstance", Type::String, Fill),
    field("series", Type::Struct(&CORE_V1_EVENTSERIES), Keep),
    field("source", Type::Struct(&CORE_V1_EVENTSOURCE), Fill),
    field("type", Type::String, Drop),
] };

static CORE_V1_EVENTSERIES: Struct = Struct { name: "EventSeries", atomic: false, fields: &[
    field("count", Type::Int32, Drop),
    field("lastObservedTime", Type::MicroTime, Drop),
] };

static CORE_V1_EVENTSOURCE: Struct = Struct { name: "EventSource", atomic: false, fields: &[
    field("component", Type::String, Drop),
    field("host", Type::String, Drop),
] };

static CORE_V1_EXECACTION: Struct = Struct { name: "ExecAction", atomic: false, fields: &[
    field("command", Type::List(&Type::String, Atomic), Drop),
] };

static CORE_V1_FCVOLUMESOURCE: Struct = Struct { name: "FCVolumeSource", atomic: false, fields: &[
    field("fsType", Type::String, Drop),
    field("lun", Type::Int32, Keep),
    field("readOnly", Type::Bool, Drop),
    field("targetWWNs", Type::List(&Type::String, Atomic), Drop),
    field("wwids", Type::List(&Type::String, Atomic), Drop),
] };

static CORE_V1_FILEKEYSELECTOR: Struct = Struct { name: "FileKeySelector", atomic: true, fields: &[
    field("key", Type::String, Fill),
    Field { default: Some(Literal::Bool(false)), ..field("optional", Type::Bool, Keep) },
    field("path", Type::String, Fill),
    field("volumeName", Type::String, Fill),
] };

static CORE_V1_FLEXPERSISTENTVOLUMESOURCE: Struct = Struct { name: "FlexPersistentVolumeSource", atomic: false, fields: &[
    field("driver", Type::String, Fill),
    field("fsType", Type::String, Drop),
    field("options", Type::Map { values: &Type::String, atomic: false }, Drop),
    field("readOnly", Type::Bool, Drop),
    field("secretRef", Type::Struct(&CORE_V1_SECRETREFERENCE), Keep),
] };

static CORE_V1_FLEXVOLUMESOURCE: Struct = Struct { name: "FlexVolumeSource", atomic: false, fields: &[
    field("driver", Type::String, Fill),
    field("fsType", Type::String, Drop),
    field("options", Type::Map { values: &Type::String, atomic: false }, Drop),
    field("readOnly", Type::Bool, Drop),
    field("secretRef", Type::Struct(&CORE_V1_LOCALOBJECTREFERENCE), Keep),
] };

static CORE_V1_FLOCKERVOLUMESOURCE: Struct = Struct { name: "FlockerVolumeSource", atomic: false, fields: &[
    field("datasetName", Type::String, Drop),
    field("datasetUUID", Type::String, Drop),
] };

static CORE_V1_GCEPERSISTENTDISKVOLUMESOURCE: Struct = Struct { name: "GCEPersistentDiskVolumeSource", atomic: false, fields: &[
    field("fsType", Type::String, Drop),
    field("partition", Type::Int32, Drop),
    field("pdName", Type::String, Fill),
    field("readOnly", Type::Bool, Drop),
] };

static CORE_V1_GRPCACTION: Struct = Struct { name: "GRPCAction", atomic: false, fields: &[
    field("port", Type::Int32, Fill),
    field("service", Type::String, Keep),
] };

static CORE_V1_GITREPOVOLUMESOURCE: Struct = Struct { name: "GitRepoVolumeSource", atomic: false, fields: &[
    field("directory", Type::String, Drop),
    field("repository", Type::String, Fill),
    field("revision", Type::String, Drop),
] };

static CORE_V1_GLUSTERFSPERSISTENTVOLUMESOURCE: Struct = Struct { name: "GlusterfsPersistentVolumeSource", atomic: false, fields: &[
    field("endpoints", Type::String, Fill),
    field("endpointsNamespace", Type::String, Keep),
    field("path", Type::String, Fill),
    field("readOnly", Type::Bool, Drop),
] };

static CORE_V1_GLUSTERFSVOLUMESOURCE: Struct = Struct { name: "GlusterfsVolumeSource", atomic: false, fields: &[
    field("endpoints", Type::String, Fill),
    field("path", Type::String, Fill),
    field("readOnly", Type::Bool, Drop),
] };

static CORE_V1_HTTPGETACTION: Struct = Struct { name: "HTTPGetAction", atomic: false, fields: &[
    field("host", Type::String, Drop),
    field("httpHeaders", Type::List(&Type::Struct(&CORE_V1_HTTPHEADER), Atomic), Drop),
    field("path", Type::String, Drop),
    field("port", Type::IntOrString, Fill),
    field("scheme", Type::String, Drop),
] };

static CORE_V1_HTTPHEADER: Struct = Struct { name: "HTTPHeader", atomic: false, fields: &[
    field("name", Type::String, Fill),
    field("value", Type::String, Fill),
] };

static CORE_V1_HOSTALIAS: Struct = Struct { name: "HostAlias", atomic: false, fields: &[
    field("hostnames", Type::List(&Type::String, Atomic), Drop),
    field("ip", Type::String, Fill),
] };

static CORE_V1_HOSTIP: Struct = Struct { name: "HostIP", atomic: false, fields: &[
    field("ip", Type::String, Fill),
] };

static CORE_V1_HOSTPATHVOLUMESOURCE: Struct = Struct { name: "HostPathVolumeSource", atomic: false, fields: &[
    field("path", Type::String, Fill),
    field("type", Type::String, Keep),
] };

static CORE_V1_ISCSIPERSISTENTVOLUMESOURCE: Struct = Struct { name: "ISCSIPersistentVolumeSource", atomic: false, fields: &[
    field("chapAuthDiscovery", Type::Bool, Drop),
    field("chapAuthSession", Type::Bool, Drop),
    field("fsType", Type::String, Drop),
    field("initiatorName", Type::String, Keep),
    field("iqn", Type::String, Fill),
    Field { default: Some(Literal::String("default")), ..field("iscsiInterface", Type::String, Drop) },
    field("lun", Type::Int32, Fill),
    field("portals", Type::List(&Type::String, Atomic), Drop),
    field("readOnly", Type::Bool, Drop),
    field("secretRef", Type::Struct(&CORE_V1_SECRETREFERENCE), Keep),
    field("targetPortal", Type::String, Fill),
] };

static CORE_V1_ISCSIVOLUMESOURCE: Struct = Struct { name: "ISCSIVolumeSource", atomic: false, fields: &[
    field("chapAuthDiscovery", Type::Bool, Drop),
    field("chapAuthSession", Type::Bool, Drop),
    field("fsType", Type::String, Drop),
    field("initiatorName", Type::String, Keep),
    field("iqn", Type::String, Fill),
    Field { default: Some(Literal::String("default")), ..field("iscsiInterface", Type::String, Drop) },
    field("lun", Type::Int32, Fill),
    field("portals", Type::List(&Type::String, Atomic), Drop),
    field("readOnly", Type::Bool, Drop),
    field("secretRef", Type::Struct(&CORE_V1_LOCALOBJECTREFERENCE), Keep),
    field("targetPortal", Type::String, Fill),
] };

static CORE_V1_IMAGEVOLUMESOURCE: Struct = Struct { name: "ImageVolumeSource", atomic: false, fields: &[
    field("pullPolicy", Type::String, Drop),
    field("reference", Type::String, Drop),
] };

static CORE_V1_KEYTOPATH: Struct = Struct { name: "KeyToPath", atomic: false, fields: &[
    field("key", Type::String, Fill),
    field("mode", Type::Int32, Keep),
    field("path", Type::String, Fill),
] };

static CORE_V1_LIFECYCLE: Struct = Struct { name: "Lifecycle", atomic: false, fields: &[
    field("postStart", Type::Struct(&CORE_V1_LIFECYCLEHANDLER), Keep),
    field("preStop", Type::Struct(&CORE_V1_LIFECYCLEHANDLER), Keep),
    field("stopSignal", Type::String, Keep),
] };

static CORE_V1_LIFECYCLEHANDLER: Struct = Struct { name: "LifecycleHandler", atomic: false, fields: &[
    field("exec", Type::Struct(&CORE_V1_EXECACTION), Keep),
    field("httpGet", Type::Struct(&CORE_V1_HTTPGETACTION), Keep),
    field("sleep", Type::Struct(&CORE_V1_SLEEPACTION), Keep),
    field("tcpSocket", Type::Struct(&CORE_V1_TCPSOCKETACTION), Keep),
] };

static CORE_V1_LIMITRANGE: Struct = Struct { name: "LimitRange", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("spec", Type::Struct(&CORE_V1_LIMITRANGESPEC), Fill),
] };

static CORE_V1_LIMITRANGEITEM: Struct = Struct { name: "LimitRangeItem", atomic: false, fields: &[
    field("default", Type::Map { values: &Type::Quantity, atomic: false }, Drop),
    field("defaultRequest", Type::Map { values: &Type::Quantity, atomic: false }, Drop),
    field("max", Type::Map { values: &Type::Quantity, atomic: false }, Drop),
    field("maxLimitRequestRatio", Type::Map { values: &Type::Quantity, atomic: false }, Drop),
    field("min", Type::Map { values: &Type::Quantity, atomic: false }, Drop),
    field("type", Type::String, Fill),
] };

static CORE_V1_LIMITRANGESPEC: Struct = Struct { name: "LimitRangeSpec", atomic: false, fields: &[
    field("limits", Type::List(&Type::Struct(&CORE_V1_LIMITRANGEITEM), Atomic), Fill),
] };

static CORE_V1_LINUXCONTAINERUSER: Struct = Struct { name: "LinuxContainerUser", atomic: false, fields: &[
    field("gid", Type::Int64, Fill),
    field("supplementalGroups", Type::List(&Type::Int64, Atomic), Drop),
    field("uid", Type::Int64, Fill),
] };

static CORE_V1_LOADBALANCERINGRESS: Struct = Struct { name: "LoadBalancerIngress", atomic: false, fields: &[
    field("hostname", Type::String, Drop),
    field("ip", Type::String, Drop),
    field("ipMode", Type::String, Keep),
    field("ports", Type::List(&Type::Struct(&CORE_V1_PORTSTATUS), Atomic), Drop),
] };

static CORE_V1_LOADBALANCERSTATUS: Struct = Struct { name: "LoadBalancerStatus", atomic: false, fields: &[
    field("ingress", Type::List(&Type::Struct(&CORE_V1_LOADBALANCERINGRESS), Atomic), Drop),
] };

static CORE_V1_LOCALOBJECTREFERENCE: Struct = Struct { name: "LocalObjectReference", atomic: true, fields: &[
    field("name", Type::String, Drop),
] };

static CORE_V1_LOCALVOLUMESOURCE: Struct = Struct { name: "LocalVolumeSource", atomic: false, fields: &[
    field("fsType", Type::String, Keep),
    field("path", Type::String, Fill),
] };

static CORE_V1_MODIFYVOLUMESTATUS: Struct = Struct { name: "ModifyVolumeStatus", atomic: false, fields: &[
    field("status", Type::String, Fill),
    field("targetVolumeAttributesClassName", Type::String, Drop),
] };

static CORE_V1_NFSVOLUMESOURCE: Struct = Struct { name: "NFSVolumeSource", atomic: false, fields: &[
    field("path", Type::String, Fill),
    field("readOnly", Type::Bool, Drop),
    field("server", Type::String, Fill),
] };

static CORE_V1_NAMESPACE: Struct = Struct { name: "Namespace", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("spec", Type::Struct(&CORE_V1_NAMESPACESPEC), Fill),
    field("status", Type::Struct(&CORE_V1_NAMESPACESTATUS), Fill),
] };

static CORE_V1_NAMESPACECONDITION: Struct = Struct { name: "NamespaceCondition", atomic: false, fields: &[
    field("lastTransitionTime", Type::Time, Drop),
    field("message", Type::String, Drop),
    field("reason", Type::String, Drop),
    field("status", Type::String, Fill),
    field("type", Type::String, Fill),
] };

static CORE_V1_NAMESPACESPEC: Struct = Struct { name: "NamespaceSpec", atomic: false, fields: &[
    field("finalizers", Type::List(&Type::String, Atomic), Drop),
] };

static CORE_V1_NAMESPACESTATUS: Struct = Struct { name: "NamespaceStatus", atomic: false, fields: &[
    field("conditions", Type::List(&Type::Struct(&CORE_V1_NAMESPACECONDITION), Keyed(&["type"])), Drop),
    field("phase", Type::String, Drop),
] };

static CORE_V1_NODE: Struct = Struct { name: "Node", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("spec", Type::Struct(&CORE_V1_NODESPEC), Fill),
    field("status", Type::Struct(&CORE_V1_NODESTATUS), Fill),
] };

static CORE_V1_NODEADDRESS: Struct = Struct { name: "NodeAddress", atomic: false, fields: &[
    field("address", Type::String, Fill),
    field("type", Type::String, Fill),
] };

static CORE_V1_NODEAFFINITY: Struct = Struct { name: "NodeAffinity", atomic: false, fields: &[
    field("preferredDuringSchedulingIgnoredDuringExecution", Type::List(&Type::Struct(&CORE_V1_PREFERREDSCHEDULINGTERM), Atomic), Drop),
    field("requiredDuringSchedulingIgnoredDuringExecution", Type::Struct(&CORE_V1_NODESELECTOR), Keep),
] };

static CORE_V1_NODECONDITION: Struct = Struct { name: "NodeCondition", atomic: false, fields: &[
    field("lastHeartbeatTime", Type::Time, Drop),
    field("lastTransitionTime", Type::Time, Drop),
    field("message", Type::String, Drop),
    field("reason", Type::String, Drop),
    field("status", Type::String, Fill),
    field("type", Type::String, Fill),
] };

static CORE_V1_NODECONFIGSOURCE: Struct = Struct { name: "NodeConfigSource", atomic: false, fields: &[
    field("configMap", Type::Struct(&CORE_V1_CONFIGMAPNODECONFIGSOURCE), Keep),
] };

static CORE_V1_NODECONFIGSTATUS: Struct = Struct { name: "NodeConfigStatus", atomic: false, fields: &[
    field("active", Type::Struct(&CORE_V1_NODECONFIGSOURCE), Keep),
    field("assigned", Type::Struct(&CORE_V1_NODECONFIGSOURCE), Keep),
    field("error", Type::String, Drop),
    field("lastKnownGood", Type::Struct(&CORE_V1_NODECONFIGSOURCE), Keep),
] };

static CORE_V1_NODEDAEMONENDPOINTS: Struct = Struct { name: "NodeDaemonEndpoints", atomic: false, fields: &[
    field("kubeletEndpoint", Type::Struct(&CORE_V1_DAEMONENDPOINT), Fill),
] };

static CORE_V1_NODEFEATURES: Struct = Struct { name: "NodeFeatures", atomic: false, fields: &[
    field("supplementalGroupsPolicy", Type::Bool, Keep),
] };

static CORE_V1_NODERUNTIMEHANDLER: Struct = Struct { name: "NodeRuntimeHandler", atomic: false, fields: &[
    field("features", Type::Struct(&CORE_V1_NODERUNTIMEHANDLERFEATURES), Keep),
    field("name", Type::String, Fill),
] };

static CORE_V1_NODERUNTIMEHANDLERFEATURES: Struct = Struct { name: "NodeRuntimeHandlerFeatures", atomic: false, fields: &[
    field("recursiveReadOnlyMounts", Type::Bool, Keep),
    field("userNamespaces", Type::Bool, Keep),
] };

static CORE_V1_NODESELECTOR: Struct = Struct { name: "NodeSelector", atomic: true, fields: &[
    field("nodeSelectorTerms", Type::List(&Type::Struct(&CORE_V1_NODESELECTORTERM), Atomic), Fill),
] };

static CORE_V1_NODESELECTORREQUIREMENT: Struct = Struct { name: "NodeSelectorRequirement", atomic: false, fields: &[
    field("key", Type::String, Fill),
    field("operator", Type::String, Fill),
    field("values", Type::List(&Type::String, Atomic), Drop),
] };

static CORE_V1_NODESELECTORTERM: Struct = Struct { name: "NodeSelectorTerm", atomic: true, fields: &[
    field("matchExpressions", Type::List(&Type::Struct(&CORE_V1_NODESELECTORREQUIREMENT), Atomic), Drop),
    field("matchFields", Type::List(&Type::Struct(&CORE_V1_NODESELECTORREQUIREMENT), Atomic), Drop),
] };

static CORE_V1_NODESPEC: Struct = Struct { name: "NodeSpec", atomic: false, fields: &[
    field("configSource", Type::Struct(&CORE_V1_NODECONFIGSOURCE), Keep),
    field("externalID", Type::String, Drop),
    field("podCIDR", Type::String, Drop),
    field("podCIDRs", Type::List(&Type::String, Set), Drop),
    field("providerID", Type::String, Drop),
    field("taints", Type::List(&Type::Struct(&CORE_V1_TAINT), Atomic), Drop),
    field("unschedulable", Type::Bool, Drop),
] };

static CORE_V1_NODESTATUS: Struct = Struct { name: "NodeStatus", atomic: false, fields: &[
    field("addresses", Type::List(&Type::Struct(&CORE_V1_NODEADDRESS), Keyed(&["type"])), Drop),
    field("allocatable", Type::Map { values: &Type::Quantity, atomic: false }, Drop),
    field("capacity", Type::Map { values: &Type::Quantity, atomic: false }, Drop),
    field("conditions", Type::List(&Type::Struct(&CORE_V1_NODECONDITION), Keyed(&["type"])), Drop),
    field("config", Type::Struct(&CORE_V1_NODECONFIGSTATUS), Keep),
    field("daemonEndpoints", Type::Struct(&CORE_V1_NODEDAEMONENDPOINTS), Fill),
    field("features", Type::Struct(&CORE_V1_NODEFEATURES), Keep),
    field("images", Type::List(&Type::Struct(&CORE_V1_CONTAINERIMAGE), Atomic), Drop),
    field("nodeInfo", Type::Struct(&CORE_V1_NODESYSTEMINFO), Fill),
    field("phase", Type::String, Drop),
    field("runtimeHandlers", Type::List(&Type::Struct(&CORE_V1_NODERUNTIMEHANDLER), Atomic), Drop),
    field("volumesAttached", Type::List(&Type::Struct(&CORE_V1_ATTACHEDVOLUME), Atomic), Drop),
    field("volumesInUse", Type::List(&Type::String, Atomic), Drop),
] };

static CORE_V1_NODESWAPSTATUS: Struct = Struct { name: "NodeSwapStatus", atomic: false, fields: &[
    field("capacity", Type::Int64, Keep),
] };

static CORE_V1_NODESYSTEMINFO: Struct = Struct { name: "NodeSystemInfo", atomic: false, fields: &[
    field("architecture", Type::String, Fill),
    field("bootID", Type::String, Fill),
    field("containerRuntimeVersion", Type::String, Fill),
    field("kernelVersion", Type::String, Fill),
    field("kubeProxyVersion", Type::String, Fill),
    field("kubeletVersion", Type::String, Fill),
    field("machineID", Type::String, Fill),
    field("operatingSystem", Type::String, Fill),
    field("osImage", Type::String, Fill),
    field("swap", Type::Struct(&CORE_V1_NODESWAPSTATUS), Keep),
    field("systemUUID", Type::String, Fill),
] };

static CORE_V1_OBJECTFIELDSELECTOR: Struct = Struct { name: "ObjectFieldSelector", atomic: true, fields: &[
    field("apiVersion", Type::String, Drop),
    field("fieldPath", Type::String, Fill),
] };

static CORE_V1_OBJECTREFERENCE: Struct = Struct { name: "ObjectReference", atomic: true, fields: &[
    field("apiVersion", Type::String, Drop),
    field("fieldPath", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("name", Type::String, Drop),
    field("namespace", Type::String, Drop),
    field("resourceVersion", Type::String, Drop),
    field("uid", Type::String, Drop),
] };

static CORE_V1_PERSISTENTVOLUME: Struct = Struct { name: "PersistentVolume", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("spec", Type::Struct(&CORE_V1_PERSISTENTVOLUMESPEC), Fill),
    field("status", Type::Struct(&CORE_V1_PERSISTENTVOLUMESTATUS), Fill),
] };

static CORE_V1_PERSISTENTVOLUMECLAIM: Struct = Struct { name: "PersistentVolumeClaim", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("spec", Type::Struct(&CORE_V1_PERSISTENTVOLUMECLAIMSPEC), Fill),
    field("status", Type::Struct(&CORE_V1_PERSISTENTVOLUMECLAIMSTATUS), Fill),
] };

static CORE_V1_PERSISTENTVOLUMECLAIMCONDITION: Struct = Struct { name: "PersistentVolumeClaimCondition", atomic: false, fields: &[
    field("lastProbeTime", Type::Time, Drop),
    field("lastTransitionTime", Type::Time, Drop),
    field("message", Type::String, Drop),
    field("reason", Type::String, Drop),
    field("status", Type::String, Fill),
    field("type", Type::String, Fill),
] };

static CORE_V1_PERSISTENTVOLUMECLAIMSPEC: Struct = Struct { name: "PersistentVolumeClaimSpec", atomic: false, fields: &[
    field("accessModes", Type::List(&Type::String, Atomic), Drop),
    field("dataSource", Type::Struct(&CORE_V1_TYPEDLOCALOBJECTREFERENCE), Keep),
    field("dataSourceRef", Type::Struct(&CORE_V1_TYPEDOBJECTREFERENCE), Keep),
    field("resources", Type::Struct(&CORE_V1_VOLUMERESOURCEREQUIREMENTS), Fill),
    field("selector", Type::Struct(&META_V1_LABELSELECTOR), Keep),
    field("storageClassName", Type::String, Keep),
    field("volumeAttributesClassName", Type::String, Keep),
    field("volumeMode", Type::String, Keep),
    field("volumeName", Type::String, Drop),
] };

static CORE_V1_PERSISTENTVOLUMECLAIMSTATUS: Struct = Struct { name: "PersistentVolumeClaimStatus", atomic: false, fields: &[
    field("accessModes", Type::List(&Type::String, Atomic), Drop),
    field("allocatedResourceStatuses", Type::Map { values: &Type::String, atomic: false }, Drop),
    field("allocatedResources", Type::Map { values: &Type::Quantity, atomic: false }, Drop),
    field("capacity", Type::Map { values: &Type::Quantity, atomic: false }, Drop),
    field("conditions", Type::List(&Type::Struct(&CORE_V1_PERSISTENTVOLUMECLAIMCONDITION), Keyed(&["type"])), Drop),
    field("currentVolumeAttributesClassName", Type::String, Keep),
    field("modifyVolumeStatus", Type::Struct(&CORE_V1_MODIFYVOLUMESTATUS), Keep),
    field("phase", Type::String, Drop),
] };

static CORE_V1_PERSISTENTVOLUMECLAIMTEMPLATE: Struct = Struct { name: "PersistentVolumeClaimTemplate", atomic: false, fields: &[
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("spec", Type::Struct(&CORE_V1_PERSISTENTVOLUMECLAIMSPEC), Fill),
] };

static CORE_V1_PERSISTENTVOLUMECLAIMVOLUMESOURCE: Struct = Struct { name: "PersistentVolumeClaimVolumeSource", atomic: false, fields: &[
    field("claimName", Type::String, Fill),
    field("readOnly", Type::Bool, Drop),
] };

static CORE_V1_PERSISTENTVOLUMESPEC: Struct = Struct { name: "PersistentVolumeSpec", atomic: false, fields: &[
    field("accessModes", Type::List(&Type::String, Atomic), Drop),
    field("awsElasticBlockStore", Type::Struct(&CORE_V1_AWSELASTICBLOCKSTOREVOLUMESOURCE), Keep),
    field("azureDisk", Type::Struct(&CORE_V1_AZUREDISKVOLUMESOURCE), Keep),
    field("azureFile", Type::Struct(&CORE_V1_AZUREFILEPERSISTENTVOLUMESOURCE), Keep),
    field("capacity", Type::Map { values: &Type::Quantity, atomic: false }, Drop),
    field("cephfs", Type::Struct(&CORE_V1_CEPHFSPERSISTENTVOLUMESOURCE), Keep),
    field("cinder", Type::Struct(&CORE_V1_CINDERPERSISTENTVOLUMESOURCE), Keep),
    field("claimRef", Type::Struct(&CORE_V1_OBJECTREFERENCE), Keep),
    field("csi", Type::Struct(&CORE_V1_CSIPERSISTENTVOLUMESOURCE), Keep),
    field("fc", Type::Struct(&CORE_V1_FCVOLUMESOURCE), Keep),
    field("flexVolume", Type::Struct(&CORE_V1_FLEXPERSISTENTVOLUMESOURCE), Keep),
    field("flocker", Type::Struct(&CORE_V1_FLOCKERVOLUMESOURCE), Keep),
    field("gcePersistentDisk", Type::Struct(&CORE_V1_GCEPERSISTENTDISKVOLUMESOURCE), Keep),
    field("glusterfs", Type::Struct(&CORE_V1_GLUSTERFSPERSISTENTVOLUMESOURCE), Keep),
    field("hostPath", Type::Struct(&CORE_V1_HOSTPATHVOLUMESOURCE), Keep),
    field("iscsi", Type::Struct(&CORE_V1_ISCSIPERSISTENTVOLUMESOURCE), Keep),
    field("local", Type::Struct(&CORE_V1_LOCALVOLUMESOURCE), Keep),
    field("mountOptions", Type::List(&Type::String, Atomic), Drop),
    field("nfs", Type::Struct(&CORE_V1_NFSVOLUMESOURCE), Keep),
    field("nodeAffinity", Type::Struct(&CORE_V1_VOLUMENODEAFFINITY), Keep),
    field("persistentVolumeReclaimPolicy", Type::String, Drop),
    field("photonPersistentDisk", Type::Struct(&CORE_V1_PHOTONPERSISTENTDISKVOLUMESOURCE), Keep),
    field("portworxVolume", Type::Struct(&CORE_V1_PORTWORXVOLUMESOURCE), Keep),
    field("quobyte", Type::Struct(&CORE_V1_QUOBYTEVOLUMESOURCE), Keep),
    field("rbd", Type::Struct(&CORE_V1_RBDPERSISTENTVOLUMESOURCE), Keep),
    field("scaleIO", Type::Struct(&CORE_V1_SCALEIOPERSISTENTVOLUMESOURCE), Keep),
    field("storageClassName", Type::String, Drop),
    field("storageos", Type::Struct(&CORE_V1_STORAGEOSPERSISTENTVOLUMESOURCE), Keep),
    field("volumeAttributesClassName", Type::String, Keep),
    field("volumeMode", Type::String, Keep),
    field("vsphereVolume", Type::Struct(&CORE_V1_VSPHEREVIRTUALDISKVOLUMESOURCE), Keep),
] };

static CORE_V1_PERSISTENTVOLUMESTATUS: Struct = Struct { name: "PersistentVolumeStatus", atomic: false, fields: &[
    field("lastPhaseTransitionTime", Type::Time, Keep),
    field("message", Type::String, Drop),
    field("phase", Type::String, Drop),
    field("reason", Type::String, Drop),
] };

static CORE_V1_PHOTONPERSISTENTDISKVOLUMESOURCE: Struct = Struct { name: "PhotonPersistentDiskVolumeSource", atomic: false, fields: &[
    field("fsType", Type::String, Drop),
    field("pdID", Type::String, Fill),
] };

static CORE_V1_POD: Struct = Struct { name: "Pod", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("spec", Type::Struct(&CORE_V1_PODSPEC), Fill),
    field("status", Type::Struct(&CORE_V1_PODSTATUS), Fill),
] };

static CORE_V1_PODAFFINITY: Struct = Struct { name: "PodAffinity", atomic: false, fields: &[
    field("preferredDuringSchedulingIgnoredDuringExecution", Type::List(&Type::Struct(&CORE_V1_WEIGHTEDPODAFFINITYTERM), Atomic), Drop),
    field("requiredDuringSchedulingIgnoredDuringExecution", Type::List(&Type::Struct(&CORE_V1_PODAFFINITYTERM), Atomic), Drop),
] };

static CORE_V1_PODAFFINITYTERM: Struct = Struct { name: "PodAffinityTerm", atomic: false, fields: &[
    field("labelSelector", Type::Struct(&META_V1_LABELSELECTOR), Keep),
    field("matchLabelKeys", Type::List(&Type::String, Atomic), Drop),
    field("mismatchLabelKeys", Type::List(&Type::String, Atomic), Drop),
    field("namespaceSelector", Type::Struct(&META_V1_LABELSELECTOR), Keep),
    field("namespaces", Type::List(&Type::String, Atomic), Drop),
    field("topologyKey", Type::String, Fill),
] };

static CORE_V1_PODANTIAFFINITY: Struct = Struct { name: "PodAntiAffinity", atomic: false, fields: &[
    field("preferredDuringSchedulingIgnoredDuringExecution", Type::List(&Type::Struct(&CORE_V1_WEIGHTEDPODAFFINITYTERM), Atomic), Drop),
    field("requiredDuringSchedulingIgnoredDuringExecution", Type::List(&Type::Struct(&CORE_V1_PODAFFINITYTERM), Atomic), Drop),
] };

static CORE_V1_PODCERTIFICATEPROJECTION: Struct = Struct { name: "PodCertificateProjection", atomic: false, fields: &[
    field("certificateChainPath", Type::String, Drop),
    field("credentialBundlePath", Type::String, Drop),
    field("keyPath", Type::String, Drop),
    field("keyType", Type::String, Drop),
    field("maxExpirationSeconds", Type::Int32, Keep),
    field("signerName", Type::String, Drop),
] };

static CORE_V1_PODCONDITION: Struct = Struct { name: "PodCondition", atomic: false, fields: &[
    field("lastProbeTime", Type::Time, Drop),
    field("lastTransitionTime", Type::Time, Drop),
    field("message", Type::String, Drop),
    field("observedGeneration", Type::Int64, Drop),
    field("reason", Type::String, Drop),
    field("status", Type::String, Fill),
    field("type", Type::String, Fill),
] };

static CORE_V1_PODDNSCONFIG: Struct = Struct { name: "PodDNSConfig", atomic: false, fields: &[
    field("nameservers", Type::List(&Type::String, Atomic), Drop),
    field("options", Type::List(&Type::Struct(&CORE_V1_PODDNSCONFIGOPTION), Atomic), Drop),
    field("searches", Type::List(&Type::String, Atomic), Drop),
] };

static CORE_V1_PODDNSCONFIGOPTION: Struct = Struct { name: "PodDNSConfigOption", atomic: false, fields: &[
    field("name", Type::String, Drop),
    field("value", Type::String, Keep),
] };

static CORE_V1_PODEXTENDEDRESOURCECLAIMSTATUS: Struct = Struct { name: "PodExtendedResourceClaimStatus", atomic: false, fields: &[
    field("requestMappings", Type::List(&Type::Struct(&CORE_V1_CONTAINEREXTENDEDRESOURCEREQUEST), Atomic), Fill),
    field("resourceClaimName", Type::String, Fill),
] };

static CORE_V1_PODIP: Struct = Struct { name: "PodIP", atomic: false, fields: &[
    field("ip", Type::String, Fill),
] };

static CORE_V1_PODOS: Struct = Struct { name: "PodOS", atomic: false, fields: &[
    field("name", Type::String, Fill),
] };

static CORE_V1_PODREADINESSGATE: Struct = Struct { name: "PodReadinessGate", atomic: false, fields: &[
    field("conditionType", Type::String, Fill),
] };

static CORE_V1_PODRESOURCECLAIM: Struct = Struct { name: "PodResourceClaim", atomic: false, fields: &[
    field("name", Type::String, Fill),
    field("resourceClaimName", Type::String, Keep),
    field("resourceClaimTemplateName", Type::String, Keep),
] };

static CORE_V1_PODRESOURCECLAIMSTATUS: Struct = Struct { name: "PodResourceClaimStatus", atomic: false, fields: &[
    field("name", Type::String, Fill),
    field("resourceClaimName", Type::String, Keep),
] };

static CORE_V1_PODSCHEDULINGGATE: Struct = Struct { name: "PodSchedulingGate", atomic: false, fields: &[
    field("name", Type::String, Fill),
] };

static CORE_V1_PODSECURITYCONTEXT: Struct = Struct { name: "PodSecurityContext", atomic: false, fields: &[
    field("appArmorProfile", Type::Struct(&CORE_V1_APPARMORPROFILE), Keep),
    field("fsGroup", Type::Int64, Keep),
    field("fsGroupChangePolicy", Type::String, Keep),
    field("runAsGroup", Type::Int64, Keep),
    field("runAsNonRoot", Type::Bool, Keep),
    field("runAsUser", Type::Int64, Keep),
    field("seLinuxChangePolicy", Type::String, Keep),
    field("seLinuxOptions", Type::Struct(&CORE_V1_SELINUXOPTIONS), Keep),
    field("seccompProfile", Type::Struct(&CORE_V1_SECCOMPPROFILE), Keep),
    field("supplementalGroups", Type::List(&Type::Int64, Atomic), Drop),
    field("supplementalGroupsPolicy", Type::String, Keep),
    field("sysctls", Type::List(&Type::Struct(&CORE_V1_SYSCTL), Atomic), Drop),
    field("windowsOptions", Type::Struct(&CORE_V1_WINDOWSSECURITYCONTEXTOPTIONS), Keep),
] };

static CORE_V1_PODSPEC: Struct = Struct { name: "PodSpec", atomic: false, fields: &[
    field("activeDeadlineSeconds", Type::Int64, Keep),
    field("affinity", Type::Struct(&CORE_V1_AFFINITY), Keep),
    field("automountServiceAccountToken", Type::Bool, Keep),
    field("containers", Type::List(&Type::Struct(&CORE_V1_CONTAINER), Keyed(&["name"])), Fill),
    field("dnsConfig", Type::Struct(&CORE_V1_PODDNSCONFIG), Keep),
    field("dnsPolicy", Type::String, Drop),
    field("enableServiceLinks", Type::Bool, Keep),
    field("ephemeralContainers", Type::List(&Type::Struct(&CORE_V1_EPHEMERALCONTAINER), Keyed(&["name"])), Drop),
    field("hostAliases", Type::List(&Type::Struct(&CORE_V1_HOSTALIAS), Keyed(&["ip"])), Drop),
    field("hostIPC", Type::Bool, Drop),
    field("hostNetwork", Type::Bool, Drop),
    field("hostPID", Type::Bool, Drop),
    field("hostUsers", Type::Bool, Keep),
    field("hostname", Type::String, Drop),
    field("hostnameOverride", Type::String, Keep),
    field("imagePullSecrets", Type::List(&Type::Struct(&CORE_V1_LOCALOBJECTREFERENCE), Keyed(&["name"])), Drop),
    field("initContainers", Type::List(&Type::Struct(&CORE_V1_CONTAINER), Keyed(&["name"])), Drop),
    field("nodeName", Type::String, Drop),
    field("nodeSelector", Type::Map { values: &Type::String, atomic: true }, Drop),
    field("os", Type::Struct(&CORE_V1_PODOS), Keep),
    field("overhead", Type::Map { values: &Type::Quantity, atomic: false }, Drop),
    field("preemptionPolicy", Type::String, Keep),
    field("priority", Type::Int32, Keep),
    field("priorityClassName", Type::String, Drop),
    field("readinessGates", Type::List(&Type::Struct(&CORE_V1_PODREADINESSGATE), Atomic), Drop),
    field("resourceClaims", Type::List(&Type::Struct(&CORE_V1_PODRESOURCECLAIM), Keyed(&["name"])), Drop),
    field("resources", Type::Struct(&CORE_V1_RESOURCEREQUIREMENTS), Keep),
    field("restartPolicy", Type::String, Drop),
    field("runtimeClassName", Type::String, Keep),
    field("schedulerName", Type::String, Drop),
    field("schedulingGates", Type::List(&Type::Struct(&CORE_V1_PODSCHEDULINGGATE), Keyed(&["name"])), Drop),
    field("securityContext", Type::Struct(&CORE_V1_PODSECURITYCONTEXT), Keep),
    field("serviceAccount", Type::String, Drop),
    field("serviceAccountName", Type::String, Drop),
    field("setHostnameAsFQDN", Type::Bool, Keep),
    field("shareProcessNamespace", Type::Bool, Keep),
    field("subdomain", Type::String, Drop),
    field("terminationGracePeriodSeconds", Type::Int64, Keep),
    field("tolerations", Type::List(&Type::Struct(&CORE_V1_TOLERATION), Atomic), Drop),
    field("topologySpreadConstraints", Type::List(&Type::Struct(&CORE_V1_TOPOLOGYSPREADCONSTRAINT), Keyed(&["topologyKey","whenUnsatisfiable"])), Drop),
    field("volumes", Type::List(&Type::Struct(&CORE_V1_VOLUME), Keyed(&["name"])), Drop),
] };

static CORE_V1_PODSTATUS: Struct = Struct { name: "PodStatus", atomic: false, fields: &[
    field("conditions", Type::List(&Type::Struct(&CORE_V1_PODCONDITION), Keyed(&["type"])), Drop),
    field("containerStatuses", Type::List(&Type::Struct(&CORE_V1_CONTAINERSTATUS), Atomic), Drop),
    field("ephemeralContainerStatuses", Type::List(&Type::Struct(&CORE_V1_CONTAINERSTATUS), Atomic), Drop),
    field("extendedResourceClaimStatus", Type::Struct(&CORE_V1_PODEXTENDEDRESOURCECLAIMSTATUS), Keep),
    field("hostIP", Type::String, Drop),
    field("hostIPs", Type::List(&Type::Struct(&CORE_V1_HOSTIP), Atomic), Drop),
    field("initContainerStatuses", Type::List(&Type::Struct(&CORE_V1_CONTAINERSTATUS), Atomic), Drop),
    field("message", Type::String, Drop),
    field("nominatedNodeName", Type::String, Drop),
    field("observedGeneration", Type::Int64, Drop),
    field("phase", Type::String, Drop),
    field("podIP", Type::String, Drop),
    field("podIPs", Type::List(&Type::Struct(&CORE_V1_PODIP), Keyed(&["ip"])), Drop),
    field("qosClass", Type::String, Drop),
    field("reason", Type::String, Drop),
    field("resize", Type::String, Drop),
    field("resourceClaimStatuses", Type::List(&Type::Struct(&CORE_V1_PODRESOURCECLAIMSTATUS), Keyed(&["name"])), Drop),
    field("startTime", Type::Time, Keep),
] };

static CORE_V1_PODTEMPLATE: Struct = Struct { name: "PodTemplate", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("template", Type::Struct(&CORE_V1_PODTEMPLATESPEC), Fill),
] };

static CORE_V1_PODTEMPLATESPEC: Struct = Struct { name: "PodTemplateSpec", atomic: false, fields: &[
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("spec", Type::Struct(&CORE_V1_PODSPEC), Fill),
] };

static CORE_V1_PORTSTATUS: Struct = Struct { name: "PortStatus", atomic: false, fields: &[
    field("error", Type::String, Keep),
    field("port", Type::Int32, Fill),
    field("protocol", Type::String, Fill),
] };

static CORE_V1_PORTWORXVOLUMESOURCE: Struct = Struct { name: "PortworxVolumeSource", atomic: false, fields: &[
    field("fsType", Type::String, Drop),
    field("readOnly", Type::Bool, Drop),
    field("volumeID", Type::String, Fill),
] };

static CORE_V1_PREFERREDSCHEDULINGTERM: Struct = Struct { name: "PreferredSchedulingTerm", atomic: false, fields: &[
    field("preference", Type::Struct(&CORE_V1_NODESELECTORTERM), Fill),
    field("weight", Type::Int32, Fill),
] };

static CORE_V1_PROBE: Struct = Struct { name: "Probe", atomic: false, fields: &[
    field("exec", Type::Struct(&CORE_V1_EXECACTION), Keep),
    field("failureThreshold", Type::Int32, Drop),
    field("grpc", Type::Struct(&CORE_V1_GRPCACTION), Keep),
    field("httpGet", Type::Struct(&CORE_V1_HTTPGETACTION), Keep),
    field("initialDelaySeconds", Type::Int32, Drop),
    field("periodSeconds", Type::Int32, Drop),
    field("successThreshold", Type::Int32, Drop),
    field("tcpSocket", Type::Struct(&CORE_V1_TCPSOCKETACTION), Keep),
    field("terminationGracePeriodSeconds", Type::Int64, Keep),
    field("timeoutSeconds", Type::Int32, Drop),
] };

static CORE_V1_PROJECTEDVOLUMESOURCE: Struct = Struct { name: "ProjectedVolumeSource", atomic: false, fields: &[
    field("defaultMode", Type::Int32, Keep),
    field("sources", Type::List(&Type::Struct(&CORE_V1_VOLUMEPROJECTION), Atomic), Fill),
] };

static CORE_V1_QUOBYTEVOLUMESOURCE: Struct = Struct { name: "QuobyteVolumeSource", atomic: false, fields: &[
    field("group", Type::String, Drop),
    field("readOnly", Type::Bool, Drop),
    field("registry", Type::String, Fill),
    field("tenant", Type::String, Drop),
    field("user", Type::String, Drop),
    field("volume", Type::String, Fill),
] };

static CORE_V1_RBDPERSISTENTVOLUMESOURCE: Struct = Struct { name: "RBDPersistentVolumeSource", atomic: false, fields: &[
    field("fsType", Type::String, Drop),
    field("image", Type::String, Fill),
    Field { default: Some(Literal::String("/etc/ceph/keyring")), ..field("keyring", Type::String, Drop) },
    field("monitors", Type::List(&Type::String, Atomic), Fill),
    Field { default: Some(Literal::String("rbd")), ..field("pool", Type::String, Drop) },
    field("readOnly", Type::Bool, Drop),
    field("secretRef", Type::Struct(&CORE_V1_SECRETREFERENCE), Keep),
    Field { default: Some(Literal::String("admin")), ..field("user", Type::String, Drop) },
] };

static CORE_V1_RBDVOLUMESOURCE: Struct = Struct { name: "RBDVolumeSource", atomic: false, fields: &[
    field("fsType", Type::String, Drop),
    field("image", Type::String, Fill),
    Field { default: Some(Literal::String("/etc/ceph/keyring")), ..field("keyring", Type::String, Drop) },
    field("monitors", Type::List(&Type::String, Atomic), Fill),
    Field { default: Some(Literal::String("rbd")), ..field("pool", Type::String, Drop) },
    field("readOnly", Type::Bool, Drop),
    field("secretRef", Type::Struct(&CORE_V1_LOCALOBJECTREFERENCE), Keep),
    Field { default: Some(Literal::String("admin")), ..field("user", Type::String, Drop) },
] };

static CORE_V1_REPLICATIONCONTROLLER: Struct = Struct { name: "ReplicationController", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("spec", Type::Struct(&CORE_V1_REPLICATIONCONTROLLERSPEC), Fill),
    field("status", Type::Struct(&CORE_V1_REPLICATIONCONTROLLERSTATUS), Fill),
] };

static CORE_V1_REPLICATIONCONTROLLERCONDITION: Struct = Struct { name: "ReplicationControllerCondition", atomic: false, fields: &[
    field("lastTransitionTime", Type::Time, Drop),
    field("message", Type::String, Drop),
    field("reason", Type::String, Drop),
    field("status", Type::String, Fill),
    field("type", Type::String, Fill),
] };

static CORE_V1_REPLICATIONCONTROLLERSPEC: Struct = Struct { name: "ReplicationControllerSpec", atomic: false, fields: &[
    field("minReadySeconds", Type::Int32, Drop),
    Field { default: Some(Literal::Int(1)), ..field("replicas", Type::Int32, Keep) },
    field("selector", Type::Map { values: &Type::String, atomic: true }, Drop),
    field("template", Type::Struct(&CORE_V1_PODTEMPLATESPEC), Keep),
] };

static CORE_V1_REPLICATIONCONTROLLERSTATUS: Struct = Struct { name: "ReplicationControllerStatus", atomic: false, fields: &[
    field("availableReplicas", Type::Int32, Drop),
    field("conditions", Type::List(&Type::Struct(&CORE_V1_REPLICATIONCONTROLLERCONDITION), Keyed(&["type"])), Drop),
    field("fullyLabeledReplicas", Type::Int32, Drop),
    field("observedGeneration", Type::Int64, Drop),
    field("readyReplicas", Type::Int32, Drop),
    field("replicas", Type::Int32, Fill),
] };

static CORE_V1_RESOURCECLAIM: Struct = Struct { name: "ResourceClaim", atomic: false, fields: &[
    field("name", Type::String, Fill),
    field("request", Type::String, Drop),
] };

static CORE_V1_RESOURCEFIELDSELECTOR: Struct = Struct { name: "ResourceFieldSelector", atomic: true, fields: &[
    field("containerName", Type::String, Drop),
    field("divisor", Type::Quantity, Fill),
    field("resource", Type::String, Fill),
] };

static CORE_V1_RESOURCEHEALTH: Struct = Struct { name: "ResourceHealth", atomic: false, fields: &[
    field("health", Type::String, Drop),
    field("resourceID", Type::String, Fill),
] };

static CORE_V1_RESOURCEQUOTA: Struct = Struct { name: "ResourceQuota", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("spec", Type::Struct(&CORE_V1_RESOURCEQUOTASPEC), Fill),
    field("status", Type::Struct(&CORE_V1_RESOURCEQUOTASTATUS), Fill),
] };

static CORE_V1_RESOURCEQUOTASPEC: Struct = Struct { name: "ResourceQuotaSpec", atomic: false, fields: &[
    field("hard", Type::Map { values: &Type::Quantity, atomic: false }, Drop),
    field("scopeSelector", Type::Struct(&CORE_V1_SCOPESELECTOR), Keep),
    field("scopes", Type::List(&Type::String, Atomic), Drop),
] };

static CORE_V1_RESOURCEQUOTASTATUS: Struct = Struct { name: "ResourceQuotaStatus", atomic: false, fields: &[
    field("hard", Type::Map { values: &Type::Quantity, atomic: false }, Drop),
    field("used", Type::Map { values: &Type::Quantity, atomic: false }, Drop),
] };

static CORE_V1_RESOURCEREQUIREMENTS: Struct = Struct { name: "ResourceRequirements", atomic: false, fields: &[
    field("claims", Type::List(&Type::Struct(&CORE_V1_RESOURCECLAIM), Keyed(&["name"])), Drop),
    field("limits", Type::Map { values: &Type::Quantity, atomic: false }, Drop),
    field("requests", Type::Map { values: &Type::Quantity, atomic: false }, Drop),
] };

static CORE_V1_RESOURCESTATUS: Struct = Struct { name: "ResourceStatus", atomic: false, fields: &[
    field("name", Type::String, Fill),
    field("resources", Type::List(&Type::Struct(&CORE_V1_RESOURCEHEALTH), Keyed(&["resourceID"])), Drop),
] };

static CORE_V1_SELINUXOPTIONS: Struct = Struct { name: "SELinuxOptions", atomic: false, fields: &[
    field("level", Type::String, Drop),
    field("role", Type::String, Drop),
    field("type", Type::String, Drop),
    field("user", Type::String, Drop),
] };

static CORE_V1_SCALEIOPERSISTENTVOLUMESOURCE: Struct = Struct { name: "ScaleIOPersistentVolumeSource", atomic: false, fields: &[
    Field { default: Some(Literal::String("xfs")), ..field("fsType", Type::String, Drop) },
    field("gateway", Type::String, Fill),
    field("protectionDomain", Type::String, Drop),
    field("readOnly", Type::Bool, Drop),
    field("secretRef", Type::Struct(&CORE_V1_SECRETREFERENCE), Keep),
    field("sslEnabled", Type::Bool, Drop),
    Field { default: Some(Literal::String("ThinProvisioned")), ..field("storageMode", Type::String, Drop) },
    field("storagePool", Type::String, Drop),
    field("system", Type::String, Fill),
    field("volumeName", Type::String, Drop),
] };

static CORE_V1_SCALEIOVOLUMESOURCE: Struct = Struct { name: "ScaleIOVolumeSource", atomic: false, fields: &[
    Field { default: Some(Literal::String("xfs")), ..field("fsType", Type::String, Drop) },
    field("gateway", Type::String, Fill),
    field("protectionDomain", Type::String, Drop),
    field("readOnly", Type::Bool, Drop),
    field("secretRef", Type::Struct(&CORE_V1_LOCALOBJECTREFERENCE), Keep),
    field("sslEnabled", Type::Bool, Drop),
    Field { default: Some(Literal::String("ThinProvisioned")), ..field("storageMode", Type::String, Drop) },
    field("storagePool", Type::String, Drop),
    field("system", Type::String, Fill),
    field("volumeName", Type::String, Drop),
] };

static CORE_V1_SCOPESELECTOR: Struct = Struct { name: "ScopeSelector", atomic: true, fields: &[
    field("matchExpressions", Type::List(&Type::Struct(&CORE_V1_SCOPEDRESOURCESELECTORREQUIREMENT), Atomic), Drop),
] };

static CORE_V1_SCOPEDRESOURCESELECTORREQUIREMENT: Struct = Struct { name: "ScopedResourceSelectorRequirement", atomic: false, fields: &[
    field("operator", Type::String, Fill),
    field("scopeName", Type::String, Fill),
    field("values", Type::List(&Type::String, Atomic), Drop),
] };

static CORE_V1_SECCOMPPROFILE: Struct = Struct { name: "SeccompProfile", atomic: false, fields: &[
    field("localhostProfile", Type::String, Keep),
    field("type", Type::String, Fill),
] };

static CORE_V1_SECRET: Struct = Struct { name: "Secret", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("data", Type::Map { values: &Type::Bytes, atomic: false }, Drop),
    field("immutable", Type::Bool, Keep),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("stringData", Type::Map { values: &Type::String, atomic: false }, Drop),
    field("type", Type::String, Drop),
] };

static CORE_V1_SECRETENVSOURCE: Struct = Struct { name: "SecretEnvSource", atomic: false, fields: &[
    field("name", Type::String, Drop),
    field("optional", Type::Bool, Keep),
] };

static CORE_V1_SECRETKEYSELECTOR: Struct = Struct { name: "SecretKeySelector", atomic: true, fields: &[
    field("key", Type::String, Fill),
    field("name", Type::String, Drop),
    field("optional", Type::Bool, Keep),
] };

static CORE_V1_SECRETPROJECTION: Struct = Struct { name: "SecretProjection", atomic: false, fields: &[
    field("items", Type::List(&Type::Struct(&CORE_V1_KEYTOPATH), Atomic), Drop),
    field("name", Type::String, Drop),
    field("optional", Type::Bool, Keep),
] };

static CORE_V1_SECRETREFERENCE: Struct = Struct { name: "SecretReference", atomic: true, fields: &[
    field("name", Type::String, Drop),
    field("namespace", Type::String, Drop),
] };

static CORE_V1_SECRETVOLUMESOURCE: Struct = Struct { name: "SecretVolumeSource", atomic: false, fields: &[
    field("defaultMode", Type::Int32, Keep),
    field("items", Type::List(&Type::Struct(&CORE_V1_KEYTOPATH), Atomic), Drop),
    field("optional", Type::Bool, Keep),
    field("secretName", Type::String, Drop),
] };

static CORE_V1_SECURITYCONTEXT: Struct = Struct { name: "SecurityContext", atomic: false, fields: &[
    field("allowPrivilegeEscalation", Type::Bool, Keep),
    field("appArmorProfile", Type::Struct(&CORE_V1_APPARMORPROFILE), Keep),
    field("capabilities", Type::Struct(&CORE_V1_CAPABILITIES), Keep),
    field("privileged", Type::Bool, Keep),
    field("procMount", Type::String, Keep),
    field("readOnlyRootFilesystem", Type::Bool, Keep),
    field("runAsGroup", Type::Int64, Keep),
    field("runAsNonRoot", Type::Bool, Keep),
    field("runAsUser", Type::Int64, Keep),
    field("seLinuxOptions", Type::Struct(&CORE_V1_SELINUXOPTIONS), Keep),
    field("seccompProfile", Type::Struct(&CORE_V1_SECCOMPPROFILE), Keep),
    field("windowsOptions", Type::Struct(&CORE_V1_WINDOWSSECURITYCONTEXTOPTIONS), Keep),
] };

static CORE_V1_SERVICE: Struct = Struct { name: "Service", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("spec", Type::Struct(&CORE_V1_SERVICESPEC), Fill),
    field("status", Type::Struct(&CORE_V1_SERVICESTATUS), Fill),
] };

static CORE_V1_SERVICEACCOUNT: Struct = Struct { name: "ServiceAccount", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("automountServiceAccountToken", Type::Bool, Keep),
    field("imagePullSecrets", Type::List(&Type::Struct(&CORE_V1_LOCALOBJECTREFERENCE), Atomic), Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("secrets", Type::List(&Type::Struct(&CORE_V1_OBJECTREFERENCE), Keyed(&["name"])), Drop),
] };

static CORE_V1_SERVICEACCOUNTTOKENPROJECTION: Struct = Struct { name: "ServiceAccountTokenProjection", atomic: false, fields: &[
    field("audience", Type::String, Drop),
    field("expirationSeconds", Type::Int64, Keep),
    field("path", Type::String, Fill),
] };

static CORE_V1_SERVICEPORT: Struct = Struct { name: "ServicePort", atomic: false, fields: &[
    field("appProtocol", Type::String, Keep),
    field("name", Type::String, Drop),
    field("nodePort", Type::Int32, Drop),
    field("port", Type::Int32, Fill),
    Field { default: Some(Literal::String("TCP")), ..field("protocol", Type::String, Drop) },
    field("targetPort", Type::IntOrString, Fill),
] };

static CORE_V1_SERVICESPEC: Struct = Struct { name: "ServiceSpec", atomic: false, fields: &[
    field("allocateLoadBalancerNodePorts", Type::Bool, Keep),
    field("clusterIP", Type::String, Drop),
    field("clusterIPs", Type::List(&Type::String, Atomic), Drop),
    field("externalIPs", Type::List(&Type::String, Atomic), Drop),
    field("externalName", Type::String, Drop),
    field("externalTrafficPolicy", Type::String, Drop),
    field("healthCheckNodePort", Type::Int32, Drop),
    field("internalTrafficPolicy", Type::String, Keep),
    field("ipFamilies", Type::List(&Type::String, Atomic), Drop),
    field("ipFamilyPolicy", Type::String, Keep),
    field("loadBalancerClass", Type::String, Keep),
    field("loadBalancerIP", Type::String, Drop),
    field("loadBalancerSourceRanges", Type::List(&Type::String, Atomic), Drop),
    field("ports", Type::List(&Type::Struct(&CORE_V1_SERVICEPORT), Keyed(&["port","protocol"])), Drop),
    field("publishNotReadyAddresses", Type::Bool, Drop),
    field("selector", Type::Map { values: &Type::String, atomic: true }, Drop),
    field("sessionAffinity", Type::String, Drop),
    field("sessionAffinityConfig", Type::Struct(&CORE_V1_SESSIONAFFINITYCONFIG), Keep),
    field("trafficDistribution", Type::String, Keep),
    field("type", Type::String, Drop),
] };

static CORE_V1_SERVICESTATUS: Struct = Struct { name: "ServiceStatus", atomic: false, fields: &[
    field("conditions", Type::List(&Type::Struct(&META_V1_CONDITION), Keyed(&["type"])), Drop),
    field("loadBalancer", Type::Struct(&CORE_V1_LOADBALANCERSTATUS), Fill),
] };

static CORE_V1_SESSIONAFFINITYCONFIG: Struct = Struct { name: "SessionAffinityConfig", atomic: false, fields: &[
    field("clientIP", Type::Struct(&CORE_V1_CLIENTIPCONFIG), Keep),
] };

static CORE_V1_SLEEPACTION: Struct = Struct { name: "SleepAction", atomic: false, fields: &[
    field("seconds", Type::Int64, Fill),
] };

static CORE_V1_STORAGEOSPERSISTENTVOLUMESOURCE: Struct = Struct { name: "StorageOSPersistentVolumeSource", atomic: false, fields: &[
    field("fsType", Type::String, Drop),
    field("readOnly", Type::Bool, Drop),
    field("secretRef", Type::Struct(&CORE_V1_OBJECTREFERENCE), Keep),
    field("volumeName", Type::String, Drop),
    field("volumeNamespace", Type::String, Drop),
] };

static CORE_V1_STORAGEOSVOLUMESOURCE: Struct = Struct { name: "StorageOSVolumeSource", atomic: false, fields: &[
    field("fsType", Type::String, Drop),
    field("readOnly", Type::Bool, Drop),
    field("secretRef", Type::Struct(&CORE_V1_LOCALOBJECTREFERENCE), Keep),
    field("volumeName", Type::String, Drop),
    field("volumeNamespace", Type::String, Drop),
] };

static CORE_V1_SYSCTL: Struct = Struct { name: "Sysctl", atomic: false, fields: &[
    field("name", Type::String, Fill),
    field("value", Type::String, Fill),
] };

static CORE_V1_TCPSOCKETACTION: Struct = Struct { name: "TCPSocketAction", atomic: false, fields: &[
    field("host", Type::String, Drop),
    field("port", Type::IntOrString, Fill),
] };

static CORE_V1_TAINT: Struct = Struct { name: "Taint", atomic: false, fields: &[
    field("effect", Type::String, Fill),
    field("key", Type::String, Fill),
    field("timeAdded", Type::Time, Keep),
    field("value", Type::String, Drop),
] };

static CORE_V1_TOLERATION: Struct = Struct { name: "Toleration", atomic: false, fields: &[
    field("effect", Type::String, Drop),
    field("key", Type::String, Drop),
    field("operator", Type::String, Drop),
    field("tolerationSeconds", Type::Int64, Keep),
    field("value", Type::String, Drop),
] };

static CORE_V1_TOPOLOGYSELECTORLABELREQUIREMENT: Struct = Struct { name: "TopologySelectorLabelRequirement", atomic: false, fields: &[
    field("key", Type::String, Fill),
    field("values", Type::List(&Type::String, Atomic), Fill),
] };

static CORE_V1_TOPOLOGYSELECTORTERM: Struct = Struct { name: "TopologySelectorTerm", atomic: true, fields: &[
    field("matchLabelExpressions", Type::List(&Type::Struct(&CORE_V1_TOPOLOGYSELECTORLABELREQUIREMENT), Atomic), Drop),
] };

static CORE_V1_TOPOLOGYSPREADCONSTRAINT: Struct = Struct { name: "TopologySpreadConstraint", atomic: false, fields: &[
    field("labelSelector", Type::Struct(&META_V1_LABELSELECTOR), Keep),
    field("matchLabelKeys", Type::List(&Type::String, Atomic), Drop),
    field("maxSkew", Type::Int32, Fill),
    field("minDomains", Type::Int32, Keep),
    field("nodeAffinityPolicy", Type::String, Keep),
    field("nodeTaintsPolicy", Type::String, Keep),
    field("topologyKey", Type::String, Fill),
    field("whenUnsatisfiable", Type::String, Fill),
] };

static CORE_V1_TYPEDLOCALOBJECTREFERENCE: Struct = Struct { name: "TypedLocalObjectReference", atomic: true, fields: &[
    field("apiGroup", Type::String, Keep),
    field("kind", Type::String, Fill),
    field("name", Type::String, Fill),
] };

static CORE_V1_TYPEDOBJECTREFERENCE: Struct = Struct { name: "TypedObjectReference", atomic: false, fields: &[
    field("apiGroup", Type::String, Keep),
    field("kind", Type::String, Fill),
    field("name", Type::String, Fill),
    field("namespace", Type::String, Keep),
] };

static CORE_V1_VOLUME: Struct = Struct { name: "Volume", atomic: false, fields: &[
    field("awsElasticBlockStore", Type::Struct(&CORE_V1_AWSELASTICBLOCKSTOREVOLUMESOURCE), Keep),
    field("azureDisk", Type::Struct(&CORE_V1_AZUREDISKVOLUMESOURCE), Keep),
    field("azureFile", Type::Struct(&CORE_V1_AZUREFILEVOLUMESOURCE), Keep),
    field("cephfs", Type::Struct(&CORE_V1_CEPHFSVOLUMESOURCE), Keep),
    field("cinder", Type::Struct(&CORE_V1_CINDERVOLUMESOURCE), Keep),
    field("configMap", Type::Struct(&CORE_V1_CONFIGMAPVOLUMESOURCE), Keep),
    field("csi", Type::Struct(&CORE_V1_CSIVOLUMESOURCE), Keep),
    field("downwardAPI", Type::Struct(&CORE_V1_DOWNWARDAPIVOLUMESOURCE), Keep),
    field("emptyDir", Type::Struct(&CORE_V1_EMPTYDIRVOLUMESOURCE), Keep),
    field("ephemeral", Type::Struct(&CORE_V1_EPHEMERALVOLUMESOURCE), Keep),
    field("fc", Type::Struct(&CORE_V1_FCVOLUMESOURCE), Keep),
    field("flexVolume", Type::Struct(&CORE_V1_FLEXVOLUMESOURCE), Keep),
    field("flocker", Type::Struct(&CORE_V1_FLOCKERVOLUMESOURCE), Keep),
    field("gcePersistentDisk", Type::Struct(&CORE_V1_GCEPERSISTENTDISKVOLUMESOURCE), Keep),
    field("gitRepo", Type::Struct(&CORE_V1_GITREPOVOLUMESOURCE), Keep),
    field("glusterfs", Type::Struct(&CORE_V1_GLUSTERFSVOLUMESOURCE), Keep),
    field("hostPath", Type::Struct(&CORE_V1_HOSTPATHVOLUMESOURCE), Keep),
    field("image", Type::Struct(&CORE_V1_IMAGEVOLUMESOURCE), Keep),
    field("iscsi", Type::Struct(&CORE_V1_ISCSIVOLUMESOURCE), Keep),
    field("name", Type::String, Fill),
    field("nfs", Type::Struct(&CORE_V1_NFSVOLUMESOURCE), Keep),
    field("persistentVolumeClaim", Type::Struct(&CORE_V1_PERSISTENTVOLUMECLAIMVOLUMESOURCE), Keep),
    field("photonPersistentDisk", Type::Struct(&CORE_V1_PHOTONPERSISTENTDISKVOLUMESOURCE), Keep),
    field("portworxVolume", Type::Struct(&CORE_V1_PORTWORXVOLUMESOURCE), Keep),
    field("projected", Type::Struct(&CORE_V1_PROJECTEDVOLUMESOURCE), Keep),
    field("quobyte", Type::Struct(&CORE_V1_QUOBYTEVOLUMESOURCE), Keep),
    field("rbd", Type::Struct(&CORE_V1_RBDVOLUMESOURCE), Keep),
    field("scaleIO", Type::Struct(&CORE_V1_SCALEIOVOLUMESOURCE), Keep),
    field("secret", Type::Struct(&CORE_V1_SECRETVOLUMESOURCE), Keep),
    field("storageos", Type::Struct(&CORE_V1_STORAGEOSVOLUMESOURCE), Keep),
    field("vsphereVolume", Type::Struct(&CORE_V1_VSPHEREVIRTUALDISKVOLUMESOURCE), Keep),
] };

static CORE_V1_VOLUMEDEVICE: Struct = Struct { name: "VolumeDevice", atomic: false, fields: &[
    field("devicePath", Type::String, Fill),
    field("name", Type::String, Fill),
] };

static CORE_V1_VOLUMEMOUNT: Struct = Struct { name: "VolumeMount", atomic: false, fields: &[
    field("mountPath", Type::String, Fill),
    field("mountPropagation", Type::String, Keep),
    field("name", Type::String, Fill),
    field("readOnly", Type::Bool, Drop),
    field("recursiveReadOnly", Type::String, Keep),
    field("subPath", Type::String, Drop),
    field("subPathExpr", Type::String, Drop),
] };

static CORE_V1_VOLUMEMOUNTSTATUS: Struct = Struct { name: "VolumeMountStatus", atomic: false, fields: &[
    field("mountPath", Type::String, Fill),
    field("name", Type::String, Fill),
    field("readOnly", Type::Bool, Drop),
    field("recursiveReadOnly", Type::String, Keep),
] };

static CORE_V1_VOLUMENODEAFFINITY: Struct = Struct { name: "VolumeNodeAffinity", atomic: false, fields: &[
    field("required", Type::Struct(&CORE_V1_NODESELECTOR), Keep),
] };

static CORE_V1_VOLUMEPROJECTION: Struct = Struct { name: "VolumeProjection", atomic: false, fields: &[
    field("clusterTrustBundle", Type::Struct(&CORE_V1_CLUSTERTRUSTBUNDLEPROJECTION), Keep),
    field("configMap", Type::Struct(&CORE_V1_CONFIGMAPPROJECTION), Keep),
    field("downwardAPI", Type::Struct(&CORE_V1_DOWNWARDAPIPROJECTION), Keep),
    field("podCertificate", Type::Struct(&CORE_V1_PODCERTIFICATEPROJECTION), Keep),
    field("secret", Type::Struct(&CORE_V1_SECRETPROJECTION), Keep),
    field("serviceAccountToken", Type::Struct(&CORE_V1_SERVICEACCOUNTTOKENPROJECTION), Keep),
] };

static CORE_V1_VOLUMERESOURCEREQUIREMENTS: Struct = Struct { name: "VolumeResourceRequirements", atomic: false, fields: &[
    field("limits", Type::Map { values: &Type::Quantity, atomic: false }, Drop),
    field("requests", Type::Map { values: &Type::Quantity, atomic: false }, Drop),
] };

static CORE_V1_VSPHEREVIRTUALDISKVOLUMESOURCE: Struct = Struct { name: "VsphereVirtualDiskVolumeSource", atomic: false, fields: &[
    field("fsType", Type::String, Drop),
    field("storagePolicyID", Type::String, Drop),
    field("storagePolicyName", Type::String, Drop),
    field("volumePath", Type::String, Fill),
] };

static CORE_V1_WEIGHTEDPODAFFINITYTERM: Struct = Struct { name: "WeightedPodAffinityTerm", atomic: false, fields: &[
    field("podAffinityTerm", Type::Struct(&CORE_V1_PODAFFINITYTERM), Fill),
    field("weight", Type::Int32, Fill),
] };

static CORE_V1_WINDOWSSECURITYCONTEXTOPTIONS: Struct = Struct { name: "WindowsSecurityContextOptions", atomic: false, fields: &[
    field("gmsaCredentialSpec", Type::String, Keep),
    field("gmsaCredentialSpecName", Type::String, Keep),
    field("hostProcess", Type::Bool, Keep),
    field("runAsUserName", Type::String, Keep),
] };

static DISCOVERY_V1_ENDPOINT: Struct = Struct { name: "Endpoint", atomic: false, fields: &[
    field("addresses", Type::List(&Type::String, Set), Fill),
    field("conditions", Type::Struct(&DISCOVERY_V1_ENDPOINTCONDITIONS), Fill),
    field("deprecatedTopology", Type::Map { values: &Type::String, atomic: false }, Drop),
    field("hints", Type::Struct(&DISCOVERY_V1_ENDPOINTHINTS), Keep),
    field("hostname", Type::String, Keep),
    field("nodeName", Type::String, Keep),
    field("targetRef", Type::Struct(&CORE_V1_OBJECTREFERENCE), Keep),
    field("zone", Type::String, Keep),
] };

static DISCOVERY_V1_ENDPOINTCONDITIONS: Struct = Struct { name: "EndpointConditions", atomic: false, fields: &[
    field("ready", Type::Bool, Keep),
    field("serving", Type::Bool, Keep),
    field("terminating", Type::Bool, Keep),
] };

static DISCOVERY_V1_ENDPOINTHINTS: Struct = Struct { name: "EndpointHints", atomic: false, fields: &[
    field("forNodes", Type::List(&Type::Struct(&DISCOVERY_V1_FORNODE), Atomic), Drop),
    field("forZones", Type::List(&Type::Struct(&DISCOVERY_V1_FORZONE), Atomic), Drop),
] };

static DISCOVERY_V1_ENDPOINTPORT: Struct = Struct { name: "EndpointPort", atomic: true, fields: &[
    field("appProtocol", Type::String, Keep),
    field("name", Type::String, Keep),
    field("port", Type::Int32, Keep),
    field("protocol", Type::String, Keep),
] };

static DISCOVERY_V1_ENDPOINTSLICE: Struct = Struct { name: "EndpointSlice", atomic: false, fields: &[
    field("addressType", Type::String, Fill),
    field("apiVersion", Type::String, Drop),
    field("endpoints", Type::List(&Type::Struct(&DISCOVERY_V1_ENDPOINT), Atomic), Fill),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("ports", Type::List(&Type::Struct(&DISCOVERY_V1_ENDPOINTPORT), Atomic), Fill),
] };

static DISCOVERY_V1_FORNODE: Struct = Struct { name: "ForNode", atomic: false, fields: &[
    field("name", Type::String, Fill),
] };

static DISCOVERY_V1_FORZONE: Struct = Struct { name: "ForZone", atomic: false, fields: &[
    field("name", Type::String, Fill),
] };

static EVENTS_V1_EVENT: Struct = Struct { name: "Event", atomic: false, fields: &[
    field("action", Type::String, Drop),
    field("apiVersion", Type::String, Drop),
    field("deprecatedCount", Type::Int32, Drop),
    field("deprecatedFirstTimestamp", Type::Time, Drop),
    field("deprecatedLastTimestamp", Type::Time, Drop),
    field("deprecatedSource", Type::Struct(&CORE_V1_EVENTSOURCE), Fill),
    field("eventTime", Type::MicroTime, Fill),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("note", Type::String, Drop),
    field("reason", Type::String, Drop),
    field("regarding", Type::Struct(&CORE_V1_OBJECTREFERENCE), Fill),
    field("related", Type::Struct(&CORE_V1_OBJECTREFERENCE), Keep),
    field("reportingController", Type::String, Drop),
    field("reportingInstance", Type::String, Drop),
    field("series", Type::Struct(&EVENTS_V1_EVENTSERIES), Keep),
    field("type", Type::String, Drop),
] };

static EVENTS_V1_EVENTSERIES: Struct = Struct { name: "EventSeries", atomic: false, fields: &[
    field("count", Type::Int32, Fill),
    field("lastObservedTime", Type::MicroTime, Fill),
] };

static FLOWCONTROL_V1_EXEMPTPRIORITYLEVELCONFIGURATION: Struct = Struct { name: "ExemptPriorityLevelConfiguration", atomic: false, fields: &[
    field("lendablePercent", Type::Int32, Keep),
    field("nominalConcurrencyShares", Type::Int32, Keep),
] };

static FLOWCONTROL_V1_FLOWDISTINGUISHERMETHOD: Struct = Struct { name: "FlowDistinguisherMethod", atomic: false, fields: &[
    field("type", Type::String, Fill),
] };

static FLOWCONTROL_V1_FLOWSCHEMA: Struct = Struct { name: "FlowSchema", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("spec", Type::Struct(&FLOWCONTROL_V1_FLOWSCHEMASPEC), Fill),
    field("status", Type::Struct(&FLOWCONTROL_V1_FLOWSCHEMASTATUS), Fill),
] };

static FLOWCONTROL_V1_FLOWSCHEMACONDITION: Struct = Struct { name: "FlowSchemaCondition", atomic: false, fields: &[
    field("lastTransitionTime", Type::Time, Drop),
    field("message", Type::String, Drop),
    field("reason", Type::String, Drop),
    field("status", Type::String, Drop),
    field("type", Type::String, Drop),
] };

static FLOWCONTROL_V1_FLOWSCHEMASPEC: Struct = Struct { name: "FlowSchemaSpec", atomic: false, fields: &[
    field("distinguisherMethod", Type::Struct(&FLOWCONTROL_V1_FLOWDISTINGUISHERMETHOD), Keep),
    field("matchingPrecedence", Type::Int32, Fill),
    field("priorityLevelConfiguration", Type::Struct(&FLOWCONTROL_V1_PRIORITYLEVELCONFIGURATIONREFERENCE), Fill),
    field("rules", Type::List(&Type::Struct(&FLOWCONTROL_V1_POLICYRULESWITHSUBJECTS), Atomic), Drop),
] };

static FLOWCONTROL_V1_FLOWSCHEMASTATUS: Struct = Struct { name: "FlowSchemaStatus", atomic: false, fields: &[
    field("conditions", Type::List(&Type::Struct(&FLOWCONTROL_V1_FLOWSCHEMACONDITION), Keyed(&["type"])), Drop),
] };

static FLOWCONTROL_V1_GROUPSUBJECT: Struct = Struct { name: "GroupSubject", atomic: false, fields: &[
    field("name", Type::String, Fill),
] };

static FLOWCONTROL_V1_LIMITRESPONSE: Struct = Struct { name: "LimitResponse", atomic: false, fields: &[
    field("queuing", Type::Struct(&FLOWCONTROL_V1_QUEUINGCONFIGURATION), Keep),
    field("type", Type::String, Fill),
] };

static FLOWCONTROL_V1_LIMITEDPRIORITYLEVELCONFIGURATION: Struct = Struct { name: "LimitedPriorityLevelConfiguration", atomic: false, fields: &[
    field("borrowingLimitPercent", Type::Int32, Keep),
    field("lendablePercent", Type::Int32, Keep),
    field("limitResponse", Type::Struct(&FLOWCONTROL_V1_LIMITRESPONSE), Fill),
    field("nominalConcurrencyShares", Type::Int32, Keep),
] };

static FLOWCONTROL_V1_NONRESOURCEPOLICYRULE: Struct = Struct { name: "NonResourcePolicyRule", atomic: false, fields: &[
    field("nonResourceURLs", Type::List(&Type::String, Set), Fill),
    field("verbs", Type::List(&Type::String, Set), Fill),
] };

static FLOWCONTROL_V1_POLICYRULESWITHSUBJECTS: Struct = Struct { name: "PolicyRulesWithSubjects", atomic: false, fields: &[
    field("nonResourceRules", Type::List(&Type::Struct(&FLOWCONTROL_V1_NONRESOURCEPOLICYRULE), Atomic), Drop),
    field("resourceRules", Type::List(&Type::Struct(&FLOWCONTROL_V1_RESOURCEPOLICYRULE), Atomic), Drop),
    field("subjects", Type::List(&Type::Struct(&FLOWCONTROL_V1_SUBJECT), Atomic), Fill),
] };

static FLOWCONTROL_V1_PRIORITYLEVELCONFIGURATION: Struct = Struct { name: "PriorityLevelConfiguration", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("spec", Type::Struct(&FLOWCONTROL_V1_PRIORITYLEVELCONFIGURATIONSPEC), Fill),
    field("status", Type::Struct(&FLOWCONTROL_V1_PRIORITYLEVELCONFIGURATIONSTATUS), Fill),
] };

static FLOWCONTROL_V1_PRIORITYLEVELCONFIGURATIONCONDITION: Struct = Struct { name: "PriorityLevelConfigurationCondition", atomic: false, fields: &[
    field("lastTransitionTime", Type::Time, Drop),
    field("message", Type::String, Drop),
    field("reason", Type::String, Drop),
    field("status", Type::String, Drop),
    field("type", Type::String, Drop),
] };

static FLOWCONTROL_V1_PRIORITYLEVELCONFIGURATIONREFERENCE: Struct = Struct { name: "PriorityLevelConfigurationReference", atomic: false, fields: &[
    field("name", Type::String, Fill),
] };

static FLOWCONTROL_V1_PRIORITYLEVELCONFIGURATIONSPEC: Struct = Struct { name: "PriorityLevelConfigurationSpec", atomic: false, fields: &[
    field("exempt", Type::Struct(&FLOWCONTROL_V1_EXEMPTPRIORITYLEVELCONFIGURATION), Keep),
    field("limited", Type::Struct(&FLOWCONTROL_V1_LIMITEDPRIORITYLEVELCONFIGURATION), Keep),
    field("type", Type::String, Fill),
] };

static FLOWCONTROL_V1_PRIORITYLEVELCONFIGURATIONSTATUS: Struct = Struct { name: "PriorityLevelConfigurationStatus", atomic: false, fields: &[
    field("conditions", Type::List(&Type::Struct(&FLOWCONTROL_V1_PRIORITYLEVELCONFIGURATIONCONDITION), Keyed(&["type"])), Drop),
] };

static FLOWCONTROL_V1_QUEUINGCONFIGURATION: Struct = Struct { name: "QueuingConfiguration", atomic: false, fields: &[
    field("handSize", Type::Int32, Fill),
    field("queueLengthLimit", Type::Int32, Fill),
    field("queues", Type::Int32, Fill),
] };

static FLOWCONTROL_V1_RESOURCEPOLICYRULE: Struct = Struct { name: "ResourcePolicyRule", atomic: false, fields: &[
    field("apiGroups", Type::List(&Type::String, Set), Fill),
    field("clusterScope", Type::Bool, Drop),
    field("namespaces", Type::List(&Type::String, Set), Fill),
    field("resources", Type::List(&Type::String, Set), Fill),
    field("verbs", Type::List(&Type::String, Set), Fill),
] };

static FLOWCONTROL_V1_SERVICEACCOUNTSUBJECT: Struct = Struct { name: "ServiceAccountSubject", atomic: false, fields: &[
    field("name", Type::String, Fill),
    field("namespace", Type::String, Fill),
] };

static FLOWCONTROL_V1_SUBJECT: Struct = Struct { name: "Subject", atomic: false, fields: &[
    field("group", Type::Struct(&FLOWCONTROL_V1_GROUPSUBJECT), Keep),
    field("kind", Type::String, Fill),
    field("serviceAccount", Type::Struct(&FLOWCONTROL_V1_SERVICEACCOUNTSUBJECT), Keep),
    field("user", Type::Struct(&FLOWCONTROL_V1_USERSUBJECT), Keep),
] };

static FLOWCONTROL_V1_USERSUBJECT: Struct = Struct { name: "UserSubject", atomic: false, fields: &[
    field("name", Type::String, Fill),
] };

static NETWORKING_V1_HTTPINGRESSPATH: Struct = Struct { name: "HTTPIngressPath", atomic: false, fields: &[
    field("backend", Type::Struct(&NETWORKING_V1_INGRESSBACKEND), Fill),
    field("path", Type::String, Drop),
    field("pathType", Type::String, Keep),
] };

static NETWORKING_V1_HTTPINGRESSRULEVALUE: Struct = Struct { name: "HTTPIngressRuleValue", atomic: false, fields: &[
    field("paths", Type::List(&Type::Struct(&NETWORKING_V1_HTTPINGRESSPATH), Atomic), Fill),
] };

static NETWORKING_V1_IPADDRESS: Struct = Struct { name: "IPAddress", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("spec", Type::Struct(&NETWORKING_V1_IPADDRESSSPEC), Fill),
] };

static NETWORKING_V1_IPADDRESSSPEC: Struct = Struct { name: "IPAddressSpec", atomic: false, fields: &[
    field("parentRef", Type::Struct(&NETWORKING_V1_PARENTREFERENCE), Keep),
] };

static NETWORKING_V1_IPBLOCK: Struct = Struct { name: "IPBlock", atomic: false, fields: &[
    field("cidr", Type::String, Fill),
    field("except", Type::List(&Type::String, Atomic), Drop),
] };

static NETWORKING_V1_INGRESS: Struct = Struct { name: "Ingress", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("spec", Type::Struct(&NETWORKING_V1_INGRESSSPEC), Fill),
    field("status", Type::Struct(&NETWORKING_V1_INGRESSSTATUS), Fill),
] };

static NETWORKING_V1_INGRESSBACKEND: Struct = Struct { name: "IngressBackend", atomic: false, fields: &[
    field("resource", Type::Struct(&CORE_V1_TYPEDLOCALOBJECTREFERENCE), Keep),
    field("service", Type::Struct(&NETWORKING_V1_INGRESSSERVICEBACKEND), Keep),
] };

static NETWORKING_V1_INGRESSCLASS: Struct = Struct { name: "IngressClass", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("spec", Type::Struct(&NETWORKING_V1_INGRESSCLASSSPEC), Fill),
] };

static NETWORKING_V1_INGRESSCLASSPARAMETERSREFERENCE: Struct = Struct { name: "IngressClassParametersReference", atomic: false, fields: &[
    field("apiGroup", Type::String, Keep),
    field("kind", Type::String, Fill),
    field("name", Type::String, Fill),
    field("namespace", Type::String, Keep),
    field("scope", Type::String, Keep),
] };

static NETWORKING_V1_INGRESSCLASSSPEC: Struct = Struct { name: "IngressClassSpec", atomic: false, fields: &[
    field("controller", Type::String, Drop),
    field("parameters", Type::Struct(&NETWORKING_V1_INGRESSCLASSPARAMETERSREFERENCE), Keep),
] };

static NETWORKING_V1_INGRESSLOADBALANCERINGRESS: Struct = Struct { name: "IngressLoadBalancerIngress", atomic: false, fields: &[
    field("hostname", Type::String, Drop),
    field("ip", Type::String, Drop),
    field("ports", Type::List(&Type::Struct(&NETWORKING_V1_INGRESSPORTSTATUS), Atomic), Drop),
] };

static NETWORKING_V1_INGRESSLOADBALANCERSTATUS: Struct = Struct { name: "IngressLoadBalancerStatus", atomic: false, fields: &[
    field("ingress", Type::List(&Type::Struct(&NETWORKING_V1_INGRESSLOADBALANCERINGRESS), Atomic), Drop),
] };

static NETWORKING_V1_INGRESSPORTSTATUS: Struct = Struct { name: "IngressPortStatus", atomic: false, fields: &[
    field("error", Type::String, Keep),
    field("port", Type::Int32, Fill),
    field("protocol", Type::String, Fill),
] };

static NETWORKING_V1_INGRESSRULE: Struct = Struct { name: "IngressRule", atomic: false, fields: &[
    field("host", Type::String, Drop),
    field("http", Type::Struct(&NETWORKING_V1_HTTPINGRESSRULEVALUE), Keep),
] };

static NETWORKING_V1_INGRESSSERVICEBACKEND: Struct = Struct { name: "IngressServiceBackend", atomic: false, fields: &[
    field("name", Type::String, Fill),
    field("port", Type::Struct(&NETWORKING_V1_SERVICEBACKENDPORT), Fill),
] };

static NETWORKING_V1_INGRESSSPEC: Struct = Struct { name: "IngressSpec", atomic: false, fields: &[
    field("defaultBackend", Type::Struct(&NETWORKING_V1_INGRESSBACKEND), Keep),
    field("ingressClassName", Type::String, Keep),
    field("rules", Type::List(&Type::Struct(&NETWORKING_V1_INGRESSRULE), Atomic), Drop),
    field("tls", Type::List(&Type::Struct(&NETWORKING_V1_INGRESSTLS), Atomic), Drop),
] };

static NETWORKING_V1_INGRESSSTATUS: Struct = Struct { name: "IngressStatus", atomic: false, fields: &[
    field("loadBalancer", Type::Struct(&NETWORKING_V1_INGRESSLOADBALANCERSTATUS), Fill),
] };

static NETWORKING_V1_INGRESSTLS: Struct = Struct { name: "IngressTLS", atomic: false, fields: &[
    field("hosts", Type::List(&Type::String, Atomic), Drop),
    field("secretName", Type::String, Drop),
] };

static NETWORKING_V1_NETWORKPOLICY: Struct = Struct { name: "NetworkPolicy", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("spec", Type::Struct(&NETWORKING_V1_NETWORKPOLICYSPEC), Fill),
] };

static NETWORKING_V1_NETWORKPOLICYEGRESSRULE: Struct = Struct { name: "NetworkPolicyEgressRule", atomic: false, fields: &[
    field("ports", Type::List(&Type::Struct(&NETWORKING_V1_NETWORKPOLICYPORT), Atomic), Drop),
    field("to", Type::List(&Type::Struct(&NETWORKING_V1_NETWORKPOLICYPEER), Atomic), Drop),
] };

static NETWORKING_V1_NETWORKPOLICYINGRESSRULE: Struct = Struct { name: "NetworkPolicyIngressRule", atomic: false, fields: &[
    field("from", Type::List(&Type::Struct(&NETWORKING_V1_NETWORKPOLICYPEER), Atomic), Drop),
    field("ports", Type::List(&Type::Struct(&NETWORKING_V1_NETWORKPOLICYPORT), Atomic), Drop),
] };

static NETWORKING_V1_NETWORKPOLICYPEER: Struct = Struct { name: "NetworkPolicyPeer", atomic: false, fields: &[
    field("ipBlock", Type::Struct(&NETWORKING_V1_IPBLOCK), Keep),
    field("namespaceSelector", Type::Struct(&META_V1_LABELSELECTOR), Keep),
    field("podSelector", Type::Struct(&META_V1_LABELSELECTOR), Keep),
] };

static NETWORKING_V1_NETWORKPOLICYPORT: Struct = Struct { name: "NetworkPolicyPort", atomic: false, fields: &[
    field("endPort", Type::Int32, Keep),
    field("port", Type::IntOrString, Keep),
    field("protocol", Type::String, Keep),
] };

static NETWORKING_V1_NETWORKPOLICYSPEC: Struct = Struct { name: "NetworkPolicySpec", atomic: false, fields: &[
    field("egress", Type::List(&Type::Struct(&NETWORKING_V1_NETWORKPOLICYEGRESSRULE), Atomic), Drop),
    field("ingress", Type::List(&Type::Struct(&NETWORKING_V1_NETWORKPOLICYINGRESSRULE), Atomic), Drop),
    field("podSelector", Type::Struct(&META_V1_LABELSELECTOR), Fill),
    field("policyTypes", Type::List(&Type::String, Atomic), Drop),
] };

static NETWORKING_V1_PARENTREFERENCE: Struct = Struct { name: "ParentReference", atomic: false, fields: &[
    field("group", Type::String, Drop),
    field("name", Type::String, Drop),
    field("namespace", Type::String, Drop),
    field("resource", Type::String, Drop),
] };

static NETWORKING_V1_SERVICEBACKENDPORT: Struct = Struct { name: "ServiceBackendPort", atomic: true, fields: &[
    field("name", Type::String, Drop),
    field("number", Type::Int32, Drop),
] };

static NETWORKING_V1_SERVICECIDR: Struct = Struct { name: "ServiceCIDR", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("spec", Type::Struct(&NETWORKING_V1_SERVICECIDRSPEC), Fill),
    field("status", Type::Struct(&NETWORKING_V1_SERVICECIDRSTATUS), Fill),
] };

static NETWORKING_V1_SERVICECIDRSPEC: Struct = Struct { name: "ServiceCIDRSpec", atomic: false, fields: &[
    field("cidrs", Type::List(&Type::String, Atomic), Drop),
] };

static NETWORKING_V1_SERVICECIDRSTATUS: Struct = Struct { name: "ServiceCIDRStatus", atomic: false, fields: &[
    field("conditions", Type::List(&Type::Struct(&META_V1_CONDITION), Keyed(&["type"])), Drop),
] };

static NODE_V1_OVERHEAD: Struct = Struct { name: "Overhead", atomic: false, fields: &[
    field("podFixed", Type::Map { values: &Type::Quantity, atomic: false }, Drop),
] };

static NODE_V1_RUNTIMECLASS: Struct = Struct { name: "RuntimeClass", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("handler", Type::String, Fill),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("overhead", Type::Struct(&NODE_V1_OVERHEAD), Keep),
    field("scheduling", Type::Struct(&NODE_V1_SCHEDULING), Keep),
] };

static NODE_V1_SCHEDULING: Struct = Struct { name: "Scheduling", atomic: false, fields: &[
    field("nodeSelector", Type::Map { values: &Type::String, atomic: true }, Drop),
    field("tolerations", Type::List(&Type::Struct(&CORE_V1_TOLERATION), Atomic), Drop),
] };

static POLICY_V1_PODDISRUPTIONBUDGET: Struct = Struct { name: "PodDisruptionBudget", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("spec", Type::Struct(&POLICY_V1_PODDISRUPTIONBUDGETSPEC), Fill),
    field("status", Type::Struct(&POLICY_V1_PODDISRUPTIONBUDGETSTATUS), Fill),
] };

static POLICY_V1_PODDISRUPTIONBUDGETSPEC: Struct = Struct { name: "PodDisruptionBudgetSpec", atomic: false, fields: &[
    field("maxUnavailable", Type::IntOrString, Keep),
    field("minAvailable", Type::IntOrString, Keep),
    field("selector", Type::Struct(&META_V1_LABELSELECTOR), Keep),
    field("unhealthyPodEvictionPolicy", Type::String, Keep),
] };

static POLICY_V1_PODDISRUPTIONBUDGETSTATUS: Struct = Struct { name: "PodDisruptionBudgetStatus", atomic: false, fields: &[
    field("conditions", Type::List(&Type::Struct(&META_V1_CONDITION), Keyed(&["type"])), Drop),
    field("currentHealthy", Type::Int32, Fill),
    field("desiredHealthy", Type::Int32, Fill),
    field("disruptedPods", Type::Map { values: &Type::Time, atomic: false }, Drop),
    field("disruptionsAllowed", Type::Int32, Fill),
    field("expectedPods", Type::Int32, Fill),
    field("observedGeneration", Type::Int64, Drop),
] };

static RBAC_V1_AGGREGATIONRULE: Struct = Struct { name: "AggregationRule", atomic: false, fields: &[
    field("clusterRoleSelectors", Type::List(&Type::Struct(&META_V1_LABELSELECTOR), Atomic), Drop),
] };

static RBAC_V1_CLUSTERROLE: Struct = Struct { name: "ClusterRole", atomic: false, fields: &[
    field("aggregationRule", Type::Struct(&RBAC_V1_AGGREGATIONRULE), Keep),
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("rules", Type::List(&Type::Struct(&RBAC_V1_POLICYRULE), Atomic), Fill),
] };

static RBAC_V1_CLUSTERROLEBINDING: Struct = Struct { name: "ClusterRoleBinding", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("roleRef", Type::Struct(&RBAC_V1_ROLEREF), Fill),
    field("subjects", Type::List(&Type::Struct(&RBAC_V1_SUBJECT), Atomic), Drop),
] };

static RBAC_V1_POLICYRULE: Struct = Struct { name: "PolicyRule", atomic: false, fields: &[
    field("apiGroups", Type::List(&Type::String, Atomic), Drop),
    field("nonResourceURLs", Type::List(&Type::String, Atomic), Drop),
    field("resourceNames", Type::List(&Type::String, Atomic), Drop),
    field("resources", Type::List(&Type::String, Atomic), Drop),
    field("verbs", Type::List(&Type::String, Atomic), Fill),
] };

static RBAC_V1_ROLE: Struct = Struct { name: "Role", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("rules", Type::List(&Type::Struct(&RBAC_V1_POLICYRULE), Atomic), Fill),
] };

static RBAC_V1_ROLEBINDING: Struct = Struct { name: "RoleBinding", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("roleRef", Type::Struct(&RBAC_V1_ROLEREF), Fill),
    field("subjects", Type::List(&Type::Struct(&RBAC_V1_SUBJECT), Atomic), Drop),
] };

static RBAC_V1_ROLEREF: Struct = Struct { name: "RoleRef", atomic: true, fields: &[
    field("apiGroup", Type::String, Fill),
    field("kind", Type::String, Fill),
    field("name", Type::String, Fill),
] };

static RBAC_V1_SUBJECT: Struct = Struct { name: "Subject", atomic: true, fields: &[
    field("apiGroup", Type::String, Drop),
    field("kind", Type::String, Fill),
    field("name", Type::String, Fill),
    field("namespace", Type::String, Drop),
] };

static RESOURCE_V1_ALLOCATEDDEVICESTATUS: Struct = Struct { name: "AllocatedDeviceStatus", atomic: false, fields: &[
    field("conditions", Type::List(&Type::Struct(&META_V1_CONDITION), Keyed(&["type"])), Fill),
    field("data", Type::Any, Keep),
    field("device", Type::String, Fill),
    field("driver", Type::String, Fill),
    field("networkData", Type::Struct(&RESOURCE_V1_NETWORKDEVICEDATA), Keep),
    field("pool", Type::String, Fill),
    field("shareID", Type::String, Keep),
] };

static RESOURCE_V1_ALLOCATIONRESULT: Struct = Struct { name: "AllocationResult", atomic: false, fields: &[
    field("allocationTimestamp", Type::Time, Keep),
    field("devices", Type::Struct(&RESOURCE_V1_DEVICEALLOCATIONRESULT), Fill),
    field("nodeSelector", Type::Struct(&CORE_V1_NODESELECTOR), Keep),
] };

static RESOURCE_V1_CELDEVICESELECTOR: Struct = Struct { name: "CELDeviceSelector", atomic: false, fields: &[
    field("expression", Type::String, Fill),
] };

static RESOURCE_V1_CAPACITYREQUESTPOLICY: Struct = Struct { name: "CapacityRequestPolicy", atomic: false, fields: &[
    field("default", Type::Quantity, Keep),
    field("validRange", Type::Struct(&RESOURCE_V1_CAPACITYREQUESTPOLICYRANGE), Keep),
    field("validValues", Type::List(&Type::Quantity, Atomic), Drop),
] };

static RESOURCE_V1_CAPACITYREQUESTPOLICYRANGE: Struct = Struct { name: "CapacityRequestPolicyRange", atomic: false, fields: &[
    field("max", Type::Quantity, Keep),
    field("min", Type::Quantity, Keep),
    field("step", Type::Quantity, Keep),
] };

static RESOURCE_V1_CAPACITYREQUIREMENTS: Struct = Struct { name: "CapacityRequirements", atomic: false, fields: &[
    field("requests", Type::Map { values: &Type::Quantity, atomic: false }, Drop),
] };

static RESOURCE_V1_COUNTER: Struct = Struct { name: "Counter", atomic: false, fields: &[
    field("value", Type::Quantity, Fill),
] };

static RESOURCE_V1_COUNTERSET: Struct = Struct { name: "CounterSet", atomic: false, fields: &[
    field("counters", Type::Map { values: &Type::Struct(&RESOURCE_V1_COUNTER), atomic: false }, Drop),
    field("name", Type::String, Fill),
] };

static RESOURCE_V1_DEVICE: Struct = Struct { name: "Device", atomic: false, fields: &[
    field("allNodes", Type::Bool, Keep),
    field("allowMultipleAllocations", Type::Bool, Keep),
    field("attributes", Type::Map { values: &Type::Struct(&RESOURCE_V1_DEVICEATTRIBUTE), atomic: false }, Drop),
    field("bindingConditions", Type::List(&Type::String, Atomic), Drop),
    field("bindingFailureConditions", Type::List(&Type::String, Atomic), Drop),
    field("bindsToNode", Type::Bool, Keep),
    field("capacity", Type::Map { values: &Type::Struct(&RESOURCE_V1_DEVICECAPACITY), atomic: false }, Drop),
    field("consumesCounters", Type::List(&Type::Struct(&RESOURCE_V1_DEVICECOUNTERCONSUMPTION), Atomic), Drop),
    field("name", Type::String, Fill),
    field("nodeName", Type::String, Keep),
    field("nodeSelector", Type::Struct(&CORE_V1_NODESELECTOR), Keep),
    field("taints", Type::List(&Type::Struct(&RESOURCE_V1_DEVICETAINT), Atomic), Drop),
] };

static RESOURCE_V1_DEVICEALLOCATIONCONFIGURATION: Struct = Struct { name: "DeviceAllocationConfiguration", atomic: false, fields: &[
    field("opaque", Type::Struct(&RESOURCE_V1_OPAQUEDEVICECONFIGURATION), Keep),
    field("requests", Type::List(&Type::String, Atomic), Drop),
    field("source", Type::String, Fill),
] };

static RESOURCE_V1_DEVICEALLOCATIONRESULT: Struct = Struct { name: "DeviceAllocationResult", atomic: false, fields: &[
    field("config", Type::List(&Type::Struct(&RESOURCE_V1_DEVICEALLOCATIONCONFIGURATION), Atomic), Drop),
    field("results", Type::List(&Type::Struct(&RESOURCE_V1_DEVICEREQUESTALLOCATIONRESULT), Atomic), Drop),
] };

static RESOURCE_V1_DEVICEATTRIBUTE: Struct = Struct { name: "DeviceAttribute", atomic: false, fields: &[
    field("bool", Type::Bool, Keep),
    field("int", Type::Int64, Keep),
    field("string", Type::String, Keep),
    field("version", Type::String, Keep),
] };

static RESOURCE_V1_DEVICECAPACITY: Struct = Struct { name: "DeviceCapacity", atomic: false, fields: &[
    field("requestPolicy", Type::Struct(&RESOURCE_V1_CAPACITYREQUESTPOLICY), Keep),
    field("value", Type::Quantity, Fill),
] };

static RESOURCE_V1_DEVICECLAIM: Struct = Struct { name: "DeviceClaim", atomic: false, fields: &[
    field("config", Type::List(&Type::Struct(&RESOURCE_V1_DEVICECLAIMCONFIGURATION), Atomic), Drop),
    field("constraints", Type::List(&Type::Struct(&RESOURCE_V1_DEVICECONSTRAINT), Atomic), Drop),
    field("requests", Type::List(&Type::Struct(&RESOURCE_V1_DEVICEREQUEST), Atomic), Fill),
] };

static RESOURCE_V1_DEVICECLAIMCONFIGURATION: Struct = Struct { name: "DeviceClaimConfiguration", atomic: false, fields: &[
    field("opaque", Type::Struct(&RESOURCE_V1_OPAQUEDEVICECONFIGURATION), Keep),
    field("requests", Type::List(&Type::String, Atomic), Drop),
] };

static RESOURCE_V1_DEVICECLASS: Struct = Struct { name: "DeviceClass", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("spec", Type::Struct(&RESOURCE_V1_DEVICECLASSSPEC), Fill),
] };

static RESOURCE_V1_DEVICECLASSCONFIGURATION: Struct = Struct { name: "DeviceClassConfiguration", atomic: false, fields: &[
    field("opaque", Type::Struct(&RESOURCE_V1_OPAQUEDEVICECONFIGURATION), Keep),
] };

static RESOURCE_V1_DEVICECLASSSPEC: Struct = Struct { name: "DeviceClassSpec", atomic: false, fields: &[
    field("config", Type::List(&Type::Struct(&RESOURCE_V1_DEVICECLASSCONFIGURATION), Atomic), Drop),
    field("extendedResourceName", Type::String, Keep),
    field("selectors", Type::List(&Type::Struct(&RESOURCE_V1_DEVICESELECTOR), Atomic), Drop),
] };

static RESOURCE_V1_DEVICECONSTRAINT: Struct = Struct { name: "DeviceConstraint", atomic: false, fields: &[
    field("distinctAttribute", Type::String, Keep),
    field("matchAttribute", Type::String, Keep),
    field("requests", Type::List(&Type::String, Atomic), Drop),
] };

static RESOURCE_V1_DEVICECOUNTERCONSUMPTION: Struct = Struct { name: "DeviceCounterConsumption", atomic: false, fields: &[
    field("counterSet", Type::String, Fill),
    field("counters", Type::Map { values: &Type::Struct(&RESOURCE_V1_COUNTER), atomic: false }, Drop),
] };

static RESOURCE_V1_DEVICEREQUEST: Struct = Struct { name: "DeviceRequest", atomic: false, fields: &[
    field("exactly", Type::Struct(&RESOURCE_V1_EXACTDEVICEREQUEST), Keep),
    field("firstAvailable", Type::List(&Type::Struct(&RESOURCE_V1_DEVICESUBREQUEST), Atomic), Drop),
    field("name", Type::String, Fill),
] };

static RESOURCE_V1_DEVICEREQUESTALLOCATIONRESULT: Struct = Struct { name: "DeviceRequestAllocationResult", atomic: false, fields: &[
    field("adminAccess", Type::Bool, Keep),
    field("bindingConditions", Type::List(&Type::String, Atomic), Drop),
    field("bindingFailureConditions", Type::List(&Type::String, Atomic), Drop),
    field("consumedCapacity", Type::Map { values: &Type::Quantity, atomic: false }, Drop),
    field("device", Type::String, Fill),
    field("driver", Type::String, Fill),
    field("pool", Type::String, Fill),
    field("request", Type::String, Fill),
    field("shareID", Type::String, Keep),
    field("tolerations", Type::List(&Type::Struct(&RESOURCE_V1_DEVICETOLERATION), Atomic), Drop),
] };

static RESOURCE_V1_DEVICESELECTOR: Struct = Struct { name: "DeviceSelector", atomic: false, fields: &[
    field("cel", Type::Struct(&RESOURCE_V1_CELDEVICESELECTOR), Keep),
] };

static RESOURCE_V1_DEVICESUBREQUEST: Struct = Struct { name: "DeviceSubRequest", atomic: false, fields: &[
    field("allocationMode", Type::String, Drop),
    field("capacity", Type::Struct(&RESOURCE_V1_CAPACITYREQUIREMENTS), Keep),
    field("count", Type::Int64, Drop),
    field("deviceClassName", Type::String, Fill),
    field("name", Type::String, Fill),
    field("selectors", Type::List(&Type::Struct(&RESOURCE_V1_DEVICESELECTOR), Atomic), Drop),
    field("tolerations", Type::List(&Type::Struct(&RESOURCE_V1_DEVICETOLERATION), Atomic), Drop),
] };

static RESOURCE_V1_DEVICETAINT: Struct = Struct { name: "DeviceTaint", atomic: false, fields: &[
    field("effect", Type::String, Fill),
    field("key", Type::String, Fill),
    field("timeAdded", Type::Time, Keep),
    field("value", Type::String, Drop),
] };

static RESOURCE_V1_DEVICETOLERATION: Struct = Struct { name: "DeviceToleration", atomic: false, fields: &[
    field("effect", Type::String, Drop),
    field("key", Type::String, Drop),
    Field { default: Some(Literal::String("Equal")), ..field("operator", Type::String, Drop) },
    field("tolerationSeconds", Type::Int64, Keep),
    field("value", Type::String, Drop),
] };

static RESOURCE_V1_EXACTDEVICEREQUEST: Struct = Struct { name: "ExactDeviceRequest", atomic: false, fields: &[
    field("adminAccess", Type::Bool, Keep),
    field("allocationMode", Type::String, Drop),
    field("capacity", Type::Struct(&RESOURCE_V1_CAPACITYREQUIREMENTS), Keep),
    field("count", Type::Int64, Drop),
    field("deviceClassName", Type::String, Fill),
    field("selectors", Type::List(&Type::Struct(&RESOURCE_V1_DEVICESELECTOR), Atomic), Drop),
    field("tolerations", Type::List(&Type::Struct(&RESOURCE_V1_DEVICETOLERATION), Atomic), Drop),
] };

static RESOURCE_V1_NETWORKDEVICEDATA: Struct = Struct { name: "NetworkDeviceData", atomic: false, fields: &[
    field("hardwareAddress", Type::String, Drop),
    field("interfaceName", Type::String, Drop),
    field("ips", Type::List(&Type::String, Atomic), Drop),
] };

static RESOURCE_V1_OPAQUEDEVICECONFIGURATION: Struct = Struct { name: "OpaqueDeviceConfiguration", atomic: false, fields: &[
    field("driver", Type::String, Fill),
    field("parameters", Type::Any, Fill),
] };

static RESOURCE_V1_RESOURCECLAIM: Struct = Struct { name: "ResourceClaim", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("spec", Type::Struct(&RESOURCE_V1_RESOURCECLAIMSPEC), Fill),
    field("status", Type::Struct(&RESOURCE_V1_RESOURCECLAIMSTATUS), Fill),
] };

static RESOURCE_V1_RESOURCECLAIMCONSUMERREFERENCE: Struct = Struct { name: "ResourceClaimConsumerReference", atomic: false, fields: &[
    field("apiGroup", Type::String, Drop),
    field("name", Type::String, Fill),
    field("resource", Type::String, Fill),
    field("uid", Type::String, Fill),
] };

static RESOURCE_V1_RESOURCECLAIMSPEC: Struct = Struct { name: "ResourceClaimSpec", atomic: false, fields: &[
    field("devices", Type::Struct(&RESOURCE_V1_DEVICECLAIM), Fill),
] };

static RESOURCE_V1_RESOURCECLAIMSTATUS: Struct = Struct { name: "ResourceClaimStatus", atomic: false, fields: &[
    field("allocation", Type::Struct(&RESOURCE_V1_ALLOCATIONRESULT), Keep),
    field("devices", Type::List(&Type::Struct(&RESOURCE_V1_ALLOCATEDDEVICESTATUS), Keyed(&["driver","device","pool","shareID"])), Drop),
    field("reservedFor", Type::List(&Type::Struct(&RESOURCE_V1_RESOURCECLAIMCONSUMERREFERENCE), Keyed(&["uid"])), Drop),
] };

static RESOURCE_V1_RESOURCECLAIMTEMPLATE: Struct = Struct { name: "ResourceClaimTemplate", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("spec", Type::Struct(&RESOURCE_V1_RESOURCECLAIMTEMPLATESPEC), Fill),
] };

static RESOURCE_V1_RESOURCECLAIMTEMPLATESPEC: Struct = Struct { name: "ResourceClaimTemplateSpec", atomic: false, fields: &[
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("spec", Type::Struct(&RESOURCE_V1_RESOURCECLAIMSPEC), Fill),
] };

static RESOURCE_V1_RESOURCEPOOL: Struct = Struct { name: "ResourcePool", atomic: false, fields: &[
    field("generation", Type::Int64, Fill),
    field("name", Type::String, Fill),
    field("resourceSliceCount", Type::Int64, Fill),
] };

static RESOURCE_V1_RESOURCESLICE: Struct = Struct { name: "ResourceSlice", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("spec", Type::Struct(&RESOURCE_V1_RESOURCESLICESPEC), Fill),
] };

static RESOURCE_V1_RESOURCESLICESPEC: Struct = Struct { name: "ResourceSliceSpec", atomic: false, fields: &[
    field("allNodes", Type::Bool, Keep),
    field("devices", Type::List(&Type::Struct(&RESOURCE_V1_DEVICE), Atomic), Fill),
    field("driver", Type::String, Fill),
    field("nodeName", Type::String, Keep),
    field("nodeSelector", Type::Struct(&CORE_V1_NODESELECTOR), Keep),
    field("perDeviceNodeSelection", Type::Bool, Keep),
    field("pool", Type::Struct(&RESOURCE_V1_RESOURCEPOOL), Fill),
    field("sharedCounters", Type::List(&Type::Struct(&RESOURCE_V1_COUNTERSET), Atomic), Drop),
] };

static SCHEDULING_V1_PRIORITYCLASS: Struct = Struct { name: "PriorityClass", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("description", Type::String, Drop),
    field("globalDefault", Type::Bool, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("preemptionPolicy", Type::String, Keep),
    field("value", Type::Int32, Fill),
] };

static STORAGE_V1_CSIDRIVER: Struct = Struct { name: "CSIDriver", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("spec", Type::Struct(&STORAGE_V1_CSIDRIVERSPEC), Fill),
] };

static STORAGE_V1_CSIDRIVERSPEC: Struct = Struct { name: "CSIDriverSpec", atomic: false, fields: &[
    field("attachRequired", Type::Bool, Keep),
    field("fsGroupPolicy", Type::String, Keep),
    field("nodeAllocatableUpdatePeriodSeconds", Type::Int64, Keep),
    field("podInfoOnMount", Type::Bool, Keep),
    field("requiresRepublish", Type::Bool, Keep),
    field("seLinuxMount", Type::Bool, Keep),
    field("storageCapacity", Type::Bool, Keep),
    field("tokenRequests", Type::List(&Type::Struct(&STORAGE_V1_TOKENREQUEST), Atomic), Drop),
    field("volumeLifecycleModes", Type::List(&Type::String, Set), Drop),
] };

static STORAGE_V1_CSINODE: Struct = Struct { name: "CSINode", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("spec", Type::Struct(&STORAGE_V1_CSINODESPEC), Fill),
] };

static STORAGE_V1_CSINODEDRIVER: Struct = Struct { name: "CSINodeDriver", atomic: false, fields: &[
    field("allocatable", Type::Struct(&STORAGE_V1_VOLUMENODERESOURCES), Keep),
    field("name", Type::String, Fill),
    field("nodeID", Type::String, Fill),
    field("topologyKeys", Type::List(&Type::String, Atomic), Fill),
] };

static STORAGE_V1_CSINODESPEC: Struct = Struct { name: "CSINodeSpec", atomic: false, fields: &[
    field("drivers", Type::List(&Type::Struct(&STORAGE_V1_CSINODEDRIVER), Keyed(&["name"])), Fill),
] };

static STORAGE_V1_CSISTORAGECAPACITY: Struct = Struct { name: "CSIStorageCapacity", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("capacity", Type::Quantity, Keep),
    field("kind", Type::String, Drop),
    field("maximumVolumeSize", Type::Quantity, Keep),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("nodeTopology", Type::Struct(&META_V1_LABELSELECTOR), Keep),
    field("storageClassName", Type::String, Fill),
] };

static STORAGE_V1_STORAGECLASS: Struct = Struct { name: "StorageClass", atomic: false, fields: &[
    field("allowVolumeExpansion", Type::Bool, Keep),
    field("allowedTopologies", Type::List(&Type::Struct(&CORE_V1_TOPOLOGYSELECTORTERM), Atomic), Drop),
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("mountOptions", Type::List(&Type::String, Atomic), Drop),
    field("parameters", Type::Map { values: &Type::String, atomic: false }, Drop),
    field("provisioner", Type::String, Fill),
    field("reclaimPolicy", Type::String, Keep),
    field("volumeBindingMode", Type::String, Keep),
] };

static STORAGE_V1_TOKENREQUEST: Struct = Struct { name: "TokenRequest", atomic: false, fields: &[
    field("audience", Type::String, Fill),
    field("expirationSeconds", Type::Int64, Keep),
] };

static STORAGE_V1_VOLUMEATTACHMENT: Struct = Struct { name: "VolumeAttachment", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("spec", Type::Struct(&STORAGE_V1_VOLUMEATTACHMENTSPEC), Fill),
    field("status", Type::Struct(&STORAGE_V1_VOLUMEATTACHMENTSTATUS), Fill),
] };

static STORAGE_V1_VOLUMEATTACHMENTSOURCE: Struct = Struct { name: "VolumeAttachmentSource", atomic: false, fields: &[
    field("inlineVolumeSpec", Type::Struct(&CORE_V1_PERSISTENTVOLUMESPEC), Keep),
    field("persistentVolumeName", Type::String, Keep),
] };

static STORAGE_V1_VOLUMEATTACHMENTSPEC: Struct = Struct { name: "VolumeAttachmentSpec", atomic: false, fields: &[
    field("attacher", Type::String, Fill),
    field("nodeName", Type::String, Fill),
    field("source", Type::Struct(&STORAGE_V1_VOLUMEATTACHMENTSOURCE), Fill),
] };

static STORAGE_V1_VOLUMEATTACHMENTSTATUS: Struct = Struct { name: "VolumeAttachmentStatus", atomic: false, fields: &[
    field("attachError", Type::Struct(&STORAGE_V1_VOLUMEERROR), Keep),
    field("attached", Type::Bool, Fill),
    field("attachmentMetadata", Type::Map { values: &Type::String, atomic: false }, Drop),
    field("detachError", Type::Struct(&STORAGE_V1_VOLUMEERROR), Keep),
] };

static STORAGE_V1_VOLUMEATTRIBUTESCLASS: Struct = Struct { name: "VolumeAttributesClass", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("driverName", Type::String, Fill),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("parameters", Type::Map { values: &Type::String, atomic: false }, Drop),
] };

static STORAGE_V1_VOLUMEERROR: Struct = Struct { name: "VolumeError", atomic: false, fields: &[
    field("errorCode", Type::Int32, Keep),
    field("message", Type::String, Drop),
    field("time", Type::Time, Drop),
] };

static STORAGE_V1_VOLUMENODERESOURCES: Struct = Struct { name: "VolumeNodeResources", atomic: false, fields: &[
    field("count", Type::Int32, Keep),
] };

static APIEXTENSIONS_V1_CUSTOMRESOURCECOLUMNDEFINITION: Struct = Struct { name: "CustomResourceColumnDefinition", atomic: false, fields: &[
    field("description", Type::String, Drop),
    field("format", Type::String, Drop),
    field("jsonPath", Type::String, Fill),
    field("name", Type::String, Fill),
    field("priority", Type::Int32, Drop),
    field("type", Type::String, Fill),
] };

static APIEXTENSIONS_V1_CUSTOMRESOURCECONVERSION: Struct = Struct { name: "CustomResourceConversion", atomic: false, fields: &[
    field("strategy", Type::String, Fill),
    field("webhook", Type::Struct(&APIEXTENSIONS_V1_WEBHOOKCONVERSION), Keep),
] };

static APIEXTENSIONS_V1_CUSTOMRESOURCEDEFINITION: Struct = Struct { name: "CustomResourceDefinition", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("spec", Type::Struct(&APIEXTENSIONS_V1_CUSTOMRESOURCEDEFINITIONSPEC), Fill),
    field("status", Type::Struct(&APIEXTENSIONS_V1_CUSTOMRESOURCEDEFINITIONSTATUS), Fill),
] };

static APIEXTENSIONS_V1_CUSTOMRESOURCEDEFINITIONCONDITION: Struct = Struct { name: "CustomResourceDefinitionCondition", atomic: false, fields: &[
    field("lastTransitionTime", Type::Time, Drop),
    field("message", Type::String, Drop),
    field("reason", Type::String, Drop),
    field("status", Type::String, Fill),
    field("type", Type::String, Fill),
] };

static APIEXTENSIONS_V1_CUSTOMRESOURCEDEFINITIONNAMES: Struct = Struct { name: "CustomResourceDefinitionNames", atomic: false, fields: &[
    field("categories", Type::List(&Type::String, Atomic), Drop),
    field("kind", Type::String, Fill),
    field("listKind", Type::String, Drop),
    field("plural", Type::String, Fill),
    field("shortNames", Type::List(&Type::String, Atomic), Drop),
    field("singular", Type::String, Drop),
] };

static APIEXTENSIONS_V1_CUSTOMRESOURCEDEFINITIONSPEC: Struct = Struct { name: "CustomResourceDefinitionSpec", atomic: false, fields: &[
    field("conversion", Type::Struct(&APIEXTENSIONS_V1_CUSTOMRESOURCECONVERSION), Keep),
    field("group", Type::String, Fill),
    field("names", Type::Struct(&APIEXTENSIONS_V1_CUSTOMRESOURCEDEFINITIONNAMES), Fill),
    field("preserveUnknownFields", Type::Bool, Drop),
    field("scope", Type::String, Fill),
    field("versions", Type::List(&Type::Struct(&APIEXTENSIONS_V1_CUSTOMRESOURCEDEFINITIONVERSION), Atomic), Fill),
] };

static APIEXTENSIONS_V1_CUSTOMRESOURCEDEFINITIONSTATUS: Struct = Struct { name: "CustomResourceDefinitionStatus", atomic: false, fields: &[
    field("acceptedNames", Type::Struct(&APIEXTENSIONS_V1_CUSTOMRESOURCEDEFINITIONNAMES), Fill),
    field("conditions", Type::List(&Type::Struct(&APIEXTENSIONS_V1_CUSTOMRESOURCEDEFINITIONCONDITION), Keyed(&["type"])), Fill),
    field("storedVersions", Type::List(&Type::String, Atomic), Fill),
] };

static APIEXTENSIONS_V1_CUSTOMRESOURCEDEFINITIONVERSION: Struct = Struct { name: "CustomResourceDefinitionVersion", atomic: false, fields: &[
    field("additionalPrinterColumns", Type::List(&Type::Struct(&APIEXTENSIONS_V1_CUSTOMRESOURCECOLUMNDEFINITION), Atomic), Drop),
    field("deprecated", Type::Bool, Drop),
    field("deprecationWarning", Type::String, Keep),
    field("name", Type::String, Fill),
    field("schema", Type::Struct(&APIEXTENSIONS_V1_CUSTOMRESOURCEVALIDATION), Keep),
    field("selectableFields", Type::List(&Type::Struct(&APIEXTENSIONS_V1_SELECTABLEFIELD), Atomic), Drop),
    field("served", Type::Bool, Fill),
    field("storage", Type::Bool, Fill),
    field("subresources", Type::Struct(&APIEXTENSIONS_V1_CUSTOMRESOURCESUBRESOURCES), Keep),
] };

static APIEXTENSIONS_V1_CUSTOMRESOURCESUBRESOURCESCALE: Struct = Struct { name: "CustomResourceSubresourceScale", atomic: false, fields: &[
    field("labelSelectorPath", Type::String, Keep),
    field("specReplicasPath", Type::String, Fill),
    field("statusReplicasPath", Type::String, Fill),
] };

static APIEXTENSIONS_V1_CUSTOMRESOURCESUBRESOURCESTATUS: Struct = Struct { name: "CustomResourceSubresourceStatus", atomic: false, fields: &[
] };

static APIEXTENSIONS_V1_CUSTOMRESOURCESUBRESOURCES: Struct = Struct { name: "CustomResourceSubresources", atomic: false, fields: &[
    field("scale", Type::Struct(&APIEXTENSIONS_V1_CUSTOMRESOURCESUBRESOURCESCALE), Keep),
    field("status", Type::Struct(&APIEXTENSIONS_V1_CUSTOMRESOURCESUBRESOURCESTATUS), Keep),
] };

static APIEXTENSIONS_V1_CUSTOMRESOURCEVALIDATION: Struct = Struct { name: "CustomResourceValidation", atomic: false, fields: &[
    field("openAPIV3Schema", Type::Struct(&APIEXTENSIONS_V1_JSONSCHEMAPROPS), Keep),
] };

static APIEXTENSIONS_V1_EXTERNALDOCUMENTATION: Struct = Struct { name: "ExternalDocumentation", atomic: false, fields: &[
    field("description", Type::String, Drop),
    field("url", Type::String, Drop),
] };

static APIEXTENSIONS_V1_JSONSCHEMAPROPS: Struct = Struct { name: "JSONSchemaProps", atomic: false, fields: &[
    field("$ref", Type::String, Keep),
    field("$schema", Type::String, Drop),
    field("additionalItems", Type::StructOrBool(&APIEXTENSIONS_V1_JSONSCHEMAPROPS), Keep),
    field("additionalProperties", Type::StructOrBool(&APIEXTENSIONS_V1_JSONSCHEMAPROPS), Keep),
    field("allOf", Type::List(&Type::Struct(&APIEXTENSIONS_V1_JSONSCHEMAPROPS), Atomic), Drop),
    field("anyOf", Type::List(&Type::Struct(&APIEXTENSIONS_V1_JSONSCHEMAPROPS), Atomic), Drop),
    field("default", Type::Any, Keep),
    field("definitions", Type::Map { values: &Type::Struct(&APIEXTENSIONS_V1_JSONSCHEMAPROPS), atomic: false }, Drop),
    field("dependencies", Type::Map { values: &Type::StructOrList(&APIEXTENSIONS_V1_JSONSCHEMAPROPS), atomic: false }, Drop),
    field("description", Type::String, Drop),
    field("enum", Type::List(&Type::Any, Atomic), Drop),
    field("example", Type::Any, Keep),
    field("exclusiveMaximum", Type::Bool, Drop),
    field("exclusiveMinimum", Type::Bool, Drop),
    field("externalDocs", Type::Struct(&APIEXTENSIONS_V1_EXTERNALDOCUMENTATION), Keep),
    field("format", Type::String, Drop),
    field("id", Type::String, Drop),
    field("items", Type::StructOrList(&APIEXTENSIONS_V1_JSONSCHEMAPROPS), Keep),
    field("maxItems", Type::Int64, Keep),
    field("maxLength", Type::Int64, Keep),
    field("maxProperties", Type::Int64, Keep),
    field("maximum", Type::Float, Keep),
    field("minItems", Type::Int64, Keep),
    field("minLength", Type::Int64, Keep),
    field("minProperties", Type::Int64, Keep),
    field("minimum", Type::Float, Keep),
    field("multipleOf", Type::Float, Keep),
    field("not", Type::Struct(&APIEXTENSIONS_V1_JSONSCHEMAPROPS), Keep),
    field("nullable", Type::Bool, Drop),
    field("oneOf", Type::List(&Type::Struct(&APIEXTENSIONS_V1_JSONSCHEMAPROPS), Atomic), Drop),
    field("pattern", Type::String, Drop),
    field("patternProperties", Type::Map { values: &Type::Struct(&APIEXTENSIONS_V1_JSONSCHEMAPROPS), atomic: false }, Drop),
    field("properties", Type::Map { values: &Type::Struct(&APIEXTENSIONS_V1_JSONSCHEMAPROPS), atomic: false }, Drop),
    field("required", Type::List(&Type::String, Atomic), Drop),
    field("title", Type::String, Drop),
    field("type", Type::String, Drop),
    field("uniqueItems", Type::Bool, Drop),
    field("x-kubernetes-embedded-resource", Type::Bool, Drop),
    field("x-kubernetes-int-or-string", Type::Bool, Drop),
    field("x-kubernetes-list-map-keys", Type::List(&Type::String, Atomic), Drop),
    field("x-kubernetes-list-type", Type::String, Keep),
    field("x-kubernetes-map-type", Type::String, Keep),
    field("x-kubernetes-preserve-unknown-fields", Type::Bool, Keep),
    field("x-kubernetes-validations", Type::List(&Type::Struct(&APIEXTENSIONS_V1_VALIDATIONRULE), Keyed(&["rule"])), Drop),
] };

static APIEXTENSIONS_V1_SELECTABLEFIELD: Struct = Struct { name: "SelectableField", atomic: false, fields: &[
    field("jsonPath", Type::String, Fill),
] };

static APIEXTENSIONS_V1_SERVICEREFERENCE: Struct = Struct { name: "ServiceReference", atomic: false, fields: &[
    field("name", Type::String, Fill),
    field("namespace", Type::String, Fill),
    field("path", Type::String, Keep),
    field("port", Type::Int32, Keep),
] };

static APIEXTENSIONS_V1_VALIDATIONRULE: Struct = Struct { name: "ValidationRule", atomic: false, fields: &[
    field("fieldPath", Type::String, Drop),
    field("message", Type::String, Drop),
    field("messageExpression", Type::String, Drop),
    field("optionalOldSelf", Type::Bool, Keep),
    field("reason", Type::String, Keep),
    field("rule", Type::String, Fill),
] };

static APIEXTENSIONS_V1_WEBHOOKCLIENTCONFIG: Struct = Struct { name: "WebhookClientConfig", atomic: false, fields: &[
    field("caBundle", Type::Bytes, Drop),
    field("service", Type::Struct(&APIEXTENSIONS_V1_SERVICEREFERENCE), Keep),
    field("url", Type::String, Keep),
] };

static APIEXTENSIONS_V1_WEBHOOKCONVERSION: Struct = Struct { name: "WebhookConversion", atomic: false, fields: &[
    field("clientConfig", Type::Struct(&APIEXTENSIONS_V1_WEBHOOKCLIENTCONFIG), Keep),
    field("conversionReviewVersions", Type::List(&Type::String, Atomic), Fill),
] };

static META_V1_CONDITION: Struct = Struct { name: "Condition", atomic: false, fields: &[
    field("lastTransitionTime", Type::Time, Fill),
    field("message", Type::String, Fill),
    field("observedGeneration", Type::Int64, Drop),
    field("reason", Type::String, Fill),
    field("status", Type::String, Fill),
    field("type", Type::String, Fill),
] };

static META_V1_FIELDSELECTORREQUIREMENT: Struct = Struct { name: "FieldSelectorRequirement", atomic: false, fields: &[
    field("key", Type::String, Fill),
    field("operator", Type::String, Fill),
    field("values", Type::List(&Type::String, Atomic), Drop),
] };

static META_V1_LABELSELECTOR: Struct = Struct { name: "LabelSelector", atomic: true, fields: &[
    field("matchExpressions", Type::List(&Type::Struct(&META_V1_LABELSELECTORREQUIREMENT), Atomic), Drop),
    field("matchLabels", Type::Map { values: &Type::String, atomic: false }, Drop),
] };

static META_V1_LABELSELECTORREQUIREMENT: Struct = Struct { name: "LabelSelectorRequirement", atomic: false, fields: &[
    field("key", Type::String, Fill),
    field("operator", Type::String, Fill),
    field("values", Type::List(&Type::String, Atomic), Drop),
] };

static META_V1_MANAGEDFIELDSENTRY: Struct = Struct { name: "ManagedFieldsEntry", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("fieldsType", Type::String, Drop),
    field("fieldsV1", Type::Any, Keep),
    field("manager", Type::String, Drop),
    field("operation", Type::String, Drop),
    field("subresource", Type::String, Drop),
    field("time", Type::Time, Keep),
] };

static META_V1_OBJECTMETA: Struct = Struct { name: "ObjectMeta", atomic: false, fields: &[
    field("annotations", Type::Map { values: &Type::String, atomic: false }, Drop),
    field("creationTimestamp", Type::Time, Drop),
    field("deletionGracePeriodSeconds", Type::Int64, Keep),
    field("deletionTimestamp", Type::Time, Keep),
    field("finalizers", Type::List(&Type::String, Set), Drop),
    field("generateName", Type::String, Drop),
    field("generation", Type::Int64, Drop),
    field("labels", Type::Map { values: &Type::String, atomic: false }, Drop),
    field("managedFields", Type::List(&Type::Struct(&META_V1_MANAGEDFIELDSENTRY), Atomic), Drop),
    field("name", Type::String, Drop),
    field("namespace", Type::String, Drop),
    field("ownerReferences", Type::List(&Type::Struct(&META_V1_OWNERREFERENCE), Keyed(&["uid"])), Drop),
    field("resourceVersion", Type::String, Drop),
    field("selfLink", Type::String, Drop),
    field("uid", Type::String, Drop),
] };

static META_V1_OWNERREFERENCE: Struct = Struct { name: "OwnerReference", atomic: true, fields: &[
    field("apiVersion", Type::String, Fill),
    field("blockOwnerDeletion", Type::Bool, Keep),
    field("controller", Type::Bool, Keep),
    field("kind", Type::String, Fill),
    field("name", Type::String, Fill),
    field("uid", Type::String, Fill),
] };

static APIREGISTRATION_V1_APISERVICE: Struct = Struct { name: "APIService", atomic: false, fields: &[
    field("apiVersion", Type::String, Drop),
    field("kind", Type::String, Drop),
    field("metadata", Type::Struct(&META_V1_OBJECTMETA), Fill),
    field("spec", Type::Struct(&APIREGISTRATION_V1_APISERVICESPEC), Fill),
    field("status", Type::Struct(&APIREGISTRATION_V1_APISERVICESTATUS), Fill),
] };

static APIREGISTRATION_V1_APISERVICECONDITION: Struct = Struct { name: "APIServiceCondition", atomic: false, fields: &[
    field("lastTransitionTime", Type::Time, Drop),
    field("message", Type::String, Drop),
    field("reason", Type::String, Drop),
    field("status", Type::String, Fill),
    field("type", Type::String, Fill),
] };

static APIREGISTRATION_V1_APISERVICESPEC: Struct = Struct { name: "APIServiceSpec", atomic: false, fields: &[
    field("caBundle", Type::Bytes, Drop),
    field("group", Type::String, Drop),
    field("groupPriorityMinimum", Type::Int32, Fill),
    field("insecureSkipTLSVerify", Type::Bool, Drop),
    field("service", Type::Struct(&APIREGISTRATION_V1_SERVICEREFERENCE), Keep),
    field("version", Type::String, Drop),
    field("versionPriority", Type::Int32, Fill),
] };

static APIREGISTRATION_V1_APISERVICESTATUS: Struct = Struct { name: "APIServiceStatus", atomic: false, fields: &[
    field("conditions", Type::List(&Type::Struct(&APIREGISTRATION_V1_APISERVICECONDITION), Keyed(&["type"])), Drop),
] };

static APIREGISTRATION_V1_SERVICEREFERENCE: Struct = Struct { name: "ServiceReference", atomic: false, fields: &[
    field("name", Type::String, Drop),
    field("namespace", Type::String, Drop),
    field("port", Type::Int32, Keep),
] };
