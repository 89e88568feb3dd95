//! One try at one host, with one login.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use futures::{StreamExt, TryStreamExt, stream};
use oci_client::client::{ClientConfig, ClientProtocol};
use oci_client::errors::{OciDistributionError, OciErrorCode};
use oci_client::secrets::RegistryAuth;
use oci_client::{Client, Reference, RegistryOperation};
use tokio::sync::watch;

use super::Endpoint;
use crate::compression::MOST_BYTES;
use crate::error::excerpt;
use crate::name::Version;
use crate::oci::{self, Config, Contents, Descriptor, MANIFEST_TYPES, MOST_NESTING, Manifest};
use crate::provide::{PARALLEL_LAYERS, blocking};
use crate::store::{Incoming, Lease};
use crate::{Digest, Error, Name, Origin, Progress, Record};

const CONNECT_PATIENCE: Duration = Duration::from_secs(10);
/// For the next bytes of a blob, and for the whole of anything else.
const PATIENCE: Duration = Duration::from_secs(30);

pub(super) struct Session {
    client: Client,
    reference: Reference,
    login: RegistryAuth,
}

pub(super) enum Fault {
    /// With remarks on the credentials.
    Denied(Vec<String>),
    Missing,
    Unreachable(String),
    Other(String),
}

impl Session {
    pub(super) async fn open(endpoint: &Endpoint, name: &Name, login: RegistryAuth) -> Result<Self, Fault> {
        let (registry, repository) = (name.registry.clone(), name.repository.clone());
        let mut reference = match &name.version {
            Version::Tag(tag) => Reference::with_tag(registry, repository, tag.clone()),
            Version::Pinned(digest) => Reference::with_digest(registry, repository, digest.to_string()),
        };
        if endpoint.is_mirror {
            reference.set_mirror_registry(endpoint.address.clone());
        }
        let has_tls = endpoint.has_tls;
        // It reads the machine's root certificates.
        let client = blocking(move || client(has_tls)).await?;
        // Later calls would hide why this failed.
        in_time(client.auth(&reference, &login, RegistryOperation::Pull)).await?;
        Ok(Self { client, reference, login })
    }

    pub(super) async fn fetch(
        &self,
        lease: &Arc<Lease>,
        name: &Name,
        progress: &watch::Sender<Progress>,
    ) -> Result<Record, Fault> {
        let (config, blobs, digests) = self.resolve(name).await?;
        oci::check_size(config.size, "config")?;
        let is_stored = |digest: &Digest| lease.store.blob_path(digest).exists();
        if !is_stored(&config.digest) {
            self.download(lease, config.digest.clone(), config.size, None).await?;
        }
        let parsed: Config = oci::parse(&lease.store.read_blob(&config.digest)?, "config")?;
        let layers = parsed.layers(blobs.into_iter().map(|blob| (blob.digest, blob.size)).collect())?;
        if layers.iter().any(|layer| layer.size > MOST_BYTES) {
            return Err(Fault::Other(format!("a layer is past the limit of {} GiB", MOST_BYTES >> 30)));
        }
        let missing: BTreeMap<_, _> =
            layers.iter().filter(|it| !is_stored(&it.blob)).map(|it| (it.blob.clone(), it.size)).collect();
        progress.send_replace(Progress { done: 0, total: missing.values().sum() });
        let downloads = missing.into_iter().map(|(blob, size)| self.download(lease, blob, size, Some(progress)));
        stream::iter(downloads).buffer_unordered(PARALLEL_LAYERS).try_collect::<()>().await?;
        Ok(Record { name: name.clone(), origin: Origin::Pulled, id: config.digest, layers, digests, source: None })
    }

    /// The config and layers for this machine, and the digests that led to them.
    async fn resolve(&self, name: &Name) -> Result<(Descriptor, Vec<Descriptor>, Vec<Digest>), Fault> {
        let (mut expected, mut digests) = (name.pin().cloned(), Vec::new());
        for _ in 0..MOST_NESTING {
            let pinned = expected.as_ref().map(|digest| self.reference.clone_with_digest(digest.to_string()));
            let reference = pinned.as_ref().unwrap_or(&self.reference);
            let (bytes, _) = in_time(self.client.pull_manifest_raw(reference, &self.login, MANIFEST_TYPES)).await?;
            let digest = Digest::of(&bytes);
            if let Some(expected) = expected.filter(|expected| *expected != digest) {
                return Err(mismatch(&expected));
            }
            digests.push(digest);
            match oci::parse::<Manifest>(&bytes, "manifest")?.contents()? {
                Contents::Image { config, layers } => return Ok((*config, layers, digests)),
                Contents::Index(entries) => expected = Some(oci::choose(entries.iter())?.digest.clone()),
            }
        }
        Err(Fault::Other("its indexes are nested too deeply".to_owned()))
    }

