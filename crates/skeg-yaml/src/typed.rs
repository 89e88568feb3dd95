//! A document's tree as kubectl types it, and the places of its parts.

use std::ops::Range;

use skeg_diagnostic::{Children, Field, Outline, Span};
use skeg_model::Value;

use crate::{Content, Error, Node, parse, scalar};

/// Where each part of the document in `text` was written; `place` says that of a range of `text`.
pub fn outline(text: &str, place: &dyn Fn(Range<usize>) -> Span) -> Outline {
    match parse(text) {
        Ok(Some(root)) => root.outline(place),
        _ => Outline::leaf(place(0..text.len())),
    }
}

impl Node<'_> {
    pub(crate) fn to_value(&self, errors: &mut Vec<Error>) -> Value {
        match &self.content {
            Content::Scalar(written) if scalar::is_text(written) => written.text.as_ref().into(),
            Content::Scalar(written) => scalar::value(written).unwrap_or_else(|message| {
                errors.push(Error::new("yaml/type", message, self.range.clone()).help("quote it to keep it as text"));
                Value::Null
            }),
            Content::List(items) => items.iter().map(|item| item.to_value(errors)).collect(),
            Content::Map(_) => {
                let entries = self.entries(&scalar::key, errors).into_iter();
                Value::Map(entries.map(|entry| (entry.name, entry.value.to_value(errors))).collect())
            }
        }
    }

    fn outline(&self, place: &dyn Fn(Range<usize>) -> Span) -> Outline {
        let children = match &self.content {
            Content::Scalar(_) => Children::None,
            Content::List(items) => Children::Items(items.iter().map(|item| item.outline(place)).collect()),
            Content::Map(_) => Children::Fields(
                (self.entries(&scalar::key, &mut Vec::new()).into_iter())
                    .map(|entry| Field {
                        name: entry.name.into(),
                        key: place(entry.key),
                        value: entry.value.outline(place),
                    })
                    .collect(),
            ),
        };
        Outline { span: place(self.range.clone()), children }
    }
}
