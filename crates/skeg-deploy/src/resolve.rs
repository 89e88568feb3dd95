//! Gives each manifest its identity and its place in the cluster's API.

use std::ops::{Deref, DerefMut};

use rustc_hash::FxHashMap;
use skeg_model::admit::fold_string_data;
use skeg_model::{Directives, Manifest, Object, ObjectId, Str, Wait, WaitFor, path};

use crate::api::{Api, ApiError, Filter, Scope};
use crate::discovery::{Discovery, Served};
use crate::{Action, Fault, Problem, Release};

/// Up to this many objects of one kind and namespace are read by name. More are read in one list, with their
/// neighbours.
pub(crate) const FEW: usize = 4;

/// A manifest as it will be sent.
#[derive(Clone, Debug)]
pub struct Target {
    /// Its position among the manifests that were given.
    pub manifest: usize,
    pub id: ObjectId,
    pub object: Object,
    pub directives: Directives,
    pub(crate) scope: Scope,
    /// Whether a CRD in the same run defines its kind.
    pub(crate) is_defined_here: bool,
    /// Until a plan has decided, it is applied whatever is there.
    pub action: Action,
    /// This run takes it over from another tool.
    pub(crate) is_adopted: bool,
}

/// The manifests that could be resolved. It dereferences to their targets.
#[derive(Debug, Default)]
pub struct Resolved {
    targets: Vec<Target>,
    positions: FxHashMap<ObjectId, usize>,
}

/// Resolves every manifest that can be, and says what is wrong with the others. Those that name no namespace and need
/// one get `namespace`.
pub async fn resolve(api: &Api, manifests: &[Manifest], namespace: &str) -> Result<(Resolved, Vec<Problem>), ApiError> {
    Ok(Resolved::new(Discovery::fetch(api).await?, manifests, namespace))
}

impl Resolved {
    /// For objects that were deployed earlier, and are only to be read or deleted: any served version will do.
    pub(crate) fn stored(discovery: &Discovery, manifests: &[Manifest]) -> Self {
        let mut resolved = Self::default();
        for (index, manifest) in manifests.iter().enumerate() {
            if let Some(served) = discovery.versions(manifest.object.group(), manifest.object.kind()).first() {
                resolved.add(Target::new(index, manifest, served, ""));
            }
        }
        resolved.relate();
        resolved
    }

    pub(crate) fn new(mut discovery: Discovery, manifests: &[Manifest], namespace: &str) -> (Self, Vec<Problem>) {
        let definitions = manifests.iter().map(|manifest| &manifest.object).filter(|object| is_definition(object));
        definitions.for_each(|definition| discovery.define(definition));

        let (mut resolved, mut problems) = (Self::default(), Vec::new());
        for (index, manifest) in manifests.iter().enumerate() {
            problems.extend(bad_patterns(index, &manifest.directives));
            match (locate(&discovery, index, &manifest.object), bad_name(index, &manifest.object)) {
                (Ok(served), None) => problems.extend(resolved.add(Target::new(index, manifest, served, namespace))),
                (located, bad_name) => problems.extend(located.err().into_iter().chain(bad_name)),
            }
        }
        resolved.relate();
        (resolved, problems)
    }

    pub(crate) fn position(&self, id: &ObjectId) -> Option<usize> {
        self.positions.get(id).copied()
    }

    /// The position of the target that `name` is, in a list or watch of the same kind and namespace as `sibling`.
    pub(crate) fn position_beside(&self, sibling: usize, name: &str) -> Option<usize> {
        self.position_like(sibling, self[sibling].id.namespace.clone(), name)
    }

    /// The target of the same kind and version as `sibling`. A list also has those that are written in other versions.
    pub(crate) fn position_like(&self, sibling: usize, namespace: Str, name: &str) -> Option<usize> {
        let position = self.position(&ObjectId { namespace, name: name.into(), ..self[sibling].id.clone() });
        position.filter(|&position| self[position].scope.resource == self[sibling].scope.resource)
    }

    /// The positions of the targets in each scope, in the order of the first of each.
    pub(crate) fn by_scope(&self) -> Vec<Vec<usize>> {
        let mut groups: FxHashMap<&Scope, Vec<usize>> = FxHashMap::default();
        for (position, target) in self.iter().enumerate() {
            groups.entry(&target.scope).or_default().push(position);
        }
        let mut groups: Vec<_> = groups.into_values().collect();
        groups.sort_unstable();
        groups
    }

    /// Where few of a scope's targets may have to be watched, each is watched by name.
    pub(crate) fn narrow(&mut self, is_awaited: impl Fn(&Target) -> bool) {
        for mut group in self.by_scope() {
            group.retain(|&position| is_awaited(&self[position]));
            for &position in group.iter().filter(|_| group.len() <= FEW) {
                let target = &mut self.targets[position];
                target.scope.filter = Filter::Name(target.id.name.clone());
            }
        }
    }

    fn add(&mut self, target: Target) -> Option<Problem> {
        if let Some(first) = self.position(&target.id) {
            let problem = Problem::new(target.manifest, path!["metadata", "name"], Fault::Duplicate, "defined twice");
            return Some(Problem { related: vec![self[first].manifest], ..problem });
        }
        self.positions.insert(target.id.clone(), self.targets.len());
        self.targets.push(target);
        None
    }

    /// Fills in what depends on the other targets.
    fn relate(&mut self) {
        self.narrow(|_| true);
        for target in &mut self.targets {
            target.is_defined_here = self.positions.contains_key(&target.definition());
        }
    }
}

