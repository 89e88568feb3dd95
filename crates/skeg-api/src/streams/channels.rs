//! Kubernetes' channels over a WebSocket: the first byte of each message is the number of its stream.

use bytes::{Buf, Bytes};

use super::session::{Event, Framing, Malformed, Order};

pub(super) const V4: &str = "v4.channel.k8s.io";
/// It adds a way to close a stream.
pub(super) const V5: &str = "v5.channel.k8s.io";
const CLOSE: u8 = 255;

#[derive(Default)]
pub(super) struct Channels(Bytes);

impl Framing for Channels {
    fn feed(&mut self, message: Bytes) {
        self.0 = message;
    }

    fn next_event(&mut self) -> Result<Option<Event>, Malformed> {
        let mut message = std::mem::take(&mut self.0);
        match (message.try_get_u8(), &message[..]) {
            (Err(_), _) => Ok(None),
            (Ok(CLOSE), &[stream]) => Ok(Some(Event::Closed(stream.into()))),
            (Ok(CLOSE), _) => Err(Malformed),
            (Ok(stream), _) => Ok(Some(Event::Data(stream.into(), message))),
        }
    }

    /// The server's streams all end with the connection.
    fn encode(order: Order, _: bool) -> Option<Bytes> {
        let Order::Data(stream, data) = order else { return None };
        Some([&[u8::try_from(stream).ok()?], &data[..]].concat().into())
    }
}
