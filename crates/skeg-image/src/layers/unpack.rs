//! A layer's tar stream to a lower folder of an overlay.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use rustix::fs::{
    AtFlags, FileType, Mode, OFlags, Timespec, Timestamps, XattrFlags, chownat, fchmod, fchown, fsetxattr, futimens,
    linkat, mknodat, openat, symlinkat, utimensat,
};
use rustix::io::Errno;
use tar::EntryType;

use super::OWNERS;
use super::attributes::attributes;
use super::root::{self, Root, inside, replace};
use crate::compression::{BUFFER_BYTES, Entry, each_entry};
use crate::error::excerpt;

const WHITEOUT: &[u8] = b".wh.";
const OPAQUE_WHITEOUT: &[u8] = b".wh..opq";
const CAPABILITY: &[u8] = b"security.capability";

/// The folder that the last entry was in. Most entries follow one in the same folder.
struct Parent {
    path: PathBuf,
    folder: OwnedFd,
    modified: i64,
}

/// Makes the folder `path`, and returns the size of the files in it.
pub(super) fn unpack(input: &mut dyn Read, path: &Path) -> io::Result<u64> {
    let root = Root::create(path)?;
    let mut last = None;
    let size = each_entry(input, |entry, headers| {
        add(&root, &mut last, entry, headers).map_err(|error| {
            io::Error::other(format!("{}: {error}", excerpt(&String::from_utf8_lossy(&entry.path_bytes()))))
        })
    })?;
    last.map_or(Ok(()), Parent::leave).map(|()| size)
}

fn add(root: &Root, last: &mut Option<Parent>, entry: &mut Entry<'_, '_>, headers: &[u8]) -> io::Result<()> {
    let kind = entry.header().entry_type();
    if matches!(kind, EntryType::Char | EntryType::Block | EntryType::XGlobalHeader) {
        return Ok(());
    }
    let path = inside(&entry.path_bytes())?;
    let Some((within, name)) = path.parent().zip(path.file_name()) else {
        last.take().map_or(Ok(()), Parent::leave)?;
        return if kind.is_dir() {
            describe(root.open(&path)?, entry, headers)
        } else {
            Err(io::Error::other("it has no name"))
        };
    };
    last.take_if(|parent| parent.path != within).map_or(Ok(()), Parent::leave)?;
    let parent = match last {
        Some(parent) => &parent.folder,
        None => &last.insert(Parent::enter(root, within)?).folder,
    };
    if let Some(hidden) = name.as_bytes().strip_prefix(WHITEOUT) {
        return hide(parent, hidden);
    }
    let target = entry.link_name_bytes().unwrap_or_default().into_owned();
    match kind {
        EntryType::Directory => describe(root::replace_with_folder(parent, name)?, entry, headers),
        // The oldest archives tell a folder only by its name.
        EntryType::Regular if entry.path_bytes().ends_with(b"/") => {
            describe(root::replace_with_folder(parent, name)?, entry, headers)
        }
        EntryType::Regular | EntryType::Continuous | EntryType::GNUSparse => write_file(parent, name, entry, headers),
        EntryType::Symlink => {
            replace(parent, name, || symlinkat(OsStr::from_bytes(&target), parent, name))?;
            OWNERS.give(owner(entry), |user, group| chownat(parent, name, user, group, AtFlags::SYMLINK_NOFOLLOW))?;
            Ok(utimensat(parent, name, &times(modified(entry)), AtFlags::SYMLINK_NOFOLLOW)?)
        }
        EntryType::Link => {
            let target = inside(&target)?;
            let (folder, file) = target.parent().zip(target.file_name()).ok_or(Errno::PERM)?;
            let linked = root
                .open(folder)
                .and_then(|folder| replace(parent, name, || linkat(&folder, file, parent, name, AtFlags::empty())));
            linked.map_err(|error| io::Error::other(format!("it is a hard link to no file of this layer ({error})")))
        }
        EntryType::Fifo => {
            replace(parent, name, || mknodat(parent, name, FileType::Fifo, Mode::RUSR, 0))?;
            let flags = OFlags::RDONLY | OFlags::NONBLOCK | OFlags::NOFOLLOW | OFlags::CLOEXEC;
            describe(openat(parent, name, flags, Mode::empty())?, entry, headers)
        }
        other => Err(io::Error::other(format!("it is of the unknown type {:?}", char::from(other.as_byte())))),
    }
}

