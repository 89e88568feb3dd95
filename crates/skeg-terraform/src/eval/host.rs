//! What evaluation needs from around it: files, the environment, and a budget.

use std::cell::{Cell, RefCell};
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use globset::GlobBuilder;
use rustc_hash::FxHashMap;
use skeg_diagnostic::{Consulted, FileId, Files, Finding, ReadError, Span};
use walkdir::WalkDir;

use super::Scope;
use crate::fault::{
    MAX_EVALUATION_DEPTH, MAX_KEPT_BYTES, MAX_STEPS, Result, STEP_BYTES, check_size, invalid, limit, suggest,
};
use crate::supplied::Supplied;
use crate::syntax::{Expression, parse_template, word};
use crate::value::Value;

pub(crate) type ProviderFunctions = fn(&str, &[Value]) -> Option<Result<Value>>;

pub struct Host<'a> {
    pub(crate) files: &'a Files,
    /// Relative paths start here, as if Terraform ran in it.
    pub(crate) folder: &'a Path,
    pub(crate) home: Option<&'a str>,
    pub(crate) provider_functions: ProviderFunctions,
    pub(crate) supplied: Supplied,
    templates: RefCell<FxHashMap<FileId, Rc<Expression>>>,
    depth: Cell<usize>,
    steps: Cell<usize>,
    kept: Cell<usize>,
}

impl<'a> Host<'a> {
    pub(crate) fn new(files: &'a Files, folder: &'a Path, home: Option<&'a str>, functions: ProviderFunctions) -> Self {
        let (supplied, templates, depth, steps, kept) = Default::default();
        Self { files, folder, home, provider_functions: functions, supplied, templates, depth, steps, kept }
    }

    /// The text of the file at `path`, a string.
    pub fn read(&self, path: &Value) -> Result<Value> {
        self.open(path).map(|file| Value::from_file(&file))
    }

    /// Renders the file at `path` with the entries of `variables`.
    pub fn render_file(&self, path: &Value, variables: &Value) -> Result<Value> {
        let file = self.open(path)?;
        let known = self.templates.borrow().get(&file.id).cloned();
        let template = match known {
            Some(template) => template,
            None => Rc::new(parse_template(&file.text, &|range| Span::new(file.id, range))?),
        };
        self.templates.borrow_mut().insert(file.id, Rc::clone(&template));
        self.render(&template, variables)
    }

