"""Deletes old games, a few at a time, so that a running server never waits long."""

from __future__ import annotations

import time
from typing import Final

import sqlalchemy as sa

from spurv.errors import Error
from spurv.server.storage import schema
from spurv.server.storage.upkeep.existing import Counts, existing

_AT_ONCE: Final = 10
_DAY: Final = 24 * 3600


def prune(
    address: str, days: float, *, unfinished: bool, sheets: bool, dry_run: bool, clubs: bool = False
) -> Counts:
    """Of what has not changed for so many days. A club's sheets stay for as long as it does."""
    before, games = time.time() - days * _DAY, schema.tables
    old_game = (games.c.changed_at < before) & (sa.true() if unfinished else games.c.over)
    old_club = schema.clubs.c.changed_at < before if clubs else sa.false()
    owner = sa.exists().select_from(schema.clubs.join(schema.club_sheets))
    spared = owner.where(schema.club_sheets.c.sheet_id == schema.sheets.c.id, ~old_club)
    old_sheet = (schema.sheets.c.changed_at < before) & ~spared
    with existing(address) as found:
        if not found.current:
            raise Error("older_database", database=found.name)
        deal_with = _count if dry_run else _delete
        return Counts(
            games=deal_with(found.connection, games, old_game),
            clubs=deal_with(found.connection, schema.clubs, old_club) if clubs else 0,
            sheets=deal_with(found.connection, schema.sheets, old_sheet) if sheets else 0,
        )


def _count(connection: sa.Connection, table: sa.Table, old: sa.ColumnElement[bool]) -> int:
    return connection.scalar(sa.select(sa.func.count()).select_from(table).where(old)) or 0


def _delete(connection: sa.Connection, table: sa.Table, old: sa.ColumnElement[bool]) -> int:
    """Their events or changes go with them, by the foreign key."""
    deleted, last = 0, ""
    some = sa.select(table.c.id).where(old).order_by(table.c.id).limit(_AT_ONCE)
    while ids := connection.scalars(some.where(table.c.id > last)).all():
        began, last = time.monotonic(), ids[-1]
        deleted += connection.execute(table.delete().where(table.c.id.in_(ids), old)).rowcount
        connection.commit()
        time.sleep(time.monotonic() - began)  # SQLite has one writer: half the time is the server's
    return deleted
