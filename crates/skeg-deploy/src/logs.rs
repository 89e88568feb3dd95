//! The logs of every pod that belongs to a bundle.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::time::Duration;

use futures::stream::{self, BoxStream, SelectAll};
use futures::{StreamExt, TryStreamExt};
use rustc_hash::FxHashSet;
use serde::Serialize;
use skeg_model::{ObjectId, Str, Value};

use crate::api::{Api, LogRequest, Scope, Update, name};
use crate::diagnose::{controller, statuses};
use crate::{ApiError, Resolved};

/// How long a pod's status is given to say that a container has ended, once its log has.
const PAUSE: Duration = Duration::from_secs(1);

const UPDATES_AT_ONCE: usize = 1000;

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

pub trait LogReader {
    /// While following, no line of a container that has just started comes before this has ended.
    fn prepare(&mut self) -> impl Future<Output = Result<(), ApiError>>;

    fn take(&mut self, event: LogEvent) -> ControlFlow<()>;

    /// At the first look there was no container to read.
    fn find_none(&mut self);
}

/// Reads until the logs end or the reader breaks off. Without `follow`, containers come one after another.
pub async fn logs(
    api: &Api,
    targets: &Resolved,
    options: LogOptions<'_>,
    reader: &mut impl LogReader,
) -> Result<(), ApiError> {
    let namespaces: BTreeSet<_> =
        targets.iter().filter(|target| target.makes_pods()).map(|target| &target.id.namespace).collect();
    let updates_wanted = if options.follow { usize::MAX } else { 1 };
    let watches = namespaces.iter().map(|namespace| api.watch(Scope::pods(namespace)).take(updates_wanted));
    let mut updates = stream::select_all(watches).ready_chunks(UPDATES_AT_ONCE);
    let (mut logs, mut opened, mut lists_awaited) = (SelectAll::new(), FxHashSet::default(), namespaces.len());
    loop {
        let batch = tokio::select! {
            Some(event) = logs.next() => match reader.take(event) {
                ControlFlow::Continue(()) => continue,
                ControlFlow::Break(()) => return Ok(()),
            },
            Some(batch) = updates.next(), if options.follow || logs.is_empty() => batch,
            else => if updates.get_ref().is_empty() { return Ok(()) } else { continue },
        };
        let (mut pods, was_first_look) = (Vec::new(), lists_awaited > 0);
        for update in batch {
            match update? {
                Update::Listed(listed, _) => {
                    lists_awaited = lists_awaited.saturating_sub(1);
                    pods.extend(listed.into_iter().map(|pod| (pod, options.tail)));
                }
                Update::Changed(pod) => pods.push((pod, None)),
                Update::Deleted(_) => {}
            }
        }
        let mut found = Vec::new();
        let is_wanted = |owners: &[ObjectId]| {
            owners.iter().any(|it| targets.position(it).is_some()) && owners.iter().any(|it| options.names(it))
        };
        for (pod, tail) in pods.iter().filter(|(pod, _)| is_wanted(&owners(pod))) {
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
                    is_stamped: options.follow,
                    tail: *tail,
                    since: None,
                };
                let lines = if options.follow { Follower::start(api, &request, id) } else { api.log(&request) };
                found.push(lines.map(move |line| event(&request, line)).boxed());
            }
        }
        if was_first_look && lists_awaited == 0 && opened.is_empty() {
            reader.find_none();
        }
        if !options.follow {
            logs.push(stream::iter(found).flatten().boxed());
        } else if !found.is_empty() {
            reader.prepare().await?;
            logs.extend(found);
        }
    }
}

impl Follower {
    fn start(api: &Api, request: &LogRequest, container_id: &str) -> Lines {
        let (api, request, lines) = (api.clone(), request.clone(), api.log(request));
        let follower = Self { api, request, container_id: container_id.into(), lines, is_repeating: false };
        let follow = |it| stream::try_unfold(it, async |mut it: Self| Ok(it.next().await?.map(|line| (line, it))));
        stream::once(follower.find_end()).map_ok(follow).try_flatten().boxed()
    }

    /// With no line read there would be no time to resume from, so the last one is read and dropped.
    async fn find_end(mut self) -> Result<Self, ApiError> {
        if self.request.tail.take_if(|lines| *lines == 0).is_some() {
            let mut last = self.api.log(&LogRequest { follow: false, tail: Some(1), ..self.request.clone() });
            while let Some(line) = last.try_next().await? {
                self.unstamp(&line);
            }
            (self.lines, self.is_repeating) = (self.api.log(&self.request), true);
        }
        Ok(self)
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
pub(crate) fn owners(pod: &Value) -> Vec<ObjectId> {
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
