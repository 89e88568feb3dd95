//! Attributes, indexes and splats.

use skeg_diagnostic::Span;

use super::Scope;
use crate::fault::{Result, invalid, suggest};
use crate::supplied::key_step;
use crate::syntax::Step;
use crate::value::{Data, Number, Shape, Type, Value};

impl Scope<'_> {
    /// `whole` is the expression that the steps end.
    pub(super) fn traverse(&mut self, mut value: Value, steps: &[Step], whole: Span) -> Result<Value> {
        for step in steps {
            value = match step {
                Step::Attribute(name) if value.is_unknown() => {
                    value.step_into(Some(&name.text), &format!(".{}", name.text), whole)
                }
                Step::Attribute(name) => attribute(&value, &name.text, false).map_err(|fault| fault.at(name.span))?,
                Step::Index(key) => index(&value, &self.evaluate(key)?, whole).map_err(|fault| fault.at(key.span))?,
                Step::Splat(each) => self.splat(&value, each, whole)?,
            };
            value = self.host.supplied.resolve(value);
        }
        Ok(value)
    }

    fn splat(&mut self, source: &Value, each: &[Step], whole: Span) -> Result<Value> {
        let items = match &source.data {
            Data::Unknown(_) => return Ok(source.derived()),
            Data::Null(Type::List(_) | Type::Set(_) | Type::Tuple(_)) => return Err(source.is_not("a list").at(whole)),
            Data::Null(_) => &[],
            Data::Sequence(_) => source.items(),
            _ => std::slice::from_ref(source),
        };
        let results = items.iter().map(|item| self.traverse(source.part(item), each, whole));
        let results = results.collect::<Result<Vec<_>>>()?;
        let shape = match source.shape() {
            Some(Shape::List(_) | Shape::Set(_)) => {
                Shape::List(results.iter().find(|result| !result.is_unknown()).map_or(Type::Any, Value::ty))
            }
            _ => Shape::Tuple,
        };
        Ok(Value::sequence(shape, results).sensitive_if(source.is_sensitive()))
    }
}

fn attribute(value: &Value, name: &str, name_is_secret: bool) -> Result<Value> {
    if let Some(found) = value.get(name) {
        return Ok(value.part(found));
    }
    let shown = if name_is_secret { "of that name".to_owned() } else { format!("`{name}`") };
    let subject = if value.is_record() { "this value" } else { value.kind() };
    let fault = invalid(format!("{subject} has no attribute {shown}"));
    Err(match value.shape() {
        Some(_) => fault.help("take one element first, as in `[0]`, or all of them with `[*]`"),
        None if value.is_sensitive() || name_is_secret => fault,
        None => suggest(fault, name, value.entries().iter().map(|entry| entry.name.as_str())),
    })
}

fn index(value: &Value, key: &Value, whole: Span) -> Result<Value> {
    let element = match &value.data {
        _ if key.is_unknown() => key.derived().sensitive_if(value.is_sensitive()),
        Data::Unknown(_) if key.is_sensitive() => value.derived(),
        Data::Unknown(_) => value.step_into(
            key.as_str(),
            &key.as_str().map_or_else(|| format!("[{}]", key.describe()), key_step),
            whole,
        ),
        Data::Record(_) => attribute(value, key.require(&Type::String)?.text(), key.is_sensitive())?,
        _ if value.is_set() => return Err(invalid("a set has no positions").help("make a list of it with `tolist`")),
        Data::Sequence(_) => {
            let position = key.require(&Type::Number)?.as_number().and_then(Number::as_i64);
            let found = position.and_then(|position| value.items().get(usize::try_from(position).ok()?));
            let missing = || invalid(format!("a list of {} has no element {}", value.items().len(), key.describe()));
            value.part(found.ok_or_else(missing)?)
        }
        _ => return Err(invalid(format!("{} has no elements", value.kind()))),
    };
    Ok(element.sensitive_if(key.is_sensitive()))
}
