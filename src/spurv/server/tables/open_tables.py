"""All tables that this process holds in memory."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Sequence
from functools import partial
from typing import Annotated, Final

from fastapi import Depends
from starlette.requests import HTTPConnection

from spurv.present.statuses import Refusal
from spurv.server.journal.cache import Cache, repeat
from spurv.server.site import Site
from spurv.server.tables.open_table import OpenTable
from spurv.server.tables.store import TableStore, topic_of
from spurv.server.tables.thinking import Thinker
from spurv.server.tables.uptime import Uptime
from spurv.tables import clock
from spurv.tables.absence import Presence
from spurv.tables.table import Table

_OVERDUE_SECONDS: Final = 1.5
_UNREADABLE_SECONDS: Final = 600
_TAKEN_AT_ONCE: Final = 50


class OpenTables(Cache[OpenTable]):
    def __init__(self, site: Site) -> None:
        super().__init__("table", site.database, site.settings.idle_after)
        self.site: Final = site
        self.store: Final = TableStore(site.database)
        self.thinker: Final = Thinker()
        self._uptime = Uptime()
        self._unreadable: dict[str, float] = {}
        """When to try each of these tables again."""
        site.metrics.tables.set_function(lambda: len(self.copies))
        site.metrics.queued.labels("expert").set_function(lambda: self.thinker.slow_thoughts)

    async def create(self, table: Table) -> None:
        await self._make_space()
        await self.store.create(table)
        self._keep(table.id, self._copy_of(table))

    async def _load(self, id: str) -> OpenTable:
        table = await self.store.load(id)
        assert table is not None
        await self._make_space()
        return self._copy_of(table)

    def _copy_of(self, table: Table) -> OpenTable:
        return OpenTable(table, self.store, self.site.database.peers, self.thinker, self._uptime)

    async def _make_space(self) -> None:
        limit = self.site.settings.max_tables
        if len(self.copies) >= limit:
            await self.put_away_idle(min(10, self.site.settings.idle_after))
        if len(self.copies) >= limit:
            raise Refusal(503, "too_many_tables", limit=limit)

    async def _stored_numbers(self, ids: Sequence[str]) -> dict[str, int]:
        try:
            return await self.store.numbers(ids)
        except Refusal:
            self._uptime.note_break()
            raise

    async def keep_watch(self) -> None:
        async with asyncio.TaskGroup() as duties:
            duties.create_task(repeat(self._take_over))
            await super().keep_watch()

    async def _make_round(self) -> None:
        await super()._make_round()
        for opened in self.copies.values():
            self._look_for_absences(opened, time.monotonic())

    async def _take_over(self) -> None:
        """Opens the tables that nobody seems to run, unless another process has claimed them."""
        now = time.monotonic()
        self._unreadable = {id: at for id, at in self._unreadable.items() if at > now}
        overdue = await self.store.overdue(time.time(), _OVERDUE_SECONDS)
        ids = [id for id in overdue if id not in self.copies and id not in self._unreadable]
        for first in range(0, len(ids), _TAKEN_AT_ONCE):
            await self._make_space()
            await asyncio.gather(*map(self._take, ids[first : first + _TAKEN_AT_ONCE]))

    async def _take(self, id: str) -> None:
        peers = self.site.database.peers
        if await peers.claim(topic_of(id)):
            try:
                opened = await self.open(id)
                if opened.table.due_at() is None:  # its row says otherwise, and would each second
                    opened.soon("store", partial(opened.change, _store_again))
            except Refusal as refusal:
                peers.release(topic_of(id))
                if refusal.status != 503:
                    self._unreadable[id] = time.monotonic() + _UNREADABLE_SECONDS

    def _look_for_absences(self, opened: OpenTable, now: float) -> None:
        patience = self.site.settings.away_after
        present = {watcher.player for watcher in opened.watchers if watcher.player is not None}
        opened.heard_at = {
            who: at for who, at in opened.heard_at.items() if now - at < patience / 3
        }
        presence = Presence(
            present | set(opened.heard_at), time.time(), patience, self._uptime.since()
        )
        if presence.news(opened.table) or (
            presence.present and clock.step_back(opened.table, presence.now)
        ):
            opened.soon("absences", partial(opened.change, presence.note))


def _store_again(table: Table) -> None:
    table.changed = True


async def _tables(connection: HTTPConnection) -> OpenTables:
    tables: OpenTables = connection.app.state.open_tables
    return tables


TheTables = Annotated[OpenTables, Depends(_tables)]
