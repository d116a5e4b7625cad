"""Backs up, restores and moves a database. Each goes by way of a snapshot in an SQLite file.

A backup is that file in gzip, whose checksum gives away any damage.
"""

from __future__ import annotations

import gzip
import os
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

import sqlalchemy as sa
from alembic import command, config
from sqlalchemy.exc import OperationalError

from spurv.errors import Error
from spurv.files import refusing_os_errors
from spurv.server.storage import opening
from spurv.server.storage.schema import metadata
from spurv.server.storage.upkeep.existing import (
    Counts,
    ExistingDatabase,
    connected,
    copy_rows,
    counts_in,
    existing,
    holds_data,
    is_sqlite,
    name_of,
)

_SQLITE_START: Final = b"SQLite format 3\0"
_GZIP_START: Final = b"\x1f\x8b"


def back_up(address: str, file: Path) -> Counts:
    """Of one moment, while servers go on writing. The file appears whole or not at all."""
    if os.path.lexists(file):
        raise Error("backup_exists").at(file=file)
    with (
        existing(address) as found,
        refusing_os_errors(file, "unwritable_file"),
        _scratch_file(file.parent) as snapshot,
    ):
        _take_snapshot(found, snapshot)
        with connected(_address(snapshot)) as copy:
            counts = counts_in(copy)
        draft = snapshot.with_suffix(".gz")
        draft.touch(0o600)  # it holds the walls of the hands in play
        with snapshot.open("rb") as plain, draft.open("wb") as raw:
            with gzip.GzipFile(snapshot.name, "wb", 4, raw) as packed:
                shutil.copyfileobj(plain, packed)
            raw.flush()
            os.fsync(raw.fileno())
        draft.replace(file)
    return counts


def restore(file: Path, address: str) -> Counts:
    name_of(address)  # a mistyped address is refused before the long part
    with _scratch_file() as snapshot:
        try:
            _unpack(file, snapshot)
            _check(snapshot)
        except Error as error:
            raise error.at(file=file) from None
        return _fill(address, snapshot)


def move(source: str, target: str) -> Counts:
    """The SQLite file stays as it is, and locked meanwhile, so that no action is left behind."""
    if not is_sqlite(source) or is_sqlite(target):
        raise Error("move_direction")
    with existing(source) as found, _scratch_file() as snapshot:
        try:
            found.connection.exec_driver_sql("PRAGMA locking_mode = EXCLUSIVE")
            found.connection.exec_driver_sql("BEGIN EXCLUSIVE")
        except OperationalError as problem:
            if opening.reason_of(problem) != "database is locked":
                raise
            raise Error("database_in_use", database=found.name) from None
        found.connection.rollback()
        _take_snapshot(found, snapshot)
        return _fill(target, snapshot)


@contextmanager
def _scratch_file(near: Path | None = None) -> Iterator[Path]:
    with TemporaryDirectory(prefix=".spurv-", dir=near) as folder:
        yield Path(folder).absolute() / "spurv.db"


def _address(file: Path) -> str:
    return sa.URL.create("sqlite", database=str(file)).render_as_string()


def _take_snapshot(found: ExistingDatabase, file: Path) -> None:
    if found.connection.dialect.name == "sqlite":
        found.connection.exec_driver_sql("VACUUM INTO ?", (str(file),))
        return
    source = found.connection.execution_options(isolation_level="REPEATABLE READ")
    with connected(_address(file), found.name) as copy:
        make_schema(copy, found.revision)
        schema = sa.MetaData()  # as it was in that version
        schema.reflect(copy, only=lambda name, _: name != "alembic_version")
        copy_rows(source, copy, schema)
        copy.commit()
    source.rollback()


def make_schema(connection: sa.Connection, revision: str) -> None:
    alembic = config.Config(attributes={"connection": connection})
    alembic.set_main_option("script_location", "spurv.server.storage:migrations")
    command.upgrade(alembic, revision)


def _unpack(file: Path, snapshot: Path) -> None:
    """It may have been unpacked already."""
    with refusing_os_errors(file), file.open("rb") as raw:
        content = gzip.GzipFile(fileobj=raw) if raw.peek(2).startswith(_GZIP_START) else raw
        try:
            if content.read(len(_SQLITE_START)) != _SQLITE_START:
                raise Error("not_a_backup")
            if content is raw and os.path.exists(f"{file}-wal"):  # its newest rows are in there
                with existing(_address(file)) as found:
                    return _take_snapshot(found, snapshot)
            with snapshot.open("wb") as plain:
                plain.write(_SQLITE_START)
                shutil.copyfileobj(content, plain)
        except (EOFError, zlib.error, gzip.BadGzipFile):
            raise Error("broken_backup") from None


def _check(snapshot: Path) -> None:
    try:
        with existing(_address(snapshot)) as found:
            ask = found.connection.exec_driver_sql
            whole = snapshot.stat().st_size % ask("PRAGMA page_size").scalar_one() == 0
            sound = ask("PRAGMA integrity_check(1)").scalar() == "ok"
            if not (whole and sound) or ask("PRAGMA foreign_key_check").first():
                raise Error("broken_backup")
    except Error as error:
        if error.code == "newer_database":
            versions = {"version": error.values["found"], "known": error.values["known"]}
            raise Error("newer_version", **versions) from None
        foreign = error.code == "no_such_database"
        raise Error("not_a_backup" if foreign else "broken_backup") from None


def _fill(address: str, snapshot: Path) -> Counts:
    """All the rows in one transaction, and only into an empty database."""
    opening.open_database(_address(snapshot)).dispose()  # which migrates an older one
    with connected(_address(snapshot)) as source, connected(address) as target:
        _refuse_data(target, address)  # before a migration could change it
        target.rollback()
        opening.open_database(address).dispose()
        _keep_writers_out(target)
        _refuse_data(target, address)
        copy_rows(source, target, metadata)
        counts = counts_in(target)
        target.commit()
    return counts


def _keep_writers_out(connection: sa.Connection) -> None:
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.exec_driver_sql(f"LOCK {', '.join(metadata.tables)} IN EXCLUSIVE MODE")


def _refuse_data(connection: sa.Connection, address: str) -> None:
    if holds_data(connection):
        raise Error("database_not_empty", database=name_of(address))
