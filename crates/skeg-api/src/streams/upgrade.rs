//! From an HTTP/1.1 request to a connection that speaks another protocol.

use std::io::Cursor;
use std::pin::Pin;
use std::sync::{Arc, Mutex, PoisonError};

use bytes::Bytes;
use futures::future::{BoxFuture, ready};
use futures::stream::{self, BoxStream};
use futures::{FutureExt, Sink, SinkExt, StreamExt, TryStreamExt};
use http::header::{CONNECTION, SEC_WEBSOCKET_ACCEPT, SEC_WEBSOCKET_KEY, SEC_WEBSOCKET_PROTOCOL, UPGRADE};
use http::{HeaderName, HeaderValue, Response, StatusCode};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::handshake::derive_accept_key;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};

use crate::call::Call;
use crate::reply::{self, Body, Failure};

const SPDY: &str = "SPDY/3.1";
const SPDY_PROTOCOL: HeaderName = HeaderName::from_static("x-stream-protocol-version");
const PIECE_BYTES: usize = 32 << 10;
/// Kubernetes' own limit.
const MAX_MESSAGE_BYTES: usize = 32 << 20;

/// Whoever serves an HTTP/1.1 connection puts a clone of one in the extensions of each request, and calls
/// [`Handover::complete`] when HTTP is done with the connection. Without it no request is upgraded.
#[derive(Clone, Default)]
pub struct Handover(Arc<Mutex<Option<Heir>>>);

type Heir = Box<dyn FnOnce(Box<dyn Connection>) -> BoxFuture<'static, ()> + Send>;

trait Connection: AsyncRead + AsyncWrite + Send + Unpin {}

impl<C: AsyncRead + AsyncWrite + Send + Unpin> Connection for C {}

/// An upgrade that both sides can speak.
pub(super) struct Upgrade {
    handover: Handover,
    /// Only for a WebSocket.
    accept_key: Option<String>,
    pub protocol: &'static str,
}

/// The messages of a WebSocket, or the pieces of a plain connection.
pub(super) struct Transport {
    pub incoming: BoxStream<'static, Bytes>,
    pub outgoing: Pin<Box<dyn Sink<Outgoing, Error = ()> + Send>>,
}

pub(super) enum Outgoing {
    Bytes(Bytes),
    /// Tells a WebSocket's client that the server is there, though its pings are not being read.
    Heartbeat,
    End,
}

impl Handover {
    /// Serves the protocol that the last reply switched to, if it did. `unread` is what HTTP had read beyond its end.
    pub async fn complete(self, unread: Bytes, connection: impl AsyncRead + AsyncWrite + Send + 'static) {
        let Some(heir) = self.replace(None) else { return };
        let (reader, writer) = tokio::io::split(connection);
        heir(Box::new(tokio::io::join(Cursor::new(unread).chain(reader), writer))).await;
    }

    fn replace(&self, heir: Option<Heir>) -> Option<Heir> {
        std::mem::replace(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner), heir)
    }
}

