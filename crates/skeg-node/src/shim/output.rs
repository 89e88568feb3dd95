//! Writes a container's log, in the format of Kubernetes' runtimes: `TIME STREAM F|P TEXT`, where `P` marks a part of a
//! line.

use std::cell::{Cell, RefCell};
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};

use tokio::io::Interest;
use tokio::sync::watch;

use crate::error::Step;
use crate::sys;

/// Past this, the file takes the place of the one before it, and a new one is begun.
const MOST_BYTES: usize = 10 << 20;
const READ_BYTES: usize = 16 << 10;
const STREAMS: [&str; 2] = ["stdout", "stderr"];

pub(super) struct Log {
    path: PathBuf,
    file: RefCell<File>,
    length: Cell<usize>,
}

/// The earlier part of the log at `path`.
pub(crate) fn rotated(path: &Path) -> PathBuf {
    path.with_extension("1")
}

/// The time of a record, whether it is of standard error, and its text with the line end that it had.
pub(crate) fn split_record(record: &[u8]) -> Option<(&[u8], bool, &[u8])> {
    let mut fields = record.splitn(4, |byte| *byte == b' ');
    let (time, stream, tag, text) = (fields.next()?, fields.next()?, fields.next()?, fields.next()?);
    Some((time, stream == STREAMS[1].as_bytes(), if tag == b"P" { text.strip_suffix(b"\n")? } else { text }))
}

impl Log {
    pub(super) fn create(path: &Path) -> io::Result<Self> {
        let file = File::create(path).to("make its log")?;
        Ok(Self { path: path.to_owned(), file: file.into(), length: 0.into() })
    }

    /// Until the output ends, which a terminal says with an error.
    pub(super) async fn pump(&self, output: OwnedFd, stream: usize, written: &watch::Sender<()>) -> io::Result<()> {
        let output = sys::watched(output, Interest::READABLE)?;
        let copy = |output: &_| {
            let mut buffer = [0; READ_BYTES];
            let length = rustix::io::read(output, &mut buffer)?;
            // On a full disk, the container is better off losing its output than waiting.
            _ = self.append(STREAMS[stream], &buffer[..length]);
            Ok(length)
        };
        while output.async_io(Interest::READABLE, copy).await? > 0 {
            written.send_replace(());
            tokio::task::yield_now().await;
        }
        Ok(())
    }

    fn append(&self, stream: &str, output: &[u8]) -> io::Result<()> {
        let (head, mut records) = (format!("{:.9} {stream} ", jiff::Timestamp::now()), Vec::new());
        for line in output.split_inclusive(|byte| *byte == b'\n') {
            let (tag, end): (&[u8], &[u8]) = if line.ends_with(b"\n") { (b"F ", b"") } else { (b"P ", b"\n") };
            records.extend([head.as_bytes(), tag, line, end].into_iter().flatten());
        }
        if self.length.get() + records.len() > MOST_BYTES {
            fs::rename(&self.path, rotated(&self.path))?;
            self.file.replace(File::create(&self.path)?);
            self.length.set(0);
        }
        self.length.set(self.length.get() + records.len());
        self.file.borrow_mut().write_all(&records)
    }
}
