//! The bundle's objects by name and by label, built once.
//!
//! An object that names no namespace goes to the target's. Where that is not known it may be any, so such an object
//! is taken to be beside whichever object looks for it.

use rustc_hash::{FxHashMap, FxHashSet};
use skeg_diagnostic::Finding;
use skeg_model::references::RBAC_GROUP;
use skeg_model::schema::Resource;
use skeg_model::{EMPTY, Located, Object, ObjectId, Selector, Value};
use skeg_source::{Bundle, Loaded};

use crate::rules::grants;

/// Every entry is also filed under this, which no namespace is called.
const ANY_NAMESPACE: &str = "*";
/// Where custom resources commonly keep the labels of the pods that their operator makes.
const CUSTOM_POD_LABELS: [&str; 3] = ["metadata.labels", "spec.template.metadata.labels", "spec.podMetadata.labels"];
/// Controllers put these on pods.
const RUN_TIME_LABELS: [&str; 7] = [
    "apps.kubernetes.io/pod-index",
    "batch.kubernetes.io/job-completion-index",
    "batch.kubernetes.io/job-name",
    "controller-revision-hash",
    "job-name",
    "pod-template-hash",
    "statefulset.kubernetes.io/pod-name",
];

/// A namespace, a group, a kind and a name.
type Key<'a> = [&'a str; 4];

pub(crate) struct Index<'a> {
    pub bundle: &'a Bundle,
    /// Every source was read, so what the bundle lacks is really lacking.
    pub is_complete: bool,
    /// The same, and the labels of all pods can be trusted.
    pub knows_all_pods: bool,
    namespace: &'a str,
    refused: FxHashSet<usize>,
    /// The first object with each identity.
    by_name: FxHashMap<Key<'a>, usize>,
    /// Objects that make pods, by namespace, label and value. All are under the empty label.
    by_label: FxHashMap<[&'a str; 3], Vec<(usize, &'a Value)>>,
    /// The autoscaler of each workload that has one.
    autoscalers: FxHashMap<Key<'a>, usize>,
    /// The names of custom resources.
    custom_names: FxHashSet<&'a str>,
    /// The keys of all pods' labels.
    label_keys: FxHashSet<&'a str>,
    /// Some role allows changing pods, as programs need that label their own leader.
    may_relabel_pods: bool,
    /// Names that a Job or a custom resource may give to a Secret or a ConfigMap that it makes.
    promised_names: FxHashSet<&'a str>,
}

impl<'a> Index<'a> {
    pub(crate) fn new(loaded: &'a Loaded, namespace: Option<&'a str>) -> Self {
        let bundle = &loaded.bundle;
        let is_complete = !loaded.findings.iter().any(Finding::is_error);
        let mut index = Self {
            bundle,
            is_complete,
            knows_all_pods: is_complete && !bundle.unknowns.may_hide_pods(),
            namespace: namespace.unwrap_or(EMPTY),
            refused: FxHashSet::default(),
            by_name: FxHashMap::with_capacity_and_hasher(2 * bundle.manifests.len(), rustc_hash::FxBuildHasher),
            by_label: FxHashMap::default(),
            autoscalers: FxHashMap::default(),
            custom_names: FxHashSet::default(),
            label_keys: FxHashSet::default(),
            may_relabel_pods: false,
            promised_names: FxHashSet::default(),
        };
        (0..bundle.manifests.len()).for_each(|at| index.add(at));
        index
    }

    pub(crate) fn mark_refused(&mut self, at: usize) {
        self.knows_all_pods &= self.object(at).pod_template_path().is_none();
        self.refused.insert(at);
    }

