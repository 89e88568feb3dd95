//! The deployer against a scripted API server, and against the engine, in process and under a paused clock.

#![expect(clippy::unwrap_used, reason = "a panic is how a test fails")]

mod logs;
mod objects;
mod order;
mod readiness;
mod releases;
mod requests;
mod rollout;
mod server;
