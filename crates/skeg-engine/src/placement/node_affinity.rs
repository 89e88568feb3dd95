use std::collections::BTreeSet;

use skeg_model::{Operator, Requirement, Selector, Str, Value};

/// Whether a node meets a pod's node selector and its required node affinity.
pub fn matches_node(pod_spec: &Value, node: &Value) -> bool {
    NodeAffinity::of_pod(pod_spec).matches(node)
}

/// What a pod or a volume requires of a node's labels and name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct NodeAffinity {
    selector: Selector,
    /// Any one is enough. `None` asks for nothing, whereas no term at all cannot be met.
    terms: Option<Vec<NodeTerm>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct NodeTerm {
    labels: Selector,
    name: Vec<Requirement>,
}

impl NodeAffinity {
    pub(crate) fn of_pod(pod_spec: &Value) -> Self {
        let required = &pod_spec["affinity"]["nodeAffinity"]["requiredDuringSchedulingIgnoredDuringExecution"];
        Self { selector: Selector::from_labels(&pod_spec["nodeSelector"]), ..Self::parse(required) }
    }

    /// From a map with `nodeSelectorTerms`.
    pub(crate) fn parse(required: &Value) -> Self {
        let terms = required["nodeSelectorTerms"].items().iter().filter_map(NodeTerm::parse);
        Self { selector: Selector::default(), terms: (!required.is_null()).then(|| terms.collect()) }
    }

    pub(crate) fn matches(&self, node: &Value) -> bool {
        self.selector.matches(&node["metadata"]["labels"])
            && self.terms.as_ref().is_none_or(|terms| terms.iter().any(|term| term.matches(node)))
    }

    /// The only nodes that can match, if every term names some, as that of a DaemonSet's pod does.
    pub(crate) fn named_nodes(&self) -> Option<BTreeSet<&Str>> {
        let mut names = BTreeSet::new();
        for term in self.terms.as_ref().filter(|terms| !terms.is_empty())? {
            let listing = || term.name.iter().filter(|requirement| requirement.operator == Operator::In);
            names.extend(listing().next()?.values.iter().filter(|name| listing().all(|it| it.allows(Some(name)))));
        }
        Some(names)
    }
}

impl NodeTerm {
    /// `None` for a term that is empty or malformed, and so matches no node.
    pub(crate) fn parse(term: &Value) -> Option<Self> {
        let list = |key: &str| term[key].items().iter().map(Requirement::parse).collect::<Option<Vec<_>>>();
        let (labels, name) = (list("matchExpressions")?, list("matchFields")?);
        (!labels.is_empty() || !name.is_empty()).then_some(Self { labels: Selector(labels), name })
    }

    pub(crate) fn matches(&self, node: &Value) -> bool {
        let metadata = &node["metadata"];
        self.labels.matches(&metadata["labels"]) && self.name.iter().all(|it| it.allows(metadata["name"].as_str()))
    }
}
