//! The root module and all that it calls. A folder is parsed once, however often it is called.

use std::collections::BTreeMap;
use std::path::PathBuf;

use ecow::{EcoString, eco_format};
use rustc_hash::FxHashMap;
use skeg_diagnostic::{Consulted, Files, Finding};

use super::Inputs;
use super::files::{self, Source};
use super::installed::Installed;
use crate::fault::{MAX_MODULE_CALLS, MAX_MODULE_DEPTH, Result, limit};
use crate::functions::clean_path;
use crate::syntax::{Block, Expression};

pub(super) const ROOT: usize = 0;
pub(super) const RULE: &str = "terraform/module";

pub(super) struct Tree {
    pub sources: Vec<Source>,
    /// Each comes after the one that calls it.
    pub modules: Vec<Module>,
    /// The source in each folder that is called.
    pub folders: FxHashMap<PathBuf, usize>,
}

/// A module in one place of the tree, for all its instances.
#[derive(Default)]
pub(super) struct Module {
    pub caller: Option<Caller>,
    pub content: Content,
    /// `module.a.module.b.`, or nothing for the root.
    pub prefix: EcoString,
    /// `path.module`.
    pub path: String,
    pub children: BTreeMap<EcoString, usize>,
    /// The names of the calls that lead to it.
    names: Vec<EcoString>,
}

#[derive(Clone, Copy)]
pub(super) struct Caller {
    pub module: usize,
    source: usize,
    block: usize,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Content {
    Source(usize),
    NotInstalled,
    /// Already reported.
    #[default]
    Unreadable,
}

impl Tree {
    pub(super) fn read(inputs: &Inputs<'_>, files: &Files, findings: &mut Vec<Finding>) -> Result<Self> {
        let root = Module { content: Content::Source(0), path: ".".into(), ..Module::default() };
        let sources = vec![files::read(inputs.files, files, findings)];
        let mut tree = Self { sources, modules: vec![root], folders: FxHashMap::default() };
        let installed = Installed::read(inputs)?;
        let mut module = ROOT;
        while module < tree.modules.len() {
            for caller in tree.calls_of(module) {
                let mut child = tree.child(caller)?;
                let content = tree.locate(caller, &child, &installed).and_then(|path| {
                    let Some(path) = path else { return Ok(Content::NotInstalled) };
                    child.path = path;
                    tree.open(caller, &child.path, inputs, files, findings)
                });
                child.content = content.map_err(|fault| findings.push(fault)).unwrap_or_default();
                let (name, position) = (tree.block(caller).labels[0].text.clone(), tree.modules.len());
                tree.modules[module].children.entry(name).or_insert(position);
                tree.modules.push(child);
            }
            module += 1;
        }
        Ok(tree)
    }

    /// The `module` block.
    pub(super) fn block(&self, caller: Caller) -> &Block {
        &self.sources[caller.source].blocks[caller.block]
    }

    pub(super) fn blocks(&self, module: usize) -> &[Block] {
        match self.modules[module].content {
            Content::Source(source) => &self.sources[source].blocks,
            _ => &[],
        }
    }

    fn calls_of(&self, module: usize) -> Vec<Caller> {
        let Content::Source(source) = self.modules[module].content else { return Vec::new() };
        let calls = self.blocks(module).iter().enumerate().filter(|(_, block)| block.kind.text == "module");
        calls.map(|(block, _)| Caller { module, source, block }).collect()
    }

    fn child(&self, caller: Caller) -> Result<Module> {
        let (parent, block) = (&self.modules[caller.module], self.block(caller));
        if parent.names.len() >= MAX_MODULE_DEPTH {
            return Err(limit(format!("modules nest more than {MAX_MODULE_DEPTH} levels deep")).at(block.header));
        } else if self.modules.len() > MAX_MODULE_CALLS {
            return Err(limit(format!("there are more than {MAX_MODULE_CALLS} calls of modules")).at(block.header));
        }
        let name = &block.labels[0].text;
        let names = parent.names.iter().chain([name]).cloned().collect();
        let prefix = eco_format!("{}module.{name}.", parent.prefix);
        Ok(Module { caller: Some(caller), prefix, names, ..Module::default() })
    }

    /// The way from the root's folder to that of the module, if it is on this machine.
    fn locate(&self, caller: Caller, child: &Module, installed: &Installed) -> Result<Option<String>> {
        let block = self.block(caller);
        let source = block.body.get("source");
        let source = source.ok_or_else(|| Finding::error(RULE, "a module needs a `source`").at(block.header))?;
        let is_local = |source: &&str| ["./", "../", ".\\", "..\\"].iter().any(|start| source.starts_with(start));
        Ok(match Expression::literal(source).filter(is_local) {
            Some(way) => Some(clean_path(&format!("{}/{}", self.modules[caller.module].path, way.replace('\\', "/")))),
            None => installed.folder(&child.names.join("."), block).map(clean_path),
        })
    }

    fn open(
        &mut self,
        caller: Caller,
        path: &str,
        inputs: &Inputs<'_>,
        files: &Files,
        findings: &mut Vec<Finding>,
    ) -> Result<Content> {
        let folder = inputs.folder.join(path);
        let folder = folder.strip_prefix(".").ok().filter(|_| path != ".").unwrap_or(&folder);
        let span = self.block(caller).body.get("source").map(|source| source.span);
        let unreadable = |error: std::io::Error| {
            Finding::error(RULE, format!("cannot read the module in {}: {error}", folder.display())).at(span)
        };
        files.consult(Consulted::Sources(folder.to_owned()));
        let real = folder.canonicalize().map_err(unreadable)?;
        let known = self.folders.get(&real).copied();
        let mut callers = std::iter::successors(Some(caller), |caller| self.modules[caller.module].caller);
        let is_root = || inputs.folder.canonicalize().is_ok_and(|root| root == real);
        if known.map_or_else(is_root, |source| callers.any(|caller| caller.source == source)) {
            if known.is_none() {
                self.folders.insert(real, 0);
            }
            return Err(Finding::error("terraform/cycle", "this module calls itself").at(span));
        }
        if known.is_none() {
            let paths = files::list(folder).map_err(unreadable)?;
            if paths.is_empty() {
                return Err(unreadable(std::io::Error::other("it has no Terraform files")));
            }
            self.folders.insert(real, self.sources.len());
            self.sources.push(files::read(&paths, files, findings));
        }
        Ok(Content::Source(known.unwrap_or(self.sources.len() - 1)))
    }
}

impl Module {
    /// `module.a.module.b`.
    pub(super) fn address(&self) -> &str {
        self.prefix.trim_end_matches('.')
    }
}
