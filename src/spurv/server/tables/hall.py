"""All tables that this process holds in memory."""

from __future__ import annotations

import asyncio
import logging
import time
from contextlib import suppress
from functools import partial
from typing import Annotated, Final

from fastapi import Depends
from starlette.requests import HTTPConnection

from spurv.errors import Error
from spurv.server.refusals import Refusal
from spurv.server.site import Site
from spurv.server.tables.absence import absences, note_absences
from spurv.server.tables.room import Room
from spurv.server.tables.store import TableStore
from spurv.server.tables.table import Table
from spurv.server.tokens import is_id

_ROUND_SECONDS: Final = 1.0
_OVERDUE_SECONDS: Final = 1.5
_log = logging.getLogger("spurv.tables")


class Hall:
    def __init__(self, site: Site) -> None:
        self.site: Final = site
        self.store: Final = TableStore(site.database)
        self.rooms: Final[dict[str, Room]] = {}
        site.database.peers.listeners.append(self._hear)

    async def create(self, table: Table) -> None:
        await self._make_space()
        await self.store.create(table)
        self._enter(table)

    async def open(self, id: str) -> Room:
        if id not in self.rooms:
            table = await self.store.load(id) if is_id(id) else None
            if table is None:
                raise Refusal(404, "no_such_table")
            await self._make_space()
            self._enter(table)
        room = self.rooms[id]
        room.used_at = time.time()
        return room

    def _enter(self, table: Table) -> None:
        if table.id not in self.rooms:
            self.rooms[table.id] = Room(table, self.store, self.site.database.peers)

    async def _make_space(self) -> None:
        limit = self.site.settings.max_tables
        if len(self.rooms) >= limit:
            await self._put_away_idle(time.time() - min(10, self.site.settings.idle_after))
        if len(self.rooms) >= limit:
            raise Refusal(503, "too_many_tables", limit=limit)

    async def _put_away_idle(self, unused_since: float) -> None:
        idle = [
            id for id, room in self.rooms.items() if room.used_at < unused_since and not room.busy
        ]
        await asyncio.gather(*[self.rooms.pop(id).close() for id in idle])

    def _hear(self, topic: str) -> None:
        room = self.rooms.get(topic.removeprefix("table:"))
        if room is not None:
            room.soon(room.refresh())

    async def keep_watch(self) -> None:
        """Heals what a lost notice or a dead process left, until it is cancelled."""
        try:
            while True:
                with suppress(Refusal):  # the database is away, or the hall is full
                    await self._make_round(time.time())
                await asyncio.sleep(_ROUND_SECONDS)
        finally:
            await asyncio.gather(*[room.close() for room in self.rooms.values()])

    async def _make_round(self, now: float) -> None:
        await self._put_away_idle(now - self.site.settings.idle_after)
        for room in self.rooms.values():
            self._look_for_absences(room, now)
        numbers = await self.store.numbers(list(self.rooms))
        for id, number in numbers.items():
            if id in self.rooms and number > self.rooms[id].table.number:
                self._hear(id)
        for id in await self.store.overdue(now - _OVERDUE_SECONDS):
            try:
                await self.open(id)
            except Refusal:
                raise
            except (Error, ValueError, LookupError, TypeError) as problem:
                _log.error("a stored table cannot be read: %s", problem)

    def _look_for_absences(self, room: Room, now: float) -> None:
        patience = self.site.settings.away_after
        present = {watcher.player for watcher in room.watchers if watcher.player is not None}
        present |= {player for player, at in room.heard_at.items() if now - at < patience / 3}
        if absences(room.table, present, now, patience):
            room.soon(
                room.change(partial(note_absences, present=present, now=now, patience=patience))
            )


async def _hall(connection: HTTPConnection) -> Hall:
    hall: Hall = connection.app.state.hall
    return hall


TheHall = Annotated[Hall, Depends(_hall)]
