"""The real orchestrator on a simulated local cluster, and a browser."""

import json
import os
import shutil
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from orders import Json
from playwright.sync_api import Browser, expect, sync_playwright

# Only a test that fails waits this long.
PATIENCE_SECONDS = 60
CLUSTER = Path(__file__).resolve().parents[5] / "examples/clusters/three-zones.yaml"


class Server:
    def __init__(self, skeg: Path, home: Path) -> None:
        self.binary, self.home = skeg, home
        self.environment = {"PATH": os.environ["PATH"], "HOME": str(home), "SKEG_HOME": str(home)}
        self.url = self.token = ""
        self.process: subprocess.Popen[bytes] | None = None

    def skeg(self, *arguments: str | Path) -> None:
        subprocess.run([self.binary, *arguments], env=self.environment, check=True, stdout=subprocess.DEVNULL)

    def start(self) -> None:
        """On the port that it had before, if any."""
        port, log = self.url.rpartition(":")[2] or "0", self.home / "serve.log"
        command: list[str | Path] = [self.binary, "serve", "--port", port, "--metrics-port", "0"]
        with log.open("wb") as file:
            self.process = subprocess.Popen(command, env=self.environment, stderr=file)
        while "\n" not in (said := log.read_text()):
            assert self.process.poll() is None, log.read_text()
            time.sleep(0.02)
        assert said.startswith("{"), said
        self.url = json.loads(said.partition("\n")[0])["url"]
        self.token = (self.home / "orchestrator/token").read_text().strip()

    def kill(self) -> None:
        if self.process:
            self.process.kill()
            self.process.wait()

    def ask(self, method: str, path: str, body: Json | None = None) -> Json:
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self.url + path, data, headers, method=method)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
            answer: Json = json.load(response)
        return answer

    def link(self) -> str:
        return f"{self.url}/#code={self.ask('POST', '/sign-in-codes')['code']}"

    def submit(self, order: Json) -> str:
        return str(self.ask("POST", "/tasks", order)["id"])

    def wait(self, task: str, state: str) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (found := self.ask("GET", f"/tasks/{task}"))["state"] != state:
            assert not found["finished"] and time.monotonic() < deadline, found
            time.sleep(0.02)

    def run(self, order: Json, state: str = "succeeded") -> str:
        task = self.submit(order)
        self.wait(task, state)
        return task


@contextmanager
def serve(skeg: Path) -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as home:
        server = Server(skeg, Path(home))
        server.skeg("local", "start", "--simulate", CLUSTER)
        try:
            server.start()
            yield server
        finally:
            server.kill()
            server.skeg("local", "stop")


@contextmanager
def chromium() -> Iterator[Browser]:
    path = shutil.which("chromium")
    assert path, "chromium is not on the path: `lab/cluster install` installs it"
    # Playwright itself turns off Chromium's updates, sync and other traffic in the background.
    flags = ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=flags)
