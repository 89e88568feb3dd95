//! The kinds that are questions: each is answered in its status, and none is stored.

use http::StatusCode;
use skeg_engine::{Attributes, Cluster, Refusal, User};
use skeg_model::admit::{Admission, Cause, admit};
use skeg_model::schema::Resource;
use skeg_model::{Map, Object, Value, map};

use super::keys::INVALID;
use super::{Access, ISSUER, owner, tokens};
use crate::call::Call;
use crate::form::Answer;
use crate::reply::Failure;
use crate::route::Route;
use crate::write::agree;

pub(crate) fn is_review(route: &Route) -> bool {
    !route.key.kind.is_custom() && route.kind.ends_with("Review")
}

pub(crate) fn answer(cluster: &Cluster, call: &Call, route: &Route, body: Value) -> Result<Answer, Failure> {
    let lacks_namespace = cluster.kinds()[route.key.kind].namespaced && route.key.namespace.is_empty();
    if !route.key.name.is_empty() || lacks_namespace {
        return Err(Refusal::unserved().into());
    }
    let mut review = decode(cluster, route, body)?;
    // Where nobody is asked who they are, everyone is the owner.
    let caller = call.caller.as_ref().map_or_else(|| owner().into(), |caller| caller.user.clone());
    let spec = &review["spec"];
    review["status"] = match route.kind.as_str() {
        "TokenReview" => token(cluster, call.access()?, spec),
        "SelfSubjectReview" => map! { "userInfo" => user_info(&caller) },
        "SelfSubjectRulesReview" => rules(cluster, call, spec["namespace"].text()),
        "SelfSubjectAccessReview" => decision(cluster, &caller, spec),
        _ => {
            let groups = spec["groups"].items().iter().map(|group| group.text().into()).collect();
            decision(cluster, &User { name: spec["user"].text().into(), groups, ..User::default() }, spec)
        }
    }
    .into();
    Ok(Answer::Other(StatusCode::CREATED, review))
}

fn decode(cluster: &Cluster, route: &Route, mut body: Value) -> Result<Value, Failure> {
    agree(&mut body, "apiVersion", &route.api_version)?;
    agree(&mut body, "kind", &route.kind)?;
    if !route.key.namespace.is_empty() {
        agree(&mut body["metadata"], "namespace", &route.key.namespace)?;
    }
    let object = Object::try_from(body).map_err(Failure::bad_request)?;
    let Admission { object, mut violations, .. } = admit(&object, Resource::of(&object).ok_or_else(Refusal::unserved)?);
    violations.retain(|violation| violation.cause != Cause::UnknownField);
    let lacks = |field: &str| object["spec"][field].text().is_empty();
    match route.kind.as_str() {
        "TokenReview" if lacks("token") => {
            Err(Failure::bad_request("token is required for TokenReview in authentication"))
        }
        "SelfSubjectRulesReview" if lacks("namespace") => Err(Failure::bad_request("no namespace on request")),
        _ if violations.is_empty() => Ok(object.into_value()),
        _ => Err(Refusal::invalid(&cluster.kinds()[route.key.kind], "", violations).into()),
    }
}

fn token(cluster: &Cluster, access: &Access, spec: &Value) -> Map {
    let token = spec["token"].text();
    let wanted = spec["audiences"].as_list().map_or(vec![ISSUER], |list| list.iter().map(Value::text).collect());
    let holder = if access.is_owner(token) {
        if wanted.contains(&ISSUER) { Ok((owner(), vec![ISSUER])) } else { Err(INVALID.to_owned()) }
    } else {
        access.key.verify(token).and_then(|claims| tokens::holder(cluster, cluster.now(), token, &claims, &wanted))
    };
    match holder {
        Ok((user, audiences)) => {
            map! { "authenticated" => true, "user" => user_info(&user), "audiences" => Value::from_iter(audiences) }
        }
        Err(error) => map! { "user" => map! {}, "error" => error },
    }
}

pub(crate) fn user_info(User { name, uid, groups, extra }: &User) -> Map {
    let mut info = map! { "username" => name, "groups" => groups.iter().collect::<Value>() };
    if !uid.is_empty() {
        info.insert("uid", uid);
    }
    if !extra.is_empty() {
        info.insert("extra", extra.clone());
    }
    info
}

fn decision(cluster: &Cluster, user: &User, spec: &Value) -> Map {
    let other = spec.get("nonResourceAttributes");
    let asked = other.unwrap_or(&spec["resourceAttributes"]);
    let [verb, path, group, resource, subresource, namespace, name] =
        ["verb", "path", "group", "resource", "subresource", "namespace", "name"].map(|field| asked[field].text());
    let asked = Attributes { verb, path: other.map(|_| path), group, resource, subresource, namespace, name };
    let (allowed, reason) = cluster.review_access(user, &asked);
    let mut status = map! { "allowed" => allowed, "reason" => reason };
    status.retain(|_, value| *value != "");
    status
}

fn rules(cluster: &Cluster, call: &Call, namespace: &str) -> Map {
    let mut status = map! { "incomplete" => false };
    let (paths, resources): (Vec<Value>, Vec<Value>) = if let Some(caller) = &call.caller {
        let rights = cluster.rights(&caller.user, namespace);
        if let Some(fault) = rights.fault() {
            status.insert("evaluationError", fault);
        }
        rights.rules().cloned().partition(|rule| rule["resources"].is_null())
    } else {
        Attributes::all_rules().into_iter().partition(|rule| rule["resources"].is_null())
    };
    status.insert("resourceRules", resources);
    status.insert("nonResourceRules", paths);
    status
}
