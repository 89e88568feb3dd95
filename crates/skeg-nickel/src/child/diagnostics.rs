//! Nickel's own diagnostics, as reports.

use nickel_lang_core::error::{Diagnostic, Error, EvalErrorKind, ImportErrorKind, IntoDiagnostics, Label, LabelStyle};
use nickel_lang_core::files::{FileId, Files};
use nickel_lang_core::position::RawSpan;

use super::sources::Sources;
use crate::wire::{Cause, Report};

/// How many characters of a computed value to quote.
const QUOTED_CHARACTERS: usize = 200;

pub(super) fn reports(error: Error, mut files: Files, sources: &mut Sources) -> Vec<Report> {
    let cause = cause(&error);
    let mut reports: Vec<Report> = Vec::new();
    for mut diagnostic in error.into_diagnostics(&mut files) {
        let is_sequel = diagnostic.severity < Diagnostic::<FileId>::warning().severity;
        let message = diagnostic.message.lines().map(str::trim).collect::<Vec<_>>().join(": ");
        if !is_sequel || reports.is_empty() {
            reports.push(Report::new(cause, &message, None));
        }
        let Some(report) = reports.last_mut() else { continue };
        if report.message != message && !message.is_empty() {
            report.notes.push(message);
        }
        diagnostic.labels.sort_by_key(|label| label.style != LabelStyle::Primary);
        for label in diagnostic.labels {
            add_label(report, label, &files, sources);
        }
        report.notes.extend(diagnostic.notes.into_iter().filter(|note| !note.is_empty()));
    }
    reports
}

fn cause(error: &Error) -> Cause {
    match error {
        Error::ParseErrors(_) => Cause::Syntax,
        Error::TypecheckError(_) => Cause::Type,
        Error::ImportError(error) if matches!(**error, ImportErrorKind::ParseErrors(..)) => Cause::Syntax,
        Error::ImportError(_) => Cause::Import,
        Error::EvalError(error) => match error.error {
            EvalErrorKind::BlameError { .. } => Cause::Contract,
            EvalErrorKind::MissingFieldDef { .. } => Cause::Undefined,
            _ => Cause::Evaluation,
        },
        _ => Cause::Evaluation,
    }
}

/// A label that is not in one of the user's files becomes a note.
fn add_label(report: &mut Report, label: Label<FileId>, files: &Files, sources: &mut Sources) {
    if let Some(place) = sources.place(RawSpan::from_range(label.file_id, label.range.clone())) {
        report.labels.push((place, label.message));
    } else if let Some(name) = sources.variable(label.file_id) {
        let note = format!("the value comes from the variable `{name}`");
        if !report.notes.contains(&note) {
            report.notes.push(note);
        }
    } else {
        let text = files.source(label.file_id).get(label.range).unwrap_or_default();
        let mut quote = text.split_whitespace().collect::<Vec<_>>().join(" ");
        if let Some((end, _)) = quote.char_indices().nth(QUOTED_CHARACTERS) {
            quote.replace_range(end.., "...");
        }
        if files.is_stdlib(label.file_id) {
            report.notes.push(format!("{}, in the standard library: `{quote}`", label.message));
        } else if !quote.starts_with('%') {
            // What starts with `%` is Nickel's private name for a value that it has not computed.
            report.values.push(format!("{}: `{quote}`", label.message));
        }
    }
}
