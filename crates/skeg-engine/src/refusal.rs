use std::fmt::Display;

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
}

impl Refusal {
    pub fn new(reason: Reason, message: impl Into<String>) -> Self {
        Self { reason, message: message.into(), violations: Vec::new(), conflicts: Vec::new() }
    }

    /// There is no such kind, version or subresource.
    pub fn unserved() -> Self {
        Self::new(Reason::NotFound, "the server could not find the requested resource")
    }

    pub fn not_found(kind: &KindInfo, name: &str) -> Self {
        Self::new(Reason::NotFound, format!("{} \"{name}\" not found", kind.resource()))
    }

    pub(crate) fn forbidden(kind: &KindInfo, name: &str, why: impl Display) -> Self {
        Self::new(Reason::Forbidden, format!("{} \"{name}\" is forbidden: {why}", kind.resource()))
    }

    pub(crate) fn conflict(kind: &KindInfo, name: &str, why: impl Display) -> Self {
        Self::new(Reason::Conflict, format!("Operation cannot be fulfilled on {} \"{name}\": {why}", kind.resource()))
    }

    pub(crate) fn invalid(kind: &KindInfo, name: &str, violations: Vec<Violation>) -> Self {
        let is_undecodable = violations.iter().any(|violation| violation.cause.is_structural());
        let list: Vec<_> = violations.iter().map(|it| format!("{}: {}", it.field, it.message)).collect();
        Self {
            reason: if is_undecodable { Reason::BadRequest } else { Reason::Invalid },
            message: format!("{} \"{name}\" is invalid: {}", kind.kind, list.join(", ")),
            violations,
            conflicts: Vec::new(),
        }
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
            Self::InternalError => 500,
        }
    }
}
