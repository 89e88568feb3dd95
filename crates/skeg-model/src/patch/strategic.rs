//! Strategic merge patch: a merge patch in which the schema makes some lists merge, and `$` keys give directions.

use rustc_hash::{FxHashMap, FxHashSet};

use super::BadPatch;
use crate::schema::{Strategy, Struct, Type};
use crate::{Map, Value};

const DIRECTIVE: &str = "$patch";
const RETAIN_KEYS: &str = "$retainKeys";
const SET_ORDER: &str = "$setElementOrder/";
const DELETE_FROM: &str = "$deleteFromPrimitiveList/";
/// How often a list in a patch may name one item. Each time can cost as much as the item is large.
const MOST_REPEATS: usize = 16;

pub fn strategic(target: &Value, patch: &Value, schema: &'static Struct) -> Result<Value, BadPatch> {
    if patch.as_map().is_none() && !patch.is_null() {
        return Err(BadPatch::Malformed(format!("a strategic merge patch is a map, not {}", patch.type_name())));
    }
    merge_map(target.clone(), patch, Some(schema))
}

fn merge_map(mut target: Value, patch: &Value, schema: Option<&'static Struct>) -> Result<Value, BadPatch> {
    match patch.get(DIRECTIVE) {
        None => retain_keys(&mut target, patch)?,
        Some(directive) if *directive == "delete" => return Ok(Map::new().into()),
        Some(directive) if *directive == "replace" => {
            target.clone_from(patch);
            target.remove(DIRECTIVE);
            return Ok(target);
        }
        Some(directive) => return Err(BadPatch::Unmergeable(format!("unknown patch type: {directive}"))),
    }
    for (key, value) in patch.entries() {
        if let Some(name) = key.strip_prefix(SET_ORDER) {
            if let Some(list) = Place::of(schema, name).ordered(target.get(name), patch.get(name), value)? {
                target[name] = list;
            }
        } else if key != RETAIN_KEYS
            && !key.starts_with(DELETE_FROM)
            && patch.get(&format!("{SET_ORDER}{key}")).is_none()
        {
            match Place::of(schema, key).merge(&target[key.as_str()], value)? {
                Some(merged) => target[key.as_str()] = merged,
                None => _ = target.remove(key),
            }
        }
    }
    for (key, unwanted) in patch.entries() {
        if let Some(name) = key.strip_prefix(DELETE_FROM) {
            let unwanted: FxHashSet<_> = unwanted.items().iter().collect();
            target.remove_item(name, |item| unwanted.contains(item));
        }
    }
    Ok(target)
}

fn retain_keys(target: &mut Value, patch: &Value) -> Result<(), BadPatch> {
    let Some(listed) = patch.get(RETAIN_KEYS) else { return Ok(()) };
    let kept: FxHashSet<_> = listed.items().iter().map(Value::text).collect();
    let mut written = patch.entries().iter().filter(|(key, value)| !value.is_null() && !key.starts_with('$'));
    if listed.as_list().is_none() || written.any(|(key, _)| !kept.contains(key.as_str())) {
        return Err(BadPatch::Malformed(format!("{RETAIN_KEYS} must list every key that the patch sets beside it")));
    }
    if let Some(map) = target.as_map_mut() {
        map.retain(|key, _| kept.contains(key.as_str()));
    }
    Ok(())
}

/// What the schema says of one field.
#[derive(Clone, Copy)]
struct Place {
    strategy: Option<&'static Strategy>,
    /// That of the field, or of its items.
    inner: Option<&'static Struct>,
}

impl Place {
    fn of(schema: Option<&'static Struct>, name: &str) -> Self {
        let inner = match schema.and_then(|it| it.field(name)).map(|field| field.value_type) {
            Some(Type::Struct(inner) | Type::List(&Type::Struct(inner), _)) => Some(inner),
            _ => None,
        };
        Self { strategy: schema.and_then(|it| it.strategy(name)), inner }
    }

    /// None removes the field.
    fn merge(self, old: &Value, patch: &Value) -> Result<Option<Value>, BadPatch> {
        Ok(match (old, patch) {
            (Value::Map(_), Value::Map(_)) if !self.is("replace") => Some(merge_map(old.clone(), patch, self.inner)?),
            (Value::List(old), Value::List(patch)) if self.is("merge") => {
                let (merged, survivors) = self.merge_list(old, patch)?;
                let written: Vec<_> = patch.iter().filter(|it| it.get(DIRECTIVE).is_none()).cloned().collect();
                Some(self.arrange(&merged, &written, &merged[..survivors]))
            }
            (Value::Map(_), Value::Map(_)) | (Value::List(_), Value::List(_)) => Some(patch.clone()),
            _ => plain(patch),
        })
    }

