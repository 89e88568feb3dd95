//! The instances of modules, and the values that go into them and come out.

use ecow::{EcoString, eco_format};
use skeg_diagnostic::Finding;

use super::graph::{Faults, Graph};
use super::instances::{Binding, Repetition};
use super::tree::{self, Content};
use super::{Provider, constraint, variables};
use crate::eval::{Globals, Scope};
use crate::fault::{MAX_INSTANCES, Result, limit, suggest};
use crate::syntax::{Block, output_key};
use crate::{Entry, Host, Type, Value};

const META_ARGUMENTS: [&str; 6] = ["count", "depends_on", "for_each", "providers", "source", "version"];

/// The instances of one module.
#[derive(Default)]
pub(super) struct Frames {
    /// Those with one caller are in a row.
    pub all: Vec<Frame>,
    /// What keeps further ones from being counted.
    pub unknown: Option<Value>,
    /// How each instance of the caller repeats it.
    repetitions: Vec<Repetition>,
}

pub(super) struct Frame {
    /// `module.a["key"].`, or nothing for the root.
    pub prefix: String,
    pub globals: Globals,
    /// The instance of the calling module, and the `count` or `each` of the call.
    caller: usize,
    binding: Option<Binding>,
}

impl Frames {
    /// Gives the address a value in each instance.
    pub(super) fn define(
        &mut self,
        address: &EcoString,
        host: &Host<'_>,
        mut evaluate: impl FnMut(&mut Frame) -> Faults<Value>,
    ) -> Faults<()> {
        for frame in &mut self.all {
            let value = evaluate(frame)?;
            host.keep(value.own_bytes()).map_err(|fault| vec![frame.blame(fault.at(value.span))])?;
            frame.globals.insert(address.clone(), value);
        }
        Ok(())
    }
}

impl Frame {
    pub(super) fn root(host: &Host<'_>) -> Self {
        let here = std::path::absolute(host.folder).unwrap_or_default().components().collect::<std::path::PathBuf>();
        let texts = [&*here.to_string_lossy(), ".", ".", "default", "default"].map(Value::from);
        let globals = super::edges::BUILT_IN.into_iter().map(EcoString::from).zip(texts).collect();
        Self { prefix: String::new(), globals, caller: 0, binding: None }
    }

    pub(super) fn blame(&self, fault: Finding) -> Finding {
        if self.prefix.is_empty() { fault } else { fault.note(format!("in `{}`", self.prefix.trim_end_matches('.'))) }
    }
}

