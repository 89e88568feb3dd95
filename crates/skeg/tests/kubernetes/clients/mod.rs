//! Other people's clients, on the local cluster and on real Kubernetes.

#[cfg(target_os = "linux")]
mod examples;

crate::transcripts::scenarios!(
    "clients" / "scenarios",
    { on_the_local_cluster: Simulated, on_kubernetes: Lab },
    [apply, auth, change, create, delete, drain, election, helm, k9s, kopf, read, rollout, tofu]
);
