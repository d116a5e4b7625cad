"""What the device keeps: documents, each with a head and numbered changes.

`static/js/device/store.js` holds them in IndexedDB.
"""

from __future__ import annotations

import json
from typing import Any, Final, NamedTuple, Protocol

from spurv.present.statuses import Refusal
from spurv.tokens import new_id

_OWN: Final = "my-"


class Database(Protocol):
    """Everything crosses as JSON text, and so does a failure: `{"failure": CODE}`."""

    async def read(self, id: str, after: int, /) -> str: ...
    async def write(self, document: str, change: str, /) -> str: ...
    async def remove(self, id: str, /) -> str: ...


class Stored(NamedTuple):
    number: int
    head: Any
    changes: list[Any]


class Overtaken(Exception):
    """Another tab stored that number first. The router then asks the handler again."""


class Store:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def read(self, id: str, after: int | None = 0) -> Stored | None:
        """With the changes numbered above `after`. None asks for the head alone."""
        found = _checked(await self._database.read(id, 2**31 if after is None else after))
        return found and Stored(found["number"], found["head"], found["changes"])

    async def write(
        self, kind: str, id: str, number: int, head: Any, change: Any, mid_hand: bool = False
    ) -> None:
        """Adds the change `number`, counted from 1, and replaces the head: both or neither.

        A document in `mid_hand` goes on opening under this release, though a newer one has come.
        """
        document = {"id": id, "kind": kind, "number": number, "head": head, "midHand": mid_hand}
        _checked(await self._database.write(json.dumps(document), json.dumps(change)))

    async def remove(self, id: str) -> None:
        _checked(await self._database.remove(id))


def own_id() -> str:
    """One that pages can tell from the server's, as `isOnDevice` in `static/js/site.js` does."""
    return _OWN + new_id()


def is_own_id(id: str) -> bool:
    return id.startswith(_OWN)


def _checked(text: str) -> Any:
    answer = json.loads(text)
    match answer:
        case {"failure": "overtaken"}:
            raise Overtaken
        case {"failure": "store_full"}:
            raise Refusal(507, "store_full")
        case {"failure": _}:
            raise Refusal(507, "store_forbidden")
    return answer
