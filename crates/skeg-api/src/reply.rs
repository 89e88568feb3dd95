//! Answers, and failures as a `Status`.

use std::convert::Infallible;
use std::fmt::Display;

use bytes::Bytes;
use http::header::{CONTENT_TYPE, RETRY_AFTER};
use http::{HeaderValue, Response, StatusCode};
use http_body_util::combinators::UnsyncBoxBody;
use http_body_util::{BodyExt, Full};
use serde::Serialize;
use skeg_engine::{Refusal, Subject};
use skeg_model::admit::{Cause, Violation};
use skeg_model::apply::Conflict;
use skeg_model::patch::BadPatch;
use skeg_model::{Value, map};

pub type Body = UnsyncBoxBody<Bytes, Infallible>;

pub(crate) const JSON: &str = "application/json";

pub(crate) struct Failure {
    code: StatusCode,
    reason: String,
    message: String,
    /// Null if there are none.
    details: Value,
}

pub(crate) fn json(code: StatusCode, value: &impl Serialize) -> Response<Body> {
    response(code, JSON, whole(value))
}

pub(crate) fn whole(value: &impl Serialize) -> Body {
    let mut line = Vec::with_capacity(1024);
    write_line(&mut line, value);
    bytes(line)
}

pub(crate) fn bytes(bytes: Vec<u8>) -> Body {
    Full::from(bytes).boxed_unsync()
}

pub(crate) fn write_line(bytes: &mut Vec<u8>, value: &impl Serialize) {
    // Any value is JSON, and a vector takes any bytes.
    _ = serde_json::to_writer(&mut *bytes, value);
    bytes.push(b'\n');
}

pub(crate) fn response(code: StatusCode, media_type: &'static str, body: Body) -> Response<Body> {
    let mut response = Response::new(body);
    *response.status_mut() = code;
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(media_type));
    response
}

pub(crate) fn status(outcome: &str) -> Value {
    map! { "apiVersion" => "v1", "kind" => "Status", "metadata" => map! {}, "status" => outcome }.into()
}

impl Failure {
    pub(crate) fn new(code: StatusCode, message: impl Display) -> Self {
        let reason = match code {
            StatusCode::GONE => "Expired".to_owned(),
            StatusCode::PAYLOAD_TOO_LARGE => "RequestEntityTooLarge".to_owned(),
            StatusCode::UNPROCESSABLE_ENTITY => "Invalid".to_owned(),
            StatusCode::INTERNAL_SERVER_ERROR => "InternalError".to_owned(),
            StatusCode::GATEWAY_TIMEOUT => "Timeout".to_owned(),
            _ => code.canonical_reason().unwrap_or_default().replace(' ', ""),
        };
        Self { code, reason, message: message.to_string(), details: Value::Null }
    }

