//! Turns a run's notices into text and records, wherever the run takes place.

mod complaint;
mod progress;

use std::io::{self, Write};

use serde_json::{Value, json};
use skeg_deploy::Event;
use skeg_diagnostic::{Finding, count};
use skeg_source::Bundle;

use self::progress::Progress;
use super::arguments::{Format, PlanFormat};
use super::notice::{Aftermath, End, Ending, Notice};
use super::output::{BAD, BUSY, GOOD, NOTABLE, about, clean, harmless, line, say};
use super::plan::{View, verdicts_text};
use crate::failure::Failure;
use crate::report::{self, printable};

pub(super) struct Presenter {
    form: Form,
    /// What [`Anchor::Kept`](super::notice::Anchor::Kept) refers to.
    pub kept: Vec<Finding>,
    /// A run that is stopped is followed by another, unless the user has ended them all.
    pub repeats: bool,
    progress: Progress,
    /// Of a review, as far as it has got.
    view: Option<View>,
    records: Vec<Value>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Run(Format),
    /// For `skeg plan`, whose result goes to standard output.
    Review(PlanFormat),
    /// Text alone, with no live display.
    Log,
}

/// What one notice comes to.
struct Shown<'a> {
    /// The sources, or an empty bundle where they are not at hand.
    bundle: &'a Bundle,
    /// The part of `text` at its start that is the plan or its verdicts.
    result: usize,
    text: String,
    /// None if nobody reads them.
    records: Option<Vec<Value>>,
}

impl Presenter {
    pub(super) fn new(form: Form) -> Self {
        Self { form, kept: Vec::new(), repeats: false, progress: Progress::hidden(), view: None, records: Vec::new() }
    }

    pub(super) fn print(&mut self, notice: &Notice, bundle: &Bundle) -> io::Result<()> {
        let records = matches!(self.form, Form::Run(Format::Json) | Form::Review(_)).then(Vec::new);
        let mut shown = Shown { bundle, result: 0, text: String::new(), records };
        self.show(notice, &mut shown);
        let is_review = matches!(self.form, Form::Review(_));
        let (result, rest) = shown.text.split_at(if is_review { shown.result } else { 0 });
        if self.form == Form::Review(PlanFormat::Text) {
            // A reader that stops early must not turn a refusal into a success.
            _ = anstream::stdout().write_all(result.as_bytes());
        }
        self.say(rest);
        let mut records = shown.records.into_iter().flatten().map(|record| harmless(record, bundle));
        if is_review {
            self.records.extend(records);
            return Ok(());
        }
        records.try_for_each(|record| writeln!(io::stdout(), "{record}"))
    }

    /// With no colour, and no source lines.
    pub(super) fn text(&mut self, notice: &Notice, no_sources: &Bundle) -> String {
        let mut shown = Shown { bundle: no_sources, result: 0, text: String::new(), records: None };
        self.show(notice, &mut shown);
        anstream::adapter::strip_str(&shown.text).to_string()
    }

    /// Prints to standard error, above the live display.
    pub(super) fn say(&self, text: &str) {
        if !text.is_empty() {
            self.progress.suspend(|| say(text));
        }
    }

    pub(super) fn clear_display(&mut self) {
        self.progress = Progress::hidden();
    }

    /// Forgets what the run has told.
    pub(super) fn reset(&mut self) {
        self.clear_display();
        (self.view, self.records) = (None, Vec::new());
    }

    /// Prints the document of a review that ended as `judged`.
    pub(super) fn finish(&mut self, judged: Result<(), Failure>) -> Result<(), Failure> {
        let (Form::Review(format), Some(mut view)) = (self.form, self.view.take()) else { return judged };
        view.findings = std::mem::take(&mut self.records);
        view.is_blocked = matches!(judged, Err(Failure::Reported));
        let shown = match format {
            PlanFormat::Text => Ok(()),
            PlanFormat::Json => writeln!(io::stdout(), "{:#}", view.json()),
            PlanFormat::Markdown => io::stdout().write_all(view.markdown().as_bytes()),
        };
        judged.and(shown.map_err(Failure::from))
    }

