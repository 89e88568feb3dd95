//! How the watched files stand at one moment.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::Metadata;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use skeg_diagnostic::Consulted;

use super::alarm::Alarm;

/// What is not there has no entry.
#[derive(Default, PartialEq, Eq)]
pub(super) struct Survey(BTreeMap<PathBuf, Stamp>);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stamp {
    Folder,
    File { size: u64, modified: Option<SystemTime>, identity: (u64, u32) },
}

/// Sets the alarm on each folder before it looks there, so that no change falls in between.
struct Surveyor<'a> {
    alarm: &'a mut Alarm,
    watched: BTreeSet<PathBuf>,
    survey: Survey,
}

impl Survey {
    pub(super) fn take(consulted: &BTreeSet<Consulted>, alarm: &mut Alarm) -> io::Result<Self> {
        let mut surveyor = Surveyor { alarm, watched: BTreeSet::new(), survey: Self::default() };
        for consulted in consulted {
            match consulted {
                Consulted::File(path) => surveyor.stamp(path),
                Consulted::Sources(folder) => surveyor.walk(folder, 1, skeg_source::may_hold_sources),
                Consulted::Folder(folder) => surveyor.walk(folder, 1, |_| true),
                Consulted::Tree(path) => surveyor.walk(path, usize::MAX, |_| true),
            }?;
        }
        Ok(surveyor.survey)
    }

    pub(super) fn differences<'a>(&'a self, earlier: &'a Self) -> impl Iterator<Item = &'a PathBuf> {
        let altered = self.0.iter().filter(|(path, stamp)| earlier.0.get(*path) != Some(stamp)).map(|(path, _)| path);
        altered.chain(earlier.0.keys().filter(|path| !self.0.contains_key(*path)))
    }

    pub(super) fn has_lost(&self, earlier: &Self) -> bool {
        self.differences(earlier).any(|path| matches!(self.0.get(path), None | Some(Stamp::File { size: 0, .. })))
    }
}

impl Surveyor<'_> {
    fn walk(&mut self, root: &Path, depth: usize, counts: fn(&Path) -> bool) -> io::Result<()> {
        self.stamp(root)?;
        let (mut pending, mut entered) = (vec![(Path::new(".").join(root), depth)], BTreeSet::new());
        while let Some((folder, depth)) = pending.pop() {
            // Links are followed, and may lead in a circle.
            if !folder.is_dir() || !folder.canonicalize().is_ok_and(|real| entered.insert(real)) {
                continue;
            }
            self.watch(&folder)?;
            // What cannot be listed is the run's to report.
            for entry in std::fs::read_dir(&folder).into_iter().flatten().flatten() {
                let path = entry.path();
                if !is_scratch(&entry.file_name().to_string_lossy()) && counts(&path) {
                    self.stamp(&path)?;
                    pending.extend((depth > 1).then(|| (path, depth - 1)));
                }
            }
        }
        Ok(())
    }

    fn stamp(&mut self, path: &Path) -> io::Result<()> {
        let path: PathBuf = path.components().filter(|part| *part != Component::CurDir).collect();
        // A folder on the way may be missing yet, or be replaced whole. Those of an absolute path are mostly not the
        // project's, and busy, so there the nearest has to do.
        let folders = path.ancestors().skip(1).map(|folder| Path::new(".").join(folder)).filter(|it| it.is_dir());
        folders.take(if path.is_absolute() { 1 } else { usize::MAX }).try_for_each(|folder| self.watch(&folder))?;
        if let Some(real) = path.is_symlink().then(|| path.canonicalize().ok()).flatten() {
            self.watch(real.parent().unwrap_or(&real))?;
        }
        if let Some(metadata) = path.metadata().ok().filter(|it| !is_own_output(it)) {
            self.survey.0.insert(path, Stamp::of(&metadata));
        }
        Ok(())
    }

    fn watch(&mut self, folder: &Path) -> io::Result<()> {
        if self.watched.insert(folder.to_owned()) { self.alarm.watch(folder) } else { Ok(()) }
    }
}

impl Stamp {
    fn of(metadata: &Metadata) -> Self {
        #[cfg(unix)]
        let identity = {
            use std::os::unix::fs::MetadataExt;
            (metadata.ino(), metadata.mode())
        };
        #[cfg(not(unix))]
        let identity = (0, 0);
        let file = Self::File { size: metadata.len(), modified: metadata.modified().ok(), identity };
        if metadata.is_dir() { Self::Folder } else { file }
    }
}

/// A log of the watch that lies among the sources would start each round itself.
#[cfg(unix)]
fn is_own_output(file: &Metadata) -> bool {
    use std::os::fd::{AsFd, BorrowedFd};
    use std::os::unix::fs::MetadataExt;

    static OUTPUTS: std::sync::LazyLock<[Option<(u64, u64)>; 2]> = std::sync::LazyLock::new(|| {
        let metadata = |stream: BorrowedFd<'_>| std::fs::File::from(stream.try_clone_to_owned()?).metadata();
        [io::stdout().as_fd(), io::stderr().as_fd()].map(|it| metadata(it).ok().map(|it| (it.dev(), it.ino())))
    });
    OUTPUTS.contains(&Some((file.dev(), file.ino())))
}

#[cfg(not(unix))]
fn is_own_output(_: &Metadata) -> bool {
    false
}

/// The swap files, locks, backups and trial files of editors, and the state of other tools.
fn is_scratch(name: &str) -> bool {
    ["4913", ".git", ".DS_Store", "__pycache__"].contains(&name)
        || [".#", "._", ".goutputstream-"].iter().any(|start| name.starts_with(start))
        || ["~", "#", ".swp", ".swo", ".swx", ".kate-swp", "___jb_tmp___", "___jb_old___"]
            .iter()
            .any(|end| name.ends_with(end))
}
