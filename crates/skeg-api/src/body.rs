//! Reads the body of a request, in whichever encoding it has.

use std::error::Error;

use bytes::Bytes;
use http::StatusCode;
use http::header::CONTENT_TYPE;
use http_body_util::{BodyExt, LengthLimitError, Limited};
use skeg_model::Value;

use crate::call::{Address, Call};
use crate::protobuf;
use crate::reply::{Failure, JSON};

/// Kubernetes' own limit.
const MAX_BODY_BYTES: usize = 3 << 20;
pub(crate) const APPLY_PATCH: &str = "application/apply-patch+yaml";
pub(crate) const JSON_PATCH: &str = "application/json-patch+json";
const MERGE_PATCH: &str = "application/merge-patch+json";
pub(crate) const STRATEGIC_PATCH: &str = "application/strategic-merge-patch+json";
const PROTOBUF: &str = "application/vnd.kubernetes.protobuf";

pub(crate) async fn read<B>(body: B) -> Result<Bytes, Failure>
where
    B: http_body::Body<Error: Into<Box<dyn Error + Send + Sync>>>,
{
    match Limited::new(body, MAX_BODY_BYTES).collect().await {
        Ok(collected) => Ok(collected.to_bytes()),
        Err(error) if error.is::<LengthLimitError>() => Err(Failure::new(
            StatusCode::PAYLOAD_TOO_LARGE,
            format!("Request entity too large: limit is {MAX_BODY_BYTES}"),
        )),
        Err(error) => Err(Failure::bad_request(error)),
    }
}

/// Null if there is no body.
pub(crate) fn decode(call: &Call, bytes: &[u8]) -> Result<Value, Failure> {
    if bytes.is_empty() && call.verb != "patch" {
        return Ok(Value::Null);
    }
    let is_built_in = call.resource.as_ref().and_then(Address::built_in).is_some();
    let (media_type, accepted) = (media_type(call), accepted(call.verb == "patch", is_built_in));
    if !accepted.contains(&media_type) {
        let message = format!(
            "the body of the request was in an unknown format - accepted media types include: {}",
            accepted.join(", ")
        );
        return Err(Failure::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, message));
    }
    if media_type == PROTOBUF {
        return protobuf::decode(bytes)
            .map_err(|cause| Failure::bad_request(format!("error decoding protobuf: {cause}")));
    }
    match serde_json::from_slice(bytes) {
        Ok(value) => Ok(value),
        // Most that is sent as YAML is JSON, which is quicker to read.
        Err(_) if media_type.ends_with("yaml") => yaml(bytes),
        Err(error) => Err(Failure::bad_request(format!("the body is not JSON: {error}"))),
    }
}

/// A custom kind has no field numbers, and no strategies for merging.
pub(crate) fn accepted(is_patch: bool, is_built_in: bool) -> &'static [&'static str] {
    match (is_patch, is_built_in) {
        (true, true) => &[JSON_PATCH, MERGE_PATCH, APPLY_PATCH, STRATEGIC_PATCH],
        (true, false) => &[JSON_PATCH, MERGE_PATCH, APPLY_PATCH],
        (false, true) => &[JSON, "application/yaml", PROTOBUF],
        (false, false) => &[JSON, "application/yaml"],
    }
}

pub(crate) fn media_type(call: &Call) -> &str {
    call.header(CONTENT_TYPE).split(';').next().map(str::trim).filter(|it| !it.is_empty()).unwrap_or(JSON)
}

fn yaml(bytes: &[u8]) -> Result<Value, Failure> {
    let text = str::from_utf8(bytes).map_err(Failure::bad_request)?;
    let documents = skeg_yaml::split(text).into_iter().flat_map(|part| skeg_yaml::read(text, part));
    let first = documents.map(|document| document.value).find(|value| !value.as_ref().is_ok_and(Value::is_null));
    first.unwrap_or(Ok(Value::Null)).map_err(|errors| {
        let causes: Vec<_> = errors.iter().map(|error| error.message.as_str()).collect();
        Failure::bad_request(format!("error decoding YAML: {}", causes.join("; ")))
    })
}
