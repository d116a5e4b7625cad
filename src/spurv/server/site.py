"""The parts of a running server that its routes share."""

from __future__ import annotations

import asyncio
import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from threading import Thread
from typing import Annotated, Final, TypeVar

from fastapi import Depends
from starlette.requests import HTTPConnection

from spurv.present.statuses import Refusal
from spurv.server.guard import Allowance
from spurv.server.metrics import Metrics
from spurv.server.settings import Settings
from spurv.server.storage.database import Database

T = TypeVar("T")

COSTLY: Final = 10
"""What a request spends of its address's allowance if it makes something new, or works hard."""
_LONGEST_QUEUE: Final = 32


class Site:
    def __init__(self, settings: Settings, database: Database) -> None:
        self.settings: Final = settings
        self.database: Final = database
        self.allowance: Final = Allowance(settings.request_rate)
        self.metrics: Final = Metrics()
        self.connections = 0
        self.queued = 0
        self.metrics.connections.set_function(lambda: self.connections)
        self.metrics.queued.labels("worker").set_function(lambda: self.queued)
        self._worker: ProcessPoolExecutor | None = None

    def link(self, connection: HTTPConnection, path: str) -> str:
        """An address that somebody else can open."""
        return (self.settings.public_url or str(connection.base_url)).rstrip("/") + path

    @contextmanager
    def connection_slot(self) -> Iterator[None]:
        if self.connections >= self.settings.max_connections:
            raise Refusal(503, "too_many_connections", limit=self.settings.max_connections)
        self.connections += 1
        try:
            yield
        finally:
            self.connections -= 1

    async def run_in_worker(self, job: Callable[..., T], *arguments: object) -> T:
        """Queues a long job for a process of its own, where it cannot hold up any table."""
        if self.queued >= _LONGEST_QUEUE:
            raise Refusal(503, "too_busy")
        if self._worker is None:
            context = multiprocessing.get_context("spawn")
            self._worker = ProcessPoolExecutor(1, context, _start_worker)
        worker = self._worker
        self.queued += 1
        try:
            return await asyncio.wrap_future(worker.submit(job, *arguments))
        except BrokenProcessPool:
            if self._worker is worker:
                self._worker = None
            raise Refusal(503, "too_busy") from None
        finally:
            self.queued -= 1

    def close(self) -> None:
        if self._worker is not None:
            for child in multiprocessing.active_children():
                child.kill()  # it stores nothing, and nobody waits for it any more
            self._worker.shutdown(cancel_futures=True)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server stops it
    if hasattr(os, "nice"):
        os.nice(10)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent is not None:
        parent.join()
        os._exit(0)


async def _site(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site


TheSite = Annotated[Site, Depends(_site)]
