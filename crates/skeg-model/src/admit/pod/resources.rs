//! Requests and limits, of containers and of whole pods.

use std::collections::BTreeMap;

use super::{CONTAINER_LISTS, containers};
use crate::admit::Cause;
use crate::admit::cursor::{Cursor, quote, unique, unique_by};
use crate::admit::formats::{Verdict, dns_label, ensure, qualified_name};
use crate::{Quantity, Str, Value};

const HUGE_PAGES: &str = "hugepages-";
const CPU_AND_MEMORY: [&str; 2] = ["cpu", "memory"];

pub(in crate::admit) fn round_quantities(list: &mut Value) {
    for (_, amount) in list.as_map_mut().into_iter().flat_map(crate::Map::entries_mut) {
        if let Some(exact) = Quantity::of(amount) {
            *amount = exact.rounded_to_millis().into();
        }
    }
}

pub(super) fn validate(spec: Cursor<'_>) {
    for container in containers(spec) {
        let resources = container.get("resources");
        requirements(resources, container_resource_name);
        claims(resources.get("claims"), &spec["resourceClaims"]);
        resize_policy(container.get("resizePolicy"), spec["restartPolicy"] == "Never");
    }
    spec.optional("overhead").map(overhead);
    if let Some(resources) = spec.optional("resources") {
        requirements(resources, pod_resource_name);
        resources.get("claims").forbidden("for the whole pod, only for its containers");
        covers_containers(resources, spec);
    }
}

pub(in crate::admit) fn overhead(overhead: Cursor<'_>) {
    amounts(overhead.keys_are(container_resource_name));
    huge_pages_need_company(overhead.entries());
}

/// Completes the resources of the whole pod, if it has any, from its containers' and its own limits.
pub(super) fn default_pod_resources(spec: &mut Value) {
    if spec.get("resources").is_none_or(|resources| resources.entries().is_empty()) {
        return;
    }
    let (limits, requests) = (totals(spec, "limits"), totals(spec, "requests"));
    let resources = &mut spec["resources"];
    for (name, total) in limits {
        if name.starts_with(HUGE_PAGES) && resources.get("requests").and_then(|it| it.get(&name)).is_none() {
            resources["limits"].set_default(&name, total);
        }
    }
    let Some(limits) = resources.get("limits").cloned() else { return };
    for (name, total) in requests.into_iter().filter(|(name, _)| CPU_AND_MEMORY.contains(&name.as_str())) {
        resources["requests"].set_default(&name, total);
    }
    for (name, limit) in limits.entries().iter().filter(|(name, _)| pod_resource_name(name).is_ok()) {
        resources["requests"].set_default(name, limit.clone());
    }
}

pub(super) fn quality_of_service(spec: &Value) -> &'static str {
    let of_containers = spec["initContainers"].items().iter().chain(spec["containers"].items());
    let owners: Vec<_> = if spec["resources"].is_null() { of_containers.collect() } else { vec![spec] };
    let amount =
        |owner: &Value, list: &str, name: &str| Quantity::of(&owner["resources"][list][name]).unwrap_or_default();
    let pairs = owners
        .iter()
        .flat_map(|it| CPU_AND_MEMORY.map(|name| (amount(it, "requests", name), amount(it, "limits", name))));
    if pairs.clone().all(|pair| pair == (Quantity::ZERO, Quantity::ZERO)) {
        "BestEffort"
    } else if pairs.clone().all(|(request, limit)| request == limit && limit > Quantity::ZERO) {
        "Guaranteed"
    } else {
        "Burstable"
    }
}

/// A resource that something other than Kubernetes provides, such as `nvidia.com/gpu`.
pub(in crate::admit) fn is_extended(name: &str) -> bool {
    name.contains('/') && !name.contains("kubernetes.io/")
}

/// A resource that cannot be overcommitted.
pub(in crate::admit) fn is_exclusive(name: &str) -> bool {
    is_extended(name) || name.starts_with(HUGE_PAGES)
}

pub(in crate::admit) fn container_resource_name(name: &str) -> Verdict {
    qualified_name(name)?;
    ensure(
        name.contains('/') || name == "ephemeral-storage" || pod_resource_name(name).is_ok(),
        "must be `cpu`, `memory`, `ephemeral-storage`, `hugepages-SIZE` or a name with a domain, like `nvidia.com/gpu`",
    )?;
    ensure(!(is_extended(name) && name.starts_with("requests.")), "must not start with `requests.`")
}

fn pod_resource_name(name: &str) -> Verdict {
    qualified_name(name)?;
    ensure(
        CPU_AND_MEMORY.contains(&name) || name.starts_with(HUGE_PAGES),
        "must be `cpu`, `memory` or `hugepages-SIZE`",
    )
}

