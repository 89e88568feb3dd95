//! What differs between operating systems.

pub use self::system::detach;
pub(crate) use self::system::{holder, is_dying, make_private, options, stop_signal, sync_folder, terminate, try_lock};

/// The process that holds a lock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Holder {
    /// None if it cannot be seen from here, as from inside a container.
    pub pid: Option<u32>,
}

#[cfg(unix)]
mod system {
    use std::fs::{File, OpenOptions, Permissions};
    use std::io;
    use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
    use std::path::Path;

    use rustix::fs::FlockOperation;
    use rustix::io::Errno;
    use rustix::process::{FlockType, Pid, Signal};
    use tokio::signal::unix::{SignalKind, signal};

    use super::Holder;

    /// Leaves the terminal and the folder that the process was started in.
    pub fn detach() -> io::Result<()> {
        rustix::process::setsid()?;
        std::env::set_current_dir("/")
    }

    /// A file that these create is for its owner alone.
    pub(crate) fn options() -> OpenOptions {
        File::options().mode(0o600).clone()
    }

    pub(crate) fn make_private(folder: &Path) -> io::Result<()> {
        std::fs::set_permissions(folder, Permissions::from_mode(0o700))
    }

    pub(crate) fn sync_folder(folder: &Path) -> io::Result<()> {
        File::open(folder)?.sync_all()
    }

    /// The kernel knows who holds this kind of lock, so no process ID is ever stale. It is lost when the process closes
    /// any handle of the file: a holder must not call [`holder`].
    pub(crate) fn try_lock(file: &File) -> io::Result<bool> {
        match rustix::fs::fcntl_lock(file, FlockOperation::NonBlockingLockExclusive) {
            Ok(()) => Ok(true),
            Err(Errno::AGAIN | Errno::ACCESS) => Ok(false),
            Err(error) => Err(error.into()),
        }
    }

    pub(crate) fn holder(file: &File) -> io::Result<Option<Holder>> {
        let lock = rustix::process::fcntl_getlk(file, &FlockType::WriteLock.into())?;
        Ok(lock.map(|lock| Holder { pid: lock.pid.and_then(|pid| pid.as_raw_nonzero().get().try_into().ok()) }))
    }

    /// A killed process keeps its locks until the last of its threads has ended, which can be long after the first.
    /// Only Linux tells.
    pub(crate) fn is_dying(holder: Holder) -> bool {
        let status = holder.pid.and_then(|pid| std::fs::read_to_string(format!("/proc/{pid}/status")).ok());
        let field = |name| status.iter().flat_map(|it| it.lines()).find_map(|it| it.strip_prefix(name)).map(str::trim);
        if field("State:").is_some_and(|state| state.starts_with('Z')) {
            return field("Threads:") != Some("1");
        }
        let mut pending = ["ShdPnd:", "SigPnd:"].into_iter().filter_map(|it| u128::from_str_radix(field(it)?, 16).ok());
        pending.any(|signals| signals & (1 << (Signal::KILL.as_raw() - 1)) != 0)
    }

    pub(crate) fn terminate(holder: Holder, by_force: bool) -> io::Result<()> {
        let pid = holder.pid.and_then(|pid| Pid::from_raw(pid.try_into().ok()?));
        let pid = pid.ok_or_else(|| io::Error::other("its process cannot be seen from here"))?;
        match rustix::process::kill_process(pid, if by_force { Signal::KILL } else { Signal::TERM }) {
            Ok(()) | Err(Errno::SRCH) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }

    pub(crate) fn stop_signal() -> io::Result<impl Future<Output = ()>> {
        // A limit on the size of files is then an error of the write, like a full disk, and does not end the process.
        drop(signal(SignalKind::from_raw(Signal::XFSZ.as_raw()))?);
        let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
        Ok(async move {
            tokio::select! {
                _ = terminate.recv() => {}
                _ = interrupt.recv() => {}
            }
        })
    }
}

#[cfg(not(unix))]
#[expect(clippy::unnecessary_wraps, reason = "the signatures are those of Unix")]
mod system {
    use std::fs::{File, OpenOptions, TryLockError};
    use std::io;
    use std::path::Path;

    use super::Holder;

    pub fn detach() -> io::Result<()> {
        Ok(())
    }

    pub(crate) fn options() -> OpenOptions {
        File::options()
    }

    /// It has the access rules of the user's profile.
    pub(crate) fn make_private(_: &Path) -> io::Result<()> {
        Ok(())
    }

    pub(crate) fn sync_folder(_: &Path) -> io::Result<()> {
        Ok(())
    }

    pub(crate) fn try_lock(file: &File) -> io::Result<bool> {
        is_free(file.try_lock())
    }

    pub(crate) fn holder(file: &File) -> io::Result<Option<Holder>> {
        Ok((!is_free(file.try_lock_shared())?).then_some(Holder { pid: None }))
    }

    pub(crate) fn is_dying(_: Holder) -> bool {
        false
    }

    pub(crate) fn terminate(_: Holder, _: bool) -> io::Result<()> {
        Err(io::Error::other("on this system, end its process yourself, which loses nothing"))
    }

    pub(crate) fn stop_signal() -> io::Result<impl Future<Output = ()>> {
        Ok(async { _ = tokio::signal::ctrl_c().await })
    }

    fn is_free(tried: Result<(), TryLockError>) -> io::Result<bool> {
        match tried {
            Ok(()) => Ok(true),
            Err(TryLockError::WouldBlock) => Ok(false),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }
}
