//! What each node needs before it.

use skeg_diagnostic::{Finding, Span};

use super::declarations::{Aspect, Declared};
use super::program::Program;
use super::{Support, instances};
use crate::fault::{Result, suggest};
use crate::syntax::{Block, Body, Expression, Reference, address, output_of};

const RULE: &str = "terraform/reference";
pub(super) const BUILT_IN: [&str; 5] =
    ["path.cwd", "path.module", "path.root", "terraform.workspace", "tofu.workspace"];

#[derive(Default)]
pub(super) struct Edges {
    pub targets: Vec<(usize, Span)>,
    /// A fault is `None` where a file that could not be read may explain it.
    pub faults: Vec<Option<Finding>>,
}

impl Program<'_> {
    pub(super) fn edges(&self, node: usize) -> Edges {
        let (module, declaration) = (self.nodes[node].module, self.nodes[node].declaration);
        let mut edges = Edges::default();
        let mut needed = Vec::from_iter(self.call_of(module, Aspect::Instances));
        let (mut values, mut order) = (Vec::new(), Vec::new());
        match declaration.declared {
            Declared::Local(expression) => expression.references(&mut Vec::new(), &mut values),
            Declared::Variable(block) => {
                block.body.blocks("validation").for_each(|it| of_attributes(&it.body, &mut values));
                if let Some(caller) = self.tree.modules[module].caller
                    && let call = self.tree.block(caller)
                    && let Some(argument) = call.body.get(&block.labels[0].text)
                {
                    let mut passed = Vec::new();
                    argument.references(&mut instances::bound_by(call), &mut passed);
                    self.link(caller.module, &passed, Aspect::Outputs, &mut edges);
                }
            }
            Declared::Output(block) => {
                named(block, &["value"], &mut values);
                named(block, &["depends_on"], &mut order);
                block.body.blocks("precondition").for_each(|it| of_attributes(&it.body, &mut values));
            }
            Declared::Resource(block) => {
                named(block, &["count", "for_each"], &mut values);
                named(block, &["depends_on"], &mut order);
                if matches!(self.nodes[node].resource, Some((_, Support::Deployed | Support::Read))) {
                    instances::references(block, &mut values);
                }
            }
            Declared::Argument(block, expression) => {
                needed
                    .extend(declaration.address.rsplit_once('.').and_then(|(resource, _)| self.find(module, resource)));
                expression.references(&mut instances::bound_by(block), &mut values);
            }
            Declared::Call(block, Aspect::Instances) => {
                named(block, &["count", "for_each"], &mut values);
                named(block, &["depends_on"], &mut order);
            }
            Declared::Call(block, aspect) => {
                needed.push(node - aspect as usize);
                needed.extend(self.members(self.called(module, block), aspect));
            }
        }
        self.link(module, &values, Aspect::Outputs, &mut edges);
        self.link(module, &order, Aspect::Resources, &mut edges);
        if matches!(declaration.declared, Declared::Variable(_)) {
            // Its validation reads it.
            edges.targets.retain(|(target, _)| *target != node);
        }
        edges.targets.extend(needed.into_iter().map(|target| (target, declaration.span)));
        edges
    }

    /// The outputs of a module, or what it deploys.
    fn members(&self, module: usize, aspect: Aspect) -> impl Iterator<Item = usize> {
        let place = &self.modules[module];
        let nodes = place.first..place.first + place.declarations.map_or(0, |it| it.all.len());
        nodes.filter(move |&node| match (self.nodes[node].declaration.declared, aspect) {
            (Declared::Output(_), Aspect::Outputs) => true,
            (Declared::Call(block, Aspect::Resources), Aspect::Resources) => {
                self.modules[self.called(module, block)].deploys
            }
            _ => aspect == Aspect::Resources && self.nodes[node].is_deployed(),
        })
    }

    /// `whole` is what a reference to all of a module means.
    fn link(&self, module: usize, references: &[Reference<'_>], whole: Aspect, edges: &mut Edges) {
        for reference in references {
            match self.target(module, reference, whole) {
                Ok(target) => edges.targets.extend(target.map(|target| (target, reference.span))),
                Err(fault) => {
                    let is_certain = self.tree.sources.iter().all(|source| source.is_complete);
                    edges.faults.push(is_certain.then(|| fault.at(reference.span)));
                }
            }
        }
    }

    /// The node that a reference names; `None` for a value that is built in.
    fn target(&self, module: usize, reference: &Reference<'_>, whole: Aspect) -> Result<Option<usize>> {
        let root = reference.root;
        let unavailable = |place: &str| Finding::error(RULE, format!("`{root}` exists only in {place}"));
        let (address, rest) = match (root, address(root, reference.steps)) {
            ("count", _) => return Err(unavailable("a block that sets `count`")),
            ("each", _) => return Err(unavailable("a block that sets `for_each`")),
            ("self", _) => return Err(unavailable("a `postcondition`")),
            (_, None) => {
                let fault = Finding::error(RULE, format!("`{root}` alone refers to nothing"));
                return Err(fault.help("put text in quotes, or write a reference such as `var.name`"));
            }
            (_, Some((address, _))) if BUILT_IN.contains(&address.as_str()) => return Ok(None),
            (_, Some(found)) => found,
        };
        let Some(node) = self.find(module, &address).filter(|_| root != "output") else {
            let declared = self.modules[module].declarations.into_iter().flat_map(|it| &it.all);
            let declared = declared.filter(|it| !matches!(it.declared, Declared::Argument(..)));
            let known = declared.map(|it| it.address.as_str()).filter(|it| !it.starts_with("output.")).chain(BUILT_IN);
            return Err(suggest(Finding::error(RULE, format!("`{address}` is not declared")), &address, known));
        };
        let block = match (self.nodes[node].declaration.declared, &self.nodes[node].resource) {
            (Declared::Call(block, _), _) => block,
            (Declared::Resource(block), Some((_, Support::Foreign))) => {
                let argument = output_of(rest, block.is_repeated()).map(|name| format!("{address}.{name}"));
                return Ok(argument.and_then(|it| self.find(module, &it)).or(Some(node)));
            }
            _ => return Ok(Some(node)),
        };
        let child = self.called(module, block);
        let (Some(output), Some(declared)) = (output_of(rest, block.is_repeated()), self.modules[child].declarations)
        else {
            return Ok(Some(node + whole as usize));
        };
        let missing = || Finding::error(RULE, format!("`{address}` has no output `{output}`"));
        let found = self.find(child, &format!("output.{output}"));
        found.map(Some).ok_or_else(|| suggest(missing(), output, declared.outputs().map(|(_, name)| name)))
    }
}

fn named<'a>(block: &'a Block, names: &[&str], found: &mut Vec<Reference<'a>>) {
    let expressions = names.iter().filter_map(|name| block.body.get(name));
    expressions.for_each(|expression: &Expression| expression.references(&mut Vec::new(), found));
}

fn of_attributes<'a>(body: &'a Body, found: &mut Vec<Reference<'a>>) {
    body.attributes.iter().for_each(|attribute| attribute.value.references(&mut Vec::new(), found));
}
