"""The database, from the event loop's side."""

from __future__ import annotations

import asyncio
import logging
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Final, Generic, TypeVar

from sqlalchemy import Connection, Engine, text
from sqlalchemy.exc import DBAPIError, IntegrityError, SQLAlchemyError

from spurv.present.statuses import Refusal
from spurv.server.storage.opening import reason_of
from spurv.server.storage.peers import Peers

T = TypeVar("T")

_PATIENCE_SECONDS: Final = 5
_SECONDS_BETWEEN_WARNINGS: Final = 5
_UNIQUE_VIOLATION: Final = "23505"
_DISK_FULL: Final = ("53100", "SQLITE_FULL", "SQLITE_IOERR")
_HEALTHY_SECONDS: Final = 1
_FULL_SECONDS: Final = 10
_HARMLESS_WRITE: Final = text("UPDATE alembic_version SET version_num = version_num")
_log = logging.getLogger("spurv.storage")


class Conflict(Exception):
    """A unique key was taken: another writer came first."""


class Database:
    """Work runs on threads. A failure or a long wait becomes a 503.

    Nothing is ever half written. But a write whose answer was lost may be stored in spite of its
    503, so each must be safe to ask for again.
    """

    def __init__(self, engine: Engine) -> None:
        self.engine: Final = engine
        self.peers: Final[Peers] = _peers_of(engine)
        self._reading = engine
        if engine.name == "postgresql":
            from spurv.server.storage.postgres import limit_waiting

            limit_waiting(engine, _PATIENCE_SECONDS)
            self._reading = engine.execution_options(isolation_level="AUTOCOMMIT")
        self._readers = ThreadPoolExecutor(2, "read")
        self._writer = ThreadPoolExecutor(1, "write")
        self._warned_at = self._written_at = self._full_at = -float("inf")

    async def read(self, work: Callable[[Connection], T]) -> T:
        """Each statement sees all that was stored before it began."""
        return await self._do(_Job(self._reading, work, writes=False), self._readers)

    async def write(self, work: Callable[[Connection], T]) -> T:
        """One transaction, which is on disk when this returns. May raise `Conflict`."""
        answer = await self._do(_Job(self.engine, work, writes=True), self._writer)
        self._written_at = time.monotonic()
        return answer

    async def check_health(self) -> None:
        """Refuses unless the database can be read and written."""
        now = time.monotonic()
        if self._full_at > max(self._written_at, now - _FULL_SECONDS):
            raise self._refusal("its disk is full")  # though a write as small as ours might fit
        if self._written_at > now - _HEALTHY_SECONDS:
            await self.read(lambda connection: connection.execute(text("SELECT 1")).all())
        else:
            await self.write(lambda connection: connection.execute(_HARMLESS_WRITE).rowcount)

    async def _do(self, job: _Job[T], threads: ThreadPoolExecutor) -> T:
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                return await asyncio.wrap_future(threads.submit(job.run))
        except TimeoutError:
            raise self._refusal(f"no answer in {_PATIENCE_SECONDS} seconds") from None
        except SQLAlchemyError as problem:
            if _is_conflict(problem):
                raise Conflict from None
            if _is_disk_full(problem):
                self._full_at = time.monotonic()
            raise self._refusal(reason_of(problem)) from None
        finally:
            job.abandon()

    def _refusal(self, reason: str) -> Refusal:
        if time.monotonic() > self._warned_at + _SECONDS_BETWEEN_WARNINGS:
            self._warned_at = time.monotonic()
            _log.warning("the database refused: %s", reason)
        return Refusal(503, "database_away")

    def close(self) -> None:
        self._writer.shutdown()
        self._readers.shutdown()
        self.engine.dispose()


class _Job(Generic[T]):
    def __init__(self, engine: Engine, work: Callable[[Connection], T], writes: bool) -> None:
        self._engine, self._work, self._writes = engine, work, writes
        self._wanted = True
        self._committing = False
        self._line: Any = None
        """The driver's connection, while this job has it."""

    def run(self) -> T:
        try:
            return self._attempt()
        except DBAPIError as problem:
            if not problem.connection_invalidated or self._committing or not self._wanted:
                raise
        return self._attempt()  # that connection was from before a restart

    def _attempt(self) -> T:
        with self._engine.connect() as connection:
            self._line = connection.connection.driver_connection
            try:
                if not self._wanted:
                    raise TimeoutError
                if self._writes and self._engine.name == "sqlite":
                    connection.exec_driver_sql("BEGIN IMMEDIATE")  # so what it reads stays true
                answer = self._work(connection)
                if self._writes:
                    self._committing = True
                    connection.commit()
                return answer
            except Exception:
                connection.rollback()  # here, where it can still be hung up on
                raise
            finally:
                self._line = None

    def abandon(self) -> None:
        """Frees the thread, if it still waits for a PostgreSQL that may never answer."""
        self._wanted, line = False, self._line
        if line is not None and self._engine.name == "postgresql":
            from spurv.server.storage.postgres import hang_up

            hang_up(line)


def _peers_of(engine: Engine) -> Peers:
    if engine.name == "sqlite" or sys.platform == "win32":  # psycopg cannot use that event loop
        return Peers()
    from spurv.server.storage.postgres_peers import PostgresPeers

    return PostgresPeers(engine)


def _is_conflict(problem: SQLAlchemyError) -> bool:
    return isinstance(problem, IntegrityError) and (
        getattr(problem.orig, "sqlstate", None) == _UNIQUE_VIOLATION
        or str(problem.orig).startswith("UNIQUE")
    )


def _is_disk_full(problem: SQLAlchemyError) -> bool:
    cause = getattr(problem, "orig", None)
    code = getattr(cause, "sqlstate", None) or getattr(cause, "sqlite_errorname", "")
    return str(code).startswith(_DISK_FULL)
