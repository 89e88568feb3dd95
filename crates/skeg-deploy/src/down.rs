//! Deletes a bundle's objects, each once those that need it are gone.

use std::time::Duration;

use futures::stream::{self, BoxStream, SelectAll};
use futures::{StreamExt, TryStreamExt};
use skeg_model::Value;
use tokio::time::{Instant, timeout_at};

use crate::api::{Api, Cascade, Filter, Update, uid};
use crate::{ApiError, Event, Fault, Order, Outcome, Resolved, Target, refusal};

/// Each deletion that is waited for holds a connection open.
const DELETIONS_AT_ONCE: usize = 64;

enum Step {
    Waiting(String),
    Gone,
}

/// Deletes each target for which `doomed` has the live object, and waits until it is gone. `order` is one
/// [for removal](Order::for_removal). What a target that will not go needs is left in place.
pub(crate) async fn down(
    api: &Api,
    targets: &Resolved,
    order: &Order,
    doomed: &[Option<Value>],
    timeout: Duration,
    emit: &mut (dyn FnMut(Event) + Send),
) -> Result<Outcome, ApiError> {
    let deadline = crate::deadline(Instant::now(), timeout);
    let (mut turns, mut queue, mut running) = (order.turns(), std::collections::VecDeque::new(), SelectAll::new());
    let mut progress: Vec<Option<String>> = vec![None; targets.len()];
    let mut is_open: Vec<_> = doomed.iter().map(Option::is_some).collect();
    let (mut outcome, mut under_way) = (Outcome::Succeeded, 0);
    loop {
        queue.extend(turns.take_due());
        if under_way < DELETIONS_AT_ONCE
            && let Some(node) = queue.pop_front()
        {
            if let Some(live) = &doomed[node] {
                progress[node] = Some("the server has not answered".to_owned());
                under_way += 1;
                running
                    .push(deletion(api, &targets[node], live, cascade(&targets[node])).map(move |step| (node, step)));
            } else {
                turns.finish(node);
            }
            continue;
        }
        let Ok(Some((node, step))) = timeout_at(deadline, running.next()).await else { break };
        let manifest = targets[node].manifest;
        match step {
            Ok(Step::Waiting(message)) => {
                if progress[node].replace(message.clone()).as_ref() != Some(&message) {
                    emit(Event::Waiting { manifest, message });
                }
                continue;
            }
            Ok(Step::Gone) => {
                turns.finish(node);
                emit(Event::Deleted { manifest });
            }
            Err(error) => {
                refusal::explain(&targets[node], error)?.into_iter().map(Event::Failed).for_each(&mut *emit);
                outcome = Outcome::Failed;
            }
        }
        is_open[node] = false;
        under_way -= 1;
    }
    for node in (0..targets.len()).filter(|&node| is_open[node]) {
        outcome = Outcome::Failed;
        emit(match &progress[node] {
            Some(progress) => Event::Failed(targets[node].problem(Fault::TimedOut, format!("timed out: {progress}"))),
            None => Event::Skipped { manifest: targets[node].manifest },
        });
    }
    Ok(outcome)
}

/// A workload stays until its pods have stopped, so that they keep their configuration and rights.
pub(crate) fn cascade(target: &Target) -> Cascade {
    if target.makes_pods() { Cascade::Foreground } else { Cascade::Background }
}

pub(crate) async fn delete_and_wait(
    api: &Api,
    target: &Target,
    live: &Value,
    cascade: Cascade,
) -> Result<(), ApiError> {
    deletion(api, target, live, cascade).try_for_each(|_| async { Ok(()) }).await
}

/// Ends after `Gone` or an error.
fn deletion<'a>(
    api: &'a Api,
    target: &'a Target,
    live: &'a Value,
    cascade: Cascade,
) -> BoxStream<'a, Result<Step, ApiError>> {
    enum State {
        Present,
        Watching(BoxStream<'static, Result<Update, ApiError>>),
        Gone,
    }
    let gone = || Ok(Some((Step::Gone, State::Gone)));
    let step = move |state| async move {
        let mut updates = match state {
            State::Gone => return Ok(None),
            State::Watching(updates) => updates,
            State::Present if api.delete(&target.scope, live, cascade).await? => return gone(),
            State::Present => api.watch(target.scope.with(Filter::Name(target.id.name.clone()))),
        };
        let remaining = match updates.try_next().await? {
            Some(Update::Listed(mut objects, _)) => objects.pop(),
            Some(Update::Changed(object)) => Some(object),
            Some(Update::Deleted(_)) | None => None,
        };
        match remaining.filter(|object| uid(object) == uid(live)) {
            Some(object) => Ok(Some((Step::Waiting(holdup(&object)), State::Watching(updates)))),
            None => gone(),
        }
    };
    stream::try_unfold(State::Present, step).boxed()
}

pub(crate) fn holdup(object: &Value) -> String {
    let finalizers: Vec<_> = object["metadata"]["finalizers"].items().iter().map(Value::text).collect();
    match finalizers[..] {
        [] => "terminating".to_owned(),
        ["foregroundDeletion"] => "waiting for its pods to stop".to_owned(),
        ["customresourcecleanup.apiextensions.k8s.io"] => "waiting for the objects of its kind to go".to_owned(),
        _ => format!("waiting for finalizers: {}", finalizers.join(", ")),
    }
}
