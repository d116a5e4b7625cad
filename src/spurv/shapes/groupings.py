"""The ways in which concealed tiles make sets and a pair."""

from __future__ import annotations

from typing import Final

from spurv.mypyc_support import i64
from spurv.rules.rules import Rules
from spurv.shapes.distance import sets_distance, sets_wanted
from spurv.shapes.winning import shapes_of
from spurv.tiles.counts import Counts, Masks, masks_of
from spurv.tiles.hand import MOST_MELDS
from spurv.tiles.kinds import CHOW_STARTS, FIRST_BONUS, SUITED, has, lowest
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
        masks, spare = masks_of(counts), counts.size - 3 * sets - 2
        chosen, pairs = [_PAIRS[0]] * (sets + 1), counts.twos if spare else _possible_pairs(masks)
        while pairs:
            pair = chosen[-1] = _PAIRS[lowest(pairs)]
            pairs ^= pair._mask
            left = _one_fewer(_one_fewer(masks, pair._mask), pair._mask)
            _add_sets(left, spare, sets, chosen, 0, found)
    return found


def _possible_pairs(masks: Masks) -> i64:
    """With no tile to spare, a kind with no neighbour is the pair just when it is held twice."""
    ones, twos, threes, _ = masks
    alone = ones & ~((ones << 1 | ones >> 1) & SUITED)
    return alone & twos & ~threes or twos & ~alone


def _add_sets(
    left: Masks, spare: i64, sets: i64, chosen: list[Meld], no_pung: i64, found: list[Grouping]
) -> None:
    """Fills the last `sets` places before the pair, which ends `chosen`, in every way."""
    # The lowest tile goes into a pung, else a chow, else among the `spare` ones that are left over.
    # Keeping to that order (`no_pung`) finds each grouping once.
    if sets == 0:
        found.append(tuple(chosen))
        return
    ones, twos, threes, fours = left
    kind, bit = lowest(ones), ones & -ones
    if threes & bit & ~no_pung:
        chosen[-1 - sets] = _PUNGS[kind]
        rest = ones & ~bit | fours, twos & ~bit, threes & ~bit, fours & ~bit
        _add_sets(rest, spare, sets - 1, chosen, no_pung, found)
    run, chow = 0b111 * bit, _CHOWS[kind]
    if chow is not None and ones & run == run:
        chosen[-1 - sets] = chow
        _add_sets(_one_fewer(left, run), spare, sets - 1, chosen, bit, found)
    while spare and left[0] & bit:
        left, spare = _one_fewer(left, bit), spare - 1
    if not left[0] & bit:
        _add_sets(left, spare, sets, chosen, 0, found)


def _one_fewer(masks: Masks, kinds: i64) -> Masks:
    ones, twos, threes, fours = masks
    return ones & ~kinds | twos, twos & ~kinds | threes, threes & ~kinds | fours, fours & ~kinds
