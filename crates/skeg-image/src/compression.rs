//! Tar streams, however they are compressed. The first bytes say how, since media types are often wrong or missing.

use std::cell::RefCell;
use std::io::{self, BufRead, BufReader, Cursor, Read};

use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

pub(crate) const BUFFER_BYTES: usize = 64 << 10;
/// Of a layer once it is unpacked, and of an archive.
pub(crate) const MOST_BYTES: u64 = 64 << 30;
pub(crate) const MOST_ENTRIES: u64 = 2_000_000;
/// The `tar` crate holds an entry's long names and attributes in memory.
const MOST_HEADER_BYTES: usize = 1 << 20;

pub(crate) type Entry<'a, 'b> = tar::Entry<'a, Rationed<'b>>;

pub(crate) fn decompress<'a>(mut input: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let mut start = Vec::new();
    input.by_ref().take(6).read_to_end(&mut start)?;
    let whole = BufReader::with_capacity(BUFFER_BYTES, Cursor::new(start.clone()).chain(input));
    Ok(match start[..] {
        [0x1f, 0x8b, ..] => Box::new(flate2::bufread::MultiGzDecoder::new(whole)),
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
            Box::new(Zstd { input: whole, frame: FrameDecoder::new() })
        }
        [0xfd, b'7', b'z', b'X', b'Z', 0] | [b'B', b'Z', b'h', _, b'1', b'A'] => {
            return Err(io::Error::other("it is compressed with xz or bzip2, and only gzip and zstd are read"));
        }
        _ => Box::new(whole),
    })
}

/// Visits each entry within the limits, with the blocks of its headers, and reads `input` to its end.
/// Returns the size of the entries.
pub(crate) fn each_entry(
    input: &mut dyn Read,
    mut visit: impl FnMut(&mut Entry<'_, '_>, &[u8]) -> io::Result<()>,
) -> io::Result<u64> {
    let headers = RefCell::new(Some(Vec::new()));
    let mut archive = tar::Archive::new(Rationed { input, headers: &headers });
    let mut total = 0_u64;
    for (count, entry) in (1..).zip(archive.entries()?) {
        // The crate's own words quote the bytes that it found.
        let mut entry = entry.map_err(|error| match error.to_string() {
            text if text.contains("cksum") || text.contains("checksum") || text.contains("entire block") => {
                io::Error::other("it is not a tar archive, or is damaged")
            }
            _ => error,
        })?;
        total = total.saturating_add(entry.size());
        if count > MOST_ENTRIES || total > MOST_BYTES {
            return Err(too_large());
        }
        let read = headers.take().unwrap_or_default();
        // They follow the padding of the last entry.
        visit(&mut entry, &read[read.len() % 512..])?;
        io::copy(&mut entry, &mut io::sink())?;
        headers.replace(Some(Vec::new()));
    }
    let padding = io::copy(&mut archive.into_inner().input.take(MOST_BYTES), &mut io::sink())?;
    if total + padding >= MOST_BYTES { Err(too_large()) } else { Ok(total) }
}

pub(crate) fn too_large() -> io::Error {
    io::Error::other(format!("it is past the limit of {} GiB or {MOST_ENTRIES} entries", MOST_BYTES >> 30))
}

pub(crate) struct Rationed<'a> {
    input: &'a mut dyn Read,
    /// What has been read since the end of an entry. None within one.
    headers: &'a RefCell<Option<Vec<u8>>>,
}

impl Read for Rationed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.input.read(buffer)?;
        if let Some(headers) = self.headers.borrow_mut().as_mut() {
            headers.extend(&buffer[..count]);
            if headers.len() > MOST_HEADER_BYTES {
                return Err(io::Error::other("the header of an entry is past the limit of 1 MiB"));
            }
        }
        Ok(count)
    }
}

/// The crate's own reader ends with the first frame, and a chunked layer has many, some of them to be skipped.
struct Zstd<R> {
    input: R,
    frame: FrameDecoder,
}

impl<R: BufRead> Read for Zstd<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.frame.can_collect() == 0 {
            if !self.frame.is_finished() {
                let strategy = BlockDecodingStrategy::UptoBytes(BUFFER_BYTES);
                self.frame.decode_blocks(&mut self.input, strategy).map_err(io::Error::other)?;
            } else if self.input.fill_buf()?.is_empty() {
                return Ok(0);
            } else {
                match self.frame.reset(&mut self.input) {
                    Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                        length, ..
                    })) => {
                        io::copy(&mut self.input.by_ref().take(length.into()), &mut io::sink())?;
                    }
                    started => started.map_err(io::Error::other)?,
                }
            }
        }
        self.frame.read(buffer)
    }
}
