"""One shard of a cache: PUT stores a value under its path, and GET returns it."""

import signal
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

values: dict[str, bytes] = {}


class Shard(BaseHTTPRequestHandler):
    def do_PUT(self) -> None:
        values[self.path] = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.send_response(204)
        self.end_headers()

    def do_GET(self) -> None:
        self.send_response(200 if self.path in values else 404)
        self.end_headers()
        self.wfile.write(values.get(self.path, b""))


signal.signal(signal.SIGTERM, lambda *_: sys.exit())
ThreadingHTTPServer(("", 8000), Shard).serve_forever()
