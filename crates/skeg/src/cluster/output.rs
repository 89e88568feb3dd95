//! What leaves the process other than findings. Text from the cluster is redacted and made harmless here.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use serde_json::Value;
use skeg_model::ObjectId;
use skeg_source::Bundle;

use super::{Format, Session};
use crate::report::printable;

pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(crate) const BUSY: Style = AnsiColor::Cyan.on_default().bold();
pub(crate) const NOTABLE: Style = AnsiColor::Yellow.on_default().bold();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(crate) const QUIET: Style = Style::new().dimmed();

impl Session<'_> {
    pub(super) fn clean(&self, text: &str) -> String {
        clean(text, self.bundle)
    }

    pub(super) fn name(&self, id: &ObjectId) -> String {
        name(id, &self.connection.namespace, self.bundle)
    }

    /// With `--format json`, prints a line to standard output.
    pub(super) fn print_json(&self, record: impl FnOnce() -> Value) -> io::Result<()> {
        if self.format == Format::Json { writeln!(io::stdout(), "{}", harmless(record(), self.bundle)) } else { Ok(()) }
    }
}

pub(super) fn harmless(mut record: Value, bundle: &Bundle) -> Value {
    for text in ["message", "help", "log"] {
        if let Some(Value::String(text)) = record.get_mut(text) {
            *text = printable(&bundle.redactor().redact(text)).into_owned();
        }
    }
    for name in ["object", "namespace", "pod", "container"] {
        if let Some(Value::String(name)) = record.get_mut(name) {
            *name = bundle.redact_name(name);
        }
    }
    record
}

/// Text that may hold anything, as one harmless line.
pub(crate) fn clean(text: &str, bundle: &Bundle) -> String {
    printable(&bundle.redactor().redact(text)).replace('\n', " ")
}

/// `Kind/name`, with the namespace unless it is the run's own.
pub(crate) fn name(id: &ObjectId, own_namespace: &str, bundle: &Bundle) -> String {
    let is_elsewhere = !id.namespace.is_empty() && id.namespace != own_namespace;
    let name = if is_elsewhere { format!("{id} in {}", id.namespace) } else { id.to_string() };
    printable(&bundle.redact_name(&name)).replace('\n', " ")
}

/// `record` with the fields that name an object.
pub(super) fn about(id: &ObjectId, mut record: Value) -> Value {
    record["object"] = id.to_string().into();
    record["namespace"] = (!id.namespace.is_empty()).then(|| id.namespace.as_str()).into();
    record
}

/// A word in the margin, as cargo prints it, and the rest of the line.
pub(crate) fn line(style: Style, word: &str, rest: &str) -> String {
    format!("{style}{word:>10}{style:#} {rest}\n")
}

/// The first row has the headings.
pub(super) fn table<const COLUMNS: usize>(rows: &[[String; COLUMNS]]) -> String {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let draw = |(number, row): (usize, &[String; COLUMNS])| {
        let cells: Vec<_> = row.iter().enumerate().map(|(column, cell)| format!("{cell:0$}", width(column))).collect();
        let text = cells.join("  ");
        if number == 0 { format!("{QUIET}{}{QUIET:#}\n", text.trim_end()) } else { format!("{}\n", text.trim_end()) }
    };
    rows.iter().enumerate().map(draw).collect()
}

/// Drops the colours unless standard error is a terminal. If it is closed there is no one left to tell.
pub(super) fn say(text: &str) {
    _ = anstream::stderr().write_all(text.as_bytes());
}
