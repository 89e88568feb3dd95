//! Real containers that behave as the simulated ones do.

use skeg_model::{Object, Value};

use crate::runner::SHORT_RUN;

const IMAGE: &str = "busybox:1.35";

pub(crate) fn stand_in(object: &Object) -> Object {
    let mut object = object.clone();
    let Some(path) = object.pod_template_path() else { return object };
    let spec = &mut object.at_mut(&path).unwrap()["spec"];
    let is_batch = matches!(spec["restartPolicy"].text(), "Never" | "OnFailure");
    for (list, ends) in [("initContainers", true), ("containers", is_batch)] {
        for container in spec.each_mut(list).iter_mut().filter(|container| container["image"] != "absent") {
            let is_healthy = container["image"] != "never-ready";
            // As a container's first process, `sleep` ignores the stop signal.
            let script = match container["image"].text() {
                "crashes" => "exit 1".to_owned(),
                _ if ends && is_healthy && container["restartPolicy"].is_null() => {
                    format!("exec sleep {}", SHORT_RUN.as_secs())
                }
                _ => "exec sleep 3600".to_owned(),
            };
            container["command"] = Value::from_iter(["sh", "-c", &script]);
            container["image"] = IMAGE.into();
            for key in ["startupProbe", "readinessProbe", "livenessProbe"] {
                if let Some(probe) = container.get_mut(key) {
                    probe["exec"]["command"] = Value::from_iter([is_healthy.to_string()]);
                }
            }
        }
    }
    object
}
