//! Questions that the server answers and does not store.

use crate::admit::cursor::Cursor;
use crate::admit::formats::{dns_label, path_segment};
use crate::admit::metadata::{label_requirement, values_for_operator};
use crate::admit::{Cause, Rules};
use crate::schema::Resource;

const AUTHORIZATION: &str = "authorization.k8s.io";
const AUTHENTICATION: &str = "authentication.k8s.io";

pub(super) const ACCESS: Rules =
    Rules { group: AUTHORIZATION, kind: "SubjectAccessReview", name: path_segment, prepare: |_| {}, validate: access };

pub(super) const LOCAL_ACCESS: Rules = Rules { kind: "LocalSubjectAccessReview", validate: local_access, ..ACCESS };

pub(super) const OWN_ACCESS: Rules = Rules { kind: "SelfSubjectAccessReview", validate: question, ..ACCESS };

pub(super) const OWN_RULES: Rules = Rules {
    kind: "SelfSubjectRulesReview",
    validate: |root| _ = root.get("spec").get("namespace").required(),
    ..ACCESS
};

pub(super) const TOKEN: Rules = Rules {
    group: AUTHENTICATION,
    kind: "TokenReview",
    validate: |root| _ = root.get("spec").get("token").required(),
    ..ACCESS
};

/// The rules for metadata do not apply to these kinds.
pub(in crate::admit) fn is_review(resource: &Resource) -> bool {
    matches!(resource.group, AUTHORIZATION | AUTHENTICATION)
}

fn access(root: Cursor<'_>) {
    question(root);
    let spec = root.get("spec");
    if spec["user"].is_null() && spec["groups"].is_null() {
        spec.report(Cause::Required, "a review needs a `user` or `groups` to ask about");
    }
}

fn local_access(root: Cursor<'_>) {
    access(root);
    let spec = root.get("spec");
    spec.get("nonResourceAttributes").forbidden("in a review within a namespace");
    if let Some(attributes) = spec.optional("resourceAttributes") {
        let (asked, own) =
            (attributes.get("namespace").required().is(dns_label), root.get("metadata").get("namespace"));
        if asked.is_set() && own.is_set() && *asked != *own {
            asked.invalid("must be the review's own namespace").related(own, "set here");
        }
    }
}

fn question(root: Cursor<'_>) {
    for (_, field) in root.get("metadata").entries().filter(|(key, _)| !matches!(*key, "namespace" | "managedFields")) {
        field.forbidden("in a review, which is not stored");
    }
    let spec = root.get("spec");
    spec.exactly_one(&["resourceAttributes", "nonResourceAttributes"]);
    for key in ["fieldSelector", "labelSelector"] {
        let selector = spec.get("resourceAttributes").get(key);
        selector.exactly_one(&["rawSelector", "requirements"]);
        for requirement in selector.get("requirements").items() {
            // An operator that the server does not know is passed on to the authorizer.
            if key == "labelSelector" {
                label_requirement(requirement);
            } else {
                requirement.get("key").required();
                values_for_operator(requirement);
            }
        }
    }
}
