//! Requests to a server. Each is safe to repeat, and is repeated through a restart or a change of leader.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use http::{Method, Request, header};
use kube::client::Body;
use kube::client::middleware::AuthLayer;
use kube::{Client, Config};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use skeg_diagnostic::Finding;
use skeg_orchestrator::Id;

use super::arguments::{Access, Address};
use super::credential;
use super::fault::Fault;
use crate::cluster::{connect, fail_plainly, transport};
use crate::failure::Failure;

const PATIENCE: Duration = Duration::from_mins(1);
/// For an address at which nothing has ever answered, which is more likely wrong than busy.
const FIRST_PATIENCE: Duration = Duration::from_secs(3);
const PAUSES: (Duration, Duration) = (Duration::from_millis(100), Duration::from_secs(3));
/// A server says something every 5 s.
pub(super) const SILENCE: Duration = Duration::from_secs(15);
const SLOWEST_BYTES_A_SECOND: usize = 100_000;
const KEY_LENGTH: usize = 32;

pub(super) struct Server {
    pub address: Address,
    /// That of the context that lends its token.
    pub namespace: Option<String>,
    client: Client,
    /// What `client` sends through. A new one has no connection yet, so it may reach another replica.
    carrier: Arc<Mutex<Client>>,
    config: Config,
    pub patience: Duration,
    has_answered: AtomicBool,
    stake: Mutex<Stake>,
}

/// What goes on at the server if this process ends now.
pub(super) enum Stake {
    Nothing,
    Unacknowledged,
    Accepted(Id),
}

pub(super) struct Call<'a> {
    pub method: Method,
    pub path: &'a str,
    pub header: Option<(&'static str, String)>,
    pub body: Vec<u8>,
}

impl Server {
    pub(super) async fn open(access: &Access) -> Result<Arc<Self>, Failure> {
        let address = &access.address;
        if address.is_clear() && !address.is_loopback() && !access.allow_http {
            let finding = Finding::error("server/clear-text", format!("the token would go to {address} in clear"));
            return Err(fail_plainly(&finding.help("use https://, or pass --allow-http if the network is trusted")));
        }
        let open = async {
            let (layer, namespace) = credential::find(access).await?;
            let server = Self::new(address.clone(), access.certificate_authority.as_deref(), &layer, PATIENCE).await?;
            Ok(Arc::new(Self { namespace, ..server }))
        };
        open.await.map_err(|finding: Finding| fail_plainly(&finding))
    }

    pub(super) async fn new(
        address: Address,
        authority: Option<&Path>,
        layer: &AuthLayer,
        patience: Duration,
    ) -> Result<Self, Finding> {
        let config = connect::web_config(&address.0, authority).await?;
        let carrier = transport::carrier(config.clone(), transport::Closing::Orderly)
            .map_err(|error| Fault::of(error, &address).finding)?;
        let carrier = Arc::new(Mutex::new(carrier));
        let current = Arc::clone(&carrier);
        let client = transport::authenticated(layer, String::new(), move || lock(&current).clone());
        let (has_answered, stake) = (AtomicBool::new(false), Mutex::new(Stake::Nothing));
        Ok(Self { address, namespace: None, client, carrier, config, patience, has_answered, stake })
    }

    pub(super) async fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T, Fault> {
        self.json(&Call::new(Method::GET, path)).await
    }

    pub(super) async fn post<T: DeserializeOwned>(&self, path: &str) -> Result<T, Fault> {
        self.json(&Call::new(Method::POST, path)).await
    }

    /// The key makes a second try harmless.
    pub(super) async fn submit<T: DeserializeOwned>(
        &self,
        path: &str,
        order: &impl Serialize,
        key: Option<String>,
    ) -> Result<T, Fault> {
        let key = key.unwrap_or_else(|| std::iter::repeat_with(|| fastrand::digit(36)).take(KEY_LENGTH).collect());
        let body = serde_json::to_vec(order).expect("an order is JSON");
        self.json(&Call { header: Some(("idempotency-key", key)), body, ..Call::new(Method::POST, path) }).await
    }

