"""A web server for this machine only, which answers from a table of files and from nothing else."""

import mimetypes
import os
import sys
import threading
from collections.abc import Callable, Mapping
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path, PurePosixPath
from typing import Any, Self
from urllib.parse import quote, unquote, urlsplit

from rasterlab.errors import RasterlabError
from rasterlab.hosts.site import Files, folder_files, site_files

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 8000
# Python's own table of types, because Windows' registry often has JavaScript wrong.
TYPES = mimetypes.MimeTypes().types_map[True] | {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".toml": "text/plain",
    ".py": "text/plain",
}


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: "Server"

    def do_GET(self) -> None:
        # Another site's page can reach loopback by pointing its own host name there.
        host = self.headers.get("Host", LOOPBACK).partition(":")[0]
        if host != LOOPBACK and not f".{host}".endswith(".localhost"):
            return self.refuse(HTTPStatus.FORBIDDEN, f"Use {self.server.url}")
        path = unquote(urlsplit(self.path).path)
        try:
            files = self.server.table_for(path)
            name = f"{path}index.html" if path.endswith("/") else path
            if name in files:
                return self.send_file(name, files[name]())
        except FileNotFoundError:
            return self.refuse(HTTPStatus.NOT_FOUND, "Not found")
        except (RasterlabError, OSError) as error:
            return self.refuse(HTTPStatus.INTERNAL_SERVER_ERROR, str(error))
        if f"{path}/index.html" in files:
            return self.send(HTTPStatus.FOUND, b"", {"Location": f"{quote(path)}/"})
        return self.refuse(HTTPStatus.NOT_FOUND, "Not found")

    do_HEAD = do_GET

    def send_file(self, name: str, body: bytes) -> None:
        kind = TYPES.get(PurePosixPath(name).suffix.lower(), "application/octet-stream")
        versioned = "/static/runtime/" in name
        headers = {
            "Content-Type": f"{kind}; charset=utf-8" if kind.startswith("text/") else kind,
            "Cache-Control": "max-age=31536000, immutable" if versioned else "no-cache",
        }
        self.send(HTTPStatus.OK, body, headers)

    def refuse(self, status: HTTPStatus, reason: str) -> None:
        self.send(status, reason.encode(), {"Content-Type": "text/plain; charset=utf-8"})

    def send(self, status: HTTPStatus, body: bytes, headers: Mapping[str, str]) -> None:
        self.send_response(status)
        for name, value in {**headers, **self.server.headers, "Content-Length": len(body)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        if self.command != "HEAD":
            self.send_body(body)

    def send_body(self, body: bytes) -> None:
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """A page load is a hundred requests: stay quiet."""


class Server(ThreadingHTTPServer):
    """Serves `files()`, asked afresh for each page so that edits show on reload.

    Port 0 takes any free port. `prefix` puts the site under a sub-path, and `headers` are added
    to every answer. In a `with` block, it serves in the background.
    """

    handler: type[Handler] = Handler
    allow_reuse_address = os.name != "nt"  # on Windows that would share a port that is in use
    request_queue_size = 64

    def __init__(
        self,
        files: Callable[[], Files] = site_files,
        port: int = 0,
        prefix: str = "/",
        headers: Mapping[str, str] | None = None,
    ) -> None:
        self.files, self.prefix, self.headers = files, prefix, headers or {}
        self._table: Files = {}
        try:
            super().__init__((LOOPBACK, port), self.handler)
        except (OSError, OverflowError) as error:
            raise RasterlabError(f"Cannot serve on port {port} ({error}). Try another.") from None
        self.url = f"http://{LOOPBACK}:{self.server_port}{prefix}"

    def table_for(self, path: str) -> Files:
        """The files by full path. Listing them is slow, so a page's assets share its list."""
        if not path.startswith(f"{self.prefix}static/") or path not in self._table:
            self._table = {self.prefix + name: read for name, read in self.files().items()}
        return self._table

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *error: object) -> None:
        self.shutdown()
        self.server_close()

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a closed tab is no error
            super().handle_error(request, client_address)


def serve(port: int | None = None, folder: Path | None = None) -> None:
    """Serve the site until Ctrl+C, with a folder's files on top of the site's own.

    With no port given, that is 8000 or, if 8000 is taken, any free one.
    """

    def files() -> Files:
        return site_files() | (folder_files(folder) if folder else {})

    files()  # says now if the runtime is missing
    try:
        server = Server(files, DEFAULT_PORT if port is None else port)
    except RasterlabError:
        if port is not None:
            raise
        server = Server(files)
    print(f"Rasterlab is at {server.url} (Ctrl+C stops it)", flush=True)
    try:
        server.serve_forever()
    except KeyboardInterrupt:
        print()
    finally:
        server.server_close()