impl<P: Provider> Graph<'_, P> {
    pub(super) fn instantiate(&mut self, module: usize, call: &Block) -> Faults<()> {
        let place = &self.program.tree.modules[module];
        let (Some(caller), false) = (place.caller, place.content == Content::Unreadable) else {
            return Err(Vec::new());
        };
        self.check_arguments(module, call)?;
        let outer = &self.frames[caller.module];
        let mut frames = Frames { unknown: outer.unknown.clone(), ..Frames::default() };
        let mut globals = Frame::root(self.host).globals;
        globals.insert("path.module".into(), place.path.as_str().into());
        for (position, outer) in outer.all.iter().enumerate() {
            let repetition = Repetition::of(call, &mut Scope::new(self.host, Some(&outer.globals)));
            let repetition = repetition.map_err(|fault| vec![outer.blame(fault)])?;
            self.instances += repetition.len();
            if self.instances > MAX_INSTANCES {
                return Err(vec![limit(format!("modules have more than {MAX_INSTANCES} instances")).at(call.header)]);
            }
            frames.all.extend(repetition.instances().into_iter().map(|(key, binding)| {
                let prefix = format!("{}module.{}{key}.", outer.prefix, call.labels[0].text);
                Frame { prefix, globals: globals.clone(), caller: position, binding }
            }));
            frames.unknown = frames.unknown.or_else(|| repetition.unknown().cloned());
            frames.repetitions.push(repetition);
        }
        let may_exist = !frames.all.is_empty() || frames.unknown.is_some();
        if place.content == Content::NotInstalled && may_exist && !self.program.modules[module].is_left {
            let address = place.address();
            let message = format!("`{address}` is not installed as it is called here, and may hold Kubernetes objects");
            let help =
                format!("run `terraform init` or `tofu init`, or leave it to Terraform with `--leave {address}`");
            self.out.absent.push(Finding::error(tree::RULE, message).at(call.header).help(help));
        }
        self.frames[module] = frames;
        Ok(())
    }

    pub(super) fn variable(&mut self, module: usize, address: &EcoString, block: &Block) -> Faults<()> {
        let (host, tree, name) = (self.host, self.program.tree, &block.labels[0].text);
        let Some(caller) = tree.modules[module].caller else {
            let value = variables::resolve(block, self.assignments.get(block), host).map_err(|fault| vec![fault])?;
            let unset = || self.assignments.is_complete.then(|| Value::unknown(address.as_str()).derived());
            let value = value.or_else(unset).ok_or_else(Vec::new)?;
            return self.frames[module].define(address, host, |frame| validate(frame, address, block, &value, host));
        };
        let call = tree.block(caller);
        let argument = call.body.get(name);
        let mut references = Vec::new();
        if let Some(argument) = argument {
            argument.references(&mut Vec::new(), &mut references);
        }
        let varies = references.iter().any(|it| matches!(it.root, "count" | "each"));
        let is_sensitive = variables::is_sensitive(block, host).unwrap_or(true);
        let (outer, inner) = self.frames.split_at_mut(module);
        // A large value that all instances get is converted once.
        let mut latest: Option<(usize, Value)> = None;
        inner[0].define(address, host, |frame| {
            let value = if let Some((_, value)) = latest.take().filter(|(of, _)| !varies && *of == frame.caller) {
                value
            } else {
                let mut scope = Scope::new(host, Some(&outer[caller.module].all[frame.caller].globals));
                scope.bound.extend(frame.binding.clone());
                let given = argument.map(|argument| scope.evaluate(argument)).transpose();
                let resolved = given.and_then(|given| {
                    if is_sensitive {
                        variables::conceal(block, &[], given.as_ref().filter(|it| !it.is_sensitive()), host, self.out);
                    }
                    let unset = || Finding::error("terraform/variable", format!("this module needs `{name}`"));
                    variables::resolve(block, given.as_ref(), host)?
                        .ok_or_else(|| unset().at(call.header).related(block.header, "it has no default"))
                });
                resolved.map_err(|fault| vec![frame.blame(fault)])?
            };
            latest = Some((frame.caller, value.clone()));
            validate(frame, address, block, &value, host)
        })
    }

    pub(super) fn output(&mut self, module: usize, address: &EcoString, block: &Block) -> Faults<()> {
        let (host, name) = (self.host, block.labels[0].text.as_str());
        self.frames[module].define(address, host, |frame| {
            let evaluate = |scope: &mut Scope<'_>| -> Result<(Value, bool)> {
                block.body.blocks("precondition").try_for_each(|condition| constraint::check(condition, scope))?;
                let unset = || Finding::error("terraform/argument", "an output needs a `value`").at(block.header);
                let value = match host.supplied.get(&format!("{}{name}", frame.prefix)) {
                    Some(value) => value,
                    None => scope.evaluate(block.body.get("value").ok_or_else(unset)?)?,
                };
                let ty = block.body.get("type").map_or(Ok(Type::Any), |ty| constraint::read_type(ty, scope))?;
                Ok((value.convert(&ty)?, variables::is_sensitive(block, host)?))
            };
            let (value, is_sensitive) =
                evaluate(&mut Scope::new(host, Some(&frame.globals))).map_err(|fault| vec![frame.blame(fault)])?;
            if is_sensitive && !value.is_sensitive() {
                variables::conceal(block, &[], Some(&value), host, self.out);
            }
            Ok(value.marked_if(is_sensitive))
        })?;
        let Some(caller) = self.program.tree.modules[module].caller else { return Ok(()) };
        let call = self.program.tree.block(caller);
        let key = output_key(&eco_format!("module.{}", call.labels[0].text), name, call.is_repeated());
        self.export(module, &key, |frame| Value::object([Entry::new(name, frame.globals[address].clone())]))
    }

    pub(super) fn all_outputs(&mut self, module: usize, address: &EcoString) -> Faults<()> {
        let Some(declarations) = self.program.modules[module].declarations else {
            let supplied = &self.host.supplied;
            return self
                .export(module, address, |it| supplied.resolve(Value::unknown(it.prefix.trim_end_matches('.'))));
        };
        self.export(module, address, |frame| {
            let entry =
                |(at, name): (usize, &str)| Entry::new(name, frame.globals[&declarations.all[at].address].clone());
            Value::object(declarations.outputs().map(entry))
        })
    }

    /// Gives each caller the module's instances, as `view` shows them.
    fn export(&mut self, module: usize, key: &EcoString, view: impl Fn(&Frame) -> Value) -> Faults<()> {
        let Some(caller) = self.program.tree.modules[module].caller else { return Ok(()) };
        let (outer, inner) = self.frames.split_at_mut(module);
        let (mut instances, mut repetitions) = (inner[0].all.iter(), inner[0].repetitions.iter());
        outer[caller.module].define(key, self.host, |_| {
            let repetition = repetitions.next().ok_or_else(Vec::new)?;
            Ok(repetition.assemble(instances.by_ref().take(repetition.len()).map(&view).collect()))
        })
    }

    fn check_arguments(&self, module: usize, call: &Block) -> Faults<()> {
        let Some(declared) = self.program.modules[module].declarations.filter(|it| it.is_complete) else {
            return Ok(());
        };
        let is_taken = |name: &str| META_ARGUMENTS.contains(&name) || declared.find(&format!("var.{name}")).is_some();
        let strays = call.body.attributes.iter().map(|it| &it.name).filter(|name| !is_taken(&name.text));
        let faults: Vec<_> = strays
            .map(|name| {
                let fault =
                    Finding::error("terraform/argument", format!("this module has no variable `{}`", name.text));
                suggest(fault.at(name.span), &name.text, declared.variables().map(|(name, _)| name))
            })
            .collect();
        if faults.is_empty() { Ok(()) } else { Err(faults) }
    }
}

fn validate(frame: &mut Frame, address: &EcoString, block: &Block, value: &Value, host: &Host<'_>) -> Faults<Value> {
    frame.globals.insert(address.clone(), value.clone());
    let mut scope = Scope::new(host, Some(&frame.globals));
    let explain = |fault: Finding| frame.blame(fault.note(format!("`{address}` is {}", value.describe())));
    let checks = block.body.blocks("validation").map(|validation| constraint::check(validation, &mut scope));
    let faults: Vec<_> = checks.filter_map(Result::err).map(explain).collect();
    if faults.is_empty() { Ok(value.clone()) } else { Err(faults) }
}
