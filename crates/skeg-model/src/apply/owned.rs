//! Reads an object by a manager's `fieldsV1`. That tree shows how the server divided the object, so it takes no schema.

use rustc_hash::FxHashMap;

use super::fields::json_of;
use super::{APPLY, UNOWNED};
use crate::{FieldPath, Map, Step, Str, Value};

/// The fields that a manager owns at or below some place in an object.
#[derive(Clone, Copy, Debug)]
pub struct Owned<'a>(pub &'a Value);

/// How closely a value that is owned whole must match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Match {
    Exact,
    /// It may have more fields, where those are known to be the server's defaults.
    WithDefaults,
}

/// The owned items of a keyed list or a set.
struct Items<'a> {
    /// The fields that identify an item, of which a set has none.
    keys: Vec<Str>,
    owned: FxHashMap<Value, Owned<'a>>,
}

impl<'a> Owned<'a> {
    /// What `manager` has applied to `live`. The tree is null if it has applied nothing.
    pub fn by(manager: &str, live: &'a Value) -> Self {
        let is_wanted =
            |it: &&Value| it["manager"] == manager && it["operation"] == APPLY && it["subresource"].is_null();
        Self(
            live["metadata"]["managedFields"].items().iter().find(is_wanted).map_or(&Value::Null, |it| &it["fieldsV1"]),
        )
    }

