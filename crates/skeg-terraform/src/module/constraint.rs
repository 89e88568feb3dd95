//! Type constraints, and the conditions of `validation` and `precondition` blocks.

use std::sync::Arc;

use skeg_diagnostic::Finding;

use crate::eval::Scope;
use crate::fault::Result;
use crate::syntax::{Block, Expression, Form};
use crate::value::{Attribute, Type, Value};

pub(super) fn read_type(expression: &Expression, scope: &mut Scope<'_>) -> Result<Type> {
    let ty = match (expression.keyword(), call(expression)) {
        (Some("any"), _) => Type::Any,
        (Some("bool"), _) => Type::Bool,
        (Some("number"), _) => Type::Number,
        (Some("string"), _) => Type::String,
        (Some("list"), _) => Type::list(Type::Any),
        (Some("map"), _) => Type::map(Type::Any),
        (_, Some(("list", [element]))) => Type::list(read_type(element, scope)?),
        (_, Some(("set", [element]))) => Type::set(read_type(element, scope)?),
        (_, Some(("map", [element]))) => Type::map(read_type(element, scope)?),
        (_, Some(("tuple", [Expression { form: Form::Tuple(items), .. }]))) => {
            Type::Tuple(Arc::new(items.iter().map(|item| read_type(item, scope)).collect::<Result<_>>()?))
        }
        (_, Some(("object", [Expression { form: Form::Object(items), .. }]))) => {
            let mut attributes = items.iter().map(|item| attribute(item, scope)).collect::<Result<Vec<_>>>()?;
            attributes.sort_by(|a, b| a.name.cmp(&b.name));
            Type::Object(attributes.into())
        }
        _ => {
            let fault = Finding::error("terraform/syntax", "this is not a type").at(expression.span);
            return Err(
                fault.help("types are written without quotes, as in `string` or `list(object({ port = number }))`")
            );
        }
    };
    Ok(ty)
}

/// Fails with the block's message if its condition is false. An unknown condition is Terraform's to check.
pub(super) fn check(block: &Block, scope: &mut Scope<'_>) -> Result<()> {
    let (Some(condition), Some(message)) = (block.body.get("condition"), block.body.get("error_message")) else {
        let fault = Finding::error("terraform/argument", "this block needs a `condition` and an `error_message`");
        return Err(fault.at(block.header));
    };
    let holds = scope.require(condition, &Type::Bool)?;
    if holds.is_true() || holds.is_unknown() {
        return Ok(());
    }
    let message = scope.require(message, &Type::String)?;
    let shown = message.as_str().filter(|_| !message.is_sensitive()).unwrap_or("a condition does not hold");
    let one_line = shown.split_whitespace().collect::<Vec<_>>().join(" ");
    Err(Finding::error("terraform/condition", one_line).at(condition.span).label("this is false"))
}

fn attribute((name, ty): &(Expression, Expression), scope: &mut Scope<'_>) -> Result<Attribute> {
    let name = scope.require(name, &Type::String)?.text().into();
    let (ty, default) = match call(ty) {
        Some(("optional", [ty])) => (ty, Some(Value::null())),
        Some(("optional", [ty, default])) => (ty, Some(scope.evaluate(default)?)),
        _ => (ty, None),
    };
    let ty = read_type(ty, scope)?;
    Ok(Attribute { name, default: default.map(|default| default.convert(&ty)).transpose()?, ty })
}

fn call(expression: &Expression) -> Option<(&str, &[Expression])> {
    match &expression.form {
        Form::Call { name, arguments, spread: false } => Some((&name.text, arguments)),
        _ => None,
    }
}
