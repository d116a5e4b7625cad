"""Starts a server, and runs it until it is stopped."""

from __future__ import annotations

import errno
import mimetypes
import os
import socket
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from spurv.errors import Error
from spurv.server.app import create_app
from spurv.server.guard import LARGEST_MESSAGE
from spurv.server.settings import Settings
from spurv.server.storage.opening import open_database


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, UnicodeError, TypeError) as problem:
        number = getattr(problem, "errno", None)
        if number == errno.EADDRINUSE:
            raise Error("port_in_use", port=port) from None
        reason = os.strerror(number) if number and number > 0 else problem
        raise Error("cannot_listen", host=host, port=port, reason=reason) from None


def address_of(listener: socket.socket) -> str:
    """Where a browser on this machine finds it."""
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def run(settings: Settings, listener: socket.socket, ready: Callable[[], None]) -> None:
    """`ready` is called once requests can be sent: the socket holds them until they are served."""
    mimetypes.add_type("text/javascript", ".js")  # Windows may have it as plain text
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    config = uvicorn.Config(
        create_app(settings, open_database(settings.database)),
        log_level="warning",
        access_log=False,
        server_header=False,
        ws="websockets-sansio",
        ws_max_size=LARGEST_MESSAGE,
        ws_per_message_deflate=False,  # its state would be most of a connection's memory
        timeout_graceful_shutdown=5,
    )
    config.load()
    ready()
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])
