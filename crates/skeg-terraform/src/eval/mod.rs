//! Evaluates expressions. All that they refer to is evaluated before them.

mod host;
mod operators;
mod template;
mod traversal;

use std::collections::BTreeMap;

use ecow::EcoString;
use rustc_hash::FxHashMap;
use skeg_diagnostic::{Finding, Span};

use crate::fault::{Result, check_size, invalid, is_recoverable};
use crate::functions;
use crate::syntax::{Comprehension, Expression, Form, Loop, Name, Step, address, output_key, output_of};
use crate::value::{Entry, Type, Value};
pub use host::Host;

/// Values by address: `var.size`, `local.name`, `kind.name`.
pub(crate) type Globals = FxHashMap<EcoString, Value>;

pub(crate) struct Scope<'a> {
    host: &'a Host<'a>,
    globals: Option<&'a Globals>,
    /// The innermost is last.
    pub bound: Vec<(EcoString, Value)>,
}

impl<'a> Scope<'a> {
    pub(crate) fn new(host: &'a Host<'a>, globals: Option<&'a Globals>) -> Self {
        Self { host, globals, bound: Vec::new() }
    }

    pub(crate) fn evaluate(&mut self, expression: &Expression) -> Result<Value> {
        let span = expression.span;
        let result = self.host.step(|| self.form(expression)).and_then(|value| value.check_limits().map(|()| value));
        match result {
            // A single value is best found where it was last used, and a structure where it was written out.
            Ok(value) if value.span.is_some() && value.children().next().is_some() => Ok(value),
            Ok(value) => Ok(value.at(span).read_at(span)),
            Err(fault) if fault.span.is_none() => Err(fault.at(span)),
            Err(fault) => Err(fault),
        }
    }

    /// Evaluates to a value of the type, or an unknown one.
    pub(crate) fn require(&mut self, expression: &Expression, ty: &Type) -> Result<Value> {
        self.evaluate(expression)?.require(ty).map_err(|fault| fault.at(expression.span))
    }

    /// Like `evaluate`, with a fault that may be passed over on the inside.
    fn attempt(&mut self, expression: &Expression) -> Result<Result<Value>> {
        match self.evaluate(expression) {
            Err(fault) if !is_recoverable(&fault) => Err(fault),
            outcome => Ok(outcome),
        }
    }

    fn form(&mut self, expression: &Expression) -> Result<Value> {
        match &expression.form {
            Form::Literal(value) => Ok(value.clone()),
            Form::Variable(root) => self.reference(root, &[], expression.span),
            Form::Traversal(base, steps) => match base.keyword() {
                Some(root) => self.reference(root, steps, expression.span),
                None => self.evaluate(base).and_then(|base| self.traverse(base, steps, expression.span)),
            },
            Form::Template(parts) => self.template(parts),
            Form::Tuple(items) => self.all(items).map(Value::tuple),
            Form::Object(items) => self.object(items),
            Form::Call { name, arguments, spread } => self.call(name, arguments, *spread, expression.span),
            Form::Not(operand) => self.not(operand),
            Form::Negate(operand) => self.negate(operand),
            Form::Binary(operator, operands) => self.binary(*operator, operands),
            Form::Conditional(operands) => self.conditional(operands),
            Form::For(comprehension) => self.comprehension(comprehension),
        }
    }

    fn all(&mut self, expressions: &[Expression]) -> Result<Vec<Value>> {
        let mut bytes = 0;
        let evaluate = |expression| {
            let value = self.evaluate(expression)?;
            bytes += value.bytes();
            check_size(bytes).map(|()| value)
        };
        expressions.iter().map(evaluate).collect()
    }

    fn reference(&mut self, root: &str, steps: &[Step], span: Span) -> Result<Value> {
        let bound = self.bound.iter().rev().find(|(name, _)| name == root).map(|(_, value)| (value, steps));
        let global = || {
            let (globals, (address, rest)) = (self.globals?, address(root, steps)?);
            let output = |is_repeated| globals.get(&output_key(&address, output_of(rest, is_repeated)?, is_repeated));
            let output = (root == "module").then(|| output(false).or_else(|| output(true))).flatten();
            Some((output.or_else(|| globals.get(&address))?, rest))
        };
        let Some((value, steps)) = bound.or_else(global) else {
            return Err(Finding::error("terraform/reference", format!("`{root}` cannot be referred to here")));
        };
        self.traverse(value.clone(), steps, span)
    }

