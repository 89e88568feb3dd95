//! Sets fields by path, through Nickel's merge, so that the fields that depend on them follow.

use nickel_lang_core::eval::value::NickelValue;
use nickel_lang_core::eval::{Closure, Environment};
use nickel_lang_core::identifier::LocIdent;
use nickel_lang_core::term::record::{Field, FieldMetadata};
use nickel_lang_core::term::{MergePriority, Number};
use skeg_model::Value;

use super::literal;
use super::machine::{Machine, fields, record};
use crate::wire::{Cause, Given, Report, Variable};

/// The merge priority of the weakest variable: above any that a person writes, and below `force`.
const LOWEST_PRIORITY: u128 = 1 << 64;

pub(super) struct Applied {
    pub record: Closure,
    pub taken: Vec<String>,
    pub untaken: Vec<String>,
}

/// A field that exists, and the way to it.
struct Slot {
    /// From the inside out, with the priority of each.
    parents: Vec<(LocIdent, MergePriority)>,
    name: LocIdent,
    field: Field,
    env: Environment,
}

pub(super) fn apply(machine: &mut Machine, record: Closure, variables: &[Variable]) -> Result<Applied, Vec<Report>> {
    let mut applied = Applied { record, taken: Vec::new(), untaken: Vec::new() };
    let mut reports = Vec::new();
    let is_replaced = |index: usize, name: &str| {
        variables[index + 1..].iter().any(|later| later.name == name && as_table(&later.value).is_none())
    };
    let mut pending: Vec<_> = (variables.iter().cloned().enumerate())
        .filter(|(index, variable)| !is_replaced(*index, &variable.name))
        .rev()
        .collect();
    let mut waiting = Vec::new();
    while let Some((strength, variable)) = pending.pop() {
        let Some(slot) = find(machine, applied.record.clone(), &variable.name.replace('"', "")) else {
            waiting.push((strength, variable));
            continue;
        };
        let current = machine.current(&slot.field, &slot.env).map(|closure| closure.value);
        let has_fields = current.as_ref().is_some_and(|current| fields(current).next().is_some());
        if let Some(entries) = as_table(&variable.value).filter(|_| has_fields) {
            pending.extend(entries.iter().map(|(key, value)| {
                (strength, Variable { name: format!("{}.{key}", variable.name), value: Given::Typed(value.clone()) })
            }));
            continue;
        }
        match patch(machine, slot, current.as_ref(), &variable, strength) {
            Ok(patch) => applied.record = machine.merge(applied.record, patch),
            Err(report) => reports.push(*report),
        }
        applied.taken.push(variable.name);
        // This variable may have brought the field of another into being.
        pending.extend(waiting.drain(..).rev());
    }
    applied.untaken = waiting.into_iter().map(|(_, variable)| variable.name).collect();
    if reports.is_empty() { Ok(applied) } else { Err(reports) }
}

fn as_table(given: &Given) -> Option<&[(skeg_model::Str, Value)]> {
    match given {
        Given::Typed(Value::Map(map)) if !map.is_empty() => Some(map.entries()),
        _ => None,
    }
}

/// Follows the names that exist, so that a name with a dot in it needs no quotes.
fn find(machine: &mut Machine, record: Closure, path: &str) -> Option<Slot> {
    let Closure { value, env } = machine.evaluate(record).ok()?;
    if let Some((name, field)) = fields(&value).find(|(name, _)| name.label() == path) {
        return Some(Slot { parents: Vec::new(), name: *name, field: field.clone(), env });
    }
    fields(&value).find_map(|(name, field)| {
        let rest = path.strip_prefix(name.label())?.strip_prefix('.')?;
        let inner = machine.current(field, &env)?;
        let mut slot = find(machine, inner, rest)?;
        slot.parents.push((*name, field.metadata.priority().clone()));
        Some(slot)
    })
}

fn patch(
    machine: &mut Machine,
    slot: Slot,
    current: Option<&NickelValue>,
    variable: &Variable,
    strength: usize,
) -> Result<NickelValue, Box<Report>> {
    let place = machine.place(slot.name.pos.into_opt());
    let refuse = |why: &str| Report::new(Cause::Variable, format!("the variable `{}` {why}", variable.name), place);
    if slot.field.value.is_some() && *slot.field.metadata.priority() == MergePriority::Top {
        return Err(refuse("names a field that is marked `force`").help("remove `force` to let it be set").into());
    }
    let value = literal::read(machine, variable, current, &slot.field, &slot.env).map_err(|kind| {
        refuse(&format!("must be {}, like the value that it replaces", kind.name())).help(kind.help())
    })?;
    let wrap = |value, (name, priority)| {
        let metadata = FieldMetadata { priority, ..FieldMetadata::default() }.into();
        record([(name, Field { metadata, ..Field::from(value) })])
    };
    let priority = MergePriority::Numeral(Number::from(LOWEST_PRIORITY + strength as u128));
    // At any priority but its own, a record on the way would be replaced or left alone, not merged.
    Ok([(slot.name, priority)].into_iter().chain(slot.parents).fold(value, wrap))
}