    /// The managers that own `field` of `live`, something within it, or a whole that it is part of.
    pub fn managers(live: &'a Value, field: &FieldPath) -> impl Iterator<Item = &'a str> {
        let owns = move |it: &&Value| Owned(&it["fieldsV1"]).at(live, field).is_some();
        live["metadata"]["managedFields"].items().iter().filter(owns).map(|it| it["manager"].text())
    }

    /// What is owned of `field`, a path into `value`.
    pub fn at(self, value: &Value, field: &FieldPath) -> Option<Self> {
        let (mut owned, mut value) = (Some(self).filter(|it| !it.is_whole())?, value);
        for step in field.steps() {
            (owned, value) = match step {
                _ if owned.is_whole() => break,
                Step::Key(key) => (owned.field(key)?, &value[key.as_str()]),
                Step::Index(index) => (owned.items()?.get(&value[*index])?, &value[*index]),
            };
        }
        Some(owned)
    }

    /// The owned parts of `value`: what to apply to bring it back.
    pub fn select(self, value: &Value) -> Value {
        match (value, self.items()) {
            _ if self.is_whole() => value.clone(),
            (Value::List(all), Some(items)) => all.iter().filter_map(|it| Some(items.get(it)?.select(it))).collect(),
            (Value::Map(map), _) => {
                let part = |(key, inner): &(Str, Value)| Some((key.clone(), self.field(key)?.select(inner)));
                map.entries().iter().filter_map(part).collect::<Map>().into()
            }
            _ => value.clone(),
        }
    }

    /// Whether applying `written` is sure to change nothing: no value of `live`, and nothing of what this manager owns.
    /// `normal` is `written` as the server would store it.
    pub fn is_applied(self, written: &Value, normal: &Value, live: &Value, closeness: Match) -> bool {
        let mut claimed = written.clone();
        for key in ["apiVersion", "kind"].into_iter().chain(self.field("status").is_none().then_some("status")) {
            claimed.remove(key);
        }
        for key in UNOWNED {
            claimed["metadata"].remove(key);
        }
        // A map that was applied empty looks like one that is owned whole, but for what others own within it.
        let mut others = live["metadata"]["managedFields"].items().iter().map(|it| Owned(&it["fieldsV1"]));
        (closeness == Match::WithDefaults || !others.any(|other| self.is_divided_by(other)))
            && self.holds_map(&claimed, normal, live, closeness)
    }

    fn is_divided_by(self, other: Owned<'_>) -> bool {
        if self.is_whole() {
            return !other.is_whole();
        }
        let divides = |(element, theirs): &(Str, Value)| {
            self.0.get(element).is_some_and(|ours| Self(ours).is_divided_by(Owned(theirs)))
        };
        !std::ptr::eq(self.0, other.0) && other.0.entries().iter().any(divides)
    }

    fn holds(self, written: &Value, normal: &Value, live: &Value, closeness: Match) -> bool {
        if self.is_whole() {
            return normal == live || (closeness == Match::WithDefaults && is_within(normal, live));
        }
        let Some(items) = self.items() else { return self.holds_map(written, normal, live, closeness) };
        // Items of others may lie between, but the order counts: one variable can refer to another.
        let mut ours = live.items().iter().filter(|item| items.get(item).is_some());
        let holds_item = |(written, normal): (&Value, &Value)| {
            let Some(live) = ours.next().filter(|live| items.identify(live) == items.identify(normal)) else {
                return false;
            };
            items.get(live).is_some_and(|owned| owned.holds(written, normal, live, closeness))
        };
        [written, normal].iter().all(|list| list.items().len() == items.owned.len())
            && written.items().iter().zip(normal.items()).all(holds_item)
    }

    fn holds_map(self, written: &Value, normal: &Value, live: &Value, closeness: Match) -> bool {
        let mut owned_keys = self.0.entries().iter().filter_map(|(element, _)| element.strip_prefix("f:"));
        let holds_entry = |(key, inner): &(Str, Value)| {
            let (normal, live) = (&normal[key.as_str()], &live[key.as_str()]);
            if let Some(owned) = self.field(key) {
                return owned.holds(inner, normal, live, closeness);
            }
            // What another has put in its place stays only if it is known not to be replaced whole.
            let is_merged = matches!(key.as_str(), "metadata" | "labels" | "annotations");
            is_vacant(inner) && (normal == live || (normal.is_null() && is_vacant(live)) || is_merged)
        };
        owned_keys.all(|key| written.get(key).is_some()) && written.entries().iter().all(holds_entry)
    }

    fn is_whole(self) -> bool {
        self.0.entries().is_empty()
    }

    fn field(self, key: &str) -> Option<Self> {
        self.0.get(&ecow::eco_format!("f:{key}")).map(Self)
    }

    fn items(self) -> Option<Items<'a>> {
        let mut items = Items { keys: Vec::new(), owned: FxHashMap::default() };
        for (element, inner) in self.0.entries() {
            let Some(identity) = json_of(element) else { continue };
            if element.starts_with('k') && identity.entries().len() > items.keys.len() {
                items.keys = identity.entries().iter().map(|(key, _)| key.clone()).collect();
            }
            items.owned.insert(identity, Self(inner));
        }
        (!items.owned.is_empty()).then_some(items)
    }
}

impl<'a> Items<'a> {
    fn identify(&self, item: &Value) -> Value {
        if self.keys.is_empty() {
            return item.clone();
        }
        self.keys.iter().filter_map(|key| Some((key.clone(), item.get(key)?.clone()))).collect::<Map>().into()
    }

    fn get(&self, item: &Value) -> Option<Owned<'a>> {
        self.owned.get(&self.identify(item)).copied()
    }
}

/// It holds nothing to own.
fn is_vacant(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::List(items) => items.is_empty(),
        Value::Map(map) => map.entries().iter().all(|(_, inner)| is_vacant(inner)),
        _ => false,
    }
}

fn is_within(part: &Value, whole: &Value) -> bool {
    match (part, whole) {
        (Value::Null, _) => true,
        (Value::Map(part), Value::Map(_)) => part.entries().iter().all(|(key, it)| is_within(it, &whole[key.as_str()])),
        (Value::List(part), Value::List(whole)) => {
            part.len() == whole.len() && part.iter().zip(whole).all(|(part, whole)| is_within(part, whole))
        }
        _ => part == whole,
    }
}
