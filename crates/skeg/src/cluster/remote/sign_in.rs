//! Solo orchestrators on the local cluster. The Service of one names the Secret that has its token.

use std::time::Duration;

use data_encoding::BASE64;
use serde_json::Value;
use skeg_deploy::{Api, ApiError};
use skeg_diagnostic::Finding;
use skeg_local::{Home, Nodes, Published};
use skeg_model::Object;
use skeg_source::Settings;

use super::arguments::Address;
use super::credential::bearer;
use super::server::Server;
use crate::cluster::TargetArguments;
use crate::cluster::connect::connect;

const ANNOTATION: &str = "skeg.dev/sign-in";
/// `up` has waited for its pods, unless it was asked not to.
const PATIENCE: Duration = Duration::from_secs(3);

pub(in crate::cluster) fn is_orchestrator(object: &Object) -> bool {
    object.is("", "Service") && object.annotation(ANNOTATION).is_some()
}

/// A sign-in link, from the first of a Service's ports that gives one.
pub(in crate::cluster) async fn link_through(api: &Api, ports: &[&Published]) -> Result<String, Finding> {
    let mut first_fault = None;
    for port in ports {
        let Ok(address) = Address::parse(&port.url) else { continue };
        let layer = bearer(&token(api, port).await?.unwrap_or_default(), "the orchestrator's Secret")?;
        match Server::new(address, None, &layer, PATIENCE).await?.sign_in_link().await {
            Ok(link) => return Ok(link),
            Err(fault) => _ = first_fault.get_or_insert(fault.finding),
        }
    }
    Err(first_fault.unwrap_or_else(|| Finding::error("server/unreachable", "its Service has no published port")))
}

/// None unless the local cluster publishes an orchestrator at `address`.
pub(super) async fn published_token(address: &Address) -> Result<Option<String>, Finding> {
    let running = Home::locate().ok().and_then(|home| home.running().ok().flatten());
    if running.is_none_or(|running| running.nodes != Nodes::Real) {
        return Ok(None);
    }
    let api = connect(&TargetArguments::default(), &Settings::default()).await?.api;
    let published: Vec<Published> = api.document("/skeg/published").await.map_err(|error| unreadable(&error))?;
    let is_there = |port: &&Published| {
        port.kind == "Service"
            && port.fault.is_none()
            && Address::parse(&port.url).is_ok_and(|url| url.is_same_local_port(address))
    };
    match published.iter().find(is_there) {
        Some(port) => token(&api, port).await,
        None => Ok(None),
    }
}

/// None if the Service is not an orchestrator's.
async fn token(api: &Api, port: &Published) -> Result<Option<String>, Finding> {
    let read = async |plural: &str, name: &str| {
        let path = format!("/api/v1/namespaces/{}/{plural}/{}", port.namespace, super::server::escape(name));
        api.document::<Value>(&path).await.map_err(|error| unreadable(&error))
    };
    let service = read("services", &port.name).await?;
    let Some(name) = service["metadata"]["annotations"][ANNOTATION].as_str() else { return Ok(None) };
    let secret = read("secrets", name.trim()).await?;
    let token = BASE64.decode(secret["data"]["token"].as_str().unwrap_or_default().as_bytes()).unwrap_or_default();
    Ok(Some(String::from_utf8_lossy(&token).into_owned()))
}

fn unreadable(error: &ApiError) -> Finding {
    let finding = Finding::error("server/credential", "cannot read the orchestrator's token from the local cluster");
    finding.note(error.to_string()).help("it makes its Secret when it first starts: see `skeg status`")
}
