"""Inside the library a tile is its *kind*, a number, and a set of kinds is a bit mask.

0-8 are characters, 9-17 circles, 18-26 bamboo, 27-30 winds, 31-33 dragons, 34-41 bonus tiles.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final

from spurv.mypyc_support import i64

NO_TILE: Final = -1
FIRST_WIND: Final = 27
FIRST_DRAGON: Final = 31
FIRST_BONUS: Final = 34
KINDS: Final = 42

CHARACTERS: Final = 0b111111111
CIRCLES: Final = CHARACTERS << 9
BAMBOO: Final = CHARACTERS << 18
WINDS: Final = 0b1111 << FIRST_WIND
DRAGONS: Final = 0b111 << FIRST_DRAGON
FLOWERS: Final = 0b1111 << FIRST_BONUS
SEASONS: Final = FLOWERS << 4

SUITED: Final = CHARACTERS | CIRCLES | BAMBOO
HONOURS: Final = WINDS | DRAGONS
PLAYING: Final = SUITED | HONOURS
TERMINALS: Final = 0b100000001_100000001_100000001
MAJORS: Final = TERMINALS | HONOURS
GREEN: Final = 0b010101110 << 18 | 1 << FIRST_DRAGON + 1
"""2, 3, 4, 6 and 8 of bamboo, and the green dragon."""
MIDDLE: Final = 0b001111100_001111100_001111100
CHOW_STARTS: Final = 0b001111111_001111111_001111111

_BITS_SET: Final = bytes([bits.bit_count() for bits in range(1 << 12)])
_LOWEST_BIT: Final = bytes([((bits & -bits) or 1).bit_length() - 1 for bits in range(1 << 12)])


def has(mask: int, kind: int) -> bool:
    return mask >> kind & 1 == 1


def count_of(mask: int) -> int:
    """How many playing kinds the mask holds. Compiled, this is far quicker than `bit_count`."""
    bits: i64 = mask
    count: i64 = _BITS_SET[bits & 0xFFF]
    return count + _BITS_SET[bits >> 12 & 0xFFF] + _BITS_SET[bits >> 24 & 0x3FF]


def lowest(mask: int) -> int:
    """The first kind in a mask that is not empty."""
    bits: i64 = mask
    kind: i64 = 0
    while not bits & 0xFFF:
        bits >>= 12
        kind += 12
    return kind + _LOWEST_BIT[bits & 0xFFF]


def suit_near(kind: int, step: int) -> int:
    """The kinds so many steps below and above in the same suit. An honour has none."""
    if kind >= FIRST_WIND:
        return 0
    return (1 << kind + step | 1 << kind >> step) & CHARACTERS << kind - kind % 9


def kinds_in(mask: int) -> list[int]:
    kinds = []
    while mask:
        kinds.append(lowest(mask))
        mask &= mask - 1
    return kinds


def mask_of(kinds: Iterable[int]) -> int:
    mask = 0
    for kind in kinds:
        mask |= 1 << kind
    return mask
