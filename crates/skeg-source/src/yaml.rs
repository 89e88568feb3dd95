//! YAML and JSON manifests.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;
use skeg_diagnostic::{File, Files, Span};
use skeg_model::{Directives, Value};
use skeg_yaml::{Budget, Document};

use crate::batch::Batch;
use crate::discover::SourceFile;
use crate::origin::Origin;

/// A document with two of these is meant as an object. Helm values often have a `kind`, and a chart an `apiVersion`.
const OBJECT_KEYS: [&str; 4] = ["apiVersion", "kind", "metadata", "spec"];

/// Says where a range of some YAML text was written.
pub(crate) type Placer = Arc<dyn Fn(Range<usize>) -> Span + Send + Sync>;

/// The caller reports a budget that has run out, once for all its files.
pub(crate) fn load(source: &SourceFile, files: &Files, budget: &Budget) -> Batch {
    let read =
        if source.is_stdin() { files.read_stream("<stdin>", std::io::stdin()) } else { files.read(&source.path) };
    let file = match read {
        Ok(file) => file,
        Err(error) => return Batch::from(skeg_diagnostic::Finding::from(error)),
    };
    let Ok(documents) = documents_within(&file.text, budget) else { return Batch::default() };
    if !source.named && !documents.iter().any(|document| is_meant_as_object(document, &file.text)) {
        let is_blank = documents.iter().all(|document| document.value == Ok(Value::Null));
        return Batch { passed_over: Vec::from_iter((!is_blank).then(|| file.name.clone())), ..Batch::default() };
    }
    let id = file.id;
    let place: Placer = Arc::new(move |range| Span::new(id, range));
    let mut batch = Batch::default();
    add(documents, &Arc::new(FileText(file)), &place, &Directives::default(), &mut batch);
    batch
}

pub(crate) fn documents(text: &str) -> Vec<Document> {
    documents_within(text, &Budget::default())
        .unwrap_or_else(|overrun| vec![Document { range: 0..text.len(), value: Err(vec![overrun]) }])
}

/// The documents of `text`, parsed in parallel.
fn documents_within(text: &str, budget: &Budget) -> Result<Vec<Document>, skeg_yaml::Error> {
    let (parts, read) = (skeg_yaml::split(text), |part| skeg_yaml::read_within(text, part, budget));
    // Waking a second thread costs more than parsing a few documents.
    let of_parts: Result<Vec<_>, _> = if text.len() < crate::load::PARALLEL_BYTES {
        parts.into_iter().map(read).collect()
    } else {
        parts.into_par_iter().map(read).collect()
    };
    Ok(of_parts?.into_iter().flatten().collect())
}

/// Adds the objects and faults of `documents`, which were read from `text`.
pub(crate) fn add<T: AsRef<str> + Send + Sync + ?Sized + 'static>(
    documents: Vec<Document>,
    text: &Arc<T>,
    place: &Placer,
    directives: &Directives,
    batch: &mut Batch,
) {
    for Document { range, value } in documents {
        let findings_before = batch.findings.len();
        match value {
            Ok(Value::Null) => {}
            Ok(value) => {
                let (text, place, range) = (Arc::clone(text), Arc::clone(place), range.clone());
                let outline = move || {
                    let shifted = |part: Range<usize>| place(range.start + part.start..range.start + part.end);
                    skeg_yaml::outline(&(*text).as_ref()[range.clone()], &shifted)
                };
                batch.add(value, Origin::new(outline), directives);
            }
            Err(errors) => batch.findings.extend(errors.into_iter().map(|error| error.into_finding(&**place))),
        }
        if batch.findings.len() > findings_before {
            batch.concealed.extend(possible_secrets((**text).as_ref(), range).map(&**place));
        }
    }
}

pub(crate) fn has_object_keys(value: &Value) -> bool {
    OBJECT_KEYS.iter().filter(|key| value.get(key).is_some()).count() >= 2
}

struct FileText(Arc<File>);

impl AsRef<str> for FileText {
    fn as_ref(&self) -> &str {
        &self.0.text
    }
}

fn is_meant_as_object(document: &Document, text: &str) -> bool {
    if let Ok(value) = &document.value {
        return has_object_keys(value) || value.items().iter().any(has_object_keys);
    }
    // A slip may have cut a document anywhere, so the evidence can be anywhere in the file.
    let has_key = |key: &str| [format!("{key}:"), format!("\"{key}\"")].iter().any(|form| text.contains(form));
    text.contains('\0') || OBJECT_KEYS.into_iter().filter(|key| has_key(key)).count() >= 2
}

/// A faulty document has no fields to tell its secrets by. If it may be a Secret, that is all but its keys.
pub(crate) fn possible_secrets(text: &str, document: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let source = &text[document.clone()];
    let is_kind = |line: &str| {
        line.split("kind").skip(1).any(|rest| rest.trim_start_matches([':', '"', '\'', ' ']).starts_with("Secret"))
    };
    let may_be_secret =
        source.contains("stringData") || source.contains("secretGenerator") || source.lines().any(is_kind);
    may_be_secret.then(|| written_values(text, document)).into_iter().flatten()
}

/// What stands on each line of a part of `text`, besides a key.
pub(crate) fn written_values(text: &str, part: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let mut start = part.start;
    text[part].split_inclusive('\n').filter_map(move |line| {
        let end = start + line.trim_end().len();
        start += line.len();
        let content = line.trim().trim_start_matches("- ");
        let is_key = |key: &str| key.chars().all(|c| c.is_alphanumeric() || "-_./\"".contains(c));
        let value = match content.split_once(": ").or(content.strip_suffix(':').map(|key| (key, ""))) {
            Some(("apiVersion" | "kind", _)) => "",
            Some((key, value)) if is_key(key) => value.trim_start(),
            _ => content,
        };
        (!value.is_empty()).then(|| end - value.len()..end)
    })
}
