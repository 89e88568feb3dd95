//! The cluster has one cgroup, nested under its starter's, and each container has one directly under that.
//!
//! libcontainer takes one path for all hierarchies, though the starter may be somewhere else in each. So in a pod's
//! mount namespace the cluster's cgroups are mounted over the roots.

mod limits;

use std::fs;
use std::hash::BuildHasher;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use rustc_hash::FxBuildHasher;
use rustix::fs::Access;
use serde::{Deserialize, Serialize};

pub(crate) use self::limits::Limits;
use super::Lack;
use crate::error::Step;
use crate::{Error, layout};

const FILE: &str = "cgroups.json";
const ROOT: &str = "/sys/fs/cgroup";
const CONTROLLERS: [&str; 2] = ["memory", "cpu"];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Cgroups {
    pub version: Version,
    /// The cluster's cgroup in each hierarchy, and the root that it is mounted over.
    pub covers: Vec<(PathBuf, PathBuf)>,
    pub can_limit: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Version {
    V1,
    V2,
    /// None is ours: containers stay in the starter's, and the machine's unified hierarchy covers the root.
    None,
}

impl Cgroups {
    pub(super) fn create(folder: &Path) -> Result<Option<Lack>, Error> {
        let name = format!("skeg-{:08x}", FxBuildHasher.hash_one(folder) >> 32);
        let cgroups = Self::choose(&name).ok_or_else(|| Error::Lacks(Lack::of_cgroups()))?;
        // Recorded first, so that they are removed whatever happens next.
        layout::save(&folder.join(FILE), &cgroups)?;
        for own in cgroups.own() {
            layout::make_folder(own)?;
            if cgroups.version == Version::V2 {
                // A controller that the parent does not hand down is in `can_limit` already.
                _ = CONTROLLERS.map(|name| fs::write(own.join("cgroup.subtree_control"), format!("+{name}")));
            }
            inherit_processors(own, cgroups.version)?;
        }
        Ok((!cgroups.can_limit).then(Lack::of_limits))
    }

    pub(super) fn read(folder: &Path) -> io::Result<Self> {
        layout::load(&folder.join(FILE))
    }

    pub(super) fn lack() -> Option<Lack> {
        Self::choose("skeg").map_or_else(|| Some(Lack::of_cgroups()), |it| (!it.can_limit).then(Lack::of_limits))
    }

    /// Once their processes have ended.
    pub(super) fn remove_all(&self, folder: &Path) -> io::Result<()> {
        self.own().try_for_each(remove_tree)?;
        _ = fs::remove_file(folder.join(FILE));
        Ok(())
    }

    /// Kills what a container has left, as it can in a process namespace that it shared.
    pub(crate) fn remove(&self, name: &str) -> io::Result<()> {
        for cgroup in self.own().map(|own| own.join(name)) {
            let listed = fs::read_to_string(cgroup.join("cgroup.procs")).unwrap_or_default();
            for pid in listed.lines().filter_map(|pid| rustix::process::Pid::from_raw(pid.parse().ok()?)) {
                _ = rustix::process::kill_process(pid, rustix::process::Signal::KILL);
            }
        }
        self.own().try_for_each(|own| remove_tree(&own.join(name)))
    }

    fn own(&self) -> impl Iterator<Item = &Path> {
        self.covers.iter().filter(|_| self.version != Version::None).map(|(own, _)| own.as_path())
    }

    fn choose(name: &str) -> Option<Self> {
        let listed = fs::read_to_string("/proc/self/cgroup").ok()?;
        let memberships = listed.lines().filter_map(|line| line.split_once(':')?.1.split_once(':'));
        let (unified, split): (Vec<_>, Vec<_>) = memberships.partition(|(controllers, _)| controllers.is_empty());
        let roots = split.iter().map(|(controllers, path)| (Path::new(ROOT).join(controllers), path));
        let bases: Vec<_> =
            roots.filter(|(root, _)| root.is_dir()).map(|(root, path)| (below(&root, path), root)).collect();
        if !bases.is_empty() && bases.iter().all(|(base, _)| is_writable(base)) {
            let covers = bases.into_iter().map(|(base, root)| (base.join(name), root)).collect();
            let can_limit = CONTROLLERS.iter().all(|name| Path::new(ROOT).join(name).exists());
            return Some(Self { version: Version::V1, covers, can_limit });
        }
        let root = [Path::new(ROOT), &Path::new(ROOT).join("unified")].map(Path::to_owned);
        let root = root.into_iter().find(|root| root.join("cgroup.controllers").exists())?;
        let starter = below(&root, unified.first().map_or("", |(_, path)| path));
        // A cgroup that has processes hands no controllers down, so the cluster's may have to be a sibling.
        let mut ours = starter.ancestors().take_while(|it| it.starts_with(&root) && is_writable(it)).peekable();
        let nearest = ours.peek().copied();
        let (version, own, can_limit) = match (ours.find(|it| hands_down_controllers(it)), nearest) {
            (Some(base), _) => (Version::V2, base.join(name), true),
            (None, Some(base)) => (Version::V2, base.join(name), false),
            (None, None) if rustix::process::geteuid().is_root() => return None,
            (None, None) => (Version::None, root.clone(), false),
        };
        Some(Self { version, covers: vec![(own, ROOT.into())], can_limit })
    }
}

/// In a container, the starter's own cgroup may be what is mounted as the root.
fn below(root: &Path, path: &str) -> PathBuf {
    Some(root.join(path.trim_start_matches('/'))).filter(|it| it.is_dir()).unwrap_or_else(|| root.to_owned())
}

fn is_writable(cgroup: &Path) -> bool {
    [cgroup, &cgroup.join("cgroup.procs")].iter().all(|path| rustix::fs::access(*path, Access::WRITE_OK).is_ok())
}

fn hands_down_controllers(cgroup: &Path) -> bool {
    let enabled = fs::read_to_string(cgroup.join("cgroup.subtree_control")).unwrap_or_default();
    CONTROLLERS.iter().all(|wanted| enabled.split_whitespace().any(|it| it == *wanted))
}

/// On v1, a new cpuset has no processors, and takes no process until it has some.
fn inherit_processors(cgroup: &Path, version: Version) -> io::Result<()> {
    if version != Version::V1 || !cgroup.join("cpuset.cpus").exists() {
        return Ok(());
    }
    for file in ["cpuset.cpus", "cpuset.mems"] {
        layout::write(&cgroup.join(file), fs::read(cgroup.with_file_name(file))?)?;
    }
    layout::write(&cgroup.join("cgroup.clone_children"), "1")
}

fn remove_tree(cgroup: &Path) -> io::Result<()> {
    let walk = walkdir::WalkDir::new(cgroup).contents_first(true).into_iter();
    walk.flatten().filter(|entry| entry.file_type().is_dir()).try_for_each(|entry| match fs::remove_dir(entry.path()) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        outcome => outcome.to(format_args!("remove the cgroup {}", entry.path().display())),
    })
}
