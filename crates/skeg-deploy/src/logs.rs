//! The logs of every pod that belongs to a bundle.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::time::Duration;

use futures::StreamExt;
use futures::stream::{self, BoxStream, SelectAll};
use rustc_hash::FxHashSet;
use serde::Serialize;
use skeg_model::{ObjectId, Str, Value};

use crate::api::{Api, LogRequest, Scope, Update, name};
use crate::diagnose::{controller, statuses};
use crate::{ApiError, Resolved};

/// How long a pod's status is given to say that a container has ended, once its log has.
const PAUSE: Duration = Duration::from_secs(1);

type Lines = BoxStream<'static, Result<String, ApiError>>;

/// Follows one start of a container, across lost connections.
struct Follower {
    api: Api,
    /// Its `since` is the time of the last line.
    request: LogRequest,
    container_id: Str,
    lines: Lines,
    /// The server resumes from a whole second, and so sends some lines again.
    is_repeating: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct LogOptions<'a> {
    /// Keep reading, from new pods and restarted containers too.
    pub follow: bool,
    /// How many of the lines written so far to read from each container; all if none.
    pub tail: Option<u32>,
    /// Workloads or pods, as `name` or `Kind/name`. With none, all.
    pub only: &'a [String],
    pub container: Option<&'a str>,
    /// Of each container, the last run that has ended, if there is one.
    pub ended: bool,
}

impl LogOptions<'_> {
    /// Whether `only` lets it through.
    pub fn names(&self, id: &ObjectId) -> bool {
        let is_named = |written: &String| match written.split_once('/') {
            Some((kind, name)) => id.kind.eq_ignore_ascii_case(kind) && id.name == name,
            None => id.name == written.as_str(),
        };
        self.only.is_empty() || self.only.iter().any(is_named)
    }

    fn takes(&self, status: &Value) -> bool {
        let has_ended = ["state", "lastState"].iter().any(|key| !status[*key]["terminated"].is_null());
        self.container.is_none_or(|name| status["name"] == name) && (has_ended || !self.ended)
    }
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
    options: LogOptions<'_>,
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
        let is_wanted = |owners: &[ObjectId]| {
            owners.iter().any(|it| targets.position(it).is_some()) && owners.iter().any(|it| options.names(it))
        };
        for pod in pods.iter().filter(|pod| is_wanted(&owners(pod))) {
            // Each start of a container has an ID of its own, and there is none before the first.
            let started = statuses(pod).filter_map(|(status, _)| Some((status, status["containerID"].as_str()?)));
            for (status, id) in started.filter(|(status, id)| options.takes(status) && opened.insert(Str::from(*id))) {
                let [namespace, container] =
                    [&pod["metadata"]["namespace"], &status["name"]].map(|text| text.text().into());
                let request = LogRequest {
                    namespace,
                    pod: name(pod).into(),
                    container,
                    previous: options.ended && status["state"]["terminated"].is_null(),
                    follow: options.follow,
                    tail,
                    since: None,
                };
                let lines = if options.follow { Follower::start(api, &request, id) } else { api.log(&request) };
                found.push(lines.map(move |line| event(&request, line)).boxed());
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

impl Follower {
    fn start(api: &Api, request: &LogRequest, container_id: &str) -> Lines {
        let (api, request, lines) = (api.clone(), request.clone(), api.log(request));
        let follower = Self { api, request, container_id: container_id.into(), lines, is_repeating: false };
        stream::try_unfold(follower, |mut it| async move { Ok(it.next().await?.map(|line| (line, it))) }).boxed()
    }

    async fn next(&mut self) -> Result<Option<String>, ApiError> {
        loop {
            let was_cut = match self.lines.next().await {
                Some(Ok(line)) => match self.unstamp(&line) {
                    Some(text) => return Ok(Some(text.to_owned())),
                    None => continue,
                },
                Some(Err(ApiError::Unreachable(_))) => true,
                Some(Err(error)) => return Err(error),
                // A proxy or the kubelet may close a quiet log in good order.
                None => false,
            };
            if !self.resume(was_cut).await? {
                return Ok(None);
            }
        }
    }

    /// The text of a line, unless it has been read before.
    fn unstamp<'a>(&mut self, line: &'a str) -> Option<&'a str> {
        // The kubelet's own complaints have no time.
        let is_time = |word: &str| word.starts_with(|it: char| it.is_ascii_digit()) && word.get(10..11) == Some("T");
        let Some((time, text)) = line.split_once(' ').filter(|(word, _)| is_time(word)) else { return Some(line) };
        self.is_repeating &= self.request.since.as_ref().is_some_and(|last| time <= last.as_str());
        if self.is_repeating {
            return None;
        }
        (self.request.since, self.request.tail) = (Some(time.into()), None);
        Some(text)
    }

    /// Opens the log again, and says so, if there can be more of it.
    async fn resume(&mut self, was_cut: bool) -> Result<bool, ApiError> {
        tokio::time::sleep(PAUSE).await;
        let pod = self.api.get(&Scope::pods(&self.request.namespace), &self.request.pod).await?.unwrap_or_default();
        let is_own = |status: &Value| status["containerID"] == self.container_id.as_str();
        let mut all = statuses(&pod).map(|(status, _)| status);
        let Some(status) = all.find(|it| is_own(it) || is_own(&it["lastState"]["terminated"])) else {
            return Ok(false);
        };
        let is_running = is_own(status) && !status["state"]["running"].is_null();
        if !is_running && !was_cut {
            return Ok(false);
        }
        self.request.previous = !is_own(status);
        (self.lines, self.is_repeating) = (self.api.log(&self.request), true);
        Ok(true)
    }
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
