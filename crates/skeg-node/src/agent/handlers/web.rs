//! The handlers that speak HTTP and gRPC.

use std::io;
use std::sync::Arc;

use bytes::Bytes;
use http::header::{ACCEPT, CONNECTION, CONTENT_TYPE, HOST, LOCATION, TE, USER_AGENT};
use http::{HeaderMap, HeaderName, HeaderValue, Request, Response, Uri};
use http_body_util::{BodyExt, Empty, Full, Limited};
use hyper::client::conn::{http1, http2};
use hyper_util::rt::{TokioExecutor, TokioIo};
use skeg_model::Value;
use skeg_model::schema::KUBERNETES_VERSION;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio_rustls::TlsConnector;
use tokio_rustls::rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use tokio_rustls::rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use tokio_rustls::rustls::{self, ClientConfig, DigitallySignedStruct, SignatureScheme, crypto};

use super::{Container, MOST_OUTPUT_BYTES};
use crate::error::failure;

const MOST_REDIRECTS: usize = 10;
/// A `HealthCheckResponse` in its frame, with the status `SERVING`.
const SERVING: [u8; 7] = [0, 0, 0, 0, 2, 0x08, 1];

/// Kubernetes does not check the certificate of a pod that it probes.
#[derive(Debug)]
struct AnyCertificate;

impl Container {
    /// Returns the status. Redirects are followed as long as they stay at the same address.
    pub(super) async fn get(&self, handler: &Value) -> io::Result<u16> {
        let mut path = format!("/{}", handler["path"].text().trim_start_matches('/').replace(' ', "%20"));
        for _ in 0..MOST_REDIRECTS {
            let (stream, address) = self.connect(handler).await?;
            let mut request = Request::get(&path).body(Empty::new()).map_err(io::Error::other)?;
            *request.headers_mut() = headers(handler, &address.to_string()).map_err(io::Error::other)?;
            let host = request.headers().get(HOST).cloned();
            let response = match handler["scheme"].text() {
                "HTTPS" => exchange(tls()?.connect(address.ip().into(), stream).await?, request).await?,
                _ => exchange(stream, request).await?,
            };
            let target = response.headers().get(LOCATION).and_then(|it| Uri::try_from(it.as_bytes()).ok());
            let is_here =
                |uri: &Uri| uri.authority().is_none_or(|it| host.as_ref().is_some_and(|host| host == it.as_str()));
            match target
                .filter(|uri| response.status().is_redirection() && is_here(uri))
                .as_ref()
                .and_then(Uri::path_and_query)
            {
                Some(next) => path = next.to_string(),
                None => return Ok(response.status().as_u16()),
            }
        }
        failure(format!("stopped after {MOST_REDIRECTS} redirects"))
    }

    /// The standard health check of gRPC.
    pub(super) async fn check_health(&self, handler: &Value) -> io::Result<()> {
        let (stream, address) = self.connect(handler).await?;
        let request = Request::post(format!("http://{address}/grpc.health.v1.Health/Check"));
        let request =
            request.header(CONTENT_TYPE, "application/grpc").header(TE, "trailers").header(USER_AGENT, agent());
        let request = request.body(Full::new(health_request(handler["service"].text()))).map_err(io::Error::other)?;
        let (mut sender, connection) =
            http2::handshake(TokioExecutor::new(), TokioIo::new(stream)).await.map_err(io::Error::other)?;
        let call = async move {
            let (head, body) = sender.send_request(request).await.map_err(io::Error::other)?.into_parts();
            let body = Limited::new(body, MOST_OUTPUT_BYTES.try_into().unwrap_or(0))
                .collect()
                .await
                .map_err(io::Error::other)?;
            let status = body.trailers().unwrap_or(&head.headers).get("grpc-status").cloned();
            match status.as_ref().and_then(|it| it.to_str().ok()) {
                Some("0") if body.to_bytes() == SERVING[..] => Ok(()),
                Some("0") => failure("service unhealthy (responded with another status than \"SERVING\")"),
                code => failure(format!("health rpc probe failed with the gRPC status {}", code.unwrap_or("missing"))),
            }
        };
        driven(connection, call).await
    }
}

fn headers(handler: &Value, address: &str) -> Result<HeaderMap, http::Error> {
    let mut headers = HeaderMap::new();
    for header in handler["httpHeaders"].items() {
        headers.append(HeaderName::try_from(header["name"].text())?, HeaderValue::try_from(header["value"].text())?);
    }
    for (name, usual) in [(HOST, address), (USER_AGENT, &agent()), (ACCEPT, "*/*"), (CONNECTION, "close")] {
        headers.entry(name).or_insert(usual.try_into()?);
    }
    Ok(headers)
}

fn agent() -> String {
    format!("kube-probe/{KUBERNETES_VERSION}")
}

/// Some of the body is read, so that the server does not log a broken connection for each probe.
async fn exchange(
    stream: impl AsyncRead + AsyncWrite + Unpin + Send,
    request: Request<Empty<Bytes>>,
) -> io::Result<Response<()>> {
    let handshake = http1::Builder::new().title_case_headers(true).handshake(TokioIo::new(stream));
    let (mut sender, connection) = handshake.await.map_err(io::Error::other)?;
    let call = async move {
        let (head, body) = sender.send_request(request).await.map_err(io::Error::other)?.into_parts();
        _ = Limited::new(body, MOST_OUTPUT_BYTES.try_into().unwrap_or(0)).collect().await;
        Ok(Response::from_parts(head, ()))
    };
    driven(connection, call).await
}

/// A connection that fails makes the call fail.
async fn driven<T>(connection: impl Future, call: impl Future<Output = T>) -> T {
    let mut call = std::pin::pin!(call);
    tokio::select! {
        done = &mut call => done,
        _ = connection => call.await,
    }
}

/// A `HealthCheckRequest`, whose one field is the name of a service, in its frame.
fn health_request(service: &str) -> Bytes {
    let (mut message, mut length) = (vec![0x0a], service.len());
    while length >= 0x80 {
        message.push(length.to_le_bytes()[0] | 0x80);
        length >>= 7;
    }
    message.push(length.to_le_bytes()[0]);
    message.extend(service.bytes());
    [&[0][..], &u32::try_from(message.len()).unwrap_or(0).to_be_bytes(), &message].concat().into()
}

fn tls() -> io::Result<TlsConnector> {
    #[expect(deprecated, reason = "ring has no post-quantum key exchange, which a probe does not need")]
    let builder = ClientConfig::builder_with_provider(Arc::new(crypto::ring::default_provider()));
    let builder = builder.with_safe_default_protocol_versions().map_err(io::Error::other)?;
    Ok(Arc::new(builder.dangerous().with_custom_certificate_verifier(Arc::new(AnyCertificate)).with_no_client_auth())
        .into())
}

impl ServerCertVerifier for AnyCertificate {
    fn verify_server_cert(
        &self,
        _: &CertificateDer,
        _: &[CertificateDer],
        _: &ServerName,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        _: &[u8],
        _: &CertificateDer,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        Ok(HandshakeSignatureValid::assertion())
    }

    fn verify_tls13_signature(
        &self,
        _: &[u8],
        _: &CertificateDer,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        Ok(HandshakeSignatureValid::assertion())
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        #[expect(deprecated, reason = "as above")]
        crypto::ring::default_provider().signature_verification_algorithms.supported_schemes()
    }
}
