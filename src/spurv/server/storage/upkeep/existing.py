"""What backing up, moving and pruning share: a database as it is found, and its rows."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final, NamedTuple

import sqlalchemy as sa
from sqlalchemy.exc import SQLAlchemyError

from spurv.errors import Error
from spurv.server.storage import opening
from spurv.server.storage.schema import clubs, metadata, sheets, tables

_ROWS_AT_ONCE: Final = 64
"""Few, since an imported sheet is one row of up to some megabytes."""


class Counts(NamedTuple):
    games: int
    sheets: int
    clubs: int


class ExistingDatabase(NamedTuple):
    connection: sa.Connection
    name: str
    revision: str
    current: bool


@contextmanager
def connected(address: str, name: str | None = None) -> Iterator[sa.Connection]:
    """With no migration. Whatever SQL fails meanwhile becomes an `Error` about `name`."""
    engine = opening.engine_of(opening.url_of(address))
    try:
        with engine.connect() as connection:
            yield connection
    except SQLAlchemyError as problem:
        reason, name = opening.reason_of(problem), name or name_of(address)
        raise Error("database_unusable", database=name, reason=reason) from None
    finally:
        engine.dispose()


@contextmanager
def existing(address: str) -> Iterator[ExistingDatabase]:
    """Creates nothing and migrates nothing: an older server may be running on it."""
    url, name = opening.url_of(address), name_of(address)
    if url.drivername == "sqlite" and not os.path.isfile(url.database or ""):
        raise Error("no_such_database", database=name)
    with connected(address) as connection:
        current, revision = opening.is_current(connection, name), opening.revision_of(connection)
        if revision is None:
            raise Error("no_such_database", database=name)
        connection.rollback()
        yield ExistingDatabase(connection, name, revision, current)


def name_of(address: str) -> str:
    return opening.shown_url(opening.url_of(address))


def is_sqlite(address: str) -> bool:
    return opening.url_of(address).drivername == "sqlite"


def counts_in(connection: sa.Connection) -> Counts:
    return Counts(*[_count(connection, table) for table in (tables, sheets, clubs)])


def holds_data(connection: sa.Connection) -> bool:
    return any(_count(connection, table) for table in metadata.tables.values())


def copy_rows(source: sa.Connection, target: sa.Connection, schema: sa.MetaData) -> None:
    for table in schema.sorted_tables:
        with source.execute(table.select().execution_options(yield_per=_ROWS_AT_ONCE)) as rows:
            for some in rows.mappings().partitions():
                target.execute(table.insert(), [dict(row) for row in some])


def _count(connection: sa.Connection, table: sa.Table) -> int:
    if not sa.inspect(connection).has_table(table.name):  # an older database may lack it
        return 0
    return connection.scalar(sa.select(sa.func.count()).select_from(table)) or 0
