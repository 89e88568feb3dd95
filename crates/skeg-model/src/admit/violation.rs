use crate::{FieldPath, Object, Value};

/// One reason for which the server refuses an object.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    pub field: FieldPath,
    pub cause: Cause,
    /// A whole statement, which makes sense without the field's path.
    pub message: String,
    pub help: Option<String>,
    /// Another field that takes part, and a few words on it.
    pub related: Option<(FieldPath, &'static str)>,
    /// The fault is in the field's key, not its value.
    pub in_key: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    UnknownField,
    /// A scalar of another type, or one that does not parse.
    WrongType,
    /// A list, a map or a scalar in place of one of the others.
    WrongShape,
    Required,
    Invalid,
    /// Not one of a fixed set of values.
    NotSupported,
    Duplicate,
    Forbidden,
    /// Names something that the object lacks.
    NotFound,
    TooLong,
}

impl Violation {
    pub fn new(field: FieldPath, cause: Cause, message: impl Into<String>) -> Self {
        Self { field, cause, message: message.into(), help: None, related: None, in_key: false }
    }

    /// The words with which Kubernetes starts such a cause, and which clients look for.
    pub fn heading(&self, object: &Object) -> String {
        let words = match self.cause {
            Cause::Required => return "Required value".into(),
            Cause::Forbidden => return "Forbidden".into(),
            Cause::TooLong => return "Too long".into(),
            Cause::NotSupported => "Unsupported value",
            Cause::Duplicate => "Duplicate value",
            Cause::NotFound => "Not found",
            Cause::Invalid | Cause::UnknownField | Cause::WrongType | Cause::WrongShape => "Invalid value",
        };
        let is_secret = object.is("", "Secret") && !self.field.to_string().starts_with("metadata");
        match object.at(&self.field) {
            Value::Null | Value::List(_) | Value::Map(_) => words.into(),
            _ if self.in_key || is_secret => words.into(),
            scalar => format!("{words}: {scalar}"),
        }
    }
}

impl Cause {
    /// The server refuses the request before it looks at what the object means.
    pub fn is_structural(self) -> bool {
        matches!(self, Self::UnknownField | Self::WrongType | Self::WrongShape)
    }
}

/// Adds the rules' violations to those of decoding, without the ones that may only follow from those.
pub(super) fn add_independent(structural: &mut Vec<Violation>, mut broken: Vec<Violation>) {
    let has = |cause| structural.iter().any(|violation| violation.cause == cause);
    if has(Cause::WrongShape) {
        return;
    }
    if !structural.is_empty() {
        let faulty: rustc_hash::FxHashSet<_> = structural.iter().map(|violation| &violation.field).collect();
        let lost_a_field = has(Cause::UnknownField);
        broken.retain(|violation| {
            let lacks_something = matches!(violation.cause, Cause::Required | Cause::NotFound);
            !(faulty.contains(&violation.field) || (lost_a_field && lacks_something))
        });
    }
    structural.extend(broken);
}
