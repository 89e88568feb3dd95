//! What is decided once, when a cluster is made: its kind of node, its certificates and its secrets.

use std::fmt;
use std::io::Write;
use std::net::SocketAddr;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD, Engine};
use rcgen::{
    BasicConstraints, CertificateParams, DnType, ExtendedKeyUsagePurpose, IsCa, Issuer, KeyPair, KeyUsagePurpose,
};
use serde::{Deserialize, Serialize};
use skeg_api::{Access, Secrets};
use tokio_rustls::rustls::pki_types::PrivatePkcs8KeyDer;
use tokio_rustls::rustls::pki_types::pem::PemObject;

use crate::{CONTEXT, Error, os};

const FILE: &str = "identity.json";
const FORMAT: u64 = 1;
/// As the server is known on this machine, and inside the cluster.
const SERVER_NAMES: [&str; 7] = [
    "127.0.0.1",
    "localhost",
    "10.96.0.1",
    "kubernetes",
    "kubernetes.default",
    "kubernetes.default.svc",
    "kubernetes.default.svc.cluster.local",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Nodes {
    Simulated,
    /// This machine, running containers.
    Real,
}

/// Certificates and keys are PEM. The authority's own key is not kept, so nothing else can be signed with it.
#[derive(Serialize, Deserialize)]
pub(crate) struct Identity {
    format: u64,
    pub nodes: Nodes,
    pub authority: String,
    pub certificate: String,
    pub key: String,
    owner_token: String,
    /// For the tokens of service accounts.
    signing_key: String,
}

impl Identity {
    pub(crate) fn generate(nodes: Nodes) -> Result<Self, Error> {
        let mut token = [0; 32];
        getrandom::fill(&mut token).map_err(Error::system("get random numbers"))?;
        Self::with_keys(nodes, BASE64_URL_SAFE_NO_PAD.encode(token)).map_err(Error::system("make certificates"))
    }

    pub(crate) fn read(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(FILE);
        let text = std::fs::read(&path).map_err(Error::stored(&path))?;
        let fields: serde_json::Value = serde_json::from_slice(&text).map_err(|error| Error::damaged(&path, error))?;
        if let Some(format) = fields["format"].as_u64().filter(|&format| format != FORMAT) {
            return Err(Error::Format { path, format });
        }
        serde_json::from_value(fields).map_err(|error| Error::damaged(&path, error))
    }

    pub(crate) fn write(&self, folder: &Path) -> Result<(), Error> {
        let path = folder.join(FILE);
        let written = os::options().create_new(true).write(true).open(&path).and_then(|mut file| {
            file.write_all(&serde_json::to_vec_pretty(self)?)?;
            file.sync_all()
        });
        written.map_err(Error::file(&path))
    }

    pub(crate) fn access(&self) -> Result<Access, Error> {
        let key = PrivatePkcs8KeyDer::from_pem_slice(self.signing_key.as_bytes());
        let signing_key = key.map_err(Error::system("read the stored signing key"))?.secret_pkcs8_der().to_vec();
        let access = Access::new(Secrets { owner_token: self.owner_token.clone(), signing_key });
        access.map_err(Error::system("use the stored signing key"))
    }

    pub(crate) fn kubeconfig(&self, address: SocketAddr) -> String {
        let (authority, token) = (BASE64_STANDARD.encode(&self.authority), &self.owner_token);
        format!(
            r#"apiVersion: v1
kind: Config
current-context: {CONTEXT}
contexts:
- name: {CONTEXT}
  context:
    cluster: {CONTEXT}
    user: {CONTEXT}
clusters:
- name: {CONTEXT}
  cluster:
    server: https://{address}
    certificate-authority-data: {authority}
users:
- name: {CONTEXT}
  user:
    token: "{token}"
"#
        )
    }

    fn with_keys(nodes: Nodes, owner_token: String) -> Result<Self, rcgen::Error> {
        let new_key = || KeyPair::generate_for(&rcgen::PKCS_ECDSA_P256_SHA256);
        let (authority_key, key) = (new_key()?, new_key()?);
        let mut authority = CertificateParams::default();
        authority.distinguished_name.push(DnType::CommonName, "skeg local cluster CA");
        authority.is_ca = IsCa::Ca(BasicConstraints::Constrained(0));
        authority.key_usages = vec![KeyUsagePurpose::KeyCertSign];
        let mut server = CertificateParams::new(SERVER_NAMES.map(str::to_owned))?;
        server.distinguished_name.push(DnType::CommonName, "skeg local cluster");
        server.key_usages = vec![KeyUsagePurpose::DigitalSignature];
        server.extended_key_usages = vec![ExtendedKeyUsagePurpose::ServerAuth];
        // Python's TLS refuses a certificate without it.
        server.use_authority_key_identifier_extension = true;
        Ok(Self {
            format: FORMAT,
            nodes,
            authority: authority.self_signed(&authority_key)?.pem(),
            certificate: server.signed_by(&key, &Issuer::new(authority, authority_key))?.pem(),
            key: key.serialize_pem(),
            owner_token,
            signing_key: new_key()?.serialize_pem(),
        })
    }
}

impl fmt::Display for Nodes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Simulated => f.write_str("simulated nodes"),
            Self::Real => f.write_str("real containers"),
        }
    }
}
