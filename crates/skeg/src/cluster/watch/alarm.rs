//! Rings when anything happens in a watched folder, and knows which files there are half written.

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::io;
use std::mem::MaybeUninit;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use rustix::fs::inotify::{self, CreateFlags, ReadFlags, Reader, WatchFlags};
use rustix::io::Errno;
use tokio::net::unix::pipe::Receiver;

pub(super) struct Alarm {
    /// No pipe, but it turns readable as one does.
    events: Receiver,
    /// The real path of each watch.
    folders: HashMap<i32, PathBuf>,
    /// Written to, and not closed since.
    unfinished: HashSet<PathBuf>,
}

impl Alarm {
    pub(super) fn new() -> io::Result<Self> {
        let events = inotify::init(CreateFlags::CLOEXEC | CreateFlags::NONBLOCK)?;
        let events = Receiver::from_owned_fd_unchecked(events)?;
        Ok(Self { events, folders: HashMap::new(), unfinished: HashSet::new() })
    }

    pub(super) fn watch(&mut self, folder: &Path) -> io::Result<()> {
        let writes = WatchFlags::MODIFY | WatchFlags::CLOSE_WRITE | WatchFlags::ATTRIB;
        let names = WatchFlags::CREATE | WatchFlags::DELETE | WatchFlags::MOVE | WatchFlags::MOVE_SELF;
        let Ok(folder) = folder.canonicalize() else { return Ok(()) };
        match inotify::add_watch(&self.events, &folder, writes | names) {
            Ok(watch) => _ = self.folders.insert(watch, folder),
            // It has just gone, or cannot be read by the run either.
            Err(Errno::NOENT | Errno::NOTDIR | Errno::ACCESS) => {}
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }

    /// Until something has happened since the last [`Self::catch_up`].
    pub(super) async fn ring(&mut self) -> io::Result<()> {
        loop {
            self.events.readable().await?;
            // This clears the readiness, and all that is there is read next.
            _ = self.events.try_io(|| Err::<(), _>(io::ErrorKind::WouldBlock.into()));
            if self.catch_up()? {
                return Ok(());
            }
        }
    }

    /// Whether anything has happened.
    pub(super) fn catch_up(&mut self) -> io::Result<bool> {
        let mut buffer = [MaybeUninit::uninit(); 4096];
        let (mut reader, mut has_happened) = (Reader::new(&self.events, &mut buffer), false);
        loop {
            let event = match reader.next() {
                Err(Errno::AGAIN) => return Ok(has_happened),
                other => other?,
            };
            has_happened = true;
            let (what, name) = (event.events(), event.file_name().map(|name| OsStr::from_bytes(name.to_bytes())));
            match self.folders.get(&event.wd()).zip(name).map(|(folder, name)| folder.join(name)) {
                Some(path) if what.contains(ReadFlags::MODIFY) => _ = self.unfinished.insert(path),
                Some(path) if !what.contains(ReadFlags::ATTRIB) => _ = self.unfinished.remove(&path),
                None if what.contains(ReadFlags::IGNORED) => _ = self.folders.remove(&event.wd()),
                None if what.contains(ReadFlags::QUEUE_OVERFLOW) => self.unfinished.clear(),
                _ => {}
            }
        }
    }

    pub(super) fn is_being_written(&self, path: &Path) -> bool {
        !self.unfinished.is_empty() && path.canonicalize().is_ok_and(|real| self.unfinished.contains(&real))
    }
}