    /// Only the digest is passed on, so the addresses that a manifest may list for a layer are never visited.
    async fn download(
        &self,
        lease: &Arc<Lease>,
        digest: Digest,
        size: u64,
        progress: Option<&watch::Sender<Progress>>,
    ) -> Result<(), Fault> {
        let unwritten = |error: io::Error| Fault::Other(format!("cannot store it: {error}"));
        let mut chunks =
            in_time(self.client.pull_blob_stream(&self.reference, digest.to_string().as_str())).await?.stream;
        let mut file = lease.start_blob().map_err(unwritten)?;
        while file.size < size {
            let chunk = match chunks.next().await {
                Some(chunk) => chunk.map_err(|error| Fault::Other(format!("a download failed: {}", cause(&error))))?,
                None => break,
            };
            progress.inspect(|it| it.send_modify(|it| it.done = it.total.min(it.done + chunk.len() as u64)));
            file = blocking(move || file.write_all(&chunk).map(|()| file)).await.map_err(unwritten)?;
        }
        let (incoming, lease) = (Incoming::from(file), lease.clone());
        if (&incoming.digest, incoming.size) != (&digest, size) {
            return Err(mismatch(&digest));
        }
        Ok(blocking(move || lease.keep(incoming)).await?)
    }
}

fn client(has_tls: bool) -> Result<Client, Fault> {
    #[expect(deprecated, reason = "ring has no post-quantum key exchange, and is the one provider that skeg links")]
    let provider = tokio_rustls::rustls::crypto::ring::default_provider();
    // It fails only if there is one already.
    _ = provider.install_default();
    let variable = |name: &str| {
        [name.to_uppercase(), name.to_owned()].iter().find_map(|it| std::env::var(it).ok().filter(|it| !it.is_empty()))
    };
    let config = ClientConfig {
        protocol: if has_tls { ClientProtocol::Https } else { ClientProtocol::Http },
        connect_timeout: Some(CONNECT_PATIENCE),
        read_timeout: Some(PATIENCE),
        user_agent: concat!("skeg/", env!("CARGO_PKG_VERSION")),
        // Left to itself, the client would send loopback through the proxy too.
        http_proxy: variable("http_proxy"),
        https_proxy: variable("https_proxy"),
        no_proxy: Some(format!("localhost,127.0.0.0/8,::1,{}", variable("no_proxy").unwrap_or_default())),
        ..ClientConfig::default()
    };
    Client::try_from(config).map_err(|error| Fault::Other(format!("cannot set up a client: {}", cause(&error))))
}

async fn in_time<T>(request: impl Future<Output = Result<T, OciDistributionError>>) -> Result<T, Fault> {
    let late = |_| Fault::Other(format!("the registry did not answer in {} s", PATIENCE.as_secs()));
    Ok(tokio::time::timeout(PATIENCE, request).await.map_err(late)??)
}

fn mismatch(digest: &Digest) -> Fault {
    Fault::Other(format!("what the registry sent for {digest} does not match that digest"))
}

/// The outer errors of an HTTP client say only that a request failed.
fn cause(error: &dyn std::error::Error) -> String {
    error.source().map_or_else(|| excerpt(&error.to_string()), cause)
}

impl From<OciDistributionError> for Fault {
    fn from(error: OciDistributionError) -> Self {
        use OciDistributionError as Oci;
        use OciErrorCode as Code;
        match &error {
            Oci::AuthenticationFailure(_) | Oci::UnauthorizedError { .. } | Oci::ServerError { code: 403, .. } => {
                Self::Denied(Vec::new())
            }
            Oci::ServerError { code: 404, .. } => Self::Missing,
            Oci::RegistryError { envelope, .. } => match envelope.errors.first().map(|it| &it.code) {
                Some(Code::Denied | Code::Unauthorized) => Self::Denied(Vec::new()),
                Some(Code::ManifestUnknown | Code::NameUnknown | Code::NotFound) => Self::Missing,
                _ => Self::Other(excerpt(&envelope.to_string())),
            },
            // This is also how a server with TLS answers plain HTTP.
            Oci::ServerError { code: 400, message, .. } => Self::Unreachable(excerpt(message)),
            Oci::RequestError(_) => Self::Unreachable(cause(&error)),
            _ => Self::Other(excerpt(&error.to_string())),
        }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Other(error.to_string())
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Denied(remarks) if remarks.is_empty() => f.write_str("the registry denies access"),
            Self::Denied(remarks) => write!(f, "the registry denies access ({})", remarks.join("; ")),
            Self::Missing => f.write_str("the registry has no such image"),
            Self::Unreachable(cause) => write!(f, "the registry cannot be reached ({cause})"),
            Self::Other(reason) => f.write_str(reason),
        }
    }
}
