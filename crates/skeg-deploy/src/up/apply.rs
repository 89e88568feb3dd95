//! Writes one object.

use skeg_model::{Value, map};

use crate::api::{Api, Reply, Write, version};
use crate::down::delete_and_wait;
use crate::plan::replacement;
use crate::write::{self, Prepared};
use crate::{Action, ApiError, Change, Target};

pub(super) struct Applied {
    pub change: Change,
    pub reply: Reply,
}

/// `before` is what the survey found.
pub(super) async fn apply(api: &Api, target: &Target, before: Option<&Value>) -> Result<Applied, ApiError> {
    let create = async || write::apply(api, target, &target.object, false).await;
    let (change, reply) = match (target.action, before) {
        (Action::Unchanged | Action::Leave, _) => {
            (Change::Unchanged, Reply { value: before.cloned().unwrap_or_default(), warnings: Vec::new() })
        }
        (_, None) => (Change::Created, create().await?),
        (Action::Replace, Some(live)) => {
            // Nothing is deleted for a successor that would be refused.
            write::check_creatable(api, target).await?;
            delete_and_wait(api, target, live, replacement::cascade(target, live)).await?;
            (Change::Replaced, create().await?)
        }
        (Action::Create | Action::Update, Some(live)) => (Change::Updated, update(api, target, live).await?),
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

async fn update(api: &Api, target: &Target, before: &Value) -> Result<Reply, ApiError> {
    let mut prepared = Prepared::new(target, before);
    if !prepared.is_perishable {
        return write::apply(api, target, &prepared.object, false).await;
    }
    // If the object moves on meanwhile, the server refuses, and the next attempt reads it again.
    let Some(live) = api.get(&target.scope, &target.id.name).await? else {
        return write::apply(api, target, &target.object, false).await;
    };
    prepared = Prepared::new(target, &live);
    let mut current = version(&live).clone();
    if prepared.needs_handover {
        let owners = &prepared.live["metadata"]["managedFields"];
        let patch = map! { "metadata" => map! { "managedFields" => owners, "resourceVersion" => current } };
        current = version(&api.merge(&target.scope, &target.id.name, &patch.into(), Write::REAL).await?.value).clone();
    }
    prepared.object["metadata"]["resourceVersion"] = current;
    write::apply(api, target, &prepared.object, false).await
}
