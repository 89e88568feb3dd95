//! `pods/proxy` and `services/proxy`, for plain HTTP.

use std::error::Error;
use std::net::SocketAddr;

use futures::StreamExt;
use futures::future::ready;
use http::header::{AUTHORIZATION, CONNECTION, HOST, LOCATION, UPGRADE};
use http::{HeaderMap, HeaderValue, Request, Response, StatusCode};
use http_body_util::{BodyExt, BodyStream, StreamBody};
use skeg_engine::{Cluster, Kind, Stored};

use crate::call::Call;
use crate::machine::Machine;
use crate::outbound;
use crate::reply::{Body, Failure};

/// They are about one connection, and not about the message.
const HOP_HEADERS: [&str; 8] = [
    "connection",
    "keep-alive",
    "proxy-authenticate",
    "proxy-authorization",
    "te",
    "trailer",
    "transfer-encoding",
    "upgrade",
];
/// Those of `api/v1/namespaces/NAMESPACE/pods/NAME/proxy`.
const PREFIX_SEGMENTS: usize = 7;

/// `NAME`, `NAME:PORT` or `SCHEME:NAME:PORT`.
pub(super) struct Name<'a> {
    pub object: &'a str,
    /// A number, the name of a Service's port, or nothing.
    port: &'a str,
}

impl<'a> Name<'a> {
    pub(super) fn parse(text: &'a str) -> Result<Self, Failure> {
        match text.split(':').collect::<Vec<_>>()[..] {
            [object] => Ok(Self { object, port: "" }),
            [object, port] | ["" | "http", object, port] => Ok(Self { object, port }),
            ["https", _, _] => Err(Failure::not_served("`proxy` to HTTPS")),
            _ => Err(Failure::bad_request(format!("invalid proxy request {text:?}"))),
        }
    }
}

pub(super) fn locate(cluster: &Cluster, target: &Stored, name: &Name) -> Result<SocketAddr, Failure> {
    if target.key.kind == Kind::SERVICE {
        let found = outbound::endpoint(cluster, target, name.port);
        return found.map_err(|why| Failure::new(StatusCode::SERVICE_UNAVAILABLE, why));
    }
    let declared = target["spec"]["containers"].items().iter().find_map(|it| it["ports"][0]["containerPort"].as_int());
    let port = if name.port.is_empty() { u16::try_from(declared.unwrap_or(80)).ok() } else { name.port.parse().ok() };
    let port = port.ok_or_else(|| Failure::bad_request(format!("the port {:?} is not a number", name.port)))?;
    let address = target["status"]["podIP"].text().parse().map_err(|_| Failure::bad_request("address not allowed"))?;
    Ok(SocketAddr::new(address, port))
}

pub(super) async fn pass<B>(
    machine: &dyn Machine,
    address: SocketAddr,
    call: &Call,
    body: B,
) -> Result<Response<Body>, Failure>
where
    B: http_body::Body<Data: Send, Error: Into<Box<dyn Error + Send + Sync>>> + Send + 'static,
{
    if call.headers.contains_key(UPGRADE) {
        return Err(Failure::not_served("upgrades through `proxy`"));
    }
    let rest = own_path(call);
    let query = if call.query.raw.is_empty() { String::new() } else { format!("?{}", call.query.raw) };
    let request = Request::builder().method(&call.method).uri(format!("/{rest}{query}"));
    let mut request = request.header(HOST, address.to_string()).body(body).map_err(Failure::bad_request)?;
    for (name, value) in &end_to_end(call.headers.clone()) {
        let is_credential = name == AUTHORIZATION || name.as_str().starts_with("impersonate-");
        if !is_credential && name != HOST {
            request.headers_mut().append(name, value.clone());
        }
    }
    let sent = async { outbound::send(machine.dial(address).await?, request).await };
    let unreachable =
        |error| Failure::new(StatusCode::SERVICE_UNAVAILABLE, format!("error trying to reach service: {error}"));
    let (mut head, body) = sent.await.map_err(unreachable)?.into_parts();
    head.headers = end_to_end(head.headers);
    let prefix = call.path[..call.path.len() - rest.len()].trim_end_matches('/');
    let moved = head.headers.get(LOCATION).and_then(|location| location.to_str().ok());
    if let Some(path) = moved.filter(|it| it.starts_with('/') && !it.starts_with("//") && !it.starts_with(prefix)) {
        let inside = HeaderValue::try_from(format!("{prefix}{path}")).map_err(Failure::internal)?;
        head.headers.insert(LOCATION, inside);
    }
    let frames = BodyStream::new(body).scan((), |(), frame| ready(frame.ok().map(Ok)));
    let mut response = Response::new(StreamBody::new(frames).boxed_unsync());
    (*response.status_mut(), *response.headers_mut()) = (head.status, head.headers);
    Ok(response)
}

/// What is asked of the pod, without the first slash.
pub(super) fn own_path(call: &Call) -> &str {
    call.path.trim_start_matches('/').splitn(PREFIX_SEGMENTS + 1, '/').nth(PREFIX_SEGMENTS).unwrap_or_default()
}

fn end_to_end(mut headers: HeaderMap) -> HeaderMap {
    let named = headers.get(CONNECTION).and_then(|it| it.to_str().ok()).unwrap_or_default().to_owned();
    for name in named.split(',').map(str::trim).chain(HOP_HEADERS) {
        headers.remove(name);
    }
    headers
}
