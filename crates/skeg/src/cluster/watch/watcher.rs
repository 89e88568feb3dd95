//! Tells when the files have changed and come to rest. An alarm only prompts a look: the files themselves decide.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use serde_json::json;
use skeg_diagnostic::{Consulted, abridge};
use tokio::time::{Instant, sleep};

use super::alarm::Alarm;
use super::blind;
use super::survey::Survey;
use crate::cluster::Format;
use crate::cluster::output::{BUSY, line, say};
use crate::failure::Failure;
use crate::report::printable;

/// Covers an editor that saves several files, or one in several steps.
const QUIET: Duration = Duration::from_millis(100);
/// A file that is gone or empty is often about to be written again, and applying meanwhile would prune its objects.
const QUIET_AFTER_LOSS: Duration = Duration::from_secs(1);
/// Some writers never close their file.
const QUIET_WHILE_OPEN: Duration = Duration::from_secs(30);
const LISTED_FILES: usize = 3;

pub(super) struct Watcher {
    alarm: Alarm,
    format: Format,
    consulted: BTreeSet<Consulted>,
    /// How the files stood when they last came to rest.
    known: Survey,
    /// The changes that the user has yet to hear of.
    changed: BTreeSet<PathBuf>,
}

impl Watcher {
    pub(super) fn new(format: Format) -> io::Result<Self> {
        let (consulted, known, changed) = Default::default();
        Ok(Self { alarm: Alarm::new()?, format, consulted, known, changed })
    }

    /// Watches these from now on, and says whether that is a change.
    pub(super) fn cover(&mut self, mut consulted: BTreeSet<Consulted>, keeps_others: bool) -> Result<bool, Failure> {
        if keeps_others {
            consulted.extend(self.consulted.iter().cloned());
        }
        let is_other_set = consulted != self.consulted;
        if is_other_set {
            self.consulted = consulted;
            self.known = self.survey()?;
        }
        Ok(is_other_set)
    }

    /// Whether the files differ from what was known. If so, it returns once they are at rest.
    pub(super) async fn look(&mut self) -> Result<bool, Failure> {
        let now = self.survey()?;
        if now == self.known {
            return Ok(false);
        }
        let now = self.settle(now).await?;
        self.changed.extend(now.differences(&self.known).cloned());
        self.known = now;
        Ok(true)
    }

    /// Until there is a reason for the next run.
    pub(super) async fn wait(&mut self) -> Result<(), Failure> {
        if self.changed.is_empty() {
            self.tell("Watching", "for changes; Ctrl-C ends it", &[])?;
            self.change().await?;
        }
        self.announce_changes()
    }

    /// Until the files differ from what is known, and are at rest. Nothing is lost if it is dropped.
    pub(super) async fn change(&mut self) -> Result<(), Failure> {
        while self.changed.is_empty() {
            if !self.look().await? {
                self.alarm.ring().await.map_err(|error| blind(&error))?;
                sleep(QUIET).await;
            }
        }
        Ok(())
    }

    pub(super) fn announce_changes(&mut self) -> Result<(), Failure> {
        let changed = Vec::from_iter(std::mem::take(&mut self.changed));
        if changed.is_empty() { Ok(()) } else { self.tell("Changed", &list(&changed), &changed) }
    }

    async fn settle(&mut self, mut last: Survey) -> Result<Survey, Failure> {
        let (mut since, mut has_told) = (Instant::now(), false);
        loop {
            sleep(QUIET).await;
            let now = self.survey()?;
            if now != last {
                (last, since) = (now, Instant::now());
                continue;
            }
            let open = now.differences(&self.known).filter(|path| self.alarm.is_being_written(path));
            let open: Vec<_> = open.cloned().collect();
            let quiet = match open[..] {
                [] if now.has_lost(&self.known) => QUIET_AFTER_LOSS,
                [] => QUIET,
                _ => QUIET_WHILE_OPEN,
            };
            if since.elapsed() >= quiet {
                return Ok(now);
            } else if !open.is_empty() && !std::mem::replace(&mut has_told, true) {
                self.tell("Awaiting", &format!("{}, still being written", list(&open)), &open)?;
            }
        }
    }

    fn survey(&mut self) -> Result<Survey, Failure> {
        // What happens from here on rings the alarm again.
        let mut take = || {
            self.alarm.catch_up()?;
            Survey::take(&self.consulted, &mut self.alarm)
        };
        take().map_err(|error| blind(&error))
    }

    fn tell(&self, word: &str, rest: &str, files: &[PathBuf]) -> Result<(), Failure> {
        if self.format == Format::Json {
            let files: Vec<_> = files.iter().map(|path| path.to_string_lossy()).collect();
            writeln!(io::stdout(), "{}", json!({ "event": word.to_lowercase(), "files": files }))?;
        }
        say(&line(BUSY, word, &printable(rest)));
        Ok(())
    }
}

fn list(paths: &[PathBuf]) -> String {
    abridge(paths.iter().map(|path| path.display()), LISTED_FILES)
}