fn requirements(resources: Cursor<'_>, names: fn(&str) -> Verdict) {
    let [limits, requests] = ["limits", "requests"].map(|key| resources.get(key).keys_are(names));
    amounts(limits);
    amounts(requests);
    huge_pages_need_company(limits.entries().chain(requests.entries()));
    for (name, request) in requests.entries() {
        let is_exclusive = is_exclusive(name);
        let limit = limits.get(name);
        let Some(requested) = Quantity::of(&request) else { continue };
        match Quantity::of(&limit) {
            None if is_exclusive => {
                request.report(Cause::Required, format!("a request for `{name}` needs a limit of the same amount"));
            }
            Some(most) if is_exclusive && requested != most => {
                request.invalid("must equal its limit: it cannot be overcommitted").related(limit, "the limit");
            }
            Some(most) if requested > most => {
                request.invalid(format_args!("must not be more than its limit, {most}")).related(limit, "the limit");
            }
            _ => {}
        }
    }
}

fn amounts(list: Cursor<'_>) {
    for (name, place) in list.entries() {
        let Some(amount) = Quantity::of(&place) else { continue };
        if amount < Quantity::ZERO {
            place.invalid("must not be negative");
        } else if is_extended(name) && !amount.is_whole() {
            place.invalid("must be a whole number");
        } else if let Some(size) = name.strip_prefix(HUGE_PAGES) {
            let page = size.parse().ok().filter(|page: &Quantity| page.is_whole() && *page > Quantity::ZERO);
            if page.is_none_or(|page| amount.units() % page.units() != 0) {
                place.invalid("must be a multiple of the page size in its name");
            }
        }
    }
}

fn huge_pages_need_company<'a>(entries: impl Iterator<Item = (&'a str, Cursor<'a>)>) {
    let mut pages = None;
    for (name, place) in entries {
        if CPU_AND_MEMORY.contains(&name) {
            return;
        }
        pages = pages.or(name.starts_with(HUGE_PAGES).then_some(place));
    }
    pages.map(|it| it.report(Cause::Required, "huge pages need a request or limit for `cpu` or `memory` beside them"));
}

fn claims(claims: Cursor<'_>, of_pod: &Value) {
    let is_taken_whole = |name: &Value| claims.items().any(|it| it["name"] == *name && it["request"].is_null());
    for claim in claims.items() {
        claim.get("request").is(dns_label);
        let name = claim.get("name").required();
        if name.is_set() && !of_pod.items().iter().any(|known| known["name"] == *name) {
            name.report(Cause::NotFound, format!("the pod has no claim named {}", quote(&name)))
                .help("add it to the pod's `resourceClaims`");
        }
    }
    let keyed = claims.items().map(|claim| {
        let name = claim.get("name").value();
        ((name, (!is_taken_whole(name)).then(|| claim.get("request").value())), claim)
    });
    unique_by(keyed, |(name, _)| format!("the claim {} is used twice", quote(name)));
}

fn resize_policy(policies: Cursor<'_>, never_restarts: bool) {
    unique(policies.items().map(|it| it.get("resourceName").required().one_of(&CPU_AND_MEMORY)), "resource");
    for policy in policies.items() {
        let restart = policy.get("restartPolicy").required().one_of(&["NotRequired", "RestartContainer"]);
        if never_restarts && *restart == "RestartContainer" {
            restart.invalid("must be `NotRequired` in a pod with `restartPolicy: Never`");
        }
    }
}

fn covers_containers<'a>(resources: Cursor<'a>, spec: Cursor<'a>) {
    for list in ["requests", "limits"] {
        let totals = totals(&spec, list);
        for (name, own) in resources.get(list).entries().filter(|it| list == "requests" || it.0.starts_with(HUGE_PAGES))
        {
            if let Some(total) = totals.get(name).filter(|total| Quantity::of(&own).is_some_and(|own| own < **total)) {
                own.invalid(format_args!("must be at least the total of the containers' {list}, {total}"));
            }
        }
    }
    for container in spec.get("containers").items() {
        for (name, limit) in container.get("resources").get("limits").entries() {
            let of_pod = resources.get("limits").get(name);
            if of_pod.is_set() && Quantity::of(&limit) > Quantity::of(&of_pod) {
                limit.invalid("must not be more than the pod's limit").related(of_pod, "the pod's limit");
            }
        }
    }
}

/// The most that the containers use at one time. Sidecars run beside everything that starts after them.
fn totals(spec: &Value, list: &str) -> BTreeMap<Str, Quantity> {
    let (mut running, mut peak) = (BTreeMap::<Str, Quantity>::new(), BTreeMap::<Str, Quantity>::new());
    for key in CONTAINER_LISTS {
        for container in spec[key].items() {
            for (name, amount) in container["resources"][list].entries() {
                let sum = running.get(name).copied().unwrap_or_default() + Quantity::of(amount).unwrap_or_default();
                if key == "containers" || container["restartPolicy"] == "Always" {
                    running.insert(name.clone(), sum);
                }
                peak.entry(name.clone()).and_modify(|most| *most = sum.max(*most)).or_insert(sum);
            }
        }
    }
    peak
}
