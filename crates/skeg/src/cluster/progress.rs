//! Shows a run's events: live on a terminal, as plain lines in a log, and as JSON on request.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::time::{Duration, Instant};

use anstyle::Style;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use skeg_deploy::{Change, Event, Phase, Plan, Problem};
use skeg_diagnostic::Severity;
use skeg_model::ObjectId;

use super::output::{BUSY, GOOD, NOTABLE, QUIET, about, line, say};
use super::{Session, Subjects};
use crate::report;

/// How many of the objects being waited for a terminal shows.
const LIVE_ROWS: usize = 10;
const LIVE_ROW_CHARACTERS: usize = 110;
/// A log gets this many lines of an object's progress as they come, and then one more for each interval waited.
const LOG_BURST: u32 = 4;
const LOG_INTERVAL: Duration = Duration::from_secs(2);

pub(super) struct Progress<'a> {
    session: &'a Session,
    subjects: Subjects,
    ids: BTreeMap<usize, ObjectId>,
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
    since: Instant,
    lines_logged: u32,
}

impl Session {
    /// The line that names the holder of the lock.
    pub(super) fn hear_of_lock(&self, event: &Event) -> String {
        let Event::Locked { holder } = event else { return String::new() };
        _ = self.print_json(|| serde_json::json!(event));
        line(BUSY, "Waiting", &format!("for the release, which is locked by {}", self.clean(holder)))
    }
}

impl<'a> Progress<'a> {
    pub(super) fn new(session: &'a Session, plan: &Plan) -> Self {
        let targets = &plan.draft.targets;
        let style = ProgressStyle::with_template("{spinner:>10.cyan} {pos} of {len} {prefix}, {elapsed}{msg}");
        let bar = ProgressBar::new(targets.len() as u64)
            .with_style(style.expect("the template is valid"))
            .with_prefix("ready");
        let bar = bar.with_finish(ProgressFinish::AndClear);
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(100));
        }
        let ids = targets.iter().map(|target| (target.manifest, target.id.clone())).collect();
        let subjects = Subjects::of(&plan.draft);
        Self { session, subjects, ids, is_restoring: false, bar, waiting: BTreeMap::new(), tally: Tally::default() }
    }

    pub(super) fn show(&mut self, event: &Event) {
        let manifest = match event {
            Event::Locked { .. } => return self.print(&self.session.hear_of_lock(event)),
            Event::Phase { phase, objects } => return self.begin(*phase, objects),
            Event::Warning(problem) => return self.show_problem(problem, Severity::Warning),
            Event::Failed(problem) => {
                self.stop_waiting(problem.manifest);
                return self.show_problem(problem, Severity::Error);
            }
            Event::Applied { manifest, .. }
            | Event::Waiting { manifest, .. }
            | Event::Ready { manifest }
            | Event::Deleted { manifest }
            | Event::Kept { manifest, .. }
            | Event::Unstuck { manifest, .. }
            | Event::Skipped { manifest } => *manifest,
        };
        let id = &self.ids[&manifest];
        // A reader that has gone away is no reason to leave a rollout half done.
        _ = self.session.print_json(|| about(id, serde_json::json!(event)));
        let (name, clean) = (self.session.name(id), |text| self.session.clean(text));
        match event {
            Event::Applied { change, .. } => self.show_change(*change, &name),
            Event::Waiting { message, .. } => self.wait(manifest, format!("{name}: {}", clean(message))),
            Event::Ready { .. } => {
                self.tally.ready += usize::from(!self.is_restoring);
                if let Some(waited) = self.finish(manifest) {
                    self.print(&line(GOOD, "Ready", &format!("{name} after {}", seconds(waited))));
                }
            }
            Event::Deleted { .. } => {
                self.finish(manifest);
                self.count(GOOD, "Deleted", &name);
            }
            Event::Kept { message, .. } => {
                self.print(&line(NOTABLE, "Keeping", &format!("{name}: {}", clean(message))));
            }
            Event::Unstuck { pod, .. } => {
                let text = format!("Pod/{} of {name}, which was stuck on an abandoned revision", clean(pod));
                self.print(&line(NOTABLE, "Deleted", &text));
            }
            Event::Skipped { .. } => self.count(QUIET, "Skipped", &name),
            Event::Locked { .. } | Event::Phase { .. } | Event::Warning(_) | Event::Failed(_) => {}
        }
    }

    /// Takes the live display away, and lists what was still under way.
    pub(super) fn close(mut self) -> (Tally, Duration) {
        self.bar.finish_and_clear();
        self.list_unfinished();
        (self.tally, self.bar.elapsed())
    }

    fn begin(&mut self, phase: Phase, objects: &[ObjectId]) {
        self.list_unfinished();
        _ = self.session.print_json(|| serde_json::json!({ "event": "phase", "phase": phase }));
        if phase == Phase::Restore {
            self.is_restoring = true;
            self.print(&line(NOTABLE, "Rolling", "back"));
        }
        (self.ids, self.subjects) = (objects.iter().cloned().enumerate().collect(), Subjects::Stored(objects.to_vec()));
        self.bar.set_prefix(if phase == Phase::Restore { "restored" } else { "deleted" });
        self.bar.set_length(objects.len() as u64);
        self.bar.set_position(0);
    }

    fn list_unfinished(&mut self) {
        for waiting in std::mem::take(&mut self.waiting).values() {
            self.print(&line(NOTABLE, "Unfinished", &waiting.text));
        }
        self.redraw();
    }

    fn show_change(&mut self, change: Change, name: &str) {
        let word = match change {
            Change::Unchanged => return self.add_to_tally("Unchanged"),
            _ if self.is_restoring => "Restored",
            Change::Created => "Created",
            Change::Updated => "Updated",
            Change::Replaced => "Replaced",
        };
        self.count(GOOD, word, name);
    }

    fn count(&mut self, style: Style, word: &str, name: &str) {
        self.add_to_tally(word);
        self.print(&line(style, word, name));
    }

    fn add_to_tally(&mut self, word: &str) {
        if !self.is_restoring {
            *self.tally.counts.entry(word.to_lowercase()).or_default() += 1;
        }
    }

    fn show_problem(&self, problem: &Problem, severity: Severity) {
        let finding = self.subjects.finding(problem, severity, self.session.bundle);
        _ = self.session.print_json(|| self.session.finding_json(&finding, &problem.log));
        self.print(&report::render(&finding, Some(self.session.bundle)));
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
