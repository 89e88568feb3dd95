//! Bindings that hand over the whole cluster.

use skeg_model::references::RBAC_GROUP;
use skeg_model::{ObjectId, Value, path};

use super::{Report, Subject};

/// A group, a resource and a verb that amount to every right, and how.
const MASTER_KEYS: [(&str, &str, &str, &str); 4] = [
    ("*", "*", "*", "this allows everything"),
    ("", "groups", "impersonate", "this allows acting as `system:masters`"),
    (RBAC_GROUP, "clusterroles", "escalate", "this allows giving a role any right"),
    (RBAC_GROUP, "clusterroles", "bind", "this allows binding `cluster-admin`"),
];

pub(super) fn check(subject: &Subject<'_>, report: &mut Report) {
    const RULE: &str = "rbac/cluster-admin";
    const HELP: &str = "grant only the verbs and resources that are needed, or bind the role in one namespace";
    let Subject { index, object, .. } = *subject;
    if !object.is(RBAC_GROUP, "ClusterRoleBinding") || object["subjects"].items().is_empty() {
        return;
    }
    let (name, field) = (object["roleRef"]["name"].text(), path!["roleRef", "name"]);
    if name == "cluster-admin" {
        report.warn(RULE, &field, "this binding grants every right in the cluster").help(HELP);
    } else if let Some(role) = index.find(&ObjectId::new(RBAC_GROUP, "ClusterRole", "", name))
        && let Some((rule, how)) = master_key(index.object(role)["rules"].items())
    {
        report
            .warn(RULE, &field, format!("the role `{name}` amounts to `cluster-admin`"))
            .related(role, path!["rules", rule, "verbs"], how)
            .help(HELP);
    }
}

/// Whether a role's rule allows a verb on all objects of a resource.
pub(crate) fn grants(rule: &Value, group: &str, resource: &str, verb: &str) -> bool {
    let lists = |key: &str, wanted: &str| rule[key].items().iter().any(|it| *it == wanted || *it == "*");
    let is_unlimited = rule["resourceNames"].items().is_empty();
    is_unlimited && lists("apiGroups", group) && lists("resources", resource) && lists("verbs", verb)
}

fn master_key(rules: &[Value]) -> Option<(usize, &'static str)> {
    let granting = |group, resource, verb| rules.iter().position(|rule| grants(rule, group, resource, verb));
    MASTER_KEYS.into_iter().find_map(|(group, resource, verb, how)| {
        // Each of these verbs lifts a safeguard on a request that must be allowed too.
        let is_usable = match verb {
            "impersonate" => granting("", "users", verb).is_some(),
            "escalate" => ["update", "patch"].iter().any(|write| granting(group, resource, write).is_some()),
            "bind" => granting(group, "clusterrolebindings", "create").is_some(),
            _ => true,
        };
        granting(group, resource, verb).filter(|_| is_usable).map(|rule| (rule, how))
    })
}
