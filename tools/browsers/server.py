"""Serve pages on the loopback interface and record the requests."""

import mimetypes
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

HTML_CONTENT_TYPE = "text/html; charset=utf-8"


class PageServer(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), PageRequestHandler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.pages: dict[str, tuple[bytes, dict[str, str]]] = {}
        self.requests: list[str] = []  # Paths with their queries, in order of arrival.
        self.delay_seconds: dict[str, float] = {}  # By path.

    def add_page(
        self, path: str, body: str | bytes, headers: Mapping[str, str] | None = None
    ) -> str:
        """Serve `body` at `path` and return its URL. The suffix of `path` sets the MIME type."""
        content_type = (mimetypes.guess_file_type(path)[0] or "text/html").replace(
            "text/html", HTML_CONTENT_TYPE
        )
        content = body.encode() if isinstance(body, str) else body
        self.pages[path] = content, {"Content-Type": content_type, **(headers or {})}
        return self.origin + path

    def add_directory(self, directory: Path) -> None:
        for file in directory.iterdir():
            self.add_page(f"/{file.name}", file.read_bytes())


class PageRequestHandler(BaseHTTPRequestHandler):
    server: PageServer

    def do_GET(self) -> None:
        self.server.requests.append(self.path)
        time.sleep(self.server.delay_seconds.get(self.path, 0))
        page = self.server.pages.get(self.path.partition("?")[0])
        body, headers = page or (b"Not found", {})
        self.send_response(200 if page else 404)
        for name, value in {"Cache-Control": "no-store", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def serve_pages() -> Iterator[PageServer]:
    with PageServer() as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
