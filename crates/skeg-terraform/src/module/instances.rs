//! The instances of a resource or data block, and what Terraform itself reads in one.

use ecow::EcoString;
use skeg_diagnostic::Finding;

use super::arguments::{self, Arguments};
use super::graph::Faults;
use super::{Header, Instance, Lifecycle, Provider, lifecycle};
use crate::eval::Scope;
use crate::fault::{MAX_INSTANCES, Result, check_size, invalid, limit, unsupported};
use crate::supplied::key_step;
use crate::syntax::{Attribute, Block, Reference};
use crate::{Entry, Host, Number, Type, Value};

const META_ARGUMENTS: [&str; 4] = ["count", "for_each", "depends_on", "provider"];
const META_BLOCKS: [&str; 3] = ["lifecycle", "provisioner", "connection"];

/// `count` or `each`, and its value.
pub(super) type Binding = (EcoString, Value);

pub(super) struct Expansion<'a> {
    pub block: &'a Block,
    pub header: &'a Header<'a>,
    /// With the keys of the modules around it.
    pub address: String,
    pub after: &'a [EcoString],
    pub host: &'a Host<'a>,
}

pub(super) enum Repetition {
    Once,
    Count(usize),
    /// A map, or a set of strings.
    Each(Value),
    Unknown(Value),
}

impl Expansion<'_> {
    pub(super) fn evaluate(
        &self,
        repetition: &Repetition,
        scope: &mut Scope<'_>,
        provider: &mut impl Provider,
    ) -> Faults<Value> {
        let mut faults = if repetition.len() > 0 && !self.header.is_left { self.provisioners() } else { Vec::new() };
        let lifecycle = Lifecycle::of(self.block, scope).map_err(|fault| vec![fault])?;
        let (mut values, mut bytes) = (Vec::new(), 0);
        for (key, binding) in repetition.instances() {
            scope.bound = Vec::from_iter(binding);
            match self.instance(&format!("{}{key}", self.address), &lifecycle, scope, provider) {
                Ok(value) => {
                    bytes += value.bytes();
                    check_size(bytes)
                        .and_then(|()| self.host.keep(value.bytes()))
                        .map_err(|fault| vec![fault.at(self.header.span)])?;
                    values.push(value);
                }
                Err(more) if more.iter().any(|fault| fault.rule == "source/limit") => return Err(more),
                Err(more) => faults.extend(more),
            }
        }
        if faults.is_empty() { Ok(repetition.assemble(values)) } else { Err(faults) }
    }

    fn instance(
        &self,
        address: &str,
        lifecycle: &Lifecycle,
        scope: &mut Scope<'_>,
        provider: &mut impl Provider,
    ) -> Faults<Value> {
        let Self { block, header, after, host, .. } = *self;
        let is_one_of_many = !scope.bound.is_empty() || address.starts_with("module.");
        let mut faults = lifecycle::check(block, "precondition", scope);
        if faults.is_empty() {
            let is_meta = |name: &str| META_ARGUMENTS.contains(&name) || META_BLOCKS.contains(&name);
            let arguments = Arguments::evaluate(header.kind, block, &is_meta, scope, &mut faults);
            if faults.is_empty() {
                let value = provider
                    .instance(Instance { header, address: address.into(), arguments, lifecycle, after }, host)?;
                scope.bound.push(("self".into(), value.clone()));
                faults = lifecycle::check(block, "postcondition", scope);
                if faults.is_empty() {
                    return Ok(value);
                }
            }
        }
        let name_instance = |fault: Finding| if is_one_of_many { fault.note(format!("in `{address}`")) } else { fault };
        Err(faults.into_iter().map(name_instance).collect())
    }

    fn provisioners(&self) -> Vec<Finding> {
        let body = &self.block.body;
        let refuse = |block: &Block| {
            let help = format!("remove it, or leave the resource to Terraform with `--leave {}`", self.header.address);
            unsupported(format!("skeg does not honour `{}`", block.kind.text)).at(block.kind.span).help(help)
        };
        body.blocks("provisioner").chain(body.blocks("connection")).map(refuse).collect()
    }
}

/// Adds the references of all but what decides the instances and their order.
pub(super) fn references<'a>(block: &'a Block, found: &mut Vec<Reference<'a>>) {
    let mut bound = bound_by(block);
    for attribute in own_arguments(block) {
        attribute.value.references(&mut bound, found);
    }
    for nested in block.body.blocks.iter().filter(|it| !META_BLOCKS.contains(&&*it.kind.text)) {
        arguments::references(nested, &mut bound, found);
    }
    lifecycle::references(block, &bound, found);
}

