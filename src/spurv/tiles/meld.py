"""Groups of tiles: the sets on the table, and the sets and pairs that a hand is read as."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final, final

from spurv.errors import NotationError
from spurv.tiles.counts import Counts, counts_of
from spurv.tiles.kinds import CHOW_STARTS, FIRST_BONUS, has
from spurv.tiles.notation import read_parts, spell
from spurv.tiles.tile import TILES, Tile

PAIR: Final = "pair"
CHOW: Final = "chow"
PUNG: Final = "pung"
KONG: Final = "kong"


@final
@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Meld:
    """A chow, pung, kong or pair. There is one instance of each."""

    type: str
    tiles: tuple[Tile, ...]
    concealed: bool
    _counts: Counts
    _mask: int
    _index: int

    def __str__(self) -> str:
        text = spell(tile.kind for tile in self.tiles)
        if not self.concealed:
            return f"[{text}]"
        return f"({text})" if self.type == KONG else text

    def __repr__(self) -> str:
        return f"<Meld {self}>"

    def __reduce__(self) -> tuple[object, ...]:
        return meld_of, (self.type, self.tiles[0].kind, self.concealed)


def _every(type: str, offsets: tuple[int, ...], rank: int) -> dict[int, Meld]:
    melds = {}
    for first in range(FIRST_BONUS):
        if type != CHOW or has(CHOW_STARTS, first):
            kinds = [first + offset for offset in offsets]
            tiles = tuple(TILES[kind] for kind in kinds)
            counts = counts_of(kinds)
            for slot in (2 * first, 2 * first + 1):
                melds[slot] = Meld(type, tiles, slot % 2 == 1, counts, counts.ones, 4 * slot + rank)
    return melds


_MELDS: Final = {
    PAIR: _every(PAIR, (0, 0), 0),
    CHOW: _every(CHOW, (0, 1, 2), 1),
    PUNG: _every(PUNG, (0, 0, 0), 2),
    KONG: _every(KONG, (0, 0, 0, 0), 3),
}
INDEXES: Final = 2 * FIRST_BONUS * len(_MELDS)
"""Each meld's `_index` is below this."""
_EXPOSED: Final = {
    meld._index: melds[slot & ~1] for melds in _MELDS.values() for slot, meld in melds.items()
}


def meld_of(type: str, first: int, concealed: bool) -> Meld:
    return _MELDS[type][2 * first + 1 if concealed else 2 * first]


def meld_from(kinds: list[int], concealed: bool) -> Meld | None:
    """The group that exactly these tiles make, if they make one."""
    kinds = sorted(kinds)
    for melds in _MELDS.values():
        meld = melds.get(2 * kinds[0] + int(concealed)) if kinds else None
        if meld is not None and [tile.kind for tile in meld.tiles] == kinds:
            return meld
    return None


def read_meld(text: str) -> Meld:
    """The group that `str` spells so."""
    loose, bracketed = read_parts(text)
    meld = meld_from(bracketed[0][1] if bracketed else loose, not text.startswith("["))
    if meld is None or str(meld) != text:
        raise NotationError("not_a_meld", tiles=text, text=text)
    return meld


def exposed(meld: Meld) -> Meld:
    return _EXPOSED[meld._index]


def with_melds(counts: Counts, melds: tuple[Meld, ...]) -> Counts:
    for meld in melds:
        counts = counts.with_all(meld._counts)
    return counts


def without_meld(counts: Counts, meld: Meld) -> Counts:
    return counts.without_all(meld._counts)


def with_kong_added(melds: tuple[Meld, ...], kong: Meld) -> tuple[Meld, ...]:
    """The melds after a fourth tile has turned their pung into this kong."""
    pung = meld_of(PUNG, kong.tiles[0].kind, False)
    return tuple([kong if meld is pung else meld for meld in melds])
