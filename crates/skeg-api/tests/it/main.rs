//! The API in process, under a paused clock, and on loopback where it has a machine.

#![expect(clippy::unwrap_used, reason = "a panic is how a test fails")]

mod access;
#[path = "../callers/mod.rs"]
mod callers;
mod deployer;
#[path = "../exchanges/mod.rs"]
mod exchanges;
mod kept;
mod lab;
#[path = "../machine/mod.rs"]
mod machine;
mod requests;
mod served;
mod streams;
mod types;
mod webhooks;
