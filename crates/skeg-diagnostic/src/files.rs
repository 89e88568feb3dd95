use std::collections::{BTreeSet, HashMap};
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use crate::Finding;

/// Of all the files that are read. Offsets into one fit in 32 bits.
const MAX_BYTES: u64 = 256 << 20;

/// Every source text of a run. It only grows, and threads share it.
#[derive(Debug, Default)]
pub struct Files(Mutex<Table>);

#[derive(Debug, Default)]
struct Table {
    files: Vec<Arc<File>>,
    by_path: HashMap<PathBuf, FileId>,
    bytes_read: u64,
    consulted: BTreeSet<Consulted>,
}

/// A part of the file system that the outcome of a run depends on. It need not exist.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Consulted {
    File(PathBuf),
    /// Those entries of a folder that may be sources.
    Sources(PathBuf),
    /// All entries of a folder.
    Folder(PathBuf),
    /// A file, or a folder with all that is below it.
    Tree(PathBuf),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(u32);

#[derive(Debug)]
pub struct File {
    pub id: FileId,
    /// The path as the user would type it.
    pub name: String,
    pub text: String,
    /// Only its name is known, so a span in it stands for the whole file and has no line.
    pub is_mention: bool,
    line_starts: OnceLock<Vec<usize>>,
}

/// A range of bytes in a file's decoded text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub file: FileId,
    start: u32,
    end: u32,
}

/// Counted from 1; columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("cannot read {name}: {source}")]
    Io { name: String, source: io::Error },
    #[error("with {name}, the files of this run are larger than {} MiB", MAX_BYTES >> 20)]
    TooLarge { name: String },
    #[error("{name} is not UTF-8 text")]
    Encoding { name: String, at: Span },
}

impl Files {
    pub fn add(&self, name: impl Into<String>, text: impl Into<String>) -> Arc<File> {
        self.insert(name.into(), text.into(), false)
    }

    /// The place of what is known to come from a file, but not from which line.
    pub fn mention(&self, name: impl Into<String>) -> Span {
        Span::new(self.insert(name.into(), String::new(), true).id, 0..0)
    }

    fn insert(&self, name: String, text: String, is_mention: bool) -> Arc<File> {
        let mut table = self.table();
        let id = FileId(narrow(table.files.len()));
        let file = Arc::new(File { id, name, text, is_mention, line_starts: OnceLock::new() });
        table.files.push(Arc::clone(&file));
        file
    }

    /// Reads a file, once however often it is asked for.
    pub fn read(&self, path: &Path) -> Result<Arc<File>, ReadError> {
        let path = path.strip_prefix(".").unwrap_or(path);
        let known = self.table().by_path.get(path).copied();
        if let Some(id) = known {
            return Ok(self.get(id));
        }
        self.consult(Consulted::File(path.to_owned()));
        let name = path.display().to_string();
        let failed = |source| ReadError::Io { name: name.clone(), source };
        let opened = std::fs::File::open(path).map_err(failed)?;
        let size = opened.metadata().map_err(failed)?.len();
        let file = self.decode(name, opened, size)?;
        // Another thread may have read it meanwhile.
        let id = *self.table().by_path.entry(path.to_owned()).or_insert(file.id);
        Ok(self.get(id))
    }

    /// For a parser that would leave the carriage returns of Windows in a string of several lines.
    pub fn read_with_line_feeds(&self, path: &Path) -> Result<Arc<File>, ReadError> {
        let file = self.read(path)?;
        Ok(if file.text.contains("\r\n") { self.add(&file.name, file.text.replace("\r\n", "\n")) } else { file })
    }

    /// Notes what is looked at in some other way than by [`Self::read`].
    pub fn consult(&self, what: Consulted) {
        self.table().consulted.insert(what);
    }

    pub fn consulted(&self) -> BTreeSet<Consulted> {
        self.table().consulted.clone()
    }

    pub fn read_stream(&self, name: &str, stream: impl Read) -> Result<Arc<File>, ReadError> {
        self.decode(name.to_owned(), stream, 0)
    }

    pub fn get(&self, id: FileId) -> Arc<File> {
        Arc::clone(&self.table().files[id.0 as usize])
    }

    /// The text is UTF-8, or UTF-16 with a byte-order mark. The mark is dropped.
    fn decode(&self, name: String, stream: impl Read, size: u64) -> Result<Arc<File>, ReadError> {
        let mut bytes = Vec::new();
        let room = MAX_BYTES.saturating_sub(self.table().bytes_read);
        if size <= room {
            bytes.reserve_exact(narrow(size) as usize);
            if let Err(source) = stream.take(room + 1).read_to_end(&mut bytes) {
                return Err(ReadError::Io { name, source });
            }
        }
        let mut table = self.table();
        if table.bytes_read + size.max(bytes.len() as u64) > MAX_BYTES {
            return Err(ReadError::TooLarge { name });
        }
        table.bytes_read += bytes.len() as u64;
        drop(table);
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        let file = self.add(name.clone(), text);
        if malformed {
            let at = file.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            return Err(ReadError::Encoding { name, at: Span::new(file.id, at..at) });
        }
        Ok(file)
    }

    fn table(&self) -> MutexGuard<'_, Table> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl File {
    pub fn position(&self, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset);
        let line = self.line_number(offset);
        Position { line, column: self.text[self.line(line).start..offset].chars().count() + 1 }
    }

    pub fn line_number(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start <= offset)
    }

    /// The bytes of a line, counted from 1, without its line feed.
    pub fn line(&self, number: usize) -> Range<usize> {
        let starts = self.line_starts();
        let start = starts.get(number.saturating_sub(1)).copied().unwrap_or(self.text.len());
        start..starts.get(number).map_or(self.text.len(), |next| next.saturating_sub(1))
    }

    /// The text under a span; empty if the span does not fit the file.
    pub fn slice(&self, span: Span) -> &str {
        self.text.get(span.range()).unwrap_or_default()
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            std::iter::once(0).chain(memchr::memchr_iter(b'\n', self.text.as_bytes()).map(|at| at + 1)).collect()
        })
    }
}

impl Span {
    pub fn new(file: FileId, range: Range<usize>) -> Self {
        Self { file, start: narrow(range.start), end: narrow(range.end.max(range.start)) }
    }

    pub fn range(self) -> Range<usize> {
        self.start()..self.end()
    }

    pub fn start(self) -> usize {
        self.start as usize
    }

    pub fn end(self) -> usize {
        self.end as usize
    }

    /// The span of `range`, whose offsets count from this span's start.
    pub fn within(self, range: Range<usize>) -> Self {
        Self::new(self.file, self.start() + range.start..self.start() + range.end)
    }
}

impl From<ReadError> for Finding {
    fn from(error: ReadError) -> Self {
        let rule = if matches!(error, ReadError::TooLarge { .. }) { "source/limit" } else { "source/unreadable" };
        let finding = Self::error(rule, error.to_string());
        match error {
            ReadError::Io { .. } => finding,
            ReadError::TooLarge { .. } => finding.help("name only the files that hold objects, or fewer at a time"),
            ReadError::Encoding { at, .. } => finding.at(at).help("save it as UTF-8"),
        }
    }
}

fn narrow(number: impl TryInto<u32>) -> u32 {
    number.try_into().unwrap_or(u32::MAX)
}
