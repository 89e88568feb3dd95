use std::ops::Range;

use granit_parser::{ErrorKind, ScanError};
use skeg_diagnostic::{Finding, Span};

/// A fault in a YAML text. Its ranges are bytes of that text, which may be only part of a file, or computed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub rule: &'static str,
    pub message: String,
    pub range: Range<usize>,
    pub related: Option<(Range<usize>, &'static str)>,
    pub help: Option<&'static str>,
}

impl Error {
    pub fn new(rule: &'static str, message: impl Into<String>, range: Range<usize>) -> Self {
        Self { rule, message: message.into(), range, related: None, help: None }
    }

    pub fn help(self, help: &'static str) -> Self {
        Self { help: Some(help), ..self }
    }

    pub fn related(self, range: Range<usize>, text: &'static str) -> Self {
        Self { related: Some((range, text)), ..self }
    }

    /// `place` says where a range of the text was written.
    pub fn into_finding(self, place: impl Fn(Range<usize>) -> Span) -> Finding {
        let mut finding = Finding::error(self.rule, self.message).at(place(self.range));
        finding.help = self.help.map(str::to_owned);
        match self.related {
            Some((range, text)) => finding.related(place(range), text),
            None => finding,
        }
    }

    /// Puts the parser's complaint in the words of someone who has to repair the file. `sibling` is the last key or
    /// item of the innermost open collection.
    pub(crate) fn from_scan(error: &ScanError, text: &str, sibling: Option<&Range<usize>>) -> Self {
        let start = text.floor_char_boundary(error.marker().byte_offset().unwrap_or(0));
        let rest = &text[start..];
        let range = start..start + rest.chars().next().filter(|&c| c != '\n').map_or(0, char::len_utf8);
        let syntax = |message: &str| Self::new("yaml/syntax", message, range.clone());
        let beside = |error: Self, label| Self { related: sibling.map(|range| (range.clone(), label)), ..error };
        match error.kind() {
            ErrorKind::ExpectedBlockMappingKey if rest.starts_with('-') || text[..start].trim_end().ends_with(" -") => {
                beside(syntax("a list item stands among the keys of a map"), "the last key of that map").help(
                    "items need a key of their own: add the key that they belong to above them, \
                     move them under it, or delete them if they are left over",
                )
            }
            ErrorKind::ExpectedBlockMappingKey => {
                beside(syntax("this does not line up with the keys before it"), "the last key of the enclosing map")
                    .help("indent the keys of one map equally, and quote a value that has text after its closing quote")
            }
            ErrorKind::ExpectedBlockSequenceEntry => {
                beside(syntax("this stands among the items of a list without a `-`"), "the last item of that list")
                    .help("start it with `- `, or line it up with the keys of the map that it belongs to")
            }
            ErrorKind::MappingValueNotAllowed | ErrorKind::InvalidColonPlacement => {
                syntax("`: ` cannot stand inside an unquoted value")
                    .help("quote the value; or, if this is a key, line it up with the keys beside it")
            }
            ErrorKind::SimpleKeyExpected | ErrorKind::InvalidSimpleKey => {
                syntax("expected `key: value`").help("put a colon and a space after the key")
            }
            ErrorKind::TabNotAllowed | ErrorKind::TabInBlockIndentation | ErrorKind::TabInIndentation => {
                syntax("YAML cannot be indented with tabs").help("indent with spaces")
            }
            ErrorKind::UnknownAnchor => syntax("this alias names no anchor before it in the document")
                .help("define it with `&name` first, or quote the value if the `*` is text"),
            ErrorKind::UnexpectedCharacter { character: '\0' } => not_text(start),
            ErrorKind::UnexpectedCharacter { character } => {
                syntax(&format!("unexpected character {character:?}")).help("put the value in quotes")
            }
            ErrorKind::UnknownQuotedScalarEscape => syntax("unknown escape in a double-quoted string")
                .help("double the backslash, or use single quotes, which have no escapes"),
            ErrorKind::RecursionLimitExceeded => too_deep(range),
            _ => syntax(&error.info()),
        }
    }

    pub(crate) fn shift(mut self, by: usize) -> Self {
        for range in std::iter::once(&mut self.range).chain(self.related.as_mut().map(|(range, _)| range)) {
            *range = range.start + by..range.end + by;
        }
        self
    }
}

pub(crate) fn too_deep(range: Range<usize>) -> Error {
    Error::new("source/limit", format!("this nests more than {} levels deep", skeg_model::MAX_DEPTH), range)
}

pub(crate) fn not_text(at: usize) -> Error {
    Error::new("yaml/syntax", "a NUL character is not text", at..at + 1)
        .help("if the file is UTF-16 without a byte-order mark, save it as UTF-8")
}
