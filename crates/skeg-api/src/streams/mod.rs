//! The subresources that reach into real containers: `log`, `exec`, `attach`, `portforward` and `proxy`.

mod channels;
mod command;
mod container;
mod forward;
mod logs;
mod proxy;
mod session;
mod spdy;
mod upgrade;

use std::error::Error;
use std::sync::Arc;

use http::{Response, StatusCode};
use skeg_engine::Entry;
use skeg_model::Value;

pub use self::upgrade::Handover;
use crate::call::{Address, Call};
use crate::machine::Machine;
use crate::reply::{self, Body, Failure};
use crate::route::Route;
use crate::service::stopped;
use crate::webhooks::acts;
use crate::{Server, Witness};

/// A request that the machine answers.
pub(crate) struct Reach {
    machine: Arc<dyn Machine>,
    /// The pod or the Service.
    target: Entry,
}

pub(crate) fn is_served(plural: &str, subresource: &str) -> bool {
    matches!(
        (plural, subresource),
        ("pods", "log" | "exec" | "attach" | "portforward" | "proxy") | ("services", "proxy")
    )
}

impl<W: Witness> Server<W> {
    /// None for any other request, and where there is nothing real to reach.
    pub(crate) fn reach(&self, call: &Call, address: &Address) -> Result<Option<Reach>, Failure> {
        let is_stream = address.group.is_empty() && is_served(&address.plural, &address.subresource);
        let Some(machine) = self.settings().machine.as_ref().filter(|_| is_stream) else { return Ok(None) };
        let find = self.peek(|cluster| {
            let mut key = Route::new(address, false, cluster)?.key;
            match (address.subresource.as_str(), call.verb.as_str()) {
                ("proxy", _) => key.name = proxy::Name::parse(&address.name)?.object.into(),
                ("log", "get") | ("exec" | "attach" | "portforward", "create") => {}
                // A WebSocket starts as a GET, which must not be enough for one who may only read.
                (_, "get") => call.authorize_creation(cluster)?,
                _ => return Err(Failure::not_allowed()),
            }
            Ok(cluster.get(&key)?)
        });
        let target = find.ok_or_else(stopped)??;
        let is_simulated = !target.pod.node.is_empty() && target.pod.node != machine.name();
        Ok((!is_simulated).then(|| Reach { machine: Arc::clone(machine), target }))
    }

    pub(crate) async fn connect<B>(
        &self,
        call: &Call,
        address: &Address,
        Reach { machine, target }: Reach,
        body: B,
        warnings: &mut Vec<String>,
    ) -> Result<Response<Body>, Failure>
    where
        B: http_body::Body<Data: Send, Error: Into<Box<dyn Error + Send + Sync>>> + Send + 'static,
    {
        if address.subresource != "log" {
            let path =
                if address.subresource == "proxy" { format!("/{}", proxy::own_path(call)) } else { String::new() };
            let review = |cluster: &mut _, _: &mut _| acts::review_connection(cluster, call, &target.key, &path);
            self.reviewed(call, address, &Value::Null, warnings, review).await?;
        }
        match address.subresource.as_str() {
            "log" => logs::answer(&*machine, target, &call.query, self.now()).await,
            "proxy" => {
                let found = self.peek(|cluster| proxy::locate(cluster, &target, &proxy::Name::parse(&address.name)?));
                proxy::pass(&*machine, found.ok_or_else(stopped)??, call, body).await
            }
            _ if target.pod.node.is_empty() => {
                Err(Failure::bad_request(format!("pod {} does not have a host assigned", target.key.name)))
            }
            "portforward" => forward::answer(machine, target, call),
            subresource => command::answer(machine, target, call, subresource == "exec"),
        }
    }

    /// The ports of the cluster that are on this machine's loopback.
    pub(crate) async fn published(&self) -> Result<Response<Body>, Failure> {
        let ports = match &self.settings().machine {
            Some(machine) => machine.published().await.map_err(Failure::internal)?,
            None => Vec::new(),
        };
        Ok(reply::json(StatusCode::OK, &ports))
    }
}
