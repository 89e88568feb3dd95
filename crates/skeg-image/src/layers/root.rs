//! Reaching into a folder that untrusted content fills. The kernel resolves each path as if that folder were `/`.

use std::ffi::OsStr;
use std::fs;
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::{Component, Path, PathBuf};

use rustix::fs::{
    AtFlags, CWD, FileType, Mode, OFlags, ResolveFlags, Stat, XattrFlags, fchmod, fsetxattr, mkdirat, openat, openat2,
    statat, unlinkat,
};
use rustix::io::Errno;

pub(super) const OPAQUE: &str = "user.overlay.opaque";
/// Removing a tree takes a frame of the stack and a descriptor for each level.
const MOST_DEPTH: usize = 200;
const FOLDER: OFlags = OFlags::RDONLY.union(OFlags::DIRECTORY).union(OFlags::CLOEXEC);

pub(super) struct Root(OwnedFd);

impl Root {
    pub(super) fn create(path: &Path) -> io::Result<Self> {
        make_folder(CWD, path.as_os_str()).map(Self)
    }

    pub(super) fn open(&self, path: &Path) -> io::Result<OwnedFd> {
        let path = Path::new(".").join(path);
        let open = |flags| openat2(&self.0, &path, FOLDER, Mode::empty(), ResolveFlags::IN_ROOT | flags);
        match open(ResolveFlags::NO_SYMLINKS) {
            Err(Errno::LOOP) => {}
            opened => return Ok(opened?),
        }
        // The kernel gives up on a `..` if anything on the machine is renamed or mounted meanwhile.
        let mut tries = (0..1000).map(|_| open(ResolveFlags::NO_MAGICLINKS));
        let folder = tries.find(|it| !matches!(it, Err(Errno::AGAIN))).unwrap_or(Err(Errno::AGAIN))?;
        let depth = |folder| fs::read_link(path_of(folder)).map(|path| path.components().count());
        check_depth(depth(&folder)?.saturating_sub(depth(&self.0)?))?;
        Ok(folder)
    }

    /// A layer need not list the folders that its files are in.
    pub(super) fn open_or_create(&self, path: &Path) -> io::Result<OwnedFd> {
        match (self.open(path), path.parent().zip(path.file_name())) {
            (Err(error), Some((parent, name))) if is_missing(&error) => {
                let parent = self.open_or_create(parent)?;
                match look(&parent, name)? {
                    Some(found) if !is_whiteout(&found) => Err(error),
                    // Opening it by its path checks how deep links have led.
                    _ => replace_with_folder(&parent, name).and_then(|_| self.open(path)),
                }
            }
            (opened, _) => opened,
        }
    }
}

/// A name in an archive, as a path from the root.
pub(super) fn inside(name: &[u8]) -> io::Result<PathBuf> {
    let mut path = PathBuf::new();
    for component in Path::new(OsStr::from_bytes(name)).components() {
        match component {
            Component::Normal(part) => path.push(part),
            Component::ParentDir if !path.pop() => return Err(io::Error::other("it leads out of the layer")),
            _ => {}
        }
    }
    check_depth(path.components().count()).map(|()| path)
}

/// Keeps a folder that is there. One that takes the place of anything else hides what the layers below have in it.
pub(super) fn replace_with_folder(parent: &OwnedFd, name: &OsStr) -> io::Result<OwnedFd> {
    match look(parent, name)? {
        None => make_folder(parent, name),
        Some(found) if is_folder(&found) => Ok(openat(parent, name, FOLDER | OFlags::NOFOLLOW, Mode::empty())?),
        Some(_) => {
            unlinkat(parent, name, AtFlags::empty())?;
            make_folder(parent, name).and_then(|folder| make_opaque(&folder).map(|()| folder))
        }
    }
}

/// Runs `make`, which must fail if the name is taken, after removing what has that name.
pub(super) fn replace<T>(parent: &OwnedFd, name: &OsStr, make: impl Fn() -> Result<T, Errno>) -> io::Result<T> {
    match make() {
        Err(Errno::EXIST) => {}
        outcome => return Ok(outcome?),
    }
    match unlinkat(parent, name, AtFlags::empty()) {
        Err(Errno::ISDIR) => fs::remove_dir_all(path_of(parent).join(name))?,
        removed => removed?,
    }
    Ok(make()?)
}

pub(super) fn make_opaque(folder: &OwnedFd) -> io::Result<()> {
    fsetxattr(folder, OPAQUE, b"y", XattrFlags::empty()).map_err(|error| match error {
        Errno::NOTSUP => io::Error::other("the file system has no extended attributes: set SKEG_HOME to one that has"),
        error => error.into(),
    })
}

pub(super) fn look(parent: &OwnedFd, name: &OsStr) -> io::Result<Option<Stat>> {
    crate::error::unless_absent(statat(parent, name, AtFlags::SYMLINK_NOFOLLOW).map_err(Into::into))
}

pub(super) fn is_folder(found: &Stat) -> bool {
    FileType::from_raw_mode(found.st_mode) == FileType::Directory
}

/// No other device is ever made.
fn is_whiteout(found: &Stat) -> bool {
    FileType::from_raw_mode(found.st_mode) == FileType::CharacterDevice
}

fn make_folder(parent: impl std::os::fd::AsFd, name: &OsStr) -> io::Result<OwnedFd> {
    mkdirat(&parent, name, Mode::RWXU)?;
    let folder = openat(&parent, name, FOLDER | OFlags::NOFOLLOW, Mode::empty())?;
    fchmod(&folder, Mode::from_raw_mode(0o755))?;
    Ok(folder)
}

fn is_missing(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

fn path_of(folder: &OwnedFd) -> PathBuf {
    format!("/proc/self/fd/{}", folder.as_raw_fd()).into()
}

fn check_depth(depth: usize) -> io::Result<()> {
    if depth > MOST_DEPTH {
        return Err(io::Error::other(format!("it is past the limit of {MOST_DEPTH} folders deep")));
    }
    Ok(())
}
