//! A write-ahead log in a file of fixed size. It is filled with zeros when it is made, so a commit changes none of the
//! file system's own records, and syncs quickly.
//!
//! A frame is a mark, a checksum of the rest, the payload's length, the versions before and after, and the payload in
//! MessagePack. A frame counts only if it starts from the version that the last one ended at, so old frames need
//! no erasing.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::Records;
use crate::{Error, os};

const FILE: &str = "journal";
const BYTES: usize = 2 << 20;
/// No text has these bytes.
const MARK: [u8; 8] = *b"\xff\xfeskeg\xfe\xff";
const CHECKED_FROM: usize = MARK.len() + size_of::<u32>();
const HEAD_BYTES: usize = CHECKED_FROM + 3 * size_of::<u64>();

pub(super) struct Journal {
    path: PathBuf,
    file: File,
    end: usize,
}

struct Frame<'a> {
    from: u64,
    to: u64,
    payload: &'a [u8],
}

impl Journal {
    pub(super) fn create(folder: &Path) -> Result<(), Error> {
        let path = folder.join(FILE);
        let filled = os::options().create_new(true).write(true).open(&path).and_then(|mut file| {
            // A page at a time: the kernel caches a large write in large pieces, and would sync a whole one per commit.
            let page = [0; 4096];
            (0..BYTES / page.len()).try_for_each(|_| file.write_all(&page))?;
            file.sync_all()
        });
        filled.map_err(Error::file(&path))
    }

    /// Also gives the commits that follow `version`, each with the version that it reached.
    pub(super) fn open(folder: &Path, mut version: u64) -> Result<(Self, Vec<(u64, Records)>), Error> {
        let path = folder.join(FILE);
        let mut file = os::options().read(true).write(true).open(&path).map_err(Error::stored(&path))?;
        let mut bytes = vec![0; BYTES];
        // A process that was killed may have left a frame that it had not yet synced.
        file.read_exact(&mut bytes).and_then(|()| file.sync_data()).map_err(Error::stored(&path))?;
        let (mut commits, mut end) = (Vec::new(), 0);
        while let Some(frame) = Frame::parse(&bytes[end..]).filter(|frame| frame.from == version) {
            let changes = rmp_serde::from_slice(frame.payload).map_err(|error| Error::damaged(&path, error))?;
            commits.push((frame.to, changes));
            (version, end) = (frame.to, end + HEAD_BYTES + frame.payload.len());
        }
        // A crash can tear only the last frame, which nobody was told of.
        let mut frames = memchr::memmem::find_iter(&bytes, &MARK).filter_map(|at| Frame::parse(&bytes[at..]));
        if let Some(later) = frames.find(|frame| frame.from > version) {
            return Err(Error::damaged(
                &path,
                format!("the changes from version {version} to {} are lost", later.from),
            ));
        }
        Ok((Self { path, file, end }, commits))
    }

    /// False if there is no room, and then nothing was written.
    pub(super) fn append(&mut self, from: u64, to: u64, changes: &Records) -> Result<bool, Error> {
        let payload = rmp_serde::to_vec(changes).map_err(io::Error::other).map_err(Error::file(&self.path))?;
        if self.end + HEAD_BYTES + payload.len() > BYTES {
            return Ok(false);
        }
        let frame = Frame { from, to, payload: &payload }.bytes();
        if let Err(error) = self.write_at_end(&frame) {
            // A write that is refused should not turn up after a crash, though it may be whole.
            _ = self.write_at_end(&[0; MARK.len()]);
            return Err(Error::file(&self.path)(error));
        }
        self.end += frame.len();
        Ok(true)
    }

    /// For when the database has all that the frames have.
    pub(super) fn rewind(&mut self) {
        self.end = 0;
    }

    fn write_at_end(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.seek(SeekFrom::Start(self.end as u64))?;
        self.file.write_all(bytes)?;
        self.file.sync_data()
    }
}

impl<'a> Frame<'a> {
    fn parse(bytes: &'a [u8]) -> Option<Self> {
        let (checksum, checked) = bytes.strip_prefix(&MARK)?.split_first_chunk()?;
        let (numbers, rest) = checked.split_at_checked(HEAD_BYTES - CHECKED_FROM)?;
        let [length, from, to] = std::array::from_fn(|at| u64::from_le_bytes(numbers.as_chunks().0[at]));
        let payload = rest.get(..usize::try_from(length).ok()?)?;
        let is_whole = crc32fast::hash(&checked[..numbers.len() + payload.len()]) == u32::from_le_bytes(*checksum);
        is_whole.then_some(Self { from, to, payload })
    }

    fn bytes(&self) -> Vec<u8> {
        let numbers = [self.payload.len() as u64, self.from, self.to].map(u64::to_le_bytes);
        let mut bytes = [&MARK[..], &[0; size_of::<u32>()], numbers.as_flattened(), self.payload].concat();
        let checksum = crc32fast::hash(&bytes[CHECKED_FROM..]);
        bytes[MARK.len()..CHECKED_FROM].copy_from_slice(&checksum.to_le_bytes());
        bytes
    }
}
