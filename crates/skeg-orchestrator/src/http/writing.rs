//! Submitting and cancelling.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::extract::State;
use axum::response::IntoResponse;
use axum::{Extension, Json};
use futures::TryStreamExt;
use http::{HeaderMap, StatusCode};
use hyper::body::Body as _;
use tokio::sync::SemaphorePermit;
use tokio::time::{Instant, timeout_at};

use super::reading::{IdInPath, Kind, detail, find, forbidden};
use super::{App, Rejection, after_body};
use crate::access::{Caller, Right};
use crate::record::{Record, Submission, new_id};
use crate::server::Shared;
use crate::store::Creation;
use crate::{Storage, admission, secrecy};

const KEY: &str = "idempotency-key";
const LONGEST_KEY: usize = 200;
/// A larger body is parsed on a thread of its own.
const SMALL_BODY_BYTES: usize = 64 << 10;
const FEWEST_BYTES_OF_VALUE: usize = 8;
/// How many of the largest bodies the queue has room for, once packed.
const BODIES_ON_DISK: usize = 64;
const BODIES_OFF_DISK: usize = 4;
/// A body has this long, and a millisecond more for each so many bytes that have come.
const BODY_PATIENCE: Duration = Duration::from_secs(15);
const BYTES_PER_MILLISECOND: u64 = 64;

pub(super) async fn submit_task(
    State(shared): App,
    Extension(caller): Extension<Caller>,
    headers: HeaderMap,
    body: Body,
) -> Result<impl IntoResponse, Rejection> {
    let (status, record) = submit(&shared, &caller, Kind::Task, &headers, body).await?;
    Ok((status, Json(record.task().cloned())))
}

pub(super) async fn submit_batch(
    State(shared): App,
    Extension(caller): Extension<Caller>,
    headers: HeaderMap,
    body: Body,
) -> Result<impl IntoResponse, Rejection> {
    let (status, record) = submit(&shared, &caller, Kind::Batch, &headers, body).await?;
    Ok((status, detail(&shared, &record)?))
}

pub(super) async fn cancel_task(
    State(shared): App,
    Extension(caller): Extension<Caller>,
    id: IdInPath,
) -> Result<impl IntoResponse, Rejection> {
    Ok(Json(cancel(&shared, &caller, Kind::Task, &id?).await?.task().cloned()))
}

pub(super) async fn cancel_batch(
    State(shared): App,
    Extension(caller): Extension<Caller>,
    id: IdInPath,
) -> Result<impl IntoResponse, Rejection> {
    detail(&shared, &*cancel(&shared, &caller, Kind::Batch, &id?).await?)
}

async fn submit(
    shared: &Shared,
    caller: &Caller,
    kind: Kind,
    headers: &HeaderMap,
    body: Body,
) -> Result<(StatusCode, Arc<Record>), Rejection> {
    let key = headers.get(KEY).map(http::HeaderValue::as_bytes);
    if key.is_some_and(|key| !(1..=LONGEST_KEY).contains(&key.len())) {
        return Err(Rejection::bad(format!("an Idempotency-Key has from 1 to {LONGEST_KEY} bytes")));
    }
    let (body, _room) = receive(shared, body).await?;
    require(shared, caller, &admission::namespaces(&body).map_err(Rejection::bad)?).await?;
    // A value takes many times the memory of its shortest text.
    let most_values = shared.settings.most_body_bytes / FEWEST_BYTES_OF_VALUE;
    if body.iter().filter(|byte| b",[{".contains(byte)).count() > most_values {
        return Err(too_large(&format!("{most_values} commas and brackets")));
    }

    let (id, most_parallel) = (new_id(caller, key), shared.settings.most_running_of_batch);
    let admit = || {
        let digest = key.map(|key| secrecy::digest(&[key, &body])).unwrap_or_default();
        let request = admission::Request { id: id.clone(), caller, body: &body, digest };
        if matches!(kind, Kind::Task) { admission::task(request) } else { admission::batch(request, most_parallel) }
    };
    let submissions = if body.len() <= SMALL_BODY_BYTES { admit() } else { tokio::task::block_in_place(admit) }
        .map_err(Rejection::bad)?;
    let asked = submissions.last().map(|last| last.record.clone()).expect("there is a submission");
    require(shared, caller, asked.namespaces()).await?;

    let tasks = submissions.iter().filter(|Submission { record, .. }| record.task().is_some()).count();
    let creation = match (make_room(shared, tasks, submissions.iter().map(|it| it.order.len()).sum()), key) {
        (Ok(()), _) => shared.store.create(submissions).await?,
        (Err(rejection), Some(_)) => Creation::Existing(shared.store.find(&id).await?.ok_or(rejection)?),
        (Err(rejection), None) => return Err(rejection),
    };
    match creation {
        Creation::New(record) => {
            shared.metrics.submitted.inc_by(tasks as u64);
            tracing::info!(id, user = caller.name(), tasks, "submitted");
            Ok((StatusCode::CREATED, record))
        }
        Creation::Existing(record) if record.digest == asked.digest && *record.id() == id => {
            Ok((StatusCode::OK, record))
        }
        Creation::Existing(_) => Err(Rejection::new(StatusCode::CONFLICT, "this key was used for another request")
            .help("use a new key for each change")),
    }
}

