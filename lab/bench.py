#!/usr/bin/env python3
"""Times target/release/skeg beside its peers, and prints the rows of docs/speed.md.

lab/bench.py [read] [rehearse] [limit] [deploy] [local] [containers] [orchestrator]

All by default. `rehearse`, `deploy`, `local` and `containers` need root, for the lab.
"""

import os
import sys
import tempfile
from pathlib import Path

from benchmarks.deploy import deploy
from benchmarks.local import containers, local
from benchmarks.measure import CLUSTER, output
from benchmarks.offline import limit, read, rehearse
from benchmarks.orchestrator import orchestrator

if __name__ == "__main__":
    jobs = {job.__name__: job for job in (read, rehearse, limit, deploy, local, containers, orchestrator)}
    chosen = [jobs.get(name) or sys.exit(__doc__) for name in sys.argv[1:] or jobs]
    output(CLUSTER, "install")
    os.environ["PATH"] = output(CLUSTER, "tools").strip() + os.pathsep + os.environ["PATH"]
    print("| Job | skeg | Peak memory | Peer | Ratio |\n| --- | --- | --- | --- | --- |")
    for run in chosen:
        with tempfile.TemporaryDirectory() as scratch:
            run(Path(scratch))
