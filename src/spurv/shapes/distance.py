"""How many tiles concealed tiles lack for a winning shape, and which tiles bring them nearer.

These see no melds, only how many there are, so they may count on a copy that lies in one.
"""

from __future__ import annotations

from spurv.rules.rules import Rules
from spurv.shapes.tables import HONOUR_ROW, LACKING, MERGED, ROW_LENGTH, SUIT_ROW, WITH_PAIR
from spurv.tiles.counts import Counts
from spurv.tiles.kinds import MAJORS, PLAYING, SUITED, count_of


def distance(counts: Counts, melds: int, rules: Rules) -> int:
    """The fewest tiles lacking for any shape that wins under the rules."""
    nearest = sets_distance(counts, sets_wanted(melds, rules))
    if melds == 0 and nearest > 0:
        if rules.seven_pairs:
            nearest = min(nearest, pairs_distance(counts, rules.seven_pairs_distinct))
        if rules.thirteen_wonders:
            nearest = min(nearest, wonders_distance(counts))
    return nearest


def improving(counts: Counts, melds: int, rules: Rules) -> int:
    """The mask of kinds that lower the distance."""
    return _improving(counts, melds, rules, distance(counts, melds, rules), PLAYING)


def completing(counts: Counts, melds: int, rules: Rules) -> int:
    """`improving` where one tile is lacking. To finish a group, it must touch a tile in hand."""
    suited = counts.ones & SUITED
    return _improving(counts, melds, rules, 1, counts.ones | suited << 1 | suited >> 1)


def _improving(counts: Counts, melds: int, rules: Rules, now: int, for_sets: int) -> int:
    kinds = _improving_sets(counts, sets_wanted(melds, rules), now, for_sets)
    if melds == 0:
        if rules.seven_pairs and pairs_distance(counts, rules.seven_pairs_distinct) == now:
            kinds |= _improving_pairs(counts, rules.seven_pairs_distinct)
        if rules.thirteen_wonders and wonders_distance(counts) == now:
            kinds |= MAJORS & ~counts.ones if counts.twos & MAJORS else MAJORS
    return kinds


def sets_wanted(melds: int, rules: Rules) -> int:
    sets = rules.sets_to_win - melds
    return sets if sets > 0 else 0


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


def _improving_sets(counts: Counts, sets: int, now: int, among: int) -> int:
    m, p, s, z = SUIT_ROW[counts.m], SUIT_ROW[counts.p], SUIT_ROW[counts.s], HONOUR_ROW[counts.z]
    mp, sz = MERGED[256 * m + p], MERGED[256 * s + z]
    shape, among = WITH_PAIR + sets, among & ~counts.fours
    of_m = _improving_suit(SUIT_ROW, counts.m, among & 511, MERGED[256 * p + sz], shape, now)
    of_p = _improving_suit(SUIT_ROW, counts.p, among >> 9 & 511, MERGED[256 * m + sz], shape, now)
    of_s = _improving_suit(SUIT_ROW, counts.s, among >> 18 & 511, MERGED[256 * mp + z], shape, now)
    of_z = _improving_suit(HONOUR_ROW, counts.z, among >> 27, MERGED[256 * mp + s], shape, now)
    return of_m | of_p << 9 | of_s << 18 | of_z << 27


def _improving_suit(rows: bytes, key: int, among: int, others: int, shape: int, now: int) -> int:
    """Tries each number `among` a suit's, given the row of the `others` together."""
    kinds, bit, step = 0, 1, 1
    while bit <= among:
        if among & bit:
            row = MERGED[256 * others + rows[key + step]]
            if LACKING[ROW_LENGTH * row + shape] < now:
                kinds |= bit
        bit, step = bit + bit, 5 * step
    return kinds
