//! The API in process, under a paused clock.

#![expect(clippy::unwrap_used, reason = "a panic is how a test fails")]

mod deployer;
mod lab;
mod requests;
