"""A move, and the figures behind its value."""

from __future__ import annotations

from typing import Final, final

from spurv.bots.expert.prospects import Prospects
from spurv.bots.expert.rivals import Rival
from spurv.game.actions import Action
from spurv.tiles.kinds import NO_TILE


@final
class Option:
    def __init__(self, action: Action, prospects: Prospects | None) -> None:
        self.action: Final = action
        self.prospects: Final = prospects
        """Of the hand that it leaves. None for a win."""
        self.thrown = NO_TILE
        """The kind that it opens to claims: after a chow or pung, the best discard."""
        self.expected = 0.0
        """Net points for the hand."""
        self.for_place = 0.0
        """In a game's last hands: what the place that it leads to is worth, in points."""
        self.win_chance = 0.0
        self.chances: list[float] = []
        """The same by plan."""
        self.as_loser = 0.0
        """The score that the hand will have if it does not win."""
        self.takings: list[float] = []
        """By plan: the chance to win so, times what the others then pay."""
        self.risk = 0.0
        """The chance that a rival wins on the tile thrown. The figures above assume none does."""
        self.feared: Rival | None = None
        """Who is likeliest to."""
        self.giving = 0.0
        """What that risk adds to `expected`."""
        self.doubling_risk = 0.0
        """The chance that a rival claims it for a pung that doubles their hand."""


def rank_of(option: Option) -> float:
    return _descending(option.expected)


def rank_with_place(option: Option) -> float:
    return _descending(option.expected + option.for_place)


def _descending(points: float) -> float:
    # Rounded, so that the order of the actions settles equal moves on every machine.
    return -round(points * 1e6) / 1e6
