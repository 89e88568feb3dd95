//! Every request goes through here: this is where they are limited in number, timed out and retried.

mod error;
mod listing;
mod resource;
mod review;
mod secrets;
mod stream;
mod verbs;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use bytes::Bytes;
use http::header::{ACCEPT, CONTENT_TYPE, RETRY_AFTER, USER_AGENT, WARNING};
use http::{HeaderMap, Method, Request, Response};
use kube::client::Body;
use skeg_model::{Str, Value};
use tokio::sync::Semaphore;
use tokio::time::{Instant, sleep, timeout};

pub use error::{ApiError, Cause, Refusal};
pub use listing::{Selection, ServedKind};
use resource::escape;
pub(crate) use resource::{Filter, Resource, Scope};
pub use secrets::Secrets;
pub use stream::{Update, Updates};
pub(crate) use verbs::{Cascade, Write};

/// Requests under way at once, not counting open watches and logs.
const CONCURRENCY: usize = 32;
/// A little over the API server's own limit, so that its explanation comes first.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(70);
/// How long a transient fault is retried: enough for an API server to restart.
const PATIENCE: Duration = Duration::from_mins(1);
/// The same for an address that has never answered, and is more likely wrong than busy.
const FIRST_PATIENCE: Duration = Duration::from_millis(500);
/// The same while the server asks for requests to slow down.
const THROTTLED_PATIENCE: Duration = Duration::from_mins(10);
const JSON: &str = "application/json";

/// A connection to a Kubernetes API. Clones share one limit on concurrency.
#[derive(Clone)]
pub struct Api(Arc<Shared>);

struct Shared {
    client: kube::Client,
    slots: Semaphore,
    has_answered: AtomicBool,
}

pub(crate) struct Reply {
    pub value: Value,
    pub warnings: Vec<String>,
}

/// Which part of a container's log to read.
#[derive(Clone, Debug)]
pub(crate) struct LogRequest {
    pub namespace: Str,
    pub pod: Str,
    pub container: Str,
    pub previous: bool,
    pub follow: bool,
    /// Each line starts with its time, from which to resume.
    pub is_stamped: bool,
    pub tail: Option<u32>,
    pub since: Option<Str>,
}

struct Call {
    method: Method,
    url: String,
    accept: &'static str,
    body: Option<(&'static str, Bytes)>,
}

/// A failed attempt, with the pause that the server asked for.
type Setback = (ApiError, Option<Duration>);

impl Api {
    pub fn new(client: kube::Client) -> Self {
        Self(Arc::new(Shared { client, slots: Semaphore::new(CONCURRENCY), has_answered: AtomicBool::new(false) }))
    }

    /// The same connection with a limit of its own, for requests that must not queue behind the others.
    pub fn apart(&self) -> Self {
        let api = Self::new(self.0.client.clone());
        api.0.has_answered.store(self.0.has_answered.load(Ordering::Relaxed), Ordering::Relaxed);
        api
    }

    async fn request(&self, call: Call) -> Result<Reply, ApiError> {
        let (headers, body) = self
            .retry(|| async {
                let (head, body) = self.send(&call).await?.into_parts();
                Ok((head.headers, collect(body).await?))
            })
            .await?;
        Ok(Reply { value: parse(&body)?, warnings: warnings(&headers) })
    }

    async fn open(&self, call: Call) -> Result<Body, ApiError> {
        Ok(self.retry(|| self.send(&call)).await?.into_body())
    }

