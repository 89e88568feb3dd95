//! Netlink's messages and attributes. The kernel handles a request within the call that sends it, so nothing here waits
//! for an answer: what is not queued by then will not come.

use std::io::{self, Read};
use std::iter;

use socket2::{Domain, Protocol, Socket, Type};

pub(super) const REPLACE: u16 = 0x100;
pub(super) const EXCLUSIVE: u16 = 0x200;
pub(super) const DUMP: u16 = 0x300;
pub(super) const CREATE: u16 = 0x400;
pub(super) const APPEND: u16 = 0x800;

const REQUEST: u16 = 1;
const ERROR: u16 = 2;
const DONE: u16 = 3;
const NESTED: u16 = 0x8000;
const HEADER: usize = 16;
/// The most that the kernel puts in one datagram of a dump.
const LARGEST_REPLY: usize = 32 << 10;

#[derive(Debug)]
pub(super) struct Netlink(Socket);

/// Any number of requests.
#[derive(Default)]
pub(super) struct Writer(Vec<u8>);

impl Netlink {
    /// In the namespace of this thread.
    pub(super) fn open(protocol: i32) -> io::Result<Self> {
        Socket::new(Domain::from(libc::AF_NETLINK), Type::RAW.nonblocking(), Some(Protocol::from(protocol))).map(Self)
    }

    /// Makes room for requests of up to that many bytes, and returns how many the machine allows.
    pub(super) fn widen(&self, bytes: usize) -> io::Result<usize> {
        self.0.set_send_buffer_size(bytes)?;
        self.0.send_buffer_size()
    }

    pub(super) fn tell(&mut self, requests: &Writer) -> io::Result<()> {
        self.ask(requests, |_| ())
    }

    /// Shows `reply` the body of each answer, and returns the first refusal.
    pub(super) fn ask(&mut self, requests: &Writer, mut reply: impl FnMut(&[u8])) -> io::Result<()> {
        self.0.send(&requests.0)?;
        let mut buffer = vec![0; LARGEST_REPLY];
        let mut outcome = Ok(());
        loop {
            let mut rest = match self.0.read(&mut buffer) {
                Ok(length) => &buffer[..length],
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => return outcome,
                // There were more refusals than it could queue.
                Err(error) if error.raw_os_error() == Some(libc::ENOBUFS) => continue,
                Err(error) => return Err(error),
            };
            while let Some(&[a, b, c, d, e, f, ..]) = rest.first_chunk::<HEADER>() {
                let length = (u32::from_ne_bytes([a, b, c, d]) as usize).clamp(HEADER, rest.len());
                let body = &rest[HEADER..length];
                if matches!(u16::from_ne_bytes([e, f]), ERROR | DONE) {
                    let code = body.first_chunk().map_or(0, |code| i32::from_ne_bytes(*code));
                    if code < 0 && outcome.is_ok() {
                        outcome = Err(io::Error::from_raw_os_error(-code));
                    }
                } else {
                    reply(body);
                }
                rest = rest.get(length.next_multiple_of(4)..).unwrap_or_default();
            }
        }
    }
}

impl Writer {
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn append(&mut self, other: &Self) {
        self.raw(&other.0);
    }

    pub(super) fn message(&mut self, kind: u16, flags: u16, header: &[u8], attributes: impl FnOnce(&mut Self)) {
        let start = self.len();
        self.raw(&[0; 4]).raw(&kind.to_ne_bytes()).raw(&(flags | REQUEST).to_ne_bytes()).raw(&[0; 8]).raw(header);
        attributes(self);
        let length = u32::try_from(self.len() - start).expect("a message has few attributes");
        self.0[start..start + 4].copy_from_slice(&length.to_ne_bytes());
    }

    pub(super) fn raw(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.extend_from_slice(bytes);
        self
    }

    pub(super) fn bytes(&mut self, kind: u16, value: &[u8]) -> &mut Self {
        self.attribute(kind, |it| _ = it.raw(value))
    }

    pub(super) fn text(&mut self, kind: u16, value: &str) -> &mut Self {
        self.attribute(kind, |it| _ = it.raw(value.as_bytes()).raw(&[0]))
    }

    /// In the order of the network, as netfilter has its numbers.
    pub(super) fn number(&mut self, kind: u16, value: u32) -> &mut Self {
        self.bytes(kind, &value.to_be_bytes())
    }

    pub(super) fn nest(&mut self, kind: u16, attributes: impl FnOnce(&mut Self)) -> &mut Self {
        self.attribute(kind | NESTED, attributes)
    }

    fn attribute(&mut self, kind: u16, value: impl FnOnce(&mut Self)) -> &mut Self {
        let start = self.len();
        value(self.raw(&[0; 2]).raw(&kind.to_ne_bytes()));
        let length = u16::try_from(self.len() - start).expect("lists are kept short enough for an attribute");
        self.0[start..start + 2].copy_from_slice(&length.to_ne_bytes());
        self.0.resize(self.len().next_multiple_of(4), 0);
        self
    }
}

/// The value of the first attribute of that kind.
pub(super) fn attribute(mut attributes: &[u8], kind: u16) -> Option<&[u8]> {
    let mut all = iter::from_fn(|| {
        let &[a, b, c, d] = attributes.first_chunk()?;
        let length = usize::from(u16::from_ne_bytes([a, b]));
        let value = attributes.get(4..length)?;
        attributes = attributes.get(length.next_multiple_of(4)..).unwrap_or_default();
        Some((u16::from_ne_bytes([c, d]) & !NESTED, value))
    });
    all.find_map(|(found, value)| (found == kind).then_some(value))
}

/// Takes that error for success.
pub(super) fn unless(code: i32, outcome: io::Result<()>) -> io::Result<()> {
    outcome.or_else(|error| if error.raw_os_error() == Some(code) { Ok(()) } else { Err(error) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn attributes_are_padded_and_read_back() {
        let mut writer = Writer::default();
        writer.message(7, CREATE, &[1, 2, 3, 4], |it| {
            it.text(1, "eth0").nest(2, |it| _ = it.bytes(5, &[9]).number(6, 0x0102_0304));
        });
        assert_eq!(writer.len(), 16 + 4 + 12 + 4 + 8 + 8);
        assert_eq!(writer.0[..4], 52_u32.to_ne_bytes());
        let body = &writer.0[20..];
        assert_eq!(attribute(body, 1), Some(&b"eth0\0"[..]));
        assert_eq!(attribute(attribute(body, 2).unwrap(), 5), Some(&[9][..]));
        assert_eq!(attribute(attribute(body, 2).unwrap(), 6), Some(&[1, 2, 3, 4][..]));
        assert_eq!(attribute(body, 5), None);
        assert!((0..body.len()).all(|cut| attribute(&body[..cut], 2).is_none()));
    }
}
