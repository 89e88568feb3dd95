//! `fsGroup`. Another pod may be changing the volume meanwhile, so the walk goes by handles and follows no link.

use std::io;
use std::os::fd::{AsFd, AsRawFd};
use std::path::Path;

use rustix::fs::{AtFlags, CWD, FileType, Gid, Mode, OFlags};

use crate::error::failure;

const MOST_DEPTH: usize = 500;
const FOR_FILES: u32 = 0o660;
const FOR_FOLDERS: u32 = 0o2770;

/// If it `looks_first`, a folder that is the group's is taken to be so throughout.
pub(super) fn give(folder: &Path, group: u32, looks_first: bool) -> io::Result<()> {
    let top = rustix::fs::stat(folder)?;
    if looks_first && top.st_gid == group && top.st_mode & FOR_FOLDERS == FOR_FOLDERS {
        return Ok(());
    }
    walk(&CWD, folder, Gid::from_raw(group), 0)
}

fn walk(parent: &dyn AsFd, name: &Path, group: Gid, depth: usize) -> io::Result<()> {
    let Ok(file) = rustix::fs::openat(parent, name, OFlags::PATH | OFlags::NOFOLLOW | OFlags::CLOEXEC, Mode::empty())
    else {
        return Ok(());
    };
    let (mode, by_handle) = (rustix::fs::fstat(&file)?.st_mode, format!("/proc/self/fd/{}", file.as_raw_fd()));
    let added = match FileType::from_raw_mode(mode) {
        FileType::Symlink => return Ok(()),
        FileType::Directory if depth == MOST_DEPTH => {
            return failure(format!("its folders are over {MOST_DEPTH} deep"));
        }
        FileType::Directory => {
            std::fs::read_dir(&by_handle)?
                .try_for_each(|entry| walk(&file, entry?.file_name().as_ref(), group, depth + 1))?;
            FOR_FOLDERS
        }
        _ => FOR_FILES,
    };
    rustix::fs::chownat(&file, "", None, Some(group), AtFlags::EMPTY_PATH)?;
    Ok(rustix::fs::chmod(by_handle, Mode::from_raw_mode(mode | added))?)
}
