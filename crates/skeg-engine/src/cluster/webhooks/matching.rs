//! Which requests a webhook wants to see.

use skeg_model::admit::Condition;
use skeg_model::{Selector, Value};

use super::{Operation, Stage, Target};
use crate::{Key, Kind, KindInfo, Store};

/// No webhook sees its kinds, so that a broken one can always be removed.
const EXEMPT_GROUP: &str = "admissionregistration.k8s.io";

#[derive(Debug)]
pub struct Webhook {
    /// An item of a configuration's `webhooks`.
    pub spec: Value,
    pub conditions: Vec<Condition>,
    pub(super) stage: Stage,
    /// None selects everything.
    namespaces: Option<Selector>,
    objects: Option<Selector>,
}

impl Webhook {
    pub(super) fn new(spec: &Value, stage: Stage) -> Self {
        let selector = |field: &str| Selector::parse(&spec[field]).filter(|it| *it != Selector::default());
        Self {
            spec: spec.clone(),
            conditions: spec["matchConditions"]
                .items()
                .iter()
                .map(|it| Condition::new(it["expression"].text()))
                .collect(),
            stage,
            namespaces: selector("namespaceSelector"),
            objects: selector("objectSelector"),
        }
    }

    pub fn name(&self) -> &str {
        self.spec["name"].text()
    }

    /// Either version will do. What has no metadata has no labels to be selected by, nor to lack.
    pub fn selects(&self, object: &Value, old: &Value) -> bool {
        let mut metadata = [object, old].into_iter().filter_map(|version| version.get("metadata"));
        self.objects.as_ref().is_none_or(|selector| metadata.any(|it| selector.matches(&it["labels"])))
    }

    pub(super) fn selects_namespace(&self, labels: &Value) -> bool {
        self.namespaces.as_ref().is_none_or(|selector| selector.matches(labels))
    }

    /// The version of the resource that its rules match, if they match one.
    pub(super) fn wanted(&self, operation: Operation, asked: &Target, key: &Key, info: &KindInfo) -> Option<Target> {
        let newer_events = (key.kind == Kind::EVENT).then(|| ("events.k8s.io".into(), "v1".into()));
        let equivalents = (info.versions.iter().map(|version| (info.group.clone(), version.clone())))
            .chain(newer_events)
            .filter(|_| self.spec["matchPolicy"] != "Exact")
            .map(|(group, version)| Target { group, version, ..asked.clone() });
        let is_matched = |target: &Target| {
            let mut rules = self.spec["rules"].items().iter();
            target.group != EXEMPT_GROUP && rules.any(|rule| matches(rule, operation, target, info.namespaced))
        };
        std::iter::once(asked.clone()).chain(equivalents).find(is_matched)
    }
}

/// None for an object that is neither a namespace nor in one, which no selector of namespaces leaves out.
pub(super) fn namespace_labels<'a>(
    store: &'a Store,
    key: &Key,
    target: &Target,
    object: &'a Value,
) -> Option<&'a Value> {
    let name = match key.kind {
        Kind::NAMESPACE if target.subresource.is_empty() && !object.is_null() => {
            return Some(&object["metadata"]["labels"]);
        }
        Kind::NAMESPACE => &key.name,
        _ if key.namespace.is_empty() => return None,
        _ => &key.namespace,
    };
    Some(store.get(&Key::global(Kind::NAMESPACE, name.clone())).map_or(&Value::Null, |namespace| namespace.labels()))
}

fn matches(rule: &Value, operation: Operation, target: &Target, is_namespaced: bool) -> bool {
    let covers = |pattern: &str, name: &str| pattern == "*" || pattern == name;
    let lists = |field: &str, name: &str| rule[field].items().iter().any(|pattern| covers(pattern.text(), name));
    let covers_resource = |pattern: &Value| {
        let (plural, subresource) = pattern.text().split_once('/').unwrap_or((pattern.text(), ""));
        covers(plural, &target.plural) && covers(subresource, &target.subresource)
    };
    lists("operations", operation.name())
        && lists("apiGroups", &target.group)
        && lists("apiVersions", &target.version)
        && rule["resources"].items().iter().any(covers_resource)
        && rule["scope"] != if is_namespaced { "Cluster" } else { "Namespaced" }
}
