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
