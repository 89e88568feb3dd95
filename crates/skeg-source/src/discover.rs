//! Turns paths into the files and modules to read.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use skeg_diagnostic::{Consulted, Finding, Severity};

use crate::project::PROJECT_FILE;
use crate::rendered::Root;
use crate::rendered::recognize::{Renderer, Surroundings, is_packaged_chart};

#[derive(Debug, Default)]
pub(crate) struct Sources {
    pub yaml: Vec<SourceFile>,
    pub nickel: Vec<SourceFile>,
    pub terraform: Vec<Module>,
    pub kustomizations: Vec<Root>,
    pub charts: Vec<Root>,
    /// Folders met on the way that are projects of their own.
    pub projects: Vec<PathBuf>,
    /// The folders that were listed.
    pub folders: Vec<PathBuf>,
    pub findings: Vec<Finding>,
}

#[derive(Clone, Debug)]
pub(crate) struct SourceFile {
    pub path: PathBuf,
    /// The user named it, so it must hold objects. One found in a folder need not.
    pub named: bool,
}

/// Terraform files to evaluate together: all in a folder, or one that was named alone.
#[derive(Clone, Debug)]
pub(crate) struct Module {
    pub folder: PathBuf,
    pub files: Vec<PathBuf>,
}

/// Remembers what it has seen, so that nothing is read twice and links cannot make it loop.
#[derive(Debug, Default)]
pub(crate) struct Walker {
    seen: BTreeSet<PathBuf>,
    surroundings: Surroundings,
}

#[derive(Clone, Copy, PartialEq)]
enum Language {
    Yaml,
    Nickel,
    Terraform,
}

impl SourceFile {
    pub(crate) fn is_stdin(&self) -> bool {
        self.path == Path::new("-")
    }
}

impl Sources {
    /// What has been looked at so far, and what other tools will read.
    pub(crate) fn consulted(&self) -> impl Iterator<Item = Consulted> {
        let trees = self.charts.iter().chain(&self.kustomizations).map(|root| Consulted::Tree(root.path.clone()));
        trees.chain(self.folders.iter().cloned().map(Consulted::Sources))
    }

    fn add_root(&mut self, renderer: Renderer, folder: &Path, named: bool) {
        let list = if renderer == Renderer::Helm { &mut self.charts } else { &mut self.kustomizations };
        list.push(Root { path: folder.components().collect(), named });
    }
}

impl Walker {
    pub(crate) fn discover(&mut self, paths: &[PathBuf]) -> Sources {
        let mut sources = Sources::default();
        // A file that is both named and in a named folder counts as named.
        let (folders, files): (Vec<_>, Vec<_>) = paths.iter().partition(|path| path.is_dir());
        let (marks, files): (Vec<_>, Vec<_>) = files.into_iter().partition(|path| Renderer::marked_by(path).is_some());
        for (mark, renderer) in marks.into_iter().filter_map(|mark| Some((mark, Renderer::marked_by(mark)?))) {
            if self.is_new(parent_of(mark)) {
                sources.add_root(renderer, parent_of(mark), true);
            }
        }
        for path in files {
            let parent = parent_of(path);
            let language = language_of(path);
            if is_packaged_chart(path) && path.is_file() {
                sources.charts.extend(self.is_new(path).then(|| Root { path: path.clone(), named: true }));
            } else if language != Some(Language::Terraform) {
                if self.stands_alone(path, &mut sources) {
                    self.add_file(path, language.unwrap_or(Language::Yaml), true, &mut sources);
                }
            } else if !folders.iter().any(|folder| resolve(folder) == resolve(parent)) && self.is_new(path) {
                // Files named from one folder are one module, as a shell's `*.tf` means.
                match sources.terraform.iter_mut().find(|module| module.folder == parent) {
                    Some(module) => module.files.push(path.clone()),
                    None => sources.terraform.push(Module { folder: parent.to_owned(), files: vec![path.clone()] }),
                }
            }
        }
        // One that is both named and in a named folder counts as named.
        let (rendered, plain): (Vec<_>, Vec<_>) = folders.into_iter().partition(|it| Renderer::is_marked(it));
        for folder in rendered {
            self.walk(folder, false, &mut sources);
        }
        sources.kustomizations.iter_mut().chain(&mut sources.charts).for_each(|root| root.named = true);
        for folder in plain {
            if self.stands_alone(folder, &mut sources) {
                self.walk(folder, false, &mut sources);
            }
        }
        sources
    }

    /// Whether it can be read without a chart or a kustomization that it lies in.
    fn stands_alone(&mut self, path: &Path, sources: &mut Sources) -> bool {
        let objection = self.surroundings.object_to(path);
        let is_refused = objection.as_ref().is_some_and(Finding::is_error);
        sources.findings.extend(objection);
        !is_refused
    }

