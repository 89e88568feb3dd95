//! What webhooks are shown of the subresources that are acts.

use skeg_engine::webhooks::Operation;
use skeg_engine::{Cluster, Key};
use skeg_model::Value;

use crate::call::{Address, Call};
use crate::reply::Failure;

/// The body of an eviction, a binding or a request for a token, as the webhooks leave it.
pub(crate) fn review(cluster: &mut Cluster, call: &Call, key: &Key, body: &Value) -> Result<Value, Failure> {
    if body.as_map().is_none() {
        return Ok(body.clone());
    }
    Ok(cluster.review(Operation::Create, key, typed(call, body.clone()), None)?)
}

/// The options of a connection are those of its query. They can be refused, but not changed.
pub(crate) fn review_connection(cluster: &mut Cluster, call: &Call, key: &Key, path: &str) -> Result<(), Failure> {
    let mut options = Value::Null;
    for flag in ["stdin", "stdout", "stderr", "tty"].into_iter().filter(|flag| call.query.flag(flag)) {
        options[flag] = true.into();
    }
    for (field, text) in [("container", call.query.text("container")), ("path", path)] {
        if !text.is_empty() {
            options[field] = text.into();
        }
    }
    call.query.all("command").for_each(|word| options.push_item("command", word));
    let ports = call.query.all("ports").collect::<Vec<_>>().join(",");
    ports.split(',').filter_map(|port| port.parse::<i64>().ok()).for_each(|port| options.push_item("ports", port));
    let options = typed(call, options);
    if cluster.review(Operation::Connect, key, options.clone(), None)? != options {
        return Err(Failure::not_served("a connection whose options a webhook has changed"));
    }
    Ok(())
}

fn typed(call: &Call, mut body: Value) -> Value {
    let parts = call.resource.as_ref().and_then(|address| Some((address, Address::built_in(address)?)));
    if let Some((address, resource)) = parts {
        let part = resource.subresources.iter().find(|part| address.subresource == part.name);
        let (group, version, kind) =
            part.map_or((resource.group, resource.version, resource.kind), |it| (it.group, it.version, it.kind));
        body["apiVersion"] = format!("{group}/{version}").trim_start_matches('/').into();
        body["kind"] = kind.into();
    }
    body
}
