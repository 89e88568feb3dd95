//! What a run reports. An object is named by its position among the manifests that were given.

use serde::{Deserialize, Serialize};
use skeg_model::{FieldPath, ObjectId};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub enum Event {
    /// Another run has the release, and this one waits for it.
    Locked {
        holder: String,
    },
    /// From here on, positions are those in `objects`.
    Phase {
        phase: Phase,
        objects: Vec<ObjectId>,
    },
    Applied {
        manifest: usize,
        change: Change,
    },
    /// It is not there yet, and this is how far it has come.
    Waiting {
        manifest: usize,
        message: String,
    },
    Ready {
        manifest: usize,
    },
    Deleted {
        manifest: usize,
    },
    /// It is left as it is, for this reason.
    Kept {
        manifest: usize,
        message: String,
    },
    /// A pod of a StatefulSet was deleted, since it was stuck on a revision that is no longer wanted.
    Unstuck {
        manifest: usize,
        pod: String,
    },
    /// Something is wrong that may yet pass.
    Warning(Problem),
    /// The run gave up on an object. One object can fail for several reasons at once.
    Failed(Problem),
    /// The run ended before this object's turn came.
    Skipped {
        manifest: usize,
    },
}

/// What follows the rollout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    Remove,
    Restore,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Change {
    Created,
    Updated,
    Replaced,
    Unchanged,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Outcome {
    Succeeded,
    Failed,
}

/// Something wrong with an object, and the field that is most to blame.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    pub manifest: usize,
    /// Empty for the object as a whole.
    pub field: FieldPath,
    pub fault: Fault,
    pub message: String,
    /// Other manifests that take part.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub related: Vec<usize>,
    /// The last lines of a container that crashed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub log: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fault {
    // Known before anything is written.
    UnknownKind,
    UnknownVersion,
    GroupUnavailable,
    BadName,
    Duplicate,
    MissingNamespace,
    Cycle,
    BadPattern,
    UnknownDependency,
    /// It belongs to Helm, or to another release.
    Foreign,
    Immutable,
    /// It would have to be deleted, and may not be.
    Protected,
    // The server's answer to a request.
    Invalid,
    Conflict,
    Forbidden,
    Denied,
    Unanswered,
    ServerWarning,
    // Seen while waiting.
    Unschedulable,
    ImagePull,
    /// No image can have that name.
    ImageName,
    MissingConfig,
    Mount,
    Probe,
    CannotCreate,
    CannotStart,
    Crash,
    CrashLoop,
    Failed,
    TimedOut,
    /// Pods or events cannot be read, so a failure may go unexplained.
    Blind,
}

impl Problem {
    pub(crate) fn new(manifest: usize, field: FieldPath, fault: Fault, message: impl Into<String>) -> Self {
        Self { manifest, field, fault, message: message.into(), related: Vec::new(), log: Vec::new() }
    }
}
