//! What a client of a served cluster is told beside its answer. `docs/local-api.md` lists the same.

use skeg_engine::Kind;
use skeg_model::Value;

use crate::route::Route;

/// Of an object that is stored, but not acted on as Kubernetes would.
pub(crate) fn inert(route: &Route, object: &Value, has_machine: bool) -> Option<String> {
    let spec = &object["spec"];
    let omission = match route.kind.as_str() {
        _ if route.key.kind.is_custom() || !route.subresource.is_empty() => return None,
        "MutatingWebhookConfiguration" | "ValidatingWebhookConfiguration" if !has_machine => "call admission webhooks",
        "ValidatingAdmissionPolicy" | "ValidatingAdmissionPolicyBinding" => "enforce admission policies",
        "CustomResourceDefinition" if spec["conversion"]["strategy"] == "Webhook" => {
            "call conversion webhooks: an object has the same fields in every version"
        }
        "APIService" if !spec["service"].is_null() => "pass requests on to aggregated APIs",
        "HorizontalPodAutoscaler" => "autoscale",
        "NetworkPolicy" => "enforce network policies",
        "Service" if spec["type"] == "LoadBalancer" && !has_machine => "give load balancers an address",
        "Ingress" => "route an Ingress or give it an address",
        "ServiceCIDR" | "IPAddress" => "take the addresses of Services from these objects",
        "CertificateSigningRequest" => "sign certificates",
        "FlowSchema" | "PriorityLevelConfiguration" => "queue requests by priority",
        "DeviceClass" | "ResourceClaim" | "ResourceClaimTemplate" | "ResourceSlice" => "allocate devices by claims",
        "CSIDriver" | "CSIStorageCapacity" | "VolumeAttachment" | "VolumeAttributesClass" => "call storage drivers",
        _ => return None,
    };
    Some(format!("skeg's local cluster stores this {}, but does not {omission}", route.kind))
}

pub(crate) fn deprecation(route: &Route) -> Option<String> {
    if route.key.kind == Kind::ENDPOINTS {
        return Some("v1 Endpoints is deprecated in v1.33+; use discovery.k8s.io/v1 EndpointSlice".into());
    }
    let version = route.custom_version();
    let usual = || format!("{} {} is deprecated", route.api_version, route.kind);
    version["deprecated"].is_true().then(|| version["deprecationWarning"].as_str().map_or_else(usual, Into::into))
}
