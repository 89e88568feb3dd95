"""The commands that talk to real Kubernetes, beside kubectl. There are no pods, whose start no tool controls."""

from pathlib import Path

from .inputs import SIZES, applications, write
from .measure import CLUSTER, SKEG, Command, Cost, cost, output, row, start_cluster

# A command, and its exit status.
Step = tuple[Command, int]
KINDS = "namespaces,nodes,pods,deployments,replicasets,services,configmaps,secrets,serviceaccounts"


def deploy(folder: Path) -> None:
    for count in SIZES:
        objects = applications(count, replicas=0)
        first = write(folder / "first.yaml", objects)
        objects[1]["data"]["OPTION_0"] = "changed"
        second = write(folder / "second.yaml", objects)
        apply: Command = ["kubectl", "apply", "--server-side", "-f"]
        jobs: dict[str, tuple[Command, Step]] = {
            "`up`, all new": (["up", first, "--yes"], ([*apply, first], 0)),
            "`up`, none changed": (["up", first, "--yes"], ([*apply, first], 0)),
            "`plan`, one changed": (["plan", second], (["kubectl", "diff", "--server-side", "-f", second], 1)),
            "`up`, one changed": (["up", second, "--yes"], ([*apply, second], 0)),
            "`status`": (["status", second], (["kubectl", "get", "-f", second], 0)),
            "`history`": (["history"], (["kubectl", "rollout", "history", "deployment/app-0"], 0)),
            "`snapshot`": (["snapshot"], (["kubectl", "get", KINDS, "--all-namespaces", "-o", "yaml"], 0)),
            "`rollback`": (["rollback", "--yes"], ([*apply, first], 0)),
            "`down`": (["down", "--yes"], (["kubectl", "delete", "--wait=false", "-f", first], 0)),
        }
        ours = on_fresh_cluster(
            [([SKEG, *own, "--release", "bench", "--context", "lab"], 0) for own, _ in jobs.values()]
        )
        peers = on_fresh_cluster([peer for _, peer in jobs.values()])
        for job, own, peer in zip(jobs, ours, peers, strict=True):
            row(f"{job}, {len(objects):,} objects", own, peer.seconds)


def on_fresh_cluster(steps: list[Step]) -> list[Cost]:
    start_cluster()
    try:
        return [cost(command, success=status) for command, status in steps]
    finally:
        output(CLUSTER, "down")
