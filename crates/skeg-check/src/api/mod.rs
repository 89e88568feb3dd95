//! What the API server would refuse.

mod unknown_kind;
mod wording;

use rustc_hash::FxHashMap;
use skeg_diagnostic::{Finding, Severity};
use skeg_model::admit::{Admission, Cause, CustomKind, Violation, admit};
use skeg_model::schema::Resource;
use skeg_model::{Manifest, Object, Str};
use skeg_source::Bundle;

/// How many of one object are reported.
const MOST_VIOLATIONS: usize = 100;

/// The kinds that objects are checked against, besides the built-in ones.
pub(crate) struct Schemas {
    custom: FxHashMap<GroupKind, CustomKind>,
    /// The first object of each kind that is not built in, which stands for all of them if the kind has no schema.
    first_of_kind: FxHashMap<GroupKind, usize>,
}

type GroupKind = (Str, Str);

impl Schemas {
    /// Of two CRDs for one kind, the bundle's counts, since it is the one that will be applied.
    pub(crate) fn new(bundle: &Bundle, extra_crds: &[Object]) -> Self {
        let keyed = |kind: CustomKind| ((kind.group.clone(), kind.kind.clone()), kind);
        let mut custom: FxHashMap<_, _> = extra_crds.iter().filter_map(CustomKind::new).map(keyed).collect();
        let mut first_of_kind = FxHashMap::default();
        for (index, Manifest { object, .. }) in bundle.manifests.iter().enumerate() {
            custom.extend(CustomKind::new(object).filter(|_| !bundle.unknowns.is_unsettled(index)).map(keyed));
            if Resource::of(object).is_none() {
                first_of_kind.entry(group_kind(object)).or_insert(index);
            }
        }
        Self { custom, first_of_kind }
    }

    /// `None` if there is no schema for this version of this kind.
    fn admit(&self, object: &Object) -> Option<Admission> {
        match Resource::of(object) {
            Some(resource) => Some(admit(object, resource)),
            None => self.custom.get(&group_kind(object))?.admit(object),
        }
    }
}

pub(crate) fn findings(schemas: &Schemas, bundle: &Bundle, index: usize) -> Vec<Finding> {
    let Some(mut admission) = schemas.admit(&bundle.manifests[index].object) else {
        return unknown_kind::finding(schemas, bundle, index).into_iter().collect();
    };
    admission.violations.retain(|violation| crate::unknown::stands(violation, &bundle.unknowns, index));
    // A rule on the items of a list is mentioned once.
    admission.unchecked.sort_by(|a, b| a.message.cmp(&b.message));
    admission.unchecked.dedup_by(|a, b| a.message == b.message);
    let unchecked = admission
        .unchecked
        .into_iter()
        .map(|rule| bundle.attach(Finding::new(Severity::Note, "unchecked/rule", rule.message), index, &rule.field));
    admission.violations.truncate(MOST_VIOLATIONS);
    admission.violations.into_iter().map(|violation| finding(violation, bundle, index)).chain(unchecked).collect()
}

fn group_kind(object: &Object) -> GroupKind {
    (object.group().into(), object.kind().into())
}

pub(crate) fn finding(mut violation: Violation, bundle: &Bundle, index: usize) -> Finding {
    let rule = match violation.cause {
        Cause::UnknownField => "api/unknown-field",
        Cause::WrongType | Cause::WrongShape => "api/wrong-type",
        Cause::Required => "api/required",
        _ => "api/invalid",
    };
    let label = wording::fit_to_source(&mut violation, bundle, index);
    let mut finding = bundle.attach(Finding::error(rule, violation.message), index, &violation.field);
    finding.help = violation.help;
    finding.label = label;
    if violation.in_key {
        finding.span = bundle.locate(index, &violation.field).key.or(finding.span);
    }
    match violation.related {
        Some((field, label)) => finding.related(bundle.locate(index, &field).span(), label),
        None => finding,
    }
}
