//! Where the node keeps things. Whatever must not outlive the shim, or reach the disk, is in [`Layout::memory`].

use std::fs;
use std::io::{self, ErrorKind};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use skeg_engine::node::Run;

use crate::error::Step;

#[derive(Clone, Debug)]
pub(crate) struct Layout(pub PathBuf);

/// The folders of a pod, or of one run of a container.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    /// The shim and the cgroups know it by this. A run's starts with its pod's.
    pub name: String,
    pub disk: PathBuf,
    pub memory: PathBuf,
}

impl Layout {
    /// A tmpfs in the cluster's mount namespace, and an empty folder to everyone else.
    pub(crate) fn memory(&self) -> PathBuf {
        self.0.join("run")
    }

    pub(crate) fn layers(&self) -> PathBuf {
        self.0.join("layers")
    }

    pub(crate) fn volume(&self, name: &str) -> PathBuf {
        self.0.join("volumes").join(name)
    }

    pub(crate) fn seccomp_profiles(&self) -> PathBuf {
        self.0.join("seccomp")
    }

    pub(crate) fn pod(&self, uid: &str) -> Place {
        self.pods().child(uid.to_owned(), uid)
    }

    /// The UIDs of those that have left anything behind.
    pub(crate) fn pod_uids(&self) -> Vec<String> {
        names_in(&self.pods().disk)
    }

    fn pods(&self) -> Place {
        Place { name: String::new(), disk: self.0.join("pods"), memory: self.memory().join("pods") }
    }
}

impl Place {
    pub(crate) fn run(&self, run: Run) -> Self {
        let name = format!("{}-{}", run.container, run.restarts);
        self.child(format!("{}-{name}", self.name), format!("containers/{name}"))
    }

    pub(crate) fn runs(&self) -> Vec<Run> {
        let parse = |name: &String| {
            let (container, restarts) = name.split_once('-')?;
            Some(Run { container: container.parse().ok()?, restarts: restarts.parse().ok()? })
        };
        names_in(&self.disk.join("containers")).iter().filter_map(parse).collect()
    }

    pub(crate) fn volume(&self, name: &str) -> Self {
        self.child(name.to_owned(), format!("volumes/{name}"))
    }

    pub(crate) fn log(&self) -> PathBuf {
        self.disk.join("log")
    }

    pub(crate) fn last_words(&self) -> PathBuf {
        self.disk.join("termination-log")
    }

    /// What a container writes over its image.
    pub(crate) fn overlay(&self) -> PathBuf {
        self.disk.join("overlay")
    }

    fn child(&self, name: String, path: impl AsRef<Path>) -> Self {
        Self { name, disk: self.disk.join(&path), memory: self.memory.join(&path) }
    }
}

/// None if it cannot be read.
pub(crate) fn names_in(folder: &Path) -> Vec<String> {
    fs::read_dir(folder).into_iter().flatten().filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect()
}

pub(crate) fn make_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path).to(format_args!("make {}", path.display()))
}

pub(crate) fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    fs::set_permissions(path, fs::Permissions::from_mode(mode)).to(format_args!("set the mode of {}", path.display()))
}

pub(crate) fn write(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    fs::write(path, contents).to(format_args!("write {}", path.display()))
}

pub(crate) fn remove(folder: &Path) -> io::Result<()> {
    match fs::remove_dir_all(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        outcome => outcome.to(format_args!("remove {}", folder.display())),
    }
}

/// The file appears whole or not at all.
pub(crate) fn save(path: &Path, record: &impl Serialize) -> io::Result<()> {
    let new = path.with_extension("new");
    write(&new, serde_json::to_vec(record)?)?;
    fs::rename(new, path).to(format_args!("write {}", path.display()))
}

pub(crate) fn load<T: DeserializeOwned>(path: &Path) -> io::Result<T> {
    let read = fs::read(path).and_then(|text| Ok(serde_json::from_slice(&text)?));
    read.to(format_args!("read {}", path.display()))
}
