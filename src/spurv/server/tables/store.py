"""Tables in the database.

A table's row holds its people and its standing. Each change adds a numbered row of record lines, so
a second writer fails on the key instead of forking the game.
"""

from __future__ import annotations

import asyncio
import json
import logging
import time
from collections.abc import Sequence
from functools import partial
from typing import Any, Final, NamedTuple

import sqlalchemy as sa
from pydantic_core import to_json

from spurv.game.hosting import present_deal
from spurv.present.statuses import Refusal
from spurv.server.storage.bulk import MOST_AT_ONCE, as_given, given_rows, numbers_by_id
from spurv.server.storage.database import Conflict, Database
from spurv.server.storage.schema import table_events as events
from spurv.server.storage.schema import tables
from spurv.tables import saving
from spurv.tables.setup import Setup
from spurv.tables.table import Table

_CHANGING: Final = ("state", "number", "over", "changed_at", "due_at")
_TABLE_ROW: Final = sa.select(tables).where(tables.c.id == sa.bindparam("id"))
_LOCK_TABLES: Final = (
    sa.select(tables.c.id, tables.c.number)
    .where(tables.c.id.in_(sa.bindparam("ids", expanding=True)))
    .with_for_update(key_share=True, skip_locked=True)
)
_LINES_OF_HAND: Final = (
    sa.select(events.c.lines)
    .where(events.c.table_id == sa.bindparam("id"), events.c.hand == sa.bindparam("hand"))
    .where(events.c.number <= sa.bindparam("number"))
    .order_by(events.c.number)
)
_log = logging.getLogger("spurv.tables")

Row = dict[str, Any]


class _Change(NamedTuple):
    event: Row
    state: Row
    stored: asyncio.Future[None]

    @property
    def id(self) -> str:
        return str(self.event["table_id"])

    def settle(self, problem: Exception | None) -> None:
        if self.stored.cancelled():
            return
        if problem is None:
            self.stored.set_result(None)
        else:
            self.stored.set_exception(problem)


class TableStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._queue: list[_Change] = []
        self._flusher: asyncio.Task[None] | None = None
        new_events = given_rows(database.engine.name, events.c)
        self._add_events = events.insert().from_select(events.c.keys(), sa.select(new_events))
        states = given_rows(database.engine.name, [tables.c[name] for name in ("id", *_CHANGING)])
        update = tables.update().where(tables.c.id == states.c.id)
        self._update = update.values({name: states.c[name] for name in _CHANGING})

    async def create(self, table: Table) -> None:
        event, state = _rows(table)
        row = {"setup": json.dumps(table.setup.to_json()), **state}

        def insert(connection: sa.Connection) -> None:
            connection.execute(tables.insert(), row)
            connection.execute(events.insert(), event)

        await self._database.write(insert)

    async def commit(self, draft: Table) -> None:
        """Changes that wait at the same time share one transaction, and so one write to disk."""
        change = _Change(*_rows(draft), asyncio.get_running_loop().create_future())
        self._queue.append(change)
        if self._flusher is None or self._flusher.done():
            self._flusher = asyncio.create_task(self._flush())
        await change.stored

    async def _flush(self) -> None:
        while self._queue:
            batch, self._queue = self._queue[:MOST_AT_ONCE], self._queue[MOST_AT_ONCE:]
            try:
                written = await self._database.write(partial(self._write, batch))
            except Exception as problem:
                batch, self._queue = batch + self._queue, []  # or these would wait as long again
                for change in batch:
                    change.settle(problem)
            else:
                for change in batch:
                    change.settle(None if written.get(change.id) is change else Conflict())

    def _write(self, batch: Sequence[_Change], connection: sa.Connection) -> dict[str, _Change]:
        """Leaves out a table that has moved on, or is locked, so that it holds up no other."""
        rows = connection.execute(_LOCK_TABLES, {"ids": [change.id for change in batch]})
        next_numbers = {(row.id, row.number + 1) for row in rows}
        changes = {one.id: one for one in batch if (one.id, one.event["number"]) in next_numbers}
        if changes:
            connection.execute(self._add_events, as_given([one.event for one in changes.values()]))
            connection.execute(self._update, as_given([one.state for one in changes.values()]))
            self._database.peers.announce(connection, map(topic_of, changes))
        return changes

    async def load(self, id: str, newer_than: int = 0) -> Table | None:
        """None if it has not changed since that number."""

        def read(connection: sa.Connection) -> Table | None:
            row = connection.execute(_TABLE_ROW, {"id": id}).first()
            if row is None:
                raise Refusal(404, "no_such_table")
            try:
                return _table(connection, row) if row.number > newer_than else None
            except (ValueError, LookupError, TypeError) as problem:
                # Only the kind of problem: its words could show tiles of the hand in play.
                _log.error("a stored table cannot be read: %s", type(problem).__name__)
                raise Refusal(500, "table_unreadable") from None

        return await self._database.read(read)

    async def action_of(self, id: str, player: int, decision: int) -> str | None:
        chosen = sa.select(events.c.action).where(
            events.c.table_id == id, events.c.player == player, events.c.decision == decision
        )
        action: str | None = await self._database.read(lambda connection: connection.scalar(chosen))
        return action

    async def record(self, table: Table) -> str:
        """The finished hands only: the wall of the one in play stays here."""
        lines = sa.select(events.c.lines).order_by(events.c.number)
        lines = lines.where(events.c.table_id == table.id, events.c.hand <= len(table.history))
        hands = await self._database.read(lambda connection: "".join(connection.scalars(lines)))
        return saving.record_header(table) + hands

    async def numbers(self, ids: Sequence[str]) -> dict[str, int]:
        return await self._database.read(
            lambda connection: numbers_by_id(connection, tables.c.id, tables.c.number, ids)
        )

    async def overdue(self, now: float, by: float) -> list[str]:
        """Also those that were left running before the system's clock was set back."""
        late = sa.select(tables.c.id).where(tables.c.due_at < now - by)
        ahead = sa.select(tables.c.id).where(tables.c.changed_at > now + by, tables.c.due_at > now)
        chosen = sa.union_all(late, ahead)
        return await self._database.read(lambda connection: list(connection.scalars(chosen)))


def topic_of(id: str) -> str:
    return f"table:{id}"


def _rows(table: Table) -> tuple[Row, Row]:
    """The rows of a change, which the table then counts as stored."""
    lines = saving.take_new_lines(table)
    player, decision, action = table.answered or (None, None, None)
    event = {
        "table_id": table.id,
        "number": table.number,
        "hand": present_deal(table.game).number,
        # As `line_of` writes them, but several times as quickly.
        "lines": b"".join([to_json(line) + b"\n" for line in lines]).decode(),
        "player": player,
        "decision": decision,
        "action": action,
    }
    return event, {
        "id": table.id,
        # In ASCII, so that any name fits a database of any encoding.
        "state": json.dumps(saving.state_of(table)),
        "number": table.number,
        "over": table.over,
        "changed_at": time.time(),
        "due_at": table.due_at(),
    }


def _table(connection: sa.Connection, row: sa.Row[Any]) -> Table:
    state, setup = json.loads(row.state), Setup.from_json(json.loads(row.setup))
    wanted = {"id": row.id, "hand": saving.hand_in(state), "number": row.number}
    lines = "".join(connection.scalars(_LINES_OF_HAND, wanted))
    return saving.restored(row.id, row.number, setup, state, lines)
