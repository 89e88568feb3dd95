//! The parser's place in the text, and the words, blanks and comments there.

use std::ops::Range;

use skeg_diagnostic::{Finding, Span};

use super::Name;
use crate::fault::{MAX_EXPRESSIONS_IN_FILE, MAX_NESTING, Result, limit};

pub(super) struct Parser<'a> {
    pub text: &'a str,
    pub at: usize,
    place: &'a dyn Fn(Range<usize>) -> Span,
    /// Inside most brackets a line break is a blank; elsewhere it ends an expression.
    pub multiline: bool,
    pub depth: usize,
    expressions: usize,
    /// The keys of `providers` are names such as `kubernetes.east`.
    pub has_dotted_keys: bool,
}

impl<'a> Parser<'a> {
    pub(super) fn new(text: &'a str, place: &'a dyn Fn(Range<usize>) -> Span) -> Self {
        Self { text, at: 0, place, multiline: false, depth: 0, expressions: 0, has_dotted_keys: false }
    }

    pub(super) fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub(super) fn span(&self, range: Range<usize>) -> Span {
        (self.place)(range)
    }

    pub(super) fn since(&self, start: usize) -> Span {
        self.span(start..self.at)
    }

    /// Where the next token starts.
    pub(super) fn next_token(&self, multiline: bool) -> usize {
        let mut rest = self.rest();
        loop {
            rest = rest.trim_start_matches(|c| matches!(c, ' ' | '\t' | '\r') || (multiline && c == '\n'));
            if rest.starts_with('#') || rest.starts_with("//") {
                rest = &rest[rest.find('\n').unwrap_or(rest.len())..];
            } else if let Some((_, after)) = rest.strip_prefix("/*").and_then(|comment| comment.split_once("*/")) {
                rest = after;
            } else {
                return self.text.len() - rest.len();
            }
        }
    }

    pub(super) fn skip_blanks(&mut self) -> usize {
        self.at = self.next_token(self.multiline);
        self.at
    }

    pub(super) fn skip_lines(&mut self) {
        self.at = self.next_token(true);
    }

    /// The text from the next token on.
    pub(super) fn peek(&self) -> &'a str {
        &self.text[self.next_token(self.multiline)..]
    }

    pub(super) fn eat(&mut self, token: &str) -> bool {
        let after = self.peek().strip_prefix(token);
        self.at = after.map_or(self.at, |after| self.text.len() - after.len());
        after.is_some()
    }

    pub(super) fn eat_word(&mut self, keyword: &str) -> bool {
        word(self.peek()) == keyword && self.eat(keyword)
    }

    pub(super) fn expect(&mut self, token: &str) -> Result<()> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(&format!("`{token}`"))) }
    }

    pub(super) fn name(&mut self) -> Result<Name> {
        let start = self.skip_blanks();
        let text = word(self.rest());
        if text.is_empty() {
            return Err(self.expected("a name"));
        }
        self.at += text.len();
        Ok(Name { text: text.into(), span: self.since(start) })
    }

    pub(super) fn expected(&self, what: &str) -> Finding {
        let start = self.next_token(self.multiline);
        let next = self.text[start..].chars().next();
        let (suffix, width) = match next {
            None => (" before the end of the text", 0),
            Some('\n') => (" before the end of the line", 0),
            Some(other) => ("", other.len_utf8()),
        };
        let fault = self.fault(format!("expected {what}{suffix}"), start..start + width);
        if next == Some('\'') { fault.help("strings take double quotes") } else { fault }
    }

    pub(super) fn fault(&self, message: impl Into<String>, range: Range<usize>) -> Finding {
        Finding::error("terraform/syntax", message).at(self.span(range))
    }

    /// Parses one level further in, where line breaks are blanks or not.
    pub(super) fn nested<T>(&mut self, multiline: bool, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = (self.multiline, self.depth);
        self.multiline = multiline;
        self.deepen()?;
        let parsed = parse(self);
        (self.multiline, self.depth) = outer;
        parsed
    }

    pub(super) fn count_expression(&mut self) -> Result<()> {
        self.expressions += 1;
        if self.expressions > MAX_EXPRESSIONS_IN_FILE {
            let fault = limit(format!("this file has more than {MAX_EXPRESSIONS_IN_FILE} expressions"));
            return Err(fault.at(self.since(self.at)));
        }
        Ok(())
    }

    pub(super) fn deepen(&mut self) -> Result<()> {
        self.depth += 1;
        if self.depth > MAX_NESTING {
            let fault = limit(format!("this nests more than {MAX_NESTING} levels deep"));
            return Err(fault.at(self.since(self.at)).help("move parts of it into locals"));
        }
        Ok(())
    }
}

/// The identifier that `text` starts with, or nothing.
pub(crate) fn word(text: &str) -> &str {
    if !text.starts_with(|c: char| c.is_alphabetic() || c == '_') {
        return "";
    }
    &text[..text.find(|c: char| !c.is_alphanumeric() && c != '_' && c != '-').unwrap_or(text.len())]
}
