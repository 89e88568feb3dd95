//! The controllers. Each sees every change before any of them acts again, so none has a stale view to allow for.

mod aggregation;
pub(crate) mod budget;
pub(crate) mod conditions;
mod endpoints;
mod event_expiry;
mod extensions;
mod garbage;
mod namespace;
mod nodes;
mod pod_gc;
mod quota;
mod registration;
pub(crate) mod storage;
mod taints;
pub(crate) mod tokens;
mod workloads;

use crate::queue::{Next, Queue};
use crate::{Change, Cluster, Key};

pub(crate) trait Controller {
    /// Keeps the controller's own indexes, and queues the keys that `change` concerns. It is called for every change
    /// of every kind, so it must be quick to pass over the others.
    fn observe(&mut self, change: &Change, cluster: &Cluster, queue: &mut Queue);

    /// Takes one step for `key`, whose object may be gone.
    fn reconcile(&mut self, key: &Key, cluster: &mut Cluster) -> Next;
}

macro_rules! controllers {
    ($($name:ident: $controller:ty,)*) => {
        #[derive(Clone, Debug, Default)]
        pub(crate) struct Controllers {
            $(pub $name: $controller,)*
        }

        impl Controllers {
            pub(crate) const COUNT: usize = <[&str]>::len(&[$(stringify!($name)),*]);

            pub(crate) fn each(&mut self) -> [&mut dyn Controller; Self::COUNT] {
                [$(&mut self.$name),*]
            }
        }
    };
}

// The first with work to do goes next. Those that act on one pod come before those that count many, which then see a
// whole batch of changes at once.
controllers! {
    // Nodes. The kubelet stays first: the engine hands it the first queue with each report.
    kubelet: crate::pods::Kubelet,
    registration: registration::Registration,
    nodes: nodes::Nodes,
    taint_evictions: taints::TaintEvictions,
    pod_collector: pod_gc::PodCollector,

    // Placement.
    volumes: storage::Volumes,
    claims: storage::Claims,
    ephemeral_claims: storage::EphemeralClaims,
    scheduler: crate::scheduler::Scheduler,

    // Workloads.
    replica_sets: workloads::ReplicaSets,
    stateful_sets: workloads::StatefulSets,
    daemon_sets: workloads::DaemonSets,
    jobs: workloads::Jobs,
    cron_jobs: workloads::CronJobs,
    deployments: workloads::Deployments,

    // Access.
    aggregation: aggregation::Aggregation,
    tokens: tokens::Tokens,

    // Housekeeping.
    endpoints: endpoints::Endpoints,
    event_expiry: event_expiry::EventExpiry,
    budgets: budget::Budgets,
    quotas: quota::QuotaStatuses,
    garbage: garbage::Garbage,
    extensions: extensions::Extensions,
    namespaces: namespace::Namespaces,
}
