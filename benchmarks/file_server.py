"""A plain file server on loopback, which compresses nothing and knows nothing of spurv."""

from __future__ import annotations

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any, Self


class FileServer:
    def __init__(self, folder: Path) -> None:
        self.folder, self.port = folder, 0
        self.asked: list[tuple[str, int]] = []
        """Each request's path, and the status of its answer."""
        self.start()

    def start(self) -> None:
        """After a stop, it comes back on the same port."""
        asked = self.asked

        class Handler(SimpleHTTPRequestHandler):
            def log_request(self, code: Any = 0, size: Any = 0) -> None:
                asked.append((self.path, int(code)))

            def log_error(self, format: str, *args: Any) -> None:
                pass

        handler = partial(Handler, directory=str(self.folder))
        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), handler)
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}"
        Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def stop(self) -> None:
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *problem: object) -> None:
        self.stop()
