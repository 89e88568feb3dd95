//! What a named release keeps in the cluster: its revisions, as Secrets.

mod format;
mod history;
mod record;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use skeg_model::{Manifest, Str};
use tokio::time::Instant;

pub use history::{History, Irreversible};
pub(crate) use record::Record;

/// Who runs skeg, and when.
#[derive(Clone, Debug)]
pub struct Author {
    /// Such as `ada@laptop`.
    pub name: String,
    pub commit: Option<String>,
    /// Random, to tell this run from all others. A run that resumes another has its token. Lower-case letters and digits.
    pub token: Str,
    /// One moment on both clocks.
    pub clock: (Timestamp, Instant),
}

/// One run that changed a release.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Revision {
    pub number: u32,
    pub deed: Deed,
    pub ending: Ending,
    pub author: String,
    /// As the cluster knows the author.
    pub user: Option<String>,
    pub commit: Option<String>,
    pub started: Timestamp,
    pub finished: Option<Timestamp>,
    pub objects: usize,
    /// It started a migration Job, or was about to.
    pub migrates: bool,
    pub(crate) token: Str,
    /// How many Secrets it takes, besides its first.
    pub(crate) parts: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Deed {
    Up,
    /// To the revision of this number.
    Rollback(u32),
    Down,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    /// It is under way, or was killed.
    Unfinished,
    Succeeded,
    Failed,
    /// It failed, and put back what it had changed.
    Undone,
    Interrupted,
}

/// The objects of a revision. With those that earlier ones left behind, they are the release's inventory.
#[derive(Clone, Debug, Default)]
pub(crate) struct Contents {
    /// The revision's own, and then those left behind.
    pub manifests: Vec<Manifest>,
    pub own: usize,
    /// For each manifest.
    pub ledger: Vec<Entry>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Entry {
    /// None for an object that was yet to be made. Then only its labels show whose it is.
    pub uid: Option<Str>,
    pub standing: Standing,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Standing {
    #[default]
    Unknown,
    /// The server accepted this very manifest.
    Applied,
    /// And it became ready.
    Ready,
    /// It is deleted, or no longer the release's.
    Gone,
}

impl Author {
    pub(crate) fn now(&self) -> Timestamp {
        self.clock.0.saturating_add(self.clock.1.elapsed()).unwrap_or(self.clock.0)
    }
}

impl Revision {
    /// Whether it is one to go back to.
    pub(crate) fn is_good(&self) -> bool {
        self.ending == Ending::Succeeded && self.deed != Deed::Down
    }
}

impl Contents {
    pub(crate) fn inventory(&self) -> impl Iterator<Item = (&Manifest, &Entry)> {
        self.manifests.iter().zip(&self.ledger).filter(|(_, entry)| entry.standing != Standing::Gone)
    }
}
