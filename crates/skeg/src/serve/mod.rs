//! `skeg serve`.

mod arguments;

use std::io::{self, IsTerminal};

use clap::CommandFactory;
use clap::error::ErrorKind;
use skeg_diagnostic::Finding;
use skeg_orchestrator::{Error, Server};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::SubscriberExt;

pub(crate) use self::arguments::ServeArguments;
use crate::cli::Cli;
use crate::cluster::output::{GOOD, line};
use crate::cluster::{TaskRunner, interruption, server_connection};
use crate::failure::Failure;
use crate::report;

/// A task goes as deep as a direct run does on the main thread.
const STACK_BYTES: usize = 8 << 20;
/// They only move bytes: each task has a thread of its own.
const NETWORK_THREADS: usize = 2;

pub(crate) fn run(arguments: &ServeArguments) -> Result<(), Failure> {
    if let Some(conflict) = arguments.conflict() {
        Cli::command().error(ErrorKind::ArgumentConflict, conflict).exit();
    }
    // Libraries log requests, which may hold anything.
    let own = Targets::new().with_targets(["skeg::serve", "skeg_orchestrator"].map(|it| (it, arguments.log_level)));
    let logs = tracing_subscriber::fmt().json().flatten_event(true).with_target(false).with_writer(io::stderr);
    _ = tracing::subscriber::set_global_default(logs.with_max_level(arguments.log_level).finish().with(own));

    let mut runtime = tokio::runtime::Builder::new_multi_thread();
    let runtime = runtime.worker_threads(NETWORK_THREADS).thread_stack_size(STACK_BYTES).enable_all().build()?;
    let outcome = runtime.block_on(Box::pin(serve(arguments)));
    runtime.shutdown_background();
    outcome
}

async fn serve(arguments: &ServeArguments) -> Result<(), Failure> {
    // The first process of a container gets only the signals that it handles.
    let mut stop = tokio::spawn(interruption());
    let (context, kubeconfig) = (arguments.context.clone(), arguments.kubeconfig.clone());
    let (client, namespace, cluster) = server_connection(context, kubeconfig, arguments.is_in_cluster()).await?;
    let settings = arguments.settings(namespace).map_err(|error| fail(&crate::local::finding(&error)))?;
    let (mode, storage) = (settings.mode.as_str(), settings.storage.as_str());
    let is_exposed = !settings.host.is_loopback() && settings.tls.is_none();

    let server = tokio::select! {
        started = Server::start(settings, client, TaskRunner::new(cluster.clone())) => started.map_err(|it| explain(&it))?,
        _ = &mut stop => return Ok(()),
    };
    tracing::info!(url = server.url(), metrics = %server.metrics_address(), mode, storage, cluster, "listening");
    if is_exposed {
        tracing::warn!(
            "there is no certificate, so tokens cross the network in clear unless a proxy or a tunnel is in front"
        );
    }
    if let Some(link) = io::stderr().is_terminal().then(|| server.sign_in_link()).flatten() {
        report::print(&line(GOOD, "Sign in", &link));
    }
    let outcome = server.run(async { _ = stop.await }).await;
    outcome.map(|()| tracing::info!("stopped")).map_err(|error| {
        tracing::error!(%error, "stopped");
        Failure::Reported
    })
}

fn explain(error: &Error) -> Failure {
    let help = match error {
        Error::File { .. } => "see that it is there, and that this user may use it; in a pod, set `fsGroup`",
        Error::InUse(_) => "stop that one, or give this one another --storage-path; replicas share only `kubernetes`",
        Error::NewerFormat(_) => "run that newer skeg",
        Error::Tls(_) => "both files are PEM, and the key must be that of the first certificate",
        Error::Listen { .. } => "choose another --host, --port or --metrics-port",
        Error::Api { error, .. } if error.code() == Some(403) => "give its account the roles of examples/orchestrator",
        Error::Api { .. } | Error::Impersonation(_) => {
            "check that the cluster is running, and the server's credentials"
        }
        Error::Store(_) | Error::Damaged { .. } => "restore it from a backup, or move it away to start afresh",
    };
    fail(&Finding::error("serve", error.to_string()).help(help))
}

fn fail(finding: &Finding) -> Failure {
    report::print_plain(finding);
    Failure::Reported
}
