//! Patches that know nothing of schemas or owners.

use crate::{Map, Value};

/// JSON merge patch (RFC 7386): maps merge, `null` removes, and anything else replaces.
pub fn merge(target: &mut Value, patch: &Value) {
    if patch.as_map().is_none() {
        return target.clone_from(patch);
    }
    if target.as_map().is_none() {
        *target = Map::new().into();
    }
    for (key, value) in patch.entries() {
        if value.is_null() { _ = target.remove(key) } else { merge(&mut target[key.as_str()], value) }
    }
}

/// The merge patch that turns `old` into `new`.
pub fn between(old: &Value, new: &Value) -> Value {
    let (Value::Map(before), Value::Map(after)) = (old, new) else { return new.clone() };
    let removed = before.keys().filter(|key| after.get(key).is_none()).map(|key| (key.clone(), Value::Null));
    let changed = after.entries().iter().filter(|(key, value)| old[key.as_str()] != *value);
    let changed = changed.map(|(key, value)| (key.clone(), between(&old[key.as_str()], value)));
    removed.chain(changed).collect::<Map>().into()
}