fn write_file(parent: &OwnedFd, name: &OsStr, entry: &mut Entry<'_, '_>, headers: &[u8]) -> io::Result<()> {
    let flags = OFlags::WRONLY | OFlags::CREATE | OFlags::EXCL | OFlags::CLOEXEC;
    let file = File::from(replace(parent, name, || openat(parent, name, flags, Mode::RUSR | Mode::WUSR))?);
    let mut output = BufWriter::with_capacity(BUFFER_BYTES, &file);
    if io::copy(entry, &mut output)? != entry.size() {
        return Err(io::Error::other("the layer ends in the middle of it"));
    }
    output.flush()?;
    describe(&file, entry, headers)
}

/// A whiteout hides only what the layers below have.
fn hide(parent: &OwnedFd, hidden: &[u8]) -> io::Result<()> {
    let name = OsStr::from_bytes(hidden);
    match hidden {
        OPAQUE_WHITEOUT => root::make_opaque(parent),
        b"" | b"." | b".." => Err(io::Error::other("it is a whiteout of no file")),
        _ => match root::look(parent, name)? {
            None => Ok(mknodat(parent, name, FileType::CharacterDevice, Mode::empty(), 0)?),
            Some(found) if root::is_folder(&found) => root::make_opaque(&root::replace_with_folder(parent, name)?),
            Some(_) => Ok(()),
        },
    }
}

/// In this order, since a change of owner drops the set-id bits and the capabilities.
fn describe(file: impl AsFd, entry: &Entry<'_, '_>, headers: &[u8]) -> io::Result<()> {
    let has_owner = OWNERS.give(owner(entry), |user, group| fchown(&file, user, group))?;
    // What was to become some user must not become root instead.
    let bits = if has_owner { 0o7777 } else { 0o1777 };
    fchmod(&file, Mode::from_raw_mode(entry.header().mode()? & bits))?;
    for (key, value) in attributes(headers) {
        let set = || fsetxattr(&file, OsStr::from_bytes(key), value, XattrFlags::empty());
        if key == CAPABILITY && OWNERS.is_root {
            set().map_err(|error| io::Error::other(format!("its capabilities cannot be set: {error}")))?;
        } else if key.starts_with(b"user.") && !key.starts_with(b"user.overlay.") {
            // These are only notes, which not every file or file system can take.
            _ = set();
        }
    }
    Ok(futimens(&file, &times(modified(entry)))?)
}

/// Some writers leave these fields blank.
fn owner(entry: &Entry<'_, '_>) -> (u64, u64) {
    (entry.header().uid().unwrap_or(0), entry.header().gid().unwrap_or(0))
}

fn modified(entry: &Entry<'_, '_>) -> i64 {
    entry.header().mtime().unwrap_or(0).try_into().unwrap_or(0)
}

fn times(seconds: i64) -> Timestamps {
    let time = Timespec { tv_sec: seconds, tv_nsec: 0 };
    Timestamps { last_access: time, last_modification: time }
}

impl Parent {
    fn enter(root: &Root, path: &Path) -> io::Result<Self> {
        let folder = File::from(root.open_or_create(path)?);
        Ok(Self { path: path.to_owned(), modified: folder.metadata()?.mtime(), folder: folder.into() })
    }

    /// Adding to a folder has changed its time.
    fn leave(self) -> io::Result<()> {
        Ok(futimens(&self.folder, &times(self.modified))?)
    }
}
