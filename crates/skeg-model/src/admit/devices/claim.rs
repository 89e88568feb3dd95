//! Claims on devices, and the classes that they ask for.

use rustc_hash::FxHashSet;

use super::{GROUP, attribute_name};
use crate::Value;
use crate::admit::cursor::{Cursor, quote, unique};
use crate::admit::formats::{dns_label, dns_subdomain, driver_name, ensure, label_value, qualified_name};
use crate::admit::metadata::{annotations, clear_status, first_generation, labels};
use crate::admit::{Cause, Rules};

pub(super) const CLAIM: Rules = Rules {
    group: GROUP,
    kind: "ResourceClaim",
    name: dns_subdomain,
    prepare: |claim| {
        clear_status(claim);
        prepare_devices(&mut claim["spec"]["devices"]);
    },
    validate: |root| devices(root.get("spec").get("devices")),
};

pub(super) const TEMPLATE: Rules = Rules {
    group: GROUP,
    kind: "ResourceClaimTemplate",
    name: dns_subdomain,
    prepare: |template| prepare_devices(&mut template["spec"]["spec"]["devices"]),
    validate: template,
};

pub(super) const CLASS: Rules = Rules {
    group: GROUP,
    kind: "DeviceClass",
    name: dns_subdomain,
    prepare: |class| {
        first_generation(class);
        class["spec"].remove("extendedResourceName");
    },
    validate: |root| {
        selectors(root.get("spec"));
        root.get("spec").get("config").at_most(32).items().for_each(configuration);
    },
};

const MAX_TEXT_BYTES: usize = 10 << 10;

fn prepare_devices(devices: &mut Value) {
    for request in devices.each_mut("requests") {
        request.get_mut("exactly").map(prepare_request);
        request.each_mut("firstAvailable").iter_mut().for_each(prepare_request);
    }
    for constraint in devices.each_mut("constraints") {
        constraint.remove("distinctAttribute");
    }
}

fn prepare_request(request: &mut Value) {
    request.set_default("allocationMode", "ExactCount");
    if request["allocationMode"] == "ExactCount" {
        request.set_default("count", 1);
    }
    request.remove("capacity");
}

fn template(root: Cursor<'_>) {
    let template = root.get("spec");
    for (key, field) in template.get("metadata").entries() {
        match key {
            "labels" => labels(field),
            "annotations" => annotations(field),
            _ => field.forbidden("in a template, which gives only labels and annotations"),
        }
    }
    devices(template.get("spec").get("devices"));
}

fn devices(devices: Cursor<'_>) {
    let mut known = FxHashSet::default();
    for request in named(devices.get("requests").at_most(32)) {
        let name = request["name"].text();
        known.insert(name.to_owned());
        request.exactly_one(&["exactly", "firstAvailable"]);
        request.optional("exactly").map(wanted);
        for alternative in named(request.get("firstAvailable").at_most(8)) {
            known.insert(format!("{name}/{}", alternative["name"].text()));
            wanted(alternative);
        }
    }
    let (constraints, configs) = (devices.get("constraints").at_most(32), devices.get("config").at_most(32));
    for user in constraints.items().chain(configs.items()) {
        let names = user.get("requests").at_most(32).items();
        unique(names.clone(), "request");
        for name in names.filter(|name| !known.contains(name.text())) {
            name.report(Cause::NotFound, format!("the claim has no request {}", quote(&name)))
                .help("name one of `requests`, or one of its `firstAvailable` as `REQUEST/ALTERNATIVE`");
        }
    }
    for constraint in constraints.items() {
        constraint.get("matchAttribute").required().is(|name| {
            attribute_name(name).and(ensure(name.contains('/'), "must start with a driver's domain and `/`"))
        });
    }
    configs.items().for_each(configuration);
}

fn named(list: Cursor<'_>) -> impl Iterator<Item = Cursor<'_>> {
    unique(list.items().map(|request| request.get("name").required().is(dns_label)), "request name");
    list.items()
}

fn wanted(request: Cursor<'_>) {
    request.get("deviceClassName").required().is(dns_subdomain);
    selectors(request);
    for toleration in request.get("tolerations").at_most(16).items() {
        toleration.get("key").is(qualified_name);
        toleration.get("effect").one_of(&["NoSchedule", "NoExecute"]);
        match toleration.get("operator").one_of(&["Equal", "Exists"]).text() {
            "Exists" => toleration.get("value").forbidden("with the operator `Exists`"),
            _ => _ = toleration.get("value").is(label_value),
        }
    }
    match request.get("allocationMode").one_of(&["ExactCount", "All"]).text() {
        "All" => request.get("count").forbidden("when `allocationMode` is `All`"),
        _ => _ = request.get("count").at_least(1),
    }
}

fn selectors(owner: Cursor<'_>) {
    for selector in owner.get("selectors").at_most(32).items() {
        selector.get("cel").get("expression").required().at_most(MAX_TEXT_BYTES);
    }
}

fn configuration(configuration: Cursor<'_>) {
    let Some(opaque) = configuration.get("opaque").required().if_set() else { return };
    opaque.get("driver").required().is(driver_name);
    let parameters = opaque.get("parameters");
    if parameters.as_map().is_none() || parameters.to_string().len() > MAX_TEXT_BYTES {
        parameters.invalid("must be a map, of at most 10 KiB as JSON");
    }
}
