//! Terraform's language: values, expressions, functions and modules. What a resource means is left to a [`Provider`].

mod eval;
mod fault;
mod functions;
mod module;
mod supplied;
mod syntax;
mod value;

pub use eval::Host;
pub use module::{
    Arguments, Evaluation, Given, Header, Ignored, Inputs, Instance, Key, Lifecycle, Mode, Provider, Support,
    Uncounted, evaluate, read_variables,
};
pub use value::{Data, Entry, Number, Record, STAND_IN, Sequence, Text, Type, UNKNOWN_RULE, Unknown, Value};
