//! How much may be read, so that neither many documents nor their aliases can take unbounded memory.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::Error;

/// What a key or a value counts as, besides its text.
pub(crate) const NODE_BYTES: usize = 16;
/// What a fault counts as.
pub(crate) const FAULT_BYTES: usize = 1 << 10;
const MAX_BYTES: usize = 256 << 20;
const MAX_DOCUMENTS: usize = 250_000;

/// Shared by all the texts that are kept together, and by the threads that read them.
#[derive(Debug, Default)]
pub struct Budget {
    bytes: AtomicUsize,
    documents: AtomicUsize,
}

impl Budget {
    /// The limit that was passed, if one was. What was read is then incomplete.
    pub fn overrun(&self) -> Option<Error> {
        self.spend(0, 0, &(0..0)).err()
    }

    pub(crate) fn spend(&self, bytes: usize, documents: usize, at: &Range<usize>) -> Result<(), Error> {
        let passes = |counter: &AtomicUsize, more, most| counter.fetch_add(more, Relaxed) + more > most;
        let message = if passes(&self.bytes, bytes, MAX_BYTES) {
            format!("the YAML and JSON come to more than {} MiB once they are read", MAX_BYTES >> 20)
        } else if passes(&self.documents, documents, MAX_DOCUMENTS) {
            format!("there are more than {MAX_DOCUMENTS} documents")
        } else {
            return Ok(());
        };
        Err(Error::new("source/limit", message, at.start..at.start).help("divide the sources among several runs"))
    }
}

/// About what JSON will count as, before it is parsed: one of these marks comes before each key and value.
pub(crate) fn json_bytes(text: &str) -> usize {
    let marks = b",:[{".iter().map(|&mark| memchr::memchr_iter(mark, text.as_bytes()).count());
    text.len() + NODE_BYTES * marks.sum::<usize>()
}
