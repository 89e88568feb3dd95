use std::fmt::Display;

use skeg_model::Str;
use skeg_model::admit::Violation;
use skeg_model::apply::Conflict;

use crate::KindInfo;

/// Why a request failed. Clients branch on the reason, and people search for the message, so both are Kubernetes'.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    pub reason: Reason,
    pub message: String,
    pub violations: Vec<Violation>,
    pub conflicts: Vec<Conflict>,
    pub subject: Option<Box<Subject>>,
}

/// The object that a refusal is about, which need not be the one that was asked for: its namespace, say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Subject {
    pub group: Str,
    /// The kind of an invalid object, and the plural of any other, as Kubernetes has it.
    pub kind: Str,
    pub name: Str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    BadRequest,
    Forbidden,
    NotFound,
    AlreadyExists,
    Conflict,
    Invalid,
    TooManyRequests,
    InternalError,
    /// No refusal yet: the write is made again once a webhook has answered.
    Undecided,
}

impl Refusal {
    pub fn new(reason: Reason, message: impl Into<String>) -> Self {
        Self { reason, message: message.into(), violations: Vec::new(), conflicts: Vec::new(), subject: None }
    }

    pub(crate) fn is_final(&self) -> bool {
        self.reason != Reason::Undecided
    }

    /// There is no such kind, version or subresource.
    pub fn unserved() -> Self {
        Self::new(Reason::NotFound, "the server could not find the requested resource")
    }

    pub(crate) fn not_found(kind: &KindInfo, name: &str) -> Self {
        Self::new(Reason::NotFound, format!("{} \"{name}\" not found", kind.resource())).about(kind, name)
    }

    pub fn forbidden(kind: &KindInfo, name: &str, why: impl Display) -> Self {
        Self::new(Reason::Forbidden, format!("{} \"{name}\" is forbidden: {why}", kind.resource())).about(kind, name)
    }

    pub(crate) fn conflict(kind: &KindInfo, name: &str, why: impl Display) -> Self {
        Self::new(Reason::Conflict, format!("Operation cannot be fulfilled on {} \"{name}\": {why}", kind.resource()))
            .about(kind, name)
    }

    pub fn invalid(kind: &KindInfo, name: &str, violations: Vec<Violation>) -> Self {
        let is_undecodable = violations.iter().any(|violation| violation.cause.is_structural());
        let list: Vec<_> = violations.iter().map(|it| format!("{}: {}", it.field, it.message)).collect();
        let reason = if is_undecodable { Reason::BadRequest } else { Reason::Invalid };
        let group = if kind.group.is_empty() { String::new() } else { format!(".{}", kind.group) };
        let message = format!("{}{group} \"{name}\" is invalid: {}", kind.kind, list.join(", "));
        Self { violations, ..Self::new(reason, message).about(kind, name) }
    }

    pub(crate) fn about(self, kind: &KindInfo, name: &str) -> Self {
        let shown = if self.reason == Reason::Invalid { &kind.kind } else { &kind.plural };
        let subject = Subject { group: kind.group.clone(), kind: shown.clone(), name: name.into() };
        Self { subject: Some(subject.into()), ..self }
    }
}

impl Reason {
    pub fn code(self) -> u16 {
        match self {
            Self::BadRequest => 400,
            Self::Forbidden => 403,
            Self::NotFound => 404,
            Self::AlreadyExists | Self::Conflict => 409,
            Self::Invalid => 422,
            Self::TooManyRequests => 429,
            Self::InternalError | Self::Undecided => 500,
        }
    }
}
