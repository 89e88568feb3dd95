//! Source files, places in them, and findings about those places. Knows no language and prints nothing.

mod files;
mod finding;
mod outline;
mod phrases;
mod suggest;

pub use files::{Consulted, File, FileId, Files, Position, ReadError, Span};
pub use finding::{Details, Finding, Label, Severity};
pub use outline::{Children, Field, Outline};
pub use phrases::{abridge, count};
pub use suggest::closest;
