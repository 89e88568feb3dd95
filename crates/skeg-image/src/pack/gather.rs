//! From a recipe to the files of its image.

use std::fs::Metadata;
use std::io;
use std::path::{Component, Path, PathBuf};

use walkdir::WalkDir;

use super::elf::{self, Kind};
use super::libraries::{Libraries, Place};
use super::tree::{Node, Tree, is_executable};
use super::{Addition, Reach, Recipe, fault};
use crate::archive::from_root;
use crate::{Error, Surroundings};

/// Stands for the folder that relative paths start from, so an image does not depend on where that is.
const APP: &str = "/app";
const SKEG: &str = "/usr/local/bin/skeg";
const USUAL_PATH: [&str; 6] = ["/usr/local/sbin", "/usr/local/bin", "/usr/sbin", "/usr/bin", "/sbin", "/bin"];
/// As in the kernel.
const MOST_INTERPRETERS: usize = 5;

pub(super) struct Gathering<'a> {
    pub tree: Tree,
    pub entrypoint: String,
    pub search_path: Vec<String>,
    pub warnings: Vec<String>,
    recipe: &'a Recipe,
    surroundings: &'a Surroundings,
    libraries: Libraries<'a>,
    folders: Vec<Place>,
}

/// A file whose needs are still to be met. One that merely lies in an added folder may never be used.
struct Program {
    place: Place,
    is_named: bool,
}

impl<'a> Gathering<'a> {
    pub(super) fn run(recipe: &'a Recipe, surroundings: &'a Surroundings) -> Result<Self, Error> {
        let blame = |addition| move |error: io::Error| Error::Pack { addition, reason: error.to_string() };
        let mut this = Self {
            tree: Tree::new().map_err(blame(None))?,
            entrypoint: String::new(),
            search_path: USUAL_PATH.map(str::to_owned).into(),
            warnings: Vec::new(),
            recipe,
            surroundings,
            libraries: Libraries::new(&recipe.reach),
            folders: Vec::new(),
        };
        // Folders come first, so that a program in one is found there.
        let mut programs = Vec::new();
        for (position, addition) in recipe.additions.iter().enumerate() {
            let added = this.add(addition).map_err(blame(Some(position)))?;
            programs.extend(added.into_iter().map(|program| (Some(position), program)));
        }
        programs.insert(0, (None, this.add_executable().map_err(blame(None))?));
        programs.sort_by_key(|(_, program)| !program.is_named);
        for (addition, program) in programs {
            this.complete(program, 0).map_err(blame(addition))?;
        }
        Ok(this)
    }

