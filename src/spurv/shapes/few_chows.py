"""Sets and a pair under a limit on chows: each choice of chows is tried, and the rest are pungs."""

from __future__ import annotations

from typing import Final

from spurv.shapes.nearest import Nearest, beyond, fit_together
from spurv.tiles.counts import NO_TILES, Counts
from spurv.tiles.kinds import CHOW_STARTS, PLAYING, count_of, kinds_in, lowest
from spurv.tiles.meld import CHOW, meld_of

_CHOWS: Final = {first: meld_of(CHOW, first, True)._counts for first in kinds_in(CHOW_STARTS)}


def approach_sets(counts: Counts, sets: int, chows: int, nearest: Nearest, ties: bool) -> None:
    """Offers the ways to so many sets and a pair. Without `ties`, only the distance is right."""
    _approach(counts, counts, NO_TILES, sets, chows, 0, CHOW_STARTS, nearest, 1 if ties else 0)


def _approach(
    counts: Counts,
    left: Counts,
    used: Counts,
    sets: int,
    chows: int,
    lacking: int,
    starts: int,
    nearest: Nearest,
    slack: int,
) -> None:
    """The chows so far are `used`: they are `lacking` so many tiles, and leave these `left`."""
    wanted = beyond(used, counts) if lacking else 0
    _offer_alike(left, PLAYING & ~used.twos, sets, 1, lacking, wanted, nearest)
    for kind in kinds_in(used.twos & ~used.threes) if used.twos else ():  # room for a pair only
        short = 2 - left.count(kind)
        also = wanted | 1 << kind if short else wanted
        _offer_alike(left, PLAYING & ~used.twos, sets, 0, lacking + short, also, nearest)
    if chows == 0 or sets == 0:
        return
    # The other groups lack at least this, whatever the next chow takes from them.
    rest = _lacking(left, PLAYING, max(0, sets - chows), 1)
    spare = nearest.lacking + slack - 1 - lacking - rest
    first, second, third = left.ones, left.ones >> 1, left.ones >> 2
    if spare <= 0:
        likely = first & second & third if spare == 0 else 0
    elif spare == 1:
        likely = first & second | first & third | second & third
    else:
        likely = first | second | third if spare == 2 else CHOW_STARTS
    likely &= starts
    while likely:
        start = lowest(likely)
        likely &= likely - 1
        chow = _CHOWS[start]
        short = lacking + count_of(chow.ones & ~left.ones)
        if short + rest < nearest.lacking + slack and fit_together(used, chow):
            after, both = left.without_all(chow), used.with_all(chow) if used.size else chow
            later = starts >> start << start
            _approach(counts, after, both, sets - 1, chows - 1, short, later, nearest, slack)


def _lacking(left: Counts, among: int, pungs: int, pairs: int) -> int:
    """For so many pungs, and one pair or none, each of another kind. The longest kinds serve."""
    groups = pungs + pairs
    held = min(groups, count_of(left.ones & among)) + min(groups, count_of(left.twos & among))
    return 3 * pungs + 2 * pairs - held - min(pungs, count_of(left.threes & among))


def _offer_alike(
    left: Counts, among: int, pungs: int, pairs: int, lacking: int, wanted: int, nearest: Nearest
) -> None:
    lacking += _lacking(left, among, pungs, pairs)
    if lacking <= nearest.lacking:
        useful = left.twos & ~left.threes if count_of(left.threes & among) < pungs else 0
        if count_of(left.twos & among) < pungs + pairs:
            useful |= left.ones & ~left.twos
        if count_of(left.ones & among) < pungs + pairs:
            useful |= ~left.ones
        nearest.offer(lacking, wanted | useful & among)
