//! Strings that remember where their bytes were written, and which of them are secret.

use std::ops::Range;
use std::sync::Arc;

use ecow::EcoVec;
use skeg_diagnostic::{File, Span};
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::{Data, Mark, Value};
use crate::fault::{Result, check_size};

/// Always in Unicode's composed form, as in Terraform.
#[derive(Clone, Debug)]
pub struct Text {
    string: Arc<str>,
    /// They cover the string, in order. Without any, all of it comes from the span of its value.
    pieces: EcoVec<Piece>,
}

#[derive(Clone, Copy, Debug)]
struct Piece {
    start: usize,
    span: Option<Span>,
    /// The bytes stand in the source as they are, so an offset in one is an offset in the other.
    verbatim: bool,
    secret: bool,
}

/// Joins strings and keeps their pieces.
#[derive(Default)]
pub(crate) struct Builder {
    string: String,
    pieces: EcoVec<Piece>,
}

impl Text {
    pub fn as_str(&self) -> &str {
        &self.string
    }

    pub(super) fn is_shared(&self) -> bool {
        Arc::strong_count(&self.string) > 1
    }

    pub(super) fn new(text: &str) -> Self {
        let string = if is_composed(text) { text.into() } else { text.nfc().collect::<String>().into() };
        Self { string, pieces: EcoVec::new() }
    }

    pub(super) fn shared(&self) -> Arc<str> {
        Arc::clone(&self.string)
    }
}

impl Value {
    /// Where a range of this string was written.
    pub fn locate(&self, range: Range<usize>) -> Option<Span> {
        let mut spans = self.pieces(range).map(|(_, piece)| piece.span);
        let first = spans.next().flatten().or(self.span)?;
        // What runs on from text into an interpolation ends where that does.
        let last = spans.next_back().flatten().filter(|last| last.file == first.file && last.start() >= first.end());
        Some(last.map_or(first, |last| Span::new(first.file, first.start()..last.end())))
    }

    /// Whether any byte in a range of this string is secret.
    pub fn is_secret_at(&self, range: Range<usize>) -> bool {
        self.is_sensitive() && self.pieces(range).any(|(_, piece)| piece.secret)
    }

    /// A range of this string, which still knows where it was written.
    pub fn slice(&self, range: Range<usize>) -> Self {
        let mut builder = Builder::default();
        builder.append(self, range);
        let slice = builder.finish().at(self.span);
        // Terraform holds every part of a sensitive string to be sensitive, though no byte of this one may be secret.
        if self.is_sensitive() && !slice.is_sensitive() { Self { mark: self.mark, ..slice } } else { slice }
    }

    pub(crate) fn from_file(file: &File) -> Self {
        let mut builder = Builder::default();
        builder.verbatim(&file.text, Span::new(file.id, 0..file.text.len()));
        builder.finish()
    }

    /// The pieces under `range`, cut to it, each with its bytes.
    fn pieces(&self, range: Range<usize>) -> impl DoubleEndedIterator<Item = (Range<usize>, Piece)> {
        let all: &[Piece] = match &self.data {
            Data::String(text) => &text.pieces,
            _ => &[],
        };
        let first = all.partition_point(|piece| piece.start <= range.start).saturating_sub(1);
        let end = all.partition_point(|piece| piece.start < range.end).max(first + 1);
        (first..end).map(move |at| {
            let whole = Piece { start: 0, span: self.span, verbatim: false, secret: self.is_sensitive() };
            let mut piece = all.get(at).copied().unwrap_or(whole);
            let bytes =
                piece.start.max(range.start)..all.get(at + 1).map_or(range.end, |next| next.start.min(range.end));
            if let Some(span) = piece.span.filter(|_| piece.verbatim) {
                let offset = |at: usize| (at - piece.start).min(span.range().len());
                piece.span = Some(span.within(offset(bytes.start)..offset(bytes.end)));
            }
            piece.span = piece.span.or(self.span);
            piece.secret = self.mark == Mark::Whole || (self.mark == Mark::Parts && piece.secret);
            (bytes, piece)
        })
    }
}

impl Builder {
    pub(crate) fn len(&self) -> usize {
        self.string.len()
    }

    /// Punctuation and the like, which was written nowhere.
    pub(crate) fn plain(&mut self, text: &str) {
        self.computed(text, None, false);
    }

    pub(crate) fn computed(&mut self, text: &str, span: Option<Span>, secret: bool) {
        self.push(text, Piece { start: 0, span, verbatim: false, secret });
    }

    pub(crate) fn verbatim(&mut self, text: &str, span: Span) {
        self.push(text, Piece { start: 0, span: Some(span), verbatim: true, secret: false });
    }

    /// Adds a range of a string.
    pub(crate) fn slice(&mut self, value: &Value, range: Range<usize>) -> Result<()> {
        check_size(self.len() + range.len())?;
        self.append(value, range);
        Ok(())
    }

    pub(crate) fn whole(&mut self, value: &Value) -> Result<()> {
        self.slice(value, 0..value.text().len())
    }

    /// Adds a string at `${ }`. A word is best found where it is used, and lines of text where they were written.
    pub(crate) fn interpolate(&mut self, value: &Value, span: Span) -> Result<()> {
        if value.text().contains('\n') || value.mark == Mark::Parts {
            return self.whole(value);
        }
        self.computed(value.text(), Some(span), value.is_sensitive());
        check_size(self.len())
    }

    /// Makes secret all that was added since the length was `start`.
    pub(crate) fn hide_since(&mut self, start: usize) {
        let mut end = self.len();
        for piece in self.pieces.make_mut().iter_mut().rev() {
            if end <= start {
                break;
            }
            (piece.secret, end) = (true, piece.start);
        }
        self.computed("", None, true);
    }

    pub(crate) fn finish(self) -> Value {
        let secret = self.pieces.iter().any(|piece| piece.secret);
        if !is_composed(&self.string) {
            return Value::from(self.string).sensitive_if(secret);
        }
        let data = Data::String(Text { string: self.string.into(), pieces: self.pieces });
        Value { data, span: None, mark: if secret { Mark::Parts } else { Mark::Public } }
    }

    fn append(&mut self, value: &Value, range: Range<usize>) {
        for (bytes, piece) in value.pieces(range) {
            self.push(&value.text()[bytes], piece);
        }
    }

    fn push(&mut self, text: &str, piece: Piece) {
        let continues = |last: &Piece| {
            !piece.verbatim && !last.verbatim && !piece.secret && !last.secret && last.span == piece.span
        };
        // An empty secret still makes the string sensitive.
        if (!text.is_empty() || piece.secret) && !self.pieces.last().is_some_and(continues) {
            self.pieces.push(Piece { start: self.len(), ..piece });
        }
        self.string.push_str(text);
    }
}

fn is_composed(text: &str) -> bool {
    text.is_ascii() || is_nfc(text)
}
