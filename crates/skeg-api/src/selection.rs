//! Which objects a list or a watch is about.

use skeg_engine::{Entry, Key, Store, Stored};
use skeg_model::{FieldPath, Operator, Requirement, Selector, Str, Value};

use crate::call::Query;
use crate::convert::{Conversion, EVENT_FIELDS};
use crate::reply::Failure;
use crate::route::Route;

/// The fields to select by, beside the name and the namespace. After a colon comes the value of one that is absent, if
/// that is not empty, and after an arrow its place, if that is not its name.
const FIELDS: &[(&str, &[&str])] = &[
    ("CertificateSigningRequest", &["spec.signerName"]),
    ("Event", &["involvedObject.kind", "involvedObject.name", "involvedObject.namespace", "involvedObject.uid"]),
    ("Event", &["involvedObject.apiVersion", "involvedObject.resourceVersion", "involvedObject.fieldPath"]),
    ("Event", &["reason", "reportingComponent", "source>source.component", "type"]),
    ("Job", &["status.successful>status.succeeded:0"]),
    ("Namespace", &["status.phase"]),
    ("Node", &["spec.unschedulable:false"]),
    ("Pod", &["spec.hostNetwork:false", "spec.nodeName", "spec.restartPolicy", "spec.schedulerName"]),
    ("Pod", &["spec.serviceAccountName", "status.nominatedNodeName", "status.phase", "status.podIP"]),
    ("ReplicaSet", &["status.replicas:0"]),
    ("ReplicationController", &["status.replicas:0"]),
    ("ResourceSlice", &["spec.driver", "spec.nodeName"]),
    ("Secret", &["type"]),
    ("Service", &["spec.clusterIP", "spec.type"]),
];

/// A requirement on a field.
struct Test {
    place: FieldPath,
    when_absent: &'static str,
    requirement: Requirement,
}

pub(crate) struct Selection {
    /// The namespace and the name are empty if any will do.
    scope: Key,
    labels: Selector,
    fields: Vec<Test>,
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
            let (place, when_absent) = locate(name, route)
                .ok_or_else(|| Failure::bad_request(format!("field label not supported: {name}")))?;
            if name == "metadata.name" && field.operator == Operator::In {
                scope.name.clone_from(&field.values[0]);
            }
            fields.push(Test { place, when_absent, requirement: field });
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
        let holds = |Test { place, when_absent, requirement }: &Test| match object.at(place) {
            // An event of the newer API names its source elsewhere.
            Value::Null if requirement.key == "source" => requirement.allows(Some(object["reportingComponent"].text())),
            Value::Null => requirement.allows(Some(when_absent)),
            Value::String(text) => requirement.allows(Some(text)),
            other => requirement.allows(Some(&other.to_string())),
        };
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

/// The name that a field selector requires, if it requires one.
pub(crate) fn only_name(selector: &str) -> Option<Str> {
    let mut requirements = terms(selector).filter_map(comparison);
    requirements.find(|it| it.key == "metadata.name" && it.operator == Operator::In)?.values.pop()
}

/// Where a selectable field is in a stored object, and what it reads as if it is absent.
fn locate(name: &str, route: &Route) -> Option<(FieldPath, &'static str)> {
    if matches!(name, "metadata.name" | "metadata.namespace") {
        return Some((FieldPath::parse(name), ""));
    }
    if route.key.kind.is_custom() {
        let declared = route.custom_version()["selectableFields"].items();
        let is_declared = declared.iter().any(|it| it["jsonPath"].text().strip_prefix('.') == Some(name));
        return is_declared.then(|| (FieldPath::parse(name), ""));
    }
    let mut name = name.to_owned();
    if route.conversion == Some(Conversion::Event) {
        let renamed =
            EVENT_FIELDS.into_iter().find_map(|(shown, kept)| Some(format!("{kept}{}", name.strip_prefix(shown)?)));
        name = renamed.unwrap_or(name);
    }
    let mut fields = FIELDS.iter().filter(|(kind, _)| route.kind == *kind).flat_map(|(_, fields)| *fields);
    fields.find_map(|field| {
        let (field, when_absent) = field.split_once(':').unwrap_or((field, ""));
        let (known, place) = field.split_once('>').unwrap_or((field, field));
        (known == name).then(|| (FieldPath::parse(place), when_absent))
    })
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
    if let Some((key, bound)) = term.split_once(['<', '>']) {
        let operator = if term.contains('<') { Operator::Lt } else { Operator::Gt };
        return bound.trim().parse::<i64>().is_ok().then(|| requirement(key, operator, vec![bound.trim().into()]));
    }
    let parsed = comparison(term).unwrap_or_else(|| match term.strip_prefix('!') {
        Some(key) => requirement(key, Operator::DoesNotExist, Vec::new()),
        None => requirement(term, Operator::Exists, Vec::new()),
    });
    let is_word = |text: &Str| text.chars().all(|it| it.is_ascii_alphanumeric() || "-_./".contains(it));
    (!parsed.key.is_empty() && is_word(&parsed.key) && parsed.values.iter().all(is_word)).then_some(parsed)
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
