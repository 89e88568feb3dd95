//! A plan as a comment on a pull request. All that comes from a file or a cluster is inside a code fence.

use std::fmt::Write;

use super::view::View;
use crate::report::printable;

/// GitHub refuses a comment of more than 65,536 characters, and there are three blocks.
const MOST_BLOCK_BYTES: usize = 20_000;

impl View {
    pub(in crate::cluster) fn markdown(&self) -> String {
        let title = match (self.is_blocked, self.summary.is_empty()) {
            (true, true) => "cannot go ahead".to_owned(),
            (true, false) => format!("cannot go ahead ({})", self.tally()),
            (false, _) => self.tally(),
        };
        let mut plan = vec![format!("# {}", self.heading)];
        for entry in &self.objects {
            let sign = match entry.action.as_str() {
                "create" => '+',
                "prune" | "delete" => '-',
                "keep" => '#',
                _ => '!',
            };
            plan.push(format!("{sign} {} {}", entry.action, entry.subject.shown));
            plan.extend(
                entry
                    .rows()
                    .into_iter()
                    .map(|(sign, row)| format!("{}     {row}", if sign == '~' { '!' } else { sign })),
            );
        }
        plan.extend(self.notes.iter().map(|note| format!("# {note}")));
        let mut text = format!("### skeg plan: {title}\n\n{}", fence("diff", &plan));

        let verdicts = self.rehearsal.iter().map(|it| format!("{}: {} {}", it.outcome, it.subject.shown, it.detail));
        let sections =
            [("Rehearsal", verdicts.collect::<Vec<_>>()), ("Findings", self.findings.iter().map(finding).collect())];
        for (heading, lines) in sections.iter().filter(|(_, lines)| !lines.is_empty()) {
            _ = write!(text, "\n#### {heading}\n\n{}", fence("text", lines));
        }
        text
    }
}

fn finding(record: &serde_json::Value) -> String {
    let part = |key: &str| record[key].as_str().unwrap_or_default();
    let mut text = format!("{}[{}]: {}", part("event"), part("rule"), part("message"));
    if record["file"].is_string() {
        _ = write!(text, "\n  at {}:{} in {}", part("file"), record["line"], part("object"));
    }
    if record["help"].is_string() {
        _ = write!(text, "\n  help: {}", part("help"));
    }
    printable(&text).into_owned()
}

/// The fence is longer than any run of backticks in it.
fn fence(language: &str, lines: &[String]) -> String {
    let mut body = String::new();
    for (number, line) in lines.iter().enumerate() {
        if body.len() + line.len() > MOST_BLOCK_BYTES {
            _ = writeln!(body, "... and {} more lines", lines.len() - number);
            break;
        }
        body.extend([line, "\n"]);
    }
    let longest = body.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{body}{fence}\n")
}
