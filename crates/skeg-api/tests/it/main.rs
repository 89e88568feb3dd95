//! The API in process, under a paused clock.

#![expect(clippy::unwrap_used, reason = "a panic is how a test fails")]

mod access;
#[path = "../callers/mod.rs"]
mod callers;
mod deployer;
#[path = "../exchanges/mod.rs"]
mod exchanges;
mod kept;
mod lab;
mod requests;
mod served;
mod types;
