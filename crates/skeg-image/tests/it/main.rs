//! The store, against archives, registries and engines that the tests make. It needs no network.

#![cfg(target_os = "linux")]
#![expect(clippy::unwrap_used, reason = "a panic is how a test fails")]

mod archives;
mod engines;
mod fixture;
mod hostile;
mod layers;
mod packing;
mod pulling;
mod registry;
mod store;
