//! What the sources leave open until Terraform has applied: fields of objects, and whole objects.

use std::collections::{BTreeMap, BTreeSet};

use skeg_diagnostic::{Finding, Severity};
use skeg_model::schema::Resource;
use skeg_model::{FieldPath, Object, ObjectId, Step, Str, Value};
pub use skeg_terraform::STAND_IN;

/// A pod's fate can hang on these, though it does not name them.
const AMBIENT_KINDS: [&str; 2] = ["LimitRange", "ResourceQuota"];

/// What loading does about a value that only Terraform knows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OnUnknown {
    /// It is an error, so that nothing is deployed or pruned on a guess.
    #[default]
    Refuse,
    /// Objects have [`STAND_IN`] in its place.
    StandIn,
    /// The same, but an object that a cluster may treat differently for it is kept out of the manifests.
    Withhold,
}

impl OnUnknown {
    pub(crate) fn grade(self, mut finding: Finding) -> Finding {
        if self == Self::Refuse {
            return finding;
        }
        finding.severity = Severity::Warning;
        finding.note("what depends on this was not judged")
    }
}

/// Objects that the bundle may lack.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Gap {
    Any,
    Kind(Str),
}

#[derive(Debug, Default)]
pub struct Unknowns {
    /// By the position of the object.
    fields: BTreeMap<usize, Vec<FieldPath>>,
    gaps: BTreeSet<Gap>,
    /// The kinds and names of objects that are withheld, or whose namespace is unknown.
    unplaced: BTreeSet<(Str, Str)>,
    /// The kinds of the objects of which more is unknown than some text.
    unsettled: BTreeSet<Str>,
}

impl Unknowns {
    /// The objects from `first_withheld` on are not among the manifests.
    pub(crate) fn new<'a>(
        objects: impl Iterator<Item = &'a Object>,
        first_withheld: usize,
        gaps: BTreeSet<Gap>,
    ) -> Self {
        let mut unknowns = Self { gaps, ..Self::default() };
        for (position, object) in objects.enumerate() {
            let fields = fields_of(object);
            if object.name().contains(STAND_IN) {
                unknowns.gaps.insert(Gap::Kind(object.kind().into()));
            } else if position >= first_withheld || object.namespace().contains(STAND_IN) {
                unknowns.unplaced.insert((object.kind().into(), object.name().into()));
            }
            if !fields.iter().all(is_opaque) {
                unknowns.unsettled.insert(object.kind().into());
            }
            // These name the Secrets and ConfigMaps that they make.
            if !fields.is_empty() && (object.kind() == "Job" || Resource::of(object).is_none()) {
                unknowns.gaps.extend(["ConfigMap", "Secret"].map(|kind| Gap::Kind(kind.into())));
            }
            unknowns.fields.extend((!fields.is_empty()).then_some((position, fields)));
        }
        unknowns
    }

    /// The unknown fields of an object. A map with an unknown key is one.
    pub fn fields(&self, position: usize) -> &[FieldPath] {
        self.fields.get(&position).map_or(&[], Vec::as_slice)
    }

    /// Whether more of an object is unknown than text that Kubernetes only passes on.
    pub fn is_unsettled(&self, position: usize) -> bool {
        !self.fields(position).iter().all(is_opaque)
    }

    /// Whether the object may be in the sources, though it cannot be found there.
    pub fn may_include(&self, id: &ObjectId) -> bool {
        self.may_lack(&id.kind) || self.unplaced.contains(&(id.kind.clone(), id.name.clone()))
    }

    /// Whether there may be pods that the bundle does not show, or not in the number that it shows.
    pub fn may_hide_pods(&self) -> bool {
        let kinds = self.gaps.iter().map(|gap| if let Gap::Kind(kind) = gap { kind.as_str() } else { "Pod" });
        let makers = ["Pod", "Job", "Set", "Deployment", "Controller", "Autoscaler"];
        let is_custom = |kind: &str| skeg_model::schema::RESOURCES.iter().all(|it| it.kind != kind);
        kinds
            .chain(self.unsettled.iter().map(Str::as_str))
            .any(|kind| is_custom(kind) || makers.iter().any(|it| kind.ends_with(it)))
    }

    pub fn may_define_kinds(&self) -> bool {
        self.may_lack("CustomResourceDefinition") || self.unsettled.contains("CustomResourceDefinition")
    }

    /// The kind of an object that is not known, and that could decide the fate of any pod.
    pub fn ambient_kind(&self) -> Option<&'static str> {
        AMBIENT_KINDS
            .into_iter()
            .find(|kind| self.unsettled.contains(*kind) || self.gaps.contains(&Gap::Kind((*kind).into())))
    }

    fn may_lack(&self, kind: &str) -> bool {
        !self.gaps.is_empty() && (self.gaps.contains(&Gap::Any) || self.gaps.contains(&Gap::Kind(kind.into())))
    }
}

pub(crate) fn fields_of(object: &Value) -> Vec<FieldPath> {
    fn collect(value: &Value, path: &mut FieldPath, found: &mut Vec<FieldPath>) {
        if value.text().contains(STAND_IN) || value.entries().iter().any(|(key, _)| key.contains(STAND_IN)) {
            return found.push(path.clone());
        }
        let items = value.items().iter().enumerate().map(|(index, item)| (Step::Index(index), item));
        for (step, child) in items.chain(value.entries().iter().map(|(key, it)| (Step::Key(key.clone()), it))) {
            path.push(step);
            collect(child, path, found);
            path.pop();
        }
    }
    let mut found = Vec::new();
    collect(object, &mut FieldPath::default(), &mut found);
    found
}

/// Whether the field is text that no other field has to agree with, and that neither scheduling nor a rollout reads.
pub(crate) fn is_opaque(field: &FieldPath) -> bool {
    let names: Vec<_> =
        field.steps().iter().map(|step| if let Step::Key(key) = step { key.as_str() } else { "*" }).collect();
    match names[..] {
        [.., "metadata", "annotations", key] => !key.starts_with("skeg.dev/"),
        ["data" | "stringData" | "binaryData", _]
        | [.., "env", "*", "value"]
        | [.., "containers" | "initContainers", "*", "image"] => true,
        _ => false,
    }
}
