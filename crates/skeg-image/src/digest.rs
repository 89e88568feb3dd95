//! SHA-256, by which everything in an image is named.

use std::fmt;
use std::io::{self, Read, Write};

use data_encoding::HEXLOWER;
use ring::digest::{Context, SHA256};
use serde::{Deserialize, Serialize};

const PREFIX: &str = "sha256:";

/// Always well formed, so it is safe as the name of a file.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Digest(String);

/// Hashes and counts what is read or written through it.
pub(crate) struct Hashing<T> {
    pub inner: T,
    pub size: u64,
    context: Context,
}

impl Digest {
    pub fn of(bytes: &[u8]) -> Self {
        Self::from_hash(&ring::digest::digest(&SHA256, bytes))
    }

    pub fn hex(&self) -> &str {
        &self.0[PREFIX.len()..]
    }

    /// As people compare them.
    pub fn short(&self) -> &str {
        &self.hex()[..12]
    }

    fn from_hash(hash: &ring::digest::Digest) -> Self {
        Self(format!("{PREFIX}{}", HEXLOWER.encode(hash.as_ref())))
    }
}

impl TryFrom<String> for Digest {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let is_hex = |hex: &str| hex.len() == 64 && hex.bytes().all(|it| matches!(it, b'0'..=b'9' | b'a'..=b'f'));
        let is_sound = text.strip_prefix(PREFIX).is_some_and(is_hex);
        is_sound.then_some(Self(text)).ok_or("a digest is `sha256:` and 64 lower-case hexadecimal digits")
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl<T> Hashing<T> {
    pub(crate) fn new(inner: T) -> Self {
        Self { inner, size: 0, context: Context::new(&SHA256) }
    }

    pub(crate) fn digest(&self) -> Digest {
        Digest::from_hash(&self.context.clone().finish())
    }

    fn note(&mut self, bytes: &[u8]) -> usize {
        self.context.update(bytes);
        self.size += bytes.len() as u64;
        bytes.len()
    }
}

impl<T: Read> Read for Hashing<T> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.inner.read(buffer).map(|count| self.note(&buffer[..count]))
    }
}

impl<T: Write> Write for Hashing<T> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.inner.write(bytes).map(|count| self.note(&bytes[..count]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}