    /// Merges a list for which the patch gives an `order`.
    fn ordered(self, old: Option<&Value>, patch: Option<&Value>, order: &Value) -> Result<Option<Value>, BadPatch> {
        if let Some(other) = [Some(order), old, patch].into_iter().flatten().find(|it| it.as_list().is_none()) {
            return Err(BadPatch::Unmergeable(format!("{SET_ORDER} needs lists, and found {}", other.type_name())));
        }
        let order = order.items();
        order.iter().try_for_each(|item| self.check(item))?;
        let mut rest = order.iter().map(|item| self.identity(item));
        let mut written = patch.into_iter().flat_map(Value::items).filter(|item| item.get(DIRECTIVE).is_none());
        if !order.is_empty() && !written.all(|item| rest.any(|listed| listed == self.identity(item))) {
            return Err(BadPatch::Unmergeable(format!("the order of a list in the patch is not that of {SET_ORDER}")));
        }
        Ok(match (old.map(Value::items), patch) {
            (Some(old), Some(patch)) if self.is("merge") => {
                // Kubernetes writes new items over the room of deleted ones, and then takes them for old.
                let (merged, _) = self.merge_list(old, patch.items())?;
                let is_replaced = patch.items().iter().any(|item| item[DIRECTIVE] == "replace");
                Some(self.arrange(
                    &merged,
                    order,
                    if is_replaced { old } else { &merged[..old.len().min(merged.len())] },
                ))
            }
            (Some(old), Some(patch)) => Some(self.arrange(patch.items(), order, old)),
            (Some(old), None) => Some(self.arrange(old, order, old)),
            (None, patch) => patch.and_then(plain).map(|list| self.arrange(list.items(), order, &[])),
        })
    }

    /// The old items that survive, then the new ones; and how many the former are.
    fn merge_list(self, old: &[Value], patch: &[Value]) -> Result<(Vec<Value>, usize), BadPatch> {
        let (directions, written): (Vec<_>, Vec<_>) = patch.iter().partition(|item| item.get(DIRECTIVE).is_some());
        let mut deleted = FxHashSet::default();
        for item in &directions {
            if item[DIRECTIVE] == "delete" {
                self.check(item)?;
                deleted.insert(self.identity(item));
            } else if item[DIRECTIVE] != "replace" {
                return Err(BadPatch::Unmergeable(format!("unknown patch type in a list: {}", item[DIRECTIVE])));
            }
        }
        written.iter().try_for_each(|item| self.check(item))?;
        if directions.iter().any(|item| item[DIRECTIVE] == "replace") {
            return Ok((written.into_iter().cloned().collect(), 0));
        }
        let mut merged: Vec<_> = old.iter().filter(|item| !deleted.contains(self.identity(item))).cloned().collect();
        let (survivors, mut positions) = (merged.len(), self.positions(&merged));
        let mut repeats = FxHashMap::<usize, usize>::default();
        for item in written {
            let at = *positions.entry(self.identity(item).clone()).or_insert(merged.len());
            let repeated = *repeats.entry(at).and_modify(|count| *count += 1).or_insert(1);
            match merged.get_mut(at) {
                Some(Value::Map(_)) if repeated > MOST_REPEATS => {
                    let name = self.identity(item);
                    return Err(BadPatch::TooLarge(format!(
                        "a list in the patch names {name} over {MOST_REPEATS} times"
                    )));
                }
                Some(known @ Value::Map(_)) => *known = merge_map(std::mem::take(known), item, self.inner)?,
                Some(_) => {}
                None => merged.push(item.clone()),
            }
        }
        Ok((merged, survivors))
    }

    /// The items that `order` names come in that order. Each of the others goes before the first of them that it
    /// stood before in `old`, unless a new one intervenes.
    fn arrange(self, items: &[Value], order: &[Value], old: &[Value]) -> Value {
        let (order, old) = (self.positions(order), self.positions(old));
        let (mut named, mut others): (Vec<_>, Vec<_>) =
            items.iter().partition(|it| order.contains_key(self.identity(it)));
        let was_at = |item: &Value| old.get(self.identity(item)).copied();
        named.sort_by_key(|item| order[self.identity(item)]);
        others.sort_by_key(|item| was_at(item));
        let (mut arranged, mut others) = (Vec::with_capacity(items.len()), others.into_iter().peekable());
        for item in named {
            let precedes = |other: &&Value| was_at(other).zip(was_at(item)).is_some_and(|(a, b)| a < b);
            arranged.extend(std::iter::from_fn(|| others.next_if(precedes)));
            arranged.push(item);
        }
        arranged.into_iter().chain(others).collect()
    }

    /// Where each identity first occurs.
    fn positions(self, items: &[Value]) -> FxHashMap<Value, usize> {
        items.iter().enumerate().rev().map(|(at, item)| (self.identity(item).clone(), at)).collect()
    }

    fn identity(self, item: &Value) -> &Value {
        self.merge_key().map_or(item, |key| &item[key])
    }

    fn check(self, item: &Value) -> Result<(), BadPatch> {
        let fault = match self.merge_key() {
            Some(key) if item.get(key).is_none() => format!("{item} does not contain declared merge key: {key}"),
            None if item.as_map().is_some() => "this list has no merge key".to_owned(),
            _ => return Ok(()),
        };
        Err(BadPatch::Unmergeable(fault))
    }

    fn merge_key(self) -> Option<&'static str> {
        self.strategy?.merge_key
    }

    fn is(self, name: &str) -> bool {
        self.strategy.is_some_and(|strategy| strategy.names.split(',').any(|it| it == name))
    }
}

/// A part of a patch that has nothing to merge with, less its nulls and any map that holds a directive.
fn plain(patch: &Value) -> Option<Value> {
    match patch {
        Value::Null => None,
        Value::Map(map) if map.get(DIRECTIVE).is_some() => None,
        Value::Map(map) => {
            Some(Value::Map(map.entries().iter().filter_map(|(key, it)| Some((key.clone(), plain(it)?))).collect()))
        }
        Value::List(items) => Some(items.iter().filter_map(plain).collect()),
        scalar => Some(scalar.clone()),
    }
}
