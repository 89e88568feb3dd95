//! The server's side of SPDY/3.1's framing, as far as Kubernetes' clients use it.

use bytes::{Buf, Bytes, BytesMut};
use flate2::{Decompress, FlushDecompress};
use rustc_hash::FxHashMap;

use super::session::{Event, Framing, Malformed, Order, StreamId};

const HEAD_BYTES: usize = 8;
/// The control bit, and the version.
const CONTROL: u32 = 0x8003_0000;
const SYN_STREAM: u32 = CONTROL | 1;
const SYN_REPLY: u32 = CONTROL | 2;
const RST_STREAM: u32 = CONTROL | 3;
const PING: u32 = CONTROL | 6;
const HEADERS: u32 = CONTROL | 8;
const FIN: u8 = 1;
const LAST_STREAM: StreamId = u32::MAX >> 1;
/// Of a control frame, and of its headers once they are inflated.
const MAX_CONTROL_BYTES: usize = 16 << 10;
/// zlib's header, where no dictionary is used.
const ZLIB_HEAD: [u8; 2] = [0x78, 0x01];
const ZLIB_HAS_DICTIONARY: u8 = 0x20;

/// The dictionary of header blocks (section 2.6.10.1) is these words, each after its length, and then the text.
const DICTIONARY_WORDS: &str = "options,head,post,put,delete,trace,accept,accept-charset,accept-encoding,\
    accept-language,accept-ranges,age,allow,authorization,cache-control,connection,content-base,content-encoding,\
    content-language,content-length,content-location,content-md5,content-range,content-type,date,etag,expect,expires,\
    from,host,if-match,if-modified-since,if-none-match,if-range,if-unmodified-since,last-modified,location,\
    max-forwards,pragma,proxy-authenticate,proxy-authorization,range,referer,retry-after,server,te,trailer,\
    transfer-encoding,upgrade,user-agent,vary,via,warning,www-authenticate,method,get,status,200 OK,version,HTTP/1.1,\
    url,public,set-cookie,keep-alive,origin";
const DICTIONARY_TEXT: &str = "100101201202205206300302303304305306307402405406407408409410411412413414415416417502504505\
    203 Non-Authoritative Information204 No Content301 Moved Permanently400 Bad Request401 Unauthorized403 Forbidden\
    404 Not Found500 Internal Server Error501 Not Implemented503 Service UnavailableJan Feb Mar Apr May Jun Jul Aug \
    Sept Oct Nov Dec 00:00:00 Mon, Tue, Wed, Thu, Fri, Sat, Sun, GMTchunked,text/html,image/png,image/jpg,image/gif,\
    application/xml,application/xhtml+xml,text/plain,text/javascript,publicprivatemax-age=gzip,deflate,sdch\
    charset=utf-8charset=iso-8859-1,utf-,*,enq=0.";

#[derive(Default)]
pub(super) struct Spdy {
    unread: BytesMut,
    /// The stream of the data that comes next, and how much of it there is. It is passed on without waiting for all.
    data: (StreamId, usize),
    /// The stream that ends with the present frame.
    ending: Option<StreamId>,
    /// All the header blocks of a connection are one zlib stream.
    inflater: Option<Decompress>,
}

impl Framing for Spdy {
    fn feed(&mut self, bytes: Bytes) {
        self.unread.extend_from_slice(&bytes);
    }

    fn next_event(&mut self) -> Result<Option<Event>, Malformed> {
        loop {
            if let (stream, left @ 1..) = &mut self.data {
                let piece = self.unread.split_to(self.unread.len().min(*left)).freeze();
                *left -= piece.len();
                return Ok((!piece.is_empty()).then_some(Event::Data(*stream, piece)));
            }
            if let Some(stream) = self.ending.take() {
                return Ok(Some(Event::Closed(stream)));
            }
            let Some(mut head) = self.unread.get(..HEAD_BYTES) else { return Ok(None) };
            let (word, is_last) = (head.get_u32(), head.get_u8() & FIN != 0);
            let length = usize::try_from(head.get_uint(3)).map_err(|_| Malformed)?;
            if word <= LAST_STREAM {
                self.unread.advance(HEAD_BYTES);
                (self.data, self.ending) = ((word, length), is_last.then_some(word));
                continue;
            }
            if word >> 16 != CONTROL >> 16 || length > MAX_CONTROL_BYTES {
                return Err(Malformed);
            }
            if self.unread.len() < HEAD_BYTES + length {
                return Ok(None);
            }
            let frame = self.unread.split_to(HEAD_BYTES + length);
            if let Some(event) = self.control(word, is_last, &frame[HEAD_BYTES..])? {
                return Ok(Some(event));
            }
        }
    }

