use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use skeg_deploy::ApiError;

/// What stops the server, or one of its steps. None quotes a secret.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot use {}: {cause}", path.display())]
    File { path: PathBuf, cause: String },
    #[error("another server has {} open", .0.display())]
    InUse(PathBuf),
    #[error("the store has failed: {0}")]
    Store(String),
    #[error("the queue was written by a newer skeg, in format {0}")]
    NewerFormat(u64),
    #[error("{what} is damaged: {cause}")]
    Damaged { what: String, cause: String },
    #[error("cannot use the TLS certificate and key: {0}")]
    Tls(String),
    #[error("cannot listen on {address}: {cause}")]
    Listen { address: SocketAddr, cause: String },
    #[error("cannot act as the caller: {0}")]
    Impersonation(ApiError),
    #[error("cannot {step}: {error}")]
    Api { step: &'static str, error: ApiError },
}

impl Error {
    pub(crate) fn file<E: ToString>(path: &Path) -> impl Fn(E) -> Self {
        |cause| Self::File { path: path.to_owned(), cause: cause.to_string() }
    }

    pub(crate) fn api(step: &'static str) -> impl Fn(ApiError) -> Self {
        move |error| Self::Api { step, error }
    }

    pub(crate) fn damaged(what: impl Into<String>, cause: impl std::fmt::Display) -> Self {
        Self::Damaged { what: what.into(), cause: cause.to_string() }
    }
}

impl From<redb::Error> for Error {
    fn from(error: redb::Error) -> Self {
        Self::Store(error.to_string())
    }
}
