//! Scenarios that run on both the engine and real Kubernetes. Each suite supplies its cluster as `crate::backing`.

mod adoption;
mod applying;
pub(crate) mod cluster;
mod keeping;
mod locking;
pub(crate) mod manifests;
mod ordering;
mod planning;
mod recovery;
mod secrets;
mod witness;
