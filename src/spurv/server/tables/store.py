"""Tables in the database.

A table's row holds its people and its standing. Each change adds a numbered row of record lines, so
a second writer fails on the key instead of forking the game.
"""

from __future__ import annotations

import asyncio
import json
import time
from collections.abc import Sequence
from itertools import islice
from typing import Any, Final

import sqlalchemy as sa

from spurv.game.deals import Deal
from spurv.records.entries import entry_of
from spurv.records.record import Record, line_of
from spurv.records.verify import play_again
from spurv.server.refusals import Refusal
from spurv.server.storage.database import Conflict, Database
from spurv.server.storage.schema import metadata
from spurv.server.tables.setup import Person, Setup
from spurv.server.tables.table import Table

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

_ADD_EVENT: Final = events.insert()
_UPDATE_TABLE: Final = tables.update().where(tables.c.id == sa.bindparam("table_id"))

Row = dict[str, Any]


class TableStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._queue: list[tuple[Row, Row, asyncio.Future[None]]] = []
        self._flusher: asyncio.Task[None] | None = None

    async def create(self, table: Table) -> None:
        event, state = _rows(table)
        row = {"id": state.pop("table_id"), "setup": json.dumps(table.setup.to_json()), **state}

        def insert(connection: sa.Connection) -> None:
            connection.execute(tables.insert(), row)
            connection.execute(_ADD_EVENT, event)

        await self._database.write(insert)

    async def commit(self, draft: Table) -> None:
        """Changes that wait at the same time share one transaction, and so one write to disk."""
        stored: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._queue.append((*_rows(draft), stored))
        if self._flusher is None or self._flusher.done():
            self._flusher = asyncio.create_task(self._flush())
        await asyncio.shield(stored)

    async def _flush(self) -> None:
        while self._queue:
            # In one order everywhere, so that two processes cannot deadlock.
            batch, self._queue = sorted(self._queue, key=lambda each: each[0]["table_id"]), []
            await self._write(batch)

    async def _write(self, batch: Sequence[tuple[Row, Row, asyncio.Future[None]]]) -> None:
        def write(connection: sa.Connection) -> None:
            connection.execute(_ADD_EVENT, [event for event, _, _ in batch])
            connection.execute(_UPDATE_TABLE, [state for _, state, _ in batch])
            topics = [topic_of(event["table_id"]) for event, _, _ in batch]
            self._database.peers.announce(connection, topics)

        try:
            await self._database.write(write)
        except Exception as problem:
            if len(batch) > 1 and isinstance(problem, Conflict):
                for change in batch:
                    await self._write([change])
                return
            for _, _, stored in batch:
                stored.set_exception(problem)
        else:
            for _, _, stored in batch:
                stored.set_result(None)

    async def load(self, id: str, newer_than: int = 0) -> Table | None:
        """None if it has not changed since that number."""

        def read(connection: sa.Connection) -> Table | None:
            number = connection.scalar(sa.select(tables.c.number).where(tables.c.id == id))
            if number is None:
                raise Refusal(404, "no_such_table")
            return _table(connection, id) if number > newer_than else None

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
        names = [person.shown_name or "" for person in table.people]
        hands = await self._database.read(lambda connection: "".join(connection.scalars(lines)))
        return str(Record(table.setup.rules, names)) + hands

    async def numbers(self, ids: Sequence[str]) -> dict[str, int]:
        def read(connection: sa.Connection) -> dict[str, int]:
            found: dict[str, int] = {}
            left = iter(ids)
            while some := list(islice(left, 500)):
                chosen = sa.select(tables.c.id, tables.c.number).where(tables.c.id.in_(some))
                found |= {row.id: row.number for row in connection.execute(chosen)}
            return found

        return await self._database.read(read) if ids else {}

    async def overdue(self, before: float) -> list[str]:
        chosen = sa.select(tables.c.id).where(tables.c.due_at < before).order_by(tables.c.due_at)
        return await self._database.read(lambda each: list(each.scalars(chosen.limit(1000))))


def topic_of(id: str) -> str:
    return f"table:{id}"


def _rows(table: Table) -> tuple[Row, Row]:
    """The rows of a change, which the table then counts as stored."""
    play = table.game._play
    deal = table.game._next if play is None else play.deal
    log = [] if play is None else play.log
    player, decision, action = table.answered or (None, None, None)
    table.number += 1
    event = {
        "table_id": table.id,
        "number": table.number,
        "hand": deal.number,
        "lines": "".join([line_of(entry_of(each, deal)) for each in log[table.stored_events :]]),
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
    }
    return event, {
        "table_id": table.id,
        "state": json.dumps(state),
        "number": table.number,
        "over": table.game.over,
        "changed_at": time.time(),
        "due_at": table.due_at(),
    }


def _table(connection: sa.Connection, id: str) -> Table:
    """Only the last hand is played again, so a long game loads as quickly as a short one."""
    row = connection.execute(sa.select(tables).where(tables.c.id == id)).one()
    state, setup = json.loads(row.state), Setup.from_json(json.loads(row.setup))
    hand, passes, totals = state["deal"]
    lines = sa.select(events.c.lines).order_by(events.c.number)
    lines = lines.where(
        events.c.table_id == id, events.c.hand == hand, events.c.number <= row.number
    )
    entries = json.loads(f"[{','.join(''.join(connection.scalars(lines)).splitlines())}]")

    table = Table(id, setup, [Person(**person) for person in state["people"]])
    table.game._next = Deal(setup.rules, hand, passes, tuple(totals))
    play_again(table.game, entries, range(1, len(entries) + 1))
    table.number, table.stored_events = row.number, len(entries)
    table.history, table.rematch, table.beat_at = (
        state["history"],
        state["rematch"],
        state["beat_at"],
    )
    return table