    fn encode(order: Order, is_first_accept: bool) -> Option<Bytes> {
        Some(match order {
            Order::Accept(stream) => {
                let head = if is_first_accept { &ZLIB_HEAD[..] } else { &[] };
                // No headers, and then the empty block that flushes them.
                frame(SYN_REPLY, 0, &[&stream.to_be_bytes(), head, &stored_block(&[0; 4]), &stored_block(&[])].concat())
            }
            Order::Data(stream, data) => frame(stream, 0, &data),
            Order::Close(stream) => frame(stream, FIN, &[]),
            Order::Pong(id) => frame(PING, 0, &id.to_be_bytes()),
            // The pings of a server are even.
            Order::Heartbeat => frame(PING, 0, &2_u32.to_be_bytes()),
        })
    }
}

impl Spdy {
    /// Settings, windows and farewells change nothing here.
    fn control(&mut self, kind: u32, is_last: bool, mut body: &[u8]) -> Result<Option<Event>, Malformed> {
        if !matches!(kind, SYN_STREAM | HEADERS | RST_STREAM | PING) {
            return Ok(None);
        }
        let id = body.try_get_u32().map_err(|_| Malformed)?;
        let stream = id & LAST_STREAM;
        self.ending = (is_last && matches!(kind, SYN_STREAM | HEADERS)).then_some(stream);
        Ok(match kind {
            // After the associated stream, the priority and the slot.
            SYN_STREAM => Some(Event::Opened(stream, self.headers(body.get(6..).ok_or(Malformed)?).ok_or(Malformed)?)),
            HEADERS => self.headers(body).map(|_| None).ok_or(Malformed)?,
            RST_STREAM => Some(Event::Reset(stream)),
            _ => (id % 2 == 1).then_some(Event::Ping(id)),
        })
    }

    fn headers(&mut self, mut block: &[u8]) -> Option<FxHashMap<String, String>> {
        if self.inflater.is_none() {
            block = block.get(if block.get(1)? & ZLIB_HAS_DICTIONARY == 0 { 2.. } else { 6.. })?;
            // To have inflated the dictionary is the same as to have been given it.
            inflate(self.inflater.insert(Decompress::new(false)), &stored_block(&dictionary()))?;
        }
        let inflated = inflate(self.inflater.as_mut()?, block)?;
        let mut rest = &inflated[..];
        let count = rest.try_get_u32().ok()?;
        let mut text = || {
            let length = usize::try_from(rest.try_get_u32().ok()?).ok()?;
            Some(String::from_utf8_lossy(rest.split_off(..length)?).into_owned())
        };
        (0..count).map(|_| Some((text()?.to_ascii_lowercase(), text()?))).collect()
    }
}

fn frame(word: u32, flags: u8, body: &[u8]) -> Bytes {
    [&word.to_be_bytes()[..], &[flags], &(body.len() as u64).to_be_bytes()[5..], body].concat().into()
}

fn inflate(inflater: &mut Decompress, block: &[u8]) -> Option<Vec<u8>> {
    let mut plain = Vec::with_capacity(MAX_CONTROL_BYTES);
    inflater.decompress_vec(block, &mut plain, FlushDecompress::Sync).ok()?;
    (plain.len() < MAX_CONTROL_BYTES).then_some(plain)
}

/// DEFLATE's form for up to 64 KiB that are not compressed.
fn stored_block(bytes: &[u8]) -> Vec<u8> {
    let [low, high, ..] = bytes.len().to_le_bytes();
    [&[0, low, high, !low, !high], bytes].concat()
}

fn dictionary() -> Vec<u8> {
    let word = |word: &str| [&(word.len() as u64).to_be_bytes()[4..], word.as_bytes()].concat();
    DICTIONARY_WORDS.split(',').flat_map(word).chain(DICTIONARY_TEXT.bytes()).collect()
}
