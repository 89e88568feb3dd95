//! From a request to the code that answers it.

use std::convert::Infallible;
use std::error::Error;
use std::task::{Context, Poll};

use futures::future::BoxFuture;
use http::header::{ACCEPT, CONTENT_TYPE};
use http::request::Parts;
use http::{HeaderName, Method, Request, Response, StatusCode};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use skeg_engine::Cluster;
use skeg_model::Value;

use crate::reply::{self, Body, Failure};
use crate::route::{Query, Route};
use crate::watch::Watch;
use crate::{Server, Witness, discovery, list, verbs};

/// Kubernetes' own limit.
const MAX_BODY_BYTES: usize = 3 << 20;

impl<W: Witness, B> tower::Service<Request<B>> for Server<W>
where
    B: http_body::Body<Data: Send, Error: Into<Box<dyn Error + Send + Sync>>> + Send + 'static,
{
    type Response = Response<Body>;
    type Error = Infallible;
    type Future = BoxFuture<'static, Result<Self::Response, Infallible>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, request: Request<B>) -> Self::Future {
        let server = self.clone();
        Box::pin(async move {
            let (head, body) = request.into_parts();
            let answer = read(body).await.and_then(|body| {
                let answer = server.with(|it| answer(&server, &mut it.engine.cluster, &head, body));
                answer.unwrap_or_else(|| Err(Failure::new(StatusCode::SERVICE_UNAVAILABLE, "the server has stopped")))
            });
            Ok(answer.unwrap_or_else(Failure::into_response))
        })
    }
}

async fn read<B: http_body::Body<Error: Into<Box<dyn Error + Send + Sync>>>>(body: B) -> Result<Value, Failure> {
    let bytes = match Limited::new(body, MAX_BODY_BYTES).collect().await {
        Ok(collected) => collected.to_bytes(),
        Err(error) if error.is::<LengthLimitError>() => {
            let message = format!("Request entity too large: limit is {MAX_BODY_BYTES}");
            return Err(Failure::new(StatusCode::PAYLOAD_TOO_LARGE, message));
        }
        Err(error) => return Err(Failure::bad_request(error)),
    };
    if bytes.is_empty() {
        return Ok(Value::Null);
    }
    serde_json::from_slice(&bytes).map_err(|error| Failure::bad_request(format!("the body is not JSON: {error}")))
}

fn answer<W: Witness>(
    server: &Server<W>,
    cluster: &mut Cluster,
    head: &Parts,
    body: Value,
) -> Result<Response<Body>, Failure> {
    let header = |name: HeaderName| head.headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default();
    if let (&Method::GET, root @ ("/api" | "/apis")) = (&head.method, head.uri.path()) {
        return discovery::groups(cluster.kinds(), root == "/api", header(ACCEPT));
    }
    let route = Route::parse(head.uri.path(), cluster.kinds())?;
    let query = Query::parse(head.uri.query().unwrap_or_default());
    match (&head.method, route.key.name.is_empty()) {
        (&Method::GET, true) if query.flag("watch") => {
            Ok(Watch::start(server.clone(), cluster, route, &query)?.reply())
        }
        (&Method::GET, true) => Ok(reply::json(StatusCode::OK, &list::page(cluster, &route, &query)?)),
        (&Method::GET, false) => verbs::get(cluster, &route),
        (&Method::POST, true) => verbs::create(cluster, &route, &query, body),
        (&Method::PUT, false) => verbs::update(cluster, &route, &query, body),
        (&Method::PATCH, false) => verbs::patch(cluster, &route, &query, header(CONTENT_TYPE), body),
        (&Method::DELETE, false) if route.subresource.is_empty() => verbs::delete(cluster, &route, &query, &body),
        _ => Err(Failure::new(
            StatusCode::METHOD_NOT_ALLOWED,
            "the server does not allow this method on the requested resource",
        )),
    }
}
