//! Watches. One holds only its place in the store's log, so a client that stops reading costs nothing, and is told 410
//! once that place has gone.

use std::collections::VecDeque;
use std::time::Duration;

use bytes::Bytes;
use futures::{StreamExt, stream};
use http::{Response, StatusCode};
use http_body::Frame;
use http_body_util::{BodyExt, StreamBody};
use rustc_hash::FxHashMap;
use skeg_engine::{Change, Cluster, Expired};
use skeg_model::{Object, Value, map};
use tokio::time::{Instant, timeout_at};

use crate::call::Query;
use crate::form::Form;
use crate::reply::{self, Body, Failure};
use crate::selection::Selection;
use crate::{Server, Witness, list};

const LONGEST_WATCH: Duration = Duration::from_hours(1);
const BOOKMARK_INTERVAL: Duration = Duration::from_mins(1);
/// Events are written out until a batch has this many bytes, and the next only when the client has taken it.
const BATCH_BYTES: usize = 64 << 10;

pub(crate) struct Watch<W> {
    server: Server<W>,
    form: Form,
    selection: Selection,
    /// The last version that it has looked at.
    version: u64,
    deadline: Instant,
    /// None unless the client takes bookmarks.
    next_bookmark: Option<Instant>,
    due: VecDeque<Due>,
    has_ended: bool,
}

/// An event that is yet to be written out.
enum Due {
    Object(&'static str, Object),
    Other(&'static str, Value),
}

/// One change or several of an object, as the watcher's selection makes it look.
struct Event<'a> {
    change: &'a Change,
    was_there: bool,
    is_there: bool,
}

impl<W: Witness> Watch<W> {
    pub(crate) fn start(server: Server<W>, cluster: &Cluster, form: Form, query: &Query) -> Result<Self, Failure> {
        let (store, selection) = (cluster.store(), Selection::parse(&form.route, query)?);
        let from = list::least_version(store, query)?;
        let is_explicit = !query.text("sendInitialEvents").is_empty();
        if is_explicit != (query.text("resourceVersionMatch") == "NotOlderThan") {
            let message = "Forbidden: a watch takes `sendInitialEvents` and the value NotOlderThan only together";
            return Err(query.invalid("resourceVersionMatch", message));
        }
        let lists_first = if is_explicit { query.flag("sendInitialEvents") } else { from.is_none() };
        let asked = query.number("timeoutSeconds")?.filter(|&seconds| seconds > 0).map(Duration::from_secs);
        let initial = selection
            .objects(store, None)
            .take_while(|_| lists_first)
            .map(|it| Due::Object("ADDED", it.object.clone()));
        let mut watch = Self {
            due: initial.collect(),
            server,
            form,
            selection,
            version: from.filter(|_| !lists_first).unwrap_or(store.version()),
            deadline: Instant::now() + asked.unwrap_or(LONGEST_WATCH).min(LONGEST_WATCH),
            next_bookmark: query.flag("allowWatchBookmarks").then(|| Instant::now() + BOOKMARK_INTERVAL),
            has_ended: false,
        };
        if lists_first && is_explicit && watch.next_bookmark.is_some() {
            let mut bookmark = watch.bookmark();
            bookmark["metadata"]["annotations"]["k8s.io/initial-events-end"] = "true".into();
            watch.due.push_back(Due::Other("BOOKMARK", bookmark));
        }
        Ok(watch)
    }

    pub(crate) fn reply(self) -> Response<Body> {
        let batches = stream::unfold(self, |mut watch| async { Some((watch.next().await?, watch)) });
        let body = StreamBody::new(batches.map(|batch| Ok(Frame::data(batch))));
        reply::response(StatusCode::OK, reply::JSON, body.boxed_unsync())
    }

    async fn next(&mut self) -> Option<Bytes> {
        let server = self.server.clone();
        let mut pulse = server.pulse();
        while self.due.is_empty() && !self.has_ended {
            server.peek(|cluster| self.catch_up(cluster))?;
            if self.due.is_empty() && !self.has_ended {
                _ = timeout_at(self.next_bookmark.map_or(self.deadline, |it| it.min(self.deadline)), pulse.changed())
                    .await;
            }
        }
        server.until_kept().await.ok()?;
        let mut lines = Vec::new();
        while let Some(due) = self.due.pop_front_if(|_| lines.len() < BATCH_BYTES) {
            let (event_type, object) = match due {
                Due::Object(event_type, object) => (event_type, self.form.object(&object)),
                Due::Other(event_type, value) => (event_type, value),
            };
            reply::write_line(&mut lines, &Line { r#type: event_type, object });
        }
        (!lines.is_empty()).then(|| lines.into())
    }

    fn catch_up(&mut self, cluster: &Cluster) {
        let Ok(events) = self.events(cluster) else {
            let message = format!("too old resource version: {} ({})", self.version, cluster.store().version());
            self.due.push_back(Due::Other("ERROR", Failure::new(StatusCode::GONE, message).into_status()));
            self.has_ended = true;
            return;
        };
        for Event { change, was_there, is_there } in events {
            let event_type = match (was_there, is_there) {
                (false, false) => continue,
                (false, true) => "ADDED",
                (true, true) => "MODIFIED",
                (true, false) => "DELETED",
            };
            let mut object = change.entry().object.clone();
            if let Change::Modified { old, new } = change
                && !is_there
            {
                // One that leaves the selection is shown as it last was in it.
                object = old.object.clone();
                object["metadata"]["resourceVersion"] = new["metadata"]["resourceVersion"].clone();
            }
            self.due.push_back(Due::Object(event_type, object));
        }
        self.version = cluster.store().version();
        let now = Instant::now();
        self.has_ended = now >= self.deadline || cluster.kinds()[self.form.route.key.kind].versions.is_empty();
        if self.next_bookmark.is_some_and(|due| self.has_ended || now >= due) {
            self.due.push_back(Due::Other("BOOKMARK", self.bookmark()));
            self.next_bookmark = Some(now + BOOKMARK_INTERVAL);
        }
    }

    fn bookmark(&self) -> Value {
        self.form.bare(map! { "resourceVersion" => self.version.to_string() }.into())
    }

    fn events<'a>(&self, cluster: &'a Cluster) -> Result<Vec<Event<'a>>, Expired> {
        let mut events = Vec::<Option<Event<'a>>>::new();
        let mut latest = FxHashMap::default();
        for change in cluster.store().changes_after(self.version)?.filter(|it| self.selection.covers(&it.entry().key)) {
            let object = change.entry();
            let [mut was_there, is_there] =
                [change.before(), change.after()].map(|side| side.is_some_and(|it| self.selection.matches(it)));
            if self.server.settings().skip_intermediate_versions
                && let Some(skipped) = latest.insert(&object.uid, events.len()).and_then(|at| events[at].take())
            {
                was_there = skipped.was_there;
            }
            events.push(Some(Event { change, was_there, is_there }));
        }
        Ok(events.into_iter().flatten().collect())
    }
}

#[derive(serde::Serialize)]
struct Line {
    r#type: &'static str,
    object: Value,
}
