//! The connection between a client and the server.

use std::io;
use std::time::Duration;

use bytes::Bytes;
use futures::{StreamExt, TryStreamExt, stream};
use http::{Method, Request, Response};
use http_body::Frame;
use http_body_util::combinators::UnsyncBoxBody;
use http_body_util::{BodyExt, Full, StreamBody};
use serde_json::json;
use tokio::time::{Instant, sleep};
use tower::Service;

use super::lab::Lab;

pub(crate) type Body = UnsyncBoxBody<Bytes, io::Error>;

const LATENCY: Duration = Duration::from_millis(10);

#[derive(Clone, Debug)]
pub(crate) struct Call {
    pub at: Instant,
    pub method: Method,
    pub url: String,
    is_dry: bool,
}

/// What becomes of one request.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Fate {
    Served,
    Late(Duration),
    Refused(u16),
    /// It takes effect, and is answered with 500.
    Disowned,
    Lost,
    ReplyLost,
    /// A watch that says, as its first event, that its version has expired.
    Expired,
    /// A watch that breaks after this many pieces.
    Broken(usize),
}

impl Call {
    pub(crate) fn new(request: &Request<Bytes>) -> Self {
        let (method, url) = (request.method().clone(), request.uri().to_string());
        let is_dry = url.contains("dryRun") || request.body().starts_with(br#"{"dryRun""#);
        Self { at: Instant::now(), method, url, is_dry }
    }

    pub(crate) fn writes(&self) -> bool {
        self.method != Method::GET && !self.is_dry && !self.url.contains("/selfsubject")
    }

    pub(crate) fn is_for_lock(&self) -> bool {
        self.url.contains("/leases")
    }
}

impl Fate {
    /// One request in six meets with trouble, and every other watch.
    pub(crate) fn draw(call: &Call, rng: &mut fastrand::Rng) -> Self {
        match (call.url.contains("watch=true"), rng.u8(..30)) {
            (_, 0) => Self::Refused(429),
            (_, 1) => Self::Refused(500),
            (_, 2) => Self::Disowned,
            (_, 3) => Self::Lost,
            (_, 4) => Self::ReplyLost,
            (true, 5..8) => Self::Refused(410),
            (true, 8..11) => Self::Expired,
            (true, 11..15) => Self::Broken(rng.usize(..3)),
            _ => Self::Late(Duration::from_millis(rng.u64(..30))),
        }
    }

    /// `landing` is called just before the server sees the request, and just after.
    pub(crate) async fn befall(
        self,
        lab: &Lab,
        request: Request<Bytes>,
        landing: impl Fn(),
    ) -> io::Result<Response<Body>> {
        sleep(if let Self::Late(delay) = self { LATENCY + delay } else { LATENCY }).await;
        match self {
            Self::Refused(code) => return Ok(whole(code, &status(code))),
            Self::Expired => return Ok(whole(200, &json!({"type": "ERROR", "object": status(410)}))),
            Self::Lost => return Err(reset()),
            _ => {}
        }
        landing();
        let Ok(response) = lab.server.clone().call(request.map(Full::new)).await;
        landing();
        let response = response.map(|body| body.map_err(io::Error::other).boxed_unsync());
        match self {
            Self::Disowned => Ok(whole(500, &status(500))),
            Self::ReplyLost => Err(reset()),
            Self::Broken(pieces) => Ok(response.map(|body| {
                let data = body.into_data_stream().take(pieces).chain(stream::iter([Err(reset())]));
                StreamBody::new(data.map_ok(Frame::data)).boxed_unsync()
            })),
            _ => Ok(response),
        }
    }
}

fn reset() -> io::Error {
    io::ErrorKind::ConnectionReset.into()
}

fn status(code: u16) -> serde_json::Value {
    json!({"kind": "Status", "code": code, "message": "injected"})
}

fn whole(code: u16, body: &serde_json::Value) -> Response<Body> {
    let body = Full::from(format!("{body}\n")).map_err(io::Error::other).boxed_unsync();
    Response::builder().status(code).header("retry-after", "1").body(body).unwrap()
}
