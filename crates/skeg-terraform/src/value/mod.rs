//! Values. A clone shares its contents; each value knows where it was written and whether it is sensitive.

mod collection;
mod compare;
mod convert;
mod number;
mod text;
mod types;
mod unknown;

use std::sync::Arc;

use ecow::EcoString;
use skeg_diagnostic::Span;

use crate::fault::{MAX_VALUE_DEPTH, Result, check_size, limit};
pub use collection::{Entry, Record, Sequence};
pub(crate) use collection::{NODE_BYTES, Shape};
pub use number::Number;
pub(crate) use text::Builder;
pub use text::Text;
pub use types::Type;
pub(crate) use types::{Attribute, unify};
pub use unknown::{STAND_IN, UNKNOWN_RULE, Unknown};

#[derive(Clone, Debug)]
pub struct Value {
    pub data: Data,
    pub span: Option<Span>,
    mark: Mark,
}

#[derive(Clone, Debug)]
pub enum Data {
    Null(Type),
    Unknown(Arc<Unknown>),
    Bool(bool),
    Number(Number),
    String(Text),
    /// A list, a set or a tuple.
    Sequence(Arc<Sequence>),
    /// A map or an object.
    Record(Arc<Record>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mark {
    Public,
    /// A sensitive string whose pieces say which of its bytes are secret.
    Parts,
    Whole,
}

impl Value {
    pub fn null() -> Self {
        Data::Null(Type::Any).into()
    }

    pub fn is_null(&self) -> bool {
        matches!(self.data, Data::Null(_))
    }

    pub fn is_unknown(&self) -> bool {
        matches!(self.data, Data::Unknown(_))
    }

    pub fn is_true(&self) -> bool {
        matches!(self.data, Data::Bool(true))
    }

    pub fn as_str(&self) -> Option<&str> {
        match &self.data {
            Data::String(text) => Some(text.as_str()),
            _ => None,
        }
    }

    /// The string; empty for any other value.
    pub fn text(&self) -> &str {
        self.as_str().unwrap_or_default()
    }

    pub fn as_number(&self) -> Option<&Number> {
        match &self.data {
            Data::Number(number) => Some(number),
            _ => None,
        }
    }

    pub fn is_sensitive(&self) -> bool {
        self.mark != Mark::Public
    }

    /// Whether it, or anything in it, is sensitive.
    pub fn holds_sensitive(&self) -> bool {
        self.summary().sensitive
    }

    pub fn sensitive_if(mut self, sensitive: bool) -> Self {
        if sensitive {
            self.mark = Mark::Whole;
        }
        self
    }

    pub fn at(mut self, span: impl Into<Option<Span>>) -> Self {
        self.span = span.into().or(self.span);
        self
    }

    /// The value as a message may show it: its type alone, if it is sensitive or large.
    pub fn describe(&self) -> String {
        match &self.data {
            _ if self.is_sensitive() => "a sensitive value".to_owned(),
            Data::Bool(flag) => flag.to_string(),
            Data::Number(number) => number.to_string(),
            Data::String(text) if text.as_str().len() <= 200 => format!("{:?}", text.as_str()),
            _ => self.kind().to_owned(),
        }
    }

    /// The kind of its type, with an article.
    pub fn kind(&self) -> &'static str {
        match &self.data {
            Data::Null(_) => "null",
            Data::Unknown(_) => "an unknown value",
            _ => self.ty().kind(),
        }
    }

    /// Makes it sensitive as Terraform counts that. The bytes of a string that is so already stay as secret as they are.
    pub(crate) fn marked_if(self, sensitive: bool) -> Self {
        let is_public = !self.is_sensitive();
        self.sensitive_if(sensitive && is_public)
    }

    pub(crate) fn public(mut self) -> Self {
        self.mark = Mark::Public;
        self
    }

    /// Takes other data, and keeps the place and the mark.
    pub(crate) fn with(&self, other: impl Into<Self>) -> Self {
        other.into().at(self.span).sensitive_if(self.is_sensitive())
    }

    pub(crate) fn bytes(&self) -> usize {
        self.summary().bytes
    }

    /// The size of the parts that no other value shares.
    pub(crate) fn own_bytes(&self) -> usize {
        NODE_BYTES
            + match &self.data {
                Data::String(text) if !text.is_shared() => text.as_str().len(),
                Data::Sequence(sequence) if Arc::strong_count(sequence) > 1 => 0,
                Data::Record(record) if Arc::strong_count(record) > 1 => 0,
                _ => self.children().map(Self::own_bytes).sum(),
            }
    }

    pub(crate) fn check_limits(&self) -> Result<()> {
        let summary = self.summary();
        if summary.depth > MAX_VALUE_DEPTH {
            return Err(limit(format!("this value nests more than {MAX_VALUE_DEPTH} levels deep")));
        }
        check_size(summary.bytes)
    }
}

impl From<Data> for Value {
    fn from(data: Data) -> Self {
        Self { data, span: None, mark: Mark::Public }
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Data::Bool(flag).into()
    }
}

impl From<Number> for Value {
    fn from(number: Number) -> Self {
        Data::Number(number).into()
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Number::from(i64::try_from(count).unwrap_or(i64::MAX)).into()
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Data::String(Text::new(text)).into()
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl From<&EcoString> for Value {
    fn from(text: &EcoString) -> Self {
        text.as_str().into()
    }
}
