//! The alarm of a system without inotify, which rings by the clock.

#![expect(clippy::unnecessary_wraps, clippy::unused_self, reason = "it stands in for the alarm of Linux")]

use std::io;
use std::path::Path;
use std::time::Duration;

const PERIOD: Duration = Duration::from_millis(500);

pub(super) struct Alarm;

impl Alarm {
    pub(super) fn new() -> io::Result<Self> {
        Ok(Self)
    }

    pub(super) fn watch(&mut self, _folder: &Path) -> io::Result<()> {
        Ok(())
    }

    pub(super) async fn ring(&mut self) -> io::Result<()> {
        tokio::time::sleep(PERIOD).await;
        Ok(())
    }

    pub(super) fn catch_up(&mut self) -> io::Result<bool> {
        Ok(false)
    }

    pub(super) fn is_being_written(&self, _path: &Path) -> bool {
        false
    }
}
