//! Which nodes a pod may be on, whatever else runs there. The scheduler, DaemonSets and nodes all ask.

mod host_ports;
mod node_affinity;
mod taints;

pub(crate) use host_ports::HostPort;
pub use node_affinity::matches_node;
pub(crate) use node_affinity::{NodeAffinity, NodeTerm};
pub(crate) use taints::{is_toleration_of, tolerates, untolerated_taint};

/// The labels of a node that name it and its zone.
pub const HOSTNAME: &str = "kubernetes.io/hostname";
pub const ZONE: &str = "topology.kubernetes.io/zone";
