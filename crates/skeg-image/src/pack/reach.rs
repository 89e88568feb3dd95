//! Which files may be packed. A project may come from anywhere, and its containers can send on what they are given.

use std::fs::Metadata;
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use super::fault;

/// Where software is installed.
const SYSTEM: [&str; 9] = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/opt", "/nix/store", "/etc/ssl/certs"];

#[derive(Clone, Debug)]
pub struct Reach {
    /// All that is in these may be packed.
    granted: Vec<PathBuf>,
    home: Option<PathBuf>,
}

impl Reach {
    /// For paths that the user typed.
    pub fn everything() -> Self {
        Self { granted: vec!["/".into()], home: None }
    }

    /// The project, installed software that everyone may read, and what the user has `granted`.
    pub fn of_project(folder: &Path, granted: impl IntoIterator<Item = PathBuf>, home: Option<&Path>) -> Self {
        let home = home.and_then(|home| home.canonicalize().ok()).filter(|home| home.parent().is_some());
        // A file that was saved into the home folder does not make that a project.
        let is_own =
            |folder: &PathBuf| folder.parent().is_some() && home.as_ref().is_none_or(|it| !it.starts_with(folder));
        let granted = granted.into_iter().filter(|it| it.is_absolute()).filter_map(|it| it.canonicalize().ok());
        Self { granted: granted.chain(folder.canonicalize().ok().filter(is_own)).collect(), home }
    }

    /// Where `path` really is, if that may be packed.
    pub(super) fn resolve(&self, path: &Path) -> io::Result<(PathBuf, Metadata)> {
        let real = path.canonicalize().map_err(|error| fault(path, error))?;
        let metadata = real.metadata().map_err(|error| fault(path, error))?;
        self.check(&real, &metadata)?;
        let is_open = |folder: &Path| folder.metadata().is_ok_and(|it| it.permissions().mode() & 0o001 != 0);
        if self.is_granted(&real) || real.ancestors().skip(1).all(is_open) {
            Ok((real, metadata))
        } else {
            Err(refusal(&real))
        }
    }

    /// For a path with no links in it, in a folder that has passed.
    pub(super) fn check(&self, real: &Path, metadata: &Metadata) -> io::Result<()> {
        let needed = if metadata.is_dir() { 0o005 } else { 0o004 };
        let is_public = metadata.permissions().mode() & needed == needed
            && SYSTEM.iter().any(|folder| real.starts_with(folder))
            && self.home.as_ref().is_none_or(|home| !real.starts_with(home));
        if is_public || self.is_granted(real) { Ok(()) } else { Err(refusal(real)) }
    }

    fn is_granted(&self, real: &Path) -> bool {
        self.granted.iter().any(|folder| real.starts_with(folder))
    }
}

fn refusal(real: &Path) -> io::Error {
    let path = real.display();
    io::Error::other(format!(
        "{path} is neither in the project's own folder nor installed for everyone: \
         if its containers may have it, set SKEG_PACK_FROM={path}"
    ))
}
