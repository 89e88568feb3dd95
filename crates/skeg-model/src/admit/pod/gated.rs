//! The fields of a pod spec whose feature gates are off by default. The server drops them without a word.

use super::CONTAINER_LISTS;
use crate::Value;

pub(super) fn drop_fields(spec: &mut Value) {
    spec.remove("hostnameOverride");
    let is_image = |volume: &Value| volume.get("image").is_some();
    let volumes = Value::get(spec, "volumes").map(Value::items).unwrap_or_default();
    let images: Vec<_> = volumes.iter().filter(|it| is_image(it)).map(|it| it["name"].clone()).collect();
    remove_items(spec, "volumes", is_image);
    for projected in spec.each_mut("volumes").iter_mut().filter_map(|volume| volume.get_mut("projected")) {
        for projection in projected.each_mut("sources") {
            projection.remove("clusterTrustBundle");
            projection.remove("podCertificate");
        }
    }
    for list in CONTAINER_LISTS {
        for container in spec.each_mut(list) {
            remove_items(container, "volumeMounts", |mount| images.contains(&mount["name"]));
            // Only sidecars keep a policy of their own.
            if list == "containers" || container.get("restartPolicy").is_some_and(|policy| *policy != "Always") {
                container.remove("restartPolicy");
            }
            container.remove("restartPolicyRules");
            for source in container.each_mut("env").iter_mut().filter_map(|variable| variable.get_mut("valueFrom")) {
                source.remove("fileKeyRef");
            }
            if container
                .get_mut("lifecycle")
                .is_some_and(|it| it.remove("stopSignal").is_some() && it.entries().is_empty())
            {
                container.remove("lifecycle");
            }
        }
    }
}

/// A list that this empties goes too.
fn remove_items(owner: &mut Value, key: &str, is_dropped: impl Fn(&Value) -> bool) {
    if let Some(Value::List(items)) = owner.get_mut(key) {
        items.retain(|item| !is_dropped(item));
        if items.is_empty() {
            owner.remove(key);
        }
    }
}
