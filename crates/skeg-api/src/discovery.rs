//! Aggregated discovery.

use std::collections::BTreeMap;

use http::{Response, StatusCode};
use skeg_engine::{KindInfo, Kinds};
use skeg_model::{Str, Value, map};

use crate::reply::{self, Body, Failure};

const AGGREGATED: &str = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList";
const VERBS: [&str; 7] = ["create", "delete", "get", "list", "patch", "update", "watch"];

/// The core group, or all the others.
pub(crate) fn groups(kinds: &Kinds, is_core: bool, accepted: &str) -> Result<Response<Body>, Failure> {
    if !accepted.split(',').any(|media_type| media_type.trim().starts_with(AGGREGATED)) {
        return Err(Failure::new(StatusCode::NOT_ACCEPTABLE, format!("discovery is served only as {AGGREGATED}")));
    }
    let mut groups = BTreeMap::<&Str, Vec<&KindInfo>>::new();
    for (_, info) in kinds.iter().filter(|(_, info)| info.group.is_empty() == is_core) {
        groups.entry(&info.group).or_default().push(info);
    }
    let list = map! {
        "apiVersion" => "apidiscovery.k8s.io/v2",
        "kind" => "APIGroupDiscoveryList",
        "metadata" => map! {},
        "items" => groups.iter().map(|(name, kinds)| group(name, kinds)).collect::<Value>(),
    };
    Ok(reply::response(StatusCode::OK, AGGREGATED, reply::whole(&Value::Map(list))))
}

fn group(name: &Str, kinds: &[&KindInfo]) -> Value {
    let mut group = Value::from(map! { "metadata" => map! { "name" => name } });
    for version in kinds.iter().flat_map(|info| &info.versions) {
        if !group["versions"].items().iter().any(|listed| listed["version"] == version.as_str()) {
            let served = kinds.iter().filter(|info| info.versions.contains(version));
            let resources: Value = served.map(|info| resource(info, version)).collect();
            group.push_item(
                "versions",
                map! { "version" => version, "freshness" => "Current", "resources" => resources },
            );
        }
    }
    group
}

fn resource(info: &KindInfo, version: &Str) -> Value {
    Value::Map(map! {
        "resource" => &info.plural,
        "singularResource" => info.kind.to_lowercase(),
        "responseKind" => map! { "group" => &info.group, "version" => version, "kind" => &info.kind },
        "scope" => if info.namespaced { "Namespaced" } else { "Cluster" },
        "verbs" => VERBS.into_iter().collect::<Value>(),
    })
}
