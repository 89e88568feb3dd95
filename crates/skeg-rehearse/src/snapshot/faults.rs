//! The faults in one piece of a cluster file, and the text that may be shown with them.

use std::ops::Range;

use skeg_diagnostic::{Files, Finding, Span};
use skeg_model::{FieldPath, Step};
use skeg_yaml::{Content, Node};

pub(super) const INVALID: &str = "snapshot/invalid";
pub(super) const NEWER_FORMAT: &str = "snapshot/version";

#[derive(Default)]
pub(super) struct Faults {
    /// By their fields in the document that is being read.
    unplaced: Vec<(Finding, FieldPath)>,
    unplaced_secrets: Vec<FieldPath>,
    /// The secret fields of each document. They are placed only if something is to be shown.
    secret_fields: Vec<(Range<usize>, Vec<FieldPath>)>,
    placed: Vec<(Finding, Range<usize>)>,
    secrets: Vec<Range<usize>>,
    text: String,
    lines_before: usize,
}

impl Faults {
    /// A fault in `field` of the object that is `at` some place in the document.
    pub(super) fn add(&mut self, finding: Finding, at: &FieldPath, field: &FieldPath) {
        self.unplaced.push((finding, at.join(field)));
    }

    /// Keeps a field of the document from being shown.
    pub(super) fn hide(&mut self, field: FieldPath) {
        self.unplaced_secrets.push(field);
    }

    /// Ends the document that is being read.
    pub(super) fn place(&mut self, text: &str, document: Range<usize>) {
        let secrets = std::mem::take(&mut self.unplaced_secrets);
        if !self.unplaced.is_empty() {
            let locate = locator(text, document.clone());
            self.placed.extend(self.unplaced.drain(..).map(|(finding, field)| (finding, locate(&field).0)));
        }
        if !secrets.is_empty() {
            self.secret_fields.push((document, secrets));
        }
    }

    pub(super) fn add_syntax(&mut self, errors: Vec<skeg_yaml::Error>, text: &str, document: Range<usize>) {
        // With no fields to tell them by, any of its text may be a Secret's.
        if ["Secret", "stringData"].iter().any(|sign| text[document.clone()].contains(sign)) {
            self.secrets.push(document);
        }
        self.placed.extend(errors.into_iter().map(|error| {
            let mut finding = Finding::error(error.rule, error.message);
            finding.help = error.help.map(str::to_owned);
            (finding, error.range)
        }));
    }

    /// Ends the piece.
    pub(super) fn check(mut self, text: &str, lines_before: usize) -> Result<(), Box<Self>> {
        if self.placed.is_empty() {
            return Ok(());
        }
        for (document, fields) in std::mem::take(&mut self.secret_fields) {
            let locate = locator(text, document);
            self.secrets.extend(fields.iter().map(|field| locate(field).1));
        }
        let mut shown = text.as_bytes().to_vec();
        for range in &self.secrets {
            shown[range.clone()].iter_mut().filter(|byte| !byte.is_ascii_whitespace()).for_each(|byte| *byte = b'*');
        }
        Err(Box::new(Self { text: String::from_utf8_lossy(&shown).into_owned(), lines_before, ..self }))
    }

    pub(super) fn is_newer_format(&self) -> bool {
        self.placed.iter().any(|(finding, _)| finding.rule == NEWER_FORMAT)
    }

    /// The file is never held whole, so empty lines stand for all that comes before the piece.
    pub(super) fn into_findings(self, name: &str, files: &Files) -> Vec<Finding> {
        let file = files.add(name, "\n".repeat(self.lines_before) + &self.text);
        let piece = Span::new(file.id, self.lines_before..file.text.len());
        self.placed.into_iter().map(|(finding, range)| finding.at(piece.within(range))).collect()
    }
}

/// Gives the places of a field's key and of its value, or else those of the nearest field around it.
fn locator(text: &str, document: Range<usize>) -> impl Fn(&FieldPath) -> (Range<usize>, Range<usize>) {
    let root = skeg_yaml::parse(&text[document.clone()]).ok().flatten();
    move |field| {
        let Some(root) = &root else { return (document.start..document.start, document.clone()) };
        let mut steps = field.steps().iter();
        let way = std::iter::successors(Some((root, root)), |(_, node)| child(node, steps.next()?));
        let (key, value) = way.last().unwrap_or((root, root));
        let shift = |node: &Node| document.start + node.range.start..document.start + node.range.end;
        let key = shift(key);
        let first_line = text[key.clone()].lines().next().unwrap_or_default();
        (key.start..key.start + first_line.len(), shift(value))
    }
}

/// A key and its value, or an item twice.
fn child<'a>(node: &'a Node<'a>, step: &Step) -> Option<(&'a Node<'a>, &'a Node<'a>)> {
    match (&node.content, step) {
        (Content::List(items), Step::Index(index)) => items.get(*index).map(|item| (item, item)),
        (Content::Map(nodes), Step::Key(name)) => {
            let is_named = |key: &Node| matches!(&key.content, Content::Scalar(key) if key.text == name.as_str());
            nodes.as_chunks().0.iter().find(|[key, _]| is_named(key)).map(|[key, value]| (key, value))
        }
        _ => None,
    }
}
