//! Every declaration in every place of the tree, as the nodes of one graph.

use ecow::{EcoString, eco_format};
use skeg_diagnostic::{Finding, Severity, abridge};

use super::declarations::{Aspect, Declaration, Declarations, Declared};
use super::tree::{Content, ROOT, Tree};
use super::{Header, Mode, Provider, Support, aliases};
use crate::fault::unsupported;
use crate::syntax::Block;

const LISTED_BLOCKS: usize = 10;

pub(super) struct Program<'a> {
    pub tree: &'a Tree,
    pub nodes: Vec<Node<'a>>,
    /// One for each module of the tree.
    pub modules: Vec<Place<'a>>,
}

pub(super) struct Node<'a> {
    pub module: usize,
    pub declaration: &'a Declaration<'a>,
    pub resource: Option<(Header<'a>, Support)>,
}

pub(super) struct Place<'a> {
    pub declarations: Option<&'a Declarations<'a>>,
    /// The node of its first declaration.
    pub first: usize,
    /// The user leaves it to Terraform.
    pub is_left: bool,
    /// It, or a module in it, has a resource to deploy.
    pub deploys: bool,
}

impl<'a> Program<'a> {
    pub(super) fn new(
        tree: &'a Tree,
        sources: &'a [Declarations<'a>],
        left: &[String],
        provider: &impl Provider,
    ) -> Self {
        let mut program = Self { tree, nodes: Vec::new(), modules: Vec::new() };
        let is_named = |address: &str| left.iter().any(|it| it == address);
        for (index, module) in tree.modules.iter().enumerate() {
            let declarations = if let Content::Source(source) = module.content { Some(&sources[source]) } else { None };
            let is_left =
                module.caller.is_some_and(|it| program.modules[it.module].is_left || is_named(module.address()));
            let mut place = Place { declarations, first: program.nodes.len(), is_left, deploys: false };
            for declaration in declarations.into_iter().flat_map(|it| &it.all) {
                let mut node = Node { module: index, declaration, resource: None };
                if let Declared::Resource(block) = declaration.declared {
                    let address = eco_format!("{}{}", module.prefix, declaration.address);
                    let is_left = is_left || is_named(&address);
                    node.resource = Some(resource(tree, index, block, address, is_left, provider));
                }
                place.deploys |= node.is_deployed();
                program.nodes.push(node);
            }
            program.modules.push(place);
        }
        for (index, module) in tree.modules.iter().enumerate().rev() {
            if let Some(caller) = module.caller {
                program.modules[caller.module].deploys |= program.modules[index].deploys;
            }
        }
        program
    }

    pub(super) fn find(&self, module: usize, address: &str) -> Option<usize> {
        let place = &self.modules[module];
        Some(place.first + place.declarations?.find(address)?)
    }

    /// The module that a `module` block in `module` calls.
    pub(super) fn called(&self, module: usize, block: &Block) -> usize {
        self.tree.modules[module].children[&block.labels[0].text]
    }

    /// The node of the call that leads to `module`.
    pub(super) fn call_of(&self, module: usize, aspect: Aspect) -> Option<usize> {
        let caller = self.tree.modules[module].caller?;
        let address = eco_format!("module.{}", self.tree.block(caller).labels[0].text);
        Some(self.find(caller.module, &address)? + aspect as usize)
    }

    pub(super) fn address(&self, node: usize) -> EcoString {
        let Node { module, declaration, .. } = &self.nodes[node];
        eco_format!("{}{}", self.tree.modules[*module].prefix, declaration.address)
    }

    /// Whether the node is a resource or a module, and has this address.
    pub(super) fn can_leave(&self, node: usize, address: &str) -> bool {
        let Node { module, declaration, .. } = &self.nodes[node];
        matches!(declaration.declared, Declared::Resource(_) | Declared::Call(..))
            && address.strip_prefix(self.tree.modules[*module].prefix.as_str()) == Some(&declaration.address)
    }

    /// Whether the steps lead into a resource, to an output, or into a module that cannot be seen into.
    pub(super) fn declares(&self, mut steps: &[EcoString]) -> bool {
        let mut module = ROOT;
        while let [root, name, rest @ ..] = steps
            && root == "module"
        {
            let Some(&child) = self.tree.modules[module].children.get(name) else { return false };
            let is_repeated = self.tree.modules[child].caller.is_some_and(|it| self.tree.block(it).is_repeated());
            (module, steps) = (child, rest.get(usize::from(is_repeated)..).unwrap_or_default());
        }
        let is_resource = |length| {
            let node = steps.get(..length).and_then(|names| self.find(module, &names.join(".")));
            node.is_some_and(|node| self.nodes[node].resource.is_some())
        };
        let is_output = |name| module != ROOT && self.find(module, &format!("output.{name}")).is_some();
        self.modules[module].declarations.is_none()
            || is_resource(2)
            || is_resource(3)
            || steps.first().is_some_and(is_output)
    }

    /// A module that deploys nothing is listed as a whole.
    pub(super) fn left_to_terraform(&self) -> Option<Finding> {
        let is_open = |module: usize| module == ROOT || self.modules[module].deploys;
        let is_left = |node: &Node<'_>| match (&node.resource, node.declaration.declared) {
            (Some((header, support)), _) => {
                *support == Support::Foreign || (*support == Support::Read && header.mode == Mode::Resource)
            }
            (_, Declared::Call(block, Aspect::Instances)) => {
                let child = self.called(node.module, block);
                let is_seen = self.modules[child].is_left || self.modules[child].declarations.is_some();
                is_seen && !is_open(child)
            }
            _ => false,
        };
        let left = (0..self.nodes.len()).filter(|&at| is_open(self.nodes[at].module) && is_left(&self.nodes[at]));
        let listed = abridge(left.map(|node| self.address(node)), LISTED_BLOCKS);
        let message = format!("left to Terraform: {listed}");
        (!listed.is_empty()).then(|| Finding::new(Severity::Note, "terraform/left-to-terraform", message))
    }
}

impl Node<'_> {
    /// Or would be, if it were not refused.
    pub(super) fn is_deployed(&self) -> bool {
        matches!(self.resource, Some((_, Support::Deployed | Support::Refused(_))))
    }
}

fn resource<'a>(
    tree: &Tree,
    module: usize,
    block: &'a Block,
    address: EcoString,
    is_left: bool,
    provider: &impl Provider,
) -> (Header<'a>, Support) {
    let mode = match block.kind.text.as_str() {
        "data" => Mode::Data,
        "ephemeral" => Mode::Ephemeral,
        _ => Mode::Resource,
    };
    let mut header = Header { mode, kind: &block.labels[0].text, address, alias: None, is_left, span: block.header };
    let alias = aliases::resolve(tree, module, block).map(|alias| header.alias = alias);
    let support = match (provider.support(&header), alias) {
        (Support::Deployed, Err(span)) => {
            let fault = unsupported("skeg does not honour a provider for each instance").at(span);
            Support::Refused(fault.help(format!("leave it to Terraform with `--leave {}`", header.address)))
        }
        (support, _) => support,
    };
    (header, support)
}
