//! A client whose requests end with their futures.
//!
//! The kernel goes on sending what a closed socket holds for a minute or more. So a write that was given up during a
//! partition could arrive after it, when the lock that it was made under is long another's. These sockets are reset.

use hyper_util::client::legacy;
use hyper_util::client::legacy::connect::HttpConnector;
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use kube::client::ConfigExt;
use kube::{Client, Config};
use tokio::net::TcpStream;
use tower::{BoxError, ServiceBuilder, ServiceExt};

/// For a pod's own credentials, which need no proxy, plugin or further header.
pub(super) fn client(config: &Config) -> Result<Client, kube::Error> {
    let mut connector = HttpConnector::new();
    connector.enforce_http(false);
    connector.set_nodelay(true);
    connector.set_connect_timeout(config.connect_timeout);
    let connector = connector.map_response(|socket: TokioIo<TcpStream>| {
        // It fails only on a socket that is dead already.
        _ = socket.inner().set_zero_linger();
        socket
    });
    let connector = config.rustls_https_connector_with_connector(connector)?;
    let pool = legacy::Client::builder(TokioExecutor::new()).pool_timer(TokioTimer::new()).build(connector);
    let layers = ServiceBuilder::new().layer(config.base_uri_layer()).option_layer(config.auth_layer()?);
    Ok(Client::new(layers.map_err(BoxError::from).service(pool), &config.default_namespace))
}
