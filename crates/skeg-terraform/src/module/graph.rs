//! Evaluates each needed node once, for all instances of its module, after all that it refers to.

use std::collections::BTreeSet;
use std::rc::Rc;

use ecow::EcoString;
use rustc_hash::FxHashSet;
use skeg_diagnostic::{Finding, Span};

use super::calls::{Frame, Frames};
use super::declarations::{Aspect, Declared};
use super::instances::{self, Expansion};
use super::program::Program;
use super::tree::{Content, ROOT};
use super::variables::Assignments;
use super::{Evaluation, Header, Provider, Support, Uncounted};
use crate::eval::Scope;
use crate::syntax::{Block, Expression};
use crate::{Data, Host, Value};

pub(super) type Faults<T> = Result<T, Vec<Finding>>;

pub(super) struct Graph<'a, P> {
    pub program: &'a Program<'a>,
    pub assignments: &'a Assignments,
    pub host: &'a Host<'a>,
    pub out: &'a mut Evaluation,
    /// The instances of each module.
    pub frames: Vec<Frames>,
    /// How many there are in all.
    pub instances: usize,
    provider: &'a mut P,
    /// A fault in a block with many instances is reported once.
    reported: FxHashSet<(&'static str, Option<Span>)>,
    states: Vec<State>,
}

#[derive(Clone)]
enum State {
    Waiting,
    Visiting,
    /// With the deployed resources that whatever refers to it must follow.
    Done(Rc<[EcoString]>),
    Failed,
}

/// A node whose references are being evaluated.
struct Visit {
    node: usize,
    edges: Vec<(usize, Span)>,
    next: usize,
    is_sound: bool,
}

impl<'a, P: Provider> Graph<'a, P> {
    pub(super) fn new(
        program: &'a Program<'a>,
        assignments: &'a Assignments,
        host: &'a Host<'a>,
        provider: &'a mut P,
        out: &'a mut Evaluation,
    ) -> Self {
        let mut frames: Vec<_> = program.modules.iter().map(|_| Frames::default()).collect();
        frames[ROOT].all.push(Frame::root(host));
        let (reported, states) = (FxHashSet::default(), vec![State::Waiting; program.nodes.len()]);
        Self { program, assignments, host, out, frames, instances: 0, provider, reported, states }
    }

