//! The vocabulary of Kubernetes. Knows nothing of files, the network or the time.

pub mod admit;
pub mod apply;
mod located;
mod manifest;
mod object;
pub mod patch;
mod path;
pub mod pod_security;
mod quantity;
mod redact;
pub mod references;
mod schedule;
pub mod schema;
mod selector;
mod value;

pub use located::Located;
pub use manifest::{Directives, Manifest, Replace, Restart, Wait, WaitFor};
pub use object::{NotAnObject, Object, ObjectId, TEMPLATE_GENERATION};
pub use path::{FieldPath, Step};
pub use quantity::{BadQuantity, Quantity, scaled};
pub use redact::{MASK, Redactor, secret_fields};
pub use schedule::{BadSchedule, Schedule};
pub use selector::{Operator, Requirement, Selector};
pub use value::{EMPTY, List, MAX_DEPTH, Map, Str, Value};
