//! What callers are shown. Nothing here holds a secret.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::{Action, OnFailure};

/// Of a task or a batch: 16 lower-case letters and digits.
pub type Id = String;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Task {
    #[serde(flatten)]
    pub status: Status,
    pub action: Action,
    pub plan_only: bool,
    pub namespace: String,
    pub release: Option<String>,
    pub priority: i32,
    pub objects: usize,
    pub timeout_seconds: f64,
    /// How often it has been started.
    pub attempts: u32,
    /// After a setback, it waits until then.
    pub retry_at: Option<Timestamp>,
    pub batch: Option<Id>,
    /// Its name in that batch.
    pub member: Option<String>,
    /// The tasks of that batch which come first.
    pub needs: Vec<Id>,
    /// The task of that batch which this one takes back.
    pub undoes: Option<Id>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Batch {
    #[serde(flatten)]
    pub status: Status,
    pub on_failure: OnFailure,
    pub parallel: u32,
    /// Its members as they were submitted, and then the tasks that take them back.
    pub tasks: Vec<Id>,
    /// Whoever may read releases in all of these sees it.
    pub namespaces: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BatchDetail {
    #[serde(flatten)]
    pub batch: Batch,
    /// One for each of its `tasks`.
    pub members: Vec<Task>,
}

/// What tasks and batches have in common.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status {
    pub id: Id,
    pub state: State,
    /// One line on how it ended, or on its last setback.
    pub message: Option<String>,
    pub user: String,
    pub created: Timestamp,
    pub started: Option<Timestamp>,
    pub finished: Option<Timestamp>,
    /// Set as soon as it is asked for, while the task may still be running.
    pub cancelled_by: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum State {
    Queued,
    Running,
    Succeeded,
    Failed,
    Cancelled,
    /// Its batch had no more use for it.
    Skipped,
}

/// A piece of a task's log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub kind: EntryKind,
    /// As `skeg` would print it to a file: whole lines with no colour, or nothing.
    pub text: String,
    /// The same as data, from which a client that has the sources points at their lines.
    #[serde(default, skip_serializing_if = "serde_json::Value::is_null")]
    pub detail: serde_json::Value,
    /// A rehearsal's timeline, as a whole HTML page without scripts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub html: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum EntryKind {
    /// The server's own: the task starts again, and what came before was an earlier attempt.
    Retry,
    Plan,
    Rehearsal,
    Finding,
    Progress,
}

/// The newest first. A page can be short, or empty, and still have a `next`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Page<T> {
    pub items: Vec<T>,
    /// What to pass as `after`.
    pub next: Option<String>,
}

/// The body of every answer that is not a success.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Refusal {
    pub error: String,
    pub help: Option<String>,
}

impl Entry {
    pub(crate) fn plain(kind: EntryKind, text: String) -> Self {
        Self { kind, text, detail: serde_json::Value::Null, html: None }
    }
}

impl State {
    pub fn is_finished(self) -> bool {
        !matches!(self, Self::Queued | Self::Running)
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Queued => "queued",
            Self::Running => "running",
            Self::Succeeded => "succeeded",
            Self::Failed => "failed",
            Self::Cancelled => "cancelled",
            Self::Skipped => "skipped",
        }
    }
}

impl Action {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Up => "up",
            Self::Rollback => "rollback",
            Self::Down => "down",
        }
    }
}
