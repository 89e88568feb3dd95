//! From a home folder to a cluster that is served.

use std::collections::BTreeSet;
use std::fs::File;
use std::net::{Ipv4Addr, SocketAddr};
use std::pin::Pin;
use std::sync::Arc;

use futures::future::OptionFuture;
use skeg_rehearse::Snapshot;
use tokio::net::TcpListener;
use tokio::runtime::Runtime;

use crate::home::CONTAINER_GRACE;
use crate::identity::Identity;
use crate::keeper::{self, Keeper};
use crate::real::{self, Real};
use crate::{Error, Home, Nodes, Running, Store, engines, os, serving};

/// The engine does one thing at a time, so more would only cost memory.
const MOST_THREADS: usize = 8;

pub struct Daemon {
    pub running: Running,
    runtime: Runtime,
    end: Pin<Box<dyn Future<Output = Result<(), Error>>>>,
    lock: File,
    ready: File,
    real: Option<Real>,
}

pub enum Started {
    /// `is_new` if the cluster was made just now.
    Here { daemon: Box<Daemon>, is_new: bool },
    /// Another process serves the cluster.
    Elsewhere,
}

impl Daemon {
    /// Serves the cluster in `home`. If there is none, makes one with `nodes`, and with what the cluster file has.
    /// For real nodes, the process must have one thread.
    pub fn start(home: &Home, nodes: Nodes, file: Option<Snapshot>, log: fn(&str)) -> Result<Started, Error> {
        let Some(lock) = home.claim()? else { return Ok(Started::Elsewhere) };
        let is_new = !home.has_cluster();
        let is_real = home.nodes()?.unwrap_or(nodes) == Nodes::Real;
        let opening = is_real.then(|| real::enter(home, log)).transpose()?;
        let threads = std::thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
        let mut builder = tokio::runtime::Builder::new_multi_thread();
        let runtime = builder.worker_threads(threads).thread_name("skeg-api").enable_all().build();
        let runtime = runtime.map_err(Error::system("start threads"))?;
        let inside = runtime.enter();
        let stop = os::stop_signal().map_err(Error::system("listen for signals"))?;

        let real = opening.map(|opening| runtime.block_on(opening)).transpose()?;
        if is_new {
            create(home, nodes, file, log)?;
        }
        let identity = Arc::new(Identity::read(&home.state())?);
        let traffic = serving::Traffic::default();
        let mut current =
            Keeper::spawn(Store::open(&home.state())?, Arc::clone(&identity), traffic.clone(), real.clone(), log)?;
        let (listener, address) = runtime.block_on(listen(home.port())).map_err(Error::system("listen on loopback"))?;
        let of_pods = real.as_ref().map(|real| runtime.block_on(real.api_listener())).transpose();
        let tls = serving::tls(&identity)?;
        for listener in of_pods.map_err(Error::system("listen in the cluster's network"))?.into_iter().chain([listener])
        {
            runtime.spawn(serving::accept(listener, tls.clone(), current.clone(), traffic.clone()));
        }
        let ready = home.announce(address, &identity)?;
        drop(inside);

        let lost = OptionFuture::from(real.clone().map(Real::lost));
        let end = Box::pin(async move {
            tokio::select! {
                () = stop => Ok(()),
                Some(()) = lost => {
                    Err(Error::system("go on")("the containers' shim has been killed, and they with it"))
                }
                _ = current.wait_for(|_| false) => Err(Error::system("go on")("the store's thread has ended")),
            }
        });
        let running = Running { pid: Some(std::process::id()), address, nodes: identity.nodes };
        Ok(Started::Here { daemon: Box::new(Self { running, runtime, end, lock, ready, real }), is_new })
    }

    /// Returns when the process is told to end, which it must then do: only that stops its writes and frees the cluster.
    pub fn wait(self) -> Result<(), Error> {
        let outcome = self.runtime.block_on(self.end);
        // The containers take seconds to stop. A start in that time must wait its turn, and not find the cluster running.
        drop(self.ready);
        // With the port free before the lock is, a start that follows at once gets the same one.
        drop(self.runtime);
        let halted = self.real.map_or(Ok(()), |real| real.halt(CONTAINER_GRACE));
        std::mem::forget(self.lock);
        outcome.and(halted)
    }
}

fn create(home: &Home, nodes: Nodes, file: Option<Snapshot>, log: fn(&str)) -> Result<(), Error> {
    let identity = Identity::generate(nodes)?;
    let objects = file.iter().flat_map(|file| &file.objects);
    let kinds: BTreeSet<_> = objects.map(|object| (object.group().to_owned(), object.kind().to_owned())).collect();
    let simulation = engines::create(file, &identity)?;
    let cluster = &simulation.engine.cluster;
    for (group, kind) in kinds.iter().filter(|(group, kind)| cluster.kinds().find(group, kind).is_none()) {
        log(&format!("the objects of the kind {kind}.{group} are left out, since the cluster file has no CRD for it"));
    }
    home.create_state(|folder| {
        identity.write(folder)?;
        Store::create(folder, cluster.store().version(), &keeper::records(&simulation))
    })
}

/// On the port that it had before, if that is free.
async fn listen(port: Option<u16>) -> std::io::Result<(TcpListener, SocketAddr)> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let listener = match bind(port.unwrap_or(0)).await {
        Ok(listener) => listener,
        Err(_) => bind(0).await?,
    };
    let address = listener.local_addr()?;
    Ok((listener, address))
}
