"""A score sheet: who plays, by which rules, and the hands so far."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Final

from spurv.errors import Error
from spurv.rules.rules import Rules
from spurv.sheets.rows import NOT_TEXT, Row

VERSION: Final = 1
MOST_HANDS: Final = 20_000
LONGEST_NAME: Final = 40
DASHES: Final = "-‐‑‒–—―−"

_RESERVED: Final = re.compile(r"tiles of |spurv \d+ \w")
"""How the titles of an exported file's own columns start."""
_UNSEEN: Final = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")


@dataclass(frozen=True, slots=True)
class Sheet:
    """The players are in the order of play from the first East."""

    names: tuple[str, ...]
    rules: Rules
    rows: tuple[Row, ...] = ()

    @staticmethod
    def start(names: Iterable[str], rules: Rules) -> Sheet:
        """An empty sheet. The names decide how many play, unless a house rule has."""
        players = checked_names(names)
        if "players" in rules.changes and rules.players != len(players):
            raise Error("names_for_players", count=len(players), players=rules.players)
        return Sheet(players, rules.replace(players=len(players)))

    @staticmethod
    def from_json(fields: Mapping[str, Any]) -> Sheet:
        check_version(fields["version"])
        names, rules = tuple(fields["names"]), Rules.from_json(fields["rules"])
        rows = (Row.blank(len(names)).with_fields(row, names, rules) for row in fields["hands"])
        return Sheet(names, rules, tuple(rows))

    def to_json(self) -> dict[str, Any]:
        return {
            "version": VERSION,
            "names": list(self.names),
            "rules": self.rules.to_json(),
            "hands": [row.to_json() for row in self.rows],
        }


def check_version(version: int, known: int = VERSION) -> None:
    if version > known:
        raise Error("newer_version", version=version, known=known)


def tidied(text: str) -> str:
    """Without stray spaces and invisible marks, and with each letter spelt one way."""
    plain = text if text.isascii() else unicodedata.normalize("NFC", _UNSEEN.sub("", text))
    return " ".join(plain.split())


def folded(text: str) -> str:
    """The same for all the ways of typing one name."""
    return tidied(unicodedata.normalize("NFKC", text)).casefold()


def checked_name(text: str) -> str:
    name = tidied(text)
    if not name.strip(DASHES + "'") or len(name) > LONGEST_NAME or NOT_TEXT.search(name):
        raise Error("bad_player_name", name=name, limit=LONGEST_NAME)
    if _RESERVED.match(folded(name)):
        raise Error("reserved_name", name=name)
    return name


def checked_names(given: Iterable[str]) -> tuple[str, ...]:
    names = tuple(map(checked_name, given))
    if not 2 <= len(names) <= 4:
        raise Error("two_to_four_players", count=len(names))
    for player, name in enumerate(names):
        if folded(name) in map(folded, names[:player]):
            raise Error("repeated_name", name=name)
    return names
