//! Only Linux has a real node. Elsewhere none can be made, so nothing can be asked of one.

#![expect(clippy::unnecessary_wraps, clippy::unused_async, reason = "the signatures are those of Linux")]

use std::io;
use std::sync::Arc;
use std::time::Duration;

use skeg_api::machine::Machine;
use skeg_engine::{Cluster, RealNode};
use tokio::net::TcpListener;

use crate::keeper::Api;
use crate::{Error, Home};

#[derive(Clone)]
pub(crate) enum Real {}

pub(crate) fn enter(_: &Home, _: fn(&str)) -> Result<std::future::Pending<Result<Real, Error>>, Error> {
    let help =
        "run `skeg local start --simulate` for a cluster whose pods are simulated, or name another with --context";
    Err(Error::Node { message: "the local cluster runs real containers only on Linux".into(), help: Some(help.into()) })
}

pub(crate) fn halt(_: &Home, _: Duration) -> Result<bool, Error> {
    Ok(false)
}

pub(crate) fn erase(_: &Home) -> Result<(), Error> {
    Ok(())
}

impl Real {
    pub(crate) fn describe(&self) -> RealNode {
        match *self {}
    }

    pub(crate) fn register(&self, _: &mut Cluster) -> Result<(), Error> {
        match *self {}
    }

    pub(crate) fn machine(&self) -> Arc<dyn Machine> {
        match *self {}
    }

    pub(crate) async fn api_listener(&self) -> io::Result<TcpListener> {
        match *self {}
    }

    pub(crate) fn halt(&self, _: Duration) -> Result<(), Error> {
        match *self {}
    }

    pub(crate) async fn serve(self, _: Api, _: impl Sized) {}

    pub(crate) async fn lost(self) {}
}
