//! Finds libraries as the loader would on this machine, and puts them where it will look in the image.

use std::collections::{HashMap, HashSet, VecDeque};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::Reach;
use super::elf::{self, Kind, Linking};
use super::tree::{Node, Tree};

/// The C library opens these by itself: to cancel threads, and before version 2.34 to look up names.
const OPENED_BY_GLIBC: [&str; 3] = ["libgcc_s.so.1", "libnss_files.so.2", "libnss_dns.so.2"];
const USUAL_FOLDERS: [&str; 4] = ["/lib64", "/usr/lib64", "/lib", "/usr/lib"];
const MOST_INCLUDES: usize = 8;

/// A path on this machine, and its counterpart in the image.
#[derive(Clone)]
pub(super) struct Place {
    pub host: PathBuf,
    pub image: PathBuf,
}

pub(super) struct Libraries<'a> {
    reach: &'a Reach,
    system: Vec<PathBuf>,
    /// The image has no `ld.so.cache`, so the system's libraries go beside the loader, where it always looks.
    loader_folder: Option<PathBuf>,
    read: HashMap<PathBuf, Option<Linking>>,
    /// The names of all that were found.
    pub found: HashSet<PathBuf>,
}

impl<'a> Libraries<'a> {
    pub(super) fn new(reach: &'a Reach) -> Self {
        let mut system = configured("/etc/ld.so.conf".as_ref(), 0);
        system.extend(USUAL_FOLDERS.map(PathBuf::from));
        Self { reach, system, loader_folder: None, read: HashMap::new(), found: HashSet::new() }
    }

    /// Adds all that `file` loads, and returns the names of what cannot be found.
    pub(super) fn add(&mut self, tree: &mut Tree, file: Place, linking: Linking) -> io::Result<Vec<PathBuf>> {
        let (mut missing, mut is_musl) = (Vec::new(), false);
        if let Some(loader) = &linking.loader {
            if !loader.is_absolute() || self.linking(loader)?.is_none() {
                return Ok(vec![loader.clone()]);
            }
            let real = self.put(tree, &Place { host: loader.clone(), image: loader.clone() })?;
            is_musl = loader.to_string_lossy().contains("/ld-musl-");
            self.loader_folder = if is_musl { loader } else { &real }.parent().map(Path::to_owned);
        }
        let mut loaded = HashSet::new();
        let mut queue = VecDeque::from([(file, linking, Vec::new())]);
        while let Some((file, linking, inherited)) = queue.pop_front() {
            let rpath = [expand(&linking.rpath, &file), inherited].concat();
            let folders = linking.runpath.as_ref().map_or_else(|| rpath.clone(), |runpath| expand(runpath, &file));
            let is_glibc = file.host.ends_with("libc.so.6");
            let optional = OPENED_BY_GLIBC.iter().filter(|_| is_glibc).map(|name| (PathBuf::from(name), true));
            for (name, is_optional) in linking.needed.into_iter().map(|name| (name, false)).chain(optional) {
                // The loader of musl is its C library.
                if (is_musl && name.to_string_lossy().starts_with("libc.")) || !loaded.insert(name.clone()) {
                    continue;
                }
                match self.search(&name, &folders, &file)? {
                    Some((library, linking)) => {
                        self.put(tree, &library)?;
                        self.found.insert(name);
                        queue.push_back((library, linking, rpath.clone()));
                    }
                    None => missing.extend((!is_optional).then_some(name)),
                }
            }
        }
        Ok(missing)
    }

    fn search(&mut self, name: &Path, folders: &[Place], user: &Place) -> io::Result<Option<(Place, Linking)>> {
        let text = name.to_string_lossy().into_owned();
        let candidates: Vec<_> = if text.contains('/') {
            expand(&[text], user)
        } else {
            let own = folders.iter().map(|it| (&it.host, &it.image));
            let system = self.system.iter().map(|it| (it, self.loader_folder.as_ref().unwrap_or(it)));
            own.chain(system).map(|(host, image)| Place { host: host.join(name), image: image.join(name) }).collect()
        };
        for candidate in candidates {
            if let Some(linking) = self.linking(&candidate.host)? {
                return Ok(Some((candidate, linking)));
            }
        }
        Ok(None)
    }

    /// None unless it is ELF for this machine.
    fn linking(&mut self, path: &Path) -> io::Result<Option<Linking>> {
        if let Some(known) = self.read.get(path) {
            return Ok(known.clone());
        }
        let kind = if path.is_file() { elf::inspect(path)? } else { Kind::Data };
        let linking = if let Kind::Elf(linking) = kind { Some(linking) } else { None };
        self.read.insert(path.to_owned(), linking.clone());
        Ok(linking)
    }

    fn put(&self, tree: &mut Tree, library: &Place) -> io::Result<PathBuf> {
        let (real, metadata) = self.reach.resolve(&library.host)?;
        if !tree.has(&library.image) {
            tree.put(&library.image, Node::file(&real, &metadata))?;
        }
        Ok(real)
    }
}

/// Leaves out what depends on the working folder or on the loader's other variables.
fn expand(paths: &[String], user: &Place) -> Vec<Place> {
    let expand = |path: &String| match path.strip_prefix("$ORIGIN").or(path.strip_prefix("${ORIGIN}")) {
        Some(rest) => {
            let beside = |file: &Path| file.with_file_name(".").join(rest.trim_start_matches('/'));
            Some(Place { host: beside(&user.host), image: beside(&user.image) })
        }
        None => path.starts_with('/').then(|| Place { host: path.into(), image: path.into() }),
    };
    paths.iter().filter_map(expand).collect()
}

/// The folders that an `ld.so.conf` lists.
fn configured(file: &Path, depth: usize) -> Vec<PathBuf> {
    let text = fs::read_to_string(file).ok().filter(|_| depth < MOST_INCLUDES).unwrap_or_default();
    let mut folders = Vec::new();
    for line in text.lines().filter_map(|line| line.split('#').next()).map(str::trim) {
        let Some(patterns) = line.strip_prefix("include") else {
            folders.extend(line.starts_with('/').then(|| line.into()));
            continue;
        };
        for pattern in patterns.split_whitespace().map(|pattern| file.with_file_name("").join(pattern)) {
            let Ok(glob) = globset::Glob::new(&pattern.to_string_lossy()).map(|it| it.compile_matcher()) else {
                continue;
            };
            let mut files = crate::store::children(&pattern.with_file_name("")).unwrap_or_default();
            files.sort();
            folders.extend(files.iter().filter(|it| glob.is_match(it)).flat_map(|it| configured(it, depth + 1)));
        }
    }
    folders
}
