//! Container images: a store, registries, archives and packed programs.

#![cfg(target_os = "linux")]

mod archive;
mod compression;
mod digest;
mod engine;
mod error;
mod layers;
mod name;
mod oci;
mod pack;
mod program;
mod provide;
mod pull;
mod store;

pub use self::digest::Digest;
pub use self::error::Error;
pub use self::name::Name;
pub use self::pack::{Addition, Packed, Reach, Recipe};
pub use self::program::Surroundings;
pub use self::provide::{Image, Policy, Progress, Request};
pub use self::store::{Layer, Origin, Record, Store};
