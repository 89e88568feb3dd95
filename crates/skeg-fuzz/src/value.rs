//! Changes to a tree of values.

use skeg_model::{FieldPath, Map, Step, Value, path};

use crate::text::NUMBERS;
use crate::{Rng, Texts, pick};

/// Good values, and where changed strings and keys come from.
pub struct Values {
    pub seeds: Vec<Value>,
    pub texts: Texts,
}

impl Values {
    /// `value` with a few changes below its root.
    pub fn vary(&self, value: &Value, rng: &mut Rng) -> Value {
        let mut value = value.clone();
        for _ in 0..*pick(rng, &[1, 1, 2, 4]) {
            let (all, other) = (places(&value), pick(rng, &self.seeds));
            let graft = other.at(pick(rng, &places(other))).clone();
            if let Some(place) = value.at_mut(&all[rng.usize(usize::from(all.len() > 1)..all.len())]) {
                self.change(place, graft, rng);
            }
        }
        value
    }

    fn change(&self, value: &mut Value, graft: Value, rng: &mut Rng) {
        let number = rng.choice(NUMBERS.split_whitespace().collect::<Vec<_>>()).unwrap_or_default();
        let text = if rng.bool() { self.texts.jumble(rng, 4) } else { self.texts.draw(rng) };
        let at = rng.usize(..(value.items().len() + value.entries().len()).max(1));
        match (rng.u8(..10), &mut *value) {
            (0, _) => *value = graft,
            (1, _) => *value = pick(rng, &[Value::Null, Map::new().into(), Vec::new().into(), "".into()]).clone(),
            (2..5, Value::Map(map)) if !map.is_empty() => _ = map.remove(&map.entries()[at].0.clone()),
            (5..7, Value::Map(map)) if !map.is_empty() => map.insert(&text, map.entries()[at].1.clone()),
            (_, Value::Map(map)) => map.insert(&text, if rng.bool() { graft } else { self.texts.draw(rng).into() }),
            (2..4, Value::List(items)) if !items.is_empty() => _ = items.remove(at),
            (4, Value::List(items)) => items.make_mut().reverse(),
            (5, Value::List(items)) if !items.is_empty() => items.push(items[at].clone()),
            (_, Value::List(items)) if !items.is_empty() => items.push(self.vary(&items[at], rng)),
            (_, Value::Bool(flag)) => *flag = !*flag,
            (_, Value::Int(_) | Value::Float(_)) => {
                *value = number.parse().map_or_else(|_| number.parse().ok().and_then(Value::number).into(), Value::Int);
            }
            (2..5, Value::String(old)) => old.push_str(&text),
            (5, _) => *value = number.into(),
            _ => *value = text.into(),
        }
    }
}

/// The path of each part of `value`, its own first.
pub fn places(value: &Value) -> Vec<FieldPath> {
    fn visit(value: &Value, at: &FieldPath, found: &mut Vec<FieldPath>) {
        found.push(at.clone());
        let entries = value.entries().iter().map(|(key, child)| (Step::from(key), child));
        for (step, child) in entries.chain(value.items().iter().enumerate().map(|(at, child)| (at.into(), child))) {
            visit(child, &at.child(step), found);
        }
    }
    let mut found = Vec::new();
    visit(value, &path![], &mut found);
    found
}