    pub(super) fn run(mut self) {
        let program = self.program;
        for (index, node) in program.nodes.iter().enumerate() {
            let is_wanted = match node.declaration.declared {
                Declared::Variable(block) => node.module == ROOT && self.assignments.get(block).is_some(),
                Declared::Call(block, Aspect::Instances) => {
                    let child = program.called(node.module, block);
                    program.tree.modules[child].content == Content::NotInstalled && !program.modules[child].is_left
                }
                _ => node.is_deployed(),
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
        let edges = self.program.edges(node);
        let is_sound = edges.faults.is_empty();
        edges.faults.into_iter().flatten().for_each(|fault| self.report(fault));
        Visit { node, edges: edges.targets, next: 0, is_sound }
    }

    fn cycle(&self, stack: &[Visit], target: usize) -> Finding {
        let name = |node: usize| self.program.address(node);
        let mut edges = stack.iter().skip_while(|visit| visit.node != target).map(|visit| visit.edges[visit.next - 1]);
        let fault = Finding::error("terraform/cycle", format!("`{}` depends on itself", name(target)));
        let fault = fault.at(edges.next().map(|(_, span)| span)).help("remove one of these references");
        edges.fold(fault, |fault, (node, span)| fault.related(span, format!("which needs `{}`", name(node))))
    }

    /// Evaluates the node, unless something that it refers to has failed and been reported.
    fn leave(&mut self, visit: &Visit) -> Option<Rc<[EcoString]>> {
        let is_refused = self.host.is_spent() && self.out.findings.iter().any(|it| it.rule == "source/limit");
        let mut after = self.inherited(visit).filter(|_| visit.is_sound && !is_refused)?;
        let (program, host) = (self.program, self.host);
        let node = &program.nodes[visit.node];
        let (module, address) = (node.module, &node.declaration.address);
        let outcome = match (node.declaration.declared, &node.resource) {
            (Declared::Local(expression), _) => self.frames[module].define(address, host, |frame| {
                Scope::new(host, Some(&frame.globals)).evaluate(expression).map_err(|fault| vec![frame.blame(fault)])
            }),
            (Declared::Variable(block), _) => self.variable(module, address, block),
            (Declared::Argument(block, expression), _) => self.argument(module, address, block, expression),
            (Declared::Output(block), _) => self.output(module, address, block),
            (Declared::Call(block, Aspect::Instances), _) => self.instantiate(program.called(module, block), block),
            (Declared::Call(block, Aspect::Outputs), _) => self.all_outputs(program.called(module, block), address),
            (Declared::Resource(block), Some((header, support))) => {
                self.resource(visit.node, block, header, support, &after).map(|instances| {
                    if *support == Support::Deployed && instances > 0 {
                        after = [header.address.clone()].into();
                    }
                })
            }
            _ => Ok(()),
        };
        outcome.map_err(|faults| faults.into_iter().for_each(|fault| self.report(fault))).ok()?;
        Some(after)
    }

    /// The deployed resources behind a node's references.
    fn inherited(&self, visit: &Visit) -> Option<Rc<[EcoString]>> {
        let mut lists = Vec::new();
        for (target, _) in &visit.edges {
            let State::Done(resources) = &self.states[*target] else { return None };
            lists.extend((!resources.is_empty()).then_some(resources));
        }
        lists.sort_by_key(|list| list.as_ptr());
        lists.dedup_by_key(|list| list.as_ptr());
        Some(match lists.as_slice() {
            [only] => Rc::clone(only),
            _ => lists.iter().flat_map(|list| list.iter()).collect::<BTreeSet<_>>().into_iter().cloned().collect(),
        })
    }

    /// Returns the number of its instances.
    fn resource(
        &mut self,
        node: usize,
        block: &Block,
        header: &Header<'_>,
        support: &Support,
        after: &[EcoString],
    ) -> Faults<usize> {
        let node = &self.program.nodes[node];
        let (host, local) = (self.host, &node.declaration.address);
        let frames = &mut self.frames[node.module];
        let mut unknown: Vec<Value> = frames.unknown.iter().cloned().collect();
        let mut count = 0;
        frames.define(local, host, |frame| {
            let mut scope = Scope::new(host, Some(&frame.globals));
            let address = format!("{}{local}", frame.prefix);
            let repetition = instances::Repetition::of(block, &mut scope).map_err(|fault| vec![frame.blame(fault)])?;
            unknown.extend(repetition.unknown().cloned());
            count += repetition.len();
            match support {
                Support::Refused(fault) if repetition.len() > 0 => {
                    Err(vec![fault.clone().at(fault.span.or(Some(header.span)))])
                }
                Support::Foreign | Support::Refused(_) => Ok(repetition.foreign(&address, host)),
                _ => Expansion { block, header, address, after, host }.evaluate(&repetition, &mut scope, self.provider),
            }
        })?;
        if let Some(cause) = Value::derived_from(&unknown).filter(|_| node.is_deployed()) {
            self.out.uncounted.push(Uncounted { kind: header.kind.into(), address: header.address.clone(), cause });
        }
        if *support == Support::Deployed && count > 0 {
            super::lifecycle::remarks(block).for_each(|remark| self.report(remark));
        }
        Ok(count)
    }

    /// A string, number or boolean that a foreign block is given is known, as it is in Terraform's plan. Anything else
    /// has a type that only the provider knows.
    fn argument(&self, module: usize, address: &str, block: &Block, expression: &Expression) -> Faults<()> {
        let (resource, name) = address.rsplit_once('.').unwrap_or_default();
        for frame in &self.frames[module].all {
            let (mut scope, blame) = (Scope::new(self.host, Some(&frame.globals)), |fault| vec![frame.blame(fault)]);
            for (key, binding) in instances::Repetition::of(block, &mut scope).map_err(blame)?.instances() {
                scope.bound = Vec::from_iter(binding);
                // What skeg cannot evaluate is still Terraform's to supply.
                if let Some(value) = scope.evaluate(expression).ok().filter(is_plain) {
                    self.host.supplied.configure(&format!("{}{resource}{key}.{name}", frame.prefix), value);
                }
            }
        }
        Ok(())
    }

    fn report(&mut self, fault: Finding) {
        if fault.span.is_none() || self.reported.insert((fault.rule, fault.span)) {
            self.out.findings.push(fault);
        }
    }
}

fn is_plain(value: &Value) -> bool {
    matches!(value.data, Data::Bool(_) | Data::Number(_) | Data::String(_))
}
