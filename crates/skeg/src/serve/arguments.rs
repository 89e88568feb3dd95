//! The settings of `skeg serve`, from flags or the environment.

use std::net::{IpAddr, Ipv4Addr};
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};
use skeg_orchestrator::{Mode, Settings, Storage, Tls};
use tracing::Level;

use crate::cluster::{dns_label, duration};

/// Long enough for a Service to stop sending new connections to a pod that is being deleted.
const LINGER_IN_POD: Duration = Duration::from_secs(3);

#[derive(Debug, Args)]
pub(crate) struct ServeArguments {
    /// `solo` has one token. In the others, callers are Kubernetes identities. `kubernetes` is `enterprise`
    #[arg(long, env = "ORCHESTRATOR_MODE", default_value = "solo", value_parser = mode())]
    mode: Mode,
    #[arg(long, env = "ORCHESTRATOR_LOG_LEVEL", value_name = "LEVEL", default_value = "info", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(["error", "warn", "info", "debug", "trace"]).try_map(|it| it.parse::<Level>()))]
    pub log_level: Level,

    /// The address to listen on [default: 127.0.0.1 in solo mode, else 0.0.0.0]
    #[arg(long, env = "ORCHESTRATOR_SERVER_HOST", value_name = "ADDRESS", value_parser = host, help_heading = "Server")]
    host: Option<IpAddr>,
    /// For the API, the page, health and metrics. 0 takes a free one
    #[arg(long, env = "ORCHESTRATOR_SERVER_PORT", default_value = "9090", help_heading = "Server")]
    port: u16,
    /// For health and metrics alone, always without TLS
    #[arg(
        long,
        env = "ORCHESTRATOR_SERVER_METRICS_PORT",
        value_name = "PORT",
        default_value = "9091",
        help_heading = "Server"
    )]
    metrics_port: u16,
    /// Refuse larger requests
    #[arg(
        long,
        env = "ORCHESTRATOR_SERVER_MAX_BODY_MIB",
        value_name = "MIB",
        default_value = "32",
        help_heading = "Server"
    )]
    #[arg(value_parser = value_parser!(u16).range(1..=256))]
    max_body_mib: u16,
    /// Serve TLS with this chain, in PEM. It is read again each minute
    #[arg(
        long,
        env = "ORCHESTRATOR_TLS_CERTIFICATE",
        value_name = "FILE",
        requires = "tls_key",
        help_heading = "Server"
    )]
    tls_certificate: Option<PathBuf>,
    /// The key of that certificate, in PEM
    #[arg(
        long,
        env = "ORCHESTRATOR_TLS_KEY",
        value_name = "FILE",
        requires = "tls_certificate",
        help_heading = "Server"
    )]
    tls_key: Option<PathBuf>,

    /// Where the queue is kept [default: by the mode]
    #[arg(long, env = "ORCHESTRATOR_STORAGE_BACKEND", value_parser = storage(), help_heading = "Queue")]
    storage: Option<Storage>,
    /// The folder of the `filesystem` storage, and of solo mode's token [default: orchestrator, in `SKEG_HOME`]
    #[arg(long, env = "ORCHESTRATOR_STORAGE_PATH", value_name = "FOLDER", help_heading = "Queue")]
    storage_path: Option<PathBuf>,
    /// Keep solo mode's token in this Secret, not in that folder
    #[arg(long, env = "ORCHESTRATOR_TOKEN_SECRET", value_name = "NAME", value_parser = dns_label, help_heading = "Queue")]
    token_secret: Option<String>,
    /// How many tasks run at once
    #[arg(
        long,
        env = "ORCHESTRATOR_QUEUE_MAX_CONCURRENT_TASKS",
        value_name = "COUNT",
        default_value = "8",
        help_heading = "Queue"
    )]
    #[arg(value_parser = value_parser!(u16).range(1..=256))]
    max_concurrent_tasks: u16,
    /// How many of them may be of one batch
    #[arg(
        long,
        env = "ORCHESTRATOR_BATCH_PARALLEL_LIMIT",
        value_name = "COUNT",
        default_value = "4",
        help_heading = "Queue"
    )]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    batch_parallel_limit: u32,
    /// How many tasks may be unfinished [default: 10000 on the filesystem, else 1000]
    #[arg(long, env = "ORCHESTRATOR_QUEUE_MAX_LENGTH", value_name = "COUNT", help_heading = "Queue")]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    max_queued: Option<u32>,
    /// How long finished tasks are kept
    #[arg(
        long,
        env = "ORCHESTRATOR_QUEUE_RETENTION",
        value_name = "DURATION",
        default_value = "168h",
        help_heading = "Queue"
    )]
    #[arg(value_parser = duration)]
    retention: Duration,

    /// The kubeconfig context to deploy to [default: in a pod its own cluster, else the local cluster]
    #[arg(long, value_name = "NAME", help_heading = "Cluster")]
    pub context: Option<String>,
    /// Look for the context in this file, not in `KUBECONFIG` or ~/.kube/config
    #[arg(long, value_name = "FILE", requires = "context", help_heading = "Cluster")]
    pub kubeconfig: Option<PathBuf>,
    /// Use the credentials of the pod that skeg runs in
    #[arg(long, conflicts_with = "context", help_heading = "Cluster")]
    in_cluster: bool,
    /// For the server's own Secrets and Lease [default: the context's]
    #[arg(long, short, env = "POD_NAMESPACE", value_name = "NAME", value_parser = dns_label, help_heading = "Cluster")]
    namespace: Option<String>,
    /// Names this replica in the Lease [default: the host's name]
    #[arg(long, env = "POD_NAME", value_name = "NAME", help_heading = "Cluster")]
    pod_name: Option<String>,
}

