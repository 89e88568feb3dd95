//! The real binary, as a user runs it. Needs no network and no cluster.

#![expect(clippy::unwrap_used, reason = "a panic is how a test fails")]

mod backing;
mod check;
mod check_api;
mod cluster;
#[cfg(feature = "nickel")]
mod contracts;
#[cfg(target_os = "linux")]
mod docs;
mod harness;
mod limits;
#[cfg(unix)]
mod local;
mod manual;
#[cfg(feature = "nickel")]
mod nickel;
mod projects;
mod rehearse;
mod rehearse_output;
mod release_output;
#[path = "../releases/mod.rs"]
mod releases;
#[cfg(unix)]
mod rendered;
#[cfg(unix)]
mod serve;
mod snapshot;
mod terraform;
mod terraform_modules;
mod terraform_unknown;
mod typed;
mod yaml;
