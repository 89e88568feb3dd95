//! From a configuration to a client.

use hyper_timeout::TimeoutConnector;
use hyper_util::client::legacy;
use hyper_util::client::legacy::connect::HttpConnector;
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use kube::client::ConfigExt;
use kube::client::middleware::AuthLayer;
use kube::{Client, Config};
use tokio::net::TcpStream;
use tower::{BoxError, Layer, ServiceBuilder, ServiceExt};
use tower_http::decompression::DecompressionLayer;

/// How a connection ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Closing {
    Orderly,
    /// The kernel goes on sending what a closed socket holds for a minute or more. So a server's write that was given up
    /// during a partition could arrive after it, when the lease that it was made under is long another's.
    Reset,
}

/// kube runs an exec plugin three times to build a client, and some take a second or open a browser. Unless the plugin
/// gives a certificate, which the TLS setup needs, once is enough.
pub(super) fn client(mut config: Config, closing: Closing) -> Result<Client, kube::Error> {
    let Some(authenticate) = config.auth_layer()? else { return carrier(config, closing) };
    let user = &mut config.auth_info;
    (user.exec, user.auth_provider, user.token, user.token_file, user.password) = (None, None, None, None, None);
    let anonymous = carrier(config, closing)?;
    let namespace = anonymous.default_namespace().to_owned();
    Ok(authenticated(&authenticate, namespace, move || anonymous.clone()))
}

/// A client that adds a credential to each request, and sends it through whichever client `anonymous` gives.
pub(super) fn authenticated(
    credential: &AuthLayer,
    namespace: String,
    anonymous: impl Fn() -> Client + Clone + Send + 'static,
) -> Client {
    let send = tower::service_fn(move |request| {
        let client = anonymous();
        async move { client.send(request).await.map_err(tower::BoxError::from) }
    });
    Client::new(credential.layer(send), namespace)
}

/// A client that sends no token. It is kube's own but for the sockets, of which kube lets no option be set.
pub(super) fn carrier(config: Config, closing: Closing) -> Result<Client, kube::Error> {
    if config.proxy_url.is_some() {
        return Client::try_from(config);
    }
    let mut connector = HttpConnector::new();
    connector.enforce_http(false);
    // Otherwise the first request on each connection waits 40 ms for the handshake to be acknowledged.
    connector.set_nodelay(true);
    let connector = connector.map_response(move |socket: TokioIo<TcpStream>| {
        if closing == Closing::Reset {
            // It fails only on a socket that is dead already.
            _ = socket.inner().set_zero_linger();
        }
        socket
    });
    let mut connector = TimeoutConnector::new(config.rustls_https_connector_with_connector(connector)?);
    connector.set_connect_timeout(config.connect_timeout);
    connector.set_read_timeout(config.read_timeout);
    connector.set_write_timeout(config.write_timeout);
    let pool = legacy::Client::builder(TokioExecutor::new()).pool_timer(TokioTimer::new()).build(connector);
    let service = ServiceBuilder::new()
        .layer(config.base_uri_layer())
        .layer(DecompressionLayer::new().no_br().no_deflate().no_zstd().gzip(!config.disable_compression))
        .layer(config.extra_headers_layer()?)
        .map_err(BoxError::from)
        .service(pool);
    Ok(Client::new(service, config.default_namespace))
}
