//! What a server is told at its start.

use std::net::IpAddr;
use std::path::PathBuf;
use std::time::Duration;

#[derive(Clone, Debug)]
pub struct Settings {
    pub mode: Mode,
    pub host: IpAddr,
    pub port: u16,
    pub metrics_port: u16,
    pub tls: Option<Tls>,
    pub most_body_bytes: usize,
    pub storage: Storage,
    pub storage_path: PathBuf,
    /// Where solo mode keeps its token, if not in the storage path.
    pub token_secret: Option<String>,
    pub most_running: usize,
    pub most_unfinished: usize,
    pub most_running_of_batch: u32,
    pub retention: Duration,
    /// Tells this replica from the others.
    pub name: String,
    /// For the Lease and the Secrets of the server's own.
    pub namespace: String,
    /// How long to go on answering after the signal to stop, while a Service still sends new clients.
    pub linger: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Solo,
    Multiuser,
    Cicd,
    Enterprise,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    Filesystem,
    Memory,
    Kubernetes,
}

/// Files in PEM.
#[derive(Clone, Debug)]
pub struct Tls {
    pub certificate: PathBuf,
    pub key: PathBuf,
}

impl Mode {
    pub fn default_storage(self) -> Storage {
        match self {
            Self::Solo | Self::Multiuser => Storage::Filesystem,
            Self::Cicd => Storage::Memory,
            Self::Enterprise => Storage::Kubernetes,
        }
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Solo => "solo",
            Self::Multiuser => "multiuser",
            Self::Cicd => "cicd",
            Self::Enterprise => "enterprise",
        }
    }
}

impl Storage {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Filesystem => "filesystem",
            Self::Memory => "memory",
            Self::Kubernetes => "kubernetes",
        }
    }
}
