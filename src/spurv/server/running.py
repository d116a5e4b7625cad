"""Starts a server, and runs it until it is stopped."""

from __future__ import annotations

import errno
import gc
import logging
import mimetypes
import os
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Final

import uvicorn

from spurv import __version__
from spurv.errors import Error
from spurv.server.app import create_app
from spurv.server.guard import LARGEST_MESSAGE
from spurv.server.logs import start_logging
from spurv.server.settings import Settings
from spurv.server.storage.opening import open_database

_STOP_SECONDS: Final = 5
"""How long requests that are under way may take to finish."""
_SPARE_FILES: Final = 1000
_log = logging.getLogger("spurv.server")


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
    start_logging(settings.log_level)
    _allow_open_files(settings.max_connections + _SPARE_FILES)
    mimetypes.add_type("text/javascript", ".js")  # Windows may have it as plain text
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    engine = open_database(settings.database)
    fields = {"version": __version__, "address": address_of(listener), "pid": os.getpid()}
    if engine.name == "postgresql":
        from spurv.server.storage.postgres import uses_tls

        fields["database_tls"] = uses_tls(engine)
    config = uvicorn.Config(
        create_app(settings, engine),
        log_config=None,
        log_level=max(logging.WARNING, _log.getEffectiveLevel()),
        forwarded_allow_ips=list(settings.trusted_proxies),
        access_log=False,
        server_header=False,
        ws="websockets-sansio",
        ws_max_size=LARGEST_MESSAGE,
        ws_per_message_deflate=False,  # its state would be most of a connection's memory
        timeout_graceful_shutdown=_STOP_SECONDS,
    )
    config.load()
    server = uvicorn.Server(config)
    # uvicorn raises the signal again once it has stopped, which would end us as a failure.
    for stop in signal.SIGINT, signal.SIGTERM:
        signal.signal(stop, server.handle_exit)
    _log.info("started", extra={"fields": fields})
    _collect_less_garbage()
    sys.setswitchinterval(0.001)  # a write waits this long for the busy loop, at each statement
    ready()
    server.run([listener])
    _log.info("stopped")


def _collect_less_garbage() -> None:
    """Each change leaves young copies of a table, which would set off a collection all the time."""
    gc.freeze()
    gc.set_threshold(50_000)


def _allow_open_files(wanted: int) -> None:
    """Each connection is one, and the usual limit is 1,024."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        allowed = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
        if now != resource.RLIM_INFINITY and now < allowed:
            with suppress(ValueError, OSError, OverflowError):  # macOS has a further limit
                resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, most))
        if allowed < wanted:
            _log.info("the system allows only %d open files, and so fewer connections", allowed)
