//! A stream of documents. Like kubectl, it is cut at `---` lines before anything is parsed, so a fault in one
//! document hides nothing in the others, and they can be read in parallel.

use std::ops::Range;

use skeg_model::Value;

use crate::budget::{FAULT_BYTES, json_bytes};
use crate::tree::parse_and_weigh;
use crate::{Budget, Content, Error, Node, parse};

/// How many faults of one document are reported.
const MOST_FAULTS: usize = 100;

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
        parts.extend(Some(start..separator).filter(|part| !part.is_empty()));
        let after = line[3..].trim();
        // A separator with more on its line stays in the part, for `read` to refuse.
        start = if after.is_empty() || after.starts_with('#') { separator + line.len() } else { separator };
    }
    parts.extend(Some(start..text.len()).filter(|part| !part.is_empty()));
    parts
}

/// The documents in one part of `text`: one in YAML, or any number in JSON. Ranges count from the start of `text`.
pub fn read(text: &str, part: Range<usize>) -> Vec<Document> {
    let whole = part.clone();
    read_within(text, part, &Budget::default())
        .unwrap_or_else(|overrun| vec![Document { range: whole, value: Err(vec![overrun]) }])
}

/// The same, while the budget lasts.
pub fn read_within(text: &str, mut part: Range<usize>, budget: &Budget) -> Result<Vec<Document>, Error> {
    let mut documents = Vec::new();
    // Joining files leaves their byte-order marks in the middle.
    part.start = part.end - text[part.clone()].trim_start_matches('\u{feff}').len();
    while text[part.clone()].trim_start().starts_with('{') {
        budget.spend(if documents.is_empty() { json_bytes(&text[part.clone()]) } else { 0 }, 1, &part)?;
        let mut stream = serde_json::Deserializer::from_str(&text[part.clone()]).into_iter();
        // What is not JSON may still be YAML, whose parser also explains a fault better.
        let Some(Ok(value)) = stream.next() else { break };
        let end = part.start + stream.byte_offset();
        documents.push(Document { range: part.start..end, value: Ok(value) });
        part.start = end;
    }
    if !text[part.clone()].trim_start().is_empty() {
        let (value, bytes) = read_yaml(&text[part.clone()]);
        budget.spend(bytes, 1, &part)?;
        let shift = |errors: Vec<Error>| errors.into_iter().map(|error| error.shift(part.start)).collect();
        documents.push(Document { range: part.clone(), value: value.map_err(shift) });
    }
    Ok(documents)
}

/// The document in `text` as Helm reads it, with the last of two equal keys. `None` if it has any other fault.
pub fn read_leniently(text: &str) -> Option<Value> {
    let mut errors = Vec::new();
    let value = parse(text).ok()??.to_value(&mut errors);
    errors.iter().all(|error| error.rule == "yaml/duplicate-key").then_some(value)
}

/// The document, and what it counts as.
fn read_yaml(text: &str) -> (Result<Value, Vec<Error>>, usize) {
    if text.starts_with("---") {
        let error = Error::new("yaml/syntax", "only a comment may follow `---` on its line", 0..3);
        return (Err(vec![error.help("start the document on the next line")]), 0);
    }
    let (root, bytes) = match parse_and_weigh(text) {
        Ok(parsed) => parsed,
        Err(error) => return (Err(vec![error]), 0),
    };
    let mut errors = Vec::new();
    let value = root.as_ref().map(|root| root.to_value(&mut errors));
    if memchr::memchr(b'\\', text.as_bytes()).is_some() && text.contains("\\/") {
        errors.extend(root.and_then(|root| escaped_slash(&root, text)));
    }
    if errors.is_empty() {
        return (Ok(value.into()), bytes);
    }
    // A fault under an anchor is met again at each alias.
    errors.sort_by_key(|error| error.range.start);
    errors.dedup();
    errors.truncate(MOST_FAULTS);
    errors.shrink_to_fit();
    let bytes = bytes + errors.len() * FAULT_BYTES;
    (Err(errors), bytes)
}

/// The first `\/` in a double-quoted string. YAML 1.2 has that escape, and kubectl has not.
fn escaped_slash(node: &Node<'_>, text: &str) -> Option<Error> {
    if let Content::List(children) | Content::Map(children) = &node.content {
        return children.iter().find_map(|child| escaped_slash(child, text));
    }
    let is_quoted = matches!(&node.content, Content::Scalar(scalar) if scalar.has_escapes && scalar.text.contains('/'));
    let mut bytes = text.get(node.range.clone()).filter(|_| is_quoted)?.bytes().enumerate();
    while let Some((at, _)) = bytes.find(|(_, byte)| *byte == b'\\') {
        if let Some((_, b'/')) = bytes.next() {
            let at = node.range.start + at;
            return Some(
                Error::new("yaml/syntax", "kubectl has no escape `\\/` in YAML", at..at + 2).help("write `/`"),
            );
        }
    }
    None
}
