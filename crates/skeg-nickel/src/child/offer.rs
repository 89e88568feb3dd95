//! Which variables a file has, for the messages that list them.

use std::collections::VecDeque;

use nickel_lang_core::eval::Closure;
use nickel_lang_core::term::record::Field;
use skeg_diagnostic::closest;

use super::literal::Kind;
use super::machine::{Machine, fields};
use super::overrides::Applied;
use crate::wire::{Cause, Report};

/// How many fields to look at. The outermost come first.
const SURVEYED_FIELDS: usize = 500;

struct Setting {
    path: String,
    /// It is `not_exported`, or in a record that is: it can only be there to be set or read by others.
    is_input: bool,
    is_defined: bool,
}

/// Tells each report of a missing definition which variable supplies it. Returns the variables to list, if a given
/// one was not taken.
pub(super) fn advise(machine: &mut Machine, applied: &Applied, reports: &mut [Report]) -> Vec<String> {
    let mut missing = reports.iter_mut().filter(|report| report.cause == Cause::Undefined).peekable();
    if applied.untaken.is_empty() && missing.peek().is_none() {
        return Vec::new();
    }
    let settings = survey(machine, applied.record.clone());
    for report in missing {
        let is_meant = |it: &&Setting| {
            let name = it.path.rsplit('.').next().unwrap_or_default();
            !it.is_defined && report.message.ends_with(&format!("`{name}`"))
        };
        let help = settings.iter().find(is_meant).map(|it| format!("define it, or pass `--var {}=VALUE`", it.path));
        report.help = help;
    }
    let paths = || settings.iter().map(|setting| setting.path.as_str());
    if !settings.iter().any(|setting| setting.is_input) {
        return paths().map(str::to_owned).collect();
    }
    let inputs = settings.iter().filter(|setting| setting.is_input).map(|setting| setting.path.as_str());
    inputs.chain(applied.untaken.iter().filter_map(|name| closest(name, paths()))).map(str::to_owned).collect()
}

fn survey(machine: &mut Machine, record: Closure) -> Vec<Setting> {
    let mut settings = Vec::new();
    let mut budget = SURVEYED_FIELDS;
    let mut records: VecDeque<_> = machine.evaluate(record).into_iter().map(|it| (String::new(), false, it)).collect();
    while let Some((prefix, is_input, Closure { value, env })) = records.pop_front() {
        // A contract for a large record offers many fields that nobody has asked for.
        let is_there =
            |field: &Field| field.value.is_some() || !field.metadata.opt() || is_input || field.metadata.not_exported();
        for (name, field) in fields(&value).filter(|(_, field)| is_there(field)).take(budget) {
            budget -= 1;
            let path = format!("{prefix}{}", name.label());
            let is_input = is_input || field.metadata.not_exported();
            match machine.current(field, &env) {
                Some(inner) if fields(&inner.value).next().is_some() => {
                    records.push_back((path + ".", is_input, inner));
                }
                Some(code) if Kind::of(&code.value).is_none() && !code.value.is_null() => {}
                _ => settings.push(Setting { path, is_input, is_defined: field.value.is_some() }),
            }
        }
    }
    settings
}
