//! One property test for each thing that skeg parses or merges itself. The seeds are the other tests' fixtures.

#![expect(clippy::unwrap_used, reason = "a panic is how a test fails")]

mod api;
#[cfg(target_os = "linux")]
mod layers;
mod patches;
mod protobuf;
mod quantities;
mod seeds;
mod selectors;
mod terraform;
mod yaml;
