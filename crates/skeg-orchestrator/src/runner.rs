//! What carries a task out.

use futures::future::LocalBoxFuture;
use skeg_deploy::{Api, Author};

use crate::{Entry, Order};

pub trait Runner: Send + Sync + 'static {
    /// It has a thread to itself, so it may compute for long. The future is dropped if this replica stops leading.
    fn run(&self, job: Job) -> LocalBoxFuture<'_, Outcome>;
}

/// One attempt at a task.
pub struct Job {
    pub order: Order,
    /// It acts as the caller.
    pub api: Api,
    /// The same for every attempt, so that each takes over the lock of the one before.
    pub author: Author,
    /// Ends when the task is cancelled, or must be handed to another server.
    pub stop: LocalBoxFuture<'static, ()>,
    /// Adds to the task's log, which must hold no secret.
    pub log: Box<dyn Fn(Entry) + Send + Sync>,
}

/// A message is one line, with no secret in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Succeeded(String),
    Failed(String),
    /// The fault is the cluster's or the connection's, and another attempt may succeed.
    Setback(String),
    /// By `stop`.
    Interrupted,
}
