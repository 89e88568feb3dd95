//! The logs of every pod that belongs to a bundle.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use futures::StreamExt;
use futures::stream::{self, SelectAll};
use rustc_hash::FxHashSet;
use serde::Serialize;
use skeg_model::{ObjectId, Str, Value};

use crate::api::{Api, LogRequest, Scope, Update, name};
use crate::diagnose::{controller, statuses};
use crate::{ApiError, Resolved};

#[derive(Clone, Copy, Debug, Default)]
pub struct LogOptions {
    /// Keep reading, from new pods and restarted containers too.
    pub follow: bool,
    /// How many of the lines written so far to read from each container; all if none.
    pub tail: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub enum LogEvent {
    Line { namespace: Str, pod: Str, container: Str, message: String },
    Unreadable { namespace: Str, pod: Str, container: Str, message: String },
}

/// Reads until the logs end or `emit` breaks off. Without `follow`, containers come one after another.
/// Returns the number of containers that were found.
pub async fn logs(
    api: &Api,
    targets: &Resolved,
    options: LogOptions,
    emit: &mut (dyn FnMut(LogEvent) -> ControlFlow<()> + Send),
) -> Result<usize, ApiError> {
    let namespaces: BTreeSet<_> =
        targets.iter().filter(|target| target.makes_pods()).map(|target| &target.id.namespace).collect();
    let updates_wanted = if options.follow { usize::MAX } else { 1 };
    let mut updates =
        stream::select_all(namespaces.iter().map(|namespace| api.watch(Scope::pods(namespace)).take(updates_wanted)));
    let mut readers = SelectAll::new();
    let mut opened = FxHashSet::default();
    loop {
        let update = tokio::select! {
            Some(event) = readers.next() => match emit(event) {
                ControlFlow::Continue(()) => continue,
                ControlFlow::Break(()) => break,
            },
            Some(update) = updates.next(), if options.follow || readers.is_empty() => update?,
            else => if updates.is_empty() { break } else { continue },
        };
        let (pods, tail) = match update {
            Update::Listed(pods, _) => (pods, options.tail),
            Update::Changed(pod) => (vec![pod], None),
            Update::Deleted(_) => continue,
        };
        let mut found = Vec::new();
        for pod in pods.iter().filter(|pod| owners(pod).iter().any(|owner| targets.position(owner).is_some())) {
            // Each start of a container has an ID of its own, and there is none before the first.
            let started = statuses(pod).filter_map(|(status, _)| Some((status, status["containerID"].as_str()?)));
            for (status, _) in started.filter(|(_, id)| opened.insert(Str::from(*id))) {
                let [namespace, container] =
                    [&pod["metadata"]["namespace"], &status["name"]].map(|text| text.text().into());
                let request = LogRequest {
                    namespace,
                    pod: name(pod).into(),
                    container,
                    previous: false,
                    follow: options.follow,
                    tail,
                };
                found.push(api.log(&request).map(move |line| event(&request, line)).boxed());
            }
        }
        if options.follow {
            readers.extend(found);
        } else {
            readers.push(stream::iter(found).flatten().boxed());
        }
    }
    Ok(opened.len())
}

fn event(request: &LogRequest, line: Result<String, ApiError>) -> LogEvent {
    let LogRequest { namespace, pod, container, .. } = request.clone();
    match line {
        Ok(message) => LogEvent::Line { namespace, pod, container, message },
        Err(error) => LogEvent::Unreadable { namespace, pod, container, message: error.to_string() },
    }
}

/// The pod, its controller, and that one's controller as told by the name it was given.
fn owners(pod: &Value) -> Vec<ObjectId> {
    let id = |group, kind, name| ObjectId::new(group, kind, pod["metadata"]["namespace"].text(), name);
    let [api_version, kind, owner] = ["apiVersion", "kind", "name"].map(|key| controller(pod)[key].text());
    let group = api_version.split_once('/').map_or("", |(group, _)| group);
    let above = match (kind, owner.rsplit_once('-')) {
        ("ReplicaSet", Some((name, hash))) if pod["metadata"]["labels"]["pod-template-hash"] == hash => {
            Some(id("apps", "Deployment", name))
        }
        ("Job", Some((name, minute))) if minute.parse::<u64>().is_ok() => Some(id("batch", "CronJob", name)),
        _ => None,
    };
    [id("", "Pod", name(pod)), id(group, kind, owner)].into_iter().chain(above).collect()
}
