//! The two built-in kinds that are served in two forms. Each is stored in one of them.

use skeg_engine::{Cluster, Kind, Refusal};
use skeg_model::admit::admit;
use skeg_model::schema::Resource;
use skeg_model::{Object, Value, map};

/// An event's fields in `events.k8s.io/v1`, and in `v1`, where their names differ.
pub(crate) const EVENT_FIELDS: [(&str, &str); 7] = [
    ("deprecatedCount", "count"),
    ("deprecatedFirstTimestamp", "firstTimestamp"),
    ("deprecatedLastTimestamp", "lastTimestamp"),
    ("deprecatedSource", "source"),
    ("note", "message"),
    ("regarding", "involvedObject"),
    ("reportingController", "reportingComponent"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Conversion {
    /// `events.k8s.io/v1`, stored as `v1`.
    Event,
    /// `autoscaling/v1`, stored as `autoscaling/v2`.
    Autoscaler,
}

impl Conversion {
    pub(crate) fn of(api_version: &str, kind: &str) -> Option<Self> {
        match (api_version, kind) {
            ("events.k8s.io/v1", "Event") => Some(Self::Event),
            ("autoscaling/v1", "HorizontalPodAutoscaler") => Some(Self::Autoscaler),
            _ => None,
        }
    }

    pub(crate) fn stored_kind(self) -> Kind {
        match self {
            Self::Event => Kind::EVENT,
            Self::Autoscaler => Kind::AUTOSCALER,
        }
    }

    pub(crate) fn show(self, stored: &Value) -> Value {
        let mut view = stored.clone();
        match self {
            Self::Event => EVENT_FIELDS.into_iter().for_each(|(shown, kept)| rename(&mut view, kept, shown)),
            Self::Autoscaler => {
                let figure = |part: &str, list: &str, side: &str| {
                    let metric = stored[part][list].items().iter().find(|metric| is_cpu_share(metric, side));
                    metric.map(|metric| metric["resource"][side]["averageUtilization"].clone())
                };
                for (part, keys) in [("spec", ["metrics", "behavior"]), ("status", ["currentMetrics", "conditions"])] {
                    for key in keys {
                        view[part].remove(key);
                    }
                }
                if let Some(target) = figure("spec", "metrics", "target") {
                    view["spec"]["targetCPUUtilizationPercentage"] = target;
                }
                if let Some(current) = figure("status", "currentMetrics", "current") {
                    view["status"]["currentCPUUtilizationPercentage"] = current;
                }
                view["status"].set_default("currentReplicas", 0);
                view["status"].set_default("desiredReplicas", 0);
            }
        }
        view
    }

    /// The newer API asks more of a new event than the one in which it is stored.
    pub(crate) fn check_new(self, view: &Value, cluster: &Cluster) -> Result<(), Refusal> {
        let Some(event) = Object::try_from(view.clone()).ok().filter(|_| self == Self::Event) else { return Ok(()) };
        let Some(mut admission) = Resource::of(&event).map(|resource| admit(&event, resource)) else { return Ok(()) };
        // Those are found again as it is stored, where the client's strictness counts.
        admission.violations.retain(|violation| !violation.cause.is_structural());
        cluster.accept(cluster.key_of(&event)?.kind, admission).map(drop)
    }

    /// `old` supplies what the view cannot express.
    pub(crate) fn store(self, mut view: Value, old: &Value) -> Value {
        match self {
            Self::Event => {
                for (shown, kept) in EVENT_FIELDS {
                    rename(&mut view, shown, kept);
                }
                view["apiVersion"] = "v1".into();
            }
            Self::Autoscaler => {
                let others = old["spec"]["metrics"].items().iter().filter(|metric| !is_cpu_share(metric, "target"));
                let cpu = view["spec"].remove("targetCPUUtilizationPercentage").map(|share| {
                    let target = map! { "type" => "Utilization", "averageUtilization" => share };
                    map! { "type" => "Resource", "resource" => map! { "name" => "cpu", "target" => target } }.into()
                });
                others.cloned().chain(cpu).for_each(|metric| view["spec"].push_item("metrics", metric));
                if let Some(behavior) = old["spec"].get("behavior") {
                    view["spec"]["behavior"] = behavior.clone();
                }
                view.get_mut("status").and_then(|status| status.remove("currentCPUUtilizationPercentage"));
                view["apiVersion"] = "autoscaling/v2".into();
            }
        }
        view
    }
}

fn rename(object: &mut Value, from: &str, to: &str) {
    if let Some(value) = object.remove(from) {
        object[to] = value;
    }
}

fn is_cpu_share(metric: &Value, side: &str) -> bool {
    metric["resource"]["name"] == "cpu" && !metric["resource"][side]["averageUtilization"].is_null()
}
