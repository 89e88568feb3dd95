//! `pods/exec` and `pods/attach`.

use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use futures::future::{OptionFuture, join3, pending};
use http::Response;
use skeg_engine::Entry;
use skeg_model::{Value, map};
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio::time::timeout;

use super::channels::{Channels, V4, V5};
use super::container::Container;
use super::session::{self, Client, Event, Events, StreamId};
use super::spdy::Spdy;
use super::upgrade::Upgrade;
use crate::call::Call;
use crate::machine::{Machine, Process, Streams};
use crate::reply::{self, Body, Failure};

/// As SPDY names them, in the order in which channels number them.
const ROLES: [&str; 5] = ["stdin", "stdout", "stderr", "error", "resize"];
const LONGEST_OPENING: Duration = Duration::from_secs(30);
/// Far more than one size takes.
const MAX_SIZE_BYTES: usize = 1024;

/// The stream that has each of the roles, if the client wants it.
type Cast = [Option<StreamId>; ROLES.len()];

pub(super) fn answer(
    machine: Arc<dyn Machine>,
    pod: Entry,
    call: &Call,
    is_exec: bool,
) -> Result<Response<Body>, Failure> {
    let container = Container::choose(&pod, call.query.text("container"))?;
    let upgrade = Upgrade::negotiate(call, &[V4], &[V5, V4])?;
    let [stdin, stdout, stderr, tty] = ["stdin", "stdout", "stderr", "tty"].map(|name| call.query.flag(name));
    let streams = Streams { stdin, stdout, stderr: stderr && !tty, tty };
    if !(stdin || stdout || streams.stderr) {
        return Err(Failure::bad_request("you must specify at least 1 of stdin, stdout, stderr"));
    }
    let command: Vec<_> = call.query.all("command").collect();
    if is_exec && command.is_empty() {
        return Err(Failure::bad_request("you must specify at least one command for the container"));
    }
    let run = container.running()?;
    let start = async move {
        let (process, doing) = if is_exec {
            (machine.exec(pod, run, command, streams), "executing command in")
        } else {
            (machine.attach(pod, run, streams), "attaching to")
        };
        process.await.map_err(|error| io::Error::other(format!("error {doing} container: {error}")))
    };
    let wanted = [stdin, stdout, streams.stderr, true, tty];
    if upgrade.is_web_socket() {
        let cast: Cast = [0, 1, 2, 3, 4].map(|role: u8| wanted[usize::from(role)].then_some(role.into()));
        let serve = async move |events, client: Client| {
            // An empty message on its first stream tells the client that the server is ready.
            client.send(cast[1].or(cast[2]).or(cast[3]).unwrap_or_default(), Bytes::new()).await;
            converse(start, cast, events, client).await;
        };
        return Ok(upgrade.accept(|transport| session::run(transport, Channels::default(), serve)));
    }
    let serve = async move |mut events, client| {
        if let Ok(Some(cast)) = timeout(LONGEST_OPENING, opened(wanted, &mut events)).await {
            converse(start, cast, events, client).await;
        }
    };
    Ok(upgrade.accept(|transport| session::run(transport, Spdy::default(), serve)))
}

/// A client opens all its streams before it uses any.
async fn opened(wanted: [bool; ROLES.len()], events: &mut Events) -> Option<Cast> {
    let mut cast = Cast::default();
    while cast.map(|stream| stream.is_some()) != wanted {
        match events.recv().await? {
            Event::Opened(stream, headers) => {
                let role = ROLES.iter().position(|role| headers.get("streamtype").is_some_and(|it| it == role))?;
                cast[role] = wanted[role].then_some(stream);
            }
            Event::Closed(stream) if Some(stream) != cast[0] => {}
            _ => return None,
        }
    }
    Some(cast)
}

async fn converse(start: impl Future<Output = io::Result<Process>>, cast: Cast, events: Events, client: Client) {
    let [input, output, errors, verdict, sizes] = cast;
    let exit = async {
        let Process { stdin, stdout, stderr, resize, exit } = start.await?;
        let pour = |stream: Option<StreamId>, source: Option<Pin<Box<dyn AsyncRead + Send>>>| {
            OptionFuture::from(stream.zip(source).map(|(stream, source)| client.pour(stream, source)))
        };
        let listening = async {
            listen(events, (input, stdin), (sizes, resize)).await;
            pending().await
        };
        tokio::select! {
            (_, _, exit) = join3(pour(output, stdout), pour(errors, stderr), exit) => exit,
            never = listening => never,
        }
    };
    let status = status(exit.await).to_string();
    if let Some(verdict) = verdict {
        client.send(verdict, status).await;
        client.close(verdict).await;
    }
}

async fn listen(
    mut events: Events,
    (input, mut stdin): (Option<StreamId>, Option<Pin<Box<dyn AsyncWrite + Send>>>),
    (sizes, resize): (Option<StreamId>, impl Fn(u16, u16)),
) {
    let mut unread_sizes = Vec::new();
    while let Some(event) = events.recv().await {
        match event {
            Event::Data(stream, data) if Some(stream) == input => {
                // A process need not read all its input.
                if let Some(pipe) = &mut stdin
                    && (pipe.write_all(&data).await.is_err() || pipe.flush().await.is_err())
                {
                    stdin = None;
                }
            }
            Event::Closed(stream) | Event::Reset(stream) if Some(stream) == input => stdin = None,
            Event::Data(stream, data) if Some(stream) == sizes => {
                unread_sizes.extend(data);
                let mut reader = serde_json::Deserializer::from_slice(&unread_sizes).into_iter::<Value>();
                for size in reader.by_ref().map_while(Result::ok) {
                    // Go reads these names in any case, and clients rely on that.
                    let side = |name: &str| {
                        let (_, length) = size.entries().iter().find(|(key, _)| key.eq_ignore_ascii_case(name))?;
                        u16::try_from(length.as_int()?).ok()
                    };
                    if let Some((columns, rows)) = side("width").zip(side("height")) {
                        resize(columns, rows);
                    }
                }
                let (read, all) = (reader.byte_offset(), unread_sizes.len());
                unread_sizes.drain(..if all - read > MAX_SIZE_BYTES { all } else { read });
            }
            _ => {}
        }
    }
}

fn status(exit: io::Result<i32>) -> Value {
    match exit {
        Ok(0) => reply::status("Success"),
        Ok(code) => {
            let mut status = reply::status("Failure");
            status["reason"] = "NonZeroExitCode".into();
            status["message"] = format!("command terminated with non-zero exit code: exit code {code}").into();
            status["details"].push_item("causes", map! { "reason" => "ExitCode", "message" => code.to_string() });
            status
        }
        Err(error) => Failure::internal(error).into_status(),
    }
}
