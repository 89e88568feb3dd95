use std::ops::{Deref, DerefMut};

use crate::Span;

/// Something to tell the user about their input. It is boxed, so that it is cheap as the error of a `Result`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Details {
    /// A stable name, `area/fault`.
    pub rule: &'static str,
    pub severity: Severity,
    /// What is wrong: one line, in lower case, with no full stop.
    pub message: String,
    pub span: Option<Span>,
    /// A few words to show under `span`.
    pub label: Option<String>,
    /// Other places that take part.
    pub related: Vec<Label>,
    /// The object at fault, as `Kind/name`.
    pub object: Option<String>,
    pub field: Option<String>,
    pub notes: Vec<String>,
    /// What to do about it.
    pub help: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub span: Span,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Note,
    Warning,
    Error,
}

impl Finding {
    pub fn new(severity: Severity, rule: &'static str, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            rule,
            severity,
            message: message.into(),
            span: None,
            label: None,
            related: Vec::new(),
            object: None,
            field: None,
            notes: Vec::new(),
            help: None,
        }))
    }

    pub fn error(rule: &'static str, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, rule, message)
    }

    pub fn warning(rule: &'static str, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, rule, message)
    }

    pub fn at(mut self, span: impl Into<Option<Span>>) -> Self {
        self.span = span.into();
        self
    }

    pub fn label(mut self, text: impl Into<String>) -> Self {
        self.label = Some(text.into());
        self
    }

    pub fn related(mut self, span: Span, text: impl Into<String>) -> Self {
        self.related.push(Label { span, text: text.into() });
        self
    }

    pub fn note(mut self, text: impl Into<String>) -> Self {
        self.notes.push(text.into());
        self
    }

    pub fn help(mut self, text: impl Into<String>) -> Self {
        self.help = Some(text.into());
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl Deref for Finding {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl DerefMut for Finding {
    fn deref_mut(&mut self) -> &mut Details {
        &mut self.0
    }
}

impl Severity {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}
