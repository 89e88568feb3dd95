//! One call to a webhook, over TLS from the node.

use std::error::Error;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use http::header::{ACCEPT, CONTENT_TYPE, HOST};
use http::{Request, Uri};
use http_body_util::{BodyExt, Limited};
use skeg_engine::{Cluster, Key, Kind};
use skeg_model::Value;
use tokio_rustls::TlsConnector;
use tokio_rustls::rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use tokio_rustls::rustls::client::{WebPkiServerVerifier, verify_server_name};
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use tokio_rustls::rustls::server::ParsedCertificate;
use tokio_rustls::rustls::{
    self, CertificateError, ClientConfig, DigitallySignedStruct, RootCertStore, SignatureScheme, crypto,
};

use crate::machine::Machine;
use crate::outbound;
use crate::reply::JSON;

/// Room for a patch that replaces the largest object, in base64.
const MAX_REPLY_BYTES: usize = 8 << 20;

type Fault = Box<dyn Error + Send + Sync>;

pub(super) struct Destination {
    url: String,
    address: Result<SocketAddr, Fault>,
    authorities: Value,
    seconds: u64,
}

/// Trusts the certificates of a `caBundle`.
#[derive(Debug)]
struct Verifier {
    bundle: Vec<CertificateDer<'static>>,
    usual: Arc<WebPkiServerVerifier>,
}

impl Destination {
    pub(super) fn find(cluster: &Cluster, webhook: &Value) -> Self {
        let (config, seconds) = (&webhook["clientConfig"], webhook["timeoutSeconds"].as_int().unwrap_or(10));
        let service = &config["service"];
        let url = config["url"].as_str().map_or_else(
            || {
                let [name, namespace, path] = ["name", "namespace", "path"].map(|field| service[field].text());
                format!("https://{name}.{namespace}.svc:{}{path}", service["port"].as_int().unwrap_or(443))
            },
            str::to_owned,
        );
        let (address, authorities) = (resolve(cluster, &url), config["caBundle"].clone());
        Self { url: format!("{url}?timeout={seconds}s"), address, authorities, seconds: seconds.unsigned_abs() }
    }

    pub(super) async fn call(self, machine: &dyn Machine, review: &Value) -> Result<Value, String> {
        let Self { url, address, authorities, seconds } = self;
        let exchange = async {
            let (address, url) = (address?, url.parse::<Uri>()?);
            let name = ServerName::try_from(host(&url).to_owned())?;
            let connector = connector(authorities.text())?;
            let socket = machine.dial(address).await?;
            socket.set_nodelay(true)?;
            let request = Request::post(format!("{}?{}", url.path(), url.query().unwrap_or_default()))
                .header(HOST, url.authority().map_or("", |authority| authority.as_str()))
                .header(CONTENT_TYPE, JSON)
                .header(ACCEPT, JSON);
            let reply =
                outbound::send(connector.connect(name, socket).await?, request.body(review.to_string())?).await?;
            if !reply.status().is_success() {
                return Err(format!("the server answered {}", reply.status()).into());
            }
            let body = Limited::new(reply.into_body(), MAX_REPLY_BYTES).collect().await?.to_bytes();
            serde_json::from_slice(&body).map_err(|error| Fault::from(format!("the reply is not JSON: {error}")))
        };
        let outcome = tokio::time::timeout(Duration::from_secs(seconds), exchange).await;
        outcome
            .unwrap_or_else(|_| Err("context deadline exceeded".into()))
            .map_err(|why| format!("Post {url:?}: {why}"))
    }
}

fn resolve(cluster: &Cluster, url: &str) -> Result<SocketAddr, Fault> {
    let url: Uri = url.parse()?;
    let (host, port) = (host(&url), url.port_u16().unwrap_or(443));
    if let Ok(address) = host.parse() {
        return Ok(SocketAddr::new(address, port));
    }
    let labels: Vec<_> = host.trim_end_matches('.').split('.').collect();
    let ([name, namespace, "svc"] | [name, namespace, "svc", "cluster", "local"]) = labels[..] else {
        return Err("skeg's local cluster calls a webhook only by its address, or by the name of a Service".into());
    };
    let service = cluster.store().get(&Key::new(Kind::SERVICE, namespace, name));
    Ok(outbound::endpoint(cluster, service.ok_or_else(|| format!("service {name:?} not found"))?, &port.to_string())?)
}

fn host(url: &Uri) -> &str {
    url.host().unwrap_or_default().trim_matches(['[', ']'])
}

fn connector(authorities: &str) -> Result<TlsConnector, Fault> {
    let bundle: Vec<_> = CertificateDer::pem_slice_iter(&BASE64_STANDARD.decode(authorities)?).flatten().collect();
    let mut roots = RootCertStore::empty();
    if roots.add_parsable_certificates(bundle.iter().cloned()).0 == 0 {
        return Err("its caBundle has no certificate, and skeg's local cluster trusts no other".into());
    }
    #[expect(deprecated, reason = "ring has no post-quantum key exchange, which one machine does not need")]
    let provider = Arc::new(crypto::ring::default_provider());
    let usual = WebPkiServerVerifier::builder_with_provider(roots.into(), Arc::clone(&provider)).build()?;
    let builder = ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions()?;
    let builder = builder.dangerous().with_custom_certificate_verifier(Arc::new(Verifier { bundle, usual }));
    Ok(Arc::new(builder.with_no_client_auth()).into())
}

impl ServerCertVerifier for Verifier {
    /// Like Go, it lets a certificate of the bundle be the server's own, as `openssl req -x509` makes it. The usual
    /// verifier checks its dates, and then objects that it is an authority.
    fn verify_server_cert(
        &self,
        own: &CertificateDer<'_>,
        chain: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        match self.usual.verify_server_cert(own, chain, name, ocsp, now) {
            Err(rustls::Error::InvalidCertificate(CertificateError::Other(_) | CertificateError::UnknownIssuer))
                if self.bundle.iter().any(|trusted| trusted == own) =>
            {
                verify_server_name(&ParsedCertificate::try_from(own)?, name).map(|()| ServerCertVerified::assertion())
            }
            outcome => outcome,
        }
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        self.usual.verify_tls12_signature(message, certificate, signature)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        self.usual.verify_tls13_signature(message, certificate, signature)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.usual.supported_verify_schemes()
    }
}
