"""Stands by until it holds the Lease, and then reconciles until it is stopped or loses it."""

import logging
import os
import signal
import sys
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from kubernetes import config

from .caches import Caches
from .election import Election


class Health(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self.send_response_only(200)
        self.end_headers()


def in_background(work: Callable[[], None]) -> None:
    Thread(target=work, daemon=True).start()


def main() -> None:
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    config.load_incluster_config()
    in_background(ThreadingHTTPServer(("", 8081), Health).serve_forever)

    caches = Caches(os.environ["SHARD_IMAGE"])
    with Election(os.environ["LEASE"], os.environ["POD_NAMESPACE"], os.environ["POD_NAME"]) as election:
        in_background(caches.watch_caches)
        in_background(caches.watch_shards)
        # One thread both renews and writes, so a leader that was held up learns of its loss before its next step.
        while election.is_held():
            caches.reconcile_next()
    sys.exit("lost the lease")


main()
