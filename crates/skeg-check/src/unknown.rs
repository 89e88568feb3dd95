//! What can still be said about an object with fields that only Terraform knows.

use skeg_model::FieldPath;
use skeg_model::admit::{Cause, Violation};
use skeg_source::Unknowns;

/// Whether the violation stands whatever the unknown values turn out to be. Validation compares fields with each
/// other, so of an unsettled object only the structure is judged.
pub(crate) fn stands(violation: &Violation, unknowns: &Unknowns, position: usize) -> bool {
    let is_around = || unknowns.fields(position).iter().any(|unknown| unknown.starts_with(&violation.field));
    let is_structural = matches!(violation.cause, Cause::UnknownField | Cause::WrongType | Cause::WrongShape);
    !is_within(&violation.field, unknowns, position)
        && (is_structural || !(unknowns.is_unsettled(position) || is_around()))
}

pub(crate) fn is_within(field: &FieldPath, unknowns: &Unknowns, position: usize) -> bool {
    unknowns.fields(position).iter().any(|unknown| field.starts_with(unknown))
}