impl ServeArguments {
    pub(super) fn is_in_cluster(&self) -> bool {
        self.in_cluster || self.context.is_none() && is_in_pod()
    }

    /// What is wrong with the settings together, though each is right.
    pub(super) fn conflict(&self) -> Option<&'static str> {
        if self.port == self.metrics_port && self.port != 0 {
            Some("--port and --metrics-port must differ")
        } else if self.token_secret.is_some() && self.mode != Mode::Solo {
            Some("--token-secret is for solo mode: in the others, callers bring Kubernetes tokens")
        } else {
            None
        }
    }

    pub(super) fn settings(&self, default_namespace: String) -> Result<Settings, skeg_local::Error> {
        let storage = self.storage.unwrap_or(self.mode.default_storage());
        let needs_folder = storage == Storage::Filesystem || self.mode == Mode::Solo && self.token_secret.is_none();
        let storage_path = match &self.storage_path {
            None if needs_folder => skeg_local::Home::locate()?.orchestrator(),
            given => given.clone().unwrap_or_default(),
        };
        let default_host = if self.mode == Mode::Solo { Ipv4Addr::LOCALHOST } else { Ipv4Addr::UNSPECIFIED };
        let default_length = if storage == Storage::Filesystem { 10_000 } else { 1000 };
        Ok(Settings {
            mode: self.mode,
            host: self.host.unwrap_or(default_host.into()),
            port: self.port,
            metrics_port: self.metrics_port,
            tls: self
                .tls_certificate
                .clone()
                .zip(self.tls_key.clone())
                .map(|(certificate, key)| Tls { certificate, key }),
            most_body_bytes: usize::from(self.max_body_mib) << 20,
            storage,
            storage_path,
            token_secret: self.token_secret.clone(),
            most_running: self.max_concurrent_tasks.into(),
            most_unfinished: self.max_queued.unwrap_or(default_length) as usize,
            most_running_of_batch: self.batch_parallel_limit,
            retention: self.retention,
            name: self.pod_name.clone().unwrap_or_else(|| gethostname::gethostname().to_string_lossy().into_owned()),
            namespace: self.namespace.clone().unwrap_or(default_namespace),
            linger: if is_in_pod() { LINGER_IN_POD } else { Duration::ZERO },
        })
    }
}

fn is_in_pod() -> bool {
    std::env::var_os("KUBERNETES_SERVICE_HOST").is_some()
}

fn mode() -> impl TypedValueParser<Value = Mode> {
    let modes = [Mode::Solo, Mode::Multiuser, Mode::Cicd, Mode::Enterprise];
    let names = modes.map(Mode::as_str).into_iter().chain(["kubernetes"]);
    PossibleValuesParser::new(names)
        .map(move |name| modes.into_iter().find(|it| it.as_str() == name).unwrap_or(Mode::Enterprise))
}

fn storage() -> impl TypedValueParser<Value = Storage> {
    let storages = [Storage::Filesystem, Storage::Memory, Storage::Kubernetes];
    let named = move |name: String| storages.into_iter().find(|it| it.as_str() == name).ok_or("no such storage");
    PossibleValuesParser::new(storages.map(Storage::as_str)).try_map(named)
}

fn host(text: &str) -> Result<IpAddr, &'static str> {
    if text == "localhost" {
        return Ok(Ipv4Addr::LOCALHOST.into());
    }
    text.parse().map_err(|_| "expected an IP address, such as 0.0.0.0 or ::1")
}