    pub(super) async fn sign_in_link(&self) -> Result<String, Fault> {
        #[derive(Deserialize)]
        struct Answer {
            code: String,
        }
        let Answer { code } = self.post("/sign-in-codes").await?;
        Ok(format!("{}/#code={}", self.address, escape(&code)))
    }

    pub(super) fn set_stake(&self, stake: Stake) {
        *lock(&self.stake) = stake;
    }

    pub(super) fn parting_words(&self) -> String {
        let server = format!("--server {}", self.address);
        match &*lock(&self.stake) {
            Stake::Nothing => String::new(),
            Stake::Unacknowledged => format!("The server may have taken it: `skeg tasks {server}` shows.\n"),
            Stake::Accepted(id) => format!(
                "It goes on at the server.\n  To follow it: skeg tasks follow {id} {server}\n  \
                 To cancel it: skeg tasks cancel {id} {server}\n"
            ),
        }
    }

    /// Reports a fault, and what it leaves behind.
    pub(super) fn check<T>(&self, result: Result<T, Fault>) -> Result<T, Failure> {
        result.map_err(|fault| {
            let failure = fail_plainly(&fault.finding);
            if fault.retry.is_some() && self.has_answered.load(Ordering::Relaxed) {
                crate::report::print(&crate::report::printable(&self.parting_words()));
            }
            failure
        })
    }

    /// `read` takes the body of a success.
    pub(super) async fn send<T, F: Future<Output = Result<T, Fault>>>(
        &self,
        call: &Call<'_>,
        read: impl Fn(Body) -> F,
    ) -> Result<T, Fault> {
        let (start, mut pause) = (Instant::now(), PAUSES.0);
        let limit = SILENCE + Duration::from_secs((call.body.len() / SLOWEST_BYTES_A_SECOND) as u64);
        loop {
            let once = tokio::time::timeout(limit, async { read(self.send_once(call).await?).await });
            let fault = match once.await.unwrap_or_else(|_| Err(Fault::lost("it does not answer", &self.address))) {
                Ok(answer) => return Ok(answer),
                Err(fault) => fault,
            };
            let is_there = fault.has_connected || self.has_answered.load(Ordering::Relaxed);
            let patience = if is_there { self.patience } else { FIRST_PATIENCE };
            let Some(least) = fault.retry.filter(|_| start.elapsed() < patience) else { return Err(fault) };
            tokio::time::sleep(pause.max(least).min(PAUSES.1).mul_f64(1.0 + fastrand::f64() / 4.0)).await;
            pause = (pause * 2).min(PAUSES.1);
            self.reconnect()?;
        }
    }

    pub(super) fn reconnect(&self) -> Result<(), Fault> {
        *lock(&self.carrier) = transport::carrier(self.config.clone(), transport::Closing::Orderly)
            .map_err(|it| Fault::of(it, &self.address))?;
        Ok(())
    }

    async fn json<T: DeserializeOwned>(&self, call: &Call<'_>) -> Result<T, Fault> {
        let bytes =
            self.send(call, |body| async { body.collect_bytes().await.map_err(|it| Fault::of(it, &self.address)) });
        serde_json::from_slice(&bytes.await?).map_err(|error| Fault::unexpected(&error.to_string(), &self.address))
    }

    async fn send_once(&self, call: &Call<'_>) -> Result<Body, Fault> {
        let request = Request::builder().method(&call.method).uri(call.path);
        let request = call.header.iter().fold(request, |request, (name, value)| request.header(*name, value));
        let request = request.header(header::CONTENT_TYPE, "application/json").body(call.body.clone().into());
        let request = request.map_err(|error| Fault::unexpected(&error.to_string(), &self.address))?;
        let response = self.client.send(request).await.map_err(|error| Fault::of(error, &self.address))?;
        self.has_answered.store(true, Ordering::Relaxed);
        if response.status().is_success() {
            Ok(response.into_body())
        } else {
            Err(Fault::refused(response, &self.address).await)
        }
    }
}

impl<'a> Call<'a> {
    pub(super) fn new(method: Method, path: &'a str) -> Self {
        Self { method, path, header: None, body: Vec::new() }
    }
}

/// As a piece of a path or a query.
pub(super) fn escape(text: &str) -> impl std::fmt::Display {
    const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');
    utf8_percent_encode(text, RESERVED)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
