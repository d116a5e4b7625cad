"""All tables that this process holds in memory."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Annotated, Final

from fastapi import Depends
from starlette.requests import HTTPConnection

from spurv.present.statuses import Refusal
from spurv.server.site import Site
from spurv.server.tables.open_table import OpenTable
from spurv.server.tables.store import TableStore, topic_of
from spurv.server.tables.thinking import Thinker
from spurv.server.tables.uptime import Uptime
from spurv.tables import clock
from spurv.tables.absence import Presence
from spurv.tables.table import Table
from spurv.tokens import is_id

_ROUND_SECONDS: Final = 1.0
_OVERDUE_SECONDS: Final = 1.5
_UNREADABLE_SECONDS: Final = 600
_TAKEN_AT_ONCE: Final = 50
_log = logging.getLogger("spurv.tables")


class OpenTables:
    def __init__(self, site: Site) -> None:
        self.site: Final = site
        self.store: Final = TableStore(site.database)
        self.rooms: Final[dict[str, OpenTable]] = {}
        self._thinker = Thinker()
        self._uptime = Uptime()
        self._unreadable: dict[str, float] = {}
        """When to try each of these tables again."""
        site.database.peers.listeners.append(self._hear)

    async def create(self, table: Table) -> None:
        await self._make_space()
        await self.store.create(table)
        self._enter(table)

    async def open(self, id: str) -> OpenTable:
        if id not in self.rooms:
            table = await self.store.load(id) if is_id(id) else None
            if table is None:
                raise Refusal(404, "no_such_table")
            await self._make_space()
            self._enter(table)
        room = self.rooms[id]
        room.used_at = time.monotonic()
        return room

    def _enter(self, table: Table) -> None:
        if table.id not in self.rooms:
            peers = self.site.database.peers
            self.rooms[table.id] = OpenTable(table, self.store, peers, self._thinker, self._uptime)

    async def _make_space(self) -> None:
        limit = self.site.settings.max_tables
        if len(self.rooms) >= limit:
            await self._put_away_idle(time.monotonic() - min(10, self.site.settings.idle_after))
        if len(self.rooms) >= limit:
            raise Refusal(503, "too_many_tables", limit=limit)

    async def _put_away_idle(self, unused_since: float) -> None:
        idle = [id for id, room in self.rooms.items() if room.is_idle(unused_since)]
        await asyncio.gather(*[self.rooms.pop(id).close() for id in idle])

    def _hear(self, topic: str) -> None:
        room = self.rooms.get(topic.removeprefix("table:"))
        if room is not None:
            room.soon("refresh", room.refresh)

    async def keep_watch(self) -> None:
        """Heals what a lost notice or a dead process left, until it is cancelled."""
        try:
            await asyncio.gather(_repeat(self._make_round), _repeat(self._take_over))
        finally:
            await asyncio.gather(*[room.close() for room in self.rooms.values()])

    async def _make_round(self, now: float) -> None:
        await self._put_away_idle(now - self.site.settings.idle_after)
        known = [(id, room, room.table.number) for id, room in self.rooms.items()]
        try:
            numbers = await self.store.numbers(list(self.rooms))
        except Refusal:
            self._uptime.note_break()
            raise
        for id, room, number in known:
            if self.rooms.get(id) is not room:
                continue
            if numbers.get(id, 0) < number:  # pruned, or restored from a backup
                await self.rooms.pop(id).close()
                continue
            if numbers[id] > room.table.number:
                self._hear(id)
            self._look_for_absences(room, now)

    async def _take_over(self, now: float) -> None:
        """Opens the tables that nobody seems to run, unless another process has claimed them."""
        self._unreadable = {id: at for id, at in self._unreadable.items() if at > now}
        overdue = await self.store.overdue(time.time(), _OVERDUE_SECONDS)
        ids = [id for id in overdue if id not in self.rooms and id not in self._unreadable]
        for first in range(0, len(ids), _TAKEN_AT_ONCE):
            await self._make_space()
            await asyncio.gather(*map(self._take, ids[first : first + _TAKEN_AT_ONCE]))

    async def _take(self, id: str) -> None:
        peers = self.site.database.peers
        if await peers.claim(topic_of(id)):
            try:
                room = await self.open(id)
                if room.table.due_at() is None:  # its row says otherwise, and would each second
                    room.soon("store", partial(room.change, _store_again))
            except Refusal as refusal:
                peers.release(topic_of(id))
                if refusal.status != 503:
                    self._unreadable[id] = time.monotonic() + _UNREADABLE_SECONDS

    def _look_for_absences(self, room: OpenTable, now: float) -> None:
        patience = self.site.settings.away_after
        present = {watcher.player for watcher in room.watchers if watcher.player is not None}
        room.heard_at = {who: at for who, at in room.heard_at.items() if now - at < patience / 3}
        presence = Presence(
            present | set(room.heard_at), time.time(), patience, self._uptime.since()
        )
        if presence.news(room.table) or (
            presence.present and clock.step_back(room.table, presence.now)
        ):
            room.soon("absences", partial(room.change, presence.note))


def _store_again(table: Table) -> None:
    table.changed = True


async def _repeat(duty: Callable[[float], Awaitable[None]]) -> None:
    """Tells it a time that the system's clock does not move."""
    while True:
        try:
            await duty(time.monotonic())
        except Refusal:
            pass  # the database is away, or there is no room
        except Exception:
            _log.exception("a round of the tables failed")
        await asyncio.sleep(_ROUND_SECONDS)


async def _tables(connection: HTTPConnection) -> OpenTables:
    tables: OpenTables = connection.app.state.open_tables
    return tables


TheTables = Annotated[OpenTables, Depends(_tables)]
