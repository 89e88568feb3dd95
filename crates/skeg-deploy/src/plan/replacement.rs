//! What it takes to delete an object and create it again.

use skeg_model::Value;

use super::Consent;
use super::removal::holds_data;
use crate::api::Cascade;
use crate::{Fault, Problem, Target, down};

/// A new StatefulSet adopts the pods of the old, provided that they have the names and the volumes that it would give.
pub(crate) fn cascade(target: &Target, live: &Value) -> Cascade {
    let identity = |set: &Value| {
        let claims = set["spec"]["volumeClaimTemplates"].items().iter().map(|claim| claim["metadata"]["name"].clone());
        (set["spec"]["selector"].clone(), set["spec"]["serviceName"].text().to_owned(), claims.collect::<Vec<_>>())
    };
    if target.object.is("apps", "StatefulSet") && identity(&target.object) == identity(live) {
        Cascade::Orphan
    } else {
        down::cascade(target)
    }
}

pub(super) fn cost(target: &Target, live: &Value) -> &'static str {
    if cascade(target, live) == Cascade::Orphan {
        "its pods keep running, and the claims that exist stay as they are"
    } else if holds_data(target, live) {
        "the data that it holds is lost"
    } else if target.is_job() {
        "the Job runs again"
    } else if target.makes_pods() {
        "it is down until its new pods are ready"
    } else if target.object.is("", "Service") {
        "it gets a new address, and drops connections"
    } else {
        "it is absent for a moment"
    }
}

pub(super) fn objection(target: &Target, live: &Value, consent: Consent) -> Option<Problem> {
    let why = if target.directives.never_delete {
        "it is marked never to be deleted"
    } else if holds_data(target, live) && cascade(target, live) != Cascade::Orphan && !consent.delete_data {
        "that loses its data, which only --delete-data allows"
    } else {
        return None;
    };
    Some(target.problem(Fault::Protected, format!("it would have to be replaced, but {why}")))
}
