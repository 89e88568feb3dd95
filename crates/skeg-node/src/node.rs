//! What all of the node's tasks share. It lasts as long as the daemon, through any number of engines.

use std::io;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::io::Interest;
use tokio::net::TcpListener;

use crate::devices::Devices;
use crate::ledger::Ledger;
use crate::network::{self, Network};
use crate::shim::{self, Channel, Reply, Request};
use crate::{Error, Host, Settings, sys};

/// Of the Node object.
pub const NAME: &str = "skeg";
/// Where the API is served on the node's address.
pub(crate) const API_PORT: u16 = 6443;

pub struct Node {
    pub(crate) host: Host,
    pub(crate) settings: Settings,
    pub(crate) network: Network,
    pub(crate) images: skeg_image::Store,
    pub(crate) devices: Devices,
    pub(crate) log: fn(&str),
    ledger: Mutex<Ledger>,
}

impl Node {
    /// `images` is the folder of their store.
    pub async fn open(host: Host, images: PathBuf, log: fn(&str)) -> Result<Arc<Self>, Error> {
        let settings = Settings::read(&host.layout.0)?;
        let network =
            Network::open(host.network.try_clone()?, network::Options { is_offline: settings.is_offline, log }).await?;
        let (devices, ledger) = (Devices::find(&settings.cdi_folders, log), Ledger::read(&host.layout).into());
        Ok(Arc::new(Self { host, settings, network, images: skeg_image::Store::new(images), devices, log, ledger }))
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// For the pods that call the API.
    pub async fn api_listener(&self) -> io::Result<TcpListener> {
        self.network.listen(API_PORT).await
    }

    /// Ends if the shim does, and with it every container.
    pub async fn lost(&self) -> io::Result<()> {
        sys::watched(self.host.shim.try_clone()?, Interest::READABLE)?.readable().await.map(drop)
    }

    /// Ends every container, after at most `grace` from its stop signal.
    pub fn halt(&self, grace: Duration) -> Result<(), Error> {
        Ok(self.host.halt(grace)?)
    }

    pub(crate) fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) async fn ask(&self, request: Request) -> io::Result<Channel> {
        shim::ask(&self.host.layout.0, &request, &[]).await
    }

    /// Returns the shim's first answer.
    pub(crate) async fn tell(&self, request: Request, handles: &[BorrowedFd<'_>]) -> io::Result<(Reply, Vec<OwnedFd>)> {
        match shim::ask(&self.host.layout.0, &request, handles).await?.receive().await? {
            (Reply::Failed(cause), _) => Err(io::Error::other(cause)),
            answer => Ok(answer),
        }
    }

    /// For work that nobody waits on.
    pub(crate) fn note(&self, outcome: io::Result<()>) {
        if let Err(error) = outcome {
            (self.log)(&error.to_string());
        }
    }
}

impl std::fmt::Debug for Node {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Node")
    }
}
