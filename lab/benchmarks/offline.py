"""The commands that need no cluster."""

import json
import subprocess
from pathlib import Path

from .inputs import SIZES, application, project, write
from .measure import CLUSTER, ROOT, SKEG, Command, Json, cost, output, row, start_cluster


def read(folder: Path) -> None:
    for language in ("YAML", "Terraform", "Nickel"):
        for count in (*SIZES, 20_000) if language == "YAML" else SIZES:
            sources = project(folder, language, count)
            for command, peer in zip(("check", "render"), readers(language, sources, count), strict=True):
                row(f"`{command}`, {language}, {count * 5:,} objects", cost([SKEG, command, sources], 5), peer)
    row("`explain`", cost([SKEG, "explain", "claim/shared"], 5))
    row("`contracts`", cost([SKEG, "contracts", folder], 5))


def readers(language: str, sources: Path, count: int) -> list[float | None]:
    """The peers of `check` and of `render`. Planning resources that are yet to be made asks no cluster."""
    if language == "YAML":
        label: Command = ["kubectl", "label", "--local", "-f", sources, "seen=yes", "-o"]
        return [cost([*label, form], 5 if count <= 100 else 1).seconds for form in ("name", "yaml")]
    if language == "Terraform" and count <= 100:
        clients = Path(output(ROOT / "lab/clients").strip())
        tofu: Command = [clients / "bin/tofu", f"-chdir={sources}"]
        output(*tofu, "init", "-plugin-dir", clients / "providers")
        return [cost([*tofu, "plan"]).seconds] * 2
    return [None, None]


def nodes(count: int) -> list[Json]:
    room = {"cpu": "8", "memory": "32Gi", "pods": "110"}
    node = {"apiVersion": "v1", "kind": "Node", "status": {"capacity": room, "allocatable": room}}
    return [node | {"metadata": {"name": f"node-{n}", "labels": {"lab/fake": "true"}}} for n in range(count)]


def rehearse(folder: Path) -> None:
    for replicas in (10, 1000, 10_000):
        before = write(folder / "before.yaml", nodes(replicas // 5) + application("web", replicas))
        after = write(folder / "after.yaml", application("web", replicas, version=2))
        peer = rollout(before, after) if replicas <= 1000 else None
        job = f"`rehearse`, {replicas:,} replicas on {replicas // 5:,} nodes"
        row(job, cost([SKEG, "rehearse", after, "--cluster", before], 3), peer)
    cluster = write(folder / "before.yaml", nodes(2))
    for completions in (1000, 10_000):
        pod = {"restartPolicy": "Never", "containers": [{"name": "work", "image": "example.com/work:1.0"}]}
        spec = {"completions": completions, "parallelism": 5, "completionMode": "Indexed", "template": {"spec": pod}}
        work = {"apiVersion": "batch/v1", "kind": "Job", "metadata": {"name": "work"}, "spec": spec}
        command: Command = [SKEG, "rehearse", write(folder / "job.yaml", [work]), "--cluster", cluster]
        row(f"`rehearse`, a Job of {completions:,} pods", cost(command, 3))


def rollout(before: Path, after: Path) -> float:
    start_cluster()
    wait: Command = ["kubectl", "rollout", "status", "deployment/web"]
    try:
        output("kubectl", "create", "--save-config", "-f", before)
        cost(wait)
        return cost(["kubectl", "apply", "-f", after]).seconds + cost(wait).seconds
    finally:
        output(CLUSTER, "down")


def limit(folder: Path) -> None:
    dump = folder / "dump.json"
    with dump.open("w") as out:
        subprocess.run(["cargo", "xtask", "large-cluster", "json"], stdout=out, check=True, cwd=ROOT)
    # The same Deployment is in a dump of any size.
    items = json.loads(output("cargo", "xtask", "large-cluster", "json", "5"))["items"]
    live = next(item for item in items if item["kind"] == "Deployment")
    live["spec"]["replicas"] = 1000
    live["spec"]["template"]["spec"]["containers"][0]["image"] += "-next"
    live["metadata"] = {key: live["metadata"][key] for key in ("name", "namespace")}
    change = write(folder / "change.yaml", [{key: value for key, value in live.items() if key != "status"}])
    job = f"`rehearse`, 1,000 replicas among 150,000 pods, from {dump.stat().st_size >> 20} MiB of JSON"
    row(job, cost([SKEG, "rehearse", change, "--cluster", dump], 3))