    fn object(&mut self, items: &[(Expression, Expression)]) -> Result<Value> {
        let mut entries = Vec::with_capacity(items.len());
        let (mut bytes, mut sensitive) = (0, false);
        for (key, value) in items {
            let name = self.require(key, &Type::String)?;
            if name.is_unknown() {
                return Ok(name.derived());
            }
            sensitive |= name.is_sensitive();
            let value = self.evaluate(value)?;
            bytes += name.bytes() + value.bytes();
            check_size(bytes)?;
            entries.push(Entry { name: name.text().into(), key: Some(key.span), value });
        }
        Ok(Value::object(entries).sensitive_if(sensitive))
    }

    fn call(&mut self, name: &Name, arguments: &[Expression], spread: bool, span: Span) -> Result<Value> {
        let plain = name.text.strip_prefix("core::").unwrap_or(&name.text);
        match (plain, arguments) {
            ("try", [_, ..]) if !spread => return self.first_success(arguments),
            ("can", [argument]) if !spread => {
                let succeeded = |value: Value| value.find_unknown().map_or_else(|| true.into(), Value::derived);
                return Ok(self.attempt(argument)?.map_or_else(|_| false.into(), succeeded));
            }
            ("try", _) => return Err(invalid("`try` takes one or more expressions, written out")),
            ("can", _) => return Err(invalid("`can` takes one expression")),
            _ => {}
        }
        let mut values = self.all(arguments)?;
        if let Some(last) = values.pop_if(|_| spread) {
            if last.is_unknown() {
                return Ok(last.derived());
            }
            last.shape().ok_or_else(|| last.is_not("a list before `...`"))?;
            values.extend(last.pairs().map(|(_, item)| item));
        }
        functions::call(self.host, plain, name.span, values).map_err(|fault| match fault.span {
            Some(at) if at.file != span.file && fault.related.is_empty() => fault.related(span, "in this call"),
            _ => fault,
        })
    }

    fn first_success(&mut self, alternatives: &[Expression]) -> Result<Value> {
        let mut failure = invalid("every alternative of this `try` fails");
        for alternative in alternatives {
            match self.attempt(alternative)? {
                Ok(value) => return Ok(value),
                Err(fault) => failure = failure.related(alternative.span, &fault.message),
            }
        }
        Err(failure)
    }

    /// Runs `body` for each element until it gives an unknown value. Returns that value, or else the collection.
    fn repeat(&mut self, over: &Loop, mut body: impl FnMut(&mut Self) -> Result<Option<Value>>) -> Result<Value> {
        let collection = self.evaluate(&over.collection)?;
        if collection.is_unknown() {
            return Ok(collection.derived());
        }
        if collection.shape().is_none() && !collection.is_record() {
            return Err(collection.is_not("a collection to loop over"));
        }
        let outer = self.bound.len();
        for (key, value) in collection.pairs() {
            self.bound.extend(over.key.clone().map(|name| (name, key)));
            self.bound.push((over.value.clone(), value));
            let outcome = self.host.step(|| body(self));
            self.bound.truncate(outer);
            if let Some(unknown) = outcome? {
                return Ok(unknown.derived());
            }
        }
        Ok(collection.clone())
    }

    fn comprehension(&mut self, each: &Comprehension) -> Result<Value> {
        let mut items = Vec::new();
        let mut groups = BTreeMap::<EcoString, Vec<Value>>::new();
        let (mut bytes, mut sensitive) = (0, false);
        let collection = self.repeat(&each.over, |scope| {
            if let Some(condition) = &each.condition {
                let wanted = scope.require(condition, &Type::Bool)?;
                sensitive |= wanted.is_sensitive();
                if !wanted.is_true() {
                    return Ok(Some(wanted).filter(Value::is_unknown));
                }
            }
            let value = scope.evaluate(&each.value)?;
            bytes += value.bytes();
            let Some(key) = &each.key else {
                items.push(value);
                return check_size(bytes).map(|()| None);
            };
            let key = scope.require(key, &Type::String)?;
            sensitive |= key.is_sensitive();
            bytes += key.bytes();
            let group = groups.entry(key.text().into()).or_default();
            if !each.grouped && !group.is_empty() && !key.is_unknown() {
                let fault = invalid(format!("two elements have the key {}", key.describe())).at(key.span);
                return Err(fault.help("make the keys differ, or put `...` after the value to group them"));
            }
            group.push(value);
            check_size(bytes).map(|()| Some(key).filter(Value::is_unknown))
        })?;
        if collection.is_unknown() {
            return Ok(collection);
        }
        let result = each.key.as_ref().map_or_else(
            || Value::tuple(items),
            |key| {
                Value::object(groups.into_iter().map(|(name, mut group)| {
                    let value = if each.grouped { Value::tuple(group) } else { group.swap_remove(0) };
                    Entry { name, key: Some(key.span), value }
                }))
            },
        );
        Ok(result.sensitive_if(sensitive || collection.is_sensitive()))
    }
}
