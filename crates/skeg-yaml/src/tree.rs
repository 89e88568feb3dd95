//! One YAML document as an untyped tree. What a scalar means is left to the dialect that reads the tree.

use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

use granit_parser::{Event, Parser, ScalarStyle, Tag};
use rustc_hash::FxHashMap;
use skeg_model::MAX_DEPTH;

use crate::Error;
use crate::budget::NODE_BYTES;
use crate::error::{not_text, too_deep};

/// Aliases may stand for this many bytes, plus `ALIAS_GROWTH` times the document's own.
const ALIAS_BYTES: usize = 1 << 20;
const ALIAS_GROWTH: usize = 100;
/// The size of one document, with its aliases expanded.
const MAX_BYTES: usize = 64 << 20;

#[derive(Clone, Debug)]
pub struct Node<'a> {
    pub range: Range<usize>,
    pub content: Content<'a>,
}

/// An alias shares the content of its anchor.
#[derive(Clone, Debug)]
pub enum Content<'a> {
    Scalar(Scalar<'a>),
    List(Rc<[Node<'a>]>),
    /// Keys and values in turn, as written. [`Node::entries`] resolves merges and finds duplicates.
    Map(Rc<[Node<'a>]>),
}

#[derive(Clone, Debug)]
pub struct Scalar<'a> {
    pub text: Cow<'a, str>,
    /// Neither quoted nor a block.
    pub plain: bool,
    /// In double quotes.
    pub(crate) has_escapes: bool,
    /// A tag of YAML's own as `!!int`; any other as written.
    pub tag: Option<Rc<str>>,
}

/// Parses a text that holds one document, or none.
pub fn parse(text: &str) -> Result<Option<Node<'_>>, Error> {
    parse_and_weigh(text).map(|(root, _)| root)
}

/// Also gives the size of the document, with its aliases expanded.
pub(crate) fn parse_and_weigh(text: &str) -> Result<(Option<Node<'_>>, usize), Error> {
    // The parser takes a NUL for the end of the text.
    if let Some(at) = memchr::memchr(0, text.as_bytes()) {
        return Err(not_text(at));
    }
    let mut tree = Tree {
        text,
        open: Vec::with_capacity(16),
        pending: Vec::with_capacity(64),
        anchors: FxHashMap::default(),
        bytes: 0,
        deepest: 0,
        last_alias_end: 0,
    };
    let mut parser = Parser::new_from_str(text);
    // Events are large, so they are read where they lie.
    while let Some(next) = &mut parser.next() {
        let (event, span) = next.as_mut().map_err(|error| Error::from_scan(error, text, tree.last_entry()))?;
        let range = span.byte_range().unwrap_or_default();
        let anchor = event.anchor_id();
        match event {
            Event::Scalar { value, style, tag, .. } => {
                let start = tree.start(anchor, &range)?;
                tree.bytes += value.len();
                let plain = matches!(style, ScalarStyle::Plain { .. });
                let has_escapes = matches!(style, ScalarStyle::DoubleQuoted { .. });
                let scalar =
                    Scalar { text: std::mem::take(value), plain, has_escapes, tag: tag.as_deref().map(tag_name) };
                tree.finish(start, Node { range, content: Content::Scalar(scalar) });
            }
            Event::SequenceStart { .. } => tree.open(anchor, &range, false)?,
            Event::MappingStart { .. } => tree.open(anchor, &range, true)?,
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => tree.close(range.end),
            _ if event.is_alias() => tree.alias(event.alias_id(), range)?,
            _ => {}
        }
    }
    if tree.bytes > MAX_BYTES {
        return Err(too_large());
    }
    Ok((tree.pending.pop(), tree.bytes))
}

#[cold]
fn too_large() -> Error {
    let message = format!("this document comes to more than {} MiB once it is read", MAX_BYTES >> 20);
    Error::new("source/limit", message, 0..0).help("write each object as a document of its own, with `---` between")
}

#[cold]
fn tag_name(tag: &Tag) -> Rc<str> {
    tag.core_suffix().map_or_else(|| tag.original(), |name| format!("!!{name}")).into()
}

struct Tree<'a> {
    text: &'a str,
    /// The collections that have started and not ended, the innermost last.
    open: Vec<Collection>,
    /// The children of all open collections, or the root once it has ended.
    pending: Vec<Node<'a>>,
    anchors: FxHashMap<usize, Anchor<'a>>,
    /// The size of the tree so far, and the depth that the current node reaches, with aliases expanded.
    bytes: usize,
    deepest: usize,
    /// An alias has the range of its anchor, which says nothing of where its parent ends.
    last_alias_end: usize,
}

/// A node's anchor, and the tree's `bytes` and `deepest` before the node.
#[derive(Clone, Copy)]
struct Start {
    anchor: Option<usize>,
    bytes: usize,
    deepest: usize,
}

struct Collection {
    start: Start,
    offset: usize,
    /// The place of its first child in `pending`.
    first: usize,
    is_map: bool,
}

struct Anchor<'a> {
    node: Node<'a>,
    bytes: usize,
    height: usize,
}

