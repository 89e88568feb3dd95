use std::io;
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("there is no home folder to keep the local cluster in")]
    NoHome,
    #[error("there is no local cluster in {}", .0.display())]
    NoCluster(PathBuf),
    #[error("{message}")]
    Node { message: String, help: Option<String> },
    #[error("{}: {source}", path.display())]
    File { path: PathBuf, source: io::Error },
    #[error("{} is damaged: {cause}", path.display())]
    Damaged { path: PathBuf, cause: String },
    #[error("{} has format {format}, which this version of skeg does not read", path.display())]
    Format { path: PathBuf, format: u64 },
    #[error("another process holds {}, and does not serve the cluster", .0.display())]
    Busy(PathBuf),
    #[error("cannot {step}: {cause}")]
    System { step: &'static str, cause: String },
    #[error(transparent)]
    ClusterFile(#[from] skeg_rehearse::Error),
}

impl Error {
    pub fn help(&self) -> Option<String> {
        let help = match self {
            Self::NoHome => "set SKEG_HOME",
            Self::NoCluster(_) => "make one with `skeg local start`",
            Self::Node { help, .. } => return help.clone(),
            Self::Damaged { .. } => "put its folder back from a backup, or delete the cluster with `skeg local reset`",
            Self::Format { .. } => "use the skeg that wrote it, or delete the cluster with `skeg local reset`",
            Self::Busy(_) => "wait for it, or end it with `skeg local stop`",
            Self::ClusterFile(error) => return error.help(),
            Self::File { .. } | Self::System { .. } => return None,
        };
        Some(help.to_owned())
    }

    pub(crate) fn file(path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Self::File { path: path.to_owned(), source }
    }

    /// For a file that must be there.
    pub(crate) fn stored(path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| match source.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::InvalidData | io::ErrorKind::UnexpectedEof => {
                Self::damaged(path, source)
            }
            _ => Self::file(path)(source),
        }
    }

    pub(crate) fn damaged(path: &Path, cause: impl std::fmt::Display) -> Self {
        Self::Damaged { path: path.to_owned(), cause: cause.to_string() }
    }

    pub(crate) fn system<E: std::fmt::Display>(step: &'static str) -> impl Fn(E) -> Self {
        move |cause| Self::System { step, cause: cause.to_string() }
    }
}
