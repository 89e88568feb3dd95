//! Unpacked layers. Each has a folder, with its files in `root` and a seal that is made last.
//!
//! Waiting for the disk takes far longer than unpacking a small layer. So the seal of a small one holds only until the
//! machine restarts, when the layer is unpacked again, and only a large one is synced and sealed for good.

mod attributes;
mod owners;
mod root;
mod unpack;

use std::collections::HashSet;
use std::fs::{self, File};
use std::hash::BuildHasher;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

pub(crate) use self::owners::OWNERS;
use crate::compression::{decompress, each_entry};
use crate::digest::Hashing;
use crate::error::unless_absent;
use crate::store::{Lease, children, private_folder};
use crate::{Digest, Error, Layer, Name, Record, Store};

const FORMAT: u32 = 1;
const ROOT: &str = "root";
/// A symbolic link, since that is written and read in one call.
const SEAL: &str = "seal";
const MOST_UNSYNCED_BYTES: u64 = 128 << 20;

static BOOT: LazyLock<Option<String>> =
    LazyLock::new(|| Some(fs::read_to_string("/proc/sys/kernel/random/boot_id").ok()?.trim().to_owned()));

impl Store {
    /// Removes each unpacked layer that no stored image has and that is not in use. It blocks.
    pub fn sweep(&self, layers: &Path, in_use: &HashSet<PathBuf, impl BuildHasher>) -> Result<(), Error> {
        self.when_idle(|records| {
            let stored = records.iter().flat_map(|record| &record.layers);
            let kept: HashSet<_> = stored.map(|layer| folder(layers, &layer.diff_id)).collect();
            let is_ours = |path: &Path| {
                path.file_name().is_some_and(|name| Digest::try_from(format!("sha256:{}", name.display())).is_ok())
            };
            let unused = |path: &&PathBuf| is_ours(path) && !kept.contains(*path) && !in_use.contains(&path.join(ROOT));
            let remove = |path: &PathBuf| clear(path).and_then(|()| fs::remove_dir(path)).map_err(Error::file(path));
            children(layers)?.iter().filter(unused).try_for_each(remove)
        })
    }
}

impl Layer {
    /// Checks that `blob` decompresses to what the image lists, without unpacking it.
    pub(crate) fn verify(&self, blob: &Path) -> Result<(), Error> {
        if self.blob == self.diff_id {
            return Ok(());
        }
        let read = || -> io::Result<_> {
            let mut input = Hashing::new(decompress(File::open(blob)?)?);
            each_entry(&mut input, |_, _| Ok(())).map(|_| input.digest())
        };
        let fault = match read() {
            Ok(digest) if digest == self.diff_id => return Ok(()),
            Ok(_) => "is not what its image lists".to_owned(),
            Err(error) => format!("cannot be read: {error}"),
        };
        Err(Error::Content(format!("the layer {} {fault}", self.blob.short())))
    }
}

/// The lower folders of an overlay, lowest first, if they are all unpacked.
pub(crate) fn stack(layers: &Path, record: &Record) -> Option<Vec<PathBuf>> {
    let mut roots = Vec::new();
    for layer in &record.layers {
        let folder = folder(layers, &layer.diff_id);
        let root = is_sealed(&folder).then(|| folder.join(ROOT))?;
        // Overlayfs ignores the mark on the root of a layer, and refuses a folder that is there twice.
        let hides_all = rustix::fs::getxattr(&root, root::OPAQUE, &mut [0; 1]).is_ok();
        roots.retain(|lower| !hides_all && *lower != root);
        roots.push(root);
    }
    Some(roots)
}

/// Unpacks a layer unless that has been done, and waits if it is being done. Says whether this call did it.
pub(crate) fn ensure(lease: &Lease, layers: &Path, name: &Name, layer: &Layer) -> Result<bool, Error> {
    let (folder, blob) = (folder(layers, &layer.diff_id), lease.store.blob_path(&layer.blob));
    private_folder(&folder)?;
    let lock = File::open(&folder).and_then(|lock| lock.lock().map(|()| lock)).map_err(Error::file(&folder))?;
    if is_sealed(&folder) {
        return Ok(false);
    }
    let blob = File::open(&blob).map_err(Error::file(&blob))?;
    let fill = || {
        clear(&folder)?;
        let mut input = Hashing::new(decompress(blob)?);
        let size = unpack::unpack(&mut input, &folder.join(ROOT))?;
        if input.digest() != layer.diff_id {
            return Err(io::Error::other(format!(
                "its content is {}, which is not what the image lists",
                input.digest()
            )));
        }
        let boot = BOOT.as_deref().filter(|_| size <= MOST_UNSYNCED_BYTES);
        if boot.is_none() {
            rustix::fs::syncfs(&lock)?;
        }
        std::os::unix::fs::symlink(seal(boot), folder.join(SEAL))
    };
    fill().map(|()| true).map_err(|error| {
        _ = clear(&folder);
        Error::Unpack { name: name.familiar(), layer: layer.diff_id.short().to_owned(), reason: error.to_string() }
    })
}

fn folder(layers: &Path, diff_id: &Digest) -> PathBuf {
    layers.join(diff_id.hex())
}

/// It names the ids too: once the user has other subordinate ids, the files have the wrong owners.
fn seal(boot: Option<&str>) -> PathBuf {
    format!("{FORMAT} {} {}", OWNERS.maps.short(), boot.unwrap_or("synced")).into()
}

fn is_sealed(folder: &Path) -> bool {
    fs::read_link(folder.join(SEAL)).is_ok_and(|found| found == seal(BOOT.as_deref()) || found == seal(None))
}

fn clear(folder: &Path) -> io::Result<()> {
    if unless_absent(fs::remove_file(folder.join(SEAL)))?.is_some() {
        File::open(folder)?.sync_all()?;
    }
    unless_absent(fs::remove_dir_all(folder.join(ROOT))).map(drop)
}
