//! The user's files. They are handed to Nickel decoded, since it reads only plain UTF-8 by itself.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use nickel_lang_core::ast::record::FieldPathElem;
use nickel_lang_core::ast::{Ast, AstAlloc, Import, Node};
use nickel_lang_core::cache::{CacheHub, InputFormat, SourcePath, normalize_path, normalize_rel_path};
use nickel_lang_core::files::FileId;
use nickel_lang_core::identifier::{Ident, LocIdent};
use nickel_lang_core::parser::lexer::Lexer;
use nickel_lang_core::parser::{ErrorTolerantParser, TermParser};
use nickel_lang_core::position::RawSpan;
use nickel_lang_core::traverse::TraverseAlloc;
use skeg_diagnostic::{Files, closest};

use crate::Library;
use crate::wire::{Cause, Place, Report};

pub(super) struct Sources {
    pub library: Library,
    /// The names of the fields of each of its record contracts, by the name of the contract.
    vocabulary: HashMap<Ident, Vec<Ident>>,
    files: HashMap<FileId, Source>,
    /// Where the name of a field was written, by that name and the span of its definition.
    keys: HashMap<(Ident, RawSpan), RawSpan>,
    /// The variables, by the stand-in files that their values point to.
    variables: HashMap<FileId, String>,
    /// The files that the reply in the making refers to, and the position of each among them.
    mentioned: HashMap<FileId, usize>,
}

struct Source {
    /// As the user would type it.
    path: PathBuf,
    imports: Vec<Target>,
    is_built_in: bool,
}

#[derive(Clone)]
struct Target {
    path: PathBuf,
    format: InputFormat,
    /// The import; `None` for the file to evaluate.
    at: Option<RawSpan>,
}

/// A file with all that it imports, itself first, and the files that could not be read.
#[derive(Default)]
struct Reach {
    files: Vec<FileId>,
    unreadable: Vec<(String, Target)>,
}

impl Sources {
    pub(super) fn new(library: Library) -> Self {
        let (vocabulary, files, keys, variables, mentioned) = Default::default();
        Self { library, vocabulary, files, keys, variables, mentioned }
    }

    pub(super) fn is_built_in(&self, id: FileId) -> bool {
        self.files.get(&id).is_some_and(|source| source.is_built_in)
    }

    /// The field of a built-in contract that `typed` is likely a slip for.
    pub(super) fn closest_field(&self, contract: &str, typed: &str) -> Option<&str> {
        closest(typed, self.vocabulary.get(&Ident::new(contract))?.iter().map(Ident::label))
    }

    pub(super) fn imports(&mut self, cache: &mut CacheHub, path: &Path) -> Vec<PathBuf> {
        let Reach { files, unreadable } = self.reach(cache, path);
        let read = files.iter().skip(1).filter(|&&id| !self.is_built_in(id)).map(|id| self.files[id].path.clone());
        read.chain(unreadable.into_iter().filter(|(_, it)| it.at.is_some()).map(|(_, it)| it.path)).collect()
    }

    /// Loads a file and its imports, and makes it the first file of the reply.
    pub(super) fn open(&mut self, cache: &mut CacheHub, path: &Path) -> Result<FileId, Vec<Report>> {
        let Reach { files, unreadable } = self.reach(cache, path);
        self.mentioned = files.iter().copied().take(1).zip(0..).collect();
        let report = |(message, Target { at, .. })| {
            Report::new(Cause::Import, message, at.and_then(|at| self.place(at)))
                .help("an import's path starts from the folder of the file that imports it")
        };
        match files.first() {
            Some(&id) if unreadable.is_empty() => Ok(id),
            _ => Err(unreadable.into_iter().map(report).collect()),
        }
    }

    pub(super) fn place(&mut self, span: RawSpan) -> Option<Place> {
        self.files.get(&span.src_id).is_some_and(|source| !source.is_built_in).then(|| {
            let next = self.mentioned.len();
            Place(*self.mentioned.entry(span.src_id).or_insert(next), span.start.to_usize(), span.end.to_usize())
        })
    }

