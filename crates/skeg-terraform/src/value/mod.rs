//! Values. A clone shares its contents; each value knows where it was written and whether it is sensitive.

mod collection;
mod compare;
mod convert;
mod number;
mod text;
mod types;

use std::sync::Arc;

use ecow::EcoString;
use skeg_diagnostic::{Finding, Span};

use crate::fault::{MAX_VALUE_DEPTH, Result, check_size, limit};
pub use collection::{Entry, Record, Sequence};
pub(crate) use collection::{NODE_BYTES, Shape};
pub use number::Number;
pub(crate) use text::Builder;
pub use text::Text;
pub use types::Type;
pub(crate) use types::{Attribute, unify};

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

/// A value that only an apply can tell. What is computed from it is unknown too, and keeps its name.
#[derive(Clone, Debug)]
pub struct Unknown {
    /// As it was referred to: `aws_iam_role.app.arn`.
    pub name: String,
    pub read_at: Option<Span>,
    /// An object of the attributes that are known all the same.
    known: Option<Value>,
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

    pub fn unknown(name: impl Into<String>) -> Self {
        Data::Unknown(Arc::new(Unknown { name: name.into(), read_at: None, known: None })).into()
    }

    /// An object of which only some attributes are known.
    pub fn partly_known<'a>(name: impl Into<String>, known: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        let known = Some(Self::object(known.into_iter().map(|(name, value)| Entry::new(name, value))));
        Data::Unknown(Arc::new(Unknown { name: name.into(), read_at: None, known })).into()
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

    /// The first unknown value in this one.
    pub fn find_unknown(&self) -> Option<&Self> {
        match &self.data {
            Data::Unknown(_) => Some(self),
            _ if self.summary().unknown => self.children().find_map(Self::find_unknown),
            _ => None,
        }
    }

    /// Refuses a value with an unknown part; `user` is what needs it.
    pub fn require_known(&self, user: &str) -> Result<()> {
        let Some(Data::Unknown(unknown)) = self.find_unknown().map(|value| &value.data) else { return Ok(()) };
        let message = format!("{user} needs `{}`, which is known only once Terraform applies", unknown.name);
        let fault = Finding::error("terraform/unknown", message).at(unknown.read_at.or(self.span));
        Err(fault.help("take the value from a variable, and set that with `--var`"))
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

    /// One step into an unknown value; `step` is how it is written.
    pub(crate) fn step_into(&self, attribute: Option<&str>, step: &str, read_at: Span) -> Self {
        let Data::Unknown(unknown) = &self.data else { return self.clone() };
        let known = attribute.zip(unknown.known.as_ref()).and_then(|(name, known)| known.get(name)).cloned();
        let deeper = || Unknown { name: format!("{}{step}", unknown.name), read_at: Some(read_at), known: None };
        known.unwrap_or_else(|| Data::Unknown(Arc::new(deeper())).into()).sensitive_if(self.is_sensitive())
    }

    /// Notes where an unknown value entered the computation, if that is not noted yet.
    pub(crate) fn read_at(mut self, span: Span) -> Self {
        if let Data::Unknown(unknown) = &mut self.data
            && unknown.read_at.is_none()
        {
            Arc::make_mut(unknown).read_at = Some(span);
        }
        self
    }

    /// The result of a computation that this unknown value takes part in.
    pub(crate) fn derived(&self) -> Self {
        let mut derived = self.clone();
        if let Data::Unknown(unknown) = &mut derived.data
            && unknown.known.is_some()
        {
            Arc::make_mut(unknown).known = None;
        }
        derived
    }

    pub(crate) fn bytes(&self) -> usize {
        self.summary().bytes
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
