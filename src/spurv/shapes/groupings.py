"""The ways in which concealed tiles make sets and a pair."""

from __future__ import annotations

from typing import Final

from spurv.rules.rules import Rules
from spurv.shapes.distance import sets_distance, sets_wanted
from spurv.shapes.winning import shapes_of
from spurv.tiles.counts import Counts
from spurv.tiles.hand import MOST_MELDS
from spurv.tiles.kinds import CHOW_STARTS, FIRST_BONUS, has, kinds_in, lowest
from spurv.tiles.meld import CHOW, PAIR, PUNG, Meld, meld_of

Grouping = tuple[Meld, ...]

# The concealed groups, by their first kind.
_PAIRS: Final = tuple(meld_of(PAIR, kind, True) for kind in range(FIRST_BONUS))
_PUNGS: Final = tuple(meld_of(PUNG, kind, True) for kind in range(FIRST_BONUS))
_CHOWS: Final = tuple(
    meld_of(CHOW, kind, True) if has(CHOW_STARTS, kind) else None for kind in range(FIRST_BONUS)
)


def winning_groupings(
    counts: Counts, melds: tuple[Meld, ...], tile: int, rules: Rules
) -> list[Grouping]:
    """Every way to win with sets and a pair, for tiles that include the winning `tile`."""
    found = groupings(counts, MOST_MELDS - len(melds))
    fewer = sets_wanted(len(melds), rules)
    if fewer < MOST_MELDS - len(melds):
        for grouping in groupings(counts, fewer):
            if any(has(group._mask, tile) for group in grouping):
                found.append(grouping)
    shapes = shapes_of(rules)
    if shapes.chows < MOST_MELDS:
        return [grouping for grouping in found if shapes.chows_left(melds + grouping) >= 0]
    return found


def groupings(counts: Counts, sets: int) -> list[Grouping]:
    """Every choice of this many sets and then a pair, each once. Tiles may be left over."""
    found: list[Grouping] = []
    if sets_distance(counts, sets) == 0:
        for kind in kinds_in(counts.twos):
            pair = _PAIRS[kind]
            _add_sets(counts.without_all(pair._counts), sets, [pair] * (sets + 1), 0, found)
    return found


def _add_sets(
    left: Counts, sets: int, chosen: list[Meld], no_pung: int, found: list[Grouping]
) -> None:
    """Fills the last `sets` places before the pair, which ends `chosen`, in every way."""
    # The lowest tile goes into a pung, else a chow, else is left over. Keeping to that order
    # (`no_pung`) finds each grouping once.
    if sets == 0:
        found.append(tuple(chosen))
        return
    kind = lowest(left.ones)
    pung, chow = _PUNGS[kind], _CHOWS[kind]
    if left.threes & pung._mask & ~no_pung:
        chosen[-1 - sets] = pung
        _add_sets(left.without_all(pung._counts), sets - 1, chosen, no_pung, found)
    if chow is not None and left.ones & chow._mask == chow._mask:
        chosen[-1 - sets] = chow
        _add_sets(left.without_all(chow._counts), sets - 1, chosen, pung._mask, found)
    if left.size > 3 * sets and left.size - left.count(kind) >= 3 * sets:
        while has(left.ones, kind):
            left = left.minus(kind)
        _add_sets(left, sets, chosen, 0, found)
