//! What roles and their bindings allow.

mod attributes;
mod defaults;
mod escalation;
#[rustfmt::skip]
mod generated;

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use skeg_model::{Str, Value};

pub use self::attributes::{Attributes, User};
pub use self::escalation::Author;
use crate::stored::shared;
use crate::{Change, Cluster, Key, Kind, Refusal, Stored};

/// The bindings that name each user and group, so that a request costs only as much as its caller has bindings.
#[derive(Clone, Debug, Default)]
pub(super) struct Bindings(FxHashMap<Holder, BTreeMap<Key, Value>>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Holder {
    /// That of the binding.
    namespace: Str,
    is_group: bool,
    name: Str,
}

/// What a user may do in one namespace, or outside any.
pub struct Rights<'a> {
    grants: Vec<Grant<'a>>,
    /// For each role that is bound but not there.
    faults: Vec<String>,
}

struct Grant<'a> {
    binding: &'a Key,
    subject: &'a Value,
    role: &'a Stored,
}

impl Cluster {
    pub fn authorize(&self, user: &User, asked: &Attributes) -> Result<(), Refusal> {
        if user.is_master() {
            return Ok(());
        }
        let rights = self.rights(user, asked.namespace);
        rights.grant_for(asked).map(drop).ok_or_else(|| asked.refusal(&user.name, &rights.why_not()))
    }

    /// Whether it is allowed, and the reason, which may be empty.
    pub fn review_access(&self, user: &User, asked: &Attributes) -> (bool, String) {
        if user.is_master() {
            return (true, String::new());
        }
        let rights = self.rights(user, asked.namespace);
        rights.grant_for(asked).map_or_else(|| (false, rights.why_not()), |grant| (true, grant.describe()))
    }

    pub fn rights(&self, user: &User, namespace: &str) -> Rights<'_> {
        let mut bindings = BTreeMap::new();
        for namespace in ["", namespace] {
            for (is_group, name) in user.groups.iter().map(|group| (true, group)).chain([(false, &user.name)]) {
                let holder = Holder { namespace: namespace.into(), is_group, name: name.clone() };
                bindings.extend(self.bindings.0.get(&holder).into_iter().flatten());
            }
        }
        let mut rights = Rights { grants: Vec::new(), faults: Vec::new() };
        for (binding, subject) in bindings {
            let Some(role) = self.store.get(binding).map(|it| role_of(binding, it)) else { continue };
            if let Some(role) = self.store.get(&role) {
                rights.grants.push(Grant { binding, subject, role });
            } else {
                let info = &self.kinds[role.kind];
                rights.faults.push(format!("{}.{} {:?} not found", info.kind.to_lowercase(), info.group, role.name));
            }
        }
        rights.faults.sort();
        rights.faults.dedup();
        rights
    }
}

impl Bindings {
    pub(super) fn track(&mut self, change: &Change) {
        let key = &change.entry().key;
        for (holder, _) in change.before().into_iter().flat_map(|old| holders(old)) {
            let bindings = self.0.entry(holder.clone()).or_default();
            bindings.remove(key);
            if bindings.is_empty() {
                self.0.remove(&holder);
            }
        }
        for (holder, subject) in change.after().into_iter().flat_map(|new| holders(new)) {
            self.0.entry(holder).or_default().insert(key.clone(), subject.clone());
        }
    }
}

impl<'a> Rights<'a> {
    pub fn rules(&self) -> impl Iterator<Item = &'a Value> {
        self.grants.iter().flat_map(|grant| grant.role["rules"].items())
    }

    /// Names the roles that are bound but not there.
    pub fn fault(&self) -> Option<String> {
        match &self.faults[..] {
            [] => None,
            [fault] => Some(fault.clone()),
            faults => Some(format!("[{}]", faults.join(", "))),
        }
    }

    fn grant_for(&self, asked: &Attributes) -> Option<&Grant<'a>> {
        self.grants.iter().find(|grant| grant.role["rules"].items().iter().any(|rule| asked.is_allowed_by(rule)))
    }

    fn why_not(&self) -> String {
        self.fault().map(|fault| format!("RBAC: {fault}")).unwrap_or_default()
    }
}

impl Grant<'_> {
    fn describe(&self) -> String {
        let Self { binding, subject, role } = self;
        let kind = if binding.kind == Kind::ROLE_BINDING { "RoleBinding" } else { "ClusterRoleBinding" };
        format!(
            "RBAC: allowed by {kind} {:?} of {} {:?} to {} {:?}",
            attributes::joined(&binding.name, "/", &binding.namespace),
            role.kind(),
            role.name(),
            subject["kind"].text(),
            attributes::joined(subject["name"].text(), "/", account_namespace(binding, subject).unwrap_or_default()),
        )
    }
}

fn holders(binding: &Stored) -> impl Iterator<Item = (Holder, &Value)> {
    binding["subjects"].items().iter().map(|subject| {
        let name = match account_namespace(&binding.key, subject) {
            Some(namespace) => User::name_of_account(namespace, subject["name"].text()),
            None => shared(&subject["name"]),
        };
        (Holder { namespace: binding.key.namespace.clone(), is_group: subject["kind"] == "Group", name }, subject)
    })
}

/// None for a user or a group.
fn account_namespace<'a>(binding: &'a Key, subject: &'a Value) -> Option<&'a str> {
    (subject["kind"] == "ServiceAccount").then(|| subject["namespace"].as_str().unwrap_or(&binding.namespace))
}

fn role_of(key: &Key, binding: &Value) -> Key {
    let (kind, name) = (&binding["roleRef"]["kind"], shared(&binding["roleRef"]["name"]));
    if *kind == "Role" { key.sibling(Kind::ROLE, name) } else { Key::global(Kind::CLUSTER_ROLE, name) }
}