impl Deref for Resolved {
    type Target = [Target];

    fn deref(&self) -> &[Target] {
        &self.targets
    }
}

impl DerefMut for Resolved {
    fn deref_mut(&mut self) -> &mut [Target] {
        &mut self.targets
    }
}

impl Target {
    fn new(index: usize, manifest: &Manifest, served: &Served, default_namespace: &str) -> Self {
        let mut object = manifest.object.clone();
        // What a dump of a live object carries, and an apply refuses or takes as a precondition.
        for key in ["managedFields", "resourceVersion", "uid"] {
            object["metadata"].remove(key);
        }
        if !served.namespaced {
            object["metadata"].remove("namespace");
        } else if matches!(&object["metadata"]["namespace"], named if named.is_null() || *named == "") {
            object["metadata"]["namespace"] = default_namespace.into();
        }
        // An apply owns `stringData` and not the `data` made from it, so a key that left the file would stay.
        if object.is("", "Secret") && object["stringData"].as_map().is_some() && is_textual(&object) {
            fold_string_data(&mut object);
        }
        // The server fills these in, and would be told again and again to empty them.
        if !object["aggregationRule"].is_null() && object["rules"].items().is_empty() {
            object.remove("rules");
        }
        let scope = Scope::all(served.resource.clone(), object.namespace());
        let directives = manifest.directives.clone();
        let (id, action) = (object.id(), Action::Update);
        Self { manifest: index, id, object, directives, scope, is_defined_here: false, action, is_adopted: false }
    }

    /// The CRD that would define its kind.
    pub(crate) fn definition(&self) -> ObjectId {
        let name = format!("{}.{}", self.scope.resource.plural, self.id.group);
        ObjectId::new("apiextensions.k8s.io", "CustomResourceDefinition", "", &name)
    }

    pub(crate) fn namespace(&self) -> ObjectId {
        ObjectId::new("", "Namespace", "", &self.id.namespace)
    }

    pub fn makes_pods(&self) -> bool {
        self.object.pod_template_path().is_some() && self.id.kind != "PodTemplate"
    }

    pub fn to_manifest(&self) -> Manifest {
        Manifest { object: self.object.clone(), directives: self.directives.clone() }
    }

    /// Whether it is the namespace that holds the history and the lock of `release`.
    pub(crate) fn is_home_of(&self, release: &Release) -> bool {
        self.object.is("", "Namespace") && self.id.name == release.namespace
    }

    /// A Job that the cluster deletes some time after it has finished.
    pub fn expires(&self) -> bool {
        self.is_job() && !self.object["spec"]["ttlSecondsAfterFinished"].is_null()
    }

    pub(crate) fn is_job(&self) -> bool {
        self.object.is("batch", "Job")
    }

    pub(crate) fn problem(&self, fault: Fault, message: impl Into<String>) -> Problem {
        Problem::new(self.manifest, path![], fault, message)
    }
}

pub(crate) fn is_definition(object: &Object) -> bool {
    object.is("apiextensions.k8s.io", "CustomResourceDefinition")
}

fn is_textual(secret: &Object) -> bool {
    secret["stringData"].entries().iter().all(|(_, value)| value.as_str().is_some() || value.is_null())
}

fn locate<'a>(discovery: &'a Discovery, index: usize, object: &Object) -> Result<&'a Served, Problem> {
    let (group, kind, api_version) = (object.group(), object.kind(), object.api_version());
    let versions = discovery.versions(group, kind);
    if let Some(served) = versions.iter().find(|served| served.resource.version == object.version()) {
        return Ok(served);
    }
    let homes = discovery.homes(kind).join(", ");
    let (field, fault, message) = if discovery.is_unavailable(group) {
        ("apiVersion", Fault::GroupUnavailable, format!("the cluster's server for `{group}` does not answer"))
    } else if homes.is_empty() {
        ("kind", Fault::UnknownKind, format!("the cluster has no kind `{kind}` in `{api_version}`"))
    } else {
        ("apiVersion", Fault::UnknownVersion, format!("`{kind}` is not served as `{api_version}`, but as {homes}"))
    };
    Err(Problem::new(index, path![field], fault, message))
}

/// Only what would send a request to the wrong address. The server judges the rest.
fn bad_name(index: usize, object: &Object) -> Option<Problem> {
    let is_bad = |name: &str| matches!(name, "." | "..") || name.contains(['/', '%']);
    let metadata = &object["metadata"];
    let (key, message) = match ["name", "namespace"].map(|key| &metadata[key]) {
        [name, _] if name.is_null() || *name == "" => ("name", "`metadata.name` is missing".to_owned()),
        [name, _] if name.as_str().is_none_or(is_bad) => ("name", format!("{name} cannot be a name")),
        [_, namespace] if !namespace.is_null() && namespace.as_str().is_none_or(is_bad) => {
            ("namespace", format!("{namespace} cannot be the name of a namespace"))
        }
        _ => return None,
    };
    Some(Problem::new(index, path!["metadata", key], Fault::BadName, message))
}

fn bad_patterns(index: usize, directives: &Directives) -> impl Iterator<Item = Problem> {
    let wanted = if let Wait::For(wanted) = &directives.wait { wanted.as_slice() } else { &[] };
    wanted.iter().filter_map(move |wanted| {
        let WaitFor::Matches { pattern, .. } = wanted else { return None };
        let error = regex::Regex::new(pattern).err()?;
        Some(Problem::new(index, path![], Fault::BadPattern, format!("cannot wait for `{pattern}`: {error}")))
    })
}