/// Those that are the provider's to read.
pub(super) fn own_arguments(block: &Block) -> impl Iterator<Item = &Attribute> {
    block.body.attributes.iter().filter(|it| !META_ARGUMENTS.contains(&&*it.name.text))
}

/// `count` or `each`, if the block has it.
pub(super) fn bound_by(block: &Block) -> Vec<&'static str> {
    let repeaters = [("count", "count"), ("for_each", "each")].into_iter();
    repeaters.filter_map(|(argument, name)| block.body.get(argument).and(Some(name))).collect()
}

impl Repetition {
    pub(super) fn of(block: &Block, scope: &mut Scope<'_>) -> Result<Self> {
        let (repetition, span) = match (block.body.get("count"), block.body.get("for_each")) {
            (None, None) => return Ok(Self::Once),
            (Some(count), None) => (Self::count(scope.require(count, &Type::Number)?), count.span),
            (None, Some(each)) => (Self::each(scope.evaluate(each)?), each.span),
            (Some(_), Some(each)) => (Err(invalid("a block takes `count` or `for_each`, not both")), each.span),
        };
        match repetition.map_err(|fault| fault.at(span))? {
            Self::Count(count) if count > MAX_INSTANCES => {}
            Self::Each(each) if each.children().count() > MAX_INSTANCES => {}
            repetition => return Ok(repetition),
        }
        Err(limit(format!("a block may have at most {MAX_INSTANCES} instances")).at(span))
    }

    /// How many instances are certain.
    pub(super) fn len(&self) -> usize {
        match self {
            Self::Once => 1,
            Self::Count(count) => *count,
            Self::Each(each) => each.items().len() + each.entries().len(),
            Self::Unknown(_) => 0,
        }
    }

    pub(super) fn unknown(&self) -> Option<&Value> {
        if let Self::Unknown(unknown) = self { Some(unknown) } else { None }
    }

    /// The value of a block that is left to Terraform.
    pub(super) fn foreign(&self, address: &str, host: &Host<'_>) -> Value {
        let instance = |(key, _)| host.supplied.resolve(Value::unknown(format!("{address}{key}")));
        self.assemble(self.instances().into_iter().map(instance).collect())
    }

    fn count(count: Value) -> Result<Self> {
        match count.as_number().and_then(Number::as_i64).and_then(|count| usize::try_from(count).ok()) {
            Some(count) => Ok(Self::Count(count)),
            None if count.is_unknown() => Ok(Self::Unknown(count)),
            None => Err(count.is_not("a whole number that is not negative")),
        }
    }

    fn each(each: Value) -> Result<Self> {
        if each.is_unknown() {
            Ok(Self::Unknown(each))
        } else if each.is_sensitive() {
            Err(invalid("the keys of `for_each` cannot be sensitive")
                .help("if they are public, say so with `nonsensitive`"))
        } else if each.is_record() || (each.is_set() && each.items().iter().all(|key| key.as_str().is_some())) {
            Ok(Self::Each(each))
        } else {
            Err(each.is_not("a map or a set of strings").help("make a set of a list of strings with `toset`"))
        }
    }

    /// What each adds to the address, and its `count` or `each`.
    pub(super) fn instances(&self) -> Vec<(String, Option<Binding>)> {
        let counted =
            |index: usize| (format!("[{index}]"), Some(("count".into(), Value::object([Entry::new("index", index)]))));
        let keyed = |(key, value): (Value, Value)| {
            let suffix = key_step(key.text());
            (suffix, Some(("each".into(), Value::object([Entry::new("key", key), Entry::new("value", value)]))))
        };
        match self {
            Self::Once => vec![(String::new(), None)],
            Self::Count(count) => (0..*count).map(counted).collect(),
            Self::Each(each) => each.pairs().map(keyed).collect(),
            Self::Unknown(_) => Vec::new(),
        }
    }

    pub(super) fn assemble(&self, mut instances: Vec<Value>) -> Value {
        match self {
            Self::Once => instances.swap_remove(0),
            Self::Count(_) => Value::tuple(instances),
            Self::Each(each) => {
                Value::object(each.pairs().zip(instances).map(|((key, _), it)| Entry::new(key.text(), it)))
            }
            Self::Unknown(unknown) => unknown.derived(),
        }
    }
}
