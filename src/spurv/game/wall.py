"""The wall, as one row: draws come from its front, and replacements from its back."""

from __future__ import annotations

import struct
from collections import Counter
from itertools import islice
from typing import Any, Final, final

from spurv.errors import Error
from spurv.game.dice import Dice, throws_wanted
from spurv.rules.books import book_named
from spurv.rules.rules import Rules
from spurv.tiles.kinds import FIRST_BONUS, KINDS, NO_TILE
from spurv.tiles.notation import NAMES, read_kinds
from spurv.tiles.tile import Tile

_PLAYING_TILES: Final = bytes([kind for kind in range(FIRST_BONUS) for _ in range(4)])
_ALL_TILES: Final = _PLAYING_TILES + bytes(range(FIRST_BONUS, KINDS))
_MOST_ITEMS: Final = 1000

ENTROPY_BYTES: Final = 4 * (len(_ALL_TILES) + 4)
"""How many random bytes make a wall and its dice."""


@final
class Wall:
    __slots__ = ("back", "front", "live", "tiles")

    def __init__(self, tiles: bytes, front: int, back: int, live: int) -> None:
        self.tiles: Final = tiles
        self.front = front
        self.back = back
        self.live = live
        """How many more tiles can be taken before only the ruin is left."""

    def deal(self, players: int) -> list[bytes]:
        """Four at a time three times round, then one each, then one more to East (C6)."""
        tiles, hands = self.tiles, []
        for place in range(players):
            starts = [4 * (place + players * round) for round in range(3)]
            fours = [tiles[at : at + 4] for at in starts]
            singles = tiles[12 * players + place : 13 * players + 1 : players]
            hands.append(b"".join(fours) + singles)
        self.front = 13 * players + 1
        self.live -= self.front
        return hands

    def draw(self) -> int:
        self.live -= 1
        self.front += 1
        return self.tiles[self.front - 1]

    def draw_loose(self, rules: Rules) -> int:
        """`NO_TILE` if there is none to be had (C17, B1)."""
        if self.live == 0 if rules.ruin_refilled else self.back == rules.ruin:
            return NO_TILE
        if rules.ruin_refilled:
            self.live -= 1
        self.back += 1
        return self.tiles[-self.back]

    def peek(self) -> int:
        return self.tiles[self.front]

    def copy(self) -> Wall:
        return Wall(self.tiles, self.front, self.back, self.live)

    def __reduce__(self) -> tuple[object, ...]:
        return Wall, (self.tiles, self.front, self.back, self.live)


def full_set(rules: Rules) -> bytes:
    return _ALL_TILES if rules.bonus_tiles else _PLAYING_TILES


def shuffled(entropy: bytes, rules: Rules) -> tuple[bytes, Dice]:
    """The wall and the dice that random bytes stand for, the same on every machine."""
    words: tuple[int, ...] = struct.unpack(f"<{ENTROPY_BYTES // 4}I", entropy)
    tiles = bytearray(full_set(rules))
    for last in range(len(tiles) - 1, 0, -1):
        pick = words[last] % (last + 1)
        tiles[last], tiles[pick] = tiles[pick], tiles[last]
    dice = (words[-4] % 6 + 1, words[-3] % 6 + 1), (words[-2] % 6 + 1, words[-1] % 6 + 1)
    return bytes(tiles), dice[: throws_wanted(rules)]


def read_wall(given: Any, rules: Rules) -> bytes:
    """A whole set of tiles, from notation or from a sequence of tiles or their notation."""
    try:
        items = [given] if isinstance(given, str) else list(islice(given, _MOST_ITEMS))
    except TypeError:
        items = []
    kinds: list[int] = []
    flowers = book_named(rules.name).flowers
    for item in items:
        kinds += read_kinds(item, flowers) if isinstance(item, str) else [Tile.parse(item).kind]
    wanted, found = Counter(full_set(rules)), Counter(kinds)
    if len(kinds) != wanted.total():
        raise Error("wall_size", count=len(kinds), wanted=wanted.total())
    for kind in sorted(found - wanted):
        raise Error("wall_tiles", tile=NAMES[kind], count=found[kind], wanted=wanted[kind])
    return bytes(kinds)
