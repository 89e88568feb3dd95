//! What an object needs to find in place.

use rustc_hash::FxHashMap;
use skeg_model::references::{self, RBAC_GROUP};
use skeg_model::{FieldPath, Object, ObjectId, Str};

use super::graph::{Edge, Graph};
use crate::{Resolved, Target};

pub(super) fn of(target: &Target) -> Vec<ObjectId> {
    references::of(&target.object).into_iter().map(|reference| reference.target).collect()
}

pub(crate) fn pod_spec_path(object: &Object) -> Option<FieldPath> {
    Some(object.pod_template_path()?.child("spec"))
}

/// Pods come after what is settled when they start: their account's rights, and their namespace's limits.
pub(super) fn rights(targets: &Resolved, graph: &mut Graph) -> Vec<Edge> {
    let mut gates: FxHashMap<(Str, Option<Str>), usize> = FxHashMap::default();
    let mut gate = |namespace: &str, account: Option<&str>| {
        *gates.entry((namespace.into(), account.map(Str::from))).or_insert_with(|| graph.add_node())
    };
    let mut edges = Vec::new();
    for (node, Target { object, .. }) in targets.iter().enumerate() {
        if let Some(spec) = pod_spec_path(object) {
            let account = references::service_account(object.at(&spec));
            edges.extend([Some(account), None].map(|account| (node, gate(object.namespace(), account))));
        } else if object.is("", "LimitRange") || object.is("", "ResourceQuota") {
            edges.push((gate(object.namespace(), None), node));
        } else if object.is("", "ServiceAccount") {
            edges.push((gate(object.namespace(), Some(object.name())), node));
        } else if is_binding(object) {
            for subject in object["subjects"].items().iter().filter(|subject| subject["kind"] == "ServiceAccount") {
                let namespace = subject["namespace"].as_str().unwrap_or(object.namespace());
                edges.push((gate(namespace, Some(subject["name"].text())), node));
            }
        }
    }
    edges
}

fn is_binding(object: &Object) -> bool {
    object.is(RBAC_GROUP, "RoleBinding") || object.is(RBAC_GROUP, "ClusterRoleBinding")
}
