//! The certificate, which is read again as it is renewed.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::rustls::{self, ServerConfig, crypto};

use crate::{Error, Tls};

const REREAD_AFTER: Duration = Duration::from_mins(1);

pub(crate) struct Certificate {
    files: Tls,
    acceptor: TlsAcceptor,
    read: Instant,
}

impl Certificate {
    pub(crate) fn read(files: Tls) -> Result<Self, Error> {
        Ok(Self { acceptor: acceptor(&files)?, files, read: Instant::now() })
    }

    pub(super) fn acceptor(&mut self) -> TlsAcceptor {
        if self.read.elapsed() > REREAD_AFTER {
            self.read = Instant::now();
            match acceptor(&self.files) {
                Ok(acceptor) => self.acceptor = acceptor,
                Err(error) => tracing::error!(%error, "the certificate from before is still served"),
            }
        }
        self.acceptor.clone()
    }
}

fn acceptor(Tls { certificate, key }: &Tls) -> Result<TlsAcceptor, Error> {
    let chain =
        CertificateDer::pem_file_iter(certificate).and_then(Iterator::collect).map_err(Error::file(certificate))?;
    let key = PrivateKeyDer::from_pem_file(key).map_err(Error::file(key))?;
    let configure = || -> Result<_, rustls::Error> {
        #[expect(deprecated, reason = "ring, which builds with only a C compiler, has no post-quantum key exchange")]
        let builder = ServerConfig::builder_with_provider(Arc::new(crypto::ring::default_provider()));
        builder.with_safe_default_protocol_versions()?.with_no_client_auth().with_single_cert(chain, key)
    };
    Ok(Arc::new(configure().map_err(|error| Error::Tls(error.to_string()))?).into())
}
