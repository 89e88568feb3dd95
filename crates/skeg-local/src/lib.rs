//! The local cluster's daemon: the engine's API on loopback, with its state on disk.
//!
//! It has one way to end and one way to begin. Whatever a client has been shown is on disk, so stopping saves nothing,
//! and every start is a recovery.

mod daemon;
mod engines;
mod error;
mod home;
mod identity;
mod keeper;
mod os;
#[cfg_attr(not(target_os = "linux"), path = "real/absent.rs")]
mod real;
mod serving;
mod store;

pub use daemon::{Daemon, Started};
pub use error::Error;
pub use home::{CONTEXT, Home, Running};
pub use identity::Nodes;
pub use os::detach;
pub use skeg_api::machine::Published;
pub use store::Store;
