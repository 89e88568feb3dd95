//! The cluster's own fittings: its parts, its classes of pods and its records.

mod classes;
mod event;
mod namespace;
mod node;

use super::Rules;
use super::formats::dns_subdomain;

pub(super) const RULES: &[Rules] = &[
    namespace::NAMESPACE,
    node::NODE,
    node::BINDING,
    classes::PRIORITY,
    classes::RUNTIME,
    event::CORE_EVENT,
    event::EVENT,
    LEASE,
];

const LEASE: Rules = Rules {
    group: "coordination.k8s.io",
    kind: "Lease",
    name: dns_subdomain,
    prepare: |lease| _ = ["strategy", "preferredHolder"].map(|gated| lease["spec"].remove(gated)),
    validate: |root| {
        root.get("spec").get("leaseDurationSeconds").at_least(1);
        root.get("spec").get("leaseTransitions").at_least(0);
    },
};
