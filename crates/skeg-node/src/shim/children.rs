//! Forks launchers, and reaps what they start.

use std::cell::RefCell;
use std::io;
use std::os::fd::{AsFd, OwnedFd};

use rustc_hash::FxHashMap;
use rustix::process::{Pid, PidfdFlags, WaitOptions};
use tokio::sync::oneshot;

use super::{Channel, wire};
use crate::sys;

const MOST_MESSAGE_CHARACTERS: usize = 2000;
const SIGNALLED: i32 = 128;

#[derive(Default)]
pub(super) struct Children(RefCell<FxHashMap<i32, oneshot::Sender<i32>>>);

pub(super) struct Child {
    /// Its pidfd, and then what its launcher gave.
    pub handles: Vec<OwnedFd>,
    pub exit: oneshot::Receiver<i32>,
}

impl Children {
    /// Runs `launch` in a fork, and takes over the process that it starts.
    pub(super) async fn spawn(&self, launch: impl FnOnce() -> io::Result<(Pid, Vec<OwnedFd>)>) -> io::Result<Child> {
        let (ours, theirs) = wire::pair()?;
        sys::fork(|| {
            let (outcome, handles) = match launch() {
                Ok((pid, handles)) => (Ok(pid.as_raw_pid()), handles),
                Err(error) => (Err(format!("{:.MOST_MESSAGE_CHARACTERS$}", error.to_string())), Vec::new()),
            };
            _ = wire::send(&theirs, &outcome, &handles.iter().map(AsFd::as_fd).collect::<Vec<_>>());
            drop(handles);
            // Its child passes to the shim when it ends, which must not be before the shim is expecting that.
            _ = wire::receive::<()>(&theirs);
        })?;
        drop(theirs);
        let launcher = Channel::new(ours)?;
        let (outcome, mut handles): (Result<i32, String>, _) = launcher.receive().await?;
        let pid = Pid::from_raw(outcome.map_err(io::Error::other)?).ok_or(io::ErrorKind::InvalidData)?;
        handles.insert(0, rustix::process::pidfd_open(pid, PidfdFlags::empty())?);
        let (sender, exit) = oneshot::channel();
        self.0.borrow_mut().insert(pid.as_raw_pid(), sender);
        Ok(Child { handles, exit })
    }

    pub(super) fn reap(&self) {
        while let Ok(Some((pid, status))) = rustix::process::wait(WaitOptions::NOHANG) {
            if let Some(waiter) = self.0.borrow_mut().remove(&pid.as_raw_pid()) {
                _ = waiter.send(status.exit_status().unwrap_or(SIGNALLED + status.terminating_signal().unwrap_or(0)));
            }
        }
    }
}