    /// `in_module` is set below a folder of Terraform, where YAML is the module's data and Terraform its children.
    fn walk(&mut self, folder: &Path, in_module: bool, sources: &mut Sources) {
        if !self.is_new(folder) {
            return;
        }
        sources.folders.push(folder.to_owned());
        let entries = match list(folder) {
            Ok(entries) => entries,
            Err(error) => {
                let message = format!("cannot read {}: {error}", folder.display());
                return sources.findings.push(Finding::error("source/unreadable", message));
            }
        };
        let files = || entries.iter().filter(|(_, is_folder)| !is_folder).map(|(path, _)| path);
        let module: Vec<_> = files().filter(|path| language_of(path) == Some(Language::Terraform)).cloned().collect();
        let has_module = !module.is_empty();
        if has_module && !in_module {
            sources.terraform.push(Module { folder: folder.to_owned(), files: module });
        }
        let in_module = in_module || has_module;
        let renderers: Vec<_> = files().filter(|_| !in_module).filter_map(|path| Renderer::marked_by(path)).collect();
        if renderers.contains(&Renderer::Helm) && renderers.contains(&Renderer::Kustomize) {
            let message = format!("{} is both a chart and a kustomization", folder.display());
            let help = "name its Chart.yaml, or its kustomization file";
            return sources.findings.push(Finding::error("source/ambiguous", message).help(help));
        } else if let Some(&renderer) = renderers.first() {
            return sources.add_root(renderer, folder, false);
        }
        for (path, is_folder) in &entries {
            match (is_folder, language_of(path)) {
                (true, _) if path.ends_with(crate::contracts::FOLDER) => {}
                (true, _) if name_of(path).starts_with('.') => sources.findings.extend(hidden_folder(path)),
                (true, _) if !in_module && path.join(PROJECT_FILE).is_file() => sources.projects.push(path.clone()),
                (true, _) => self.walk(path, in_module, sources),
                (false, Some(Language::Yaml)) if !in_module => self.add_file(path, Language::Yaml, false, sources),
                (false, Some(Language::Nickel)) => self.add_file(path, Language::Nickel, false, sources),
                (false, _) => {}
            }
        }
    }

    fn add_file(&mut self, path: &Path, language: Language, named: bool, sources: &mut Sources) {
        if self.is_new(path) {
            let list = if language == Language::Nickel { &mut sources.nickel } else { &mut sources.yaml };
            list.push(SourceFile { path: path.to_owned(), named });
        }
    }

    fn is_new(&mut self, path: &Path) -> bool {
        self.seen.insert(resolve(path))
    }
}

/// Whether this entry of a folder can make a difference to what that folder is read as.
pub fn may_hold_sources(path: &Path) -> bool {
    let name = name_of(path);
    if path.is_dir() {
        return !name.starts_with('.');
    }
    let is_marker = name == PROJECT_FILE || Renderer::marked_by(path).is_some();
    language_of(path).is_some() || is_marker || name.rsplit('.').next() == Some("tfvars")
}

/// The one name of a file, however it was reached. A path that does not exist stays as it is.
pub(crate) fn resolve(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

/// A folder's entries by name, each with whether it is a folder.
fn list(folder: &Path) -> io::Result<Vec<(PathBuf, bool)>> {
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (path, kind) = (entry.path(), entry.file_type()?);
        // Editors' locks and the resource forks of macOS take the extension of the file beside them.
        if !["._", ".#"].iter().any(|prefix| name_of(&path).starts_with(prefix)) {
            let is_folder = kind.is_dir() || (kind.is_symlink() && path.is_dir());
            entries.push((path.strip_prefix(".").map_or_else(|_| path.clone(), Path::to_owned), is_folder));
        }
    }
    entries.sort();
    Ok(entries)
}

fn language_of(path: &Path) -> Option<Language> {
    match name_of(path).rsplit('.').collect::<Vec<_>>()[..] {
        ["tf" | "tofu", _, ..] | ["json", "tf" | "tofu", _, ..] => Some(Language::Terraform),
        ["yaml" | "yml" | "json", _, ..] => Some(Language::Yaml),
        ["ncl", _, ..] => Some(Language::Nickel),
        _ => None,
    }
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn parent_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn hidden_folder(path: &Path) -> Option<Finding> {
    let is_tools_own = [".git", ".hg", ".jj", ".terraform"].contains(&name_of(path).as_str());
    let message = format!("passed over the hidden folder {}", path.display());
    (!is_tools_own).then(|| Finding::new(Severity::Note, "source/passed-over", message))
}
