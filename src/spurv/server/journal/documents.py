"""Things that people write on together, such as sheets: a start, and each change since as JSON."""

from __future__ import annotations

import asyncio
import hmac
import json
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Final, Generic, Protocol, TypeVar

from sqlalchemy import Connection

from spurv.present.statuses import Refusal
from spurv.server.journal.cache import Cache
from spurv.server.journal.copy import Copy
from spurv.server.storage.change_log import ChangeLog, Head
from spurv.server.storage.database import Conflict, Database
from spurv.tokens import hashed, new_id


class Content(Protocol):
    """What a document holds. It is pure, as `spurv.sheets.pad.Pad` is."""

    number: int

    def check(self, change: Mapping[str, Any]) -> None: ...
    def apply(self, change: Mapping[str, Any]) -> None: ...


S = TypeVar("S", bound=Content)
T = TypeVar("T")

_IDLE_SECONDS: Final = 3600
_MOST_OPEN: Final = 1000
_MOST_HELD: Final = 20_000_000
"""Characters of starts and changes, in all the open documents of a kind together."""


class Watcher:
    def __init__(self) -> None:
        self.news: Final = asyncio.Event()
        self.dismissed = False

    def dismiss(self) -> None:
        self.dismissed = True
        self.news.set()


class Document(Copy[Head, Watcher], Generic[S]):
    """Its content is read when it is first needed, since a watcher needs only the number."""

    def __init__(self, id: str, head: Head, all_open: Documents[S]) -> None:
        super().__init__(head)
        self.id: Final = id
        self.held = 0
        """The characters that its content was read from."""
        self._all_open = all_open
        self._log, self._database = all_open.log, all_open.database
        self._content: S | None = None
        self._start_length = 0

    @property
    def news(self) -> dict[str, int]:
        """What its watchers are told."""
        return {"number": self.latest.number}

    def has_token(self, token: str | None) -> bool:
        return hmac.compare_digest(self.latest.token_hash, hashed(token or ""))

    async def look(self, read: Callable[[S], T]) -> T:
        """Runs on a thread, since a long document takes a while to work out."""
        await self.refresh()
        async with self._lock:
            return await asyncio.to_thread(read, await self._up_to_its_number())

    async def stored_under(self, key: str) -> str | None:
        return await self._read(self._log.change_with_key, hashed(key))

    async def change(
        self,
        key: str,
        change: Mapping[str, Any],
        alongside: Callable[[Connection], None] | None = None,
    ) -> None:
        """It is on disk when this returns, in one transaction with whatever is written `alongside`.

        A key that has been used does nothing more.
        """
        text, key_hash = json.dumps(change, sort_keys=True), hashed(key)

        def store(number: int, connection: Connection) -> None:
            self._log.add(connection, self.id, number, key_hash, text, self._start_length)
            if alongside:
                alongside(connection)
            self._database.peers.announce(connection, [f"{self._log.kind}:{self.id}"])

        async def attempt() -> None:
            done = await self.stored_under(key)
            if done is None:
                content = await self._up_to_its_number()
                await asyncio.to_thread(content.check, change)
                await self._database.write(partial(store, content.number + 1))
                self._follow(self.latest._replace(number=content.number + 1))
            elif done != text:
                raise Refusal(409, "key_used")

        await self._in_turn(attempt)

    def forget_content(self) -> None:
        if not self._lock.locked():
            self._content, self.held = None, 0

    async def _read_newer(self) -> Head | None:
        head = await self._read(self._log.head)
        return head if head.number > self.latest.number else None

    def _follow(self, newer: Head) -> None:
        self.latest = newer
        for watcher in self.watchers:
            watcher.news.set()

    async def _up_to_its_number(self) -> S:
        if self._content is None:
            self._all_open.make_room()
            start = await self._read(self._log.start)
            self._content = await asyncio.to_thread(lambda: self._all_open.begin(json.loads(start)))
            self.held = self._start_length = len(start)
        content = self._content
        if content.number < self.latest.number:
            missed = await self._read(self._log.changes, content.number, self.latest.number)
            self.held += sum(map(len, missed))
            await asyncio.to_thread(lambda: [content.apply(json.loads(each)) for each in missed])
        return content

    async def _read(self, query: Callable[..., T], *arguments: object) -> T:
        return await self._database.read(lambda connection: query(connection, self.id, *arguments))


class Documents(Cache[Document[S]]):
    """`begin` makes a document's content from its start."""

    def __init__(self, database: Database, log: ChangeLog, begin: Callable[[Any], S]) -> None:
        super().__init__(log.kind, database, _IDLE_SECONDS)
        self.database, self.log, self.begin = database, log, begin

    async def create(self, start: str, token: str) -> str:
        """The new document's id, or that of the one that was made with this token before."""
        id, token_hash = new_id(), hashed(token)
        try:
            await self.database.write(lambda db: self.log.create(db, id, token_hash, start))
        except Conflict:
            return await self.database.read(lambda db: self.log.id_with_token(db, token_hash))
        return id

    async def look(self, id: str, read: Callable[[S], T]) -> T:
        return await (await self.open(id)).look(read)

    def make_room(self) -> None:
        held = sum(document.held for document in self.copies.values())
        for document in sorted(self.copies.values(), key=lambda each: each.used_at):
            if held <= _MOST_HELD:
                return
            held -= document.held
            document.forget_content()

    async def _load(self, id: str) -> Document[S]:
        head = await self.database.read(lambda db: self.log.head(db, id))
        if len(self.copies) >= _MOST_OPEN:
            await self.put_away_idle(1)
        return self._document(id, head)

    def _document(self, id: str, head: Head) -> Document[S]:
        return Document(id, head, self)

    async def _stored_numbers(self, ids: Sequence[str]) -> dict[str, int]:
        return await self.database.read(lambda db: self.log.numbers(db, ids))
