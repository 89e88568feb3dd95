//! API groups that another server answers for.

use crate::admit::Rules;
use crate::admit::cursor::Cursor;
use crate::admit::formats::{dns_1035_label, dns_subdomain, path_segment};
use crate::admit::metadata::clear_status;

pub(super) const API_SERVICE: Rules = Rules {
    group: "apiregistration.k8s.io",
    kind: "APIService",
    name: path_segment,
    prepare: |api| {
        clear_status(api);
        if let Some(service) = api["spec"].get_mut("service") {
            service.set_default("port", 443);
        }
    },
    validate,
};

fn validate(root: Cursor<'_>) {
    let spec = root.get("spec");
    let (group, version) = (spec.get("group").is(dns_subdomain), spec.get("version").required().is(dns_1035_label));
    if version.text() != "v1" {
        group.required();
    }
    let name = root.get("metadata").get("name");
    if name.text() != format!("{}.{}", version.text(), group.text()) {
        name.invalid("must be the `version` and the `group`, joined by a dot");
    }
    spec.get("groupPriorityMinimum").within(1..=20_000);
    spec.get("versionPriority").within(1..=1000);
    if let Some(service) = spec.optional("service") {
        service.get("name").required();
        service.get("namespace").required();
        service.get("port").within(1..=65535);
        spec.at_most_one(&["caBundle", "insecureSkipTLSVerify"]);
    } else {
        spec.get("caBundle").forbidden("without a `service`");
        spec.get("insecureSkipTLSVerify").forbidden("without a `service`");
    }
}