    pub(crate) fn object(&self, at: usize) -> &'a Object {
        &self.bundle.manifests[at].object
    }

    /// Whether the API server would refuse it or parts are unknown, so that its fields may not mean what they seem to.
    pub(crate) fn is_refused(&self, at: usize) -> bool {
        self.refused.contains(&at)
    }

    /// Empty if it is in none, or in one that is not known.
    pub(crate) fn namespace_of(&self, object: &'a Object) -> &'a str {
        self.resolve(object.group(), object.kind(), object.namespace())
    }

    /// The first object that is certainly the same one as this.
    pub(crate) fn first_like(&self, object: &'a Object) -> Option<usize> {
        self.by_name.get(&self.key(object)).copied()
    }

    pub(crate) fn find(&self, id: &ObjectId) -> Option<usize> {
        let mut places = places(self.resolve(&id.group, &id.kind, &id.namespace));
        places.find_map(|namespace| self.by_name.get(&[namespace, &id.group, &id.kind, &id.name]).copied())
    }

    /// The objects beside `object` whose pods `selector` may match.
    pub(crate) fn selected(&self, object: &'a Object, selector: &'a Selector) -> impl Iterator<Item = usize> {
        let home = self.namespace_of(object);
        // From an unknown namespace, the second place holds all of the first.
        places(home).skip(usize::from(home.is_empty())).flat_map(move |namespace| {
            let labels = selector.required_labels().map(|(key, value)| [namespace, key, value]);
            let lists = labels
                .chain([[namespace, EMPTY, EMPTY]])
                .map(|key| self.by_label.get(&key).map_or(&[][..], Vec::as_slice));
            let fewest = lists.min_by_key(|list| list.len()).unwrap_or_default();
            fewest.iter().filter(|(_, labels)| selector.matches(labels)).map(|&(at, _)| at)
        })
    }

    /// Whether pods that the bundle does not spell out may match: Kubernetes' own, an operator's, or relabelled ones.
    pub(crate) fn may_select_others(&self, object: &'a Object, selector: &Selector) -> bool {
        !self.knows_all_pods
            || self.namespace_of(object) == "kube-system"
            || selector.required_labels().any(|(_, value)| self.custom_names.contains(value.as_str()))
            || (self.may_relabel_pods && selector.0.iter().any(|it| !self.label_keys.contains(it.key.as_str())))
    }

    /// The most pods that a workload runs at a time, outside a rollout, and the object and field that say so.
    pub(crate) fn replicas(&self, at: usize) -> Option<(i64, usize, &'static str)> {
        let object = self.object(at);
        if object.group() != "apps" || !matches!(object.kind(), "Deployment" | "StatefulSet" | "ReplicaSet") {
            return None;
        }
        let (at, key) = self.autoscalers.get(&self.key(object)).map_or((at, "replicas"), |&it| (it, "maxReplicas"));
        Some((self.object(at)["spec"][key].as_int().unwrap_or(1), at, key))
    }

    pub(crate) fn is_promised(&self, name: &str) -> bool {
        self.promised_names.contains(name)
    }

    fn resolve<'n>(&self, group: &str, kind: &str, namespace: &'n str) -> &'n str
    where
        'a: 'n,
    {
        match Resource::versions(group, kind).first() {
            Some(resource) if !resource.namespaced => EMPTY,
            _ if namespace.is_empty() => self.namespace,
            _ => namespace,
        }
    }

    fn key(&self, object: &'a Object) -> Key<'a> {
        [self.namespace_of(object), object.group(), object.kind(), object.name()]
    }

    fn add(&mut self, at: usize) {
        let object = self.object(at);
        let [namespace, group, kind, name] = self.key(object);
        for namespace in [namespace, ANY_NAMESPACE] {
            self.by_name.entry([namespace, group, kind, name]).or_insert(at);
        }
        if let Some(pod) = Located::pod(object).filter(|_| kind != "PodTemplate") {
            self.add_pod(at, namespace, &pod.value["metadata"]["labels"]);
            if kind == "Job" {
                let arguments = pod.containers().into_iter().flat_map(|it| [it.all("command.*"), it.all("args.*")]);
                let words = arguments.flatten().flat_map(|argument| argument.value.text().split([' ', '=', '\n']));
                self.promised_names.extend(words);
            }
        } else if object.is("autoscaling", "HorizontalPodAutoscaler") {
            let target = &object["spec"]["scaleTargetRef"];
            self.autoscalers.insert([namespace, "apps", target["kind"].text(), target["name"].text()], at);
        } else if group == RBAC_GROUP {
            let allows = |verb| object["rules"].items().iter().any(|rule| grants(rule, "", "pods", verb));
            self.may_relabel_pods |= allows("patch") || allows("update");
        } else if Resource::versions(group, kind).is_empty() {
            self.custom_names.insert(name);
            for labels in CUSTOM_POD_LABELS.iter().flat_map(|way| Located::root(object).all(way)) {
                self.add_pod(at, namespace, labels.value);
            }
            let spec = &object["spec"];
            self.promised_names.extend([spec["secretName"].text(), spec["target"]["name"].text()]);
            self.promised_names.extend(kind.contains("Secret").then_some(name));
        }
    }

    fn add_pod(&mut self, at: usize, namespace: &'a str, labels: &'a Value) {
        for (key, value) in labels.entries().iter().map(|(key, it)| (key.as_str(), it.text())).chain([(EMPTY, EMPTY)]) {
            self.label_keys.insert(key);
            for namespace in [namespace, ANY_NAMESPACE] {
                self.by_label.entry([namespace, key, value]).or_default().push((at, labels));
            }
        }
    }
}

/// The part of a selector that a pod's template decides.
pub(crate) fn written_part(mut selector: Selector) -> Selector {
    selector.0.retain(|requirement| !RUN_TIME_LABELS.contains(&requirement.key.as_str()));
    selector
}

/// Where to look from `namespace`, the likeliest first.
fn places(namespace: &str) -> impl Iterator<Item = &str> {
    if namespace.is_empty() { [EMPTY, ANY_NAMESPACE] } else { [namespace, EMPTY] }.into_iter()
}
