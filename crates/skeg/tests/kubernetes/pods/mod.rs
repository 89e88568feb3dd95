//! Real containers, on the local cluster and on real Kubernetes.

crate::transcripts::scenarios!(
    "pods" / "scenarios",
    { on_kubernetes: Lab, as_root: Root, as_a_user: User },
    [endings, environment, limits, network, order, probes, security, streams, volumes, webhook]
);

/// What only the local cluster does.
mod local {
    crate::transcripts::scenarios!(
        "pods" / "local",
        { as_root: Root, as_a_user: User },
        [access, crashes, following, images, names, node, published, registry, rotation, takeover]
    );
}

/// What only an ordinary user meets.
mod user {
    crate::transcripts::scenarios!("pods" / "user", { as_a_user: User }, [lacks, range]);
}
