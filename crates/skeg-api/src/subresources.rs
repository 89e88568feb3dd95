//! The subresources that are acts, and not views of their object.

use http::StatusCode;
use skeg_engine::webhooks::Operation;
use skeg_engine::{Cluster, Key, Kind, Reason, Refusal};
use skeg_model::{Value, map};

use crate::access::token_request;
use crate::call::Call;
use crate::delete;
use crate::form::Answer;
use crate::reply::{self, Failure};
use crate::route::Route;
use crate::webhooks::acts;

pub(crate) fn answer(cluster: &mut Cluster, call: &Call, route: &Route, body: &Value) -> Result<Answer, Failure> {
    let key = &route.key;
    let body = &match (key.kind, route.subresource.as_str(), call.verb.as_str()) {
        (Kind::POD, "eviction" | "binding", "create") | (Kind::SERVICE_ACCOUNT, "token", "create") => {
            acts::review(cluster, call, key, body)?
        }
        _ => body.clone(),
    };
    match (key.kind, route.subresource.as_str(), call.verb.as_str()) {
        // A simulated container says nothing.
        (Kind::POD, "log", "get") => Ok(cluster.get(key).map(|_| Answer::Text(String::new()))?),
        (Kind::POD, "eviction", "create") => {
            if body["metadata"]["name"] != key.name.as_str() {
                return Err(Failure::bad_request("name in URL does not match name in Eviction object"));
            }
            cluster.evict(key, &delete::options(&call.query, &body["deleteOptions"])?).map_err(|refusal| {
                let is_guarded = refusal.reason == Reason::TooManyRequests;
                let failure = Failure::from(refusal);
                if is_guarded {
                    failure.cause("DisruptionBudget", "The disruption budget allows no more evictions", "")
                } else {
                    failure
                }
            })?;
            Ok(created())
        }
        (Kind::POD, "binding", "create") => bind(cluster, key, body, call.query.is_dry_run()?),
        (Kind::SERVICE_ACCOUNT, "token", "create") => token_request::answer(cluster, call, key, body),
        (Kind::NAMESPACE, "finalize", "update") => {
            let old = cluster.get(key)?;
            let mut asked = old.object.clone().into_value();
            asked["spec"] = body["spec"].clone();
            let asked = cluster.review(Operation::Update, key, asked, Some(&old))?;
            let finalizers: Value = asked["spec"]["finalizers"].items().iter().filter_map(Value::as_str).collect();
            let set = |namespace: &mut Value| namespace["spec"] = map! { "finalizers" => finalizers }.into();
            let new = if call.query.is_dry_run()? { None } else { cluster.modify(key, set) };
            Ok(Answer::Object(StatusCode::OK, new.unwrap_or(old)))
        }
        (Kind::POD, "log" | "eviction" | "binding", _)
        | (Kind::NAMESPACE, "finalize", _)
        | (Kind::SERVICE_ACCOUNT, "token", _) => Err(Failure::not_allowed()),
        (Kind::POD, name @ ("attach" | "exec" | "portforward"), _) => {
            Err(Failure::not_served(format!("`{name}` on a simulated node, which runs no containers")))
        }
        (kind, name @ ("approval" | "ephemeralcontainers" | "proxy" | "resize"), _) if !kind.is_custom() => {
            Err(Failure::not_served(format!("the subresource `{name}`")))
        }
        _ => Err(Refusal::unserved().into()),
    }
}

/// What another scheduler does with its pods.
pub(crate) fn bind(cluster: &mut Cluster, key: &Key, binding: &Value, is_dry_run: bool) -> Result<Answer, Failure> {
    let (pod, node) = (cluster.get(key)?, binding["target"]["name"].text());
    if node.is_empty() {
        return Err(Failure::new(StatusCode::UNPROCESSABLE_ENTITY, "target.name: Required value"));
    }
    if !pod.pod.node.is_empty() || pod.is_terminating {
        let why = if pod.is_terminating {
            "is being deleted".to_owned()
        } else {
            format!("is already assigned to node {:?}", pod.pod.node)
        };
        let message = format!("Operation cannot be fulfilled on pods/binding {:?}: pod {} {why}", key.name, key.name);
        return Err(Refusal::new(Reason::Conflict, message).into());
    }
    if !is_dry_run {
        let scheduled = map! { "type" => "PodScheduled", "status" => "True", "lastTransitionTime" => cluster.now() };
        cluster.modify(key, |pod| {
            pod["spec"]["nodeName"] = node.into();
            pod["status"].remove_item("conditions", |condition| condition["type"] == "PodScheduled");
            pod["status"].push_item("conditions", scheduled);
        });
    }
    Ok(created())
}

fn created() -> Answer {
    let mut status = reply::status("Success");
    status["code"] = StatusCode::CREATED.as_u16().into();
    Answer::Other(StatusCode::CREATED, status)
}
