"""One way of reading a hand: what the patterns are asked about."""

from __future__ import annotations

from typing import Final, final

from spurv.rules.rules import Rules
from spurv.scoring.win import Win
from spurv.shapes.groupings import (
    Grouping,
    is_seven_pairs,
    is_thirteen_wonders,
    winning_groupings,
)
from spurv.shapes.shanten import wait_mask
from spurv.tiles.counts import Counts
from spurv.tiles.hand import Hand
from spurv.tiles.kinds import DRAGONS, FIRST_WIND, has, kinds_in
from spurv.tiles.meld import CHOW, KONG, PAIR, PUNG, Meld, exposed, meld_of

SETS: Final = "sets"
SEVEN_PAIRS: Final = "seven_pairs"
THIRTEEN_WONDERS: Final = "thirteen_wonders"


@final
class Reading:
    """A hand's groups, and masks of the kinds in each sort of group. A kong is a pung too."""

    __slots__ = ("chows", "concealed_pungs", "groups", "kinds", "kongs", "pairs", "pungs")

    def __init__(self, groups: Grouping, singles: int = 0) -> None:
        kinds = singles
        chows = pairs = pungs = concealed_pungs = kongs = 0
        for group in groups:
            mask = group._mask
            kinds |= mask
            if group.type == CHOW:
                chows += 1
            elif group.type == PAIR:
                pairs |= mask
            else:
                pungs |= mask
                if group.concealed:
                    concealed_pungs |= mask
                if group.type == KONG:
                    kongs |= mask
        self.groups: Final = groups
        self.chows: Final = chows
        self.kinds: Final = kinds
        self.pairs: Final = pairs
        self.pungs: Final = pungs
        self.concealed_pungs: Final = concealed_pungs
        self.kongs: Final = kongs


@final
class Finish:
    """How a winner's reading came about."""

    __slots__ = ("before", "completed", "concealed", "only_wait", "shape", "valued", "win")

    def __init__(
        self, shape: str, completed: int, win: Win, before: Hand, only_wait: bool, valued: int
    ) -> None:
        self.shape: Final = shape
        self.completed: Final = completed
        """How many tiles are in the group that the winning tile completed."""
        self.win: Final = win
        self.before: Final = before._counts
        """The concealed tiles without the winning one."""
        self.only_wait: Final = only_wait
        self.valued: Final = valued
        """The kinds whose pair is not worthless: dragons, own wind and round wind."""
        self.concealed: Final = win.self_drawn and _all_concealed(before._melds)


def loser_reading(hand: Hand) -> Reading:
    """Every three or four alike is a pung, and every two alike a pair (C20)."""
    counts = hand._counts
    held = [
        meld_of(PUNG if has(counts.threes, kind) else PAIR, kind, True)
        for kind in kinds_in(counts.twos)
    ]
    return Reading(hand._melds + tuple(held))


def winner_readings(
    hand: Hand, win: Win, seat: int, round: int, rules: Rules
) -> list[tuple[Reading, Finish]]:
    """Every grouping, with the winning tile in every place. None if the tile does not win."""
    tile, melds = win.tile.kind, hand._melds
    waits = wait_mask(hand._counts, melds, rules)
    if not has(waits, tile):
        return []
    only = waits == 1 << tile
    valued = DRAGONS | 1 << FIRST_WIND + seat | 1 << FIRST_WIND + round
    counts = hand._counts.plus(tile)

    shaped = winning_groupings(counts, len(melds), tile, rules)
    readings = []
    if not melds:
        if is_seven_pairs(counts, rules):
            shaped.append(_pairs_of(counts))
        if is_thirteen_wonders(counts, rules):
            finish = Finish(THIRTEEN_WONDERS, counts.count(tile), win, hand, only, valued)
            readings.append((Reading(_pairs_of(counts), counts.ones), finish))
    for groups in shaped:
        shape = SEVEN_PAIRS if len(groups) == 7 else SETS
        for place, group in enumerate(groups):
            if has(group._mask, tile):
                placed = groups if win.self_drawn else _with_exposed(groups, place)
                finish = Finish(shape, len(group.tiles), win, hand, only, valued)
                readings.append((Reading(melds + placed), finish))
    return readings


def _with_exposed(groups: Grouping, place: int) -> Grouping:
    changed = list(groups)
    changed[place] = exposed(groups[place])
    return tuple(changed)


def _pairs_of(counts: Counts) -> Grouping:
    kinds = sorted(kinds_in(counts.twos) + kinds_in(counts.fours))
    return tuple([meld_of(PAIR, kind, True) for kind in kinds])


def _all_concealed(melds: tuple[Meld, ...]) -> bool:
    return all(meld.concealed for meld in melds)
