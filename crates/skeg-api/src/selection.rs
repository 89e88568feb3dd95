//! Which objects a list or a watch is about.

use skeg_engine::Entry;
use skeg_engine::{Key, Kind, Store, Stored};
use skeg_model::{FieldPath, Operator, Requirement, Selector, Str, Value};

use crate::reply::Failure;
use crate::route::{Query, Route};

/// The fields to select by, beside the name and the namespace.
const FIELDS: &[(Kind, &[&str])] = &[
    (Kind::EVENT, &["involvedObject.kind", "involvedObject.name", "involvedObject.namespace", "involvedObject.uid"]),
    (Kind::EVENT, &["reason", "type"]),
    (Kind::NAMESPACE, &["status.phase"]),
    (Kind::POD, &["spec.nodeName", "spec.restartPolicy", "spec.schedulerName", "spec.serviceAccountName"]),
    (Kind::POD, &["status.nominatedNodeName", "status.phase", "status.podIP"]),
    (Kind::SECRET, &["type"]),
    (Kind::SERVICE, &["spec.clusterIP", "spec.type"]),
];

pub(crate) struct Selection {
    /// The namespace and the name are empty if any will do.
    scope: Key,
    labels: Selector,
    fields: Vec<(FieldPath, Requirement)>,
}

impl Selection {
    pub(crate) fn parse(route: &Route, query: &Query) -> Result<Self, Failure> {
        let unreadable = |term: &str| Failure::bad_request(format!("unable to parse requirement: {term:?}"));
        let labels = terms(query.text("labelSelector")).map(|term| label(term).ok_or_else(|| unreadable(term)));
        let labels = Selector(labels.collect::<Result<_, _>>()?);
        let (mut scope, mut fields) = (route.key.clone(), Vec::new());
        for term in terms(query.text("fieldSelector")) {
            let field = comparison(term).ok_or_else(|| unreadable(term))?;
            let name = field.key.as_str();
            if !matches!(name, "metadata.name" | "metadata.namespace")
                && !FIELDS.iter().any(|(kind, names)| *kind == scope.kind && names.contains(&name))
            {
                return Err(Failure::bad_request(format!("field label not supported: {name}")));
            }
            if name == "metadata.name" && field.operator == Operator::In {
                scope.name.clone_from(&field.values[0]);
            }
            fields.push((FieldPath::parse(name), field));
        }
        Ok(Self { scope, labels, fields })
    }

    /// A quick test, which the objects that match pass.
    pub(crate) fn covers(&self, key: &Key) -> bool {
        let allows = |wanted: &Str, actual| wanted.is_empty() || wanted == actual;
        key.kind == self.scope.kind
            && allows(&self.scope.namespace, &key.namespace)
            && allows(&self.scope.name, &key.name)
    }

    pub(crate) fn matches(&self, object: &Stored) -> bool {
        let holds = |(path, field): &(FieldPath, Requirement)| field.allows(Some(Value::text(object.at(path))));
        self.covers(&object.key) && self.labels.matches(object.labels()) && self.fields.iter().all(holds)
    }

    /// In the order of their keys, and none before `first`.
    pub(crate) fn objects<'a>(&'a self, store: &'a Store, first: Option<Key>) -> impl Iterator<Item = &'a Entry> {
        // Objects of one name are together only if there is one namespace.
        let is_contiguous = !self.scope.namespace.is_empty();
        let start = if is_contiguous { self.scope.clone() } else { Key::global(self.scope.kind, "") };
        let candidates = store.starting_at(first.into_iter().fold(start, Key::max));
        candidates.take_while(move |it| !is_contiguous || self.covers(&it.key)).filter(|it| self.matches(it))
    }
}

/// Splits at the commas that are neither escaped nor in parentheses.
fn terms(selector: &str) -> impl Iterator<Item = &str> {
    let (mut is_escaped, mut is_in_set) = (false, false);
    let is_separator = move |character| {
        let was_escaped = std::mem::take(&mut is_escaped);
        match character {
            '\\' => is_escaped = !was_escaped,
            '(' | ')' => is_in_set = character == '(',
            _ => {}
        }
        character == ',' && !was_escaped && !is_in_set
    };
    selector.split(is_separator).map(str::trim).filter(|term| !term.is_empty())
}

fn label(term: &str) -> Option<Requirement> {
    let requirement = |key: &str, operator, values| Requirement { key: key.trim().into(), operator, values };
    if let Some((head, list)) = term.strip_suffix(')').and_then(|term| term.split_once('(')) {
        let values = list.split(',').map(|value| value.trim().into()).collect();
        return match head.trim_end().split_once(' ').map(|(key, word)| (key, word.trim()))? {
            (key, "in") => Some(requirement(key, Operator::In, values)),
            (key, "notin") => Some(requirement(key, Operator::NotIn, values)),
            _ => None,
        };
    }
    let parsed = comparison(term).unwrap_or_else(|| match term.strip_prefix('!') {
        Some(key) => requirement(key, Operator::DoesNotExist, Vec::new()),
        None => requirement(term, Operator::Exists, Vec::new()),
    });
    let is_key =
        !parsed.key.is_empty() && parsed.key.chars().all(|it| it.is_ascii_alphanumeric() || "-_./".contains(it));
    is_key.then_some(parsed)
}

/// `key=value`, `key==value` or `key!=value`.
fn comparison(term: &str) -> Option<Requirement> {
    let (key, value) = term.split_once('=')?;
    let (key, operator) = key.strip_suffix('!').map_or((key, Operator::In), |key| (key, Operator::NotIn));
    let mut characters = value.strip_prefix('=').unwrap_or(value).trim().chars();
    let unescaped =
        std::iter::from_fn(|| characters.next().and_then(|it| if it == '\\' { characters.next() } else { Some(it) }));
    Some(Requirement { key: key.trim().into(), operator, values: vec![unescaped.collect()] })
}
