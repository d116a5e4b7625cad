"""Connections to PostgreSQL. Importing this takes the extra `postgres`."""

from __future__ import annotations

import socket
from contextlib import suppress
from hashlib import blake2b
from typing import Any, Final

import psycopg
from sqlalchemy import URL, Connection, Engine, create_engine, event, func, select

OLDEST_VERSION: Final = 14
"""The first that can end a silent session, and so free the tables of a frozen process."""

_DEFAULTS: Final = {"connect_timeout": "4", "application_name": "spurv", "client_encoding": "utf8"}


def engine_for(url: URL) -> Engine:
    url = url.set(drivername="postgresql+psycopg", query={**_DEFAULTS, **url.query})
    return create_engine(url, hide_parameters=True, use_native_hstore=False)


def uses_tls(engine: Engine) -> bool:
    with engine.connect() as connection:
        line: Any = connection.connection.driver_connection
        return bool(line.pgconn.ssl_in_use)


def with_settings(parameters: dict[str, Any], **settings: object) -> dict[str, Any]:
    """Connection parameters that also set these for the session."""
    options = [f"-c {name}={value}" for name, value in settings.items()]
    return parameters | {"options": " ".join([*options, parameters.get("options", "")])}


def limit_waiting(engine: Engine, seconds: float) -> None:
    """Has the database end a statement, or a frozen process's transaction, that takes too long."""
    limit = round(seconds * 1000)

    @event.listens_for(engine, "do_connect")
    def limit_session(dialect: object, record: object, args: object, given: dict[str, Any]) -> None:
        if "statement_timeout" not in given.get("options", ""):
            given |= with_settings(
                given, statement_timeout=limit, idle_in_transaction_session_timeout=limit // 2
            )

    engine.dispose()  # so that no connection is left without


def lock_key(name: str) -> int:
    return int.from_bytes(blake2b(f"spurv {name}".encode(), digest_size=8).digest(), signed=True)


def lock_schema(connection: Connection) -> None:
    """Until the transaction ends."""
    connection.execute(select(func.pg_advisory_xact_lock(lock_key("schema"))))


def hang_up(connection: psycopg.BaseConnection[Any]) -> None:
    """Fails whatever waits on it, from any thread. A cancel would need a database that answers."""
    with suppress(OSError, psycopg.Error):
        line = socket.socket(fileno=connection.fileno())
        try:
            line.shutdown(socket.SHUT_RDWR)
        finally:
            line.detach()
