"""Opens a database, and brings its schema up to date."""

from __future__ import annotations

import sqlite3
from pathlib import Path
from typing import Final

from platformdirs import user_data_path
from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect, make_url, text
from sqlalchemy.exc import SQLAlchemyError

from spurv.errors import Error
from spurv.files import refusing_os_errors

_MIGRATIONS: Final = Path(__file__).parent / "migrations"
_REVISIONS: Final = sorted(path.name[:4] for path in _MIGRATIONS.glob("versions/[0-9]*.py"))


def default_url() -> str:
    return f"sqlite:///{user_data_path('spurv', appauthor=False) / 'spurv.db'}"


def open_database(address: str) -> Engine:
    url = _url(address)
    engine = _sqlite_engine(url)
    try:
        with engine.connect() as connection:
            _migrate(connection, url)
    except SQLAlchemyError as problem:
        engine.dispose()
        reason = str(getattr(problem, "orig", problem)).partition("\n")[0]
        raise Error("database_unusable", database=url, reason=reason) from None
    return engine


def _url(address: str) -> URL:
    try:
        url = make_url(address)
    except (SQLAlchemyError, ValueError):
        raise Error("bad_database_url") from None
    if url.drivername != "sqlite" or url.database in (None, "", ":memory:"):
        raise Error("bad_database_url")
    return url


def _sqlite_engine(url: URL) -> Engine:
    folder = Path(url.database or "").parent
    with refusing_os_errors(folder, "unwritable_file"):
        folder.mkdir(parents=True, exist_ok=True)
    engine = create_engine(url, connect_args={"timeout": 3}, hide_parameters=True)

    @event.listens_for(engine, "connect")
    def make_durable(connection: sqlite3.Connection, record: object) -> None:
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA foreign_keys = ON")

    return engine


def _migrate(connection: Connection, url: URL) -> None:
    revision = _revision(connection)
    if revision is not None and revision not in _REVISIONS:
        raise Error("newer_database", database=url, found=revision, known=_REVISIONS[-1])
    connection.exec_driver_sql("PRAGMA journal_mode = WAL")
    if revision == _REVISIONS[-1]:
        return
    from alembic import command, config  # slow to import, and seldom needed

    connection.exec_driver_sql("BEGIN IMMEDIATE")  # all of it or none, and one process at a time
    alembic = config.Config(attributes={"connection": connection})
    alembic.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(alembic, "head")
    connection.commit()


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return revision
