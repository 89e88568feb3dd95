//! Deletes an object, or a collection.

use http::StatusCode;
use skeg_engine::webhooks::Operation;
use skeg_engine::{Cluster, DeleteOptions, Kind, Propagation, Subject};
use skeg_model::{Value, map};

use crate::call::Query;
use crate::form::Answer;
use crate::reply::{self, Failure};
use crate::route::Route;
use crate::selection::Selection;

/// For these the answer is the deleted object, and not a `Status`.
const RETURNED: [Kind; 9] = [
    Kind::CLAIM,
    Kind::CSI_DRIVER,
    Kind::CSI_NODE,
    Kind::POD,
    Kind::QUOTA,
    Kind::SERVICE,
    Kind::SERVICE_ACCOUNT,
    Kind::STORAGE_CLASS,
    Kind::VOLUME,
];

pub(crate) fn one(cluster: &mut Cluster, route: &Route, query: &Query, body: &Value) -> Result<Answer, Failure> {
    let old = cluster.get(&route.key)?;
    let options = options(query, body)?;
    cluster.review(Operation::Delete, &route.key, Value::Null, Some(&old))?;
    let (lingering, uid) = (cluster.delete(&route.key, &options)?, old.uid.clone());
    if let Some(object) = lingering.or_else(|| RETURNED.contains(&route.key.kind).then_some(old)) {
        // The oldest way to ask for a cascade has a code of its own for one that is under way.
        let is_accepted = object.is_terminating && body["orphanDependents"].as_bool() == Some(false);
        return Ok(Answer::Object(if is_accepted { StatusCode::ACCEPTED } else { StatusCode::OK }, object));
    }
    let info = &cluster.kinds()[route.key.kind];
    let mut status = reply::status("Success");
    status["details"] =
        reply::details(&Subject { group: info.group.clone(), kind: info.plural.clone(), name: route.key.name.clone() });
    status["details"]["uid"] = uid.into();
    Ok(Answer::Other(StatusCode::OK, status))
}

pub(crate) fn collection(cluster: &mut Cluster, route: &Route, query: &Query, body: &Value) -> Result<Answer, Failure> {
    let spans_namespaces = cluster.kinds()[route.key.kind].namespaced && route.key.namespace.is_empty();
    if spans_namespaces || route.key.kind == Kind::NAMESPACE {
        return Err(Failure::not_allowed());
    }
    let (options, metadata) =
        (options(query, body)?, map! { "resourceVersion" => cluster.store().version().to_string() });
    let items: Vec<_> = Selection::parse(route, query)?.objects(cluster.store(), None).cloned().collect();
    // Every question is asked before the first of them stops this try.
    let reviews: Vec<_> =
        items.iter().map(|it| cluster.review(Operation::Delete, &it.key, Value::Null, Some(it))).collect();
    reviews.into_iter().try_for_each(|review| review.map(drop))?;
    items.iter().try_for_each(|item| cluster.delete(&item.key, &options).map(drop))?;
    Ok(Answer::List { items, metadata })
}

/// They may be in the body or in the query.
pub(crate) fn options(query: &Query, body: &Value) -> Result<DeleteOptions, Failure> {
    let orphans = body["orphanDependents"].as_bool().or(query.flag("orphanDependents").then_some(true));
    let propagation = match body["propagationPolicy"].as_str().unwrap_or(query.text("propagationPolicy")) {
        "" => orphans.map(|orphans| if orphans { Propagation::Orphan } else { Propagation::Background }),
        _ if orphans.is_some() => {
            return Err(query.invalid("propagationPolicy", "Invalid value: `orphanDependents` is set too"));
        }
        "Background" => Some(Propagation::Background),
        "Foreground" => Some(Propagation::Foreground),
        "Orphan" => Some(Propagation::Orphan),
        other => return Err(query.invalid("propagationPolicy", &format!("Unsupported value: {other:?}"))),
    };
    Ok(DeleteOptions {
        propagation,
        grace_seconds: body["gracePeriodSeconds"].as_int().or(query.number("gracePeriodSeconds")?),
        uid: body["preconditions"]["uid"].as_str().map(Into::into),
        resource_version: body["preconditions"]["resourceVersion"].as_str().map(Into::into),
        dry_run: query.is_dry_run()? || !body["dryRun"].items().is_empty(),
    })
}
