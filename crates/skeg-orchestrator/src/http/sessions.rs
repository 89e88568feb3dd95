//! Signing in to the page.

use axum::extract::State;
use axum::{Extension, Json};
use http::{HeaderMap, StatusCode};
use serde_json::{Value, json};

use super::{App, Rejection, bearer};
use crate::access::{Access, Caller};

pub(super) async fn describe(State(shared): App, Extension(caller): Extension<Caller>) -> Json<Value> {
    Json(json!({ "user": caller.name(), "mode": shared.settings.mode.as_str() }))
}

/// A session cannot buy the next, or it would never end.
pub(super) async fn new_code(
    State(shared): App,
    Extension(caller): Extension<Caller>,
) -> Result<Json<Value>, Rejection> {
    let (Access::Solo(solo), Caller::Owner) = (&shared.access, caller) else {
        let rejection = Rejection::new(StatusCode::FORBIDDEN, "only the token of a solo server buys a sign-in link");
        return Err(rejection.help("open the page, and paste your Kubernetes token there"));
    };
    Ok(Json(json!({ "code": solo.new_code() })))
}

pub(super) async fn redeem(State(shared): App, headers: HeaderMap) -> Result<Json<Value>, Rejection> {
    let code = bearer(&headers)?;
    let token = if let Access::Solo(solo) = &shared.access { solo.redeem(code) } else { None };
    token.map(|token| Json(json!({ "token": token }))).ok_or_else(|| {
        Rejection::new(StatusCode::UNAUTHORIZED, "this link has been used, or has expired")
            .help("`skeg tasks link` prints another")
    })
}
