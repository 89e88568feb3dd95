//! The source lines shown with a finding, with their secrets hidden.

use std::ops::Range;
use std::sync::Arc;

use skeg_diagnostic::{File, Finding, Span};
use skeg_model::MASK;
use skeg_source::Bundle;

use super::printable;

/// Marks this few lines apart are shown with the lines between them.
const NEAR_LINES: usize = 6;
/// How much of a line to keep on each side of a mark. A whole file can be one line of JSON.
const MARGIN_BYTES: usize = 400;

pub(super) struct Excerpt<'a> {
    pub file: Arc<File>,
    pub first_line: usize,
    pub text: String,
    pub marks: Vec<Mark<'a>>,
}

pub(super) struct Mark<'a> {
    pub range: Range<usize>,
    pub label: Option<&'a str>,
    pub is_primary: bool,
}

impl<'a> Excerpt<'a> {
    /// The excerpt with the finding's own place comes first.
    pub(super) fn all(finding: &'a Finding, bundle: &Bundle) -> Vec<Self> {
        let primary = finding.span.map(|span| (span, finding.label.as_deref(), true));
        let related = finding.related.iter().map(|label| (label.span, Some(label.text.as_str()), false));
        let mut groups: Vec<(Span, Vec<Mark<'a>>)> = Vec::new();
        for (span, label, is_primary) in primary.into_iter().chain(related) {
            let file = bundle.files.get(span.file);
            let (range, lines) = first_line_of(span, &file);
            let mark = Mark { range, label, is_primary };
            if let Some((shown, marks)) = groups.iter_mut().find(|(shown, _)| is_near(*shown, lines, &file)) {
                *shown = Span::new(file.id, shown.start().min(lines.start())..shown.end().max(lines.end()));
                marks.push(mark);
            } else {
                groups.push((lines, vec![mark]));
            }
        }
        groups.into_iter().map(|(shown, marks)| Self::new(shown, marks, bundle)).collect()
    }

    fn new(shown: Span, mut marks: Vec<Mark<'a>>, bundle: &Bundle) -> Self {
        let file = bundle.files.get(shown.file);
        let source = file.slice(shown);
        let mut hidden = vec![false; source.len()];
        for secret in bundle.secrets_in(shown) {
            hidden[secret].fill(true);
        }
        let mut text = String::new();
        // Where each byte of the source ends up in the text.
        let mut moved = vec![0; source.len() + 1];
        let mut mask_start = None;
        for (at, c) in source.char_indices() {
            let is_hidden = hidden[at] && c != '\n' && (mask_start.is_some() || !c.is_whitespace());
            let is_first_hidden = is_hidden && mask_start.is_none();
            mask_start = is_hidden.then(|| mask_start.unwrap_or(text.len()));
            moved[at..at + c.len_utf8()].fill(mask_start.unwrap_or(text.len()));
            if is_first_hidden {
                text.push_str(MASK);
            } else if !is_hidden && c != '\r' {
                text.push_str(&printable(c.encode_utf8(&mut [0; 4])));
            }
        }
        moved[source.len()] = text.len();
        for mark in &mut marks {
            mark.range = moved[mark.range.start - shown.start()]..moved[mark.range.end - shown.start()];
        }
        Self { first_line: file.line_number(shown.start()), file, text, marks }
    }
}

/// The part of `span` on its first line, and as much of that line as to show.
fn first_line_of(span: Span, file: &File) -> (Range<usize>, Span) {
    let boundary = |at: usize| file.text.floor_char_boundary(at);
    let start = boundary(span.start());
    let line = file.line(file.line_number(start));
    let end = boundary(span.end().min(line.end).min(start + MARGIN_BYTES)).max(start);
    let shown =
        boundary(line.start.max(start.saturating_sub(MARGIN_BYTES)))..boundary(line.end.min(end + MARGIN_BYTES));
    (start..start + file.text[start..end].trim_end().len(), Span::new(file.id, shown))
}

fn is_near(a: Span, b: Span, file: &File) -> bool {
    a.file == b.file
        && a.start().abs_diff(b.start()) <= NEAR_LINES * MARGIN_BYTES
        && file.line_number(a.start()).abs_diff(file.line_number(b.start())) <= NEAR_LINES
}
