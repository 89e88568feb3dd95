//! Protobuf's wire format.

use super::Outcome;

const TRUNCATED: &str = "the message is cut short";

#[derive(Clone, Copy)]
pub(super) enum Wire<'a> {
    Varint(u64),
    Fixed64([u8; 8]),
    Bytes(&'a [u8]),
    Fixed32,
}

/// The fields of a message, each with its number.
pub(super) fn fields(mut bytes: &[u8]) -> impl Iterator<Item = Outcome<(u64, Wire<'_>)>> {
    std::iter::from_fn(move || (!bytes.is_empty()).then(|| field(&mut bytes)))
}

/// The last values of a message's fields 1 to `N`.
pub(super) fn first<const N: usize>(bytes: &[u8]) -> Outcome<[Option<Wire<'_>>; N]> {
    let mut found = [None; N];
    for field in fields(bytes) {
        let (number, wire) = field?;
        if let Some((_, slot)) = (1..).zip(&mut found).find(|(at, _)| *at == number) {
            *slot = Some(wire);
        }
    }
    Ok(found)
}

fn field<'a>(bytes: &mut &'a [u8]) -> Outcome<(u64, Wire<'a>)> {
    let tag = varint(bytes)?;
    let wire = match tag & 7 {
        _ if tag >> 3 == 0 => return Err("a field has the number 0"),
        0 => Wire::Varint(varint(bytes)?),
        1 => Wire::Fixed64(take(bytes, 8)?.try_into().map_err(|_| TRUNCATED)?),
        2 => varint(bytes).and_then(|length| take(bytes, length)).map(Wire::Bytes)?,
        5 => take(bytes, 4).map(|_| Wire::Fixed32)?,
        _ => return Err("a field has an unknown wire type"),
    };
    Ok((tag >> 3, wire))
}

fn take<'a>(bytes: &mut &'a [u8], length: u64) -> Outcome<&'a [u8]> {
    usize::try_from(length).ok().and_then(|length| bytes.split_off(..length)).ok_or(TRUNCATED)
}

pub(super) fn varint(bytes: &mut &[u8]) -> Outcome<u64> {
    let mut number = 0;
    for shift in (0..64).step_by(7) {
        let byte = bytes.split_off_first().ok_or(TRUNCATED)?;
        number |= u64::from(byte & 0x7f) << shift;
        if byte & 0x80 == 0 {
            return Ok(number);
        }
    }
    Err("a number has more than 64 bits")
}

#[derive(Default)]
pub(crate) struct Writer(Vec<u8>);

impl Writer {
    pub(crate) fn flag(&mut self, number: u64, flag: bool) {
        self.varint(number << 3);
        self.varint(flag.into());
    }

    pub(crate) fn text(&mut self, number: u64, text: &str) {
        self.bytes(number, text.as_bytes());
    }

    pub(crate) fn message(&mut self, number: u64, write: impl FnOnce(&mut Self)) {
        let mut inner = Self::default();
        write(&mut inner);
        self.bytes(number, &inner.0);
    }

    /// Messages within each other.
    pub(crate) fn nested(&mut self, numbers: &[u64], write: impl FnOnce(&mut Self)) {
        match numbers {
            [] => write(self),
            [first, rest @ ..] => self.message(*first, |inner| inner.nested(rest, write)),
        }
    }

    pub(crate) fn finish(self) -> Vec<u8> {
        self.0
    }

    fn bytes(&mut self, number: u64, bytes: &[u8]) {
        self.varint(number << 3 | 2);
        self.varint(bytes.len() as u64);
        self.0.extend_from_slice(bytes);
    }

    fn varint(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.0.push(number.to_le_bytes()[0] | 0x80);
            number >>= 7;
        }
        self.0.push(number.to_le_bytes()[0]);
    }
}