/// Small bodies never wait for room behind large ones. The limit on connections bounds them.
async fn receive(shared: &Shared, body: Body) -> Result<(Vec<u8>, Option<SemaphorePermit<'_>>), Rejection> {
    let (most, declared) = (shared.settings.most_body_bytes, body.size_hint().exact());
    let size = declared.map_or(most, |size| usize::try_from(size).unwrap_or(usize::MAX));
    let (mut stream, mut bytes) = (body.into_data_stream(), Vec::new());
    if let Some(wanted) = u32::try_from(size).ok().filter(|_| size <= most) {
        let room = if size > SMALL_BODY_BYTES { shared.room_for_bodies.acquire_many(wanted).await.ok() } else { None };
        let due = Instant::now() + BODY_PATIENCE;
        while bytes.len() <= most {
            match timeout_at(due + Duration::from_millis(bytes.len() as u64 / BYTES_PER_MILLISECOND), stream.try_next())
                .await
            {
                Ok(Ok(Some(chunk))) => bytes.extend_from_slice(&chunk),
                Ok(Ok(None)) => return Ok((bytes, room)),
                Ok(Err(_)) | Err(_) => {
                    return Err(Rejection::new(StatusCode::REQUEST_TIMEOUT, "the body came too slowly"));
                }
            }
        }
    }
    Err(after_body(stream, too_large(&format!("{} MiB", most >> 20))).await)
}

fn too_large(limit: &str) -> Rejection {
    Rejection::new(StatusCode::PAYLOAD_TOO_LARGE, format!("a request may have {limit}"))
        .help("split the release, or raise the server's --max-body-mib")
}

fn make_room(Shared { settings, store, draining, .. }: &Shared, tasks: usize, bytes: usize) -> Result<(), Rejection> {
    let bodies = if settings.storage == Storage::Filesystem { BODIES_ON_DISK } else { BODIES_OFF_DISK };
    let (most_tasks, most_bytes) = (settings.most_unfinished, settings.most_body_bytes.saturating_mul(bodies));
    let full = |limit: String, flag: &str| {
        let rejection = Rejection::new(StatusCode::TOO_MANY_REQUESTS, format!("the queue holds {limit} at most"));
        Err(rejection.help(format!("try again when some tasks have finished, or raise the server's {flag}")))
    };
    let backlog = store.index.backlog();
    if draining.is_cancelled() && settings.storage == Storage::Memory {
        Err(Rejection::new(StatusCode::SERVICE_UNAVAILABLE, "the server is stopping"))
    } else if backlog.tasks().len() + tasks > most_tasks {
        full(format!("{most_tasks} tasks"), "--max-queued")
    } else if backlog.bytes() + bytes > most_bytes {
        full(format!("{} MiB", most_bytes >> 20), "--max-body-mib")
    } else {
        Ok(())
    }
}

async fn cancel(shared: &Shared, caller: &Caller, kind: Kind, id: &str) -> Result<Arc<Record>, Rejection> {
    let record = find(shared, caller, kind, id).await?;
    require(shared, caller, record.namespaces()).await?;
    // Its batch may answer by stopping, or by rolling back, in other namespaces.
    if let Some(batch) = record.task().and_then(|task| task.batch.as_ref())
        && let Some(batch) = shared.store.find(batch).await?
        && !shared.access.closed(caller, Right::Write, batch.namespaces()).await?.is_empty()
    {
        let rejection = Rejection::new(StatusCode::FORBIDDEN, "it is of a batch that changes other namespaces too");
        return Err(rejection.help(format!("ask {}, who submitted it", batch.status().user)));
    }
    let user = caller.name().to_owned();
    tracing::info!(id, user, "asked to cancel");
    Ok(shared.store.update(record.id(), move |record| record.cancel(&user)).await?.unwrap_or(record))
}

/// The deploy itself is judged by the cluster, object by object. This keeps others out of a namespace's lanes.
async fn require(shared: &Shared, caller: &Caller, namespaces: &[String]) -> Result<(), Rejection> {
    let check = async |right| match shared.access.closed(caller, right, namespaces).await?.first() {
        Some(namespace) => Err(forbidden(caller, right, namespace)),
        None => Ok(()),
    };
    let (writes, reads) = tokio::join!(check(Right::Write), check(Right::Read));
    writes.and(reads)
}
