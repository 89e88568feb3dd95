//! The control plane of Kubernetes and the life cycle of its pods, as a state machine. Time and randomness are
//! arguments and effects are returned: it does no I/O and reads no clock.
//!
//! A [`Cluster`] is the API server: a [`Store`] behind admission. An [`Engine`] is a cluster with its controllers.

mod cluster;
mod controllers;
mod engine;
mod kinds;
pub mod node;
pub mod placement;
mod pods;
mod queue;
mod refusal;
pub mod resources;
mod scheduler;
mod simulation;
mod store;
mod stored;
mod time;

pub use cluster::rbac::{Attributes, Author, Rights, User};
pub use cluster::webhooks;
pub use cluster::{
    Cluster, Definition, DeleteOptions, Propagation, RealNode, Settings, Subresource, WriteOptions, host_access,
};
pub use controllers::tokens::Signer;
pub use engine::Engine;
pub use kinds::{Kind, KindInfo, Kinds, version_rank};
pub use refusal::{Reason, Refusal, Subject};
pub use scheduler::{NodeUsage, TieBreak};
pub use simulation::{Behaviour, Fault, Simulation};
pub use store::{Change, Expired, Store};
pub use stored::{Entry, Key, Phase, PodFacts, Stored};
pub use time::Time;
