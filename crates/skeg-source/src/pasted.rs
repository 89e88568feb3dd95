//! Causes of a syntax error that come with text from a web page or another system, and that no parser names.

use skeg_diagnostic::{Files, Finding};

/// Only this much is searched on each side of an error. A whole file can be one line.
const NEAR_BYTES: usize = 400;

/// Replaces the help of a syntax error, if such a cause is on its line or the one before.
pub(crate) fn explain(finding: &mut Finding, files: &Files) {
    let is_syntax = finding.rule.ends_with("/syntax") || finding.rule == "source/project";
    let Some(span) = finding.span.filter(|_| is_syntax) else { return };
    let file = files.get(span.file);
    let line = file.line_number(span.start());
    let start = file.line(line.saturating_sub(1).max(1)).start.max(span.start().saturating_sub(NEAR_BYTES));
    let end = file.line(line).end.min(span.start() + NEAR_BYTES);
    let near = file.text.get(file.text.floor_char_boundary(start)..file.text.floor_char_boundary(end));
    let near = near.unwrap_or_default();
    let leads = |mark: &str| near.lines().any(|line| line.trim_start_matches([' ', '\t']).starts_with(mark));
    let here = file.text.get(span.start()..).unwrap_or_default();
    let help = if leads("```") {
        "delete the lines of backticks, which are the fence of a Markdown code block"
    } else if (leads("//") || file.text.starts_with("//")) && finding.rule == "yaml/syntax" {
        "`//` starts no comment in YAML or JSON: delete that line, or in YAML use `#`"
    } else if leads("\u{a0}") || near.contains(":\u{a0}") || here.starts_with('\u{a0}') {
        "there is a no-break space here, as a web page has: type a plain space in its place"
    } else if here.starts_with(['“', '”']) {
        "this quote is curly: type a plain `\"` in its place"
    } else if near.trim_end().contains('\r') && !near.contains('\n') && finding.rule != "yaml/syntax" {
        "its lines end in a carriage return alone: save it with line feeds"
    } else {
        return;
    };
    finding.help = Some(help.to_owned());
}
