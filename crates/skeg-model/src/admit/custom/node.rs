//! One place in the schema of a CRD. What is costly is made on first use, since objects touch little of a schema.

use std::ops::Deref;
use std::sync::OnceLock;

use regex::Regex;

use super::cel::Rule;
use super::pattern;
use crate::admit::unknown_field::Shape;
use crate::{FieldPath, Step, Str, Value};

pub(super) const EMBEDDED: &str = "x-kubernetes-embedded-resource";
pub(super) const INT_OR_STRING: &str = "x-kubernetes-int-or-string";
pub(super) const LIST_KEYS: &str = "x-kubernetes-list-map-keys";
pub(super) const LIST_TYPE: &str = "x-kubernetes-list-type";
pub(super) const MAP_TYPE: &str = "x-kubernetes-map-type";
pub(super) const PRESERVE_UNKNOWN: &str = "x-kubernetes-preserve-unknown-fields";
pub(super) const VALIDATIONS: &str = "x-kubernetes-validations";

/// Every resource has these, whatever its schema says.
pub(super) const RESOURCE_FIELDS: [&str; 3] = ["apiVersion", "kind", "metadata"];

/// Dereferences to its keywords.
pub(super) struct Node {
    keywords: Value,
    is_root: bool,
    parts: OnceLock<Box<Parts>>,
    pattern: OnceLock<Option<Regex>>,
    rules: OnceLock<Vec<Rule>>,
}

pub(super) struct Parts {
    /// Sorted by name.
    pub properties: Vec<(Str, Node)>,
    pub additional: Option<Node>,
    pub items: Option<Node>,
    pub all_of: Vec<Node>,
    pub any_of: Vec<Node>,
    pub one_of: Vec<Node>,
    pub not: Option<Node>,
}

impl Node {
    pub(super) fn new(keywords: &Value) -> Self {
        let (parts, pattern, rules) = Default::default();
        Self { keywords: keywords.clone(), is_root: false, parts, pattern, rules }
    }

    pub(super) fn root(keywords: &Value) -> Self {
        Self { is_root: true, ..Self::new(keywords) }
    }

    pub(super) fn is_resource(&self) -> bool {
        self.is_root || self[EMBEDDED].is_true()
    }

    pub(super) fn parts(&self) -> &Parts {
        self.parts.get_or_init(|| {
            let one = |key| self.get(key).filter(|it| it.as_map().is_some()).map(Self::new);
            let many = |key: &str| self[key].items().iter().map(Self::new).collect();
            Box::new(Parts {
                properties: self["properties"].entries().iter().map(|(key, it)| (key.clone(), Self::new(it))).collect(),
                additional: one("additionalProperties"),
                items: one("items"),
                all_of: many("allOf"),
                any_of: many("anyOf"),
                one_of: many("oneOf"),
                not: one("not"),
            })
        })
    }

    pub(super) fn property(&self, name: &str) -> Option<&Self> {
        let properties = &self.parts().properties;
        properties.binary_search_by(|(key, _)| key.as_str().cmp(name)).ok().map(|at| &properties[at].1)
    }

    /// The schema of the value under `key`.
    pub(super) fn field(&self, key: &str) -> Option<&Self> {
        self.property(key).or(self.parts().additional.as_ref())
    }

    pub(super) fn item(&self) -> Option<&Self> {
        self.parts().items.as_ref()
    }

    pub(super) fn descend(&self, path: &FieldPath) -> Option<&Self> {
        path.steps().iter().try_fold(self, |node, step| match step {
            Step::Key(key) => node.field(key),
            Step::Index(_) => None,
        })
    }

    pub(super) fn pattern(&self) -> Option<&Regex> {
        let source = self["pattern"].as_str()?;
        self.pattern.get_or_init(|| pattern::compile(source)).as_ref()
    }

    pub(super) fn rules(&self) -> &[Rule] {
        self.rules.get_or_init(|| self[VALIDATIONS].items().iter().map(Rule::new).collect())
    }
}

impl Deref for Node {
    type Target = Value;

    fn deref(&self) -> &Value {
        &self.keywords
    }
}

impl<'a> Shape<'a> for &'a Node {
    fn fields(self) -> impl Iterator<Item = (&'a str, Option<Self>)> {
        self.parts().properties.iter().map(|(name, node)| (name.as_str(), Some(node.item().unwrap_or(node))))
    }
}

/// Reads `.a.b['c.d']`, the form in which a CRD points at a field.
pub(super) fn parse_path(text: &str) -> Option<FieldPath> {
    let mut path = FieldPath::default();
    let mut rest = text;
    while !rest.is_empty() {
        let (key, after) = if let Some(quoted) = rest.strip_prefix("['") {
            quoted.split_once("']")?
        } else {
            let plain = rest.strip_prefix('.')?;
            plain.split_at(plain.find(['.', '[', ']']).unwrap_or(plain.len()))
        };
        path.push(Some(key).filter(|key| !key.is_empty())?);
        rest = after;
    }
    Some(path)
}
