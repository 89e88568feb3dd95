//! Who asks for what, and whether one rule allows it.

use skeg_model::{Map, Str, Value, map};

use crate::{Reason, Refusal, Subject};

#[derive(Clone, Debug, Default)]
pub struct User {
    pub name: Str,
    pub uid: Str,
    pub groups: Vec<Str>,
    /// Lists of text, which no rule looks at.
    pub extra: Map,
}

/// A request, as far as rules go by it. Parts that it lacks are empty.
#[derive(Clone, Copy, Debug, Default)]
pub struct Attributes<'a> {
    pub verb: &'a str,
    /// Only for what is no resource.
    pub path: Option<&'a str>,
    pub group: &'a str,
    pub resource: &'a str,
    pub subresource: &'a str,
    pub namespace: &'a str,
    pub name: &'a str,
}

impl User {
    /// The group that needs no role.
    pub const MASTERS: &str = "system:masters";

    pub(crate) fn is_master(&self) -> bool {
        self.is_in(Self::MASTERS)
    }

    pub fn is_in(&self, group: &str) -> bool {
        self.groups.iter().any(|it| it == group)
    }

    pub fn name_of_account(namespace: &str, name: &str) -> Str {
        ecow::eco_format!("system:serviceaccount:{namespace}:{name}")
    }

    /// The namespace and the name, if this is the user name of a service account.
    pub fn account_named(user: &str) -> Option<(&str, &str)> {
        let parts = user.strip_prefix("system:serviceaccount:")?.split_once(':');
        parts.filter(|(namespace, name)| !(namespace.is_empty() || name.is_empty() || name.contains(':')))
    }
}

impl Attributes<'_> {
    /// The rules that allow every request.
    pub fn all_rules() -> [Value; 2] {
        let all = Value::from_iter(["*"]);
        [
            map! { "verbs" => &all, "apiGroups" => &all, "resources" => &all }.into(),
            map! { "verbs" => &all, "nonResourceURLs" => &all }.into(),
        ]
    }

    /// `why` may be empty.
    pub fn refusal(&self, user: &str, why: &str) -> Refusal {
        let Self { verb, group, resource, subresource, namespace, name, .. } = *self;
        let why = joined("", ": ", why);
        if let Some(path) = self.path {
            return Refusal::new(
                Reason::Forbidden,
                format!("forbidden: User {user:?} cannot {verb} path {path:?}{why}"),
            );
        }
        let (kind, part) = (joined(resource, ".", group), joined(resource, "/", subresource));
        let what = if name.is_empty() { kind } else { format!("{kind} {name:?}") };
        let place = if namespace.is_empty() {
            "at the cluster scope".into()
        } else {
            format!("in the namespace {namespace:?}")
        };
        let message = format!(
            "{what} is forbidden: User {user:?} cannot {verb} resource {part:?} in API group {group:?} {place}{why}"
        );
        let subject = Subject { group: group.into(), kind: resource.into(), name: name.into() };
        Refusal { subject: Some(subject.into()), ..Refusal::new(Reason::Forbidden, message) }
    }

    pub(super) fn is_allowed_by(&self, rule: &Value) -> bool {
        let any = |field: &str, fits: &dyn Fn(&str) -> bool| {
            rule[field].items().iter().map(Value::text).any(|it| it == "*" || fits(it))
        };
        if !any("verbs", &|verb| verb == self.verb) {
            return false;
        }
        if let Some(path) = self.path {
            let fits = |url: &str| url == path || (url.ends_with('*') && path.starts_with(url.trim_end_matches('*')));
            return any("nonResourceURLs", &fits);
        }
        let names = rule["resourceNames"].items();
        any("apiGroups", &|group| group == self.group)
            && any("resources", &|pattern| self.is_about(pattern))
            && (names.is_empty() || names.iter().any(|name| *name == self.name))
    }

    fn is_about(&self, pattern: &str) -> bool {
        if self.subresource.is_empty() {
            return pattern == self.resource;
        }
        let resource = pattern.strip_suffix(self.subresource).and_then(|rest| rest.strip_suffix('/'));
        resource.is_some_and(|resource| resource == self.resource || resource == "*")
    }
}

pub(super) fn joined(first: &str, between: &str, second: &str) -> String {
    if second.is_empty() { first.to_owned() } else { [first, between, second].concat() }
}
