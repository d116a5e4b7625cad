"""All the things of one kind that this process holds, kept in step with the database."""

from __future__ import annotations

import asyncio
import logging
import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Final, Generic, TypeVar

from spurv.present.statuses import Refusal
from spurv.server.journal.copy import Copy
from spurv.server.storage.database import Database
from spurv.tokens import is_id

C = TypeVar("C", bound=Copy[Any, Any])

_ROUND_SECONDS: Final = 1.0
_log = logging.getLogger("spurv.journal")


class Cache(ABC, Generic[C]):
    """`kind`, such as `table`, names its topics and its refusal `no_such_table`."""

    def __init__(self, kind: str, database: Database, idle_after: float) -> None:
        self.copies: Final[dict[str, C]] = {}
        self._kind, self._idle_after = kind, idle_after
        database.peers.listeners.append(self.hear)

    @abstractmethod
    async def _load(self, id: str) -> C:
        """Also makes room for it, or refuses."""

    @abstractmethod
    async def _stored_numbers(self, ids: Sequence[str]) -> dict[str, int]:
        """Without the ids that are gone."""

    async def open(self, id: str) -> C:
        if id not in self.copies:
            if not is_id(id):
                raise Refusal(404, f"no_such_{self._kind}")
            self._keep(id, await self._load(id))
        copy = self.copies[id]
        copy.used_at = time.monotonic()
        return copy

    def _keep(self, id: str, copy: C) -> None:
        if self.copies.setdefault(id, copy) is copy:  # else another request loaded it meanwhile
            copy.set_timers()

    async def put_away_idle(self, seconds: float) -> None:
        unused_since = time.monotonic() - seconds
        idle = [id for id, copy in self.copies.items() if copy.is_idle(unused_since)]
        await asyncio.gather(*[self.copies.pop(id).close() for id in idle])

    def hear(self, topic: str) -> None:
        kind, _, id = topic.partition(":")
        if kind == self._kind and (copy := self.copies.get(id)):
            copy.soon("refresh", copy.refresh)

    async def keep_watch(self) -> None:
        """Until it is cancelled."""
        try:
            await repeat(self._make_round)
        finally:
            await asyncio.gather(*[copy.close() for copy in self.copies.values()])

    async def _make_round(self) -> None:
        """Heals what a lost notice left."""
        await self.put_away_idle(self._idle_after)
        known = [(id, copy, copy.latest.number) for id, copy in self.copies.items()]
        stored = await self._stored_numbers(list(self.copies)) if known else {}
        for id, copy, number in known:
            if self.copies.get(id) is not copy:
                continue
            if stored.get(id, -1) < number:  # pruned, or restored from a backup
                await self.copies.pop(id).close()
            elif stored[id] > copy.latest.number:
                copy.soon("refresh", copy.refresh)


async def repeat(duty: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await duty()
        except Refusal:
            pass  # the database is away, or there is no room
        except Exception:
            _log.exception("a round failed")
        await asyncio.sleep(_ROUND_SECONDS)
