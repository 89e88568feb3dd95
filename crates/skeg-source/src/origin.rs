//! Where an object came from. Positions of fields are worked out only when one is asked for.

use std::fmt;
use std::sync::{Arc, OnceLock};

use skeg_diagnostic::{Children, Outline, Span};
use skeg_model::{FieldPath, Step};

#[derive(Clone)]
pub(crate) struct Origin {
    document: Arc<Document>,
    /// The way to the object from the document's root: to an item of a `List`, say.
    prefix: FieldPath,
}

struct Document {
    outline: OnceLock<Outline>,
    make: Box<dyn Fn() -> Outline + Send + Sync>,
}

/// Where a field was written or, if it was not, the nearest field around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// `None` for a list item, and for a whole object.
    pub key: Option<Span>,
    pub value: Span,
    /// The value has no parts with places of their own.
    pub is_leaf: bool,
    /// This is the field that was asked for.
    pub is_exact: bool,
}

impl Origin {
    /// `make` outlines the document. It runs at most once, and only if something is reported.
    pub(crate) fn new(make: impl Fn() -> Outline + Send + Sync + 'static) -> Self {
        let document = Document { outline: OnceLock::new(), make: Box::new(make) };
        Self { document: Arc::new(document), prefix: FieldPath::default() }
    }

    pub(crate) fn child(&self, step: impl Into<Step>) -> Self {
        Self { document: Arc::clone(&self.document), prefix: self.prefix.child(step) }
    }

    pub(crate) fn place(&self, path: &FieldPath) -> Place {
        let (key, outline, is_exact) = self.descend(path);
        Place { key, value: outline.span, is_leaf: outline.children == Children::None, is_exact }
    }

    pub(crate) fn outline(&self) -> &Outline {
        self.descend(&FieldPath::default()).1
    }

    /// Adds the spans of all scalars at or below `path`.
    pub(crate) fn leaves(&self, path: &FieldPath, spans: &mut Vec<Span>) {
        fn collect(outline: &Outline, spans: &mut Vec<Span>) {
            match &outline.children {
                Children::None => spans.push(outline.span),
                Children::Items(items) => items.iter().for_each(|item| collect(item, spans)),
                Children::Fields(fields) => fields.iter().for_each(|field| collect(&field.value, spans)),
            }
        }
        if let (_, outline, true) = self.descend(path) {
            collect(outline, spans);
        }
    }

    fn descend(&self, path: &FieldPath) -> (Option<Span>, &Outline, bool) {
        let mut outline = self.document.outline.get_or_init(&self.document.make);
        let mut key = None;
        for step in self.prefix.steps().iter().chain(path.steps()) {
            let next = match step {
                Step::Key(name) => outline.field(name).map(|field| (Some(field.key), &field.value)),
                Step::Index(index) => outline.item(*index).map(|item| (None, item)),
            };
            let Some(next) = next else { return (key, outline, false) };
            (key, outline) = next;
        }
        (key, outline, true)
    }
}

impl fmt::Debug for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Origin").field("prefix", &self.prefix).finish_non_exhaustive()
    }
}

impl Place {
    /// What to underline: a scalar itself, or the key of anything larger.
    pub fn span(&self) -> Span {
        let is_shown = self.is_leaf && !self.value.range().is_empty();
        self.key.filter(|_| !is_shown).unwrap_or(self.value)
    }
}
