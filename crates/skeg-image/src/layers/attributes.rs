//! Extended attributes in a tar stream. The `tar` crate splits them at line feeds, which a set of capabilities can have.

use tar::{EntryType, Header};

const BLOCK: usize = 512;

/// The names and values in the blocks that come before an entry's content.
pub(super) fn attributes(headers: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    let mut rest = pax_data(headers).unwrap_or_default();
    // Each is `LENGTH KEY=VALUE` and a line feed.
    let records = std::iter::from_fn(move || {
        let length = str::from_utf8(split(rest, b' ')?.0).ok()?.parse().ok()?;
        let record;
        (record, rest) = rest.split_at_checked(length)?;
        split(split(record.strip_suffix(b"\n")?, b' ')?.1, b'=')
    });
    records.filter_map(|(key, value)| Some((key.strip_prefix(b"SCHILY.xattr.")?, value)))
}

fn pax_data(mut blocks: &[u8]) -> Option<&[u8]> {
    loop {
        let (header, rest) = blocks.split_at_checked(BLOCK)?;
        let header = Header::from_byte_slice(header);
        let size = usize::try_from(header.entry_size().ok()?).ok()?;
        if header.entry_type() == EntryType::XHeader {
            return rest.get(..size);
        }
        blocks = rest.get(size.checked_next_multiple_of(BLOCK)?..)?;
    }
}

fn split(bytes: &[u8], separator: u8) -> Option<(&[u8], &[u8])> {
    bytes.iter().position(|&byte| byte == separator).map(|at| (&bytes[..at], &bytes[at + 1..]))
}
