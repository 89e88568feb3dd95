//! Nobody hands out a right that they lack, unless they may `escalate` the role or `bind` it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use skeg_model::references::RBAC_GROUP;
use skeg_model::{Str, Value};

use super::{Attributes, User, role_of};
use crate::{Cluster, Key, Kind, Refusal, WriteOptions};

/// A rule stands for the product of its lists, so a short one can hold billions of rights.
const MOST_RIGHTS: usize = 100_000;

/// Who makes a write.
#[derive(Clone, Debug)]
pub struct Author {
    pub user: Arc<User>,
    /// Empty for a `POST`, which a rule with `resourceNames` therefore does not cover.
    pub name_in_url: Str,
}

impl Cluster {
    /// `new` is the outcome of a write, however that was put.
    pub(in crate::cluster) fn check_escalation(
        &self,
        key: &Key,
        new: &Value,
        options: &WriteOptions,
    ) -> Result<(), Refusal> {
        let is_role = matches!(key.kind, Kind::ROLE | Kind::CLUSTER_ROLE);
        let is_binding = matches!(key.kind, Kind::ROLE_BINDING | Kind::CLUSTER_ROLE_BINDING);
        let Some(Author { user, name_in_url }) = options.author.as_ref().filter(|_| is_role || is_binding) else {
            return Ok(());
        };
        let old = self.store.get(key);
        if old.is_some_and(|old| without_bookkeeping(old) == without_bookkeeping(new)) {
            return Ok(());
        }
        let role = if is_role { key.sibling(key.kind, name_in_url.clone()) } else { role_of(key, new) };
        let exemption = Attributes {
            verb: if is_role { "escalate" } else { "bind" },
            group: RBAC_GROUP,
            resource: &self.kinds[role.kind].plural,
            namespace: &key.namespace,
            name: &role.name,
            ..Attributes::default()
        };
        if self.authorize(user, &exemption).is_ok() {
            return Ok(());
        }
        let info = &self.kinds[key.kind];
        let forbid = |why: String| Refusal::forbidden(info, &key.name, why);
        if is_binding {
            let role = self.store.get(&role).ok_or_else(|| Refusal::not_found(info, &role.name))?;
            return self.check_held(user, &key.namespace, role["rules"].items()).map_err(forbid);
        }
        self.check_held(user, &key.namespace, new["rules"].items()).map_err(forbid)?;
        // A selector can gather any rule.
        let aggregates = |role: &Value| !role["aggregationRule"].is_null();
        if (aggregates(new) || old.is_some_and(|old| aggregates(old)))
            && self.check_held(user, "", &Attributes::all_rules()).is_err()
        {
            return Err(forbid("must have cluster-admin privileges to use the aggregationRule".into()));
        }
        Ok(())
    }

    fn check_held(&self, user: &User, namespace: &str, rules: &[Value]) -> Result<(), String> {
        let rights = self.rights(user, namespace);
        let (mut urls, mut resources) = (BTreeSet::new(), BTreeMap::<_, Vec<_>>::new());
        for (count, (right, is_named)) in rules.iter().flat_map(single_rights).enumerate() {
            if count == MOST_RIGHTS {
                return Err(format!(
                    "its rules hold more than {MOST_RIGHTS} rights, so only a user who may `escalate` or `bind` the \
                     role can grant them"
                ));
            }
            let covers = |rule: &Value| (is_named || rule["resourceNames"].is_null()) && right.is_allowed_by(rule);
            if rights.rules().any(covers) {
                continue;
            }
            if let Some(path) = right.path {
                urls.insert(format!("{{NonResourceURLs:[{path:?}], Verbs:[{:?}]}}", right.verb));
            } else {
                let resource = super::attributes::joined(right.resource, "/", right.subresource);
                resources.entry((right.group, resource, is_named.then_some(right.name))).or_default().push(right.verb);
            }
        }
        let mut missing = urls;
        missing.extend(resources.into_iter().map(|((group, resource, name), verbs)| {
            let names = name.map(|name| format!(" ResourceNames:[{name:?}],")).unwrap_or_default();
            format!("{{APIGroups:[{group:?}], Resources:[{resource:?}],{names} Verbs:{}}}", quoted(&verbs))
        }));
        if missing.is_empty() {
            return Ok(());
        }
        let faults = rights.fault().map(|fault| format!("; resolution errors: [{fault}]")).unwrap_or_default();
        Err(format!(
            "user {:?} (groups={}) is attempting to grant RBAC permissions not currently held:\n{}{faults}",
            user.name,
            quoted(&user.groups),
            Vec::from_iter(missing).join("\n"),
        ))
    }
}

/// Each right that a rule gives, and whether it is to one name only.
fn single_rights(rule: &Value) -> impl Iterator<Item = (Attributes<'_>, bool)> {
    let texts = |field: &str| rule[field].items().iter().map(Value::text);
    let is_named = !rule["resourceNames"].items().is_empty();
    let resources = texts("apiGroups").flat_map(move |group| {
        texts("resources").flat_map(move |resource| {
            let (resource, subresource) = resource.split_once('/').unwrap_or((resource, ""));
            let names = texts("resourceNames").chain((!is_named).then_some(""));
            names.map(move |name| Attributes { group, resource, subresource, name, ..Attributes::default() })
        })
    });
    let paths = texts("nonResourceURLs").map(|path| Attributes { path: Some(path), ..Attributes::default() });
    resources.chain(paths).flat_map(move |it| texts("verbs").map(move |verb| (Attributes { verb, ..it }, is_named)))
}

/// A garbage collector may change these without holding the rights.
fn without_bookkeeping(object: &Value) -> Value {
    let mut object = object.clone();
    for field in ["ownerReferences", "finalizers", "managedFields", "resourceVersion"] {
        object["metadata"].remove(field);
    }
    object
}

fn quoted(texts: &[impl AsRef<str>]) -> String {
    format!("[{}]", texts.iter().map(|text| format!("{:?}", text.as_ref())).collect::<Vec<_>>().join(" "))
}
