//! A plan in the terminal.

use std::time::Duration;

use anstyle::{AnsiColor, Style};
use similar::{ChangeTag, TextDiff};
use skeg_deploy::FieldChange;
use skeg_model::{MASK, Value};

use super::view::{ACTIONS, Entry, Verdict, View};
use crate::cluster::output::{BAD, BUSY, GOOD, NOTABLE, QUIET, line};
use crate::report::printable;

/// For each object. A new version of a CRD can change thousands of fields.
const MOST_ROWS: usize = 100;
const MOST_CHARACTERS: usize = 400;
const CONTEXT_LINES: usize = 2;
/// After this the lines are still right, but may not be the fewest.
const DIFF_TIME: Duration = Duration::from_secs(1);

/// A line under an object, and its sign: `+`, `-`, `~` or a space.
pub(super) type Row = (char, String);

impl View {
    pub(in crate::cluster) fn text(&self) -> String {
        let mut text = line(BUSY, "Plan", &self.heading);
        for entry in &self.objects {
            let style = match entry.action.as_str() {
                "create" => GOOD,
                "blocked" | "replace" | "prune" | "delete" => BAD,
                _ => NOTABLE,
            };
            text += &line(style, &entry.action, &entry.subject.shown);
            for (sign, row) in entry.rows() {
                let style = match sign {
                    '+' => AnsiColor::Green.on_default(),
                    '-' => AnsiColor::Red.on_default(),
                    '~' => Style::new(),
                    _ => QUIET,
                };
                text += &line(Style::new(), "", &format!("{style}{sign} {row}{style:#}"));
            }
        }
        text.extend(self.notes.iter().map(|note| line(NOTABLE, "Note", note)));
        text + &line(BUSY, "Planned", &self.tally())
    }

    /// "2 to create, 1 to prune, 9 unchanged".
    pub(in crate::cluster) fn tally(&self) -> String {
        let part = |action: &str| {
            let number = self.summary.get(action)?;
            Some(if matches!(action, "blocked" | "unchanged") {
                format!("{number} {action}")
            } else {
                format!("{number} to {action}")
            })
        };
        let parts: Vec<_> = ACTIONS.into_iter().filter_map(part).collect();
        if parts.is_empty() { "nothing to do".to_owned() } else { parts.join(", ") }
    }
}

pub(in crate::cluster) fn verdicts_text(verdicts: &[Verdict]) -> String {
    let verdicts = verdicts.iter().map(|it| {
        let style = match it.outcome.as_str() {
            "completes" => GOOD,
            "stalls" => BAD,
            _ => NOTABLE,
        };
        line(style, &it.outcome, &format!("{} {}", it.subject.shown, it.detail))
    });
    verdicts.collect()
}

impl Entry {
    pub(super) fn rows(&self) -> Vec<Row> {
        let mut rows: Vec<_> = self.changes.iter().flat_map(rows_of).collect();
        if rows.len() > MOST_ROWS {
            let more = rows.split_off(MOST_ROWS).len();
            rows.push((' ', format!("and {more} more lines; `skeg plan --format json` has them all")));
        }
        rows.extend(self.notes.iter().map(|note| (' ', note.clone())));
        rows
    }
}

fn rows_of(FieldChange { field, before, after, drift }: &FieldChange) -> Vec<Row> {
    let cause = match drift {
        Some(drift) => drift.by.as_ref().map_or_else(|| "  (drift)".to_owned(), |by| format!("  (drift, by {by})")),
        None => String::new(),
    };
    let is_text = |value: &Value| value.is_null() || value.as_str().is_some();
    let has_lines = [before, after].iter().any(|value| value.text().trim_end().contains('\n'));
    let mut rows = match (before, after) {
        _ if has_lines && is_text(before) && is_text(after) => vec![('~', format!("{field}:{cause}"))],
        (Value::Null, _) => vec![('+', format!("{field}: {}{cause}", show(after)))],
        (_, Value::Null) => vec![('-', format!("{field}: {}{cause}", show(before)))],
        _ => vec![('~', format!("{field}: {} -> {}{cause}", show(before), show(after)))],
    };
    if has_lines && is_text(before) && is_text(after) {
        rows.extend(changed_lines(before.text(), after.text()));
    }
    rows.into_iter().map(|(sign, text)| (sign, printable(&text).replace('\n', " "))).collect()
}

fn changed_lines(before: &str, after: &str) -> Vec<Row> {
    let diff = TextDiff::configure().timeout(DIFF_TIME).diff_lines(before, after);
    let mut rows = Vec::new();
    for (number, group) in diff.grouped_ops(CONTEXT_LINES).iter().enumerate() {
        rows.extend((number > 0).then(|| (' ', "  ...".to_owned())));
        for change in group.iter().flat_map(|operation| diff.iter_changes(operation)) {
            let sign = match change.tag() {
                ChangeTag::Insert => '+',
                ChangeTag::Delete => '-',
                ChangeTag::Equal => ' ',
            };
            rows.push((sign, format!("  {}", abridge(change.value().trim_end_matches('\n')))));
        }
    }
    rows
}

fn show(value: &Value) -> String {
    if *value == MASK { MASK.to_owned() } else { abridge(&value.to_string()) }
}

fn abridge(text: &str) -> String {
    let is_long = text.chars().nth(MOST_CHARACTERS).is_some();
    format!("{text:.MOST_CHARACTERS$}{}", if is_long { "..." } else { "" })
}
