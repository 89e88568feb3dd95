//! Evaluates each needed block once, after all that it refers to.

use std::collections::BTreeSet;
use std::rc::Rc;

use ecow::EcoString;
use rustc_hash::FxHashSet;
use skeg_diagnostic::{Finding, Span};

use super::declarations::{Declarations, Declared, Node};
use super::instances::{self, Expansion};
use super::variables::{self, Assignments};
use super::{Provider, Support, constraint};
use crate::eval::{Globals, Scope};
use crate::fault::{Result, suggest};
use crate::syntax::{Block, Reference, address};
use crate::{Host, Value};

const RULE: &str = "terraform/reference";

pub(super) struct Graph<'a, P> {
    declarations: &'a Declarations<'a>,
    assignments: &'a Assignments,
    host: &'a Host<'a>,
    provider: &'a mut P,
    findings: &'a mut Vec<Finding>,
    /// A fault in a block with many instances is reported once.
    reported: FxHashSet<(&'static str, Option<Span>)>,
    states: Vec<State>,
    globals: Globals,
}

#[derive(Clone)]
enum State {
    Waiting,
    Visiting,
    /// With the deployed resources that whatever refers to it must follow.
    Done(Rc<[EcoString]>),
    Failed,
}

/// A block whose references are being evaluated.
struct Visit {
    node: usize,
    edges: Vec<(usize, Span)>,
    next: usize,
    is_sound: bool,
}

impl<'a, P: Provider> Graph<'a, P> {
    pub(super) fn new(
        declarations: &'a Declarations<'a>,
        assignments: &'a Assignments,
        host: &'a Host<'a>,
        provider: &'a mut P,
        findings: &'a mut Vec<Finding>,
    ) -> Self {
        let here = std::path::absolute(host.folder).unwrap_or_default().components().collect::<std::path::PathBuf>();
        let workspace = [("terraform.workspace", "default"), ("tofu.workspace", "default")];
        let paths = [("path.module", "."), ("path.root", "."), ("path.cwd", &*here.to_string_lossy())];
        let globals = paths.into_iter().chain(workspace).map(|(name, text)| (name.into(), text.into())).collect();
        let states = vec![State::Waiting; declarations.nodes.len()];
        Self { declarations, assignments, host, provider, findings, reported: FxHashSet::default(), states, globals }
    }

    pub(super) fn run(mut self) {
        for (index, node) in self.declarations.nodes.iter().enumerate() {
            let is_wanted = match &node.declared {
                Declared::Resource(_, _, support) => *support == Support::Deployed,
                Declared::Variable(block) => self.assignments.get(block).is_some(),
                _ => false,
            };
            if is_wanted && matches!(self.states[index], State::Waiting) {
                self.descend(index);
            }
        }
    }

    /// Keeps its own stack, so that a chain of references may be of any length.
    fn descend(&mut self, root: usize) {
        let mut stack = vec![self.enter(root)];
        while let Some(mut visit) = stack.pop() {
            let Some(&(target, _)) = visit.edges.get(visit.next) else {
                self.states[visit.node] = self.leave(&visit).map_or(State::Failed, State::Done);
                continue;
            };
            visit.next += 1;
            stack.push(visit);
            match self.states[target] {
                State::Waiting => stack.push(self.enter(target)),
                State::Visiting => self.report(self.cycle(&stack, target)),
                State::Done(_) | State::Failed => {}
            }
        }
    }

    fn enter(&mut self, node: usize) -> Visit {
        self.states[node] = State::Visiting;
        let declared = &self.declarations.nodes[node].declared;
        let mut visit = Visit { node, edges: Vec::new(), next: 0, is_sound: true };
        for reference in references(declared) {
            match self.target(&reference) {
                // A variable's validation reads the variable.
                Ok(Some(target)) if target == node && matches!(declared, Declared::Variable(_)) => {}
                Ok(target) => visit.edges.extend(target.map(|target| (target, reference.span))),
                Err(fault) => {
                    visit.is_sound = false;
                    if self.declarations.is_complete {
                        self.report(fault.at(reference.span));
                    }
                }
            }
        }
        visit
    }