    pub(crate) fn bad_request(message: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, message)
    }

    pub(crate) fn internal(cause: impl Display) -> Self {
        let failure = Self::new(StatusCode::INTERNAL_SERVER_ERROR, format!("Internal error occurred: {cause}"));
        failure.cause("", &cause.to_string(), "")
    }

    /// `kind` is such as `ListOptions`.
    pub(crate) fn invalid_option(kind: &str, name: &str, message: &str) -> Self {
        Self::invalid_value("meta.k8s.io", kind, "", name, message)
    }

    /// `message` starts as Kubernetes' causes do.
    pub(crate) fn invalid_value(group: &str, kind: &str, name: &str, field: &str, message: &str) -> Self {
        let cause = match message.split(':').next() {
            Some("Required value") => Cause::Required,
            Some("Unsupported value") => Cause::NotSupported,
            Some("Forbidden") => Cause::Forbidden,
            _ => Cause::Invalid,
        };
        let dot = if group.is_empty() { "" } else { "." };
        let whole = format!("{kind}{dot}{group} {name:?} is invalid: {field}: {message}");
        let details = details(&Subject { group: group.into(), kind: kind.into(), name: name.into() });
        Self { details, ..Self::new(StatusCode::UNPROCESSABLE_ENTITY, whole) }.cause(cause_type(cause), message, field)
    }

    /// With the reason and the details of another server's `Status`, either of which it may lack.
    pub(crate) fn in_words_of(self, status: &Value) -> Self {
        let details = status["details"].as_map().cloned().into();
        Self { reason: status["reason"].text().to_owned(), details, ..self }
    }

    pub(crate) fn message(self) -> String {
        self.message
    }

    pub(crate) fn retry_after(mut self, seconds: i64) -> Self {
        self.details["retryAfterSeconds"] = seconds.into();
        self
    }

    /// What cannot be decoded is a bad request, unless a patch has made it so.
    pub(crate) fn blame_patch(self) -> Self {
        if self.code != StatusCode::BAD_REQUEST {
            return self;
        }
        let message = format!("Invalid value: {}", self.message);
        let failure = Self::new(StatusCode::UNPROCESSABLE_ENTITY, format!("the patch is invalid: {}", self.message));
        failure.cause(cause_type(Cause::Invalid), &message, "patch")
    }

    /// For a part of Kubernetes that skeg leaves out.
    pub(crate) fn not_served(what: impl Display) -> Self {
        Self::new(StatusCode::NOT_IMPLEMENTED, format!("skeg's local cluster does not serve {what}"))
    }

    pub(crate) fn not_allowed() -> Self {
        Self::new(StatusCode::METHOD_NOT_ALLOWED, "the server does not allow this method on the requested resource")
    }

    pub(crate) fn cause(mut self, reason: &str, message: &str, field: &str) -> Self {
        let mut cause = map! { "reason" => reason, "message" => message, "field" => field };
        cause.retain(|_, value| *value != "");
        self.details.push_item("causes", cause);
        self
    }

    pub(crate) fn into_status(self) -> Value {
        let mut status = status("Failure");
        status["code"] = self.code.as_u16().into();
        if !self.reason.is_empty() {
            status["reason"] = self.reason.into();
        }
        status["message"] = self.message.into();
        if !self.details.is_null() {
            status["details"] = self.details;
        }
        status
    }

    pub(crate) fn into_response(self) -> Response<Body> {
        // Clients go by the header, not by the details.
        let pause = self.details["retryAfterSeconds"].as_int().filter(|&seconds| seconds > 0);
        let mut response = json(self.code, &self.into_status());
        response.headers_mut().extend(pause.map(|seconds| (RETRY_AFTER, HeaderValue::from(seconds))));
        response
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        let code = StatusCode::from_u16(refusal.reason.code()).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        let details = refusal.subject.as_deref().map(details).into();
        let mut failure = Self { code, reason: format!("{:?}", refusal.reason), message: refusal.message, details };
        for Violation { cause, message, field, .. } in &refusal.violations {
            failure = failure.cause(cause_type(*cause), message, &field.to_string());
        }
        for Conflict { manager, field } in &refusal.conflicts {
            failure = failure.cause("FieldManagerConflict", &format!("conflict with {manager}"), field);
        }
        failure
    }
}

impl From<BadPatch> for Failure {
    fn from(fault: BadPatch) -> Self {
        let code = match fault {
            BadPatch::Malformed(_) => StatusCode::BAD_REQUEST,
            BadPatch::TooLarge(_) => StatusCode::PAYLOAD_TOO_LARGE,
            BadPatch::Inapplicable(_) => StatusCode::UNPROCESSABLE_ENTITY,
            BadPatch::Unmergeable(_) => StatusCode::INTERNAL_SERVER_ERROR,
        };
        Self::new(code, fault)
    }
}

pub(crate) fn details(Subject { group, kind, name }: &Subject) -> Value {
    let mut details = map! { "group" => group, "kind" => kind, "name" => name };
    details.retain(|_, value| *value != "");
    details.into()
}

fn cause_type(cause: Cause) -> &'static str {
    match cause {
        Cause::Required => "FieldValueRequired",
        Cause::NotSupported => "FieldValueNotSupported",
        Cause::Duplicate => "FieldValueDuplicate",
        Cause::Forbidden => "FieldValueForbidden",
        Cause::NotFound => "FieldValueNotFound",
        Cause::TooLong => "FieldValueTooLong",
        Cause::WrongType | Cause::WrongShape => "FieldValueTypeInvalid",
        Cause::Invalid | Cause::UnknownField => "FieldValueInvalid",
    }
}
