//! The files of an image that is being packed, and its one layer.

use std::collections::{BTreeMap, HashMap};
use std::fs::{File, Metadata};
use std::io::{self, Read, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use tar::{EntryType, Header};

use super::fault;
use crate::Digest;
use crate::archive::from_root;
use crate::compression::{MOST_BYTES, MOST_ENTRIES, too_large};
use crate::digest::Hashing;

const MOST_LINKS: usize = 40;
/// For looking up hosts and users.
const TEXTS: [(&str, &str); 3] = [
    ("/etc/nsswitch.conf", "passwd: files\ngroup: files\nhosts: files dns\n"),
    ("/etc/passwd", "root:x:0:0:root:/root:/bin/sh\nnobody:x:65534:65534:nobody:/tmp:/bin/sh\n"),
    ("/etc/group", "root:x:0:\nnogroup:x:65534:\n"),
];

/// By absolute path, with no link before the last part.
pub(super) struct Tree {
    nodes: BTreeMap<PathBuf, Node>,
    size: u64,
}

#[derive(Debug)]
pub(super) enum Node {
    Folder { mode: u32 },
    File { source: PathBuf, stamp: Stamp },
    Text(&'static str),
    Link(PathBuf),
}

/// Differs once a file has been touched.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Stamp {
    size: u64,
    is_executable: bool,
    inode: u64,
    changed: [i64; 4],
}

impl Tree {
    /// With what every image has.
    pub(super) fn new() -> io::Result<Self> {
        let mut tree = Self { nodes: BTreeMap::new(), size: 0 };
        // Where these lead into /usr, programs and the loader take either path for granted.
        for name in ["/bin", "/sbin", "/lib", "/lib64"].map(Path::new) {
            if let Some(target) = name.read_link().ok().filter(|it| from_root(it).starts_with("/usr")) {
                tree.put(&from_root(&target), Node::FOLDER)?;
                tree.put(name, Node::Link(target))?;
            }
        }
        tree.put("/tmp".as_ref(), Node::Folder { mode: 0o1777 })?;
        tree.put("/root".as_ref(), Node::FOLDER)?;
        TEXTS.into_iter().try_for_each(|(path, text)| tree.put(path.as_ref(), Node::Text(text)))?;
        Ok(tree)
    }

    pub(super) fn has(&self, path: &Path) -> bool {
        self.nodes.contains_key(&self.locate(path))
    }

    /// A file replaces a file, and a folder joins a folder.
    pub(super) fn put(&mut self, path: &Path, node: Node) -> io::Result<()> {
        let is_folder = |node: &Node| matches!(node, Node::Folder { .. });
        let path = if is_folder(&node) { self.follow(path, &mut 0) } else { self.locate(path) };
        let clash = |path| Err(fault(path, "in the image this would be both a file and a folder"));
        let Some(parent) = path.parent() else { return if is_folder(&node) { Ok(()) } else { clash(&path) } };
        for folder in parent.ancestors().filter(|it| it.parent().is_some()) {
            match self.nodes.insert(folder.to_owned(), Node::FOLDER) {
                Some(old) if !is_folder(&old) => return clash(folder),
                Some(old) => {
                    self.nodes.insert(folder.to_owned(), old);
                    break;
                }
                None => {}
            }
        }
        if let Node::File { stamp, .. } = &node {
            self.size += stamp.size;
        }
        match self.nodes.get(&path).map(is_folder) {
            _ if self.size > MOST_BYTES || self.nodes.len() as u64 >= MOST_ENTRIES => return Err(too_large()),
            Some(was_folder) if was_folder != is_folder(&node) => return clash(&path),
            Some(true) => {}
            _ => _ = self.nodes.insert(path, node),
        }
        Ok(())
    }

    /// Whether both are the same entry.
    pub(super) fn are_same(&self, left: &Path, right: &Path) -> bool {
        self.locate(left) == self.locate(right)
    }

    pub(super) fn fingerprint(&self) -> Digest {
        let mut hashing = Hashing::new(io::sink());
        for entry in &self.nodes {
            _ = hashing.write_all(format!("{entry:?}").as_bytes());
        }
        hashing.digest()
    }

    /// Everything belongs to root, can be read by all, and dates from 1970.
    pub(super) fn write(&self, output: &mut dyn Write) -> io::Result<()> {
        let mut archive = tar::Builder::new(output);
        let mut written = HashMap::new();
        for (path, node) in &self.nodes {
            let path = path.strip_prefix("/").unwrap_or(path);
            match node {
                Node::Folder { mode } => {
                    archive.append_data(&mut header(EntryType::Directory, *mode, 0), path, io::empty())?;
                }
                Node::Text(text) => {
                    archive.append_data(
                        &mut header(EntryType::Regular, 0o644, text.len() as u64),
                        path,
                        text.as_bytes(),
                    )?;
                }
                Node::Link(target) => archive.append_link(&mut header(EntryType::Symlink, 0o777, 0), path, target)?,
                Node::File { source, stamp } => {
                    let mode = if stamp.is_executable { 0o755 } else { 0o644 };
                    let first = *written.entry(source).or_insert(path);
                    if first != path {
                        archive.append_link(&mut header(EntryType::Link, mode, 0), path, first)?;
                        continue;
                    }
                    let file = File::open(source).map_err(|error| fault(source, error))?;
                    archive.append_data(
                        &mut header(EntryType::Regular, mode, stamp.size),
                        path,
                        (&file).take(stamp.size),
                    )?;
                    if Stamp::of(&file.metadata()?) != *stamp {
                        return Err(fault(source, "it changed while it was packed, so try again"));
                    }
                }
            }
        }
        archive.finish()
    }

    fn locate(&self, path: &Path) -> PathBuf {
        let path = from_root(path);
        path.parent()
            .zip(path.file_name())
            .map_or(path.clone(), |(parent, name)| self.follow(parent, &mut 0).join(name))
    }

    fn follow(&self, path: &Path, links: &mut usize) -> PathBuf {
        let mut real = PathBuf::from("/");
        for part in from_root(path).iter().skip(1) {
            real.push(part);
            if let Some(Node::Link(target)) = self.nodes.get(&real).filter(|_| *links < MOST_LINKS) {
                *links += 1;
                real = self.follow(&real.with_file_name("").join(target), links);
            }
        }
        real
    }
}

impl Node {
    pub(super) const FOLDER: Self = Self::Folder { mode: 0o755 };

    pub(super) fn file(source: &Path, metadata: &Metadata) -> Self {
        Self::File { source: source.to_owned(), stamp: Stamp::of(metadata) }
    }
}

impl Stamp {
    fn of(file: &Metadata) -> Self {
        let changed = [file.mtime(), file.mtime_nsec(), file.ctime(), file.ctime_nsec()];
        Self { size: file.len(), is_executable: is_executable(file), inode: file.ino(), changed }
    }
}

pub(super) fn is_executable(file: &Metadata) -> bool {
    file.mode() & 0o111 != 0
}

pub(crate) fn header(kind: EntryType, mode: u32, size: u64) -> Header {
    let mut header = Header::new_gnu();
    header.set_entry_type(kind);
    header.set_mode(mode);
    header.set_size(size);
    header.set_uid(0);
    header.set_gid(0);
    header.set_mtime(0);
    header
}
