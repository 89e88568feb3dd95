//! The life cycle: open, listen, work, drain.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use skeg_deploy::Api;
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;

use crate::access::Access;
use crate::http::{self, Certificate, Listener};
use crate::metrics::Metrics;
use crate::store::Store;
use crate::{Error, Runner, Settings, queue};

/// How many of the largest bodies may be in memory at once.
const LARGEST_BODIES_AT_ONCE: usize = 2;
/// For the requests that are under way when the listeners close.
const LAST_ANSWERS: Duration = Duration::from_secs(2);

/// It is ready to answer, and does once it is [run](Self::run).
pub struct Server {
    shared: Arc<Shared>,
    api: Listener,
    metrics: Listener,
}

pub(crate) struct Shared {
    pub settings: Settings,
    pub client: kube::Client,
    pub runner: Box<dyn Runner>,
    pub store: Store,
    pub access: Access,
    pub metrics: Metrics,
    /// In bytes.
    pub room_for_bodies: Semaphore,
    /// From the signal to stop.
    pub draining: CancellationToken,
    /// From when the tasks have stopped.
    pub closing: CancellationToken,
}

impl Server {
    /// No port is bound unless all else has worked.
    pub async fn start(settings: Settings, client: kube::Client, runner: impl Runner) -> Result<Self, Error> {
        let certificate = settings.tls.clone().map(Certificate::read).transpose()?;
        let store = Store::open(&settings, &Api::new(client.clone())).await?;
        let access = Access::open(&settings, &client).await?;
        let api = Listener::bind((settings.host, settings.port).into(), certificate).await?;
        let metrics = Listener::bind((settings.host, settings.metrics_port).into(), None).await?;
        let shared = Shared {
            room_for_bodies: Semaphore::new(settings.most_body_bytes * LARGEST_BODIES_AT_ONCE),
            settings,
            client,
            runner: Box::new(runner),
            store,
            access,
            metrics: Metrics::new(),
            draining: CancellationToken::new(),
            closing: CancellationToken::new(),
        };
        Ok(Self { shared: Arc::new(shared), api, metrics })
    }

    pub fn url(&self) -> String {
        format!("{}://{}", if self.shared.settings.tls.is_some() { "https" } else { "http" }, self.api.address)
    }

    pub fn metrics_address(&self) -> SocketAddr {
        self.metrics.address
    }

    /// A new one, in solo mode.
    pub fn sign_in_link(&self) -> Option<String> {
        let Access::Solo(solo) = &self.shared.access else { return None };
        Some(format!("{}/#code={}", self.url(), solo.new_code()))
    }

    /// When `stop` ends it drains, in under 30 seconds. It needs tokio's runtime with several threads.
    pub async fn run(self, stop: impl Future<Output = ()>) -> Result<(), Error> {
        let Self { shared, api, metrics } = self;
        let _closed = shared.closing.clone().drop_guard();
        let api = tokio::spawn(api.serve(http::routes(&shared), shared.closing.clone()));
        tokio::spawn(metrics.serve(http::open_routes(&shared), shared.closing.clone()));
        let drain = async {
            stop.await;
            tracing::info!("draining");
            shared.draining.cancel();
            tokio::time::sleep(shared.settings.linger).await;
        };
        let outcome = tokio::select! {
            ((), ()) = async { tokio::join!(queue::lead(&shared), drain) } => Ok(()),
            error = shared.store.index.failure() => Err(error),
        };
        shared.closing.cancel();
        _ = tokio::time::timeout(LAST_ANSWERS, api).await;
        outcome
    }
}
