//! Deletes a bundle's objects, each once those that need it are gone.

use std::time::Duration;

use futures::stream::{self, BoxStream, SelectAll};
use futures::{StreamExt, TryStreamExt};
use serde::Serialize;
use skeg_model::Value;
use tokio::time::{Instant, timeout_at};

use crate::api::{Api, Filter, Scope, Update, uid};
use crate::resolve::is_definition;
use crate::{ApiError, Event, Fault, Order, Outcome, Resolved, Target, refusal};

/// Each deletion that is waited for holds a connection open.
const DELETIONS_AT_ONCE: usize = 64;

/// What `down` does about one target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Removal {
    Delete,
    Absent,
    /// A claim, volume, namespace or CRD: deleting it would delete data.
    KeepData,
    /// It, or something that would go with it, is marked never to be deleted.
    KeepMarked,
}

enum Step {
    Waiting(String),
    Gone,
}

/// `live` is the survey of `targets`.
pub fn removals(targets: &Resolved, live: &[Option<Value>], delete_data: bool) -> Vec<Removal> {
    let mut is_marked = vec![false; targets.len()];
    for (position, target) in targets.iter().enumerate() {
        if target.directives.never_delete && live[position].is_some() {
            let holders = [target.namespace(), target.definition()].into_iter().filter_map(|id| targets.position(&id));
            holders.chain([position]).for_each(|kept| is_marked[kept] = true);
        }
    }
    let decide = |(position, target): (usize, &Target)| match live[position] {
        None => Removal::Absent,
        Some(_) if is_marked[position] => Removal::KeepMarked,
        Some(_) if holds_data(target) && !delete_data => Removal::KeepData,
        Some(_) => Removal::Delete,
    };
    targets.iter().enumerate().map(decide).collect()
}

/// Deletes each target for which `doomed` has the live object, and waits until it is gone. `order` is one
/// [for removal](Order::for_removal). What a target that will not go needs is left in place.
pub async fn down(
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
                running.push(deletion(api, &targets[node], live).map(move |step| (node, step)));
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

pub(crate) async fn delete_and_wait(api: &Api, target: &Target, live: &Value) -> Result<(), ApiError> {
    deletion(api, target, live).try_for_each(|_| async { Ok(()) }).await
}

/// Ends after `Gone` or an error.
fn deletion<'a>(api: &'a Api, target: &'a Target, live: &'a Value) -> BoxStream<'a, Result<Step, ApiError>> {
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
            // A workload stays until its pods have stopped, so that they keep their configuration and rights.
            State::Present if api.delete(&target.scope, live, target.makes_pods()).await? => return gone(),
            State::Present => api.watch(Scope { filter: Filter::Name(target.id.name.clone()), ..target.scope.clone() }),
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

fn holdup(object: &Value) -> String {
    let finalizers: Vec<_> = object["metadata"]["finalizers"].items().iter().map(Value::text).collect();
    match finalizers[..] {
        [] => "terminating".to_owned(),
        ["foregroundDeletion"] => "waiting for its pods to stop".to_owned(),
        _ => format!("waiting for finalizers: {}", finalizers.join(", ")),
    }
}

fn holds_data(target: &Target) -> bool {
    is_definition(&target.object)
        || ["PersistentVolumeClaim", "PersistentVolume", "Namespace"].iter().any(|kind| target.object.is("", kind))
}
