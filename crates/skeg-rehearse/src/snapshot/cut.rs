//! Cuts a cluster file of any size into pieces that parse on their own, holding little of it at a time.
//!
//! A dump is one List, and may be gigabytes long. Runs of its items are wrapped as Lists of their own. What is around
//! the items comes last, with none in it, so a file that was cut short is noticed.

use std::io::{self, Read};

use memchr::{memchr_iter, memchr2, memchr3, memmem};

/// Up to this size a document stays whole, so its items may share anchors.
const WHOLE_BYTES: usize = 2 << 20;
/// The size of a run of items.
const RUN_BYTES: usize = 128 << 10;
/// The largest object. Kubernetes stores none over 1.5 MiB, and indenting makes that a few times more.
const MAX_OBJECT_BYTES: usize = 16 << 20;

pub(super) struct Piece {
    /// How many lines of the file come before it.
    pub lines_before: usize,
    pub text: Vec<u8>,
}

pub(super) struct Pieces<R> {
    source: Option<R>,
    buffer: Vec<u8>,
    /// Where in `buffer` the next piece starts.
    start: usize,
    lines_before: usize,
    list: Option<OpenList>,
}

struct OpenList {
    /// All of the document that comes before its first item.
    head: Vec<u8>,
    layout: Layout,
}

#[derive(Clone, Copy)]
enum Layout {
    Json,
    Yaml { indent: usize },
}

impl<R: Read> Pieces<R> {
    pub(super) fn new(source: R) -> Self {
        Self { source: Some(source), buffer: Vec::new(), start: 0, lines_before: 0, list: None }
    }

    fn cut(&mut self) -> io::Result<Option<Piece>> {
        self.fill()?;
        let ahead = &self.buffer[self.start..];
        if let Some(list) = &self.list {
            return self.items(list.layout).map(Some);
        }
        if ahead.len() <= WHOLE_BYTES {
            let length = ahead.len();
            return Ok((length > 0).then(|| self.take(length)));
        }
        let near = &ahead[..WHOLE_BYTES];
        if let Some(end) = memmem::rfind(near, b"\n---").map(|at| at + 1).or_else(|| json_documents(near)) {
            return Ok(Some(self.take(end)));
        }
        if let Some((end, layout)) = opening(near) {
            self.list = Some(OpenList { head: self.take(end).text, layout });
            return self.items(layout).map(Some);
        }
        let end = memmem::find(ahead, b"\n---").map(|at| at + 1).or_else(|| json_documents(ahead));
        let end = end.map_or_else(|| self.rest(), Ok)?;
        Ok(Some(self.take(end)))
    }

    fn items(&mut self, layout: Layout) -> io::Result<Piece> {
        let ahead = &self.buffer[self.start..];
        let run = match layout {
            Layout::Json => json_run(ahead),
            Layout::Yaml { indent } => yaml_run(ahead, indent),
        };
        let (end, is_last) = run.map_or_else(|| self.rest().map(|end| (end, true)), Ok)?;
        let Piece { lines_before, text } = self.take(end);
        if let Some(list) = self.list.take_if(|_| is_last) {
            self.lines_before -= count_lines(&list.head);
            self.buffer.splice(..std::mem::take(&mut self.start), list.head);
        }
        Ok(match layout {
            Layout::Json => {
                let items = text.strip_suffix(b",").unwrap_or(&text);
                Piece {
                    lines_before,
                    text: [br#"{"items":["#, items, br#"],"apiVersion":"v1","kind":"List"}"#].concat(),
                }
            }
            Layout::Yaml { .. } => {
                let text = [b"items:\n", &text[..], b"\napiVersion: v1\nkind: List\n"].concat();
                Piece { lines_before: lines_before - 1, text }
            }
        })
    }

    /// Brings the largest object within sight.
    fn fill(&mut self) -> io::Result<()> {
        let Some(source) = self.source.as_mut().filter(|_| self.buffer.len() - self.start < MAX_OBJECT_BYTES) else {
            return Ok(());
        };
        self.buffer.drain(..std::mem::take(&mut self.start));
        let wanted = 2 * MAX_OBJECT_BYTES;
        if source.take(wanted as u64).read_to_end(&mut self.buffer)? < wanted {
            self.source = None;
        }
        Ok(())
    }

    /// The length of what is left, where no end is in sight.
    fn rest(&self) -> io::Result<usize> {
        let length = self.buffer.len() - self.start;
        if length < MAX_OBJECT_BYTES {
            return Ok(length);
        }
        let (line, limit) = (self.lines_before + 1, MAX_OBJECT_BYTES >> 20);
        Err(io::Error::new(io::ErrorKind::FileTooLarge, format!("what starts at line {line} is over {limit} MiB long")))
    }

    fn take(&mut self, length: usize) -> Piece {
        let text = self.buffer[self.start..][..length].to_vec();
        let piece = Piece { lines_before: self.lines_before, text };
        self.start += length;
        self.lines_before += count_lines(&piece.text);
        piece
    }
}

impl<R: Read> Iterator for Pieces<R> {
    type Item = io::Result<Piece>;