    /// The files that match `pattern` from the folder `base`, sorted, as paths from there.
    pub fn glob(&self, base: &Value, pattern: &Value) -> Result<Vec<String>> {
        let clean = pattern.text().split('/').filter(|part| *part != ".").collect::<Vec<_>>().join("/");
        let clean = clean.replace("//", "/");
        let literal = &clean[..clean.find(['*', '?', '[', '{', '\\']).unwrap_or(clean.len())];
        let (prefix, rest) = clean.split_at(literal.rfind('/').map_or(0, |slash| slash + 1));
        let glob = GlobBuilder::new(rest).literal_separator(true).empty_alternates(true).build();
        let matcher = glob.map_err(|_| pattern.is_not("a pattern of file names"))?.compile_matcher();
        let root = self.resolve(base)?.join(prefix);
        let depth = if rest.contains("**") { usize::MAX } else { rest.matches('/').count() + 1 };
        let mut found = Vec::new();
        self.files.consult(Consulted::Folder(root.clone()));
        if !root.is_dir() {
            return Ok(found);
        }
        for entry in WalkDir::new(&root).min_depth(1).max_depth(depth).follow_links(true) {
            let path = match &entry {
                Ok(entry) => entry.path(),
                Err(error) => error.path().unwrap_or(&root),
            };
            let below = path.strip_prefix(&root).unwrap_or(path);
            match &entry {
                Ok(entry) if entry.file_type().is_file() && matcher.is_match(below) => {
                    found.push(format!("{prefix}{}", below.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")));
                }
                Ok(entry) if entry.file_type().is_dir() && entry.depth() < depth => {
                    self.files.consult(Consulted::Folder(path.to_owned()));
                }
                // A link that leads nowhere matters only if it was asked for.
                Err(error) if path.is_dir() || matcher.is_match(below) => return Err(unreadable(base, error)),
                _ => {}
            }
        }
        found.sort();
        Ok(found)
    }

    pub(crate) fn read_bytes(&self, path: &Value) -> Result<Vec<u8>> {
        std::fs::read(self.regular_file(path)?).map_err(|error| unreadable(path, &error))
    }

    pub(crate) fn render(&self, template: &Expression, variables: &Value) -> Result<Value> {
        if !variables.is_record() {
            return Err(variables.is_not("an object of variables"));
        }
        let mut scope = Scope::new(self, None);
        for entry in variables.entries() {
            if entry.name.is_empty() || word(&entry.name) != entry.name {
                return Err(invalid("the name of a template's variable must be an identifier").at(entry.key));
            }
            scope.bound.push((entry.name.clone(), variables.part(&entry.value)));
        }
        let mut missing = Vec::new();
        let names = || variables.entries().iter().map(|entry| entry.name.as_str());
        template.references(&mut names().collect(), &mut missing);
        if let Some(first) = missing.first() {
            let fault = Finding::error("terraform/reference", format!("the template is given no `{}`", first.root));
            let fault = fault.at(first.span).help("pass it among the variables, or write `$${` for a literal `${`");
            return Err(suggest(fault, first.root, names()));
        }
        scope.evaluate(template)
    }

    pub(crate) fn expand_home(&self, path: &Value) -> Result<String> {
        match path.text().strip_prefix('~') {
            None => Ok(path.text().to_owned()),
            Some(rest) if rest.is_empty() || rest.starts_with('/') => {
                Ok(format!("{}{rest}", self.home.ok_or_else(|| invalid("`~` has no meaning, since HOME is not set"))?))
            }
            Some(_) => Err(invalid("`~` stands only for your own home folder")),
        }
    }

    pub(crate) fn resolve(&self, path: &Value) -> Result<PathBuf> {
        let joined = self.folder.join(self.expand_home(path)?);
        let clean: PathBuf = joined.components().filter(|part| *part != Component::CurDir).collect();
        let clean = if clean.as_os_str().is_empty() { ".".into() } else { clean };
        self.files.consult(Consulted::File(clean.clone()));
        Ok(clean)
    }

    /// Runs one step of evaluation, if the limits allow another.
    pub(crate) fn step<T>(&self, run: impl FnOnce() -> Result<T>) -> Result<T> {
        self.steps.update(|steps| steps + 1);
        if self.steps.get() > MAX_STEPS {
            return Err(limit(format!("evaluation takes more than {MAX_STEPS} steps")));
        }
        if self.depth.get() >= MAX_EVALUATION_DEPTH {
            return Err(limit(format!("evaluation goes more than {MAX_EVALUATION_DEPTH} levels deep"))
                .help("look for a template that includes itself without end"));
        }
        self.depth.update(|depth| depth + 1);
        let outcome = run();
        self.depth.update(|depth| depth - 1);
        outcome
    }

    /// Counts the steps for reading or making so many bytes. The next step fails if they were too many.
    pub(crate) fn work(&self, bytes: usize) {
        self.steps.update(|steps| steps + bytes / STEP_BYTES);
    }

    /// Counts memory that stays in use until the end.
    pub(crate) fn keep(&self, bytes: usize) -> Result<()> {
        self.kept.update(|kept| kept + bytes);
        if self.kept.get() > MAX_KEPT_BYTES {
            return Err(limit(format!("all values together grow past {} MiB", MAX_KEPT_BYTES >> 20)));
        }
        Ok(())
    }

    /// Nothing more can be evaluated.
    pub(crate) fn is_spent(&self) -> bool {
        self.steps.get() > MAX_STEPS || self.kept.get() > MAX_KEPT_BYTES
    }

    fn open(&self, path: &Value) -> Result<std::sync::Arc<skeg_diagnostic::File>> {
        self.files.read(&self.regular_file(path)?).map_err(|error| match error {
            ReadError::Io { source, .. } => unreadable(path, &source),
            ReadError::TooLarge { .. } => error.into(),
            ReadError::Encoding { .. } => Finding::from(error).help("save it as UTF-8, or read it with `filebase64`"),
        })
    }

    /// A pipe or a device might never end.
    fn regular_file(&self, path: &Value) -> Result<PathBuf> {
        let resolved = self.resolve(path)?;
        let facts = resolved.metadata().map_err(|error| unreadable(path, &error))?;
        check_size(facts.len().try_into().unwrap_or(usize::MAX))?;
        if facts.is_file() { Ok(resolved) } else { Err(unreadable(path, &"it is not a regular file")) }
    }
}

fn unreadable(path: &Value, cause: &dyn std::fmt::Display) -> Finding {
    Finding::error("source/unreadable", format!("cannot read {}: {cause}", path.describe())).at(path.span)
}
