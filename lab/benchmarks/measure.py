"""Running programs, and printing what they cost."""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Any, NamedTuple

Json = dict[str, Any]
Command = list[str | Path]
# By their job and unit.
Figures = dict[tuple[str, str], float]

ROOT = Path(__file__).resolve().parents[2]
SKEG = os.environ.get("SKEG", ROOT / "target/release/skeg")
LOAD = os.environ.get("LOAD", ROOT / "target/release/examples/load")
WIRE = os.environ.get("WIRE", ROOT / "target/release/examples/wire")
CLUSTER = ROOT / "lab/cluster"


class Cost(NamedTuple):
    seconds: float
    mebibytes: int


def output(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, cwd=ROOT).stdout


def cost(command: Command, runs: int = 1, success: int = 0) -> Cost:
    """The median time, and the peak memory."""
    times, peak = [], 0
    for _ in range(runs):
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        times.append(time.perf_counter() - start)
        peak = max(peak, usage.ru_maxrss >> 10)
        if os.waitstatus_to_exitcode(status) != success:
            sys.exit(f"failed: {' '.join(map(str, command))}")
    return Cost(statistics.median(times), peak)


def row(job: str, ours: Cost, peer: float | None = None) -> None:
    beside = f"{peer:.3g} s | {peer / ours.seconds:.1f}×" if peer else " | "
    print(f"| {job} | {ours.seconds:.3g} s | {ours.mebibytes} MiB | {beside} |", flush=True)


def compare(title: str, ours: Figures, peer: Figures) -> None:
    for (job, unit), own in ours.items():
        other = peer[job, unit]
        ratio = own / other if unit.endswith("a second") else other / max(own, 1)
        print(f"| {title}, {job} | {own:,.0f} {unit} | | {other:,.0f} {unit} | {ratio:.1f}× |", flush=True)


def build_example(name: str) -> None:
    if name.upper() not in os.environ:
        output("cargo", "build", "--release", "--workspace", "--example", name)


def start_cluster() -> None:
    os.environ["LAB_CONTROLLER_FLAGS"] = os.environ["LAB_SCHEDULER_FLAGS"] = "--kube-api-qps=1000 --kube-api-burst=2000"
    os.environ["KUBECONFIG"] = output(CLUSTER, "up", "--no-node").strip()


def processor_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def resident_mebibytes(pid: int, measure: str = "Pss") -> int:
    """By default its proportional share, as `lab/cluster memory` counts."""
    lines = Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(f"{measure}:")) >> 10
