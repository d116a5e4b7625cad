"""How near to winning a hand is, given the tiles that its player has not seen."""

from __future__ import annotations

from typing import Final, final

from spurv.bots.winning_score import holds_minimum, wins_enough
from spurv.game.view import View, public_state
from spurv.rules.rules import Rules
from spurv.scoring.scorer import has_minimum
from spurv.scoring.win import DISCARD, WALL
from spurv.shapes.distance import distance_to, improving_for
from spurv.shapes.forms import Form
from spurv.shapes.nearest import NEVER, overlap
from spurv.shapes.winning import shapes_of
from spurv.tiles.counts import Counts
from spurv.tiles.hand import HAND_SIZE, Hand
from spurv.tiles.kinds import DRAGONS, FIRST_WIND, HONOURS, TERMINALS, has, kinds_in, lowest
from spurv.tiles.meld import Meld

_STEP: Final = 256
"""More than there are tiles, so that no number of them makes up for one step of shanten."""
_FURTHEST_AIM: Final = 4
"""A special hand that lacks more tiles is not played for."""
_NO_AIM: Final[list[Form]] = []


@final
class Outlook:
    """What one player knows when weighing the hands that they could keep."""

    __slots__ = ("held", "melds", "rules", "shapes", "shown", "valued", "view")

    def __init__(self, view: View) -> None:
        public, deal = public_state(view), view._deal
        self.rules: Final[Rules] = deal.rules
        self.view: Final = view
        self.shapes: Final = shapes_of(deal.rules)
        self.held: Final = view._counts
        self.melds: Final = public.melds[view._player]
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

    def promise(self, counts: Counts, melds: tuple[Meld, ...]) -> int:
        """Higher for a lower shanten, and then for more unseen tiles that lower it."""
        lacking, aim = self._nearest(counts, melds)
        return self._promise(counts, melds, lacking, aim)

    def _nearest(self, counts: Counts, melds: tuple[Meld, ...]) -> tuple[int, list[Form]]:
        """The tiles lacking, and the tiles of a special hand to aim at, if one is as near as any.

        One way to make it is enough: to weigh all ways would be too slow.
        """
        lacking, aim = distance_to(self.shapes, counts, melds, NEVER - 1, _NO_AIM), _NO_AIM
        if self.shapes.sieve is not None:
            most = min(lacking, _FURTHEST_AIM)
            for form in self.shapes.forms_near(counts, melds, most):
                way = form.within(counts, most)
                while way is not None:
                    lacking, aim = way.size - overlap(counts, way), [Form(way, [], [], [], way, 0)]
                    most = lacking - 1
                    way = form.within(counts, most)
        return lacking, aim

    def _promise(
        self, counts: Counts, melds: tuple[Meld, ...], lacking: int, forms: list[Form]
    ) -> int:
        useful = improving_for(self.shapes, counts, melds, lacking, forms)
        if lacking == 1 and has_minimum(self.rules):
            tiles = self._good_enough(counts, melds, useful)
        else:
            tiles = self.unseen(useful)
        return tiles - _STEP * (lacking if tiles else lacking + 1)

    def _good_enough(self, counts: Counts, melds: tuple[Meld, ...], waits: int) -> int:
        """The unseen tiles that reach the minimum. A kind that must be drawn counts once."""
        hand, tiles = Hand(counts, melds, self.view.hand._bonus), 0
        for kind in kinds_in(waits if hand.size == HAND_SIZE else 0):
            if wins_enough(self.view, hand, kind, DISCARD):
                tiles += self.unseen(1 << kind)
            elif wins_enough(self.view, hand, kind, WALL):
                tiles += min(1, self.unseen(1 << kind))
        return tiles

    def may_meld(self, counts: Counts, melds: tuple[Meld, ...], promise: int) -> bool:
        """Under a minimum, a hand stays concealed until it holds enough, or is ready for enough."""
        if not has_minimum(self.rules) or steps_of(promise) >= -1:
            return True
        return holds_minimum(self.view, Hand(counts, melds, self.view.hand._bonus))

    def best_discard(self, counts: Counts, melds: tuple[Meld, ...]) -> tuple[int, int]:
        """The kind to throw, and the promise of what is left."""
        nearest, aim = self._nearest(counts, melds)
        kind, promise = self._best_within(counts, melds, max(nearest, 1), aim)
        if promise <= -_STEP * (nearest + 1):  # all that it waits for is gone
            return self._best_within(counts, melds, nearest + 1, aim)
        return kind, promise

    def _best_within(
        self, counts: Counts, melds: tuple[Meld, ...], lacking: int, forms: list[Form]
    ) -> tuple[int, int]:
        best = lowest(counts.ones)
        best_promise, best_worth = -99 * _STEP, 0
        kinds = counts.ones
        while kinds:
            kind = lowest(kinds)
            kinds &= kinds - 1
            left = counts.minus(kind)
            after = distance_to(self.shapes, left, melds, lacking, forms)
            if after <= lacking:
                promise, worth = self._promise(left, melds, after, forms), self._worth(counts, kind)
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
