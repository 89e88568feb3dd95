//! The API. Only health, metrics and the page's own files are open: every other route is behind one gate.

mod events;
mod listener;
mod reading;
mod rejection;
mod sessions;
mod tls;
mod writing;

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::BodyDataStream;
use axum::extract::{Request, State};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use futures::TryStreamExt;
use http::header::{AUTHORIZATION, CACHE_CONTROL, CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS};
use http::{HeaderMap, HeaderValue, StatusCode};

pub(crate) use self::listener::Listener;
use self::rejection::Rejection;
pub(crate) use self::tls::Certificate;
use crate::server::Shared;

const DESCRIPTION: &str = include_str!("openapi.yaml");
const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
/// Until the answer begins, the time to send the body included.
const LONGEST_REQUEST: Duration = Duration::from_mins(5);
const LONGEST_DISCARDING: Duration = Duration::from_secs(10);

type App = State<Arc<Shared>>;

pub(crate) fn routes(shared: &Arc<Shared>) -> Router {
    let api = Router::new()
        .route("/tasks", get(reading::tasks).post(writing::submit_task))
        .route("/tasks/{id}", get(reading::task))
        .route("/tasks/{id}/cancel", post(writing::cancel_task))
        .route("/tasks/{id}/events", get(events::of_task))
        .route("/batches", get(reading::batches).post(writing::submit_batch))
        .route("/batches/{id}", get(reading::batch))
        .route("/batches/{id}/cancel", post(writing::cancel_batch))
        .route("/events", get(events::of_queue))
        .route("/session", get(sessions::describe))
        .route("/sign-in-codes", post(sessions::new_code))
        .route("/openapi.yaml", get(([(CONTENT_TYPE, "application/yaml")], DESCRIPTION)))
        .method_not_allowed_fallback(async || Rejection::new(StatusCode::METHOD_NOT_ALLOWED, "no such method here"))
        .fallback(async || Rejection::new(StatusCode::NOT_FOUND, "no such path").help("/openapi.yaml lists them"))
        .layer(from_fn_with_state(Arc::clone(shared), authenticate))
        .route("/sessions", post(sessions::redeem))
        .layer(from_fn_with_state(Arc::clone(shared), supervise));
    api.with_state(Arc::clone(shared)).merge(open_routes(shared)).merge(crate::page::routes())
}

pub(crate) fn open_routes(shared: &Arc<Shared>) -> Router {
    let ready = async |State(shared): App| {
        if shared.draining.is_cancelled() || !shared.store.is_in_touch() {
            (StatusCode::SERVICE_UNAVAILABLE, "not ready\n")
        } else {
            (StatusCode::OK, "ok\n")
        }
    };
    let metrics =
        async |State(shared): App| ([(CONTENT_TYPE, OPEN_METRICS)], shared.metrics.text(&shared.store.index.backlog()));
    let routes = Router::new().route("/health", get("ok\n")).route("/ready", get(ready));
    routes.route("/metrics", get(metrics)).with_state(Arc::clone(shared))
}

async fn authenticate(State(shared): App, mut request: Request, next: Next) -> Result<Response, Rejection> {
    let refused = || Rejection::new(StatusCode::UNAUTHORIZED, "the token is not accepted").help("it may have expired");
    let headers = request.headers();
    match async { shared.access.identify(bearer(headers)?).await?.ok_or_else(refused) }.await {
        Ok(caller) => _ = request.extensions_mut().insert(caller),
        Err(rejection) => return Err(after_body(request.into_body().into_data_stream(), rejection).await),
    }
    Ok(next.run(request).await)
}

/// A client that is still sending would see a broken connection, and not why.
async fn after_body(body: BodyDataStream, rejection: Rejection) -> Rejection {
    _ = tokio::time::timeout(LONGEST_DISCARDING, body.try_for_each(async |_| Ok(()))).await;
    rejection
}

async fn supervise(State(shared): App, request: Request, next: Next) -> Response {
    let (method, path) = (request.method().clone(), request.uri().path().to_owned());
    let unavailable = |why| Rejection::new(StatusCode::SERVICE_UNAVAILABLE, why).into_response();
    let mut response = tokio::select! {
        biased;
        () = shared.store.out_of_touch() => unavailable("this replica cannot reach the Kubernetes API"),
        response = next.run(request) => response,
        () = tokio::time::sleep(LONGEST_REQUEST) => unavailable("the request took too long"),
    };
    response.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response.headers_mut().insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    shared.metrics.count_response(response.status());
    tracing::debug!(%method, path, status = response.status().as_u16(), "answered");
    response
}

fn bearer(headers: &HeaderMap) -> Result<&str, Rejection> {
    let parts = headers.get(AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
    let token = parts.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).map(|(_, token)| token.trim());
    token.filter(|token| !token.is_empty()).ok_or_else(|| {
        Rejection::new(StatusCode::UNAUTHORIZED, "there is no token").help("send `Authorization: Bearer TOKEN`")
    })
}
