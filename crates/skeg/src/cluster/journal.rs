//! A task's log, and the outcome that its notices add up to.

use std::sync::{Mutex, PoisonError};

use skeg_diagnostic::Severity;
use skeg_orchestrator::{Entry, EntryKind, Outcome};
use skeg_source::Bundle;

use super::notice::{Complaint, Notice};
use super::present::{Form, Presenter};
use crate::failure::Failure;
use crate::report::printable;

const MOST_MESSAGE_CHARACTERS: usize = 300;

pub(super) struct Journal {
    log: Box<dyn Fn(Entry) + Send + Sync>,
    no_sources: Bundle,
    state: Mutex<(Presenter, Summary)>,
}

#[derive(Default)]
struct Summary {
    /// How far it got.
    gist: String,
    first_error: Option<String>,
    /// Whether the failure was rolled back, and what is said of that.
    aftermath: Option<(bool, String)>,
    met_transient_fault: bool,
}

impl Journal {
    pub(super) fn new(log: Box<dyn Fn(Entry) + Send + Sync>) -> Self {
        Self { log, no_sources: Bundle::default(), state: Mutex::new((Presenter::new(Form::Log), Summary::default())) }
    }

    pub(super) fn add(&self, notice: &Notice, html: Option<String>) {
        let (presenter, summary) = &mut *self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let text = presenter.text(notice, &self.no_sources);
        summary.note(notice, &text);
        let kind = match notice {
            Notice::Reviewing { .. } | Notice::Plan { .. } | Notice::Proposed { .. } => EntryKind::Plan,
            Notice::Rehearsal { .. } => EntryKind::Rehearsal,
            Notice::Findings { .. } | Notice::Finding { .. } | Notice::GaveUp { .. } => EntryKind::Finding,
            _ => EntryKind::Progress,
        };
        (self.log)(Entry { kind, text, detail: serde_json::json!(notice), html });
    }

    pub(super) fn outcome(self, result: &Result<(), Failure>) -> Outcome {
        let (_, summary) = self.state.into_inner().unwrap_or_else(PoisonError::into_inner);
        let Summary { gist, first_error, aftermath, met_transient_fault } = summary;
        let (is_rolled_back, sequel) =
            aftermath.map(|(is_back, text)| (is_back, format!(". {text}"))).unwrap_or_default();
        let cause = one_line(first_error.as_ref().unwrap_or(&gist)) + &sequel;
        match result {
            Ok(()) => Outcome::Succeeded(one_line(&gist)),
            Err(Failure::Interrupted) => Outcome::Interrupted,
            Err(_) if met_transient_fault && !is_rolled_back => Outcome::Setback(cause),
            Err(_) => Outcome::Failed(cause),
        }
    }
}

impl Summary {
    fn note(&mut self, notice: &Notice, text: &str) {
        match notice {
            Notice::Findings { findings } => findings.iter().for_each(|finding| self.note_complaint(finding)),
            Notice::Finding { finding } | Notice::GaveUp { finding, .. } => self.note_complaint(finding),
            Notice::Rehearsal { parts } => parts.iter().for_each(|part| self.note(part, text)),
            Notice::Plan { view } => self.gist = view.tally(),
            Notice::Surveyed { .. } => "looked at the cluster, for a chart".clone_into(&mut self.gist),
            Notice::Stale => "the plan is no longer the one that was agreed to".clone_into(&mut self.gist),
            Notice::Gone { release } => self.gist = format!("{release} has no history, so there is nothing to delete"),
            Notice::Ended { ending } => {
                let last_words = text.lines().rev().find_map(|line| line.trim_start().strip_prefix("Finished "));
                last_words.unwrap_or("the rollout failed").clone_into(&mut self.gist);
                ending.fault.iter().for_each(|fault| self.note_complaint(fault));
                self.aftermath = ending.aftermath.as_ref().map(|it| (it.is_rolled_back, it.message.clone()));
            }
            _ => {}
        }
    }

    fn note_complaint(&mut self, Complaint { remark, is_transient, .. }: &Complaint) {
        if remark.severity == Severity::Error {
            self.met_transient_fault |= is_transient;
            let subject = remark.object.as_ref().map(|object| format!("{object}: ")).unwrap_or_default();
            self.first_error.get_or_insert(subject + &remark.message);
        }
    }
}

fn one_line(text: &str) -> String {
    format!("{:.MOST_MESSAGE_CHARACTERS$}", printable(text).replace('\n', " "))
}
