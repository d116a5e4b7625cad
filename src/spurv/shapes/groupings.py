"""The ways in which concealed tiles make sets and a pair."""

from __future__ import annotations

from spurv.rules.rules import Rules
from spurv.shapes.distance import pairs_distance, sets_distance, sets_wanted, wonders_distance
from spurv.tiles.counts import Counts
from spurv.tiles.hand import MOST_MELDS
from spurv.tiles.kinds import CHOW_STARTS, MAJORS, has, kinds_in, lowest
from spurv.tiles.meld import CHOW, PAIR, PUNG, Meld, meld_of, without_meld

Grouping = tuple[Meld, ...]


def winning_groupings(counts: Counts, melds: int, tile: int, rules: Rules) -> list[Grouping]:
    """Every way to win with sets and a pair, for tiles that include the winning `tile`."""
    found = groupings(counts, MOST_MELDS - melds)
    fewer = sets_wanted(melds, rules)
    if fewer < MOST_MELDS - melds:
        for grouping in groupings(counts, fewer):
            if any(has(group._mask, tile) for group in grouping):
                found.append(grouping)
    return found


def is_seven_pairs(counts: Counts, rules: Rules) -> bool:
    return rules.seven_pairs and pairs_distance(counts, rules.seven_pairs_distinct) == 0


def is_thirteen_wonders(counts: Counts, rules: Rules) -> bool:
    return rules.thirteen_wonders and counts.ones == MAJORS and wonders_distance(counts) == 0


def groupings(counts: Counts, sets: int) -> list[Grouping]:
    """Every choice of this many sets and then a pair, each once. Tiles may be left over."""
    found: list[Grouping] = []
    if sets_distance(counts, sets) == 0:
        for kind in kinds_in(counts.twos):
            pair = meld_of(PAIR, kind, True)
            _add_sets(without_meld(counts, pair), sets, (), pair, 0, found)
    return found


def _add_sets(
    left: Counts, sets: int, chosen: Grouping, pair: Meld, no_pung: int, found: list[Grouping]
) -> None:
    # The lowest tile goes into a pung, else a chow, else is left over. Keeping to that order
    # (`no_pung`) finds each grouping once.
    if sets == 0:
        found.append((*chosen, pair))
        return
    kind = lowest(left.ones)
    if has(left.threes & ~no_pung, kind):
        pung = meld_of(PUNG, kind, True)
        _add_sets(without_meld(left, pung), sets - 1, (*chosen, pung), pair, no_pung, found)
    if has(CHOW_STARTS, kind) and left.ones >> kind & 0b111 == 0b111:
        chow = meld_of(CHOW, kind, True)
        _add_sets(without_meld(left, chow), sets - 1, (*chosen, chow), pair, 1 << kind, found)
    if left.size - left.count(kind) >= 3 * sets:
        while has(left.ones, kind):
            left = left.minus(kind)
        _add_sets(left, sets, chosen, pair, 0, found)
