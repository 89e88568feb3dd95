//! The Kubernetes HTTP API over the engine, as a tower service: `kube::Client::new(server.clone(), "default")`.
//!
//! Time comes only from tokio's clock and with no machine nothing is spawned, so under a paused clock a run is instant
//! and repeatable.

mod access;
mod body;
mod call;
mod catalog;
mod convert;
mod delete;
mod discovery;
mod form;
mod health;
mod kept;
mod list;
pub mod machine;
mod openapi;
mod outbound;
mod protobuf;
mod reply;
mod route;
mod selection;
mod server;
mod service;
mod streams;
mod subresources;
mod table;
mod warnings;
mod watch;
mod webhooks;
mod write;

pub use access::token_request::pod_token;
pub use access::{Access, BadKey, Secrets};
pub use kept::{Kept, Trouble};
pub use protobuf::decode as decode_protobuf;
pub use reply::Body;
pub use server::{Server, Settings, Witness};
pub use streams::Handover;
