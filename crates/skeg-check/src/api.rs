//! What the API server would refuse.

use skeg_diagnostic::Finding;
use skeg_model::Object;
use skeg_model::admit::{Cause, Violation, admit};
use skeg_model::schema::Resource;
use skeg_source::Bundle;

/// The kinds that objects are checked against.
pub(crate) struct Schemas;

impl Schemas {
    pub(crate) fn new(_bundle: &Bundle, _extra_crds: &[Object]) -> Self {
        Self
    }
}

pub(crate) fn findings(_schemas: &Schemas, bundle: &Bundle, index: usize) -> Vec<Finding> {
    let object = &bundle.manifests[index].object;
    let violations = Resource::of(object).map(|resource| admit(object, resource).violations).unwrap_or_default();
    violations.into_iter().map(|violation| finding(violation, bundle, index)).collect()
}

pub(crate) fn finding(violation: Violation, bundle: &Bundle, index: usize) -> Finding {
    let rule = match violation.cause {
        Cause::UnknownField => "api/unknown-field",
        Cause::WrongType | Cause::WrongShape => "api/wrong-type",
        Cause::Required => "api/required",
        _ => "api/invalid",
    };
    let mut finding = bundle.attach(Finding::error(rule, violation.message), index, &violation.field);
    finding.help = violation.help;
    if violation.in_key {
        finding.span = bundle.locate(index, &violation.field).key.or(finding.span);
    }
    match violation.related {
        Some((field, label)) => finding.related(bundle.locate(index, &field).span(), label),
        None => finding,
    }
}
