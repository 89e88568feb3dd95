//! The defaults of a pod spec. A pod gets some that a template does not.

use super::downward::prepare_field_reference;
use super::resources::{default_pod_resources, quality_of_service, round_quantities};
use super::{CONTAINER_LISTS, annotations, gated, scheduling};
use crate::admit::metadata::first_generation;
use crate::admit::volumes;
use crate::{Value, map};

pub(in crate::admit) fn prepare_template(template: &mut Value) {
    let spec = &mut template["spec"];
    spec.set_default("dnsPolicy", "ClusterFirst");
    spec.set_default("restartPolicy", "Always");
    spec.set_default("schedulerName", "default-scheduler");
    spec.set_default("securityContext", map! {});
    spec.set_default("terminationGracePeriodSeconds", 30);
    if let Some(account) = spec.get("serviceAccountName").or(spec.get("serviceAccount")).cloned() {
        spec["serviceAccount"] = account.clone();
        spec["serviceAccountName"] = account;
    }
    spec.get_mut("overhead").map(round_quantities);
    round_requirements(spec);
    for list in CONTAINER_LISTS {
        spec.each_mut(list).iter_mut().for_each(prepare_container);
    }
    spec.each_mut("volumes").iter_mut().for_each(volumes::prepare_pod_volume);
    gated::drop_fields(spec);
}

pub(super) fn prepare_pod(pod: &mut Value) {
    prepare_template(pod);
    first_generation(pod);
    let metadata = pod["metadata"].clone();
    let spec = &mut pod["spec"];
    spec.set_default("enableServiceLinks", true);
    if spec["terminationGracePeriodSeconds"].as_int() < Some(0) {
        spec["terminationGracePeriodSeconds"] = 1.into();
    }
    let is_on_host_network = spec["hostNetwork"].is_true();
    for list in CONTAINER_LISTS {
        for container in spec.each_mut(list) {
            for (name, limit) in container["resources"]["limits"].as_map().cloned().unwrap_or_default().entries() {
                container["resources"]["requests"].set_default(name, limit.clone());
            }
            for port in container.each_mut("ports").iter_mut().filter(|_| is_on_host_network) {
                port.set_default("hostPort", port["containerPort"].clone());
            }
        }
    }
    default_pod_resources(spec);
    // A stored pod has had that done.
    if metadata["resourceVersion"].text().is_empty() {
        scheduling::merge_label_keys(spec, &metadata["labels"]);
    }
    annotations::copy_app_armor_profiles(spec, &metadata["annotations"]);
    pod["status"] = initial_status(&pod["spec"]);
}

fn initial_status(spec: &Value) -> Value {
    let mut status = Value::from(map! { "phase" => "Pending", "qosClass" => quality_of_service(spec) });
    if !spec["schedulingGates"].is_null() {
        status["conditions"] = Value::from_iter([map! {
            "type" => "PodScheduled",
            "status" => "False",
            "reason" => "SchedulingGated",
            "message" => "Scheduling is blocked due to non-empty scheduling gates",
        }]);
    }
    status
}

fn prepare_container(container: &mut Value) {
    let pull_policy = if means_latest(container["image"].text()) { "Always" } else { "IfNotPresent" };
    container.set_default("imagePullPolicy", pull_policy);
    container.set_default("terminationMessagePath", "/dev/termination-log");
    container.set_default("terminationMessagePolicy", "File");
    round_requirements(container);
    for key in ["livenessProbe", "readinessProbe", "startupProbe"] {
        container.get_mut(key).map(prepare_probe);
    }
    for source in container.each_mut("env").iter_mut().filter_map(|variable| variable.get_mut("valueFrom")) {
        prepare_field_reference(source);
    }
    if let Some(lifecycle) = container.get_mut("lifecycle") {
        for key in ["postStart", "preStop"] {
            lifecycle.get_mut(key).map(prepare_action);
        }
    }
}

fn round_requirements(owner: &mut Value) {
    for key in ["limits", "requests"] {
        owner.get_mut("resources").and_then(|resources| resources.get_mut(key)).map(round_quantities);
    }
}

fn prepare_probe(probe: &mut Value) {
    for (key, value) in [("timeoutSeconds", 1), ("periodSeconds", 10), ("successThreshold", 1), ("failureThreshold", 3)]
    {
        probe.set_default(key, value);
    }
    prepare_action(probe);
}

fn prepare_action(action: &mut Value) {
    if let Some(request) = action.get_mut("httpGet") {
        request.set_default("path", "/");
        request.set_default("scheme", "HTTP");
    }
    if let Some(call) = action.get_mut("grpc") {
        call.set_default("service", "");
    }
}

/// Whether the image has the tag `latest`, or neither tag nor digest. A malformed name has no tag at all.
fn means_latest(image: &str) -> bool {
    let (name, digest) = image.split_once('@').map_or((image, None), |(name, digest)| (name, Some(digest)));
    let is_registry = |first: &str| {
        first.starts_with(char::is_alphanumeric) && first.contains(|c: char| c == '.' || c == ':' || c.is_uppercase())
    };
    let path = name.split_once('/').filter(|(first, _)| is_registry(first)).map_or(name, |(_, path)| path);
    let (repository, is_latest) =
        path.split_once(':').map_or((path, digest.is_none()), |(it, tag)| (it, tag == "latest"));
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit();
    let is_component = |part: &str| {
        part.starts_with(is_plain) && part.ends_with(is_plain) && part.chars().all(|c| is_plain(c) || "._-".contains(c))
    };
    is_latest && repository.split('/').all(is_component)
}
