//! The local cluster's real node. The engine decides what each pod does, and this crate carries it out.
//!
//! It runs as two processes. The daemon has the [`Node`]. The shim is the parent of every container and holds their
//! namespaces, so that they outlive the daemon.

#![cfg(target_os = "linux")]

mod agent;
mod bundle;
mod devices;
mod error;
mod host;
mod layout;
mod ledger;
mod logs;
mod machine;
pub mod network;
mod node;
mod registration;
mod settings;
mod shim;
mod sys;
mod volumes;

pub use agent::{Act, Control};
pub use error::Error;
pub use host::{Host, Lack, erase, halt, lacks};
pub use node::{NAME, Node};
pub use settings::Settings;
pub use shim::{SHIM_ARGUMENT, serve_as_shim};
