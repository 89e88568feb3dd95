//! Why a request to a server failed, and whether to try again.

use std::error::Error;
use std::time::Duration;

use http::{Response, StatusCode, header};
use kube::client::Body;
use skeg_deploy::ApiError;
use skeg_diagnostic::Finding;
use skeg_orchestrator::Refusal;

use super::arguments::Address;

pub(super) struct Fault {
    pub status: Option<StatusCode>,
    pub finding: Finding,
    /// How long to wait at least, if another try may succeed.
    pub retry: Option<Duration>,
    pub has_connected: bool,
}

impl Fault {
    pub(super) fn of(error: kube::Error, address: &Address) -> Self {
        let mut causes = std::iter::successors(Some(&error as &(dyn Error + 'static)), |&error| error.source());
        let has_connected =
            !causes.any(|cause| cause.downcast_ref().is_some_and(hyper_util::client::legacy::Error::is_connect));
        match ApiError::from(error) {
            ApiError::Certificate(cause) => Self::lasting(
                Finding::error("server/certificate", format!("cannot make a secure connection to {address}"))
                    .note(cause)
                    .help("if a private authority signed its certificate, pass --certificate-authority FILE"),
            ),
            ApiError::Credential(cause) => Self::lasting(
                Finding::error("server/credential", "cannot get a token from the context")
                    .note(cause)
                    .help("log in to the cluster again"),
            ),
            other => Self { has_connected, ..Self::lost(&other.to_string(), address) },
        }
    }

    pub(super) fn lost(cause: &str, address: &Address) -> Self {
        let finding = Finding::error("server/unreachable", format!("cannot reach {address}")).note(cause);
        let finding = finding.help("check the address, and that `skeg serve` is running there");
        Self { retry: Some(Duration::ZERO), ..Self::lasting(finding) }
    }

    pub(super) fn unexpected(cause: &str, address: &Address) -> Self {
        let finding = Finding::error("server/unexpected", format!("{address} does not answer as `skeg serve` does"));
        Self::lasting(finding.note(cause).help("check the address, and that both ends are the same version of skeg"))
    }

    pub(super) async fn refused(response: Response<Body>, address: &Address) -> Self {
        let status = response.status();
        let wait = response.headers().get(header::RETRY_AFTER).and_then(|it| it.to_str().ok()?.parse().ok());
        let body = response.into_body().collect_bytes().await.unwrap_or_default();
        let finding = match serde_json::from_slice(&body) {
            Ok(Refusal { error, help }) => {
                let mut finding = Finding::error("server/refused", error).note(format!("{address} answered {status}"));
                finding.help = help;
                finding
            }
            Err(_) => Self::unexpected(&format!("it answered {status}"), address).finding,
        };
        // A proxy in front answers 502 or 504 for a replica that has gone.
        let retry = matches!(status.as_u16(), 429 | 502..=504).then(|| Duration::from_secs(wait.unwrap_or(0)));
        Self { status: Some(status), retry, ..Self::lasting(finding) }
    }

    fn lasting(finding: Finding) -> Self {
        Self { status: None, finding, retry: None, has_connected: true }
    }
}
