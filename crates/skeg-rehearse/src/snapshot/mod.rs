//! What is known of a cluster: read from a server or a file, cut down to what a rehearsal looks at, and written back.

mod cut;
mod faults;
mod file;
mod format;
mod live;
mod skim;
mod stand_ins;
mod trim;

use skeg_engine::KindInfo;
use skeg_model::{Object, Str};

pub use self::live::Extent;

/// What is known of a cluster.
#[derive(Clone, Debug, Default)]
pub struct Snapshot {
    /// One with a UID came from a server, and is taken as it is. One without was typed by hand, and is created.
    pub objects: Vec<Object>,
    /// The kinds that it serves beyond the built-in ones.
    pub custom_kinds: Vec<KindInfo>,
    /// Kinds that skeg was not allowed to read.
    pub unread: Vec<Str>,
    /// Every kind that matters was asked for, so what is absent and not `unread` does not exist. A dump from kubectl
    /// has only the kinds that someone thought of.
    pub is_whole: bool,
    /// Literal environment values, commands and other free text were left out.
    pub lacks_environment: bool,
}

/// The reference to the owner that controls an object.
fn controller(object: &Object) -> Option<&skeg_model::Value> {
    object["metadata"]["ownerReferences"].items().iter().find(|owner| owner["controller"].is_true())
}
