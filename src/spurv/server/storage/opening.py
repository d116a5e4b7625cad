"""Opens a database, and brings its schema up to date."""

from __future__ import annotations

import sqlite3
import time
from pathlib import Path
from typing import Final
from urllib.parse import unquote

from platformdirs import user_data_path
from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect, make_url, text
from sqlalchemy.exc import SQLAlchemyError

from spurv.errors import Error
from spurv.files import refusing_os_errors

_MIGRATIONS: Final = Path(__file__).parent / "migrations"
_REVISIONS: Final = sorted(path.name[:4] for path in _MIGRATIONS.glob("versions/[0-9]*.py"))
_POSTGRES_SCHEMES: Final = ("postgresql", "postgres", "postgresql+psycopg")
_TURN_SECONDS: Final = 20
_OLDEST_SQLITE: Final = (3, 33)
"""The first with `UPDATE ... FROM`."""


def default_url() -> str:
    return f"sqlite:///{user_data_path('spurv', appauthor=False) / 'spurv.db'}"


def open_database(address: str) -> Engine:
    url = url_of(address)
    engine = engine_of(url)
    try:
        _migrate_in_turn(engine, shown_url(url))
    except BaseException:
        engine.dispose()
        raise
    return engine


def engine_of(url: URL) -> Engine:
    """It creates no schema, and migrates nothing."""
    try:
        return _sqlite_engine(url) if url.drivername == "sqlite" else _postgres_engine(url)
    except (SQLAlchemyError, TypeError):  # an option that the driver cannot take
        raise Error("bad_database_url") from None


def shown_url(url: URL) -> str:
    """Without the password, which may also be among the options."""
    plain = URL.create(url.get_backend_name(), url.username, None, url.host, url.port, url.database)
    return unquote(plain.render_as_string())


def reason_of(problem: SQLAlchemyError) -> str:
    """In the driver's words, which name no statement and no value."""
    return str(getattr(problem, "orig", problem)).partition("\n")[0]


def url_of(address: str) -> URL:
    scheme, _, rest = address.strip().partition("://")
    postgres = scheme.lower() in _POSTGRES_SCHEMES
    if postgres and rest.count("@") > 1:  # half of the password would be shown as the host
        raise Error("at_sign_in_database_url")
    try:
        url = make_url(f"postgresql://{rest}" if postgres else address)
    except (SQLAlchemyError, ValueError):
        raise Error("bad_database_url") from None
    if not postgres and (url.drivername != "sqlite" or url.database in (None, "", ":memory:")):
        raise Error("bad_database_url")
    return url


def _postgres_engine(url: URL) -> Engine:
    try:
        from spurv.server.storage.postgres import engine_for
    except ImportError:
        raise Error("extra_missing", module="psycopg", extra="postgres") from None
    return engine_for(url)


def _sqlite_engine(url: URL) -> Engine:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        oldest = ".".join(map(str, _OLDEST_SQLITE))
        raise Error("sqlite_too_old", found=sqlite3.sqlite_version, oldest=oldest)
    folder = Path(url.database or "").parent
    with refusing_os_errors(folder, "unwritable_file"):
        folder.mkdir(parents=True, exist_ok=True)
    engine = create_engine(url, connect_args={"timeout": 3}, hide_parameters=True)

    @event.listens_for(engine, "connect")
    def make_durable(connection: sqlite3.Connection, record: object) -> None:
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA fullfsync = ON")  # on macOS, fsync stops at the drive's cache
        connection.execute("PRAGMA foreign_keys = ON")

    return engine


def _migrate_in_turn(engine: Engine, name: str) -> None:
    """SQLite does not always wait for a process that is starting at the same moment."""
    deadline = time.monotonic() + _TURN_SECONDS
    while True:
        try:
            with engine.connect() as connection:
                return _migrate(connection, name)
        except SQLAlchemyError as problem:
            if reason_of(problem) != "database is locked" or time.monotonic() > deadline:
                raise Error("database_unusable", database=name, reason=reason_of(problem)) from None
        time.sleep(0.05)


def _migrate(connection: Connection, name: str) -> None:
    current, sqlite = is_current(connection, name), connection.dialect.name == "sqlite"
    if sqlite:
        connection.exec_driver_sql("PRAGMA journal_mode = WAL")
    else:
        from spurv.server.storage import postgres

        if (connection.dialect.server_version_info or ()) < (postgres.OLDEST_VERSION,):
            raise Error("postgres_too_old", database=name, oldest=postgres.OLDEST_VERSION)
    if current:
        return
    from alembic import command, config  # slow to import, and seldom needed

    # All of it or none, and one process at a time.
    if sqlite:
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.rollback()  # a transaction of its own sees what the one before it made
        postgres.lock_schema(connection)
    if is_current(connection, name):
        return
    alembic = config.Config(attributes={"connection": connection})
    alembic.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(alembic, "head")
    connection.commit()


def is_current(connection: Connection, name: str) -> bool:
    revision = revision_of(connection)
    if revision is not None and revision not in _REVISIONS:
        raise Error("newer_database", database=name, found=revision, known=_REVISIONS[-1])
    return revision == _REVISIONS[-1]


def revision_of(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return revision
