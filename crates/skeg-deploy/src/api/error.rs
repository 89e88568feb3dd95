use std::error::Error;
use std::{io, iter};

use kube::client::AuthError;
use serde::Deserialize;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ApiError {
    #[error("{0}")]
    Unreachable(String),
    /// The TLS handshake failed.
    #[error("{0}")]
    Certificate(String),
    /// No credential could be had, as when an exec plugin fails.
    #[error("{0}")]
    Credential(String),
    #[error("{}", .0.message)]
    Refused(Refusal),
    /// The answer is not one that Kubernetes gives.
    #[error("{0}")]
    Malformed(String),
}

/// The server's `Status` for a request that failed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub code: u16,
    pub message: String,
    pub causes: Vec<Cause>,
    /// Where to go on with a list whose version has expired, at a later one.
    pub(crate) resume: Option<Box<str>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct Cause {
    pub reason: String,
    pub message: String,
    pub field: String,
}

impl ApiError {
    pub fn code(&self) -> Option<u16> {
        if let Self::Refused(refusal) = self { Some(refusal.code) } else { None }
    }

    /// Whether it is about the connection, so that no other request would fare better.
    pub fn is_fatal(&self) -> bool {
        self.code().is_none_or(|code| code == 401)
    }

    /// Whether the same request may well succeed in a moment.
    pub fn is_transient(&self) -> bool {
        match self {
            Self::Unreachable(_) => true,
            Self::Refused(refusal) if refusal.is_denial() || refusal.is_webhook_failure() => false,
            Self::Refused(refusal) => match refusal.code {
                429 | 502..=504 => true,
                500 => !refusal.is_schema_violation(),
                _ => false,
            },
            Self::Certificate(_) | Self::Credential(_) | Self::Malformed(_) => false,
        }
    }
}

impl Cause {
    pub(crate) fn rival(&self) -> Option<&str> {
        self.message.split('"').nth(1).filter(|_| self.reason == "FieldManagerConflict")
    }
}

impl From<kube::Error> for ApiError {
    fn from(error: kube::Error) -> Self {
        let chain = || iter::successors(Some(&error as &(dyn Error + 'static)), |&error| cause_of(error));
        let root = chain().last().map(ToString::to_string).unwrap_or_default();
        // rustls reports every failure of the handshake as invalid data.
        let is_tls = |error: &io::Error| error.kind() == io::ErrorKind::InvalidData;
        if let Some(failure) = chain().find_map(|error| error.downcast_ref::<AuthError>()) {
            Self::Credential(describe_auth_failure(failure))
        } else if matches!(error, kube::Error::RustlsTls(_))
            || chain().filter_map(|error| error.downcast_ref()).any(is_tls)
        {
            Self::Certificate(root)
        } else {
            Self::Unreachable(root)
        }
    }
}

impl Refusal {
    /// `body` is a `Status`, or whatever a proxy on the way chose to say.
    pub(crate) fn parse(code: u16, body: &[u8]) -> Self {
        #[derive(Deserialize)]
        struct Status {
            message: String,
            details: Option<Details>,
            metadata: Option<Metadata>,
        }
        #[derive(Deserialize)]
        struct Metadata {
            r#continue: Option<Box<str>>,
        }
        #[derive(Deserialize)]
        struct Details {
            causes: Option<Vec<Cause>>,
        }
        const SHOWN_CHARACTERS: usize = 300;

        if let Ok(Status { message, details, metadata }) = serde_json::from_slice(body) {
            let causes = details.and_then(|details| details.causes).unwrap_or_default();
            return Self { code, message, causes, resume: metadata.and_then(|metadata| metadata.r#continue) };
        }
        let text: String = String::from_utf8_lossy(body).trim().chars().take(SHOWN_CHARACTERS).collect();
        Self { code, message: format!("HTTP {code}: {text}"), causes: Vec::new(), resume: None }
    }

    /// A webhook or policy said no, under whatever status code it liked.
    pub(crate) fn is_denial(&self) -> bool {
        self.message.contains("denied the request") || self.message.contains("denied request")
    }

    /// The managers whose fields an apply would have changed. Each cause reads `conflict with "name" using v1`.
    pub(crate) fn rivals(&self) -> impl Iterator<Item = &str> {
        self.causes.iter().filter_map(Cause::rival)
    }

    pub(crate) fn is_webhook_failure(&self) -> bool {
        !self.is_denial()
            && self.code == 500
            && ["failed calling webhook", "conversion webhook for"].iter().any(|phrase| self.message.contains(phrase))
    }

    /// Server-side apply reports an unknown or mistyped field as an internal error.
    pub(crate) fn is_schema_violation(&self) -> bool {
        self.message.contains("failed to create typed patch object")
    }
}

/// `io::Error::source` passes over the error that it wraps.
fn cause_of<'a>(error: &'a (dyn Error + 'static)) -> Option<&'a (dyn Error + 'static)> {
    match error.downcast_ref::<io::Error>().and_then(io::Error::get_ref) {
        Some(inner) => Some(inner),
        None => error.source(),
    }
}

/// kube's own text holds the plugin's standard output, where a token may be.
fn describe_auth_failure(failure: &AuthError) -> String {
    match failure {
        AuthError::AuthExecRun { cmd, out } => {
            let said = String::from_utf8_lossy(&out.stderr);
            format!("the plugin `{cmd}` failed ({}) {}", out.status, said.trim()).trim_end().to_owned()
        }
        AuthError::AuthExecStart(error) => format!("the plugin cannot be run: {error}"),
        AuthError::AuthExecParse(_) => "the plugin did not print an ExecCredential".to_owned(),
        other => other.to_string(),
    }
}
