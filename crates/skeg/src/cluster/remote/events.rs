//! A server's streams of events, taken up again wherever they break.

use std::pin::Pin;
use std::time::{Duration, Instant};

use http::Method;
use hyper::body::Body as _;
use kube::client::Body;
use serde::de::DeserializeOwned;
use skeg_orchestrator::{Entry, Task};

use super::fault::Fault;
use super::server::{Call, SILENCE, Server, escape};

/// The plan of the largest release is well within it.
const MOST_EVENT_BYTES: usize = 512 << 20;
/// Before asking again of a server that ends its streams at once.
const PAUSE: Duration = Duration::from_millis(250);

/// One connection's server-sent events.
pub(super) struct Events {
    body: Body,
    /// What has come and is yet to be read, from `read` on. It has no line end before `searched`.
    buffer: Vec<u8>,
    read: usize,
    searched: usize,
}

#[derive(Default)]
pub(super) struct Event {
    pub name: String,
    id: Option<u64>,
    data: Vec<u8>,
}

/// A task's log from its start.
pub(super) struct Log<'a> {
    server: &'a Server,
    path: String,
    events: Option<Events>,
    last_id: Option<u64>,
    last_heard: Instant,
}

pub(super) enum Heard {
    Entry(Entry),
    End(Box<Task>),
}

impl Server {
    pub(super) async fn events(&self, path: &str, last_id: Option<u64>) -> Result<Events, Fault> {
        let call = Call { header: last_id.map(|id| ("last-event-id", id.to_string())), ..Call::new(Method::GET, path) };
        self.send(&call, |body| async { Ok(Events { body, buffer: Vec::new(), read: 0, searched: 0 }) }).await
    }

    pub(super) fn log(&self, id: &str) -> Log<'_> {
        let path = format!("/tasks/{}/events", escape(id));
        Log { server: self, path, events: None, last_id: None, last_heard: Instant::now() }
    }

    /// After a stream has ended.
    pub(super) async fn start_afresh(&self) -> Result<(), Fault> {
        tokio::time::sleep(PAUSE).await;
        self.reconnect()
    }
}

impl Log<'_> {
    pub(super) async fn next(&mut self) -> Result<Heard, Fault> {
        let server = self.server;
        loop {
            let events = match &mut self.events {
                Some(events) => events,
                none => none.insert(server.events(&self.path, self.last_id).await?),
            };
            let Some(event) = events.next().await else {
                self.events = None;
                if self.last_heard.elapsed() > server.patience + SILENCE {
                    return Err(Fault::lost("its streams end with nothing said", &server.address));
                }
                server.start_afresh().await?;
                continue;
            };
            self.last_heard = Instant::now();
            if event.name == "entry" {
                self.last_id = event.id.or(self.last_id);
                return event.parse(server).map(Heard::Entry);
            } else if event.name == "task"
                && let task = event.parse::<Box<Task>>(server)?
                && task.status.state.is_finished()
            {
                return Ok(Heard::End(task));
            }
        }
    }
}

impl Events {
    /// None once the stream has ended, broken or fallen silent. A comment is an event with no name.
    pub(super) async fn next(&mut self) -> Option<Event> {
        let mut event = Event::default();
        loop {
            let line = self.line().await?;
            if line.is_empty() {
                return Some(event);
            }
            let (field, rest) = line.split_at(line.iter().position(|&byte| byte == b':').unwrap_or(line.len()));
            let value = rest.get(1..).unwrap_or_default().trim_ascii_start();
            match field {
                b"event" => event.name = String::from_utf8_lossy(value).into_owned(),
                b"id" => event.id = String::from_utf8_lossy(value).parse().ok(),
                b"data" if event.data.len() > MOST_EVENT_BYTES => return None,
                b"data" => event.data.extend(value.iter().chain(b"\n")),
                _ => {}
            }
        }
    }

    async fn line(&mut self) -> Option<&[u8]> {
        loop {
            if let Some(length) = self.buffer[self.searched..].iter().position(|&byte| byte == b'\n') {
                let line = self.read..self.searched + length;
                (self.read, self.searched) = (line.end + 1, line.end + 1);
                return Some(self.buffer[line].trim_ascii_end());
            }
            self.buffer.drain(..self.read);
            (self.read, self.searched) = (0, self.buffer.len());
            if self.buffer.len() > MOST_EVENT_BYTES {
                return None;
            }
            let frame = std::future::poll_fn(|context| Pin::new(&mut self.body).poll_frame(context));
            let frame = tokio::time::timeout(SILENCE, frame).await.ok()??.ok()?;
            self.buffer.extend_from_slice(&frame.into_data().unwrap_or_default());
        }
    }
}

impl Event {
    pub(super) fn parse<T: DeserializeOwned>(&self, server: &Server) -> Result<T, Fault> {
        serde_json::from_slice(&self.data).map_err(|error| Fault::unexpected(&error.to_string(), &server.address))
    }
}