impl Upgrade {
    /// The first of the client's protocols that is served over the upgrade that it asks for.
    pub(super) fn negotiate(
        call: &Call,
        over_spdy: &[&'static str],
        over_web: &[&'static str],
    ) -> Result<Self, Failure> {
        let required = || Failure::bad_request("Upgrade request required");
        let handover = call.handover.clone().ok_or_else(required)?;
        let (header, served, accept_key) = match (call.header(UPGRADE), call.header(SEC_WEBSOCKET_KEY)) {
            (name, _) if name.eq_ignore_ascii_case(SPDY) => (SPDY_PROTOCOL, over_spdy, None),
            (name, key) if name.eq_ignore_ascii_case("websocket") && !key.is_empty() => {
                (SEC_WEBSOCKET_PROTOCOL, over_web, Some(derive_accept_key(key.as_bytes())))
            }
            _ => return Err(required()),
        };
        let lines = call.headers.get_all(header).into_iter().filter_map(|line| line.to_str().ok());
        let mut offered = lines.flat_map(|line| line.split(',')).map(str::trim);
        let protocol = offered.find_map(|name| served.iter().find(|it| **it == name)).ok_or_else(|| {
            Failure::bad_request(format!("unable to negotiate protocol: server accepts [{}]", served.join(" ")))
        })?;
        Ok(Self { handover, accept_key, protocol })
    }

    pub(super) fn is_web_socket(&self) -> bool {
        self.accept_key.is_some()
    }

    /// The reply that switches protocols. `serve` runs once it has been sent.
    pub(super) fn accept<F>(self, serve: impl FnOnce(Transport) -> F + Send + 'static) -> Response<Body>
    where
        F: Future<Output = ()> + Send + 'static,
    {
        let is_web_socket = self.is_web_socket();
        let open = move |connection| async move {
            serve(if is_web_socket { web_socket(connection).await } else { plain(connection) }).await;
        };
        self.handover.replace(Some(Box::new(move |connection| open(connection).boxed())));
        let mut response = Response::new(reply::bytes(Vec::new()));
        *response.status_mut() = StatusCode::SWITCHING_PROTOCOLS;
        let (name, header) = if is_web_socket { ("websocket", SEC_WEBSOCKET_PROTOCOL) } else { (SPDY, SPDY_PROTOCOL) };
        let headers = response.headers_mut();
        for (header, value) in [(CONNECTION, "Upgrade"), (UPGRADE, name), (header, self.protocol)] {
            headers.insert(header, HeaderValue::from_static(value));
        }
        headers.extend(self.accept_key.and_then(|key| Some((SEC_WEBSOCKET_ACCEPT, key.try_into().ok()?))));
        response
    }
}

/// What is read, up to its end or its first error.
pub(super) fn pieces<'a>(reader: impl AsyncRead + Send + Unpin + 'a) -> BoxStream<'a, Bytes> {
    let next = |(mut reader, mut buffer): (_, Vec<u8>)| async move {
        let length = AsyncReadExt::read(&mut reader, &mut buffer).await.ok().filter(|length| *length > 0)?;
        Some((Bytes::copy_from_slice(&buffer[..length]), (reader, buffer)))
    };
    stream::unfold((reader, vec![0; PIECE_BYTES]), next).boxed()
}

fn plain(connection: Box<dyn Connection>) -> Transport {
    let (reader, writer) = tokio::io::split(connection);
    let outgoing = futures::sink::unfold(writer, |mut writer, outgoing| async move {
        match outgoing {
            Outgoing::Bytes(bytes) => writer.write_all(&bytes).await.and(writer.flush().await).map_err(drop)?,
            Outgoing::Heartbeat => {}
            Outgoing::End => writer.shutdown().await.map_err(drop)?,
        }
        Ok(writer)
    });
    Transport { incoming: pieces(reader), outgoing: Box::pin(outgoing) }
}

async fn web_socket(connection: Box<dyn Connection>) -> Transport {
    let config = WebSocketConfig::default().read_buffer_size(PIECE_BYTES).write_buffer_size(0);
    let config = config.max_message_size(Some(MAX_MESSAGE_BYTES)).max_frame_size(Some(MAX_MESSAGE_BYTES));
    let (sink, messages) = WebSocketStream::from_raw_socket(connection, Role::Server, Some(config)).await.split();
    let data = messages.try_filter(|message| ready(message.is_binary() || message.is_text()));
    let incoming = data.scan((), |(), message| ready(message.ok().map(Message::into_data))).boxed();
    let outgoing = sink.sink_map_err(drop).with(|outgoing| {
        ready(Ok(match outgoing {
            Outgoing::Bytes(bytes) => Message::Binary(bytes),
            Outgoing::Heartbeat => Message::Pong(Bytes::new()),
            Outgoing::End => Message::Close(Some(CloseFrame { code: CloseCode::Normal, reason: "".into() })),
        }))
    });
    Transport { incoming, outgoing: Box::pin(outgoing) }
}
