//! The real node, as the daemon drives it. `absent.rs` takes this file's place on other systems than Linux.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use futures::{Stream, StreamExt};
use skeg_api::machine::Machine;
use skeg_engine::node::Effect;
use skeg_engine::{Change, Cluster, RealNode};
use skeg_node::{Act, Control, Host, Node};
use tokio::net::TcpListener;

use crate::keeper::Api;
use crate::{Error, Home};

#[derive(Clone)]
pub(crate) struct Real(Arc<Node>);

/// The process must still have one thread. What it returns is to be awaited once there is a runtime.
pub(crate) fn enter(home: &Home, log: fn(&str)) -> Result<impl Future<Output = Result<Real, Error>> + use<>, Error> {
    let (host, images) = (Host::enter(&home.node())?, home.images());
    Ok(async move { Ok(Real(Node::open(host, images, log).await?)) })
}

/// Says whether there was anything to end.
pub(crate) fn halt(home: &Home, grace: Duration) -> Result<bool, Error> {
    Ok(skeg_node::halt(&home.node(), grace)?)
}

pub(crate) fn erase(home: &Home) -> Result<(), Error> {
    Ok(skeg_node::erase(&home.node())?)
}

impl Real {
    pub(crate) fn describe(&self) -> RealNode {
        RealNode { name: skeg_node::NAME.into(), allows_host_access: self.0.settings().allows_host_access }
    }

    pub(crate) fn register(&self, cluster: &mut Cluster) -> Result<(), Error> {
        self.0.register(cluster).map_err(|refusal| Error::system("register the node")(refusal.message))
    }

    pub(crate) fn machine(&self) -> Arc<dyn Machine> {
        Arc::clone(&self.0).machine()
    }

    pub(crate) async fn api_listener(&self) -> io::Result<TcpListener> {
        self.0.api_listener().await
    }

    pub(crate) async fn serve(self, api: Api, acts: impl Stream<Item = (Vec<Change>, Vec<Effect>)>) {
        let control: Control = Arc::new(move |act| _ = api.with(|simulation| act(&mut simulation.engine)));
        self.0.serve(control, acts.map(|(changes, effects)| Act { changes, effects })).await;
    }

    pub(crate) fn halt(&self, grace: Duration) -> Result<(), Error> {
        Ok(self.0.halt(grace)?)
    }

    pub(crate) async fn lost(self) {
        _ = self.0.lost().await;
    }
}

impl From<skeg_node::Error> for Error {
    fn from(error: skeg_node::Error) -> Self {
        Self::Node { message: error.to_string(), help: error.help() }
    }
}
