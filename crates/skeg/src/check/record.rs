//! Findings as programs read them: placed by line and column, and redacted.

use std::borrow::Cow;
use std::collections::HashMap;

use serde::Serialize;
use skeg_diagnostic::{FileId, Finding, Span};
use skeg_source::Bundle;

/// Columns are counted from the nearest multiple of this, since a whole file can be one line of JSON.
const STRIDE_BYTES: usize = 1024;

#[derive(Serialize)]
pub(crate) struct Record<'a> {
    pub rule: &'static str,
    pub severity: &'static str,
    #[serde(flatten)]
    pub place: Place,
    pub object: Option<&'a str>,
    pub field: Option<&'a str>,
    pub message: Cow<'a, str>,
    pub help: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub related: Vec<Related<'a>>,
}

/// A file may be known without a line and a column.
#[derive(Default, Serialize)]
pub(crate) struct Place {
    pub file: Option<String>,
    pub line: Option<usize>,
    pub column: Option<usize>,
}

#[derive(Serialize)]
pub(crate) struct Related<'a> {
    #[serde(flatten)]
    pub place: Place,
    pub message: Cow<'a, str>,
}

pub(crate) fn records<'a>(findings: &'a [Finding], bundle: &'a Bundle) -> impl Iterator<Item = Record<'a>> {
    let mut places = Places { bundle, characters: HashMap::new() };
    let redact = |text: &'a String| bundle.redactor().redact(text);
    findings.iter().map(move |finding| Record {
        rule: finding.rule,
        severity: finding.severity.as_str(),
        place: finding.span.map(|span| places.of(span)).unwrap_or_default(),
        object: finding.object.as_deref(),
        field: finding.field.as_deref(),
        message: redact(&finding.message),
        help: finding.help.as_ref().map(redact),
        notes: finding.notes.iter().map(redact).collect(),
        related: finding
            .related
            .iter()
            .map(|it| Related { place: places.of(it.span), message: redact(&it.text) })
            .collect(),
    })
}

impl Record<'_> {
    /// Everything that it says, for formats that have one text.
    pub(super) fn text(&self) -> String {
        let subject = self.object.map(|object| format!("{object}: ")).unwrap_or_default();
        let mut lines = vec![subject + &self.message];
        lines.extend(self.notes.iter().map(|note| format!("note: {note}")));
        lines.extend(self.help.iter().map(|help| format!("help: {help}")));
        lines.join("\n")
    }
}

struct Places<'a> {
    bundle: &'a Bundle,
    /// For each file, the characters before each stride.
    characters: HashMap<FileId, Vec<usize>>,
}

impl Places<'_> {
    fn of(&mut self, span: Span) -> Place {
        let file = self.bundle.files.get(span.file);
        if file.is_mention {
            return Place { file: Some(file.name.clone()), ..Place::default() };
        }
        let bytes = file.text.as_bytes();
        let count = |bytes: &[u8]| bytes.iter().filter(|&&byte| byte & 0xC0 != 0x80).count();
        let strides = self.characters.entry(span.file).or_insert_with(|| vec![0]);
        let mut before = |offset: usize| {
            while strides.len() <= offset / STRIDE_BYTES {
                let last = strides.len() - 1;
                strides.push(strides[last] + count(&bytes[last * STRIDE_BYTES..][..STRIDE_BYTES]));
            }
            strides[offset / STRIDE_BYTES] + count(&bytes[offset - offset % STRIDE_BYTES..offset])
        };
        let start = file.text.floor_char_boundary(span.start());
        let line = file.line_number(start);
        let column = before(start) - before(file.line(line).start) + 1;
        Place { file: Some(file.name.clone()), line: Some(line), column: Some(column) }
    }
}
