//! Lists, a page at a time. All pages show the objects as they were at the version of the first.

use std::collections::BTreeMap;

use http::StatusCode;
use skeg_engine::{Cluster, Entry, Expired, Key, Kind, Store};
use skeg_model::map;

use crate::call::Query;
use crate::form::Answer;
use crate::reply::Failure;
use crate::route::Route;
use crate::selection::Selection;

pub(crate) fn page(cluster: &Cluster, route: &Route, query: &Query) -> Result<Answer, Failure> {
    let (store, selection) = (cluster.store(), Selection::parse(route, query)?);
    let limit = query.number::<i64>("limit")?.and_then(|limit| usize::try_from(limit).ok()).filter(|&limit| limit > 0);
    let asked = least_version(store, query)?;
    let is_exact = is_exact(query, limit.is_some())?;
    let (version, first) = match query.text("continue") {
        "" => (asked.filter(|_| is_exact).unwrap_or(store.version()), None),
        _ if asked.is_some() => {
            return Err(Failure::bad_request("specifying resource version is not allowed when using continue"));
        }
        token => resume(token, route.key.kind).ok_or_else(|| Failure::bad_request("continue key is not valid"))?,
    };
    let wanted = limit.map_or(usize::MAX, |limit| limit.saturating_add(1));
    let mut items = as_of(version, store, &selection, first.as_ref(), wanted).map_err(|Expired| {
        Failure::new(
            StatusCode::GONE,
            format!("too old resource version: {version}; start a new list without `continue`"),
        )
    })?;
    let mut metadata = map! { "resourceVersion" => version.to_string() };
    if let Some(next) = (items.len() == wanted).then(|| items.pop()).flatten() {
        metadata.insert("continue", format!("{version}/{}/{}", next.key.namespace, next.key.name));
    }
    Ok(Answer::List { items, metadata })
}

/// The version that a read names, if it names one. The store cannot be behind its own clients.
pub(crate) fn least_version(store: &Store, query: &Query) -> Result<Option<u64>, Failure> {
    match query.number::<u64>("resourceVersion")?.filter(|&version| version > 0) {
        Some(version) if version > store.version() => {
            let message = format!("Timeout: Too large resource version: {version}, current: {}", store.version());
            Err(Failure::new(StatusCode::GATEWAY_TIMEOUT, message).retry_after(1).cause(
                "ResourceVersionTooLarge",
                "Too large resource version",
                "",
            ))
        }
        version => Ok(version),
    }
}

/// Whether the list is to be of the very version that it names. A first page is, unless it says otherwise.
fn is_exact(query: &Query, is_paged: bool) -> Result<bool, Failure> {
    const MATCH: &str = "resourceVersionMatch";
    if !query.text("sendInitialEvents").is_empty() {
        return Err(query.invalid("sendInitialEvents", "Forbidden: it is only for a watch"));
    }
    match (query.choice(MATCH, &["", "Exact", "NotOlderThan"])?, query.text("resourceVersion")) {
        ("", _) => Ok(is_paged),
        (_, "") | ("Exact", "0") => Err(query.invalid(MATCH, "Forbidden: it needs a resourceVersion to match")),
        (how, _) => Ok(how == "Exact"),
    }
}

/// The first `most` selected objects from `first` on, with the changes since `version` taken back.
fn as_of(
    version: u64,
    store: &Store,
    selection: &Selection,
    first: Option<&Key>,
    most: usize,
) -> Result<Vec<Entry>, Expired> {
    let mut earlier: BTreeMap<&Key, Option<&Entry>> = BTreeMap::new();
    for change in store.changes_after(version)?.filter(|change| selection.covers(&change.entry().key)) {
        earlier.entry(&change.entry().key).or_insert(change.before());
    }
    let unchanged = selection.objects(store, first.cloned()).filter(|entry| !earlier.contains_key(&entry.key));
    let mut items: Vec<_> = unchanged.take(most).cloned().collect();
    if !earlier.is_empty() {
        let is_due = |entry: &&Entry| selection.matches(entry) && first.is_none_or(|first| entry.key >= *first);
        items.extend(earlier.into_values().flatten().filter(is_due).cloned());
        items.sort_by(|one, other| one.key.cmp(&other.key));
        items.truncate(most);
    }
    Ok(items)
}

fn resume(token: &str, kind: Kind) -> Option<(u64, Option<Key>)> {
    let (version, key) = token.split_once('/')?;
    let (namespace, name) = key.split_once('/')?;
    Some((version.parse().ok()?, Some(Key::new(kind, namespace, name))))
}
