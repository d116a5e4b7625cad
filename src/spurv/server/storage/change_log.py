"""Documents in the database: how each started, and each change since, numbered from 1."""

from __future__ import annotations

import time
from collections.abc import Sequence
from typing import Any, Final, NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from spurv.present.statuses import Refusal
from spurv.server.storage.bulk import numbers_by_id

_LONG_START: Final = 100_000
_TOUCH_SECONDS: Final = 3600
"""How far the row of a long start may lag, since SQLite rewrites all of it with each update."""


class Head(NamedTuple):
    number: int
    token_hash: str


class ChangeLog:
    """Over a pair of tables that `schema.document_tables` made."""

    def __init__(self, kind: str, heads: sa.Table, changes: sa.Table) -> None:
        self.kind: Final = kind
        self._heads, self._changes, self._owner = heads, changes, changes.c[f"{kind}_id"]
        last = sa.select(sa.func.max(changes.c.number)).where(self._owner == heads.c.id)
        self._number = sa.func.coalesce(last.scalar_subquery(), 0)

    def create(self, connection: Connection, id: str, token_hash: str, start: str) -> None:
        row = {"id": id, "token_hash": token_hash, "number": 0, "start": start}
        connection.execute(self._heads.insert().values(**row, changed_at=time.time()))

    def id_with_token(self, connection: Connection, token_hash: str) -> str:
        heads = self._heads.c
        return str(self._one(connection, heads.token_hash == token_hash, heads.id).id)

    def head(self, connection: Connection, id: str) -> Head:
        heads = self._heads.c
        return Head(*self._one(connection, heads.id == id, self._number, heads.token_hash))

    def start(self, connection: Connection, id: str) -> str:
        return str(self._one(connection, self._heads.c.id == id, self._heads.c.start).start)

    def numbers(self, connection: Connection, ids: Sequence[str]) -> dict[str, int]:
        return numbers_by_id(connection, self._heads.c.id, self._number, ids)

    def changes(self, connection: Connection, id: str, after: int, last: int) -> list[str]:
        changes = self._changes.c
        wanted = self._owner == id, changes.number > after, changes.number <= last
        query = sa.select(changes.change).where(*wanted).order_by(changes.number)
        return list(connection.scalars(query))

    def change_with_key(self, connection: Connection, id: str, key_hash: str) -> str | None:
        mine = self._owner == id, self._changes.c.key_hash == key_hash
        change: str | None = connection.scalar(sa.select(self._changes.c.change).where(*mine))
        return change

    def add(
        self, connection: Connection, id: str, number: int, key: str, change: str, start_length: int
    ) -> None:
        """Breaks a unique key if another process took this number first."""
        row = {self._owner.name: id, "number": number, "key_hash": key, "change": change}
        connection.execute(self._changes.insert().values(row))
        now, update = time.time(), self._heads.update().where(self._heads.c.id == id)
        if start_length > _LONG_START:
            update = update.where(self._heads.c.changed_at < now - _TOUCH_SECONDS)
        connection.execute(update.values(number=number, changed_at=now))

    def _one(self, connection: Connection, which: sa.ColumnElement[bool], *columns: Any) -> Any:
        row = connection.execute(sa.select(*columns).where(which)).first()
        if row is None:
            raise Refusal(404, f"no_such_{self.kind}")
        return row
