#!/usr/bin/env python3
"""Times target/release/skeg beside its peers, and prints the table of docs/speed.md.

lab/bench.py [check] [terraform] [nickel] [deploy] [rollout] [limit] [local] [containers] [orchestrator]

All by default. `deploy`, `rollout`, `local` and `containers` need root, for the lab.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

Json = dict[str, Any]
Command = list[str | Path]
# By their job and unit.
Figures = dict[tuple[str, str], float]

ROOT = Path(__file__).resolve().parent.parent
SKEG = os.environ.get("SKEG", ROOT / "target/release/skeg")
LOAD = os.environ.get("LOAD", ROOT / "target/release/examples/load")
WIRE = os.environ.get("WIRE", ROOT / "target/release/examples/wire")
CLUSTER = ROOT / "lab/cluster"
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))

PROVIDER = """terraform {
  required_providers {
    kubernetes = { source = "lab.example/hashicorp/kubernetes" }
  }
}
"""
TYPED_DEPLOYMENT = """resource "kubernetes_deployment_v1" "NAME" {
  for_each = toset(KEYS)
  metadata { name = "NAME-${each.key}" }
  spec {
    selector { match_labels = { app = "NAME-${each.key}" } }
    template {
      metadata { labels = { app = "NAME-${each.key}" } }
      spec {
        container {
          name  = "server"
          image = "example.com/NAME:1.0"
          port { container_port = 8000 }
          resources { requests = { cpu = "20m", memory = "32Mi" } }
        }
      }
    }
  }
}
"""
NICKEL_FILE = """std.array.generate (fun n => {
  apiVersion = "v1",
  kind = "ConfigMap",
  metadata.name | std.string.NonEmpty = "NAME-%{std.to_string n}",
  data.mode = std.string.uppercase "solo",
}) 5
"""


class Cost(NamedTuple):
    seconds: float
    mebibytes: int


def output(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, cwd=ROOT).stdout


def cost(command: Command, runs: int = 1) -> Cost:
    """The median time, and the peak memory."""
    times, peak = [], 0
    for _ in range(runs):
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        times.append(time.perf_counter() - start)
        peak = max(peak, usage.ru_maxrss >> 10)
        if status:
            sys.exit(f"failed: {' '.join(map(str, command))}")
    return Cost(statistics.median(times), peak)


def row(job: str, ours: Cost, peer: float | None = None) -> None:
    beside = f"{peer:.3g} s | {peer / ours.seconds:.0f}×" if peer else " | "
    print(f"| {job} | {ours.seconds:.3g} s | {ours.mebibytes} MiB | {beside} |", flush=True)


def write(path: Path, objects: list[Json]) -> Path:
    """As YAML, which is what people keep."""
    path.parent.mkdir(exist_ok=True)
    with path.open("w") as out:
        subprocess.run(
            [SKEG, "render", "-"], input="".join(map(json.dumps, objects)), text=True, stdout=out, check=True
        )
    return path


def application(name: str, replicas: int = 2, version: int = 1) -> list[Json]:
    labels, settings = {"app": name}, {f"OPTION_{n}": f"{name}-{n}" for n in range(10)}
    container = {
        "name": "server",
        "image": f"example.com/{name}:{version}.0",
        "ports": [{"name": "web", "containerPort": 8000}],
        "env": [{"name": key, "value": value} for key, value in settings.items()],
        "envFrom": [{"configMapRef": {"name": name}}, {"secretRef": {"name": name}}],
        "resources": {"requests": {"cpu": "20m", "memory": "32Mi"}},
        "readinessProbe": {"tcpSocket": {"port": "web"}},
    }
    template = {"metadata": {"labels": labels}, "spec": {"serviceAccountName": name, "containers": [container]}}
    bodies: dict[str, Json] = {
        "ServiceAccount": {},
        "ConfigMap": {"data": settings},
        "Secret": {"stringData": {"password": f"not-real-{name}"}},
        "Service": {"spec": {"selector": labels, "ports": [{"port": 80, "targetPort": "web"}]}},
        "Deployment": {
            "apiVersion": "apps/v1",
            "spec": {"replicas": replicas, "selector": {"matchLabels": labels}, "template": template},
        },
    }
    return [{"apiVersion": "v1", "kind": kind, "metadata": {"name": name}} | body for kind, body in bodies.items()]


def check(folder: Path) -> None:
    for files, each in ((1, 1), (20, 100), (200, 100)):
        sources = folder / f"check-{files}"
        for file in range(files):
            write(sources / f"{file}.yaml", [item for n in range(each) for item in application(f"app-{file}-{n}")])
        runs = 1 if files > 100 else 5
        peer = cost(["kubectl", "label", "--local", "-o", "name", "-f", sources, "seen=yes"], runs)
        row(f"`check`, {files * each * 5:,} objects", cost([SKEG, "check", sources], 5), peer.seconds)


def terraform(folder: Path) -> None:
    """Planning resources that are yet to be made asks no cluster."""
    clients = Path(output(ROOT / "lab/clients").strip())
    for title, blocks, instances in (("50 blocks", 50, 1), ("one for_each", 1, 1000), ("one for_each", 1, 10_000)):
        module = folder / f"module-{instances}"
        module.mkdir()
        keys = json.dumps([f"n{n}" for n in range(instances)])
        texts = [TYPED_DEPLOYMENT.replace("NAME", f"app{n}").replace("KEYS", keys) for n in range(blocks)]
        (module / "main.tf").write_text(PROVIDER + "".join(texts))
        tofu: Command = [clients / "bin/tofu", f"-chdir={module}"]
        output(*tofu, "init", "-plugin-dir", clients / "providers")
        peer = cost([*tofu, "plan"]).seconds if instances <= 1000 else None
        row(f"`check`, {blocks * instances:,} typed resources in {title}", cost([SKEG, "check", module], 5), peer)


def nickel(folder: Path) -> None:
    for count in (1, 100):
        sources = folder / f"nickel-{count}"
        sources.mkdir()
        for n in range(count):
            (sources / f"{n}.ncl").write_text(NICKEL_FILE.replace("NAME", f"app-{n}"))
        row(f"`check`, {count} Nickel file{'s' * (count > 1)}", cost([SKEG, "check", sources], 5))


def deploy(folder: Path) -> None:
    """No pods, whose start no tool controls."""
    for apps in (100, 1000):
        objects = [item for n in range(apps) for item in application(f"app-{n}", replicas=0)]
        first = write(folder / "first.yaml", objects)
        objects[1]["data"]["OPTION_0"] = "changed"
        second = write(folder / "second.yaml", objects)
        tools: list[Command] = [
            ["kubectl", "apply", "--server-side", "-f"],
            [SKEG, "up", "--release", "bench", "--context", "lab", "--yes"],
        ]
        peer, ours = (on_fresh_cluster([[*tool, first], [*tool, second]]) for tool in tools)
        for job, own, other in zip(("new", "one changed"), ours, peer, strict=True):
            row(f"`up`, {len(objects):,} objects, {job}", own, other.seconds)


def on_fresh_cluster(commands: list[Command]) -> list[Cost]:
    start_cluster()
    try:
        return [cost(command) for command in commands]
    finally:
        output(CLUSTER, "down")


def start_cluster() -> None:
    os.environ["LAB_CONTROLLER_FLAGS"] = os.environ["LAB_SCHEDULER_FLAGS"] = "--kube-api-qps=1000 --kube-api-burst=2000"
    os.environ["KUBECONFIG"] = output(CLUSTER, "up", "--no-node").strip()


def rollout(folder: Path) -> None:
    room = {"cpu": "8", "memory": "32Gi", "pods": "110"}
    node = {"apiVersion": "v1", "kind": "Node", "status": {"capacity": room, "allocatable": room}}
    nodes = [node | {"metadata": {"name": f"node-{n}", "labels": {"lab/fake": "true"}}} for n in range(200)]
    before = write(folder / "before.yaml", nodes + application("web", 1000))
    after = write(folder / "after.yaml", application("web", 1000, version=2))
    start_cluster()
    wait: Command = ["kubectl", "rollout", "status", "deployment/web"]
    try:
        output("kubectl", "create", "--save-config", "-f", before)
        cost(wait)
        peer = cost(["kubectl", "apply", "-f", after]).seconds + cost(wait).seconds
    finally:
        output(CLUSTER, "down")
    row("`rehearse`, 1,000 replicas on 200 nodes", cost([SKEG, "rehearse", after, "--cluster", before], 5), peer)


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


def build_example(name: str) -> None:
    if name.upper() not in os.environ:
        output("cargo", "build", "--release", "--workspace", "--example", name)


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


def compare(title: str, ours: Figures, peer: Figures) -> None:
    for (job, unit), own in ours.items():
        other = peer[job, unit]
        ratio = own / other if unit.endswith("a second") else other / max(own, 1)
        print(f"| {title}, {job} | {own:,.0f} {unit} | | {other:,.0f} {unit} | {ratio:.1f}× |", flush=True)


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
    output(SKEG, "local", "image", "import", archive)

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


class Queue(NamedTuple):
    url: str
    token: str
    pid: int

    def get(self, path: str) -> Json:
        request = urllib.request.Request(self.url + path, headers={"Authorization": f"Bearer {self.token}"})
        return dict(json.load(DIRECT.open(request)))


@contextmanager
def serve(storage: Path) -> Iterator[Queue]:
    """Solo mode on the embedded store. `load` finds it through `KUBECONFIG`."""
    options = ["--port", "0", "--metrics-port", "0", "--max-queued", "1000000", "--storage-path", str(storage)]
    log = storage.with_suffix(".log")
    with log.open("w") as out, subprocess.Popen([SKEG, "serve", *options], stderr=out) as server:
        try:
            while not (lines := [line for line in log.read_text().splitlines() if '"listening"' in line]):
                if server.poll() is not None:
                    sys.exit(log.read_text())
                time.sleep(0.01)
            queue = Queue(json.loads(lines[0])["url"], (storage / "token").read_text(), server.pid)
            kubeconfig = {
                "clusters": [{"name": "queue", "cluster": {"server": queue.url}}],
                "users": [{"name": "queue", "user": {"token": queue.token}}],
                "contexts": [{"name": "queue", "context": {"cluster": "queue", "user": "queue"}}],
                "current-context": "queue",
            }
            (storage / "kubeconfig").write_text(json.dumps(kubeconfig))
            os.environ |= {"KUBECONFIG": str(storage / "kubeconfig"), "SKEG_TOKEN": queue.token}
            yield queue
        finally:
            server.terminate()


def orchestrator(folder: Path) -> None:
    """It deploys to the local cluster, which shares the machine and keeps running tasks while more are submitted."""

    def show(job: str, figure: str, direct: str = "") -> None:
        print(f"| `serve`, {job} | {figure} | | {direct} | |", flush=True)

    build_example("load")
    os.environ["SKEG_HOME"] = str(folder / "queue-home")
    cost([SKEG, "local", "start", "--simulate"])
    try:
        with serve(folder / "busy") as queue:
            time.sleep(2)
            show("memory when idle", f"{resident_mebibytes(queue.pid, 'Rss')} MiB")
            for apps in (1, 100):
                objects, times = [item for n in range(apps) for item in application(f"app-{n}", replicas=0)], []
                for turn in range(42):
                    objects[1]["data"]["OPTION_0"] = f"turn {turn}"
                    command: Command = [SKEG, "up", write(folder / "turn.yaml", objects), "--release", "bench", "--yes"]
                    times.append(cost(command + ["--server", queue.url] * (turn % 2)).seconds * 1000)
                direct, queued = (f"{statistics.median(times[start::2]):.0f} ms" for start in (2, 3))
                show(f"`up` of {len(objects)} objects, one changed", queued, direct)
            show("submissions from 32 clients", output(LOAD, "deploy", "32", "20000", "default").strip() + " a second")
        with serve(folder / "full") as queue:
            for more, total in ((1000, 1000), (99_000, 100_000)):
                output(LOAD, "remove", "32", str(more), "default")
                while queue.get("/tasks?state=unfinished&limit=1")["items"]:
                    time.sleep(2)
                for query in ("", "?release=absent-7"):
                    began = time.perf_counter()
                    assert all(queue.get(f"/tasks{query}")["items"] for _ in range(500))
                    show(f"`GET /tasks{query}` among {total:,}", f"{(time.perf_counter() - began) * 2:.2f} ms")
            time.sleep(15)
            show("memory when idle after that", f"{resident_mebibytes(queue.pid, 'Rss')} MiB")
    finally:
        cost([SKEG, "local", "reset", "--yes"])


def processor_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def resident_mebibytes(pid: int, measure: str = "Pss") -> int:
    """By default its proportional share, as `lab/cluster memory` counts."""
    lines = Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(f"{measure}:")) >> 10


if __name__ == "__main__":
    jobs = {job.__name__: job for job in (check, terraform, nickel, deploy, rollout, limit, local, containers, orchestrator)}
    chosen = [jobs.get(name) or sys.exit(__doc__) for name in sys.argv[1:] or jobs]
    output(CLUSTER, "install")
    os.environ["PATH"] = output(CLUSTER, "tools").strip() + os.pathsep + os.environ["PATH"]
    print("| Job | skeg | Peak memory | Peer | Ratio |\n| --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as scratch:
        for run in chosen:
            run(Path(scratch))
