//! Templates.

use super::Scope;
use crate::fault::{Result, check_size};
use crate::syntax::Part;
use crate::value::{Builder, Type, Value};

impl Scope<'_> {
    pub(super) fn template(&mut self, parts: &[Part]) -> Result<Value> {
        let mut text = Builder::default();
        let unknown = self.write(parts, &mut text)?;
        Ok(unknown.map_or_else(|| text.finish(), |unknown| unknown.derived()))
    }

    /// Returns the first unknown value, and goes on past it to find faults.
    fn write(&mut self, parts: &[Part], text: &mut Builder) -> Result<Option<Value>> {
        let mut unknown = None;
        for part in parts {
            let start = text.len();
            let deciding = match part {
                Part::Literal(literal, span) => {
                    text.verbatim(literal, *span);
                    check_size(text.len())?;
                    continue;
                }
                Part::Interpolation(expression, span) => {
                    let value = self.evaluate(expression)?;
                    let value = value.require(&Type::String).map_err(|fault| {
                        let help =
                            if value.is_null() { "give it a default with `coalesce`" } else { "use `jsonencode`" };
                        fault.at(expression.span).help(help)
                    })?;
                    text.interpolate(&value, *span)?;
                    unknown = unknown.or(Some(value).filter(Value::is_unknown));
                    continue;
                }
                Part::If(condition, then, otherwise) => {
                    let condition = self.require(condition, &Type::Bool)?;
                    if !condition.is_unknown() {
                        unknown = unknown.or(self.write(if condition.is_true() { then } else { otherwise }, text)?);
                    }
                    condition
                }
                Part::For(over, body) => self.repeat(over, |scope| scope.write(body, text))?,
            };
            if deciding.is_sensitive() {
                text.hide_since(start);
            }
            unknown = unknown.or(Some(deciding).filter(Value::is_unknown));
        }
        Ok(unknown)
    }
}