    fn next(&mut self) -> Option<Self::Item> {
        let piece = self.cut().transpose()?;
        if piece.is_err() {
            (self.source, self.list, self.start) = (None, None, self.buffer.len());
        }
        Some(piece)
    }
}

fn count_lines(text: &[u8]) -> usize {
    memchr_iter(b'\n', text).count()
}

/// Where the first item of the List in `text` starts.
fn opening(text: &[u8]) -> Option<(usize, Layout)> {
    let after = |text: &'_ [u8], mark: &[u8]| {
        let rest = text.trim_ascii_start().strip_prefix(mark)?;
        Some(text.len() - rest.len())
    };
    if after(text.strip_prefix(b"---").unwrap_or(text), b"{").is_some() {
        let mut end = memmem::find(text, br#""items""#)? + r#""items""#.len();
        end += after(&text[end..], b":")?;
        end += after(&text[end..], b"[")?;
        return after(&text[end..], b"{").map(|_| (end, Layout::Json));
    }
    let mut lines = lines(text).filter(|(_, line)| !is_blank(line));
    lines.find(|(_, line)| line.trim_ascii_end() == b"items:")?;
    let (start, line) = lines.next()?;
    let indent = line.len() - line.trim_ascii_start().len();
    starts_item(line, indent).then_some((start, Layout::Yaml { indent }))
}

/// The end of a run of items, and whether the list ends there.
fn yaml_run(text: &[u8], indent: usize) -> Option<(usize, bool)> {
    lines(text).find_map(|(start, line)| match line.first()? {
        _ if start >= RUN_BYTES && starts_item(line, indent) => Some((start, false)),
        b' ' => None,
        _ => (!is_blank(line) && !starts_item(line, indent)).then_some((start, true)),
    })
}

fn starts_item(line: &[u8], indent: usize) -> bool {
    matches!(line.get(indent..), Some([b'-', b' ' | b'\r' | b'\n', ..])) && line[..indent].trim_ascii().is_empty()
}

fn is_blank(line: &[u8]) -> bool {
    line.trim_ascii_start().first().is_none_or(|first| *first == b'#')
}

/// Each whole line, and where it starts.
fn lines(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    memchr_iter(b'\n', text).scan(0, |next, end| {
        let start = std::mem::replace(next, end + 1);
        Some((start, &text[start..=end]))
    })
}

/// The end of a run of items, with any comma after it, and whether the list ends there.
fn json_run(text: &[u8]) -> Option<(usize, bool)> {
    let mut end = 0;
    while end < RUN_BYTES {
        end += json_object(&text[end..])?;
        match text[end..].trim_ascii_start().strip_prefix(b",") {
            Some(rest) => end = text.len() - rest.len(),
            None => return Some((end, true)),
        }
    }
    Some((end, false))
}

/// The end of the last whole one among objects that follow each other.
fn json_documents(text: &[u8]) -> Option<usize> {
    let next = |&end: &usize| {
        let rest = &text[end..];
        rest.trim_ascii_start().starts_with(b"{").then(|| Some(end + json_object(rest)?))?
    };
    std::iter::successors(next(&0), next).last()
}

/// The end of the first object. Whether it is sound is for the parser to say.
fn json_object(text: &[u8]) -> Option<usize> {
    let (mut at, mut depth) = (0, 0_usize);
    loop {
        at += memchr3(b'"', b'{', b'}', &text[at..])? + 1;
        match text[at - 1] {
            b'{' => depth += 1,
            b'}' if depth <= 1 => return Some(at),
            b'}' => depth -= 1,
            _ => loop {
                at += memchr2(b'"', b'\\', text.get(at..)?)? + 1;
                if text[at - 1] == b'"' {
                    break;
                }
                at += 1;
            },
        }
    }
}
