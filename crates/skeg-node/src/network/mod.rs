//! The network of the cluster.
