//! Limit ranges: default resources, and bounds on them.

use skeg_model::{Quantity, Str, Value};

use super::refuse_if_any;
use crate::resources::{self, Resources};
use crate::{Kind, Store};

/// The pod is not yet known to be well formed, so what has the wrong shape is left for validation to find.
pub(super) fn set_defaults(pod: &mut Value, namespace: &Str, store: &Store) {
    let is_map = |value: &Value| value.is_null() || value.as_map().is_some();
    let Some(spec) = pod.get_mut("spec") else { return };
    for range in store.in_namespace(Kind::LIMIT_RANGE, namespace) {
        // Within one range, the last item wins.
        let items = range["spec"]["limits"].items().iter().rev().filter(|item| item["type"] == "Container");
        for list in ["initContainers", "containers"] {
            for container in spec.each_mut(list) {
                let given = container["resources"].clone();
                if ![&*container, &given, &given["limits"], &given["requests"]].into_iter().all(is_map) {
                    continue;
                }
                for item in items.clone() {
                    for (name, amount) in item["default"].entries() {
                        container["resources"]["limits"].set_default(name, amount.clone());
                    }
                    // A container's own limit is its request, if it makes none.
                    for (name, amount) in item["defaultRequest"].entries() {
                        container["resources"]["requests"]
                            .set_default(name, given["limits"].get(name).unwrap_or(amount).clone());
                    }
                }
            }
        }
    }
}

pub(super) fn check_pod(spec: &Value, namespace: &Str, store: &Store) -> Result<(), String> {
    check_each_range(namespace, store, |item, faults| match item["type"].text() {
        "Container" => {
            for container in ["containers", "initContainers"].into_iter().flat_map(|list| spec[list].items()) {
                let [requests, limits] =
                    ["requests", "limits"].map(|side| Resources::parse(&container["resources"][side]));
                faults.extend(breaches(item, &requests, &limits));
            }
        }
        "Pod" => {
            let mut spec = spec.clone();
            spec.remove("overhead");
            faults.extend(breaches(item, &resources::requests(&spec), &resources::limits(&spec)));
        }
        _ => {}
    })
}

pub(super) fn check_claim(spec: &Value, namespace: &Str, store: &Store) -> Result<(), String> {
    let requests = Resources::parse(&spec["resources"]["requests"]);
    check_each_range(namespace, store, |item, faults| {
        if item["type"] == "PersistentVolumeClaim" {
            faults.extend(breaches(item, &requests, &Resources::default()));
        }
    })
}

fn check_each_range(namespace: &Str, store: &Store, check: impl Fn(&Value, &mut Vec<String>)) -> Result<(), String> {
    store.in_namespace(Kind::LIMIT_RANGE, namespace).try_for_each(|range| {
        let mut faults = Vec::new();
        range["spec"]["limits"].items().iter().for_each(|item| check(item, &mut faults));
        let mut seen = rustc_hash::FxHashSet::default();
        faults.retain(|fault| seen.insert(fault.clone()));
        refuse_if_any(
            &faults,
            || if let [only] = &faults[..] { only.clone() } else { format!("[{}]", faults.join(", ")) },
        )
    })
}

fn breaches(item: &Value, requests: &Resources, limits: &Resources) -> Vec<String> {
    let kind = item["type"].text();
    let amounts = |name: &str| [requests, limits].map(|side| side.contains(name).then(|| side.get(name)));
    let mut faults = Vec::new();
    for (name, least) in Resources::parse(&item["min"]).iter() {
        let rule = format!("minimum {name} usage per {kind} is {least}");
        faults.extend(match amounts(name) {
            [None, _] => Some(format!("{rule}.  No request is specified")),
            [Some(request), _] if request < least => Some(format!("{rule}, but request is {request}")),
            [_, Some(limit)] if limit < least => Some(format!("{rule}, but limit is {limit}")),
            _ => None,
        });
    }
    for (name, most) in Resources::parse(&item["max"]).iter() {
        let rule = format!("maximum {name} usage per {kind} is {most}");
        faults.extend(match amounts(name) {
            [_, None] if kind != "PersistentVolumeClaim" => Some(format!("{rule}.  No limit is specified")),
            [_, Some(limit)] if limit > most => Some(format!("{rule}, but limit is {limit}")),
            [Some(request), _] if request > most => Some(format!("{rule}, but request is {request}")),
            _ => None,
        });
    }
    for (name, most) in Resources::parse(&item["maxLimitRequestRatio"]).iter() {
        let rule = format!("{name} max limit to request ratio per {kind} is {most}");
        faults.extend(match amounts(name).map(|amount| i128::from(amount.map_or(0, Quantity::millis))) {
            [0, _] => Some(format!("{rule}, but no request is specified or request is 0")),
            [_, 0] => Some(format!("{rule}, but no limit is specified or limit is 0")),
            [request, limit] => (limit * 1000 > i128::from(most.millis()) * request).then(|| {
                let millionths = (limit * 1_000_000 + request / 2) / request;
                format!("{rule}, but provided ratio is {}.{:06}", millionths / 1_000_000, millionths % 1_000_000)
            }),
        });
    }
    faults
}
