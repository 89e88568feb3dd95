//! Patches that know nothing of owners.

mod json;
mod strategic;

pub use self::json::json;
pub use self::strategic::strategic;
use crate::{Map, Value};

/// Divided as the API server's status codes are.
#[derive(Debug, thiserror::Error)]
pub enum BadPatch {
    #[error("{0}")]
    Malformed(String),
    #[error("{0}")]
    TooLarge(String),
    /// An operation of a JSON patch fails.
    #[error("{0}")]
    Inapplicable(String),
    /// The directions of a strategic merge patch cannot be followed.
    #[error("{0}")]
    Unmergeable(String),
}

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
