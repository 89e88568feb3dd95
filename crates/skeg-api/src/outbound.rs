//! Requests that the server itself makes of what runs in the cluster.

use std::error::Error;
use std::io;
use std::net::SocketAddr;

use http::{Request, Response};
use hyper::body::Incoming;
use hyper_util::rt::TokioIo;
use skeg_engine::{Cluster, Kind, Stored};
use skeg_model::Value;
use tokio::io::{AsyncRead, AsyncWrite};

/// A ready endpoint of a Service. `port` is the number or the name of one of its ports.
pub(crate) fn endpoint(cluster: &Cluster, service: &Stored, port: &str) -> Result<SocketAddr, String> {
    let is_meant = |it: &&Value| match port.parse() {
        Ok(number) => it["port"].as_int() == Some(number) && it["protocol"] == "TCP",
        Err(_) => it["name"].text() == port,
    };
    let declared = service["spec"]["ports"].items().iter().find(is_meant);
    let name = declared.ok_or_else(|| format!("no service port {port:?} found for service {:?}", service.name()))?;
    let name = name["name"].text();
    let slices = cluster.store().in_namespace(Kind::ENDPOINT_SLICE, &service.key.namespace);
    let mut own = slices.filter(|slice| slice.labels()["kubernetes.io/service-name"] == service.name());
    let found = own.find_map(|slice| {
        let port = slice["ports"].items().iter().find(|it| it["name"].text() == name)?["port"].as_int()?;
        let ready = slice["endpoints"].items().iter().find(|it| it["conditions"]["ready"].as_bool() != Some(false))?;
        Some(SocketAddr::new(ready["addresses"][0].text().parse().ok()?, port.try_into().ok()?))
    });
    found.ok_or_else(|| format!("no endpoints available for service {:?}", service.name()))
}

/// One exchange of HTTP/1.1. The connection lasts for as long as the reply is being read.
pub(crate) async fn send<B>(
    connection: impl AsyncRead + AsyncWrite + Send + Unpin + 'static,
    request: Request<B>,
) -> io::Result<Response<Incoming>>
where
    B: http_body::Body<Data: Send, Error: Into<Box<dyn Error + Send + Sync>>> + Send + 'static,
{
    let shaken = hyper::client::conn::http1::handshake(TokioIo::new(connection)).await;
    let (mut sender, connection) = shaken.map_err(io::Error::other)?;
    tokio::spawn(connection);
    sender.send_request(request).await.map_err(io::Error::other)
}
