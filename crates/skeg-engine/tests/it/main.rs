//! The engine, with no cluster and no network.

#![expect(clippy::unwrap_used, reason = "a panic is how a test fails")]

mod invariants;
mod nodes;
mod placement;
#[path = "../runner/mod.rs"]
mod runner;
mod scenarios;
mod served;
mod writes;
