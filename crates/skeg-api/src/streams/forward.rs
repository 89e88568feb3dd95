//! `pods/portforward`. Each connection has a stream for its data, and one for why it could not be made.

use std::num::NonZeroU16;
use std::sync::Arc;

use bytes::Bytes;
use futures::future::pending;
use http::Response;
use rustc_hash::FxHashMap;
use skeg_engine::Entry;
use tokio::io::AsyncWriteExt;
use tokio::sync::mpsc;
use tokio::task::{AbortHandle, JoinSet};

use super::channels::{Channels, V4};
use super::session::{self, Client, Event, Events, QUEUED_PIECES, StreamId};
use super::spdy::Spdy;
use super::upgrade::Upgrade;
use crate::call::Call;
use crate::machine::Machine;
use crate::reply::{Body, Failure};

const OVER_SPDY: &str = "portforward.k8s.io";
const SPDY_IN_WEB_SOCKET: &str = "SPDY/3.1+portforward.k8s.io";
/// At once, in one session.
const MOST_CONNECTIONS: usize = 1000;
/// Channels have one byte for their numbers.
const MOST_PORTS: usize = 127;

struct Forwarder {
    machine: Arc<dyn Machine>,
    pod: Entry,
    client: Client,
    /// By the stream of their data.
    tunnels: FxHashMap<StreamId, Tunnel>,
    tasks: JoinSet<StreamId>,
}

struct Tunnel {
    /// None once the client has sent all that it will.
    input: Option<mpsc::Sender<Bytes>>,
    errors: StreamId,
    task: AbortHandle,
}

pub(super) fn answer(machine: Arc<dyn Machine>, pod: Entry, call: &Call) -> Result<Response<Body>, Failure> {
    let upgrade = Upgrade::negotiate(call, &[OVER_SPDY], &[SPDY_IN_WEB_SOCKET, V4])?;
    let forwarder = |client| Forwarder { machine, pod, client, tunnels: FxHashMap::default(), tasks: JoinSet::new() };
    if upgrade.protocol != V4 {
        let serve = |events, client| forwarder(client).serve_streams(events);
        return Ok(upgrade.accept(|transport| session::run(transport, Spdy::default(), serve)));
    }
    let list = call.query.all("ports").collect::<Vec<_>>().join(",");
    let ports: Vec<_> = list.split(',').map(port).collect::<Result<_, _>>().map_err(Failure::bad_request)?;
    if ports.len() > MOST_PORTS {
        return Err(Failure::bad_request(format!("a WebSocket has channels for at most {MOST_PORTS} ports")));
    }
    let serve = |events, client| forwarder(client).serve_ports(ports, events);
    Ok(upgrade.accept(|transport| session::run(transport, Channels::default(), serve)))
}

impl Forwarder {
    /// Over SPDY the client opens a pair of streams for each connection, for as long as it likes.
    async fn serve_streams(mut self, mut events: Events) {
        let mut halves = FxHashMap::<String, [Option<StreamId>; 2]>::default();
        while let Some(event) = events.recv().await {
            while let Some(ended) = self.tasks.try_join_next() {
                _ = ended.map(|data| self.tunnels.remove(&data));
            }
            let Event::Opened(stream, headers) = event else {
                self.pass(event).await;
                continue;
            };
            let header = |name: &str| headers.get(name).map_or("", String::as_str);
            let pair = halves.entry(header("requestid").to_owned()).or_default();
            pair[usize::from(header("streamtype") == "error")] = Some(stream);
            if let [Some(data), Some(errors)] = *pair {
                halves.remove(header("requestid"));
                match port(header("port")) {
                    Ok(port) if self.tunnels.len() < MOST_CONNECTIONS => self.open(port, data, errors),
                    Ok(_) => {
                        let why = format!("{MOST_CONNECTIONS} connections are open, which is the limit");
                        refuse(&self.client, data, errors, why).await;
                    }
                    Err(why) => refuse(&self.client, data, errors, why).await,
                }
            } else if halves.len() > MOST_CONNECTIONS {
                return;
            }
        }
    }

    /// Over channels there is one connection to each port, and the session ends with the last.
    async fn serve_ports(mut self, ports: Vec<u16>, mut events: Events) {
        for (data, port) in (0..).step_by(2).zip(ports) {
            for stream in [data, data + 1] {
                self.client.send(stream, port.to_le_bytes().to_vec()).await;
            }
            self.open(port, data, data + 1);
        }
        loop {
            tokio::select! {
                Some(event) = events.recv() => self.pass(event).await,
                ended = self.tasks.join_next() => if ended.is_none() { return },
            }
        }
    }

    fn open(&mut self, port: u16, data: StreamId, errors: StreamId) {
        let (input, mut pieces) = mpsc::channel::<Bytes>(QUEUED_PIECES);
        let (client, pod) = (self.client.clone(), self.pod.clone());
        let connecting = self.machine.forward(pod.clone(), port);
        let task = self.tasks.spawn(async move {
            let mut socket = match connecting.await {
                Ok(socket) => socket,
                Err(error) => {
                    let why = format!("error forwarding port {port} to pod {}, uid {}: {error}", pod.name(), pod.uid);
                    refuse(&client, data, errors, why).await;
                    return data;
                }
            };
            _ = socket.set_nodelay(true);
            let (reader, mut writer) = socket.split();
            let upload = async {
                while let Some(piece) = pieces.recv().await
                    && writer.write_all(&piece).await.is_ok()
                {}
                drop(pieces);
                _ = writer.shutdown().await;
                pending::<()>().await;
            };
            // A connection that breaks is no error here, since kubectl would end all the others for it.
            tokio::select! {
                () = client.pour(data, reader) => client.close(errors).await,
                () = upload => {}
            }
            data
        });
        self.tunnels.insert(data, Tunnel { input: Some(input), errors, task });
    }

    async fn pass(&mut self, event: Event) {
        match event {
            Event::Data(stream, piece) => {
                if let Some(input) = self.tunnels.get(&stream).and_then(|tunnel| tunnel.input.as_ref()) {
                    _ = input.send(piece).await;
                }
            }
            Event::Closed(stream) => _ = self.tunnels.get_mut(&stream).and_then(|tunnel| tunnel.input.take()),
            Event::Reset(stream) => {
                if let Some(Tunnel { errors, task, .. }) = self.tunnels.remove(&stream) {
                    task.abort();
                    self.client.close(errors).await;
                }
            }
            Event::Opened(..) | Event::Ping(_) => {}
        }
    }
}

async fn refuse(client: &Client, data: StreamId, errors: StreamId, why: String) {
    client.send(errors, why).await;
    client.close(errors).await;
    client.close(data).await;
}

fn port(text: &str) -> Result<u16, String> {
    text.parse().map(NonZeroU16::get).map_err(|_| format!("unable to parse {text:?} as a port"))
}
