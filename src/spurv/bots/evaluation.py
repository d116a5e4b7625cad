"""How near to winning a hand is, given the tiles that its player has not seen."""

from __future__ import annotations

from typing import Final, final

from spurv.game.view import View, public_state
from spurv.rules.rules import Rules
from spurv.shapes.distance import distance, improving
from spurv.tiles.counts import Counts
from spurv.tiles.kinds import DRAGONS, FIRST_WIND, HONOURS, TERMINALS, has, lowest

_STEP: Final = 256
"""More than there are tiles, so that no number of them makes up for one step of shanten."""


@final
class Outlook:
    """What one player knows when weighing the hands that they could keep."""

    __slots__ = ("held", "melds", "rules", "shown", "valued")

    def __init__(self, view: View) -> None:
        public, deal = public_state(view), view._deal
        self.rules: Final[Rules] = deal.rules
        self.held: Final = view._counts
        self.melds: Final = len(public.melds[view._player])
        self.shown: Final = public.shown
        winds = 1 << FIRST_WIND + deal.seat_of(view._player) | 1 << FIRST_WIND + deal.round
        self.valued: Final = DRAGONS | winds
        """The kinds whose pung doubles a hand."""

    def unseen(self, kinds: int) -> int:
        tiles = 0
        while kinds:
            kind = lowest(kinds)
            tiles += 4 - self.shown[kind] - self.held.count(kind)
            kinds &= kinds - 1
        return tiles

    def promise(self, counts: Counts, melds: int) -> int:
        """Higher for a lower shanten, and then for more unseen tiles that lower it."""
        lacking = distance(counts, melds, self.rules)
        tiles = self.unseen(improving(counts, melds, self.rules))
        return tiles - _STEP * (lacking if tiles else lacking + 1)

    def best_discard(self, counts: Counts, melds: int) -> tuple[int, int]:
        """The kind to throw, and the promise of what is left."""
        nearest = distance(counts, melds, self.rules)
        kind, promise = self._best_within(counts, melds, max(nearest, 1))
        if promise <= -_STEP * (nearest + 1):  # all that it waits for is gone
            return self._best_within(counts, melds, nearest + 1)
        return kind, promise

    def _best_within(self, counts: Counts, melds: int, lacking: int) -> tuple[int, int]:
        best = lowest(counts.ones)
        best_promise, best_worth = -99 * _STEP, 0
        kinds = counts.ones
        while kinds:
            kind = lowest(kinds)
            kinds &= kinds - 1
            left = counts.minus(kind)
            if distance(left, melds, self.rules) <= lacking:
                promise, worth = self.promise(left, melds), self._worth(counts, kind)
                if promise > best_promise or (promise == best_promise and worth < best_worth):
                    best, best_promise, best_worth = kind, promise, worth
        return best, best_promise

    def _worth(self, counts: Counts, kind: int) -> int:
        """Between equal discards: keep what scores, and then what can grow."""
        copies = counts.count(kind)
        can_pung = copies + self.unseen(1 << kind) >= 3
        if has(self.valued, kind) and can_pung:
            return 10 * copies
        if copies > 1:
            return 3 * copies
        return 0 if has(HONOURS, kind) else 1 if has(TERMINALS, kind) else 2


def steps_of(promise: int) -> int:
    """The shanten part of a promise: higher is nearer."""
    return promise // _STEP
