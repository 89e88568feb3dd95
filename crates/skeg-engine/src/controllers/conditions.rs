//! `status.conditions`.

use skeg_model::{Value, map};

use crate::Time;

pub(crate) fn find<'a>(status: &'a Value, kind: &str) -> Option<&'a Value> {
    status["conditions"].items().iter().find(|condition| condition["type"] == kind)
}

pub(crate) fn holds(status: &Value, kind: &str) -> bool {
    find(status, kind).is_some_and(|condition| condition["status"] == "True")
}

/// Sets a condition, and returns it. Its time of transition moves only when it turns. An empty reason or message is
/// left out.
pub(crate) fn set<'a>(status: &'a mut Value, kind: &str, holds: bool, why: (&str, &str), now: Time) -> &'a mut Value {
    let mut conditions = status["conditions"].as_list().cloned().unwrap_or_default();
    let at = conditions.iter().position(|condition| condition["type"] == kind).unwrap_or_else(|| {
        conditions.push(map! { "type" => kind }.into());
        conditions.len() - 1
    });
    status["conditions"] = conditions.into();
    let condition = &mut status.each_mut("conditions")[at];
    let state = if holds { "True" } else { "False" };
    if condition["status"] != state {
        condition["status"] = state.into();
        condition["lastTransitionTime"] = now.into();
    }
    for (key, text) in [("reason", why.0), ("message", why.1)] {
        if text.is_empty() {
            condition.remove(key);
        } else if condition[key] != text {
            condition[key] = text.into();
        }
    }
    condition
}

pub(crate) fn remove(status: &mut Value, kind: &str) {
    status.remove_item("conditions", |condition| condition["type"] == kind);
}
