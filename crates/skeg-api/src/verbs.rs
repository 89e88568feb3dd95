//! The verbs that act on one object.

use http::{Response, StatusCode};
use skeg_engine::{Cluster, DeleteOptions, Kind, Propagation, Refusal, Stored, Subresource, WriteOptions};
use skeg_model::{Object, Value, map};

use crate::reply::{self, Body, Failure};
use crate::route::{Query, Route};

const APPLY_PATCH: &str = "application/apply-patch+yaml";
const MERGE_PATCH: &str = "application/merge-patch+json";

type Answer = Result<Response<Body>, Failure>;

pub(crate) fn get(cluster: &Cluster, route: &Route) -> Answer {
    let object = cluster.get(&route.key)?;
    // A simulated container says nothing.
    if route.key.kind == Kind::POD && route.subresource == "log" {
        return Ok(reply::response(StatusCode::OK, "text/plain", Body::default()));
    }
    show(cluster, route, StatusCode::OK, &object)
}

pub(crate) fn create(cluster: &mut Cluster, route: &Route, query: &Query, body: Value) -> Answer {
    let created = cluster.create(&object(cluster, route, body)?, &write_options(cluster, route, query)?)?;
    show(cluster, route, StatusCode::CREATED, &created)
}

pub(crate) fn update(cluster: &mut Cluster, route: &Route, query: &Query, body: Value) -> Answer {
    let updated = cluster.update(&route.key, &object(cluster, route, body)?, &write_options(cluster, route, query)?)?;
    show(cluster, route, StatusCode::OK, &updated)
}

pub(crate) fn patch(cluster: &mut Cluster, route: &Route, query: &Query, media_type: &str, body: Value) -> Answer {
    let code = if cluster.store().get(&route.key).is_some() { StatusCode::OK } else { StatusCode::CREATED };
    let options = write_options(cluster, route, query)?;
    let patched = match media_type.split(';').next() {
        Some(APPLY_PATCH) => {
            let options = WriteOptions { manager: query.text("fieldManager").into(), ..options };
            cluster.apply(&route.key, &object(cluster, route, body)?, &options)?
        }
        Some(MERGE_PATCH) => cluster.merge_patch(&route.key, &body, &options)?,
        _ => {
            let message = format!("the patch types that are served are {APPLY_PATCH} and {MERGE_PATCH}");
            return Err(Failure::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, message));
        }
    };
    show(cluster, route, code, &patched)
}

pub(crate) fn delete(cluster: &mut Cluster, route: &Route, query: &Query, body: &Value) -> Answer {
    let propagation = match body["propagationPolicy"].as_str().unwrap_or(query.text("propagationPolicy")) {
        "" => None,
        "Background" => Some(Propagation::Background),
        "Foreground" => Some(Propagation::Foreground),
        "Orphan" => Some(Propagation::Orphan),
        other => return Err(Failure::bad_request(format!("propagationPolicy: unsupported value {other:?}"))),
    };
    let options = DeleteOptions {
        propagation,
        grace_seconds: body["gracePeriodSeconds"].as_int().or(query.number("gracePeriodSeconds")?),
        uid: body["preconditions"]["uid"].as_str().map(Into::into),
        resource_version: body["preconditions"]["resourceVersion"].as_str().map(Into::into),
        dry_run: query.flag("dryRun") || !body["dryRun"].items().is_empty(),
    };
    let uid = cluster.get(&route.key)?.uid.clone();
    if let Some(lingering) = cluster.delete(&route.key, &options)? {
        return show(cluster, route, StatusCode::OK, &lingering);
    }
    let info = &cluster.kinds()[route.key.kind];
    let mut status = reply::status("Success");
    status["details"] =
        map! { "group" => &info.group, "kind" => &info.plural, "name" => &route.key.name, "uid" => uid }.into();
    Ok(reply::json(StatusCode::OK, &status))
}

fn show(cluster: &Cluster, route: &Route, code: StatusCode, object: &Stored) -> Answer {
    Ok(match subresource(cluster, route)? {
        Subresource::Scale => reply::json(code, &*cluster.scale(object)?),
        Subresource::None | Subresource::Status => reply::json(code, &route.view(object)),
    })
}

fn subresource(cluster: &Cluster, route: &Route) -> Result<Subresource, Refusal> {
    let info = &cluster.kinds()[route.key.kind];
    match route.subresource.as_str() {
        "" => Ok(Subresource::None),
        "status" if info.has_status => Ok(Subresource::Status),
        "scale" if info.has_scale => Ok(Subresource::Scale),
        _ => Err(Refusal::unserved()),
    }
}

fn write_options(cluster: &Cluster, route: &Route, query: &Query) -> Result<WriteOptions, Refusal> {
    Ok(WriteOptions {
        manager: Some(query.text("fieldManager")).filter(|name| !name.is_empty()).unwrap_or("unknown").into(),
        force: query.flag("force"),
        subresource: subresource(cluster, route)?,
        dry_run: query.flag("dryRun"),
    })
}

/// The body, which may leave out what the URL says, but not say otherwise.
fn object(cluster: &Cluster, route: &Route, mut body: Value) -> Result<Object, Failure> {
    let info = &cluster.kinds()[route.key.kind];
    let is_scale = route.subresource == "scale";
    let (api_version, kind) = if is_scale { ("autoscaling/v1", "Scale") } else { (&*route.api_version, &*info.kind) };
    agree(&mut body, "apiVersion", api_version)?;
    agree(&mut body, "kind", kind)?;
    if info.namespaced {
        agree(&mut body["metadata"], "namespace", &route.key.namespace)?;
    }
    if !route.key.name.is_empty() {
        agree(&mut body["metadata"], "name", &route.key.name)?;
    }
    body.try_into().map_err(Failure::bad_request)
}

fn agree(map: &mut Value, field: &str, in_url: &str) -> Result<(), Failure> {
    if map.as_map().is_none() && !map.is_null() {
        return Err(Failure::bad_request(format!("expected a map with `{field}`, found {}", map.type_name())));
    }
    let written = std::mem::replace(&mut map[field], in_url.into());
    if written.is_null() || written == "" || written == in_url {
        return Ok(());
    }
    Err(Failure::bad_request(format!(
        "the {field} of the object ({written}) does not match the one on the URL ({in_url})"
    )))
}
