"""One stored thing, as this process holds it. The database has the truth."""

from __future__ import annotations

import asyncio
import logging
import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from typing import Final, Generic, Protocol, TypeVar

from spurv.errors import Error
from spurv.present.statuses import Refusal, status_of
from spurv.server.storage.database import Conflict


class Dismissable(Protocol):
    def dismiss(self) -> None:
        """Sends it to connect again."""


class Numbered(Protocol):
    @property
    def number(self) -> int:
        """Of the last change in it."""


T = TypeVar("T")
N = TypeVar("N", bound=Numbered)
W = TypeVar("W", bound=Dismissable)
Chore = Callable[[], Awaitable[object]]

RETRY_SECONDS: Final = 1.0
_BROKEN_SECONDS: Final = 30.0
_MOST_TRIES: Final = 50
_MOST_WAITS: Final = 10
_log = logging.getLogger("spurv.journal")


class Copy(ABC, Generic[N, W]):
    """Each change is checked, then stored under the next number, and only then shown."""

    def __init__(self, latest: N) -> None:
        self.latest = latest
        self.watchers: Final[set[W]] = set()
        self.used_at = time.monotonic()
        self._lock: Final = asyncio.Lock()
        self._chores: dict[str, asyncio.Task[None]] = {}
        self._next_chores: dict[str, Chore] = {}
        self._closed = False

    @abstractmethod
    async def _read_newer(self) -> N | None:
        """What is stored, if that has changes which `latest` lacks."""

    @abstractmethod
    def _follow(self, newer: N) -> None:
        """Makes it the `latest`, and tells the watchers."""

    async def refresh(self) -> None:
        newer = await self._read_newer()
        if newer is not None:
            async with self._lock:
                if newer.number > self.latest.number:
                    self._follow(newer)

    async def _in_turn(self, attempt: Callable[[], Awaitable[T]]) -> T:
        """Runs what checks and stores a change, and again if another process came first."""
        waits = 0
        async with self._lock:
            for _ in range(_MOST_TRIES):
                try:
                    return await attempt()
                except Error as error:  # it may be right for the thing as it is now
                    if status_of(error) == 503 or not await self._catch_up():
                        raise
                except Conflict:
                    if await self._catch_up():
                        continue
                    await asyncio.sleep(0.002 * 2**waits)  # the other writer has not committed yet
                    if (waits := waits + 1) == _MOST_WAITS:
                        break
        raise Refusal(503, "too_busy")

    async def _catch_up(self) -> bool:
        newer = await self._read_newer()
        if newer is not None:
            self._follow(newer)
        return newer is not None

    def soon(self, name: str, chore: Chore) -> None:
        """Runs work that nobody waits for. Of each name one runs, and at most one waits."""
        if not self._closed:
            self._next_chores[name] = chore
            if name not in self._chores:
                self._chores[name] = asyncio.create_task(self._do_chores(name))

    async def _do_chores(self, name: str) -> None:
        while chore := self._next_chores.pop(name, None):
            try:
                await chore()
            except Refusal:
                self.set_timers(RETRY_SECONDS)
            except Exception:
                _log.exception("%s could not go on", type(self).__name__)
                self.set_timers(_BROKEN_SECONDS)
        del self._chores[name]

    def set_timers(self, at_least: float = 0.0) -> None:
        """For a thing that also changes by itself."""

    def is_idle(self, unused_since: float) -> bool:
        busy = self.watchers or self._chores or self._lock.locked()
        return not busy and self.used_at < unused_since

    async def close(self) -> None:
        """Sends its watchers to connect again, and lets a write that is under way finish."""
        self._closed = True
        self._next_chores.clear()
        self.set_timers()
        for watcher in self.watchers:
            watcher.dismiss()
        await asyncio.shield(asyncio.gather(*self._chores.values()))