    pub(super) fn working_folder(&self) -> &'static str {
        if self.tree.has(APP.as_ref()) { APP } else { "/" }
    }

    fn add_executable(&mut self) -> io::Result<Program> {
        let written = &self.recipe.executable;
        let is_bare = !written.as_os_str().as_encoded_bytes().contains(&b'/');
        let place = if is_bare { self.look_up(written)? } else { self.place(written) };
        let program = self.add_file(&place, !is_bare || place.image != Path::new(SKEG))?;
        let metadata = program.place.host.metadata()?;
        if !is_executable(&metadata) {
            return Err(fault(written, "it is not executable: run `chmod +x` on it"));
        } else if matches!(elf::inspect(&program.place.host)?, Kind::Data) {
            return Err(fault(written, "it is neither an ELF program nor a script that starts with `#!`"));
        }
        self.entrypoint = place.image.to_str().ok_or_else(|| fault(written, "its path is not UTF-8"))?.to_owned();
        Ok(program)
    }

    fn add(&mut self, Addition { from, to }: &Addition) -> io::Result<Vec<Program>> {
        let mut place = self.place(from);
        if place.host.symlink_metadata().is_err() {
            place = self.look_up(from).map_err(|_| fault(from, "there is no such file, folder or program"))?;
        }
        let keeps_link = to.is_none() && place.image != Path::new(SKEG);
        place.image = to.clone().unwrap_or(place.image);
        if place.host.is_dir() {
            return self.add_folder(&place);
        } else if to.as_ref().is_some_and(|to| to.to_string_lossy().ends_with('/')) {
            place.image.extend(from.file_name());
        }
        let is_program = place.host.metadata().is_ok_and(|file| may_load(&place.host, &file));
        let program = self.add_file(&place, keeps_link && is_program)?;
        Ok(is_program.then_some(program).into_iter().collect())
    }

    /// What is below the recipe's folder goes below `/app`, and the rest keeps its path.
    fn place(&self, written: &Path) -> Place {
        let host = self.recipe.folder.join(written);
        let is_below = written.components().all(|it| matches!(it, Component::Normal(_) | Component::CurDir));
        Place { image: from_root(&if is_below { Path::new(APP).join(written) } else { host.clone() }), host }
    }

    fn look_up(&mut self, name: &Path) -> io::Result<Place> {
        if name.as_os_str() == "skeg" {
            return Ok(Place { host: std::env::current_exe()?, image: SKEG.into() });
        }
        let absent = || fault(name, format!("it is not on the PATH: for a file here, write ./{}", name.display()));
        let host = self.surroundings.find_program(name).ok_or_else(absent)?;
        let folder = from_root(&host.with_file_name("")).to_string_lossy().into_owned();
        if !self.search_path.contains(&folder) {
            self.search_path.insert(0, folder);
        }
        Ok(Place { image: from_root(&host), host })
    }

    /// A program finds its own files from where it really is, so a link to one can stay a link.
    fn add_file(&mut self, place: &Place, keeps_link: bool) -> io::Result<Program> {
        let is_skeg = std::env::current_exe().is_ok_and(|skeg| skeg == place.host);
        let reach = if is_skeg { &Reach::everything() } else { &self.recipe.reach };
        let (real, metadata) = reach.resolve(&place.host)?;
        if !metadata.is_file() {
            return Err(fault(&place.host, "it is not a regular file"));
        }
        let image = if keeps_link && place.host.is_symlink() { self.home(&real) } else { place.image.clone() };
        self.tree.put(&image, Node::file(&real, &metadata))?;
        if !self.tree.are_same(&image, &place.image) {
            self.tree.put(&place.image, Node::Link(image.clone()))?;
        }
        Ok(Program { place: Place { host: real, image }, is_named: true })
    }

    fn add_folder(&mut self, place: &Place) -> io::Result<Vec<Program>> {
        let (root, _) = self.recipe.reach.resolve(&place.host)?;
        self.folders.push(Place { host: root.clone(), image: place.image.clone() });
        let mut programs = Vec::new();
        for entry in WalkDir::new(&root).sort_by_file_name() {
            let host = entry.map_err(io::Error::other)?.into_path();
            let metadata = host.symlink_metadata().map_err(|error| fault(&host, error))?;
            self.recipe.reach.check(&host, &metadata)?;
            let place = Place { image: self.home(&host), host };
            if metadata.is_dir() {
                self.tree.put(&place.image, Node::FOLDER)?;
            } else if metadata.is_file() {
                self.tree.put(&place.image, Node::file(&place.host, &metadata))?;
                programs.extend(may_load(&place.host, &metadata).then_some(place));
            } else if metadata.is_symlink() {
                programs.extend(self.add_link(&place, &root)?);
            } else {
                self.warnings.push(format!("{} is not a regular file, and was left out", place.host.display()));
            }
        }
        Ok(programs.into_iter().map(|place| Program { place, is_named: false }).collect())
    }

    /// What a link leads to outside its folder comes along only if that is ELF.
    fn add_link(&mut self, link: &Place, root: &Path) -> io::Result<Option<Place>> {
        let target = match link.host.canonicalize() {
            Ok(real) if real.starts_with(root) => self.home(&real),
            Ok(real) if real.is_file() && matches!(elf::inspect(&real), Ok(Kind::Elf(_))) => {
                return Ok(Some(self.add_file(link, true)?.place));
            }
            _ => link.host.read_link()?,
        };
        self.tree.put(&link.image, Node::Link(target)).map(|()| None)
    }

    /// Where a real path of this machine belongs in the image.
    fn home(&self, real: &Path) -> PathBuf {
        let mut moved =
            self.folders.iter().rev().filter_map(|it| Some(it.image.join(real.strip_prefix(&it.host).ok()?)));
        from_root(&moved.next().unwrap_or_else(|| real.to_owned()))
    }

    fn complete(&mut self, Program { place, is_named }: Program, depth: usize) -> io::Result<()> {
        let path = place.host.clone();
        match elf::inspect(&path)? {
            Kind::Elf(linking) => {
                for name in self.libraries.add(&mut self.tree, place, linking)? {
                    let lack = fault(&path, format!("it needs {}, which this machine does not have", name.display()));
                    if is_named {
                        return Err(lack);
                    }
                    // A plug-in may count on what its program has loaded.
                    self.warnings.extend((!self.libraries.found.contains(&name)).then(|| lack.to_string()));
                }
                Ok(())
            }
            Kind::Script(_) if depth > MOST_INTERPRETERS => Err(fault(&path, "its interpreters lead to one another")),
            Kind::Script(words) if is_named => {
                let programs =
                    self.add_interpreters(&words).map_err(|it| fault(&path, format!("its `#!` line: {it}")))?;
                programs.into_iter().try_for_each(|program| self.complete(program, depth + 1))
            }
            Kind::Foreign if is_named => Err(fault(&path, "it is damaged, or built for another kind of machine")),
            _ => Ok(()),
        }
    }

    fn add_interpreters(&mut self, words: &[String]) -> io::Result<Vec<Program>> {
        let first = words.first().map(Path::new).filter(|path| path.is_absolute());
        let first = first.ok_or_else(|| io::Error::other("it names no absolute path"))?;
        // A virtualenv's scripts name it by its path on this machine, even if it was added elsewhere.
        for Place { host, image } in self.folders.iter().filter(|it| first.starts_with(&it.host)) {
            if !self.tree.has(host) {
                self.tree.put(host, Node::Link(image.clone()))?;
            }
        }
        let mut places = vec![Place { host: first.to_owned(), image: first.to_owned() }];
        let run_by_env = words[1..].iter().find(|word| !word.starts_with('-') && !word.contains('='));
        if let Some(name) = run_by_env.map(Path::new).filter(|_| first.ends_with("env")) {
            places.push(if name.is_absolute() { self.place(name) } else { self.look_up(name)? });
        }
        places.iter().map(|place| self.add_file(place, place.image != Path::new(SKEG))).collect()
    }
}

/// Opening every file of a large folder would make an unchanged image slow to recognise.
fn may_load(path: &Path, file: &Metadata) -> bool {
    let is_library = |name: &str| name.split('.').skip(1).any(|part| matches!(part, "so" | "node"));
    is_executable(file) || path.file_name().is_some_and(|name| is_library(&name.to_string_lossy()))
}
