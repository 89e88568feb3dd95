//! The instances of a resource or data block, and what Terraform itself reads in one.

use ecow::EcoString;
use skeg_diagnostic::Finding;

use super::arguments::{self, Arguments};
use super::{Header, Instance, Provider, constraint};
use crate::eval::Scope;
use crate::fault::{MAX_INSTANCES, Result, check_size, invalid, limit, unsupported};
use crate::syntax::{Block, Expression, Form, Reference};
use crate::{Entry, Host, Number, Type, Value};

const META_ARGUMENTS: [&str; 4] = ["count", "for_each", "depends_on", "provider"];
const META_BLOCKS: [&str; 3] = ["lifecycle", "provisioner", "connection"];

type Faults<T> = std::result::Result<T, Vec<Finding>>;

pub(super) struct Expansion<'a> {
    pub block: &'a Block,
    pub header: &'a Header<'a>,
    pub after: &'a [EcoString],
    pub host: &'a Host<'a>,
}

enum Repetition {
    Once,
    Count(usize),
    /// A map, or a set of strings.
    Each(Value),
    Unknown(Value),
}

impl Expansion<'_> {
    /// The value of the block, and the number of its instances.
    pub(super) fn evaluate(&self, scope: &mut Scope<'_>, provider: &mut impl Provider) -> Faults<(Value, usize)> {
        let mut faults = self.unsupported();
        let repetition = Repetition::of(self.block, scope).map_err(|fault| vec![fault])?;
        if let Repetition::Unknown(unknown) = &repetition {
            faults
                .extend(unknown.require_known(&format!("the number of instances of `{}`", self.header.address)).err());
        }
        let (mut values, mut bytes) = (Vec::new(), 0);
        for (key, binding) in repetition.instances() {
            scope.bound = Vec::from_iter(binding);
            match self.instance(format!("{}{key}", self.header.address), scope, provider) {
                Ok(value) => {
                    bytes += value.bytes();
                    check_size(bytes).map_err(|fault| vec![fault.at(self.header.span)])?;
                    values.push(value);
                }
                Err(more) if more.iter().any(|fault| fault.rule == "source/limit") => return Err(more),
                Err(more) => faults.extend(more),
            }
        }
        let count = values.len();
        if faults.is_empty() { Ok((repetition.assemble(values), count)) } else { Err(faults) }
    }

    fn instance(&self, address: String, scope: &mut Scope<'_>, provider: &mut impl Provider) -> Faults<Value> {
        let conditions = self.block.body.blocks("lifecycle").flat_map(|it| it.body.blocks("precondition"));
        let mut faults: Vec<_> = conditions.filter_map(|condition| constraint::check(condition, scope).err()).collect();
        if faults.is_empty() {
            let is_meta = |name: &str| META_ARGUMENTS.contains(&name) || META_BLOCKS.contains(&name);
            let arguments = Arguments::evaluate(self.header.kind, self.block, &is_meta, scope, &mut faults);
            if faults.is_empty() {
                let instance = Instance { header: self.header, address, arguments, after: self.after };
                return provider.instance(instance, self.host);
            }
        }
        let name_instance =
            |fault: Finding| if scope.bound.is_empty() { fault } else { fault.note(format!("in `{address}`")) };
        Err(faults.into_iter().map(name_instance).collect())
    }

    fn unsupported(&self) -> Vec<Finding> {
        let body = &self.block.body;
        let lifecycle = body.blocks("lifecycle").flat_map(|lifecycle| {
            let blocks = lifecycle.body.blocks.iter().map(|it| &it.kind).filter(|kind| kind.text != "precondition");
            lifecycle.body.attributes.iter().map(|it| &it.name).chain(blocks)
        });
        let provisioning = body.blocks("provisioner").chain(body.blocks("connection")).map(|it| &it.kind);
        let refuse = |what: &str, span| {
            unsupported(format!("skeg does not honour {what}"))
                .at(span)
                .help("remove it, or leave this block to Terraform")
        };
        let mut faults: Vec<_> =
            lifecycle.chain(provisioning).map(|it| refuse(&format!("`{}`", it.text), it.span)).collect();
        if let Some(Expression { form: Form::Traversal(_, steps), span }) = body.get("provider")
            && steps.len() > 1
        {
            faults.push(refuse("a provider for each instance", *span));
        }
        faults
    }
}

/// The value of a block that is left to Terraform.
pub(super) fn foreign(block: &Block, header: &Header<'_>, scope: &mut Scope<'_>) -> Faults<Value> {
    let repetition = Repetition::of(block, scope).map_err(|fault| vec![fault])?;
    let instances =
        repetition.instances().into_iter().map(|(key, _)| Value::unknown(format!("{}{key}", header.address)));
    Ok(repetition.assemble(instances.collect()))
}

/// Of a foreign block, only what decides its instances and its order is read.
pub(super) fn references<'a>(block: &'a Block, is_foreign: bool, found: &mut Vec<Reference<'a>>) {
    let body = &block.body;
    for expression in ["count", "for_each", "depends_on"].into_iter().filter_map(|name| body.get(name)) {
        expression.references(&mut Vec::new(), found);
    }
    if is_foreign {
        return;
    }
    let repeaters = [("count", "count"), ("for_each", "each")].into_iter();
    let mut bound = repeaters.filter_map(|(argument, name)| body.get(argument).and(Some(name))).collect();
    for attribute in body.attributes.iter().filter(|it| !META_ARGUMENTS.contains(&&*it.name.text)) {
        attribute.value.references(&mut bound, found);
    }
    let conditions = body.blocks("lifecycle").flat_map(|it| it.body.blocks("precondition"));
    for nested in body.blocks.iter().filter(|it| !META_BLOCKS.contains(&&*it.kind.text)).chain(conditions) {
        arguments::references(nested, &mut bound, found);
    }
}

impl Repetition {
    fn of(block: &Block, scope: &mut Scope<'_>) -> Result<Self> {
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
    fn instances(&self) -> Vec<(String, Option<(EcoString, Value)>)> {
        let counted =
            |index: usize| (format!("[{index}]"), Some(("count".into(), Value::object([Entry::new("index", index)]))));
        let keyed = |(key, value): (Value, Value)| {
            let suffix = format!("[{:?}]", key.text());
            (suffix, Some(("each".into(), Value::object([Entry::new("key", key), Entry::new("value", value)]))))
        };
        match self {
            Self::Once => vec![(String::new(), None)],
            Self::Count(count) => (0..*count).map(counted).collect(),
            Self::Each(each) => each.pairs().map(keyed).collect(),
            Self::Unknown(_) => Vec::new(),
        }
    }

    fn assemble(&self, mut instances: Vec<Value>) -> Value {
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
