//! Watches. One holds only its place in the store's log, so a client that stops reading costs nothing, and is told 410
//! once that place has gone.

use std::time::Duration;

use bytes::Bytes;
use futures::{StreamExt, stream};
use http::{Response, StatusCode};
use http_body::Frame;
use http_body_util::{BodyExt, StreamBody};
use rustc_hash::FxHashMap;
use skeg_engine::{Cluster, Entry, Expired};
use skeg_model::{Value, map};
use tokio::time::{Instant, timeout_at};

use crate::reply::{self, Body, Failure};
use crate::route::{Query, Route};
use crate::selection::Selection;
use crate::{Server, Witness};

const LONGEST_WATCH: Duration = Duration::from_hours(1);

pub(crate) struct Watch<W> {
    server: Server<W>,
    route: Route,
    selection: Selection,
    /// The last version that it has looked at.
    version: u64,
    deadline: Instant,
    wants_bookmarks: bool,
    /// Lines that are yet to be sent.
    lines: Vec<u8>,
    has_ended: bool,
}

/// One change or several of an object, as the watcher's selection makes it look.
struct Event<'a> {
    object: &'a Entry,
    was_there: bool,
    is_there: bool,
}

impl<W: Witness> Watch<W> {
    pub(crate) fn start(server: Server<W>, cluster: &Cluster, route: Route, query: &Query) -> Result<Self, Failure> {
        let selection = Selection::parse(&route, query)?;
        let from = query.number("resourceVersion")?.filter(|&version| version > 0);
        let mut lines = Vec::new();
        if from.is_none() {
            for object in selection.objects(cluster.store(), None) {
                write_event(&mut lines, "ADDED", route.view(object));
            }
        }
        let asked = query.number("timeoutSeconds")?.filter(|&seconds| seconds > 0).map(Duration::from_secs);
        Ok(Self {
            server,
            route,
            selection,
            version: from.unwrap_or(cluster.store().version()),
            deadline: Instant::now() + asked.unwrap_or(LONGEST_WATCH).min(LONGEST_WATCH),
            wants_bookmarks: query.flag("allowWatchBookmarks"),
            lines,
            has_ended: false,
        })
    }

    pub(crate) fn reply(self) -> Response<Body> {
        let batches = stream::unfold(self, |mut watch| async { Some((watch.next().await?, watch)) });
        let body = StreamBody::new(batches.map(|batch| Ok(Frame::data(batch))));
        reply::response(StatusCode::OK, reply::JSON, body.boxed_unsync())
    }

    async fn next(&mut self) -> Option<Bytes> {
        let server = self.server.clone();
        let mut pulse = server.pulse();
        while self.lines.is_empty() && !self.has_ended {
            server.peek(|cluster| self.catch_up(cluster))?;
            if self.lines.is_empty() && !self.has_ended {
                _ = timeout_at(self.deadline, pulse.changed()).await;
            }
        }
        (!self.lines.is_empty()).then(|| std::mem::take(&mut self.lines).into())
    }

    fn catch_up(&mut self, cluster: &Cluster) {
        let Ok(events) = self.events(cluster) else {
            let message = format!("too old resource version: {}", self.version);
            write_event(&mut self.lines, "ERROR", Failure::new(StatusCode::GONE, message).into_status());
            self.has_ended = true;
            return;
        };
        for Event { object, was_there, is_there } in events {
            let event_type = match (was_there, is_there) {
                (false, false) => continue,
                (false, true) => "ADDED",
                (true, true) => "MODIFIED",
                (true, false) => "DELETED",
            };
            write_event(&mut self.lines, event_type, self.route.view(object));
        }
        self.version = self.version.max(cluster.store().version());
        self.has_ended = Instant::now() >= self.deadline;
        if self.has_ended && self.wants_bookmarks {
            let bookmark = map! {
                "apiVersion" => &self.route.api_version,
                "kind" => &cluster.kinds()[self.route.key.kind].kind,
                "metadata" => map! { "resourceVersion" => self.version.to_string() },
            };
            write_event(&mut self.lines, "BOOKMARK", bookmark.into());
        }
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
            events.push(Some(Event { object, was_there, is_there }));
        }
        Ok(events.into_iter().flatten().collect())
    }
}

fn write_event(lines: &mut Vec<u8>, event_type: &str, object: Value) {
    reply::write_line(lines, &map! { "type" => event_type, "object" => object }.into());
}
