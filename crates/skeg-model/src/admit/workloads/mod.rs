//! The kinds that make pods.

mod cron_job;
mod job;
mod replicated;
mod stateful_set;

pub use self::job::identify_job;
use super::cursor::Cursor;
use super::formats::{dns_label, dns_subdomain};
use super::metadata::{first_generation, label_selector};
use super::{Cause, Rules, pod};
use crate::{Map, Selector, Value};

pub(super) const RULES: &[Rules] = &[
    Rules {
        group: "",
        kind: "ReplicationController",
        name: dns_subdomain,
        prepare: replicated::prepare_controller,
        validate: replicated::controller,
    },
    Rules {
        group: "apps",
        kind: "ReplicaSet",
        name: dns_subdomain,
        prepare: |set| start(set, &["replicas"]).set_default("replicas", 1),
        validate: |root| long_running(root.get("spec"), &[]),
    },
    Rules {
        group: "apps",
        kind: "Deployment",
        name: dns_subdomain,
        prepare: replicated::prepare_deployment,
        validate: replicated::deployment,
    },
    Rules {
        group: "apps",
        kind: "DaemonSet",
        name: dns_subdomain,
        prepare: replicated::prepare_daemon_set,
        validate: replicated::daemon_set,
    },
    Rules {
        group: "apps",
        kind: "StatefulSet",
        name: dns_label,
        prepare: stateful_set::prepare,
        validate: stateful_set::validate,
    },
    Rules {
        group: "apps",
        kind: "ControllerRevision",
        name: dns_subdomain,
        prepare: |_| {},
        validate: controller_revision,
    },
    Rules { group: "batch", kind: "Job", name: dns_subdomain, prepare: job::prepare, validate: job::validate },
    Rules {
        group: "batch",
        kind: "CronJob",
        name: dns_subdomain,
        prepare: cron_job::prepare,
        validate: cron_job::validate,
    },
];

/// Prepares what all workloads share, and returns the spec. The status is left with only `counters`, at zero.
fn start<'a>(workload: &'a mut Value, counters: &[&str]) -> &'a mut Value {
    first_generation(workload);
    workload["status"] = counters.iter().map(|&key| (key.into(), 0.into())).collect::<Map>().into();
    let spec = &mut workload["spec"];
    spec.get_mut("template").map(pod::prepare_template);
    spec
}

/// A workload without labels takes those of its pods.
fn inherit_labels(workload: &mut Value) {
    if let Some(labels) = template_labels(workload) {
        workload["metadata"].set_default("labels", labels);
    }
}

fn template_labels(workload: &Value) -> Option<Value> {
    workload["spec"]["template"]["metadata"].get("labels").cloned()
}

/// The spec of a workload whose pods run until they are replaced.
fn long_running(spec: Cursor<'_>, claims: &[Value]) {
    let selector = spec.get("selector").required();
    label_selector(selector);
    selects_template(selector, Selector::parse(&selector), spec.get("template"));
    replicas(spec, claims);
}

fn replicas(spec: Cursor<'_>, claims: &[Value]) {
    spec.get("replicas").at_least(0);
    spec.get("minReadySeconds").at_least(0);
    let Some(template) = spec.optional("template") else { return };
    pod::template(template, claims);
    let policy = template.get("spec").get("restartPolicy");
    if matches!(policy.text(), "OnFailure" | "Never") {
        policy.invalid("must be `Always` in this kind of workload").help("for pods that finish, use a Job");
    }
    template.get("spec").get("activeDeadlineSeconds").forbidden("in this kind of workload, whose pods keep running");
}

fn selects_template(place: Cursor<'_>, selector: Option<Selector>, template: Cursor<'_>) {
    let labels = template.get("metadata").get("labels");
    let mut requirements = selector.into_iter().flat_map(|selector| selector.0);
    let Some(unmet) = requirements.find(|it| !it.allows(labels.value().get(&it.key).map(Value::text))) else { return };
    let key = unmet.key.clone();
    let message =
        format!("the selector asks for `{}`, which the pod template's labels do not satisfy", Selector(vec![unmet]));
    // Each side is shown as precisely as it is written.
    let pairs = place.optional("matchLabels").unwrap_or(place);
    let asked = pairs.entries().find(|(known, _)| *known == key).map_or(place, |(_, value)| value);
    let given = labels.entries().find(|(known, _)| *known == key).map_or(labels, |(_, value)| value);
    asked
        .report(Cause::Invalid, message)
        .related(given, "the pods' labels")
        .help("a workload must select its own pods: make the two agree");
}

fn controller_revision(root: Cursor<'_>) {
    root.get("revision").at_least(0);
    let data = root.get("data");
    if data.as_map().is_none() {
        data.invalid("must be a map");
    }
}
