"""A sheet of the device's own as a document. docs/sheets.md has the format."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Final

from spurv.device.store import Store, is_own_id
from spurv.errors import Error
from spurv.present.statuses import Refusal
from spurv.sheets.pad import Change, Pad
from spurv.sheets.sheet import Sheet, check_version
from spurv.tokens import derived_token, new_token

_KIND: Final = "sheet"
_VERSION: Final = 1


class OwnSheet:
    def __init__(self, store: Store, id: str, first: dict[str, Any]) -> None:
        self.store, self.id = store, id
        self.start: dict[str, Any] = first["start"]
        self.secret: str = first["secret"]
        self.pad = Pad(Sheet.from_json(self.start))
        self.changes: dict[str, Change] = {}
        """By their keys, in order."""
        self.moved: dict[str, str] | None = None
        """The `id` and `token` of the shared sheet that it has become."""
        self.entries = 1

    async def change(self, key: str, change: Change) -> None:
        """A key that has been used does nothing more."""
        if key not in self.changes:
            self.pad.check(change)
            await self.add({"key": key, "change": change})
        elif self.changes[key] != change:
            raise Refusal(409, "key_used")

    async def add(self, entry: dict[str, Any]) -> None:
        names = entry.get("change", {}).get("names", self.pad.names)
        head = _head(names, moved="moved" in entry)
        await self.store.write(_KIND, self.id, self.entries + 1, head, entry)
        self.follow(entry)

    def follow(self, entry: dict[str, Any]) -> None:
        if "moved" in entry:
            self.moved = entry["moved"]
        else:
            self.pad.apply(entry["change"])
            self.changes[entry["key"]] = entry["change"]
        self.entries += 1


_last: OwnSheet | None = None
"""A page has one sheet, of which only what another tab has added is read again."""


async def create(store: Store, start: dict[str, Any], key: str | None) -> str:
    """The same key and start give the same sheet."""
    id = "my-" + derived_token(key or new_token(), repr(start))[:14]
    if await store.read(id, None) is None:
        first = {"start": start, "secret": new_token()}
        await store.write(_KIND, id, 1, _head(start["names"], moved=False), first)
    return id


async def load(store: Store, id: str) -> OwnSheet:
    global _last
    if not is_own_id(id):
        raise Refusal(503, "needs_server")
    sheet = _last if _last and (_last.store, _last.id) == (store, id) else None
    stored = await store.read(id, sheet.entries if sheet else 0)
    if stored is None:
        raise Refusal(404, "not_on_this_device")
    _last, entries = None, iter(stored.changes)
    with readable():
        check_version(stored.head["version"], _VERSION)
        sheet = sheet or OwnSheet(store, id, next(entries, {}))
        for entry in entries:
            sheet.follow(entry)
    _last = sheet
    return sheet


@contextmanager
def readable() -> Iterator[None]:
    """A restored file can have put anything into the store."""
    try:
        yield
    except Error:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, StopIteration):
        raise Refusal(500, "sheet_unreadable") from None


def _head(names: object, moved: bool) -> dict[str, object]:
    """What the list of sheets shows, so that it need not start Python."""
    return {"version": _VERSION, "names": names, "moved": moved}
