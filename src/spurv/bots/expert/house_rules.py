"""Rough corrections for rules that the counting of ways does not see."""

from __future__ import annotations

from typing import Final

from spurv.bots.expert.prices import Prices, Worth
from spurv.rules.rules import Rules
from spurv.shapes.distance import sets_distance, sets_wanted
from spurv.shapes.few_chows import approach_sets
from spurv.shapes.nearest import NEVER, Nearest
from spurv.shapes.winning import shapes_of
from spurv.tiles.hand import Hand

ONE_MORE_TILE: Final = 0.15
"""About what lacking one more tile multiplies the weight of a hand's ways by."""


def share_within_chows(hand: Hand, rules: Rules) -> float:
    """Of the weight of all ways to sets and a pair, the part that keeps to the limit."""
    sets, chows = sets_wanted(len(hand._melds), rules), shapes_of(rules).chows_left(hand._melds)
    if chows >= sets:
        return 1.0
    nearest = Nearest(NEVER)
    approach_sets(hand._counts, sets, max(0, chows), nearest, False)
    return 0.5 * ONE_MORE_TILE ** (nearest.lacking - sets_distance(hand._counts, sets))


def share_with_minimum(hand: Hand, plan: int, laid: Worth, score: float, prices: Prices) -> float:
    """The same for the wins by a plan that reach the minimum."""
    rules = prices.rules
    doubles = laid.doubles + prices.doubles_of(plan)
    for tile in hand.concealed:
        if hand._counts.count(tile.kind) >= 3 and prices.held_pung[tile.kind].doubles:
            doubles += 1
            break
    if doubles >= rules.minimum_doubles and score >= rules.minimum_points:
        return 1.0
    return ONE_MORE_TILE if hand._melds else 0.5  # a concealed hand may yet earn a double
