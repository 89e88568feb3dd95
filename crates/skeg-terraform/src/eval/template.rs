//! Templates.

use super::Scope;
use crate::fault::{Result, check_size};
use crate::syntax::Part;
use crate::value::{Builder, Type, Value};

/// What a template has met that is unknown.
#[derive(Default)]
struct Gaps {
    values: Vec<Value>,
    /// One of them decides which parts there are, so the text is no draft of the result.
    is_shapeless: bool,
}

impl Scope<'_> {
    pub(super) fn template(&mut self, parts: &[Part]) -> Result<Value> {
        let (mut text, mut gaps) = (Builder::default(), Gaps::default());
        self.write(parts, &mut text, &mut gaps)?;
        self.host.work(text.len());
        let text = text.finish();
        Ok(match Value::derived_from(&gaps.values) {
            Some(unknown) if gaps.is_shapeless => unknown.sensitive_if(text.is_sensitive()),
            Some(unknown) => unknown.with_draft(text),
            None => text,
        })
    }

    fn write(&mut self, parts: &[Part], text: &mut Builder, gaps: &mut Gaps) -> Result<()> {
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
                    let draft = value.draft();
                    gaps.is_shapeless |= draft.as_str().is_none();
                    text.interpolate(&draft, *span)?;
                    gaps.values.extend(Some(value).filter(Value::is_unknown));
                    continue;
                }
                Part::If(condition, then, otherwise) => {
                    let condition = self.require(condition, &Type::Bool)?;
                    if !condition.is_unknown() {
                        self.write(if condition.is_true() { then } else { otherwise }, text, gaps)?;
                    }
                    condition
                }
                Part::For(over, body) => self.repeat(over, |scope| scope.write(body, text, gaps).map(|()| None))?,
            };
            if deciding.is_sensitive() {
                text.hide_since(start);
            }
            gaps.is_shapeless |= deciding.is_unknown();
            gaps.values.extend(Some(deciding).filter(Value::is_unknown));
        }
        Ok(())
    }
}
