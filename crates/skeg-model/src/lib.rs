//! The vocabulary of Kubernetes. Knows nothing of files, the network or the time.

mod manifest;
mod object;
mod path;
mod redact;
mod value;

pub use manifest::{Directives, Manifest, Wait, WaitFor};
pub use object::{NotAnObject, Object, ObjectId};
pub use path::{FieldPath, Step};
pub use redact::{MASK, Redactor, secret_fields};
pub use value::{List, MAX_DEPTH, Map, Str, Value};
