//! OpenAPI documents, built for each request and not kept. They have the paths and types that clients go by, and no
//! descriptions but those of CRDs.

mod custom;
mod gnostic;
mod paths;
mod schemas;

use std::hash::{Hash, Hasher};

use http::{Response, StatusCode};
use rustc_hash::FxHasher;
use skeg_model::schema::KUBERNETES_VERSION;
use skeg_model::{Map, Value, map};

use self::schemas::Schemas;
use crate::catalog::{self, Served, Source};
use crate::reply::{self, Body};

/// Clients ask for it with `@` in place of the dot after `v2`, too.
const GNOSTIC: &str = "application/com.github.proto-openapi.spec.v2.v1.0+protobuf";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Dialect {
    V2,
    V3,
}

/// `path` is what follows `/openapi/`. None if there is nothing there.
pub(crate) fn answer(catalog: &[Served], path: &str, accepted: &str) -> Option<Response<Body>> {
    let document = match path {
        "v2" if accepted.replace('@', ".").trim().starts_with(GNOSTIC) => {
            let encoded = gnostic::document(&document(catalog, Dialect::V2));
            return Some(reply::response(StatusCode::OK, GNOSTIC, reply::bytes(encoded)));
        }
        "v2" => document(catalog, Dialect::V2),
        "v3" => index(catalog),
        _ => {
            let root = path.strip_prefix("v3/")?;
            document(catalog::versions(catalog).find(|version| version[0].root() == root)?, Dialect::V3)
        }
    };
    Some(reply::json(StatusCode::OK, &document))
}

/// Each hash is of what the document is made from, so that none has to be built.
fn index(catalog: &[Served]) -> Value {
    let entry = |version: &[Served]| {
        let (root, mut hasher) = (version[0].root(), FxHasher::default());
        (env!("CARGO_PKG_VERSION"), KUBERNETES_VERSION).hash(&mut hasher);
        for served in version {
            (served.own_kind(), &served.plural, served.namespaced).hash(&mut hasher);
            if let Source::Custom { names, version } = &served.source {
                (names, version).hash(&mut hasher);
            }
        }
        let url = format!("/openapi/v3/{root}?hash={:016X}", hasher.finish());
        (root.into(), map! { "serverRelativeURL" => url }.into())
    };
    map! { "paths" => catalog::versions(catalog).map(entry).collect::<Map>() }.into()
}

fn document(catalog: &[Served], dialect: Dialect) -> Value {
    let mut schemas = Schemas::new(dialect);
    let paths: Map = catalog.iter().flat_map(|served| paths::of(served, &mut schemas)).collect();
    let info = map! { "title" => "Kubernetes", "version" => KUBERNETES_VERSION };
    Value::Map(match dialect {
        Dialect::V2 => map! { "swagger" => "2.0", "info" => info, "paths" => paths, "definitions" => schemas.finish() },
        Dialect::V3 => {
            let components = map! { "schemas" => schemas.finish() };
            map! { "openapi" => "3.0.0", "info" => info, "paths" => paths, "components" => components }
        }
    })
}

fn kind_marker([group, version, kind]: [&str; 3]) -> Value {
    map! { "group" => group, "version" => version, "kind" => kind }.into()
}
