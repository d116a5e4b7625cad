"""How many tiles concealed tiles lack for a winning shape, and which tiles bring them nearer.

For sets and a pair, these may count on a copy that lies in a meld.
"""

from __future__ import annotations

from spurv.mypyc_support import i64
from spurv.rules.rules import Rules
from spurv.shapes.few_chows import approach_sets
from spurv.shapes.forms import Form
from spurv.shapes.nearest import NEVER, Nearest
from spurv.shapes.tables import HONOUR_ROW, LACKING, MERGED, ROW_LENGTH, SUIT_ROW, WITH_PAIR
from spurv.shapes.winning import Shapes, shapes_of
from spurv.tiles.counts import Counts
from spurv.tiles.kinds import CHARACTERS, PLAYING, SUITED, count_of
from spurv.tiles.meld import Meld


def distance(counts: Counts, melds: tuple[Meld, ...], rules: Rules) -> int:
    """The fewest tiles lacking for any shape that wins under the rules, or `NEVER`."""
    return distance_to(shapes_of(rules), counts, melds, NEVER - 1, None)


def improving(counts: Counts, melds: tuple[Meld, ...], rules: Rules) -> int:
    """The mask of kinds that lower the distance."""
    shapes = shapes_of(rules)
    now = distance_to(shapes, counts, melds, NEVER - 1, None)
    return improving_for(shapes, counts, melds, now, None)


def distance_to(
    shapes: Shapes, counts: Counts, melds: tuple[Meld, ...], most: int, forms: list[Form] | None
) -> int:
    """The distance if it is `most` or less, and else some higher number.

    Whoever knows which `forms` of the sieve can matter spares the search for them.
    """
    sets = shapes.sets - len(melds) if shapes.sets > len(melds) else 0
    nearest = sets_distance(counts, sets)
    if not shapes.plain and nearest <= most:
        chows = shapes.chows_left(melds)
        if chows < sets:
            found = Nearest(most + 1)
            if chows >= 0:
                approach_sets(counts, sets, chows, found, False)
            nearest = found.lacking
    if not melds:
        pairs, singles = shapes.pairs, shapes.singles
        if pairs is not None:
            nearest = min(nearest, pairs.lacking(counts))
        if singles is not None:
            nearest = min(nearest, singles.lacking(counts))
    if shapes.sieve is not None and nearest > 0:
        nearest = min(nearest, most + 1)
        for form in shapes.forms_near(counts, melds, nearest - 1) if forms is None else forms:
            nearest = form.lacking(counts, nearest - 1)
    return nearest


def improving_for(
    shapes: Shapes, counts: Counts, melds: tuple[Meld, ...], now: int, forms: list[Form] | None
) -> int:
    """The kinds that lower the distance, which is `now`."""
    sets = shapes.sets - len(melds) if shapes.sets > len(melds) else 0
    chows = sets if shapes.plain else shapes.chows_left(melds)
    kinds = 0
    if chows >= sets:
        among = _may_complete(counts, sets) if now == 1 else PLAYING
        kinds = _improving_sets(counts, sets, now, among)
    elif chows >= 0:
        found = Nearest(now)
        approach_sets(counts, sets, chows, found, True)
        kinds = found.useful
    if not melds:
        pairs, singles = shapes.pairs, shapes.singles
        if pairs is not None and pairs.lacking(counts) == now:
            kinds |= pairs.useful(counts)
        if singles is not None and singles.lacking(counts) == now:
            kinds |= singles.useful(counts)
    if shapes.sieve is not None and now < NEVER:
        for form in shapes.forms_near(counts, melds, now) if forms is None else forms:
            if form.within(counts, now) is not None:
                kinds = form.useful(counts, now, kinds)
    return kinds


def sets_wanted(melds: int, rules: Rules) -> int:
    sets = rules.sets_to_win - melds
    return sets if sets > 0 else 0


def sets_distance(counts: Counts, sets: int) -> int:
    """The tiles lacking for this many sets and a pair."""
    first_two = _merged(SUIT_ROW[counts.m], SUIT_ROW[counts.p])
    last_two = _merged(SUIT_ROW[counts.s], HONOUR_ROW[counts.z])
    return LACKING[ROW_LENGTH * _merged(first_two, last_two) + WITH_PAIR + sets]


def _merged(row: i64, other: i64) -> i64:
    return MERGED[256 * row + other]


def _may_complete(counts: Counts, sets: int) -> i64:
    """A last tile must touch one in hand. With none to spare, its suit is not yet in threes."""
    held: i64 = counts.ones
    kinds = held | (held & SUITED) << 1 | (held & SUITED) >> 1
    if counts.size == 3 * sets + 1:
        one_over: i64 = counts.ones ^ counts.twos | counts.fours
        two_over: i64 = counts.twos ^ counts.threes
        suit: i64 = CHARACTERS
        while suit & PLAYING:
            if (count_of(one_over & suit) + 2 * count_of(two_over & suit)) % 3 == 0:
                kinds &= ~suit
            suit <<= 9
    return kinds


def _improving_sets(counts: Counts, sets: i64, now: i64, among: i64) -> i64:
    m, p, s, z = SUIT_ROW[counts.m], SUIT_ROW[counts.p], SUIT_ROW[counts.s], HONOUR_ROW[counts.z]
    mp, sz = _merged(m, p), _merged(s, z)
    shape, among = WITH_PAIR + sets, among & ~counts.fours
    of_m = _improving_suit(SUIT_ROW, counts.m, among & 511, _merged(p, sz), shape, now)
    of_p = _improving_suit(SUIT_ROW, counts.p, among >> 9 & 511, _merged(m, sz), shape, now)
    of_s = _improving_suit(SUIT_ROW, counts.s, among >> 18 & 511, _merged(mp, z), shape, now)
    of_z = _improving_suit(HONOUR_ROW, counts.z, among >> 27, _merged(mp, s), shape, now)
    return of_m | of_p << 9 | of_s << 18 | of_z << 27


def _improving_suit(rows: bytes, key: i64, among: i64, others: i64, shape: i64, now: i64) -> i64:
    """Tries each number `among` a suit's, given the row of the `others` together."""
    kinds: i64 = 0
    bit: i64 = 1
    step: i64 = 1
    while bit <= among:
        if among & bit:
            lacking: i64 = LACKING[ROW_LENGTH * _merged(others, rows[key + step]) + shape]
            if lacking < now:
                kinds |= bit
        bit, step = bit + bit, 5 * step
    return kinds
