//! Shows a task's log as a direct run would show itself.

use std::io::{self, Write};

use serde_json::{Value, json};
use skeg_diagnostic::{Finding, Severity};
use skeg_orchestrator::{Entry, EntryKind, State, Status};
use skeg_source::Bundle;

use super::events::Heard;
use super::server::Server;
use crate::cluster::Format;
use crate::cluster::notice::{Complaint, Notice};
use crate::cluster::present::{Form, Presenter};
use crate::failure::Failure;
use crate::report::printable;

pub(super) struct Follower<'a> {
    pub presenter: Presenter,
    form: Form,
    bundle: &'a Bundle,
    /// What a task repeats of a plan that the user has seen. It is shown only if the task gets no further.
    held: Option<Vec<Notice>>,
    /// A release that is gone is not the last word, since there are sources to go by.
    pub has_sources_left: bool,
}

/// What the last attempt told.
#[derive(Default)]
pub(super) struct Account {
    /// The digest of a plan that nothing blocks, and whether it has changes.
    pub proposal: Option<(String, bool)>,
    /// It ended at a plan other than the one agreed to.
    pub is_stale: bool,
    pub is_gone: bool,
    is_explained: bool,
}

impl<'a> Follower<'a> {
    /// `checked` are the findings that the order's concerns stand for.
    pub(super) fn new(form: Form, bundle: &'a Bundle, checked: Vec<Finding>) -> Self {
        let mut presenter = Presenter::new(form);
        presenter.kept = checked;
        Self { presenter, form, bundle, held: None, has_sources_left: false }
    }

    pub(super) fn skip_plan(&mut self) {
        self.held = Some(Vec::new());
    }

    /// With how the task ended, as the exit status has it.
    pub(super) async fn follow(&mut self, server: &Server, id: &str) -> (Account, Result<(), Failure>) {
        let (mut log, mut account) = (server.log(id), Account::default());
        let ended = loop {
            match log.next().await {
                Ok(Heard::Entry(entry)) => self.hear(entry, &mut account),
                Ok(Heard::End(task)) => break Ok(task.status),
                Err(fault) => break Err(fault),
            }
        };
        self.presenter.clear_display();
        for notice in self.held.take().into_iter().flatten() {
            self.show(&notice);
        }
        let result = server.check(ended).and_then(|status| self.conclude(&status, &account));
        (account, result)
    }

    /// A reader that has gone away does not change the exit status, which is the task's.
    pub(super) fn show(&mut self, notice: &Notice) {
        _ = self.presenter.print(notice, self.bundle);
    }

    fn hear(&mut self, Entry { kind, text, mut detail, .. }: Entry, account: &mut Account) {
        if kind == EntryKind::Retry {
            *account = Account::default();
            self.held.iter_mut().for_each(Vec::clear);
            self.presenter.reset();
            if self.form == Form::Run(Format::Json) {
                _ = writeln!(io::stdout(), "{}", json!({ "event": "retry", "message": printable(text.trim()) }));
            }
        }
        make_printable(&mut detail);
        // The server's own entries are only text, and a newer one may tell what this program does not know.
        let Ok(notice) = serde_json::from_value(detail) else { return self.presenter.say(&printable(&text)) };
        account.note(&notice);
        // If a later attempt finds the release gone, that is this one's doing.
        self.has_sources_left &= !matches!(notice, Notice::Began { .. });
        match (&notice, &mut self.held) {
            (Notice::Gone { .. }, _) if self.has_sources_left => return,
            (Notice::Began { .. } | Notice::Stale, held) => *held = None,
            (Notice::Locked { .. }, _) | (_, None) => {}
            (_, Some(held)) => return held.push(notice),
        }
        self.show(&notice);
    }

    fn conclude(&mut self, status: &Status, account: &Account) -> Result<(), Failure> {
        let failure = match status.state {
            State::Succeeded => return Ok(()),
            State::Failed if account.is_explained || account.is_stale => return Err(Failure::Reported),
            State::Cancelled => Failure::Interrupted,
            _ => Failure::Reported,
        };
        let mut finding = Finding::error("server/task", format!("the task {} {}", status.id, fate(status.state)));
        finding.notes.extend(status.message.clone());
        self.show(&Notice::Finding { finding: Complaint::of(&finding, self.bundle) });
        Err(failure)
    }
}

impl Account {
    fn note(&mut self, notice: &Notice) {
        let is_error = |complaint: &Complaint| complaint.remark.severity == Severity::Error;
        match notice {
            Notice::Proposed { digest, has_changes } => self.proposal = Some((digest.clone(), *has_changes)),
            Notice::Stale => self.is_stale = true,
            Notice::Plan { .. } => self.is_stale = false,
            Notice::Gone { .. } => self.is_gone = true,
            Notice::Findings { findings } if findings.iter().any(is_error) => self.explain(),
            Notice::Finding { finding } if is_error(finding) => self.explain(),
            Notice::Ended { .. } => self.explain(),
            Notice::Rehearsal { parts } => parts.iter().for_each(|part| self.note(part)),
            _ => {}
        }
    }

    fn explain(&mut self) {
        (self.is_explained, self.is_stale) = (true, false);
    }
}

pub(super) fn fate(state: State) -> &'static str {
    match state {
        State::Queued => "is queued",
        State::Running => "is running",
        State::Succeeded => "has succeeded",
        State::Failed => "has failed",
        State::Cancelled => "was cancelled",
        State::Skipped => "was skipped",
    }
}

/// But for the values that a plan changes, which programs get exactly, and which are escaped where they become text.
pub(super) fn make_printable(detail: &mut Value) {
    match detail {
        Value::String(text) => *text = printable(text).into_owned(),
        Value::Array(items) => items.iter_mut().for_each(make_printable),
        Value::Object(map) => {
            let others = map.iter_mut().filter(|(key, _)| !matches!(key.as_str(), "before" | "after"));
            others.for_each(|(_, inner)| make_printable(inner));
        }
        _ => {}
    }
}
