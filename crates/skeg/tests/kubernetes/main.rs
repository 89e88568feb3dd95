//! The real binary against real Kubernetes. `lab/test` starts a cluster and runs this.

#![expect(clippy::unwrap_used, reason = "a panic is how a test fails")]

mod admission;
mod api;
mod backing;
mod clients;
mod diagnosis;
#[path = "../it/harness.rs"]
mod harness;
mod lab;
mod languages;
mod moving;
mod operators;
#[cfg(all(target_os = "linux", feature = "nickel"))]
mod orchestrator;
#[cfg(target_os = "linux")]
mod page;
#[cfg(target_os = "linux")]
mod pods;
mod preflight;
mod rehearse;
#[path = "../releases/mod.rs"]
mod releases;
mod rendered;
mod safety;
mod snapshot;
mod transcripts;
mod typed;
