//! Connections, with limits on what a client can hold.

use std::net::SocketAddr;
use std::pin::pin;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use tokio::time::timeout;
use tokio_io_timeout::TimeoutStream;
use tokio_rustls::TlsAcceptor;
use tokio_util::either::Either;
use tokio_util::sync::CancellationToken;

use super::Certificate;
use crate::Error;

/// Under the usual limit of 1,024 files, with room for the store and for tasks.
const MOST_CONNECTIONS: usize = 768;
const MOST_HEAD_BYTES: usize = 64 << 10;
/// For a handshake, for the head of the next request, and for a client that has stopped reading.
const PATIENCE: Duration = Duration::from_secs(30);

pub(crate) struct Listener {
    socket: TcpListener,
    certificate: Option<Certificate>,
    pub address: SocketAddr,
}

impl Listener {
    pub(crate) async fn bind(address: SocketAddr, certificate: Option<Certificate>) -> Result<Self, Error> {
        let refused = |error: std::io::Error| Error::Listen { address, cause: error.to_string() };
        let socket = TcpListener::bind(address).await.map_err(refused)?;
        Ok(Self { address: socket.local_addr().map_err(refused)?, socket, certificate })
    }

    /// Once `closing` is cancelled, it ends with the last request that was under way.
    pub(crate) async fn serve(mut self, routes: Router, closing: CancellationToken) {
        let mut connections = JoinSet::new();
        loop {
            tokio::select! {
                () = closing.cancelled() => break,
                Some(_) = connections.join_next() => {}
                accepted = self.socket.accept(), if connections.len() < MOST_CONNECTIONS => match accepted {
                    Ok((socket, _)) => {
                        let tls = self.certificate.as_mut().map(Certificate::acceptor);
                        connections.spawn(converse(socket, tls, routes.clone(), closing.clone()));
                    }
                    // The system is short of something, and trying again at once would only spin.
                    Err(_) => tokio::time::sleep(Duration::from_millis(10)).await,
                },
            }
        }
        drop(self);
        while connections.join_next().await.is_some() {}
    }
}

/// How a connection ends is its client's concern.
async fn converse(
    socket: TcpStream,
    tls: Option<TlsAcceptor>,
    routes: Router,
    closing: CancellationToken,
) -> Option<()> {
    socket.set_nodelay(true).ok()?;
    let mut socket = TimeoutStream::new(socket);
    socket.set_write_timeout(Some(PATIENCE));
    let stream = match (tls, Box::pin(socket)) {
        (Some(tls), socket) => Either::Left(timeout(PATIENCE, tls.accept(socket)).await.ok()?.ok()?),
        (None, socket) => Either::Right(socket),
    };
    let mut builder = http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(MOST_HEAD_BYTES);
    let mut connection = pin!(builder.serve_connection(TokioIo::new(stream), TowerToHyperService::new(routes)));
    if let Some(ended) = closing.run_until_cancelled(connection.as_mut()).await {
        return ended.ok();
    }
    connection.as_mut().graceful_shutdown();
    connection.await.ok()
}
