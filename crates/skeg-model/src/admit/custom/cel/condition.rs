//! Expressions over whole objects, as the `matchConditions` of a webhook are.

use std::fmt;

use super::program::{Program, Unparsed};
use super::runtime::{Failure, Scope};
use crate::Value;

pub struct Condition {
    pub source: String,
    program: Result<Program, Unparsed>,
}

impl Condition {
    pub fn new(source: &str) -> Self {
        Self { source: source.to_owned(), program: Program::new(source, false) }
    }

    pub fn holds(&self, variables: &[(&str, &Value)]) -> Result<bool, Failure> {
        let program = self.program.as_ref().map_err(|why| Failure::Unsupported(why.to_string()))?;
        Scope::untyped(variables).holds(program)
    }
}

impl fmt::Debug for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.source.fmt(f)
    }
}
