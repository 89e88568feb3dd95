//! What anyone may ask.

use http::{Response, StatusCode};
use skeg_model::schema::KUBERNETES_VERSION;
use skeg_model::{Value, map};

use crate::call::Call;
use crate::reply::{self, Body};

/// None if the call is about something else.
pub(crate) fn answer(call: &Call) -> Option<Response<Body>> {
    match call.path.trim_end_matches('/') {
        _ if !call.is_read() => None,
        "/healthz" | "/livez" | "/readyz" => {
            Some(reply::response(StatusCode::OK, "text/plain", reply::bytes(b"ok".into())))
        }
        "/version" => Some(reply::json(StatusCode::OK, &version())),
        _ => None,
    }
}

/// That of the Kubernetes which it follows, with skeg's own as build metadata, which version constraints pass over.
fn version() -> Value {
    let (major, minor) = KUBERNETES_VERSION.split_once('.').unwrap_or_default();
    let architecture = match std::env::consts::ARCH {
        "x86_64" => "amd64",
        "aarch64" => "arm64",
        other => other,
    };
    Value::Map(map! {
        "major" => major,
        "minor" => minor,
        "gitVersion" => format!("v{KUBERNETES_VERSION}.0+skeg.{}", env!("CARGO_PKG_VERSION")),
        "gitCommit" => "",
        "gitTreeState" => "",
        "buildDate" => "",
        "goVersion" => "",
        "compiler" => "rustc",
        "platform" => format!("{}/{architecture}", std::env::consts::OS),
    })
}
