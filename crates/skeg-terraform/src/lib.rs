//! Terraform's language: values, expressions, functions and modules. What a resource means is left to a [`Provider`].

mod eval;
mod fault;
mod functions;
mod module;
mod syntax;
mod value;

pub use eval::Host;
pub use module::{
    Arguments, Evaluation, Given, Header, Inputs, Instance, Mode, Provider, Support, evaluate, read_variables,
};
pub use value::{Data, Entry, Number, Record, Sequence, Text, Type, Unknown, Value};
