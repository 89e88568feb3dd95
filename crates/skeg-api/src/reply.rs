//! Answers, and failures as a `Status`.

use std::convert::Infallible;
use std::fmt::Display;

use bytes::Bytes;
use http::header::CONTENT_TYPE;
use http::{HeaderValue, Response, StatusCode};
use http_body_util::combinators::UnsyncBoxBody;
use http_body_util::{BodyExt, Full};
use skeg_engine::Refusal;
use skeg_model::admit::{Cause, Violation};
use skeg_model::apply::Conflict;
use skeg_model::{Map, Value, map};

pub type Body = UnsyncBoxBody<Bytes, Infallible>;

pub(crate) const JSON: &str = "application/json";

pub(crate) struct Failure {
    code: StatusCode,
    reason: String,
    message: String,
    causes: Vec<Map>,
}

pub(crate) fn json(code: StatusCode, value: &Value) -> Response<Body> {
    response(code, JSON, whole(value))
}

pub(crate) fn whole(value: &Value) -> Body {
    let mut bytes = Vec::new();
    write_line(&mut bytes, value);
    Full::from(bytes).boxed_unsync()
}

pub(crate) fn write_line(bytes: &mut Vec<u8>, value: &Value) {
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
            _ => code.canonical_reason().unwrap_or_default().replace(' ', ""),
        };
        Self { code, reason, message: message.to_string(), causes: Vec::new() }
    }

    pub(crate) fn bad_request(message: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, message)
    }

    pub(crate) fn into_status(self) -> Value {
        let mut status = status("Failure");
        status["code"] = self.code.as_u16().into();
        status["reason"] = self.reason.into();
        status["message"] = self.message.into();
        if !self.causes.is_empty() {
            status["details"]["causes"] = self.causes.into_iter().collect();
        }
        status
    }

    pub(crate) fn into_response(self) -> Response<Body> {
        json(self.code, &self.into_status())
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        let violation = |it: &Violation| {
            map! { "reason" => cause_type(it.cause), "message" => it.message.as_str(), "field" => it.field.to_string() }
        };
        let conflict = |Conflict { manager, field }: &Conflict| {
            let message = format!("conflict with {manager}");
            map! { "reason" => "FieldManagerConflict", "message" => message, "field" => field.as_str() }
        };
        Self {
            code: StatusCode::from_u16(refusal.reason.code()).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR),
            reason: format!("{:?}", refusal.reason),
            causes: refusal.violations.iter().map(violation).chain(refusal.conflicts.iter().map(conflict)).collect(),
            message: refusal.message,
        }
    }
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
