//! Replaces all the files of a volume at once, in the way that programs that watch them know from Kubernetes: each name
//! is a link into `..data`, which is a link to a folder that has one whole version.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, ErrorKind};
use std::os::unix::fs::{chown, symlink};
use std::path::{Component, Path, PathBuf};

use crate::error::{Step, failure};
use crate::layout;

const CURRENT: &str = "..data";
const NEXT: &str = "..data_tmp";

pub(crate) type Files = BTreeMap<PathBuf, File>;

#[derive(PartialEq, Eq)]
pub(crate) struct File {
    pub bytes: Vec<u8>,
    pub mode: u32,
    pub owner: Option<u32>,
}

/// Containers have `folder` read-only, so nothing else changes it. What is made in it takes its group.
pub(super) fn replace(folder: &Path, files: &Files, has_group: bool) -> io::Result<()> {
    let (old, new) = (
        fs::read_link(folder.join(CURRENT)).ok(),
        jiff::Timestamp::now().strftime("..%Y_%m_%d_%H_%M_%S.%f").to_string(),
    );
    layout::make_folder(&folder.join(&new))?;
    for (path, File { bytes, mode, owner }) in files {
        if !path.components().all(|it| matches!(it, Component::Normal(_) | Component::CurDir)) {
            return failure(format!("{} is not a place in it", path.display()));
        }
        let path = folder.join(&new).join(path);
        path.parent().map_or(Ok(()), layout::make_folder)?;
        layout::write(&path, bytes)?;
        match chown(&path, *owner, None) {
            // The cluster has no such user, which its containers will say, with how to mend it.
            Err(error) if error.kind() == ErrorKind::InvalidInput => {}
            given => given.to("give a token to the pod's user")?,
        }
        layout::set_mode(&path, mode | if has_group { 0o440 } else { 0 })?;
    }
    _ = fs::remove_file(folder.join(NEXT));
    symlink(&new, folder.join(NEXT))?;
    fs::rename(folder.join(NEXT), folder.join(CURRENT))?;

    let names = layout::names_in(&folder.join(&new));
    for name in &names {
        match symlink(Path::new(CURRENT).join(name), folder.join(name)) {
            Err(error) if error.kind() != ErrorKind::AlreadyExists => return Err(error),
            _ => {}
        }
    }
    let Some(old) = old.map(|old| folder.join(old)) else { return Ok(()) };
    for gone in layout::names_in(&old).iter().filter(|name| !names.contains(name)) {
        _ = fs::remove_file(folder.join(gone));
    }
    layout::remove(&old)
}
