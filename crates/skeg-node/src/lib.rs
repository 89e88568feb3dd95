//! The local cluster's real node.

#![cfg(target_os = "linux")]

pub mod network;
