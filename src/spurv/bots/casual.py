"""The bot that plays like a beginner."""

from __future__ import annotations

from random import Random
from typing import Final, final

from spurv.bots.avoid_mistakes import careful_actions, is_bound
from spurv.bots.winning_score import holds_minimum
from spurv.game.actions import DISCARDS, PASS, Action
from spurv.game.view import View
from spurv.scoring.scorer import has_minimum
from spurv.shapes.winning import shapes_of
from spurv.tiles.counts import Counts
from spurv.tiles.hand import MOST_MELDS
from spurv.tiles.kinds import FIRST_WIND, has, kinds_in
from spurv.tiles.meld import CHOW

_CHOW_CHANCE: Final = 0.5
_MUDDLE: Final = 2.5


@final
class Casual:
    """Pungs whatever it can, chows on a whim, and throws the tile that looks loneliest.

    It never counts shanten, and never looks at the discards.
    """

    def __init__(self, seed: str | Random | None = None) -> None:
        self._chance: Final = seed if isinstance(seed, Random) else Random(seed)

    def __reduce__(self) -> tuple[object, ...]:
        return Casual, (self._chance,)

    def __call__(self, view: View) -> Action:
        actions = careful_actions(view)
        first = actions[0]  # a win, else a kong, a pung, a chow or a discard
        if first.type == CHOW:
            wanted = self._chance.random() < _CHOW_CHANCE
            return first if wanted and _may_chow(view) else PASS
        if first not in DISCARDS or is_bound(view):
            return first
        counts = view._counts
        chows = shapes_of(view.rules).chows
        looks = [
            (_company(counts, kind, chows) + _MUDDLE * self._chance.random(), kind)
            for kind in kinds_in(counts.ones)
        ]
        return DISCARDS[min(looks)[1]]


def _may_chow(view: View) -> bool:
    """A chow earns nothing, so under a minimum it waits until the hand holds enough."""
    return not has_minimum(view.rules) or holds_minimum(view, view.hand)


def _company(counts: Counts, kind: int, chows: int) -> float:
    """Neighbours count for less under a limit on chows."""
    company = 3.0 * (counts.count(kind) - 1)
    if kind < FIRST_WIND:
        for step in (-2, -1, 1, 2):
            if 0 <= kind % 9 + step < 9 and has(counts.ones, kind + step):
                company += (3 - abs(step)) * chows / MOST_MELDS
    return company
