//! Lists, a page at a time.

use skeg_engine::{Cluster, Key, Kind};
use skeg_model::{Value, map};

use crate::reply::Failure;
use crate::route::{Query, Route};
use crate::selection::Selection;

/// Each page shows its objects as they are now, and carries the version of the first page, so that a watch from there
/// misses nothing.
pub(crate) fn page(cluster: &Cluster, route: &Route, query: &Query) -> Result<Value, Failure> {
    let selection = Selection::parse(route, query)?;
    let limit = query.number("limit")?.filter(|&limit| limit > 0).unwrap_or(usize::MAX);
    let (version, first) = match query.text("continue") {
        "" => (cluster.store().version(), None),
        token => resume(token, route.key.kind).ok_or_else(|| Failure::bad_request("continue key is not valid"))?,
    };
    let mut objects = selection.objects(cluster.store(), first);
    let items: Value = objects.by_ref().take(limit).map(|object| route.view(object)).collect();
    let mut metadata = map! { "resourceVersion" => version.to_string() };
    if let Some(next) = objects.next() {
        metadata.insert("continue", format!("{version}/{}/{}", next.key.namespace, next.key.name));
    }
    let kind = format!("{}List", cluster.kinds()[route.key.kind].kind);
    Ok(map! { "apiVersion" => &route.api_version, "kind" => kind, "metadata" => metadata, "items" => items }.into())
}

fn resume(token: &str, kind: Kind) -> Option<(u64, Option<Key>)> {
    let (version, key) = token.split_once('/')?;
    let (namespace, name) = key.split_once('/')?;
    Some((version.parse().ok()?, Some(Key::new(kind, namespace, name))))
}
