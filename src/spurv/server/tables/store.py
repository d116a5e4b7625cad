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

from spurv.game.deals import Deal
from spurv.game.hosting import event_log, present_deal, resume_at
from spurv.present.statuses import Refusal
from spurv.records.entries import entry_of
from spurv.records.record import Record
from spurv.records.verify import play_again
from spurv.server.storage.bulk import as_given, given_rows
from spurv.server.storage.database import Conflict, Database
from spurv.server.storage.schema import metadata
from spurv.tables.setup import Person, Setup, names_of
from spurv.tables.table import Table

tables: Final = sa.Table(
    "tables",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("setup", sa.Text, nullable=False),
    sa.Column("state", sa.Text, nullable=False),
    sa.Column("number", sa.Integer, nullable=False),
    sa.Column("over", sa.Boolean, nullable=False),
    sa.Column("changed_at", sa.Double, nullable=False),
    sa.Column("due_at", sa.Double),
    sa.Index("tables_changed_at", "changed_at"),
    sa.Index("tables_due_at", "due_at"),
)
events: Final = sa.Table(
    "table_events",
    metadata,
    sa.Column(
        "table_id", sa.String(32), sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True
    ),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("hand", sa.Integer, nullable=False),
    sa.Column("lines", sa.Text, nullable=False),
    sa.Column("player", sa.Integer),
    sa.Column("decision", sa.Integer),
    sa.Column("action", sa.Text),
)

_CHANGING: Final = ("state", "number", "over", "changed_at", "due_at")
_TABLE_ROW: Final = sa.select(tables).where(tables.c.id == sa.bindparam("id"))
_NUMBERS: Final = sa.select(tables.c.id, tables.c.number).where(
    tables.c.id.in_(sa.bindparam("ids", expanding=True))
)
_LOCK_TABLES: Final = _NUMBERS.with_for_update(key_share=True, skip_locked=True)
_LINES_OF_HAND: Final = (
    sa.select(events.c.lines)
    .where(events.c.table_id == sa.bindparam("id"), events.c.hand == sa.bindparam("hand"))
    .where(events.c.number <= sa.bindparam("number"))
    .order_by(events.c.number)
)
_MOST_AT_ONCE: Final = 500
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
            batch, self._queue = self._queue[:_MOST_AT_ONCE], self._queue[_MOST_AT_ONCE:]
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
        names = [name or "" for name in names_of(table.people)]
        hands = await self._database.read(lambda connection: "".join(connection.scalars(lines)))
        return str(Record(table.setup.rules, names)) + hands

    async def numbers(self, ids: Sequence[str]) -> dict[str, int]:
        def read(connection: sa.Connection) -> dict[str, int]:
            found: dict[str, int] = {}
            for first in range(0, len(ids), _MOST_AT_ONCE):
                some = {"ids": ids[first : first + _MOST_AT_ONCE]}
                found.update(connection.execute(_NUMBERS, some).all())
            return found

        return await self._database.read(read) if ids else {}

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
    deal, log = present_deal(table.game), event_log(table.game)
    news = log[table.stored_events :]
    player, decision, action = table.answered or (None, None, None)
    table.number += 1
    event = {
        "table_id": table.id,
        "number": table.number,
        "hand": deal.number,
        # As `line_of` writes them, but several times as quickly.
        "lines": b"".join([to_json(entry_of(each, deal)) + b"\n" for each in news]).decode(),
        "player": player,
        "decision": decision,
        "action": action,
    }
    table.stored_events = len(log)
    state = {
        "people": [vars(person) for person in table.people],
        "deal": [deal.number, deal.passes, deal.totals],
        "history": table.history,
        "rematch": table.rematch,
        "beat_at": table.beat_at,
        "attended_at": table.attended_at,
    }
    return event, {
        "id": table.id,
        "state": json.dumps(state),  # in ASCII, so any name fits a database of any encoding
        "number": table.number,
        "over": table.over,
        "changed_at": time.time(),
        "due_at": table.due_at(),
    }


def _table(connection: sa.Connection, row: sa.Row[Any]) -> Table:
    """Only the last hand is played again, so a long game loads as quickly as a short one."""
    state, setup = json.loads(row.state), Setup.from_json(json.loads(row.setup))
    hand, passes, totals = state["deal"]
    wanted = {"id": row.id, "hand": hand, "number": row.number}
    lines = "".join(connection.scalars(_LINES_OF_HAND, wanted))
    entries = json.loads(f"[{','.join(lines.splitlines())}]")

    table = Table(row.id, setup, [Person(**person) for person in state["people"]])
    resume_at(table.game, Deal(setup.rules, hand, passes, tuple(totals)))
    play_again(table.game, entries, range(1, len(entries) + 1))
    table.number, table.stored_events = row.number, len(entries)
    table.history, table.rematch, table.beat_at = (
        state["history"],
        state["rematch"],
        state["beat_at"],
    )
    table.attended_at = state.get("attended_at", 0.0)
    return table
