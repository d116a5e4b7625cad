"""The sheets that this process has open. They are copies: each use first catches up."""

from __future__ import annotations

import asyncio
import hmac
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Annotated, Final, TypeVar

from fastapi import Depends
from sqlalchemy import Connection
from starlette.requests import HTTPConnection

from spurv.present.statuses import Refusal
from spurv.server.sheets import store
from spurv.server.site import TheSite
from spurv.server.storage.database import Conflict, Database
from spurv.sheets.merging import Clash
from spurv.sheets.pad import Change, Pad
from spurv.sheets.sheet import Sheet
from spurv.tokens import hashed, is_id, new_id

T = TypeVar("T")

_MOST_OPEN: Final = 1000
_MOST_HELD: Final = 100_000
"""Hands and changes, in all the open sheets together."""
_TRIES: Final = 50


@dataclass
class _Copy:
    pad: Pad | None = None
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)

    @property
    def weight(self) -> int:
        return len(self.pad.ids) + self.pad.number if self.pad else 0


class OpenSheets:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._copies: dict[str, _Copy] = {}
        """The least recently used first."""
        self._watchers: dict[str, set[asyncio.Event]] = {}
        database.peers.listeners.append(self._wake)

    async def create(self, start: str, token: str) -> str:
        """The new sheet's id, or that of the sheet that was made with this token before."""
        id, token_hash = new_id(), hashed(token)
        try:
            await self._database.write(lambda db: store.create(db, id, token_hash, start))
        except Conflict:
            return await self._database.read(lambda db: store.id_with_token(db, token_hash))
        return id

    async def head(self, id: str) -> store.Head:
        if not is_id(id):
            raise Refusal(404, "no_such_sheet")
        return await self._database.read(lambda db: store.head(db, id))

    async def check_writer(self, id: str, token: str | None) -> None:
        if not hmac.compare_digest((await self.head(id)).token_hash, hashed(token or "")):
            raise Refusal(401, "only_reads")

    async def look(self, id: str, read: Callable[[Pad], T]) -> T:
        """Runs on a thread, since a long sheet takes a while to work out."""
        await self.head(id)
        copy = self._copy(id)
        async with copy.lock:
            return await asyncio.to_thread(read, await self._caught_up(id, copy))

    async def change(self, id: str, key: str, change: Change) -> None:
        """It is on disk when this returns. A key that has been used does nothing more."""
        text, key_hash, copy = json.dumps(change, sort_keys=True), hashed(key), self._copy(id)
        async with copy.lock:
            for _ in range(_TRIES):
                pad = await self._caught_up(id, copy)
                done = await self._database.read(lambda db: store.change_with_key(db, id, key_hash))
                if done == text:
                    return
                if done is not None:
                    raise Refusal(409, "key_used")
                with refusing_clashes():
                    await asyncio.to_thread(pad.check, change)
                with suppress(Conflict):  # another process came first: look again
                    await self._database.write(
                        partial(self._add, id, pad.number + 1, key_hash, text)
                    )
                    return self._wake(f"sheet:{id}")
        raise Refusal(503, "too_busy")

    @contextmanager
    def watching(self, id: str) -> Iterator[asyncio.Event]:
        """An event that is set whenever the sheet is known to have changed."""
        topic, news = f"sheet:{id}", asyncio.Event()
        self._watchers.setdefault(topic, set()).add(news)
        try:
            yield news
        finally:
            self._watchers[topic].remove(news)
            if not self._watchers[topic]:
                del self._watchers[topic]

    def _add(self, id: str, number: int, key_hash: str, text: str, connection: Connection) -> None:
        store.add_change(connection, id, number, key_hash, text)
        self._database.peers.announce(connection, [f"sheet:{id}"])

    def _wake(self, topic: str) -> None:
        for news in self._watchers.get(topic, ()):
            news.set()

    def _copy(self, id: str) -> _Copy:
        copy = self._copies.pop(id, None)
        if copy is None:
            held = sum(each.weight for each in self._copies.values())
            while self._copies and (len(self._copies) >= _MOST_OPEN or held > _MOST_HELD):
                held -= self._copies.pop(next(iter(self._copies))).weight
        return self._copies.setdefault(id, copy or _Copy())

    async def _caught_up(self, id: str, copy: _Copy) -> Pad:
        if copy.pad is None:
            start = await self._database.read(lambda db: store.start_of(db, id))
            copy.pad = await asyncio.to_thread(lambda: Pad(Sheet.from_json(json.loads(start))))
        pad = copy.pad
        missed = await self._database.read(lambda db: store.changes_after(db, id, pad.number))
        if missed:
            await asyncio.to_thread(_apply_all, pad, missed)
        return pad


def _apply_all(pad: Pad, changes: list[str]) -> None:
    for change in changes:
        pad.apply(json.loads(change))


@contextmanager
def refusing_clashes() -> Iterator[None]:
    try:
        yield
    except Clash as clash:
        raise Refusal(409, clash.code, **clash.values) from None


async def _sheets(connection: HTTPConnection, site: TheSite) -> OpenSheets:
    state = connection.app.state
    if not hasattr(state, "sheets"):
        state.sheets = OpenSheets(site.database)
    sheets: OpenSheets = state.sheets
    return sheets


TheSheets = Annotated[OpenSheets, Depends(_sheets)]
