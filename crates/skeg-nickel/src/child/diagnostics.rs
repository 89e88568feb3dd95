//! Nickel's own diagnostics, as reports.

use nickel_lang_core::error::{Diagnostic, Error, EvalErrorKind, ImportErrorKind, IntoDiagnostics, Label, LabelStyle};
use nickel_lang_core::files::{FileId, Files};
use nickel_lang_core::identifier::LocIdent;
use nickel_lang_core::position::RawSpan;

use super::machine::fields;
use super::sources::Sources;
use crate::wire::{Cause, Report};

/// How many characters of a computed value to quote.
const QUOTED_CHARACTERS: usize = 200;

pub(super) fn reports(error: Error, mut files: Files, sources: &mut Sources) -> Vec<Report> {
    let cause = cause(&error);
    let blamed = Blamed::of(&error);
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
    if let Some((blamed, report)) = blamed.zip(reports.first_mut()) {
        blamed.point_at_extra_fields(report, sources);
    }
    reports
}

/// A record that broke a contract.
struct Blamed {
    keys: Vec<LocIdent>,
    contract: String,
}

impl Blamed {
    fn of(error: &Error) -> Option<Self> {
        let Error::EvalError(error) = error else { return None };
        let EvalErrorKind::BlameError { evaluated_arg: Some(value), label } = &error.error else { return None };
        let written = label.typ.to_string();
        let contract = written.trim_end_matches([' ', '}']).rsplit(' ').next()?.to_owned();
        Some(Self { keys: fields(value).map(|(key, _)| *key).collect(), contract })
    }

    /// Nickel points at the whole record, which may start many lines above the slip.
    fn point_at_extra_fields(&self, report: &mut Report, sources: &mut Sources) {
        let Some((_, listed)) = report.message.split_once("extra field") else { return };
        let extra: Vec<_> = self.keys.iter().filter(|key| listed.contains(&format!("`{}`", key.label()))).collect();
        let places = extra.iter().filter_map(|key| sources.place(key.pos.into_opt()?));
        let labels: Vec<_> = places.map(|place| (place, "the contract has no such field".to_owned())).collect();
        if !labels.is_empty() {
            report.labels.retain(|(_, text)| !text.starts_with("applied to") && !text.starts_with("evaluated to"));
            report.labels.splice(0..0, labels);
            report.values.clear();
        }
        if let Some(near) = extra.iter().find_map(|key| sources.closest_field(&self.contract, key.label())) {
            report.help = Some(format!("did you mean `{near}`?"));
            report.notes.clear();
        }
    }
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
        if sources.is_built_in(label.file_id) {
            report.notes.push(format!("{}, in {}: `{quote}`", label.message, sources.library.folder));
        } else if files.is_stdlib(label.file_id) {
            report.notes.push(format!("{}, in the standard library: `{quote}`", label.message));
        } else if !quote.starts_with('%') {
            // What starts with `%` is Nickel's private name for a value that it has not computed.
            report.values.push(format!("{}: `{quote}`", label.message));
        }
    }
}
