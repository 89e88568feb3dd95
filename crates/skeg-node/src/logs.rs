//! Reads a container's log, across its rotation, and follows it for as long as the shim says that it grows.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{BufRead, BufReader, Seek, SeekFrom};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bytes::Bytes;
use futures::StreamExt;
use futures::stream::{self, BoxStream};
use skeg_api::machine::LogOptions;

use crate::Node;
use crate::layout::Place;
use crate::shim::{self, Channel, Reply, Request};

const PIECE_BYTES: usize = 64 << 10;

struct Reader {
    path: PathBuf,
    /// What is left to read, the oldest first. The last stays when it is at its end.
    files: VecDeque<BufReader<File>>,
    /// As much of the next record as has been written.
    record: Vec<u8>,
    options: LogOptions,
    /// Only standard error, or only standard output.
    only_errors: Option<bool>,
    lines_to_skip: usize,
    is_mid_line: bool,
}

/// Where a reader's following has got to.
enum Following {
    NotYet(Arc<Node>, String),
    Underway(Channel),
    Over,
}

pub(crate) fn read(node: Arc<Node>, place: Place, options: LogOptions) -> BoxStream<'static, Bytes> {
    let open = async move {
        let path = place.log();
        let reader = tokio::task::spawn_blocking(move || Reader::open(&path, options)).await.ok()?;
        Some(reader.into_stream(if options.follow { Following::NotYet(node, place.name) } else { Following::Over }))
    };
    stream::once(open).filter_map(std::future::ready).flatten().boxed()
}

/// What a container writes to one of its streams from now on.
pub(crate) fn listen(node: Arc<Node>, place: &Place, to_errors: bool) -> BoxStream<'static, Bytes> {
    let mut reader = Reader { only_errors: Some(to_errors), ..Reader::open(&place.log(), LogOptions::default()) };
    reader.files.iter_mut().for_each(|file| _ = file.seek(SeekFrom::End(0)));
    reader.into_stream(Following::NotYet(node, place.name.clone()))
}

impl Reader {
    fn open(path: &Path, options: LogOptions) -> Self {
        let files =
            [&shim::rotated(path), path].into_iter().filter_map(|it| File::open(it).ok()).map(BufReader::new).collect();
        let mut reader = Self {
            path: path.into(),
            files,
            record: Vec::new(),
            options,
            only_errors: None,
            lines_to_skip: 0,
            is_mid_line: false,
        };
        if let Some(wanted) = options.tail_lines {
            reader.lines_to_skip = reader.count_lines().saturating_sub(wanted);
        }
        reader
    }

    fn count_lines(&mut self) -> usize {
        let (mut lines, mut is_mid_line) = (0, false);
        for file in &mut self.files {
            while file.read_until(b'\n', &mut self.record).is_ok_and(|length| length > 0) {
                lines += usize::from(!is_mid_line);
                is_mid_line = shim::split_record(&self.record).is_some_and(|(_, _, text)| !text.ends_with(b"\n"));
                self.record.clear();
            }
            _ = file.rewind();
        }
        lines
    }

    fn into_stream(self, following: Following) -> BoxStream<'static, Bytes> {
        let next = async |(mut reader, mut following): (Self, Following)| loop {
            let Some(piece) = reader.next_piece() else {
                following = match following {
                    Following::NotYet(node, name) => {
                        Following::Underway(node.ask(Request::Follow { name }).await.ok()?)
                    }
                    Following::Underway(channel) if matches!(channel.reply().await, Ok(Reply::Wrote)) => {
                        Following::Underway(channel)
                    }
                    // Its last words are read once more.
                    Following::Underway(_) => Following::Over,
                    Following::Over => return None,
                };
                continue;
            };
            if !piece.is_empty() {
                return Some((piece.into(), (reader, following)));
            }
            tokio::task::yield_now().await;
        };
        stream::unfold((self, following), next).boxed()
    }

    /// None at the end of what has been written. Empty if all that was read is passed over.
    fn next_piece(&mut self) -> Option<Vec<u8>> {
        let (mut piece, mut read) = (Vec::new(), 0);
        while read < PIECE_BYTES && self.next_record() {
            read += self.record.len();
            self.show(&mut piece);
            self.record.clear();
        }
        (read > 0).then_some(piece)
    }

    fn next_record(&mut self) -> bool {
        while let Some(file) = self.files.front_mut() {
            _ = file.read_until(b'\n', &mut self.record);
            if self.record.ends_with(b"\n") {
                return true;
            }
            let identity = file.get_ref().metadata().map(|it| it.ino()).ok();
            if self.files.len() > 1 {
                self.files.pop_front();
                self.record.clear();
                continue;
            }
            // It may have grown once more before it was rotated, so it is not left until the next round.
            let is_new = |file: &File| file.metadata().is_ok_and(|it| Some(it.ino()) != identity);
            let Some(next) = File::open(&self.path).ok().filter(is_new) else { break };
            self.files.extend(
                File::open(shim::rotated(&self.path)).ok().filter(is_new).into_iter().chain([next]).map(BufReader::new),
            );
        }
        false
    }

    fn show(&mut self, piece: &mut Vec<u8>) {
        let Some((time, is_error, text)) = shim::split_record(&self.record) else { return };
        let starts_line = !std::mem::replace(&mut self.is_mid_line, !text.ends_with(b"\n"));
        if self.lines_to_skip > 0 {
            self.lines_to_skip -= usize::from(!self.is_mid_line);
            return;
        }
        let is_early = |since| {
            str::from_utf8(time).ok().and_then(|it| it.parse().ok()).is_some_and(|time: jiff::Timestamp| time < since)
        };
        if self.options.since.is_some_and(is_early) || self.only_errors == Some(!is_error) {
            return;
        }
        if self.options.timestamps && starts_line {
            piece.extend([time, b" "].concat());
        }
        piece.extend(text);
    }
}
