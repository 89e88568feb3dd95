//! YAML and JSON, read as kubectl reads them and written so that it reads them back the same.

mod budget;
mod documents;
mod error;
mod fields;
mod scalar;
mod tree;
mod typed;
mod write;

pub use budget::Budget;
pub use documents::{Document, read, read_leniently, read_within, split};
pub use error::Error;
pub use fields::Entry;
pub use tree::{Content, Node, Scalar, parse};
pub use typed::outline;
pub use write::write;
