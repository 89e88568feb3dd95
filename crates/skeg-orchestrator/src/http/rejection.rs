//! Every answer that is not a success.

use axum::Json;
use axum::extract::rejection::{PathRejection, QueryRejection};
use axum::response::{IntoResponse, Response};
use http::header::{CONNECTION, RETRY_AFTER, WWW_AUTHENTICATE};
use http::{HeaderValue, StatusCode};

use crate::{Error, Refusal};

pub(super) struct Rejection(StatusCode, Refusal);

impl Rejection {
    pub(super) fn new(status: StatusCode, error: impl Into<String>) -> Self {
        Self(status, Refusal { error: error.into(), help: None })
    }

    pub(super) fn help(mut self, help: impl Into<String>) -> Self {
        self.1.help = Some(help.into());
        self
    }

    pub(super) fn bad(error: impl Into<String>) -> Self {
        Self::new(StatusCode::BAD_REQUEST, error)
    }
}

impl IntoResponse for Rejection {
    fn into_response(self) -> Response {
        let Self(status, refusal) = self;
        let mut response = (status, Json(refusal)).into_response();
        let headers = match status {
            StatusCode::UNAUTHORIZED => vec![(WWW_AUTHENTICATE, "Bearer")],
            StatusCode::TOO_MANY_REQUESTS => vec![(RETRY_AFTER, "5")],
            // The next connection may reach another replica.
            StatusCode::SERVICE_UNAVAILABLE => vec![(RETRY_AFTER, "1"), (CONNECTION, "close")],
            _ => Vec::new(),
        };
        response.headers_mut().extend(headers.into_iter().map(|(name, it)| (name, HeaderValue::from_static(it))));
        response
    }
}

impl From<Error> for Rejection {
    fn from(error: Error) -> Self {
        let message = error.to_string();
        match &error {
            Error::Impersonation(cause) if cause.code() == Some(403) => Self::new(StatusCode::FORBIDDEN, message)
                .help("the server's own role says whom it may impersonate: ask whoever runs it"),
            Error::Impersonation(cause) | Error::Api { error: cause, .. } if cause.is_transient() => {
                tracing::warn!(%error, "a request cannot be answered for now");
                Self::new(StatusCode::SERVICE_UNAVAILABLE, "the Kubernetes API does not answer")
            }
            // The caller may be anyone, and the cause may name anything.
            _ => {
                tracing::error!(%error, "a request has failed");
                Self::new(StatusCode::INTERNAL_SERVER_ERROR, "the server has met a fault").help("its log says which")
            }
        }
    }
}

impl From<QueryRejection> for Rejection {
    fn from(rejection: QueryRejection) -> Self {
        Self::bad(rejection.body_text())
    }
}

impl From<PathRejection> for Rejection {
    fn from(rejection: PathRejection) -> Self {
        Self::bad(rejection.body_text())
    }
}
