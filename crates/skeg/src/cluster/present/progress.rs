//! A rollout's progress: live on a terminal, and as plain lines in a log. Times are in milliseconds since it began.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::time::Duration;

use anstyle::Style;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use skeg_deploy::{Change, Event, Phase};
use skeg_source::Bundle;

use crate::cluster::output::{BUSY, GOOD, NOTABLE, QUIET, clean, line};

/// How many of the objects being waited for a terminal shows.
const LIVE_ROWS: usize = 10;
const LIVE_ROW_CHARACTERS: usize = 110;
/// A log gets this many lines of an object's progress as they come, and then one more for each interval waited.
const LOG_BURST: u64 = 4;
const LOG_INTERVAL: u64 = 2000;

/// Its methods return the lines to print.
pub(super) struct Progress {
    is_restoring: bool,
    /// Hidden unless standard error is a terminal.
    bar: ProgressBar,
    waiting: BTreeMap<usize, Waiting>,
    tally: Tally,
}

/// Of the run itself, not of its rollback.
#[derive(Default)]
pub(super) struct Tally {
    pub ready: usize,
    /// By what was done to them.
    pub counts: BTreeMap<String, usize>,
}

struct Waiting {
    text: String,
    since: u64,
    lines_logged: u64,
}

impl Progress {
    pub(super) fn hidden() -> Self {
        Self { is_restoring: false, bar: ProgressBar::hidden(), waiting: BTreeMap::new(), tally: Tally::default() }
    }

    pub(super) fn new(objects: usize, may_draw: bool) -> Self {
        if !may_draw {
            return Self::hidden();
        }
        let style = ProgressStyle::with_template("{spinner:>10.cyan} {pos} of {len} {prefix}, {elapsed}{msg}");
        let bar =
            ProgressBar::new(objects as u64).with_style(style.expect("the template is valid")).with_prefix("ready");
        let bar = bar.with_finish(ProgressFinish::AndClear);
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(100));
        }
        Self { bar, ..Self::hidden() }
    }

    pub(super) fn step(&mut self, event: &Event, name: &str, now: u64, bundle: &Bundle) -> String {
        match event {
            Event::Applied { change, .. } => self.change(*change, name),
            Event::Waiting { manifest, message } => {
                self.wait(*manifest, format!("{name}: {}", clean(message, bundle)), now)
            }
            Event::Ready { manifest } => {
                self.tally.ready += usize::from(!self.is_restoring);
                let waited = self.finish(*manifest).map(|since| seconds(now.saturating_sub(since)));
                waited.map(|time| line(GOOD, "Ready", &format!("{name} after {time}"))).unwrap_or_default()
            }
            Event::Deleted { manifest } => {
                self.finish(*manifest);
                self.count(GOOD, "Deleted", name)
            }
            Event::Kept { message, .. } => line(NOTABLE, "Keeping", &format!("{name}: {}", clean(message, bundle))),
            Event::Unstuck { pod, .. } => {
                let text = format!("Pod/{} of {name}, which was stuck on an abandoned revision", clean(pod, bundle));
                line(NOTABLE, "Deleted", &text)
            }
            Event::Skipped { .. } => self.count(QUIET, "Skipped", name),
            Event::Locked { .. } | Event::Phase { .. } | Event::Warning(_) | Event::Failed(_) => String::new(),
        }
    }

    pub(super) fn begin(&mut self, phase: Phase, objects: usize) -> String {
        let mut text = self.list_unfinished();
        if phase == Phase::Restore {
            self.is_restoring = true;
            text += &line(NOTABLE, "Rolling", "back");
        }
        self.bar.set_prefix(if phase == Phase::Restore { "restored" } else { "deleted" });
        self.bar.set_length(objects as u64);
        self.bar.set_position(0);
        text
    }

    /// Takes the live display away, and lists what was still under way.
    pub(super) fn close(mut self) -> (String, Tally) {
        let unfinished = self.list_unfinished();
        self.bar.finish_and_clear();
        (unfinished, self.tally)
    }

    /// Returns since when it was waited for.
    pub(super) fn stop_waiting(&mut self, manifest: usize) -> Option<u64> {
        let since = self.waiting.remove(&manifest)?.since;
        self.redraw();
        Some(since)
    }

    pub(super) fn suspend(&self, print: impl FnOnce()) {
        self.bar.suspend(print);
    }

    fn list_unfinished(&mut self) -> String {
        let unfinished = std::mem::take(&mut self.waiting);
        self.redraw();
        unfinished.values().map(|waiting| line(NOTABLE, "Unfinished", &waiting.text)).collect()
    }

    fn change(&mut self, change: Change, name: &str) -> String {
        let word = match change {
            Change::Unchanged => {
                self.add_to_tally("Unchanged");
                return String::new();
            }
            _ if self.is_restoring => "Restored",
            Change::Created => "Created",
            Change::Updated => "Updated",
            Change::Replaced => "Replaced",
        };
        self.count(GOOD, word, name)
    }

    fn count(&mut self, style: Style, word: &str, name: &str) -> String {
        self.add_to_tally(word);
        line(style, word, name)
    }

    fn add_to_tally(&mut self, word: &str) {
        if !self.is_restoring {
            *self.tally.counts.entry(word.to_lowercase()).or_default() += 1;
        }
    }

    fn wait(&mut self, manifest: usize, text: String, now: u64) -> String {
        let waiting =
            self.waiting.entry(manifest).or_insert(Waiting { text: String::new(), since: now, lines_logged: 0 });
        waiting.text = text;
        let is_due =
            now.saturating_sub(waiting.since) >= LOG_INTERVAL * (waiting.lines_logged + 1).saturating_sub(LOG_BURST);
        if self.bar.is_hidden() && is_due {
            waiting.lines_logged += 1;
            return line(BUSY, "Waiting", &waiting.text);
        }
        self.redraw();
        String::new()
    }

    fn finish(&mut self, manifest: usize) -> Option<u64> {
        self.bar.inc(1);
        self.stop_waiting(manifest)
    }

    fn redraw(&self) {
        if self.bar.is_hidden() {
            return;
        }
        let mut rows = String::new();
        for waiting in self.waiting.values().take(LIVE_ROWS) {
            _ = write!(rows, "\n{:11}{:.LIVE_ROW_CHARACTERS$}", "", waiting.text);
        }
        if self.waiting.len() > LIVE_ROWS {
            _ = write!(rows, "\n{:11}and {} more", "", self.waiting.len() - LIVE_ROWS);
        }
        self.bar.set_message(rows);
    }
}

pub(super) fn seconds(milliseconds: u64) -> String {
    format!("{:.1} s", Duration::from_millis(milliseconds).as_secs_f64())
}
