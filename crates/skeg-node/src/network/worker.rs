//! The one task that brings the kernel and the host's ports into line with the model.

use std::io;
use std::sync::{Arc, Mutex};

use skeg_api::machine::Published;
use tokio::sync::{mpsc, oneshot};
use tokio::task::{self, JoinSet};

use super::kernel::table::Table;
use super::model::Changes;
use super::proxy::outbound::Outbound;
use super::proxy::publisher::Publisher;
use super::{Options, Shared, dns, lock};

#[derive(Debug)]
pub(super) enum Request {
    /// The model has all the objects.
    Start,
    Update,
    Report(oneshot::Sender<Vec<Published>>),
}

pub(super) struct Worker {
    table: Table,
    dns: dns::Server,
    outbound: Option<Outbound>,
}

impl Worker {
    /// Called on a thread in the cluster's namespace. What reaches its sockets waits there until it starts.
    pub(super) fn new(options: Options) -> io::Result<Self> {
        let outbound = (!options.is_offline).then(Outbound::bind).transpose()?;
        Ok(Self { table: Table::open()?, dns: dns::Server::bind()?, outbound })
    }

    pub(super) async fn run(self, shared: Arc<Shared>, mut receiver: mpsc::UnboundedReceiver<Request>) {
        let mut requests = Vec::new();
        while !requests.iter().any(|request| matches!(request, Request::Start)) {
            if receiver.recv_many(&mut requests, usize::MAX).await == 0 {
                return;
            }
        }
        let mut servers = JoinSet::new();
        servers.spawn(log_failure(shared.options, self.dns.serve(shared.clone())));
        if let Some(outbound) = self.outbound {
            servers.spawn(log_failure(shared.options, outbound.serve(shared.clone())));
        }
        let table = Arc::new(Mutex::new(self.table));
        let mut publisher = Publisher::new(shared.clone());
        while !requests.is_empty() {
            let Changes { routes, ports } = lock(&shared.model).settle();
            let (table, inner) = (table.clone(), shared.clone());
            let update = task::spawn_blocking(move || lock(&table).update(routes, &inner.tracker));
            let Ok(outcome) = update.await else { return };
            if let Err(error) = &outcome {
                (shared.options.log)(&error.to_string());
            }
            publisher.update(ports).await;
            for request in requests.drain(..) {
                if let Request::Report(sender) = request {
                    let _ = sender.send(publisher.report(outcome.as_ref().err()));
                }
            }
            receiver.recv_many(&mut requests, usize::MAX).await;
        }
    }
}

async fn log_failure(options: Options, server: impl Future<Output = io::Result<()>>) {
    if let Err(error) = server.await {
        (options.log)(&format!("a part of the cluster's network has stopped: {error}"));
    }
}
