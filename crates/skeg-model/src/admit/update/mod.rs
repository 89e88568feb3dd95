//! What the API server makes of a new version of an object that it has.

mod carried;
mod immutable;

use super::cursor::Cursor;
use super::{Admission, Cause, decode};
use crate::schema::Resource;
use crate::{Object, Value};

/// No update changes these.
const SERVER_METADATA: [&str; 6] =
    ["creationTimestamp", "deletionGracePeriodSeconds", "deletionTimestamp", "generation", "resourceVersion", "uid"];

/// `admit` treats an object of this kind as a new one. A fault that `old` has too is let through, as it breaks a rule
/// that is only for new objects or that came later.
pub fn admit_update(old: &Object, new: &Object, has_status: bool, admit: impl Fn(&Object) -> Admission) -> Admission {
    let mut asked = new.clone();
    if has_status {
        asked.remove("status");
    }
    keep_server_metadata(old, &mut asked);
    carried::before_defaults(old, &mut asked);
    let Admission { mut object, mut violations, .. } = admit(&asked);
    if !violations.is_empty() {
        let tolerated = admit(old).violations;
        violations.retain(|it| !tolerated.contains(it) || old.at(&it.field) != asked.at(&it.field));
    }
    keep_server_metadata(old, &mut object);
    if has_status {
        copy(old, &mut object, "status");
    }
    carried::after_defaults(old, &mut object);
    if !violations.iter().any(|violation| violation.cause.is_structural()) {
        violations.extend(Cursor::check_with(old, &object, |old, new| {
            check_finalizers(old, new.get("metadata").get("finalizers"));
            immutable::check(old, new);
        }));
    }
    Admission::new(object, violations)
}

/// The status of `object`, held against its types.
pub fn admit_status(object: &Object, resource: &Resource) -> Admission {
    let (object, violations) = decode::decode(object, resource);
    Admission::new(object, violations)
}

fn keep_server_metadata(old: &Value, new: &mut Value) {
    for field in SERVER_METADATA {
        copy(&old["metadata"], &mut new["metadata"], field);
    }
}

fn check_finalizers(old: &Value, finalizers: Cursor<'_>) {
    let is_new = |finalizer: &Cursor<'_>| !old["metadata"]["finalizers"].items().contains(finalizer);
    if let Some(added) = finalizers.items().find(is_new).filter(|_| !old["metadata"]["deletionTimestamp"].is_null()) {
        added.report(Cause::Forbidden, "no new finalizers can be added if the object is being deleted");
    }
}

/// Makes a field of `to` what it is in `from`, absent included.
fn copy(from: &Value, to: &mut Value, field: &str) {
    match from.get(field) {
        Some(value) => to[field] = value.clone(),
        None => _ = to.remove(field),
    }
}
