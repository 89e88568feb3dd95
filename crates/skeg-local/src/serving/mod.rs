//! HTTP/2 and HTTP/1.1 over TLS, with limits on what a client can hold.

mod patience;
mod traffic;

use std::convert::Infallible;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;
use http::{Request, Response, StatusCode};
use hyper::body::Incoming;
use hyper::server::conn::{http1, http2};
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use skeg_api::{Handover, Trouble};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Semaphore, watch};
use tokio::time::timeout;
use tokio_io_timeout::TimeoutStream;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::rustls::{ServerConfig, crypto};
use tower::Service;

use self::patience::{Guarded, PATIENCE, Paced};
pub(crate) use self::traffic::Traffic;
use self::traffic::Visit;
use crate::Error;
use crate::identity::Identity;
use crate::keeper::Api;

const MOST_CONNECTIONS: u64 = 2000;
/// Files that the store must be able to open whatever the clients do.
const SPARE_FILES: u64 = 64;
/// A real node needs many more, for its containers and their connections.
const MOST_FILES: u64 = 1 << 16;
const MOST_STREAMS: u32 = 1000;
const MOST_HEAD_BYTES: u32 = 64 << 10;
const LONGEST_HANDSHAKE: Duration = Duration::from_secs(10);
/// Until the reply begins, the time to send the body included.
const LONGEST_REQUEST: Duration = Duration::from_mins(1);
const HTTP2: &[u8] = b"h2";

pub(crate) fn tls(identity: &Identity) -> Result<TlsAcceptor, Error> {
    let configure = || -> Result<_, Box<dyn std::error::Error>> {
        let chain = vec![CertificateDer::from_pem_slice(identity.certificate.as_bytes())?];
        let key = PrivateKeyDer::from_pem_slice(identity.key.as_bytes())?;
        #[expect(deprecated, reason = "ring has no post-quantum key exchange, which loopback does not need")]
        let builder = ServerConfig::builder_with_provider(Arc::new(crypto::ring::default_provider()));
        Ok(builder.with_safe_default_protocol_versions()?.with_no_client_auth().with_single_cert(chain, key)?)
    };
    let mut config = configure().map_err(Error::system("use the stored certificate"))?;
    config.alpn_protocols = vec![HTTP2.to_vec(), b"http/1.1".to_vec()];
    Ok(Arc::new(config).into())
}

pub(crate) async fn accept(listener: TcpListener, tls: TlsAcceptor, current: watch::Receiver<Api>, traffic: Traffic) {
    let files = rlimit::increase_nofile_limit(MOST_FILES).unwrap_or(u64::MAX);
    let room = files.saturating_sub(SPARE_FILES).clamp(1, MOST_CONNECTIONS);
    let places = Arc::new(Semaphore::new(usize::try_from(room).unwrap_or(1)));
    loop {
        let Ok((socket, _)) = listener.accept().await else {
            // The system is short of something, and trying again at once would only spin.
            tokio::time::sleep(Duration::from_millis(10)).await;
            continue;
        };
        let Ok(place) = Arc::clone(&places).try_acquire_owned() else { continue };
        let connection = serve(socket, tls.clone(), current.clone(), traffic.clone());
        tokio::spawn(async move {
            connection.await;
            drop(place);
        });
    }
}

/// How a connection ends is its client's concern.
async fn serve(socket: TcpStream, tls: TlsAcceptor, current: watch::Receiver<Api>, traffic: Traffic) -> Option<()> {
    socket.set_nodelay(true).ok()?;
    let mut socket = TimeoutStream::new(socket);
    socket.set_write_timeout(Some(PATIENCE));
    let mut stream = timeout(LONGEST_HANDSHAKE, tls.accept(Box::pin(socket))).await.ok()?.ok()?;
    let respond = move |request| answer(current.borrow().clone(), request, traffic.visit());
    let (socket, session) = stream.get_mut();
    if session.alpn_protocol() == Some(HTTP2) {
        // A client that is there answers pings.
        socket.as_mut().set_read_timeout_pinned(Some(2 * PATIENCE));
        let mut builder = http2::Builder::new(Guarded);
        builder.timer(TokioTimer::new()).keep_alive_interval(PATIENCE).keep_alive_timeout(PATIENCE);
        builder.max_concurrent_streams(MOST_STREAMS).max_header_list_size(MOST_HEAD_BYTES);
        builder.serve_connection(TokioIo::new(stream), service_fn(respond)).await.ok()
    } else {
        let mut builder = http1::Builder::new();
        builder.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(MOST_HEAD_BYTES as usize);
        let handover = Handover::default();
        let service = service_fn(|mut request: Request<Incoming>| {
            request.extensions_mut().insert(handover.clone());
            respond(request)
        });
        let mut connection = builder.serve_connection(TokioIo::new(stream), service);
        (&mut connection).await.ok()?;
        let http1::Parts { io, read_buf, .. } = connection.into_parts();
        let mut stream = io.into_inner();
        // The output of a command may wait for a pager. The connection still counts towards the limit.
        stream.get_mut().0.as_mut().set_write_timeout_pinned(None);
        handover.complete(read_buf, stream).await;
        Some(())
    }
}

async fn answer(mut api: Api, request: Request<Incoming>, _visit: Visit) -> Result<Response<Paced>, Infallible> {
    let refusal = |code, message: &str| Trouble { code, message: message.to_owned() }.into_response();
    let response = match timeout(LONGEST_REQUEST, AssertUnwindSafe(api.call(request)).catch_unwind()).await {
        Ok(Ok(Ok(response))) => response,
        Ok(Err(_)) => refusal(StatusCode::INTERNAL_SERVER_ERROR, "skeg met a fault of its own: see the cluster's log"),
        Err(_) => refusal(StatusCode::GATEWAY_TIMEOUT, "the request did not complete within a minute"),
    };
    Ok(response.map(Paced::new))
}
