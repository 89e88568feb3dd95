//! What a module declares, by address.

use std::path::Path;

use ecow::{EcoString, eco_format};
use rustc_hash::FxHashMap;
use skeg_diagnostic::{Files, Finding, Span};

use super::{Header, Mode, Provider, Support};
use crate::fault::{Result, suggest, unsupported};
use crate::syntax::{Block, Body, Expression, Form, Name, Step, parse_body};

/// With the number of their labels. Those from `terraform` on speak of Terraform's own run and state.
const BLOCKS: [(&str, usize); 13] = [
    ("variable", 1),
    ("locals", 0),
    ("resource", 2),
    ("data", 2),
    ("ephemeral", 2),
    ("module", 1),
    ("terraform", 0),
    ("provider", 1),
    ("output", 1),
    ("check", 1),
    ("import", 0),
    ("moved", 0),
    ("removed", 0),
];

#[derive(Default)]
pub(super) struct Declarations<'a> {
    pub nodes: Vec<Node<'a>>,
    by_address: FxHashMap<EcoString, usize>,
    /// Every file was read, so what seems to be missing is missing.
    pub is_complete: bool,
}

pub(super) struct Node<'a> {
    pub address: EcoString,
    pub span: Span,
    pub declared: Declared<'a>,
}

pub(super) enum Declared<'a> {
    Variable(&'a Block),
    Local(&'a Expression),
    Resource(&'a Block, Header<'a>, Support),
    /// Already reported.
    Refused,
}

pub(super) fn parse(path: &Path, files: &Files) -> Result<Body> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let (stem, extension) = name.rsplit_once('.').unwrap_or_default();
    if !extension.eq_ignore_ascii_case("tf") {
        let fault = unsupported(format!("cannot read {}: skeg reads only `.tf` files", path.display()));
        return Err(fault.help("write it in the native syntax as a `.tf` file, or name the files to read"));
    }
    if stem == "override" || stem.ends_with("_override") {
        let fault = unsupported(format!("cannot read {}: skeg does not merge override files", path.display()));
        return Err(fault.help("make its changes in the blocks that it overrides"));
    }
    parse_body(&*files.read(path)?)
}

impl<'a> Declarations<'a> {
    pub(super) fn new(bodies: &'a [Body], provider: &impl Provider, findings: &mut Vec<Finding>) -> Self {
        let mut declarations = Self::default();
        for body in bodies {
            findings.extend(body.attributes.iter().map(|attribute| {
                let fault = Finding::error("terraform/syntax", "an argument must stand in a block");
                fault.at(attribute.name.span).help("name a value in `locals`, or set a variable in a `.tfvars` file")
            }));
            for block in &body.blocks {
                if let Err(fault) = declarations.block(block, provider, findings) {
                    findings.push(fault);
                }
            }
        }
        declarations
    }

    pub(super) fn find(&self, address: &str) -> Option<usize> {
        self.by_address.get(address).copied()
    }

    pub(super) fn variables(&self) -> impl Iterator<Item = (&'a str, &'a Block)> {
        self.nodes.iter().filter_map(|node| match node.declared {
            Declared::Variable(block) => Some((block.labels[0].text.as_str(), block)),
            _ => None,
        })
    }

    pub(super) fn foreign(&self) -> impl Iterator<Item = &str> {
        let is_foreign = |node: &&Node<'_>| matches!(node.declared, Declared::Resource(_, _, Support::Foreign));
        self.nodes.iter().filter(is_foreign).map(|node| node.address.as_str())
    }

    fn block(&mut self, block: &'a Block, provider: &impl Provider, findings: &mut Vec<Finding>) -> Result<()> {
        let kind = block.kind.text.as_str();
        let syntax = |message| Finding::error("terraform/syntax", message).at(block.header);
        let Some(&(_, labels)) = BLOCKS.iter().find(|(known, _)| *known == kind) else {
            return Err(suggest(syntax(format!("there is no block `{kind}`")), kind, BLOCKS.map(|(known, _)| known)));
        };
        if block.labels.len() != labels {
            return Err(syntax(format!("a `{kind}` block takes {}", ["no label", "one label", "two labels"][labels])));
        }
        let mut declare = |address, span, declared| findings.extend(self.declare(Node { address, span, declared }));
        match (kind, block.labels.as_slice()) {
            ("variable", [name]) => declare(eco_format!("var.{}", name.text), block.header, Declared::Variable(block)),
            ("locals", _) => {
                for local in &block.body.attributes {
                    declare(eco_format!("local.{}", local.name.text), local.name.span, Declared::Local(&local.value));
                }
                if let Some(inner) = block.body.blocks.first() {
                    return Err(syntax("`locals` holds no blocks".to_owned())
                        .at(inner.header)
                        .help("write `name = {`"));
                }
            }
            ("module", [name]) => {
                declare(eco_format!("module.{}", name.text), block.header, Declared::Refused);
                let fault = unsupported("skeg does not read `module` blocks").at(block.header);
                return Err(fault.help("run skeg on the module's own folder, or name the `.tf` files to read"));
            }
            (_, [resource, name]) => {
                let header = header(block, resource, name);
                match provider.support(&header) {
                    Support::Refused(fault) => {
                        declare(header.address, block.header, Declared::Refused);
                        return Err(fault.at(block.header));
                    }
                    support => {
                        declare(header.address.clone(), block.header, Declared::Resource(block, header, support));
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn declare(&mut self, node: Node<'a>) -> Option<Finding> {
        if let Some(first) = self.find(&node.address) {
            let fault = Finding::error("terraform/duplicate", format!("`{}` is declared twice", node.address));
            return Some(fault.at(node.span).related(self.nodes[first].span, "first declared here").help("rename one"));
        }
        self.by_address.insert(node.address.clone(), self.nodes.len());
        self.nodes.push(node);
        None
    }
}

fn header<'a>(block: &'a Block, kind: &'a Name, name: &Name) -> Header<'a> {
    let (mode, prefix) = match block.kind.text.as_str() {
        "data" => (Mode::Data, "data."),
        "ephemeral" => (Mode::Ephemeral, "ephemeral."),
        _ => (Mode::Resource, ""),
    };
    let alias = block.body.get("provider").and_then(|provider| match &provider.form {
        Form::Traversal(_, steps) => steps.first().and_then(Step::name),
        Form::Literal(quoted) => quoted.text().split_once('.').map(|(_, alias)| alias),
        // A second provider for the same kinds, under a name of its own.
        _ => provider.keyword().filter(|name| kind.text.split('_').next() != Some(name)),
    });
    let address = eco_format!("{prefix}{}.{}", kind.text, name.text);
    Header { mode, kind: &kind.text, address, alias, span: block.header }
}
