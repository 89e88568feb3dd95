//! Showing tasks and batches to those who may see them.

use std::collections::BTreeSet;
use std::sync::Arc;

use axum::extract::rejection::{PathRejection, QueryRejection};
use axum::extract::{Path, Query, State};
use axum::{Extension, Json};
use http::StatusCode;
use serde::Deserialize;
use skeg_model::admit::is_dns_label;

use super::{App, Rejection};
use crate::access::{Caller, Right};
use crate::record::{Record, is_id};
use crate::server::Shared;
use crate::store::Shelf;
use crate::{Batch, BatchDetail, Page, Task};

const USUAL_LIMIT: usize = 50;
const LARGEST_LIMIT: usize = 500;

pub(super) type IdInPath = Result<Path<String>, PathRejection>;

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Task,
    Batch,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Filter {
    namespace: Option<String>,
    release: Option<String>,
    state: Option<String>,
    limit: Option<usize>,
    after: Option<String>,
}

pub(super) async fn task(
    State(shared): App,
    Extension(caller): Extension<Caller>,
    id: IdInPath,
) -> Result<Json<Option<Task>>, Rejection> {
    Ok(Json(find(&shared, &caller, Kind::Task, &id?).await?.task().cloned()))
}

pub(super) async fn batch(
    State(shared): App,
    Extension(caller): Extension<Caller>,
    id: IdInPath,
) -> Result<Json<Option<BatchDetail>>, Rejection> {
    detail(&shared, &*find(&shared, &caller, Kind::Batch, &id?).await?)
}

pub(super) async fn tasks(
    State(shared): App,
    Extension(caller): Extension<Caller>,
    filter: Result<Query<Filter>, QueryRejection>,
) -> Result<Json<Page<Task>>, Rejection> {
    let filter = filter?.0.checked()?;
    let namespaces = match &filter.namespace {
        Some(namespace) => vec![namespace.clone()],
        None if filter.release.is_none() && shared.access.allows(&caller, Right::Read, "").await? => {
            return Ok(Json(only(filter.page(&shared, &[Shelf::tasks()], |_| true)?, Record::task)));
        }
        None => shared.store.index.namespaces()?,
    };
    let closed: BTreeSet<_> = shared.access.closed(&caller, Right::Read, &namespaces).await?.into_iter().collect();
    if let Some(namespace) = filter.namespace.as_ref().filter(|_| !closed.is_empty()) {
        return Err(forbidden(&caller, Right::Read, namespace));
    }
    let open = namespaces.iter().filter(|namespace| !closed.contains(namespace));
    let shelves: Vec<_> = open.map(|namespace| Shelf::within(namespace, filter.release.as_deref())).collect();
    Ok(Json(only(filter.page(&shared, &shelves, |_| true)?, Record::task)))
}

pub(super) async fn batches(
    State(shared): App,
    Extension(caller): Extension<Caller>,
    filter: Result<Query<Filter>, QueryRejection>,
) -> Result<Json<Page<Batch>>, Rejection> {
    let filter = filter?.0.checked()?;
    let namespaces = shared.store.index.namespaces()?;
    let mut open: BTreeSet<_> = namespaces.iter().collect();
    for closed in shared.access.closed(&caller, Right::Read, &namespaces).await? {
        open.remove(closed);
    }
    let is_wanted = |record: &Record| {
        let mut lanes =
            record.lanes.iter().filter(|it| filter.namespace.as_ref().is_none_or(|name| it.namespace == *name));
        lanes.any(|lane| filter.release.is_none() || lane.release == filter.release)
            && record.namespaces().iter().all(|namespace| open.contains(namespace))
    };
    Ok(Json(only(filter.page(&shared, &[Shelf::batches()], is_wanted)?, Record::batch)))
}

/// What the caller may not see is not there.
pub(super) async fn find(shared: &Shared, caller: &Caller, kind: Kind, id: &str) -> Result<Arc<Record>, Rejection> {
    let record = if is_id(id) { shared.store.find(id).await? } else { None };
    let (noun, record) = match kind {
        Kind::Task => ("task", record.filter(|record| record.task().is_some())),
        Kind::Batch => ("batch", record.filter(|record| record.batch().is_some())),
    };
    match record {
        Some(record) if shared.access.closed(caller, Right::Read, record.namespaces()).await?.is_empty() => Ok(record),
        _ => Err(Rejection::new(StatusCode::NOT_FOUND, format!("there is no such {noun}"))
            .help("it may have expired, or be in a namespace whose releases you may not read")),
    }
}

pub(super) fn detail(shared: &Shared, record: &Record) -> Result<Json<Option<BatchDetail>>, Rejection> {
    let mut members = Vec::new();
    for id in record.batch().iter().flat_map(|batch| &batch.tasks) {
        members.extend(shared.store.index.get(id)?.and_then(|member| member.task().cloned()));
    }
    Ok(Json(record.batch().map(|batch| BatchDetail { batch: batch.clone(), members })))
}

pub(super) fn forbidden(caller: &Caller, right: Right, namespace: &str) -> Rejection {
    let (deed, verb) = if right == Right::Read { ("read", "list") } else { ("change", "create") };
    Rejection::new(StatusCode::FORBIDDEN, format!("{} may not {deed} releases in {namespace}", caller.name()))
        .help(format!("releases are Secrets, so that takes the right to {verb} Secrets there"))
}

impl Filter {
    /// An empty value is none.
    fn checked(mut self) -> Result<Self, Rejection> {
        for text in [&mut self.namespace, &mut self.release, &mut self.state, &mut self.after] {
            text.take_if(|text| text.is_empty());
        }
        if self.namespace.iter().chain(&self.release).any(|name| !is_dns_label(name)) {
            return Err(Rejection::bad("a namespace or a release has only lower-case letters, digits and `-`"));
        }
        if self.limit.is_some_and(|limit| !(1..=LARGEST_LIMIT).contains(&limit)) {
            return Err(Rejection::bad(format!("`limit` is from 1 to {LARGEST_LIMIT}")));
        }
        Ok(self)
    }

    fn page(
        &self,
        shared: &Shared,
        shelves: &[Shelf],
        is_wanted: impl Fn(&Record) -> bool,
    ) -> Result<Page<Arc<Record>>, Rejection> {
        let after = self.after.as_deref().map(str::parse).transpose();
        let after = after.map_err(|()| Rejection::bad("`after` must be the `next` of a page"))?;
        let (state, is_finished) = match self.state.as_deref() {
            None => (None, None),
            Some("finished") => (None, Some(true)),
            Some("unfinished") => (None, Some(false)),
            Some(name) => {
                let state: crate::State = serde_json::from_value(name.into())
                    .map_err(|error| Rejection::bad(format!("`state`: {error}, or `finished` or `unfinished`")))?;
                (Some(state), Some(state.is_finished()))
            }
        };
        let is_wanted = |record: &Record| {
            is_finished.is_none_or(|it| record.is_finished() == it)
                && state.is_none_or(|it| record.status().state == it)
                && is_wanted(record)
        };
        let (index, limit) = (&shared.store.index, self.limit.unwrap_or(USUAL_LIMIT));
        if is_finished == Some(false) {
            return Ok(index.list_unfinished(shelves, after.as_ref(), limit, is_wanted));
        }
        Ok(index.list(shelves, after.as_ref(), limit, is_wanted)?)
    }
}

fn only<T: Clone>(Page { items, next }: Page<Arc<Record>>, pick: fn(&Record) -> Option<&T>) -> Page<T> {
    Page { items: items.iter().filter_map(|record| pick(record).cloned()).collect(), next }
}
