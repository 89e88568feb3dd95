//! The files of an archive. It is read once, since it may be a pipe, and no name in it is ever used on disk.

use std::collections::HashMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use tar::EntryType;

use crate::compression::{decompress, each_entry};
use crate::store::{Incoming, Lease};
use crate::{Digest, Error, oci};

const MOST_FILES: usize = 20_000;
const MOST_LINKS: usize = 8;

#[derive(Default)]
pub(super) struct Files {
    contents: HashMap<Digest, Incoming>,
    paths: HashMap<PathBuf, Digest>,
    /// Older engines write a layer that two images share as a link.
    links: HashMap<PathBuf, PathBuf>,
}

impl Files {
    pub(super) fn receive(lease: &Lease, archive: impl Read) -> io::Result<Self> {
        let mut files = Self::default();
        each_entry(&mut decompress(archive)?, |entry, _| {
            let path = from_root(&entry.path()?);
            let target = entry.link_name()?.unwrap_or_default().into_owned();
            if files.contents.len().max(files.paths.len()) + files.links.len() >= MOST_FILES {
                return Err(io::Error::other(format!("it is past the limit of {MOST_FILES} files")));
            } else if path.as_os_str().len().max(target.as_os_str().len()) > 4096 {
                return Err(io::Error::other("a name in it is longer than a path can be"));
            }
            match entry.header().entry_type() {
                EntryType::Regular => {
                    let file = lease.receive(|file| io::copy(entry, file).map(drop))?;
                    if file.size != entry.size() {
                        return Err(io::Error::other("it is cut short"));
                    }
                    files.paths.insert(path, file.digest.clone());
                    files.contents.insert(file.digest.clone(), file);
                }
                EntryType::Symlink => _ = files.links.insert(path.clone(), from_root(&path.join("..").join(target))),
                EntryType::Link => _ = files.links.insert(path, from_root(&target)),
                _ => {}
            }
            Ok(())
        })?;
        Ok(files)
    }

    pub(super) fn at(&self, path: &str) -> Option<&Digest> {
        let path = from_root(Path::new(path));
        let hops = std::iter::successors(Some(&path), |path| self.links.get(*path));
        hops.take(MOST_LINKS).find_map(|path| self.paths.get(path))
    }

    pub(super) fn get(&self, digest: &Digest) -> Result<&Incoming, Error> {
        self.contents.get(digest).ok_or_else(|| Error::Content(format!("its blob {digest} is missing or damaged")))
    }

    pub(super) fn take(&mut self, digest: &Digest) -> Option<Incoming> {
        self.contents.remove(digest)
    }

    pub(super) fn parse<T: DeserializeOwned>(&self, digest: &Digest, what: &str) -> Result<T, Error> {
        let file = self.get(digest)?;
        oci::check_size(file.size, what)?;
        oci::parse(&std::fs::read(&file.path).map_err(Error::file(&file.path))?, what)
    }
}

/// An absolute path with no `.` or `..`, by the text alone.
pub(crate) fn from_root(path: &Path) -> PathBuf {
    let mut clean = PathBuf::from("/");
    for component in path.components() {
        match component {
            std::path::Component::Normal(part) => clean.push(part),
            std::path::Component::ParentDir => _ = clean.pop(),
            _ => {}
        }
    }
    clean
}
