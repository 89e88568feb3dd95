//! The server over real HTTP, on a cluster in this process, with a runner that does as each order's script says.

#![expect(clippy::unwrap_used, reason = "a panic is how a test fails")]

mod access;
mod batches;
mod caller;
mod description;
mod limits;
mod queue;
mod replicas;
mod rig;
mod script;
mod stored;
