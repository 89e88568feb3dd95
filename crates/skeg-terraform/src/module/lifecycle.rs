//! The `lifecycle` block of a resource.

use ecow::EcoString;
use skeg_diagnostic::Finding;

use super::constraint;
use crate::eval::Scope;
use crate::fault::{Result, suggest};
use crate::syntax::{Block, Expression, Form, Reference, Step, unquote};
use crate::{Number, Type};

const RULE: &str = "terraform/argument";
const ARGUMENTS: [&str; 4] = ["create_before_destroy", "ignore_changes", "prevent_destroy", "replace_triggered_by"];
const CONDITIONS: [&str; 2] = ["precondition", "postcondition"];

#[derive(Clone, Debug, Default)]
pub struct Lifecycle {
    pub ignored: Ignored,
    pub prevents_destroy: bool,
}

/// `ignore_changes`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ignored {
    All,
    Paths(Vec<Vec<Key>>),
}

/// A step of a path, as it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Key {
    /// Of an attribute, or of an element of a map.
    Name(EcoString),
    Index(usize),
}

impl Default for Ignored {
    fn default() -> Self {
        Self::Paths(Vec::new())
    }
}

impl Lifecycle {
    pub(super) fn of(resource: &Block, scope: &mut Scope<'_>) -> Result<Self> {
        let mut lifecycle = Self::default();
        for Block { body, .. } in resource.body.blocks("lifecycle") {
            let arguments = body.attributes.iter().map(|it| &it.name).filter(|it| !ARGUMENTS.contains(&&*it.text));
            let blocks = body.blocks.iter().map(|it| &it.kind).filter(|it| !CONDITIONS.contains(&&*it.text));
            if let Some(stray) = arguments.chain(blocks).next() {
                let fault = Finding::error(RULE, format!("skeg knows no `{}` in `lifecycle`", stray.text));
                return Err(suggest(fault.at(stray.span), &stray.text, ARGUMENTS.into_iter().chain(CONDITIONS)));
            }
            if let Some(flag) = body.get("prevent_destroy") {
                let flag = scope.require(flag, &Type::Bool)?;
                lifecycle.prevents_destroy = flag.is_true() || flag.is_unknown();
            }
            lifecycle.ignored = match body.get("ignore_changes") {
                None => continue,
                Some(all) if all.keyword() == Some("all") => Ignored::All,
                Some(Expression { form: Form::Tuple(paths), .. }) => {
                    Ignored::Paths(paths.iter().map(path).collect::<Result<_>>()?)
                }
                Some(other) => return Err(no_path(other)),
            };
        }
        Ok(lifecycle)
    }
}

/// The faults of a resource's `precondition` or `postcondition` blocks.
pub(super) fn check(resource: &Block, kind: &str, scope: &mut Scope<'_>) -> Vec<Finding> {
    let conditions = resource.body.blocks("lifecycle").flat_map(|it| it.body.blocks(kind));
    conditions.filter_map(|condition| constraint::check(condition, scope).err()).collect()
}

pub(super) fn references<'a>(resource: &'a Block, bound: &[&'a str], found: &mut Vec<Reference<'a>>) {
    for Block { body, .. } in resource.body.blocks("lifecycle") {
        for argument in ["prevent_destroy", "replace_triggered_by"].into_iter().filter_map(|name| body.get(name)) {
            argument.references(&mut bound.to_vec(), found);
        }
        for condition in &body.blocks {
            let mut bound = [bound, if condition.kind.text == "postcondition" { &["self"] } else { &[] }].concat();
            condition.body.attributes.iter().for_each(|it| it.value.references(&mut bound, found));
        }
    }
}

/// Says where skeg does less than Terraform would.
pub(super) fn remarks(resource: &Block) -> impl Iterator<Item = Finding> {
    resource.body.blocks("lifecycle").filter_map(|it| it.body.get("replace_triggered_by")).map(|triggers| {
        let message = "skeg applies this resource after these, but does not replace it when they change";
        let help =
            "a workload restarts when its ConfigMaps or Secrets change; for anything else, put a hash in its template";
        Finding::warning("terraform/lifecycle", message).at(triggers.span).help(help)
    })
}

fn path(expression: &Expression) -> Result<Vec<Key>> {
    let key = |step: &Step| match step {
        Step::Index(Expression { form: Form::Literal(index), .. }) if step.name().is_none() => {
            Some(Key::Index(index.as_number().and_then(Number::as_i64)?.try_into().ok()?))
        }
        _ => step.name().map(|name| Key::Name(name.into())),
    };
    let path = match &expression.form {
        Form::Variable(name) => Some(vec![Key::Name(name.clone())]),
        Form::Traversal(base, steps) => {
            [base.keyword().map(|name| Key::Name(name.into()))].into_iter().chain(steps.iter().map(key)).collect()
        }
        // Before Terraform 0.12, paths were quoted.
        Form::Literal(quoted) if quoted.as_str().is_some_and(|text| !text.contains('"') || text.contains('[')) => {
            return path(&unquote(Expression { span: expression.span, form: Form::Literal(quoted.clone()) })?);
        }
        _ => None,
    };
    path.ok_or_else(|| no_path(expression))
}

fn no_path(expression: &Expression) -> Finding {
    Finding::error(RULE, "`ignore_changes` takes `all`, or a list of paths such as `spec[0].replicas`")
        .at(expression.span)
}
