//! Blocks and their arguments.

use rustc_hash::FxHashMap;
use skeg_diagnostic::Finding;

use super::cursor::{Parser, word};
use super::{Attribute, Block, Body, Form, Name};
use crate::fault::Result;

impl Parser<'_> {
    pub(super) fn file(mut self) -> Result<Body> {
        // Terraform takes all of such a file for one line, and so for nothing if it starts with a comment.
        if let Some(at) = self.text.trim_end().find('\r').filter(|_| !self.text.trim_end().contains('\n')) {
            return Err(self.fault("a carriage return alone does not end a line", at..at + 1));
        }
        let body = self.body()?;
        if self.rest().is_empty() { Ok(body) } else { Err(self.fault("this closes no block", self.at..self.at + 1)) }
    }

    fn body(&mut self) -> Result<Body> {
        let mut body = Body::default();
        let mut seen = FxHashMap::default();
        loop {
            self.skip_lines();
            if self.rest().is_empty() || self.rest().starts_with('}') {
                return Ok(body);
            }
            let start = self.at;
            let name = self.name().map_err(|_| self.expected("an argument or a block"))?;
            if self.eat("=") {
                if let Some(first) = seen.insert(name.text.clone(), name.span) {
                    let fault = Finding::error("terraform/duplicate", format!("`{}` is set twice", name.text));
                    return Err(fault.at(name.span).related(first, "first set here").help("remove one"));
                }
                self.has_dotted_keys = name.text == "providers";
                body.attributes.push(Attribute { name, value: self.expression()?, may_be_block: false });
            } else {
                body.blocks.push(self.block(name, start)?);
            }
            if !self.peek().is_empty() && !self.peek().starts_with(['\n', '}']) {
                return Err(self.expected("a new line").help("each argument and block stands on a line of its own"));
            }
        }
    }

    fn block(&mut self, kind: Name, start: usize) -> Result<Block> {
        let mut labels = Vec::new();
        while self.peek().starts_with('"') || !word(self.peek()).is_empty() {
            labels.push(self.label()?);
        }
        let header = self.since(start);
        if !self.eat("{") {
            return Err(self.expected(if labels.is_empty() { "`=` or `{`" } else { "`{`" }));
        }
        let body = self.nested(false, Self::body)?;
        self.expect("}").map_err(|fault| fault.related(header, "this block is still open"))?;
        Ok(Block { kind, labels, header, body })
    }

    fn label(&mut self) -> Result<Name> {
        let start = self.skip_blanks();
        if !self.rest().starts_with('"') {
            return self.name();
        }
        match self.quoted()? {
            Form::Literal(value) => Ok(Name { text: value.text().into(), span: self.since(start) }),
            _ => Err(self.fault("a label cannot hold a template", start..self.at)),
        }
    }
}
