//! Discovery: aggregated, and with a document for each group and version.

use http::header::{ACCEPT, HOST};
use http::{Response, StatusCode};
use serde::Serialize;
use skeg_model::{Str, Value, map};

use crate::call::Call;
use crate::catalog::{self, Part, Served};
use crate::reply::{self, Body};

const AGGREGATED: &str = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList";
const OTHER_PATHS: [&str; 8] =
    ["/api", "/apis", "/healthz", "/livez", "/openapi/v2", "/openapi/v3", "/readyz", "/version"];

/// None if there is nothing at `path`.
pub(crate) fn answer(catalog: &[Served], path: &str, call: &Call) -> Option<Response<Body>> {
    let is_aggregated = call.header(ACCEPT).split(',').any(|media_type| media_type.trim().starts_with(AGGREGATED));
    let mut named_groups = catalog::groups(catalog).filter(|group| !group[0].group.is_empty());
    let (kind, mut document): (_, Value) = match path.split('/').collect::<Vec<_>>()[..] {
        ["api" | "apis"] if is_aggregated => return Some(aggregated(catalog, path == "api")),
        [""] => return Some(reply::json(StatusCode::OK, &paths(catalog))),
        ["api"] => {
            let address = Value::from(map! { "clientCIDR" => "0.0.0.0/0", "serverAddress" => call.header(HOST) });
            let versions = Value::from_iter(["v1"]);
            ("APIVersions", map! { "versions" => versions, "serverAddressByClientCIDRs" => vec![address] }.into())
        }
        ["apis"] => ("APIGroupList", map! { "groups" => named_groups.map(group).collect::<Value>() }.into()),
        ["apis", name] => ("APIGroup", group(named_groups.find(|group| group[0].group == name)?)),
        _ => ("APIResourceList", resources(catalog::versions(catalog).find(|version| version[0].root() == path)?)),
    };
    document["apiVersion"] = "v1".into();
    document["kind"] = kind.into();
    Some(reply::json(StatusCode::OK, &document))
}

fn paths(catalog: &[Served]) -> Value {
    let groups = catalog::groups(catalog).map(|it| &it[0].group).filter(|name| !name.is_empty());
    let versions = catalog::versions(catalog).map(|version| format!("/{}", version[0].root()));
    let mut paths: Vec<_> =
        groups.map(|name| format!("/apis/{name}")).chain(versions).chain(OTHER_PATHS.map(str::to_owned)).collect();
    paths.sort();
    map! { "paths" => Value::from_iter(paths) }.into()
}

fn group(group: &[Served]) -> Value {
    let versions: Value = catalog::versions(group)
        .map(|version| map! { "groupVersion" => version[0].api_version(), "version" => &version[0].version })
        .collect();
    map! { "name" => &group[0].group, "preferredVersion" => &versions[0], "versions" => &versions }.into()
}

fn resources(version: &[Served]) -> Value {
    let mut list = Value::from(map! { "groupVersion" => version[0].api_version() });
    for served in version {
        let entry = |name: String, singular: Str, kind: &str, verbs: &[&str]| {
            let verbs: Value = verbs.iter().copied().collect();
            let namespaced = served.namespaced;
            map! { "name" => name, "singularName" => singular, "namespaced" => namespaced, "kind" => kind, "verbs" => verbs }
        };
        let mut resource = entry(served.plural.to_string(), served.singular(), &served.kind, served.verbs());
        for (key, names) in ["shortNames", "categories"].into_iter().zip(served.aliases()) {
            if !names.is_empty() {
                resource.insert(key, Value::from_iter(names));
            }
        }
        list.push_item("resources", resource);
        for Part { name, kind: [group, version, kind], verbs } in served.parts() {
            let mut part = entry(format!("{}/{name}", served.plural), Str::new(), kind, verbs);
            if served.group != group {
                part.insert("group", group);
                part.insert("version", version);
            }
            list.push_item("resources", part);
        }
    }
    list
}

/// The core group, or all the others. Every trial of a rehearsal asks for this, so it is written without a `Value`.
fn aggregated(catalog: &[Served], is_core: bool) -> Response<Body> {
    let groups = catalog::groups(catalog).filter(|group| group[0].group.is_empty() == is_core);
    let list = GroupList {
        api_version: "apidiscovery.k8s.io/v2",
        kind: "APIGroupDiscoveryList",
        metadata: Metadata { name: "" },
        items: groups.map(Group::new).collect(),
    };
    reply::response(StatusCode::OK, AGGREGATED, reply::whole(&list))
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct GroupList<'a> {
    api_version: &'a str,
    kind: &'a str,
    metadata: Metadata<'a>,
    items: Vec<Group<'a>>,
}

#[derive(Serialize)]
struct Metadata<'a> {
    #[serde(skip_serializing_if = "str::is_empty")]
    name: &'a str,
}

#[derive(Serialize)]
struct Group<'a> {
    metadata: Metadata<'a>,
    versions: Vec<Version<'a>>,
}

#[derive(Serialize)]
struct Version<'a> {
    #[serde(rename = "version")]
    name: &'a str,
    freshness: &'a str,
    resources: Vec<Resource<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Resource<'a> {
    #[serde(rename = "resource")]
    plural: &'a str,
    #[serde(rename = "singularResource")]
    singular: Str,
    response_kind: ResponseKind<'a>,
    scope: &'a str,
    verbs: &'a [&'a str],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    short_names: Vec<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    categories: Vec<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    subresources: Vec<Subresource<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Subresource<'a> {
    #[serde(rename = "subresource")]
    name: &'a str,
    response_kind: ResponseKind<'a>,
    verbs: &'a [&'a str],
}

#[derive(Serialize)]
struct ResponseKind<'a> {
    group: &'a str,
    version: &'a str,
    kind: &'a str,
}

impl<'a> Group<'a> {
    fn new(group: &'a [Served]) -> Self {
        let version = |served: &'a [Served]| Version {
            name: &served[0].version,
            freshness: "Current",
            resources: served.iter().map(Resource::new).collect(),
        };
        Self { metadata: Metadata { name: &group[0].group }, versions: catalog::versions(group).map(version).collect() }
    }
}

impl<'a> Resource<'a> {
    fn new(served: &'a Served) -> Self {
        let response_kind = |[group, version, kind]: [&'a str; 3]| ResponseKind { group, version, kind };
        let part = |Part { name, kind, verbs }| Subresource { name, response_kind: response_kind(kind), verbs };
        let [short_names, categories] = served.aliases();
        Self {
            plural: &served.plural,
            singular: served.singular(),
            response_kind: response_kind(served.own_kind()),
            scope: if served.namespaced { "Namespaced" } else { "Cluster" },
            verbs: served.verbs(),
            short_names,
            categories,
            subresources: served.parts().into_iter().map(part).collect(),
        }
    }
}
