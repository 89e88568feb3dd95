"""The local cluster beside the lab: its API, and its containers."""

import json
import os
import statistics
import time
from collections.abc import Callable
from pathlib import Path

from .inputs import application, write
from .measure import (
    CLUSTER,
    LOAD,
    SKEG,
    WIRE,
    Command,
    Figures,
    Json,
    build_example,
    compare,
    cost,
    output,
    processor_seconds,
    resident_mebibytes,
    row,
    start_cluster,
)


def local(folder: Path) -> None:
    build_example("load")
    os.environ["SKEG_HOME"] = str(folder / "home")
    try:
        starts = []
        for _ in range(5):
            cost([SKEG, "local", "reset", "--yes"])
            starts.append(cost([SKEG, "local", "start", "--simulate"]).seconds)
        os.environ["KUBECONFIG"] = output(SKEG, "local", "kubeconfig").strip()
        pid = json.loads(output(SKEG, "local", "status", "--format", "json"))["pid"]
        ours = serving(statistics.median(starts), [LOAD], lambda: resident_mebibytes(pid))
    finally:
        cost([SKEG, "local", "stop"])
    began = time.perf_counter()
    try:
        start_cluster()
        # From inside its network, so that the relay to it is not measured.
        peer = serving(time.perf_counter() - began, [CLUSTER, "exec", LOAD], lambda: int(output(CLUSTER, "memory")))
    finally:
        output(CLUSTER, "down")
    compare("`local`", ours, peer)


def serving(start: float, load: Command, memory: Callable[[], int]) -> Figures:
    """Of the cluster that has just started."""

    def rate(verb: str, clients: int, requests: int, namespace: str) -> float:
        if verb == "create":
            output("kubectl", "create", "namespace", namespace)
        return float(output(*load, verb, str(clients), str(requests), namespace))

    time.sleep(10)
    figures = {("first start", "ms"): start * 1000, ("memory when idle", "MiB"): memory()}
    rate("create", 1, 100, "read")
    for clients, creates in ((1, 3900), (32, 16_000)):
        by = f"{clients} client{'s' * (clients > 1)}"
        figures[f"creates, {by}", "a second"] = rate("create", clients, creates, f"written-{clients}")
        figures[f"gets, {by}", "a second"] = rate("get", clients, 10_000, "read")
        figures[f"lists of 100, {by}", "a second"] = rate("list", clients, 2000, "read")
    time.sleep(10)
    return figures | {("memory with 20,000 objects", "MiB"): memory()}


def containers(folder: Path) -> None:
    """Each cluster has the image at hand, and the lab is timed without the import."""
    build_example("wire")
    os.environ["SKEG_HOME"] = str(folder / "home")
    archive = folder / "wire.tar"
    output(SKEG, "local", "image", "pack", WIRE, "--tag", "wire:1", "--output", archive)
    row("`local image import`", cost([SKEG, "local", "image", "import", archive]))
    row("`local image pack`, of skeg itself", cost([SKEG, "local", "image", "pack", SKEG, "--tag", "skeg:1"]))
    row("`local image list`", cost([SKEG, "local", "image", "list"], 5))
    row("`local image remove`", cost([SKEG, "local", "image", "remove", "skeg:1"]))

    def start_ours() -> float:
        seconds = cost([SKEG, "local", "start", "--offline"]).seconds
        os.environ["KUBECONFIG"] = output(SKEG, "local", "kubeconfig").strip()
        return seconds

    def our_processes() -> list[int]:
        daemon = json.loads(output(SKEG, "local", "status", "--format", "json"))["pid"]
        return [daemon, *map(int, output("pgrep", "--parent", str(daemon)).split())]

    def start_lab() -> float:
        began = time.perf_counter()
        os.environ["KUBECONFIG"] = output(CLUSTER, "up").strip()
        seconds = time.perf_counter() - began
        output(CLUSTER, "import", archive)
        return seconds

    try:
        ours = running(folder, start_ours(), lambda: sum(map(resident_mebibytes, our_processes())))
        row("`local status`, 250 pods", cost([SKEG, "local", "status"], 5))
        logs = cost(["kubectl", "logs", "--selector", "app=wire"]).seconds
        row("`logs`, 250 pods", cost([SKEG, "logs", folder / "wire.yaml"], 3), logs)
        time.sleep(10)
        before = sum(map(processor_seconds, our_processes()))
        time.sleep(10)
        busy = (sum(map(processor_seconds, our_processes())) - before) * 10
        print(f"| containers, processor when idle with 250 pods | {busy:.1f}% | | | |")
    finally:
        cost([SKEG, "local", "reset", "--yes"])
    try:
        peer = running(folder, start_lab(), lambda: int(output(CLUSTER, "memory")))
    finally:
        output(CLUSTER, "down")
    compare("containers", ours, peer)


def running(folder: Path, start: float, memory: Callable[[], int]) -> Figures:
    def scale(replicas: int) -> float:
        *_, service, deployment = application("wire", replicas)
        server: Json = {"name": "server", "image": "wire:1", "args": ["serve", "8000"]}
        server["ports"] = [{"name": "web", "containerPort": 8000}]
        deployment["spec"]["template"]["spec"] = {"containers": [server]}
        apply = cost(["kubectl", "apply", "-f", write(folder / "wire.yaml", [service, deployment])])
        return (apply.seconds + cost(["kubectl", "rollout", "status", "deployment/wire"]).seconds) * 1000

    figures = {("from nothing to 3 pods", "ms"): start * 1000 + scale(3), ("memory with 3 pods", "MiB"): memory()}
    time.sleep(2)
    client = ["kubectl", "run", "client", "--image", "wire:1", "--restart", "Never", "--", "wire:80"]
    output(*client)
    output("kubectl", "wait", "pod/client", "--for", "jsonpath={.status.phase}=Succeeded", "--timeout", "60s")
    jobs = [("Service throughput", "MiB a second"), ("Service round trip", "µs"), ("Service connections", "a second")]
    figures |= zip(jobs, map(float, output("kubectl", "logs", "client").split()), strict=True)
    figures |= {("30 more pods", "ms"): scale(33), ("217 more pods", "ms"): scale(250)}
    return figures | {("memory with 250 pods", "MiB"): memory()}
