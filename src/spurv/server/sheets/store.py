"""A stored sheet is how it started, and each change since, numbered from 1."""

from __future__ import annotations

import time
from typing import Any, Final, NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from spurv.present.statuses import Refusal
from spurv.server.storage.schema import metadata

_TOUCH_SECONDS: Final = 3600
"""How far `number` and `changed_at` may lag: SQLite rewrites a whole row, with its long `start`."""

sheets = sa.Table(
    "sheets",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("token_hash", sa.String(64), nullable=False, unique=True),
    sa.Column("number", sa.Integer, nullable=False),
    sa.Column("changed_at", sa.Double, nullable=False),
    sa.Column("start", sa.Text, nullable=False),
    sa.Index("sheets_changed_at", "changed_at"),
)
changes = sa.Table(
    "sheet_changes",
    metadata,
    sa.Column("sheet_id", sa.ForeignKey("sheets.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("key_hash", sa.String(64), nullable=False),
    sa.Column("change", sa.Text, nullable=False),
    sa.Index("sheet_changes_key", "sheet_id", "key_hash", unique=True),
)


class Head(NamedTuple):
    number: int
    token_hash: str


def create(connection: Connection, id: str, token_hash: str, start: str) -> None:
    row = {"id": id, "token_hash": token_hash, "number": 0, "start": start}
    connection.execute(sheets.insert().values(**row, changed_at=time.time()))


def id_with_token(connection: Connection, token_hash: str) -> str:
    query = sa.select(sheets.c.id).where(sheets.c.token_hash == token_hash)
    return str(_one(connection, query).id)


def head(connection: Connection, id: str) -> Head:
    last = sa.select(sa.func.max(changes.c.number)).where(changes.c.sheet_id == id)
    number = sa.func.coalesce(last.scalar_subquery(), 0)
    query = sa.select(number, sheets.c.token_hash).where(sheets.c.id == id)
    return Head(*_one(connection, query))


def start_of(connection: Connection, id: str) -> str:
    return str(_one(connection, sa.select(sheets.c.start).where(sheets.c.id == id)).start)


def changes_after(connection: Connection, id: str, number: int) -> list[str]:
    query = sa.select(changes.c.change).where(changes.c.sheet_id == id, changes.c.number > number)
    return list(connection.scalars(query.order_by(changes.c.number)))


def change_with_key(connection: Connection, id: str, key_hash: str) -> str | None:
    mine = changes.c.sheet_id == id, changes.c.key_hash == key_hash
    change: str | None = connection.scalar(sa.select(changes.c.change).where(*mine))
    return change


def add_change(connection: Connection, id: str, number: int, key_hash: str, change: str) -> None:
    """Breaks a unique key if another process took this number first."""
    row = {"sheet_id": id, "number": number, "key_hash": key_hash, "change": change}
    connection.execute(changes.insert().values(row))
    now = time.time()
    lagging = sheets.c.id == id, sheets.c.changed_at < now - _TOUCH_SECONDS
    connection.execute(sheets.update().where(*lagging).values(number=number, changed_at=now))


def _one(connection: Connection, query: sa.Executable) -> Any:
    row = connection.execute(query).first()
    if row is None:
        raise Refusal(404, "no_such_sheet")
    return row
