//! Asks the cluster about what an offline check can only suspect. Nothing is written.

use std::collections::BTreeSet;

use futures::future::join_all;
use skeg_model::{ObjectId, schema};

use crate::Target;
use crate::api::{Api, ApiError, Resource, Scope, Write};

/// What the cluster makes of an object in a dry run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opinion {
    Accepts,
    /// It decoded the object strictly, and then refused it or was stopped short of a verdict.
    KnowsTheFields,
    /// It does not fit the cluster's schema, or the cluster would not look at it.
    NoSupport,
}

pub async fn second_opinion(api: &Api, target: &Target) -> Result<Opinion, ApiError> {
    // The definition that counts is the one in this run, not the one in the cluster.
    if target.is_defined_here {
        return Ok(Opinion::NoSupport);
    }
    let write = Write { force: true, dry_run: true };
    let mut answer = api.apply(&target.scope, &target.object, write).await;
    // Its namespace is yet to be made. What is valid is the same in one that every cluster has.
    if answer.as_ref().is_err_and(|error| error.code() == Some(404)) && !target.id.namespace.is_empty() {
        let mut object = target.object.clone();
        object["metadata"]["namespace"] = "default".into();
        answer = api.apply(&Scope::all(target.scope.resource.clone(), "default"), &object, write).await;
    }
    match answer {
        Ok(_) => Ok(Opinion::Accepts),
        Err(error) if error.is_fatal() => Err(error),
        // Validation and admission come after decoding, and authorization before it.
        Err(ApiError::Refused(it)) if it.code == 422 || (it.code == 403 && !it.message.contains(" cannot ")) => {
            Ok(Opinion::KnowsTheFields)
        }
        Err(_) => Ok(Opinion::NoSupport),
    }
}

/// Those of `ids` that the cluster says it lacks. One that needs a namespace and has none is looked for in `namespace`.
pub async fn absent<'a>(
    api: &Api,
    ids: impl IntoIterator<Item = &'a ObjectId>,
    namespace: &str,
) -> Result<BTreeSet<ObjectId>, ApiError> {
    let ask = async |id: &ObjectId| {
        let kind = schema::Resource::versions(&id.group, &id.kind).first()?;
        let namespace = if kind.namespaced && id.namespace.is_empty() { namespace } else { &id.namespace };
        match api.get(&Scope::all(Resource::new(kind.group, kind.version, kind.plural), namespace), &id.name).await {
            Ok(None) => Some(Ok(id.clone())),
            Err(error) if error.is_fatal() => Some(Err(error)),
            Ok(Some(_)) | Err(_) => None,
        }
    };
    join_all(ids.into_iter().map(ask)).await.into_iter().flatten().collect()
}