#[expect(clippy::inline_always, reason = "a node that is built in place is not copied")]
impl<'a> Tree<'a> {
    #[inline(always)]
    fn start(&mut self, anchor: Option<usize>, range: &Range<usize>) -> Result<Start, Error> {
        let depth = self.open.len();
        if depth > MAX_DEPTH {
            return Err(too_deep(range.clone()));
        }
        if self.bytes > MAX_BYTES {
            return Err(too_large());
        }
        if depth == 0 && !self.pending.is_empty() {
            return Err(Error::new("yaml/syntax", "a second document starts here", range.clone())
                .help("where several documents are allowed, put a line of `---` between them"));
        }
        let start = Start { anchor, bytes: self.bytes, deepest: self.deepest };
        self.bytes += NODE_BYTES;
        self.deepest = depth;
        Ok(start)
    }

    #[inline(always)]
    fn finish(&mut self, start: Start, node: Node<'a>) {
        self.pending.push(node);
        if let (Some(id), Some(node)) = (start.anchor, self.pending.last()) {
            let (bytes, height) = (self.bytes - start.bytes, self.deepest - self.open.len());
            self.anchors.insert(id, Anchor { node: node.clone(), bytes, height });
        }
        self.deepest = self.deepest.max(start.deepest);
    }

    fn open(&mut self, anchor: Option<usize>, range: &Range<usize>, is_map: bool) -> Result<(), Error> {
        let start = self.start(anchor, range)?;
        self.open.push(Collection { start, offset: range.start, first: self.pending.len(), is_map });
        Ok(())
    }

    fn close(&mut self, end: usize) {
        let Some(Collection { start, offset, first, is_map }) = self.open.pop() else { return };
        // A block ends with its last child; the parser puts its end after the blank lines that follow.
        let is_flow = self.text[offset..].starts_with(['[', '{']);
        let end = self.pending[first..].last().filter(|_| !is_flow).map_or(end, |last| last.range.end);
        let end = end.max(self.last_alias_end);
        let children = self.pending.drain(first..).collect();
        let content = if is_map { Content::Map(children) } else { Content::List(children) };
        self.finish(start, Node { range: offset..end, content });
    }

    fn alias(&mut self, id: Option<usize>, range: Range<usize>) -> Result<(), Error> {
        let start = self.start(None, &range)?;
        self.last_alias_end = range.end;
        let Some(anchor) = id.and_then(|id| self.anchors.get(&id)) else {
            return Err(Error::new("yaml/syntax", "this alias is inside the value that it names", range));
        };
        self.bytes += anchor.bytes;
        self.deepest += anchor.height;
        if self.deepest > MAX_DEPTH {
            return Err(too_deep(range));
        }
        if self.bytes > ALIAS_BYTES + ALIAS_GROWTH * self.text.len() {
            let message = format!("aliases make this document more than {ALIAS_GROWTH} times larger");
            return Err(Error::new("source/limit", message, range));
        }
        self.finish(start, anchor.node.clone());
        Ok(())
    }

    /// The last key or item of the innermost open collection, to show beside a syntax error.
    fn last_entry(&self) -> Option<&Range<usize>> {
        let innermost = self.open.last()?;
        let mut entries = self.pending[innermost.first..].chunks(if innermost.is_map { 2 } else { 1 });
        entries.next_back().map(|entry| &entry[0].range)
    }
}
