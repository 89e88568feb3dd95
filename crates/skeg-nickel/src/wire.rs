//! What parent and child say to each other, as one line of JSON each.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use skeg_model::Value;

/// A value for the field at a dotted path, or for a parameter.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Variable {
    pub name: String,
    pub value: Given,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Given {
    /// It takes the type of what it replaces.
    Text(String),
    /// A map sets the fields that it names and leaves the others.
    Typed(Value),
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Request {
    /// Answered with the paths of all that the file imports, directly or not.
    Imports(PathBuf),
    /// Answered with a [`Reply`].
    Evaluate(PathBuf, Vec<Variable>),
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Reply {
    /// What a [`Place`] counts in. The first is the file that was evaluated.
    pub files: Vec<PathBuf>,
    /// The result, each container before its members. It is flat because JSON parsers limit nesting.
    pub nodes: Vec<Node>,
    pub reports: Vec<Report>,
    pub taken: Vec<String>,
    pub offered: Vec<String>,
}

/// A file, and the start and end of some bytes in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Place(pub usize, pub usize, pub usize);

/// A value, where it was written, and its key if it is a field.
#[derive(Serialize, Deserialize)]
pub(crate) struct Node(pub Content, pub Place, pub Option<(String, Place)>);

#[derive(Serialize, Deserialize)]
pub(crate) enum Content {
    Null,
    Bool(bool),
    Int(i64),
    Text(String),
    /// Its bits, which survive JSON exactly.
    Float(u64),
    List(usize),
    Map(usize),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Report {
    pub cause: Cause,
    pub message: String,
    /// The main one first.
    pub labels: Vec<(Place, String)>,
    pub notes: Vec<String>,
    /// Notes that quote computed values.
    pub values: Vec<String>,
    pub help: Option<String>,
    /// The names of the fields around the parts of the result that this spoils.
    pub within: BTreeSet<String>,
    pub is_gap: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Cause {
    Syntax,
    Type,
    Import,
    Contract,
    Undefined,
    #[default]
    Evaluation,
    Export,
    Variable,
    Limit,
}

impl Report {
    pub(crate) fn new(cause: Cause, message: impl Into<String>, place: Option<Place>) -> Self {
        let labels = Vec::from_iter(place.map(|place| (place, String::new())));
        Self { cause, message: message.into(), labels, ..Self::default() }
    }

    pub(crate) fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    pub(crate) fn place(&self) -> Option<Place> {
        self.labels.first().map(|(place, _)| *place)
    }
}

impl Cause {
    pub(crate) fn rule(self) -> &'static str {
        match self {
            Self::Syntax => "nickel/syntax",
            Self::Type => "nickel/type",
            Self::Import => "nickel/import",
            Self::Contract => "nickel/contract",
            Self::Undefined => "nickel/undefined",
            Self::Evaluation => "nickel/evaluation",
            Self::Export => "nickel/export",
            Self::Variable => "source/variable",
            Self::Limit => "source/limit",
        }
    }
}
