//! The classes that a pod can name.

use crate::admit::Rules;
use crate::admit::cursor::{Cursor, unique_by};
use crate::admit::formats::{dns_label, dns_subdomain};
use crate::admit::metadata::{first_generation, labels};
use crate::admit::pod::{overhead, tolerations};

pub(super) const PRIORITY: Rules = Rules {
    group: "scheduling.k8s.io",
    kind: "PriorityClass",
    name: dns_subdomain,
    prepare: |class| {
        first_generation(class);
        class.set_default("preemptionPolicy", "PreemptLowerPriority");
    },
    validate: priority,
};

pub(super) const RUNTIME: Rules =
    Rules { group: "node.k8s.io", kind: "RuntimeClass", name: dns_subdomain, prepare: |_| {}, validate: runtime };

const HIGHEST_USER_PRIORITY: i64 = 1_000_000_000;

fn priority(root: Cursor<'_>) {
    let (name, value) = (root.get("metadata").get("name"), root.get("value"));
    let built_in = match name.text() {
        "system-cluster-critical" => Some(2_000_000_000),
        "system-node-critical" => Some(2_000_001_000),
        _ => None,
    };
    if let Some(fixed) = built_in {
        if value.as_int() != built_in || root["globalDefault"].is_true() {
            value.invalid(format_args!("this built-in class must have {fixed}, and cannot be the default"));
        }
    } else if name.text().starts_with("system-") {
        name.invalid("`system-` is kept for Kubernetes' own classes");
    } else if value.as_int() > Some(HIGHEST_USER_PRIORITY) {
        value.invalid(format_args!("must be at most {HIGHEST_USER_PRIORITY}"));
    }
    root.get("preemptionPolicy").one_of(&["PreemptLowerPriority", "Never"]);
}

fn runtime(root: Cursor<'_>) {
    root.get("handler").required().is(dns_label);
    overhead(root.get("overhead").get("podFixed"));
    let scheduling = root.get("scheduling");
    labels(scheduling.get("nodeSelector"));
    let list = scheduling.get("tolerations");
    tolerations(list);
    let keyed = list.items().map(|it| (["key", "operator", "value", "effect"].map(|key| it.get(key).text()), it));
    unique_by(keyed, |_| "the same toleration is listed twice".to_owned());
}
