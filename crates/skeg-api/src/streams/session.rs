//! Several streams over one connection, whichever way they are framed.
//!
//! Each queue holds a few pieces, so one side that stops reading soon stops the other. That is all the flow control
//! there is: client-go neither heeds SPDY's windows nor opens them.

use std::pin::pin;
use std::time::Duration;

use bytes::Bytes;
use futures::{SinkExt, StreamExt};
use rustc_hash::FxHashMap;
use tokio::io::AsyncRead;
use tokio::sync::mpsc;
use tokio::time::timeout;

use super::upgrade::{Outgoing, Transport, pieces};

pub(super) const QUEUED_PIECES: usize = 4;
const HEARTBEAT: Duration = Duration::from_secs(5);
/// To close first could reset the connection, and lose what a slow client has yet to read.
const LONGEST_FAREWELL: Duration = Duration::from_mins(10);

pub(super) type StreamId = u32;

/// What the client does.
#[derive(Debug, PartialEq)]
pub(super) enum Event {
    /// With its headers. Only SPDY opens streams.
    Opened(StreamId, FxHashMap<String, String>),
    Data(StreamId, Bytes),
    /// It will send no more on the stream.
    Closed(StreamId),
    /// Nor will it read any more.
    Reset(StreamId),
    Ping(u32),
}

/// What the server does.
pub(super) enum Order {
    Accept(StreamId),
    Data(StreamId, Bytes),
    Close(StreamId),
    Pong(u32),
    Heartbeat,
}

pub(super) trait Framing: Send + 'static {
    fn feed(&mut self, bytes: Bytes);

    /// None until more is fed.
    fn next_event(&mut self) -> Result<Option<Event>, Malformed>;

    /// None if the protocol has no way to say it.
    fn encode(order: Order, is_first_accept: bool) -> Option<Bytes>;
}

/// The client has broken the protocol, which ends the session.
#[derive(Debug, PartialEq)]
pub(super) struct Malformed;

pub(super) type Events = mpsc::Receiver<Event>;

/// What is sent to a client that has gone is dropped, as the whole session then is.
#[derive(Clone)]
pub(super) struct Client(mpsc::Sender<Order>);

impl Client {
    pub(super) async fn send(&self, stream: StreamId, data: impl Into<Bytes>) {
        _ = self.0.send(Order::Data(stream, data.into())).await;
    }

    pub(super) async fn close(&self, stream: StreamId) {
        _ = self.0.send(Order::Close(stream)).await;
    }

    /// Sends all that `source` has, and closes the stream.
    pub(super) async fn pour(&self, stream: StreamId, source: impl AsyncRead + Send + Unpin) {
        let mut pieces = pieces(source);
        while let Some(piece) = pieces.next().await {
            self.send(stream, piece).await;
        }
        self.close(stream).await;
    }
}

/// Runs `serve` until it is done and all that it sent is delivered, or until the client goes.
pub(super) async fn run<F: Framing, S: Future<Output = ()>>(
    Transport { mut incoming, mut outgoing }: Transport,
    mut framing: F,
    serve: impl FnOnce(Events, Client) -> S,
) {
    let (orders, mut ordered) = mpsc::channel(QUEUED_PIECES);
    let (events, received) = mpsc::channel(QUEUED_PIECES);
    let replies = orders.downgrade();
    let mut reading = pin!(async move {
        while let Some(bytes) = incoming.next().await {
            framing.feed(bytes);
            while let Some(event) = framing.next_event()? {
                deliver(event, &events, &replies).await;
            }
        }
        Ok::<_, Malformed>(())
    });
    let writing = async move {
        let mut has_accepted = false;
        while let Some(order) = ordered.recv().await {
            let is_first_accept = matches!(order, Order::Accept(_)) && !std::mem::replace(&mut has_accepted, true);
            if matches!(order, Order::Heartbeat) {
                outgoing.send(Outgoing::Heartbeat).await?;
            }
            if let Some(bytes) = F::encode(order, is_first_accept) {
                outgoing.send(Outgoing::Bytes(bytes)).await?;
            }
        }
        outgoing.send(Outgoing::End).await
    };
    let serving = async move {
        serve(received, Client(orders)).await;
        Ok(())
    };
    let mut working = pin!(futures::future::try_join(serving, writing));
    tokio::select! {
        outcome = &mut working => if outcome.is_ok() {
            _ = timeout(LONGEST_FAREWELL, reading).await;
        },
        // What the client sent before it went still counts.
        _ = &mut reading => {
            _ = timeout(HEARTBEAT, working).await;
        }
    }
}

async fn deliver(event: Event, events: &mpsc::Sender<Event>, replies: &mpsc::WeakSender<Order>) {
    let offer = |order| _ = replies.upgrade().map(|replies| replies.try_send(order));
    match (&event, replies.upgrade()) {
        (&Event::Ping(id), _) => return offer(Order::Pong(id)),
        (&Event::Opened(stream, _), Some(replies)) => _ = replies.send(Order::Accept(stream)).await,
        _ => {}
    }
    // While nothing is read, only a write can show that the client has gone.
    let mut sending = pin!(events.send(event));
    while timeout(HEARTBEAT, &mut sending).await.is_err() {
        offer(Order::Heartbeat);
    }
}