    async fn retry<T, F: Future<Output = Result<T, Setback>>>(&self, attempt: impl Fn() -> F) -> Result<T, ApiError> {
        // The slot is kept through the pauses, so that a server in trouble gets fewer requests, not different ones.
        let _slot = self.0.slots.acquire().await;
        let started = Instant::now();
        let mut failures = 0;
        loop {
            let (error, asked) = match timeout(REQUEST_TIMEOUT, attempt()).await {
                Ok(Ok(value)) => return Ok(value),
                Ok(Err(setback)) => setback,
                Err(_) => (ApiError::Unreachable(format!("no answer in {} s", REQUEST_TIMEOUT.as_secs())), None),
            };
            let patience = match error.code() {
                Some(429) => THROTTLED_PATIENCE,
                _ if self.0.has_answered.load(Ordering::Relaxed) => PATIENCE,
                _ => FIRST_PATIENCE,
            };
            let pause = asked.unwrap_or_default().max(backoff(failures));
            if !error.is_transient() || started.elapsed().saturating_add(pause) > patience {
                return Err(error);
            }
            sleep(pause).await;
            failures += 1;
        }
    }

    async fn send(&self, call: &Call) -> Result<Response<Body>, Setback> {
        let request = Request::builder().method(&call.method).uri(&call.url).header(ACCEPT, call.accept);
        let request = request.header(USER_AGENT, concat!("skeg/", env!("CARGO_PKG_VERSION")));
        let request = match &call.body {
            Some((content_type, body)) => request.header(CONTENT_TYPE, *content_type).body(body.clone().into()),
            None => request.body(Body::empty()),
        };
        let request = request.map_err(|error| (ApiError::Malformed(error.to_string()), None))?;
        let response = self.0.client.send(request).await.map_err(|error| (error.into(), None))?;
        self.0.has_answered.store(true, Ordering::Relaxed);
        if response.status().is_success() {
            return Ok(response);
        }
        let (head, body) = response.into_parts();
        let asked = head.headers.get(RETRY_AFTER).and_then(|seconds| seconds.to_str().ok()?.parse().ok());
        let refusal = Refusal::parse(head.status.as_u16(), &collect(body).await?);
        Err((ApiError::Refused(refusal), asked.map(Duration::from_secs)))
    }
}

impl Call {
    fn get(url: String) -> Self {
        Self { method: Method::GET, url, accept: JSON, body: None }
    }

    fn send(method: Method, url: String, content_type: &'static str, body: &Value) -> Self {
        Self { method, url, accept: JSON, body: Some((content_type, body.to_string().into())) }
    }
}

/// The pause after an attempt that follows `failures` others.
pub(crate) fn backoff(failures: u32) -> Duration {
    Duration::from_millis(100 << failures.min(5))
}

pub(crate) fn name(object: &Value) -> &str {
    object["metadata"]["name"].text()
}

pub(crate) fn uid(object: &Value) -> &str {
    object["metadata"]["uid"].text()
}

pub(crate) fn version(object: &Value) -> &Value {
    &object["metadata"]["resourceVersion"]
}

pub(crate) fn is_terminating(object: &Value) -> bool {
    !object["metadata"]["deletionTimestamp"].is_null()
}

/// Whether one resource version is known to come before another of the same resource.
pub(crate) fn is_older(version: &Value, other: &Value) -> bool {
    matches!((version.text().parse::<u128>(), other.text().parse::<u128>()), (Ok(one), Ok(two)) if one < two)
}

pub(crate) fn unless_absent<T>(result: Result<T, ApiError>) -> Result<Option<T>, ApiError> {
    match result {
        Err(error) if error.code() == Some(404) => Ok(None),
        other => other.map(Some),
    }
}

async fn collect(body: Body) -> Result<Bytes, Setback> {
    body.collect_bytes().await.map_err(|error| (error.into(), None))
}

fn parse(json: &[u8]) -> Result<Value, ApiError> {
    serde_json::from_slice(json).map_err(|error| ApiError::Malformed(format!("the answer is not JSON: {error}")))
}

/// Each header reads `299 - "text"`.
fn warnings(headers: &HeaderMap) -> Vec<String> {
    let text = |header: &http::HeaderValue| {
        let header = String::from_utf8_lossy(header.as_bytes());
        let quoted = header.strip_prefix("299 - ").unwrap_or(&header);
        serde_json::from_str(quoted).unwrap_or_else(|_| quoted.to_owned())
    };
    headers.get_all(WARNING).iter().map(text).collect()
}