    fn show(&mut self, notice: &Notice, shown: &mut Shown<'_>) {
        match notice {
            Notice::Findings { findings } => {
                let findings: Vec<_> = findings.iter().map(|it| shown.complain(it, &self.kept)).collect();
                shown.text += &report::count_line(&findings);
            }
            Notice::Finding { finding } => _ = shown.complain(finding, &self.kept),
            Notice::Refusal { finding } => shown.text += &finding.render(&finding.place(&[], shown.bundle), None),
            Notice::Brief { word, text, is_grave, finding } => {
                shown.text += &line(if *is_grave { BAD } else { NOTABLE }, word, text);
                let bundle = shown.bundle;
                shown.record(|| finding.json(&finding.place(&self.kept, bundle), bundle));
            }
            Notice::Line { word, text, is_notable } => {
                shown.text += &line(if *is_notable { NOTABLE } else { BUSY }, word, text);
            }
            Notice::Reviewing { view } => self.view = Some(view.clone()),
            Notice::Plan { view } => {
                shown.add_result(&view.text());
                self.view.iter_mut().for_each(|reviewed| reviewed.clone_from(view));
            }
            Notice::Rehearsal { parts } => parts.iter().for_each(|part| self.show(part, shown)),
            Notice::Verdicts { verdicts, notes } => {
                shown.add_result(&verdicts_text(verdicts));
                self.view.iter_mut().for_each(|view| view.add_rehearsal(verdicts, notes));
            }
            Notice::Proposed { .. } | Notice::Surveyed { .. } => {}
            Notice::Stale => {
                self.reset();
                shown.text += &line(NOTABLE, "Changed", "the cluster is no longer as planned, so planning again");
            }
            Notice::Gone { release } => {
                shown.text.extend(["There is nothing to delete: ", release, " has no history.\n"]);
            }
            Notice::Locked { holder } => {
                shown.record(|| json!(Event::Locked { holder: holder.clone() }));
                let text = format!("for the release, which is locked by {}", clean(holder, shown.bundle));
                shown.text += &line(BUSY, "Waiting", &text);
            }
            Notice::Began { objects } => self.progress = Progress::new(*objects, self.form != Form::Log),
            Notice::Phase { phase, objects } => {
                shown.record(|| json!({ "event": "phase", "phase": phase }));
                shown.text += &self.progress.begin(*phase, *objects);
            }
            Notice::Step { subject, event, at } => {
                shown.record(|| about(&subject.id, json!(event)));
                shown.text += &self.progress.step(event, &subject.shown, *at, shown.bundle);
            }
            Notice::GaveUp { manifest, finding } => {
                self.progress.stop_waiting(*manifest);
                shown.complain(finding, &self.kept);
            }
            Notice::Ended { ending } => self.end(ending, shown),
            Notice::Published { port } => {
                shown.text += &line(GOOD, "Serving", &printable(&format!("{} ({})", port.url, port_name(port))));
                shown.record(|| {
                    let mut record = json!(port);
                    record["event"] = "published".into();
                    record
                });
            }
        }
    }

    fn end(&mut self, ending: &Ending, shown: &mut Shown<'_>) {
        let (unfinished, mut tally) = std::mem::replace(&mut self.progress, Progress::hidden()).close();
        shown.text += &unfinished;
        if let Some(fault) = &ending.fault {
            shown.complain(fault, &self.kept);
        }
        let (style, word, with) = match ending.result {
            End::Finished => (GOOD, "Finished", ""),
            End::Failed => (BAD, "Failed", "with "),
            End::Stopped => (NOTABLE, "Stopped", "with "),
        };
        let (goal, done) = if ending.is_removal {
            ("deleted", tally.counts.remove("deleted").unwrap_or(0))
        } else {
            ("ready", tally.ready)
        };
        let counts: Vec<_> = tally.counts.iter().map(|(what, number)| format!("{number} {what}")).collect();
        let counts = if counts.is_empty() { String::new() } else { format!(" ({})", counts.join(", ")) };
        let (total, time) = (count(ending.objects, "object"), progress::seconds(ending.at));
        shown.text += &line(style, word, &format!("{with}{done} of {total} {goal} in {time}{counts}"));

        let mut record = json!({ "event": word.to_lowercase(), goal: done, "total": ending.objects });
        if ending.result == End::Stopped && !self.repeats {
            shown.text += "What was done stays done. Run the command again to carry on.\n";
        }
        if let Some(Aftermath { is_rolled_back, message, has_way_back }) = &ending.aftermath {
            let hint = if *has_way_back { " `skeg rollback` goes back to an earlier revision." } else { "" };
            shown.text.extend([message, ".", hint, "\n"]);
            (record["rolled_back"], record["message"]) = ((*is_rolled_back).into(), message.as_str().into());
        }
        shown.record(|| record);
    }
}

impl Shown<'_> {
    fn add_result(&mut self, text: &str) {
        self.text.insert_str(self.result, text);
        self.result += text.len();
    }

    fn record(&mut self, record: impl FnOnce() -> Value) {
        if let Some(records) = &mut self.records {
            records.push(record());
        }
    }
}

/// "port 80 of Service/web".
pub(super) fn port_name(port: &skeg_local::Published) -> String {
    format!("port {} of {}/{}", port.port, port.kind, port.name)
}
