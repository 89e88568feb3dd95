//! One process for all containers: their parent, the reader of their output, and the holder of their namespaces.
//!
//! It decides nothing, and does only what a daemon asks, so a new daemon can take over from a dead one. It has one
//! thread, since libcontainer needs that, and runs libcontainer in a fork, where a fault harms no other container.

mod account;
mod children;
mod executor;
mod launch;
mod output;
mod server;
mod wire;

pub(crate) use self::account::Account;
pub(crate) use self::executor::Filter;
pub(crate) use self::launch::{Launch, SubPath, write_command};
pub(crate) use self::output::{rotated, split_record};
pub use self::server::serve_as_shim;
pub(crate) use self::wire::{Channel, Console, Reply, Request, ask, ask_now, listen, process};

/// The only argument of the shim's process.
pub const SHIM_ARGUMENT: &str = "--shim";

/// The process that holds a pod's process namespace, where its containers share one.
pub(crate) fn pause_name(pod: &str) -> String {
    format!("{pod}-pause")
}
