//! One YAML document as an untyped tree. What a scalar means is left to the dialect that reads the tree.

use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

use granit_parser::{Event, Parser, ScalarStyle, StrInput};
use rustc_hash::FxHashMap;
use skeg_model::MAX_DEPTH;

use crate::Error;
use crate::error::{not_text, too_deep};

/// Aliases may stand for this many bytes, plus `ALIAS_GROWTH` times the document's own.
const ALIAS_BYTES: usize = 1 << 20;
const ALIAS_GROWTH: usize = 100;
/// What a node counts as, besides its text.
const NODE_BYTES: usize = 8;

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
    /// A tag of YAML's own as `!!int`; any other as written.
    pub tag: Option<Rc<str>>,
}

/// Parses a text that holds one document, or none.
pub fn parse(text: &str) -> Result<Option<Node<'_>>, Error> {
    // The parser takes a NUL for the end of the text.
    if let Some(at) = memchr::memchr(0, text.as_bytes()) {
        return Err(not_text(at));
    }
    let mut reader = Reader {
        text,
        parser: Parser::new_from_str(text),
        pending: Vec::with_capacity(64),
        anchors: FxHashMap::default(),
        bytes: 0,
        deepest: 0,
    };
    let mut root = None;
    loop {
        let (event, range) = reader.next(None)?;
        match event {
            Event::StreamEnd { .. } => return Ok(root),
            _ if !event.is_node() => {}
            _ if root.is_some() => {
                return Err(Error::new("yaml/syntax", "a second document starts here", range)
                    .help("where several documents are allowed, put a line of `---` between them"));
            }
            _ => root = Some(reader.node(event, range, 0)?),
        }
    }
}

struct Reader<'a> {
    text: &'a str,
    parser: Parser<'a, StrInput<'a>>,
    /// The children of all open collections.
    pending: Vec<Node<'a>>,
    anchors: FxHashMap<usize, Anchor<'a>>,
    /// The size of the tree so far, and the depth that the current node reaches, with aliases expanded.
    bytes: usize,
    deepest: usize,
}

struct Anchor<'a> {
    node: Node<'a>,
    bytes: usize,
    height: usize,
}

impl<'a> Reader<'a> {
    /// `sibling` is the place in `pending` of a node to show beside a syntax error.
    fn next(&mut self, sibling: Option<usize>) -> Result<(Event<'a>, Range<usize>), Error> {
        match self.parser.next() {
            Some(Ok((event, span))) => Ok((event, span.byte_range().unwrap_or_default())),
            Some(Err(error)) => Err(Error::from_scan(&error, self.text, sibling.map(|at| &self.pending[at].range))),
            None => Err(Error::new("yaml/syntax", "the text ends early", self.text.len()..self.text.len())),
        }
    }

    fn node(&mut self, event: Event<'a>, range: Range<usize>, depth: usize) -> Result<Node<'a>, Error> {
        if depth > MAX_DEPTH {
            return Err(too_deep(range));
        }
        let anchor = event.anchor_id();
        let bytes_before = self.bytes;
        let deepest_before = std::mem::replace(&mut self.deepest, depth);
        self.bytes += NODE_BYTES;
        let node = match event {
            Event::Scalar { value, style, tag, .. } => {
                self.bytes += value.len();
                let tag = tag.map(|tag| tag.core_suffix().map_or_else(|| tag.original(), |name| format!("!!{name}")));
                let scalar =
                    Scalar { text: value, plain: matches!(style, ScalarStyle::Plain { .. }), tag: tag.map(Rc::from) };
                Node { range, content: Content::Scalar(scalar) }
            }
            Event::SequenceStart { .. } => self.collection(range, depth, 1, Content::List)?,
            Event::MappingStart { .. } => self.collection(range, depth, 2, Content::Map)?,
            _ => self.alias(event.alias_id(), range, depth)?,
        };
        if let Some(id) = anchor {
            let (bytes, height) = (self.bytes - bytes_before, self.deepest - depth);
            self.anchors.insert(id, Anchor { node: node.clone(), bytes, height });
        }
        self.deepest = self.deepest.max(deepest_before);
        Ok(node)
    }

    /// `width` is the number of nodes in one entry.
    fn collection(
        &mut self,
        start: Range<usize>,
        depth: usize,
        width: usize,
        content: fn(Rc<[Node<'a>]>) -> Content<'a>,
    ) -> Result<Node<'a>, Error> {
        let first = self.pending.len();
        loop {
            let last_entry = (self.pending.len() - first).checked_sub(1).map(|last| first + last - last % width);
            let (event, range) = self.next(last_entry)?;
            if matches!(event, Event::SequenceEnd { .. } | Event::MappingEnd { .. }) {
                // A block ends with its last child; the parser puts its end after the blank lines that follow.
                let is_flow = self.text[start.start..].starts_with(['[', '{']);
                let end = self.pending[first..].last().filter(|_| !is_flow).map_or(range.end, |last| last.range.end);
                return Ok(Node { range: start.start..end, content: content(self.pending.drain(first..).collect()) });
            }
            let child = self.node(event, range, depth + 1)?;
            self.pending.push(child);
        }
    }

    fn alias(&mut self, id: Option<usize>, range: Range<usize>, depth: usize) -> Result<Node<'a>, Error> {
        let Some(anchor) = id.and_then(|id| self.anchors.get(&id)) else {
            return Err(Error::new("yaml/syntax", "this alias is inside the value that it names", range));
        };
        self.bytes += anchor.bytes;
        self.deepest = depth + anchor.height;
        if self.deepest > MAX_DEPTH {
            return Err(too_deep(range));
        }
        if self.bytes > ALIAS_BYTES + ALIAS_GROWTH * self.text.len() {
            let message = format!("aliases make this document more than {ALIAS_GROWTH} times larger");
            return Err(Error::new("source/limit", message, range));
        }
        Ok(anchor.node.clone())
    }
}
