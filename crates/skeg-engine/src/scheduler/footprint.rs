//! What a pod means for the others, once it is on a node.

use skeg_model::{Operator, Requirement, Selector, Str, Value};

use super::load::Load;
use crate::controllers::storage::claim_names;
use crate::placement::HostPort;
use crate::stored::shared;
use crate::{Key, Kind, Store, Stored};

/// The pods of one template have equal footprints, and share one.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Footprint {
    pub priority: i64,
    pub load: Load,
    pub ports: Vec<HostPort>,
    pub terms: Vec<Term>,
    pub claims: Vec<Key>,
}

/// A term of pod affinity or anti-affinity.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Term {
    pub force: Force,
    pub topology_key: Str,
    /// `None` matches no pod.
    pub selector: Option<Selector>,
    namespaces: Vec<Str>,
    namespace_selector: Option<Selector>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Force {
    Together,
    Apart,
    /// The weight, which is negative for anti-affinity.
    Preferred(i64),
}

impl Footprint {
    pub(super) fn of(pod: &Stored) -> Self {
        let spec = &pod["spec"];
        let mut terms = Vec::new();
        for (field, force, sign) in [("podAffinity", Force::Together, 1), ("podAntiAffinity", Force::Apart, -1)] {
            let affinity = &spec["affinity"][field];
            let required = affinity["requiredDuringSchedulingIgnoredDuringExecution"].items();
            terms.extend(required.iter().map(|term| Term::parse(term, force, pod)));
            for weighted in affinity["preferredDuringSchedulingIgnoredDuringExecution"].items() {
                let force = Force::Preferred(sign * weight(weighted));
                terms.push(Term::parse(&weighted["podAffinityTerm"], force, pod));
            }
        }
        Self {
            priority: spec["priority"].as_int().unwrap_or(0),
            load: Load::of_pod(spec),
            ports: HostPort::of_pod(pod),
            terms,
            claims: claim_names(pod).map(|(name, _)| pod.key.sibling(Kind::CLAIM, name)).collect(),
        }
    }
}

impl Term {
    fn parse(term: &Value, force: Force, pod: &Stored) -> Self {
        let namespace_selector = Selector::parse(&term["namespaceSelector"]);
        let mut namespaces: Vec<_> = term["namespaces"].items().iter().map(shared).collect();
        if namespaces.is_empty() && namespace_selector.is_none() {
            namespaces.push(pod.key.namespace.clone());
        }
        let (topology_key, selector) = (shared(&term["topologyKey"]), selector_of(term, pod));
        Self { force, topology_key, selector, namespaces, namespace_selector }
    }

    pub(super) fn selects(&self, pod: &Stored, store: &Store) -> bool {
        self.matches(&pod.key.namespace, &pod["metadata"]["labels"], store)
    }

    pub(super) fn matches(&self, namespace: &Str, labels: &Value, store: &Store) -> bool {
        self.selector.as_ref().is_some_and(|selector| selector.matches(labels)) && self.covers(namespace, store)
    }

    pub(super) fn covers(&self, namespace: &Str, store: &Store) -> bool {
        let is_selected = |selector: &Selector| {
            let namespace = store.get(&Key::global(Kind::NAMESPACE, namespace.clone()));
            selector.matches(namespace.map_or(&Value::Null, |namespace| &namespace["metadata"]["labels"]))
        };
        self.namespaces.contains(namespace) || self.namespace_selector.as_ref().is_some_and(is_selected)
    }
}

/// The selector of a term or a spread constraint, narrowed by those of the pod's own labels that it names.
pub(super) fn selector_of(term: &Value, pod: &Stored) -> Option<Selector> {
    let mut selector = Selector::parse(&term["labelSelector"])?;
    for (field, operator) in [("matchLabelKeys", Operator::In), ("mismatchLabelKeys", Operator::NotIn)] {
        selector.0.extend(term[field].items().iter().filter_map(|key| {
            let value = pod["metadata"]["labels"].get(key.text())?;
            Some(Requirement { key: shared(key), operator, values: vec![shared(value)] })
        }));
    }
    Some(selector)
}

/// Of a preferred term.
pub(super) fn weight(term: &Value) -> i64 {
    term["weight"].as_int().unwrap_or(0).clamp(0, 100)
}
