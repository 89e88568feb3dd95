//! Findings as a person reads them, in the style of rustc. All text passes the bundle's redactor on its way out.

mod excerpt;

use std::borrow::Cow;
use std::io::Write;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use skeg_diagnostic::{Finding, Severity, count};
use skeg_source::Bundle;

use self::excerpt::Excerpt;

/// Prints findings to standard error, and then how many there are.
pub(crate) fn print_all(findings: &[Finding], bundle: &Bundle) {
    let text: String = findings.iter().map(|finding| render(finding, Some(bundle))).collect();
    print(&(text + &count_line(findings)));
}

/// Empty unless there are several that matter.
pub(crate) fn count_line(findings: &[Finding]) -> String {
    let are_several = findings.iter().filter(|finding| finding.severity > Severity::Note).count() > 1;
    if are_several { format!("found {}\n", tally(findings)) } else { String::new() }
}

/// Prints a finding that has nothing to do with a source.
pub(crate) fn print_plain(finding: &Finding) {
    print(&render(finding, None));
}

/// One finding, in colour and with a final line feed.
pub(crate) fn render(finding: &Finding, bundle: Option<&Bundle>) -> String {
    render_as(finding.rule, finding, bundle)
}

pub(crate) fn render_as(rule: &str, finding: &Finding, bundle: Option<&Bundle>) -> String {
    let clean = |text: &str| {
        let redacted = bundle.map_or(Cow::Borrowed(text), |bundle| bundle.redactor().redact(text));
        printable(&redacted).into_owned()
    };
    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let mut title = level.primary_title(clean(&finding.message));
    if finding.severity > Severity::Note && rule.contains('/') {
        title = title.id(rule);
    }
    let excerpts = bundle.map(|bundle| Excerpt::all(finding, bundle)).unwrap_or_default();
    let mut group = Group::with_title(title);
    // Labels that have no line to stand under.
    let mut elsewhere = Vec::new();
    for excerpt in &excerpts {
        if excerpt.file.is_mention {
            group = group.element(Origin::path(printable(&excerpt.file.name)));
            let labels = excerpt.marks.iter().filter(|mark| !mark.is_primary).filter_map(|mark| mark.label);
            elsewhere.extend(labels.map(|label| clean(&format!("in {}: {label}", excerpt.file.name))));
            continue;
        }
        let marks = excerpt.marks.iter().map(|mark| {
            let kind = if mark.is_primary { AnnotationKind::Primary } else { AnnotationKind::Context };
            kind.span(mark.range.clone()).label(mark.label.map(clean))
        });
        let snippet = Snippet::source(&excerpt.text).line_start(excerpt.first_line).path(printable(&excerpt.file.name));
        group = group.element(snippet.fold(false).annotations(marks));
    }
    let subject = finding.object.as_ref().map(|object| match &finding.field {
        Some(field) => format!("in {object}, at {field}"),
        None => format!("in {object}"),
    });
    let notes = subject.iter().map(|it| printable(it).into_owned()).chain(finding.notes.iter().map(|it| clean(it)));
    group = group.elements(notes.chain(elsewhere).map(|note| Level::NOTE.message(note)));
    group = group.elements(finding.help.iter().map(|help| Level::HELP.message(clean(help))));
    Renderer::styled().render(&[group]) + if excerpts.is_empty() { "\n" } else { "\n\n" }
}

/// "2 errors and 1 warning".
pub(crate) fn tally(findings: &[Finding]) -> String {
    let counts = [Severity::Error, Severity::Warning].into_iter().filter_map(|severity| {
        let number = findings.iter().filter(|finding| finding.severity == severity).count();
        (number > 0).then(|| count(number, severity.as_str()))
    });
    counts.collect::<Vec<_>>().join(" and ")
}

/// Text from a file or a cluster, with whatever could command the terminal written as an escape.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    let commands = |c: char| {
        (c.is_control() && !matches!(c, '\n' | '\t')) || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    if !text.contains(commands) {
        return text.into();
    }
    text.chars().map(|c| if commands(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}

/// Drops the colours unless standard error is a terminal. If it is closed there is no one left to tell.
pub(crate) fn print(text: &str) {
    _ = anstream::stderr().write_all(text.as_bytes());
}
