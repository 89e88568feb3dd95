//! The folder that holds one cluster.

mod locks;

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

pub(crate) use self::locks::CONTAINER_GRACE;
pub use self::locks::Running;
use crate::identity::Identity;
use crate::{Error, Nodes, os, real};

/// The name of the context, the cluster and the user in the kubeconfig.
pub const CONTEXT: &str = "skeg";

/// `SKEG_HOME` may be a folder with other things in it, so all of the cluster is in this one.
const FOLDER: &str = "local-cluster";
/// Held by the one process that may change the folder. It is never deleted, since another may be waiting for it.
const LOCK: &str = "lock";
/// Held as well, while that process serves.
const READY: &str = "ready";
const STATE: &str = "state";
/// A new cluster's state, until it is whole.
const NEW_STATE: &str = "state.new";
const KUBECONFIG: &str = "kubeconfig";
const PORT: &str = "port";
/// Says which build of skeg serves the cluster.
const PROGRAM: &str = "program";
const LOG: &str = "log";
const NEW_FILE: &str = "file.new";

const LONGEST_LOG_BYTES: u64 = 1 << 20;

#[derive(Clone, Debug)]
pub struct Home {
    root: PathBuf,
    folder: PathBuf,
}

impl Home {
    /// `SKEG_HOME`, or else `.skeg` in the user's home folder.
    pub fn locate() -> Result<Self, Error> {
        let named = std::env::var_os("SKEG_HOME").filter(|path| !path.is_empty()).map(PathBuf::from);
        let root = named.or_else(|| Some(std::env::home_dir()?.join(".skeg"))).ok_or(Error::NoHome)?;
        let root = std::path::absolute(&root).map_err(Error::file(&root))?;
        Ok(Self { folder: root.join(FOLDER), root })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn has_cluster(&self) -> bool {
        // What cannot be looked at may well be there.
        self.state().try_exists().unwrap_or(true)
    }

    pub fn kubeconfig(&self) -> PathBuf {
        self.folder.join(KUBECONFIG)
    }

    /// Where `skeg serve` keeps its queue and its token, unless told otherwise.
    pub fn orchestrator(&self) -> PathBuf {
        self.root.join("orchestrator")
    }

    /// The store of images, which outlives a reset.
    pub fn images(&self) -> PathBuf {
        self.folder.join("images")
    }

    /// The settings, volumes and containers of a real node.
    pub fn node(&self) -> PathBuf {
        self.folder.join("node")
    }

    /// None if there is no cluster.
    pub fn nodes(&self) -> Result<Option<Nodes>, Error> {
        self.has_cluster().then(|| Ok(Identity::read(&self.state())?.nodes)).transpose()
    }

    /// Whether this very build was the last to serve the cluster.
    pub fn has_this_program(&self) -> bool {
        fs::read_to_string(self.folder.join(PROGRAM)).is_ok_and(|stamp| stamp == program_stamp())
    }

    /// Kills the cluster, and deletes its objects, volumes and credentials. The process must have one thread.
    pub fn reset(&self) -> Result<(), Error> {
        self.kill_daemon()?;
        if !self.folder.exists() {
            return Ok(());
        }
        let _lock = self.try_lock(LOCK)?.ok_or_else(|| Error::Busy(self.folder.join(LOCK)))?;
        // Half of it must not be taken for a damaged cluster.
        let doomed = self.clear_new_state()?;
        unless_absent(fs::rename(self.state(), doomed), &self.state())?;
        self.clear_new_state()?;
        real::erase(self)?;
        let files = [READY, KUBECONFIG, PORT, PROGRAM, LOG, NEW_FILE].map(|name| self.folder.join(name));
        files.iter().try_for_each(|path| unless_absent(fs::remove_file(path), path))
    }

    /// For the messages of a cluster that runs in the background. It can be read too.
    pub fn open_log(&self) -> Result<File, Error> {
        self.make()?;
        let path = self.folder.join(LOG);
        if path.metadata().is_ok_and(|log| log.len() > LONGEST_LOG_BYTES) {
            unless_absent(fs::remove_file(&path), &path)?;
        }
        os::options().create(true).read(true).append(true).open(&path).map_err(Error::file(&path))
    }

    /// The one that was served last.
    pub(crate) fn port(&self) -> Option<u16> {
        fs::read_to_string(self.folder.join(PORT)).ok()?.trim().parse().ok()
    }

    pub(crate) fn state(&self) -> PathBuf {
        self.folder.join(STATE)
    }

    /// The state appears whole, as `fill` leaves it, or not at all.
    pub(crate) fn create_state(&self, fill: impl FnOnce(&Path) -> Result<(), Error>) -> Result<(), Error> {
        let new = self.clear_new_state()?;
        fs::create_dir(&new).and_then(|()| os::make_private(&new)).map_err(Error::file(&new))?;
        fill(&new)?;
        os::sync_folder(&new).and_then(|()| fs::rename(&new, self.state())).map_err(Error::file(&new))?;
        [&self.folder, &self.root].into_iter().try_for_each(|it| os::sync_folder(it).map_err(Error::file(it)))
    }

    fn clear_new_state(&self) -> Result<PathBuf, Error> {
        let path = self.folder.join(NEW_STATE);
        unless_absent(fs::remove_dir_all(&path), &path).map(|()| path)
    }

    /// Makes the folder, for its owner alone.
    pub fn make(&self) -> Result<(), Error> {
        let is_ours_alone = !fs::read_dir(&self.root).is_ok_and(|mut entries| entries.next().is_some());
        fs::create_dir_all(&self.folder).map_err(Error::file(&self.folder))?;
        let mut private = [&self.folder].into_iter().chain(is_ours_alone.then_some(&self.root));
        private.try_for_each(|folder| os::make_private(folder).map_err(Error::file(folder)))
    }

    /// Each start writes these again, so they need not be synced. An unchanged one needs no room on the disk.
    fn write(&self, name: &str, text: &str) -> Result<(), Error> {
        let (path, new) = (self.folder.join(name), self.folder.join(NEW_FILE));
        if fs::read_to_string(&path).is_ok_and(|old| old == text) {
            return Ok(());
        }
        let file = os::options().create(true).truncate(true).write(true).open(&new);
        let written = file.and_then(|mut file| file.write_all(text.as_bytes()));
        written.and_then(|()| fs::rename(&new, &path)).map_err(Error::file(&path))
    }
}

fn program_stamp() -> String {
    let file = std::env::current_exe().and_then(fs::metadata).ok();
    format!("{} {:?}\n", env!("CARGO_PKG_VERSION"), file.map(|it| (it.len(), it.modified().ok())))
}

fn unless_absent<T: Default>(outcome: io::Result<T>, path: &Path) -> Result<T, Error> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(T::default()),
        outcome => outcome.map_err(Error::file(path)),
    }
}
