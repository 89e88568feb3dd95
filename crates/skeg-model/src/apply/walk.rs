//! Walks over values, part by part.

use rustc_hash::{FxHashMap, FxHashSet};

use super::fields::{Fields, Path, has_below};
use super::shape::{Part, Shape};
use crate::{Str, Value};

#[derive(Default)]
pub(super) struct Difference {
    /// Added, or given another value.
    pub changed: Fields,
    pub removed: Fields,
}

/// The fields that applying `value` lays claim to. Fails with the path of an item that is there twice.
pub(super) fn claims(shape: Shape<'_>, value: &Value, path: &mut Path, fields: &mut Fields) -> Result<(), Path> {
    let Some(parts) = shape.parts(value) else {
        fields.insert(path.clone());
        return Ok(());
    };
    for part in parts {
        path.push(part.element);
        let is_empty_map = part.value.as_map().is_some_and(crate::Map::is_empty);
        if (!part.is_declared || is_empty_map) && !fields.insert(path.clone()) {
            return Err(path.clone());
        }
        claims(part.shape, part.value, path, fields)?;
        path.pop();
    }
    Ok(())
}

/// `live` with `applied` laid over it.
pub(super) fn merge(shape: Shape<'_>, live: &Value, applied: &Value) -> Value {
    let Some(old) = shape.parts(live).filter(|parts| !parts.is_empty()) else { return applied.clone() };
    match (live, applied, shape.parts(applied)) {
        (_, Value::Null, _) => live.clone(),
        (Value::Map(_), Value::Map(_), Some(new)) => {
            let merged = new.iter().map(|part| (key(part).into(), merge(part.shape, &live[key(part)], part.value)));
            Value::Map(live.entries().iter().cloned().chain(merged).collect())
        }
        (Value::List(_), Value::List(_), Some(new)) => merge_items(&old, &new),
        _ => applied.clone(),
    }
}

/// Applied items come in the order in which they were applied, and the others stay as near their places as that allows.
fn merge_items(old: &[Part<'_>], new: &[Part<'_>]) -> Value {
    let live = by_element(old);
    let applied: FxHashSet<_> = new.iter().map(|part| &part.element).collect();
    let is_foreign = |part: &&Part<'_>| !applied.contains(&part.element);
    let mut shared = new.iter().map(|part| &part.element).filter(|element| live.contains_key(element)).peekable();
    let mut rest = old.iter().peekable();
    let mut items = Vec::new();
    for part in new {
        let passed = std::iter::from_fn(|| rest.next_if(|it| Some(&&it.element) != shared.peek()));
        items.extend(passed.filter(is_foreign).map(|it| it.value.clone()));
        if shared.next_if_eq(&&part.element).is_some() {
            rest.next();
        }
        items.push(merge(part.shape, live.get(&part.element).unwrap_or(&&Value::Null), part.value));
    }
    items.into_iter().chain(rest.filter(is_foreign).map(|it| it.value.clone())).collect()
}

/// `value` without what a manager had, and nobody has now.
pub(super) fn prune(shape: Shape<'_>, value: &Value, path: &mut Path, had: &Fields, owned: &Fields) -> Value {
    let parts = has_below(had, path).then(|| shape.parts(value)).flatten();
    let Some(parts) = parts.filter(|parts| !parts.is_empty()) else { return value.clone() };
    let mut kept = Vec::new();
    for part in &parts {
        path.push(part.element.clone());
        let is_in = |fields: &Fields| fields.contains(path) || (part.is_declared && has_below(fields, path));
        if !is_in(had) || is_in(owned) {
            kept.push((part, prune(part.shape, part.value, path, had, owned)));
        }
        path.pop();
    }
    match value {
        _ if kept.is_empty() => Value::Null,
        Value::Map(_) => Value::Map(kept.into_iter().map(|(part, value)| (key(part).into(), value)).collect()),
        _ => kept.into_iter().map(|(_, value)| value).collect(),
    }
}

impl Difference {
    pub(super) fn between(shape: Shape<'_>, old: &Value, new: &Value) -> Self {
        let mut difference = Self::default();
        difference.compare(shape, Some(old), Some(new), &mut Path::new());
        difference
    }

    fn compare<'a>(&mut self, shape: Shape<'a>, old: Option<&'a Value>, new: Option<&'a Value>, path: &mut Path) {
        if old == new {
            return;
        }
        let [before, after] = [old, new].map(|side| side.and_then(|value| shape.parts(value)));
        let is_whole =
            |side: Option<&Value>, parts: &Option<_>| side.is_some_and(|it| !it.is_null()) && parts.is_none();
        let has_whole_side = is_whole(old, &before) || is_whole(new, &after);
        let [before, after] = [before, after].map(Option::unwrap_or_default);
        if new.is_none() {
            self.removed.insert(path.clone());
        } else if old.is_none() || has_whole_side || (before.is_empty() && after.is_empty()) {
            self.changed.insert(path.clone());
        }
        let (old, new) = (by_element(&before), by_element(&after));
        for part in before.iter().chain(after.iter().filter(|part| !old.contains_key(&part.element))) {
            path.push(part.element.clone());
            self.compare(part.shape, old.get(&part.element).copied(), new.get(&part.element).copied(), path);
            path.pop();
        }
    }
}

fn by_element<'a, 'b>(parts: &'b [Part<'a>]) -> FxHashMap<&'b Str, &'a Value> {
    parts.iter().map(|part| (&part.element, part.value)).collect()
}

/// Of an entry of a map.
fn key<'a>(part: &'a Part<'_>) -> &'a str {
    &part.element["f:".len()..]
}
