//! The settings that both manifest resources have.

use std::time::Duration;

use skeg_diagnostic::Finding;
use skeg_model::{FieldPath, Step, WaitFor};
use skeg_terraform::{Arguments, Type, Value};

/// The longer of those to create and to update, since an apply may be either.
pub(super) fn timeout(arguments: &mut Arguments) -> Option<Duration> {
    let longest = arguments.blocks("timeouts", |timeouts| {
        let [create, update, ..] = ["create", "update", "delete", "read"].map(|name| {
            let text = timeouts.optional(name, &Type::String)?;
            timeouts.accept(text.to_duration())
        });
        create.max(update)
    });
    longest.into_iter().max()
}

pub(super) fn condition(arguments: &mut Arguments) -> Option<WaitFor> {
    let [kind, status] = ["type", "status"].map(|name| arguments.required(name, &Type::String));
    Some(WaitFor::Condition { kind: kind?.text().into(), status: status?.text().into() })
}

pub(super) fn matches(field: &str, pattern: &Value) -> Result<WaitFor, Finding> {
    match regex::Regex::new(pattern.text()) {
        Ok(_) => Ok(WaitFor::Matches { field: field_path(field), pattern: pattern.text().into() }),
        Err(_) => Err(Finding::error("terraform/argument", "this is not a regular expression").at(pattern.span)),
    }
}

/// Reads the providers' forms: `a.[0].b`, `a.0.b`, `a[0].b` and `a["b.c"]`.
pub(super) fn field_path(text: &str) -> FieldPath {
    let path = FieldPath::parse(&text.replace(".[", "[").replace("[\"", "[").replace("\"]", "]"));
    let numbered = |step: &Step| match step {
        Step::Key(key) => key.parse().map_or_else(|_| step.clone(), Step::Index),
        Step::Index(_) => step.clone(),
    };
    path.steps().iter().map(numbered).collect()
}

/// Reads a path in which keys may hold dots too. The object tells where such a key ends.
pub(super) fn dotted_path(text: &str, object: &skeg_model::Value) -> FieldPath {
    let mut path = FieldPath::default();
    let mut rest = text;
    while !rest.is_empty() {
        let here = object.at(&path);
        let is_next =
            |key: &&str| rest.strip_prefix(*key).is_some_and(|after| after.is_empty() || after.starts_with('.'));
        let existing = here.entries().iter().map(|(key, _)| key.as_str()).rfind(is_next);
        let key = existing.unwrap_or(&rest[..rest.find('.').unwrap_or(rest.len())]);
        path.push(key.parse().ok().filter(|_| here.as_map().is_none()).map_or_else(|| key.into(), Step::Index));
        rest = rest.get(key.len() + 1..).unwrap_or_default();
    }
    path
}