    /// The block that a reference names; `None` for a value that is built in.
    fn target(&self, reference: &Reference<'_>) -> Result<Option<usize>> {
        let root = reference.root;
        let unavailable = |place: &str| Finding::error(RULE, format!("`{root}` exists only in {place}"));
        let address = match (root, address(root, reference.steps)) {
            ("count", _) => return Err(unavailable("a block that sets `count`")),
            ("each", _) => return Err(unavailable("a block that sets `for_each`")),
            (_, None) => {
                let fault = Finding::error(RULE, format!("`{root}` alone refers to nothing"));
                return Err(fault.help("put text in quotes, or write a reference such as `var.name`"));
            }
            (_, Some((address, _))) => address,
        };
        let found = self.declarations.find(&address);
        if found.is_none() && !self.globals.contains_key(&address) {
            let declared = self.declarations.nodes.iter().map(|node| &node.address);
            let known = declared.chain(self.globals.keys()).map(EcoString::as_str);
            return Err(suggest(Finding::error(RULE, format!("`{address}` is not declared")), &address, known));
        }
        Ok(found)
    }

    fn cycle(&self, stack: &[Visit], target: usize) -> Finding {
        let name = |node: usize| &self.declarations.nodes[node].address;
        let mut edges = stack.iter().skip_while(|visit| visit.node != target).map(|visit| visit.edges[visit.next - 1]);
        let fault = Finding::error("terraform/cycle", format!("`{}` depends on itself", name(target)));
        let fault = fault.at(edges.next().map(|(_, span)| span)).help("remove one of these references");
        edges.fold(fault, |fault, (node, span)| fault.related(span, format!("which needs `{}`", name(node))))
    }

    /// Evaluates the block, unless something that it refers to has failed and been reported.
    fn leave(&mut self, visit: &Visit) -> Option<Rc<[EcoString]>> {
        let mut after = BTreeSet::new();
        for (target, _) in &visit.edges {
            let State::Done(resources) = &self.states[*target] else { return None };
            after.extend(resources.iter().cloned());
        }
        let mut after: Vec<_> = visit.is_sound.then_some(after)?.into_iter().collect();
        let node = &self.declarations.nodes[visit.node];
        let mut scope = Scope::new(self.host, Some(&self.globals));
        let outcome = match &node.declared {
            Declared::Refused => return None,
            Declared::Local(expression) => scope.evaluate(expression).map_err(|fault| vec![fault]),
            Declared::Variable(block) => self.variable(node, block),
            Declared::Resource(block, header, Support::Foreign) => instances::foreign(block, header, &mut scope),
            Declared::Resource(block, header, support) => {
                let expansion = Expansion { block, header, after: &after, host: self.host };
                expansion.evaluate(&mut scope, self.provider).map(|(value, instances)| {
                    if *support == Support::Deployed && instances > 0 {
                        after = vec![node.address.clone()];
                    }
                    value
                })
            }
        };
        let value = outcome.map_err(|faults| faults.into_iter().for_each(|fault| self.report(fault))).ok()?;
        self.globals.insert(node.address.clone(), value);
        Some(after.into())
    }

    fn variable(&mut self, node: &Node<'_>, block: &Block) -> std::result::Result<Value, Vec<Finding>> {
        let value = variables::resolve(block, self.assignments.get(block), self.host).map_err(|fault| vec![fault])?;
        let value =
            value.ok_or_else(|| Vec::from_iter(self.assignments.is_complete.then(|| variables::missing(block))))?;
        self.globals.insert(node.address.clone(), value.clone());
        let mut scope = Scope::new(self.host, Some(&self.globals));
        let explain = |fault: Finding| fault.note(format!("`{}` is {}", node.address, value.describe()));
        let checks = block.body.blocks("validation").map(|validation| constraint::check(validation, &mut scope));
        let faults: Vec<_> = checks.filter_map(Result::err).map(explain).collect();
        if faults.is_empty() { Ok(value) } else { Err(faults) }
    }

    fn report(&mut self, fault: Finding) {
        if fault.span.is_none() || self.reported.insert((fault.rule, fault.span)) {
            self.findings.push(fault);
        }
    }
}

fn references<'a>(declared: &Declared<'a>) -> Vec<Reference<'a>> {
    let mut found = Vec::new();
    match declared {
        Declared::Refused => {}
        Declared::Local(expression) => expression.references(&mut Vec::new(), &mut found),
        Declared::Variable(block) => {
            for attribute in block.body.blocks("validation").flat_map(|validation| &validation.body.attributes) {
                attribute.value.references(&mut Vec::new(), &mut found);
            }
        }
        Declared::Resource(block, _, support) => instances::references(block, *support == Support::Foreign, &mut found),
    }
    found
}
