//! A task or a batch as it is stored.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use skeg_deploy::packing::pack;

use crate::access::{Caller, Identity};
use crate::{Batch, Id, Order, State, Status, Task, secrecy};

/// Of records, orders and logs, in every store.
pub(crate) const FORMAT: u64 = 1;
const ID_LENGTH: usize = 16;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record {
    pub item: Item,
    /// Its place in each of its lanes. The store gives it.
    pub turn: u64,
    /// None for the tasks of a batch, which go in the batch's turn.
    pub lanes: Vec<Lane>,
    pub priority: i32,
    /// Who to act as. With none, the server acts as itself.
    pub identity: Option<Identity>,
    /// Of the request, to tell a key that is used again from one that is misused.
    pub digest: String,
    /// The size of its packed order.
    pub bytes: usize,
    /// What its order allowed, which taking it back may need too.
    pub forces_conflicts: bool,
    pub replaces: bool,
    /// Of its Secret, in the cluster's store.
    #[serde(skip)]
    pub version: u64,
    #[serde(skip)]
    pub uid: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Item {
    Task(Task),
    Batch(Batch),
}

/// What runs one at a time: a release, or all that is unnamed in a namespace.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Lane {
    pub namespace: String,
    pub release: Option<String>,
}

/// A record that is yet to be stored, with its packed order if it is a task.
pub(crate) struct Submission {
    pub record: Record,
    pub order: Vec<u8>,
}

/// The same key from the same caller gives the same id, on any replica.
pub(crate) fn new_id(caller: &Caller, key: Option<&[u8]>) -> Id {
    key.map_or_else(secrecy::random, |key| secrecy::digest(&[caller.name().as_bytes(), key]))[..ID_LENGTH].to_owned()
}

/// Of a task that `parent` gives rise to.
pub(crate) fn child_id(parent: &str, role: &str) -> Id {
    secrecy::digest(&[b"", parent.as_bytes(), role.as_bytes()])[..ID_LENGTH].to_owned()
}

pub(crate) fn is_id(text: &str) -> bool {
    text.len() == ID_LENGTH && text.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
}

impl Record {
    pub(crate) fn new(item: Item, lanes: Vec<Lane>, priority: i32, identity: Option<Identity>, digest: String) -> Self {
        let (turn, bytes, forces_conflicts, replaces, version, uid) = Default::default();
        Self { item, turn, lanes, priority, identity, digest, bytes, forces_conflicts, replaces, version, uid }
    }

    pub(crate) fn id(&self) -> &Id {
        &self.status().id
    }

    pub(crate) fn status(&self) -> &Status {
        match &self.item {
            Item::Task(Task { status, .. }) | Item::Batch(Batch { status, .. }) => status,
        }
    }

    pub(crate) fn status_mut(&mut self) -> &mut Status {
        match &mut self.item {
            Item::Task(Task { status, .. }) | Item::Batch(Batch { status, .. }) => status,
        }
    }

    pub(crate) fn task(&self) -> Option<&Task> {
        if let Item::Task(task) = &self.item { Some(task) } else { None }
    }

    pub(crate) fn batch(&self) -> Option<&Batch> {
        if let Item::Batch(batch) = &self.item { Some(batch) } else { None }
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.status().state.is_finished()
    }

    /// Those in which a caller needs rights to see or cancel it.
    pub(crate) fn namespaces(&self) -> &[String] {
        match &self.item {
            Item::Task(task) => std::slice::from_ref(&task.namespace),
            Item::Batch(batch) => &batch.namespaces,
        }
    }

    /// A task that is waiting ends here and now. Anything else is for the leader to stop.
    pub(crate) fn cancel(&mut self, user: &str) {
        let is_waiting = self.task().is_some_and(|task| task.status.state == State::Queued);
        let status = self.status_mut();
        status.cancelled_by.get_or_insert_with(|| user.to_owned());
        if is_waiting {
            status.end_as_cancelled();
        }
    }
}

impl Status {
    pub(crate) fn new(id: Id, user: &str) -> Self {
        let (state, user, created) = (State::Queued, user.to_owned(), Timestamp::now());
        Self { id, state, message: None, user, created, started: None, finished: None, cancelled_by: None }
    }

    pub(crate) fn start(&mut self) {
        self.state = State::Running;
        self.started.get_or_insert_with(Timestamp::now);
    }

    pub(crate) fn end(&mut self, state: State, message: impl Into<String>) {
        (self.state, self.message, self.finished) = (state, Some(message.into()), Some(Timestamp::now()));
    }

    pub(crate) fn end_as_cancelled(&mut self) {
        self.end(State::Cancelled, format!("cancelled by {}", self.cancelled_by.as_deref().unwrap_or_default()));
    }
}

impl Task {
    pub(crate) fn new(status: Status, order: &Order) -> Self {
        Self {
            status,
            action: order.action,
            plan_only: order.plan_only,
            namespace: order.namespace.clone(),
            release: order.release.clone(),
            priority: order.priority,
            objects: order.manifests.len(),
            timeout_seconds: order.timeout_seconds,
            attempts: 0,
            retry_at: None,
            batch: None,
            member: None,
            needs: Vec::new(),
            undoes: None,
        }
    }

    pub(crate) fn lane(&self) -> Lane {
        Lane { namespace: self.namespace.clone(), release: self.release.clone() }
    }
}

impl Submission {
    pub(crate) fn of_task(task: Task, order: &Order, identity: Option<Identity>, digest: String) -> Self {
        let (lanes, priority) = (task.batch.is_none().then(|| task.lane()).into_iter().collect(), task.priority);
        let (packed, mut record) = (pack(&[order]), Record::new(Item::Task(task), lanes, priority, identity, digest));
        (record.bytes, record.forces_conflicts, record.replaces) =
            (packed.len(), order.consent.force_conflicts, order.consent.replace);
        Self { record, order: packed }
    }
}
