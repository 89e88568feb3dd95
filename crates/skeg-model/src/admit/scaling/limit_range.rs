//! Bounds and defaults for what one container, pod or claim asks for.

use super::quota::quota_name;
use crate::admit::cursor::{Cursor, unique};
use crate::admit::formats::{Verdict, dns_subdomain, qualified_name};
use crate::admit::pod::{container_resource_name, is_exclusive, round_quantities};
use crate::admit::{Cause, Rules};
use crate::{Quantity, Value};

pub(super) const LIMIT_RANGE: Rules = Rules { group: "", kind: "LimitRange", name: dns_subdomain, prepare, validate };

/// For one resource, none of these may be less than one before it.
const ASCENDING: [&str; 4] = ["min", "defaultRequest", "default", "max"];
const RATIO: &str = "maxLimitRequestRatio";

fn prepare(range: &mut Value) {
    for limit in range["spec"].each_mut("limits") {
        if limit["type"] == "Container" {
            for (from, to) in [("max", "default"), ("default", "defaultRequest"), ("min", "defaultRequest")] {
                for (name, amount) in limit.get(from).cloned().unwrap_or_default().entries() {
                    limit[to].set_default(name, amount.clone());
                }
            }
        }
        for key in ASCENDING.into_iter().chain([RATIO]) {
            limit.get_mut(key).map(round_quantities);
        }
    }
}

fn validate(root: Cursor<'_>) {
    let limits = root.get("spec").get("limits");
    unique(limits.items().map(|limit| limit.get("type")), "type");
    for limit in limits.items() {
        let subject = limit.get("type").required();
        if subject.text().contains('/') {
            subject.is(qualified_name);
        } else {
            subject.one_of(&["Container", "Pod", "PersistentVolumeClaim"]);
        }
        let names = if matches!(subject.text(), "Container" | "Pod") { container_resource_name } else { limit_name };
        ASCENDING.into_iter().chain([RATIO]).for_each(|key| _ = limit.get(key).keys_are(names));
        if subject.text() == "Pod" {
            limit.get("default").forbidden("for a pod; defaults are for containers");
            limit.get("defaultRequest").forbidden("for a pod; defaults are for containers");
        }
        if subject.text() == "PersistentVolumeClaim" && ["min", "max"].iter().all(|it| limit[*it]["storage"].is_null())
        {
            limit.report(Cause::Required, "a limit on claims needs `storage` under `min` or `max`");
        }
        order(limit);
        ratios(limit);
    }
}

fn order(limit: Cursor<'_>) {
    for (position, key) in ASCENDING.into_iter().enumerate() {
        for (name, place) in limit.get(key).entries() {
            let amount = |key: &str| Quantity::of(&limit[key][name]);
            // From the far end, since the nearer ones may be copies that were never written.
            let mut above = ASCENDING[position + 1..].iter().rev();
            if let Some(bound) = above.find(|it| amount(it).is_some_and(|bound| Some(bound) < amount(key))) {
                place
                    .invalid(format_args!("under `{key}` it must not be more than under `{bound}`"))
                    .related(limit.get(bound).get(name), "the bound");
            } else if key == "defaultRequest" && is_exclusive(name) && amount("default") > amount(key) {
                place.invalid("must be the same as under `default`, since this resource cannot be overcommitted");
            }
        }
    }
}

fn ratios(limit: Cursor<'_>) {
    for (name, place) in limit.get(RATIO).entries() {
        let [Some(ratio), least, most] = [RATIO, "min", "max"].map(|key| Quantity::of(&limit[key][name])) else {
            continue;
        };
        let wide = |quantity: Quantity| i128::from(quantity.millis());
        let exceeds =
            |(least, most)| (wide(ratio) * wide(least) - wide(most) * 1000).signum() * wide(least).signum() > 0;
        if ratio < Quantity::from_units(1) {
            place.invalid("must be at least 1");
        } else if least.zip(most).is_some_and(exceeds) {
            place.invalid("must not be more than `max` divided by `min`");
        }
    }
}

fn limit_name(name: &str) -> Verdict {
    if name == "storage" { Ok(()) } else { quota_name(name) }
}
