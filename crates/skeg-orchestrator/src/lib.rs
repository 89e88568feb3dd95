//! A durable queue of deploys, with its HTTP API and its web page. It decides who may ask and what runs when, and leaves
//! each deploy to a [`Runner`]. It knows no manifest language.

mod order;
mod runner;
mod task;

pub use order::{Action, BatchOrder, Member, OnFailure, Order, Rehearsal};
pub use runner::{Job, Outcome, Runner};
pub use task::{Batch, BatchDetail, Entry, EntryKind, Id, Page, Refusal, State, Status, Task};
