"""Peers on PostgreSQL: LISTEN and NOTIFY carry the news, and an advisory lock is a claim."""

from __future__ import annotations

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from itertools import islice
from typing import Any, Final

import psycopg
from sqlalchemy import Connection, Engine

from spurv.server.storage.peers import Peers
from spurv.server.storage.postgres import hang_up, lock_key, with_settings

Session = psycopg.AsyncConnection[tuple[Any, ...]]

_TOPICS_A_NOTICE: Final = 200  # a notice holds 8,000 bytes
_PULSE_SECONDS: Final = 0.5
_SILENCE_SECONDS: Final = 3
"""Either end gives up on a session after this long, and its locks go with it."""
_ROOM_FOR_LOCKS: Final = """
    SELECT current_setting('max_locks_per_transaction')::int
        * current_setting('max_connections')::int"""
_SHARES_OF_LOCKS: Final = 4
_TRY_LOCKS: Final = "SELECT key FROM unnest(%s::bigint[]) AS key WHERE pg_try_advisory_lock(key)"
_UNLOCK: Final = "SELECT count(pg_advisory_unlock(key)) FROM unnest(%s::bigint[]) AS key"
_log = logging.getLogger("spurv.storage")


class PostgresPeers(Peers):
    def __init__(self, engine: Engine) -> None:
        super().__init__()
        _, parameters = engine.dialect.create_connect_args(engine.url)
        limit = _SILENCE_SECONDS * 1000
        self._parameters = with_settings(
            {**parameters, "context": None}, idle_session_timeout=limit, tcp_user_timeout=limit
        )
        self._name = secrets.token_hex(8)
        self._held: dict[str, None] = {}
        """The least recently used first."""
        self._wanted: dict[str, asyncio.Future[bool]] = {}
        self._unwanted: list[str] = []
        self._asked = asyncio.Event()

    def announce(self, connection: Connection, topics: Iterable[str]) -> None:
        left = iter(topics)
        while some := list(islice(left, _TOPICS_A_NOTICE)):
            notice = " ".join([self._name, *some])
            connection.exec_driver_sql("SELECT pg_notify('spurv', %s)", (notice,))

    async def claim(self, topic: str) -> bool:
        if topic in self._held:
            self._held[topic] = self._held.pop(topic)
            return True
        if topic not in self._wanted:
            self._wanted[topic] = asyncio.get_running_loop().create_future()
            self._asked.set()
        return await asyncio.shield(self._wanted[topic])

    def holds(self, topic: str) -> bool:
        return topic in self._held

    def release(self, topic: str) -> None:
        if topic in self._held:
            del self._held[topic]
            self._unwanted.append(topic)
            self._asked.set()

    async def run(self) -> None:
        await asyncio.gather(self._keep_up(self._listen), self._keep_up(self._hold_locks))

    async def _keep_up(self, duty: Callable[[Session], Awaitable[None]]) -> None:
        warned = False
        while True:
            try:
                session = await Session.connect(**self._parameters, autocommit=True)
                warned = False
                try:
                    await duty(session)
                finally:
                    await session.close()
            except Exception as problem:  # whatever it is: without claims no bot would move
                if not warned:
                    _log.warning("lost touch with the other processes: %s", problem)
                warned = True
                if duty == self._hold_locks:
                    self._refuse_claims()
            await asyncio.sleep(_PULSE_SECONDS)

    async def _listen(self, session: Session) -> None:
        while True:
            await _ask(session, "LISTEN spurv")  # again and again, as a pulse
            async for notice in session.notifies(timeout=_PULSE_SECONDS):
                sender, _, topics = notice.payload.partition(" ")
                for topic in topics.split() if sender != self._name else ():
                    for listener in self.listeners:
                        listener(topic)

    async def _hold_locks(self, session: Session) -> None:
        try:
            # PostgreSQL fails every query once its table of locks is full, so take only a share.
            most = (await _ask(session, _ROOM_FOR_LOCKS))[0] // _SHARES_OF_LOCKS
            while True:
                self._asked.clear()
                await self._settle_claims(session, most)
                with suppress(TimeoutError):
                    async with asyncio.timeout(_PULSE_SECONDS):
                        await self._asked.wait()
        finally:
            self._held.clear()
            self._unwanted.clear()

    async def _settle_claims(self, session: Session, most: int) -> None:
        wanted = {lock_key(topic): topic for topic in islice(self._wanted, most)}
        for topic in list(islice(self._held, max(0, len(self._held) + len(wanted) - most))):
            self.release(topic)
        unwanted, self._unwanted = self._unwanted, []
        if unwanted:
            await _ask(session, _UNLOCK, [lock_key(topic) for topic in unwanted])
        taken = set(await _ask(session, _TRY_LOCKS, list(wanted)))  # of none, it is the pulse
        for key, topic in wanted.items():
            if key in taken:
                self._held[topic] = None
            self._wanted.pop(topic).set_result(key in taken)
        if self._wanted:
            self._asked.set()

    def _refuse_claims(self) -> None:
        while self._wanted:
            self._wanted.popitem()[1].set_result(False)


async def _ask(session: Session, query: str, *values: object) -> list[int]:
    alarm = asyncio.get_running_loop().call_later(_SILENCE_SECONDS, hang_up, session)
    try:
        cursor = await session.execute(query, values)
        return [row[0] for row in await cursor.fetchall()] if cursor.description else []
    finally:
        alarm.cancel()
        task = asyncio.current_task()
        if task is not None and task.cancelling():
            raise asyncio.CancelledError  # psycopg reports a lost connection in its place
