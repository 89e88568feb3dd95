//! Pods, and the pod templates that workloads hold.

mod annotations;
mod container;
mod defaults;
mod downward;
mod gated;
mod mounts;
mod network;
mod platform;
mod resources;
mod scheduling;
mod security;
#[cfg(test)]
mod tests;

pub(super) use self::defaults::prepare_template;
pub(super) use self::downward::{downward_file, prepare_field_reference};
pub(super) use self::resources::{container_resource_name, is_exclusive, is_extended, overhead, round_quantities};
pub use self::scheduling::unmerge_label_keys;
pub(super) use self::scheduling::{node_selector, tolerations};

use super::cursor::{Cursor, unique};
use super::formats::{dns_label, dns_subdomain, qualified_name};
use super::{Cause, Rules, metadata, volumes};
use crate::Value;

pub(super) const RULES: &[Rules] = &[
    Rules { group: "", kind: "Pod", name: dns_subdomain, prepare: defaults::prepare_pod, validate: pod },
    Rules {
        group: "",
        kind: "PodTemplate",
        name: dns_subdomain,
        prepare: |object| {
            metadata::first_generation(object);
            prepare_template(&mut object["template"]);
        },
        validate: |root| template(root.get("template"), &[]),
    },
];

const CONTAINER_LISTS: [&str; 2] = ["initContainers", "containers"];
const MAX_INT32: i64 = i32::MAX as i64;

/// `claims` are a StatefulSet's claim templates, which become volumes of its pods.
pub(super) fn template(template: Cursor<'_>, claims: &[Value]) {
    let metadata = template.get("metadata");
    metadata::labels(metadata.get("labels"));
    metadata::annotations(metadata.get("annotations"));
    pod_or_template(template, claims);
}

/// The init containers, then the others.
pub(super) fn containers(spec: Cursor<'_>) -> impl Iterator<Item = Cursor<'_>> + Clone {
    spec.get("initContainers").items().chain(spec.get("containers").items())
}

fn pod(root: Cursor<'_>) {
    pod_or_template(root, &[]);
    let spec = root.get("spec");
    for image in containers(spec).map(|container| container.get("image")) {
        if image.text().trim() != image.text() {
            image.invalid("must not start or end with white space");
        }
    }
    if spec.get("schedulingGates").is_set() {
        spec.get("nodeName").forbidden("while the pod has `schedulingGates`");
    }
    volumes::ephemeral_claim_names(spec.get("volumes"), root["metadata"]["name"].text());
}

fn pod_or_template(pod: Cursor<'_>, claims: &[Value]) {
    let spec = pod.get("spec");
    annotations::validate(pod.get("metadata").get("annotations"), spec);
    volumes::pod_volumes(spec.get("volumes"), claims);
    container::validate_all(spec);
    mounts::validate(spec, claims);
    resources::validate(spec);
    network::validate(spec);
    scheduling::validate(spec);
    security::validate(spec);
    platform::validate(spec);

    spec.get("restartPolicy").one_of(&["Always", "OnFailure", "Never"]);
    spec.get("activeDeadlineSeconds").within(1..=MAX_INT32);
    for key in ["serviceAccountName", "nodeName", "priorityClassName", "runtimeClassName"] {
        spec.get(key).is(dns_subdomain);
    }
    for gate in spec.get("readinessGates").items() {
        gate.get("conditionType").required().is(qualified_name);
    }
    let device_claims = spec.get("resourceClaims").items();
    unique(device_claims.clone().map(|claim| claim.get("name").required().is(dns_label)), "claim name");
    for (_, name) in device_claims.filter_map(|it| it.exactly_one(&["resourceClaimName", "resourceClaimTemplateName"]))
    {
        name.is(dns_subdomain);
    }
    if let Some(ephemeral) = spec.optional("ephemeralContainers") {
        ephemeral
            .report(Cause::Forbidden, "ephemeral containers can only be added to a pod that exists")
            .help("remove them, and add one with `kubectl debug` when it is needed");
    }
}
