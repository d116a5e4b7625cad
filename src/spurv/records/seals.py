"""A wall's salted hash. A host shows it at the deal, and the salt and the wall after the hand."""

from __future__ import annotations

import hashlib
import re
import secrets
from typing import Final, NamedTuple

from spurv.errors import Error
from spurv.game import events
from spurv.game.game import Game
from spurv.game.hosting import event_log
from spurv.records.transcript import Transcript
from spurv.tiles.notation import spell

HEADER_FIELD: Final = "wall_hashes"

_SALT_BYTES: Final = 12
"""With any more, the seals of the longest hosted game would not fit in a record's first line."""
_SPELLING: Final = re.compile("([0-9a-f]{64}):([0-9a-f]{1,64})")


class Seal(NamedTuple):
    hash: str
    salt: str

    @staticmethod
    def on(wall: str) -> Seal:
        salt = secrets.token_hex(_SALT_BYTES)
        return Seal(_hash_of(salt, wall), salt)

    @staticmethod
    def parse(text: object) -> Seal:
        if not isinstance(text, str) or not (found := _SPELLING.fullmatch(text)):
            raise Error("bad_field", field=HEADER_FIELD)
        return Seal(*found.groups())

    def __str__(self) -> str:
        return f"{self.hash}:{self.salt}"

    def fits(self, wall: str) -> bool:
        return _hash_of(self.salt, wall) == self.hash


class SealedWall(NamedTuple):
    seal: Seal
    tiles: str
    entry: int
    """Its place among the record's entries."""


def wall_of(game: Game) -> str:
    """Of the present or the last hand, as a record spells it."""
    return next(spell(event.tiles) for event in event_log(game) if event.type == events.WALL)


def seals_in(transcript: Transcript) -> list[Seal | None]:
    """By hand. One that was dealt without a hash has none."""
    listed = transcript.extras.get(HEADER_FIELD, [])
    if not isinstance(listed, list):
        raise Error("bad_field", field=HEADER_FIELD)
    return [None if text is None else Seal.parse(text) for text in listed]


def sealed_walls(transcript: Transcript) -> dict[int, SealedWall]:
    """By the number of their hand."""
    entries = transcript.entries
    walls = [at for at, entry in enumerate(entries) if entry["event"] == events.WALL]
    return {
        hand: SealedWall(seal, entries[at]["tiles"], at)
        for hand, (seal, at) in enumerate(zip(seals_in(transcript), walls, strict=False), 1)
        if seal is not None
    }


def _hash_of(salt: str, wall: str) -> str:
    return hashlib.sha256(f"{salt}:{wall}".encode()).hexdigest()
