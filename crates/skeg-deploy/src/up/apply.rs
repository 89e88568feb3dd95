//! Writes one object.

use skeg_model::{Object, Step, Value};

use crate::api::{Api, Reply, Write};
use crate::down::delete_and_wait;
use crate::{ApiError, Change, Target};

pub(super) struct Applied {
    pub change: Change,
    pub reply: Reply,
}

/// `before` is what the survey found.
pub(super) async fn apply(api: &Api, target: &Target, before: Option<&Value>) -> Result<Applied, ApiError> {
    let (scope, directives) = (&target.scope, &target.directives);
    let write = Write { force: directives.force_conflicts, dry_run: false };
    let may_replace = directives.replace_on_change && !directives.never_delete;
    let mut object = target.object.clone();
    // These two act on the live values, which may have moved on since the survey.
    if before.is_some()
        && (may_replace || !directives.ignored_fields.is_empty())
        && let Some(live) = api.get(scope, &target.id.name).await?
    {
        keep_ignored_fields(target, &live, &mut object);
        if may_replace && would_change(api, target, &object, &live).await? {
            check_creatable(api, target).await?;
            delete_and_wait(api, target, &live).await?;
            return Ok(Applied { change: Change::Replaced, reply: api.apply(scope, &target.object, write).await? });
        }
    }
    let reply = api.apply(scope, &object, write).await?;
    let change = match before {
        None => Change::Created,
        Some(before) if essence(before) == essence(&reply.value) => Change::Unchanged,
        Some(_) => Change::Updated,
    };
    Ok(Applied { change, reply })
}

/// Whether a refusal comes from something that is still starting, and is worth retrying to the deadline.
pub(super) fn is_premature(target: &Target, error: &ApiError) -> bool {
    let ApiError::Refused(refusal) = error else { return false };
    let says = |phrase| refusal.message.contains(phrase);
    match refusal.code {
        _ if refusal.is_denial() => false,
        403 => says("serviceaccount \"default\" not found") || says("status unknown for quota"),
        // One API server among several may not serve a new kind yet.
        404 => target.is_defined_here && !says("namespaces \""),
        // A race with another writer, as over a quota's usage.
        409 => says("the object has been modified"),
        _ => refusal.is_webhook_failure(),
    }
}

/// Leaving a field out of an apply would remove it, so it is sent as it is.
fn keep_ignored_fields(target: &Target, live: &Value, object: &mut Object) {
    for field in &target.directives.ignored_fields {
        let mut parent = field.clone();
        match (live.at(field), parent.pop()) {
            (Value::Null, Some(Step::Key(key))) => drop(object.at_mut(&parent).and_then(|map| map.remove(&key))),
            (Value::Null, _) => {}
            (value, _) => object.at_mut(field).into_iter().for_each(|slot| *slot = value.clone()),
        }
    }
}

async fn would_change(api: &Api, target: &Target, object: &Object, live: &Value) -> Result<bool, ApiError> {
    match api.apply(&target.scope, object, Write { force: true, dry_run: true }).await {
        Ok(reply) => Ok(essence(&reply.value) != essence(live)),
        Err(error) if error.code() == Some(422) => Ok(true),
        Err(error) => Err(error),
    }
}

/// Nothing is deleted for a successor that would be refused. The server checks the name last, so "already exists"
/// means that all else is in order.
async fn check_creatable(api: &Api, target: &Target) -> Result<(), ApiError> {
    match api.create(&target.scope, &target.object, Write { force: false, dry_run: true }).await {
        Err(error) if error.code() != Some(409) => Err(error),
        _ => Ok(()),
    }
}

/// An object without what changes on its own, or differs between a list and a get.
fn essence(object: &Value) -> Value {
    let mut essence = object.clone();
    for key in ["apiVersion", "kind", "status"] {
        essence.remove(key);
    }
    for key in ["managedFields", "resourceVersion", "generation"] {
        essence["metadata"].remove(key);
    }
    essence
}
