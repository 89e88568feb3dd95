//! Roles and their bindings.

use crate::Value;
use crate::admit::Rules;
use crate::admit::cursor::Cursor;
use crate::admit::formats::{dns_subdomain, path_segment};
use crate::admit::metadata::label_selector;

const GROUP: &str = "rbac.authorization.k8s.io";

pub(super) const ROLE: Rules =
    Rules { group: GROUP, kind: "Role", name: path_segment, prepare: |_| {}, validate: role };

pub(super) const CLUSTER_ROLE: Rules = Rules { kind: "ClusterRole", ..ROLE };

pub(super) const ROLE_BINDING: Rules =
    Rules { group: GROUP, kind: "RoleBinding", name: path_segment, prepare: prepare_binding, validate: binding };

pub(super) const CLUSTER_ROLE_BINDING: Rules = Rules { kind: "ClusterRoleBinding", ..ROLE_BINDING };

fn role(root: Cursor<'_>) {
    for rule in root.get("rules").items() {
        rule.get("verbs").required();
        match rule.optional("nonResourceURLs") {
            None => _ = (rule.get("apiGroups").required(), rule.get("resources").required()),
            Some(urls) if root["kind"] == "Role" => urls.forbidden("in a Role, only in a ClusterRole"),
            Some(_) => {
                for key in ["apiGroups", "resources", "resourceNames"] {
                    rule.get(key).forbidden("in a rule that has `nonResourceURLs`");
                }
            }
        }
    }
    if let Some(aggregation) = root.optional("aggregationRule") {
        aggregation.get("clusterRoleSelectors").required().items().for_each(label_selector);
    }
}

fn prepare_binding(binding: &mut Value) {
    if binding["roleRef"]["apiGroup"] == "" {
        binding["roleRef"]["apiGroup"] = GROUP.into();
    }
    for subject in binding.each_mut("subjects") {
        if matches!(subject["kind"].text(), "User" | "Group") {
            subject.set_default("apiGroup", GROUP);
        }
    }
}

fn binding(root: Cursor<'_>) {
    let is_namespaced = root["kind"] == "RoleBinding";
    let role = root.get("roleRef");
    role.get("apiGroup").one_of(&[GROUP]);
    role.get("kind").required().one_of(if is_namespaced { &["Role", "ClusterRole"] } else { &["ClusterRole"] });
    role.get("name").required().is(path_segment);
    for subject in root.get("subjects").items() {
        let name = subject.get("name").required();
        match subject.get("kind").required().one_of(&["ServiceAccount", "User", "Group"]).text() {
            "ServiceAccount" => {
                name.is(dns_subdomain);
                subject.get("apiGroup").forbidden("for a ServiceAccount");
                if !is_namespaced {
                    subject.get("namespace").required();
                }
            }
            _ => _ = subject.get("apiGroup").one_of(&[GROUP]),
        }
    }
}