    pub(super) fn take_mentioned(&mut self) -> Vec<PathBuf> {
        let mut mentioned: Vec<_> = self.mentioned.drain().collect();
        mentioned.sort_unstable_by_key(|&(_, position)| position);
        mentioned.iter().map(|(id, _)| self.files[id].path.clone()).collect()
    }

    /// Where `name` was written for the definition at `value`. A merge keeps the name of either side, so the place
    /// that `name` itself carries may be in a contract.
    pub(super) fn key(&self, name: LocIdent, value: RawSpan) -> Option<RawSpan> {
        self.keys.get(&(name.ident(), value)).copied()
    }

    /// Adds a stand-in file, by which a value is known to have come from the variable `name`.
    pub(super) fn add_variable(&mut self, cache: &mut CacheHub, name: &str, text: &str) -> FileId {
        let id = cache.sources.files.add(name, text);
        self.variables.insert(id, name.to_owned());
        id
    }

    pub(super) fn variable(&self, id: FileId) -> Option<&str> {
        self.variables.get(&id).map(String::as_str)
    }

    fn reach(&mut self, cache: &mut CacheHub, path: &Path) -> Reach {
        let mut reach = Reach::default();
        let mut seen = HashSet::new();
        let mut pending = vec![Target { path: path.to_owned(), format: InputFormat::Nickel, at: None }];
        while let Some(target) = pending.pop() {
            match self.load(cache, &target) {
                Ok(id) if seen.insert(id) => {
                    reach.files.push(id);
                    pending.extend(self.files[&id].imports.iter().rev().cloned());
                }
                Ok(_) => {}
                Err(error) => reach.unreadable.push((error.to_string(), target)),
            }
        }
        reach
    }

    fn load(&mut self, cache: &mut CacheHub, target: &Target) -> Result<FileId, Box<dyn std::error::Error>> {
        let path = normalize_path(&target.path)?;
        let name = SourcePath::Path(path.clone(), target.format);
        if let Some(id) = cache.sources.id_of(&name).filter(|id| self.files.contains_key(id)) {
            return Ok(id);
        }
        let built_in = target.at.and_then(|_| self.library.read(&path)).transpose()?;
        let mut source = Source { path: target.path.clone(), imports: Vec::new(), is_built_in: built_in.is_some() };
        let text = match built_in {
            Some(text) => text,
            None => Files::default().read(&target.path)?.text.clone(),
        };
        let id = cache.sources.add_string(name, text.clone());
        if target.format == InputFormat::Nickel {
            if let Some(ast) = cache.parse_to_ast(id).ok().and_then(|_| cache.asts.get(id)) {
                self.scan(ast, &mut source);
            } else if let Ok((ast, _)) = TermParser::new().parse_tolerant(&AstAlloc::new(), id, Lexer::new(&text)) {
                self.scan(&ast, &mut source);
            }
        }
        self.files.insert(id, source);
        Ok(id)
    }

    fn scan<'ast>(&mut self, ast: &'ast Ast<'ast>, source: &mut Source) {
        ast.find_map(|ast: &Ast<'_>| -> Option<()> {
            match &ast.node {
                Node::Import(Import::Path { path, format }) => {
                    let path = normalize_rel_path(&source.path.with_file_name("").join(path));
                    source.imports.push(Target { path, format: *format, at: ast.pos.into_opt() });
                }
                Node::Record(record) if source.is_built_in => {
                    self.vocabulary.extend(record.field_defs.iter().filter_map(|field| {
                        let Node::Record(inner) = &field.value.as_ref()?.node else { return None };
                        let names = inner.field_defs.iter().filter_map(|it| Some(it.path_as_ident()?.ident()));
                        Some((field.path_as_ident()?.ident(), names.collect()))
                    }));
                }
                Node::Record(record) => self.keys.extend(record.field_defs.iter().filter_map(|field| {
                    let name = field.path.last().and_then(FieldPathElem::try_as_ident)?;
                    Some(((name.ident(), field.value.as_ref()?.pos.into_opt()?), name.pos.into_opt()?))
                })),
                _ => {}
            }
            None
        });
    }
}
