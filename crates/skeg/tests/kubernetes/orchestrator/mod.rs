//! `examples/orchestrator` in real pods. Its README, which `clients` plays, has solo mode.

crate::transcripts::scenarios!("orchestrator" / "scenarios", { on_kubernetes: Lab, as_root: Root }, [enterprise]);

mod local {
    crate::transcripts::scenarios!("orchestrator" / "local", { as_root: Root }, [failover, modes]);
}
