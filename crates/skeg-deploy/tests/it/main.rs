//! The deployer against a scripted API server, in process and under a paused clock.

#![expect(clippy::unwrap_used, reason = "a panic is how a test fails")]

mod logs;
mod objects;
mod order;
mod readiness;
mod requests;
mod rollout;
mod server;
