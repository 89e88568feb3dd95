//! The API in process, under a paused clock.

#![expect(clippy::unwrap_used, reason = "a panic is how a test fails")]

mod deployer;
#[path = "../exchanges/mod.rs"]
mod exchanges;
mod lab;
mod requests;
mod served;
