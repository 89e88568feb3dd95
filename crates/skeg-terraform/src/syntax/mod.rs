//! The syntax tree of Terraform's language, and its parsers. Every node knows where it was written.

mod cursor;
mod expression;
mod json;
mod references;
mod structure;
mod template;

use ecow::EcoString;
use skeg_diagnostic::{File, Span};

use crate::fault::Result;
use crate::value::Value;
use cursor::Parser;
pub(crate) use cursor::word;
pub(crate) use json::{parse_json, unquote};
pub(crate) use references::{Reference, address, output_key, output_of};

/// Those of a module, with the number of their labels. From `terraform` on they speak of Terraform's own run and state.
pub(crate) const BLOCKS: [(&str, usize); 13] = [
    ("variable", 1),
    ("locals", 0),
    ("resource", 2),
    ("data", 2),
    ("ephemeral", 2),
    ("module", 1),
    ("output", 1),
    ("provider", 1),
    ("terraform", 0),
    ("check", 1),
    ("import", 0),
    ("moved", 0),
    ("removed", 0),
];

#[derive(Debug, Default)]
pub(crate) struct Body {
    pub attributes: Vec<Attribute>,
    pub blocks: Vec<Block>,
}

#[derive(Debug)]
pub(crate) struct Attribute {
    pub name: Name,
    pub value: Expression,
    /// JSON writes a block as it does an object.
    pub may_be_block: bool,
}

#[derive(Debug)]
pub(crate) struct Block {
    pub kind: Name,
    pub labels: Vec<Name>,
    /// The kind and the labels.
    pub header: Span,
    pub body: Body,
}

#[derive(Clone, Debug)]
pub(crate) struct Name {
    pub text: EcoString,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) struct Expression {
    pub span: Span,
    pub form: Form,
}

#[derive(Debug)]
pub(crate) enum Form {
    Literal(Value),
    Variable(EcoString),
    Template(Vec<Part>),
    Tuple(Vec<Expression>),
    Object(Vec<(Expression, Expression)>),
    /// `spread` is a `...` after the last argument.
    Call {
        name: Name,
        arguments: Vec<Expression>,
        spread: bool,
    },
    Traversal(Box<Expression>, Vec<Step>),
    Not(Box<Expression>),
    Negate(Box<Expression>),
    Binary(Operator, Box<[Expression; 2]>),
    Conditional(Box<[Expression; 3]>),
    For(Box<Comprehension>),
}

#[derive(Debug)]
pub(crate) enum Step {
    Attribute(Name),
    Index(Expression),
    /// The steps to take from each element.
    Splat(Vec<Step>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

/// `for key, value in collection`
#[derive(Debug)]
pub(crate) struct Loop {
    pub key: Option<EcoString>,
    pub value: EcoString,
    pub collection: Expression,
}

#[derive(Debug)]
pub(crate) struct Comprehension {
    pub over: Loop,
    /// Present when the result is an object.
    pub key: Option<Expression>,
    pub value: Expression,
    pub grouped: bool,
    pub condition: Option<Expression>,
}

#[derive(Debug)]
pub(crate) enum Part {
    Literal(String, Span),
    /// The span includes `${` and `}`.
    Interpolation(Expression, Span),
    If(Expression, Vec<Part>, Vec<Part>),
    For(Loop, Vec<Part>),
}

pub(crate) fn parse_body(file: &File) -> Result<Body> {
    Parser::new(&file.text, &|range| Span::new(file.id, range)).file()
}

pub(crate) fn parse_expression(file: &File) -> Result<Expression> {
    Parser::new(&file.text, &|range| Span::new(file.id, range)).lone_expression()
}

/// `place` says where a range of the text was written.
pub(crate) fn parse_template(text: &str, place: &dyn Fn(std::ops::Range<usize>) -> Span) -> Result<Expression> {
    Parser::new(text, place).bare_template()
}

pub(crate) fn labels_of(kind: &str) -> Option<usize> {
    BLOCKS.iter().find(|(known, _)| *known == kind).map(|(_, labels)| *labels)
}

impl Block {
    pub(crate) fn is_repeated(&self) -> bool {
        self.body.get("count").or_else(|| self.body.get("for_each")).is_some()
    }
}

impl Body {
    pub(crate) fn get(&self, name: &str) -> Option<&Expression> {
        self.attributes.iter().find(|attribute| attribute.name.text == name).map(|attribute| &attribute.value)
    }

    pub(crate) fn blocks<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a Block> {
        self.blocks.iter().filter(move |block| block.kind.text == kind)
    }
}

impl Expression {
    /// The text, if this is a string with no template in it.
    pub(crate) fn literal(&self) -> Option<&str> {
        match &self.form {
            Form::Literal(value) => value.as_str(),
            _ => None,
        }
    }

    /// The name, if this is a bare word.
    pub(crate) fn keyword(&self) -> Option<&str> {
        match &self.form {
            Form::Variable(name) => Some(name),
            _ => None,
        }
    }
}
