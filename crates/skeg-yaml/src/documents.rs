//! A stream of documents. Like kubectl, it is cut at `---` lines before anything is parsed, so a fault in one
//! document hides nothing in the others, and they can be read in parallel.

use std::ops::Range;

use skeg_model::Value;

use crate::{Error, parse};

#[derive(Debug)]
pub struct Document {
    pub range: Range<usize>,
    /// `Null` for a document that is blank, or only comments.
    pub value: Result<Value, Vec<Error>>,
}

/// The parts of `text` between its separators.
pub fn split(text: &str) -> Vec<Range<usize>> {
    let first = text.starts_with("---").then_some(0);
    let others = memchr::memmem::find_iter(text.as_bytes(), "\n---").map(|at| at + 1);
    let mut parts = Vec::new();
    let mut start = 0;
    for separator in first.into_iter().chain(others) {
        let line = text[separator..].split_inclusive('\n').next().unwrap_or_default();
        parts.push(start..separator);
        let after = line[3..].trim();
        // A separator with more on its line stays in the part, for `read` to refuse.
        start = if after.is_empty() || after.starts_with('#') { separator + line.len() } else { separator };
    }
    parts.push(start..text.len());
    parts.retain(|part| !part.is_empty());
    parts
}

/// The documents in one part of `text`: one in YAML, or any number in JSON. Ranges count from the start of `text`.
pub fn read(text: &str, mut part: Range<usize>) -> Vec<Document> {
    let mut documents = Vec::new();
    // Joining files leaves their byte-order marks in the middle.
    part.start = part.end - text[part.clone()].trim_start_matches('\u{feff}').len();
    while text[part.clone()].trim_start().starts_with('{') {
        let mut stream = serde_json::Deserializer::from_str(&text[part.clone()]).into_iter();
        // What is not JSON may still be YAML, whose parser also explains a fault better.
        let Some(Ok(value)) = stream.next() else { break };
        let end = part.start + stream.byte_offset();
        documents.push(Document { range: part.start..end, value: Ok(value) });
        part.start = end;
    }
    if !text[part.clone()].trim_start().is_empty() {
        let shift = |errors: Vec<Error>| errors.into_iter().map(|error| error.shift(part.start)).collect();
        documents.push(Document { range: part.clone(), value: read_yaml(&text[part.clone()]).map_err(shift) });
    }
    documents
}

/// The document in `text` as Helm reads it, with the last of two equal keys. `None` if it has any other fault.
pub fn read_leniently(text: &str) -> Option<Value> {
    let mut errors = Vec::new();
    let value = parse(text).ok()??.to_value(&mut errors);
    errors.iter().all(|error| error.rule == "yaml/duplicate-key").then_some(value)
}

fn read_yaml(text: &str) -> Result<Value, Vec<Error>> {
    if text.starts_with("---") {
        let error = Error::new("yaml/syntax", "only a comment may follow `---` on its line", 0..3);
        return Err(vec![error.help("start the document on the next line")]);
    }
    let mut errors = Vec::new();
    let value = parse(text).map_err(|error| vec![error])?.map(|root| root.to_value(&mut errors));
    // A fault under an anchor is met again at each alias.
    errors.sort_by_key(|error| error.range.start);
    errors.dedup();
    if errors.is_empty() { Ok(value.into()) } else { Err(errors) }
}
