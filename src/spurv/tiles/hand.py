"""One player's tiles."""

from __future__ import annotations

from collections import Counter
from typing import Final, final

from spurv.errors import Error, NotationError
from spurv.mypyc_support import Given, mypyc_attr
from spurv.tiles.counts import Counts, counts_of
from spurv.tiles.kinds import FIRST_BONUS, kinds_in, mask_of
from spurv.tiles.meld import KONG, PAIR, Meld, meld_from
from spurv.tiles.notation import NAMES, read_parts, spell
from spurv.tiles.spellings import USUAL_FLOWERS
from spurv.tiles.tile import TILES, Tile, tiles_in

HAND_SIZE: Final = 13
MOST_MELDS: Final = 4


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Hand:
    """Concealed tiles, melds on the table, and bonus tiles. Make one with `Hand.parse`."""

    __slots__ = ("_bonus", "_counts", "_melds")

    def __init__(self, counts: Counts, melds: tuple[Meld, ...], bonus: int) -> None:
        self._counts: Final = counts
        self._melds: Final = melds
        self._bonus: Final = bonus

    @staticmethod
    def parse(text: object) -> Hand:
        """The hand that `text` spells, as in `789s3456p [888m] (4444z) 2f`."""
        if isinstance(text, Hand):
            return text
        if not isinstance(text, str):
            raise NotationError("not_a_hand", text=text)
        return read_hand(text, USUAL_FLOWERS)

    @property
    def concealed(self) -> tuple[Tile, ...]:
        return tuple([TILES[kind] for kind in self._counts.kinds()])

    @property
    def melds(self) -> tuple[Meld, ...]:
        return self._melds

    @property
    def bonus(self) -> tuple[Tile, ...]:
        return tiles_in(self._bonus)

    @property
    def size(self) -> int:
        """13 between turns. A kong counts as three tiles, and a bonus tile as none."""
        return self._counts.size + 3 * len(self._melds)

    def plus(self, tile: Given[Tile | str]) -> Hand:
        """This hand with one more concealed or bonus tile."""
        return Hand.parse(f"{self} {Tile.parse(tile)}")

    def minus(self, tile: Given[Tile | str]) -> Hand:
        """This hand with one concealed tile fewer."""
        kind = Tile.parse(tile).kind
        if not self._counts.count(kind):
            raise Error("tile_not_held", tile=NAMES[kind], hand=str(self))
        return Hand(self._counts.minus(kind), self._melds, self._bonus)

    def __str__(self) -> str:
        melds = [str(meld) for meld in self._melds]
        parts = [spell(self._counts.kinds()), *melds, spell(kinds_in(self._bonus))]
        return " ".join([part for part in parts if part])

    def __repr__(self) -> str:
        return f"Hand.parse('{self}')"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Hand) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def _identity(self) -> tuple[int, ...]:
        counts, melds = self._counts, sorted([meld._index for meld in self._melds])
        return (counts.m, counts.p, counts.s, counts.z, self._bonus, *melds)

    def __reduce__(self) -> tuple[object, ...]:
        return Hand, (self._counts, self._melds, self._bonus)


# For the rest of spurv. They are no methods, so that they stay out of what a hand promises.


def concealed_counts(hand: Hand) -> Counts:
    return hand._counts


def bonus_mask(hand: Hand) -> int:
    return hand._bonus


def read_hand(text: str, flowers: tuple[str, ...]) -> Hand:
    """Flowers that are given by picture or name are numbered in this order."""
    loose, bracketed = read_parts(text, flowers)
    melds = tuple([_meld(bracket, kinds, text) for bracket, kinds in bracketed])
    _check_copies(loose + [kind for _, kinds in bracketed for kind in kinds], text)
    if len(melds) > MOST_MELDS:
        raise NotationError("too_many_melds", count=len(melds), text=text)
    counts = counts_of(kind for kind in loose if kind < FIRST_BONUS)
    return Hand(counts, melds, mask_of(kind for kind in loose if kind >= FIRST_BONUS))


def _meld(bracket: str, kinds: list[int], text: str) -> Meld:
    meld = meld_from(kinds, concealed=bracket == "(")
    if bracket == "(" and (meld is None or meld.type != KONG):
        raise NotationError("not_a_concealed_kong", tiles=spell(kinds), text=text)
    if meld is None or meld.type == PAIR:
        raise NotationError("not_a_meld", tiles=spell(kinds), text=text)
    return meld


def _check_copies(kinds: list[int], text: str) -> None:
    for kind, copies in Counter(kinds).items():
        if kind >= FIRST_BONUS and copies > 1:
            raise NotationError("repeated_bonus_tile", tile=NAMES[kind], text=text)
        if copies > 4:
            raise NotationError("fifth_copy", tile=NAMES[kind], count=copies, text=text)
