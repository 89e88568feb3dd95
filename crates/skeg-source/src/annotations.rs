//! The annotations by which an object, in any language, says how to deploy it.

use std::collections::BTreeSet;

use skeg_diagnostic::{Finding, closest};
use skeg_model::{Directives, FieldPath, Object, ObjectId, Replace, Restart, Wait, WaitFor, path};

use crate::origin::Origin;

const PREFIX: &str = "skeg.dev/";
const NAMES: [&str; 9] =
    ["allow", "depends-on", "ignore-fields", "keep", "migration", "replace", "restart-on", "sign-in", "wait"];
/// skeg writes these itself, so a dump of a live object has them.
const BOOKKEEPING: [&str; 2] = ["amended", "config-version"];
const FLAG: &[(&str, bool)] = &[("true", true), ("false", false)];

/// Adds what the annotations of `object` say to `directives`, and returns what is wrong with them.
pub(crate) fn read(object: &Object, origin: &Origin, directives: &mut Directives) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (key, value) in object["metadata"]["annotations"].entries() {
        // That a value is no string is for the check to say.
        let Some((name, text)) = key.strip_prefix(PREFIX).zip(value.as_str()) else { continue };
        if let Err(help) = take(name, text.trim(), object, directives) {
            let place = origin.place(&path!["metadata", "annotations", key]);
            let (message, span) = if NAMES.contains(&name) {
                (format!("`{key}` cannot be used like this"), place.span())
            } else {
                (format!("there is no annotation `{key}`"), place.key.unwrap_or(place.value))
            };
            findings.push(Finding::error("source/annotation", message).at(span).help(help));
        }
    }
    if directives.is_migration {
        directives.replace = directives.replace.max(Replace::OnChange);
    }
    findings
}

/// The error says what to write instead.
fn take(name: &str, text: &str, object: &Object, directives: &mut Directives) -> Result<(), String> {
    match name {
        "depends-on" => directives.needs = list(text).map(dependency).collect::<Result<_, _>>()?,
        "ignore-fields" => {
            // A server reads the annotations of manifests that have been through here.
            let known: BTreeSet<_> = directives.ignored_fields.iter().cloned().collect();
            directives.ignored_fields.extend(list(text).map(FieldPath::parse).filter(|field| !known.contains(field)));
        }
        "keep" => directives.never_delete |= choose(text, FLAG)?,
        "migration" if !object.is("batch", "Job") => return Err("only a Job can be a migration".to_owned()),
        "migration" => directives.is_migration = choose(text, FLAG)?,
        "replace" => {
            let choices = [
                ("if-needed", Replace::IfNeeded),
                ("on-change", Replace::OnChange),
                ("on-any-change", Replace::OnAnyChange),
            ];
            directives.replace = choose(text, &choices)?;
        }
        "restart-on" => {
            let choices = [
                ("nothing", Restart::Never),
                ("startup-config", Restart::StartupConfig),
                ("all-config", Restart::AllConfig),
            ];
            directives.restart = choose(text, &choices)?;
        }
        "wait" => match choose(text, FLAG) {
            Ok(true) => {}
            Ok(false) => directives.wait = Wait::Skip,
            Err(_) => directives.wait = Wait::For(text.split(',').map(awaited).collect::<Result<_, _>>()?),
        },
        _ if NAMES.contains(&name) || BOOKKEEPING.contains(&name) => {}
        _ => {
            return Err(match closest(name, NAMES) {
                Some(near) => format!("did you mean `{PREFIX}{near}`?"),
                None => format!("those that start with `{PREFIX}` are: {}", NAMES.join(", ")),
            });
        }
    }
    Ok(())
}

fn list(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', '\n']).map(str::trim).filter(|item| !item.is_empty())
}

fn choose<T: Copy>(text: &str, choices: &[(&str, T)]) -> Result<T, String> {
    choices.iter().find(|(word, _)| *word == text).map(|&(_, choice)| choice).ok_or_else(|| {
        let words: Vec<_> = choices.iter().map(|(word, _)| format!("\"{word}\"")).collect();
        format!("write one of {}", words.join(", "))
    })
}

/// A condition as `kubectl wait --for` takes it, or a field of the status with its value.
fn awaited(text: &str) -> Result<WaitFor, String> {
    match text.trim().split_once('=').filter(|(_, value)| !value.is_empty()) {
        Some(("condition", condition)) => {
            let (kind, status) = condition.split_once('=').unwrap_or((condition, "True"));
            Ok(WaitFor::Condition { kind: kind.into(), status: status.into() })
        }
        Some((field, value)) if field.starts_with("status.") => {
            Ok(WaitFor::Equals { field: FieldPath::parse(field), value: value.into() })
        }
        _ => Err(r#"write "false", or what to wait for, like "condition=Ready" or "status.phase=Bound""#.to_owned()),
    }
}

fn dependency(text: &str) -> Result<ObjectId, String> {
    match text.split('/').collect::<Vec<_>>()[..] {
        [kind, name] => Ok(ObjectId::new("", kind, "", name)),
        [namespace, kind, name] => Ok(ObjectId::new("", kind, namespace, name)),
        _ => Err("write `KIND/NAME` or `NAMESPACE/KIND/NAME`, with commas between several".to_owned()),
    }
}
