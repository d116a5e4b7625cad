"""The rulebooks that ship with spurv."""

from __future__ import annotations

import os
import tomllib
from functools import cache
from typing import Final, NamedTuple

from spurv.errors import Error
from spurv.rules.options import Settings, checked, flatten

BOOKS: Final = ("classical", "national", "xmj", "german", "british")


class Book(NamedTuple):
    settings: Settings
    cites: dict[str, str]
    """The number of the rule behind a table, a pattern, the `limit` or the `payment`."""
    flowers: tuple[str, ...]


def book_named(name: object) -> Book:
    if not isinstance(name, str) or name not in BOOKS:
        raise Error("unknown_rulebook", name=name, books=BOOKS)
    return _read(name)


@cache
def _read(name: str) -> Book:
    with open(os.path.join(os.path.dirname(__file__), f"{name}.toml"), "rb") as file:
        table = tomllib.load(file)
    cites, flowers = table.pop("cites"), tuple(table.pop("flowers"))
    return Book({key: checked(key, value) for key, value in flatten(table)}, cites, flowers)
