"""How many tiles concealed tiles lack for a winning shape, and which tiles bring them nearer.

These see no melds, only how many there are, so they may count on a copy that lies in one.
"""

from __future__ import annotations

from spurv.rules.rules import Rules
from spurv.shapes.tables import HONOUR_ROW, LACKING, MERGED, ROW_LENGTH, SUIT_ROW, WITH_PAIR
from spurv.tiles.counts import STEP, Counts
from spurv.tiles.kinds import FIRST_WIND, MAJORS, PLAYING, count_of


def distance(counts: Counts, melds: int, rules: Rules) -> int:
    """The fewest tiles lacking for any shape that wins under the rules."""
    nearest = sets_distance(counts, sets_wanted(melds, rules))
    if melds == 0:
        if rules.seven_pairs:
            nearest = min(nearest, pairs_distance(counts, rules.seven_pairs_distinct))
        if rules.thirteen_wonders:
            nearest = min(nearest, wonders_distance(counts))
    return nearest


def improving(counts: Counts, melds: int, rules: Rules) -> int:
    """The mask of kinds that lower the distance."""
    now = distance(counts, melds, rules)
    kinds = _improving_sets(counts, sets_wanted(melds, rules), now)
    if melds == 0:
        if rules.seven_pairs and pairs_distance(counts, rules.seven_pairs_distinct) == now:
            kinds |= _improving_pairs(counts, rules.seven_pairs_distinct)
        if rules.thirteen_wonders and wonders_distance(counts) == now:
            kinds |= MAJORS & ~counts.ones if counts.twos & MAJORS else MAJORS
    return kinds


def sets_wanted(melds: int, rules: Rules) -> int:
    return max(0, rules.sets_to_win - melds)


def sets_distance(counts: Counts, sets: int) -> int:
    """The tiles lacking for this many sets and a pair."""
    first_two = MERGED[256 * SUIT_ROW[counts.m] + SUIT_ROW[counts.p]]
    last_two = MERGED[256 * SUIT_ROW[counts.s] + HONOUR_ROW[counts.z]]
    return LACKING[ROW_LENGTH * MERGED[256 * first_two + last_two] + WITH_PAIR + sets]


def pairs_distance(counts: Counts, distinct: bool) -> int:
    pairs = min(7, count_of(counts.twos) + (0 if distinct else count_of(counts.fours)))
    return 14 - 2 * pairs - min(7 - pairs, count_of(_unpaired(counts, distinct)))


def wonders_distance(counts: Counts) -> int:
    return 14 - count_of(counts.ones & MAJORS) - (1 if counts.twos & MAJORS else 0)


def _unpaired(counts: Counts, distinct: bool) -> int:
    singles = counts.ones ^ counts.twos
    return singles if distinct else singles | counts.threes ^ counts.fours


def _improving_pairs(counts: Counts, distinct: bool) -> int:
    too_few_kinds = distinct and count_of(counts.ones) < 7
    return PLAYING & ~counts.twos if too_few_kinds else _unpaired(counts, distinct)


def _improving_sets(counts: Counts, sets: int, now: int) -> int:
    m, p, s, z = SUIT_ROW[counts.m], SUIT_ROW[counts.p], SUIT_ROW[counts.s], HONOUR_ROW[counts.z]
    mp, sz = MERGED[256 * m + p], MERGED[256 * s + z]
    shape, full = WITH_PAIR + sets, counts.fours
    return (
        _improving_suit(SUIT_ROW, 9, counts.m, full, MERGED[256 * p + sz], shape, now)
        | _improving_suit(SUIT_ROW, 9, counts.p, full >> 9, MERGED[256 * m + sz], shape, now) << 9
        | _improving_suit(SUIT_ROW, 9, counts.s, full >> 18, MERGED[256 * mp + z], shape, now) << 18
        | _improving_suit(
            HONOUR_ROW, 7, counts.z, full >> FIRST_WIND, MERGED[256 * mp + s], shape, now
        )
        << FIRST_WIND
    )


def _improving_suit(
    rows: bytes, length: int, key: int, full: int, other_suits: int, shape: int, now: int
) -> int:
    kinds = 0
    for number in range(length):
        if not full >> number & 1:
            row = MERGED[256 * other_suits + rows[key + STEP[number]]]
            if LACKING[ROW_LENGTH * row + shape] < now:
                kinds |= 1 << number
    return kinds
