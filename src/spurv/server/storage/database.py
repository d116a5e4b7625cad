"""The database, from the event loop's side."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Final, TypeVar

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import IntegrityError, SQLAlchemyError

from spurv.server.refusals import Refusal
from spurv.server.storage.peers import Peers, peers_of

T = TypeVar("T")
_log = logging.getLogger("spurv.storage")


class Conflict(Exception):
    """A unique key was taken: another writer came first."""


class Database:
    """Work runs on threads. A failure becomes a 503, and leaves nothing half written."""

    def __init__(self, engine: Engine) -> None:
        self.engine: Final = engine
        self.peers: Final[Peers] = peers_of(engine)
        self._readers = ThreadPoolExecutor(2, "read")
        self._writer = ThreadPoolExecutor(1, "write")

    async def read(self, work: Callable[[Connection], T]) -> T:
        return await asyncio.wrap_future(self._readers.submit(self._run, work, False))

    async def write(self, work: Callable[[Connection], T]) -> T:
        """One transaction, which is on disk when this returns. May raise `Conflict`."""
        return await asyncio.wrap_future(self._writer.submit(self._run, work, True))

    def _run(self, work: Callable[[Connection], T], writes: bool) -> T:
        try:
            with self.engine.begin() if writes else self.engine.connect() as connection:
                return work(connection)
        except IntegrityError as problem:
            if "unique" in str(problem.orig).lower():
                raise Conflict from None
            raise _refusal(problem) from None
        except SQLAlchemyError as problem:
            raise _refusal(problem) from None

    def close(self) -> None:
        self._writer.shutdown()
        self._readers.shutdown()
        self.engine.dispose()


def _refusal(problem: SQLAlchemyError) -> Refusal:
    _log.warning("the database refused: %s", getattr(problem, "orig", problem))
    return Refusal(503, "database_away")
