//! The network, on real namespaces. Each test runs in a fresh one that stands for the host and has no way out.

mod dns;
#[path = "../../../src/network/fixtures.rs"]
mod fixtures;
mod host;
mod links;
mod outbound;
mod published;
mod services;
mod traffic;
