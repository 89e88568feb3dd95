//! Shows a run's events: live on a terminal, as plain lines in a log, and as JSON on request.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use skeg_deploy::{Change, Event, Problem, Resolved};
use skeg_diagnostic::Severity;
use skeg_model::ObjectId;

use super::output::{BUSY, GOOD, NOTABLE, QUIET, about, line, say};
use super::{Session, findings};
use crate::report;

/// How many of the objects being waited for a terminal shows.
const LIVE_ROWS: usize = 10;
const LIVE_ROW_CHARACTERS: usize = 110;
/// A log gets this many lines of an object's progress as they come, and then one more for each interval waited.
const LOG_BURST: u32 = 4;
const LOG_INTERVAL: Duration = Duration::from_secs(2);

pub(super) struct Progress<'a> {
    session: &'a Session,
    ids: BTreeMap<usize, &'a ObjectId>,
    /// Hidden unless standard error is a terminal.
    bar: ProgressBar,
    waiting: BTreeMap<usize, Waiting>,
    pub tally: Tally,
}

#[derive(Default)]
pub(super) struct Tally {
    pub done: usize,
    pub changes: BTreeMap<&'static str, usize>,
    pub skipped: usize,
}

struct Waiting {
    text: String,
    since: Instant,
    lines_logged: u32,
}

impl<'a> Progress<'a> {
    /// `goal` is what `total` objects are to become: "ready", say.
    pub(super) fn new(session: &'a Session, targets: &'a Resolved, total: usize, goal: &'static str) -> Self {
        let style = ProgressStyle::with_template("{spinner:>10.cyan} {pos} of {len} {prefix}, {elapsed}{msg}");
        let bar = ProgressBar::new(total as u64).with_style(style.expect("the template is valid")).with_prefix(goal);
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(100));
        }
        let ids = targets.iter().map(|target| (target.manifest, &target.id)).collect();
        Self { session, ids, bar, waiting: BTreeMap::new(), tally: Tally::default() }
    }

    pub(super) fn show(&mut self, event: &Event) {
        let manifest = match event {
            Event::Warning(problem) => return self.show_problem(problem, Severity::Warning),
            Event::Failed(problem) => {
                self.stop_waiting(problem.manifest);
                return self.show_problem(problem, Severity::Error);
            }
            Event::Applied { manifest, .. }
            | Event::Waiting { manifest, .. }
            | Event::Ready { manifest }
            | Event::Deleted { manifest }
            | Event::Skipped { manifest } => *manifest,
        };
        let id = self.ids[&manifest];
        // A reader that has gone away is no reason to leave a rollout half done.
        _ = self.session.print_json(|| about(id, serde_json::json!(event)));
        let name = self.session.name(id);
        match event {
            Event::Applied { change, .. } => self.show_change(*change, &name),
            Event::Waiting { message, .. } => self.wait(manifest, format!("{name}: {}", self.session.clean(message))),
            Event::Ready { .. } => {
                if let Some(waited) = self.finish(manifest) {
                    self.print(&line(GOOD, "Ready", &format!("{name} after {}", seconds(waited))));
                }
            }
            Event::Deleted { .. } => {
                self.finish(manifest);
                self.print(&line(GOOD, "Deleted", &name));
            }
            Event::Skipped { .. } => {
                self.tally.skipped += 1;
                self.print(&line(QUIET, "Skipped", &name));
            }
            Event::Warning(_) | Event::Failed(_) => {}
        }
    }

    /// Takes the live display away, and lists what was still under way.
    pub(super) fn close(self) -> (Tally, Duration) {
        self.bar.finish_and_clear();
        for waiting in self.waiting.values() {
            say(&line(NOTABLE, "Unfinished", &waiting.text));
        }
        (self.tally, self.bar.elapsed())
    }

    fn show_change(&mut self, change: Change, name: &str) {
        let word = match change {
            Change::Created => "Created",
            Change::Updated => "Updated",
            Change::Replaced => "Replaced",
            Change::Unchanged => "Unchanged",
        };
        *self.tally.changes.entry(word).or_default() += 1;
        if change != Change::Unchanged {
            self.print(&line(GOOD, word, name));
        }
    }

    fn show_problem(&self, problem: &Problem, severity: Severity) {
        let bundle = self.session.bundle;
        _ = self.session.print_json(|| self.session.problem_json(problem, severity));
        self.print(&report::render(&findings::finding(problem, severity, bundle), Some(bundle)));
    }

    fn wait(&mut self, manifest: usize, text: String) {
        let now = Instant::now();
        let waiting =
            self.waiting.entry(manifest).or_insert(Waiting { text: String::new(), since: now, lines_logged: 0 });
        waiting.text = text;
        if self.bar.is_hidden()
            && now - waiting.since >= LOG_INTERVAL * (waiting.lines_logged + 1).saturating_sub(LOG_BURST)
        {
            waiting.lines_logged += 1;
            say(&line(BUSY, "Waiting", &waiting.text));
        }
        self.redraw();
    }

    fn finish(&mut self, manifest: usize) -> Option<Duration> {
        self.tally.done += 1;
        self.bar.inc(1);
        self.stop_waiting(manifest)
    }

    fn stop_waiting(&mut self, manifest: usize) -> Option<Duration> {
        let waited = self.waiting.remove(&manifest)?.since.elapsed();
        self.redraw();
        Some(waited)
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

    fn print(&self, text: &str) {
        self.bar.suspend(|| say(text));
    }
}

pub(super) fn seconds(duration: Duration) -> String {
    format!("{:.1} s", duration.as_secs_f64())
}
