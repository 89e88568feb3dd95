//! What the files of a module declare, by address.

use ecow::{EcoString, eco_format};
use rustc_hash::FxHashMap;
use skeg_diagnostic::{Finding, Span};

use super::files::Source;
use super::instances;
use crate::syntax::{Block, Expression};

#[derive(Default)]
pub(super) struct Declarations<'a> {
    pub all: Vec<Declaration<'a>>,
    by_address: FxHashMap<EcoString, usize>,
    /// Every file was read, so what seems to be missing is missing.
    pub is_complete: bool,
}

pub(super) struct Declaration<'a> {
    pub address: EcoString,
    pub span: Span,
    pub declared: Declared<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Declared<'a> {
    Variable(&'a Block),
    Local(&'a Expression),
    Resource(&'a Block),
    /// One argument of a resource, which can be known even where the resource is left to Terraform.
    Argument(&'a Block, &'a Expression),
    Output(&'a Block),
    /// A `module` block is three declarations in a row, so that each can be needed without the next.
    Call(&'a Block, Aspect),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Aspect {
    /// Which instances the module has.
    Instances,
    /// All its outputs.
    Outputs,
    /// All that it deploys, as `depends_on` means it.
    Resources,
}

impl<'a> Declarations<'a> {
    pub(super) fn new(source: &'a Source, findings: &mut Vec<Finding>) -> Self {
        let mut declarations = Self { is_complete: source.is_complete, ..Self::default() };
        for block in &source.blocks {
            let mut declare = |address, span, declared| {
                findings.extend(declarations.declare(Declaration { address, span, declared }));
            };
            let (address, declared) = match (block.kind.text.as_str(), block.labels.as_slice()) {
                ("variable", [name]) => (eco_format!("var.{}", name.text), Declared::Variable(block)),
                ("output", [name]) => (eco_format!("output.{}", name.text), Declared::Output(block)),
                ("module", [name]) => (eco_format!("module.{}", name.text), Declared::Call(block, Aspect::Instances)),
                ("resource", [kind, name]) => (eco_format!("{}.{}", kind.text, name.text), Declared::Resource(block)),
                (mode, [kind, name]) => (eco_format!("{mode}.{}.{}", kind.text, name.text), Declared::Resource(block)),
                ("locals", _) => {
                    for local in &block.body.attributes {
                        declare(
                            eco_format!("local.{}", local.name.text),
                            local.name.span,
                            Declared::Local(&local.value),
                        );
                    }
                    continue;
                }
                _ => continue,
            };
            declare(address, block.header, declared);
        }
        declarations
    }

    pub(super) fn find(&self, address: &str) -> Option<usize> {
        self.by_address.get(address).copied()
    }

    pub(super) fn variables(&self) -> impl Iterator<Item = (&'a str, &'a Block)> {
        self.all.iter().filter_map(|declaration| match declaration.declared {
            Declared::Variable(block) => Some((block.labels[0].text.as_str(), block)),
            _ => None,
        })
    }

    /// With their positions.
    pub(super) fn outputs(&self) -> impl Iterator<Item = (usize, &'a str)> {
        self.all.iter().enumerate().filter_map(|(position, declaration)| match declaration.declared {
            Declared::Output(block) => Some((position, block.labels[0].text.as_str())),
            _ => None,
        })
    }

    fn declare(&mut self, declaration: Declaration<'a>) -> Option<Finding> {
        let Declaration { address, span, declared } = declaration;
        if let Some(first) = self.find(&address) {
            let fault = Finding::error("terraform/duplicate", format!("`{address}` is declared twice"));
            return Some(fault.at(span).related(self.all[first].span, "first declared here").help("rename one"));
        }
        self.by_address.insert(address.clone(), self.all.len());
        let mut add = |declared| self.all.push(Declaration { address: address.clone(), span, declared });
        add(declared);
        if let Declared::Call(block, _) = declared {
            add(Declared::Call(block, Aspect::Outputs));
            add(Declared::Call(block, Aspect::Resources));
        } else if let Declared::Resource(block) = declared {
            for argument in instances::own_arguments(block) {
                let address = eco_format!("{address}.{}", argument.name.text);
                self.declare(Declaration { address, span, declared: Declared::Argument(block, &argument.value) });
            }
        }
        None
    }
}
