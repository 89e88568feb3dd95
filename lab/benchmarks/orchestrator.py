"""`skeg serve`."""

import json
import os
import statistics
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from .inputs import applications, write
from .measure import LOAD, SKEG, Command, Json, build_example, cost, output, resident_mebibytes

DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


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
                objects, times = applications(apps, replicas=0), []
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
