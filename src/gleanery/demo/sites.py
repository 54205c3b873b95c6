"""The demo's sites, served on loopback."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from gleanery.demo.board import boards
from gleanery.demo.portal import portal
from gleanery.errors import UsageError

FOLDER = "/gleanery-demo"


class Sites:
    def __init__(self) -> None:
        self.urls: dict[str, str] = {}
        """Each site's first page, by the site's name."""
        self.day = 0
        self.files = boards(FOLDER, 0) | portal(f"{FOLDER}/tenders")

    def next_day(self) -> None:
        self.day += 1
        self.files = self.files | boards(FOLDER, self.day)


@contextmanager
def serving(port: int = 0) -> Iterator[Sites]:
    sites = Sites()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            body = sites.files.get(self.path, b"")
            self.send_response(200 if body else 404)
            self.send_header("Content-Type", "text/html")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_: object, **__: object) -> None:
            """Keep the demo's own output readable."""

    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), Handler)
    except OSError as error:
        raise UsageError("cli.demo_port", port=port, reason=error.strerror) from error
    with server:
        Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        home = f"http://127.0.0.1:{server.server_port}{FOLDER}"
        sites.urls = {name: f"{home}/{name}/1.html" for name in ("english", "cards", "table")}
        sites.urls["tenders"] = f"{home}/tenders/index.html"
        try:
            yield sites
        finally:
            server.shutdown()
