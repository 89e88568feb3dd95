//! Server-sent events: a task's log, and the changes of the queue.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::Extension;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use axum::response::IntoResponse;
use axum::response::sse::{Event, KeepAlive, Sse};
use futures::StreamExt;
use http::HeaderMap;
use serde::{Deserialize, Serialize};
use tokio::sync::broadcast::Receiver;
use tokio::sync::mpsc;

use super::reading::{IdInPath, Kind, find};
use super::{App, Rejection};
use crate::access::{Caller, Right};
use crate::record::{Item, Record};
use crate::server::Shared;
use crate::store::Change;
use crate::{Error, Id};

/// The caller must then ask again, with a token and rights that are still good.
const LONGEST_STREAM: Duration = Duration::from_mins(1);
const KEEP_ALIVE: Duration = Duration::from_secs(5);
/// For a stream to say how its task ended, as the server stops.
const LAST_EVENTS: Duration = Duration::from_millis(200);

struct Sink(mpsc::Sender<Event>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Filter {
    batch: Option<Id>,
}

pub(super) async fn of_task(
    State(shared): App,
    Extension(caller): Extension<Caller>,
    id: IdInPath,
    headers: HeaderMap,
) -> Result<impl IntoResponse, Rejection> {
    let last = headers.get("last-event-id").map(|it| it.to_str().ok()?.parse::<u64>().ok());
    let last =
        last.map(|it| it.ok_or_else(|| Rejection::bad("Last-Event-ID must be the id of an entry"))).transpose()?;
    let id = find(&shared, &caller, Kind::Task, &id?).await?.id().clone();
    Ok(stream(Arc::clone(&shared), move |sink| follow(shared, id, last.map_or(0, |it| it.saturating_add(1)), sink)))
}

pub(super) async fn of_queue(
    State(shared): App,
    Extension(caller): Extension<Caller>,
    filter: Result<Query<Filter>, QueryRejection>,
) -> Result<impl IntoResponse, Rejection> {
    let (batch, changes) = (filter?.0.batch.filter(|id| !id.is_empty()), shared.store.index.subscribe());
    Ok(stream(Arc::clone(&shared), move |sink| relay(shared, caller, batch, changes, sink)))
}

async fn follow(shared: Arc<Shared>, id: Id, mut next: u64, sink: Sink) -> Result<(), Error> {
    let (mut changes, mut shown) = (shared.store.index.subscribe(), None);
    // The record is read before the log, which is whole once the record says that it has finished.
    while let Some(record) = shared.store.index.get(&id)? {
        if !record.is_finished() && shown.replace(Arc::clone(&record)).is_none_or(|shown| shown.item != record.item) {
            sink.send_record(&record).await;
        }
        while let entries = shared.store.entries(&id, next).await?
            && !entries.is_empty()
        {
            for entry in entries {
                sink.send(Event::default().event("entry").id(next.to_string()), &entry).await;
                next += 1;
            }
        }
        if record.is_finished() {
            sink.send_record(&record).await;
            break;
        }
        while changes.recv().await.is_ok_and(|change| *change.id() != id) {}
    }
    Ok(())
}

/// It ends if the caller reads too slowly to be told of everything.
async fn relay(
    shared: Arc<Shared>,
    caller: Caller,
    batch: Option<Id>,
    mut changes: Receiver<Change>,
    sink: Sink,
) -> Result<(), Error> {
    let sees_all = shared.access.allows(&caller, Right::Read, "").await?;
    while let Ok(change) = changes.recv().await {
        let Change::Stored(record) = change else { continue };
        let own_batch = record.task().map_or(Some(record.id()), |task| task.batch.as_ref());
        if batch.as_ref().is_none_or(|batch| own_batch == Some(batch))
            && (sees_all || shared.access.closed(&caller, Right::Read, record.namespaces()).await?.is_empty())
        {
            sink.send_record(&record).await;
        }
    }
    Ok(())
}

fn stream<F>(shared: Arc<Shared>, produce: impl FnOnce(Sink) -> F) -> impl IntoResponse
where
    F: Future<Output = Result<(), Error>> + Send + 'static,
{
    let (sender, mut events) = mpsc::channel(64);
    let production = produce(Sink(sender.clone()));
    tokio::spawn(async move {
        let closing = async {
            shared.closing.cancelled().await;
            tokio::time::sleep(LAST_EVENTS).await;
        };
        tokio::select! {
            produced = production => produced.unwrap_or_else(|error| tracing::warn!(%error, "a stream was cut short")),
            () = sender.closed() => {}
            () = closing => {}
            () = shared.store.out_of_touch() => {}
            () = tokio::time::sleep(LONGEST_STREAM) => {}
        }
    });
    let events = futures::stream::poll_fn(move |context| events.poll_recv(context)).map(Ok::<_, Infallible>);
    // nginx would otherwise hold the events back.
    ([("x-accel-buffering", "no")], Sse::new(events).keep_alive(KeepAlive::new().interval(KEEP_ALIVE)))
}

impl Sink {
    /// If the caller has gone, the stream is about to be dropped.
    async fn send(&self, event: Event, data: &(impl Serialize + Sync)) {
        _ = self.0.send(event.json_data(data).expect("the wire types are JSON")).await;
    }

    async fn send_record(&self, record: &Record) {
        match &record.item {
            Item::Task(task) => self.send(Event::default().event("task"), task).await,
            Item::Batch(batch) => self.send(Event::default().event("batch"), batch).await,
        }
    }
}
