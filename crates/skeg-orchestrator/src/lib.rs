//! A durable queue of deploys, with its HTTP API and its web page. It decides who may ask and what runs when, and leaves
//! each deploy to a [`Runner`]. It knows no manifest language.

mod access;
mod admission;
mod error;
mod http;
mod metrics;
mod order;
mod page;
mod queue;
mod record;
mod runner;
mod secrecy;
mod server;
mod settings;
mod store;
mod task;

pub use error::Error;
pub use order::{Action, BatchOrder, Concern, Member, OnFailure, Order, Rehearsal, Remark};
pub use runner::{Job, Outcome, Runner};
pub use server::Server;
pub use settings::{Mode, Settings, Storage, Tls};
pub use task::{Batch, BatchDetail, Entry, EntryKind, Id, Page, Refusal, State, Status, Task};

/// No lock here is held across a change that a panic could leave half made.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
